//! Teaching: hints, reviews, puzzles, lessons and ratings, written once for every game. It must never store anything, or
//! know how it is shown.
//!
//! All of it starts from an [`Assessment`], the engine's line for every legal move, and a [`Grade`] compares two of
//! those lines: that is `grading`. The detectors in `causes` say what happens along one, and a [`Reason`] puts that
//! into words, a picture and a caption for each move.

// Much of the coach is reached only from the window.

pub mod advice;
mod causes;
mod defence;
pub mod endings;
pub mod exercise;
mod grading;
mod judgement;
pub mod lessons;
pub mod notes;
mod problem_judge;
pub mod problems;
pub mod puzzles;
pub mod rating;
mod reasons;
mod review;
pub mod serving;
pub mod story;
#[cfg(test)]
pub mod tests;
mod themes;
mod variations;

pub use causes::{NamedShot, material_payoff};
pub use grading::chances::chances;
pub use grading::examiner::{Effort, final_score};
pub use grading::{Assessment, Grade};
pub use judgement::{JudgedMove, what_if};
pub use reasons::captions::caption;
pub use reasons::claim::{Cause, Role};
pub use reasons::playout::jumps;
pub use reasons::reason::Reason;
pub use reasons::wording::Voice;
pub use review::{Review, ReviewedMove};
pub use themes::Theme;
