//! Draughts under any [`Laws`]: the national games, and house rules. American checkers has its own faster code.

mod draws;
mod laws;
mod moves;
pub mod squares;

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

pub use draws::{Draws, EndingLimit};
pub use laws::{FarRow, HouseRule, HouseRules, Laws, National, Precedence, Squares};
use moves::Hop;
pub use moves::Move;

use crate::bits::{Bits, scramble};
use crate::game::{Game, MoveSink, Task};
use crate::{Cell, Piece, Rules, Setup, Side};

/// The sets are laid out as [`squares`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub mover: u64,
    /// The pieces of the other side.
    pub enemy: u64,
    /// The kings of both.
    pub kings: u64,
    pub turn: Side,
}

impl Position {
    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.mover | self.enemy
    }

    #[inline(always)]
    pub fn pieces_of(&self, side: Side) -> u64 {
        if side == self.turn { self.mover } else { self.enemy }
    }

    /// The position with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Position {
        Position { mover: self.enemy, enemy: self.mover, kings: self.kings, turn: !self.turn }
    }

    /// The mover's pieces that may step towards Pale's side, and those that may step towards Dark's.
    #[inline(always)]
    fn headed(&self) -> [u64; 2] {
        let kings = self.mover & self.kings;
        if self.turn == Side::Dark { [self.mover, kings] } else { [kings, self.mover] }
    }
}

/// One kind of draughts, with its board.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Draughts {
    rules: Rules,
    pub laws: Laws,
    /// Every square.
    pub board: u64,
    /// By [`Side`], the row on which its men are crowned.
    far_rows: [u64; 2],
}

/// All else follows from the rules.
impl PartialEq for Draughts {
    fn eq(&self, other: &Draughts) -> bool {
        self.rules == other.rules
    }
}

impl Hash for Draughts {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rules.hash(hasher);
    }
}

impl Draughts {
    /// The value is shared, so that a position need only point to it.
    pub(crate) fn of(rules: Rules) -> &'static Draughts {
        static ALL: LazyLock<Vec<Draughts>> = LazyLock::new(|| Rules::all_draughts().map(Draughts::new).collect());
        ALL.iter().find(|game| game.rules == rules).unwrap_or(&ALL[0])
    }

    fn new(rules: Rules) -> Draughts {
        let laws = rules.laws().unwrap_or(Laws::AMERICAN);
        let empty = Draughts { rules, laws, board: 0, far_rows: [0; 2] };
        let far_rows = [0, laws.side - 1].map(|rank| empty.squares_where(|cell| cell.rank == rank));
        Draughts { board: empty.squares_where(|_| true), far_rows, ..empty }
    }

    pub fn squares_where(&self, is_wanted: impl Fn(Cell) -> bool) -> u64 {
        let bits = self.laws.size().cells().filter(|cell| is_wanted(*cell)).filter_map(|cell| self.laws.bit_of(cell));
        bits.fold(0, |squares, bit| squares | 1 << bit)
    }

    #[inline(always)]
    pub fn far_row(&self, side: Side) -> u64 {
        self.far_rows[side as usize]
    }

    #[inline(always)]
    pub fn gaps(&self, position: &Position) -> u64 {
        self.board & !position.occupied()
    }

    pub(crate) fn start(&self) -> Position {
        let (rows, side) = (self.laws.rows_of_men(), self.laws.side);
        let [dark, pale] =
            [side - rows..side, 0..rows].map(|home| self.squares_where(|cell| home.contains(&cell.rank)));
        let start = Position { mover: dark, enemy: pale, kings: 0, turn: Side::Dark };
        if self.laws.first == Side::Dark { start } else { start.passed() }
    }

    /// The set-up must have been checked.
    pub(crate) fn arrange(&self, setup: &Setup) -> Position {
        let with = |has: &dyn Fn(&Piece) -> bool| self.squares_where(|cell| setup.pieces.get(&cell).is_some_and(has));
        let [mover, enemy] = [setup.turn, !setup.turn].map(|side| with(&|piece| piece.side == side));
        Position { mover, enemy, kings: with(&|piece| piece.king), turn: setup.turn }
    }

    /// Each route by which a legal capture can be made. The first for each is the one by which it is written.
    pub(crate) fn routes(&self, position: &Position, jumpers: u64) -> Vec<(Move, crate::Move)> {
        let mut routes = Vec::new();
        self.chains(position, jumpers, |chain, rank, hops| routes.push((rank, chain, self.along(chain, hops))));
        let best = routes.iter().map(|(rank, ..)| *rank).max();
        routes.into_iter().filter(|(rank, ..)| Some(*rank) == best).map(|(_, chain, route)| (chain, route)).collect()
    }

    pub(crate) fn along(&self, chosen: Move, hops: &[Hop]) -> crate::Move {
        let cell = |bit: u32| self.laws.cell_of_bit(bit);
        let mut described = crate::Move::starting_at(self.rules.game(), cell(chosen.from()), chosen.crowns());
        hops.iter().for_each(|(over, landing)| described.add_hop(Some(cell((*over).into())), cell((*landing).into())));
        if hops.is_empty() {
            described.add_hop(None, cell(chosen.to()));
        }
        described
    }
}

