//! Telling beforehand whether a search would hand a position to the solver.

use rules::{Position, with_searchable};

use super::proof::nodes_to_solve;

/// Roughly the nodes that a proof takes. A search that is allowed at least so many tries one.
pub fn nodes_to_prove(position: &Position) -> u64 {
    with_searchable!(position, |game, native| nodes_to_solve(&game, &native))
}
