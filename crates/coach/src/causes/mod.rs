//! Finding out why. Each detector reads one line of best play, beside the line that it is compared with.

mod balance;
mod comparison;
mod deeds;
mod divergence;
mod endings;
mod exchanges;
mod field;
mod geometry;
mod hints;
mod jumps;
mod ledger;
mod material;
mod named_shots;
mod needs;
mod placing;
mod pressure;
mod safety;
mod strokes;
mod syllabus;
mod tally;
mod trial;

pub(super) use comparison::Comparison;
pub(super) use deeds::{aim_of, deed_of};
#[cfg(test)]
pub(super) use endings::holder_of_opposition;
pub(super) use geometry::Board;
pub(super) use hints::for_hint;
pub(super) use jumps::is_contested;
pub use material::material_payoff;
pub use named_shots::NamedShot;
pub(super) use safety::{has_safe_move, looks_safe};
pub use trial::Trial;

use engine::score::{MAN, Value};
use engine::{Line, Score, Verdict};
use rules::{History, Move, Position, Side};

use self::syllabus::{Detector, syllabus};
use super::grading::Assessment;
use super::grading::chances::comparable;
use super::grading::examiner::{Examiner, Look, line_through};
use super::grading::grade::{SLIP, is_lopsided};
use super::reasons::claim::{Angle, Claim};
use super::reasons::motif::Motif;
use super::reasons::playout::{Playout, is_jump_due, lead};
use super::reasons::reason::{PLIES_SHOWN, Reason};

/// A win that takes more plies than this is not counted out.
const LONGEST_WIN: usize = 10;
/// A piece that falls within so many plies is plainly given away.
const PLAINLY: usize = 6;
/// A piece that was lost within so many plies has just been lost.
const LATELY: usize = 6;
/// A move that scores this much less than another is the worse, and not merely searched differently.
const NOTICEABLE: Value = SLIP / 2;

/// A line, and the side that may get something out of it.
struct Case<'a> {
    line: &'a Playout,
    /// The line in which the winner does worse. A move that is only being described has none.
    other: Option<&'a Playout>,
    winner: Side,
    /// Of the line, for the winner.
    score: Score,
    /// How much better that is than the other line's.
    margin: Value,
    /// The same, or the lead over the best rival, where a proof counts for no more than a winning estimate.
    gap: Value,
    /// The last few positions in which no jump was due, the latest first.
    pauses: &'a [Position],
    /// The winner's other moves, the best first, where the line starts with its choice among them.
    rivals: &'a [Rival],
}

/// A move that could have been played instead.
struct Rival {
    /// Never empty.
    line: Playout,
    /// How much worse it scores, up to a man either way.
    gap: Value,
}

impl Rival {
    fn all(assessment: &Assessment, chosen: &Line) -> Vec<Rival> {
        let rival = |line: &Line| Rival {
            line: Playout::new(assessment.position(), &line.moves),
            gap: gap([chosen.score, line.score], assessment.position()).clamp(-MAN, MAN),
        };
        let lines = std::iter::once(assessment.best()).chain(assessment.others());
        lines.filter(|line| line.moves[0] != chosen.moves[0]).map(rival).collect()
    }

    fn step(&self) -> Move {
        self.line.moves()[0]
    }
}

