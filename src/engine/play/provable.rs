//! Telling beforehand whether a search would hand a position to the solver.

use super::proof::nodes_to_solve;
use crate::engine::Position;
use crate::engine::position::with_searchable;

impl Position {
    /// Roughly the nodes that a proof takes. A search that is allowed at least so many tries one.
    pub(crate) fn nodes_to_prove(&self) -> u64 {
        with_searchable!(self, |game, native| nodes_to_solve(&game, &native))
    }
}
