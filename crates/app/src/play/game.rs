//! One game being played: its moves, who sits where, and how it ended.

use engine::Opponent;
use engine::checkers::playable_eleven_man_ballots;
use jiff::Timestamp;
use rand::RngExt;
use rand::seq::IndexedRandom;
use record::link::Token;
use record::{EditError, NodeId, Record};
use rules::{Ballot, GameKind, History, Move, Position, Side, start_at_odds};
use store::settings::{Matchup, Opening};
use store::{Aid, Ending, Name, Players, Post, Profile, SavedGame, Seats};

/// Whether a side can begin the game with men left off.
pub fn allows_men_off(game: GameKind) -> bool {
    start_at_odds([0, 0]).game() == game
}

/// A game in play. Whatever follows the present move in its record can be redone.
#[derive(Clone, Debug)]
pub struct GameInPlay {
    saved: SavedGame,
    history: History,
}

impl From<SavedGame> for GameInPlay {
    fn from(saved: SavedGame) -> GameInPlay {
        GameInPlay { history: saved.record.history(saved.at), saved }
    }
}

impl GameInPlay {
    /// Play begins after the history's moves.
    pub fn new(history: &History, players: Players, seed: u64, now: Timestamp) -> GameInPlay {
        let mut record = Record::from(history);
        if !record.is_empty() {
            record.set_tag(SavedGame::PRESET_PLIES, &history.moves().len().to_string()).ok();
        }
        let mut game = GameInPlay::from(SavedGame::new(record, players, seed, now));
        game.go_to(game.at());
        game.saved.post.is_due = game.token().is_some() && !game.awaits_person();
        game
    }

    /// A game that starts as the matchup says. The seats count only between people, and `friend` makes it one by link.
    pub(super) fn deal(
        matchup: Matchup,
        seats: Seats,
        friend: Option<Players>,
        random: &mut impl rand::Rng,
        now: Timestamp,
    ) -> GameInPlay {
        let mut seats = if matchup.opponent.is_some() { Seats::default() } else { seats };
        if !allows_men_off(matchup.rules.game()) {
            Side::BOTH.into_iter().for_each(|side| seats[side].men_off = 0);
        }
        let player = matchup.side.unwrap_or_else(|| if random.random() { Side::Dark } else { Side::Pale });
        let opening = match matchup.opening {
            _ if seats.men_off() != [0, 0] => Some(History::new(start_at_odds(seats.men_off()))),
            Opening::Free => None,
            Opening::RandomBallot => Ballot::all().choose(random).copied().map(Ballot::history),
            Opening::Ballot(number) => {
                Ballot::all().into_iter().find(|ballot| ballot.number() == number).map(Ballot::history)
            }
            Opening::RandomElevenMan => playable_eleven_man_ballots().choose(random).cloned(),
        };
        let opening = opening.filter(|opening| opening.start().rules() == matchup.rules);
        let history = opening.unwrap_or_else(|| History::new(Position::start(matchup.rules)));
        let computer = matchup.opponent.map(|opponent| Players::Computer { opponent, side: player });
        let mut game =
            GameInPlay::new(&history, computer.or(friend).unwrap_or(Players::TwoPeople), random.random(), now);
        game.reseat(seats);
        game
    }

    pub fn saved(&self) -> &SavedGame {
        &self.saved
    }

    pub fn kind(&self) -> GameKind {
        self.record().game()
    }

    /// The game with the moves that can be redone.
    pub fn record(&self) -> &Record {
        &self.saved.record
    }

