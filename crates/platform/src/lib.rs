//! The seam between Leapstone and the system that it runs on: storage, the user's folders and time. It must never know
//! of games, and no other crate below the window may ask what system this is.

mod folders;
mod storage;
mod time;

pub use folders::Folders;
pub use storage::{About, Disk, Files, Fill, Kind, Lock, Memory, Sharing, Storage};
pub use time::{Clock, Instant};
