mod log;
mod names;
mod pairings;
mod standings;

use jiff::Timestamp;
use rules::{Rules, Side};

use crate::tournament::*;
use crate::*;

fn plan(system: System, has_ballots: bool) -> Plan {
    Plan { title: "Spring".into(), rules: Rules::Checkers, system, has_ballots }
}

/// Its players are called "P0", "P1" and so on.
fn tournament(players: usize, system: System, has_ballots: bool) -> Tournament {
    let names: Vec<String> = (0..players).map(|seed| format!("P{seed}")).collect();
    Tournament::new(Id(1, 7), plan(system, has_ballots), &names)
}

impl Tournament {
    /// Pairs a round and gives each game a result. Says whether there was one to pair.
    fn play_round(&mut self, mut outcome: impl FnMut(&Game) -> Outcome) -> bool {
        let Some(step) = self.next_round() else { return false };
        self.take(&step).expect("a round should fit the tournament that it was made for");
        for game in self.rounds.last().unwrap().games.clone() {
            self.take(&Step::Scored(self.pair_of(&game), Some(outcome(&game)))).unwrap();
        }
        true
    }
}
