//! Whether pieces or a king can be won against every defence: a search of all moves that counts nothing but pieces.

use rules::bits::Bits;
use rules::checkers::squares::bit_of;
use rules::checkers::{Checkers, Move, Position};
use rules::position::Convertible;
use rules::{Cell, Side};

/// A few milliseconds' work.
const MOST_NODES: u32 = 300_000;

struct Forcing {
    side: Side,
    lead: i32,
    /// So many kings will do as well as the lead.
    kings: u32,
    /// The squares from which the side tries no step.
    idle: u64,
    nodes_left: u32,
    /// The moves of every position on the present line, one run after another.
    moves: Vec<Move>,
}

impl Forcing {
    /// `None` when the nodes run out.
    fn succeeds(&mut self, position: &Position, steps: usize) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (is_attacking, is_quiet) = (position.turn == self.side, position.jumpers() == 0);
        if is_quiet {
            let count = |side: Side| position.pieces_of(side).count() as i32;
            let is_ahead = count(self.side) - count(!self.side) >= self.lead
                || (position.pieces_of(self.side) & position.kings).count() >= self.kings;
            if !position.can_step() {
                return Some(!is_attacking);
            } else if steps == 0 || is_ahead && is_attacking {
                return Some(is_ahead);
            }
        }
        let first = self.moves.len();
        let idle = if is_quiet && is_attacking { self.idle } else { 0 };
        position.generate(&mut |step: Move| self.moves.extend((!idle.has(step.from())).then_some(step)));
        let mut succeeds = !is_attacking;
        for place in first..self.moves.len() {
            if self.succeeds(&position.play(self.moves[place]), steps - usize::from(is_quiet))? == is_attacking {
                succeeds = is_attacking;
                break;
            }
        }
        self.moves.truncate(first);
        Some(succeeds)
    }
}

/// In checkers, whether the side is sure to win, or to lead by so many pieces with no jump pending, within
/// `steps` plies that are not jumps. A proof that would take too long counts as none.
pub fn can_force_lead(position: &rules::Position, side: Side, lead: i32, steps: usize) -> bool {
    let Some(position) = Checkers.adopt(position) else { return false };
    let mut forcing = Forcing { side, lead, kings: u32::MAX, idle: 0, nodes_left: MOST_NODES, moves: Vec::new() };
    forcing.succeeds(&position, steps) == Some(true)
}

/// In checkers, whether the side is sure to have so many kings, unless a piece is given up to stop it. It steps with
/// none of its `idle` pieces, which keeps the search short.
pub fn can_force_kings(position: &rules::Position, side: Side, kings: usize, idle: &[Cell], steps: usize) -> bool {
    let lead = position.count(side) as i32 - position.count(!side) as i32 + 1;
    let Some(position) = Checkers.adopt(position) else { return false };
    let idle = idle.iter().filter_map(|cell| bit_of(*cell)).fold(0, |all, bit| all | bit);
    let mut forcing = Forcing { side, lead, kings: kings as u32, idle, nodes_left: MOST_NODES, moves: Vec::new() };
    forcing.succeeds(&position, steps) == Some(true)
}

/// The eleven-man ballots for play. As in the American Checker Federation's rules, one that loses a piece at once is thrown out.
pub fn playable_eleven_man_ballots() -> Vec<rules::History> {
    let wins_a_piece = |position: &rules::Position| can_force_lead(position, position.turn(), 1, 0);
    rules::eleven_man_ballots().into_iter().filter(|game| !wins_a_piece(game.position())).collect()
}
