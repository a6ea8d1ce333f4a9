//! Finding out why. Each detector reads one line of best play, beside the line that it is compared with.

mod deeds;
mod endings;
mod exchanges;
mod jumps;
mod ledger;
mod material;
mod named_shots;
mod placing;
mod pressure;
mod safety;
mod strokes;
mod tally;
mod trial;

pub(super) use deeds::{aim_of, deed_of, is_central};
#[cfg(test)]
pub(super) use endings::holder_of_opposition;
pub(super) use jumps::is_contested;
pub use material::material_payoff;
pub use named_shots::NamedShot;
pub(super) use placing::advance;
pub(super) use safety::{has_safe_move, looks_safe};
pub use trial::Trial;

use engine::score::{MAN, Value};
use engine::{Line, Score, Verdict};
use rules::position::Task;
use rules::{GameKind, History, Move, Position, Side};

use super::grading::chances::comparable;
use super::grading::examiner::{Examiner, Look, line_through};
use super::grading::grade::{SLIP, is_lopsided};
use super::grading::{Assessment, Grade};
use super::reasons::claim::{Angle, Cause, Claim};
use super::reasons::motif::Motif;
use super::reasons::playout::{Playout, lead};
use super::reasons::reason::{PLIES_SHOWN, Reason};

/// A win that takes more plies than this is not counted out.
const LONGEST_WIN: usize = 10;
/// The most claims that are put on trial for one move.
const MOST_TRIALS: usize = 24;
/// A piece that falls within so many plies is plainly given away.
const PLAINLY: usize = 6;
/// A piece that was lost within so many plies has just been lost.
const LATELY: usize = 6;
/// A move that scores this much less than another is the worse, and not merely searched differently.
const NOTICEABLE: Value = SLIP / 2;

/// Every way in which the line shows one kind of cause, the plainest first.
type Detector = fn(&Case) -> Vec<Claim>;

/// What to look for in a game, in the order in which a teacher would bring it up.
struct Syllabus {
    /// The plies of a line that the detectors need.
    plies: usize,
    against: &'static [(Angle, Detector)],
    /// What else may be said against a move. No trial can test these, so even a bare verdict comes first.
    faint_blame: &'static [(Angle, Detector)],
    /// What is reason enough for a sound move.
    in_favour: &'static [Detector],
    /// What else may be said for one, unless it is better explained by what the next best allows.
    faint_praise: &'static [Detector],
    /// What comes before those, for the solution of an exercise.
    solved_by: &'static [Detector],
    /// What the line comes to in the end.
    outcome: &'static [Detector],
}

const CHECKERS: Syllabus = Syllabus {
    plies: 22,
    against: &[
        (Angle::Allows, strokes::wins_pieces),
        (Angle::Allows, strokes::blockade),
        (Angle::Misses, strokes::wins_pieces),
        (Angle::Misses, strokes::blockade),
        (Angle::Allows, strokes::wears_down),
        (Angle::Misses, strokes::wears_down),
        (Angle::Allows, exchanges::trade_ahead),
        (Angle::Allows, endings::opposition),
        (Angle::Allows, placing::back_row),
        (Angle::Allows, placing::crowning),
        (Angle::Allows, placing::few_safe_moves),
        (Angle::Misses, endings::opposition),
        (Angle::Misses, placing::crowning),
        (Angle::Misses, placing::few_safe_moves),
        (Angle::Misses, exchanges::trade_ahead),
        (Angle::Allows, pressure::exposed_man),
        (Angle::Allows, pressure::unguards),
        (Angle::Allows, pressure::presses_man),
        (Angle::Misses, pressure::presses_man),
        (Angle::Misses, pressure::lets_man_off),
        (Angle::Allows, placing::outpost),
        (Angle::Misses, placing::outpost),
        (Angle::Allows, exchanges::forced_exchange),
        (Angle::Allows, exchanges::bad_exchange),
        (Angle::Misses, exchanges::forced_exchange),
        (Angle::Allows, pressure::moves_too_soon),
        (Angle::Misses, placing::towards_centre),
        (Angle::Allows, endings::named),
        (Angle::Misses, endings::named),
    ],
    faint_blame: &[
        (Angle::Misses, deeds::pointed),
        (Angle::Misses, placing::to_the_edge),
        (Angle::Allows, ledger::worse_placed),
        (Angle::Allows, deeds::allowed),
        (Angle::Misses, deeds::modest),
    ],
    in_favour: &[
        strokes::wins_pieces,
        material::takes_most,
        strokes::wins_back,
        safety::meets_threat,
        safety::only_safe_move,
        placing::crowns_next,
        exchanges::trade_ahead,
    ],
    faint_praise: &[
        deeds::pointed,
        safety::waits,
        safety::least_harm,
        deeds::modest,
        material::takes_back,
        deeds::faint,
        material::trades,
        material::takes_as_many,
    ],
    solved_by: &[strokes::wins_pieces, strokes::blockade, safety::meets_threat, material::takes_back],
    outcome: &[endings::named, strokes::wins_in_the_end],
};

