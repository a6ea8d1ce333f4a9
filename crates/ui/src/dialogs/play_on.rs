//! Choosing who plays on from a position in Study.

use app::career::Career;
use egui::Ui;
use engine::{Level, Opponent};
use record::link::Token;
use rules::{Side, SideNames};
use store::Players;
use store::settings::Rival;

use crate::kit::sheet::wide_default_button;
use crate::kit::widgets::choice;
use crate::panels::command::{Command, Commands};
use crate::panels::matchup;

pub struct PlayOn {
    rival: Rival,
    side: Side,
}

impl PlayOn {
    /// The page offers the computer even to those who usually play each other.
    pub fn new(usual: Rival, side: Side) -> PlayOn {
        let rival = if matches!(usual, Rival::Person | Rival::Friend) {
            Rival::Computer(Opponent::Level(Level::Steady))
        } else {
            usual
        };
        PlayOn { rival, side }
    }

    pub fn show(&mut self, ui: &mut Ui, career: &Career, names: SideNames, commands: &mut Commands) {
        matchup::rival(ui, &mut self.rival, career);
        let opponent = career.opponent_for(self.rival);
        if self.rival != Rival::Person {
            choice(ui, "You play", &mut self.side, &Side::BOTH.map(|side| (side, names.of(career.kind, side))));
        }
        let players = match opponent {
            Some(opponent) => Players::Computer { opponent, side: self.side },
            // Play gives each game a token of its own.
            None if self.rival == Rival::Friend => Players::Friend { side: self.side, token: Token(0) },
            None => Players::TwoPeople,
        };
        ui.add_space(4.0);
        if wide_default_button(ui, "Start") {
            commands.ask(Command::PlayOn(players));
        }
    }
}
