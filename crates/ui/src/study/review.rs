//! The review's panel. It walks from a summary, through the moments that mattered, to one thing to take away, and its
//! main button is always the next step.

use app::study::{Reviewing, Stop, StudiedGame, Study};
use egui::{Button, Frame, Panel, Rect, ScrollArea, Ui, vec2};
use record::NodeId;

use super::graph::Graph;
use super::{grades, steps, summary, verdict};
use crate::board::key;
use crate::kit::screen::Screen;
use crate::kit::scroll;
use crate::kit::theme::Palette;
use crate::kit::widgets::{button_in, link, parts, primary, titled};
use crate::panels::command::{Command, Commands};
use crate::panels::move_list::MoveList;

/// With less room than this, the moves are not listed.
const SHORTEST_LIST: f32 = 60.0;
/// With less room than this, the graph goes below the coach's words, so that they need no scrolling to.
const ROOM_FOR_BOTH: f32 = 420.0;
const GRAPH_HEIGHT: f32 = 128.0;
const TRY_AGAIN: &str = "Try again";
const EVERY_MOVE: &str = "Step through every move";

pub fn side(ui: &mut Ui, study: &mut Study, moves: &mut MoveList, commands: &mut Commands) {
    let Some(reviewing) = study.reviewing() else { return };
    let (scene, was) = (study.scene(), (reviewing.stop(&study.game), study.game.at()));
    ui.spacing_mut().item_spacing.y = 6.0;
    let mut closes = heading(ui, reviewing, &study.game);
    Panel::bottom("review buttons").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
        ui.add_space(6.0);
        closes |= buttons(ui, study, commands);
    });
    let Some((reviewing, game, demos)) = study.reviewing_mut() else { return };
    let (stop, is_what_if) = (reviewing.stop(game), reviewing.what_if(game).is_some());
    let is_roomy = ui.available_height() >= ROOM_FOR_BOTH;
    // The list has a height of its own, so that it stays under the pointer however much the coach says above it.
    let list_height = ui.available_height() - ROOM_FOR_BOTH;
    if stop == Stop::AnyMove && list_height >= SHORTEST_LIST && !Screen::of(ui).suits_fingers() {
        let panel = Panel::bottom("review moves").resizable(false).exact_size(list_height);
        let clicked = panel
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| moves.show(ui, &reviewing.marked, game.at(), true));
        clicked.inner.into_iter().for_each(|node| reviewing.go_to(game, node));
    }
    // Each stop is read from its top, and so is the news that a deeper look is under way.
    let place = (stop, game.record().position(game.at()).to_string(), is_what_if, reviewing.is_deep());
    let place = Some(place).filter(|_| stop != Stop::AnyMove || !is_roomy);
    scroll::page(ui, ScrollArea::vertical().id_salt(("review", place)).auto_shrink([false, true]), |ui| {
        ui.spacing_mut().item_spacing.y = 8.0;
        closes |= reviewing.progress().is_some_and(|done| summary::work_under_way(ui, reviewing, done));
        match stop {
            Stop::Summary | Stop::Takeaway if !is_what_if => closes |= either_end(ui, reviewing, game, commands),
            _ => {
                if is_roomy {
                    graph(ui, reviewing, game);
                }
                verdict::show(ui, reviewing, game, demos);
                key::show(ui, &scene);
                if !is_roomy {
                    graph(ui, reviewing, game);
                }
                if stop == Stop::Moment && link(ui, EVERY_MOVE, EVERY_MOVE) {
                    reviewing.stop_at(game, Stop::AnyMove, game.at());
                }
            }
        }
    });
    if (reviewing.stop(game), game.at()) != was {
        demos.end();
        ui.request_repaint();
    }
    if closes {
        study.close_review();
    }
}

/// The summary or the takeaway. Says whether the review is to be closed.
fn either_end(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, commands: &mut Commands) -> bool {
    if reviewing.stop(game) == Stop::Takeaway {
        reviewing.story().into_iter().for_each(|story| summary::takeaway(ui, story, commands));
    } else {
        summary::story(ui, reviewing, game);
        graph(ui, reviewing, game);
    }
    summary::moments(ui, reviewing, game);
    if link(ui, EVERY_MOVE, EVERY_MOVE) {
        reviewing.stop_at(game, Stop::AnyMove, NodeId::ROOT);
    }
    summary::tools(ui, reviewing, game)
}

