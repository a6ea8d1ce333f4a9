//! The review's panel: the story, the graph, the move on the board, and the turning points.

use egui::{Button, Color32, Frame, Panel, ProgressBar, RichText, ScrollArea, Sides, Ui};

use super::{graph, steps};
use crate::coach::exercise::refutation;
use crate::coach::story::Story;
use crate::coach::{Grade, Reason, Review, ReviewedMove};
use crate::engine::Side;
use crate::record::{NodeId, Record};
use crate::session::common::grade_name;
use crate::session::study::Study;
use crate::ui::kit::icon::Icon;
use crate::ui::kit::theme::{Palette, bold};
use crate::ui::kit::widgets::{caption, card, equal_parts, note, primary, row, segmented, well, wide};
use crate::ui::panels::coach::{demo_button, say};
use crate::ui::panels::move_list::MoveList;

const CARD_HEIGHT: f32 = 132.0;
/// With less room than this, the moves are not listed.
const SHORTEST_LIST: f32 = 60.0;

pub fn side(ui: &mut Ui, study: &mut Study, moves: &mut MoveList) {
    let Some(reviewing) = study.reviewing() else { return };
    let (you, side, done) = (study.game.you, reviewing.side(), reviewing.share_done());
    let finished = reviewing.finished();
    ui.spacing_mut().item_spacing.y = 6.0;
    if Sides::new()
        .show(ui, |ui| ui.label(bold("Review").size(16.0)), |ui| Icon::Close.button(ui, "Close the review"))
        .1
    {
        study.close_review();
    }
    let Some((review, story)) = finished else {
        ui.label("Going over every move…");
        ui.add(ProgressBar::new(done).desired_height(6.0).fill(Palette::of(ui).accent));
        if wide(ui, Button::new("Cancel")) {
            study.close_review();
        }
        return;
    };
    Panel::bottom("review buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        steps::buttons(ui, &mut study.game);
    });
    let graph_height = (0.15 * ui.available_height()).clamp(60.0, 130.0).round();
    ScrollArea::vertical().id_salt("review").auto_shrink([false, true]).show(ui, |ui| {
        if you.is_none() {
            let sides = Side::BOTH.map(|side| (side, study.game.record().game().side_name(side)));
            segmented(ui, ui.available_width(), side, &sides).into_iter().for_each(|side| study.review_side(side));
        }
        ui.label(&story.summary);
        let at = study.game.at();
        let present = if at == NodeId::ROOT { Some(0) } else { review.place_of(at).map(|place| place + 1) };
        let name = study.game.record().game().side_name(side);
        caption(
            ui,
            &if you == Some(side) { "Your winning chances".into() } else { format!("{name}'s winning chances") },
        );
        ui.add_space(2.0);
        if let Some(moves) = graph::show(ui, graph_height, &review, side, present) {
            let node = moves.checked_sub(1).and_then(|place| review.moves.get(place)).map(|step| step.node);
            study.game.go_to(node.unwrap_or(NodeId::ROOT));
            ui.request_repaint();
        }
        card(ui, |ui| {
            // What is below then stays put as the moves go by.
            ui.set_min_height(CARD_HEIGHT);
            present_move(ui, study, you, side);
        });
        turning_points(ui, study, &review, you);
        actions(ui, study, &story);
    });
    let listed = study.reviewing().filter(|_| ui.available_height() >= SHORTEST_LIST);
    if let Some(node) = listed.and_then(|reviewing| moves.show(ui, &reviewing.marked, study.game.at(), true)) {
        study.game.go_to(node);
    }
}

