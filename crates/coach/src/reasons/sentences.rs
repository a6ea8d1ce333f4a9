//! The sentences of a reason, with slots.
//!
//! A reason opens with a headline, which has no notation and leaves the pointing to the picture. A detail may follow.
//! A side's name may be "you", so it never stands before a verb that would have to agree with it.
//!
//! | slot | is |
//! | --- | --- |
//! | `winner`, `loser`, `winner's`, `loser's` | the side that gets something out of the line, and the other |
//! | `move`, `reply` | the first move of the line, and the second |
//! | `key`, `second` | the move that the claim is about, and another like it |
//! | `victim`, `attacker`, `gap`, `square` | cells of the picture |
//! | `piece` | what the victim is |
//! | `count`, `against` | what is counted, for the winner and for the loser |
//! | `tally` | both sides' spare moves |
//! | `ending` | the name of the ending |

use super::claim::{Angle, Cause};
use super::contrast::{Contrast, Measure};
use super::motif::{Ending, Motif};

/// The subject of a headline, unless it is about some other move than the one that is explained.
pub(super) const THIS: &str = "This";

/// The subject where a hint tells how the game is lost.
pub(super) const EVEN_THE_BEST: &str = "Even the best of them";

/// The headline and the detail, which may be empty.
pub(super) fn sentences(motif: Motif, angle: Angle, subject: &str) -> Option<[String; 2]> {
    let framed = |own: Option<_>, frame| own.map(|said| ("", said)).or(deed(motif).map(|said| (frame, said)));
    let (frame, [headline, detail]) = match angle {
        Angle::Achieves => ("", deed(motif)?),
        Angle::Allows => framed(fault(motif), "allows a reply that ")?,
        Angle::Misses => framed(oversight(motif), "misses a move that ")?,
    };
    Some([format!("{subject} {frame}{headline}."), detail.to_owned()])
}

/// Whether the words are about the move played, while the line is the better move's.
pub(super) fn is_oversight(motif: Motif, angle: Angle) -> bool {
    angle == Angle::Misses && oversight(motif).is_some()
}

/// Every reason that can be given against a move.
pub(super) fn against_a_move() -> Vec<String> {
    let angles = |motif: &Motif| [Angle::Allows, Angle::Misses].map(|angle| sentences(*motif, angle, THIS));
    let reasons = Motif::ALL.iter().flat_map(angles).flatten().map(|said| said.join(" ").trim_end().to_owned());
    reasons
        .chain([AIMS, SAME_AIM, JUMPS_AS_AIM, GIVING_AS_AIM].map(|aims| format!("{} {aims}", position(Angle::Allows))))
        .collect()
}

