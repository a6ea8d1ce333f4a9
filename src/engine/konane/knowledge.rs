//! What the searcher and the network are told about Kōnane.

use std::sync::{Arc, LazyLock};

use super::board::Konane;
use super::moves::Move;
use super::position::Position;
use crate::engine::Side;
use crate::engine::bits::Bits;
use crate::engine::game_rules::GameRules;
use crate::engine::network::{HEADS, Network, NetworkInputs};
use crate::engine::score::Value;
use crate::engine::search::{Exact, Pruning, Searchable, Tuning};

const PLANES: usize = 5;
/// The places along a rank or a file that the network tells apart: the four nearest each edge, and between those
/// only odd and even. That is every cell of a board up to 10x10, and lets one design serve any size.
const PLACES: usize = 10;

fn place(at: u8, length: u8) -> usize {
    let (at, from_far_edge) = (usize::from(at), usize::from(length - 1 - at));
    match at.min(from_far_edge) {
        4.. => 4 + at % 2,
        _ if at <= from_far_edge => at,
        _ => PLACES - 1 - from_far_edge,
    }
}

/// The hops that the stones of both colours have.
struct Jumps<B> {
    /// The stones that can hop each way.
    by_way: [B; 4],
    /// The stones that can hop any way.
    jumpers: B,
    /// The stones that can be hopped over.
    prey: B,
}

impl<B: Bits> Konane<B> {
    #[inline(always)]
    fn jumps(&self, stones: B) -> Jumps<B> {
        let [east, west, north, south] = self.launches(stones);
        let by_way = [east & stones, west & stones, north & stones, south & stones];
        let prey = |way: usize| self.before(by_way[way], way ^ 1);
        Jumps { by_way, jumpers: stones & (east | west | north | south), prey: prey(0) | prey(1) | prey(2) | prey(3) }
    }
}

impl<B: Bits> NetworkInputs for Konane<B> {
    type Cells = B;
    /// The gaps; the stones that can jump along a rank; along a file; the stones that can be jumped; and the
    /// stones with a jump that the opponent cannot spoil at once. A cell's colour says whose each stone is.
    type Planes = [B; PLANES];

    const ROWS: usize = PLANES * 2 * PLACES * PLACES;

    /// Small, middling and large boards are different enough games to have their own weights.
    fn network(&self) -> Arc<Network> {
        const FILES: [&[u8]; 3] = [
            include_bytes!("../../../assets/konane-small.net"),
            include_bytes!("../../../assets/konane-medium.net"),
            include_bytes!("../../../assets/konane-large.net"),
        ];
        fn load<const FILE: usize>() -> Arc<Network> {
            Arc::new(Network::from_bytes(Konane::<u64>::ROWS, FILES[FILE]))
        }
        static NETWORKS: [LazyLock<Arc<Network>>; 3] =
            [LazyLock::new(load::<0>), LazyLock::new(load::<1>), LazyLock::new(load::<2>)];
        NETWORKS[B::WORDS.min(3) - 1].clone()
    }

    #[inline(always)]
    fn planes(&self, &Position { stones, .. }: &Position<B>) -> [B; PLANES] {
        let Jumps { by_way, jumpers, prey } = self.jumps(stones);
        let unanswered = |way: usize| by_way[way] & !self.before(jumpers, way);
        let safe = (unanswered(0) | unanswered(1) | unanswered(2) | unanswered(3)) & !prey;
        [self.all ^ stones, by_way[0] | by_way[1], by_way[2] | by_way[3], prey, safe]
    }

