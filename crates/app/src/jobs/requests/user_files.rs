//! Requests about the user's own files, and the games in them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use coach::Effort;
use export::Format;
use export::diagram::{Diagram, ImageFormat};
use export::reviewed_copy::{ReviewProgress, review_into};
use platform::Files;
use record::{Collection, Pasted, PositionIndex, ReadError, Record, sort_key};
use rules::{Rules, SideNames, Stop};
use serde::{Deserialize, Serialize};
use store::{Bin, DeletedGame, FileKind, Kept, Trouble};

use crate::common::sentence;
use crate::jobs::{Request, Resources};

#[derive(Serialize, Deserialize)]
pub struct FolderEntry {
    pub name: String,
    pub is_folder: bool,
}

/// What is in a folder and not hidden, by name and with the folders first.
#[derive(Serialize, Deserialize)]
pub struct ReadFolder(pub PathBuf);

impl Request for ReadFolder {
    type Answer = Result<Vec<FolderEntry>, String>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let entry = |path: &PathBuf| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
            Some(FolderEntry { name, is_folder: resources.files.is_folder(path) })
        };
        let mut entries: Vec<_> = resources.files.list(&self.0).map_err(sentence)?.iter().filter_map(entry).collect();
        entries.sort_by_cached_key(|entry| (!entry.is_folder, sort_key(&entry.name)));
        Ok(entries)
    }
}

/// Reads a file of games, and reports the share that is done.
#[derive(Serialize, Deserialize)]
pub struct ReadFile(pub PathBuf);

impl Request for ReadFile {
    type Answer = Result<Arc<Collection>, String>;
    type Progress = f32;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(f32)) -> Self::Answer {
        store::open_collection(&resources.files, &self.0, stop, report).map(Arc::new).map_err(|fault| fault.to_string())
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.0)
    }
}

/// Why a file or a text was not opened.
#[derive(Serialize, Deserialize)]
pub enum Unopened {
    /// Its games fit each of these, so the user must choose.
    RulesUnclear(Vec<Rules>),
    Refused(String),
}

impl From<ReadError> for Unopened {
    fn from(fault: ReadError) -> Unopened {
        match fault {
            ReadError::RulesUnclear(fitting) => Unopened::RulesUnclear(fitting),
            other => Unopened::Refused(other.to_string()),
        }
    }
}

/// As [`ReadFile`], for a user who can be asked for the rules of games that have no GameType.
#[derive(Serialize, Deserialize)]
pub struct OpenGames {
    pub path: PathBuf,
    pub untagged: Option<Rules>,
}

impl Request for OpenGames {
    type Answer = Result<Arc<Collection>, Unopened>;
    type Progress = f32;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(f32)) -> Self::Answer {
        Ok(Arc::new(store::open_collection_by(&resources.files, &self.path, self.untagged, stop, report)?))
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.path)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ReadPasted {
    pub text: String,
    /// The rules and the names decide what the text leaves open.
    pub rules: Rules,
    pub names: SideNames,
    /// What the user has chosen for games that have no GameType.
    pub untagged: Option<Rules>,
}

impl Request for ReadPasted {
    type Answer = Result<Pasted, Unopened>;
    type Progress = ();

