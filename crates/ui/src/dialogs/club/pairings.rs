//! A round's games. A click on the winner's name enters a result, and corrects one.

use app::common::sides_in_turn;
use club::tournament::{Game, Outcome, Step, Tournament};
use egui::{
    Align2, Button, Direction, FontId, Layout, Rect, Response, RichText, Role, Ui, UiBuilder, WidgetInfo, vec2,
};
use rules::{Side, SideNames};

use crate::kit::icon::Icon;
use crate::kit::popup;
use crate::kit::screen::{FINGER, Screen};
use crate::kit::theme::{BODY_SIZE, Palette, bold_font};
use crate::kit::widgets::{button_height, link, note, parts, toggle};
use crate::panels::command::{Command, Commands};

/// The round's name between the ways to its neighbours. Says whether one was taken.
pub fn choose_round(ui: &mut Ui, tournament: &Tournament, round: &mut usize) -> bool {
    let (before, row) = (*round, ui.allocate_space(vec2(ui.available_width(), button_height(ui))).1);
    let (name, colour) = (format!("Round {}", before + 1), Palette::of(ui).text);
    ui.painter().text(row.center(), Align2::CENTER_CENTER, name, bold_font(BODY_SIZE), colour);
    let later = Some(before + 1).filter(|later| *later < tournament.rounds.len());
    let ways = [(Icon::Back, "Earlier round", before.checked_sub(1), -1.0), (Icon::Forward, "Later round", later, 1.0)];
    for (icon, name, other, way) in ways {
        let space = Rect::from_center_size(row.center() + vec2(way * 64.0, 0.0), vec2(FINGER, row.height()));
        if icon.button_in(ui, space, name, other.is_some(), false) {
            *round = other.unwrap_or(before);
        }
    }
    *round != before
}

pub fn show(
    ui: &mut Ui,
    tournament: &Tournament,
    index: usize,
    names: SideNames,
    commands: &mut Commands,
) -> Option<Step> {
    let Some(round) = tournament.rounds.get(index) else {
        note(ui, "No round is paired yet.");
        return None;
    };
    let game = tournament.plan.rules.game();
    let (mut step, first) = (None, names.of(game, game.first_mover()));
    let ballot = round.ballot.map(|ballot| format!(" Both games begin {ballot}.")).unwrap_or_default();
    let verb = if Screen::of(ui).is_touched { "Tap" } else { "Click" };
    note(ui, format!("{verb} the winner's name. Whoever is on the left has {first}, and moves first.{ballot}"));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (place, game) in round.games.iter().enumerate() {
            if let Some(outcome) = ui.push_id(place, |ui| line(ui, tournament, game, commands)).inner {
                step = Some(Step::Scored(tournament.pair_of(game), outcome)).filter(|_| outcome != game.outcome);
            }
        }
    });
    if !round.byes.is_empty() {
        let byes = Vec::from_iter(round.byes.iter().map(|player| tournament.name_of(*player)));
        ui.label(format!("Bye: {}", byes.join(", ")));
    }
    const UNPAIR: &str = "Take back this round's pairings";
    if index + 1 == tournament.rounds.len() && tournament.can_unpair() && link(ui, UNPAIR, UNPAIR) {
        step = Some(Step::Unpaired(index + 1));
    }
    step
}

/// Returns the result that was chosen, which may be none at all.
fn line(ui: &mut Ui, tournament: &Tournament, game: &Game, commands: &mut Commands) -> Option<Option<Outcome>> {
    let (pair, is_narrow, palette) = (tournament.pair_of(game), Screen::of(ui).is_compact(), Palette::of(ui));
    let has_draws = tournament.plan.rules.game().features().has_draws;
    let (draw, play) = if is_narrow { (FINGER + 6.0, 0.0) } else { (70.0, 100.0) };
    let (draw, more) = (if has_draws { draw } else { 0.0 }, Screen::of(ui).target(32.0) + 6.0);
    let name = (ui.available_width() + 6.0 - 24.0 - draw - play - more) / 2.0;
    let [number, left, draw, right, play, more] = parts(ui, [24.0, name, draw, name, play, more]);
    let font = FontId::proportional(12.0);
    ui.painter().text(number.center(), Align2::CENTER_CENTER, game.board, font, palette.quiet_text);

    let sides @ [first, second] = sides_in_turn(tournament.plan.rules.game());
    let (mut chosen, between) = (None, format!("{} and {}", pair[first as usize], pair[second as usize]));
    let winner = |side: Side| {
        let (name, has_walkover) = (&pair[side as usize], game.outcome == Some(Outcome::Walkover(side)));
        let is_absent = [Outcome::Walkover(!side), Outcome::Unplayed].map(Some).contains(&game.outcome);
        let text = if is_absent { format!("Absent: {name}") } else { name.clone() };
        (Outcome::Won(side), text, format!("{name} won"), has_walkover)
    };
    let drawn = (Outcome::Drawn, if is_narrow { "½" } else { "Draw" }.to_owned(), format!("{between} drew"), false);
    for (space, (outcome, text, spoken, has_walkover)) in
        [(left, winner(first)), (draw, drawn), (right, winner(second))]
    {
        let is_on = has_walkover || game.outcome == Some(outcome);
        if space.is_positive() {
            let has_lost = game.outcome.is_some() && !is_on;
            let response = put(
                ui,
                space,
                if has_lost { Button::new(RichText::new(text).weak()) } else { toggle(ui, &text, is_on) },
            );
            response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_on, &spoken));
            chosen = chosen.or(response.clicked().then_some(Some(outcome)));
        }
    }
    let command = || Command::PlayPairing(tournament.id, pair.clone());
    match game.outcome {
        _ if is_narrow => {}
        Some(outcome) => {
            ui.painter().text(
                play.center(),
                Align2::CENTER_CENTER,
                outcome.score_from(first),
                bold_font(BODY_SIZE),
                palette.text,
            );
        }
        None => {
            let response = put(ui, play, Button::new("Play here"));
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Play here: {between}")));
            commands.extend(response.clicked().then(command));
        }
    }
    let button = put(ui, more, Button::new(""));
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("More: {between}")));
    Icon::More.paint(ui.painter(), more.center(), palette.text);
    popup::menu(&button, &between, |ui| {
        if is_narrow && game.outcome.is_none() {
            commands.menu_item(ui, command(), true, None);
        }
        let absent = |side: Side| (format!("{} is absent", pair[side as usize]), Some(Outcome::Walkover(!side)));
        let others = [("Both are absent".to_owned(), Some(Outcome::Unplayed)), ("No result yet".to_owned(), None)];
        for (words, outcome) in sides.map(absent).into_iter().chain(others) {
            if ui.add_enabled(outcome != game.outcome, Button::new(words)).clicked() {
                chosen = Some(outcome);
            }
        }
    });
    chosen
}

fn put(ui: &mut Ui, space: Rect, button: Button) -> Response {
    let centred = Layout::centered_and_justified(Direction::TopDown);
    let mut part = ui.new_child(UiBuilder::new().max_rect(space).layout(centred));
    part.spacing_mut().button_padding.x = 2.0;
    part.add(button.truncate())
}
