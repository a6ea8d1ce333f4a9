//! Running jobs only when a test says so, on its own thread, so that a run can be repeated exactly.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{AnyReply, AnyRequest, Order, Queue, Resources, Runner};

/// What a search that is limited by time gets in its place.
const NODES: u64 = 20_000;

#[derive(Default)]
pub struct Stepped(Mutex<Vec<Arc<Waiting>>>);

struct Waiting(Mutex<(VecDeque<Order>, Resources)>);

impl Stepped {
    /// Carries out all that has been asked for so far.
    pub fn step(&self) {
        let mut queues = self.0.lock().unwrap();
        queues.iter().for_each(|queue| queue.catch_up());
        queues.retain(|queue| Arc::strong_count(queue) > 1);
    }
}

impl Runner for Stepped {
    fn open_queue(&self, mut resources: Resources) -> Arc<dyn Queue> {
        resources.nodes_for_time = Some(NODES);
        let queue = Arc::new(Waiting(Mutex::new((VecDeque::new(), resources))));
        self.0.lock().unwrap().push(queue.clone());
        queue
    }
}

impl Queue for Waiting {
    fn push(&self, order: Order) {
        let request = match order.request {
            AnyRequest::Computing(request) => AnyRequest::Computing(through_bytes(request)),
            storing => storing,
        };
        self.0.lock().unwrap().0.push_back(Order { request, ..order });
    }

    fn catch_up(&self) {
        let (orders, resources) = &mut *self.0.lock().unwrap();
        let carry = |reply| match reply {
            AnyReply::Computing(reply) => AnyReply::Computing(through_bytes(reply)),
            storing => storing,
        };
        orders.drain(..).for_each(|order| order.carry_out(resources, carry, &|| {}));
    }
}

/// In a test, a message makes the journey that it would on its way to a browser's worker.
fn through_bytes<T: Serialize + DeserializeOwned>(message: T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(&message).unwrap()).unwrap()
}
