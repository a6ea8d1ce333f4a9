//! Solving the positions that have their men on the same squares.
//!
//! Captures, crownings and men's steps all leave the slice for finished work, so they are valued once. Only kings'
//! steps stay inside, and each win or loss is passed back along them. Most slices fit in the processor's cache.

use rules::bits::Bits;
use rules::checkers::Position;
use rules::checkers::squares::{BOARD, DOWN, UP, crowning_row};
use rules::{Side, Stop};

use super::index::{Army, count_and_rank, seen_by};
use super::metric::{DRAW, Earlier, Metric, NO_POSITION, TableValue};
use super::row::Row;
use super::sweep;

/// Visits the start and end of each step that the pieces could take onto the gaps.
#[inline(always)]
fn for_each_step(pieces: u64, ways: [i32; 2], gaps: u64, mut visit: impl FnMut(u64, u64)) {
    for way in ways {
        (pieces.shifted(way) & gaps).for_each(|to| visit((1 << to).shifted(-way), 1 << to));
    }
}

/// How many steps the kings have.
#[inline(always)]
fn count_steps(kings: u64, gaps: u64) -> u8 {
    // Both ways of one diagonal fit in a word: a step down never ends on bits 0 to 3, nor a step up beyond bit 30.
    let along = |way: usize| ((kings << DOWN[way] & gaps) << 29 | kings >> DOWN[way] & gaps).count_ones();
    (along(0) + along(1)) as u8
}

/// Where one side's kings can stand, and which placements are a step apart.
pub(super) struct Kings {
    /// By rank.
    squares: Vec<u64>,
    /// The ranks that are one step from each rank.
    neighbours: Vec<Vec<u32>>,
    /// By a square's bit, the ranks with a king on it. After all 64 comes every rank.
    by_square: Vec<Vec<u32>>,
}

impl Kings {
    pub fn new(side: Side, army: Army) -> Kings {
        let placements = army.king_placements();
        let neighbours_of = |&kings: &u64| {
            let mut ranks = Vec::new();
            for ways in [DOWN, UP] {
                for_each_step(kings, ways, BOARD & !kings, |from, to| {
                    ranks.push(count_and_rank(kings ^ from ^ to).1 as u32);
                });
            }
            ranks
        };
        let neighbours = placements.iter().map(neighbours_of).collect();
        let squares: Vec<u64> = placements.into_iter().map(|kings| seen_by(side, kings)).collect();
        let mut by_square = vec![Vec::new(); 64];
        (0..).zip(&squares).for_each(|(rank, kings)| kings.for_each(|bit| by_square[bit as usize].push(rank)));
        by_square.push((0..squares.len() as u32).collect());
        Kings { squares, neighbours, by_square }
    }

    #[inline(always)]
    pub fn squares(&self) -> &[u64] {
        &self.squares
    }

    /// The ranks with a king on the square, or every rank for no square.
    #[inline(always)]
    pub fn ranks_with(&self, square: u64) -> &[u32] {
        &self.by_square[square.trailing_zeros() as usize]
    }

    pub fn placements(&self) -> usize {
        self.squares.len()
    }

    #[inline(always)]
    pub fn neighbours(&self, rank: usize) -> &[u32] {
        &self.neighbours[rank]
    }
}

/// Memory that one slice after another can use.
#[derive(Default)]
pub(super) struct Workspace {
    /// For each position whose value may yet change, the kings' steps that are not known to lose. Otherwise 0.
    open_steps: Vec<u8>,
    /// By [`Metric::level`], a bit for each win or loss that is still to be passed back. Empty where there is none.
    decided: Vec<Vec<u64>>,
    /// The start and end of each man's step whose value must be looked up, kings aside.
    exits: Vec<(u64, u64)>,
}

impl Workspace {
    #[inline(always)]
    fn decide(&mut self, level: usize, index: usize) {
        if self.decided.get(level).is_none_or(Vec::is_empty) {
            self.decided.resize_with(self.decided.len().max(level + 1), Vec::new);
            self.decided[level] = vec![0; self.open_steps.len().div_ceil(64)];
        }
        self.decided[level][index / 64] |= 1 << (index % 64);
    }
}

pub(super) struct Slice<'a> {
    /// Dark's and Pale's.
    pub men: [u64; 2],
    pub kings: &'a [Kings; 2],
    /// By the turn, the rank of Dark's kings and the rank of Pale's. All start as [`NO_POSITION`].
    pub values: &'a mut [TableValue],
    pub workspace: &'a mut Workspace,
    pub stop: &'a Stop,
}