impl Game for Draughts {
    type Position = Position;
    type Move = Move;

    fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    fn draws(&self) -> Draws {
        self.laws.draws
    }

    #[inline(always)]
    fn is_giveaway(&self) -> bool {
        self.laws.is_giveaway
    }

    #[inline(always)]
    fn turn(&self, position: &Position) -> Side {
        position.turn
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<Piece> {
        let bit = self.laws.bit_of(cell)?;
        let side = Side::BOTH.into_iter().find(|side| position.pieces_of(*side).has(bit))?;
        Some(Piece { side, king: position.kings.has(bit) })
    }

    #[inline(always)]
    fn task(&self, position: &Position) -> Task {
        if self.laws.must_capture && self.jumpers(position) != 0 { Task::ForcedJump } else { Task::Step }
    }

    #[inline(always)]
    fn generate(&self, position: &Position, sink: &mut impl MoveSink<Move>) {
        self.generate_moves(position, sink);
    }

    #[inline(always)]
    fn play(&self, position: &Position, chosen: Move) -> Position {
        let (from, to) = (1 << chosen.from(), 1 << chosen.to());
        let landed_king = if position.kings & from != 0 || chosen.crowns() { to } else { 0 };
        Position {
            mover: position.enemy ^ chosen.captured(),
            enemy: position.mover ^ from ^ to,
            kings: position.kings & !(from | chosen.captured()) | landed_king,
            turn: !position.turn,
        }
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let (turn, kings) = (position.turn as u64, position.kings.wrapping_mul(0xD6E8_FEB8_6659_FD93));
        scramble(scramble(position.mover | turn << 63) ^ position.enemy ^ kings.rotate_left(32))
    }

    fn describe(&self, position: &Position, chosen: Move) -> crate::Move {
        let routes = if chosen.captured() == 0 { Vec::new() } else { self.routes(position, 1 << chosen.from()) };
        routes.into_iter().find(|(chain, _)| *chain == chosen).map_or_else(|| self.along(chosen, &[]), |found| found.1)
    }

    /// Any route will do.
    fn find(&self, position: &Position, wanted: &crate::Move) -> Option<Move> {
        let [from, to] = [wanted.from(), wanted.to()].map(|cell| self.laws.bit_of(cell));
        let captured = wanted.captured().try_fold(0, |all, cell| Some(all | 1 << self.laws.bit_of(cell)?))?;
        let (wanted, mut is_legal) = (Move::new(from?, to?, captured, wanted.crowns()), false);
        self.generate(position, &mut |candidate| is_legal |= candidate == wanted);
        is_legal.then_some(wanted)
    }
}
