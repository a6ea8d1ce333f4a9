//! The positions that the game has had twice, and which stored results they put in doubt.
//!
//! The endgame tables and the transposition table know nothing of a game's past. The shortest way to a win never
//! visits a position twice, so the only repetition that can spoil it is one more visit to a position that has already
//! stood twice. A stored win therefore holds if it was found with those positions as draws, or cannot pass through one.

use rules::Side;
use rules::bits::scramble;

use super::{Exact, Node, Root, Searchable};

pub(super) struct Repetitions {
    /// A hash of the set of positions, which is 0 if there are none.
    hash: u64,
    /// For each side, the fewest plies to the end among those that the tables give as its win.
    shortest_win: [u16; 2],
}

impl Repetitions {
    pub const NONE: Repetitions = Repetitions { hash: 0, shortest_win: [u16::MAX; 2] };

    pub fn at<G: Searchable>(root: &Root<G>, game: &G, probe: impl Fn(&G::Position) -> Option<Exact>) -> Repetitions {
        let mut found = Repetitions::NONE;
        for position in root.repeated(game) {
            found.hash ^= scramble(game.key(position));
            if let Some((winner, plies)) = probe(position).and_then(|exact| exact.timed_win(game.turn(position))) {
                found.shortest_win[winner as usize] = found.shortest_win[winner as usize].min(plies);
            }
        }
        found
    }

    /// The node's key in the transposition table. While a repeated position is within reach, the key depends on them
    /// all, so nothing is found that was stored under another past.
    #[inline(always)]
    pub fn transposition_key(&self, key: u64, node: Node) -> u64 {
        if node.can_return_to_root() { key ^ self.hash } else { key }
    }

    /// Whether the tables' way to this win might pass through a repeated position. Each of its steps is nearer to the
    /// end than the last, so it can meet only one that is nearer than the node.
    #[inline(always)]
    pub fn may_spoil(&self, winner: Side, plies: u16, node: Node) -> bool {
        node.can_return_to_root() && self.shortest_win[winner as usize] < plies
    }
}