/// What a move lets the opponent do.
#[rustfmt::skip]
fn fault(motif: Motif) -> Option<[&'static str; 2]> {
    use Motif::*;
    Some(match motif {
        StepsIntoJump => ["puts a {piece} where {winner} can jump it for nothing", "The jump is {key}."],
        OpensLanding => ["opens a gap behind a {piece}, so {winner} can jump it for nothing", "The jump is {key}."],
        FreePiece => ["leaves a {piece} to be jumped for nothing", "The jump is {key}."],
        FreePieces => ["lets {winner} take {count} pieces for nothing", "It starts with {key}."],
        UnevenExchange => ["lets {winner} come out of the jumps with {count} pieces for {against}", "It starts with {key}."],
        GivesPiece => ["gives up a {piece} when there is no need", "The jump is {key}."],
        LosesInJumps => ["comes out of the jumps with fewer pieces than it could", "{Winner} can take {count} for {against}, starting with {key}."],
        TwoForOne => ["allows a two-for-one", "{Winner} can give up a piece with {key}, and then take two."],
        Shot => ["allows a shot", "Starting with {key}, {winner} can give up {against} and take {count}."],
        InAndOut => ["allows an in-and-out shot", "After {key}, {loser's} man must jump in to be crowned and out again, and {winner} will take {count} for {against}."],
        Rebound => ["allows a rebound shot", "Starting with {key}, {winner} can keep the jumps going, to take {count} for {against}."],
        Compound => ["allows a compound shot", "Starting with {key}, {winner} can draw two pieces into one chain, and take {count} for {against}."],
        Slip => ["allows a slip, which wins a piece", "{Winner} can give a man with {key}, and then step away with two threats."],
        PreparedShot => ["lets {winner} prepare a shot that wins a piece", "It starts with {reply}, and the shot comes with {key}."],
        Breeches => ["allows the breeches: a king gets between two pieces, and only one can escape", "The king gets there with {key}."],
        Fork => ["allows a fork: {winner} can attack two pieces at once, and win one", "The fork is {key}."],
        Squeeze => ["lets {winner} squeeze a man, and win a piece", "The man on {victim} is attacked with {key}."],
        Pin => ["leaves a man that cannot get to safety, and costs a piece", "{Winner} can close in on the man on {victim}, starting with {reply}."],
        CutOff => ["leaves a man cut off after the exchange, and costs a piece", "{Winner} can attack it on {square} with {key}."],
        TrappedKing => ["lets {winner} trap a king, and win a piece", "The king on {victim} is caught with {key}."],
        NoSafeMove => ["lets {winner} run {loser} out of safe moves, until a piece has to be given up", "It starts with {reply}."],
        Strays => ["sends a {piece} where it cannot be kept safe, and costs a piece", "The trouble for the {piece} on {victim} starts with {reply}."],
        WeakPiece => ["leaves a {piece} badly placed, and in the end that costs a piece", "The trouble for the {piece} on {victim} starts with {reply}."],
        Blockade => ["lets {winner} win by leaving {loser} with no move", "It starts with {reply}."],
        FewSafeMoves => ["lets {winner} tie up {loser's} pieces, so that safe moves run short", "It starts with {reply}."],
        BackRow => ["opens the back row, and lets {winner} through to a king", "With {gap} empty, the man on {attacker} gets in."],
        LeavesHome => ["moves a guard of the back row too soon", "It should have stayed on {gap}."],
        Overreaches => ["sends a man forward with no friend behind it", "It should have stayed on {gap}."],
        Crowning => ["lets {winner} through to a king", "The man on {attacker} is crowned on {square}."],
        ExposedMan => ["leaves a man too far forward, where it comes under attack", "{Winner} can go after it on {square} with {key}."],
        Unguards => ["takes away the support of a man, which can now be attacked", "With {gap} empty, {key} attacks the man on {victim}."],
        PressesMan => ["lets {winner} go after a man that is far forward", "The man on {victim} is pressed with {key}."],
        Outpost => ["lets {winner} plant a man in {loser's} half, where it cramps the game", "It settles on {square}."],
        ForcedExchange => ["lets {winner} force an exchange, and come out of it better placed", "It is {count} for {against}, starting with {key}."],
        PreparesExchange => ["lets {winner} prepare an exchange, and come out of it better placed", "Play starts with {reply}, and the exchange comes later with {key}."],
        BadExchange => ["starts a trade that helps {winner}", ""],
        TradeDrawsGuard => ["starts a trade that draws a guard off the back row", "The man on {gap} has to take back."],
        TradeToSide => ["starts a trade that leaves a man on the side, with less to do", "It ends up on {square}."],
        TradeOverreaches => ["starts a trade that leaves a man far forward, where it is hard to defend", "It ends up on {square}."],
        IgnoresAttack => ["leaves an attack unanswered, and the trade that follows helps {winner}", "It starts with {reply}."],
        YieldsCentre => ["lets {winner} take more of the centre", ""],
        LeavesCentre => ["leaves {loser} with less of the centre", ""],
        SparesGuards => ["lets {winner} keep the back row guarded", ""],
        ThinsBackRow => ["thins out {loser's} back row, which makes a king easier to get", ""],
        GivesRoom => ["eases the pressure, and gives {winner} room to move", ""],
        LacksRoom => ["leaves {loser} short of room to move", ""],
        TradeAhead => ["lets {winner} trade, and a trade helps the side that is ahead", "It comes down to {count} pieces against {against}."],
        Opposition => ["gives {winner} the opposition", "After the exchange, {loser} must give way when the pieces meet."],
        Ending(_) => ["lets {winner} reach {ending}, which is a known win", ""],

        Contested => ["leaves two stones that can jump each other, and lets {winner} go first", "The jump is {key}."],
        LandsInReach => ["lands where {winner} can jump the stone", "The jump is {key}."],
        OpensJump => ["opens a gap that gives {winner} a new jump", "The jump is {key}."],
        OpensJumps => ["hands {winner} new jumps", "They include {key} and {second}."],
        SpendsSeveral => ["uses up {count} jumps in one move", "It is moves that count, and not stones."],
        LeavesJump => ["leaves {winner} a jump that could have been taken away", "The jump is {key}."],
        DestroysOwnJump => ["destroys one of {loser's} own jumps", "The jump {key} could have been kept for later."],
        WrongOrder => ["makes a jump that could have waited, and loses one that could not", "After {reply}, the jump from {victim} is gone."],
        Urgent => ["passes over a jump that could not wait", "After {reply}, the jump from {victim} is gone."],
        HurriesSafeJump => ["uses up a jump that was in no danger, when another could be taken away", "The jump from {victim} is the one at risk."],
        LosesJump => ["lets {winner} take away one of {loser's} jumps", "After {reply}, the jump {key} is gone."],
        LosesJumpLater => ["lets {winner} take away one of {loser's} jumps", "Play starts with {reply}, and soon the jump {key} is gone."],
        AllowsNewJump => ["lets {winner} make a jump that sets up another", "After {reply} comes {key}."],
        Strands => ["strands a stone, with nothing left to jump", "It is the one on {victim}."],
        GivesJumps => ["opens up too many jumps for {winner}", ""],
        LeavesJumps => ["leaves {winner} too many jumps", ""],
        GivesReserve => ["lets {winner} keep more moves in reserve", ""],
        KeepsJumps => ["leaves {loser} fewer jumps for later", ""],
        LosesJumps => ["lets {winner} cut down {loser's} jumps", "It starts with {reply}."],
        SavesReserve => ["leaves {loser} fewer moves in reserve", ""],
        Count | CountAhead => ["leaves {loser} too few spare moves", COUNT],

        WinsPiece => ["lets {winner} win a piece in the end", "It starts with {reply}."],
        WinsAtOnce => ["lets {winner} win at once", ""],
        WinsSoon => ["lets {winner} win in {count} moves", ""],
        ProvedWin => ["lets {winner} win against any defence", ""],
        _ => return None,
    })
}

