//! Telling that two positions are the same but for how the board was turned.

use super::{Inner, Position};
use crate::Move;
use crate::key::Fingerprint;
use crate::konane::AnyPosition;
use crate::konane::board::Layout;
use crate::mirror::Mirror;

impl Position {
    /// The one of its mirror images that stands for them all, and the mirror that takes its moves there. Each side
    /// keeps its pieces, so a Kōnane board with the other colour on `a1` is turned the usual way round.
    ///
    /// It is quick enough for an index of millions, and holds only while the program runs.
    pub fn least_image(&self) -> (Position, Mirror) {
        let Inner::Konane(any) = self.0 else { return (*self, Mirror::default()) };
        let (game, usual) = (any.game(), Layout::standard(any.layout.size, any.layout.removal));
        let mirrors = || Mirror::with_swaps(self.rules());
        let turns = any.layout != usual && mirrors().any(|mirror| mirror.swaps_sides);
        let images = mirrors().filter(|mirror| mirror.swaps_sides == turns);
        let images = images.map(|mirror| (game.image(&any.position, mirror), mirror));
        let (position, mirror) =
            images.min_by_key(|(image, _)| game.exact_key(image)).unwrap_or((any.position, Mirror::default()));
        (Position(Inner::Konane(AnyPosition { layout: if turns { usual } else { any.layout }, position })), mirror)
    }

    /// A fingerprint that its mirror images share.
    pub fn likeness(&self) -> Fingerprint {
        self.least_image().0.fingerprint()
    }

    /// Whether the moves lead to one position, or to mirror images of one.
    pub fn is_same_move(&self, one: Move, other: Move) -> bool {
        let after = |step: Move| self.play(&step).map(|after| after.likeness());
        one == other || after(one).is_some_and(|reached| Some(reached) == after(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Removal, Rules, Setup};

    #[test]
    fn every_way_to_turn_the_board_gives_one_image_with_the_same_moves() {
        for size in ["6x6", "5x5", "6x4", "5x4"] {
            let rules = Rules::Konane { size: size.parse().unwrap(), removal: Removal::Any };
            let mut position = Position::start(rules);
            for ply in 0.. {
                for turn in Mirror::with_swaps(rules) {
                    let pieces = position.pieces().map(|(cell, piece)| (turn.cell(cell, rules.size()), piece));
                    let turned = Setup { rules, turn: position.turn(), pieces: pieces.collect() }.check().unwrap();
                    let (least, mirror) = turned.least_image();
                    assert_eq!(least, position.least_image().0, "{turned}");
                    assert!(turned.legal_moves().iter().all(|step| least.play(&mirror.step(*step, &turned)).is_some()));
                }
                let moves = position.legal_moves();
                let Some(step) = moves.get(7 * ply % moves.len().max(1)) else { break };
                position = position.play(step).unwrap();
            }
        }
    }
}
