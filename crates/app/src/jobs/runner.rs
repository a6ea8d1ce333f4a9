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
    pub(super) stop: Stop,
    pub(super) replies: Sender<Result<AnyReply, Failure>>,
    pub(super) _claim: Option<Claim>,
}

impl Order {
    /// `carry` takes each reply on its way, and `wake` is called once it has arrived.
    pub(super) fn carry_out(self, resources: &mut Resources, carry: fn(AnyReply) -> AnyReply, wake: &dyn Fn()) {
        let send = |reply| self.replies.send(reply).map_or((), |()| wake());
        let run = || self.request.run(resources, &self.stop, &|reply| send(Ok(carry(reply))));
        if let Err(panic) = catch_unwind(AssertUnwindSafe(run)) {
            // The panic may have left the engine half changed.
            resources.release_engine();
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            send(Err(Failure(text.unwrap_or("an unknown fault").to_owned())));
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
