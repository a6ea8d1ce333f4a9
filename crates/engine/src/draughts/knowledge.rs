//! What the searcher is told about any kind of draughts.

use rules::Side;
use rules::bits::Bits;
use rules::checkers::Checkers;
use rules::draughts::squares::BITS;
use rules::draughts::{Draughts, Move, Position};
use rules::game::Game;

use super::estimate::estimate;
use crate::score::Value;
use crate::search::{Appearance, Exact, Searchable, Tuning};

impl Searchable for Draughts {
    type Oracle = ();
    type Parts = ();

    const TUNING: Tuning = Checkers::TUNING;
    const HAS_DRAWS: bool = true;

    fn handcrafted_estimate(&self, position: &Position) -> Value {
        estimate(self, position)
    }

    #[inline(always)]
    fn has_move(&self, position: &Position) -> bool {
        self.can_step(position) || self.jumpers(position) != 0
    }

    #[inline(always)]
    fn is_tactical(&self, position: &Position) -> bool {
        self.laws.must_capture && self.jumpers(position) != 0
    }

    #[inline(always)]
    fn has_optional_capture(&self, position: &Position) -> bool {
        !self.laws.must_capture && !self.laws.is_giveaway && self.jumpers(position) != 0
    }

    #[inline(always)]
    fn is_reversible(&self, position: &Position, chosen: Move) -> bool {
        chosen.captured() == 0 && position.kings.has(chosen.from())
    }

    #[inline(always)]
    fn move_slot(&self, position: &Position, chosen: Move) -> u16 {
        let (from, to) = (chosen.from(), chosen.to());
        let direction = 2 * u32::from(to > from) + u32::from(to.abs_diff(from) % 5 == 0);
        let kind =
            u32::from(position.kings.has(from)) + 2 * position.turn as u32 + 4 * u32::from(chosen.captured() != 0);
        // A flying king has many moves in one direction, so it is the end that tells them apart.
        ((kind * BITS + to) * 4 + direction) as u16
    }

    #[inline(always)]
    fn gain(&self, position: &Position, chosen: Move) -> i32 {
        let captured = chosen.captured();
        if captured == 0 { 0 } else { (2 * captured.count() + (captured & position.kings).count()) as i32 }
    }

    fn appearance(&self, position: &Position, chosen: Move) -> Appearance {
        match chosen.captured().count() as u8 {
            0 if self.jumpers(&self.play(position, chosen)) != 0 => Appearance::Gift,
            0 => Appearance::Quiet,
            hops => {
                Appearance::Jump { hops, is_backward: (chosen.to() > chosen.from()) != (position.turn == Side::Dark) }
            }
        }
    }

    #[inline(always)]
    fn exact(&self, _: &(), _: &Position) -> Option<Exact> {
        None
    }
}