/// Says where the walk is, and whether the review was closed.
fn heading(ui: &mut Ui, reviewing: &Reviewing, game: &StudiedGame) -> bool {
    let (stop, moments) = (reviewing.stop(game), reviewing.moments());
    let place = moments.iter().position(|moment| moment.node == game.at()).filter(|_| stop == Stop::Moment);
    let review = if reviewing.is_deep() { "Deeper review" } else { "Review" }.to_owned();
    let opening = game.record().opening().to_string();
    let (title, subtitle) = match place {
        Some(place) => (
            summary::what_happened(reviewing, game, moments[place]),
            format!("Moment {} of {}", place + 1, moments.len()),
        ),
        None if stop == Stop::Takeaway => ("For your next game".to_owned(), "The end of the review".to_owned()),
        None if opening.is_empty() => (review, opening),
        None => (review, format!("Opening: {opening}")),
    };
    let closes = titled(ui, &title, &subtitle, "Close the review");
    if let Some(place) = place {
        ui.add_space(-6.0);
        let (_, bar) = ui.allocate_space(vec2(ui.available_width(), 4.0));
        let step = (bar.width() + 4.0) / moments.len() as f32;
        for (nth, moment) in moments.iter().enumerate() {
            let part = Rect::from_min_size(bar.min + vec2(nth as f32 * step, 0.0), vec2(step - 4.0, bar.height()));
            let colour = if nth <= place { grades::colour(ui, &moment.judged) } else { Palette::of(ui).line };
            ui.painter().rect_filled(part, 2.0, colour);
        }
        ui.add_space(if Screen::of(ui).suits_fingers() { 0.0 } else { 6.0 });
    }
    closes
}

fn graph(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) {
    let (review, side) = (reviewing.review(), reviewing.side());
    let graph = Graph { review, record: game.record(), side, you: game.you, names: game.names };
    if let Some(node) = graph.show(ui, GRAPH_HEIGHT, game.at()) {
        reviewing.go_to(game, node);
    }
}

/// Says whether the review is to be closed.
fn buttons(ui: &mut Ui, study: &mut Study, commands: &mut Commands) -> bool {
    let Some((reviewing, game, _)) = study.reviewing_mut() else { return false };
    match reviewing.stop(game) {
        _ if reviewing.what_if(game).is_some() => {
            let [back, leave] = parts(ui, [1.0, 3.5]);
            if button_in(ui, leave, true, primary(ui, "Back to the review")) {
                reviewing.go_to(game, game.at());
            }
            steps::buttons_in(ui, [Rect::NOTHING, back, Rect::NOTHING, Rect::NOTHING], study);
        }
        Stop::Summary => {
            let ([start], has_moments) = (parts(ui, [1.0]), !reviewing.moments().is_empty());
            let name = if has_moments || reviewing.story().is_none() { "Walk me through it" } else { "Finish" };
            if button_in(ui, start, reviewing.story().is_some(), primary(ui, name)) {
                reviewing.walk_on(game);
            }
        }
        Stop::Moment => moment_buttons(ui, reviewing, game),
        Stop::Takeaway => {
            let ([back, main], cause) = (parts(ui, [0.8, 2.4]), reviewing.story().and_then(|story| story.work_on));
            if button_in(ui, back, true, Button::new("Back")) {
                reviewing.walk_back(game);
            }
            if button_in(ui, main, true, primary(ui, if cause.is_some() { "Start the lesson" } else { "Done" })) {
                commands.extend(cause.map(Command::LearnAbout));
                return cause.is_none();
            }
        }
        Stop::AnyMove => {
            let step = if Screen::of(ui).suits_fingers() { 1.0 } else { 0.7 };
            let [top, back, forward, again] = parts(ui, [1.5, step, step, 1.55]);
            if button_in(ui, top, true, Button::new("Summary")) {
                reviewing.stop_at(game, Stop::Summary, game.at());
            }
            let is_mistake = reviewing.move_to(game.at()).is_some_and(|judged| judged.better().is_some());
            if button_in(ui, again, is_mistake, main_if(ui, is_mistake, TRY_AGAIN)) {
                reviewing.retry(game, Some(game.at()));
            }
            steps::buttons_in(ui, [Rect::NOTHING, back, forward, Rect::NOTHING], study);
        }
    }
    false
}

/// At a mistake of the player's own, the next step is to find a better move, and after that to go on.
fn moment_buttons(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) {
    let judged = reviewing.move_to(game.at());
    let is_mistake = judged.is_some_and(|judged| judged.better().is_some() && judged.mover() == reviewing.side());
    let is_to_find = is_mistake && game.you.is_some() && !reviewing.has_retried(game.at());
    let onward = if reviewing.next_moment(game).is_some() { "Next" } else { "Finish" };
    let [back, again, next] = parts(ui, if is_mistake { [0.8, 1.3, 1.1] } else { [0.8, 0.0, 2.4] });
    if button_in(ui, back, true, Button::new("Back")) {
        reviewing.walk_back(game);
    }
    if button_in(ui, again, true, main_if(ui, is_to_find, TRY_AGAIN)) {
        reviewing.retry(game, Some(game.at()));
    }
    if button_in(ui, next, true, main_if(ui, !is_to_find, onward)) {
        reviewing.walk_on(game);
    }
}

fn main_if(ui: &Ui, is_main: bool, name: &'static str) -> Button<'static> {
    if is_main { primary(ui, name) } else { Button::new(name) }
}
