//! Everything that a worker can be asked to do.

mod club;
mod coaching;
mod preparation;
mod printing;
mod searching;
mod stored;
mod user_files;

pub use self::club::*;
pub use self::coaching::*;
pub use self::preparation::*;
pub use self::printing::*;
pub use self::searching::*;
pub use self::stored::*;
pub use self::user_files::*;
