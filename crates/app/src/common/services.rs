//! What a session is given to run on, and what it gives each mode in turn.

use std::sync::{Arc, Mutex};

use engine::{BuildProgress, Tables};
use platform::{Clock, Files, Folders};

use super::{Notices, Saves};
use crate::jobs::{Failure, Processor, Resources, Runner, Waker, Worker};

/// All that a session knows of the system that it runs on.
#[derive(Clone)]
pub struct Platform {
    pub files: Files,
    /// With no folders, nothing is stored.
    pub home: Option<Folders>,
    pub clock: Clock,
    pub runner: Arc<dyn Runner>,
    pub tables: Tables,
    pub waker: Waker,
}

impl Platform {
    pub(crate) fn resources(&self) -> Resources {
        Resources::new(self.files.clone(), self.clock.clone(), self.tables.clone())
    }

    pub(crate) fn new_worker(&self, processor: &Processor) -> Worker {
        Worker::new(self.runner.open_queue(self.resources()), processor.clone())
    }
}

#[derive(Clone)]
pub struct Services {
    pub platform: Platform,
    pub notices: Notices,
    pub saves: Saves,
    /// The worker for the coach's short answers, which someone is waiting for.
    pub coach: Worker,
    pub analyst: Worker,
    /// The worker for the reviews in Study, which take seconds, so that no hint waits behind one.
    pub reviewer: Worker,
    pub processor: Processor,
    building: Arc<Mutex<Option<BuildProgress>>>,
}

impl Services {
    /// `store_worker` is the one that has the player's store.
    pub fn new(mut platform: Platform, store_worker: Worker) -> Services {
        let (processor, building) = (Processor::default(), Arc::<Mutex<_>>::default());
        let (shown, wake) = (building.clone(), platform.waker.clone());
        platform.tables = platform.tables.reporting_to(move |progress| {
            if let Ok(mut shown) = shown.lock() {
                *shown = progress;
            }
            wake();
        });
        let [coach, analyst, reviewer] = [(); 3].map(|()| platform.new_worker(&processor));
        let notices = Notices::new(&platform.waker);
        Services {
            saves: Saves::new(store_worker, &notices),
            platform,
            notices,
            coach,
            analyst,
            reviewer,
            processor,
            building,
        }
    }

    pub fn files(&self) -> &Files {
        &self.platform.files
    }

    pub fn clock(&self) -> &Clock {
        &self.platform.clock
    }

    /// The share done, while an engine builds the endgame tables that a problem needs.
    pub fn building_tables(&self) -> Option<f32> {
        self.building.lock().ok()?.map(BuildProgress::fraction)
    }

    /// A worker for what must not wait behind the shared workers'. It ends with its last job.
    pub fn new_worker(&self) -> Worker {
        self.platform.new_worker(&self.processor)
    }

    /// The coach's answer. If its job failed, the player is told.
    pub(crate) fn answer_of<T>(&self, outcome: Result<T, Failure>) -> Option<T> {
        outcome.map_err(|failure| self.notices.warn(format!("The coach could not answer: {failure}."))).ok()
    }
}