    pub fn at(&self) -> NodeId {
        self.saved.at
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn turn(&self) -> Side {
        self.history.position().turn()
    }

    /// The computer's way of playing, unless two people play.
    pub fn opponent(&self) -> Option<Opponent> {
        self.saved.players.opponent()
    }

    /// Set for a game by link.
    pub fn token(&self) -> Option<Token> {
        self.saved.players.token()
    }

    /// The side of the one person at this screen, unless there are two.
    pub fn player(&self) -> Option<Side> {
        self.saved.players.you()
    }

    pub fn ending(&self) -> Option<Ending> {
        self.saved.ending
    }

    pub fn awaits_person(&self) -> bool {
        self.is_person(self.turn()) && self.ending().is_none()
    }

    pub fn awaits_computer(&self) -> bool {
        self.opponent().is_some() && !self.is_person(self.turn()) && self.ending().is_none()
    }

    /// Whether a person has made a move, even one that is now undone.
    pub fn has_begun(&self) -> bool {
        self.saved.has_begun()
    }

    /// Whether a new game would cut this one short.
    pub fn is_under_way(&self) -> bool {
        self.has_begun() && self.ending().is_none()
    }

    /// Whether another game can take the board unasked. A game by link waits among the others.
    pub fn is_safe_to_leave(&self) -> bool {
        !self.is_under_way() || self.token().is_some()
    }

    /// The game as it stands, with its players and result and without the undone moves.
    pub fn to_record(&self) -> Record {
        self.saved.to_record_so_far()
    }

    pub fn can_undo(&self) -> bool {
        // A result stands where nobody may take a move back, as in a tournament.
        let is_casual = Side::BOTH.into_iter().any(|side| self.has_help(side));
        (is_casual || self.ending().is_none()) && (self.is_conceded() || self.earlier_turn().is_some())
    }

    pub fn can_redo(&self) -> bool {
        self.ending().is_none() && self.record().next(self.at()).is_some()
    }

    pub(super) fn play(&mut self, chosen: Move, now: Timestamp) -> Result<(), EditError> {
        let added = self.saved.record.overwrite(self.saved.at, chosen)?;
        self.go_to(added);
        // To move is to decline.
        self.note_news(self.saved.post.offer.filter(|side| Some(*side) == self.player()), now);
        Ok(())
    }

    /// Dates a change, which in a game by link is then due to be sent. `offer` is whose offer of a draw stands.
    pub(super) fn note_news(&mut self, offer: Option<Side>, now: Timestamp) {
        let Post { plies, .. } = self.saved.post;
        let has_offered = offer.is_some() && offer == self.player();
        let is_due = self.history.moves().len() > plies || self.ending().is_some() || has_offered;
        self.saved.last_played = now.as_microsecond();
        if self.token().is_some() {
            self.saved.post = Post { plies, offer: offer.filter(|_| self.ending().is_none()), is_due };
        }
    }

    pub(super) fn note_sent(&mut self) {
        self.saved.post = Post { plies: self.history.moves().len(), is_due: false, ..self.saved.post };
    }

    /// Notes the first help that the player has while the game is on. Says whether this is it.
    pub(super) fn note_aid(&mut self, aid: Aid) -> bool {
        let is_first = self.saved.aid == Aid::None && self.ending().is_none();
        if is_first {
            self.saved.aid = aid;
        }
        is_first
    }

    /// Gives the player this side against the computer.
    pub(super) fn seat(&mut self, seat: Side) {
        if let Players::Computer { side, .. } = &mut self.saved.players {
            *side = seat;
        }
    }

    pub(super) fn reseat(&mut self, seats: Seats) {
        self.saved.seats = seats;
    }

    pub(super) fn set_tag(&mut self, name: &str, value: &str) {
        self.saved.record.set_tag(name, value).ok();
    }

    pub(super) fn follow_names(&mut self, owner: Option<&Name>, players: &[&Profile]) {
        self.saved.owner = owner.cloned();
        if self.saved.players == Players::TwoPeople {
            self.saved.seats.follow(players);
        }
    }

    pub(super) fn clear(&mut self) {
        self.saved.record.truncate(NodeId::ROOT);
        self.go_to(NodeId::ROOT);
    }

    /// Ends the game by the players' choice.
    pub(super) fn concede(&mut self, ending: Ending, now: Timestamp) {
        if self.ending().is_none() {
            self.saved.record.truncate(self.saved.at);
            self.saved.ending = Some(ending);
            self.note_news(None, now);
        }
    }

    /// Takes back a resignation or an agreed draw, or else the moves since the last turn of a person who may do that.
    pub(super) fn undo(&mut self, now: Timestamp) {
        if !self.can_undo() {
            return;
        }
        self.go_to(self.earlier_turn().filter(|_| !self.is_conceded()).unwrap_or(self.at()));
        if self.token().is_some() {
            // A move that was never sent is no part of the game.
            self.saved.record.truncate(self.saved.at);
            self.note_news(self.saved.post.offer, now);
        } else if self.saved.aid == Aid::None {
            self.saved.aid = Aid::TakeBack;
        }
    }

    /// Plays the undone moves again, as far as a person's next turn.
    pub(super) fn redo(&mut self) {
        if self.can_redo() {
            let turn = self.record().line_after(self.at()).find(|step| self.is_turn(*step));
            self.go_to(turn.unwrap_or(self.record().end()));
        }
    }

    fn is_conceded(&self) -> bool {
        matches!(self.ending(), Some(Ending::Resignation { .. } | Ending::DrawAgreed))
    }

    fn earlier_turn(&self) -> Option<NodeId> {
        let (record, preset) = (self.record(), self.saved.preset_plies().max(self.saved.post.plies));
        let earlier = std::iter::successors(record.parent(self.at()), |step| record.parent(*step));
        earlier.take_while(|step| record.ply(*step) >= preset).find(|step| self.is_turn(*step))
    }

    /// Whether Undo and Redo stop there.
    fn is_turn(&self, at: NodeId) -> bool {
        let side = self.record().position(at).turn();
        self.is_person(side) && self.saved.seats[side].has_help
    }

    fn is_person(&self, side: Side) -> bool {
        self.player().is_none_or(|player| player == side)
    }

    fn go_to(&mut self, at: NodeId) {
        self.history = self.record().history(at);
        (self.saved.at, self.saved.ending) = (at, self.history.outcome().map(Ending::from));
    }
}
