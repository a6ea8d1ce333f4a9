//! Play: the game in play, the computer's turn, offers, the coach's advice, and what the games add up to.

mod advice;
mod by_link;
mod colour_draw;
mod ending;
mod game;
mod scene;
mod seating;
mod turns;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use record::link::Token;
use rules::{GameKind, History, Move, PerGame, Side};
use store::progress::{Experience, Progress};
use store::settings::{Matchup, Settings};
use store::{Aid, Change, Ending, GameId, Kept, Listing, Players, SavedGame, Seat, Seats};

use self::advice::Advice;
use self::by_link::Replay;
use self::ending::GameEnd;
use self::seating::Rivalry;
use self::turns::{ReplyDelay, Turn};
use super::common::{Analysis, Demos, Services, Tick, sooner};
use crate::career::Career;
use crate::jobs::Worker;
use crate::jobs::requests::Offer;

pub use self::by_link::Refusal;
pub use self::colour_draw::{ColourDraw, Hand};
pub use self::ending::CoachComment;
pub use self::game::{GameInPlay, allows_men_off};

pub struct Play {
    pub analysis: Analysis,
    pub demos: Demos,
    /// Where the game left the player's preparation, once it is over.
    pub departure: Option<String>,
    /// What to call the player, if they have a name.
    pub player_name: Option<String>,
    game: GameInPlay,
    /// The games in play of the other kinds.
    parked: BTreeMap<GameKind, GameInPlay>,
    /// Every game by link that is on, whether or not it is on a board.
    by_link: BTreeMap<Token, GameInPlay>,
    replay: Option<Replay>,
    /// The seat that the player takes in a game of two people.
    own_seat: Seat,
    rivalry: Rivalry,
    turn: Turn,
    reply_delay: ReplyDelay,
    offer: Option<Offer>,
    opponent: Worker,
    advice: Advice,
    /// The last game in which the computer offered to resign, which it does only once.
    offered_to_resign: Option<GameId>,
    colour_draw: Option<ColourDraw>,
    game_end: Option<GameEnd>,
    careers: PerGame<Career>,
    /// Whether the careers have taken in My games yet.
    knows_careers: bool,
    /// Whether a game has ended since this was last asked.
    has_new_result: bool,
    random: StdRng,
    services: Services,
}

impl Play {
    /// Carries on with the games that were in play when the window last closed.
    pub fn new(games: BTreeMap<GameKind, SavedGame>, settings: &Settings, seed: u64, services: &Services) -> Play {
        let mut random = StdRng::seed_from_u64(seed);
        let mut parked: BTreeMap<_, GameInPlay> = games.into_iter().map(|(kind, game)| (kind, game.into())).collect();
        let by_link = parked.values().filter(|game| game.is_under_way());
        let by_link = by_link.filter_map(|game| Some((game.token()?, game.clone()))).collect();
        let (matchup, now) = (settings.matchup(settings.game), services.clock().now());
        let game = parked.remove(&settings.game);
        let game = game.unwrap_or_else(|| GameInPlay::deal(matchup, Seats::default(), None, &mut random, now));
        Play {
            analysis: Analysis::new(services),
            demos: Demos::over(game.history()),
            game,
            parked,
            by_link,
            replay: None,
            own_seat: Seat::default(),
            rivalry: Rivalry::default(),
            turn: Turn::Idle,
            reply_delay: ReplyDelay::NewBoard,
            offer: None,
            opponent: services.new_worker(),
            advice: Advice::default(),
            offered_to_resign: None,
            colour_draw: None,
            departure: None,
            game_end: None,
            careers: careers_of(&Listing::default(), &Progress::default()),
            knows_careers: false,
            has_new_result: false,
            player_name: None,
            random,
            services: services.clone(),
        }
    }

