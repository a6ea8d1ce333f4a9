//! Renaming, removing and syncing, made to work under a virus scanner and on a network share.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

/// What a system answers while another program holds the file: on Windows, "access denied" or "sharing violation".
const HELD: &[i32] = cfg_select! {
    windows => &[5, 32],
    unix => &[rustix::io::Errno::BUSY.raw_os_error()],
    _ => &[],
};
/// The waits between tries double from the first, and come to two and a half seconds.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const WAITS: u32 = 8;

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    once_let_go(Call::Rename, || fs::rename(from, to))
}

pub fn remove(path: &Path) -> io::Result<()> {
    once_let_go(Call::Remove, || fs::remove_file(path))
}

/// Sends the file to its disk, as far as its file system is able to.
pub fn sync(file: &File) -> io::Result<()> {
    let synced = Call::FullSync.make(|| file.sync_all());
    #[cfg(unix)]
    {
        use rustix::io::Errno;
        let is_unsupported = |error: &io::Error| {
            Errno::from_io_error(error)
                .is_some_and(|code| [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY].contains(&code))
        };
        // On macOS that was F_FULLFSYNC, which a network share refuses though it takes a plain fsync.
        if synced.as_ref().is_err_and(is_unsupported) {
            let synced = Call::Sync.make(|| Ok(rustix::fs::fsync(file)?));
            return synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) });
        }
    }
    synced
}

/// A scanner or an indexer opens each new file for a moment.
fn once_let_go(call: Call, change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    for doublings in 0..WAITS {
        match call.make(&change) {
            Err(error) if error.raw_os_error().is_some_and(|code| HELD.contains(&code)) => {
                thread::sleep(FIRST_WAIT * (1 << doublings));
            }
            outcome => return outcome,
        }
    }
    call.make(change)
}

/// A call to the system, which a test can have fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Rename,
    Remove,
    FullSync,
    #[cfg(unix)]
    Sync,
}

impl Call {
    fn make(self, call: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        #[cfg(test)]
        faults::meet(self)?;
        call()
    }
}

#[cfg(test)]
pub mod faults {
    use std::cell::RefCell;

    use super::*;

    pub const HELD: &[i32] = super::HELD;
    pub const TRIES: usize = WAITS as usize + 1;

    type Fault = Box<dyn FnOnce() -> io::Result<()>>;

    thread_local!(static FAULTS: RefCell<Vec<(Call, Fault)>> = RefCell::default());

    /// This runs just before this thread next makes the call, and may fail it.
    pub fn before(call: Call, fault: impl FnOnce() -> io::Result<()> + 'static) {
        FAULTS.with_borrow_mut(|faults| faults.push((call, Box::new(fault))));
    }

    pub fn fail(call: Call, code: i32, times: usize) {
        (0..times).for_each(|_| before(call, move || Err(io::Error::from_raw_os_error(code))));
    }

    /// How many faults no call has met.
    pub fn left() -> usize {
        FAULTS.with_borrow(Vec::len)
    }

    pub(super) fn meet(call: Call) -> io::Result<()> {
        let next = FAULTS.with_borrow_mut(|faults| faults.extract_if(.., |(due, _)| *due == call).next());
        next.map_or(Ok(()), |(_, fault)| fault())
    }
}
