//! How good a move is, beside the best.

use std::collections::HashSet;
use std::fmt;
use std::sync::LazyLock;

use engine::book::book_moves;
use engine::score::{MAN, Value};
use engine::{Score, Verdict};
use rules::{Ballot, History, Move, Position, eleven_man_ballots};
use serde::{Deserialize, Serialize};

use super::chances::{comparable, fall, winning_value};

/// Two searches of one position can differ by this much, so a move that is so near the best is as good.
const NOISE: Value = MAN / 30;
/// What an inaccuracy costs in a level game of checkers.
pub const SLIP: Value = MAN / 5;
/// A score that moves by this much shows a piece won or lost.
pub(crate) const MOST_OF_A_MAN: Value = 2 * MAN / 3;
/// Above this, scores say little about which way of winning is better.
const OVERWHELMING: Value = 2 * MAN;
/// In a lost position, a move puts up less of a fight if it is this much worse, in hundredths of a man…
const WEAKER_DEFENCE: i32 = 75;
/// …or loses this many plies sooner.
const SHORTER_DEFENCE: u16 = 2;

/// From better to worse. It displays as a lower-case word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The fall in chances that makes a mistake.
    pub const LEAST_ERROR: f32 = 0.2;
    /// The fall at which each grade starts.
    const FALLS: [(f32, Grade); 3] =
        [(0.3, Grade::Blunder), (Grade::LEAST_ERROR, Grade::Mistake), (0.1, Grade::Inaccuracy)];

    /// Proved results need no rule of their own: they stand at 0, a half and 1, so to keep one is no fall, and to
    /// throw one away is a blunder.
    pub fn of(best: Score, played: Score, position: &Position) -> Grade {
        let fall = fall(best, played, position);
        match Grade::FALLS.into_iter().find(|(least, _)| fall >= *least) {
            Some((_, grade)) => grade,
            None if squanders(best, played, position) => Grade::Inaccuracy,
            None if is_as_good(best, played) => Grade::Best,
            None => Grade::Good,
        }
    }

    /// Whether the move is about as good as the best.
    pub fn is_sound(self) -> bool {
        self <= Grade::Good
    }

    /// Whether it is a mistake or a blunder.
    pub fn is_error(self) -> bool {
        self >= Grade::Mistake
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Grade::Best => "best",
            Grade::Good => "good",
            Grade::Inaccuracy => "inaccuracy",
            Grade::Mistake => "mistake",
            Grade::Blunder => "blunder",
        })
    }
}

/// Whether a checkers player who is well ahead gives up as much of the score as is an inaccuracy in a level game. The
/// chances hardly move, but a piece that could have been won or kept is still worth pointing out.
pub(crate) fn squanders(best: Score, played: Score, position: &Position) -> bool {
    let [best, played] = comparable([best, played], position);
    position.game().features().material_counts && best > 0 && played < OVERWHELMING && best - played >= SLIP
}

fn is_as_good(best: Score, played: Score) -> bool {
    match (best.verdict(), played.verdict()) {
        (Verdict::Win { plies: Some(_) }, Verdict::Win { plies: Some(_) })
        | (Verdict::Loss { plies: Some(_) }, Verdict::Loss { plies: Some(_) }) => played >= best,
        (Verdict::Win { .. }, Verdict::Win { .. }) | (Verdict::Loss { .. }, Verdict::Loss { .. }) => true,
        _ => played.value() >= best.value() - NOISE,
    }
}

/// Whether the same side is a man ahead in checkers after either move, so that only a piece makes a plain difference.
pub fn is_lopsided([best, played]: [Score; 2], position: &Position) -> bool {
    position.game().features().material_counts && (played.value() >= MAN || best.value() <= -MAN)
}

/// Whether best play would nearly always lose from here.
pub(crate) fn is_as_good_as_lost(score: Score, position: &Position) -> bool {
    score.value() <= -winning_value(position)
}

/// In a position that is as good as lost, how much resistance the move gave up. It is 0 for a defence about as
/// stubborn as the best, and 1 for the least slip worth showing.
pub(crate) fn resistance_lost(best: Score, played: Score, position: &Position) -> u32 {
    match (best.verdict(), played.verdict()) {
        _ if !is_as_good_as_lost(best, position) || played >= best => 0,
        (Verdict::Loss { plies: Some(longest) }, Verdict::Loss { plies: Some(plies) }) => {
            (longest.saturating_sub(plies) / SHORTER_DEFENCE).into()
        }
        (Verdict::Estimate(best), Verdict::Estimate(played)) => ((best - played) / WEAKER_DEFENCE).clamp(0, 8) as u32,
        // Which is the longer defence is not known.
        _ => 0,
    }
}

/// Whether the move is in the book or a ballot, so that it is never faulted.
pub(crate) fn is_theory(position: &Position, step: Move) -> bool {
    is_ballot(position, step) || book_moves(position).iter().any(|found| found.step == step)
}

/// Whether the move is part of a three-move or eleven-man ballot. Tournament players must play these.
pub(crate) fn is_ballot(position: &Position, step: Move) -> bool {
    static POSITIONS: LazyLock<HashSet<Position>> = LazyLock::new(|| {
        let games = Ballot::all().into_iter().map(Ballot::history).chain(eleven_man_ballots());
        let positions = |mut game: History| {
            let last = *game.position();
            std::iter::from_fn(move || game.undo().map(|_| *game.position())).chain([last])
        };
        games.flat_map(positions).collect()
    });
    POSITIONS.contains(position) && position.play(&step).is_some_and(|after| POSITIONS.contains(&after))
}
