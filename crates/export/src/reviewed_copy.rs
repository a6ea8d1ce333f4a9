//! Reviewing a whole file into a copy. The copy is its own bookmark: each game there says what it is a review of, so
//! only the games that are new, changed or to be looked at more deeply are gone through.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::time::Duration;

use coach::{Effort, Review, notes};
use engine::Engine;
use platform::{Files, Instant};
use record::{Collection, Record};
use rules::{Side, Stop};
use serde::{Deserialize, Serialize};
use store::Trouble;

/// The tag that tells a reviewed game from its original, and how its value ends.
const ANNOTATOR: (&str, &str) = ("Annotator", "Leapstone");
/// The tag that holds the original's [`Digest`] and the effort of the review.
pub const SOURCE_TAG: &str = "ReviewOf";
/// Each save writes the whole copy, so a large one is saved less often.
const BYTES_SAVED_PER_SECOND: u64 = 100_000;

/// How many of a file's games have been gone through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewProgress {
    pub done: usize,
    pub total: usize,
    /// The moves of those games that are marked as poor.
    pub poor_moves: usize,
    /// Where the copy as it was has been kept, because it held something that the new one lacks.
    pub earlier_copy: Option<PathBuf>,
}

impl ReviewProgress {
    /// What to tell the user about [`ReviewProgress::earlier_copy`].
    pub fn earlier_copy_text(&self) -> Option<String> {
        let path = self.earlier_copy.as_ref()?.display();
        Some(format!("The earlier copy had games or notes that the new one lacks, so it is kept as {path}."))
    }

    fn count(&mut self, reviewed: Option<&Record>) {
        let is_poor = |game: &Record, at| game.marks(at).iter().any(|mark| notes::POOR_MARKS.contains(mark));
        self.done += 1;
        self.poor_moves += reviewed.map_or(0, |game| game.main_line().filter(|at| is_poor(game, *at)).count());
    }
}

/// Brings the copy up to date with the games, each with the coach's marks, comments and better lines, until stopped.
/// Games that have no record are passed over. A file that is no review of these games is refused.
pub fn review_into(
    files: &Files,
    copy: &Path,
    games: &Collection,
    engine: &mut Engine,
    effort: Effort,
    stop: &Stop,
    mut report: impl FnMut(&ReviewProgress),
) -> Result<ReviewProgress, Trouble> {
    let mut update = Update::of(files, copy, games, effort)?;
    let mut due = Instant::now();
    loop {
        report(&update.progress);
        let next = update.to_review.front().copied().filter(|_| !stop.is_raised());
        if update.is_unsaved && (next.is_none() || Instant::now() >= due) {
            due = Instant::now() + Duration::from_secs(update.save(files, copy)? / BYTES_SAVED_PER_SECOND);
        }
        let Some(index) = next else { return Ok(update.progress) };
        let mut reviewed = None;
        if let Some(original) = games.record(index) {
            // A shallower review of the same game may have had a person's notes added to it.
            let shallower = update.texts[index].as_ref().and_then(|text| text.parse().ok());
            let (source, mut record) = (Digest::of(&original), shallower.unwrap_or(original));
            let review = Review::of(engine, &record, effort, stop, |_, _| {});
            if stop.is_raised() {
                continue;
            }
            review.iter().for_each(|review| review.save_into(&mut record));
            sign(&mut record, source, effort);
            (update.texts[index], update.is_unsaved) = (Some(record.to_string()), true);
            reviewed = Some(record);
        }
        update.progress.count(reviewed.as_ref());
        update.to_review.pop_front();
    }
}

/// The copy on its way to being up to date.
struct Update {
    /// For each of the original's games, its review so far.
    texts: Vec<Option<String>>,
    to_review: VecDeque<usize>,
    progress: ReviewProgress,
    is_unsaved: bool,
    /// What the file held when it was last read or written.
    on_disk: Vec<u8>,
    /// Whether that has something which the original lacks, and which the next save would drop.
    would_lose: bool,
}

