//! The key to the coach's marks. It names only those that are on the board, and draws them as the board does.

use app::common::{Arrow, Scene, Tone};
use coach::Role;
use egui::{FontId, Sense, Ui, WidgetInfo, vec2};
use rules::Cell;
use rules::position::Task;

use super::marks::Marker;
use super::skin::Geometry;
use crate::kit::theme::{Palette, hex};

const SWATCH: f32 = 22.0;

#[derive(Clone, Copy)]
enum Mark<'a> {
    Arrow(&'a Arrow),
    Cell(Role),
    /// The ring on a piece that the rules oblige to move.
    Forced,
}

impl Mark<'_> {
    fn meaning(self) -> &'static str {
        match self {
            Mark::Arrow(Arrow { tone: Tone::Warn, .. }) => "Move played",
            Mark::Arrow(_) => "Next move",
            Mark::Cell(Role::Victim) => "In danger",
            Mark::Cell(Role::Attacker) => "Attacker",
            Mark::Cell(Role::Gap | Role::Key) => "Key square",
            Mark::Forced => "Can jump",
        }
    }
}

pub fn show(ui: &mut Ui, scene: &Scene) {
    // Thin arrows are explained in the words over the board.
    let arrows = scene.arrows.iter().filter(|arrow| arrow.weight >= 1.0 && !arrow.along.is_removal());
    let roles = [Role::Victim, Role::Attacker, Role::Gap, Role::Key].into_iter();
    let roles = roles.filter(|role| scene.picture.iter().any(|(_, shown)| shown == role));
    let mut marks: Vec<Mark> = arrows.map(Mark::Arrow).chain(roles.map(Mark::Cell)).collect();
    marks.extend(scene.playable().filter(|position| position.task() == Task::ForcedJump).map(|_| Mark::Forced));
    marks.dedup_by_key(|mark| mark.meaning());
    if marks.is_empty() {
        return;
    }
    ui.scope(|ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (vec2(12.0, 4.0), SWATCH);
        ui.horizontal_wrapped(|ui| marks.into_iter().for_each(|mark| entry(ui, scene, mark)));
    });
}

fn entry(ui: &mut Ui, scene: &Scene, mark: Mark) {
    let colour = Palette::of(ui).quiet_text;
    let words = ui.painter().layout_no_wrap(mark.meaning().to_owned(), FontId::proportional(12.0), colour);
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCH + 5.0 + words.size().x, SWATCH), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Image, true, format!("Key: {}", mark.meaning())));
    let swatch = rect.with_max_x(rect.left() + SWATCH);
    // On a patch of board, as the marks' colours are made for that.
    ui.painter().rect_filled(swatch, 4.0, hex(0x6B4E3A));
    let cell = swatch.shrink(3.0);
    let board = Geometry::fit(scene.rules, false, false, swatch, ui.pixels_per_point());
    let marker = Marker { painter: ui.painter(), geometry: Geometry { inner: cell, cell: cell.width(), ..board } };
    match mark {
        Mark::Arrow(arrow) => marker.arrow_through(vec![swatch.left_bottom(), cell.right_top()], arrow),
        Mark::Cell(role) => {
            marker.light(Cell::new(0, 0), role);
            marker.outline(Cell::new(0, 0), role);
        }
        Mark::Forced => marker.ring(Cell::new(0, 0), Tone::Go),
    }
    ui.painter().galley(swatch.right_center() + vec2(5.0, -words.size().y / 2.0), words, colour);
}
