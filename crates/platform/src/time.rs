//! The time of day, and the time that work takes.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use jiff::Timestamp;
use jiff::civil::Date;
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

    pub fn today(&self) -> Date {
        local_date(self.now())
    }
}

/// In the user's time zone.
#[cfg(not(target_arch = "wasm32"))]
pub fn local_date(time: Timestamp) -> Date {
    time.to_zoned(jiff::tz::TimeZone::system()).date()
}

/// The browser is asked, since a copy of every zone's rules would be a twentieth of the page.
#[cfg(target_arch = "wasm32")]
pub fn local_date(time: Timestamp) -> Date {
    use jiff::tz::Offset;
    let minutes_behind = js_sys::Date::new(&(time.as_millisecond() as f64).into()).get_timezone_offset();
    Offset::from_seconds((-60.0 * minutes_behind) as i32).unwrap_or(Offset::UTC).to_datetime(time).date()
}
