//! Giving each game's search the endgame tables that it has, so that the searcher need not know of any game's.

use rules::bits::Bits;
use rules::checkers::Checkers;
use rules::draughts::Draughts;
use rules::konane::Konane;

use super::Tables;
use super::checkers::{Endgames, TableScope};
use super::search::{Budget, Searchable};

/// A game that can make its [`Searchable::Oracle`] from the user's [`Tables`].
pub trait OracleSource: Searchable {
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

impl OracleSource for Draughts {
    fn oracle(&self, _: &Tables, _: TableScope, _: &Self::Position, _: &mut Budget) {}
}