impl Update {
    fn of(files: &Files, copy: &Path, games: &Collection, effort: Effort) -> Result<Update, Trouble> {
        let (on_disk, copied) = store::read_games(files, copy)?;
        let refusal = || Trouble::WouldLoseGames { path: copy.to_owned() };
        let mut reviews: HashMap<Digest, VecDeque<Copied>> = HashMap::new();
        let (mut rewritten, mut copied_outlines) = (String::new(), HashSet::new());
        for record in copied.iter().flat_map(|copied| (0..copied.count()).map(|index| copied.record(index))) {
            let record = record.filter(is_signed).ok_or_else(refusal)?;
            let (source, effort) = source_of(&record);
            let (text, is_edited) = (record.to_string(), source.is_none_or(|source| source != Digest::of(&record)));
            rewritten += &text;
            copied_outlines.extend(outlines(&record).last().copied().into_iter().chain(title(&record)));
            let review = Copied { text, effort, is_edited, moves: outlines(&record).pop() };
            reviews.entry(source.unwrap_or_else(|| Digest::of(&record))).or_default().push_back(review);
        }

        let mut progress = ReviewProgress { total: games.count(), ..ReviewProgress::default() };
        let (mut texts, mut to_review, mut carried_on) = (Vec::new(), VecDeque::new(), HashSet::new());
        let mut is_of_these_games = copied.is_none();
        for index in 0..games.count() {
            let original = games.record(index);
            let review = original.as_ref().and_then(|game| reviews.get_mut(&Digest::of(game))?.pop_front());
            if let Some(game) = original.as_ref().filter(|_| review.is_none() && copied.is_some()) {
                carried_on.extend(outlines(game).into_iter().filter(|moves| copied_outlines.contains(moves)));
                is_of_these_games |= title(game).is_some_and(|title| copied_outlines.contains(&title));
            }
            is_of_these_games |= review.is_some() || !carried_on.is_empty();
            match &review {
                Some(review) if review.effort.0 >= effort.0 => progress.count(review.text.parse().ok().as_ref()),
                _ if original.is_none() => progress.count(None),
                _ => to_review.push_back(index),
            }
            texts.push(review.map(|review| review.text));
        }
        if !is_of_these_games {
            return Err(refusal());
        }
        // Until a game has been reviewed, there is nothing to carry on from.
        if copied.is_none() {
            (to_review, progress.done) = ((0..games.count()).collect(), 0);
        }

        let is_only_outdated =
            |left: &Copied| !left.is_edited && left.moves.is_some_and(|moves| carried_on.contains(&moves));
        // The copy is written afresh from its records, which lack any words and moves that could not be read.
        let letters = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(|sign: char| !sign.is_alphabetic(), "");
        let has_other_text = letters(&on_disk) != letters(rewritten.as_bytes())
            || copied.is_some_and(|copied| copied.summaries().any(|game| game.is_faulty));
        Ok(Update {
            would_lose: has_other_text || !reviews.values().flatten().all(is_only_outdated),
            // Otherwise the copy is left as it is until the first game has been reviewed.
            is_unsaved: to_review.is_empty()
                && texts.iter().flatten().map(String::as_str).collect::<String>() != rewritten,
            texts,
            to_review,
            progress,
            on_disk,
        })
    }

    /// Returns the size of the file.
    fn save(&mut self, files: &Files, copy: &Path) -> Result<u64, Trouble> {
        if std::mem::take(&mut self.would_lose) {
            self.progress.earlier_copy = Some(store::save_beside(files, copy, "earlier", &self.on_disk)?);
        }
        let bytes = self.texts.iter().flatten().map(String::as_str).collect::<Vec<_>>().join("\n").into_bytes();
        store::replace_unchanged(files, copy, &self.on_disk, &bytes)?;
        (self.on_disk, self.is_unsaved) = (bytes, false);
        Ok(self.on_disk.len() as u64)
    }
}

/// A game that the copy already has.
struct Copied {
    text: String,
    effort: Effort,
    /// Whether a person may have changed it since it was reviewed.
    is_edited: bool,
    moves: Option<Digest>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Digest(u64);

impl Digest {
    /// Of all in a game that is not the coach's.
    fn of(record: &Record) -> Digest {
        let mut own = record.clone();
        notes::remove(&mut own);
        let annotators = own.tag(ANNOTATOR.0).unwrap_or_default();
        let others =
            annotators.strip_suffix(ANNOTATOR.1).map_or(annotators, |others| others.trim_end_matches(", ")).to_owned();
        set_tags(&mut own, &others, "");
        Digest::of_text(&own.to_string())
    }

    fn of_text(text: &str) -> Digest {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(text.as_bytes());
        Digest(hasher.finish())
    }
}

/// The main line as far as each of its moves, by which a game is known after its notes have changed or it has gone on.
fn outlines(record: &Record) -> Vec<Digest> {
    let start = Digest::of_text(&record.start().to_string());
    let later = record.main_line().scan(start, |so_far, at| {
        *so_far = Digest::of_text(&format!("{} {}", so_far.0, record.position(at)));
        Some(*so_far)
    });
    std::iter::once(start).chain(later).collect()
}

/// The players, event and date, by which a game is known after a move has been corrected.
fn title(record: &Record) -> Option<Digest> {
    let parts = (Side::BOTH.map(|side| record.player(side)), record.tag("Event"), record.tag("Date"));
    (!record.title_parts().is_empty()).then(|| Digest::of_text(&format!("{parts:?}")))
}

/// The first releases did not say, and reviewed at the usual effort unless told otherwise.
fn source_of(reviewed: &Record) -> (Option<Digest>, Effort) {
    let read = |value: &str| {
        let (digest, effort) = value.split_once(' ')?;
        Some((Some(Digest(u64::from_str_radix(digest, 16).ok()?)), Effort(effort.parse().ok()?)))
    };
    reviewed.tag(SOURCE_TAG).and_then(read).unwrap_or((None, Effort::REVIEW))
}

fn is_signed(record: &Record) -> bool {
    record.tag(SOURCE_TAG).is_some() || record.tag(ANNOTATOR.0).is_some_and(|names| names.ends_with(ANNOTATOR.1))
}

fn sign(record: &mut Record, source: Digest, effort: Effort) {
    let mut annotators: Vec<&str> = record.tag(ANNOTATOR.0).into_iter().collect();
    annotators.extend(Some(ANNOTATOR.1).filter(|own| !annotators.iter().any(|names| names.contains(own))));
    let annotators = annotators.join(", ");
    set_tags(record, &annotators, &format!("{:016x} {}", source.0, effort.0));
}

fn set_tags(record: &mut Record, annotators: &str, source: &str) {
    // The names are good ones, so this cannot fail.
    let _ = (record.set_tag(ANNOTATOR.0, annotators), record.set_tag(SOURCE_TAG, source));
}
