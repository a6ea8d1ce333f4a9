//! What has been released, used as an outside program or script uses it: the public API, the commands and the protocol.
//!
//! Add to these tests as more is released. A change that needs one of them altered breaks somebody's program.

/// Fails to compile unless each function, or constant, has the type given.
macro_rules! signatures {
    ($($item:expr => $type:ty;)*) => {
        $(const _: $type = $item;)*
    };
}

/// Fails to compile unless each type has the traits given.
macro_rules! traits {
    ($($($type:ty),+ => [$($bounds:tt)+];)*) => {
        $(const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };)*
    };
}

mod book;
mod commands;
mod console;
mod engine_api;
mod explorer;
mod flags;
mod ladder;
mod matches;
mod my_games;
mod protocol;
mod record_api;
mod replacing;
