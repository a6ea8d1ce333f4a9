//! What Play's panel has for a game between people: the seats and the score, and the links of a game with a friend.

use app::play::Play;
use egui::{Button, Ui};
use rules::Side;
use store::Players;

use crate::kit::theme::bold;
use crate::kit::widgets::{button_in, card, drop_down, link, note, parts, primary};
use crate::panels::command::{Command, Commands};

/// What goes under the choice of opponent.
pub fn details(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    let game = play.game();
    if let Some(round) = game.round() {
        commands.extend(link(ui, &round, &round).then_some(Command::Club));
    } else if game.saved().players == Players::TwoPeople {
        commands.extend(link(ui, Command::AskSeats.name(), Command::AskSeats.name()).then_some(Command::AskSeats));
    }
    for (side, off) in Side::BOTH.into_iter().zip(game.saved().seats.men_off()).filter(|(_, off)| *off > 0) {
        note(ui, format!("{} began {off} {} short.", game.name_of(side), if off == 1 { "man" } else { "men" }));
    }
    play.score_words().filter(|_| !play.is_result_shown()).into_iter().for_each(|score| _ = note(ui, score));
    let others = Vec::from_iter(play.other_games_by_link());
    if !others.is_empty() {
        let name = if play.game().token().is_some() { "Other games by link" } else { "Games by link" };
        drop_down(ui, name, &format!("{name} ({})", others.len()), |ui| {
            let chosen = others.iter().filter(|(_, words)| ui.selectable_label(false, words).clicked());
            commands.extend(chosen.map(|(token, _)| Command::ShowLinkGame(*token)).collect::<Vec<_>>());
        });
    }
}

/// Whether a game by link has something to send, or waits for the friend's link.
pub fn has_post(play: &Play) -> bool {
    let game = play.game();
    game.token().is_some() && (game.saved().post.is_due || game.ending().is_none() && !game.awaits_person())
}

pub fn post(ui: &mut Ui, play: &Play, commands: &mut Commands) {
    if !has_post(play) {
        return;
    }
    let (game, is_due) = (play.game(), play.game().saved().post.is_due);
    let offers_draw = game.saved().post.offer.is_some_and(|side| Some(side) == game.player());
    card(ui, |ui| {
        ui.label(bold(match () {
            () if !is_due => "Waiting for their link",
            () if game.ending().is_some() => "Tell them how it ended",
            () if offers_draw => "Send your offer of a draw",
            () if game.record().is_empty() => "Invite them to begin",
            () => "Send your move",
        }));
        let can_paste = !is_due && Command::Paste.is_offered(ui);
        let [share, paste] = parts(ui, [1.0, f32::from(can_paste)]);
        if button_in(ui, share, true, if is_due { primary(ui, "Share…") } else { Button::new("Share again…") }) {
            commands.ask(Command::Share);
        }
        if button_in(ui, paste, true, Button::new("Paste reply")) {
            commands.ask(Command::Paste);
        }
    });
}
