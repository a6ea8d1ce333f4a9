//! A poor move beside a better one, and the difference between them.

use engine::{Line, Score, Verdict};
use rules::{History, Move, Position};

use super::syllabus::{Detector, syllabus};
use super::{Case, PLAINLY, Rival, Trial, gap, jumps, recent_pauses, tally};
use crate::grading::examiner::Examiner;
use crate::grading::grade::is_lopsided;
use crate::grading::{Assessment, Grade};
use crate::reasons::claim::{Angle, Cause, Claim};
use crate::reasons::motif::Motif;
use crate::reasons::playout::Playout;
use crate::reasons::reason::Reason;

/// The most claims that are put on trial for one move.
const MOST_TRIALS: usize = 24;

pub(crate) struct Comparison {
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
        Comparison::beside(
            examiner,
            game,
            assessment,
            assessment.others().iter().find(is_alike).unwrap_or(best),
            played,
        )
    }

    pub(super) fn beside(
        examiner: &mut Examiner,
        game: &History,
        assessment: &Assessment,
        better: &Line,
        played: Move,
    ) -> Comparison {
        let (start, lines) = (game.position(), [better, assessment.line_of(played)]);
        let moves = lines.map(|line| examiner.extended(game, line, syllabus(start).plies));
        let rivals = Rival::all(assessment, lines[0]);
        Comparison { rivals, ..Comparison::of(game, [&moves[0], &moves[1]], lines.map(|line| line.score)) }
    }

    pub(super) fn of(game: &History, lines: [&[Move]; 2], scores: [Score; 2]) -> Comparison {
        let [better, played] = lines.map(|moves| Playout::new(game.position(), moves));
        Comparison { played, better, scores, pauses: recent_pauses(game), rivals: Vec::new() }
    }

    pub(super) fn case(&self, angle: Angle) -> Case<'_> {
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
        let reason = self.telling(angle.unwrap_or(Angle::Allows), claim);
        // A piece lost needs no more said, and some faults are already about the better move.
        let is_whole = reason.claim.as_ref().is_some_and(|claim| {
            let is_missed = reason.angle == Angle::Misses && claim.motif != Motif::WinsPiece;
            is_missed
                || claim.costs_pieces()
                || matches!(claim.motif, Motif::Contested | Motif::WrongOrder | Motif::Urgent)
        });
        // The line of a like move may stand in for that of the move that is named.
        let is_alike = self
            .better
            .moves()
            .first()
            .zip(self.played.moves().first())
            .is_some_and(|(a, b)| jumps::is_same_chain(*a, *b));
        let merit = (!is_whole && !is_alike).then(|| self.merit(reason.claim.as_ref())).flatten();
        reason.unlike(merit.map(|merit| self.case(Angle::Misses).reason(Angle::Achieves, Some(merit), None)))
    }

    /// What the better move does and the move played does not, unless its fault says just that.
    pub(super) fn merit(&self, fault: Option<&Claim>) -> Option<Claim> {
        let (case, left) = (self.case(Angle::Misses), fault.filter(|fault| fault.motif == Motif::LeavesJump));
        let mut merits = syllabus(case.start()).merits.iter().flat_map(|detector| case.claims(detector));
        merits.find(|merit| left.is_none_or(|left| left.key != merit.key))
    }

    /// The first fault of the move played that shows on the board within a few moves, and so needs no trial.
    pub(super) fn plain_fault(&self) -> Option<(Angle, Claim)> {
        let syllabus = syllabus(self.played.after(0));
        let is_plain = |(angle, claim): &(Angle, Claim)| match claim.motif {
            Motif::ChainTooLong | Motif::ChainTooShort | Motif::KeepsReserve | Motif::SpendsSafeMove => true,
            _ if *angle != Angle::Allows => false,
            Motif::Crowning | Motif::TradeAhead => claim.plies <= PLAINLY,
            Motif::WrongOrder | Motif::Urgent | Motif::Blockade => true,
            _ => claim.is_weighed || claim.costs_pieces() && claim.plies <= 2 * PLAINLY,
        };
        syllabus.against.iter().chain(syllabus.faint_blame).flat_map(|entry| self.found(entry)).find(is_plain)
    }

    fn found(&self, &(angle, detector): &(Angle, Detector)) -> Vec<(Angle, Claim)> {
        self.case(angle).claims(&detector).into_iter().map(|claim| (angle, claim)).collect()
    }

    /// The first fault on one of these topics that stands its trial, whether or not it is the plainest.
    pub fn reason_on(&self, examiner: &mut Examiner, topics: &[Cause]) -> Option<Reason> {
        let syllabus = syllabus(self.played.after(0));
        let found = |(angle, detector): &(Angle, Detector)| {
            let (angle, case) = (*angle, self.case(*angle));
            let counted = move |claim: Claim| tally::borne_out(&case, claim.clone()).unwrap_or(claim);
            Vec::from_iter(self.case(angle).findings(detector).map(counted).map(|claim| (angle, claim)))
        };
        let claims = syllabus.against.iter().chain(syllabus.faint_blame).chain(syllabus.on_topic).flat_map(found);
        let mut wanted = claims.filter(|(_, claim)| claim.motif.cause().is_some_and(|cause| topics.contains(&cause)));
        let (angle, claim) = wanted.find(|(angle, claim)| {
            claim.motif.wins_pieces()
                || claim.without.is_none_or(|without| self.stands_trial(examiner, *angle, without))
        })?;
        Some(self.telling(angle, Some(claim)))
    }

    pub(super) fn telling(&self, angle: Angle, claim: Option<Claim>) -> Reason {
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
    pub(super) fn difference(&self, examiner: &mut Examiner, is_at_stake: bool) -> Option<(Angle, Claim)> {
        let (start, syllabus) = (self.played.after(0), syllabus(self.played.after(0)));
        let is_at_stake = is_at_stake && !is_lopsided(self.scores, start);
        let found = |entry: &(Angle, Detector)| self.found(entry);
        let (causes, verdicts): (Vec<_>, Vec<_>) =
            syllabus.against.iter().flat_map(found).partition(|(_, claim)| claim.motif.cause().is_some());
        let is_counted = |claim: &Claim| {
            claim.contrast.is_some()
                || claim.is_weighed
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
        let is_worth_a_word = |(_, claim): &(Angle, Claim)| is_at_stake || claim.is_weighed || !was_lost;
        cause
            .or_else(|| verdicts.iter().find(|(_, claim)| claim.plies <= 2 * PLAINLY).cloned())
            .or_else(|| syllabus.faint_blame.iter().flat_map(found).find(is_worth_a_word))
            .or_else(|| verdicts.into_iter().next())
            .or_else(|| Some((Angle::Allows, allowed.quick_win()?)))
            .or_else(|| Some((Angle::Misses, missed.quick_win()?)))
            .or_else(|| Some((Angle::Allows, allowed.proved_win().filter(|_| is_at_stake && !was_lost)?)))
    }
}
