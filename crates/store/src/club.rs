//! The club's log. It belongs to the computer, so it lies in the first player's folder, and every window adds to it.

use std::path::PathBuf;

use club::Log;
use platform::Files;

use super::player_store::update;
use super::{GameId, PlayerId, Profile, Stored, Trouble, load_or_default};

impl Stored for Log {
    const VERSION: u32 = 1;
}

impl GameId {
    /// The microsecond at which the game began. A pairing knows its game by this, which resuming does not change.
    pub fn began(self) -> i64 {
        self.to_string().rsplit_once('-').and_then(|(began, _)| began.parse().ok()).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub struct ClubFile {
    files: Files,
    path: PathBuf,
}

impl ClubFile {
    /// That of the computer on which this player plays.
    pub fn of(files: &Files, player: &Profile) -> ClubFile {
        ClubFile { files: files.clone(), path: PlayerId::with_home(&player.folders).1.join("club.ron") }
    }

    /// Whether it is in this player's own folder, as it is in the first player's.
    pub(super) fn is_in(&self, player: &platform::Folders) -> bool {
        self.path.parent() == Some(&player.data)
    }

    pub fn read(&self, troubles: &mut Vec<Trouble>) -> Log {
        load_or_default(&self.files, &self.path, troubles)
    }

    /// Adds whichever of these events the file lacks. Says whether that is done with.
    pub(super) fn take_in(&self, news: &Log, troubles: &mut Vec<Trouble>) -> bool {
        let merged = |stored: Option<Log>| {
            let mut log = stored.unwrap_or_default();
            log.merge(news);
            log
        };
        update(&self.files, &self.path, &self.path.with_extension("lock"), merged, troubles)
    }

    /// Has the player's results and homework follow their new name. Where there is no club, no file is made.
    pub(super) fn rename(&self, from: &str, to: &str) -> Result<(), Trouble> {
        let mut troubles = Vec::new();
        let mut log = self.read(&mut troubles);
        if !log.is_empty() {
            log.rename(from, to);
            self.take_in(&log, &mut troubles);
        }
        troubles.pop().map_or(Ok(()), Err)
    }
}
