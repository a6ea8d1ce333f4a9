//! Writing games to the user's own files, in the background.

use std::path::PathBuf;

use export::diagram::{Diagram, ImageFormat};
use record::Record;
use store::Trouble;

use super::deleting::Deleted;
use super::{GameList, Location, OpenFile, Opened, Origin, Renumbering, StudiedGame, name_of};
use crate::common::Notice;
use crate::jobs::Job;
use crate::jobs::requests::{WriteFile, Writing};

/// What to write to one of the user's files.
pub enum FileAction {
    /// Puts the studied game back in its file, among the others, which keep their text.
    Save,
    /// Makes the studied game the whole of a file. The file that it came from and the open collection keep their other
    /// games.
    SaveAs(PathBuf),
    /// Adds the studied game to the end of a file, where it belongs from then on.
    AddTo(PathBuf),
    /// Makes a collection that holds only the studied game, and opens that.
    Create(PathBuf),
    /// Adds any other game to the end of a file.
    AddOtherTo(PathBuf, Record),
    /// Makes any games the whole of a file.
    Export(PathBuf, Vec<Record>),
    Diagram(PathBuf, Diagram, ImageFormat),
    /// Takes the game with this index out of the open collection's file.
    Delete(usize),
    /// Puts the game that was last deleted from the open collection back, as it was written.
    Restore,
}

/// A save under way.
pub(super) struct Saving {
    path: PathBuf,
    job: Job<WriteFile>,
    written: Written,
}

/// What a save will have done, at the location that it answers with.
enum Written {
    /// The studied game is there, in this form.
    Game(Record),
    /// The studied game is there and is new to the file, which becomes the open collection.
    NewGame(Record),
    /// Another game is there.
    Addition,
    /// The game that was there is gone.
    Deletion(Deleted),
    /// The game that was last deleted from that file is back there.
    Restoration,
    /// A file that Study has no more to do with.
    Export,
}

impl OpenFile {
    /// The name of the file that is being written.
    pub fn saving_to(&self) -> Option<String> {
        self.saving.as_ref().map(|saving| name_of(&saving.path))
    }

    /// Why the last save failed, if it did.
    pub fn save_trouble(&self) -> Option<&str> {
        self.save_notice.as_ref().filter(|notice| notice.is_warning).map(|notice| notice.text.as_str())
    }

    /// Whether a save would have to wait: for the last one, or to learn where a draft belongs.
    pub fn is_busy(&self) -> bool {
        self.saving.is_some() || self.draft_lookup.as_ref().is_some_and(|lookup| lookup.job.is_some())
    }

    /// Starts to write. The last save must have ended.
    pub(crate) fn start_save(&mut self, action: FileAction, game: &StudiedGame) {
        let Some((path, writing, written)) = self.prepare(action, game) else { return };
        self.remember_folder(&path);
        let job = self.services.new_worker().start_quietly(WriteFile(path.clone(), writing));
        self.saving = Some(Saving { path, job, written });
    }

    fn prepare(&self, action: FileAction, game: &StudiedGame) -> Option<(PathBuf, Writing, Written)> {
        let (Origin { location, meant_for, .. }, record) = (&self.origin, || game.record().clone());
        Some(match action {
            FileAction::Save => match location.clone() {
                // Writing it would change how the game is laid out in its file.
                Some(at) if !game.is_edited() && self.services.files().exists(&at.path) => {
                    self.services.notices.tell("There are no changes to save.");
                    return None;
                }
                Some(at) => (at.path, Writing::Replace(at.games, at.index, record()), Written::Game(record())),
                None => self.prepare(FileAction::AddTo(meant_for.clone()?), game)?,
            },
            FileAction::SaveAs(path) => {
                let mut to_join = self.path_to_join().into_iter().chain(meant_for.as_deref());
                if to_join.any(|own| self.is_same_file(own, &path)) {
                    self.prepare(FileAction::AddTo(path), game)?
                } else if location.as_ref().is_some_and(|at| at.games.count() > 1 && self.is_same_file(&at.path, &path))
                {
                    self.prepare(FileAction::Save, game)?
                } else {
                    (path, Writing::Alone(record()), Written::Game(record()))
                }
            }
            FileAction::AddTo(path) => (path, Writing::Add(record()), Written::NewGame(record())),
            FileAction::Create(path) => (path, Writing::Alone(record()), Written::NewGame(record())),
            FileAction::AddOtherTo(path, other) => (path, Writing::Add(other), Written::Addition),
            FileAction::Export(path, records) => (path, Writing::Games(records), Written::Export),
            FileAction::Diagram(path, diagram, format) => (path, Writing::Diagram(diagram, format), Written::Export),
            FileAction::Delete(index) => {
                let at = self.list()?.location(index)?;
                let deleted = self.deletion_of(&at, game)?;
                (
                    at.path,
                    Writing::Delete(at.games, deleted.stored.clone(), self.bin.clone()),
                    Written::Deletion(deleted),
                )
            }
            FileAction::Restore => {
                let last = &self.last_deletion()?.stored;
                (last.path.clone(), Writing::Restore(last.clone(), self.bin.clone()), Written::Restoration)
            }
        })
    }

