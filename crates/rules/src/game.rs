//! What a game's rules give to the searcher, and to the code that serves every game alike.

use super::bits::Bits;
use super::draughts::Draws;
use super::processor::with_bit_instructions;
use super::{Cell, Laws, Move, Piece, Rules, Side};

/// What the rules ask of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Lift a stone off the board.
    Remove,
    /// Move, with nothing to capture.
    Step,
    /// Capture, where stepping is the usual move.
    ForcedJump,
    /// Capture, where every move does.
    Jump,
}

/// Receives moves as the generator finds them. Any closure over a move is one.
pub trait MoveSink<M> {
    fn push(&mut self, found: M);

    /// One move for each cell of the set.
    #[inline(always)]
    fn push_each(&mut self, cells: impl Bits, move_for: impl Fn(u32) -> M) {
        cells.for_each(
            #[inline(always)]
            |cell| self.push(move_for(cell)),
        );
    }
}

impl<M, F: FnMut(M)> MoveSink<M> for F {
    #[inline(always)]
    fn push(&mut self, found: M) {
        self(found);
    }
}

/// Counts moves in bulk.
struct MoveCounter(u32);

impl<M> MoveSink<M> for MoveCounter {
    #[inline(always)]
    fn push(&mut self, _found: M) {
        self.0 += 1;
    }

    #[inline(always)]
    fn push_each(&mut self, cells: impl Bits, _move_for: impl Fn(u32) -> M) {
        self.0 += cells.count();
    }
}

/// The rules of a two-player game that ends when a side has no move. The value holds the board's geometry.
pub trait Game: Clone + Send + Sync + 'static {
    type Position: Copy + Eq + Send + Sync;
    type Move: Copy + Eq + Default + Send + Sync;

    fn rules(&self) -> Rules;

    /// They hold wherever play can go round in circles.
    #[inline(always)]
    fn draws(&self) -> Draws {
        Laws::AMERICAN.draws
    }

    /// Whether the side with no move wins. Otherwise it loses.
    #[inline(always)]
    fn is_giveaway(&self) -> bool {
        false
    }

    fn turn(&self, position: &Self::Position) -> Side;

    fn piece_at(&self, position: &Self::Position, cell: Cell) -> Option<Piece>;

    fn task(&self, position: &Self::Position) -> Task;

    /// Gives every legal move to the sink, always in the same order.
    fn generate(&self, position: &Self::Position, sink: &mut impl MoveSink<Self::Move>);

    /// The position after a legal move.
    fn play(&self, position: &Self::Position, chosen: Self::Move) -> Self::Position;

    /// A well-mixed hash, the same on every machine.
    fn key(&self, position: &Self::Position) -> u64;

    /// The move in the form that all games share.
    fn describe(&self, position: &Self::Position, chosen: Self::Move) -> Move;

    /// This game's own form of the move, if it is legal.
    fn find(&self, position: &Self::Position, wanted: &Move) -> Option<Self::Move> {
        let mut found = None;
        self.generate(position, &mut |candidate| {
            if found.is_none() && self.describe(position, candidate) == *wanted {
                found = Some(candidate);
            }
        });
        found
    }

    /// How many moves the side can be sure of making, in a game where counting them is what matters.
    fn safe_moves(&self, _position: &Self::Position, _side: Side) -> Option<usize> {
        None
    }

    /// Takes `visit` by value, since only then may a closure be marked to be inlined.
    #[inline(always)]
    fn for_each_move(&self, position: &Self::Position, mut visit: impl FnMut(Self::Move)) {
        self.generate(position, &mut visit);
    }

    fn moves(&self, position: &Self::Position) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.generate(position, &mut |found| moves.push(found));
        moves
    }

    #[inline(always)]
    fn count_moves(&self, position: &Self::Position) -> u32 {
        let mut counter = MoveCounter(0);
        self.generate(position, &mut counter);
        counter.0
    }

    fn perft(&self, position: &Self::Position, depth: u8) -> u64 {
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut leaves = 0;
                match depth {
                    0 => leaves = 1,
                    1 => leaves = self.count_moves(position).into(),
                    2 => self.for_each_move(
                        position,
                        #[inline(always)]
                        |next| leaves += u64::from(self.count_moves(&self.play(position, next))),
                    ),
                    _ => {
                        self.generate(position, &mut |next| leaves += self.perft(&self.play(position, next), depth - 1))
                    }
                }
                leaves
            },
        )
    }
}
