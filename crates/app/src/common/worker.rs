//! A thread with an engine.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use engine::Engine;

use super::job::{Errand, Job, Waker};
use super::processor::{Claim, Processor};

type Order = Box<dyn FnOnce(&mut Option<Engine>) + Send>;

/// It runs jobs one after another, and makes its engine for the first of them. Its clones share the thread.
#[derive(Clone)]
pub struct Worker {
    orders: Sender<Order>,
    new_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
    processor: Processor,
    waker: Waker,
}

impl Worker {
    pub fn new(
        waker: &Waker,
        processor: &Processor,
        new_engine: impl Fn() -> Engine + Send + Sync + 'static,
    ) -> Worker {
        let (orders, queue) = channel::<Order>();
        let serve = move || {
            let mut engine = None;
            queue.into_iter().for_each(|order| order(&mut engine));
        };
        thread::Builder::new().name("engine".into()).spawn(serve).ok();
        Worker { orders, new_engine: Arc::new(new_engine), processor: processor.clone(), waker: waker.clone() }
    }

    pub fn start<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Errand<T, P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        self.order(Some(self.processor.claim()), work)
    }

    /// For work that leaves nothing in the engine that the next could use. An idle engine holds 16 to 32 MB.
    pub fn start_and_release<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Errand<T, P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let job = self.start(work);
        self.release();
        job
    }

    /// The same, for work that is stopped as soon as any other starts, on any thread. It may then fail, or answer early.
    pub fn start_chore<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Errand<T, ()>) -> T + Send + 'static,
    ) -> Job<T> {
        let job = self.order(None, work);
        self.release();
        job
    }

    /// Gives the engine's memory back, once the jobs so far are done. The next job gets a new engine.
    pub fn release(&self) {
        self.orders.send(Box::new(|kept| *kept = None)).ok();
    }

    fn order<T: Send + 'static, P: Send + 'static>(
        &self,
        claim: Option<Claim>,
        work: impl FnOnce(&mut Engine, &Errand<T, P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let (job, errand) = Job::new(&self.waker);
        if claim.is_none() {
            self.processor.lend(&errand.stop);
        }
        let new_engine = self.new_engine.clone();
        let order = move |kept: &mut Option<Engine>| {
            let sound = errand.run(|errand| work(kept.get_or_insert_with(|| new_engine()), errand));
            // A panic may have left the engine half changed.
            kept.take_if(|_| !sound);
            drop(claim);
        };
        self.orders.send(Box::new(order)).ok();
        job
    }
}
