//! What a player's stored games and events add up to. None of it is stored itself, so a better method applies to old
//! games too.

mod achievements;
mod games;
mod placement;
mod schedule;

pub use achievements::Achievements;
pub use games::{Career, Change, RatingPoint, Unrated, finish_of, rated_against};
pub use schedule::Schedule;