const KONANE: Syllabus = Syllabus {
    plies: 10,
    against: &[
        (Angle::Misses, jumps::chain),
        (Angle::Misses, jumps::spends_safe_move),
        (Angle::Allows, jumps::contested),
        (Angle::Allows, jumps::wrong_order),
        (Angle::Allows, jumps::gives_jump),
        (Angle::Allows, jumps::destroys_own_jump),
        (Angle::Allows, jumps::strands),
        (Angle::Allows, jumps::loses_jump),
        (Angle::Allows, jumps::leaves_jump),
        (Angle::Misses, jumps::makes_jump),
        (Angle::Allows, jumps::allows_new_jump),
        (Angle::Allows, tally::count_now),
        (Angle::Misses, tally::count_now),
        (Angle::Allows, tally::counts_differ),
        (Angle::Allows, tally::count_ahead),
        (Angle::Misses, tally::count_ahead),
    ],
    faint_blame: &[(Angle::Allows, tally::counts_differ_once), (Angle::Allows, jumps::hurries_safe_jump)],
    in_favour: &[
        jumps::keeps_reserve,
        jumps::takes_contested,
        jumps::cannot_wait,
        jumps::takes_jump_away,
        jumps::makes_safe_jump,
        tally::counts_differ,
    ],
    faint_praise: &[tally::count_now, tally::count_ahead, tally::counts_differ_once, jumps::opens],
    solved_by: &[jumps::keeps_reserve, tally::count_now, jumps::takes_jump_away, jumps::makes_safe_jump],
    outcome: &[tally::count_ahead],
};

fn syllabus(position: &Position) -> &'static Syllabus {
    match position.game() {
        GameKind::Checkers => &CHECKERS,
        GameKind::Konane => &KONANE,
    }
}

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
    /// The last few positions in which no jump was forced, the latest first.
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
        detector(self).into_iter().filter_map(|claim| tally::borne_out(self, claim)).collect()
    }

    fn first_of(&self, detectors: &[Detector]) -> Option<Claim> {
        detectors.iter().find_map(|detector| self.claims(detector).into_iter().next())
    }

    /// What the line comes to, unless the claim has said so already.
    fn outcome(&self, claim: Option<&Claim>) -> Option<Claim> {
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
    let now = *game.position();
    let positions = std::iter::once(now).chain(std::iter::from_fn(|| game.undo().map(|_| *game.position())));
    let pauses = positions.enumerate().filter(|(_, position)| position.task() != Task::ForcedJump);
    let recent = pauses.enumerate().take_while(|(nth, (plies_ago, _))| *nth == 0 || *plies_ago <= LATELY);
    recent.map(|(_, (_, position))| position).collect()
}

