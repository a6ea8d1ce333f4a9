//! Everything that a worker can be asked to do.

mod coaching;
mod preparation;
mod searching;
mod stored;
mod user_files;

pub use self::coaching::*;
pub use self::preparation::*;
pub use self::searching::*;
pub use self::stored::*;
pub use self::user_files::*;
