//! The parts of a board that can no longer affect one another, and what each is worth in spare moves.
//!
//! A part is worth `n` spare moves to a side if it and `n` free moves for the other side would cancel out: whoever
//! had to start would lose. That is its value as a combinatorial game, so the counts of the parts add up, and a side
//! that must move without more spare moves than the other has lost.

use std::collections::{HashMap, HashSet};

use super::board::Konane;
use super::position::Position;
use crate::engine::bits::{Bits, Wide};
use crate::engine::game_rules::GameRules;
use crate::engine::position::Inner;
use crate::engine::{self, Cell, Side};

/// A part that can stand in more ways than this is not counted.
const MOST_ARRANGEMENTS: usize = 1_500;
const MOST_STONES: u32 = 20;

/// Stones that will never meet any of the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub stones: Vec<Cell>,
    /// Whose the spare moves are.
    pub owner: Side,
    pub spare_moves: usize,
}

/// Some stones, and every cell that they can come to stand on.
#[derive(Clone, Copy)]
struct Group {
    stones: Wide,
    range: Wide,
}

impl Konane<Wide> {
    fn after_each_move(&self, stones: Wide, turn: Side) -> impl Iterator<Item = Wide> + '_ {
        let position = Position { stones, turn };
        self.moves(&position).into_iter().map(move |step| self.play(&position, step).stones)
    }

    /// Plays the stones out in every order, with either side free to move.
    fn group(&self, stones: Wide) -> Option<Group> {
        let (mut seen, mut waiting, mut range) = (HashSet::new(), vec![stones], stones);
        while let Some(arrangement) = waiting.pop() {
            if stones.count() > MOST_STONES || seen.len() > MOST_ARRANGEMENTS {
                return None;
            }
            range = range | arrangement;
            let next = Side::BOTH.into_iter().flat_map(|side| self.after_each_move(arrangement, side));
            waiting.extend(next.filter(|next| seen.insert(*next)));
        }
        Some(Group { stones, range })
    }

    /// Starts from single stones, and joins any two groups that could touch.
    fn groups(&self, mut stones: Wide) -> Option<Vec<Group>> {
        let mut groups: Vec<Group> = Vec::new();
        while !stones.is_empty() {
            let mut group = Group { stones: stones.lowest(), range: stones.lowest() };
            stones = stones ^ group.stones;
            loop {
                let reach = group.range | self.beside(group.range);
                let met = groups.extract_if(.., |other| !(other.range & reach).is_empty());
                let joined = met.fold(group.stones, |joined, other| joined | other.stones);
                if joined == group.stones {
                    break;
                }
                group = self.group(joined)?;
            }
            groups.push(group);
        }
        Some(groups)
    }

    /// Whether the side to move wins, when Black has `free` moves besides, or White has if that is negative.
    fn wins(&self, stones: Wide, turn: Side, free: i32, known: &mut HashMap<(Wide, Side, i32), bool>) -> bool {
        if let Some(wins) = known.get(&(stones, turn, free)) {
            return *wins;
        }
        let sign = if turn == Side::Dark { 1 } else { -1 };
        let wins = self.after_each_move(stones, turn).any(|after| !self.wins(after, !turn, free, known))
            || sign * free > 0 && !self.wins(stones, !turn, free - sign, known);
        known.insert((stones, turn, free), wins);
        wins
    }

    /// Black's spare moves less White's, unless it matters who moves there first.
    fn worth(&self, stones: Wide) -> Option<i32> {
        let mut known = HashMap::new();
        let mut counts = (0..stones.count() as i32).flat_map(|count| [count, -count]);
        counts.find(|count| Side::BOTH.into_iter().all(|turn| !self.wins(stones, turn, -count, &mut known)))
    }
}

impl engine::Position {
    /// In Kōnane, the parts in which a side has moves to spare, if every part has an exact count.
    pub(crate) fn counted_parts(&self) -> Option<Vec<Part>> {
        let Inner::Konane(any) = self.0 else { return None };
        let (game, layout) = (any.game(), any.layout);
        if game.is_opening(&any.position) {
            return None;
        }
        let mut parts = Vec::new();
        for Group { stones, .. } in game.groups(any.position.stones)? {
            let worth = game.worth(stones)?;
            parts.extend((worth != 0).then(|| Part {
                stones: layout.size.cells().filter(|cell| stones.has(layout.bit_of(*cell))).collect(),
                owner: if worth > 0 { Side::Dark } else { Side::Pale },
                spare_moves: worth.unsigned_abs() as usize,
            }));
        }
        Some(parts)
    }
}
