//! The parts of a board that can no longer affect one another, and what each is worth.
//!
//! The split is proved. Each part is played out in every order, with either side free to move, and no cell that its
//! stones can reach is on or beside one that another part's can. The board is then the sum of the parts'
//! [values](super::values).

use std::collections::HashMap;

use rules::bits::{Bits, Wide};
use rules::game::Game;
use rules::konane::board::Konane;
use rules::konane::position::Position;
use rules::position::Inner;
use rules::{Cell, Side};

use super::values::{GameValue, GameValues, Options};

/// Past this many facts, which take a few megabytes, all are forgotten.
const MOST_FACTS: usize = 50_000;

/// How large a part may be, and how many new facts may be worked out for one position.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub stones: u32,
    pub facts: usize,
}

/// What has been worked out about arrangements of stones, each alone on the board.
#[derive(Default)]
pub struct PartTable<B> {
    /// Every cell that the stones can come to stand on.
    ranges: HashMap<B, B>,
    worths: HashMap<B, GameValue>,
    values: GameValues,
}

impl<B: Bits> PartTable<B> {
    fn size(&self) -> usize {
        self.ranges.len() + self.worths.len() + self.values.size()
    }
}

/// The work on one position. Each step gives `None` once the allowance is spent, and keeps what it has found.
struct Splitter<'a, B> {
    game: &'a Konane<B>,
    table: &'a mut PartTable<B>,
    most_stones: u32,
    most_size: usize,
}

impl<'a, B: Bits> Splitter<'a, B> {
    fn new(game: &'a Konane<B>, table: &'a mut PartTable<B>, allowance: Allowance) -> Splitter<'a, B> {
        if table.size() > MOST_FACTS {
            *table = PartTable::default();
        }
        Splitter {
            most_size: table.size() + allowance.facts.min(MOST_FACTS),
            most_stones: allowance.stones,
            game,
            table,
        }
    }

    /// Starts from the stones that touch, and joins any two groups that could come to.
    fn parts(&mut self, position: &Position<B>) -> Option<Vec<B>> {
        if self.game.is_opening(position) {
            return None;
        }
        let mut groups: Vec<(B, B)> = Vec::new();
        for mut stones in self.clusters(position.stones)? {
            loop {
                let range = self.range(stones)?;
                let reach = range | self.game.beside(range);
                let met = groups.extract_if(.., |(_, range)| !(*range & reach).is_empty());
                let joined = met.fold(stones, |joined, (other, _)| joined | other);
                if joined == stones {
                    groups.push((stones, range));
                    break;
                }
                stones = Some(joined).filter(|joined| joined.count() <= self.most_stones)?;
            }
        }
        Some(groups.into_iter().map(|(stones, _)| stones).collect())
    }

    /// The stones that touch one another, unless too many do. Most positions fail here, at little cost.
    fn clusters(&self, mut stones: B) -> Option<Vec<B>> {
        let mut clusters = Vec::new();
        while !stones.is_empty() {
            let (mut cluster, mut added) = (B::default(), stones.lowest());
            while !added.is_empty() {
                (cluster, stones) =
                    (Some(cluster | added).filter(|all| all.count() <= self.most_stones)?, stones ^ added);
                added = self.game.beside(added) & stones;
            }
            clusters.push(cluster);
        }
        Some(clusters)
    }

    fn after_each_move(&self, stones: B, turn: Side) -> Option<Vec<B>> {
        let position = Position { stones, turn };
        let moves = (self.table.size() <= self.most_size).then(|| self.game.moves(&position))?;
        Some(moves.into_iter().map(|step| self.game.play(&position, step).stones).collect())
    }

    fn range(&mut self, stones: B) -> Option<B> {
        if let Some(range) = (stones.count() == 1).then_some(&stones).or_else(|| self.table.ranges.get(&stones)) {
            return Some(*range);
        }
        let mut range = stones;
        for side in Side::BOTH {
            for after in self.after_each_move(stones, side)? {
                range = range | self.range(after)?;
            }
        }
        self.table.ranges.insert(stones, range);
        Some(range)
    }

    fn worth(&mut self, stones: B) -> Option<GameValue> {
        if let Some(value) = self.table.worths.get(&stones) {
            return Some(*value);
        }
        let mut options = Options::default();
        for side in Side::BOTH {
            for after in self.after_each_move(stones, side)? {
                options[side as usize].push(self.worth(after)?);
            }
        }
        let value = self.table.values.with_options(options);
        self.table.worths.insert(stones, value);
        Some(value)
    }

    fn total(&mut self, parts: Vec<B>) -> Option<GameValue> {
        parts.into_iter().try_fold(GameValue::ZERO, |total, part| {
            let worth = self.worth(part)?;
            let room = self.most_size.saturating_sub(self.table.size());
            self.table.values.sum(total, worth, self.table.values.size() + room)
        })
    }
}

/// Whether the side to move wins, if the board falls into parts that can be valued within the allowance.
pub(crate) fn wins_by_sum<B: Bits>(
    game: &Konane<B>,
    table: &mut PartTable<B>,
    position: &Position<B>,
    allowance: Allowance,
) -> Option<bool> {
    let mut splitter = Splitter::new(game, table, allowance);
    let parts = splitter.parts(position)?;
    let total = splitter.total(parts)?;
    Some(table.values.is_won_moving_first(total, position.turn))
}

/// Stones that will never meet any of the others, and whose value is a whole number of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub stones: Vec<Cell>,
    /// Whose the spare moves are.
    pub owner: Side,
    pub spare_moves: usize,
}

/// In Kōnane, the parts in which a side has moves to spare, if every part has an exact count. A side that must
/// move without more spare moves than the other has lost.
pub fn counted_parts(position: &rules::Position) -> Option<Vec<Part>> {
    let Inner::Konane(any) = position.0 else { return None };
    let (mut table, layout) = (PartTable::<Wide>::default(), any.layout);
    let mut splitter = Splitter::new(any.game(), &mut table, Allowance { stones: 20, facts: 5_000 });
    let mut parts = Vec::new();
    for stones in splitter.parts(&any.position)? {
        let worth = splitter.worth(stones)?;
        let count = splitter.table.values.integer(worth)?;
        parts.extend((count != 0).then(|| Part {
            stones: layout.size.cells().filter(|cell| stones.has(layout.bit_of(*cell))).collect(),
            owner: if count > 0 { Side::Dark } else { Side::Pale },
            spare_moves: count.unsigned_abs() as usize,
        }));
    }
    Some(parts)
}
