//! Counting nodes and watching the clock.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use platform::Instant;
use rules::Stop;

use crate::Limits;

/// Nodes between checks of the clock and the stop flag: a fraction of a millisecond on the largest board.
const NODES_PER_CHECK: u64 = 256;
/// Kept back from a time limit, to finish up and deliver the answer.
const TIME_TO_ANSWER: Duration = Duration::from_micros(300);

/// The budget has run out, or the search has been stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

/// Shows another thread how much a long search has done. Clones share the count.
#[derive(Clone, Debug, Default)]
pub struct NodeCounter(Arc<AtomicU64>);

impl NodeCounter {
    pub fn nodes(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

impl fmt::Display for NodeCounter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} million positions searched", self.nodes() / 1_000_000)
    }
}

/// A budget's limit on nodes, set aside while a narrower one holds.
#[must_use]
pub struct OuterLimit(u64);

/// What is left of a search's [`Limits`].
#[derive(Clone, Debug)]
pub struct Budget {
    stop: Stop,
    node_counter: Option<NodeCounter>,
    deadline: Option<Instant>,
    /// When it began and the time that a move usually takes, for a search that may choose when to end.
    pace: Option<(Instant, Duration)>,
    last_node: u64,
    nodes: u64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits, stop: &Stop) -> Budget {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time.saturating_sub(TIME_TO_ANSWER)));
        Budget {
            stop: stop.clone(),
            node_counter: None,
            deadline,
            pace: None,
            last_node: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
        }
    }

    pub(crate) fn counted_on(self, node_counter: &NodeCounter) -> Budget {
        Budget { node_counter: Some(node_counter.clone()), ..self }
    }

    pub(crate) fn paced(self, usual: Option<Duration>) -> Budget {
        Budget { pace: usual.map(|usual| (Instant::now(), usual)), ..self }
    }

    /// Whether it is paced, and has taken so many times the usual time.
    pub(crate) fn has_taken(&self, times_usual: f32) -> bool {
        self.pace.is_some_and(|(began, usual)| began.elapsed().as_secs_f32() / times_usual > usual.as_secs_f32())
    }

    /// A budget that lasts until `done` is raised.
    pub(crate) fn for_helper(&self, done: &Stop) -> Budget {
        Budget { node_counter: self.node_counter.clone(), ..Budget::new(Limits::NONE, done) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline(always)]
    pub fn count_node(&mut self) -> Result<(), OutOfBudget> {
        self.nodes += 1;
        if self.nodes >= self.last_node || self.nodes.is_multiple_of(NODES_PER_CHECK) && self.should_stop() {
            return Err(OutOfBudget);
        }
        Ok(())
    }

    /// Adds what other threads have searched.
    pub(crate) fn count_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    #[cold]
    fn should_stop(&self) -> bool {
        if let Some(node_counter) = &self.node_counter {
            node_counter.0.fetch_add(NODES_PER_CHECK, Relaxed);
        }
        self.is_spent()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.nodes >= self.last_node || self.stop.is_raised() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Waits for the condition, or for the budget to run out.
    pub(crate) fn wait_until(&self, condition: impl Fn() -> bool) {
        while !condition() && !self.is_spent() {
            std::thread::sleep(Duration::from_micros(500));
        }
    }

    /// Roughly how many nodes are left, taking time at a typical speed.
    pub fn nodes_left(&self) -> u64 {
        const NODES_PER_SECOND: f64 = 5e6;
        let in_time = self.time_left().map_or(u64::MAX, |time| (time.as_secs_f64() * NODES_PER_SECOND) as u64);
        self.last_node.saturating_sub(self.nodes).min(in_time)
    }

    /// Runs `work` on a share of what is left.
    pub(crate) fn with_share<T>(&mut self, parts: u32, of: u32, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut share = self.clone();
        share.deadline = self.time_left().map(|time| Instant::now() + time / of * parts);
        if self.last_node != u64::MAX {
            share.last_node = self.nodes + self.last_node.saturating_sub(self.nodes) / u64::from(of) * u64::from(parts);
        }
        let result = work(&mut share);
        self.nodes = share.nodes;
        result
    }

    /// Runs `work` on at most this many of the nodes that are left.
    pub(crate) fn with_nodes<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let outer = self.narrow(nodes);
        let result = work(self);
        self.widen(outer);
        result
    }

    /// Allows at most this many more nodes, until [`Budget::widen`].
    pub fn narrow(&mut self, nodes: u64) -> OuterLimit {
        let narrowed = self.last_node.min(self.nodes.saturating_add(nodes));
        OuterLimit(std::mem::replace(&mut self.last_node, narrowed))
    }

    pub(crate) fn widen(&mut self, outer: OuterLimit) {
        self.last_node = outer.0;
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }
}
