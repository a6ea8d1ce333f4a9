//! The review's card on the move that is on the board: its grade, and why.

use app::common::Demos;
use app::study::{Reviewing, StudiedGame, open_reason};
use coach::JudgedMove;
use egui::{Button, Label, RichText, Sense, Sides, Ui, Vec2};
use record::NodeId;
use rules::Side;

use super::grades;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{button_in, equal_parts, note, parts, wide};
use crate::panels::coach::{demo_button, say, tinted_card};

pub fn show(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, demos: &mut Demos) {
    let what_if = reviewing.what_if(game).map(|line| (line.has_move(), line.judged().cloned()));
    let judged = match &what_if {
        Some((_, judged)) => judged.clone(),
        None => reviewing.move_to(game.at()).cloned(),
    };
    let tint = judged.as_ref().map_or(Palette::of(ui).control, |judged| grades::tint(ui, judged));
    tinted_card(ui, tint, |ui| {
        // The usual grey of a button is lost on a tint.
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Palette::of(ui).well;
        match (what_if, judged) {
            (Some(_), Some(judged)) => {
                heading(ui, &judged);
                let text = judged.explanation(game.you);
                say(ui, &game.names.reword(text.trim_end()));
                buttons(ui, &judged, demos, false);
                small_print(ui, game, &judged, reviewing.side(), &text);
            }
            (Some((true, _)), None) => _ = ui.label("Let's see…"),
            (Some((false, _)), None) => say(ui, "Play any move on the board, to hear how good it is and why."),
            (None, Some(judged)) => reviewed(ui, reviewing, game, demos, &judged),
            (None, None) => unreviewed(ui, reviewing, game),
        }
    });
}

fn reviewed(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, demos: &mut Demos, judged: &JudgedMove) {
    let (you, shown) = (game.you, demos.shown().map(|demo| &demo.reason));
    heading(ui, judged);
    let text = match (open_reason(judged, you), judged.better().zip(judged.instead.as_ref())) {
        (_, Some((better, instead))) if shown == Some(instead) => {
            format!("{better} was better. {}", instead.words(you))
        }
        (_, None) => judged.explanation(you),
        _ if you != Some(judged.mover()) => judged.explanation(you),
        _ if shown.is_some() => judged.reason.words(you),
        (Some(refutation), _) => refutation.words(you),
        (None, _) => "There was a stronger move here. Can you find it?".into(),
    };
    say(ui, &game.names.reword(text.trim_end()));
    if buttons(ui, judged, demos, judged.position().legal_moves().len() > 1) {
        reviewing.ask_what_if(game);
    }
    small_print(ui, game, judged, reviewing.side(), &text);
}

fn unreviewed(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) {
    let (record, at) = (game.record(), game.at());
    if at == NodeId::ROOT {
        ui.label("This is the start. Step forward to see each move's grade.");
    } else if record.variation_start(at).is_none() {
        ui.label(if record.played(at).is_some() {
            "The review has yet to reach this move."
        } else {
            "A new position is set up here."
        });
    } else {
        let left_at = record.path(at).into_iter().take_while(|node| record.variation_start(*node).is_none()).last();
        ui.label("This move was not in the game.");
        if wide(ui, Button::new("Back to the game")) {
            reviewing.go_to(game, left_at.unwrap_or(NodeId::ROOT));
        }
    }
}

fn heading(ui: &mut Ui, judged: &JudgedMove) {
    let grade = |ui: &mut Ui| {
        let (badge, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
        grades::badge(ui, badge.center(), judged);
        ui.label(bold(grades::name(judged)).size(15.0).color(grades::colour(ui, judged)));
    };
    let played = Label::new(RichText::new(judged.played.to_string()).weak()).truncate();
    Sides::new().height(22.0).shrink_right().show(ui, grade, |ui| ui.add(played));
}

/// `text` is what the coach has said. The chances are `side`'s.
fn small_print(ui: &mut Ui, game: &StudiedGame, judged: &JudgedMove, side: Side, text: &str) {
    let [before, after] =
        [judged.chances_before(side), judged.chances_after(side)].map(|share| (100.0 * share).round());
    let whose = if game.you == Some(side) { "Your".into() } else { format!("{}'s", game.name_of(side)) };
    let chances = if before == after { format!("{after}%") } else { format!("{before}% to {after}%") };
    let is_told = text.contains(&judged.reason.words(game.you));
    let footnote = judged.reason.footnote().filter(|_| is_told).map(str::to_owned);
    let sight = judged.reason.sight_words().filter(|_| judged.better().is_some() || judged.is_hard_find);
    let notes: Vec<String> =
        footnote.into_iter().chain(sight).chain([format!("{whose} chances: {chances}.")]).collect();
    note(ui, game.names.reword(&notes.join("\n")));
}

/// The lines that can be played out, and the way to try another move. Says whether that was asked for.
fn buttons(ui: &mut Ui, judged: &JudgedMove, demos: &mut Demos, has_other_moves: bool) -> bool {
    const ROOM_FOR_THREE: f32 = 250.0;
    let lines = match &judged.instead {
        Some(instead) => vec![("Show why", &judged.reason), ("Better move", instead)],
        None => Vec::from_iter((judged.reason.line.len() > 1).then_some(("Play it out", &judged.reason))),
    };
    let spaces = match lines.len() + usize::from(has_other_moves) {
        0 => Vec::new(),
        1 => equal_parts::<1>(ui).to_vec(),
        2 => equal_parts::<2>(ui).to_vec(),
        _ if ui.available_width() >= ROOM_FOR_THREE => parts(ui, [1.0, 1.2, 0.9]).to_vec(),
        _ => [&equal_parts::<2>(ui)[..], &equal_parts::<1>(ui)].concat(),
    };
    lines.iter().zip(&spaces).for_each(|((name, reason), space)| demo_button(ui, *space, name, reason, demos));
    spaces.get(lines.len()).is_some_and(|space| button_in(ui, *space, true, Button::new("What if?")))
}
