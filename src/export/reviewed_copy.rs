//! Reviewing a whole file into a copy. The copy is its own bookmark: work goes on after the last game that it holds.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::coach::{Effort, Review};
use crate::engine::{Engine, SideNames, Stop};
use crate::record::{Collection, Mark, Record};
use crate::store::{self, Trouble};

/// The tag that tells a reviewed game from its original, and how its value ends.
const ANNOTATOR: (&str, &str) = ("Annotator", "Leapstone");
/// Each save writes the whole copy, so a large one is saved less often.
const BYTES_SAVED_PER_SECOND: u64 = 100_000;

/// How many of a file's games have been gone through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Headway {
    pub done: usize,
    pub total: usize,
    /// The moves of those games that are marked as poor.
    pub poor_moves: usize,
}

impl Headway {
    fn count_marks(&mut self, reviewed: &Record) {
        let is_poor = |mark: &Mark| [Mark::DUBIOUS, Mark::MISTAKE, Mark::BLUNDER].contains(mark);
        self.poor_moves += reviewed.main_line().filter(|at| reviewed.marks(*at).iter().any(is_poor)).count();
    }
}

/// Adds to the copy each game that it lacks, with the coach's marks, comments and better lines, until stopped.
/// Games that have no record are passed over.
pub fn review_into(
    copy: &Path,
    games: &Collection,
    engine: &mut Engine,
    effort: Effort,
    stop: &Stop,
    mut progress: impl FnMut(Headway),
) -> Result<Headway, Trouble> {
    let mut headway = headway_of(copy, games)?;
    let (mut unsaved, mut due) = (Vec::new(), Instant::now());
    loop {
        progress(headway);
        let is_last = headway.done == headway.total || stop.is_raised();
        if !unsaved.is_empty() && (is_last || Instant::now() >= due) {
            store::add_games(copy, &std::mem::take(&mut unsaved))?;
            due = Instant::now()
                + Duration::from_secs(copy.metadata().map_or(0, |file| file.len()) / BYTES_SAVED_PER_SECOND);
        }
        if is_last {
            return Ok(headway);
        }
        if let Some(mut record) = games.record(headway.done) {
            let review = Review::of(engine, &record, effort, stop, |_, _| {});
            if stop.is_raised() {
                continue;
            }
            review.iter().for_each(|review| review.save_into(&mut record, SideNames::BlackAndWhite));
            headway.count_marks(&record);
            unsaved.push(signed(record));
        }
        headway.done += 1;
    }
}

/// How far the copy has got. Any other file of games is refused.
fn headway_of(copy: &Path, games: &Collection) -> Result<Headway, Trouble> {
    let mut headway = Headway { total: games.count(), ..Headway::default() };
    let Some(copied) = store::open_games(copy)? else { return Ok(headway) };
    let mut originals = (0..games.count()).filter_map(|index| Some((index, games.record(index)?)));
    let positions = |record: &Record| record.main_line().map(|at| *record.position(at)).collect::<Vec<_>>();
    for reviewed in (0..copied.count()).map(|index| copied.record(index)) {
        let is_its_review = |((_, original), reviewed): &((usize, Record), Record)| {
            is_signed(reviewed) && reviewed.start() == original.start() && positions(reviewed) == positions(original)
        };
        let ((index, _), reviewed) = originals
            .next()
            .zip(reviewed)
            .filter(is_its_review)
            .ok_or(Trouble::WouldLoseGames { path: copy.to_owned() })?;
        headway.done = index + 1;
        headway.count_marks(&reviewed);
    }
    Ok(headway)
}

fn is_signed(record: &Record) -> bool {
    record.tag(ANNOTATOR.0).is_some_and(|names| names.ends_with(ANNOTATOR.1))
}

fn signed(mut record: Record) -> Record {
    if !is_signed(&record) {
        let names: Vec<&str> = record.tag(ANNOTATOR.0).into_iter().chain([ANNOTATOR.1]).collect();
        // The name is a good one, so this cannot fail.
        let _ = record.set_tag(ANNOTATOR.0, &names.join(", "));
    }
    record
}
