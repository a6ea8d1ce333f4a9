//! The review's panel: the story, the graph, the move on the board, and the moves to learn from.

use app::common::grade_name;
use app::study::{Reviewing, StudiedGame, Study};
use coach::story::Story;
use coach::{Cause, ReviewedMove};
use egui::{Align, Button, Frame, Label, Panel, ProgressBar, RichText, ScrollArea, Sides, Ui};
use record::NodeId;
use rules::Side;

use super::graph::Graph;
use super::steps;
use super::verdict::{self, TRY_AGAIN, grade_colour};
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::scroll;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{
    button_in, caption, equal_parts, explain, note, parts, primary, row, segmented, titled, well, wide,
};
use crate::panels::coach::cause_links;
use crate::panels::command::Commands;
use crate::panels::move_list::MoveList;

/// With less room than this, the moves are not listed.
const SHORTEST_LIST: f32 = 60.0;
/// The most rows in each list of moves. The graph has the rest.
const MOST_LISTED: usize = 4;

pub fn side(ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) {
    let Some(reviewing) = study.reviewing() else { return };
    let (review, story, side) = (reviewing.review().clone(), reviewing.story().cloned(), reviewing.side());
    let (progress, is_deep) = (reviewing.progress(), reviewing.is_deep());
    ui.spacing_mut().item_spacing.y = 6.0;
    let (title, close) = (if is_deep { "Deeper review" } else { "Review" }, "Close the review");
    let (for_fingers, was_at) = (Screen::of(ui).suits_fingers(), study.game.at());
    let opening = study.game.record().opening().to_string();
    let opening = if opening.is_empty() { opening } else { format!("Opening: {opening}") };
    let mut closes = if for_fingers {
        titled(ui, title, &opening, close)
    } else {
        Sides::new().show(ui, |ui| ui.label(bold(title).size(16.0)), |ui| Icon::Close.button(ui, close)).1
    };
    if !for_fingers && !opening.is_empty() {
        ui.add_space(-10.0);
        note(ui, opening);
    }
    Panel::bottom("review buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        if for_fingers { main_buttons(ui, study) } else { steps::buttons(ui, study) }
    });
    let Some((reviewing, game, demos)) = study.reviewing_mut() else { return };
    let is_cramped = ui.available_height() < 440.0;
    let graph_height = (0.2 * ui.available_height()).clamp(104.0, 150.0).round();
    let has_stepped = game.at() != was_at;
    scroll::page(ui, ScrollArea::vertical().id_salt("review").auto_shrink([false, true]), |ui| {
        if game.you.is_none() {
            let sides = Side::BOTH.map(|side| (side, game.side_name(side)));
            segmented(ui, ui.available_width(), side, &sides)
                .into_iter()
                .for_each(|side| reviewing.turn_to(game, side));
        }
        let top = ui.scope(|ui| match progress {
            Some(done) => closes |= work_under_way(ui, reviewing, done),
            None => story.iter().for_each(|story| summary(ui, game, story, side)),
        });
        let mut card = |ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame| {
            ui.scope(|ui| verdict::show(ui, reviewing, game, demos)).response.rect
        };
        // In a low window the words about the move come first, so that they need no scrolling to.
        let early_card = is_cramped.then(|| card(ui, reviewing, game));
        let graph = Graph { review: &review, record: game.record(), side, you: game.you, names: game.names };
        if let Some(node) = graph.show(ui, graph_height, game.at()) {
            reviewing.go_to(game, node);
            ui.request_repaint();
        }
        let card = early_card.unwrap_or_else(|| card(ui, reviewing, game));
        if for_fingers && has_stepped {
            ui.scroll_to_rect(card, Some(Align::TOP));
        }
        let Some(story) = &story else { return };
        let was_at = game.at();
        key_moves(ui, reviewing, game, story, side);
        work_on(ui, story.work_on, commands);
        closes |= actions(ui, reviewing, game, progress.is_none());
        // What a click down here brings about is shown further up.
        if !is_deep && reviewing.is_deep() {
            ui.scroll_to_rect(top.response.rect, Some(Align::TOP));
        } else if game.at() != was_at {
            ui.scroll_to_rect(card, for_fingers.then_some(Align::TOP));
        }
    });
    if ui.available_height() >= SHORTEST_LIST
        && let Some(node) = moves.show(ui, &reviewing.marked, game.at(), true)
    {
        reviewing.go_to(game, node);
    }
    if closes {
        study.close_review();
    }
}

