//! Work that the window must not wait for.
//!
//! A request and its answers are plain values that can be serialised, and no closure passes to another thread. A mode
//! gives a [`Request`] to a [`Worker`], and gets a [`Job`] through which the answer comes. Where and when the work is
//! done is up to a [`Runner`].

mod job;
mod message;
mod processor;
pub mod remote;
pub mod requests;
mod resources;
mod runner;
#[cfg(any(test, feature = "testing"))]
mod stepped;
mod worker;

pub use self::job::{Failure, Job};
use self::message::{AnyReply, AnyRequest, Reply};
pub use self::message::{Message, Request};
pub use self::processor::Processor;
pub use self::resources::{EngineSize, Resources};
pub use self::runner::{Order, Queue, Runner, Threads, Waker};
#[cfg(any(test, feature = "testing"))]
pub use self::stepped::Stepped;
pub use self::worker::Worker;
