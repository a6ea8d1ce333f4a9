//! Everything that the coach says, as whole sentences with slots.
//!
//! A side's name may be "you", so it never stands before a verb that would have to agree with it.
//!
//! | slot | is |
//! | --- | --- |
//! | `winner`, `loser`, `winner's`, `loser's` | the side that gets something out of the line, and the other |
//! | `line`, `move`, `reply`, `rest` | the line, its first move, its second, and all after the first |
//! | `ending` | the name of the ending |
//! | `key` | the move that the claim is about |
//! | `victim`, `attacker`, `gap`, `square` | cells of the picture |
//! | `piece` | what the victim is |
//! | `count`, `against` | what is counted, for the winner and for the loser |

use rules::{GameKind, Side};

use super::claim::{Angle, Cause, Ending, Motif};

/// What a motif is called from an angle. It is empty where no detector looks from there.
#[rustfmt::skip]
pub fn sentence(motif: Motif, angle: Angle) -> &'static str {
    use Angle::*;
    use Motif::*;
    match (motif, angle) {
        (StepsIntoJump, _) => "This puts the {piece} on {victim}, where {winner} can jump it and give nothing back.",
        (OpensLanding, _) => "This empties {gap}, so {winner} can jump the {piece} on {victim} and give nothing back.",
        (FreePiece, Allows) => "This leaves the {piece} on {victim} to be jumped, for nothing in return.",
        (FreePiece, Achieves) => "This wins the {piece} on {victim}.",
        (FreePiece, Misses) => "This misses {move}, which wins the {piece} on {victim}.",
        (FreePieces, Allows) => "This lets {winner} play {key}, and take {count} pieces for nothing.",
        (FreePieces, Achieves) => "This wins {count} pieces.",
        (FreePieces, Misses) => "This misses {move}, which wins {count} pieces.",
        (UnevenExchange, Allows) => "This lets {winner} play {key}, and come out of the jumps with {count} pieces for {against}.",
        (UnevenExchange, Achieves) => "This comes out of the jumps with {count} pieces for {against}.",
        (UnevenExchange, Misses) => "This misses {move}, which comes out of the jumps with {count} pieces for {against}.",
        (TwoForOne, Allows) => "This allows a two-for-one: {winner} can give up a piece with {key}, and then take two.",
        (TwoForOne, Achieves) => "This is a two-for-one: it gives up a piece, and then takes two.",
        (TwoForOne, Misses) => "This misses a two-for-one: {move} gives up a piece, and then takes two.",
        (Shot, Allows) => "This allows a shot: starting with {key}, {winner} can give up {against} and take {count}.",
        (Shot, Achieves) => "This starts a shot that gives up {against} and takes {count}.",
        (Shot, Misses) => "This misses a shot: {move} gives up {against} and takes {count}.",
        (InAndOut, Allows) => "This allows an in-and-out shot. After {key}, {loser's} man must jump in to be crowned and out again, and {winner} will take {count} for {against}.",
        (InAndOut, Achieves) => "This is an in-and-out shot: {loser's} man must jump in to be crowned and out again, and {winner} will take {count} for {against}.",
        (InAndOut, Misses) => "This misses an in-and-out shot. After {move}, {loser's} man must jump in to be crowned and out again, and {winner} would take {count} for {against}.",
        (Rebound, Allows) => "This allows a rebound shot: starting with {key}, {winner} can keep the jumps going, to take {count} for {against}.",
        (Rebound, Achieves) => "This starts a rebound shot: the jumps go to and fro, and it takes {count} for {against}.",
        (Rebound, Misses) => "This misses a rebound shot: after {move} the jumps go to and fro, and it takes {count} for {against}.",
        (Compound, Allows) => "This allows a compound shot: starting with {key}, {winner} can draw two pieces into one chain, and take {count} for {against}.",
        (Compound, Achieves) => "This starts a compound shot, which draws two pieces into one chain and takes {count} for {against}.",
        (Compound, Misses) => "This misses a compound shot: {move} draws two pieces into one chain, and takes {count} for {against}.",
        (Slip, Allows) => "This allows a slip: {winner} can give a man with {key}, and then step away with two threats, to win a piece.",
        (Slip, Achieves) => "This is a slip: it gives a man, and then steps away with two threats, to win a piece.",
        (Slip, Misses) => "This misses a slip: {move} gives a man, and then steps away with two threats, to win a piece.",
        (PreparedShot, Allows) => "This lets {winner} prepare a shot, starting with {reply}. It comes with {key}, and wins a piece.",
        (PreparedShot, Achieves) => "This prepares a shot, which comes with {key} and wins a piece.",
        (PreparedShot, Misses) => "This misses {move}, which prepares a shot. It comes with {key} and wins a piece.",
        (Breeches, Allows) => "This allows the breeches: {winner's} king gets between two pieces with {key}, and only one can escape.",
        (Breeches, Achieves) => "This wins a piece by the breeches: {key} puts the king between two, and only one can escape.",
        (Breeches, Misses) => "This misses {move} and the breeches: a king gets between two pieces on {square}, and only one can escape.",
        (Fork, Allows) => "This allows a fork: {winner} can attack two pieces at once with {key}, and win one.",
        (Fork, Achieves) => "This wins a piece by a fork: {key} attacks two at once.",
        (Fork, Misses) => "This misses {move} and a fork: two pieces are attacked at once from {square}, and one must fall.",
        (Squeeze, Allows) => "This lets {winner} squeeze the man on {victim} with {key}, and win a piece.",
        (Squeeze, Achieves) => "This squeezes the man on {victim}, and wins a piece.",
        (Squeeze, Misses) => "This misses {move}, which squeezes the man on {victim} and wins a piece.",
        (Pin, Allows) => "After this the man on {victim} cannot get to safety: {winner} can close in on it and win a piece.",
        (Pin, Achieves) => "This closes in on the man on {victim}, which cannot get to safety, and wins a piece.",
        (Pin, Misses) => "This misses {move}, which closes in on the man on {victim} and wins a piece.",
        (CutOff, Allows) => "After the exchange a man is cut off on {square}, where {winner} can attack it with {key} and win a piece.",
        (CutOff, Achieves) => "This exchange leaves a man cut off on {square}, and wins a piece.",
        (CutOff, Misses) => "This misses {move}, an exchange that leaves a man cut off on {square} and wins a piece.",
        (TrappedKing, Allows) => "This lets {winner} trap the king on {victim}, and win a piece.",
        (TrappedKing, Achieves) => "This traps the king on {victim}, and wins a piece.",
        (TrappedKing, Misses) => "This misses {move}, which traps the king on {victim} and wins a piece.",
        (NoSafeMove, Allows) => "This lets {winner} run {loser} out of safe moves, starting with {reply}, until a piece has to be given up.",
        (NoSafeMove, Achieves) => "This runs {loser} out of safe moves, until a piece has to be given up.",
        (NoSafeMove, Misses) => "This misses {move}, which runs {loser} out of safe moves until a piece has to be given up.",
        (WeakPiece, Allows) => "After this the {piece} on {victim} is badly placed. Starting with {reply}, {winner} can make use of that to win a piece.",
        (WeakPiece, _) => "The {piece} on {victim} was badly placed. This misses {move}, which makes use of that to win a piece.",
        (Blockade, Allows) => "This lets {winner} win by leaving {loser} with no move, starting with {reply}.",
        (Blockade, Achieves) => "This wins by leaving {loser} with no move.",
        (Blockade, Misses) => "This misses {move}, which wins by leaving {loser} with no move.",
        (FewSafeMoves, Allows) => "This lets {winner} tie up {loser's} pieces, starting with {reply}, so that the safe moves run out.",
        (FewSafeMoves, _) => "This misses {move}, which ties up {loser's} pieces so that the safe moves run out.",
        (BackRow, _) => "This opens the back row on {gap}, and in time {winner's} man on {attacker} gets through to be crowned.",
        (LeavesHome, _) => "This moves a guard of the back row too soon. It should have stayed on {gap}.",
        (Overreaches, _) => "This sends the man on to {victim}, with no friend behind it. It should have stayed on {gap}.",
        (Crowning, Allows) => "This lets {winner's} man on {attacker} through to be crowned on {square}.",
        (Crowning, Achieves) => "This gets a man crowned on {square}.",
        (Crowning, Misses) => "This misses {move}, which gets the man on {attacker} through to be crowned.",
        (ExposedMan, _) => "This leaves a man too far forward on {square}, where {winner} can attack it with {key}.",
        (Unguards, _) => "This empties {gap}, which backed up the man on {victim}. Now {winner} can attack that man with {key}.",
        (PressesMan, Allows) => "This lets {winner} go after the man on {victim} with {key}. That man is too far forward to be held easily.",
        (PressesMan, _) => "This misses {move}, and the chance to go after the man on {victim}, which is too far forward to be held easily.",
        (LetsManOff, _) => "The man on {victim} was too far forward, and this lets it be traded off. {move} keeps it in trouble.",
        (Outpost, Allows) => "This lets {winner} plant a man on {square}, where it cramps {loser's} game.",
        (Outpost, _) => "This misses {move}, and the chance to plant a man on {square} that would cramp {loser's} game.",
        (ForcedExchange, Allows) => "This lets {winner} force an exchange with {key}, {count} for {against}, and come out of it better placed.",
        (ForcedExchange, _) => "This misses {move}, and the chance to force an exchange of {count} for {against} and come out of it better placed.",
        (BadExchange, _) => "This trades {count} for {against}, and the trade helps {winner}. These pieces were better kept on the board.",
        (TowardsCentre, _) => "This jumps towards the side. {move} takes the same piece, and lands nearer the centre.",
        (ToTheEdge, _) => "This takes the man to the edge of the board, where it does less. {move} brings it towards the centre.",
        (TradeAhead, Allows) => "This lets {winner} trade down to {count} pieces against {against}. A trade helps the side that is ahead.",
        (TradeAhead, Achieves) => "This trades down to {count} pieces against {against}. A trade helps the side that is ahead.",
        (TradeAhead, Misses) => "This misses {move}, which trades down to {count} pieces against {against}. A trade helps the side that is ahead.",
        (Opposition, Allows) => "This gives {winner} the opposition: after the exchange, {loser} must give way when the pieces meet.",
        (Opposition, _) => "This misses {move}, which takes the opposition: after the exchange, {loser} must give way when the pieces meet.",
        (Ending(_), Allows) => "This lets {winner} reach {ending}, which is a known win.",
        (Ending(_), _) => "This misses {move}, which leads to {ending}, a known win.",
        (TakesBack, _) => "This takes back what was just lost.",
        (WinsBack, _) => "This goes after the {piece} on {victim}, and wins back what was lost.",
        (EvenTrade, _) => "This trades {count} for {against}.",
        (MeetsThreat, _) => "This meets the threat of {key}.",

        (Contested, _) => "The stones on {attacker} and {victim} can jump each other, and this lets {winner} jump first, with {key}.",
        (LandsInReach, _) => "This lands on {victim}, where it hands {winner} a new jump, {key}.",
        (OpensJump, _) => "This empties {gap}, which hands {winner} a new jump, {key}.",
        (LeavesJump, _) => "This leaves {winner} the jump {key}, which could have been taken away.",
        (TakesJumpAway, _) => "This takes away {loser's} jump {key}, and opens no new one.",
        (DestroysOwnJump, _) => "This destroys {loser's} own jump {key}, which could have been kept for later.",
        (LosesJump, _) => "This lets {winner} play {reply}, which takes away {loser's} jump {key}.",
        (LosesJumpLater, _) => "This costs {loser} the jump {key}, which {winner} can take away with {rest}.",
        (AllowsNewJump, _) => "This lets {winner} play {reply}, which sets up another jump, {key}.",
        (MakesJump, _) => "This misses {move}, which sets up another jump, {key}.",
        (MakesSafeJump, Achieves) => "This sets up another jump, {key}, which {loser} cannot take away at once.",
        (MakesSafeJump, _) => "This misses {move}, which sets up a jump to keep, {key}.",
        (SpendsSafeMove, _) => "This jump was safe, and could have waited. {move} could not: now {key} takes it away.",
        (ChainTooLong, _) => "This takes the chain too far. The stone should stop on {square}, and leave the one on {victim} standing.",
        (ChainTooShort, _) => "This stops the chain too soon. The stone should go on to {square}, and take the one on {victim} too.",
        (KeepsReserve, Achieves) => "Stopping here keeps the jump {key} in reserve.",
        (KeepsReserve, _) => "This takes the chain too far. Stopping with {move} keeps the jump {key} in reserve.",
        (Strands, _) => "This strands the stone on {victim}, with nothing left to jump.",
        (Count, Allows) => "Count the spare moves in each part of the board: this leaves {count} for {winner} and {against} for {loser}, so {loser} must run out first.",
        (Count, Achieves) => "Count the spare moves in each part of the board: this leaves {count} for {winner} and {against} for {loser}, with {loser} to move. That wins.",
        (Count, Misses) => "Count the spare moves in each part of the board: {move} leaves {count} for {winner} and {against} for {loser}, with {loser} to move.",

        (CountAhead, Allows) => "This loses on the count. After {line}, spare moves come to {count} for {winner} and {against} for {loser}, with {loser} to move.",
        (CountAhead, _) => "This misses a win on the count. After {line}, spare moves come to {count} for {winner} and {against} for {loser}, with {loser} to move.",

        (WinsPiece, Allows) => "This lets {winner} win a piece in the end, starting with {reply}.",
        (WinsPiece, Achieves) => "This wins a piece in the end.",
        (WinsPiece, Misses) => "This misses {move}, which wins a piece in the end.",
        (WinsAtOnce, Allows) => "This lets {winner} win at once.",
        (WinsAtOnce, Achieves) => "This wins at once.",
        (WinsAtOnce, Misses) => "This misses {move}, which wins at once.",
        (WinsSoon, Allows) => "This lets {winner} win in {count} moves.",
        (WinsSoon, Achieves) => "This wins in {count} moves.",
        (WinsSoon, Misses) => "This misses {move}, which wins in {count} moves.",
        (ProvedWin, Allows) => "This lets {winner} win against any defence.",
        (ProvedWin, _) => "This wins against any defence.",
        (AvoidsProvedLoss, _) => "Every other move loses.",
        (NoChoice, _) => "This is the only legal move.",
        (Ballot, _) => "This is one of the openings of tournament play.",
    }
}

