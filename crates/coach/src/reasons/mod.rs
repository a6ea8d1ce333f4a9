//! What the coach says of a move, and the line, picture and captions that go with it.

pub(super) mod captions;
pub(super) mod claim;
pub(super) mod contrast;
pub(super) mod motif;
pub(super) mod playout;
pub(super) mod reason;
pub(super) mod sentences;
pub(super) mod standing;
pub(super) mod verdicts;
pub(super) mod wording;
