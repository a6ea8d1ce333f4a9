//! Retrograde analysis of one material, with either side to move.
//!
//! A slice is every position with the men on given squares. Men only go forward, so a man's step leads to a slice
//! whose men have gone one row further in all. Slices are therefore solved in waves, the furthest first, and those of
//! one wave on any number of threads. The stronger side plays Dark here.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::BuildError;
use super::index::{Material, count_and_rank, seen_by};
use super::metric::{Metric, NO_POSITION, TableValue};
use super::set::BuildOptions;
use super::slice::{Kings, Slice, Workspace};
use crate::engine::Side;
use crate::engine::bits::Bits;
use crate::engine::checkers::Position;
use crate::engine::checkers::squares::pack;

/// The fewest entries that are worth handing to a thread.
const BATCH: usize = 1 << 14;

/// The slices of a material, in the order of solving.
struct SliceOrder {
    /// The men of each side, in each slice of each wave.
    waves: Vec<Vec<[u64; 2]>>,
    /// Each slice's place in that order, by the ranks of Dark's men and then Pale's. `None` where they overlap.
    places: Vec<Option<u32>>,
    pale_placements: usize,
}

impl SliceOrder {
    fn new(material: Material) -> SliceOrder {
        let with_rows_to_go = |men: u64| {
            let mut rows = 0;
            u64::from(pack(men)).for_each(|square| rows += 6 - square as usize / 4);
            (men, rows)
        };
        let [dark, pale] = [material.mover, material.waiter]
            .map(|army| army.men_placements().into_iter().map(with_rows_to_go).collect::<Vec<_>>());
        let mut waves = vec![Vec::new(); 6 * usize::from(material.mover.men + material.waiter.men) + 1];
        for &(dark_men, dark_rows) in &dark {
            for &(pale_men, pale_rows) in &pale {
                let pale_men = seen_by(Side::Pale, pale_men);
                if dark_men & pale_men == 0 {
                    waves[dark_rows + pale_rows].push([dark_men, pale_men]);
                }
            }
        }
        let mut order = SliceOrder { waves, places: Vec::new(), pale_placements: pale.len() };
        let mut places = vec![None; dark.len() * pale.len()];
        order.waves.iter().flatten().zip(0..).for_each(|(&men, place)| places[order.rank(men)] = Some(place));
        order.places = places;
        order
    }

    fn rank(&self, [dark, pale]: [u64; 2]) -> usize {
        count_and_rank(dark).1 * self.pale_placements + count_and_rank(seen_by(Side::Pale, pale)).1
    }
}

/// Gives the encoded table of each of [`Material::turns`], for a material with the stronger side to move. `earlier`
/// values the positions that captures and crownings lead to.
pub(super) fn solve<M: Metric>(
    material: Material,
    earlier: &(impl Fn(&Position) -> TableValue + Sync),
    options: &BuildOptions,
    on_entries: &mut dyn FnMut(u64),
) -> Result<Vec<Vec<u8>>, BuildError> {
    let order = SliceOrder::new(material);
    let kings = [Kings::new(Side::Dark, material.mover), Kings::new(Side::Pale, material.waiter)];
    // A slice holds its positions with Dark to move, and then the same with Pale to move.
    let half = kings[0].placements() * kings[1].placements();
    let (slice_length, slices) = (2 * half, order.waves.iter().map(Vec::len).sum::<usize>());
    let mut values = Vec::new();
    values.try_reserve_exact(slices * slice_length).map_err(|_| BuildError::OutOfMemory)?;

    for wave in &order.waves {
        let done = values.len();
        values.resize(done + wave.len() * slice_length, NO_POSITION);
        let (finished, open) = values.split_at_mut(done);
        let further = |men: [u64; 2]| {
            order.places[order.rank(men)].map(|place| &finished[place as usize * slice_length..][..slice_length])
        };
        let per_batch = BATCH.div_ceil(slice_length);
        let batches = wave.chunks(per_batch).zip(open.chunks_mut(per_batch * slice_length));
        share_out(batches, options.threads, |workspace, (batch, values)| {
            for (&men, values) in batch.iter().zip(values.chunks_mut(slice_length)) {
                Slice { men, kings: &kings, values, workspace, stop: options.stop }.solve::<M>(further, earlier);
            }
        });
        if options.stop.is_raised() {
            return Err(BuildError::Stopped);
        }
        on_entries((wave.len() * half) as u64);
    }

    let hole = vec![NO_POSITION; if slices < order.places.len() { half } else { 0 }];
    let encode = |turn: usize| {
        let run = |place: u32| &values[place as usize * slice_length + turn * half..][..half];
        M::encode(material.entries(), order.places.iter().map(|place| place.map_or(&hole[..], run)))
    };
    let tables = (0..material.turns().count()).map(encode).collect();
    on_entries((material.entries() - slices * half) as u64);
    Ok(tables)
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
