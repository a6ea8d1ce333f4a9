//! The tables of one kind that are in memory, and how each gets there: from its file, or from the solver.

use std::marker::PhantomData;
use std::sync::Arc;

use rules::Stop;
use rules::checkers::Position;

use super::file::Folder;
use super::index::{Address, Material};
use super::metric::{Metric, TableValue};
use super::{BuildError, solver};

/// Where and how tables are built.
pub(super) struct BuildOptions<'a> {
    pub folder: Option<&'a Folder>,
    /// Whether a table that cannot be saved ends the build.
    pub must_save: bool,
    pub threads: usize,
    pub stop: &'a Stop,
}

#[derive(Clone)]
struct MaterialTable {
    strides: [usize; 4],
    bytes: Arc<Vec<u8>>,
}

/// The tables of one [`Metric`], one for each material and turn.
#[derive(Clone)]
pub(super) struct TableSet<M> {
    /// By [`Material::key`].
    tables: Vec<Option<MaterialTable>>,
    metric: PhantomData<fn() -> M>,
}

impl<M> Default for TableSet<M> {
    fn default() -> TableSet<M> {
        TableSet { tables: vec![None; Material::KEYS], metric: PhantomData }
    }
}

impl<M: Metric> TableSet<M> {
    /// The table and index of a position that has an [`Address`].
    #[inline(always)]
    pub fn find(&self, position: &Position) -> Option<(&[u8], usize)> {
        let address = Address::of(position);
        let table = self.tables.get(address.key)?.as_ref()?;
        Some((&table.bytes, address.index(&table.strides)))
    }

    pub fn file_name(material: Material) -> String {
        format!("{material}.{}", M::EXTENSION)
    }

    /// Whether the material has a file for each turn, sound or not.
    pub fn has_files(folder: &Folder, material: Material) -> bool {
        material.turns().all(|turn| folder.has(&Self::file_name(turn)))
    }

    /// Reads whichever of the material's tables are not here yet, and says whether they all are now.
    pub fn load(&mut self, folder: Option<&Folder>, material: Material) -> bool {
        material.turns().all(|turn| {
            if self.tables[turn.key()].is_none()
                && let Some(bytes) = folder.and_then(|folder| folder.read(&Self::file_name(turn), turn.entries()))
            {
                self.insert(turn, bytes);
            }
            self.tables[turn.key()].is_some()
        })
    }

    pub fn unload(&mut self, material: Material) {
        material.turns().for_each(|turn| self.tables[turn.key()] = None);
    }

    /// Shares whichever of the material's tables the other set has and this one lacks.
    pub fn share(&mut self, other: &TableSet<M>, material: Material) {
        for key in material.turns().map(Material::key) {
            self.tables[key] = self.tables[key].take().or_else(|| other.tables[key].clone());
        }
    }

    /// Writes the material's tables, if they are here.
    pub fn save(&self, folder: &Folder, material: Material) -> Result<(), BuildError> {
        material.turns().try_for_each(|turn| {
            let Some(table) = &self.tables[turn.key()] else { return Ok(()) };
            folder
                .write(&Self::file_name(turn), &table.bytes)
                .map_err(|cause| BuildError::Unwritable { folder: folder.path.clone(), cause })
        })
    }

    /// Loads or solves each material in turn, and leaves it in the options' folder. `value_of` values the positions
    /// that captures and crownings lead to, and `on_entries` hears of each further batch of entries that is done.
    pub fn complete(
        &mut self,
        materials: &[Material],
        options: &BuildOptions,
        value_of: impl Fn(&TableSet<M>, &Position) -> Option<TableValue> + Sync,
        on_entries: &mut dyn FnMut(u64),
    ) -> Result<(), BuildError> {
        for &material in materials {
            if options.stop.is_raised() {
                return Err(BuildError::Stopped);
            }
            let loaded = self.load(options.folder, material);
            if loaded {
                on_entries(material.entries() as u64);
            } else {
                let earlier = |position: &Position| value_of(self, position).expect("materials are solved in order");
                let tables = solver::solve::<M>(material, &earlier, options, on_entries)?;
                material.turns().zip(tables).for_each(|(turn, bytes)| self.insert(turn, bytes));
            }
            if let Some(folder) = options.folder.filter(|folder| !loaded || !Self::has_files(folder, material)) {
                self.save(folder, material).or_else(|fault| if options.must_save { Err(fault) } else { Ok(()) })?;
            }
        }
        Ok(())
    }

    fn insert(&mut self, material: Material, bytes: Vec<u8>) {
        self.tables[material.key()] = Some(MaterialTable { strides: material.strides(), bytes: bytes.into() });
    }
}