/// What is wrong with a move, where the better one is nearly the same or shows it up.
#[rustfmt::skip]
fn oversight(motif: Motif) -> Option<[&'static str; 2]> {
    use Motif::*;
    Some(match motif {
        TowardsCentre => ["jumps towards the side, where it could have landed nearer the centre", ""],
        ToTheEdge => ["takes a man to the edge of the board, where it does less than in the centre", ""],
        KeepsBackRow => ["moves a guard of the back row, when another man could have moved", ""],
        SpendsSafeMove => ["uses up a safe jump, when another could not wait", "The reply {key} takes away {move}."],
        ChainTooLong => ["takes the chain too far", "The stone should stop on {square}, and leave the one on {victim} standing."],
        ChainTooShort => ["stops the chain too soon", "The stone should go on to {square}, and take the one on {victim} too."],
        KeepsReserve => ["takes the chain too far", "Stopping early keeps the jump {key} in reserve."],
        _ => return None,
    })
}

/// What a move achieves.
#[rustfmt::skip]
fn deed(motif: Motif) -> Option<[&'static str; 2]> {
    use Motif::*;
    Some(match motif {
        FreePiece => ["wins a {piece} for nothing", "The {piece} on {victim} falls."],
        FreePieces => ["wins {count} pieces for nothing", ""],
        UnevenExchange => ["comes out of the jumps with {count} pieces for {against}", ""],
        TwoForOne => ["starts a two-for-one: it gives up a piece, and then takes two", ""],
        Shot => ["starts a shot, giving up {against} to take {count}", ""],
        InAndOut => ["starts an in-and-out shot", "{Loser's} man must jump in to be crowned and out again, and {winner} can take {count} for {against}."],
        Rebound => ["starts a rebound shot", "The jumps go to and fro, and {winner} can take {count} for {against}."],
        Compound => ["starts a compound shot", "Two pieces are drawn into one chain, and {winner} can take {count} for {against}."],
        Slip => ["wins a piece by a slip", "One man is given up, and another steps away with two threats."],
        PreparedShot => ["prepares a shot, and wins a piece", "The shot comes with {key}."],
        Breeches => ["wins a piece by the breeches", "The king gets between two pieces with {key}, and only one can escape."],
        Fork => ["wins a piece by a fork", "Two pieces are attacked at once with {key}."],
        Squeeze => ["squeezes a man, and wins a piece", "The attack is on the man on {victim}."],
        Pin => ["wins a man with no way to safety", "That man is on {victim}."],
        CutOff => ["leaves a man cut off after an exchange, and wins a piece", "It is caught on {square}."],
        TrappedKing => ["traps a king, and wins a piece", "The king on {victim} is caught with {key}."],
        NoSafeMove => ["runs {loser} out of safe moves, until a piece has to be given up", ""],
        Blockade => ["wins by leaving {loser} with no move", ""],

        Escapes => ["gets a piece out of danger", "The threat was {key}."],
        Covers => ["saves a piece, by filling the square behind it", "The threat was {key}."],
        MeetsThreat => ["deals with the attack on a piece", "The threat was {key}."],
        StopsShot => ["stops a shot that would have won a piece", "{Loser} threatened to start it with {key}."],
        StopsAttack => ["heads off an attack that would have won a piece", "{Loser} threatened to start it with {key}."],
        OnlySafeMove => ["is the only move that does not lose a piece", ""],
        Waits => ["keeps every piece safe, where most moves would lose one", ""],
        LeastHarm => ["makes the best of it: a piece falls whatever is played", ""],
        LendsPiece => ["gives up a piece for now, to win one back soon", ""],
        DrawsGuard => ["gives up a piece, to draw a guard off {loser's} back row", "The jump is {key}."],
        OffersPiece => ["gives up a piece, as keeping it does no better", "The jump is {key}."],
        Attacks => ["attacks a {piece}, and gives {loser} a threat to meet", "The threat is {key}."],
        ThreatensShot => ["threatens a shot that would win a piece", "The shot would start with {key}."],

        Crowning => ["gets a man crowned", "The new king comes on {square}."],
        RunsForKing => ["runs for a king, with an open road ahead", ""],
        Marches => ["brings a man nearer to being crowned", ""],
        BarsRoad => ["bars the road of a man that was heading for a king", "That man is on {victim}."],
        KeepsBackRow => ["leaves the back row at home, to keep {loser} from a king", ""],
        HoldsOnSide => ["holds a man on the side of the board", "The man on {victim} is left with no safe move."],
        Holds => ["stops a man from coming any further", "The man on {victim} is left with no safe move."],
        HemsKing => ["hems in a king", "The king on {victim} is left with no safe move."],
        TiesUp => ["leaves {loser} short of safe moves", "All but {count} of them lose a piece at once."],
        FewSafeMoves => ["ties up {loser's} pieces, so that safe moves run short", ""],
        PressesMan => ["goes after a man that is far forward", "The man on {victim} is pressed with {key}."],
        Outpost => ["plants a man in {loser's} half, where it cramps the game", "It settles on {square}."],
        BacksUp => ["backs up a man before it can be attacked", "The man on {victim} cannot be jumped while {square} is filled."],
        ClosesRanks => ["brings a man up behind another, so that they stay together", "It stands behind the man on {victim}."],
        Develops => ["brings a man out from the back, to join the others", ""],
        Sidesteps => ["moves a man on before it can be attacked", "The attack would have been {key}."],
        Shelters => ["puts a man on the side, where it cannot be jumped", ""],
        TakesCentre => ["puts a man in the centre, where it has the most influence", ""],
        NearsCentre | ToTheEdge => ["brings a man towards the centre, where it has more to do", ""],
        TowardsCentre => ["jumps towards the centre, and not towards the side", ""],
        KingToCentre => ["brings a king towards the centre, where it has the most room", ""],
        ClosesIn => ["brings a king closer, to hunt {loser's} pieces down", ""],
        DoubleCorner => ["keeps a king by the double corner, where it is hardest to trap", ""],
        KingWaits => ["waits with a king, so that the men can stay where they are", ""],
        UsesOpposition => ["uses the opposition: the pieces meet, and it is for {loser} to give way", ""],
        Opposition => ["takes the opposition", "After the exchange, {loser} must give way when the pieces meet."],
        Ending(_) => ["leads to {ending}, a known win", ""],

        TradeAhead => ["trades, and a trade helps the side that is ahead", "It comes down to {count} pieces against {against}."],
        ForcedExchange => ["forces an exchange, and comes out of it better placed", "The exchange is {count} for {against}."],
        PreparesExchange => ["prepares an exchange that leaves {winner} better placed", "It comes with {key}."],
        TradesForKing => ["trades a man for a king", ""],
        ClearsOutpost => ["trades off a man that was cramping {winner's} half of the board", ""],
        BreaksBackRow => ["uses a trade to break up {loser's} back row", ""],
        TradesForCentre => ["uses a trade to get more of the centre", ""],
        ClearsCentre => ["trades off a piece that held the centre for {loser}", "The trade is {count} for {against}."],
        TradesExposedMan => ["trades off a man that was far forward and hard to defend", ""],
        Frees => ["trades to make room, as safe moves were running short", ""],
        TakesMost => ["takes more than any other jump", ""],
        SafestJump => ["is the jump that comes out best, once the pieces are counted", ""],
        TakesAsMany => ["makes a jump, as it must, and takes as many pieces as any other would", ""],
        EvenTrade => ["trades {count} for {against}", ""],
        OffersTrade => ["offers a trade of {count} for {against}", ""],
        TakesBack => ["takes back what was just lost", ""],
        WinsBack => ["goes after a {piece}, and wins back what was lost", "The {piece} on {victim} is attacked."],

        TakesContested => ["jumps first, where two stones could jump each other", "Only one side gets that move."],
        Urgent => ["makes a jump now, before {loser} can take it away", "If it waited, {key} could spoil it."],
        TakesJumpAway => ["takes away one of {loser's} jumps, and opens no new one", "The jump {key} is gone."],
        DeniesJump => ["takes away one of {loser's} jumps", "The jump {key} is gone."],
        MakesJump => ["sets up another jump for later", "The new jump is {key}."],
        MakesSafeJump => ["sets up another jump, which {loser} cannot take away at once", "The new jump is {key}."],
        KeepsReserve => ["stops early, and keeps the rest of the chain as a move for later", "That move is {key}."],
        SpendsSafeMove => ["makes a jump that could not wait, and saves a safe one for later", ""],
        ChainTooLong => ["stops the chain early, as moves count and stones do not", ""],
        ChainTooShort => ["carries the chain on, where stopping early would help {loser}", ""],
        GivesJumps => ["holds down the number of jumps for {loser}", ""],
        LeavesJumps => ["takes jumps away from {loser}", ""],
        GivesReserve => ["keeps down the moves that {loser} can hold in reserve", ""],
        MakesJumps => ["sets up more jumps for later", ""],
        KeepsJumps | LosesJumps => ["keeps {winner's} other jumps for later", ""],
        BuildsReserve => ["adds to {winner's} moves in reserve", ""],
        SavesReserve => ["saves {winner's} safe jumps, as a reserve for later", ""],
        Count | CountAhead => ["leaves enough spare moves to win", COUNT],
        Opens => ["makes room for the first jumps", ""],

        Avoids(cause) => [avoided(cause), ""],
        WinsPiece => ["wins a piece in the end", ""],
        WinsAtOnce => ["wins at once", ""],
        WinsSoon => ["wins in {count} moves", ""],
        ProvedWin => ["wins against any defence", ""],
        AvoidsProvedLoss => ["is the only move that does not lose", ""],
        ProvedLoss => ["fights on, though every move loses against best play", ""],
        NoChoice => ["is the only legal move", ""],
        Ballot => ["is one of the openings of tournament play", ""],
        _ => return None,
    })
}