/// A poor move beside a better one.
pub(super) struct Comparison {
    played: Playout,
    better: Playout,
    /// Of the better move and of the one played.
    scores: [Score; 2],
    pauses: Vec<Position>,
    /// Those of the better move.
    rivals: Vec<Rival>,
}

impl Comparison {
    pub fn new(examiner: &mut Examiner, game: &History, assessment: &Assessment, played: Move) -> Comparison {
        let (start, best) = (game.position(), assessment.best());
        // Of moves that are as good, the one most like the move played shows best what was wrong with it.
        let is_alike = |line: &&Line| {
            jumps::is_same_chain(line.moves[0], played)
                && line.moves[0] != played
                && line.score.is_proved()
                && Grade::of(best.score, line.score, start) == Grade::Best
        };
        let lines = [assessment.others().iter().find(is_alike).unwrap_or(best), assessment.line_of(played)];
        let moves = lines.map(|line| examiner.extended(game, line, syllabus(start).plies));
        let rivals = Rival::all(assessment, lines[0]);
        Comparison { rivals, ..Comparison::of(game, [&moves[0], &moves[1]], lines.map(|line| line.score)) }
    }

    fn of(game: &History, lines: [&[Move]; 2], scores: [Score; 2]) -> Comparison {
        let [better, played] = lines.map(|moves| Playout::new(game.position(), moves));
        Comparison { played, better, scores, pauses: recent_pauses(game), rivals: Vec::new() }
    }

    fn case(&self, angle: Angle) -> Case<'_> {
        let (mover, [better, played]) = (self.played.after(0).turn(), self.scores);
        let (pauses, margin) = (&self.pauses, better.value() - played.value());
        let (case, other, rivals) = match angle {
            Angle::Allows => (Case::alone(&self.played, !mover, -played), &self.better, &[][..]),
            _ => (Case::alone(&self.better, mover, better), &self.played, &self.rivals[..]),
        };
        Case { other: Some(other), margin, gap: gap(self.scores, other.after(0)), pauses, rivals, ..case }
    }

    pub fn reason(&self, examiner: &mut Examiner, is_at_stake: bool) -> Reason {
        let (angle, claim) = self.difference(examiner, is_at_stake).unzip();
        self.telling(angle.unwrap_or(Angle::Allows), claim)
    }

    /// The first fault on one of these topics that stands its trial, whether or not it is the plainest.
    pub fn reason_on(&self, examiner: &mut Examiner, topics: &[Cause]) -> Option<Reason> {
        let syllabus = syllabus(self.played.after(0));
        let found = |(angle, detector): &(Angle, Detector)| {
            let (angle, case) = (*angle, self.case(*angle));
            let counted = move |claim: Claim| tally::borne_out(&case, claim.clone()).unwrap_or(claim);
            detector(&self.case(angle)).into_iter().map(counted).map(move |claim| (angle, claim))
        };
        let claims = syllabus.against.iter().chain(syllabus.faint_blame).flat_map(found);
        let mut wanted = claims.filter(|(_, claim)| claim.motif.cause().is_some_and(|cause| topics.contains(&cause)));
        let (angle, claim) = wanted.find(|(angle, claim)| {
            claim.motif.wins_pieces()
                || claim.without.is_none_or(|without| self.stands_trial(examiner, *angle, without))
        })?;
        Some(self.telling(angle, Some(claim)))
    }

    fn telling(&self, angle: Angle, claim: Option<Claim>) -> Reason {
        let case = self.case(angle);
        let outcome = case.outcome(claim.as_ref());
        case.reason(angle, claim, outcome).against(self.played.moves().first().copied())
    }

    fn stands_trial(&self, examiner: &mut Examiner, angle: Angle, without: Position) -> bool {
        let trial = Trial::new(without, angle, self.played.after(0), self.scores);
        examiner.confirms(&without, |score| trial.is_passed(score))
    }

    /// The first cause that stands its trial, or else the verdict. Where the game is not at stake no trial can tell
    /// anything, and only what can be counted is worth a word.
    fn difference(&self, examiner: &mut Examiner, is_at_stake: bool) -> Option<(Angle, Claim)> {
        let (start, syllabus) = (self.played.after(0), syllabus(self.played.after(0)));
        let is_at_stake = is_at_stake && !is_lopsided(self.scores, start);
        let found = |(angle, detector): &(Angle, Detector)| {
            let angle = *angle;
            self.case(angle).claims(detector).into_iter().map(move |claim| (angle, claim))
        };
        let (causes, verdicts): (Vec<_>, Vec<_>) =
            syllabus.against.iter().flat_map(found).partition(|(_, claim)| claim.motif.cause().is_some());
        let is_counted = |claim: &Claim| {
            claim.contrast.is_some()
                || matches!(claim.motif, Motif::Crowning | Motif::BackRow | Motif::TradeAhead | Motif::Blockade)
        };
        let mut stands = |(angle, claim): &(Angle, Claim)| match claim.without {
            // Pieces won are counted, and need no trial.
            _ if claim.motif.wins_pieces() => is_at_stake || claim.plies <= 2 * PLAINLY,
            Some(without) if is_at_stake => self.stands_trial(examiner, *angle, without),
            Some(_) => is_counted(claim),
            None => {
                is_at_stake
                    || is_counted(claim)
                    || claim.motif.cause() == Some(Cause::JumpLost)
                    || !self.scores[1].is_decided()
            }
        };
        let is_heard = |place: usize, claim: &Claim| place < MOST_TRIALS || claim.without.is_none();
        let mut heard = causes.into_iter().enumerate().filter(|(place, (_, claim))| is_heard(*place, claim));
        let cause = heard.find(|(_, found)| stands(found)).map(|(_, found)| found);
        let (allowed, missed) = (self.case(Angle::Allows), self.case(Angle::Misses));
        let was_lost = matches!(self.scores[0].verdict(), Verdict::Loss { .. });
        let is_worth_a_word = |(_, claim): &(Angle, Claim)| is_at_stake || claim.contrast.is_some() || !was_lost;
        cause
            .or_else(|| verdicts.into_iter().next())
            .or_else(|| syllabus.faint_blame.iter().flat_map(found).find(is_worth_a_word))
            .or_else(|| Some((Angle::Allows, allowed.quick_win()?)))
            .or_else(|| Some((Angle::Misses, missed.quick_win()?)))
            .or_else(|| Some((Angle::Allows, allowed.proved_win().filter(|_| is_at_stake && !was_lost)?)))
    }
}

