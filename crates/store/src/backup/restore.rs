//! Finding whose a backup is, and merging it with what they have.

use std::collections::BTreeSet;

use platform::{Files, Folders};
use serde::{Deserialize, Serialize};

use super::Backup;
use super::games::{NewGame, new_games};
use crate::autosave::{drafts_in, games_in_play};
use crate::journal::Entries;
use crate::progress::Progress;
use crate::settings::Settings;
use crate::{Change, Draft, Kept, PlayerStore, Profile, Roster, RosterChange, Trouble};

/// What a restore has brought. It displays as whole sentences.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Restored {
    /// Whether it went to the player who has the window. Only then has the window anything to take in.
    pub is_for_present: bool,
    /// The settings as they are, and as they are to be, if that differs.
    pub settings: Option<(Settings, Settings)>,
    pub progress: Progress,
    /// Games that are now in My games, for [`Change::TakeUp`].
    pub for_board: Vec<Kept>,
    /// The window's draft from now on. It had none.
    pub draft: Option<Draft>,
    /// Why some of it is still to be restored.
    pub stopped_by: Option<Trouble>,
    /// What was wrong with the player's own files.
    pub troubles: Vec<Trouble>,
    /// What to call the player, once there is anyone to tell them from.
    pub(super) player: Option<String>,
    pub(super) welcome: Option<Welcome>,
    pub(super) games: usize,
    pub(super) exercises: usize,
    pub(super) has_waiting_draft: bool,
    pub(super) has_preparation: bool,
    pub(super) has_club: bool,
    /// Whether there was anything new that is not counted, such as a review or a skipped puzzle.
    pub(super) has_details: bool,
}

/// How a name that was not known here has been taken in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Welcome {
    Added,
    /// A player who had no name has it now.
    Named,
}

impl Backup {
    /// Merges it into the player whose it is. `window` is the store of whoever has the window, if there is one.
    pub fn restore(
        &self,
        files: &Files,
        home: &Folders,
        window: Option<&mut PlayerStore>,
    ) -> Result<Restored, Trouble> {
        let mut troubles = Vec::new();
        let roster = Roster::read(files, home, &mut troubles);
        let (profile, welcome) = self.find_player(files, &roster, window.as_deref(), &mut troubles)?;
        let mut restored = match window.filter(|store| store.folders == profile.folders) {
            Some(store) => Restored { is_for_present: true, ..store.restore(self) },
            None => self.restore_for(files, &profile)?,
        };
        restored.player = match (&self.name, welcome) {
            (Some(name), Some(_)) => Some(name.as_str().to_owned()),
            _ => (roster.all().count() > 1).then(|| profile.title().to_owned()),
        };
        restored.troubles.extend(troubles);
        Ok(Restored { welcome, ..restored })
    }

    /// Merges it into this player, whatever name it has.
    pub fn restore_for(&self, files: &Files, player: &Profile) -> Result<Restored, Trouble> {
        let (mut store, found) = PlayerStore::open(files, player)?;
        let mut restored = store.restore(self);
        for kept in &restored.for_board {
            store.apply(Change::TakeUp(kept.clone()))?;
        }
        if let Some((_, settings)) = &restored.settings {
            store.apply(Change::Settings(settings.clone()))?;
        }
        store.flush_restored(&mut restored);
        restored.troubles.extend(found.troubles);
        Ok(restored)
    }

    /// A name decides. Where one side has none, a game in common shows that they are the same person.
    fn find_player(
        &self,
        files: &Files,
        roster: &Roster,
        window: Option<&PlayerStore>,
        troubles: &mut Vec<Trouble>,
    ) -> Result<(Profile, Option<Welcome>), Trouble> {
        let store_of = |player: &Profile| window.filter(|store| store.folders == player.folders);
        let present = roster.all().find(|player| store_of(player).is_some()).unwrap_or(&roster.first);
        let origins: BTreeSet<_> = self.games.iter().map(|(_, game)| game.origin()).collect();
        let mut fits = |player: &&Profile| {
            let own = store_of(player).map_or_else(|| Backup::of(files, &player.folders), PlayerStore::backup);
            troubles.extend(own.troubles.iter().cloned());
            self.name.is_some() && own.is_unused() || own.games.iter().any(|(_, game)| origins.contains(&game.origin()))
        };
        let Some(name) = &self.name else {
            let owner = roster.all().filter(|player| *player != present).find(&mut fits).filter(|_| !fits(&present));
            return Ok((owner.unwrap_or(present).clone(), None));
        };
        if let Some(namesake) = roster.find(name.as_str()) {
            Ok((namesake.clone(), None))
        } else if let Some(unnamed) = roster.all().filter(|player| player.name().is_none()).find(fits) {
            roster.apply(files, unnamed, RosterChange::Rename(name.clone()))?;
            Ok((unnamed.clone(), Some(Welcome::Named)))
        } else {
            let newcomer = roster.newcomer(name.clone());
            let settings = window.map(|store| store.settings.of_device()).unwrap_or_default();
            roster.apply(files, &newcomer, RosterChange::Add(Box::new(settings)))?;
            Ok((newcomer, Some(Welcome::Added)))
        }
    }
}