impl<'a> Case<'a> {
    /// A line that is compared with no other.
    fn alone(line: &'a Playout, winner: Side, score: Score) -> Case<'a> {
        Case { line, other: None, winner, score, margin: 0, gap: MAN, pauses: &[], rivals: &[] }
    }

    /// What the detector finds that the counts bear out.
    fn claims(&self, detector: &Detector) -> Vec<Claim> {
        self.differences(detector).filter_map(|claim| tally::borne_out(self, claim)).collect()
    }

    /// What the detector finds that is not true of the other move too.
    fn differences(&self, detector: &Detector) -> impl Iterator<Item = Claim> {
        self.findings(detector).filter(|claim| !divergence::holds_for_both(self, claim))
    }

    /// What the detector finds that holds under these rules.
    fn findings(&self, detector: &Detector) -> impl Iterator<Item = Claim> {
        detector(self).into_iter().filter(|claim| needs::is_sound(claim.motif, self.start()))
    }

    fn first_of(&self, detectors: &[Detector]) -> Option<Claim> {
        detectors.iter().find_map(|detector| self.claims(detector).into_iter().next())
    }

    /// What the line comes to, unless the claim has said so already.
    fn outcome(&self, claim: Option<&Claim>) -> Option<Claim> {
        if let Some(too) = claim.and_then(|claim| divergence::comes_later(self, claim)) {
            return Some(too);
        }
        let outcome = self.first_of(syllabus(self.start()).outcome)?;
        let has_won_pieces = claim.is_some_and(|claim| claim.motif.wins_pieces() || claim.gains);
        let is_said = claim.is_some_and(|claim| claim.motif.cause() == outcome.motif.cause());
        (!(is_said || has_won_pieces && outcome.motif == Motif::WinsPiece)).then_some(outcome)
    }

    fn reason(&self, angle: Angle, claim: Option<Claim>, outcome: Option<Claim>) -> Reason {
        let score = if self.winner == self.start().turn() { self.score } else { -self.score };
        Reason::new(self.line, score, angle, claim, outcome)
    }

    fn start(&self) -> &Position {
        self.line.after(0)
    }

    fn board(&self) -> Board {
        Board::of(self.start())
    }

    /// The position before the exchange that is under way, if one is.
    fn last_pause(&self) -> &Position {
        self.pauses.first().unwrap_or(self.start())
    }

    /// The winner's lead in pieces at the last pause.
    fn standing_lead(&self) -> i32 {
        lead(self.last_pause(), self.winner)
    }

    /// The greatest lead that the winner has lately had. To get back to it is no gain.
    fn recent_lead(&self) -> i32 {
        self.pauses.iter().map(|position| lead(position, self.winner)).fold(self.standing_lead(), i32::max)
    }

    /// The end of the game, if the line is proved to reach it soon.
    fn quick_win(&self) -> Option<Claim> {
        let plies = self.line.moves().len();
        let is_timed = self.score.verdict() == Verdict::Win { plies: u16::try_from(plies).ok() };
        let is_over = self.line.after(plies).legal_moves().is_empty();
        let moves = self.line.moves_of(self.winner, plies).count();
        let motif = if moves <= 1 { Motif::WinsAtOnce } else { Motif::WinsSoon };
        (is_timed && is_over && plies <= LONGEST_WIN).then(|| Claim::new(motif, plies).counting(moves, 0))
    }

    fn proved_win(&self) -> Option<Claim> {
        matches!(self.score.verdict(), Verdict::Win { .. }).then(|| Claim::new(Motif::ProvedWin, PLIES_SHOWN))
    }
}

/// How much better the first score is than the second.
fn gap(scores: [Score; 2], position: &Position) -> Value {
    let [better, worse] = comparable(scores, position);
    better - worse
}

fn recent_pauses(game: &History) -> Vec<Position> {
    let mut game = game.clone();
    let now = (*game.position(), None);
    let positions =
        std::iter::once(now).chain(std::iter::from_fn(|| game.undo().map(|next| (*game.position(), Some(next)))));
    let pauses = positions.enumerate().filter(|(_, (position, next))| !is_jump_due(position, next.as_ref()));
    let recent = pauses.enumerate().take_while(|(nth, (plies_ago, _))| *nth == 0 || *plies_ago <= LATELY);
    recent.map(|(_, (_, (position, _)))| position).collect()
}

/// What a sound move achieves that worse moves do not.
pub(super) fn in_favour(examiner: &mut Examiner, game: &History, assessment: &Assessment, chosen: Move) -> Reason {
    let syllabus = syllabus(game.position());
    praise(examiner, game, assessment, chosen, [syllabus.in_favour, syllabus.faint_praise])
}

/// The first set of detectors comes before a quick win, and the second after.
fn praise(
    examiner: &mut Examiner,
    game: &History,
    assessment: &Assessment,
    chosen: Move,
    [strong, faint]: [&[Detector]; 2],
) -> Reason {
    let (start, line) = (game.position(), assessment.line_of(chosen));
    let playout = Playout::new(start, &examiner.extended(game, line, PLIES_SHOWN));
    let (pauses, rivals) = (&recent_pauses(game), &Rival::all(assessment, line));
    let gap = rivals.iter().map(|rival| rival.gap).min().unwrap_or(MAN);
    let case = Case { pauses, rivals, gap, ..Case::alone(&playout, start.turn(), line.score) };
    if rivals.is_empty() {
        return case.reason(Angle::Achieves, Some(Claim::new(Motif::NoChoice, 1)), None);
    }
    let is_lost = |line: &Line| matches!(line.score.verdict(), Verdict::Loss { .. });
    let result = match (is_lost(assessment.best()), assessment.others().iter().all(is_lost) && !is_lost(line)) {
        (true, _) => Some(Claim::new(Motif::ProvedLoss, 1)),
        (false, saves_game) => saves_game.then(|| Claim::new(Motif::AvoidsProvedLoss, 1)),
    };
    let verdict = case.quick_win().or_else(|| Some(Claim { plies: 1, ..case.proved_win()? })).or(result);
    let ends_game = verdict.clone().filter(|verdict| verdict.motif == Motif::WinsAtOnce);
    let enough = ends_game.or_else(|| case.first_of(strong)).or_else(|| case.quick_win());
    let claim = enough.or_else(|| case.first_of(faint)).or(verdict.clone());
    let outcome = case.outcome(claim.as_ref()).filter(|outcome| outcome.motif != Motif::WinsPiece);
    let outcome = outcome.or(verdict).or_else(|| material::takes_back(&case).pop());
    case.reason(Angle::Achieves, claim, outcome)
}

/// What the first player achieves with the moves of `game` and then `last`.
pub(super) fn looking_back(examiner: &mut Examiner, game: &History, last: Move) -> Option<Reason> {
    let (start, rest) = (game.start(), examiner.after(game, last, Look::First));
    let score = game.moves().iter().rfold(rest.clone(), |line, step| line_through(*step, &line)).score;
    let line = &Playout::new(start, &[game.moves(), &examiner.extended(game, &rest, PLIES_SHOWN)].concat());
    let (case, syllabus) = (Case::alone(line, start.turn(), score), syllabus(start));
    let claim = (case.first_of(syllabus.solved_by).or_else(|| case.first_of(syllabus.in_favour)))
        .or_else(|| case.quick_win())
        .or_else(|| case.first_of(syllabus.faint_praise))
        .or_else(|| case.proved_win())?;
    let outcome = case.outcome(Some(&claim));
    Some(case.reason(Angle::Achieves, Some(claim), outcome))
}

/// The best reply to a move. If that is proved to win, and the mover `had_chances`, the line goes on and says so.
pub(super) fn reply_to(examiner: &mut Examiner, game: &History, chosen: Move, had_chances: bool) -> Reason {
    let (start, best) = (game.position(), examiner.after(game, chosen, Look::First));
    let line = &Playout::new(start, &examiner.extended(game, &best, PLIES_SHOWN));
    let case = Case::alone(line, !start.turn(), -best.score);
    match case.quick_win().or_else(|| case.proved_win()).filter(|_| had_chances) {
        None => Reason::new(
            &Playout::new(start, &line.moves()[..line.pause_near(2)]),
            best.score,
            Angle::Allows,
            None,
            None,
        ),
        verdict => case.reason(Angle::Allows, verdict, case.outcome(None)),
    }
}

/// Whether the move is the worse for a piece that it plainly allows the opponent to win, or misses winning.
pub(super) fn costs_piece(game: &History, assessment: &Assessment, played: Move, angle: Angle) -> bool {
    const SOONER: u16 = 4;
    let (best, line) = (assessment.best(), assessment.line_of(played));
    let is_worse = match (best.score.verdict(), line.score.verdict()) {
        (Verdict::Win { plies: Some(best) }, Verdict::Win { plies: Some(played) })
        | (Verdict::Loss { plies: Some(best) }, Verdict::Loss { plies: Some(played) }) => {
            best.abs_diff(played) >= SOONER
        }
        // Scores flatten out once a side is winning, and a whole piece moves them little.
        _ if is_lopsided([best.score, line.score], game.position()) => {
            best.score.value() - line.score.value() >= SLIP / 3
        }
        _ => best.score.value() - line.score.value() >= SLIP,
    };
    is_worse && {
        let comparison = Comparison::of(game, [&best.moves, &line.moves], [best.score, line.score]);
        material::material_gain(&comparison.case(angle))
            .is_some_and(|material_gain| material_gain.is_forced && material_gain.plies <= PLAINLY)
    }
}
