//! The seam between Leapstone and the system that it runs on: storage, the user's folders, assets, memory and time.
//! It must never know of games. Other crates below the window may ask what the processor can do, but not what
//! system this is.

pub mod assets;
mod folders;
mod fonts;
pub mod ram;
mod storage;
mod time;

pub use folders::Folders;
pub use fonts::Fonts;
pub use storage::{About, Disk, Entry, Files, Fill, Kind, Lock, Memory, Sharing, Storage};
pub use time::{Clock, Instant, local_date};
