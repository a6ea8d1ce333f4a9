//! The engine playing both sides from the position on the board. Its moves go into the game.

use std::time::Duration;

use engine::Opponent;
use record::NodeId;
use rules::Move;

use super::{Run, Study};
use crate::common::{Pause, Tick, time_to_take_in};
use crate::jobs::Job;
use crate::jobs::requests::{Decision, TakeTurn};

const PLAYER: Opponent = Opponent::FullStrength { think: Duration::from_secs(1) };

pub(super) struct Playout {
    /// It ends as soon as the board is taken anywhere else.
    at: NodeId,
    thinking: Option<Job<TakeTurn>>,
    chosen: Option<Move>,
    /// A forced move is found at once, and must wait for the last one to be seen.
    pause: Option<Pause>,
}

impl Playout {
    fn from(at: NodeId) -> Playout {
        Playout { at, thinking: None, chosen: None, pause: Some(Pause::default()) }
    }
}

impl Study {
    pub fn is_playing_out(&self) -> bool {
        self.playout.is_some()
    }

    pub fn can_play_out(&self) -> bool {
        self.shows_game() && self.reviewing().is_none() && self.game.history().outcome().is_none()
    }

    pub fn toggle_playout(&mut self) {
        self.game.end_run();
        // The engine's moves go into the game, and so must any that lead to them.
        let outcome = self.game.play(&[], Some(Run::Playout));
        self.tell_refusal(outcome);
        self.playout = self.playout.is_none().then(|| Playout::from(self.game.at()));
        self.services.analyst.release();
    }

    /// Returns the time until its next move is due.
    pub(super) fn play_out(&mut self, tick: Tick) -> Option<Duration> {
        let may_go_on = tick.is_shown && self.can_play_out();
        if self.playout.take_if(|playout| !may_go_on || playout.at != self.game.at()).is_some() {
            self.services.analyst.release();
        }
        let (playout, game) = (self.playout.as_mut()?, self.game.history());
        if playout.thinking.is_none() && playout.chosen.is_none() {
            // Any seed will do that differs from one run to the next.
            let (seed, size) = (self.services.clock().now().as_microsecond() as u64, tick.settings.into());
            let turn = TakeTurn { game: game.clone(), opponent: PLAYER, seed, size, is_to_move: true };
            playout.thinking = Some(self.services.analyst.start(turn));
        }
        let wait = playout.pause.as_mut().and_then(|pause| pause.left(tick.now, time_to_take_in(game, tick)));
        playout.pause.take_if(|_| wait.is_none());
        if let Some(outcome) = Job::finish(&mut playout.thinking) {
            if let Some(Decision::Move { chosen, .. }) = self.services.answer_of(outcome) {
                playout.chosen = chosen;
            }
            if playout.chosen.is_none() {
                self.playout = None;
                return None;
            }
        }
        let Some(chosen) = playout.chosen.filter(|_| wait.is_none()) else { return wait };
        let outcome = self.game.play(&[chosen], Some(Run::Playout));
        self.playout = outcome.is_ok().then(|| Playout::from(self.game.at()));
        self.tell_refusal(outcome);
        Some(Duration::ZERO)
    }
}
