//! The tables of one kind that are in use, and how each gets there: from its file, or from the solver.

use std::io;
use std::sync::Arc;

use rules::checkers::Position;
use rules::{Side, Stop};

use super::BuildError;
use super::file::Folder;
use super::index::{Address, Material};

/// Where and how tables are built.
pub(super) struct BuildOptions<'a> {
    pub folder: Option<&'a Folder>,
    /// Whether a table that cannot be saved ends the build.
    pub must_save: bool,
    pub threads: usize,
    pub stop: &'a Stop,
}

/// A kind of table that has a file.
pub(super) trait Table: Sized {
    const EXTENSION: &str;

    /// `None` if the file is missing, unreadable, of another version, or damaged in what this reads of it.
    fn open(folder: &Folder, name: &str, entries: usize) -> Option<Self>;

    fn save(&self, folder: &Folder, name: &str) -> io::Result<()>;

    /// Whether a part has proved damaged or unreadable since it was opened.
    fn has_failed(&self) -> bool {
        false
    }

    /// Reads whatever opening it did not.
    fn is_sound(&self) -> bool {
        true
    }

    fn file_name(turn: Material) -> String {
        format!("{turn}.{}", Self::EXTENSION)
    }

    /// Whether the material has a file for each turn, sound or not.
    fn has_files(folder: &Folder, material: Material) -> bool {
        material.turns().all(|turn| folder.has(&Self::file_name(turn)))
    }
}

/// A table for each material and turn.
pub(super) struct TableSet<T> {
    /// By [`Material::key`], each with its [`Material::strides`].
    tables: Vec<Option<(Arc<T>, [usize; 4])>>,
}

impl<T> Default for TableSet<T> {
    fn default() -> TableSet<T> {
        TableSet { tables: vec![None; Material::KEYS] }
    }
}

impl<T> Clone for TableSet<T> {
    fn clone(&self) -> TableSet<T> {
        TableSet { tables: self.tables.clone() }
    }
}

impl<T> TableSet<T> {
    /// The table and index of a position that has an [`Address`].
    #[inline(always)]
    pub fn find(&self, position: &Position) -> Option<(&T, usize)> {
        let address = Address::of(position);
        let (table, strides) = self.tables.get(address.key)?.as_ref()?;
        Some((table, address.index(strides)))
    }

    /// As [`TableSet::find`], but with the index that the position would have if Pale's kings were of rank 0, and what
    /// each further rank adds.
    #[inline(always)]
    pub fn find_row(&self, position: &Position) -> Option<(&T, usize, usize)> {
        let (address, group) = (Address::of(position), if position.turn == Side::Pale { 2 } else { 3 });
        let (table, strides) = self.tables.get(address.key)?.as_ref()?;
        Some((table, address.index(strides) - address.ranks[group] * strides[group], strides[group]))
    }

    pub fn get(&self, turn: Material) -> Option<&T> {
        self.tables[turn.key()].as_ref().map(|(table, _)| &**table)
    }

    pub fn insert(&mut self, turn: Material, table: T) {
        self.tables[turn.key()] = Some((Arc::new(table), turn.strides()));
    }
}

impl<T: Table> TableSet<T> {
    fn has(&self, turn: Material) -> bool {
        self.get(turn).is_some_and(|table| !table.has_failed())
    }

    fn open(&mut self, folder: &Folder, turn: Material) {
        if let Some(table) = T::open(folder, &T::file_name(turn), turn.entries()) {
            self.insert(turn, table);
        }
    }

    /// Opens whichever of the material's tables are not here yet or have failed, and says whether they all are now.
    pub fn load(&mut self, folder: Option<&Folder>, material: Material) -> bool {
        for turn in material.turns() {
            if let Some(folder) = folder.filter(|_| !self.has(turn)) {
                self.open(folder, turn);
            }
        }
        material.turns().all(|turn| self.has(turn))
    }

    /// Shares whichever of the material's tables the other set has and this one lacks.
    pub fn share(&mut self, other: &TableSet<T>, material: Material) {
        for turn in material.turns().filter(|&turn| other.has(turn)) {
            if !self.has(turn) {
                self.tables[turn.key()].clone_from(&other.tables[turn.key()]);
            }
        }
    }

    /// Writes the material's tables, if they are here.
    pub fn save(&self, folder: &Folder, material: Material) -> Result<(), BuildError> {
        let save = |turn| self.get(turn).map_or(Ok(()), |table| table.save(folder, &T::file_name(turn)));
        material
            .turns()
            .try_for_each(save)
            .map_err(|cause| BuildError::Unwritable { folder: folder.path.clone(), cause })
    }

    /// Loads and checks, or else solves, each material in turn, and leaves it in the options' folder. `solve` gives the
    /// table of each of [`Material::turns`], and `on_entries` hears of each further batch of entries that is done.
    pub fn complete(
        &mut self,
        materials: &[Material],
        options: &BuildOptions,
        solve: impl Fn(&TableSet<T>, Material, &mut dyn FnMut(u64)) -> Result<Vec<T>, BuildError>,
        on_entries: &mut dyn FnMut(u64),
    ) -> Result<(), BuildError> {
        for &material in materials {
            if options.stop.is_raised() {
                return Err(BuildError::Stopped);
            }
            let loaded = self.load(options.folder, material)
                && material.turns().all(|turn| self.get(turn).is_some_and(T::is_sound));
            if loaded {
                on_entries(material.entries() as u64);
            } else {
                let tables = solve(self, material, on_entries)?;
                material.turns().zip(tables).for_each(|(turn, table)| self.insert(turn, table));
            }
            if let Some(folder) = options.folder.filter(|folder| !loaded || !T::has_files(folder, material)) {
                match self.save(folder, material) {
                    // A table that is read from its file need not stay in memory.
                    Ok(()) => material.turns().for_each(|turn| self.open(folder, turn)),
                    Err(fault) if options.must_save => return Err(fault),
                    Err(_) => {}
                }
            }
        }
        Ok(())
    }
}
