//! How a Kōnane position is shown to its network.

use std::sync::{Arc, LazyLock};

use platform::asset;
use rules::Side;
use rules::bits::Bits;
use rules::konane::board::{Konane, WAYS};
use rules::konane::jumps::Jumps;
use rules::konane::position::Position;
use rules::mirror::Mirror;

use crate::network::{HEADS, Network, NetworkInputs, Shape};

const PLANES: usize = 10;
/// The places along a rank or a file that the network tells apart: the four nearest each edge, and between those
/// only odd and even. That is every cell of a board up to 10x10, and lets one design serve any size.
const PLACES: usize = 10;
/// One for each place, as the mover's cell and as the other side's.
const ROWS_PER_PLANE: usize = 2 * PLACES * PLACES;

fn place(at: u8, length: u8) -> usize {
    let (at, from_far_edge) = (usize::from(at), usize::from(length - 1 - at));
    match at.min(from_far_edge) {
        4.. => 4 + at % 2,
        _ if at <= from_far_edge => at,
        _ => PLACES - 1 - from_far_edge,
    }
}

impl<B: Bits> NetworkInputs for Konane<B> {
    type Cells = B;
    /// A cell's colour says whose each stone is, so a plane holds both sides'.
    type Planes = [B; PLANES];

    const SHAPE: Shape = Shape { rows: PLANES * ROWS_PER_PLANE, buckets: 1 };

    /// Small, middling and large boards are different enough games to have their own weights.
    fn network(&self) -> Arc<Network> {
        static NETWORKS: [LazyLock<Arc<Network>>; 3] = [
            LazyLock::new(|| Network::shipped(Konane::<u64>::SHAPE, &asset!("konane-small.net"))),
            LazyLock::new(|| Network::shipped(Konane::<u64>::SHAPE, &asset!("konane-medium.net"))),
            LazyLock::new(|| Network::shipped(Konane::<u64>::SHAPE, &asset!("konane-large.net"))),
        ];
        NETWORKS[B::WORDS.min(3) - 1].clone()
    }

    #[inline(always)]
    fn planes(&self, &Position { stones, .. }: &Position<B>) -> [B; PLANES] {
        let (Jumps { by_way, jumpers, prey }, launches) = (self.jumps(stones), self.launches(stones));
        let gaps = self.all ^ stones;
        // The stones whose hop is not answered at once, by taking them or by moving their prey.
        let mut safe = B::default();
        // The stones with a hop that gives the other side no new hop, and with one that gives their own side one.
        let (mut harmless, mut fruitful) = (safe, safe);
        // The stones that have prey, and whose landing is held by a jumper of their own side.
        let mut waiting = safe;
        let (mut chains, mut landings) = (safe, safe);
        for way in WAYS {
            let (hoppers, back, left, right) = (by_way[way], way ^ 1, way ^ 2, way ^ 3);
            let by_prey = |cells: B| self.before(cells, way);
            let by_landing = |cells: B| by_prey(by_prey(cells));
            let hopped_from = |way: usize| self.before(stones, way) & self.before(gaps, way ^ 1);
            let reached_from = |way: usize| self.before(stones & self.before(stones, way), way);
            let exposed = self.before(stones, way) | hopped_from(left) | hopped_from(right);
            let reached = reached_from(left) | reached_from(right);
            let goes_on = launches[way] | launches[left] | launches[right];
            safe = safe | hoppers & !by_prey(jumpers);
            harmless = harmless | hoppers & !by_landing(exposed) & !by_prey(reached);
            fruitful = fruitful | hoppers & (by_landing(goes_on) | reached | reached_from(back));
            waiting = waiting | by_prey(stones & by_prey(jumpers));
            chains = chains | hoppers & by_landing(launches[way]);
            landings = landings | self.before(self.before(hoppers, back), back);
        }
        let (along_rank, along_file) = (by_way[0] | by_way[1], by_way[2] | by_way[3]);
        let (safe, waiting) = (safe & !prey, waiting & stones & !jumpers);
        [gaps, along_rank, along_file, prey, safe, harmless, fruitful, waiting, chains, landings]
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

    fn mirrored(&self, position: &Position<B>, mirror: Mirror) -> Position<B> {
        self.image(position, mirror)
    }
}
