//! A Kōnane position: the occupied cells and the turn.

use std::sync::OnceLock;

use super::board::{Konane, Layout};
use crate::bits::{Bits, Wide};
use crate::{BoardSize, PositionError, Removal, Setup, Side};

/// A position on a board that is known from elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<B> {
    pub stones: B,
    pub turn: Side,
}

impl<B: Bits> Position<B> {
    pub fn resized<Other: Bits>(&self) -> Position<Other> {
        Position { stones: self.stones.resized(), turn: self.turn }
    }
}

/// A position that carries its board, of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnyPosition {
    pub layout: Layout,
    pub position: Position<Wide>,
}

/// Evaluates `$body` with the game and the position of an [`AnyPosition`] in the fewest words that hold its board.
#[macro_export]
macro_rules! with_narrowest {
    ($any:expr, |$game:ident, $native:ident| $body:expr) => {
        match $any.layout.size.area() {
            ..=64 => $crate::with_narrowest!(@u64, $any, $game, $native, $body),
            65..=128 => $crate::with_narrowest!(@u128, $any, $game, $native, $body),
            _ => $crate::with_narrowest!(@$crate::bits::Wide, $any, $game, $native, $body),
        }
    };
    (@$bits:ty, $any:expr, $game:ident, $native:ident, $body:expr) => {{
        let $game = $crate::konane::Konane::<$bits>::new($any.layout);
        let $native = $any.position.resized::<$bits>();
        $body
    }};
}

impl AnyPosition {
    pub(crate) fn start(size: BoardSize, removal: Removal) -> AnyPosition {
        let layout = Layout::standard(size, removal);
        AnyPosition { layout, position: Position { stones: shared_game(layout).all, turn: Side::Dark } }
    }

    pub(crate) fn from_setup(setup: &Setup, size: BoardSize, removal: Removal) -> Result<AnyPosition, PositionError> {
        let impossible = |reason: &str| Err(PositionError::Impossible(reason.to_owned()));
        let Some((&first, stone)) = setup.pieces.first_key_value() else {
            return impossible("the board has no stones");
        };
        let layout = Layout::with_stone(size, removal, first, stone.side);
        if let Some((cell, _)) = setup.pieces.iter().find(|(cell, stone)| stone.side != layout.colour_of(**cell)) {
            return impossible(&format!("the stones on {first} and {cell} fit no checkerboard of black and white"));
        }
        if setup.pieces.values().any(|stone| stone.king) {
            return impossible("Kōnane has no kings");
        }
        let stones: Wide = layout.cells_where(|cell| setup.pieces.contains_key(&cell));
        let game = shared_game(layout);
        let gaps = game.all ^ stones;
        match (gaps.count(), setup.turn) {
            (0, Side::Pale) => impossible("a full board awaits Black's removal, so it cannot be White's turn"),
            (1, Side::Dark) => impossible("a board with one gap awaits White's removal, so it cannot be Black's turn"),
            (1, _) if (gaps & game.colours[Side::Dark as usize]).is_empty() => {
                impossible("the only gap is a white stone's, but Black removes the first stone")
            }
            _ => Ok(AnyPosition { layout, position: Position { stones, turn: setup.turn } }),
        }
    }

    pub(crate) fn stones_of(&self, side: Side) -> Wide {
        self.position.stones & self.game().colours[side as usize]
    }

    pub fn game(&self) -> &'static Konane<Wide> {
        shared_game(self.layout)
    }
}

/// Each board's masks are worked out once, since reading a file of games asks for them at every move.
fn shared_game(layout: Layout) -> &'static Konane<Wide> {
    const SIDES: usize = *BoardSize::SIDES.end() as usize + 1;
    const VARIANTS: usize = 2 * Removal::ALL.len();
    static GAMES: [OnceLock<Box<Konane<Wide>>>; SIDES * SIDES * VARIANTS] =
        [const { OnceLock::new() }; SIDES * SIDES * VARIANTS];
    let size = usize::from(layout.size.width()) * SIDES + usize::from(layout.size.height());
    let variant = 2 * layout.removal as usize + layout.corner as usize;
    GAMES[size * VARIANTS + variant].get_or_init(|| Box::new(Konane::new(layout)))
}
