//! Study's analysis panel: the lines, and how widely and how long to look.

use std::num::NonZeroUsize;

use app::common::{Analysis, Search};
use app::study::{StudiedGame, Study, telling_part};
use coach::notes;
use egui::{Label, RichText, Sides, Ui};
use rules::Move;

use super::lines::{stars, take_star};
use crate::kit::screen::Screen;
use crate::kit::widgets::{drop_down, explain, link};
use crate::panels::analysis::score_text;
use crate::panels::lines::{self, Pick};

/// Returns the part of a line that is being pointed at.
pub fn show(ui: &mut Ui, study: &mut Study, height: f32) -> Option<Vec<Move>> {
    let (top, for_fingers) = (ui.cursor().top(), Screen::of(ui).suits_fingers());
    // Under a phone's board only a few rows are in sight, and they are for Stop and the lines.
    if !for_fingers {
        scope(ui, &mut study.analysis);
    }
    state(ui, &mut study.analysis, &study.game);
    let (search, position) = (study.analysis.of(study.game.history()), *study.game.history().position());
    let depth = search.and_then(Search::report).map_or(0, |report| report.depth);
    let pick = lines::show_with_stars(ui, search, height - (ui.cursor().top() - top), true, stars(study).as_ref());
    if for_fingers {
        scope(ui, &mut study.analysis);
    }
    match pick? {
        Pick::Point(line) => return Some(line),
        Pick::Play(first) => study.game.look_at(&[first]),
        Pick::Follow(line) => study.game.look_at(&line),
        Pick::Keep(line) => {
            let remark = notes::analysis_remark(position.game(), position.turn(), &score_text(line.score), depth);
            study.game.add_line(telling_part(&position, &line), &remark);
        }
        Pick::Star(starred) => take_star(study, Some(starred)),
    }
    None
}

fn scope(ui: &mut Ui, analysis: &mut Analysis) {
    let scope = &mut analysis.scope;
    let name = |lines: Option<NonZeroUsize>| match lines.map(NonZeroUsize::get) {
        None => "All moves".to_owned(),
        Some(1) => "Best move".to_owned(),
        Some(count) => format!("Best {count}"),
    };
    let room = 96.0 + ui.spacing().icon_width;
    let endless = ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().icon_spacing, ui.spacing_mut().button_padding.x) =
            (6.0, 4.0, 6.0);
        ui.allocate_ui(egui::vec2(ui.available_width() - room, ui.available_height()), |ui| {
            drop_down(ui, "Moves to follow", &name(scope.lines), |ui| {
                for lines in (0..=3).map(NonZeroUsize::new) {
                    ui.selectable_value(&mut scope.lines, lines, name(lines));
                }
            });
        });
        ui.checkbox(&mut scope.is_endless, RichText::new("Until stopped").size(13.0))
    });
    explain(ui, endless.inner, "Unless it runs until stopped, the engine rests after 30 seconds.");
}

fn state(ui: &mut Ui, analysis: &mut Analysis, game: &StudiedGame) {
    let search = analysis.of(game.history());
    let text = RichText::new(lines::state_text(search, game.names)).small().weak();
    let is_running = search.is_some_and(Search::is_running);
    let is_settled =
        |search: &Search| search.report().is_some() && search.lines().iter().all(|line| line.score.is_proved());
    let action = if is_running { Some("Stop") } else { search.filter(|search| !is_settled(search)).map(|_| "Go on") };
    let state = |ui: &mut Ui| {
        ui.add(Label::new(text).truncate())
            .on_hover_text("The depth is in plies, and the speed in millions of positions a second.")
    };
    let switch = |ui: &mut Ui| action.is_some_and(|action| link(ui, action, &format!("{action} analysing")));
    let squeeze = if Screen::of(ui).suits_fingers() { 0.0 } else { -4.0 };
    ui.add_space(squeeze);
    if Sides::new().height(Screen::of(ui).target(18.0)).shrink_left().show(ui, state, switch).1 {
        if is_running { analysis.stop() } else { analysis.go_on() }
    }
    ui.add_space(squeeze);
}
