//! Working through the open collection's set-up positions as exercises. Study's own game waits underneath.

use std::collections::HashSet;

use coach::problems::Problem;
use record::Record;
use rules::key::PositionKey;
use rules::{GameKind, History};
use store::Change;
use store::progress::{Attempt, Event, Progress};

use super::{Study, Way};
use crate::common::{Drill, Services};
use crate::jobs::Job;
use crate::jobs::requests::PoseProblem;

pub struct Solving {
    /// The problem's place in the collection.
    pub index: usize,
    pub record: Record,
    /// On the board until the problem is posed.
    pub(super) start: History,
    posing: Option<Job<PoseProblem>>,
    pub(super) posed: Option<(Problem, Drill)>,
    /// Whether this try has been stored.
    is_recorded: bool,
    /// Whether an earlier try, since the problem was set, had a hint or a wrong move.
    was_helped: bool,
    /// With a coach of its own, which may be long at building tables, and lets go of them when the solving stops.
    services: Services,
}

impl Solving {
    pub fn problem(&self) -> Option<&Problem> {
        self.posed.as_ref().map(|(problem, _)| problem)
    }

    pub fn is_clean(&self) -> bool {
        !self.was_helped && self.posed.as_ref().is_none_or(|(_, drill)| drill.is_clean())
    }
}

/// The problems that were solved with no hint and no wrong move, in whichever file.
pub(super) fn solved_in(progress: &Progress) -> HashSet<PositionKey> {
    let events = GameKind::ALL.iter().flat_map(|kind| progress.of(*kind).events());
    events
        .filter_map(|(_, event)| if let Event::Problem(key, Attempt::Solved) = event { Some(*key) } else { None })
        .collect()
}

impl Study {
    pub fn solving(&self) -> Option<&Solving> {
        self.solving.as_ref()
    }

    /// The share done of the endgame tables that a problem or a worksheet is waiting for.
    pub fn building_tables(&self) -> Option<f32> {
        self.services.building_tables()
    }

    /// The games found that are problems.
    pub fn problems(&self) -> impl Iterator<Item = usize> {
        self.problems_beyond(None, Way::Next)
    }

    pub fn is_solved(&self, index: usize) -> bool {
        self.list().and_then(|list| list.problem(index)).is_some_and(|key| self.solved.contains(&key))
    }

    /// Starts with the first that is unsolved, from the open game on.
    pub fn start_solving(&mut self) {
        let open = self.problems().find(|index| Some(*index) == self.listed && !self.is_solved(*index));
        let first = open.or_else(|| self.next_unsolved(self.listed)).or_else(|| self.problems().next());
        first.into_iter().for_each(|index| self.pose(index));
    }

    pub fn stop_solving(&mut self) {
        self.solving = None;
    }

    pub fn pose(&mut self, index: usize) {
        let Some(record) = self.list().and_then(|list| list.games().record(index)) else { return };
        let (asked, start) = (record.clone(), History::new(*record.start()));
        let services = self.solving.take().map(|earlier| earlier.services).unwrap_or_else(|| {
            let mut services = self.services.clone();
            services.coach.release();
            services.coach = services.new_worker();
            services
        });
        let posing = Some(services.coach.start(PoseProblem(asked)));
        self.solving = Some(Solving {
            index,
            record,
            start,
            posing,
            posed: None,
            is_recorded: false,
            was_helped: false,
            services,
        });
    }

    /// Puts the problem's position back on the board.
    pub fn restart_problem(&mut self) {
        let Some(solving) = &mut self.solving else { return };
        (solving.was_helped, solving.is_recorded) = (!solving.is_clean(), false);
        solving
            .posed
            .iter_mut()
            .for_each(|(problem, drill)| *drill = Drill::new(problem.exercise(), &solving.services));
    }

    /// Goes on to the next that is unsolved, or else back to Study's game.
    pub fn pose_next(&mut self) {
        match self.next_unsolved(self.solving().map(|solving| solving.index)) {
            Some(next) => self.pose(next),
            None => self.stop_solving(),
        }
    }

    /// It comes round to the first again, but never to `from` itself.
    pub fn next_unsolved(&self, from: Option<usize>) -> Option<usize> {
        let mut all = self.problems_beyond(from, Way::Next).chain(self.problems());
        all.find(|index| Some(*index) != from && !self.is_solved(*index))
    }

    pub(super) fn problems_beyond(&self, from: Option<usize>, way: Way) -> impl Iterator<Item = usize> {
        self.list.iter().flat_map(move |list| list.beyond(from, way).filter(|index| list.problem(*index).is_some()))
    }

    pub(super) fn renumber_problem(&mut self, renumber: impl Fn(usize) -> Option<usize>) {
        self.solving =
            self.solving.take().and_then(|solving| Some(Solving { index: renumber(solving.index)?, ..solving }));
    }

    pub(super) fn collect_problem(&mut self) {
        let Some(solving) = &mut self.solving else { return };
        if let Some(outcome) = Job::finish(&mut solving.posing) {
            let Some(problem) = self.services.answer_of(outcome).flatten() else { return self.stop_solving() };
            let drill = Drill::new(problem.exercise(), &solving.services);
            solving.posed = Some((problem, drill));
        }
        if solving.posed.as_ref().is_some_and(|(_, drill)| drill.is_done()) && !solving.is_recorded {
            let (start, attempt) =
                (solving.record.start(), if solving.is_clean() { Attempt::Solved } else { Attempt::Missed });
            // The file takes in the events that it lacks, so the others need not be to hand.
            let mut news = Progress::default();
            news.add(start.game(), Event::Problem(start.stable_key(), attempt), self.services.clock().now());
            self.services.saves.save(Change::Progress(news));
            self.solved.extend((attempt == Attempt::Solved).then(|| start.stable_key()));
            solving.is_recorded = true;
        }
    }
}
