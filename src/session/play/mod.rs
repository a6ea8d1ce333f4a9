//! Play: the game in play, the computer's turn, offers of a draw, and the coach's advice.

mod advice;
mod game;
mod scene;
mod streak;
mod turns;

use std::collections::BTreeMap;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use self::advice::Advice;
pub use self::game::GameInPlay;
use self::streak::Streak;
pub use self::streak::Suggestion;
use self::turns::{Offer, Rest, Turn};
use super::common::{Analysis, Demos, Services, Tick, Worker, sooner};
use crate::engine::{GameKind, History, Move};
use crate::store::progress::Progress;
use crate::store::settings::{Matchup, Settings};
use crate::store::{Ending, Kept, Players, SavedGame};

pub struct Play {
    pub analysis: Analysis,
    pub demos: Demos,
    game: GameInPlay,
    /// The games in play of the other kinds.
    parked: BTreeMap<GameKind, GameInPlay>,
    turn: Turn,
    rest: Rest,
    offer: Option<Offer>,
    opponent: Worker,
    advice: Advice,
    streak: Streak,
    random: StdRng,
    services: Services,
}

impl Play {
    /// Carries on with the games that were in play when the window last closed.
    pub fn new(
        games: BTreeMap<GameKind, SavedGame>,
        progress: Progress,
        settings: &Settings,
        seed: u64,
        services: &Services,
    ) -> Play {
        let mut random = StdRng::seed_from_u64(seed);
        let mut parked: BTreeMap<_, GameInPlay> = games.into_iter().map(|(kind, game)| (kind, game.into())).collect();
        let game = parked.remove(&settings.game);
        let game = game.unwrap_or_else(|| GameInPlay::deal(settings.matchup(settings.game), &mut random));
        Play {
            analysis: Analysis::new(services),
            demos: Demos::over(game.history()),
            game,
            parked,
            turn: Turn::Idle,
            rest: Rest::NewBoard,
            offer: None,
            opponent: services.new_worker(),
            advice: Advice::default(),
            streak: Streak::new(progress),
            random,
            services: services.clone(),
        }
    }

    /// The computer moves only while Play is on show, so that its move is seen.
    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.collect_advice(tick);
        self.streak.count(&self.game, &self.services.disk);
        let next_turn = if tick.is_shown && !self.is_checking_move() { self.take_turn(tick) } else { None };
        // The opponent's own thinking comes first.
        self.analysis.tick(tick, self.game.awaits_person().then(|| self.game.history()));
        sooner(next_turn, self.demos.tick(tick))
    }

    pub fn game(&self) -> &GameInPlay {
        &self.game
    }

    /// The game in play of this kind, if there has been one.
    pub fn game_of(&self, kind: GameKind) -> Option<&GameInPlay> {
        self.parked.get(&kind).or((self.game.kind() == kind).then_some(&self.game))
    }

    /// The opponent to try next, for as long as the game that earned the suggestion is on the board.
    pub fn suggestion(&self) -> Option<Suggestion> {
        self.streak.suggestion_after(&self.game)
    }

    pub fn can_review(&self) -> bool {
        !self.game.history().moves().is_empty()
    }

    /// Plays a person's move. Out of turn, it does nothing.
    pub fn make_move(&mut self, chosen: Move) {
        if self.game.awaits_person() {
            self.apply(chosen);
        }
    }

    pub fn undo(&mut self) {
        self.change_game(GameInPlay::undo);
    }

    pub fn redo(&mut self) {
        self.change_game(GameInPlay::redo);
    }

    /// The player resigns; of two people, the one whose turn it is.
    pub fn resign(&mut self) {
        self.change_game(|game| game.concede(Ending::Resignation { winner: !game.player().unwrap_or(game.turn()) }));
    }

    /// Turns to the matchup's kind of game. Each kind keeps its game in play, and one that has none starts so.
    pub fn turn_to(&mut self, matchup: Matchup) {
        let kind = matchup.rules.game();
        if kind != self.game.kind() {
            let next = self.parked.remove(&kind).unwrap_or_else(|| GameInPlay::deal(matchup, &mut self.random));
            let left = std::mem::replace(&mut self.game, next);
            self.parked.insert(left.kind(), left);
            self.interrupt();
        }
    }

    pub fn start(&mut self, matchup: Matchup) {
        let game = GameInPlay::deal(matchup, &mut self.random);
        self.replace_game(game);
    }

    /// Starts a game after the history's moves.
    pub fn start_from(&mut self, history: &History, players: Players) {
        let seed = self.random.random();
        self.replace_game(GameInPlay::new(history, players, seed));
    }

    /// Puts a game from My games back on the board.
    pub fn resume(&mut self, kept: &Kept) {
        let (kept, saved) = (kept.clone(), kept.resumed());
        self.put_on_board(saved.clone().into());
        self.services.disk.save(move |keeper| keeper.resume(&kept, &saved));
    }

    /// Forgets whatever the computer was asked, and gives the player time to take in the board before it moves.
    pub fn interrupt(&mut self) {
        (self.turn, self.offer, self.rest) = (Turn::Idle, None, Rest::NewBoard);
        self.demos.follow(self.game.history());
    }

    /// The game of its kind that this one replaces goes into My games.
    fn replace_game(&mut self, game: GameInPlay) {
        self.put_on_board(game);
        self.save(&self.game);
    }

    fn put_on_board(&mut self, game: GameInPlay) {
        let kind = game.kind();
        let left = std::mem::replace(&mut self.game, game);
        self.parked.insert(left.kind(), left);
        // My games takes any game with moves, and one that only the computer has moved in is not worth keeping.
        if let Some(mut old) = self.parked.remove(&kind).filter(|old| !old.has_begun() && !old.record().is_empty()) {
            old.clear();
            self.save(&old);
        }
        self.interrupt();
    }

    fn change_game<T>(&mut self, change: impl FnOnce(&mut GameInPlay) -> T) -> T {
        let outcome = change(&mut self.game);
        self.interrupt();
        self.save(&self.game);
        outcome
    }

    fn save(&self, game: &GameInPlay) {
        let saved = game.saved().clone();
        self.services.disk.save(move |keeper| keeper.set_game(&saved));
    }
}

#[cfg(test)]
impl Play {
    /// The opponent's thread, for tests to wait on or to break.
    pub fn opponent_worker(&mut self) -> &mut Worker {
        &mut self.opponent
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.turn, Turn::Asked { .. })
    }
}
