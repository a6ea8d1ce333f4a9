//! Back up and Restore: asking for them, telling how they went, and showing what a restore has brought.

use std::path::PathBuf;

use rules::GameKind;
use store::{Backup, Change, FileKind, Profile, Restored};

use super::common::Notice;
use super::jobs::Job;
use super::jobs::requests::{BackUp, Restore};
use super::{PlayerList, Session};

const NO_FOLDERS: &str = "Leapstone has no folder to keep games in, so it cannot back up or restore.";

/// Those that are under way.
#[derive(Default)]
pub(super) struct Backups {
    writing: Vec<Job<BackUp>>,
    restoring: Vec<Job<Restore>>,
}

impl Session {
    /// The name to suggest for the file.
    pub fn backup_name(&self) -> String {
        let name = self.player_list.as_ref().and_then(PlayerList::present).and_then(Profile::name);
        Backup::file_name(name, self.services.clock().today())
    }

    /// Writes all that is the present player's to one file, even what could not be saved. A notice tells how it went.
    pub fn back_up(&mut self, path: PathBuf) {
        self.persistence.save(&self.settings, &self.study);
        self.backups.writing.push(self.services.saves.ask(BackUp(path)));
    }

    /// Merges a backup into the player whose it is. A notice tells how it went.
    pub fn restore(&mut self, path: PathBuf) {
        self.persistence.save(&self.settings, &self.study);
        let home = self.platform().home.clone();
        self.backups.restoring.push(self.services.saves.ask(Restore { home, path }));
    }

    /// Opens a file of games in Study, or restores a backup.
    pub fn open_file(&mut self, path: PathBuf) {
        if FileKind::of_file(self.services.files(), &path) == Ok(Some(FileKind::Backup)) {
            self.restore(path);
        } else {
            self.study.file.read(path);
        }
    }

    pub fn is_backing_up_or_restoring(&self) -> bool {
        !self.backups.writing.is_empty() || !self.backups.restoring.is_empty()
    }

    pub(super) fn collect_backups(&mut self) {
        while let Some(outcome) = self.backups.writing.first_mut().and_then(Job::poll) {
            self.backups.writing.remove(0);
            match outcome {
                Ok(Some(Ok(done))) => {
                    self.notices.add(Notice { text: done.to_string(), is_warning: !done.troubles.is_empty() });
                    self.services.saves.tell(done.troubles);
                }
                Ok(Some(Err(trouble))) => self.notices.warn(trouble),
                Ok(None) => self.notices.warn(NO_FOLDERS),
                Err(failure) => self.notices.warn(format!("The backup could not be made: {failure}.")),
            }
        }
        while let Some(outcome) = self.backups.restoring.first_mut().and_then(Job::poll) {
            self.backups.restoring.remove(0);
            match outcome {
                Ok(Some(Ok(restored))) => self.take_in_restored(restored),
                Ok(Some(Err(trouble))) => self.notices.warn(trouble),
                Ok(None) => self.notices.warn(NO_FOLDERS),
                Err(failure) => self.notices.warn(format!("The backup could not be restored: {failure}.")),
            }
        }
    }

    fn take_in_restored(&mut self, restored: Restored) {
        let notice = Notice { text: restored.to_string(), is_warning: restored.stopped_by.is_some() };
        self.services.saves.tell(restored.troubles);
        self.player_list.iter_mut().for_each(PlayerList::refresh);
        if restored.is_for_present {
            restored.for_board.iter().for_each(|kept| self.play.take_up(kept));
            if let Some((before, after)) = restored.settings {
                self.settings = after.with_changes(&before, &self.settings);
                // A board that nobody has touched would otherwise go on with the old opponent.
                for kind in GameKind::ALL.iter().copied() {
                    let is_untouched = self.play.game_of(kind).is_some_and(|game| !game.has_begun());
                    if is_untouched && self.settings.matchup(kind) != before.matchup(kind) {
                        self.play.start(self.settings.matchup(kind));
                    }
                }
            }
            self.set_game(self.settings.game);
            self.learn.take_in(&restored.progress);
            self.study.problems.take_in(&restored.progress);
            self.study.refresh_preparation();
            match restored.draft {
                Some(draft) if self.study.has_unsaved_work() => self.services.saves.save(Change::WaitingDraft(draft)),
                Some(draft) => {
                    // Study must first let go of any file's game, which saving the draft would replace.
                    self.study.open_record(draft.record.clone(), draft.you);
                    self.study.restore(draft);
                }
                None => {}
            }
            self.persistence.save(&self.settings, &self.study);
            self.persistence.list_my_games();
        }
        self.notices.add(notice);
    }
}