/// The second sentence, on what the line comes to.
#[rustfmt::skip]
pub fn outcome(motif: Motif) -> &'static str {
    match motif {
        Motif::Ending(_) => "That leads to {ending}, a known win.",
        _ => "After {line}, spare moves come to {count} for {winner} and {against} for {loser}, with {loser} to move.",
    }
}

pub fn footnote(motif: Motif) -> Option<&'static str> {
    (motif.cause() == Some(Cause::MoveCount))
        .then_some("Spare moves are those that one side has left in a part of the board when the other runs out there.")
}

pub fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::FirstPosition => "First Position",
        Ending::SecondPosition => "Second Position",
        Ending::ThirdPosition => "Third Position",
        Ending::FourthPosition => "Fourth Position",
        Ending::TwoKingsToOne => "two kings against one",
        Ending::ThreeKingsToTwo => "three kings against two",
    }
}

/// For a line about which nothing simple holds.
pub(crate) fn line_alone(angle: Angle) -> &'static str {
    match angle {
        Angle::Achieves => "The game might go on {rest}.",
        Angle::Allows | Angle::Misses => "After {move}, the game might go on {rest}.",
    }
}

pub fn sight(moves: usize) -> &'static str {
    match moves {
        0 | 1 => "To see it, look one move ahead.",
        _ => "To see it, look {count} moves ahead.",
    }
}