impl PlayerStore {
    /// It leaves the board and the settings to the caller, since a player may be changing them meanwhile.
    fn restore(&mut self, backup: &Backup) -> Restored {
        let mut restored = Restored { progress: backup.progress.clone(), ..Restored::default() };
        self.restore_choices_and_progress(backup, &mut restored);
        self.restore_preparation(backup, &mut restored);
        restored.has_club = self.club.read(&mut restored.troubles).merge(&backup.club);
        if restored.has_club {
            self.owed_club.get_or_insert_default().merge(&backup.club);
        }
        restored.stopped_by = self.restore_files(backup, &mut restored).err();
        self.flush_restored(&mut restored);
        restored
    }

    fn flush_restored(&mut self, restored: &mut Restored) {
        for trouble in self.flush() {
            match trouble {
                Trouble::SetAside { .. } => restored.troubles.push(trouble),
                _ => _ = restored.stopped_by.get_or_insert(trouble),
            }
        }
    }

    fn restore_choices_and_progress(&mut self, backup: &Backup, restored: &mut Restored) {
        let mut settings = self.settings.filled_from(&backup.settings, &self.former_settings());
        if self.autosave.current(self.settings.game).is_some_and(|game| game.has_begun()) {
            settings.game = self.settings.game;
        }
        if settings != self.settings {
            restored.settings = Some((self.settings.clone(), settings));
        }

        let mut own = Progress::read(&self.files, &self.folders, &mut restored.troubles);
        self.owed_progress.iter().for_each(|news| own.merge(news));
        let mut merged = own.clone();
        merged.merge(&backup.progress);
        if merged != own {
            (restored.exercises, restored.has_details) = (merged.exercises_beyond(&own), true);
            self.owed_progress = Some(merged);
        }
    }

    fn restore_preparation(&mut self, backup: &Backup, restored: &mut Restored) {
        let mut own = Entries::read(&self.files, &self.folders, &mut restored.troubles);
        own.merge(self.journal.owed().into_iter().flat_map(|page| page.0.clone()));
        let news = own.merge(backup.preparation.0.clone());
        restored.has_preparation = !news.is_empty();
        self.journal.add_restored(news);
    }

    /// It stops at the first file that cannot be written. Restoring again carries on from there.
    fn restore_files(&mut self, backup: &Backup, restored: &mut Restored) -> Result<(), Trouble> {
        let (my_games, reviews) = (self.my_games(), self.reviews());
        let (listing, troubles) = my_games.list();
        restored.troubles.extend(troubles);
        let unsaved: Vec<_> = self.autosave.owed().cloned().collect();
        let in_play = games_in_play(&self.files, &self.folders, &unsaved, &mut restored.troubles);
        for NewGame { game, stage, shelf, replaces, is_for_board } in new_games(&backup.games, &listing, &in_play) {
            let kept = my_games.replace(&replaces, shelf, game, &stage.line)?;
            restored.games += 1;
            restored.for_board.extend(is_for_board.then_some(kept));
        }

        let mut drafts = drafts_in(&self.files, &self.folders, &mut restored.troubles);
        drafts.extend(self.owed_draft().cloned());
        for draft in &backup.drafts {
            if drafts.iter().any(|own| own.record == draft.record && own.setup == draft.setup) {
                continue;
            } else if self.owed_draft.is_none() && !self.autosave.has_draft() {
                self.autosave.save_draft(Some(draft))?;
                restored.draft = Some(draft.clone());
            } else {
                self.autosave.add_waiting_draft(draft)?;
                restored.has_waiting_draft = true;
            }
            drafts.push(draft.clone());
        }

        for findings in backup.reviews.iter().filter(|findings| !reviews.has(findings.game)) {
            reviews.keep(findings)?;
            restored.has_details = true;
        }
        for analysis in &backup.analyses {
            restored.has_details |= self.analyses().keep(analysis)?;
        }
        Ok(())
    }
}