    /// The game read again, if its file has been saved to since it was chosen, so that it can be saved there in turn.
    pub(crate) fn reread_after_save(&self, opened: &Opened) -> Option<Opened> {
        let (stale, saved) = opened.location.as_ref().zip(self.origin.location.as_ref())?;
        let is_outdated = saved.as_of > stale.as_of && self.is_same_file(&stale.path, &saved.path);
        // After a deletion, its number would be another game's.
        let has_its_number = saved.games.count() >= stale.games.count();
        let reread =
            (is_outdated && has_its_number).then(|| Location { index: stale.index, ..saved.clone() }.open())??;
        Some(Opened { listed: opened.listed, sought: opened.sought, ..reread })
    }

    /// Takes in how the save under way has gone: if it has ended, or in any case if it `waits`.
    pub(crate) fn collect_save(&mut self, game: &mut StudiedGame, waits: bool) -> Renumbering {
        let ended = self.saving.as_mut().and_then(|saving| saving.job.poll());
        let saving = self.saving.take_if(|_| waits || ended.is_some());
        let Some(Saving { path, job, written }) = saving else { return Renumbering::Unchanged };
        let (name, mut renumbering) = (name_of(&path), Renumbering::Unchanged);
        let notice = match ended.unwrap_or_else(|| job.wait()) {
            Ok(Ok(Some((games, index)))) => {
                let news = written.news(&name, index + 1);
                renumbering = self.take_in(written, Location::new(path, games, index), game);
                Notice::news(news)
            }
            Ok(Ok(None)) => Notice::news(format!("Saved {name}.")),
            Ok(Err(trouble @ Trouble::WouldLoseGames { .. })) => {
                Notice::warning(format!("{trouble} To put a game beside them, use Add to a file."))
            }
            Ok(Err(trouble)) => Notice::warning(trouble),
            Err(failure) => Notice::warning(format!("The game could not be saved: {failure}.")),
        };
        self.services.notices.replace(&mut self.save_notice, Some(notice));
        renumbering
    }

    /// Brings the list and the studied game's origin up to date with a file that has been written.
    fn take_in(&mut self, written: Written, at: Location, game: &mut StudiedGame) -> Renumbering {
        let mut renumbering = Renumbering::Unchanged;
        if matches!(written, Written::NewGame(_)) && self.list_of(&at.path).is_none() {
            renumbering = self.set_list(GameList::of_file(at.path.clone(), at.games.clone()));
        }
        match written {
            Written::Game(record) | Written::NewGame(record) => {
                let listed = self.list_of(&at.path).map(|list| list.follow(&at)).map(|()| at.index);
                game.mark_saved(record);
                (self.used_file, self.draft_lookup) = (Some(at.path.clone()), None);
                self.origin = Origin { is_own: true, location: Some(at), meant_for: None, listed };
                renumbering
            }
            // An added game is the first only if it has taken the place of a new collection's blank game.
            Written::Addition if at.index == 0 => {
                let own = self.origin.location.as_ref().filter(|own| self.is_same_file(&own.path, &at.path));
                self.origin.meant_for = own.map(|own| own.path.clone()).or(self.origin.meant_for.take());
                self.follow_others(&at, Renumbering::AllGone)
            }
            Written::Addition => self.follow_others(&at, Renumbering::Unchanged),
            Written::Deletion(deleted) => {
                self.deleted.push(deleted);
                self.follow_others(&at, Renumbering::Removed(at.index))
            }
            Written::Restoration => self.take_in_restoration(&at, game),
            Written::Export => renumbering,
        }
    }

    /// Keeps track of the studied game after other games of a file have come or gone. Returns the list's renumbering.
    pub(super) fn follow_others(&mut self, written: &Location, renumbering: Renumbering) -> Renumbering {
        let files = self.services.files();
        if let Some(old) = self.origin.location.take_if(|old| files.is_same_file(&old.path, &written.path)) {
            let moved = renumbering.apply(old.index).map(|index| Location { index, ..written.clone() });
            // If another program has changed the game meanwhile, the old location stays, and a save is refused.
            let is_unchanged = |new: &Location| new.games.record(new.index) == old.games.record(old.index);
            self.origin.location = moved.map(|new| if is_unchanged(&new) { new } else { old.clone() });
        }
        let Some(list) = self.list_of(&written.path) else { return Renumbering::Unchanged };
        list.follow(written);
        self.origin.listed = self.listed().and_then(|index| renumbering.apply(index));
        renumbering
    }
}

impl Written {
    /// What to tell the user. `number` is that of the game concerned, counted from 1.
    fn news(&self, name: &str, number: usize) -> String {
        match self {
            Written::Game(_) | Written::Export => format!("Saved {name}."),
            Written::NewGame(_) | Written::Addition => format!("Saved as game {number} of {name}."),
            Written::Deletion(_) => format!("Deleted game {number} of {name}."),
            Written::Restoration => format!("Game {number} is back in {name}."),
        }
    }
}
