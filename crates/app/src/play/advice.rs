//! The coach during a game: hints and the safety net.

use coach::Reason;
use rules::History;
use store::Aid;

use super::Play;
use crate::common::{HintShown, Services, Tick};
use crate::jobs::Job;
use crate::jobs::requests::Advise;

#[derive(Default)]
pub(super) struct Advice {
    hint: Option<CoachQuery>,
    /// Whether the hint has been asked for a second time.
    shows_move: bool,
    /// The safety net's look at the player's last move.
    check: Option<CoachQuery>,
}

/// A question put to the coach about one moment of the game.
struct CoachQuery {
    game: History,
    job: Option<Job<Advise>>,
    answer: Option<Reason>,
}

impl CoachQuery {
    fn start(question: fn(History) -> Advise, game: &History, services: &Services) -> CoachQuery {
        CoachQuery {
            game: game.clone(),
            job: Some(services.coach.start_and_release(question(game.clone()))),
            answer: None,
        }
    }

    fn collect(&mut self, services: &Services) {
        if let Some(outcome) = Job::finish(&mut self.job) {
            self.answer = services.answer_of(outcome).flatten();
        }
    }

    /// Whether it has something to say, or may yet.
    fn is_open(&self) -> bool {
        self.job.is_some() || self.answer.is_some()
    }
}

impl Play {
    pub fn can_hint(&self) -> bool {
        self.game.awaits_person()
            && self.game.has_help(self.game.turn())
            && self.colour_draw.is_none()
            && matches!(self.hint(), None | Some(HintShown::Piece(_)))
    }

    /// The first call shows the piece, and the second the move.
    pub fn ask_hint(&mut self) {
        if self.can_hint() {
            self.note_aid(Aid::Hint);
            self.advice.shows_move = self.hint().is_some();
            if !self.advice.shows_move {
                self.advice.hint = Some(CoachQuery::start(Advise::Hint, self.game.history(), &self.services));
            }
        }
    }

    pub fn hint(&self) -> Option<HintShown<'_>> {
        let hint = self.current(&self.advice.hint).filter(|_| self.game.awaits_person())?;
        Some(match hint.answer.as_ref().and_then(|reason| Some((*reason.line.first()?, reason))) {
            None => HintShown::Thinking,
            Some((best, reason)) if self.advice.shows_move => HintShown::Move(best, Some(reason)),
            Some((best, _)) => HintShown::Piece(best),
        })
    }

    /// What is wrong with the player's last move, while the safety net offers to take it back.
    pub fn caught_blunder(&self) -> Option<&Reason> {
        self.current(&self.advice.check)?.answer.as_ref()
    }

    /// Declines the safety net's offer.
    pub fn stand_by_move(&mut self) {
        self.advice.check.iter_mut().for_each(|check| check.answer = None);
        self.demos.end();
    }

    /// Whether the safety net keeps the computer from moving.
    pub fn is_checking_move(&self) -> bool {
        self.advice.check.as_ref().is_some_and(CoachQuery::is_open)
    }

    pub(super) fn collect_advice(&mut self, tick: Tick) {
        let (Advice { hint, check, .. }, game) = (&mut self.advice, self.game.history());
        hint.iter_mut().for_each(|hint| hint.collect(&self.services));
        hint.take_if(|hint| !tick.is_shown || hint.game != *game || !hint.is_open());

        let is_due = tick.settings.safety_net && self.game.awaits_computer() && self.game.can_undo();
        check.take_if(|check| !is_due || check.game != *game);
        if is_due {
            check
                .get_or_insert_with(|| CoachQuery::start(Advise::SafetyNet, game, &self.services))
                .collect(&self.services);
        }
    }

    /// The query, if it is about the position on the board.
    fn current<'a>(&self, query: &'a Option<CoachQuery>) -> Option<&'a CoachQuery> {
        query.as_ref().filter(|query| query.game == *self.game.history())
    }
}
