//! An index of positions, made in the background.

use std::sync::Arc;

use record::PositionIndex;
use rules::Stop;

use crate::common::{Job, Services};

/// The default has not been begun.
#[derive(Default)]
pub(super) struct Indexing {
    job: Option<Job<Option<PositionIndex>>>,
    pub index: Option<Arc<PositionIndex>>,
}

impl Indexing {
    /// Begins the work that `plan` gives, or collects it. Says whether the index has just come.
    pub fn advance<W>(&mut self, services: &Services, plan: impl FnOnce() -> W) -> bool
    where
        W: FnOnce(&Stop) -> Option<PositionIndex> + Send + 'static,
    {
        if self.index.is_none() && self.job.is_none() {
            let work = plan();
            self.job = Some(Job::spawn(&services.waker, move |errand| work(&errand.stop)));
        }
        let Some(outcome) = Job::finish(&mut self.job) else { return false };
        let warn = |failure| services.notices.warn(format!("The indexing of the games failed: {failure}."));
        self.index = Some(Arc::new(outcome.map_err(warn).ok().flatten().unwrap_or_default()));
        true
    }
}
