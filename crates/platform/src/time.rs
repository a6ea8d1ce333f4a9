//! The time of day, and the time that work takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
/// The standard library's would trap in a browser.
pub use web_time::Instant;

/// Tells the time of day. The default is the system's clock.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// A simulated clock's time, in milliseconds since 1970.
    simulated: Option<Arc<AtomicI64>>,
}

impl Clock {
    /// One that moves on by a millisecond each time that it is read, so that a run can be repeated. Its clones share it.
    pub fn simulated(start: Timestamp) -> Clock {
        Clock { simulated: Some(Arc::new(start.as_millisecond().into())) }
    }

    pub fn now(&self) -> Timestamp {
        match &self.simulated {
            Some(time) => Timestamp::from_millisecond(time.fetch_add(1, Ordering::Relaxed)).unwrap_or_default(),
            None => Timestamp::now(),
        }
    }

    /// In the user's time zone.
    pub fn today(&self) -> Date {
        self.now().to_zoned(TimeZone::system()).date()
    }
}
