//! What a game tells the searcher, beyond its rules.

use rules::Side;

use super::Appearance;
use crate::network::NetworkInputs;
use crate::score::Value;

/// A result that needs no search, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    /// With the plies to the end, where known.
    Win(Option<u16>),
    Loss(Option<u16>),
    Draw,
}

impl Exact {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> Value {
        match self {
            Exact::Win(_) => 1,
            Exact::Draw => 0,
            Exact::Loss(_) => -1,
        }
    }

    /// The winner and the plies to the end, if both are known. `turn` is the side to move.
    #[inline(always)]
    pub(crate) fn timed_win(self, turn: Side) -> Option<(Side, u16)> {
        match self {
            Exact::Win(plies) => Some((turn, plies?)),
            Exact::Loss(plies) => Some((!turn, plies?)),
            Exact::Draw => None,
        }
    }
}

/// Where a forward-pruning rule applies, and how far above beta a position must be for it.
#[derive(Clone, Copy, Debug)]
pub struct Pruning {
    /// The depth at which the rule starts or ends.
    pub depth: i32,
    /// How far above: this, and [`Self::per_ply`] for each ply of depth.
    pub margin: Value,
    pub per_ply: Value,
}

impl Pruning {
    #[inline(always)]
    pub(crate) fn margin_at(self, depth: i32) -> Value {
        self.margin + self.per_ply * depth
    }
}

/// A game's pruning and reductions. Each is kept only where it won a match in that game. Depths are in plies.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// Reverse futility pruning: up to its depth, a position whose estimate is far above beta is not searched.
    pub reverse_futility: Option<Pruning>,
    /// ProbCut: from its depth, a shallower search that ends far above beta stands in for the full one.
    pub probcut: Option<Pruning>,
    /// Late-move reduction, in sixteenths of a ply per unit of `log2(depth) * log2(moves tried)`.
    pub late_move_reduction: i32,
    /// How far from the last iteration's value the first window of the next one reaches.
    pub aspiration: Option<Value>,
    /// What a move that offers a capture loses of its history score, when moves are ordered.
    pub offer_penalty: i32,
}

/// A game that the searcher can play.
pub trait Searchable: NetworkInputs {
    /// Where exact results come from, such as endgame tables. The default one knows no more than the rules.
    type Oracle: Clone + Default + Send + Sync;

    /// For the solver: what it has learned about parts of the board.
    type Parts: Default + Send;

    const TUNING: Tuning;
    /// Whether repetition and the 40-move rule can end a game.
    const HAS_DRAWS: bool;

    /// A static evaluation with no network, for the lower levels and for the first round of self-play.
    fn handcrafted_estimate(&self, position: &Self::Position) -> Value;

    fn has_move(&self, position: &Self::Position) -> bool;

    /// Whether an exchange is under way, so that quiescence search must go on before an estimate means anything.
    fn is_tactical(&self, position: &Self::Position) -> bool;

    /// Whether there is a capture worth a look, which the mover may pass up.
    #[inline(always)]
    fn has_optional_capture(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether play could come back to the position after this move.
    fn is_reversible(&self, position: &Self::Position, chosen: Self::Move) -> bool;

    /// The move's index in the history heuristic's tables.
    fn move_slot(&self, position: &Self::Position, chosen: Self::Move) -> u16;

    /// How much the move wins at once, to try the likelier ones first.
    fn gain(&self, position: &Self::Position, chosen: Self::Move) -> i32;

    /// What makes the move easy or hard for a person to notice.
    fn appearance(&self, position: &Self::Position, chosen: Self::Move) -> Appearance;

    /// The result with best play and no 40-move rule, where it is cheap to know.
    fn exact(&self, oracle: &Self::Oracle, position: &Self::Position) -> Option<Exact>;

    /// For the solver, which takes only games with no draws: a measure of the play that is left, which grows with
    /// the logarithm of the work to solve it.
    fn difficulty(&self, _position: &Self::Position) -> u32 {
        u32::MAX
    }

    /// For the solver: how hard it will be to refute every move of this side, on the scale of estimates. `None` if
    /// the side has no move.
    fn freedom(&self, position: &Self::Position, _side: Side) -> Option<Value> {
        self.has_move(position).then_some(0)
    }

    /// For the solver: whether the side to move wins, if the board is a sum of parts that are cheap to value.
    fn wins_by_parts(&self, _parts: &mut Self::Parts, _position: &Self::Position) -> Option<bool> {
        None
    }

    /// For the solver: a key that positions may share if they are the same but for symmetry.
    fn proof_key(&self, position: &Self::Position) -> u64 {
        self.key(position)
    }
}
