//! How to play: each game's rules, a step at a time, with diagrams.

use app::common::{Arrow, Input, Scene, Tone, game_name};
use egui::{Frame, ScrollArea, Ui, Vec2, vec2};
use rules::{GameKind, Rules};
use store::settings::{Labels, Look};

use super::rule_steps::steps_of;
use crate::board::Board;
use crate::kit::screen::Screen;
use crate::kit::theme::bold;

const DIAGRAM: f32 = 164.0;
/// Any narrower, and a rule's words go over its diagram.
const NARROWEST_BESIDE: f32 = 420.0;
const WIDEST_PAGE: f32 = 640.0;

pub struct RulesPage {
    name: &'static str,
    diagrams: Vec<Board>,
}

impl RulesPage {
    pub fn new(name: &'static str) -> RulesPage {
        RulesPage { name, diagrams: Vec::new() }
    }

    pub fn title(game: GameKind) -> String {
        format!("How to play {}", game_name(game))
    }

    pub fn show(&mut self, ui: &mut Ui, rules: Rules, look: Look) {
        let steps = steps_of(rules);
        self.diagrams.extend((self.diagrams.len()..steps.len()).map(|index| Board::new((self.name, index))));
        for (step, board) in steps.iter().zip(&mut self.diagrams) {
            ui.add_space(6.0);
            let mut diagram = |ui: &mut Ui, size: Vec2| {
                let (_, space) = ui.allocate_space(size);
                let Some(position) = step.position else { return };
                let mut scene = Scene::of_position(&position);
                scene.input = Input::Diagram;
                scene.arrows = step.moves().into_iter().map(|along| Arrow::bold(along, Tone::Go)).collect();
                board.show(ui, space, &scene, &Look { labels: Labels::None, flipped: false, ..look });
            };
            let words = |ui: &mut Ui| {
                ui.label(bold(step.title).size(16.0));
                ui.label(&step.text);
            };
            if Screen::of(ui).is_compact() && ui.available_width() < NARROWEST_BESIDE {
                words(ui);
                diagram(ui, vec2(ui.available_width(), 1.3 * DIAGRAM));
                continue;
            }
            ui.horizontal_top(|ui| {
                diagram(ui, Vec2::splat(DIAGRAM));
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    ui.add_space(8.0);
                    words(ui);
                });
            });
        }
    }
}

/// A page to read, as a column in the middle of the window.
pub fn column(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
        let side = ((ui.available_width() - WIDEST_PAGE) / 2.0).max(20.0);
        ui.horizontal(|ui| {
            ui.add_space(side);
            Frame::new().inner_margin(egui::Margin::symmetric(0, 20)).show(ui, |ui| {
                ui.set_width(ui.available_width() - side);
                ui.vertical(|ui| {
                    ui.heading(title);
                    contents(ui);
                });
            });
        });
    });
}