    /// Where a side is even, the board is mirrored to give the mover the colour of `a1`, which halves what there
    /// is to learn.
    fn row(&self, turn: Side, plane: usize, bit: u32) -> u16 {
        let (size, mut cell) = (self.layout.size, self.layout.cell_of(bit % self.layout.size.area() as u32));
        let is_movers = self.layout.colour_of(cell) == turn;
        if self.layout.corner != turn && size.width() % 2 == 0 {
            cell.file = size.width() - 1 - cell.file;
        } else if self.layout.corner != turn && size.height() % 2 == 0 {
            cell.rank = size.height() - 1 - cell.rank;
        }
        let place = place(cell.rank, size.height()) * PLACES + place(cell.file, size.width());
        ((plane * 2 + usize::from(is_movers)) * PLACES * PLACES + place) as u16
    }

    /// A game ends with about a quarter of the stones left.
    #[inline(always)]
    fn stage(&self, position: &Position<B>) -> usize {
        let (sixfold_gaps, area) = (6 * (self.all ^ position.stones).count() as usize, self.layout.size.area());
        (1..HEADS).filter(|sixths| sixfold_gaps > sixths * area).count()
    }
}

impl<B: Bits> Searchable for Konane<B> {
    type Oracle = ();

    const TUNING: Tuning = Tuning {
        reverse_futility: Some(Pruning { depth: 4, margin: 30, per_ply: 50 }),
        probcut: None,
        late_move_reduction: 7,
    };
    const HAS_DRAWS: bool = false;

    /// Which side has more stones that can jump, as a share of all that can.
    fn handcrafted_estimate(&self, position: &Position<B>) -> Value {
        let jumpers = self.jumps(position.stones).jumpers;
        let (all, mine) = (jumpers.count() as Value, (jumpers & self.mover(position)).count() as Value);
        900 * (2 * mine - all) / (all + 4)
    }

    #[inline(always)]
    fn has_move(&self, position: &Position<B>) -> bool {
        !(self.jumps(position.stones).jumpers & self.mover(position)).is_empty() || self.is_opening(position)
    }

    /// Every move captures, so there is no quiet position for a quiescence search to reach.
    #[inline(always)]
    fn is_tactical(&self, _position: &Position<B>) -> bool {
        false
    }

    #[inline(always)]
    fn is_reversible(&self, _position: &Position<B>, _chosen: Move) -> bool {
        false
    }

    #[inline(always)]
    fn move_slot(&self, _position: &Position<B>, chosen: Move) -> u16 {
        chosen.from * 8 + u16::from(chosen.way) * 2 + u16::from(chosen.hops > 1)
    }

    /// The last move wins, not the most stones, so a long chain is no better than a hop.
    #[inline(always)]
    fn gain(&self, _position: &Position<B>, _chosen: Move) -> i32 {
        0
    }

    #[inline(always)]
    fn exact(&self, _oracle: &(), _position: &Position<B>) -> Option<Exact> {
        None
    }

    /// The stones that touch another: the rest are mostly out of play.
    #[inline(always)]
    fn difficulty(&self, position: &Position<B>) -> u32 {
        (position.stones & self.beside(position.stones)).count()
    }

    /// Grows with the mover's choices and the play that is left, and shrinks with the other side's safer jumps.
    #[inline(always)]
    fn freedom(&self, position: &Position<B>, side: Side) -> Option<Value> {
        let (mover, count) = (position.stones & self.colours[side as usize], |cells: B| cells.count() as Value);
        let Jumps { jumpers, prey, .. } = self.jumps(position.stones);
        let choices = 100 * count(prey & !mover) + 60 * count(jumpers & mover);
        let reserves = 30 * count(jumpers & mover & !prey) - 50 * count(jumpers & !mover & !prey);
        let can_move = !(jumpers & mover).is_empty() || self.is_opening(position);
        can_move.then(|| choices + reserves + 30 * self.difficulty(position) as Value)
    }

    /// Mirror images share a key only in the first few moves. Later they rarely arise, and cost too much to look for.
    #[inline(always)]
    fn proof_key(&self, position: &Position<B>) -> u64 {
        const FEW_GAPS: u32 = 8;
        if (self.all ^ position.stones).count() > FEW_GAPS { self.key(position) } else { self.least_key(position) }
    }
}