fn avoided(cause: Cause) -> &'static str {
    use Cause::*;
    match cause {
        HangingPiece | Breeches | Fork | Squeeze | TrappedKing => "keeps every piece out of trouble",
        TwoForOne | Shot => "keeps clear of a shot",
        OutOfMoves => "keeps from being tied up",
        BackRow => "keeps the back row guarded",
        King => "keeps {loser} from a quick king",
        ExposedMan | Support => "keeps the men where they can be defended",
        Outpost | Centre => "keeps {loser} from a strong square",
        Exchange | Trade | Opposition | Ending => "keeps clear of an exchange that would help {loser}",
        JumpGiven | ContestedJump => "avoids handing {loser} a useful jump",
        JumpLeft => "denies {loser} a useful jump",
        JumpLost => "keeps {loser} from taking {winner's} jumps away",
        SafeMoveSpent => "keeps more moves in reserve",
        MoveCount => "comes out best in the count of spare moves",
        _ => "keeps jumps for later",
    }
}

const COUNT: &str = "It comes down to {tally}, so {loser} must run out first, and lose.";

/// The sentence on what a line comes to.
pub(super) fn outcome(motif: Motif) -> Option<&'static str> {
    Some(match motif {
        Motif::Ending(_) => "That leads to {ending}, a known win.",
        Motif::Count | Motif::CountAhead => COUNT,
        Motif::WinsPiece => "In the end it costs {loser} a piece.",
        Motif::WellAhead => "With more pieces, the plan is to keep them safe, make kings and trade.",
        Motif::WellBehind => "With fewer pieces, the plan is to keep clear of trades and make a king.",
        Motif::LostLater => "The better move only puts that loss off.",
        Motif::WonLater => "The move played wins one too, but later.",
        Motif::SpendsSeveral => "It also uses up {count} jumps in one move.",
        Motif::TakesBack => "It takes back what was just lost.",
        Motif::WinsSoon => "It wins in {count} moves.",
        Motif::ProvedWin => "The game is won for {winner}, against any defence.",
        Motif::AvoidsProvedLoss => "Every other move loses.",
        Motif::ProvedLoss => "Against best play, the game is lost all the same.",
        _ => return None,
    })
}

