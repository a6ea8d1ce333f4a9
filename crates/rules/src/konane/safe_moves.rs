//! Safe moves: jumps that the opponent can never take away.
//!
//! The player plans a run of single hops and makes no others. Against that plan we work out everything that the enemy
//! could possibly do, ignoring that its moves may exclude one another. A hop is safe if none of that takes its stone or
//! moves its prey; its landing is of the player's colour, so the enemy can never fill it. The count errs only against
//! the player, so it is certain.

use super::board::{Konane, WAYS};
use crate::Side;
use crate::bits::Bits;

struct HopSequence<'a, B> {
    game: &'a Konane<B>,
    own_cells: B,
    /// The board if only the plan is played.
    stones: B,
    /// Where an enemy stone may be, and where it may find a gap.
    enemies: B,
    gaps: B,
    /// The cells from which an enemy stone may have left.
    left: B,
    /// The player's stones that may have been taken.
    prey: B,
}

impl<'a, B: Bits> HopSequence<'a, B> {
    #[inline(always)]
    fn new(game: &'a Konane<B>, stones: B, player: Side) -> HopSequence<'a, B> {
        let (own_cells, nothing) = (game.colours[player as usize], B::default());
        HopSequence {
            game,
            own_cells,
            stones,
            enemies: stones & !own_cells,
            gaps: game.all ^ stones,
            left: nothing,
            prey: nothing,
        }
    }

    /// Adds everything that the enemy could do before the player's next hop.
    #[inline(always)]
    fn allow_for_replies(&mut self) {
        let (game, targets) = (self.game, self.stones & self.own_cells);
        loop {
            let (mut left, mut landed) = (self.left, self.enemies);
            for way in WAYS {
                let prey = targets & game.before(self.gaps, way) & game.before(self.enemies, way ^ 1);
                self.prey = self.prey | prey;
                left = left | game.before(prey, way);
                landed = landed | game.before(prey, way ^ 1);
            }
            if left == self.left && landed == self.enemies {
                return;
            }
            (self.left, self.enemies, self.gaps) = (left, landed, self.gaps | left);
        }
    }

    /// For each way, the enemy's stones that the player is sure to be able to hop over.
    #[inline(always)]
    fn safe_hops(&self) -> [B; 4] {
        let (game, gaps) = (self.game, self.game.all ^ self.stones);
        let (jumpers, fixed) = (self.stones & self.own_cells & !self.prey, self.stones & !self.left);
        let towards = |way: usize| fixed & game.before(jumpers, way ^ 1) & game.before(gaps, way);
        [towards(0), towards(1), towards(2), towards(3)]
    }

    /// Plays one of the hops, if there is one: by preference, one that lands out of the enemy's way.
    #[inline(always)]
    fn hop(&mut self, safe_hops: [B; 4]) -> bool {
        let game = self.game;
        let choice = |way: usize| (safe_hops[way] & !game.before(game.before(self.enemies, way), way), way);
        let choices = WAYS.map(choice).into_iter().chain(safe_hops.into_iter().zip(WAYS));
        let Some((over, way)) = choices.into_iter().find(|(stones, _)| !stones.is_empty()) else { return false };
        let over = over.lowest();
        self.stones = self.stones ^ over ^ game.before(over, way) ^ game.before(over, way ^ 1);
        (self.enemies, self.gaps) = (self.enemies ^ over, self.gaps | over);
        true
    }
}

impl<B: Bits> Konane<B> {
    /// How many moves the side can be sure of making, whatever the other does first.
    pub(super) fn count_safe_moves(&self, stones: B, side: Side) -> usize {
        let mut sequence = HopSequence::new(self, stones, side);
        let mut another = || {
            sequence.allow_for_replies();
            sequence.hop(sequence.safe_hops()).then_some(())
        };
        std::iter::from_fn(&mut another).count()
    }
}
