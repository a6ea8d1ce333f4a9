//! The named players of one computer. The first has the user's own folders, and each other one a folder in `players/`.
//!
//! A name is stored in its player's folder, so windows share no list that they could write over. A player
//! who is removed moves to `players/bin/`. Every window holds a shared lock on its player, to keep that from happening.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use platform::{Files, Folders, Lock, Sharing};
use record::sort_key;
use serde::{Deserialize, Serialize};

use super::files::{files_in, move_to};
use super::player_store::SETTINGS;
use super::settings::Settings;
use super::{ClubFile, Stored, Trouble, load, load_or_default, save};

const NAMEPLATE: &str = "player.ron";
const OTHERS: &str = "players";
const BIN: &str = "bin";

/// A name that fits beside the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

/// Why some text will not do as a name. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("Type a name first.")]
    Empty,
    #[error("A name has at most {} letters.", Name::LONGEST)]
    TooLong,
    #[error("There is a player called {0} already.")]
    Taken(String),
}

impl Name {
    pub const LONGEST: usize = 24;

    pub fn new(text: &str) -> Result<Name, BadName> {
        match tidy(text) {
            name if name.is_empty() => Err(BadName::Empty),
            name if name.chars().count() > Name::LONGEST => Err(BadName::TooLong),
            name => Ok(Name(name)),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Nameplate {
    name: Option<Name>,
    /// When they were last chosen, in microseconds since 1970.
    chosen: i64,
}

impl Stored for Nameplate {
    const VERSION: u32 = 1;
}

/// One named player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub folders: Folders,
    pub is_first: bool,
    plate: Nameplate,
}

impl Profile {
    /// `None` for someone who has never given one.
    pub fn name(&self) -> Option<&Name> {
        self.plate.name.as_ref()
    }

    /// What a list calls them.
    pub fn title(&self) -> &str {
        self.name().map_or(if self.is_first { "First player" } else { "Unnamed player" }, Name::as_str)
    }

    /// When they were last given the window, if ever.
    pub fn last_chosen(&self) -> Option<Timestamp> {
        Timestamp::from_microsecond(self.plate.chosen).ok().filter(|_| self.plate.chosen > 0)
    }

    /// Makes this the player whom the next launch opens.
    pub fn choose(&self, files: &Files, now: Timestamp) -> Result<(), Trouble> {
        self.change_plate(files, |plate| plate.chosen = now.as_microsecond())
    }

    /// It starts from the disk, where another window may have renamed them.
    fn change_plate(&self, files: &Files, change: impl FnOnce(&mut Nameplate)) -> Result<(), Trouble> {
        let _lock = self.hold(files)?;
        let mut plate = load(files, &self.plate_path()).ok().flatten().unwrap_or_else(|| self.plate.clone());
        change(&mut plate);
        save(files, &self.plate_path(), &plate)
    }

    /// Keeps them from being removed, if they are still there. Where no lock is to be had, they can still play.
    pub(super) fn hold(&self, files: &Files) -> Result<Option<Lock>, Trouble> {
        if self.is_first {
            return Ok(None);
        }
        let lock = files.lock(&self.lock_path(), Sharing::Shared).ok();
        if files.is_folder(&self.folders.data) {
            Ok(lock)
        } else {
            Err(Trouble::Removed { player: self.title().to_owned() })
        }
    }

    /// It lies beside their folder, because Windows cannot move a folder in which a file is open.
    fn lock_path(&self) -> PathBuf {
        self.folders.data.with_added_extension("lock")
    }

    fn move_into(&self, files: &Files, parent: &Path) -> Result<(), Trouble> {
        move_to(files, &self.folders.data, &parent.join(self.folders.data.file_name().unwrap_or_default()))
    }

    fn is_among(&self, players: &[Profile]) -> bool {
        players.iter().any(|player| player.folders == self.folders)
    }

    fn plate_path(&self) -> PathBuf {
        self.folders.data.join(NAMEPLATE)
    }
}

/// Something to do to one player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RosterChange {
    /// Makes the folder of a [`Roster::newcomer`].
    Add(Box<Settings>),
    Rename(Name),
    /// Moves all that is theirs to the bin. The first player's folders hold everyone else's, so they stay.
    Remove,
    /// Brings them back from the bin. If their name has been taken since, it gets a number.
    Restore,
    /// Deletes for good one who is in the bin.
    Erase,
}

/// Every player, the first one first and then by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub first: Profile,
    others: Vec<Profile>,
    /// Those in the bin.
    pub removed: Vec<Profile>,
}

