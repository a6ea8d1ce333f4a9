//! The form for a new tournament.

use app::club::Clubroom;
use club::tournament::{FIELD, Plan, System};
use egui::Ui;
use rules::Rules;
use store::settings::Settings;

use super::Place;
use super::parts::{body, choose_names, foot, halves, pupils, rules_field, title_field};
use crate::kit::widgets::{choice, note, slider};

pub struct NewTournament {
    title: String,
    rules: Rules,
    is_swiss: bool,
    /// `None` for as many as it takes to leave one winner.
    rounds: Option<u8>,
    has_ballots: bool,
    names: Vec<String>,
}

impl NewTournament {
    pub fn new(rules: Rules, room: &Clubroom) -> NewTournament {
        const LARGEST_ROUND_ROBIN: usize = 6;
        let (title, names) = (format!("Tournament {}", room.club().tournaments.len() + 1), pupils(room.class()));
        NewTournament {
            title,
            rules,
            is_swiss: names.len() > LARGEST_ROUND_ROBIN,
            rounds: None,
            has_ballots: false,
            names,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, room: &mut Clubroom, settings: &Settings) -> Option<Place> {
        body(ui, 1, |ui| {
            halves(ui, |ui, is_first| match is_first {
                true => self.choices(ui, settings),
                false => choose_names(ui, "Players", room.class(), &mut self.names),
            });
        });
        let name = match () {
            () if !FIELD.contains(&self.names.len()) => format!("Choose {} to {} players", FIELD.start(), FIELD.end()),
            () if self.title.trim().is_empty() => "Give it a title".to_owned(),
            () => "Pair round 1".to_owned(),
        };
        foot(ui, [(&name, FIELD.contains(&self.names.len()) && !self.title.trim().is_empty())], Some(0))?;
        let plan = Plan {
            title: self.title.trim().to_owned(),
            rules: self.rules,
            system: if self.is_swiss { System::Swiss { rounds: self.rounds() } } else { System::RoundRobin },
            has_ballots: self.has_ballots && self.rules.game().features().has_ballots,
        };
        let id = room.open_tournament(plan, self.names.clone());
        room.pair_round(id);
        Some(Place::Tournament(id))
    }

    fn players(&self) -> usize {
        self.names.len().max(*FIELD.start())
    }

    fn rounds(&self) -> u8 {
        let enough = self.players().next_power_of_two().ilog2() as u8;
        self.rounds.unwrap_or(enough).min(System::most_swiss_rounds(self.players()))
    }

    fn choices(&mut self, ui: &mut Ui, settings: &Settings) {
        title_field(ui, &mut self.title);
        rules_field(ui, &mut self.rules, settings);
        choice(ui, "System", &mut self.is_swiss, &[(true, "Swiss"), (false, "Round robin")]);
        if self.is_swiss {
            note(ui, "Each round pairs players who have the same score.");
            let (mut rounds, most) = (self.rounds(), System::most_swiss_rounds(self.players()));
            if slider(ui, "Rounds", &format!("Rounds: {rounds}"), &mut rounds, 1..=most) {
                self.rounds = Some(rounds);
            }
        } else {
            note(ui, format!("Everyone meets everyone, in {} rounds.", self.players().next_multiple_of(2) - 1));
        }
        if self.rules.game().features().has_ballots {
            ui.checkbox(&mut self.has_ballots, "Two games of one ballot each round");
            note(ui, "A ballot is three opening moves, drawn by lot. The pair play it with each colour.");
        }
    }
}
