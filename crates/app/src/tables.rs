//! Building the larger endgame tables while play goes on.

use super::common::{Services, sentence};
use super::jobs::Job;
use super::jobs::requests::{BuildTables, PrepareTables};

pub struct TableBuilder {
    services: Services,
    preparing: Option<Job<PrepareTables>>,
    job: Option<Job<BuildTables>>,
    /// The pieces of the last build that was asked for, and how far it had got, until it is done.
    unfinished: Option<(u8, f32)>,
}

impl TableBuilder {
    pub(super) fn new(services: &Services) -> TableBuilder {
        TableBuilder { services: services.clone(), preparing: None, job: None, unfinished: None }
    }

    /// Carries on with the other's build.
    pub(super) fn take_over(&mut self, other: TableBuilder) {
        (self.preparing, self.job, self.unfinished) = (other.preparing, other.job, other.unfinished);
    }

    /// Starts to load the tables that are built, in the background.
    pub fn prepare(&mut self) {
        self.preparing = Some(self.services.new_worker().start_quietly(PrepareTables));
    }

    pub fn pieces_built(&self) -> u8 {
        self.services.platform.tables.pieces_built()
    }

    pub fn is_building(&self) -> bool {
        self.job.is_some()
    }

    /// The pieces and the share done of a build that is running or was cancelled.
    pub fn unfinished(&self) -> Option<(u8, f32)> {
        self.unfinished
    }

    /// Starts a build, or carries on with one that was cancelled, even in an earlier run.
    pub fn build(&mut self, pieces: u8) {
        self.unfinished = self.unfinished.filter(|(earlier, _)| *earlier == pieces).or(Some((pieces, 0.0)));
        self.job = Some(self.services.new_worker().start_quietly(BuildTables { pieces }));
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }

    pub(super) fn collect(&mut self) {
        Job::finish(&mut self.preparing);
        let Some((pieces, done)) = &mut self.unfinished else { return };
        let (answer, notices) = (Job::finish(&mut self.job), &self.services.notices);
        *done = self.job.as_ref().and_then(Job::progress).copied().unwrap_or(*done);
        match answer {
            Some(Ok(Ok(()))) => {
                notices.tell(format!("The {pieces}-piece endgame tables are ready."));
                self.unfinished = None;
            }
            Some(Ok(Err(error))) => notices.warn(sentence(error)),
            Some(Err(failure)) => notices.warn(format!("The endgame tables could not be built: {failure}.")),
            None => {}
        }
    }
}
