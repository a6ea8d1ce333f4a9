//! Requests for the coach.

use coach::endings::EndingKind;
use coach::exercise::{Answer, Exercise};
use coach::problems::Problem;
use coach::{Effort, JudgedMove, Reason, Review, advice, what_if};
use record::Record;
use rules::{GameKind, History, Move, Stop};
use serde::{Deserialize, Serialize};

use crate::jobs::{Request, Resources};

/// The review so far is sent each time that this much more is done. A copy for every move would not be linear.
const REPORT_EVERY: f32 = 0.02;

/// Help during a game.
#[derive(Serialize, Deserialize)]
pub enum Advise {
    Hint(History),
    /// What is wrong with the last move, if much is.
    SafetyNet(History),
}

impl Request for Advise {
    type Answer = Option<Reason>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        match self {
            Advise::Hint(game) => advice::hint(resources.engine(), &game, Effort::ADVICE, stop),
            Advise::SafetyNet(game) => advice::blunder(resources.engine(), &game, Effort::ADVICE, stop),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReviewGame {
    pub record: Record,
    pub effort: Effort,
    /// Whether to report the share that is done, with the review so far.
    pub is_watched: bool,
}

impl Request for ReviewGame {
    type Answer = Option<Review>;
    type Progress = (f32, Review);

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn((f32, Review))) -> Self::Answer {
        let mut reported = 0.0;
        Review::of(resources.engine(), &self.record, self.effort, stop, |share, so_far| {
            if self.is_watched && share - reported >= REPORT_EVERY {
                reported = share;
                report((share, so_far.clone()));
            }
        })
    }
}

/// What if this move were played?
#[derive(Serialize, Deserialize)]
pub struct JudgeMove {
    pub game: History,
    pub chosen: Move,
    /// The move that was really played there, as a review judged it.
    pub reviewed: Option<JudgedMove>,
}

impl Request for JudgeMove {
    type Answer = Option<JudgedMove>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        what_if(resources.engine(), &self.game, self.chosen, self.reviewed.as_ref(), Effort::ADVICE, stop)
    }
}

#[derive(Serialize, Deserialize)]
pub struct JudgeAttempt {
    pub exercise: Exercise,
    pub game: History,
    pub chosen: Move,
}

impl Request for JudgeAttempt {
    type Answer = Answer;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        self.exercise.judge(resources.engine(), &self.game, self.chosen, Effort::ADVICE, stop)
    }
}

#[derive(Serialize, Deserialize)]
pub struct HintAtExercise {
    pub exercise: Exercise,
    pub game: History,
}

impl Request for HintAtExercise {
    type Answer = Option<Move>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        self.exercise.hint(resources.engine(), &self.game, stop)
    }
}

/// A fresh position, of the kind of ending with this id.
#[derive(Serialize, Deserialize)]
pub struct FindEnding {
    pub game: GameKind,
    pub id: String,
    pub seed: u64,
}

impl Request for FindEnding {
    type Answer = Option<Exercise>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        EndingKind::all(self.game).iter().find(|kind| kind.id == self.id)?.fresh(resources.engine(), self.seed, stop)
    }
}

#[derive(Serialize, Deserialize)]
pub struct PoseProblem(pub Record);

impl Request for PoseProblem {
    type Answer = Option<Problem>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        Problem::of(resources.engine(), &self.0, stop)
    }
}
