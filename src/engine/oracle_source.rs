//! Giving each game's search the endgame tables that it has, so that the searcher need not know of any game's.

use super::Tables;
use super::bits::Bits;
use super::checkers::{Checkers, Endgames, TableScope};
use super::konane::Konane;
use super::search::{Budget, Searchable};

/// A game that can make its [`Searchable::Oracle`] from the user's [`Tables`].
pub(crate) trait OracleSource: Searchable {
    /// The oracle for a search of the position, which may have to wait for the tables.
    fn oracle(
        &self,
        tables: &Tables,
        scope: TableScope,
        position: &Self::Position,
        budget: &mut Budget,
    ) -> Self::Oracle;
}

impl OracleSource for Checkers {
    fn oracle(&self, tables: &Tables, scope: TableScope, position: &Self::Position, budget: &mut Budget) -> Endgames {
        Endgames::gather(tables, scope, position, budget)
    }
}

impl<B: Bits> OracleSource for Konane<B> {
    fn oracle(&self, _: &Tables, _: TableScope, _: &Self::Position, _: &mut Budget) {}
}
