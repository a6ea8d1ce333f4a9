//! The checkers endgame tables, by retrograde analysis. docs/dev/engine.md describes them.

mod cache;
mod check;
mod codes;
mod compressed;
mod conversion;
mod distance;
mod ending;
mod file;
mod index;
mod library;
mod metric;
mod page;
mod patterns;
mod results;
mod row;
mod set;
mod slice;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use file::Folder;
use library::Library;
use platform::{Disk, Files};
use rules::Stop;
use serde::{Deserialize, Serialize};

pub use check::{TableCheck, TableFault};
pub(crate) use conversion::Conversions;
pub(crate) use distance::{Distance, DistanceTables};
pub(crate) use results::{ResultTables, Wdl};

/// The checkers endgame tables: a small set that is always there, and larger ones that are built on request.
///
/// Clones share the tables, and making a handle does no work. Work in the background ends with the last clone.
#[derive(Clone)]
pub struct Tables {
    owner: Arc<Owner>,
    /// The tables that one ending can reach. Only this handle and its clones hold them in memory.
    ending: Option<Arc<ResultTables>>,
    on_ending_progress: Arc<dyn Fn(Option<BuildProgress>) + Send + Sync>,
}

/// Background threads hold the library but not its owner, so that the last handle can stop them.
struct Owner(Arc<Library>);

impl Drop for Owner {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// How far [`Tables::build`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildProgress {
    done: u64,
    total: u64,
}

impl BuildProgress {
    /// The share of the positions that are done, from 0 to 1. It includes those of earlier builds.
    pub fn fraction(self) -> f32 {
        if self.done < self.total { self.done as f32 / self.total as f32 } else { 1.0 }
    }
}

/// Why [`Tables::build`] did not finish. The tables that it had saved are kept.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The stop was raised.
    #[error("the build was stopped")]
    Stopped,
    /// There are no tables of this many pieces.
    #[error("the endgame tables have 2 to {} pieces, not {}", Tables::MOST_PIECES, .0)]
    NoSuchTables(u8),
    /// The system would not give the memory.
    #[error("there is not enough free memory to build the endgame tables")]
    OutOfMemory,
    /// The file of an earlier table, which has this name, was deleted or damaged during the build.
    #[error("cannot read the endgame table {0}: build again to replace it")]
    Unreadable(String),
    /// A table could not be saved.
    #[error("cannot save the endgame tables in {}: {cause}", folder.display())]
    Unwritable {
        /// Where it was to go.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl Tables {
    /// Every position of up to this many pieces is there with no call to [`Tables::build`].
    pub const BUILT_IN_PIECES: u8 = distance::BUILT_IN_PIECES;
    /// The most pieces that [`Tables::build`] takes. Of 7 pieces, it builds four against three.
    pub const MOST_PIECES: u8 = index::MOST_PIECES;

    /// Tables that are kept in a folder, which need not exist and may be shared with other processes. If it cannot be
    /// written, the built-in set still works.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Tables {
        Tables::in_storage(Arc::new(Disk::default()), folder.into())
    }

    /// As [`Tables::in_folder`], for a folder that need not be on the disk.
    pub fn in_storage(files: Files, path: PathBuf) -> Tables {
        Tables::new(Some(Folder { files, path }))
    }

    /// Tables that never touch the disk. All such handles in a process share one built-in set.
    pub fn in_memory() -> Tables {
        Tables::new(None)
    }

    fn new(folder: Option<Folder>) -> Tables {
        let owner = Arc::new(Owner(Arc::new(Library::new(folder))));
        Tables { owner, ending: None, on_ending_progress: Arc::new(|_| {}) }
    }

    /// Starts to load the tables in the background, or to build those that are built in, and returns at once.
    pub fn prepare(&self) {
        self.library().start_built_in();
        self.library().start_optional();
    }

    /// The most pieces for which every table is built: 4 to 7. Until the tables are loaded, this goes by the
    /// files' names alone. It is cheap enough to ask on every frame.
    pub fn pieces_built(&self) -> u8 {
        self.library().pieces_built()
    }

    /// Builds the tables of up to so many pieces on all cores, and puts them to use. It blocks until they are done or
    /// `stop` is raised, and carries on from the files of any earlier build.
    pub fn build(&self, pieces: u8, stop: &Stop, mut on_progress: impl FnMut(BuildProgress)) -> Result<(), BuildError> {
        if !(2..=Tables::MOST_PIECES).contains(&pieces) {
            return Err(BuildError::NoSuchTables(pieces));
        }
        self.library().build(pieces, stop, &mut on_progress)
    }

    /// Waits for the built-in set, starting on it if need be. `None` if `stop` is raised before it is ready.
    pub(crate) fn built_in(&self, stop: &Stop) -> Option<Arc<DistanceTables>> {
        self.library().built_in(stop)
    }

    /// The built-in set if it is ready. This neither waits nor starts any work.
    pub(crate) fn built_in_if_ready(&self) -> Option<Arc<DistanceTables>> {
        self.library().built_in_if_ready()
    }

    /// The tables of results that are loaded by now. This starts their loading if need be, and never waits.
    pub(crate) fn optional(&self) -> Arc<ResultTables> {
        self.library().start_optional();
        let complete = self.library().optional();
        self.ending.clone().filter(|ending| ending.pieces > complete.pieces).unwrap_or(complete)
    }

    /// The larger tables, once every sound table in the folder is loaded or `stop` is raised.
    pub(crate) fn optional_when_loaded(&self, stop: &Stop) -> Arc<ResultTables> {
        self.library().optional_when_loaded(stop);
        self.optional()
    }

    /// Whether the tables of results in the folder have yet to be loaded.
    pub(crate) fn is_loading(&self) -> bool {
        self.library().is_loading()
    }

    fn library(&self) -> &Arc<Library> {
        &self.owner.0
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tables").field("folder", &self.library().folder()).finish_non_exhaustive()
    }
}
