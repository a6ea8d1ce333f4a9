//! The one move generator, which reads the [`Laws`](super::Laws).

use smallvec::SmallVec;

use super::laws::{FarRow, Precedence};
use super::squares::STEPS;
use super::{Draughts, Position};
use crate::Side;
use crate::bits::Bits;
use crate::game::MoveSink;

/// From the lowest bit: the captured squares (49 bits, as none is on the last row), the start (6), the end (6), and
/// whether it crowns. It has no route, so two ways to take the same pieces are one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u64);

impl Move {
    const FROM: u32 = 49;
    const TO: u32 = 55;
    const CROWNS: u32 = 61;

    #[inline(always)]
    pub(super) fn new(from: u32, to: u32, captured: u64, crowns: bool) -> Move {
        Move(captured | u64::from(from) << Move::FROM | u64::from(to) << Move::TO | u64::from(crowns) << Move::CROWNS)
    }

    /// The bit of the start.
    #[inline(always)]
    pub fn from(self) -> u32 {
        (self.0 >> Move::FROM) as u32 & 63
    }

    /// The bit of the end.
    #[inline(always)]
    pub fn to(self) -> u32 {
        (self.0 >> Move::TO) as u32 & 63
    }

    #[inline(always)]
    pub fn captured(self) -> u64 {
        self.0 & ((1 << Move::FROM) - 1)
    }

    #[inline(always)]
    pub fn crowns(self) -> bool {
        self.0.has(Move::CROWNS)
    }
}

/// The bit of a piece that is jumped, and that of the landing.
pub(crate) type Hop = (u8, u8);
/// Of two captures, the one with the greater rank must be played.
pub(crate) type Rank = u32;

#[inline(always)]
fn any(sets: [u64; 4]) -> u64 {
    sets[0] | sets[1] | sets[2] | sets[3]
}

/// Following one piece through all its captures.
struct Hunt<'a, F> {
    game: &'a Draughts,
    position: &'a Position,
    from: u32,
    /// Pieces stay until the move ends, so only the hunter's own square is added.
    gaps: u64,
    /// For each of [`STEPS`], the squares from which the hunter could capture that way, if nothing were taken yet.
    launches: [u64; 4],
    hops: [Hop; crate::Move::MOST_HOPS],
    found: F,
}

impl<F: FnMut(Move, Rank, &[Hop])> Hunt<'_, F> {
    /// Gives every way to go on from the square, after so many hops. Says whether there is one.
    fn goes_on<const IS_KING: bool>(&mut self, at: u32, ways: u64, taken: u64, hops: usize) -> bool {
        let (game, position, mut has_jumped) = (self.game, self.position, false);
        let (flies, far_row) = (IS_KING && game.laws.kings_fly, game.far_row(position.turn));
        ways.for_each(|way| {
            let (way, step) = (way as usize & 3, STEPS[way as usize & 3]);
            let mut over = at.wrapping_add_signed(step);
            while flies && self.gaps.has(over & 63) {
                over = over.wrapping_add_signed(step);
            }
            if taken.has(over & 63) {
                return;
            }
            has_jumped = true;
            let (taken, first) = (taken | 1 << over, over.wrapping_add_signed(step));
            let has_arrived = !IS_KING && far_row.has(first & 63);
            // A flying king must land where it can capture again, if it can anywhere.
            let (mut landing, mut landings, mut is_longer) = (first, 0u64, false);
            while landings == 0 || flies && landing < u64::BITS && self.gaps.has(landing) {
                self.hops[hops] = (over as u8, landing as u8);
                let onward = self.ways_from(landing) & !(1 << (way ^ 2));
                is_longer |= match game.laws.far_row {
                    FarRow::GoesOnAsKing if has_arrived => self.goes_on_crowned(landing, way, taken, hops + 1),
                    FarRow::StopsCrowned if has_arrived => false,
                    _ => onward != 0 && self.goes_on::<IS_KING>(landing, onward, taken, hops + 1),
                };
                (landings, landing) = (landings | 1 << landing, landing.wrapping_add_signed(step));
            }
            let crowns = has_arrived || IS_KING && !position.kings.has(self.from & 63);
            (if is_longer { 0 } else { landings }).for_each(|to| {
                self.hops[hops].1 = to as u8;
                let (chain, route) = (Move::new(self.from, to, taken, crowns), &self.hops[..=hops]);
                (self.found)(chain, game.rank(position, chain, route), route);
            });
        });
        has_jumped
    }

    #[cold]
    fn goes_on_crowned(&mut self, at: u32, way: usize, taken: u64, hops: usize) -> bool {
        let as_man = std::mem::replace(&mut self.launches, self.game.launches(self.position, self.gaps, true));
        let has_jumped = self.goes_on::<true>(at, self.ways_from(at) & !(1 << (way ^ 2)), taken, hops);
        self.launches = as_man;
        has_jumped
    }

    /// A bit for each of [`STEPS`].
    #[inline(always)]
    fn ways_from(&self, at: u32) -> u64 {
        let way = |way: usize| (self.launches[way] >> (at & 63) & 1) << way;
        way(0) | way(1) | way(2) | way(3)
    }
}

