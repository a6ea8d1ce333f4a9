//! What the coach says of a move, and the line and picture that go with it.

pub(super) mod claim;
pub(super) mod playout;
pub(super) mod reason;
pub(super) mod verdicts;
pub(super) mod wording;
