//! Finding out why. Each detector reads one line of best play, beside the line that it is compared with.

mod endings;
mod exchanges;
mod jumps;
mod material;
mod named_shots;
mod placing;
mod pressure;
mod strokes;
mod trial;

#[cfg(test)]
pub(super) use endings::holder_of_opposition;
pub use material::material_payoff;
pub use named_shots::NamedShot;
pub use trial::Trial;

use engine::checkers::can_force_lead;
use engine::score::Value;
use engine::{Line, Score, Verdict};
use rules::position::Task;
use rules::{GameKind, History, Move, Position, Side};

use super::grading::examiner::{Examiner, Look, line_through};
use super::grading::grade::{SLIP, is_lopsided};
use super::grading::{Assessment, Grade};
use super::reasons::claim::{Angle, Cause, Claim, Motif};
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

/// Every way in which the line shows one kind of cause, the plainest first.
type Detector = fn(&Case) -> Vec<Claim>;

/// What to look for in a game, in the order in which a teacher would bring it up.
struct Syllabus {
    /// The plies of a line that the detectors need.
    plies: usize,
    against: &'static [(Angle, Detector)],
    in_favour: &'static [Detector],
    /// What comes before those, for the solution of an exercise.
    solved_by: &'static [Detector],
    /// What the line comes to in the end.
    outcome: Detector,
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
        (Angle::Misses, placing::to_the_edge),
        (Angle::Allows, endings::named),
        (Angle::Misses, endings::named),
    ],
    in_favour: &[
        strokes::wins_pieces,
        material::takes_back,
        strokes::wins_back,
        placing::crowns_next,
        material::meets_threat,
        exchanges::trade_ahead,
        material::even_trade,
    ],
    solved_by: &[strokes::wins_pieces, strokes::blockade, material::meets_threat],
    outcome: endings::named,
};

const KONANE: Syllabus = Syllabus {
    plies: 10,
    against: &[
        (Angle::Misses, jumps::chain),
        (Angle::Misses, jumps::spends_safe_move),
        (Angle::Allows, jumps::contested),
        (Angle::Allows, jumps::gives_jump),
        (Angle::Allows, jumps::destroys_own_jump),
        (Angle::Allows, jumps::strands),
        (Angle::Allows, jumps::loses_jump),
        (Angle::Allows, jumps::leaves_jump),
        (Angle::Misses, jumps::makes_jump),
        (Angle::Allows, jumps::allows_new_jump),
        (Angle::Allows, endings::count_now),
        (Angle::Misses, endings::count_now),
        (Angle::Allows, endings::count_ahead),
        (Angle::Misses, endings::count_ahead),
    ],
    in_favour: &[endings::count_now, jumps::keeps_reserve, jumps::takes_jump_away, jumps::makes_safe_jump],
    solved_by: &[jumps::keeps_reserve],
    outcome: endings::count_ahead,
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
    /// The last few positions in which no jump was forced, the latest first.
    pauses: &'a [Position],
}

impl Case<'_> {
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
        Comparison::of(game, [&moves[0], &moves[1]], lines.map(|line| line.score))
    }

    fn of(game: &History, lines: [&[Move]; 2], scores: [Score; 2]) -> Comparison {
        let [better, played] = lines.map(|moves| Playout::new(game.position(), moves));
        Comparison { played, better, scores, pauses: recent_pauses(game) }
    }

    fn case(&self, angle: Angle) -> Case<'_> {
        let (mover, [better, played]) = (self.played.after(0).turn(), self.scores);
        let (pauses, margin) = (&self.pauses, better.value() - played.value());
        match angle {
            Angle::Allows => {
                Case { line: &self.played, other: Some(&self.better), winner: !mover, score: -played, margin, pauses }
            }
            _ => Case { line: &self.better, other: Some(&self.played), winner: mover, score: better, margin, pauses },
        }
    }

    /// The first cause that stands its trial, or else the verdict, or else only the line. Where the game is not at
    /// stake no trial can tell anything, and only a piece soon lost is worth a word.
    pub fn reason(&self, examiner: &mut Examiner, is_at_stake: bool) -> Reason {
        let (start, syllabus) = (self.played.after(0), syllabus(self.played.after(0)));
        let is_at_stake = is_at_stake && !is_lopsided(self.scores, start);
        let found = |(angle, detector): &(Angle, Detector)| {
            let angle = *angle;
            detector(&self.case(angle)).into_iter().map(move |claim| (angle, claim))
        };
        let (causes, verdicts): (Vec<_>, Vec<_>) =
            syllabus.against.iter().flat_map(found).partition(|(_, claim)| claim.motif.cause().is_some());
        let mut stands = |(angle, claim): &(Angle, Claim)| match claim.without {
            // Pieces won are counted, and need no trial.
            _ if claim.motif.wins_pieces() => is_at_stake || claim.plies <= PLAINLY,
            Some(position) if is_at_stake => {
                let trial = Trial::new(position, *angle, start, self.scores);
                examiner.confirms(&position, |score| trial.is_passed(score))
            }
            _ => is_at_stake,
        };
        let cause = causes.into_iter().take(MOST_TRIALS).find(|found| stands(found));
        let (allowed, missed) = (self.case(Angle::Allows), self.case(Angle::Misses));
        let was_lost = matches!(self.scores[0].verdict(), Verdict::Loss { .. });
        let (angle, claim) = cause
            .or_else(|| Some((Angle::Allows, allowed.quick_win()?)))
            .or_else(|| Some((Angle::Misses, missed.quick_win()?)))
            .or_else(|| verdicts.into_iter().next().filter(|_| is_at_stake))
            .or_else(|| Some((Angle::Allows, allowed.proved_win().filter(|_| is_at_stake && !was_lost)?)))
            .map_or((Angle::Allows, None), |(angle, claim)| (angle, Some(claim)));
        let case = self.case(angle);
        let outcome = (syllabus.outcome)(&case).into_iter().next();
        Reason::new(case.line, angle, claim, outcome).against(self.played.moves().first().copied())
    }
}

