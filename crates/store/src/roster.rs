//! The named players of one computer. The first has the user's own folders, and each other one a folder in `players/`.
//!
//! A name is stored in its player's folder, so windows share no list that they could write over. A player
//! who is removed moves to `players/bin/`. Every window holds a shared lock on its player, to keep that from happening.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use platform::folders::Folders;
use record::sort_key;
use serde::{Deserialize, Serialize};

use super::files::files_in;
use super::keeper::SETTINGS;
use super::settings::Settings;
use super::{Found, Keeper, Stored, Trouble, atomic, load, save};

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
#[derive(Clone, Debug, PartialEq)]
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

    /// Makes a newcomer's folder.
    pub fn move_in(&self, settings: &Settings) -> Result<(), Trouble> {
        save(&self.plate_path(), &self.plate).and_then(|()| save(&self.folders.settings.join(SETTINGS), settings))
    }

    pub fn rename(&self, name: Name) -> Result<(), Trouble> {
        self.change_plate(|plate| plate.name = Some(name))
    }

    /// Makes this the player whom the next launch opens.
    pub fn choose(&self) -> Result<(), Trouble> {
        self.change_plate(|plate| plate.chosen = jiff::Timestamp::now().as_microsecond())
    }

    /// Opens their folders for a window. They cannot be removed until the keeper is dropped.
    pub fn open(&self) -> Result<(Keeper, Found), Trouble> {
        let lock = self.hold()?;
        let (mut keeper, found) = Keeper::open(self.folders.clone());
        keeper.player_lock = lock;
        Ok((keeper, found))
    }

    /// It starts from the disk, where another window may have renamed them.
    fn change_plate(&self, change: impl FnOnce(&mut Nameplate)) -> Result<(), Trouble> {
        let _lock = self.hold()?;
        let mut plate = load(&self.plate_path()).ok().flatten().unwrap_or_else(|| self.plate.clone());
        change(&mut plate);
        save(&self.plate_path(), &plate)
    }

    /// Keeps them from being removed, if they are still there. Where no lock is to be had, they can still play.
    fn hold(&self) -> Result<Option<File>, Trouble> {
        if self.is_first {
            return Ok(None);
        }
        let lock = self.lock_file().ok().filter(|file| file.lock_shared().is_ok());
        if self.folders.data.is_dir() { Ok(lock) } else { Err(Trouble::Removed { player: self.title().to_owned() }) }
    }

    /// It lies beside their folder, because Windows cannot move a folder in which a file is open.
    fn lock_file(&self) -> io::Result<File> {
        File::create(self.folders.data.with_added_extension("lock"))
    }

    fn move_into(&self, parent: &Path) -> Result<(), Trouble> {
        let (from, to) = (&self.folders.data, parent.join(self.folders.data.file_name().unwrap_or_default()));
        atomic::make_folder_of(&to)
            .and_then(|()| atomic::rename(from, &to))
            .map_err(|error| Trouble::moving(from, &error))
    }

    fn is_among(&self, players: &[Profile]) -> bool {
        players.iter().any(|player| player.folders == self.folders)
    }

    fn plate_path(&self) -> PathBuf {
        self.folders.data.join(NAMEPLATE)
    }
}

/// Every player, the first one first and then by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Roster {
    pub first: Profile,
    others: Vec<Profile>,
    /// Those in the bin.
    pub removed: Vec<Profile>,
}

impl Roster {
    /// `home` is the user's own folders.
    pub fn read(home: &Folders, troubles: &mut Vec<Trouble>) -> Roster {
        let first = Profile { folders: home.clone(), is_first: true, plate: plate_in(home, troubles) };
        let players_in = |parent: PathBuf| {
            let folders = files_in(&parent, troubles).into_iter().filter(|path| path.is_dir() && !path.ends_with(BIN));
            let profile = |folders: Folders| Profile { plate: plate_in(&folders, troubles), folders, is_first: false };
            let mut players: Vec<Profile> = folders.map(Folders::under).map(profile).collect();
            players.sort_by_cached_key(|profile| sort_key(profile.title()));
            players
        };
        let [others, removed] = [home.data.join(OTHERS), home.data.join(OTHERS).join(BIN)].map(players_in);
        Roster { first, others, removed }
    }

    /// Moves all that is theirs to the bin. The first player's folders hold everyone else's, so they stay.
    pub fn remove(&self, profile: &Profile) -> Result<(), Trouble> {
        if !profile.is_among(&self.others) {
            return Ok(());
        }
        let lock = profile.lock_file();
        if let Ok(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return Err(Trouble::InUse { player: profile.title().to_owned() });
        }
        profile.move_into(&self.first.folders.data.join(OTHERS).join(BIN))
    }

    /// Brings a player back from the bin. If their name has been taken since, it gets a number.
    pub fn restore(&self, profile: &Profile) -> Result<(), Trouble> {
        if !profile.is_among(&self.removed) {
            return Ok(());
        }
        if self.find(profile.title()).is_some() {
            let stem: String = profile.title().chars().take(Name::LONGEST - 3).collect();
            let free = (2..100).find_map(|number| self.check(&format!("{stem} {number}"), None).ok());
            save(&profile.plate_path(), &Nameplate { name: free, ..profile.plate })?;
        }
        profile.move_into(&self.first.folders.data.join(OTHERS))
    }

    /// Deletes for good a player who is in the bin.
    pub fn erase(&self, profile: &Profile) -> Result<(), Trouble> {
        let folder = &profile.folders.data;
        if !profile.is_among(&self.removed) {
            return Ok(());
        }
        fs::remove_dir_all(folder).map_err(|error| Trouble::deleting(folder, &error))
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
        let name = tidy(text);
        match self.find(&name).filter(|holder| owner.is_none_or(|owner| owner.folders != holder.folders)) {
            _ if name.is_empty() => Err(BadName::Empty),
            _ if name.chars().count() > Name::LONGEST => Err(BadName::TooLong),
            Some(holder) => Err(BadName::Taken(holder.title().to_owned())),
            None => Ok(Name(name)),
        }
    }

    /// A player who is not yet on the disk. Their folder is not named after them, since a name can be any text.
    pub fn newcomer(&self, name: Name) -> Profile {
        let folder = self.first.folders.data.join(OTHERS).join(format!("{:016x}", rand::random::<u64>()));
        Profile { folders: Folders::under(folder), is_first: false, plate: Nameplate { name: Some(name), chosen: 0 } }
    }
}

/// The name of the player who has these folders.
pub(super) fn name_in(folders: &Folders, troubles: &mut Vec<Trouble>) -> Option<Name> {
    plate_in(folders, troubles).name
}

fn plate_in(folders: &Folders, troubles: &mut Vec<Trouble>) -> Nameplate {
    load(&folders.data.join(NAMEPLATE)).map_err(|trouble| troubles.push(trouble)).ok().flatten().unwrap_or_default()
}

fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
