//! What a detector finds: a motif, the pieces that take part in it, and how to test that it matters.

use std::fmt;

use rules::{Cell, Move, Position};
use serde::{Deserialize, Serialize};

/// Whose achievement a claim is, and along which line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Angle {
    /// The mover's, after the move.
    Achieves,
    /// The opponent's, after the move.
    Allows,
    /// The mover's, after a better move.
    Misses,
}

/// The part that a cell plays in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A piece that is taken, or that comes off worse.
    Victim,
    /// A piece that does the damage.
    Attacker,
    /// A square that a jump lands on.
    Gap,
    /// Any other square that matters.
    Key,
}

/// A kind of cause, which a learner can work on. It displays as a short fixed word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    HangingPiece,
    TwoForOne,
    Shot,
    Breeches,
    Fork,
    Squeeze,
    TrappedKing,
    OutOfMoves,
    BackRow,
    King,
    ExposedMan,
    Support,
    Outpost,
    Exchange,
    Centre,
    Trade,
    Opposition,
    Ending,
    ContestedJump,
    JumpGiven,
    JumpLeft,
    JumpDestroyed,
    JumpLost,
    JumpMade,
    SafeMoveSpent,
    ChainTooLong,
    ChainTooShort,
    StrandedStone,
    MoveCount,
}

impl Cause {
    #[rustfmt::skip]
    pub const ALL: [Cause; 29] = {
        use Cause::*;
        [
            HangingPiece, TwoForOne, Shot, Breeches, Fork, Squeeze, TrappedKing, OutOfMoves, BackRow, King, ExposedMan,
            Support, Outpost, Exchange, Centre, Trade, Opposition, Ending, ContestedJump, JumpGiven, JumpLeft,
            JumpDestroyed, JumpLost, JumpMade, SafeMoveSpent, ChainTooLong, ChainTooShort, StrandedStone, MoveCount,
        ]
    };

    /// The cause that displays as this word.
    pub fn named(word: &str) -> Option<Cause> {
        Cause::ALL.into_iter().find(|cause| cause.word() == word)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// Something that has a sentence of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motif {
    // Checkers: ways to win pieces.
    StepsIntoJump,
    OpensLanding,
    FreePiece,
    FreePieces,
    UnevenExchange,
    TwoForOne,
    Shot,
    InAndOut,
    Rebound,
    Compound,
    Slip,
    PreparedShot,
    Breeches,
    Fork,
    Squeeze,
    Pin,
    CutOff,
    TrappedKing,
    NoSafeMove,
    WeakPiece,
    // Checkers: the rest.
    Blockade,
    FewSafeMoves,
    BackRow,
    LeavesHome,
    Crowning,
    ExposedMan,
    Overreaches,
    Unguards,
    PressesMan,
    LetsManOff,
    Outpost,
    ForcedExchange,
    BadExchange,
    TowardsCentre,
    ToTheEdge,
    TradeAhead,
    Opposition,
    Ending(Ending),
    TakesBack,
    WinsBack,
    EvenTrade,
    MeetsThreat,
    // Kōnane.
    Contested,
    LandsInReach,
    OpensJump,
    LeavesJump,
    TakesJumpAway,
    DestroysOwnJump,
    LosesJump,
    LosesJumpLater,
    MakesJump,
    MakesSafeJump,
    AllowsNewJump,
    SpendsSafeMove,
    ChainTooLong,
    ChainTooShort,
    KeepsReserve,
    Strands,
    Count,
    CountAhead,
    // Verdicts, which give no cause.
    WinsPiece,
    WinsAtOnce,
    WinsSoon,
    ProvedWin,
    AvoidsProvedLoss,
    NoChoice,
    Ballot,
}

/// A won checkers ending that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    FirstPosition,
    SecondPosition,
    ThirdPosition,
    FourthPosition,
    TwoKingsToOne,
    ThreeKingsToTwo,
}

impl Motif {
    /// One ending stands for them all.
    #[rustfmt::skip]
    pub const ALL: [Motif; 67] = {
        use Motif::*;
        [
            StepsIntoJump, OpensLanding, FreePiece, FreePieces, UnevenExchange, TwoForOne, Shot, InAndOut, Rebound,
            Compound, Slip, PreparedShot, Breeches, Fork, Squeeze, Pin, CutOff, TrappedKing, NoSafeMove, WeakPiece,
            Blockade, FewSafeMoves, BackRow, LeavesHome, Crowning, ExposedMan, Overreaches, Unguards, PressesMan,
            LetsManOff, Outpost, ForcedExchange, BadExchange, TowardsCentre, ToTheEdge, TradeAhead, Opposition,
            Ending(self::Ending::FirstPosition), TakesBack, WinsBack, EvenTrade, MeetsThreat, Contested, LandsInReach,
            OpensJump, LeavesJump, TakesJumpAway, DestroysOwnJump, LosesJump, LosesJumpLater, MakesJump, MakesSafeJump,
            AllowsNewJump, SpendsSafeMove, ChainTooLong, ChainTooShort, KeepsReserve, Strands, Count, CountAhead,
            WinsPiece, WinsAtOnce, WinsSoon, ProvedWin, AvoidsProvedLoss, NoChoice, Ballot,
        ]
    };

