//! The two ends of the review's walk: how the game went, and what to take away from it.

use app::study::{Reviewing, Stop, StudiedGame};
use coach::story::Story;
use coach::{Cause, ReviewedMove};
use egui::{Button, Label, ProgressBar, RichText, Role, Sense, Sides, Ui, WidgetInfo, vec2};
use rules::Side;

use super::grades;
use crate::kit::screen::Screen;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{button_in, caption, card, equal_parts, highlight, link, note, segmented, well};
use crate::panels::coach::say;
use crate::panels::command::{Command, Commands};

/// Says whether the review was cancelled.
pub fn work_under_way(ui: &mut Ui, reviewing: &mut Reviewing, done: f32) -> bool {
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

/// The game in a sentence. An onlooker chooses whose story it is.
pub fn story(ui: &mut Ui, reviewing: &mut Reviewing, game: &StudiedGame) {
    if game.you.is_none() {
        let sides = Side::BOTH.map(|side| (side, game.side_name(side)));
        let chosen = segmented(ui, ui.available_width(), reviewing.side(), &sides);
        chosen.into_iter().for_each(|side| reviewing.turn_to(game, side));
    }
    let (Some(story), side) = (reviewing.story(), reviewing.side()) else { return };
    ui.scope(|ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(15.5));
        say(ui, &game.names.reword(&story.summary));
    });
    let accuracy = |side: Side| Some(format!("{} {:.0}%", game.name_of(side), 100.0 * story.accuracy[side as usize]?));
    let accuracies: Vec<String> = [side, !side].into_iter().filter_map(accuracy).collect();
    if !accuracies.is_empty() {
        ui.add_space(-4.0);
        note(ui, format!("Good moves: {}", accuracies.join("  ·  ")));
    }
}

/// The moments, each of which leads to its place in the walk.
pub fn moments(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) {
    let (moments, mut chosen) = (reviewing.moments(), None);
    if moments.is_empty() {
        return;
    }
    caption(ui, "The moments that mattered");
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for moment in moments {
            chosen =
                chosen.or(moment_row(ui, moment, &what_happened(reviewing, game, moment), game).then_some(moment.node));
        }
    });
    chosen.into_iter().for_each(|node| reviewing.stop_at(game, Stop::Moment, node));
}

/// A few words for a moment. They name its idea where the coach knows one, and never only its grade.
pub fn what_happened(reviewing: &Reviewing, game: &StudiedGame, moment: &ReviewedMove) -> String {
    let judged = &moment.judged;
    let is_losing =
        reviewing.story().is_some_and(|story| story.losing_move == reviewing.review().place_of(moment.node));
    match judged.reason.cause() {
        _ if judged.mover() != reviewing.side() => format!("{} went wrong", game.side_name(judged.mover())),
        _ if judged.is_hard_find => "The one good move".to_owned(),
        Some(cause) => cause.title().to_owned(),
        None if is_losing => "Where the game turned".to_owned(),
        None => "There was a better move".to_owned(),
    }
}

fn moment_row(ui: &mut Ui, moment: &ReviewedMove, words: &str, game: &StudiedGame) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), Screen::of(ui).target(34.0)), Sense::click());
    let number = format!("Move {}", game.record().move_number(moment.node));
    let spoken = || format!("{number}, {}, {words}", grades::name(&moment.judged));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, spoken()));
    highlight(ui, &response, false);
    grades::badge(ui, rect.left_center() + vec2(17.0, 0.0), &moment.judged);
    let inside = rect.with_min_x(rect.left() + 36.0).with_max_x(rect.right() - 8.0);
    Sides::new().height(rect.height()).shrink_left().truncate().show(
        &mut ui.new_child(egui::UiBuilder::new().max_rect(inside)),
        |ui| ui.label(words),
        |ui| ui.label(RichText::new(&number).small().weak()),
    );
    response.clicked()
}

/// The one thing to work on. Its lesson is the panel's main button.
pub fn takeaway(ui: &mut Ui, story: &Story, commands: &mut Commands) {
    card(ui, |ui| match story.work_on {
        Some(cause) => work_on(ui, cause, commands),
        None if story.retries.is_empty() => say(ui, "There is nothing to put right in this game."),
        None => say(ui, "No one habit stands out. Trying those positions again is the best practice."),
    });
}

fn work_on(ui: &mut Ui, cause: Cause, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 4.0;
    note(ui, "One thing to work on");
    ui.label(bold(cause.title()).size(18.0));
    say(ui, cause.advice());
    if link(ui, "Practise it with puzzles", "Practise it with puzzles") {
        commands.ask(Command::Practise(cause));
    }
}

/// What a keen player may want besides. Says whether the review has gone into the notes, and so is to be closed.
pub fn tools(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) -> bool {
    let is_finished = reviewing.progress().is_none();
    ui.add_space(4.0);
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
