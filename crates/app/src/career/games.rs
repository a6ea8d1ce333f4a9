//! What a player's games of one kind add up to: their rating, their record, and the rungs that they have beaten.

use std::collections::{BTreeMap, BTreeSet};

use coach::rating::{Finish, Strength};
use engine::ladder::Rating;
use engine::{Opponent, Rung};
use jiff::civil::Date;
use rules::GameKind;
use store::progress::{Experience, GameProgress};
use store::settings::Rival;
use store::{Aid, GameId, Players, Summary};

use super::placement;

/// On a Kōnane board with fewer cells, the colour decides more than the play does.
const SMALLEST_RATED_BOARD: usize = 36;

/// Why a game against the computer leaves the rating as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unrated {
    Aided(Aid),
    OffTheLadder,
    SmallBoard,
}

/// The rating after one game or puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingPoint {
    pub date: Date,
    pub rating: Rating,
}

/// The rating before a rated game and after it. Each is `None` if none was shown yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub before: Option<Rating>,
    pub after: Option<Rating>,
}

/// The finished games against one opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub opponent: Opponent,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Debug)]
pub struct Career {
    pub kind: GameKind,
    pub strength: Strength,
    /// One for each rated game since a rating was first shown, the earliest first.
    pub rating_history: Vec<RatingPoint>,
    /// The opponent most lately met comes first.
    pub standings: Vec<Standing>,
    /// Whether there is any game at all, finished or not.
    pub has_games: bool,
    beaten: BTreeSet<Opponent>,
    /// However often a game is stored, it is rated once.
    rated: BTreeMap<GameId, Change>,
}

/// The rung against which the game is rated, or why it is not. `None` for a game between two people.
pub fn rated_against(game: &Summary) -> Option<Result<Rung, Unrated>> {
    let opponent = game.players.opponent().filter(|_| game.rules.game().features().is_rated)?;
    Some(match Rung::of(game.rules.game(), opponent) {
        None => Err(Unrated::OffTheLadder),
        Some(_) if game.rules.size().area() < SMALLEST_RATED_BOARD => Err(Unrated::SmallBoard),
        Some(_) if game.aid != Aid::None => Err(Unrated::Aided(game.aid)),
        Some(rung) => Ok(rung),
    })
}

/// How a finished game went for the player whose it is.
pub fn finish_of(game: &Summary) -> Option<Finish> {
    let you = game.you?;
    Some(game.ending?.winner().map_or(Finish::Drawn, |winner| if winner == you { Finish::Won } else { Finish::Lost }))
}

impl Career {
    /// The games may be of any kind, and in any order. Those in the bin belong among them: deleting undoes no result.
    pub fn of<'a>(kind: GameKind, progress: &GameProgress, games: impl IntoIterator<Item = &'a Summary>) -> Career {
        let mut games: Vec<&Summary> = games.into_iter().filter(|game| game.rules.game() == kind).collect();
        games.sort_by_key(|game| (game.last_played, game.id));
        let mut career = Career {
            kind,
            strength: Strength::unknown(kind),
            rating_history: Vec::new(),
            standings: Vec::new(),
            has_games: false,
            beaten: BTreeSet::new(),
            rated: BTreeMap::new(),
        };
        // An answer given on another device, and restored here, must not move a rating that was already under way.
        let first_result = games.iter().find(|game| game.ending.is_some()).map_or(i64::MAX, |game| game.last_played);
        let said = progress.experience().filter(|(time, _)| time.as_microsecond() <= first_result);
        said.into_iter().for_each(|(_, experience)| career.place(experience));
        games.into_iter().for_each(|game| career.add(game));
        career
    }

    /// Starts the rating from what the player says of themselves, unless there are results to go by.
    pub(crate) fn place(&mut self, experience: Experience) {
        if self.strength.games() == 0 {
            self.strength = placement::in_games(self.kind, experience);
        }
    }

    /// Whom the player gets by asking for this rival. `None` is another person.
    pub fn opponent_for(&self, rival: Rival) -> Option<Opponent> {
        match rival {
            Rival::YourMatch => Some(self.strength.even_rung().opponent()),
            Rival::Computer(opponent) => Some(opponent),
            Rival::Person | Rival::Friend => None,
        }
    }

    pub fn has_beaten(&self, opponent: Opponent) -> bool {
        self.beaten.contains(&opponent)
    }

    /// `None` off the ladder, and on a ladder that has not been measured.
    pub fn rating_of(&self, opponent: Opponent) -> Option<Rating> {
        Rung::of(self.kind, opponent).filter(|_| self.kind.features().is_rated).map(Rung::rating)
    }

    pub(crate) fn has_rated(&self, game: GameId) -> bool {
        self.rated.contains_key(&game)
    }

    /// `None` for a game that did not count.
    pub fn change_by(&self, game: &Summary) -> Option<Change> {
        self.rated.get(&game.id).copied().filter(|_| game.aid == Aid::None && game.ending.is_some())
    }

    pub fn add(&mut self, game: &Summary) {
        self.has_games = true;
        let (Players::Computer { opponent, .. }, Some(finish)) = (game.players, finish_of(game)) else { return };
        let earlier = self.standings.extract_if(.., |standing| standing.opponent == opponent).next();
        let mut standing = earlier.unwrap_or(Standing { opponent, wins: 0, draws: 0, losses: 0 });
        *match finish {
            Finish::Won => &mut standing.wins,
            Finish::Drawn => &mut standing.draws,
            Finish::Lost => &mut standing.losses,
        } += 1;
        self.standings.insert(0, standing);
        if finish == Finish::Won && matches!(game.aid, Aid::None | Aid::Unknown) {
            self.beaten.insert(opponent);
        }
        if let Some(Ok(rung)) = rated_against(game).filter(|_| !self.has_rated(game.id)) {
            let before = self.strength.rating();
            self.strength.add(rung.rating(), finish);
            let after = self.strength.rating();
            self.rated.insert(game.id, Change { before, after });
            self.rating_history.extend(after.map(|rating| RatingPoint { date: game.id.date(), rating }));
        }
    }
}
