//! Teaching: hints, reviews, puzzles and lessons, written once for both games.
//!
//! All of it starts from an [`Assessment`], the engine's line for every legal move, which `hindsight` brings into
//! agreement with what happened next. A [`Grade`] compares two of those lines. The detectors in `causes` say what
//! happens along one, and a [`Reason`] puts that into the sentences of `wording` and a picture.

// Much of the coach is reached only from the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod assessment;
mod causes;
mod chances;
mod claim;
mod examiner;
pub mod exercise;
mod grade;
mod hindsight;
mod judgement;
pub mod ladder;
pub mod lessons;
mod playout;
pub mod puzzles;
mod reason;
mod review;
pub mod serving;
pub mod story;
#[cfg(test)]
pub mod tests;
mod wording;

pub use assessment::Assessment;
pub use causes::{Trial, material_payoff};
pub use chances::chances;
pub use claim::{Angle, Cause, Role};
pub use examiner::Effort;
pub use grade::Grade;
pub use judgement::{JudgedMove, what_if};
pub use reason::Reason;
pub use review::{Review, ReviewedMove};