/// What a sound move achieves that worse moves do not.
pub(super) fn in_favour(examiner: &mut Examiner, game: &History, assessment: &Assessment, chosen: Move) -> Reason {
    praise(examiner, game, assessment, chosen).0
}

/// That reason, and whether it is reason enough.
fn praise(examiner: &mut Examiner, game: &History, assessment: &Assessment, chosen: Move) -> (Reason, bool) {
    let (start, line, syllabus) = (game.position(), assessment.line_of(chosen), syllabus(game.position()));
    let playout = Playout::new(start, &examiner.extended(game, line, PLIES_SHOWN));
    let (pauses, rivals) = (&recent_pauses(game), &Rival::all(assessment, line));
    let gap = rivals.iter().map(|rival| rival.gap).min().unwrap_or(MAN);
    let case = Case { pauses, rivals, gap, ..Case::alone(&playout, start.turn(), line.score) };
    if rivals.is_empty() {
        return (case.reason(Angle::Achieves, Some(Claim::new(Motif::NoChoice, 1)), None), true);
    }
    let is_lost = |line: &Line| matches!(line.score.verdict(), Verdict::Loss { .. });
    let result = match (is_lost(assessment.best()), assessment.others().iter().all(is_lost) && !is_lost(line)) {
        (true, _) => Some(Claim::new(Motif::ProvedLoss, 1)),
        (false, saves_game) => saves_game.then(|| Claim::new(Motif::AvoidsProvedLoss, 1)),
    };
    let verdict = case.quick_win().or_else(|| Some(Claim { plies: 1, ..case.proved_win()? })).or(result);
    let ends_game = verdict.clone().filter(|verdict| verdict.motif == Motif::WinsAtOnce);
    let enough = ends_game.or_else(|| case.first_of(syllabus.in_favour)).or_else(|| case.quick_win());
    let is_enough = enough.is_some();
    let claim = enough.or_else(|| case.first_of(syllabus.faint_praise)).or(verdict.clone());
    let outcome = case.outcome(claim.as_ref()).filter(|outcome| outcome.motif != Motif::WinsPiece);
    let outcome = outcome.or(verdict).or_else(|| material::takes_back(&case).pop());
    (case.reason(Angle::Achieves, claim, outcome), is_enough)
}

