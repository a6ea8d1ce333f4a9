//! Sharing time out between the moves of a game of draughts. Most moves are plain or change nothing, and what they
//! save goes on the few that decide the game.

use crate::score::{DECIDED, MAN, Value};

/// No search takes more than so many times the usual time.
pub const MOST_TIMES_USUAL: u32 = 6;

// The times usual after which no new iteration begins. Over a game at a tenth of a second they come to about 1,
// and at a second to less, since a deeper search finds more positions level.
const WHEN_NOTHING_HANGS_ON_IT: f32 = 0.4;
const WHEN_THE_MOVE_IS_PLAIN: f32 = 0.9;
const WHEN_THE_MOVE_HAS_HELD: f32 = 2.8;

/// A position is level, or a move has held, once so many iterations in a row have said so.
const STEADY: usize = 6;
const LEVEL: Value = MAN / 20;
const LOPSIDED: Value = 3 * MAN / 2;
/// A score that has lost this much in three iterations may lose more.
const FALL: Value = MAN / 15;
/// A move is plain if the others were dismissed so quickly that it took this share of the nodes.
const PLAIN_SHARE: f32 = 0.8;

/// What each iteration of a search has found: the best move and its value.
pub(super) struct Pace<M>(Vec<(M, Value)>);

impl<M: Copy + PartialEq> Pace<M> {
    pub fn new() -> Pace<M> {
        Pace(Vec::new())
    }

    /// Takes in an iteration, and returns how many times the usual time the search deserves. `share` is the part of
    /// all its nodes that went on the move tried first.
    pub fn after(&mut self, best: M, value: Value, share: f32) -> f32 {
        self.0.push((best, value));
        let latest = || self.0.iter().rev();
        let held = latest().take_while(|(step, _)| *step == best).count();
        let is_level = latest().take_while(|(_, value)| value.abs() <= LEVEL).count() >= STEADY;
        let is_lopsided = (LOPSIDED..DECIDED).contains(&value.abs()) && held >= 4;
        let is_falling = (-LOPSIDED..0).contains(&value) && latest().nth(3).is_some_and(|(_, was)| value < was - FALL);
        match () {
            () if is_falling => f32::MAX,
            () if is_level || is_lopsided => WHEN_NOTHING_HANGS_ON_IT,
            () if held < STEADY => f32::MAX,
            () if share > PLAIN_SHARE => WHEN_THE_MOVE_IS_PLAIN,
            () => WHEN_THE_MOVE_HAS_HELD,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deserved(moves: &str, values: [Value; 8], share: f32) -> f32 {
        let mut pace = Pace::new();
        moves.chars().zip(values).map(|(best, value)| pace.after(best, value, share)).last().unwrap()
    }

    #[test]
    fn the_more_a_move_is_in_doubt_the_longer_it_gets() {
        let level = deserved("abababab", [0; 8], 0.3);
        let plain = deserved("aaaaaaaa", [60; 8], 0.9);
        let held = deserved("baaaaaaa", [60; 8], 0.5);
        let changed = deserved("aaaaaaab", [60; 8], 0.9);
        let falling = deserved("aaaaaaaa", [0, 0, 0, 0, 0, -10, -20, -40], 0.9);
        assert!(level < plain && plain < 1.0 && 1.0 < held && held < MOST_TIMES_USUAL as f32);
        assert_eq!([changed, falling], [f32::MAX; 2]);
        assert_eq!(deserved("aaaaaaaa", [2 * MAN; 8], 0.5), level);
        // A table's win with no distance has still to be found.
        assert_eq!(deserved("aaaaaaaa", [DECIDED; 8], 0.5), held);
    }
}