pub(super) fn outcomes() -> impl Iterator<Item = &'static str> {
    Motif::ALL.iter().copied().filter_map(outcome)
}

/// What the better move does, said just after it is named.
pub(super) fn merit(motif: Motif) -> Option<&'static str> {
    use Motif::*;
    Some(match motif {
        TwoForOne | Shot | InAndOut | Rebound | Compound => "That move gives up {against} to take {count}.",
        _ if motif.wins_pieces() => "That move goes on to win a piece.",
        Attacks => "That move attacks the {piece} on {victim}.",
        ThreatensShot => "That move threatens a shot, starting with {key}.",
        Escapes => "That move gets away from the jump {key}.",
        Sidesteps => "That move gets away before {key} can attack the man.",
        BacksUp => "That move backs up the man on {victim}.",
        RunsForKing => "That move runs for a king.",
        BarsRoad => "That move bars the road of the man on {victim}.",
        TiesUp => "That move leaves {loser} short of safe moves.",
        Outpost => "That move plants a man on {square}.",
        Frees => "That move makes room, by trading {count} for {against}.",
        EvenTrade | TradesForKing | ClearsOutpost | BreaksBackRow | TradesForCentre | ClearsCentre => {
            "That move trades {count} for {against}."
        }
        OffersTrade => "That move offers a trade.",
        TakesContested => "That move jumps first, where two stones can jump each other.",
        DeniesJump => "That move takes away {loser's} jump {key}.",
        MakesJump => "That move sets up the jump {key}.",
        _ => return None,
    })
}