    pub fn wins_pieces(self) -> bool {
        use Cause::*;
        self == Motif::NoSafeMove
            || matches!(self.cause(), Some(HangingPiece | TwoForOne | Shot | Breeches | Fork | Squeeze | TrappedKing))
    }

    pub fn cause(self) -> Option<Cause> {
        use Motif::*;
        Some(match self {
            StepsIntoJump | OpensLanding | FreePiece | FreePieces => Cause::HangingPiece,
            TwoForOne => Cause::TwoForOne,
            UnevenExchange | Shot | InAndOut | Rebound | Compound | Slip | PreparedShot => Cause::Shot,
            Breeches => Cause::Breeches,
            Fork => Cause::Fork,
            Squeeze | Pin | CutOff => Cause::Squeeze,
            TrappedKing => Cause::TrappedKing,
            NoSafeMove | Blockade | FewSafeMoves => Cause::OutOfMoves,
            BackRow | LeavesHome => Cause::BackRow,
            Crowning => Cause::King,
            WeakPiece | ExposedMan | Overreaches | PressesMan | LetsManOff => Cause::ExposedMan,
            Unguards => Cause::Support,
            Outpost => Cause::Outpost,
            ForcedExchange | BadExchange => Cause::Exchange,
            TowardsCentre | ToTheEdge => Cause::Centre,
            TradeAhead => Cause::Trade,
            Opposition => Cause::Opposition,
            Ending(_) => Cause::Ending,
            Contested => Cause::ContestedJump,
            LandsInReach | OpensJump | AllowsNewJump => Cause::JumpGiven,
            LeavesJump | TakesJumpAway => Cause::JumpLeft,
            DestroysOwnJump => Cause::JumpDestroyed,
            LosesJump | LosesJumpLater => Cause::JumpLost,
            MakesJump | MakesSafeJump => Cause::JumpMade,
            SpendsSafeMove => Cause::SafeMoveSpent,
            ChainTooLong | KeepsReserve => Cause::ChainTooLong,
            ChainTooShort => Cause::ChainTooShort,
            Strands => Cause::StrandedStone,
            Count | CountAhead => Cause::MoveCount,
            TakesBack | WinsBack | EvenTrade | MeetsThreat => return None,
            WinsPiece | WinsAtOnce | WinsSoon | ProvedWin | AvoidsProvedLoss | NoChoice | Ballot => return None,
        })
    }
}

/// Something that one side, the winner, gets out of a line of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub motif: Motif,
    /// The plies of the line after which it is plain to see.
    pub plies: usize,
    /// The move that the sentence names.
    pub key: Option<Move>,
    /// The cells that it speaks of. A piece is given by its cell at the start of the line.
    pub marks: Vec<(Cell, Role)>,
    /// What the sentence counts, for the winner and for the loser. Several numbers are read as a sum.
    pub counts: [Vec<usize>; 2],
    /// Whether the winner ends with a greater lead in pieces than it has lately had.
    pub gains: bool,
    /// The position with the thing that is named taken away, in which the winner should have nothing to show.
    pub without: Option<Position>,
}

impl Claim {
    pub fn new(motif: Motif, plies: usize) -> Claim {
        Claim { motif, plies, key: None, marks: Vec::new(), counts: Default::default(), gains: false, without: None }
    }

    /// The plies of the line that the board plays. A jump that is only there to be made is pointed at, and a reply
    /// that the sentence does not speak of is left out.
    pub fn plies_shown(&self, line: &[Move]) -> usize {
        use Motif::*;
        let is_waiting = matches!(self.motif, Contested | LandsInReach | OpensJump | LeavesJump)
            && self.key.zip(line.get(1)).is_none_or(|(key, reply)| !reply.path().starts_with(key.path()));
        if is_waiting { 1 } else { self.plies }
    }

    pub fn naming(self, key: Move) -> Claim {
        Claim { key: Some(key), ..self }
    }

    pub fn marking(mut self, role: Role, cells: impl IntoIterator<Item = Cell>) -> Claim {
        self.marks.extend(cells.into_iter().map(|cell| (cell, role)));
        self
    }

    pub fn counting(self, winners: usize, losers: usize) -> Claim {
        Claim { counts: [vec![winners], vec![losers]], ..self }
    }

    pub fn tested_by(self, without: Option<Position>) -> Claim {
        Claim { without, ..self }
    }
}
