//! The puzzles that ship with the program. `lab::puzzles` mines them.

use std::fmt;
use std::sync::{LazyLock, OnceLock};

use engine::ladder::Rating;
use platform::{asset, assets};
use rules::key::PositionKey;
use rules::moves::join;
use rules::{GameKind, History, Move, National, PerGame, Position};

use super::Theme;

pub const HARDEST: u8 = 5;

/// A position with exactly one right move at each turn. It displays as the columns that `puzzles` prints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Names the puzzle in stored progress. It stays the same when other puzzles come and go.
    pub id: PositionKey,
    pub start: Position,
    /// Both sides' moves. The solver makes the first and the last.
    pub solution: Vec<Move>,
    /// By its length, from 1 to [`HARDEST`].
    pub difficulty: u8,
    /// That of a player who would solve it half the time.
    pub rating: Rating,
    pub themes: Vec<Theme>,
    /// A tempting first move, whose failure shows the point.
    pub foil: Option<Move>,
}

impl Puzzle {
    /// The game's puzzles, the easiest first. They are read when first asked for.
    pub fn all(game: GameKind) -> &'static [Puzzle] {
        static ALL: LazyLock<PerGame<OnceLock<Vec<Puzzle>>>> = LazyLock::new(PerGame::default);
        if !assets::have_arrived() {
            return &[];
        }
        ALL[game].get_or_init(|| file(game).lines().filter_map(|row| Puzzle::read(game, row)).collect())
    }

    /// Whether the most that the solver can get is to stay in the game.
    pub fn only_holds(&self) -> bool {
        self.start.game().features().has_draws && self.themes.contains(&Theme::Defence)
    }

    /// As a line of the puzzles' file.
    pub fn row(&self) -> String {
        let themes: Vec<String> = self.themes.iter().map(Theme::to_string).collect();
        let foil = self.foil.map_or(NO_FOIL.to_owned(), |foil| foil.to_string());
        format!("{self}\t{}\t{}\t{foil}", self.rating, themes.join(" "))
    }

    pub fn read(game: GameKind, row: &str) -> Option<Puzzle> {
        let [start, solution, difficulty, rating, themes, foil] = Vec::from_iter(row.split('\t'))[..] else {
            return None;
        };
        let line = History::from_line(Position::parse(game.standard_rules(), start).ok()?, solution).ok()?;
        Some(Puzzle {
            id: line.start().stable_key(),
            start: *line.start(),
            solution: line.moves().to_vec(),
            difficulty: difficulty.parse().ok()?,
            rating: Rating(rating.parse().ok()?),
            themes: themes.split_whitespace().map(Theme::named).collect::<Option<_>>()?,
            foil: if foil == NO_FOIL { None } else { Some(line.start().parse_move(foil).ok()?) },
        })
    }
}

const NO_FOIL: &str = "-";

pub fn file(game: GameKind) -> String {
    let bytes = match game {
        GameKind::Checkers => asset!("puzzles-checkers.tsv"),
        GameKind::Konane => asset!("puzzles-konane.tsv"),
        GameKind::National(National::Russian) => asset!("puzzles-russian.tsv"),
        GameKind::National(National::International) => asset!("puzzles-international.tsv"),
        _ => return String::new(),
    };
    String::from_utf8_lossy(&bytes).into_owned()
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}", self.start, join(&self.solution), self.difficulty)
    }
}
