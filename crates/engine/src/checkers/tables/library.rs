//! What the clones of a handle share: the tables so far, and the threads that bring in more.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::thread;
use std::time::Duration;

use rules::Stop;

use super::compressed::Compressed;
use super::distance::{BUILT_IN_PIECES, DistanceTables};
use super::file::Folder;
use super::index::{MOST_IN_FULL, MOST_PIECES, Material};
use super::results::ResultTables;
use super::set::{BuildOptions, Table};
use super::{BuildError, BuildProgress};

const FEWEST_OPTIONAL: u8 = BUILT_IN_PIECES + 1;

/// Something that a background thread makes once.
struct Background<T> {
    started: AtomicBool,
    made: OnceLock<T>,
}

impl<T> Default for Background<T> {
    fn default() -> Background<T> {
        Background { started: AtomicBool::new(false), made: OnceLock::new() }
    }
}

impl<T> Background<T> {
    /// The first call runs `work`: on a new thread, or on this one if the system has none to give.
    fn start(&self, work: impl FnOnce() + Clone + Send + 'static) {
        let first = !self.started.swap(true, Ordering::Relaxed);
        if first && thread::Builder::new().name("endgame tables".into()).spawn(work.clone()).is_err() {
            work();
        }
    }

    fn wait(&self, stop: &Stop) -> Option<&T> {
        while self.made.get().is_none() && !stop.is_raised() {
            thread::sleep(Duration::from_millis(1));
        }
        self.made.get()
    }
}

pub(super) struct Library {
    folder: Option<Folder>,
    built_in: Arc<Background<Arc<DistanceTables>>>,
    optional: Mutex<Arc<ResultTables>>,
    /// Made once the sound optional tables in the folder are loaded.
    loaded: Background<()>,
    /// What the folder held when first asked.
    pieces_in_folder: OnceLock<u8>,
    /// Held while an ending's tables are built, since two builds would do the same work in twice the memory.
    building: Mutex<()>,
    closed: Stop,
    /// Ends the repair of damaged tables, which a build takes over.
    repair_over: Stop,
}

impl Library {
    pub fn new(folder: Option<Folder>) -> Library {
        static IN_MEMORY: LazyLock<Arc<Background<Arc<DistanceTables>>>> = LazyLock::new(Arc::default);
        Library {
            built_in: if folder.is_some() { Arc::default() } else { IN_MEMORY.clone() },
            folder,
            optional: Mutex::default(),
            loaded: Background::default(),
            pieces_in_folder: OnceLock::new(),
            building: Mutex::default(),
            closed: Stop::new(),
            repair_over: Stop::new(),
        }
    }

    pub fn folder(&self) -> Option<&Folder> {
        self.folder.as_ref()
    }

    /// Ends the background work that no other library needs.
    pub fn close(&self) {
        if self.folder.is_some() {
            self.closed.raise();
            self.repair_over.raise();
        }
    }