impl Slice<'_> {
    /// `further` gives the values of the slice with these men, if they are to hand, and `earlier` values any other
    /// position that a move out of the slice leads to. What is left once the stop is raised means nothing.
    pub fn solve<'f, M: Metric>(
        mut self,
        further: impl Fn([u64; 2]) -> Option<&'f [TableValue]>,
        earlier: &impl Earlier,
    ) {
        if self.stop.is_raised() {
            return;
        }
        // A sweep keeps no distances, and would have one position to a word if a side had no king.
        if !M::COUNTS_PLIES && self.kings.iter().all(|kings| kings.placements() > 1) {
            for turn in Side::BOTH {
                self.try_men_steps(turn, &further);
                self.value_exits_by_rows(turn, earlier);
            }
            return sweep::propagate(self.values, self.kings, self.stop);
        }
        self.workspace.open_steps.clear();
        self.workspace.open_steps.resize(self.values.len(), 0);
        for turn in Side::BOTH {
            self.try_men_steps(turn, &further);
            self.value_exits::<M>(turn, earlier);
        }
        self.propagate::<M>();
        // A position with a step that never proved to lose is not lost.
        for (value, &open) in self.values.iter_mut().zip(&self.workspace.open_steps) {
            *value = if open == 0 { *value } else { DRAW };
        }
    }

    /// Leaves in each position the least value that a man's step hands to the opponent in a further slice. The
    /// kings have the same index after such a step, and one in the man's way makes [`NO_POSITION`], so this is a plain
    /// minimum of two arrays.
    fn try_men_steps<'f>(&mut self, turn: Side, further: &impl Fn([u64; 2]) -> Option<&'f [TableValue]>) {
        let (mover, half) = (turn as usize, self.values.len() / 2);
        let values = &mut self.values[mover * half..][..half];
        let (ways, gaps) = (if turn == Side::Dark { DOWN } else { UP }, BOARD & !(self.men[0] | self.men[1]));
        self.workspace.exits.clear();
        for_each_step(self.men[mover], ways, gaps, |from, to| {
            let mut men = self.men;
            men[mover] ^= from | to;
            if let Some(after) = (to & crowning_row(turn) == 0).then(|| further(men)).flatten() {
                let replies = &after[(1 - mover) * half..][..half];
                values.iter_mut().zip(replies).for_each(|(least, &reply)| *least = reply.min(*least));
            } else {
                self.workspace.exits.push((from, to));
            }
        });
    }

    /// Gives each position the value of its best move out of the slice, and counts its moves within.
    fn value_exits<M: Metric>(&mut self, turn: Side, earlier: &impl Earlier) {
        let (men, [dark, pale]) = (self.men[0] | self.men[1], self.kings);
        for (dark_rank, &dark_kings) in dark.squares.iter().enumerate() {
            let row = (turn as usize * dark.placements() + dark_rank) * pale.placements();
            let values = &mut self.values[row..][..pale.placements()];
            if dark_kings & men != 0 || self.stop.is_raised() {
                values.fill(NO_POSITION);
                continue;
            }
            for (pale_rank, (value, &pale_kings)) in values.iter_mut().zip(&pale.squares).enumerate() {
                if pale_kings & (men | dark_kings) != 0 {
                    *value = NO_POSITION;
                    continue;
                }
                let position = position_of(self.men, [dark_kings, pale_kings], turn);
                let (best, steps);
                if position.jumpers() == 0 {
                    best = best_step_by_a_man::<M>(&position, M::back(*value), &self.workspace.exits, earlier);
                    steps = if is_unbeatable::<M>(best) {
                        0
                    } else {
                        count_steps(position.mover & position.kings, position.gaps())
                    };
                    *value = best;
                } else {
                    (best, steps) = (best_capture::<M>(&position, earlier), 0);
                    *value = M::with_capture(best);
                }
                self.workspace.open_steps[row + pale_rank] = steps;
                if best > DRAW || best < DRAW && steps == 0 {
                    self.workspace.decide(M::level(best), row + pale_rank);
                }
            }
        }
    }

    /// Gives each position the result of its best move out of the slice.
    fn value_exits_by_rows(&mut self, turn: Side, earlier: &impl Earlier) {
        let (men, [dark, pale], half, exits) = (self.men, self.kings, self.values.len() / 2, &self.workspace.exits);
        let rows = self.values[turn as usize * half..][..half].chunks_mut(pale.placements());
        for (values, &dark_kings) in rows.zip(&dark.squares) {
            if dark_kings & (men[0] | men[1]) != 0 || self.stop.is_raised() {
                values.fill(NO_POSITION);
                continue;
            }
            // Each turn is compiled apart, with its directions known.
            let row = Row { men, dark_kings, pale, values };
            match turn {
                Side::Dark => row.value_exits(Side::Dark, exits, earlier),
                Side::Pale => row.value_exits(Side::Pale, exits, earlier),
            }
        }
    }

    /// The retrograde pass: gives each win and loss to the positions one king's step before it, shortest first.
    fn propagate<M: Metric>(&mut self) {
        let mut level = 0;
        while level < self.workspace.decided.len() && !self.stop.is_raised() {
            let decided = std::mem::take(&mut self.workspace.decided[level]);
            for (word, &bits) in decided.iter().enumerate() {
                bits.for_each(|bit| self.pass_back::<M>(word * 64 + bit as usize, level));
            }
            level += usize::from(decided.is_empty());
        }
        self.workspace.decided.clear();
    }

    #[inline(always)]
    fn pass_back<M: Metric>(&mut self, index: usize, level: usize) {
        // A win that was bettered after it was listed has been passed back already.
        if M::level(self.values[index]) != level {
            return;
        }
        let [dark, pale] = self.kings;
        let (half, width) = (self.values.len() / 2, pale.placements());
        let step = M::back(self.values[index]);
        self.workspace.open_steps[index] = 0;
        if let Some(within) = index.checked_sub(half) {
            for &row in &dark.neighbours[within / width] {
                self.update_predecessor::<M>(row as usize * width + within % width, step);
            }
        } else {
            for &column in &pale.neighbours[index % width] {
                self.update_predecessor::<M>(half + index - index % width + column as usize, step);
            }
        }
    }

    /// Gives the position at `index` the value of one of its kings' steps. An entry with no open steps ignores it:
    /// it is decided already, must capture, or is a hole in the table.
    #[inline(always)]
    fn update_predecessor<M: Metric>(&mut self, index: usize, step: TableValue) {
        let open = &mut self.workspace.open_steps[index];
        if *open == 0 {
            return;
        }
        let known = self.values[index];
        let best = known.max(step);
        *open = if step > DRAW { 0 } else { *open - 1 };
        self.values[index] = best;
        if *open == 0 && (best < DRAW || best > DRAW && best != known) {
            self.workspace.decide(M::level(best), index);
        }
    }
}

