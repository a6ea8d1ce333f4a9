//! Retrograde analysis of one material, with either side to move.
//!
//! A slice is every position with the men on given squares, and a block is the slices in which each side's men have a
//! given number of rows to go. Men only go forward, so a man's step leads to a block with one row fewer for its side.
//! Blocks are therefore solved the furthest first, the slices of each on any number of threads, and a block is let go
//! as soon as no other leads to it. The stronger side plays Dark here.

use std::sync::{Mutex, PoisonError};
use std::thread;

use rules::Side;
use rules::bits::Bits;
use rules::checkers::squares::pack;

use super::BuildError;
use super::index::{Army, Material, count_and_rank, seen_by};
use super::metric::{Earlier, Encoder, Metric, NO_POSITION, TableValue};
use super::set::BuildOptions;
use super::slice::{Kings, Slice, Workspace};

/// The fewest entries that are worth handing to a thread.
const BATCH: usize = 1 << 14;

/// Where one side's men can stand, by the rows that they have to go between them.
struct Men {
    side: Side,
    /// The squares and the rank of each placement.
    by_rows: Vec<Vec<(u64, usize)>>,
    /// By rank, the two indices into `by_rows`.
    places: Vec<(usize, usize)>,
}

impl Men {
    fn new(side: Side, army: Army) -> Men {
        let (mut by_rows, mut places) = (vec![Vec::new(); 6 * usize::from(army.men) + 1], Vec::new());
        for (rank, men) in army.men_placements().into_iter().enumerate() {
            let mut rows = 0;
            u64::from(pack(men)).for_each(|square| rows += 6 - square as usize / 4);
            places.push((rows, by_rows[rows].len()));
            by_rows[rows].push((seen_by(side, men), rank));
        }
        Men { side, by_rows, places }
    }

    fn place(&self, men: u64) -> (usize, usize) {
        self.places[count_and_rank(seen_by(self.side, men)).1]
    }
}

/// As `vec!`, but a want of memory is an error.
pub(super) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, BuildError> {
    let mut values = Vec::new();
    values.try_reserve_exact(length).map_err(|_| BuildError::OutOfMemory)?;
    values.resize(length, value);
    Ok(values)
}

/// Gives the table of each of [`Material::turns`], for a material with the stronger side to move. `earlier`
/// values the positions that captures and crownings lead to.
pub(super) fn solve<M: Metric>(
    material: Material,
    earlier: &(impl Earlier + Sync),
    options: &BuildOptions,
    on_entries: &mut dyn FnMut(u64),
) -> Result<Vec<M::Encoder>, BuildError> {
    let (dark, pale) = (Men::new(Side::Dark, material.mover), Men::new(Side::Pale, material.enemy));
    let kings = [Kings::new(Side::Dark, material.mover), Kings::new(Side::Pale, material.enemy)];
    // A slice holds its positions with Dark to move, and then the same with Pale to move.
    let half = kings[0].placements() * kings[1].placements();
    let slice_length = 2 * half;
    let mut encoders = material.turns().map(|turn| M::Encoder::new(turn.entries())).collect::<Result<Vec<_>, _>>()?;
    // The latest block for each number of Pale's rows.
    let mut blocks: Vec<Vec<TableValue>> = vec![Vec::new(); pale.by_rows.len()];

    for (dark_rows, darks) in dark.by_rows.iter().enumerate() {
        for (pale_rows, pales) in pale.by_rows.iter().enumerate() {
            let placements = |slice: usize| [darks[slice / pales.len()], pales[slice % pales.len()]];
            let further = |[dark_men, pale_men]: [u64; 2]| {
                let ((_, dark_place), (rows, pale_place)) = (dark.place(dark_men), pale.place(pale_men));
                let slice = dark_place * pale.by_rows[rows].len() + pale_place;
                Some(&blocks[rows][slice * slice_length..][..slice_length])
            };
            let mut block = filled(NO_POSITION, darks.len() * pales.len() * slice_length)?;
            let per_batch = BATCH.div_ceil(slice_length);
            let batches = block.chunks_mut(per_batch * slice_length).enumerate();
            share_out(batches, options.threads, |workspace, (batch, values)| {
                for (slice, values) in (batch * per_batch..).zip(values.chunks_mut(slice_length)) {
                    let men = placements(slice).map(|(squares, _)| squares);
                    if men[0] & men[1] == 0 {
                        Slice { men, kings: &kings, values, workspace, stop: options.stop }
                            .solve::<M>(further, earlier);
                    }
                }
            });
            if options.stop.is_raised() {
                return Err(BuildError::Stopped);
            }
            for (slice, values) in block.chunks(slice_length).enumerate() {
                let [dark_rank, pale_rank] = placements(slice).map(|(_, rank)| rank);
                let start = (dark_rank * pale.places.len() + pale_rank) * half;
                encoders.iter_mut().zip(values.chunks(half)).for_each(|(encoder, run)| encoder.write(start, run));
            }
            on_entries(block.len() as u64 / 2);
            blocks[pale_rows] = block;
            if dark_rows + 1 == dark.by_rows.len() {
                blocks[..pale_rows].fill(Vec::new());
            }
        }
    }
    Ok(encoders)
}

/// Works through the batches on this thread and as many more as can be had. These are not a shared pool's threads,
/// which could all be waiting for the tables.
fn share_out<T>(
    batches: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(&mut Workspace, T) + Sync,
) {
    let threads = threads.min(batches.len());
    let batches = Mutex::new(batches);
    let next = || batches.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        let mut workspace = Workspace::default();
        while let Some(batch) = next() {
            work(&mut workspace, batch);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}
