//! An index of positions, made in the background.

use std::sync::Arc;

use record::PositionIndex;

use crate::common::Services;
use crate::jobs::Job;
use crate::jobs::requests::IndexGames;

/// The default has not been begun.
#[derive(Default)]
pub(super) struct Indexing {
    job: Option<Job<IndexGames>>,
    pub index: Option<Arc<PositionIndex>>,
}

impl Indexing {
    /// Begins to index the games, or collects the index. Says whether it has just come.
    pub fn advance(&mut self, services: &Services, games: IndexGames) -> bool {
        if self.index.is_none() && self.job.is_none() {
            self.job = Some(services.new_worker().start_quietly(games));
        }
        let Some(outcome) = Job::finish(&mut self.job) else { return false };
        let warn = |failure| services.notices.warn(format!("The indexing of the games failed: {failure}."));
        self.index = Some(Arc::new(outcome.map_err(warn).ok().flatten().unwrap_or_default()));
        true
    }
}
