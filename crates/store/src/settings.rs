//! What the player has chosen. A field that a stored file lacks takes its default.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use engine::search::HashSize;
use engine::{Level, Opponent};
use rules::{GameKind, Rules, Side, SideNames};
use serde::{Deserialize, Serialize};

use super::Stored;

const MOST_RECENT_FILES: usize = 6;
const FIRST_OPPONENT: Opponent = Opponent::Level(Level::EasyGoing);

/// Everything in the settings panel, the window's size, and the files last opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub game: GameKind,
    /// The kind of checkers to come back to, while `game` is Kōnane.
    checkers: GameKind,
    /// Whether the player has been told that the rules can be changed, or has changed them.
    pub knows_of_other_rules: bool,
    matchups: BTreeMap<GameKind, Matchup>,
    pub look: Look,
    pub theme: Theme,
    pub zoom: Zoom,
    pub muted: bool,
    /// For Full strength and analysis.
    pub threads: NonZeroUsize,
    /// For the same.
    pub hash_size: HashSize,
    /// Whether to pass over the system's file dialog.
    pub own_file_chooser: bool,
    /// Whether to offer to take back a blunder.
    pub safety_net: bool,
    /// Whether Play shows only the board.
    pub moves_folded: bool,
    /// For Study.
    pub side_names: SideNames,
    recent_files: Vec<PathBuf>,
    /// Width and height, in points.
    pub window: Option<[f32; 2]>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            game: GameKind::Checkers,
            checkers: GameKind::Checkers,
            knows_of_other_rules: false,
            matchups: BTreeMap::new(),
            look: Look::default(),
            theme: Theme::default(),
            zoom: Zoom::default(),
            muted: false,
            threads: NonZeroUsize::MIN,
            hash_size: HashSize::Automatic,
            own_file_chooser: false,
            safety_net: false,
            moves_folded: false,
            side_names: SideNames::default(),
            recent_files: Vec::new(),
            window: None,
        }
    }
}

impl Settings {
    /// The chosen kind of checkers.
    pub fn checkers(&self) -> GameKind {
        [self.game, self.checkers].into_iter().find(|game| game.features().is_chequered).unwrap_or(GameKind::Checkers)
    }

    pub fn turn_to(&mut self, game: GameKind) {
        self.checkers = if game.features().is_chequered { game } else { self.checkers() };
        self.game = game;
    }

    /// How the next game of this kind starts.
    pub fn matchup(&self, game: GameKind) -> Matchup {
        let stored = self.matchups.get(&game).filter(|matchup| matchup.rules.game() == game);
        stored.copied().unwrap_or_else(|| Matchup::first(game))
    }

    pub fn set_matchup(&mut self, matchup: Matchup) {
        self.matchups.insert(matchup.rules.game(), matchup);
    }

    /// What a new player on the same computer starts with.
    pub fn for_newcomer(&self) -> Settings {
        Settings {
            matchups: BTreeMap::new(),
            knows_of_other_rules: false,
            safety_net: false,
            moves_folded: false,
            recent_files: Vec::new(),
            ..self.clone()
        }
    }

    /// Without those that belong to the device.
    pub(super) fn travelling(&self) -> Settings {
        let Settings { zoom, threads, hash_size, own_file_chooser, recent_files, window, .. } = Settings::default();
        Settings { zoom, threads, hash_size, own_file_chooser, recent_files, window, ..self.clone() }
    }

    /// Only those that suit the device, whoever plays.
    pub(super) fn of_device(&self) -> Settings {
        Settings::default().with_changes(&self.travelling(), self).for_newcomer()
    }

    /// These settings, with a backup's wherever nothing has been chosen here. `former` tells of defaults that were.
    pub(super) fn filled_from(&self, backup: &Settings, former: &Settings) -> Settings {
        let default = Settings::default();
        backup.travelling().with_changes(former, &default).with_changes(&default, self)
    }

    /// What these were, where `next` differs. All else has its default, as does a matchup: one that is there was chosen.
    pub(super) fn given_up_for(&self, next: &Settings) -> Settings {
        Settings { matchups: BTreeMap::new(), ..Settings::default().with_changes(next, self).travelling() }
    }

    /// The latest first.
    pub fn recent_files(&self) -> &[PathBuf] {
        &self.recent_files
    }

    /// RON cannot hold a path that is not Unicode, so such a file is not remembered.
    pub fn remember_file(&mut self, path: PathBuf) {
        self.recent_files.retain(|other| *other != path);
        self.recent_files.splice(..0, path.to_str().is_some().then_some(path));
        self.recent_files.truncate(MOST_RECENT_FILES);
    }

