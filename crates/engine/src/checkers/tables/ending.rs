//! The tables that one position needs, built when it needs them.

use std::sync::Arc;

use rules::Stop;
use rules::bits::Bits;
use rules::checkers::Position;

use super::compressed::Compressed;
use super::index::{MOST_IN_FULL, Material};
use super::library::cores;
use super::results::{self, ResultTables};
use super::set::{BuildOptions, Table};
use super::{BuildError, BuildProgress, Distance, Tables};
use crate::Verdict;

/// The most pieces in an ending whose tables are built as it needs them. Six can take over 150 MB.
const MOST_IN_ENDING: u8 = if platform::ram::IS_SCARCE { MOST_IN_FULL - 1 } else { MOST_IN_FULL };

impl Tables {
    /// Whether tables can hold the position, or else all that its forced captures lead to.
    pub(crate) fn can_hold(position: &Position) -> bool {
        let mut fits = position.enemy != 0;
        after_captures(position, &mut |quiet| fits &= quiet.occupied().count() <= MOST_IN_ENDING.into());
        fits
    }

    /// A handle that tells `listener` how far [`Tables::load_ending`] has got, and `None` when it is over. Tables that
    /// only need loading are not told of.
    pub fn reporting_to(self, listener: impl Fn(Option<BuildProgress>) + Send + Sync + 'static) -> Tables {
        Tables { on_ending_progress: Arc::new(listener), ..self }
    }

    /// Tells this handle's listener, if it has one.
    pub fn report(&self, progress: Option<BuildProgress>) {
        (self.on_ending_progress)(progress);
    }

    /// Gives this handle the tables of every material that the position can reach. What the folder lacks is built, and
    /// each table is saved as it is finished, if it can be. An earlier ending's tables are let go, unless they have no file.
    pub fn load_ending(&mut self, position: &Position, stop: &Stop) -> Result<(), BuildError> {
        let mut tables = ResultTables::clone(&self.library().optional_when_loaded(stop));
        tables.pieces = MOST_IN_ENDING;
        let reached = materials_reached_from(position);
        if let Some(earlier) = self.ending.take() {
            let kept = materials().filter(|&material| reached.contains(&material) || !self.is_saved(material));
            kept.for_each(|material| tables.set.share(&earlier.set, material));
        }
        let mut missing = reached.clone();
        missing.retain(|&material| stop.is_raised() || !tables.set.load(self.library().folder(), material));
        if !missing.is_empty() {
            let _turn = self.library().turn_to_build(stop)?;
            let outcome = self.build_ending(&mut tables, &reached, &missing, stop);
            self.report(None);
            outcome?;
            if tables.complete >= MOST_IN_ENDING {
                // It was a repair of the tables that every handle uses.
                self.library().publish(&tables);
            }
        }
        self.ending = Some(Arc::new(tables));
        Ok(())
    }

    fn build_ending(
        &self,
        tables: &mut ResultTables,
        reached: &[Material],
        missing: &[Material],
        stop: &Stop,
    ) -> Result<(), BuildError> {
        let built_in = self.built_in(stop).ok_or(BuildError::Stopped)?;
        let options = BuildOptions { folder: self.library().folder(), must_save: false, threads: cores(), stop };
        let (mut done, total) = (0, missing.iter().map(|material| material.entries() as u64).sum());
        let mut on_entries = |entries: u64| {
            done += entries;
            self.report(Some(BuildProgress { done, total }));
        };
        on_entries(0);
        for material in reached {
            let on_entries: &mut dyn FnMut(u64) =
                if missing.contains(material) { &mut on_entries } else { &mut |_| {} };
            tables.load_or_solve(&[*material], &built_in, &options, on_entries)?;
        }
        Ok(())
    }

    fn is_saved(&self, material: Material) -> bool {
        self.library().folder().is_some_and(|folder| Compressed::has_files(folder, material))
    }

    /// The result for the side to move, with no 40-move rule, if this handle has the tables for it.
    pub fn verdict(&self, position: &Position, stop: &Stop) -> Option<Verdict> {
        if !Tables::can_hold(position) {
            return None;
        }
        let built_in = self.built_in(stop)?;
        Some(match built_in.probe(position) {
            Some(Distance::Win(plies)) => Verdict::Win { plies: Some(plies.into()) },
            Some(Distance::Loss(plies)) => Verdict::Loss { plies: Some(plies.into()) },
            Some(Distance::Draw) => Verdict::Draw,
            None => match results::value_of(&self.optional_when_loaded(stop).set, &built_in, position)? {
                0 => Verdict::Draw,
                1.. => Verdict::Win { plies: None },
                _ => Verdict::Loss { plies: None },
            },
        })
    }
}

/// The materials that an ending can need, in the order of solving.
fn materials() -> impl Iterator<Item = Material> {
    Material::optional().filter(|material| material.pieces() <= MOST_IN_FULL)
}

pub(super) fn materials_reached_from(position: &Position) -> Vec<Material> {
    let mut starts = Vec::new();
    after_captures(position, &mut |quiet| starts.push(Material::of(quiet)));
    materials().filter(|&material| starts.iter().any(|start| start.can_become(material))).collect()
}

/// Visits each position in which the forced captures can come to an end.
fn after_captures(position: &Position, visit: &mut dyn FnMut(&Position)) {
    if position.jumpers() == 0 {
        visit(position);
    } else {
        position.generate(&mut |capture| after_captures(&position.play(capture), visit));
    }
}