/// For fingers, another try is always under the thumb. The graph leads to either end of the game.
fn main_buttons(ui: &mut Ui, study: &mut Study) {
    let [first, back, forward, last, again] = parts(ui, [0.0, 1.0, 1.0, 0.0, 1.5]);
    steps::buttons_in(ui, [first, back, forward, last], study);
    let Some((reviewing, game, _)) = study.reviewing_mut() else { return };
    let is_mistake = reviewing.move_to(game.at()).is_some_and(|judged| judged.better().is_some());
    let can_retry = is_mistake && reviewing.what_if(game).is_none();
    if button_in(ui, again, can_retry, if can_retry { primary(ui, TRY_AGAIN) } else { Button::new(TRY_AGAIN) }) {
        reviewing.retry(game, Some(game.at()));
    }
}

/// Says whether the review was cancelled.
fn work_under_way(ui: &mut Ui, reviewing: &mut Reviewing, done: f32) -> bool {
    let is_deep = reviewing.is_deep();
    let (text, stop) = if is_deep { ("Looking deeper…", "Stop") } else { ("Reviewing…", "Cancel") };
    let stops =
        Sides::new().shrink_left().show(ui, |ui| ui.add(Label::new(text).truncate()), |ui| ui.button(stop).clicked()).1;
    if stops && is_deep {
        reviewing.stop_looking_deeper();
    }
    ui.add(ProgressBar::new(done).desired_height(6.0).fill(Palette::of(ui).accent));
    stops && !is_deep
}

fn summary(ui: &mut Ui, game: &StudiedGame, story: &Story, side: Side) {
    ui.label(game.names.reword(&story.summary));
    let accuracy = |side: Side| Some(format!("{} {:.0}%", game.name_of(side), 100.0 * story.accuracy[side as usize]?));
    let accuracies: Vec<String> = [side, !side].into_iter().filter_map(accuracy).collect();
    if !accuracies.is_empty() {
        ui.add_space(-4.0);
        let accuracy = note(ui, format!("Accuracy: {}", accuracies.join("  ·  ")));
        explain(ui, accuracy, "The share of good moves, where there was a choice.");
    }
}

fn key_moves(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, story: &Story, side: Side) {
    let review = reviewing.review().clone();
    let rivals = |place: &usize| review.moves.get(*place).is_some_and(|step| step.judged.mover() != side);
    let chances_given: Vec<usize> = review.turning_points().into_iter().filter(rivals).collect();
    let mistakes = match story.retries.len() {
        ..=1 => "To learn from",
        2..=MOST_LISTED => "To learn from, the easiest to see first",
        _ => "The easiest mistakes to see",
    };
    let given = format!("{}'s mistakes", game.side_name(!side));
    // The move that lost the game is listed however hard it was to see.
    let mut own: Vec<usize> = story.retries.iter().copied().take(MOST_LISTED).collect();
    own.extend(story.losing_move.filter(|losing| !own.contains(losing)));
    for (title, places) in [(mistakes, &own[..]), ("Well found", &story.praise), (&given, &chances_given)] {
        if !places.is_empty() {
            caption(ui, title);
            well(ui).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let steps = places.iter().take(own.len().max(MOST_LISTED)).filter_map(|place| review.moves.get(*place));
                steps.for_each(|step| key_move(ui, reviewing, game, step));
            });
        }
    }
}

fn key_move(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, step: &ReviewedMove) {
    let (node, judged) = (step.node, &step.judged);
    let numbered = format!("{}. {}", game.record().move_number(node), judged.played);
    let name = judged.reason.cause().map_or(grade_name(judged), |cause| cause.title().to_owned());
    let cells = [(0.38, numbered.into()), (0.62, RichText::new(name).color(grade_colour(ui, judged.grade)))];
    if row(ui, node == game.at(), &cells).clicked() {
        reviewing.go_to(game, node);
    }
}

fn work_on(ui: &mut Ui, cause: Option<Cause>, commands: &mut Commands) {
    let Some(cause) = cause else { return };
    caption(ui, "One thing to work on");
    well(ui).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(bold(cause.title()));
        ui.label(cause.advice());
        cause_links(ui, cause, commands);
    });
}

/// Says whether the review has gone into the notes, and so is to be closed.
fn actions(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, is_finished: bool) -> bool {
    let retries: Vec<NodeId> = reviewing.retries().collect();
    if let [first, _, ..] = retries[..]
        && wide(ui, Button::new(format!("Try all {} mistakes again", retries.len())))
    {
        reviewing.retry(game, Some(first));
    }
    let [deeper, notes] = equal_parts(ui);
    if button_in(ui, deeper, is_finished && !reviewing.is_deep(), Button::new("Look deeper")) {
        reviewing.look_deeper(game);
    }
    let adds = button_in(ui, notes, is_finished, Button::new("Add to notes"));
    if adds {
        reviewing.add_to_notes(game);
    }
    adds
}
