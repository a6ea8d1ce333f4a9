//! A file of games: a light list of them all, and any one of them in full on demand.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use rules::{GameKind, Rules, Stop};
use serde::{Deserialize, Serialize};

use super::census::Census;
use super::encoding::Encoding;
use super::model::escape::is_line_end;
use super::model::{Margins, margin_text};
use super::read::{self, Game, Place, Reading};
use super::search::Search;
use super::{GameResult, MAX_FILE_BYTES, ReadError, Record};

/// Progress is reported each time that this much more text has been read.
const PROGRESS_STEP: usize = 256 << 10;
/// The tags that the list shows.
const LISTED_TAGS: [&str; 4] = ["Black", "White", "Event", "Date"];

/// The games of one file or text, of which there is at least one. It keeps the text and a few bytes for each game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collection {
    text: String,
    encoding: Encoding,
    /// The CRC of the bytes that it was read from.
    checksum: u32,
    entries: Vec<Entry>,
    /// The values of every game's listed tags, end to end.
    labels: String,
    doubt: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    place: Place,
    /// Where each of its labels starts, and where the last ends.
    labels: [u32; LISTED_TAGS.len() + 1],
    plies: u16,
    result: GameResult,
    is_faulty: bool,
    /// `None` if it has no record.
    game: Option<GameKind>,
}

/// A game's line in the list. A tag that the game lacks is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary<'a> {
    /// Who played Dark: the Black tag.
    pub dark: &'a str,
    /// Who played Pale: the White tag.
    pub pale: &'a str,
    /// The Event tag.
    pub event: &'a str,
    /// The Date tag, as written.
    pub date: &'a str,
    /// Which game it is, unless it cannot be read at all.
    pub game: Option<GameKind>,
    /// How it ended.
    pub result: GameResult,
    /// The length of the legal part of its main line.
    pub plies: usize,
    /// Whether opening it will tell of a fault.
    pub is_faulty: bool,
}

impl Collection {
    /// Reads a file in any encoding. Now and then `progress` is told the share that is done, from 0 to 1.
    pub fn open(path: &Path, stop: &Stop, progress: impl FnMut(f32)) -> Result<Collection, ReadError> {
        Collection::from_bytes(read_file(path)?, stop, progress)
    }

    /// Reads the contents of a file, as [`Collection::open`] does.
    pub fn from_bytes(bytes: Vec<u8>, stop: &Stop, progress: impl FnMut(f32)) -> Result<Collection, ReadError> {
        Collection::visiting(bytes, stop, progress, |_, _| {})
    }

    /// Also shows each game and its result to `visit`, which spares reading it again.
    pub fn visiting(
        bytes: Vec<u8>,
        stop: &Stop,
        progress: impl FnMut(f32),
        visit: impl FnMut(&Game, GameResult),
    ) -> Result<Collection, ReadError> {
        Collection::read_by(bytes, None, stop, progress, visit)
    }

    /// For a file that is only to be added to, where there is nobody to ask. Of several rules that fit, it takes the
    /// `likely` ones, or else the first.
    pub fn read_without_asking(bytes: &[u8], likely: Option<Rules>) -> Result<Collection, ReadError> {
        let read = |untagged| Collection::read_by(bytes.to_vec(), untagged, &Stop::new(), |_| {}, |_, _| {});
        match read(None) {
            Err(ReadError::RulesUnclear(fitting)) => {
                read(likely.filter(|rules| fitting.contains(rules)).or(fitting.first().copied()))
            }
            read => read,
        }
    }