/// The reason for the best move. There is time to find what is wrong with the likeliest move that is clearly worse, and
/// if that is the next best, the difference between the two is the reason.
pub(super) fn for_hint(examiner: &mut Examiner, game: &History, mut assessment: Assessment) -> Reason {
    const LIKELY: usize = 3;
    let (start, best) = (game.position(), assessment.best().clone());
    let likely: Vec<Move> = assessment.others().iter().take(LIKELY).map(|line| line.moves[0]).collect();
    for step in likely {
        let line = examiner.after(game, step, Look::First);
        assessment.take(Line { score: line.score.min(best.score), ..line });
        assessment.take(best.clone());
    }
    let (reason, is_enough) = praise(examiner, game, &assessment, best.moves[0]);
    let gap_to = |line: &Line| gap([best.score, line.score], start);
    let has_pieces_to_lose = start.game().features().material_counts;
    let is_close =
        !best.score.is_decided() && assessment.others().first().is_some_and(|next| gap_to(next) < NOTICEABLE);
    let remark = match has_pieces_to_lose && lead(start, start.turn()) > 0 && best.score.value() >= MAN {
        true => Some(Motif::WellAhead).filter(|_| !is_enough && start.task() == Task::Step),
        false => Some(Motif::OneOfSeveral).filter(|_| is_close && !(is_enough && has_pieces_to_lose)),
    };
    let is_about_safety =
        reason.claim.as_ref().is_some_and(|claim| matches!(claim.motif, Motif::OnlySafeMove | Motif::Waits));
    let place = assessment.others().iter().take(LIKELY).position(|line| gap_to(line) >= SLIP);
    let difference = place.filter(|_| has_pieces_to_lose && (!is_enough || is_about_safety)).and_then(|place| {
        let comparison = Comparison::new(examiner, game, &assessment, assessment.others()[place].moves[0]);
        comparison.difference(examiner, true).map(|(angle, claim)| (comparison, angle, claim))
    });
    let Some((comparison, angle, claim)) = difference else { return reason.adding(remark) };
    let is_the_point = !is_enough && (place == Some(0) || reason.cause().is_none());
    let own =
        |claim: Claim| comparison.case(Angle::Misses).reason(Angle::Achieves, Some(claim), reason.outcome().cloned());
    if angle != Angle::Allows {
        return if is_the_point && claim.motif.cause().is_some() { own(claim) } else { reason.adding(remark) };
    }
    let loses_piece = claim.motif.wins_pieces() || matches!(claim.motif, Motif::WinsPiece | Motif::WeakPiece);
    let avoids = match claim.motif.cause() {
        _ if loses_piece && start.task() == Task::ForcedJump => Some(Motif::SafestJump),
        cause => cause.filter(|_| loses_piece || reason.cause().is_none()).map(Motif::Avoids),
    };
    let reason = avoids.filter(|_| is_the_point).map_or_else(|| reason.clone(), |motif| own(Claim::new(motif, 1)));
    reason.beside(comparison.case(angle).reason(angle, Some(claim), None))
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
