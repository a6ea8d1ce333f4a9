//! One game being played: its moves, who sits where, and how it ended.

use engine::Opponent;
use engine::checkers::playable_eleven_man_ballots;
use jiff::Timestamp;
use rand::RngExt;
use rand::seq::IndexedRandom;
use record::{EditError, NodeId, Record};
use rules::{Ballot, GameKind, History, Move, Position, Side};
use store::settings::{Matchup, Opening};
use store::{Aid, Ending, Name, Players, SavedGame};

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
        game
    }

    /// A game that starts as the matchup says.
    pub(super) fn deal(matchup: Matchup, random: &mut impl rand::Rng, now: Timestamp) -> GameInPlay {
        let player = matchup.side.unwrap_or_else(|| if random.random() { Side::Dark } else { Side::Pale });
        let opening = match matchup.opening {
            Opening::Free => None,
            Opening::RandomBallot => Ballot::all().choose(random).copied().map(Ballot::history),
            Opening::Ballot(number) => {
                Ballot::all().into_iter().find(|ballot| ballot.number() == number).map(Ballot::history)
            }
            Opening::RandomElevenMan => playable_eleven_man_ballots().choose(random).cloned(),
        };
        let opening = opening.filter(|opening| opening.start().rules() == matchup.rules);
        let history = opening.unwrap_or_else(|| History::new(Position::start(matchup.rules)));
        let players =
            matchup.opponent.map_or(Players::TwoPeople, |opponent| Players::Computer { opponent, side: player });
        GameInPlay::new(&history, players, random.random(), now)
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

    /// The side of the one person who plays the computer.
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
        !self.is_person(self.turn()) && self.ending().is_none()
    }

    /// Whether a person has made a move, even one that is now undone.
    pub fn has_begun(&self) -> bool {
        self.saved.has_begun()
    }

    /// Whether a new game would cut this one short.
    pub fn is_under_way(&self) -> bool {
        self.has_begun() && self.ending().is_none()
    }

    /// The game as it stands, with its players and result and without the undone moves.
    pub fn to_record(&self) -> Record {
        self.saved.to_record_so_far()
    }

    pub fn can_undo(&self) -> bool {
        self.is_conceded() || self.earlier_turn().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.ending().is_none() && self.record().next(self.at()).is_some()
    }

    pub(super) fn play(&mut self, chosen: Move, now: Timestamp) -> Result<(), EditError> {
        let added = self.saved.record.overwrite(self.saved.at, chosen)?;
        self.go_to(added);
        self.saved.last_played = now.as_microsecond();
        Ok(())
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

    pub(super) fn set_owner(&mut self, name: Option<&Name>) {
        self.saved.owner = name.cloned();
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
            self.saved.last_played = now.as_microsecond();
        }
    }

    /// Takes back a resignation or an agreed draw, or else the moves since a person's last turn.
    pub(super) fn undo(&mut self) {
        if self.can_undo() && self.saved.aid == Aid::None {
            self.saved.aid = Aid::TakeBack;
        }
        self.go_to(self.earlier_turn().filter(|_| !self.is_conceded()).unwrap_or(self.at()));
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
        let (record, preset) = (self.record(), self.saved.preset_plies());
        let earlier = std::iter::successors(record.parent(self.at()), |step| record.parent(*step));
        earlier.take_while(|step| record.ply(*step) >= preset).find(|step| self.is_turn(*step))
    }

    fn is_turn(&self, at: NodeId) -> bool {
        self.is_person(self.record().position(at).turn())
    }

    fn is_person(&self, side: Side) -> bool {
        self.player().is_none_or(|player| player == side)
    }

    fn go_to(&mut self, at: NodeId) {
        self.history = self.record().history(at);
        (self.saved.at, self.saved.ending) = (at, self.history.outcome().map(Ending::from));
    }
}
