//! What the coach says around a reason, as whole sentences with slots, and how a slot is filled.

use rules::{GameKind, Side, SideNames};

use super::claim::Cause;

/// Who is listening, and what they call the sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    /// The side that is called "you". An onlooker has none.
    pub you: Option<Side>,
    pub names: SideNames,
}

impl From<Option<Side>> for Voice {
    fn from(you: Option<Side>) -> Voice {
        Voice { you, ..Voice::default() }
    }
}

impl Voice {
    pub(crate) fn name(self, game: GameKind, side: Side) -> String {
        self.agreeing(side, "you", self.names.of(game, side)).to_owned()
    }

    pub(crate) fn possessive(self, game: GameKind, side: Side) -> String {
        self.agreeing(side, "your".to_owned(), format!("{}'s", self.names.of(game, side)))
    }

    /// The form of a word that goes with "you", or the one that goes with a side's name.
    pub(crate) fn agreeing<T>(self, side: Side, with_you: T, with_name: T) -> T {
        if self.you == Some(side) { with_you } else { with_name }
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
        Plot::Faultless => "{Player} made no mistake that the review could find.",
        Plot::Slip => "{Player} made no real mistake. The largest slip was at move {number}.",
        Plot::Mistake => "{Player} made one mistake.",
        Plot::LosingMistake => "{Player} made one mistake. It came at move {number}, and decided the game.",
        Plot::Mistakes => "{Player} made {count} mistakes.",
        Plot::MistakesAndLosingOne => "{Player} made {count} mistakes. The one at move {number} decided the game.",
        Plot::MistakesAndWorstOne => "{Player} made {count} mistakes. The one at move {number} did the most harm.",
        Plot::SlippedAway => "{Player} made no large mistake. The game slipped away, most of all at move {number}.",
        Plot::MistakesAndSlippedAway => {
            "{Player} made {count} mistakes. In the end the game slipped away, most of all at move {number}."
        }
        Plot::LostAllAlong => "{Player} stood to lose all along, and the review found no better way to resist.",
        Plot::LostAllAlongAndSlipped => {
            "{Player} stood to lose all along, but could have resisted better at move {number}."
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

pub fn number(amount: usize) -> String {
    let words = "none one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
                 seventeen eighteen nineteen twenty";
    words.split(' ').nth(amount).map_or_else(|| amount.to_string(), str::to_owned)
}

/// Such as "no stones", "one stone" or "two stones".
pub(crate) fn counted(amount: usize, noun: &str) -> String {
    match amount {
        0 => format!("no {noun}s"),
        1 => format!("one {noun}"),
        _ => format!("{} {noun}s", number(amount)),
    }
}

/// The template with each `{slot}` replaced. A slot that is written with a capital is filled with one.
pub fn fill(template: &str, slot: impl Fn(&str) -> String) -> String {
    let filled = |name: &str| {
        let mut text = slot(&name.to_ascii_lowercase());
        if name.starts_with(|first: char| first.is_ascii_uppercase()) {
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        }
        text
    };
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(place, piece)| if place % 2 == 1 { filled(piece) } else { piece.to_owned() }).collect()
}

/// The sentences as a paragraph. Any may be empty.
pub(crate) fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}