    fn run(self, _: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        Pasted::read_by(&self.text, self.rules, self.untagged).map_err(|fault| match fault {
            ReadError::Position(impossible) => Unopened::Refused(self.names.reword(&impossible.to_string())),
            other => other.into(),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub enum IndexGames {
    Collection(Arc<Collection>),
    MyGames(Arc<[Kept]>),
}

impl Request for IndexGames {
    type Answer = Option<PositionIndex>;
    type Progress = ();

    fn run(self, _: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        match self {
            IndexGames::Collection(games) => PositionIndex::of_collection(&games, stop),
            IndexGames::MyGames(games) => {
                PositionIndex::of(games.iter().map(|kept| Some(kept.game()?.to_record())), stop)
            }
        }
    }
}

/// What to write. A collection is the file as it was read: if it has changed since, the write is refused.
#[derive(Serialize, Deserialize)]
pub enum Writing {
    /// A game in place of the one at this index.
    Replace(Arc<Collection>, usize, Record),
    Add(Record),
    Delete(Arc<Collection>, DeletedGame, Bin),
    Restore(DeletedGame, Bin),
    /// One game as the whole file, to be opened.
    Alone(Record),
    /// Any games as the whole file.
    Games(Vec<Record>),
    Diagram(Diagram, ImageFormat),
}

/// Writes a file. It answers with the file as it now is and the index of the game concerned, if there is one.
#[derive(Serialize, Deserialize)]
pub struct WriteFile(pub PathBuf, pub Writing);

impl Request for WriteFile {
    type Answer = Result<Option<(Collection, usize)>, Trouble>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (files, path): (&Files, &Path) = (&resources.files, &self.0);
        Ok(match self.1 {
            Writing::Replace(games, index, record) => {
                Some((store::save_back(files, path, &games, index, &record)?, index))
            }
            Writing::Add(record) => {
                let games = store::add_games(files, path, &[record])?;
                let last = games.count() - 1;
                Some((games, last))
            }
            Writing::Delete(games, deleted, bin) => Some((bin.delete(files, &games, &deleted)?, deleted.game.index())),
            Writing::Restore(deleted, bin) => Some(bin.restore(files, &deleted)?),
            Writing::Alone(record) => {
                store::save_games(files, path, [&record])?;
                record.to_string().parse().ok().map(|games| (games, 0))
            }
            Writing::Games(records) => store::save_games(files, path, &records).map(|()| None)?,
            Writing::Diagram(diagram, format) => {
                let refusal =
                    |fault: std::io::Error| Trouble::CannotWrite { path: path.into(), reason: fault.to_string() };
                store::save_bytes(files, path, format.file_kind(), &diagram.to_bytes(format).map_err(refusal)?)?;
                None
            }
        })
    }
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one, for each export")]
pub enum Exported {
    One(Record),
    /// The collection's games at these indices.
    Some(Arc<Collection>, Vec<usize>),
}

/// Exports games. It answers with how many games had no record to write, and reports the percentage done.
#[derive(Serialize, Deserialize)]
pub struct ExportGames {
    pub path: PathBuf,
    pub format: Format,
    pub games: Exported,
}

impl Request for ExportGames {
    type Answer = Result<usize, String>;
    type Progress = usize;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(usize)) -> Self::Answer {
        let records: Box<dyn ExactSizeIterator<Item = Option<Record>>> = match self.games {
            Exported::One(record) => Box::new(std::iter::once(Some(record))),
            Exported::Some(games, indices) => Box::new(indices.into_iter().map(move |index| games.record(index))),
        };
        let (total, mut unread, mut reported) = (records.len(), 0, 0);
        let counted = records.enumerate().filter_map(|(done, record)| {
            if std::mem::replace(&mut reported, 100 * done / total) != reported {
                report(reported);
            }
            unread += usize::from(record.is_none());
            record
        });
        let title = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let bytes = self.format.write(&title, counted, resources.engine(), stop).map_err(sentence)?;
        let saved = match () {
            () if stop.is_raised() => Ok(()),
            () if self.format.is_page() => store::save_bytes(&resources.files, &self.path, FileKind::Page, &bytes),
            () => store::save_pdn(&resources.files, &self.path, &bytes),
        };
        saved.map(|()| unread).map_err(|trouble| trouble.to_string())
    }
}

/// Reviews the games into a copy, or carries on with one that was begun.
#[derive(Serialize, Deserialize)]
pub struct ReviewFile {
    pub games: Arc<Collection>,
    pub copy: PathBuf,
}

impl Request for ReviewFile {
    type Answer = Result<ReviewProgress, Trouble>;
    type Progress = ReviewProgress;

    fn run(self, resources: &mut Resources, stop: &Stop, report: &dyn Fn(ReviewProgress)) -> Self::Answer {
        let (files, progress) = (resources.files.clone(), |so_far: &ReviewProgress| report(so_far.clone()));
        review_into(&files, &self.copy, &self.games, resources.engine(), Effort::REVIEW, stop, progress)
    }

    fn file(&self) -> Option<&Path> {
        Some(&self.copy)
    }
}