/// What hung on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stakes {
    WasBetter,
    WouldHaveWon,
    WouldHaveDrawn,
    WinsSooner,
    LastsLonger,
    FightsHarder,
    HardFind,
}

impl Stakes {
    pub const OF_A_POOR_MOVE: [Stakes; 6] = {
        use Stakes::*;
        [WasBetter, WouldHaveWon, WouldHaveDrawn, WinsSooner, LastsLonger, FightsHarder]
    };
}

/// None starts with the move: after a sentence that ends on a square, "on 3. 2-6" would read as a move and its number.
pub(crate) fn stakes(stakes: Stakes) -> &'static str {
    match stakes {
        Stakes::WasBetter => "A better move was {better}.",
        Stakes::WouldHaveWon => "Playing {better} would have won.",
        Stakes::WouldHaveDrawn => "Playing {better} would have held the draw.",
        Stakes::WinsSooner => "The game is still won, but {better} wins sooner.",
        Stakes::LastsLonger => "The game was already lost, but {better} lasts longer.",
        Stakes::FightsHarder => "The game was as good as lost, but {better} puts up more of a fight.",
        Stakes::HardFind => "Well found: no other move would do.",
    }
}

/// How a game went for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plot {
    Faultless,
    Slip,
    Mistake,
    LosingMistake,
    Mistakes,
    MistakesAndLosingOne,
    MistakesAndWorstOne,
    SlippedAway,
    MistakesAndSlippedAway,
    LostAllAlong,
    LostAllAlongAndSlipped,
}