    /// The computer moves only while Play is on show, so that its move is seen.
    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.collect_advice(tick);
        self.collect_coach_comment();
        self.tick_rivalry();
        self.analysis.is_on &= self.allows_engine();
        let next_lots = self.tick_colour_draw(tick);
        let may_move = tick.is_shown && !self.is_checking_move() && self.colour_draw.is_none();
        let next_turn = if may_move { self.take_turn(tick) } else { next_lots };
        if tick.is_shown && self.analysis.is_on && self.game.awaits_person() {
            self.note_aid(Aid::Analysis);
        }
        // The opponent's own thinking comes first.
        self.analysis.tick(tick, self.game.awaits_person().then(|| self.game.history()));
        sooner(sooner(next_turn, self.tick_replay(tick)), self.demos.tick(tick))
    }

    /// Stops the opponent, and leaves its memory to the other modes.
    pub fn leave(&mut self) {
        self.interrupt();
        self.opponent.release();
    }

    pub fn game(&self) -> &GameInPlay {
        &self.game
    }

    /// The game in play of this kind, if there has been one.
    pub fn game_of(&self, kind: GameKind) -> Option<&GameInPlay> {
        self.parked.get(&kind).or((self.game.kind() == kind).then_some(&self.game))
    }

    /// The player's career in the kind of game that is on the board.
    pub fn career(&self) -> &Career {
        self.career_in(self.game.kind())
    }

    pub fn career_in(&self, kind: GameKind) -> &Career {
        &self.careers[kind]
    }

    /// Works out the careers afresh, from all of My games.
    pub(super) fn take_in(&mut self, games: &Listing, progress: &Progress) {
        (self.careers, self.knows_careers) = (careers_of(games, progress), true);
        self.take_in_games_by_link(games);
    }

    pub(super) fn place(&mut self, experience: Experience) {
        self.careers[self.game.kind()].place(experience);
    }

    pub(super) fn take_new_result(&mut self) -> bool {
        std::mem::take(&mut self.has_new_result)
    }

    /// Whether the player has yet to make their first move in this kind of game.
    pub(super) fn is_first_game(&self) -> bool {
        self.knows_careers && !self.career().has_games && !self.game.has_begun()
    }

    /// The game no longer counts towards the rating.
    pub fn note_aid(&mut self, aid: Aid) {
        if self.game.note_aid(aid) {
            self.save_game();
        }
    }

    pub fn can_review(&self) -> bool {
        !self.game.history().moves().is_empty()
    }

    /// Plays a person's move. Out of turn, it does nothing.
    pub fn make_move(&mut self, chosen: Move) {
        if self.game.awaits_person() && self.colour_draw.is_none() {
            self.apply(chosen);
        }
    }

    pub fn undo(&mut self) {
        let now = self.services.clock().now();
        self.change_game(|game| game.undo(now));
    }

    pub fn redo(&mut self) {
        self.change_game(GameInPlay::redo);
    }

    /// The player resigns; of two people, the one whose turn it is.
    pub fn resign(&mut self) {
        self.concede(Ending::Resignation { winner: !self.game.player().unwrap_or(self.game.turn()) });
    }

    /// Turns to the matchup's kind of game. Each kind keeps its game in play, and one that has none starts so.
    pub fn turn_to(&mut self, matchup: Matchup) {
        let kind = matchup.rules.game();
        if kind != self.game.kind() {
            let (seats, now) = (self.next_seats(kind), self.services.clock().now());
            let next = self.parked.remove(&kind);
            let next = next.unwrap_or_else(|| GameInPlay::deal(matchup, seats, None, &mut self.random, now));
            (self.colour_draw, self.game_end) = (None, None);
            let left = std::mem::replace(&mut self.game, next);
            self.parked.insert(left.kind(), left);
            self.interrupt();
        }
    }

    /// Returns the matchup with the opponent that the player gets.
    pub fn start(&mut self, matchup: Matchup) -> Matchup {
        let mut signed = Seats::default();
        signed[matchup.rules.game().first_mover()] = Seat::called(self.signature().unwrap_or_default());
        self.start_seated(
            matchup,
            if matchup.is_by_link { signed } else { self.next_seats(matchup.rules.game()) },
            None,
        )
    }

    /// The seats are for a game between people, and `side` is the player's in one by link.
    pub(crate) fn start_seated(&mut self, mut matchup: Matchup, seats: Seats, side: Option<Side>) -> Matchup {
        let kind = matchup.rules.game();
        if self.knows_careers {
            matchup.opponent = self.career_in(kind).opponent_for(matchup.rival());
        }
        // Whoever starts a game by link has the first move, so that their first link has a move in it.
        let friend = matchup.is_by_link.then(|| self.new_friend(side.unwrap_or(kind.first_mover())));
        let game = GameInPlay::deal(matchup, seats, friend, &mut self.random, self.services.clock().now());
        self.replace_game(game);
        if kind.features().draws_lots_for_sides && matchup.side.is_none() && matchup.opponent.is_some() {
            self.colour_draw = Some(ColourDraw::new(if self.random.random() { Side::Dark } else { Side::Pale }));
        }
        matchup
    }

    /// Starts a game after the history's moves.
    pub(crate) fn start_from(&mut self, history: &History, players: Players) {
        let players = if let Players::Friend { side, .. } = players { self.new_friend(side) } else { players };
        let mut game = self.new_game(history, players);
        game.note_aid(Aid::ChosenStart);
        self.replace_game(game);
    }

    fn new_game(&mut self, history: &History, players: Players) -> GameInPlay {
        GameInPlay::new(history, players, self.random.random(), self.services.clock().now())
    }

    /// Puts a game from My games back on the board.
    pub fn resume(&mut self, kept: &Kept) {
        let (kept, Some(saved)) = (kept.clone(), kept.resumed(self.random.random())) else { return };
        self.put_on_board(saved.clone().into());
        self.services.saves.save(Change::Resume(kept, saved));
    }

    /// Puts a restored game on the board, unless that would take the place of another game.
    pub(super) fn take_up(&mut self, kept: &Kept) {
        let own = self.game_of(kept.summary().rules.game());
        if let Some(saved) = kept.game().filter(|saved| own.is_none_or(|own| own.saved().gives_way_to(saved))) {
            self.put_on_board(saved.into());
            self.services.saves.save(Change::TakeUp(kept.clone()));
        }
    }

    /// Forgets whatever the computer was asked, and gives the player time to take in the board before it moves.
    pub(crate) fn interrupt(&mut self) {
        (self.turn, self.offer, self.reply_delay) = (Turn::Idle, None, ReplyDelay::NewBoard);
        self.replay = None;
        self.demos.follow(self.game.history());
    }

    /// The game of its kind that this one replaces goes into My games.
    fn replace_game(&mut self, game: GameInPlay) {
        self.put_on_board(game);
        self.save_game();
    }

    fn put_on_board(&mut self, game: GameInPlay) {
        let kind = game.kind();
        (self.colour_draw, self.game_end) = (None, None);
        let left = std::mem::replace(&mut self.game, game);
        self.parked.insert(left.kind(), left);
        // My games takes any game with moves, and one that only the computer has moved in is not worth keeping.
        if let Some(mut old) = self.parked.remove(&kind).filter(|old| !old.has_begun() && !old.record().is_empty()) {
            old.clear();
            self.save(&old);
        }
        self.interrupt();
    }

    fn concede(&mut self, ending: Ending) {
        let now = self.services.clock().now();
        self.change_game(|game| game.concede(ending, now));
    }

    fn change_game<T>(&mut self, change: impl FnOnce(&mut GameInPlay) -> T) -> T {
        let was_over = self.game.ending().is_some();
        let outcome = change(&mut self.game);
        self.interrupt();
        self.save_game();
        match self.game.ending() {
            None => self.game_end = None,
            Some(_) if !was_over => self.note_game_end(),
            Some(_) => {}
        }
        outcome
    }

    fn save_game(&mut self) {
        self.save(&self.game);
        if self.game.token().is_some() {
            self.note_game_by_link(&self.game.clone());
        }
    }

    fn save(&self, game: &GameInPlay) {
        self.services.saves.save(Change::Game(game.saved().clone()));
    }
}

fn careers_of(games: &Listing, progress: &Progress) -> PerGame<Career> {
    PerGame::new(|kind| Career::of(kind, progress.of(kind), games.ever_played()))
}

#[cfg(any(test, feature = "testing"))]
impl Play {
    /// The opponent's worker, for tests to wait on or to break.
    pub fn opponent_worker(&mut self) -> &mut Worker {
        &mut self.opponent
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.turn, Turn::Asked { .. })
    }
}
