//! Choosing who has each seat in a game between two people, and what makes it fair.

use app::PlayerList;
use app::common::sides_in_turn;
use app::play::{Play, allows_men_off};
use egui::{Button, Ui};
use rules::{GameKind, MOST_MEN_OFF, Side};
use store::settings::Settings;
use store::{BadName, Profile, Seats};

use crate::kit::screen::Screen;
use crate::kit::scroll::pinned;
use crate::kit::sheet::default_button;
use crate::kit::theme::Palette;
use crate::kit::widgets::{button_in, caption, drop_down, equal_parts, note, parts, text_field};
use crate::panels::command::{Command, Commands};

const GUEST: &str = "Guest";

pub struct SeatsPage {
    kind: GameKind,
    seats: Seats,
    newcomer: Option<Newcomer>,
}

/// A new player's name, as it is being typed.
struct Newcomer {
    side: Side,
    text: String,
    fault: Option<BadName>,
    wants_keyboard: bool,
}

impl SeatsPage {
    pub fn new(play: &Play) -> SeatsPage {
        let kind = play.game().kind();
        SeatsPage { kind, seats: play.next_seats(kind), newcomer: None }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        play: &Play,
        mut players: Option<&mut PlayerList>,
        settings: &Settings,
        commands: &mut Commands,
    ) {
        let sides = sides_in_turn(self.kind);
        let mut seat = |ui: &mut Ui, side: Side| {
            let colour = self.kind.side_name(side);
            caption(ui, &if side == sides[0] { format!("{colour}, who moves first") } else { colour.to_owned() });
            match players.as_deref_mut() {
                Some(players) if self.newcomer.as_ref().is_some_and(|newcomer| newcomer.side == side) => {
                    self.name_field(ui, players, settings);
                }
                Some(players) => self.who(ui, side, players),
                None => {}
            }
            self.terms(ui, side);
            ui.add_space(4.0);
        };
        if Screen::of(ui).suits_fingers() {
            sides.into_iter().for_each(|side| seat(ui, side));
        } else {
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(sides) {
                    ui.vertical(|ui| seat(ui, side));
                }
            });
        }
        if Screen::of(ui).is_touched {
            let mut is_on = self.seats.face_to_face != Some(false);
            ui.checkbox(&mut is_on, "We sit opposite each other");
            self.seats.face_to_face = Some(is_on);
        }
        note(ui, "A named player gets the game in their My games, with their own review.");
        pinned(ui, |ui| {
            let [swap, done] = equal_parts(ui);
            if button_in(ui, swap, true, Button::new("Swap colours")) {
                self.seats = self.seats.swapped();
            }
            let name = if play.can_reseat(&self.seats) && play.game().has_begun() { "Play on" } else { "Start" };
            // A name that is typed and not yet added is meant too.
            let is_named = |page: &mut SeatsPage| players.is_none_or(|players| page.add_newcomer(players, settings));
            if default_button(ui, done, name) && is_named(self) {
                commands.ask(Command::Seat(self.seats.clone()));
            }
        });
    }

    fn who(&mut self, ui: &mut Ui, side: Side, players: &PlayerList) {
        let all = Vec::from_iter(players.all());
        let (seated, name) = (self.seats[side].find_among(&all), self.seats[side].name().unwrap_or(GUEST).to_owned());
        drop_down(ui, &format!("Who plays {}", self.kind.side_name(side)), &name, |ui| {
            for player in all.iter().copied().map(Some).chain([None]) {
                if ui.selectable_label(player == seated, player.map_or(GUEST, Profile::title)).clicked() {
                    // Nobody has both seats, so choosing the other seat's player changes them round.
                    if player.is_some() && self.seats[!side].find_among(&all) == player {
                        self.seats[!side] = self.seats[!side].taken_by(seated);
                    }
                    self.seats[side] = self.seats[side].taken_by(player);
                }
            }
            if ui.selectable_label(false, "A new player…").clicked() {
                self.newcomer = Some(Newcomer { side, text: String::new(), fault: None, wants_keyboard: true });
            }
        });
    }

    fn name_field(&mut self, ui: &mut Ui, players: &mut PlayerList, settings: &Settings) {
        let Some(newcomer) = &mut self.newcomer else { return };
        let [space, add] = parts(ui, [3.0, 1.0]);
        let field = ui.place(space, text_field(&mut newcomer.text).hint_text("Their name")).accessible_name("Name");
        if std::mem::take(&mut newcomer.wants_keyboard) {
            field.request_focus();
        }
        newcomer.fault.take_if(|_| field.changed());
        newcomer.fault.iter().for_each(|fault| _ = ui.colored_label(Palette::of(ui).warning, fault.to_string()));
        let is_entered =
            field.lost_focus() && ui.input_mut(|input| input.consume_key(Default::default(), egui::Key::Enter));
        if button_in(ui, add, true, Button::new("Add")) || is_entered {
            self.add_newcomer(players, settings);
        }
    }

    /// Says whether no name is left to put right.
    fn add_newcomer(&mut self, players: &mut PlayerList, settings: &Settings) -> bool {
        let Some(newcomer) = &mut self.newcomer else { return true };
        match players.add(&newcomer.text, settings) {
            Ok(player) => self.seats[newcomer.side] = self.seats[newcomer.side].taken_by(Some(&player)),
            Err(BadName::Empty) => {}
            Err(fault) => (newcomer.fault, newcomer.wants_keyboard) = (Some(fault), true),
        }
        self.newcomer.take_if(|newcomer| newcomer.fault.is_none()).is_some()
    }

    fn terms(&mut self, ui: &mut Ui, side: Side) {
        let (seat, colour) = (&mut self.seats[side], self.kind.side_name(side));
        if allows_men_off(self.kind) {
            let name = |men_off: u8| match men_off {
                0 => "All their men".to_owned(),
                1 => "1 man off".to_owned(),
                _ => format!("{men_off} men off"),
            };
            drop_down(ui, &format!("{colour}'s men"), &name(seat.men_off), |ui| {
                (0..=MOST_MEN_OFF).for_each(|count| _ = ui.selectable_value(&mut seat.men_off, count, name(count)));
            });
        }
        ui.checkbox(&mut seat.has_help, "Hints and take-backs")
            .accessible_name(format!("Hints and take-backs for {colour}"));
    }
}
