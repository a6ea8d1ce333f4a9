//! What a worker has to carry out requests with.

use std::num::NonZeroUsize;
use std::time::Duration;

use engine::search::HashSize;
use engine::{Engine, Limits, Tables};
use platform::{Clock, Files};
use serde::{Deserialize, Serialize};
use store::PlayerStore;
use store::settings::Settings;

pub struct Resources {
    pub files: Files,
    pub clock: Clock,
    pub tables: Tables,
    /// The player's store, which only one worker of a session has.
    pub store: Option<PlayerStore>,
    /// If set, a search that would be limited by time gets so many nodes on one thread, and so is the same every time.
    pub nodes_for_time: Option<u64>,
    pub new_engine: fn(Tables) -> Engine,
    engine: Option<Engine>,
}

/// What the player lets full strength and analysis use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct EngineSize {
    threads: NonZeroUsize,
    hash_size: HashSize,
}

impl From<&Settings> for EngineSize {
    fn from(settings: &Settings) -> EngineSize {
        EngineSize { threads: settings.threads, hash_size: settings.hash_size }
    }
}

impl Resources {
    pub fn new(files: Files, clock: Clock, tables: Tables) -> Resources {
        let new_engine = Engine::with_tables;
        Resources { files, clock, tables, store: None, nodes_for_time: None, new_engine, engine: None }
    }

    /// The worker's engine, which is made when it is first needed.
    pub fn engine(&mut self) -> &mut Engine {
        self.engine.get_or_insert_with(|| (self.new_engine)(self.tables.clone()))
    }

    pub(crate) fn engine_of(&mut self, size: EngineSize) -> &mut Engine {
        let threads = if self.nodes_for_time.is_some() { NonZeroUsize::MIN } else { size.threads };
        let engine = self.engine();
        engine.set_threads(threads);
        engine.set_hash_size(size.hash_size);
        engine
    }

    pub fn release_engine(&mut self) {
        self.engine = None;
    }

    /// The limits for a search that is to take this long.
    pub fn limits(&self, time: Duration) -> Limits {
        self.nodes_for_time.map_or(Limits::NONE.time(time), |nodes| Limits::NONE.nodes(nodes))
    }
}