    /// These settings with the changes from `old` to `new`, so that what another window changed meanwhile stays.
    pub fn with_changes(self, old: &Settings, new: &Settings) -> Settings {
        macro_rules! merged {
            ($($field:ident).+) => {
                if new.$($field).+ == old.$($field).+ { self.$($field).+ } else { new.$($field).+ }
            };
        }
        let mut matchups = self.matchups.clone();
        matchups.extend(new.matchups.iter().filter(|(game, matchup)| old.matchups.get(game) != Some(matchup)));
        Settings {
            game: merged!(game),
            checkers: merged!(checkers),
            knows_of_other_rules: merged!(knows_of_other_rules),
            matchups,
            look: Look {
                flipped: merged!(look.flipped),
                high_contrast: merged!(look.high_contrast),
                labels: merged!(look.labels),
                speed: merged!(look.speed),
            },
            theme: merged!(theme),
            zoom: merged!(zoom),
            muted: merged!(muted),
            threads: merged!(threads),
            hash_size: merged!(hash_size),
            own_file_chooser: merged!(own_file_chooser),
            safety_net: merged!(safety_net),
            moves_folded: merged!(moves_folded),
            side_names: merged!(side_names),
            recent_files: if new.recent_files == old.recent_files {
                self.recent_files
            } else {
                new.recent_files.clone()
            },
            window: merged!(window),
        }
    }
}

/// The choices that cannot change in the middle of a game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matchup {
    pub rules: Rules,
    /// `None` for two people at one computer.
    pub opponent: Option<Opponent>,
    /// The player's side, or `None` to draw lots.
    pub side: Option<Side>,
    #[serde(default)]
    pub opening: Opening,
    /// Whether the opponent is picked anew for each game, to suit the player. `opponent` is then the last one picked.
    #[serde(default)]
    pub is_matched: bool,
    /// Whether the other person is elsewhere. It follows from the game in play, so it is not stored.
    #[serde(skip)]
    pub is_by_link: bool,
}

/// Whom the player has asked to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    YourMatch,
    Computer(Opponent),
    /// Another person at this screen.
    Person,
    /// Another person, by link.
    Friend,
}

impl Matchup {
    pub fn rival(self) -> Rival {
        self.opponent.map_or(if self.is_by_link { Rival::Friend } else { Rival::Person }, |opponent| {
            if self.is_matched { Rival::YourMatch } else { Rival::Computer(opponent) }
        })
    }

    pub fn against(self, rival: Rival) -> Matchup {
        let opponent = match rival {
            Rival::YourMatch => self.opponent.or(Some(FIRST_OPPONENT)),
            Rival::Computer(opponent) => Some(opponent),
            Rival::Person | Rival::Friend => None,
        };
        Matchup { opponent, is_matched: rival == Rival::YourMatch, is_by_link: rival == Rival::Friend, ..self }
    }

    /// A newcomer's first game.
    fn first(game: GameKind) -> Matchup {
        let side = match game {
            GameKind::Konane => Side::Dark,
            _ => Side::Pale,
        };
        let (rules, opponent) = (game.standard_rules(), Some(FIRST_OPPONENT));
        Matchup { rules, opponent, side: Some(side), opening: Opening::Free, is_matched: false, is_by_link: false }
    }
}

/// The moves that are made for the players at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Opening {
    #[default]
    Free,
    RandomBallot,
    /// The three-move ballot with this number.
    Ballot(u8),
    RandomElevenMan,
}

/// How every board is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub flipped: bool,
    pub high_contrast: bool,
    pub labels: Labels,
    pub speed: Speed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Labels {
    None,
    /// Letters and numbers along the edges.
    Coordinates,
    /// A number on each square, in a game whose notation has them. Any other shows coordinates.
    #[default]
    Numbers,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    /// No motion at all, on the board or off it.
    Off,
}

impl Speed {
    /// How long a piece takes over one hop.
    pub const fn hop(self) -> Duration {
        Duration::from_millis(match self {
            Speed::Slow => 520,
            Speed::Normal => 280,
            Speed::Fast => 140,
            Speed::Off => 0,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// How large everything is drawn. It is stored in percent, and any number is read as the nearest step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Zoom(u16);

impl Zoom {
    pub const ACTUAL_SIZE: Zoom = Zoom(100);
    const STEPS: [u16; 10] = [80, 90, 100, 110, 125, 150, 175, 200, 250, 300];

    pub fn factor(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    pub fn larger(self) -> Option<Zoom> {
        Zoom::STEPS.into_iter().find(|step| *step > self.0).map(Zoom)
    }

    pub fn smaller(self) -> Option<Zoom> {
        Zoom::STEPS.into_iter().rfind(|step| *step < self.0).map(Zoom)
    }
}

impl Default for Zoom {
    fn default() -> Zoom {
        Zoom::ACTUAL_SIZE
    }
}

impl From<u16> for Zoom {
    fn from(percent: u16) -> Zoom {
        Zoom::STEPS.into_iter().min_by_key(|step| step.abs_diff(percent)).map(Zoom).unwrap_or_default()
    }
}

impl From<Zoom> for u16 {
    fn from(zoom: Zoom) -> u16 {
        zoom.0
    }
}

impl Stored for Settings {
    /// Version 4 had no national games or house rules.
    const VERSION: u32 = 5;
}
