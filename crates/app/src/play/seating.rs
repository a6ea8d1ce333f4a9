//! Games between two people: who has which seat, who may have help, and their score against each other.

use rules::{GameKind, History, Side};
use store::{GameId, Players, Profile, ScoreAgainst, Seat, Seats};

use super::{GameInPlay, Play};
use crate::jobs::Job;
use crate::jobs::requests::CountScore;

/// The score between the two at the board, from the side of the first of them.
#[derive(Default)]
pub(super) struct Rivalry {
    /// The game and its state for which it was last asked.
    asked: Option<(GameId, Seats, bool)>,
    job: Option<Job<CountScore>>,
    score: Option<(Side, ScoreAgainst)>,
}

impl Play {
    /// Whether the engine may look at the game in play. It may not while either player has to do without help.
    pub fn allows_engine(&self) -> bool {
        self.game.ending().is_some() || Side::BOTH.into_iter().all(|side| self.game.has_help(side))
    }

    /// The seats for the next game at this screen: those of the last one, or else the player's and a guest's.
    pub fn next_seats(&self, kind: GameKind) -> Seats {
        let mut games = [Some(&self.game), self.game_of(kind)].into_iter().flatten();
        let last = games.find(|game| game.saved().players == Players::TwoPeople);
        last.map_or_else(|| Seats::new(Seat::default(), self.own_seat.clone()), |game| game.saved().seats.clone())
    }

    /// Whether these seats can be taken in the game on the board, with no new start.
    pub fn can_reseat(&self, seats: &Seats) -> bool {
        let game = self.game.saved();
        game.players == Players::TwoPeople && game.ending.is_none() && game.seats.men_off() == seats.men_off()
    }

    pub(crate) fn reseat(&mut self, seats: Seats) {
        self.game.reseat(seats);
        self.save_game();
    }

    /// Starts a game between two people here, after the history's moves.
    pub(crate) fn start_between(&mut self, seats: Seats, history: &History, tags: &[(&str, &str)]) -> GameId {
        let mut game = self.new_game(history, Players::TwoPeople);
        game.reseat(seats);
        tags.iter().for_each(|(name, value)| game.set_tag(name, value));
        self.replace_game(game);
        self.game.saved().id
    }

    /// Such as "Kai leads 3–1, with 2 draws.", once the two have finished a game.
    pub fn score_words(&self) -> Option<String> {
        let (first, ScoreAgainst { wins, draws, losses, .. }) = self.rivalry.score.as_ref()?;
        let (leader, most, least) = if wins > losses { (*first, wins, losses) } else { (!*first, losses, wins) };
        let lead = match () {
            () if wins == losses => "You are level at".to_owned(),
            () if self.game.player() == Some(leader) => "You lead".to_owned(),
            () => format!("{} leads", self.game.name_of(leader)),
        };
        let drawn = match draws {
            0 => String::new(),
            1 => ", with 1 draw".to_owned(),
            _ => format!(", with {draws} draws"),
        };
        Some(format!("{lead} {most}–{least}{drawn}."))
    }

    /// `title` is for the present player's plate, once there is anyone to tell them from.
    pub(crate) fn name_players(&mut self, title: Option<&str>, present: Option<&Profile>, all: &[&Profile]) {
        self.player_name = title.map(str::to_owned);
        self.own_seat = Seat::default().taken_by(present.filter(|_| title.is_some()));
        for game in self.parked.values_mut().chain([&mut self.game]) {
            game.follow_names(present.and_then(Profile::name), all);
        }
    }

    pub(super) fn tick_rivalry(&mut self) {
        let (game, rivalry) = (self.game.saved(), &mut self.rivalry);
        let state = Some((game.id, game.seats.clone(), game.ending.is_some()));
        if rivalry.asked != state {
            let is_named = |side: Side| game.seats[side].name().is_some() || Some(side) == game.players.you();
            let request = CountScore { kind: game.record.game(), seats: game.seats.clone(), you: game.players.you() };
            let job = Side::BOTH.into_iter().all(is_named).then(|| self.services.saves.ask(request));
            *rivalry = Rivalry { asked: state, job, score: None };
        }
        if let Some(Ok(score)) = Job::finish(&mut rivalry.job) {
            rivalry.score = score;
        }
    }
}

impl GameInPlay {
    /// What to call whoever has this side, as the subject of a sentence.
    pub fn name_of(&self, side: Side) -> String {
        let saved = self.saved();
        match (saved.players, saved.seats[side].name()) {
            _ if self.player() == Some(side) => "You".to_owned(),
            (Players::Computer { opponent, .. }, _) => crate::common::short_name(opponent),
            (_, Some(name)) => name.to_owned(),
            (Players::Friend { .. }, None) => "Your friend".to_owned(),
            (Players::TwoPeople, None) => self.kind().side_name(side).to_owned(),
        }
    }

    /// The player's opponent, or of two people the one who is not to move.
    pub fn partner_name(&self) -> String {
        self.name_of(!self.player().unwrap_or(self.turn()))
    }

    /// Such as "Spring cup, round 2", if it is a tournament's game.
    pub fn round(&self) -> Option<String> {
        let (event, round) = self.record().known_tag("Event").zip(self.record().known_tag("Round"))?;
        Some(format!("{event}, round {round}"))
    }

    /// Whether this side may have hints.
    pub fn has_help(&self, side: Side) -> bool {
        self.token().is_none() && self.saved().seats[side].has_help
    }
}