pub fn summary(plot: Plot) -> &'static str {
    match plot {
        Plot::Faultless => "{player} made no mistake that the review could find.",
        Plot::Slip => "{player} made no real mistake. The largest slip was at move {number}.",
        Plot::Mistake => "{player} made one mistake.",
        Plot::LosingMistake => "{player} made one mistake. It came at move {number}, and decided the game.",
        Plot::Mistakes => "{player} made {count} mistakes.",
        Plot::MistakesAndLosingOne => "{player} made {count} mistakes. The one at move {number} decided the game.",
        Plot::MistakesAndWorstOne => "{player} made {count} mistakes. The one at move {number} did the most harm.",
        Plot::SlippedAway => "{player} made no large mistake. The game slipped away, most of all at move {number}.",
        Plot::MistakesAndSlippedAway => {
            "{player} made {count} mistakes. In the end the game slipped away, most of all at move {number}."
        }
        Plot::LostAllAlong => "{player} stood to lose all along, and the review found no better way to resist.",
        Plot::LostAllAlongAndSlipped => {
            "{player} stood to lose all along, but could have resisted better at move {number}."
        }
    }
}

/// What a proof says of a move in an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    WonIn { moves: usize },
    HoldFor { moves: usize },
    Drawn,
    Lost,
    Uncertain,
    StillWinning,
    Unproved,
    Weaker,
    AlreadyGone,
}

