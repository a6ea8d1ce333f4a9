//! The reference library: files that stay in the explorer, whichever one is being edited.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use record::{Library, Volume};

use super::file::name_of;
use super::{Catalogue, Opened};
use crate::common::{Services, sentence};
use crate::jobs::Job;
use crate::jobs::requests::{CopyToLibrary, ReadVolume};

const MISSING: &str = "the file is not there";

pub struct ReferenceLibrary {
    /// The games of the files that have been read.
    pub catalogue: Catalogue,
    files: Vec<LibraryFile>,
    /// One file at a time, to spare memory.
    reading: Option<(PathBuf, Job<ReadVolume>)>,
    copying: Vec<Job<CopyToLibrary>>,
    services: Services,
}

pub struct LibraryFile {
    pub path: PathBuf,
    /// Its size and time when it was last read, or `None` if it was missing.
    stamp: Option<(u64, Timestamp)>,
    is_stale: bool,
    /// `None` until it has been read.
    contents: Option<Result<Volume, String>>,
}

/// How a file of the library stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holding<'a> {
    /// The share that has been read.
    Reading(f32),
    Unreadable(&'a str),
    /// `repeated` of its games are in an earlier file too.
    Games {
        count: usize,
        repeated: usize,
    },
}

impl LibraryFile {
    pub fn name(&self) -> String {
        name_of(&self.path)
    }

    fn volume(&self) -> Option<&Volume> {
        self.contents.as_ref()?.as_ref().ok()
    }
}

impl ReferenceLibrary {
    pub(super) fn new(services: &Services) -> ReferenceLibrary {
        let (catalogue, services) = (Catalogue::of(Library::default()), services.clone());
        ReferenceLibrary { catalogue, files: Vec::new(), reading: None, copying: Vec::new(), services }
    }

    pub fn files(&self) -> &[LibraryFile] {
        &self.files
    }

    pub fn has(&self, path: &Path) -> bool {
        self.files.iter().any(|file| self.services.files().is_same_file(&file.path, path))
    }

    pub fn is_reading(&self) -> bool {
        self.files.iter().any(|file| file.contents.is_none()) || self.reading.is_some() || !self.copying.is_empty()
    }

    /// `place` is among [`ReferenceLibrary::files`].
    pub fn holding(&self, place: usize) -> Holding<'_> {
        let file = &self.files[place];
        match &file.contents {
            Some(Ok(Volume { games, .. })) => {
                let volume = self.files[..place].iter().filter_map(LibraryFile::volume).count();
                let count = games.count();
                Holding::Games { count, repeated: count - self.catalogue.library().count_from(volume) }
            }
            Some(Err(reason)) => Holding::Unreadable(reason),
            None => {
                let job = self.reading.as_ref().filter(|(path, _)| *path == file.path);
                Holding::Reading(job.and_then(|(_, job)| job.progress().copied()).unwrap_or(0.0))
            }
        }
    }

    /// A copy of a game, to be opened at what is searched for. Saving it changes no file of the library.
    pub fn open(&self, index: usize) -> Option<Opened> {
        Some(Opened { sought: self.catalogue.sought(), ..self.catalogue.library().game(index)?.into() })
    }

    /// Reads again, when Study is next shown, whichever files have changed.
    pub(super) fn look_for_changes(&mut self) {
        for file in self.files.iter_mut().filter(|file| !file.is_stale) {
            file.is_stale = stamp_of(&self.services, &file.path) != file.stamp;
        }
    }

    pub(super) fn start_copy(&mut self, path: PathBuf) {
        self.copying.push(self.services.saves.ask(CopyToLibrary(path)));
    }

    /// A copy that has just been made.
    pub(super) fn take_copy(&mut self) -> Option<PathBuf> {
        let outcome = self.copying.first_mut()?.poll()?;
        self.copying.remove(0);
        let copy = outcome.map_err(sentence).and_then(|copy| copy.map_err(|trouble| trouble.to_string()));
        copy.map_err(|trouble| self.services.notices.warn(trouble)).ok()
    }

    /// Turns to these files. Nothing is read until it `is_wanted`, so a large library costs a game nothing.
    pub(super) fn follow(&mut self, listed: &[PathBuf], is_wanted: bool) {
        if !self.files.iter().map(|file| &file.path).eq(listed) {
            let mut known = std::mem::take(&mut self.files);
            let file_at = |path: &PathBuf| {
                let unread = LibraryFile { path: path.clone(), stamp: None, is_stale: true, contents: None };
                known.extract_if(.., |file| file.path == *path).next().unwrap_or(unread)
            };
            self.files = listed.iter().map(file_at).collect();
            self.reading.take_if(|(path, _)| !listed.contains(path));
            self.join();
        }
        if let Some((path, outcome)) = self.reading.as_mut().and_then(|(path, job)| Some((path.clone(), job.poll()?))) {
            self.reading = None;
            self.take_in(&path, outcome.unwrap_or_else(|failure| Err(failure.to_string())));
        }
        while is_wanted && self.reading.is_none() {
            let Some(file) = self.files.iter_mut().find(|file| file.is_stale) else { break };
            (file.is_stale, file.stamp) = (false, stamp_of(&self.services, &file.path));
            match (file.path.clone(), file.stamp) {
                (path, Some(_)) => {
                    self.reading = Some((path.clone(), self.services.new_worker().start_quietly(ReadVolume(path))));
                }
                (path, None) => self.take_in(&path, Err(MISSING.to_owned())),
            }
        }
    }

    fn take_in(&mut self, path: &Path, contents: Result<Volume, String>) {
        if let Err(reason) = &contents {
            self.services.notices.warn(sentence(format!("the library lacks the games of {}: {reason}", name_of(path))));
        }
        if let Some(file) = self.files.iter_mut().find(|file| file.path == path) {
            file.contents = Some(contents);
            self.join();
        }
    }

    fn join(&mut self) {
        self.catalogue.turn_to(Library::of(self.files.iter().filter_map(LibraryFile::volume).cloned()));
    }
}

/// Only an ordinary file has one. To open a pipe would be to wait for ever.
fn stamp_of(services: &Services, path: &Path) -> Option<(u64, Timestamp)> {
    services
        .files()
        .about(path)
        .filter(|about| about.kind == platform::Kind::File)
        .map(|file| (file.bytes, file.modified))
}
