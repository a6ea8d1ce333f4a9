//! Who sits at each side of a game between people, and what makes it fair.

use std::ops::{Index, IndexMut};
use std::path::Path;

use platform::Folders;
use rules::Side;
use serde::{Deserialize, Serialize};

use super::{Name, Profile};

/// Tells the named players of one computer apart, whatever they are called. It is the name of their folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(u64);

impl PlayerId {
    const FIRST: PlayerId = PlayerId(0);

    pub fn of(player: &Profile) -> PlayerId {
        PlayerId::with_home(&player.folders).0
    }

    /// Whose the folders are, and the data folder that holds everyone's.
    pub(super) fn with_home(folders: &Folders) -> (PlayerId, &Path) {
        let data = &folders.data;
        let number = data.file_name().and_then(|name| u64::from_str_radix(name.to_str()?, 16).ok());
        let home = data.parent().filter(|parent| parent.ends_with("players")).and_then(Path::parent);
        number.map(PlayerId).zip(home).unwrap_or((PlayerId::FIRST, data))
    }
}

/// A named player, a friend elsewhere, or with no name a guest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    /// Through this, a new name reaches their old games.
    player: Option<PlayerId>,
    name: Option<Name>,
    /// Whether they may have hints and take moves back.
    pub has_help: bool,
    /// How many of their men are left off the board.
    pub men_off: u8,
}

impl Default for Seat {
    fn default() -> Seat {
        Seat { player: None, name: None, has_help: true, men_off: 0 }
    }
}

impl Seat {
    pub fn of(player: &Profile) -> Seat {
        Seat::default().taken_by(Some(player))
    }

    /// Someone who is known only by what they call themselves. A name that is too long is cut.
    pub fn called(name: &str) -> Seat {
        Seat { name: Name::new(&name.trim().chars().take(Name::LONGEST).collect::<String>()).ok(), ..Seat::default() }
    }

    /// The same terms for another player, or for a guest.
    pub fn taken_by(&self, player: Option<&Profile>) -> Seat {
        let name = player.and_then(|player| Name::new(player.title()).ok());
        Seat { player: player.map(PlayerId::of), name, ..*self }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_ref().map(Name::as_str)
    }

    /// A game from another computer knows them only by name.
    pub fn find_among<'a>(&self, players: &[&'a Profile]) -> Option<&'a Profile> {
        let by_id = players.iter().find(|player| Some(PlayerId::of(player)) == self.player);
        let by_name = || players.iter().find(|player| player.name().is_some() && player.name() == self.name.as_ref());
        by_id.or_else(by_name).copied()
    }
}

/// The two seats, by [`Side`]. The default is two guests on equal terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seats {
    sides: [Seat; 2],
    /// Whether they sit at opposite edges of the screen. With `None`, they do if it is a touch screen.
    pub face_to_face: Option<bool>,
    /// In My games, the side of the player whose copy this is.
    pub(super) own: Option<Side>,
}

impl Seats {
    pub fn new(dark: Seat, pale: Seat) -> Seats {
        Seats { sides: [dark, pale], ..Seats::default() }
    }

    /// With the colours changed, as for a rematch.
    pub fn swapped(&self) -> Seats {
        Seats { sides: [self[Side::Pale].clone(), self[Side::Dark].clone()], own: None, ..*self }
    }

    pub fn men_off(&self) -> [u8; 2] {
        self.sides.each_ref().map(|seat| seat.men_off)
    }

    /// Gives each named player the name that they have now.
    pub fn follow(&mut self, players: &[&Profile]) {
        for seat in &mut self.sides {
            if let Some(player) = seat.find_among(players) {
                *seat = seat.taken_by(Some(player));
            }
        }
    }

    /// On another computer, the same ids would mean other people.
    pub(super) fn forget_ids(&mut self) {
        self.sides.iter_mut().for_each(|seat| seat.player = None);
    }
}

impl Index<Side> for Seats {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        &self.sides[side as usize]
    }
}

impl IndexMut<Side> for Seats {
    fn index_mut(&mut self, side: Side) -> &mut Seat {
        &mut self.sides[side as usize]
    }
}

/// How far the links of a game with a friend elsewhere have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    /// The moves that have been in a link, and so cannot be taken back.
    pub plies: usize,
    /// Whose offer of a draw stands.
    pub offer: Option<Side>,
    /// Whether there is news that has not been in a link.
    pub is_due: bool,
}
