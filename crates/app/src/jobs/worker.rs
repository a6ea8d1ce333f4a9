//! A queue of requests, with an engine of its own.

use std::sync::Arc;
use std::sync::mpsc::channel;

use rules::Stop;

use super::processor::{Claim, Processor};
use super::requests::ReleaseEngine;
use super::runner::ReturnPath;
use super::{Job, Message, Order, Queue};

/// Carries out requests one after another. Its clones share the queue.
#[derive(Clone)]
pub struct Worker {
    queue: Arc<dyn Queue>,
    processor: Processor,
}

impl Worker {
    pub fn new(queue: Arc<dyn Queue>, processor: Processor) -> Worker {
        Worker { queue, processor }
    }

    /// Starts work that somebody waits for, and stops any idle-time work.
    pub fn start<R: Message>(&self, request: R) -> Job<R> {
        self.order(request, Some(self.processor.claim()))
    }

    /// Starts work that leaves nothing in the engine that the next could use. An idle engine holds 16 to 32 MB.
    pub(crate) fn start_and_release<R: Message>(&self, request: R) -> Job<R> {
        let job = self.start(request);
        self.release();
        job
    }

    /// Starts idle-time work, which is stopped as soon as any other starts, on any worker. It may then fail, or answer
    /// early.
    pub(crate) fn start_when_idle<R: Message>(&self, request: R) -> Job<R> {
        let job = self.start_quietly(request);
        self.processor.lend(&job.stop);
        self.release();
        job
    }

    /// Starts work that hardly needs the processor, and so lets idle-time work go on.
    pub fn start_quietly<R: Message>(&self, request: R) -> Job<R> {
        self.order(request, None)
    }

    /// Gives the engine's memory back, once the jobs so far are done. The next job gets a new engine.
    pub fn release(&self) {
        self.start_quietly(ReleaseEngine);
    }

    fn order<R: Message>(&self, request: R, claim: Option<Claim>) -> Job<R> {
        let (stop, (sender, replies)) = (Stop::new(), channel());
        self.queue.push(Order {
            request: request.into(),
            back: ReturnPath { stop: stop.clone(), replies: sender, _claim: claim },
        });
        Job { stop, replies, queue: self.queue.clone(), progress: None }
    }
}