fn present_move(ui: &mut Ui, study: &mut Study, you: Option<Side>, side: Side) {
    let (record, at) = (study.game.record(), study.game.at());
    let Some((place, step)) =
        study.reviewing().and_then(|reviewing| reviewing.move_to(at)).map(|(place, step)| (place, step.clone()))
    else {
        if at == NodeId::ROOT {
            ui.label("This is the start. Step forward to see each move's grade.");
        } else {
            let is_reviewed = |node: &NodeId| study.reviewing().is_some_and(|review| review.move_to(*node).is_some());
            let left_at = record.path(at).into_iter().rfind(is_reviewed);
            ui.label("This move was not in the game.");
            if wide(ui, Button::new("Back to the game")) {
                study.game.go_to(left_at.unwrap_or(NodeId::ROOT));
            }
        }
        return;
    };
    let percent = |chances: f32| (100.0 * chances).round();
    let chances = format!("{}% to {}%", percent(step.chances_before(side)), percent(step.chances_after(side)));
    let grade = bold(grade_name(step.grade())).color(grade_colour(ui, step.grade()));
    Sides::new().height(18.0).show(ui, |ui| ui.label(grade), |ui| ui.label(RichText::new(chances).small().weak()));

    let reason = step.reason();
    if step.better().is_none() {
        say(ui, &reason.words(you));
        if reason.line.len() > 1 {
            let [show] = equal_parts(ui);
            demo_button(ui, show, "Play it out", &reason, &mut study.demos);
        }
        return;
    }
    // The player's own mistake keeps its answer hidden, until they ask, so that there is something left to find.
    let better = Reason::in_favour(&step.assessment, step.assessment.best_move());
    let shown = study.demos.shown().map(|demo| &demo.reason);
    let text = match refutation(&step.assessment, step.played) {
        _ if shown == Some(&better) => format!("{} was better. {}", step.assessment.best_move(), better.words(you)),
        _ if you != Some(step.mover()) => step.explanation(you),
        _ if shown.is_some() => reason.words(you),
        Some(refutation) => refutation.words(you),
        None if step.grade().is_sound() => "There was a more stubborn defence here.".into(),
        None => "There was a stronger move here.".into(),
    };
    say(ui, text.trim_end());
    let [why, instead] = equal_parts(ui);
    demo_button(ui, why, "Show why", &reason, &mut study.demos);
    demo_button(ui, instead, "Better move", &better, &mut study.demos);
    if wide(ui, primary(ui, "Try again")) {
        study.retry(Some(place));
    }
}

fn turning_points(ui: &mut Ui, study: &mut Study, review: &Review, you: Option<Side>) {
    let steps: Vec<&ReviewedMove> =
        review.turning_points().into_iter().filter_map(|place| review.moves.get(place)).collect();
    if steps.is_empty() {
        note(ui, "No one move turned this game.");
        return;
    }
    caption(ui, "Turning points");
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for step in steps {
            let record = study.game.record();
            let name = if you == Some(step.mover()) { "You" } else { record.game().side_name(step.mover()) };
            let grade = RichText::new(grade_name(step.grade())).color(grade_colour(ui, step.grade()));
            let cells = [(0.44, numbered(record, step).into()), (0.24, RichText::new(name).weak()), (0.32, grade)];
            if row(ui, step.node == study.game.at(), &cells).clicked() {
                study.game.go_to(step.node);
            }
        }
    });
}

fn actions(ui: &mut Ui, study: &mut Study, story: &Story) {
    if let [first, _, ..] = story.retries[..]
        && wide(ui, Button::new(format!("Try all {} mistakes again", story.retries.len())))
    {
        study.retry(Some(first));
    }
    if wide(ui, Button::new("Add to the game's notes")) {
        study.save_review();
    }
}

/// "12. 11-15"
fn numbered(record: &Record, step: &ReviewedMove) -> String {
    format!("{}. {}", record.move_number(step.node), step.played)
}

pub(super) fn grade_colour(ui: &Ui, grade: Grade) -> Color32 {
    let (palette, is_dark) = (Palette::of(ui), ui.visuals().dark_mode);
    match grade {
        Grade::Best | Grade::Good => palette.text,
        Grade::Inaccuracy if is_dark => Color32::from_rgb(236, 208, 110),
        Grade::Inaccuracy => Color32::from_rgb(122, 96, 0),
        Grade::Mistake => palette.warning,
        Grade::Blunder if is_dark => Color32::from_rgb(255, 150, 145),
        Grade::Blunder => Color32::from_rgb(178, 24, 36),
    }
}
