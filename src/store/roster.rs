//! The named players of one computer. The first has the user's own folders, and each other one a folder in `players/`.
//!
//! A name is stored in its player's folder, so windows share no list that they could write over.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::keeper::SETTINGS;
use super::my_games::files_in;
use super::settings::Settings;
use super::{Stored, Trouble, load, save};
use crate::folders::Folders;

const NAMEPLATE: &str = "player.ron";
const OTHERS: &str = "players";

/// A name that fits beside the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Name(String);

/// Why some text will not do as a name. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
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
pub(crate) struct Profile {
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

    pub fn rename(&mut self, name: Name) -> Result<(), Trouble> {
        self.plate.name = Some(name);
        save(&self.plate_path(), &self.plate)
    }

    /// Makes this the player whom the next launch opens.
    pub fn choose(&mut self) -> Result<(), Trouble> {
        self.plate.chosen = jiff::Timestamp::now().as_microsecond();
        save(&self.plate_path(), &self.plate)
    }

    /// Deletes all that is theirs. The first player's folders hold everyone else's, so they stay.
    pub fn remove(&self) -> Result<(), Trouble> {
        let folder = &self.folders.data;
        if self.is_first {
            Ok(())
        } else {
            fs::remove_dir_all(folder).map_err(|error| Trouble::deleting(folder, &error))
        }
    }

    fn plate_path(&self) -> PathBuf {
        self.folders.data.join(NAMEPLATE)
    }
}

/// Every player, the first one first and then by name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Roster {
    pub first: Profile,
    others: Vec<Profile>,
}

impl Roster {
    /// `home` is the user's own folders.
    pub fn read(home: &Folders, troubles: &mut Vec<Trouble>) -> Roster {
        let folders = files_in(&home.data.join(OTHERS), troubles).into_iter().filter(|path| path.is_dir());
        let mut profile = |folders: Folders, is_first: bool| {
            let plate = load(&folders.data.join(NAMEPLATE)).map_err(|trouble| troubles.push(trouble));
            Profile { folders, is_first, plate: plate.ok().flatten().unwrap_or_default() }
        };
        let first = profile(home.clone(), true);
        let mut others: Vec<Profile> = folders.map(|folder| profile(Folders::under(folder), false)).collect();
        others.sort_by_cached_key(|profile| profile.title().to_lowercase());
        Roster { first, others }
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

fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