impl Roster {
    /// `home` is the user's own folders.
    pub fn read(files: &Files, home: &Folders, troubles: &mut Vec<Trouble>) -> Roster {
        let first = Profile { folders: home.clone(), is_first: true, plate: plate_in(files, home, troubles) };
        let players_in = |parent: PathBuf| {
            let folders = files_in(files, &parent, troubles)
                .into_iter()
                .filter(|path| files.is_folder(path) && !path.ends_with(BIN));
            let profile =
                |folders: Folders| Profile { plate: plate_in(files, &folders, troubles), folders, is_first: false };
            let mut players: Vec<Profile> = folders.map(Folders::under).map(profile).collect();
            players.sort_by_cached_key(|profile| sort_key(profile.title()));
            players
        };
        let [others, removed] = [home.data.join(OTHERS), home.data.join(OTHERS).join(BIN)].map(players_in);
        Roster { first, others, removed }
    }

    pub fn apply(&self, files: &Files, profile: &Profile, change: RosterChange) -> Result<(), Trouble> {
        let (Folders { data, settings: settings_folder }, others) =
            (&profile.folders, self.first.folders.data.join(OTHERS));
        match change {
            RosterChange::Add(settings) => {
                save(files, &profile.plate_path(), &profile.plate)?;
                save(files, &settings_folder.join(SETTINGS), &*settings)
            }
            RosterChange::Rename(name) => {
                let stored = self.all().find(|stored| stored.folders == profile.folders).unwrap_or(profile);
                profile.change_plate(files, |plate| plate.name = Some(name.clone()))?;
                ClubFile::of(files, &self.first).rename(stored.title(), name.as_str())
            }
            RosterChange::Remove if profile.is_among(&self.others) => match files.try_lock(&profile.lock_path()) {
                Ok(None) => Err(Trouble::InUse { player: profile.title().to_owned() }),
                _lock => profile.move_into(files, &others.join(BIN)),
            },
            RosterChange::Restore if profile.is_among(&self.removed) => {
                if self.find(profile.title()).is_some() {
                    let stem: String = profile.title().chars().take(Name::LONGEST - 3).collect();
                    let free = (2..100).find_map(|number| self.check(&format!("{stem} {number}"), None).ok());
                    save(files, &profile.plate_path(), &Nameplate { name: free, ..profile.plate })?;
                }
                profile.move_into(files, &others)
            }
            RosterChange::Erase if profile.is_among(&self.removed) => {
                files.remove_folder(data).map_err(|error| Trouble::deleting(data, &error))
            }
            // Another window got there first.
            RosterChange::Remove | RosterChange::Restore | RosterChange::Erase => Ok(()),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Profile> {
        std::iter::once(&self.first).chain(&self.others)
    }

    pub fn last_chosen(&self) -> &Profile {
        self.others
            .iter()
            .fold(&self.first, |last, other| if other.plate.chosen > last.plate.chosen { other } else { last })
    }

    /// Capitals and spacing do not matter.
    pub fn find(&self, name: &str) -> Option<&Profile> {
        self.all().find(|profile| tidy(profile.title()).to_lowercase() == tidy(name).to_lowercase())
    }

    /// The text as a name for a new player, or for `owner`.
    pub fn check(&self, text: &str, owner: Option<&Profile>) -> Result<Name, BadName> {
        let name = Name::new(text)?;
        match self.find(text).filter(|holder| owner.is_none_or(|owner| owner.folders != holder.folders)) {
            Some(holder) => Err(BadName::Taken(holder.title().to_owned())),
            None => Ok(name),
        }
    }

    /// A player who is not yet on the disk. Their folder is not named after them, since a name can be any text.
    pub fn newcomer(&self, name: Name) -> Profile {
        let folder = self.first.folders.data.join(OTHERS).join(format!("{:016x}", rand::random::<u64>()));
        Profile { folders: Folders::under(folder), is_first: false, plate: Nameplate { name: Some(name), chosen: 0 } }
    }
}

/// The name of the player who has these folders.
pub(super) fn name_in(files: &Files, folders: &Folders, troubles: &mut Vec<Trouble>) -> Option<Name> {
    plate_in(files, folders, troubles).name
}

fn plate_in(files: &Files, folders: &Folders, troubles: &mut Vec<Trouble>) -> Nameplate {
    load_or_default(files, &folders.data.join(NAMEPLATE), troubles)
}

fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
