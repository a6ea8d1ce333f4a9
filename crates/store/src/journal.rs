//! The player's preparation: their repertoire, their drills, the engine's verdicts and the list of their library.
//!
//! It is a list of events, from which all of that is worked out. Each window writes its own to pages of its own, so two
//! windows cannot undo each other, and a small change to a large repertoire is a small write.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use platform::{Files, Folders};
use record::Mark;
use rules::{Position, Side};
use serde::{Deserialize, Serialize};

use super::files::{files_in, has_extension, load_all};
use super::progress::Attempt;
use super::{Stored, Trouble, load, save};

/// A page with this many entries is left as it is, and another is begun.
const FULL_PAGE: usize = 200;

/// An event, after its time in microseconds since 1970.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry(pub i64, pub Event);

/// A side is the one that the lines are prepared for. Moves are in their released notation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Lines start in this position.
    Start(Side, Position),
    /// The note before the first move.
    Preface(Side, Position, String),
    /// These moves were added, one after another from this position.
    Line(Side, Position, String),
    Move(Side, Position, String, Edit),
    /// The player was asked for their move in this position.
    Tried(Position, Attempt),
    /// The entries from the one time to the other were taken back.
    Undone(i64, i64),
    /// A file joined the library, or left it.
    Listed(PathBuf),
    Unlisted(PathBuf),
}

/// What happened to one move of the repertoire.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Removed,
    /// It was put before the others of its position.
    First,
    Note(String),
    Marks(Vec<Mark>),
    /// The engine has checked it.
    Holds,
    Loses {
        better: String,
    },
}

impl Event {
    /// Whether both set the same note, as each letter does that is typed.
    fn rewrites(&self, earlier: &Event) -> bool {
        match (self, earlier) {
            (Event::Move(side, at, step, Edit::Note(_)), Event::Move(its_side, its_at, its_step, Edit::Note(_))) => {
                (side, at, step) == (its_side, its_at, its_step)
            }
            (Event::Preface(side, at, _), Event::Preface(its_side, its_at, _)) => (side, at) == (its_side, its_at),
            _ => false,
        }
    }
}

/// A page, or all of them in order of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Entries(pub Vec<Entry>);

impl Stored for Entries {
    const VERSION: u32 = 1;
}

impl Entries {
    /// Takes in those that it lacks, and returns them.
    pub fn merge(&mut self, others: impl IntoIterator<Item = Entry>) -> Vec<Entry> {
        let has = |entry: &Entry| {
            let from = &self.0[self.0.partition_point(|own| own.0 < entry.0)..];
            from.iter().take_while(|own| own.0 == entry.0).any(|own| own == entry)
        };
        let mut news: Vec<Entry> = others.into_iter().filter(|entry| !has(entry)).collect();
        news.sort_by_key(|entry| entry.0);
        news.dedup();
        self.0.extend(news.iter().cloned());
        self.0.sort_by_key(|entry| entry.0);
        news
    }

    /// All that the player's folders hold.
    pub(super) fn read(files: &Files, folders: &Folders, troubles: &mut Vec<Trouble>) -> Entries {
        let mut all = Entries::default();
        all.merge(load_all(files, &folder_in(folders), troubles).into_iter().flat_map(|page: Entries| page.0));
        all
    }
}

fn folder_in(folders: &Folders) -> PathBuf {
    folders.data.join("preparation")
}

/// One window's side of the folder.
#[derive(Debug)]
pub struct Journal {
    files: Files,
    folder: PathBuf,
    /// The page that this window is filling, and what tells its file from another window's.
    page: Entries,
    page_number: u32,
    is_owing: bool,
    /// The size and the time of each page as it was last read.
    seen: BTreeMap<PathBuf, (u64, Timestamp)>,
}

impl Journal {
    pub(super) fn of(files: &Files, folders: &Folders) -> Journal {
        let (page, seen) = Default::default();
        let (files, folder) = (files.clone(), folder_in(folders));
        Journal { files, folder, page, page_number: rand::random(), is_owing: false, seen }
    }

    pub(super) fn add(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            // The first entry names the file.
            let can_go = self.page.0.len() > 1;
            self.page.0.pop_if(|last| can_go && entry.1.rewrites(&last.1));
            self.page.0.push(entry);
            self.is_owing = true;
        }
    }

    /// These may be older than the page's own, and so rewrite none.
    pub(super) fn add_restored(&mut self, entries: Vec<Entry>) {
        self.is_owing |= !entries.is_empty();
        self.page.0.extend(entries);
    }

    /// The page, while its file lacks any of it.
    pub(super) fn owed(&self) -> Option<&Entries> {
        self.is_owing.then_some(&self.page)
    }

    pub(super) fn flush(&mut self, troubles: &mut Vec<Trouble>) {
        let Some(Entry(first, _)) = self.owed().and_then(|page| page.0.first()) else { return };
        let path = self.folder.join(format!("{first:020}-{:08x}.ron", self.page_number));
        self.is_owing = !Trouble::is_settled(save(&self.files, &path, &self.page), troubles);
        if !self.is_owing && self.page.0.len() >= FULL_PAGE {
            (self.page, self.page_number) = (Entries::default(), rand::random());
        }
    }

    /// The entries of every page that has changed since this was last asked, and those that are still owed.
    pub fn news(&mut self, troubles: &mut Vec<Trouble>) -> Vec<Entry> {
        let mut news = self.owed().map(|page| page.0.clone()).unwrap_or_default();
        for path in files_in(&self.files, &self.folder, troubles) {
            let stamp = self.files.about(&path).map(|about| (about.bytes, about.modified));
            if !has_extension(&path, "ron") || self.seen.get(&path) == stamp.as_ref() {
                continue;
            }
            match load::<Entries>(&self.files, &path) {
                Ok(page) => {
                    news.extend(page.unwrap_or_default().0);
                    self.seen.extend(stamp.map(|stamp| (path, stamp)));
                }
                Err(trouble) => troubles.push(trouble),
            }
        }
        news
    }

    /// Keeps a copy of a file for the library, where files have no lasting names. Returns the copy's.
    pub fn copy_in(&self, path: &Path) -> Result<PathBuf, Trouble> {
        let bytes = self.files.read(path).map_err(|error| Trouble::reading(path, &error))?;
        let folder = self.copies().join(format!("{:08x}", crc32fast::hash(&bytes)));
        let copy = folder.join(path.file_name().unwrap_or_default());
        let written = self.files.make_folder(&folder).and_then(|()| self.files.write(&copy, &bytes));
        written.map(|()| copy.clone()).map_err(|error| Trouble::writing(&copy, &error))
    }

    /// Deletes the file if it is such a copy. One that cannot be deleted only takes room.
    pub(super) fn discard_copy(&self, path: &Path) {
        if path.parent().and_then(Path::parent) == Some(&self.copies())
            && path.parent().and_then(Path::file_name).is_some()
        {
            self.files.remove(path).ok();
        }
    }

    fn copies(&self) -> PathBuf {
        self.folder.with_file_name("library")
    }
}
