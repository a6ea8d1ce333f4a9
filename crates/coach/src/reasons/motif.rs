//! The things that the coach has a sentence for, and the cause that each belongs to.

use serde::{Deserialize, Serialize};

use super::claim::Cause;

/// Declares [`Motif`] from a list of the motifs of each cause.
macro_rules! motifs {
    ($($cause:expr => [$($motif:ident),+],)+) => {
        /// Something that has a sentence of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Motif {
            $($($motif,)+)+
            Ending(Ending),
            /// The move is good for what the next best would have allowed.
            Avoids(Cause),
        }

        impl Motif {
            /// One ending stands for them all. `Avoids`, which is never said of a poor move, is left out.
            pub const ALL: &[Motif] = &[$($(Motif::$motif,)+)+ Motif::Ending(Ending::FirstPosition)];

            pub fn cause(self) -> Option<Cause> {
                use Cause::*;
                match self {
                    $($(Motif::$motif)|+ => $cause,)+
                    Motif::Ending(_) => Some(Ending),
                    Motif::Avoids(cause) => Some(cause),
                }
            }
        }
    };
}

motifs! {
    // Checkers.
    Some(HangingPiece) => [
        StepsIntoJump, OpensLanding, FreePiece, FreePieces, GivesPiece, Attacks, Escapes, Covers, MeetsThreat
    ],
    Some(TwoForOne) => [TwoForOne],
    Some(Shot) => [UnevenExchange, Shot, InAndOut, Rebound, Compound, Slip, PreparedShot, ThreatensShot, StopsShot],
    Some(Breeches) => [Breeches],
    Some(Fork) => [Fork],
    Some(Squeeze) => [Squeeze, Pin, CutOff, StopsAttack, HoldsOnSide, Holds],
    Some(TrappedKing) => [TrappedKing, HemsKing, DoubleCorner],
    Some(OutOfMoves) => [
        NoSafeMove, Blockade, FewSafeMoves, TiesUp, OnlySafeMove, Waits, KingWaits, GivesRoom, LacksRoom
    ],
    Some(BackRow) => [BackRow, LeavesHome, KeepsBackRow, BreaksBackRow, DrawsGuard, SparesGuards, ThinsBackRow],
    Some(King) => [Crowning, RunsForKing, BarsRoad, Marches],
    Some(ExposedMan) => [Strays, WeakPiece, ExposedMan, Overreaches, PressesMan, TradesExposedMan, Shelters, Sidesteps],
    Some(Support) => [Unguards, BacksUp, ClosesRanks, Develops],
    Some(Outpost) => [Outpost, ClearsOutpost],
    Some(Exchange) => [
        ForcedExchange, PreparesExchange, BadExchange, TradeDrawsGuard, TradeToSide, TradeOverreaches, IgnoresAttack,
        TakesMost, SafestJump, TradesForKing, Frees, LosesInJumps, LendsPiece
    ],
    Some(Centre) => [
        TowardsCentre, ToTheEdge, TakesCentre, NearsCentre, KingToCentre, TradesForCentre, ClearsCentre,
        YieldsCentre, LeavesCentre
    ],
    Some(Trade) => [TradeAhead],
    Some(Opposition) => [Opposition, UsesOpposition],
    Some(Ending) => [ClosesIn],
    // Kōnane.
    Some(ContestedJump) => [Contested, TakesContested],
    Some(JumpGiven) => [LandsInReach, OpensJump, OpensJumps, AllowsNewJump, GivesJumps, GivesReserve],
    Some(JumpLeft) => [LeavesJump, TakesJumpAway, DeniesJump, LeavesJumps],
    Some(JumpDestroyed) => [DestroysOwnJump, KeepsJumps],
    Some(JumpLost) => [LosesJump, LosesJumpLater, LosesJumps, WrongOrder, Urgent],
    Some(JumpMade) => [MakesJump, MakesSafeJump, MakesJumps, BuildsReserve],
    Some(SafeMoveSpent) => [SpendsSafeMove, HurriesSafeJump, SavesReserve],
    Some(ChainTooLong) => [ChainTooLong, KeepsReserve, SpendsSeveral],
    Some(ChainTooShort) => [ChainTooShort],
    Some(StrandedStone) => [Strands],
    Some(MoveCount) => [Count, CountAhead],
    // What happens or what is proved, with no word on why.
    None => [
        TakesBack, WinsBack, TakesAsMany, EvenTrade, LeastHarm, WinsPiece, WinsAtOnce, WinsSoon, ProvedWin,
        AvoidsProvedLoss, ProvedLoss, NoChoice, Ballot, Opens, OffersPiece, WellAhead, WellBehind, WonLater, LostLater,
        OffersTrade
    ],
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
    /// Whether it is a way of winning pieces, which the line shows by counting them.
    #[rustfmt::skip]
    pub fn wins_pieces(self) -> bool {
        use Motif::*;
        matches!(
            self,
            StepsIntoJump | OpensLanding | FreePiece | FreePieces | UnevenExchange | TwoForOne | Shot | InAndOut
                | Rebound | Compound | Slip | PreparedShot | Breeches | Fork | Squeeze | Pin | CutOff | TrappedKing
                | NoSafeMove | Strays
        )
    }
}
