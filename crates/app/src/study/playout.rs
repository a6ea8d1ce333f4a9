//! The engine playing both sides from the position on the board. Its moves go into the game.

use std::time::Duration;

use engine::Opponent;
use record::NodeId;
use rules::Move;

use super::{StudiedGame, UndoGroup};
use crate::common::{Pause, Services, Tick, time_to_take_in};
use crate::jobs::Job;
use crate::jobs::requests::{Decision, TakeTurn};

const PLAYER: Opponent = Opponent::FullStrength { think: Duration::from_secs(1) };

pub(super) struct Playout {
    /// The node that is played on from. The playout ends as soon as the board is taken anywhere else.
    pub at: NodeId,
    thinking: Option<Job<TakeTurn>>,
    chosen: Option<Move>,
    /// A forced move is found at once, and must wait for the last one to be seen.
    pause: Option<Pause>,
}

impl Playout {
    pub fn from(at: NodeId) -> Playout {
        Playout { at, thinking: None, chosen: None, pause: Some(Pause::default()) }
    }

    /// Carries on the playout in a slot, which is emptied when it ends. Returns the time until the next move is due.
    pub fn tick(
        slot: &mut Option<Playout>,
        game: &mut StudiedGame,
        services: &Services,
        tick: Tick,
    ) -> Option<Duration> {
        let (playout, history) = (slot.as_mut()?, game.history());
        if playout.thinking.is_none() && playout.chosen.is_none() {
            // Any seed will do that differs from one run to the next.
            let (seed, size) = (services.clock().now().as_microsecond() as u64, tick.settings.into());
            let turn = TakeTurn { game: history.clone(), opponent: PLAYER, seed, size, is_to_move: true };
            playout.thinking = Some(services.analyst.start(turn));
        }
        let wait = playout.pause.as_mut().and_then(|pause| pause.left(tick.now, time_to_take_in(history, tick)));
        playout.pause.take_if(|_| wait.is_none());
        if let Some(outcome) = Job::finish(&mut playout.thinking) {
            if let Some(Decision::Move { chosen, .. }) = services.answer_of(outcome) {
                playout.chosen = chosen;
            }
            if playout.chosen.is_none() {
                *slot = None;
                return None;
            }
        }
        let Some(chosen) = playout.chosen.filter(|_| wait.is_none()) else { return wait };
        *slot = game.play(&[chosen], Some(UndoGroup::Playout)).then(|| Playout::from(game.at()));
        Some(Duration::ZERO)
    }
}
