//! Where requests are carried out.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use rules::Stop;

use super::processor::Claim;
use super::{AnyReply, AnyRequest, Failure, Resources};

/// Tells whoever shows the session that there is news. It is called from other threads.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub trait Runner: Send + Sync {
    /// A new queue, whose requests are carried out in turn with these resources.
    fn open_queue(&self, resources: Resources) -> Arc<dyn Queue>;
}

pub trait Queue: Send + Sync {
    fn push(&self, order: Order);

    /// Someone is about to block for an answer. A queue that does not run by itself must run now.
    fn catch_up(&self) {}
}

/// A request, and the way back to its job.
pub struct Order {
    pub(super) request: AnyRequest,
    pub(super) back: ReturnPath,
}

pub(super) struct ReturnPath {
    pub stop: Stop,
    pub replies: Sender<Result<AnyReply, Failure>>,
    pub _claim: Option<Claim>,
}

impl ReturnPath {
    /// `wake` is called once the reply has arrived.
    pub fn send(&self, reply: Result<AnyReply, Failure>, wake: &dyn Fn()) {
        if self.replies.send(reply).is_ok() {
            wake();
        }
    }
}

impl Order {
    /// `carry` takes each reply on its way.
    pub(super) fn carry_out(self, resources: &mut Resources, carry: fn(AnyReply) -> AnyReply, wake: &dyn Fn()) {
        let Order { request, back } = self;
        let run = || request.run(resources, &back.stop, &|reply| back.send(Ok(carry(reply)), wake));
        if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
            // The panic may have left the engine half changed.
            resources.release_engine();
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            back.send(Err(Failure(text.unwrap_or("an unknown fault").to_owned())), wake);
        }
    }
}

/// Gives each queue a thread.
pub struct Threads(pub Waker);

impl Runner for Threads {
    fn open_queue(&self, mut resources: Resources) -> Arc<dyn Queue> {
        let ((queue, orders), waker) = (channel::<Order>(), self.0.clone());
        let serve =
            move || orders.into_iter().for_each(|order| order.carry_out(&mut resources, |reply| reply, &*waker));
        // If there is no thread to be had, each order is dropped, and its job reports that.
        thread::Builder::new().name("worker".into()).spawn(serve).ok();
        Arc::new(queue)
    }
}

impl Queue for Sender<Order> {
    fn push(&self, order: Order) {
        self.send(order).ok();
    }
}
