//! Working through the open collection's set-up positions as exercises. Study's own game waits underneath.

use std::collections::HashSet;

use coach::problems::Problem;
use record::Record;
use rules::key::PositionKey;
use rules::{GameKind, History};
use store::Change;
use store::progress::{Attempt, Event, Progress};

use super::file::Renumbering;
use super::{Direction, OpenFile};
use crate::common::{Drill, Scene, Services, Status};
use crate::jobs::Job;
use crate::jobs::requests::PoseProblem;

pub struct Problems {
    /// The problem on the board, which hides the studied game. Set it to `None` to stop solving.
    pub solving: Option<Solving>,
    /// The problems that were solved with no hint and no wrong move, in whichever file.
    solved: HashSet<PositionKey>,
    services: Services,
}

pub struct Solving {
    /// The problem's index in the collection.
    pub index: usize,
    pub record: Record,
    /// What is on the board until the problem is posed.
    start: History,
    posing: Option<Job<PoseProblem>>,
    posed: Option<(Problem, Drill)>,
    /// Whether this try has been stored.
    is_recorded: bool,
    /// Whether an earlier try, since the problem was set, had a hint or a wrong move.
    was_helped: bool,
    /// These have a coach of their own, which may be long at building tables, and lets go of them when the solving
    /// stops.
    services: Services,
}

impl Solving {
    pub fn problem(&self) -> Option<&Problem> {
        self.posed.as_ref().map(|(problem, _)| problem)
    }

    pub fn is_clean(&self) -> bool {
        !self.was_helped && self.posed.as_ref().is_none_or(|(_, drill)| drill.is_clean())
    }

    pub fn drill(&self) -> Option<&Drill> {
        self.posed.as_ref().map(|(_, drill)| drill)
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        self.posed.as_mut().map(|(_, drill)| drill)
    }

    /// Puts the problem's position back on the board.
    pub fn restart(&mut self) {
        (self.was_helped, self.is_recorded) = (!self.is_clean(), false);
        self.posed.iter_mut().for_each(|(problem, drill)| *drill = Drill::new(problem.exercise(), &self.services));
    }

    pub(super) fn history(&self) -> &History {
        self.drill().map_or(&self.start, Drill::game)
    }

    pub(super) fn scene(&self) -> Scene {
        let Some((problem, drill)) = &self.posed else {
            let waiting = Status { headline: "Setting the problem…".into(), ..Status::default() };
            return Scene::of_game(&self.start, Problem::stated_solver(&self.record), waiting);
        };
        drill.scene(problem.solver, if self.is_clean() { "Solved!" } else { "Well done!" })
    }
}

impl Problems {
    pub(super) fn new(progress: &Progress, services: &Services) -> Problems {
        let mut problems = Problems { solving: None, solved: HashSet::new(), services: services.clone() };
        problems.take_in(progress);
        problems
    }

    pub(crate) fn take_in(&mut self, progress: &Progress) {
        let events = GameKind::ALL.iter().flat_map(|kind| progress.of(*kind).events());
        let solved = events
            .filter_map(|(_, event)| if let Event::Problem(key, Attempt::Solved) = event { Some(*key) } else { None });
        self.solved.extend(solved);
    }

    /// The index in the collection of the problem on the board.
    pub fn index(&self) -> Option<usize> {
        self.solving.as_ref().map(|solving| solving.index)
    }

    /// The share done of the endgame tables that a problem or a worksheet is waiting for.
    pub fn building_tables(&self) -> Option<f32> {
        self.services.building_tables()
    }

    pub fn is_solved(&self, file: &OpenFile, index: usize) -> bool {
        file.list().and_then(|list| list.problem(index)).is_some_and(|key| self.solved.contains(&key))
    }

    /// Starts with the first problem that is unsolved, from the studied game on.
    pub fn start(&mut self, file: &OpenFile) {
        let open = file.problems().find(|index| Some(*index) == file.listed() && !self.is_solved(file, *index));
        let first = open.or_else(|| self.next_unsolved(file, file.listed())).or_else(|| file.problems().next());
        first.into_iter().for_each(|index| self.pose(file, index));
    }

    pub fn pose(&mut self, file: &OpenFile, index: usize) {
        let Some(record) = file.list().and_then(|list| list.games().record(index)) else { return };
        let services = self.solving.take().map(|earlier| earlier.services).unwrap_or_else(|| {
            let mut services = self.services.clone();
            services.coach.release();
            services.coach = services.new_worker();
            services
        });
        let (start, posing) = (History::new(*record.start()), Some(services.coach.start(PoseProblem(record.clone()))));
        let (is_recorded, was_helped) = (false, false);
        self.solving = Some(Solving { index, record, start, posing, posed: None, is_recorded, was_helped, services });
    }

    /// Goes on to the next problem that is unsolved, or else back to the studied game.
    pub fn pose_next(&mut self, file: &OpenFile) {
        match self.next_unsolved(file, self.index()) {
            Some(next) => self.pose(file, next),
            None => self.solving = None,
        }
    }

    /// The next unsolved problem. The search comes round to the first again, but never to `from` itself.
    pub fn next_unsolved(&self, file: &OpenFile, from: Option<usize>) -> Option<usize> {
        let mut all = file.problems_beyond(from, Direction::Next).chain(file.problems());
        all.find(|index| Some(*index) != from && !self.is_solved(file, *index))
    }

    pub(super) fn renumber(&mut self, renumbering: Renumbering) {
        self.solving = self
            .solving
            .take()
            .and_then(|solving| Some(Solving { index: renumbering.apply(solving.index)?, ..solving }));
    }

    pub(super) fn collect(&mut self) {
        let Some(solving) = &mut self.solving else { return };
        if let Some(outcome) = Job::finish(&mut solving.posing) {
            let Some(problem) = self.services.answer_of(outcome).flatten() else {
                self.solving = None;
                return;
            };
            let drill = Drill::new(problem.exercise(), &solving.services);
            solving.posed = Some((problem, drill));
        }
        if solving.drill().is_some_and(Drill::is_done) && !solving.is_recorded {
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