/// From Dark's and Pale's pieces.
#[inline(always)]
pub(super) fn position_of(men: [u64; 2], kings: [u64; 2], turn: Side) -> Position {
    let (dark, pale) = (men[0] | kings[0], men[1] | kings[1]);
    let dark_to_move = Position { mover: dark, enemy: pale, kings: kings[0] | kings[1], turn: Side::Dark };
    if turn == Side::Dark { dark_to_move } else { dark_to_move.passed() }
}

#[inline(always)]
fn is_unbeatable<M: Metric>(value: TableValue) -> bool {
    !M::COUNTS_PLIES && value > DRAW
}

/// The value of the best move by a man, given that of the best of those that are not among the `exits`.
#[inline(always)]
fn best_step_by_a_man<M: Metric>(
    position: &Position,
    mut best: TableValue,
    exits: &[(u64, u64)],
    earlier: &impl Earlier,
) -> TableValue {
    for &(from, to) in exits {
        if position.kings & to == 0 && !is_unbeatable::<M>(best) {
            let kings = position.kings | to & crowning_row(position.turn);
            let after = Position { mover: position.mover ^ from ^ to, kings, ..*position };
            best = best.max(M::back(earlier.value(&after.passed())));
        }
    }
    best
}

#[inline(always)]
pub(super) fn best_capture<M: Metric>(position: &Position, earlier: &impl Earlier) -> TableValue {
    let mut least_reply = NO_POSITION;
    position.generate(&mut |capture| {
        if !is_unbeatable::<M>(M::back(least_reply)) {
            least_reply = least_reply.min(earlier.value(&position.play(capture)));
        }
    });
    M::back(least_reply)
}
