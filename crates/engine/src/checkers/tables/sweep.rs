//! Passing wins and losses back through a slice, 64 positions at a time.
//!
//! A king's step changes only its own side's placement. So a word has a bit for each of 64 placements of the waiting
//! side's kings, and one step is a single operation on two words. Each turn's results are then turned on their side
//! for the other turn to read.

use rules::bits::Bits;
use rules::{Side, Stop};

use super::metric::{DRAW, TableValue};
use super::results::{LEFT_OUT, LOSS, WIN};
use super::slice::Kings;

/// The positions of a slice with one side to move. A cell's number is that of the waiting side's 64 placements times
/// `rows`, plus the rank of the mover's kings.
struct Turn {
    rows: usize,
    /// The positions that are not decided, and those among them that have no man's move that draws.
    open: Vec<[u64; 2]>,
    /// With the other side to move: the positions that are lost, and those that exist and are not yet won.
    replies: Vec<[u64; 2]>,
    /// A bit for each cell whose replies have changed since the last sweep.
    changed: Vec<u64>,
}

/// Takes the value of each position's best move out of the slice, and leaves its true value.
pub(super) fn propagate(values: &mut [TableValue], kings: &[Kings; 2], stop: &Stop) {
    let (half, width) = (values.len() / 2, kings[1].placements());
    let is_open = |value: TableValue| value == DRAW || value == LOSS;
    let mut turns = Side::BOTH.map(|side| {
        let [own, other] = [side, !side].map(|turn| &values[turn as usize * half..][..half]);
        let open = cells(own, width, side, is_open, |value| value == LOSS);
        let replies = cells(other, width, side, |value| value == LOSS | LEFT_OUT, |value| value < WIN);
        Turn { rows: kings[side as usize].placements(), changed: vec![0; open.len().div_ceil(64)], open, replies }
    });
    // Whatever is never decided is a draw.
    values.iter_mut().for_each(|value| *value = if *value == LOSS { DRAW } else { *value });

    let (dark_values, pale_values) = values.split_at_mut(half);
    let ([dark, pale], mut due, mut is_first) = (&mut turns, Vec::new(), true);
    while !stop.is_raised() {
        dark.find_due(&kings[0], is_first, &mut due);
        dark.sweep(&kings[0], &due, pale, |own, other, value| dark_values[own * width + other] = value);
        pale.find_due(&kings[1], is_first, &mut due);
        pale.sweep(&kings[1], &due, dark, |own, other, value| pale_values[other * width + own] = value);
        if dark.changed.iter().all(|&cells| cells == 0) {
            break;
        }
        is_first = false;
    }
}

impl Turn {
    /// Sets a bit for each cell that is a step from one that has changed, or else for all.
    fn find_due(&mut self, kings: &Kings, all: bool, due: &mut Vec<u64>) {
        due.clear();
        if all {
            self.changed.fill(0);
            return due.extend(self.open.chunks(64).map(|cells| u64::MAX >> (64 - cells.len())));
        }
        due.resize(self.changed.len(), 0);
        for (word, changed) in self.changed.iter_mut().enumerate() {
            std::mem::take(changed).for_each(|bit| {
                let cell = word * 64 + bit as usize;
                let row = cell % self.rows;
                for &neighbour in kings.neighbours(row) {
                    let cell = cell - row + neighbour as usize;
                    due[cell / 64] |= 1 << (cell % 64);
                }
            });
        }
    }

    /// Decides what it can in the cells that are due. `decide` is given the ranks of the mover's kings and the other's.
    fn sweep(
        &mut self,
        kings: &Kings,
        due: &[u64],
        other: &mut Turn,
        mut decide: impl FnMut(usize, usize, TableValue),
    ) {
        for (word, due) in due.iter().enumerate() {
            due.for_each(|bit| {
                let cell = word * 64 + bit as usize;
                let [open, may_lose] = self.open[cell];
                if open == 0 {
                    return;
                }
                let (column, row) = (cell / self.rows, cell % self.rows);
                let replies = kings.neighbours(row).iter().map(|&step| self.replies[cell - row + step as usize]);
                let [any_lost, any_not_won] = replies.fold([0; 2], |any, reply| [any[0] | reply[0], any[1] | reply[1]]);
                let (won, lost) = (open & any_lost, open & may_lose & !any_not_won);
                self.open[cell][0] = open ^ won ^ lost;
                for (decided, value, plane) in [(won, WIN, 1), (lost, LOSS, 0)] {
                    decided.for_each(|bit| {
                        let rank = column * 64 + bit as usize;
                        let cell = row / 64 * other.rows + rank;
                        decide(row, rank, value);
                        other.replies[cell][plane] ^= 1 << (row % 64);
                        other.changed[cell / 64] |= 1 << (cell % 64);
                    });
                }
            });
        }
    }
}

/// Which values pass each test, in the cells of the side's turn. The values go by Dark's rank, in rows `width` long.
fn cells(
    values: &[TableValue],
    width: usize,
    side: Side,
    first: impl Fn(TableValue) -> bool,
    second: impl Fn(TableValue) -> bool,
) -> Vec<[u64; 2]> {
    let height = values.len() / width;
    let (rows, across) = if side == Side::Dark { (height, width) } else { (width, height) };
    let mut cells = vec![[0; 2]; rows * across.div_ceil(64)];
    for (top, band) in (0..).step_by(64).zip(values.chunks(64 * width)) {
        for left in (0..width).step_by(64) {
            let mut tile = [[0; 2]; 64];
            for (cell, row) in tile.iter_mut().zip(band.chunks(width)) {
                let values = &row[left..width.min(left + 64)];
                *cell = [passing(values, &first), passing(values, &second)];
            }
            let (column, row) = if side == Side::Dark { (left / 64, top) } else { (top / 64, left) };
            if side == Side::Pale {
                transpose(&mut tile);
            }
            let length = tile.len().min(rows - row);
            cells[column * rows + row..][..length].copy_from_slice(&tile[..length]);
        }
    }
    cells
}

/// A bit for each of up to 64 items that passes the test.
#[inline(always)]
fn passing<T: Copy>(items: &[T], test: impl Fn(T) -> bool) -> u64 {
    // The compiler can fill many bytes at once, and a product gathers the low bits of eight.
    let mut bytes = [0; 64];
    for (bytes, items) in bytes.as_chunks_mut::<16>().0.iter_mut().zip(items.as_chunks::<16>().0) {
        bytes.iter_mut().zip(items).for_each(|(byte, &item)| *byte = u8::from(test(item)));
    }
    (items.len() / 16 * 16..items.len()).for_each(|place| bytes[place] = u8::from(test(items[place])));
    let gather = |eight: [u8; 8]| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rfold(0, |later, &eight| later << 8 | gather(eight))
}

/// Swaps the rows and columns of two squares of bits.
fn transpose(tile: &mut [[u64; 2]; 64]) {
    for span in [32, 16, 8, 4, 2, 1] {
        let lower_columns = u64::MAX / ((1 << span) + 1);
        for rows in tile.chunks_exact_mut(2 * span) {
            let (upper, lower) = rows.split_at_mut(span);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
                let swapped = (*upper >> span ^ *lower) & lower_columns;
                (*upper, *lower) = (*upper ^ swapped << span, *lower ^ swapped);
            }
        }
    }
}