pub fn remark(remark: Remark) -> &'static str {
    match remark {
        Remark::WonIn { moves: 1 } => "With best play, the game is won in one move.",
        Remark::WonIn { .. } => "With best play, the game is won in {count} moves.",
        Remark::HoldFor { moves: 1 } => "Still a draw. Hold it for one more move.",
        Remark::HoldFor { .. } => "Still a draw. Hold it for {count} more moves.",
        Remark::Drawn => "After that move the game is a draw.",
        Remark::Lost => "After that move you would lose.",
        Remark::Uncertain => "After that move the win is no longer certain.",
        Remark::StillWinning => "You are still winning.",
        Remark::Unproved => "The result is not yet in sight, and the engine finds nothing wrong with that move.",
        Remark::AlreadyGone => "No move here will do: an earlier one has let it slip. Start again.",
        Remark::Weaker => "The engine finds a stronger move.",
    }
}

impl Cause {
    /// What scripts know it by.
    pub fn word(self) -> &'static str {
        self.entry()[0]
    }

    /// A heading for it.
    pub fn title(self) -> &'static str {
        self.entry()[1]
    }

    /// The habit that avoids it.
    pub fn advice(self) -> &'static str {
        self.entry()[2]
    }

    #[rustfmt::skip]
    fn entry(self) -> [&'static str; 3] {
        match self {
            Cause::HangingPiece => ["hanging-piece", "Hanging pieces", "Before you move, look for every jump that your opponent would have next."],
            Cause::TwoForOne => ["two-for-one", "Two-for-ones", "Jumps are forced. Ask what happens if either side gives a piece away."],
            Cause::Shot => ["shot", "Shots", "Follow every run of forced jumps to its end, and count the pieces on both sides."],
            Cause::Breeches => ["breeches", "The breeches", "Watch for two pieces on a diagonal with an empty square between them that a king can reach."],
            Cause::Fork => ["fork", "Forks", "Watch for a square from which one piece would attack two."],
            Cause::Squeeze => ["squeeze", "Squeezes", "Look for a man, of either side, with no friend behind it and no safe square ahead."],
            Cause::TrappedKing => ["trapped-king", "Trapped kings", "Keep kings near the centre, or in a double corner, where they have room to move."],
            Cause::OutOfMoves => ["out-of-moves", "No safe moves", "Count the safe moves that each side has left, and keep one in hand."],
            Cause::BackRow => ["back-row", "The back row", "Leave your back row at home while enemy men can still get through."],
            Cause::King => ["king", "The race for a king", "Look for a man with a clear road to the far row, and block it while you can."],
            Cause::ExposedMan => ["exposed-man", "Exposed pieces", "Before a man crosses the middle, count who can attack it and who can defend it."],
            Cause::Support => ["support", "Backing men up", "Before you move a man, see whether it stands behind another that needs it there."],
            Cause::Outpost => ["outpost", "Outposts", "A man that can stay in the other half of the board cramps it. Guard those squares on your side."],
            Cause::Exchange => ["exchange", "Exchanges", "Look at the exchanges that either side can force, and picture the board after each."],
            Cause::Centre => ["centre", "The centre", "When a man can go two ways, the one towards the centre is usually better."],
            Cause::Trade => ["trade", "When to trade", "Trade pieces when you are ahead, and keep them on the board when you are behind."],
            Cause::Opposition => ["opposition", "The opposition", "Before a trade in the ending, work out who will have to give way after it."],
            Cause::Ending => ["ending", "Standard endings", "Learn the standard endings, so that you know which to aim for and which to avoid."],
            Cause::ContestedJump => ["contested-jump", "Contested jumps", "When two stones can jump each other, only one side gets that move. Look for those first."],
            Cause::JumpGiven => ["jump-given", "Jumps given away", "Before you jump, look at where you land and at the gaps that you leave behind."],
            Cause::JumpLeft => ["jump-left", "Taking jumps away", "Look for a move that also takes away one of your opponent's jumps."],
            Cause::JumpDestroyed => ["jump-destroyed", "Your own jumps", "Check that a move does not take the stone, or fill the gap, that another of your jumps needs."],
            Cause::JumpLost => ["jump-lost", "Threatened jumps", "See which of your jumps your opponent can take away, and use or protect those first."],
            Cause::JumpMade => ["jump-made", "Setting up jumps", "Look for a move that leaves you a new jump for later."],
            Cause::SafeMoveSpent => ["safe-move-spent", "Saving safe moves", "Play the jumps that could be taken away first, and save the safe ones for the end."],
            Cause::ChainTooLong => ["chain-too-long", "Stopping a chain", "Moves count, not stones. Try every stopping place before you finish a chain."],
            Cause::ChainTooShort => ["chain-too-short", "Finishing a chain", "Before you stop a chain, see what the stones that you spare can do to you."],
            Cause::StrandedStone => ["stranded-stone", "Stranded stones", "Keep your stones beside enemy stones, where they have something to jump."],
            Cause::MoveCount => ["move-count", "Counting moves", "Near the end, count each side's moves in every part of the board."],
        }
    }
}

pub fn name(game: GameKind, side: Side, you: Option<Side>) -> String {
    if you == Some(side) { "you" } else { game.side_name(side) }.to_owned()
}

/// At the start of a sentence.
pub fn subject(game: GameKind, side: Side, you: Option<Side>) -> String {
    if you == Some(side) { "You" } else { game.side_name(side) }.to_owned()
}

pub(crate) fn possessive(game: GameKind, side: Side, you: Option<Side>) -> String {
    if you == Some(side) { "your".to_owned() } else { format!("{}'s", game.side_name(side)) }
}

pub fn number(amount: usize) -> String {
    let words =
        ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    words.get(amount).map_or_else(|| amount.to_string(), |word| (*word).to_owned())
}

/// "two", or "three (2+1)".
pub fn sum(terms: &[usize]) -> String {
    let total = number(terms.iter().sum());
    let written: Vec<String> = terms.iter().map(usize::to_string).collect();
    if terms.len() > 1 { format!("{total} ({})", written.join("+")) } else { total }
}

/// The template with each `{slot}` replaced.
pub fn fill(template: &str, slot: impl Fn(&str) -> String) -> String {
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(place, piece)| if place % 2 == 1 { slot(piece) } else { piece.to_owned() }).collect()
}
