//! What the three modes are built from. Nothing here knows of a mode.

mod analysis;
mod clock;
mod demo;
mod disk;
mod drill;
mod job;
mod notice;
mod processor;
mod scene;
mod status;
mod words;
mod worker;

use std::sync::{Arc, Mutex};

use engine::{BuildProgress, Engine, Tables};

pub use self::analysis::{Analysis, Search};
pub use self::clock::{Pause, Tick, sooner};
pub use self::demo::{Demos, time_to_take_in};
pub use self::disk::Disk;
pub use self::drill::{Drill, Phase};
pub use self::job::{Failure, Job, Waker};
pub use self::notice::{Notice, Notices, Serial};
pub use self::processor::Processor;
pub use self::scene::{Arrow, DemoSteps, EvaluationBar, HintShown, Input, Plate, Played, Scene, Tone};
pub use self::status::{Status, draw_counts, short_name};
pub use self::words::{RESULTS, ending_text, grade_name, heading, move_text, result_text, score_line, sentence};
pub use self::worker::Worker;

/// The threads and the ways out that every mode is given.
#[derive(Clone)]
pub struct Services {
    pub waker: Waker,
    pub notices: Notices,
    pub disk: Disk,
    /// For the coach's short answers, which someone is waiting for.
    pub coach: Worker,
    pub analyst: Worker,
    pub processor: Processor,
    tables: Tables,
    building: Arc<Mutex<Option<BuildProgress>>>,
}

impl Services {
    pub fn new(waker: Waker, notices: Notices, disk: Disk, tables: Tables) -> Services {
        let (processor, building) = (Processor::default(), Arc::<Mutex<_>>::default());
        let (shown, wake) = (building.clone(), waker.clone());
        let tables = tables.reporting_to(move |progress| {
            if let Ok(mut shown) = shown.lock() {
                *shown = progress;
            }
            wake();
        });
        let [coach, analyst] = [(); 2].map(|()| worker_on(&tables, &processor, &waker));
        Services { waker, notices, disk, coach, analyst, processor, tables, building }
    }

    /// The share done, while an engine builds the endgame tables that a problem needs.
    pub fn building_tables(&self) -> Option<f32> {
        self.building.lock().ok()?.map(BuildProgress::fraction)
    }

    /// Another thread with an engine of its own, for work that must not wait behind the shared ones.
    pub fn new_worker(&self) -> Worker {
        worker_on(&self.tables, &self.processor, &self.waker)
    }

    /// The coach's answer. If its job failed, the player is told.
    pub fn answer_of<T>(&self, outcome: Result<T, Failure>) -> Option<T> {
        outcome.map_err(|failure| self.notices.warn(format!("The coach could not answer: {failure}."))).ok()
    }
}

fn worker_on(tables: &Tables, processor: &Processor, waker: &Waker) -> Worker {
    let tables = tables.clone();
    Worker::new(waker, processor, move || Engine::with_tables(tables.clone()))
}
