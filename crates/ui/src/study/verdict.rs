//! The review's card on the move that is on the board: its grade, and why.

use app::common::{Demos, grade_name};
use app::study::{Reviewing, StudiedGame, open_reason};
use coach::{Grade, JudgedMove};
use egui::{Button, Color32, Label, Sides, Ui};
use record::NodeId;
use rules::Side;

use crate::kit::screen::Screen;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{button_in, card, equal_parts, note, primary, wide};
use crate::panels::coach::{demo_button, say};

/// What is below the card then stays put as the moves go by.
const HEIGHT: f32 = 132.0;
pub const TRY_AGAIN: &str = "Try again";

pub fn show(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, demos: &mut Demos) {
    card(ui, |ui| {
        ui.set_min_height(HEIGHT);
        match reviewing.move_to(game.at()).cloned() {
            _ if reviewing.what_if(game).is_some() => what_if(ui, reviewing, game, demos),
            Some(judged) => reviewed(ui, reviewing, game, demos, &judged),
            None => unreviewed(ui, reviewing, game),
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
    words(ui, game, judged, reviewing.side(), &text);
    line_buttons(ui, judged, demos);
    let asks_what_if = if judged.better().is_some() && !Screen::of(ui).suits_fingers() {
        let [again, other] = equal_parts(ui);
        if button_in(ui, again, true, primary(ui, TRY_AGAIN)) {
            reviewing.retry(game, Some(game.at()));
        }
        button_in(ui, other, true, Button::new("What if?"))
    } else {
        judged.position().legal_moves().len() > 1 && wide(ui, Button::new("What if?"))
    };
    if asks_what_if {
        reviewing.ask_what_if(game);
    }
}

fn what_if(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame, demos: &mut Demos) {
    let Some((has_move, judged)) = reviewing.what_if(game).map(|line| (line.has_move(), line.judged().cloned())) else {
        return;
    };
    match judged {
        Some(judged) => {
            heading(ui, &judged);
            words(ui, game, &judged, reviewing.side(), &judged.explanation(game.you));
            line_buttons(ui, &judged, demos);
        }
        None if has_move => _ = ui.label("Let's see…"),
        None => say(ui, "Play any move on the board, to hear how good it is and why."),
    }
    if wide(ui, primary(ui, "Back to the review")) {
        reviewing.go_to(game, game.at());
    }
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
    let grade = bold(grade_name(judged)).color(grade_colour(ui, judged.grade));
    let played = Label::new(judged.played.to_string()).truncate();
    Sides::new().height(18.0).shrink_right().show(ui, |ui| ui.label(grade), |ui| ui.add(played));
}

/// The chances that it gives are `side`'s.
fn words(ui: &mut Ui, game: &StudiedGame, judged: &JudgedMove, side: Side, text: &str) {
    say(ui, &game.names.reword(text.trim_end()));
    let [before, after] =
        [judged.chances_before(side), judged.chances_after(side)].map(|share| (100.0 * share).round());
    let whose = if game.you == Some(side) { "Your".into() } else { format!("{}'s", game.name_of(side)) };
    let chances = if before == after { format!("{after}%") } else { format!("{before}% to {after}%") };
    let is_told = text.contains(&judged.reason.words(game.you));
    let footnote = judged.reason.footnote().filter(|_| is_told).map(str::to_owned);
    let sight = judged.reason.sight_words().filter(|_| judged.better().is_some() || judged.is_hard_find);
    let notes: Vec<String> =
        footnote.into_iter().chain(sight).chain([format!("{whose} chances: {chances}.")]).collect();
    ui.add_space(-3.0);
    note(ui, game.names.reword(&notes.join("\n")));
}

fn line_buttons(ui: &mut Ui, judged: &JudgedMove, demos: &mut Demos) {
    if let Some(instead) = &judged.instead {
        let [why, better] = equal_parts(ui);
        demo_button(ui, why, "Show why", &judged.reason, demos);
        demo_button(ui, better, "Better move", instead, demos);
    } else if judged.reason.line.len() > 1 {
        let [show] = equal_parts(ui);
        demo_button(ui, show, "Play it out", &judged.reason, demos);
    }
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