pub(super) fn merits() -> impl Iterator<Item = &'static str> {
    Motif::ALL.iter().copied().filter_map(merit)
}

/// Their slots are their own: `side`, `count` for the move that is explained, its `own`, and `against` for the `other`.
pub(super) const CONTRASTS: [&str; 3] = [
    "Playing {own} leaves {side} {count}, where {other} leaves {against}.",
    "After the best reply, {own} leaves {side} {count}, where {other} leaves {against}.",
    "A few moves on, {own} leaves {side} {count}, where {other} leaves {against}.",
];

pub(super) fn contrast(contrast: &Contrast) -> &'static str {
    CONTRASTS[contrast.plies.clamp(1, CONTRASTS.len()) - 1]
}

/// The headline for a move about which nothing simple holds.
pub(super) fn position(angle: Angle) -> &'static str {
    match angle {
        Angle::Achieves => "This is a matter of position, with no one simple reason behind it.",
        Angle::Allows | Angle::Misses => "This is worse as a matter of position, for no one simple reason.",
    }
}

/// What each side is playing for, where nothing simple holds.
pub(super) const AIMS: &str = "From here {winner} will play for {aim}, and {loser} for {rival aim}.";
pub(super) const SAME_AIM: &str = "From here both sides will play for {aim}.";
pub(super) const JUMPS_AS_AIM: &str = "Each side is playing to have jumps left when the other has none.";
pub(super) const GIVING_AS_AIM: &str = "Each side is playing to be the first with no move left.";