impl Draughts {
    /// For each of [`STEPS`], the squares from which the mover's man or king could capture that way.
    #[inline(always)]
    fn launches(&self, position: &Position, gaps: u64, is_king: bool) -> [u64; 4] {
        let prey =
            if is_king || self.laws.men_capture_kings { position.enemy } else { position.enemy & !position.kings };
        let towards = |way: usize| {
            let back = -STEPS[way];
            let near = (prey & gaps.shifted(back)).shifted(back);
            if is_king && self.laws.kings_fly {
                // Each fill doubles the reach, and eight squares span any diagonal.
                let two = gaps & gaps.shifted(-back);
                let four = two & two.shifted(-2 * back);
                let near = near | (near & gaps).shifted(back);
                let near = near | (near & two).shifted(2 * back);
                near | (near & four).shifted(4 * back)
            } else if is_king || self.laws.men_capture_backwards || way / 2 == position.turn as usize {
                near
            } else {
                0
            }
        };
        [towards(0), towards(1), towards(2), towards(3)]
    }

    #[inline(always)]
    fn rank(&self, position: &Position, chain: Move, route: &[Hop]) -> Rank {
        let (pieces, by_king) = (route.len() as Rank, Rank::from(position.kings.has(chain.from())));
        let kings = || (chain.captured() & position.kings).count();
        match self.laws.precedence {
            Precedence::Any => 0,
            Precedence::KingsFirst => by_king,
            Precedence::MostPieces => pieces,
            Precedence::MostPiecesThenKings => pieces << 5 | kings(),
            Precedence::Italian => {
                let order = route
                    .iter()
                    .fold(0, |order, (over, _)| order << 1 | Rank::from(position.kings.has((*over).into())));
                pieces << 26 | by_king << 25 | kings() << 20 | order
            }
        }
    }

    /// The mover's pieces that can capture.
    #[inline(always)]
    pub fn jumpers(&self, position: &Position) -> u64 {
        let (gaps, kings) = (self.gaps(position), position.mover & position.kings);
        let by_kings = if kings == 0 { 0 } else { kings & any(self.launches(position, gaps, true)) };
        by_kings | position.mover & !kings & any(self.launches(position, gaps, false))
    }

    /// Whether the mover has a gap to step into, captures aside.
    #[inline(always)]
    pub fn can_step(&self, position: &Position) -> bool {
        let [down, up] = position.headed();
        (down << 5 | down << 6 | up >> 5 | up >> 6) & self.gaps(position) != 0
    }

    /// The gaps beside the mover's pieces into which they can step, and not be jumped at once by a neighbour.
    #[inline(always)]
    pub fn safe_steps(&self, position: &Position) -> u64 {
        let (headed, gaps) = (position.headed(), self.gaps(position));
        let enemies = if self.laws.men_capture_backwards { [position.enemy; 2] } else { position.passed().headed() };
        let attacked = |way: usize| enemies[way / 2].shifted(STEPS[way]);
        let exposed = |way: usize| attacked(way) & gaps.shifted(-STEPS[way]);
        // A piece that steps straight at an enemy is jumped into the square that it has just left.
        let reached = |way: usize| headed[way / 2].shifted(STEPS[way]) & !attacked(way ^ 2);
        (reached(0) | reached(1) | reached(2) | reached(3))
            & gaps
            & !(exposed(0) | exposed(1) | exposed(2) | exposed(3))
    }