    /// As [`Collection::visiting`], with these rules for the games of draughts that have no GameType. With `None`, they
    /// get the rules that they fit, or the answer is [`ReadError::RulesUnclear`].
    pub fn read_by(
        bytes: Vec<u8>,
        untagged: Option<Rules>,
        stop: &Stop,
        mut progress: impl FnMut(f32),
        mut visit: impl FnMut(&Game, GameResult),
    ) -> Result<Collection, ReadError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let checksum = crc32fast::hash(&bytes);
        let (text, encoding) = Encoding::decode(bytes)?;
        let text = super::link::with_links_as_games(text)?;
        let (mut entries, mut labels, mut census, mut reported) = (Vec::new(), String::new(), Census::default(), 0);
        for reading in read::games(&text, untagged) {
            let reading = reading?;
            if stop.is_raised() {
                return Err(ReadError::Stopped);
            }
            if reading.place.span.end - reported >= PROGRESS_STEP {
                reported = reading.place.span.end;
                progress(reported as f32 / text.len() as f32);
            }
            visit(&reading.game, reading.result);
            entries.push(Entry::of(&reading, &mut labels));
            census.count(reading.evidence);
        }
        progress(1.0);
        Ok(Collection { doubt: census.verdict(entries.len())?, text, encoding, checksum, entries, labels })
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// A game's line in the list. Games count from 0 here, and from 1 in messages.
    pub fn summary(&self, index: usize) -> Option<Summary<'_>> {
        let entry = self.entries.get(index)?;
        let [dark, pale, event, date] =
            std::array::from_fn(|tag| &self.labels[entry.labels[tag] as usize..entry.labels[tag + 1] as usize]);
        let (result, plies, is_faulty) = (entry.result, entry.plies.into(), entry.is_faulty);
        Some(Summary { dark, pale, event, date, game: entry.game, result, plies, is_faulty })
    }

    /// Every game's line in the list.
    pub fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        (0..self.count()).filter_map(|index| self.summary(index))
    }

    /// The indices of the games that the search finds.
    pub fn search(&self, search: &Search) -> Vec<usize> {
        let mut finds = search.matcher();
        let opening = |index: usize| self.record(index).map(|record| record.opening()).unwrap_or_default();
        let found = self.summaries().enumerate().filter(|(index, summary)| finds(summary, &|| opening(*index)));
        found.map(|(index, _)| index).collect()
    }

    /// A game in full, with its problems.
    pub fn game(&self, index: usize) -> Option<Game> {
        self.game_between(index.checked_sub(1), index, Some(index + 1))
    }

    /// A game, with its share of the text between it and these others.
    fn game_between(&self, previous: Option<usize>, index: usize, next: Option<usize>) -> Option<Game> {
        let place @ Place { span, .. } = &self.entries.get(index)?.place;
        let mut game = read::game_at(&self.text, place, index + 1).game;
        let above = match previous.and_then(|previous| self.span(previous)) {
            Some(previous) => split_gap(&self.text[previous.end..span.start]).1,
            None => &self.text[..span.start],
        };
        let below = match next.and_then(|next| self.span(next)) {
            Some(next) => split_gap(&self.text[span.end..next.start]).0,
            None => &self.text[span.end..],
        };
        if let Some(record) = &mut game.record {
            record.margins = Margins { above: margin_text(above), below: margin_text(below) };
        }
        Some(game)
    }

    /// Records that between them hold all that the file says: a game that has none is text beside the others.
    pub fn whole_records(&self) -> impl Iterator<Item = Record> {
        let indices: Vec<usize> = (0..self.count()).filter(|index| self.entries[*index].game.is_some()).collect();
        (0..indices.len()).filter_map(move |place| {
            let previous = place.checked_sub(1).map(|previous| indices[previous]);
            self.game_between(previous, indices[place], indices.get(place + 1).copied())?.record
        })
    }

    /// What to tell the user if most of the games are illegal from their first moves.
    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_deref()
    }

    /// The rules of its games of draughts that have no GameType.
    pub fn untagged_rules(&self) -> Rules {
        self.entries.last().and_then(|entry| entry.place.assumed).unwrap_or(Rules::Checkers)
    }

    /// Reads a text as this one was read, and in its encoding.
    pub(super) fn with_text(&self, text: &str) -> Result<Collection, ReadError> {
        let bytes = self.encoding.encode(text).into_owned();
        Collection::read_by(bytes, Some(self.untagged_rules()), &Stop::new(), |_| {}, |_, _| {})
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text).into_owned()
    }

    /// Whether these are the bytes that it was read from, so that its file has not changed since.
    pub fn is_read_from(&self, bytes: &[u8]) -> bool {
        crc32fast::hash(bytes) == self.checksum
    }

    /// The legal part of a game.
    pub fn record(&self, index: usize) -> Option<Record> {
        self.game(index)?.record
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Where a game stands in the text.
    pub(super) fn span(&self, index: usize) -> Option<Range<usize>> {
        Some(self.entries.get(index)?.place.span.clone())
    }

    /// The game, if there is just one.
    pub(super) fn only_game(&self) -> Result<Game, ReadError> {
        self.game(0).filter(|_| self.count() == 1).ok_or(ReadError::ManyGames(self.count()))
    }
}

/// Shares out the text between two games. The first has it up to a blank line, or with none, the rest of its own line.
fn split_gap(gap: &str) -> (&str, &str) {
    let mut ends = gap.match_indices(is_line_end).map(|(end, _)| end);
    let first = ends.clone().next();
    gap.split_at(ends.find(|end| read::starts_with_blank_line(&gap[*end..])).or(first).unwrap_or(gap.len()))
}

/// A file's bytes. One that is too large is refused unread.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    read_limited(&file, file.metadata()?.len())
}

/// Reads a file that says it has so many bytes. One that is too large is refused unread.
pub fn read_limited(file: impl Read, bytes: u64) -> Result<Vec<u8>, ReadError> {
    if bytes > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { read_stream(file) }
}

/// The bytes of a file or a pipe, no further than just past the limit.
pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

impl Entry {
    fn of(reading: &Reading, labels: &mut String) -> Entry {
        let mut ends = [labels.len() as u32; LISTED_TAGS.len() + 1];
        for (end, tag) in ends[1..].iter_mut().zip(LISTED_TAGS) {
            labels.push_str(&reading.tag(tag));
            *end = labels.len() as u32;
        }
        let (plies, result) = (reading.plies() as u16, reading.result);
        let (is_faulty, game) = (reading.game.is_faulty(), reading.game.record.as_ref().map(Record::game));
        Entry { place: reading.place.clone(), labels: ends, plies, result, is_faulty, game }
    }
}

impl FromStr for Collection {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Collection, ReadError> {
        Collection::from_bytes(text.into(), &Stop::new(), |_| {})
    }
}

/// Reads a text of exactly one game with no fault. [`Collection`] reads any other.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        let game = text.parse::<Collection>()?.only_game()?;
        match game.problems.into_iter().find(|problem| problem.is_fault()) {
            Some(fault) => Err(ReadError::Faulty(fault)),
            None => game.record.ok_or(ReadError::NoGames),
        }
    }
}