pub(super) fn aim(cause: Option<Cause>) -> &'static str {
    use Cause::*;
    match cause {
        Some(Centre) => "the centre",
        Some(King | BackRow) => "a king",
        Some(Exchange | Trade) => "an exchange",
        Some(Outpost) => "a square in the other half",
        Some(Opposition) => "the opposition",
        Some(HangingPiece | Shot | Squeeze | Ending) => "an attack",
        Some(Support) => "a solid formation",
        _ => "safety",
    }
}

pub(super) fn footnote(motif: Motif, contrast: Option<Contrast>) -> Option<&'static str> {
    use Motif::*;
    if motif.cause() == Some(Cause::MoveCount) {
        Some("Spare moves are those left to one side in a part of the board, once the other has run out there.")
    } else if matches!(motif, GivesReserve | BuildsReserve | SavesReserve)
        || contrast.is_some_and(|contrast| contrast.measure == Measure::Reserve)
    {
        Some("A move in reserve is a jump that the other side cannot take away, so it can wait until the end.")
    } else {
        None
    }
}

pub(super) fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::FirstPosition => "First Position",
        Ending::SecondPosition => "Second Position",
        Ending::ThirdPosition => "Third Position",
        Ending::FourthPosition => "Fourth Position",
        Ending::TwoKingsToOne => "two kings against one",
        Ending::ThreeKingsToTwo => "three kings against two",
    }
}