    fn background_options(&self, threads: usize) -> BuildOptions<'_> {
        BuildOptions { folder: self.folder(), must_save: false, threads, stop: &self.closed }
    }

    pub fn start_built_in(self: &Arc<Library>) {
        let library = self.clone();
        self.built_in.start(move || {
            let options = library.background_options(cores());
            while !options.stop.is_raised() && library.built_in.made.get().is_none() {
                match DistanceTables::load_or_solve(&DistanceTables::materials(), &options) {
                    Ok(tables) => drop(library.built_in.made.set(Arc::new(tables))),
                    // A search may be waiting, so a want of memory is no reason to give up.
                    Err(_) => thread::sleep(Duration::from_secs(1)),
                }
            }
        });
    }

    pub fn built_in(self: &Arc<Library>, stop: &Stop) -> Option<Arc<DistanceTables>> {
        self.start_built_in();
        self.built_in.wait(stop).cloned()
    }

    pub fn built_in_if_ready(&self) -> Option<Arc<DistanceTables>> {
        self.built_in.made.get().cloned()
    }

    pub fn start_optional(self: &Arc<Library>) {
        if self.folder.is_none() {
            return self.finish_loading();
        }
        let library = self.clone();
        self.loaded.start(move || {
            // A repair that fails leaves the smaller tables in use, and the next build reports the cause.
            let _ = library.load_optional();
            library.finish_loading();
        });
    }

    fn finish_loading(&self) {
        let _ = self.loaded.made.set(());
    }

    fn load_optional(self: &Arc<Library>) -> Result<(), BuildError> {
        let mut tables = ResultTables::default();
        for pieces in FEWEST_OPTIONAL..=self.scan_folder().min(MOST_IN_FULL) {
            let materials = Material::all_of(pieces);
            if !materials.iter().all(|&material| !self.closed.is_raised() && tables.set.load(self.folder(), material)) {
                // Nobody waits for a damaged table, and solving it again leaves the other cores to the game.
                self.finish_loading();
                let built_in = self.built_in(&self.closed).ok_or(BuildError::Stopped)?;
                let options = BuildOptions { stop: &self.repair_over, ..self.background_options(1) };
                let so_far: Vec<_> = Material::optional().filter(|material| material.pieces() <= pieces).collect();
                tables.load_or_solve(&so_far, &built_in, &options, &mut |_| {})?;
            }
            (tables.pieces, tables.complete) = (pieces, pieces);
            self.publish(&tables);
        }
        // The largest tables are of use one by one, and take too much memory to be repaired unasked.
        if tables.complete == MOST_IN_FULL {
            let all = Material::all_of(MOST_PIECES);
            let loaded = all.iter().filter(|&&material| tables.set.load(self.folder(), material)).count();
            tables.pieces += u8::from(loaded > 0);
            tables.complete += u8::from(loaded == all.len());
            self.publish(&tables);
        }
        Ok(())
    }

    pub fn optional(&self) -> Arc<ResultTables> {
        self.optional.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_loading(&self) -> bool {
        self.loaded.made.get().is_none()
    }

    pub fn optional_when_loaded(self: &Arc<Library>, stop: &Stop) -> Arc<ResultTables> {
        self.start_optional();
        self.loaded.wait(stop);
        self.optional()
    }

    /// Puts these tables to use, beside any others that are.
    pub fn publish(&self, tables: &ResultTables) {
        let mut in_use = self.optional.lock().unwrap_or_else(PoisonError::into_inner);
        let (pieces, complete) = (tables.pieces.max(in_use.pieces), tables.complete.max(in_use.complete));
        let mut set = tables.set.clone();
        Material::optional().for_each(|material| set.share(&in_use.set, material));
        *in_use = Arc::new(ResultTables { set, pieces, complete });
    }

    pub fn pieces_built(&self) -> u8 {
        if self.loaded.made.get().is_some() {
            self.optional().complete.max(BUILT_IN_PIECES)
        } else {
            *self.pieces_in_folder.get_or_init(|| self.scan_folder())
        }
    }

    /// The most pieces for which every table has a file.
    fn scan_folder(&self) -> u8 {
        let has_files = |material| self.folder().is_some_and(|folder| Compressed::has_files(folder, material));
        let complete = |&pieces: &u8| Material::all_of(pieces).into_iter().all(has_files);
        (FEWEST_OPTIONAL..=MOST_PIECES).take_while(complete).last().unwrap_or(BUILT_IN_PIECES)
    }

    /// Waits until no other ending's tables are being built.
    pub fn turn_to_build(&self, stop: &Stop) -> Result<MutexGuard<'_, ()>, BuildError> {
        while !stop.is_raised() {
            match self.building.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            }
        }
        Err(BuildError::Stopped)
    }

    pub fn build(
        self: &Arc<Library>,
        pieces: u8,
        stop: &Stop,
        on_progress: &mut dyn FnMut(BuildProgress),
    ) -> Result<(), BuildError> {
        let sizes = FEWEST_OPTIONAL..=pieces;
        let total = sizes.clone().flat_map(Material::all_of).map(|material| material.entries() as u64).sum();
        let options = BuildOptions { folder: self.folder(), must_save: true, threads: cores(), stop };
        let built_in = self.built_in(stop).ok_or(BuildError::Stopped)?;
        // The background thread says nothing if it cannot save, so do again whatever it left undone.
        DistanceTables::clone(&built_in).complete(&DistanceTables::materials(), &options)?;

        if self.folder.is_some() && pieces >= self.scan_folder().min(MOST_IN_FULL) {
            self.repair_over.raise();
        }
        let mut tables = ResultTables::clone(&self.optional_when_loaded(stop));
        let mut done = 0;
        let mut on_entries = |entries: u64| {
            done += entries;
            on_progress(BuildProgress { done, total });
        };
        on_entries(0);
        for pieces in sizes {
            for material in Material::all_of(pieces) {
                tables.load_or_solve(&[material], &built_in, &options, &mut on_entries)?;
                if pieces > MOST_IN_FULL {
                    tables.pieces = pieces;
                    self.publish(&tables);
                }
            }
            (tables.pieces, tables.complete) = (pieces, pieces);
            self.publish(&tables);
        }
        Ok(())
    }
}

pub(super) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}
