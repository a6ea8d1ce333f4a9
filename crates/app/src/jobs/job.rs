//! The asking end of a request.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use rules::Stop;
use serde::{Deserialize, Serialize};

use super::{AnyReply, Message, Queue, Reply};

/// Why a job has no answer: it panicked, or its worker could not start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub(super) String);

/// The only way to one request's answer. Dropping it stops the work and discards whatever that still sends, so an
/// answer to a question that is no longer asked cannot arrive.
pub struct Job<R: Message> {
    pub(super) stop: Stop,
    pub(super) replies: Receiver<Result<AnyReply, Failure>>,
    pub(super) queue: Arc<dyn Queue>,
    pub(super) progress: Option<R::Progress>,
}

impl<R: Message> Job<R> {
    /// Reads the news. The answer comes once, and the job is then to be dropped.
    pub fn poll(&mut self) -> Option<Result<R::Answer, Failure>> {
        loop {
            let reply = match self.replies.try_recv() {
                Err(TryRecvError::Empty) => return None,
                reply => reply.ok(),
            };
            if let Some(answer) = self.take_in(reply) {
                return Some(answer);
            }
        }
    }

    /// Blocks until the answer comes.
    pub fn wait(mut self) -> Result<R::Answer, Failure> {
        self.queue.catch_up();
        loop {
            if let Some(answer) = self.take_in(self.replies.recv().ok()) {
                return answer;
            }
        }
    }

    /// Polls the job in a slot, and empties the slot when the answer comes.
    pub fn finish(slot: &mut Option<Job<R>>) -> Option<Result<R::Answer, Failure>> {
        let answer = slot.as_mut()?.poll()?;
        *slot = None;
        Some(answer)
    }

    /// Whether the work has been told to stop, while its answer is still wanted.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// Takes the latest progress, so that each report is seen once.
    pub(crate) fn take_progress(&mut self) -> Option<R::Progress> {
        self.progress.take()
    }

    /// The latest progress that [`Job::poll`] has read.
    pub fn progress(&self) -> Option<&R::Progress> {
        self.progress.as_ref()
    }

    /// `reply` is `None` if the worker is gone.
    fn take_in(&mut self, reply: Option<Result<AnyReply, Failure>>) -> Option<Result<R::Answer, Failure>> {
        let reply = reply.unwrap_or_else(|| Err(Failure("its thread could not be started".into())));
        match reply.map(R::read).transpose()? {
            Ok(Reply::Progress(progress)) => {
                self.progress = Some(progress);
                None
            }
            Ok(Reply::Answer(answer)) => Some(Ok(answer)),
            Err(failure) => Some(Err(failure)),
        }
    }
}

impl<R: Message> Drop for Job<R> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}