/// What a sound move achieves.
pub(super) fn in_favour(examiner: &mut Examiner, game: &History, assessment: &Assessment, chosen: Move) -> Reason {
    let (start, line) = (game.position(), assessment.line_of(chosen));
    let playout = Playout::new(start, &examiner.extended(game, line, PLIES_SHOWN));
    let case = Case {
        line: &playout,
        other: None,
        winner: start.turn(),
        score: line.score,
        margin: 0,
        pauses: &recent_pauses(game),
    };
    let is_lost = |line: &Line| matches!(line.score.verdict(), Verdict::Loss { .. });
    let saves_game = !is_lost(assessment.best()) && assessment.others().iter().all(is_lost) && !is_lost(line);
    let detected = syllabus(start).in_favour.iter().find_map(|detector| detector(&case).into_iter().next());
    // A move that gives a piece away needs its point explained, even where the end of the game is in sight.
    let is_shot = |claim: &Claim| matches!(claim.motif.cause(), Some(Cause::TwoForOne | Cause::Shot));
    let claim = (assessment.others().is_empty().then(|| Claim::new(Motif::NoChoice, 1)))
        .or_else(|| detected.clone().filter(is_shot))
        .or_else(|| case.quick_win())
        .or(detected)
        .or_else(|| case.proved_win())
        .or_else(|| saves_game.then(|| Claim::new(Motif::AvoidsProvedLoss, PLIES_SHOWN)));
    Reason::new(&playout, Angle::Achieves, claim, None)
}

/// What the first player achieves with the moves of `game` and then `last`.
pub(super) fn looking_back(examiner: &mut Examiner, game: &History, last: Move) -> Option<Reason> {
    let (start, rest) = (game.start(), examiner.after(game, last, Look::First));
    let score = game.moves().iter().rfold(rest.clone(), |line, step| line_through(*step, &line)).score;
    let line = &Playout::new(start, &[game.moves(), &examiner.extended(game, &rest, PLIES_SHOWN)].concat());
    let case = Case { line, other: None, winner: start.turn(), score, margin: 0, pauses: &[] };
    let first_of = |detector: &Detector| detector(&case).into_iter().next();
    let claim = (syllabus(start).solved_by.iter().chain(syllabus(start).in_favour).find_map(first_of))
        .or_else(|| case.quick_win())
        .or_else(|| case.proved_win())?;
    Some(Reason::new(line, Angle::Achieves, Some(claim), first_of(&syllabus(start).outcome)))
}

/// The best reply to a move. If that is proved to win, and the mover `had_chances`, the line goes on and says so.
pub(super) fn reply_to(examiner: &mut Examiner, game: &History, chosen: Move, had_chances: bool) -> Reason {
    let (start, best) = (game.position(), examiner.after(game, chosen, Look::First));
    let line = &Playout::new(start, &examiner.extended(game, &best, PLIES_SHOWN));
    let case = Case { line, other: None, winner: !start.turn(), score: -best.score, margin: 0, pauses: &[] };
    match case.quick_win().or_else(|| case.proved_win()).filter(|_| had_chances) {
        None => Reason::new(&Playout::new(start, &line.moves()[..line.pause_near(2)]), Angle::Allows, None, None),
        verdict => Reason::new(line, Angle::Allows, verdict, (syllabus(start).outcome)(&case).into_iter().next()),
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

/// Whether a checkers move loses no piece to the jumps that follow at once.
pub(super) fn looks_safe(position: &Position, step: Move) -> bool {
    let other = !position.turn();
    position.play(&step).is_some_and(|after| !can_force_lead(&after, other, lead(position, other) + 1, 0))
}
