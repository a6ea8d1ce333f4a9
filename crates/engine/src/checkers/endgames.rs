//! The endgame tables, as a search holds them.

use std::sync::Arc;

use rules::bits::Bits;
use rules::checkers::Position;

use super::tables::{Distance, DistanceTables, ResultTables, Tables, Wdl};
use crate::search::{Budget, Exact};

/// With more pieces than this, a timed search is unlikely to reach the tables, and does not wait for them.
const PIECES_WORTH_A_WAIT: u32 = 10;

/// Which tables a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableScope {
    /// Only those that every machine has.
    BuiltIn,
    All,
}

#[derive(Clone, Default)]
pub struct Endgames {
    distances: Option<Arc<DistanceTables>>,
    results: Option<Arc<ResultTables>>,
    most_pieces: u32,
}

impl Endgames {
    /// Waits for tables that are still on their way: for up to half of a time limit, and otherwise until stopped.
    pub(crate) fn gather(tables: &Tables, scope: TableScope, position: &Position, budget: &mut Budget) -> Endgames {
        tables.prepare();
        if !budget.is_timed() {
            tables.built_in(budget.stop());
            if scope == TableScope::All {
                tables.optional_when_loaded(budget.stop());
            }
        } else if position.occupied().count() <= PIECES_WORTH_A_WAIT {
            let all_there =
                || tables.built_in_if_ready().is_some() && (scope == TableScope::BuiltIn || !tables.is_loading());
            budget.with_share(1, 2, |budget| budget.wait_until(all_there));
        }
        let results = Some(tables.optional()).filter(|results| scope == TableScope::All && results.pieces() > 0);
        // Three kings against two are built in.
        let most_pieces = results.as_ref().map_or(0, |results| results.pieces()).max(5);
        Endgames { distances: tables.built_in_if_ready(), results, most_pieces }
    }

    #[inline(always)]
    pub(crate) fn probe(&self, position: &Position) -> Option<Exact> {
        if position.occupied().count() > self.most_pieces { None } else { self.look_up(position) }
    }

    fn look_up(&self, position: &Position) -> Option<Exact> {
        Some(match self.distances.as_ref().and_then(|tables| tables.probe(position)) {
            Some(Distance::Win(plies)) => Exact::Win(Some(plies.into())),
            Some(Distance::Loss(plies)) => Exact::Loss(Some(plies.into())),
            Some(Distance::Draw) => Exact::Draw,
            None => match self.results.as_ref()?.probe(position)? {
                Wdl::Win => Exact::Win(None),
                Wdl::Loss => Exact::Loss(None),
                Wdl::Draw => Exact::Draw,
            },
        })
    }
}
