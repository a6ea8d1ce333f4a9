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

    /// The worker's engine for the coach, made when it is first needed. It has no book: the book proves one winning move
    /// among several, and beside it the others' estimates would look like errors.
    pub fn engine(&mut self) -> &mut Engine {
        let engine = self.engine.get_or_insert_with(|| (self.new_engine)(self.tables.clone()));
        engine.set_uses_book(false);
        engine
    }

    /// The same engine for the opponent and analysis, which have the book.
    pub(crate) fn engine_of(&mut self, size: EngineSize) -> &mut Engine {
        let threads = if self.nodes_for_time.is_some() { NonZeroUsize::MIN } else { size.threads };
        let engine = self.engine();
        engine.set_threads(threads);
        engine.set_hash_size(size.hash_size);
        engine.set_uses_book(true);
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

#[cfg(test)]
mod tests {
    use rules::{History, Stop};

    use super::*;

    #[test]
    fn analysis_has_the_proved_openings_and_the_coach_never_inherits_them() {
        let lost = testing::position(testing::PROVED_LOST);
        let is_proved = |engine: &mut Engine| {
            let report = engine.analyse(&History::new(lost), Limits::NONE.depth(2), &Stop::new(), |_| {});
            report.lines[0].score.is_proved()
        };
        let mut resources = crate::testing::platform(None).resources();
        assert!(is_proved(resources.engine_of(EngineSize::from(&Settings::default()))));
        assert!(!is_proved(resources.engine()));
    }
}