    /// Every route by which these pieces capture, whether or not another takes precedence.
    #[inline(always)]
    pub(crate) fn chains(&self, position: &Position, jumpers: u64, found: impl FnMut(Move, Rank, &[Hop])) {
        let (launches, hops) = Default::default();
        let mut hunt = Hunt { game: self, position, from: 0, gaps: 0, launches, hops, found };
        jumpers.for_each(|from| {
            let (gaps, is_king) = (self.gaps(position) | 1 << from, position.kings.has(from));
            (hunt.from, hunt.gaps, hunt.launches) = (from, gaps, self.launches(position, gaps, is_king));
            let ways = hunt.ways_from(from);
            if is_king {
                hunt.goes_on::<true>(from, ways, 0, 0)
            } else {
                hunt.goes_on::<false>(from, ways, 0, 0)
            };
        });
    }

    #[inline(always)]
    pub(super) fn generate_moves(&self, position: &Position, sink: &mut impl MoveSink<Move>) {
        let jumpers = self.jumpers(position);
        if jumpers != 0 && !self.generate_single_jumps(position, jumpers, sink) {
            self.generate_captures(position, jumpers, sink);
        }
        if jumpers == 0 || !self.laws.must_capture {
            match position.turn {
                Side::Dark => self.generate_steps(position, [STEPS[0], STEPS[1]], sink),
                Side::Pale => self.generate_steps(position, [STEPS[2], STEPS[3]], sink),
            }
        }
    }

    /// Most captures are of one man by another, and those are found all at once. Says whether there are no others.
    #[inline(always)]
    fn generate_single_jumps(&self, position: &Position, jumpers: u64, sink: &mut impl MoveSink<Move>) -> bool {
        let (launches, ways) = (self.launches(position, self.gaps(position), false), [0, 1, 2, 3]);
        let landings = ways.map(|way| (jumpers & launches[way]).shifted(2 * STEPS[way]));
        let taken = ways.map(|way| landings[way].shifted(-STEPS[way]));
        if (jumpers | any(taken)) & position.kings | any(landings) & (any(launches) | self.far_row(position.turn)) != 0
        {
            return false;
        }
        for (landings, step) in landings.into_iter().zip(STEPS) {
            let back = |to: u32, steps: i32| to.wrapping_add_signed(-steps * step);
            sink.push_each(landings, |to| Move::new(back(to, 2), to, 1 << back(to, 1), false));
        }
        true
    }

    fn generate_captures(&self, position: &Position, jumpers: u64, sink: &mut impl MoveSink<Move>) {
        let (mut best, mut chains) = (0, SmallVec::<[Move; 16]>::new());
        self.chains(position, jumpers, |chain, rank, _| {
            if rank > best {
                best = rank;
                chains.clear();
            }
            if rank == best && !chains.contains(&chain) {
                chains.push(chain);
            }
        });
        chains.iter().for_each(|chain| sink.push(*chain));
    }

    #[inline(always)]
    fn generate_steps(&self, position: &Position, forward: [i32; 2], sink: &mut impl MoveSink<Move>) {
        let (gaps, far_row) = (self.gaps(position), self.far_row(position.turn));
        for step in forward {
            let reached = (position.mover & !position.kings).shifted(step) & gaps;
            sink.push_each(reached, |to| Move::new(to.wrapping_add_signed(-step), to, 0, far_row.has(to)));
        }
        let kings = position.mover & position.kings;
        for step in STEPS.into_iter().filter(|_| kings != 0) {
            let (mut reached, mut back) = (kings.shifted(step) & gaps, -step);
            while reached != 0 {
                sink.push_each(reached, |to| Move::new(to.wrapping_add_signed(back), to, 0, false));
                (reached, back) = (if self.laws.kings_fly { reached.shifted(step) & gaps } else { 0 }, back - step);
            }
        }
    }
}
