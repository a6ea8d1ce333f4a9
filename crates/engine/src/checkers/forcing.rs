//! Whether pieces or a king can be won against every defence: a search of all moves that counts nothing but pieces.

use rules::bits::Bits;
use rules::checkers::{self, Checkers};
use rules::draughts::{self, Draughts};
use rules::position::Inner;
use rules::{Cell, Position, Side};

use crate::search::Searchable;

/// A few milliseconds' work.
const MOST_NODES: u32 = 300_000;

/// A kind of draughts, with its pieces as sets of squares.
trait Countable: Searchable {
    /// All of the side's pieces, and its kings.
    fn pieces(position: &Self::Position, side: Side) -> [u64; 2];
    fn has_step(&self, position: &Self::Position) -> bool;
    fn square(&self, cell: Cell) -> u64;
    /// The bit of the move's start, and the squares that it captures.
    fn parts(chosen: Self::Move) -> (u32, u64);
}

impl Countable for Checkers {
    #[inline(always)]
    fn pieces(position: &checkers::Position, side: Side) -> [u64; 2] {
        [position.pieces_of(side), position.pieces_of(side) & position.kings]
    }

    #[inline(always)]
    fn has_step(&self, position: &checkers::Position) -> bool {
        position.can_step()
    }

    fn square(&self, cell: Cell) -> u64 {
        checkers::squares::bit_of(cell).unwrap_or(0)
    }

    #[inline(always)]
    fn parts(chosen: checkers::Move) -> (u32, u64) {
        (chosen.from(), chosen.captured())
    }
}

impl Countable for Draughts {
    #[inline(always)]
    fn pieces(position: &draughts::Position, side: Side) -> [u64; 2] {
        [position.pieces_of(side), position.pieces_of(side) & position.kings]
    }

    #[inline(always)]
    fn has_step(&self, position: &draughts::Position) -> bool {
        self.can_step(position)
    }

    fn square(&self, cell: Cell) -> u64 {
        self.laws.bit_of(cell).map_or(0, |bit| 1 << bit)
    }

    #[inline(always)]
    fn parts(chosen: draughts::Move) -> (u32, u64) {
        (chosen.from(), chosen.captured())
    }
}

/// What one side is after.
#[derive(Clone, Copy)]
struct Goal {
    side: Side,
    lead: i32,
    /// So many kings will do as well as the lead.
    kings: u32,
}

struct Forcing<'a, G: Countable> {
    game: &'a G,
    goal: Goal,
    /// The squares from which the side tries no step.
    idle: u64,
    nodes_left: u32,
    /// The moves of every position on the present line, one run after another.
    moves: Vec<G::Move>,
}

impl<G: Countable> Forcing<'_, G> {
    fn proves(game: &G, position: &G::Position, goal: Goal, idle: &[Cell], steps: usize) -> bool {
        let idle = idle.iter().fold(0, |all, cell| all | game.square(*cell));
        let mut forcing = Forcing { game, goal, idle, nodes_left: MOST_NODES, moves: Vec::new() };
        !game.is_giveaway() && forcing.succeeds(position, steps) == Some(true)
    }

    /// `None` when the nodes run out.
    fn succeeds(&mut self, position: &G::Position, steps: usize) -> Option<bool> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let (game, Goal { side, lead, kings }) = (self.game, self.goal);
        let (is_attacking, may_jump) = (game.turn(position) == side, game.has_optional_capture(position));
        // A jump can be passed up only by a side that has a step to make.
        let is_quiet = !game.is_tactical(position) && (!may_jump || game.has_step(position));
        if is_quiet {
            let ([own, crowned], [others, _]) = (G::pieces(position, side), G::pieces(position, !side));
            let is_ahead = own.count() as i32 - others.count() as i32 >= lead || crowned.count() >= kings;
            if !game.has_step(position) {
                return Some(!is_attacking);
            } else if is_ahead && is_attacking || steps == 0 && (is_ahead == is_attacking || !may_jump) {
                return Some(is_ahead);
            }
        }
        let first = self.moves.len();
        let idle = match steps {
            0 => u64::MAX,
            _ if is_attacking => self.idle,
            _ => 0,
        };
        game.generate(position, &mut |found: G::Move| {
            let (from, captured) = G::parts(found);
            self.moves.extend((captured != 0 || !idle.has(from)).then_some(found));
        });
        let mut succeeds = !is_attacking;
        for place in first..self.moves.len() {
            let (chosen, is_step) = (self.moves[place], G::parts(self.moves[place]).1 == 0);
            if self.succeeds(&game.play(position, chosen), steps - usize::from(is_step))? == is_attacking {
                succeeds = is_attacking;
                break;
            }
        }
        self.moves.truncate(first);
        Some(succeeds)
    }
}

fn can_force(position: &Position, goal: Goal, idle: &[Cell], steps: usize) -> bool {
    match &position.0 {
        Inner::Checkers(native) => Forcing::proves(&Checkers, native, goal, idle, steps),
        Inner::Draughts(game, native) => Forcing::proves(*game, native, goal, idle, steps),
        Inner::Konane(_) => false,
    }
}

/// Where pieces count, whether the side is sure to win, or to lead by so many pieces with no jump pending, within
/// `steps` plies that are not jumps. A proof that would take too long counts as none.
pub fn can_force_lead(position: &Position, side: Side, lead: i32, steps: usize) -> bool {
    can_force(position, Goal { side, lead, kings: u32::MAX }, &[], steps)
}

/// Where pieces count, whether the side is sure to have so many kings, unless a piece is given up to stop it. It steps
/// with none of its `idle` pieces, which keeps the search short.
pub fn can_force_kings(position: &Position, side: Side, kings: usize, idle: &[Cell], steps: usize) -> bool {
    let lead = position.count(side) as i32 - position.count(!side) as i32 + 1;
    can_force(position, Goal { side, lead, kings: kings as u32 }, idle, steps)
}

/// The eleven-man ballots for play. As in the American Checker Federation's rules, one that loses a piece at once is thrown out.
pub fn playable_eleven_man_ballots() -> Vec<rules::History> {
    let wins_a_piece = |position: &Position| can_force_lead(position, position.turn(), 1, 0);
    rules::eleven_man_ballots().into_iter().filter(|game| !wins_a_piece(game.position())).collect()
}
