//! What the searcher is told about checkers.

use rules::Side;
use rules::bits::Bits;
use rules::checkers::squares::{DOWN, UP, crowning_row, unpack};
use rules::checkers::{Checkers, Move, Position};

use super::endgames::Endgames;
use crate::score::{MAN, Value};
use crate::search::{Appearance, Exact, Pruning, Searchable, Tuning};

impl Searchable for Checkers {
    type Oracle = Endgames;
    type Parts = ();

    const TUNING: Tuning = Tuning {
        reverse_futility: Some(Pruning { depth: 3, margin: 50, per_ply: 25 }),
        probcut: Some(Pruning { depth: 6, margin: 40, per_ply: 6 }),
        late_move_reduction: 8,
        aspiration: Some(20),
        offer_penalty: 6_000,
    };
    const HAS_DRAWS: bool = true;

    /// Material, a guarded back row and the centre. The side ahead also wants trades, and its kings close to the
    /// enemy, so that it finishes a won ending.
    fn handcrafted_estimate(&self, position: &Position) -> Value {
        const CENTRE: u64 = unpack(0x0006_6000);
        let count = |squares: u64| squares.count() as Value;
        let material = |pieces: u64| MAN * count(pieces) + MAN * 2 / 5 * count(pieces & position.kings);
        let placing = |side: Side| {
            let (pieces, men) = (position.pieces_of(side), position.pieces_of(side) & !position.kings);
            let guards = if position.pieces_of(!side) & !position.kings == 0 { 0 } else { men & crowning_row(!side) };
            let advanced = men & unpack(if side == Side::Dark { 0xFFFF_0000 } else { 0x0000_FFFF });
            MAN / 20 * count(guards) + MAN / 30 * count(pieces & CENTRE) + MAN / 40 * count(advanced)
        };
        let lead = material(position.mover) - material(position.enemy);
        let (hunters, quarry) =
            if lead > 0 { (position.mover, position.enemy) } else { (position.enemy, position.mover) };
        let urgency = lead * (24 - count(position.occupied())) / 32;
        let chase = lead.signum() * MAN / 40 * distance_to_cover(hunters & position.kings, quarry);
        lead + urgency - chase + placing(position.turn) - placing(!position.turn)
    }

    #[inline(always)]
    fn has_move(&self, position: &Position) -> bool {
        position.can_step() || position.jumpers() != 0
    }

    #[inline(always)]
    fn is_tactical(&self, position: &Position) -> bool {
        position.jumpers() != 0
    }

    #[inline(always)]
    fn is_reversible(&self, position: &Position, chosen: Move) -> bool {
        chosen.captured() == 0 && position.kings.has(chosen.from())
    }

    #[inline(always)]
    fn move_slot(&self, position: &Position, chosen: Move) -> u16 {
        let (from, to) = (chosen.from(), chosen.to());
        let direction = 2 * u32::from(to > from) + (to.wrapping_sub(from) & 1);
        let kind =
            u32::from(position.kings.has(from)) + 2 * position.turn as u32 + 4 * u32::from(chosen.captured() != 0);
        ((kind * 36 + from) * 4 + direction) as u16
    }

    #[inline(always)]
    fn gain(&self, position: &Position, chosen: Move) -> i32 {
        let captured = chosen.captured();
        if captured == 0 { 0 } else { (2 * captured.count() + (captured & position.kings).count()) as i32 }
    }

    fn appearance(&self, position: &Position, chosen: Move) -> Appearance {
        match chosen.captured().count() as u8 {
            0 if self.is_tactical(&position.play(chosen)) => Appearance::Gift,
            0 => Appearance::Quiet,
            hops => {
                let sets_off_down = chosen.hops().next().is_some_and(|(_, landing)| landing > chosen.from());
                Appearance::Jump { hops, is_backward: sets_off_down != (position.turn == Side::Dark) }
            }
        }
    }

    #[inline(always)]
    fn exact(&self, oracle: &Endgames, position: &Position) -> Option<Exact> {
        oracle.probe(position)
    }
}

/// The steps that the kings need, between them, to come next to their nearest enemies on an empty board.
fn distance_to_cover(mut kings: u64, quarry: u64) -> Value {
    let (mut reached, mut steps) = (quarry, 0);
    while kings != 0 && quarry != 0 {
        reached = DOWN.iter().chain(&UP).fold(reached, |wider, step| wider | reached.shifted(*step)) & unpack(u32::MAX);
        kings &= !reached;
        steps += kings.count() as Value;
    }
    steps
}
