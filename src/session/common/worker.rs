//! A thread with an engine.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread;

use super::job::{Errand, Job, Waker};
use crate::engine::Engine;

type Order = Box<dyn FnOnce(&mut Option<Engine>) + Send>;

/// It runs jobs one after another, and makes its engine for the first of them. Its clones share the thread.
#[derive(Clone)]
pub struct Worker {
    orders: Sender<Order>,
    new_engine: Arc<dyn Fn() -> Engine + Send + Sync>,
    waker: Waker,
}

impl Worker {
    pub fn new(waker: &Waker, new_engine: impl Fn() -> Engine + Send + Sync + 'static) -> Worker {
        let (orders, queue) = channel::<Order>();
        let serve = move || {
            let mut engine = None;
            queue.into_iter().for_each(|order| order(&mut engine));
        };
        thread::Builder::new().name("engine".into()).spawn(serve).ok();
        Worker { orders, new_engine: Arc::new(new_engine), waker: waker.clone() }
    }

    pub fn start<T: Send + 'static, P: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, &Errand<T, P>) -> T + Send + 'static,
    ) -> Job<T, P> {
        let (job, errand) = Job::new(&self.waker);
        let new_engine = self.new_engine.clone();
        let order = move |kept: &mut Option<Engine>| {
            let sound = errand.run(|errand| work(kept.get_or_insert_with(|| new_engine()), errand));
            // A panic may have left the engine half changed.
            kept.take_if(|_| !sound);
        };
        self.orders.send(Box::new(order)).ok();
        job
    }
}
