//! How good a move is: the coach's searches, and the chances and grades that come of them.

mod assessment;
pub(super) mod chances;
pub(super) mod examiner;
pub(super) mod grade;
pub(super) mod hindsight;

pub use assessment::Assessment;
pub use grade::Grade;
