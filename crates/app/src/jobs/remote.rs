//! Running jobs where there are no threads. Long work goes as bytes to workers that share no memory with the session,
//! and work on the storage waits for its turn.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use engine::{BuildProgress, Tables};
use rules::Stop;
use serde::{Deserialize, Serialize};

use super::message::{Computing, ComputingReply, Storing};
use super::runner::ReturnPath;
use super::{AnyReply, AnyRequest, Failure, Order, Queue, Resources, Runner, Waker};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct QueueId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct OrderId(pub u32);

/// The way to the workers and the storage. No call may come back to the [`Remote`] before it has returned.
pub trait Link: Send + Sync {
    /// Has the queue's worker [`Server::serve`] the request, after those before it. What that sends goes to
    /// [`Remote::take_in`], and last comes [`Remote::end`].
    fn send(&self, queue: QueueId, order: OrderId, request: &[u8], file: Option<&Path>);

    fn stop(&self, order: OrderId);

    /// The queue has no more use for its worker's engine, once the requests so far are done.
    fn release(&self, queue: QueueId);

    /// Asks for a call of [`Remote::store`].
    fn ask_for_storage(&self);
}

/// What a worker sends.
#[derive(Serialize, Deserialize)]
enum News {
    Reply(ComputingReply),
    /// How far the tables that an ending needs have got.
    Building(Option<BuildProgress>),
}

/// Its clones are the same one.
#[derive(Clone)]
pub struct Remote {
    link: Arc<dyn Link>,
    waker: Waker,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    last_id: u32,
    sent: BTreeMap<OrderId, Sent>,
    storing: VecDeque<(Storing, ReturnPath, Arc<Mutex<Resources>>)>,
}

struct Sent {
    back: ReturnPath,
    tables: Tables,
    is_told_to_stop: bool,
}

impl Remote {
    pub fn new(link: Arc<dyn Link>, waker: Waker) -> Remote {
        Remote { link, waker, state: Arc::default() }
    }

    /// Carries out the work on the storage that has been asked for so far.
    pub fn store(&self) {
        for (request, back, resources) in std::mem::take(&mut self.state().storing) {
            let send = |reply| back.send(Ok(AnyReply::Storing(reply)), &*self.waker);
            request.run(&mut resources.lock().unwrap_or_else(PoisonError::into_inner), &back.stop, &send);
        }
    }

    /// Tells the workers of the jobs that have been dropped. Call it whenever the session may have dropped one.
    pub fn pass_on_stops(&self) {
        for (order, sent) in &mut self.state().sent {
            if sent.back.stop.is_raised() && !std::mem::replace(&mut sent.is_told_to_stop, true) {
                self.link.stop(*order);
            }
        }
    }

    pub fn take_in(&self, order: OrderId, news: &[u8]) {
        let state = self.state();
        let Some(Sent { back, tables, .. }) = state.sent.get(&order) else { return };
        match postcard::from_bytes(news) {
            Ok(News::Reply(reply)) => back.send(Ok(AnyReply::Computing(reply)), &*self.waker),
            Ok(News::Building(progress)) => tables.report(progress),
            Err(fault) => back.send(Err(Failure(fault.to_string())), &*self.waker),
        }
    }

    /// The order has been carried out, or its worker has failed for this reason.
    pub fn end(&self, order: OrderId, failure: Option<String>) {
        let Some(Sent { back, tables, .. }) = self.state().sent.remove(&order) else { return };
        if let Some(reason) = failure {
            tables.report(None);
            back.send(Err(Failure(reason)), &*self.waker);
        }
        // Idle-time work may be waiting for the order's claim to go.
        (self.waker)();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn new_id(&self) -> u32 {
        let mut state = self.state();
        state.last_id += 1;
        state.last_id
    }
}

impl Runner for Remote {
    fn open_queue(&self, resources: Resources) -> Arc<dyn Queue> {
        let (id, tables) = (QueueId(self.new_id()), resources.tables.clone());
        Arc::new(RemoteQueue { id, remote: self.clone(), tables, resources: Arc::new(Mutex::new(resources)) })
    }
}

struct RemoteQueue {
    id: QueueId,
    remote: Remote,
    tables: Tables,
    resources: Arc<Mutex<Resources>>,
}

impl Queue for RemoteQueue {
    fn push(&self, Order { request, back }: Order) {
        let Remote { link, waker, .. } = &self.remote;
        match request {
            AnyRequest::Storing(request) => {
                self.remote.state().storing.push_back((request, back, self.resources.clone()));
                link.ask_for_storage();
            }
            AnyRequest::Computing(Computing::ReleaseEngine(_)) => link.release(self.id),
            AnyRequest::Computing(request) => match postcard::to_stdvec(&request) {
                Ok(bytes) => {
                    let (order, tables) = (OrderId(self.remote.new_id()), self.tables.clone());
                    self.remote.state().sent.insert(order, Sent { back, tables, is_told_to_stop: false });
                    link.send(self.id, order, &bytes, request.file());
                }
                Err(fault) => back.send(Err(Failure(fault.to_string())), &**waker),
            },
        }
    }

    fn catch_up(&self) {
        self.remote.store();
    }
}

impl Drop for RemoteQueue {
    fn drop(&mut self) {
        self.remote.link.release(self.id);
    }
}

/// The worker's end of a [`Link`].
pub struct Server {
    pub resources: Resources,
    send: Arc<dyn Fn(News) + Send + Sync>,
}

impl Server {
    pub fn new(mut resources: Resources, send: impl Fn(&[u8]) + Send + Sync + 'static) -> Server {
        let send =
            Arc::new(move |news| send(&postcard::to_stdvec(&news).expect("the tests send every reply as bytes")));
        let report = send.clone();
        resources.tables = resources.tables.reporting_to(move |progress| report(News::Building(progress)));
        Server { resources, send }
    }

    pub fn serve(&mut self, request: &[u8], stop: &Stop) -> Result<(), Failure> {
        let request: Computing = postcard::from_bytes(request).map_err(|fault| Failure(fault.to_string()))?;
        request.run(&mut self.resources, stop, &|reply| (self.send)(News::Reply(reply)));
        Ok(())
    }
}
