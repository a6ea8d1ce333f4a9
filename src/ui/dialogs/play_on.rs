//! Choosing who plays on from a position in Study.

use egui::Ui;

use crate::engine::{GameKind, Level, Opponent, Side};
use crate::store::Players;
use crate::ui::kit::sheet::default_button;
use crate::ui::kit::widgets::{choice, equal_parts};
use crate::ui::panels::command::{Command, Commands};
use crate::ui::panels::matchup;

pub struct PlayOn {
    opponent: Option<Opponent>,
    side: Side,
}

impl PlayOn {
    /// It offers the computer even to those who usually play each other.
    pub fn new(usual_opponent: Option<Opponent>, side: Side) -> PlayOn {
        PlayOn { opponent: usual_opponent.or(Some(Opponent::Level(Level::Steady))), side }
    }

    pub fn show(&mut self, ui: &mut Ui, game: GameKind, commands: &mut Commands) {
        matchup::opponent(ui, &mut self.opponent);
        if self.opponent.is_some() {
            choice(ui, "You play", &mut self.side, &Side::BOTH.map(|side| (side, game.side_name(side))));
        }
        let players =
            self.opponent.map_or(Players::TwoPeople, |opponent| Players::Computer { opponent, side: self.side });
        ui.add_space(4.0);
        let [space] = equal_parts(ui);
        if default_button(ui, space, "Start") {
            commands.ask(Command::PlayOn(players));
        }
    }
}
