//! The moves out of a slice, for all the positions that differ only in where Pale's kings are.
//!
//! It goes move by move, not position by position. One move leads them all to the same part of the same table, which
//! then has to be found only once.

use rules::Side;
use rules::bits::Bits;
use rules::checkers::Position;
use rules::checkers::squares::{BOARD, DOWN, UP, crowning_row};

use super::metric::{Earlier, Metric, NO_POSITION, TableValue};
use super::results::{LEFT_OUT, WIN, Wdl};
use super::slice::{Kings, best_capture, position_of};

pub(super) struct Row<'a> {
    /// Dark's and Pale's.
    pub men: [u64; 2],
    pub dark_kings: u64,
    pub pale: &'a Kings,
    /// By the rank of Pale's kings.
    pub values: &'a mut [TableValue],
}

impl Row<'_> {
    /// Takes the least reply to the men's steps that are not among the `exits`, and leaves the result of the best move
    /// out of the slice.
    #[inline(always)]
    pub fn value_exits(mut self, turn: Side, exits: &[(u64, u64)], earlier: &impl Earlier) {
        let (dark, pale_men) = (self.men[0] | self.dark_kings, self.men[1]);
        // The squares on which Pale may have a king.
        let free = BOARD & !(dark | pale_men);
        for (value, &kings) in self.values.iter_mut().zip(self.pale.squares()) {
            *value = if kings & !free == 0 { Wdl::back(*value) } else { NO_POSITION };
        }
        for way in [DOWN[0], DOWN[1], UP[0], UP[1]] {
            let (jumpers, prey) = match turn {
                Side::Dark => (if way > 0 { dark } else { self.dark_kings }, pale_men | free),
                Side::Pale => (if way > 0 { free } else { pale_men | free }, dark),
            };
            (jumpers & (prey & free.shifted(-way)).shifted(-way)).for_each(|from| {
                let [from, over, to] = [0, way, 2 * way].map(|offset| (1u64 << from).shifted(offset));
                self.jump(turn, [from, over, to], (from | over) & free, earlier);
            });
        }
        exits.iter().filter(|&&(_, to)| to & free != 0).for_each(|&(from, to)| self.step(turn, from, to, earlier));
    }

    /// Tries a jump in each position that allows it: those with a king of Pale's on `needed`, if that is a square.
    #[inline(always)]
    fn jump(&mut self, turn: Side, [from, over, to]: [u64; 3], needed: u64, earlier: &impl Earlier) {
        let mut value_of = None;
        for &rank in self.pale.ranks_with(needed) {
            let (value, kings) = (&mut self.values[rank as usize], self.pale.squares()[rank as usize]);
            // It is no position, or another capture wins.
            if *value > WIN || kings & to != 0 {
                continue;
            }
            let before = position_of(self.men, [self.dark_kings, kings], turn);
            let kings = before.kings & !(from | over) | if before.kings & from == 0 { 0 } else { to };
            let landed = Position { mover: before.mover ^ from ^ to, enemy: before.enemy ^ over, kings, turn };
            let result = if landed.jumpers() & to == 0 {
                let after = Position { kings: kings | to & crowning_row(turn), ..landed }.passed();
                Wdl::back(value_of.get_or_insert_with(|| earlier.wherever_pale_kings(after))(&after))
            } else {
                best_capture::<Wdl>(&before, earlier)
            };
            // The first capture rules out the steps.
            *value = Wdl::with_capture(if *value & LEFT_OUT == 0 { result } else { result.max(*value) });
        }
    }

    /// Tries a man's step in each position that has no capture and is not won.
    #[inline(always)]
    fn step(&mut self, turn: Side, from: u64, to: u64, earlier: &impl Earlier) {
        let mut value_of = None;
        for (value, &kings) in self.values.iter_mut().zip(self.pale.squares()) {
            if *value & LEFT_OUT == 0 && *value < WIN && kings & to == 0 {
                let before = position_of(self.men, [self.dark_kings, kings], turn);
                let kings = before.kings | to & crowning_row(turn);
                let after = Position { mover: before.mover ^ from ^ to, kings, ..before }.passed();
                let reply = value_of.get_or_insert_with(|| earlier.wherever_pale_kings(after))(&after);
                *value = Wdl::back(reply).max(*value);
            }
        }
    }
}
