//! The computer's turn, and offers of a draw or of resignation.

use std::time::Duration;

use engine::{Engine, Level, Limits, Opponent, Rung, Score, Verdict};
use rules::{History, Move, Position, Side, Stop};
use store::Ending;

use super::Play;
use crate::common::{Job, Tick};

/// The computer waits this long after the board has come to rest, so that its move is seen.
const PAUSE: Duration = Duration::from_millis(450);
/// And this long on a board that has only just appeared.
const FIRST_PAUSE: Duration = Duration::from_millis(900);
/// The computer offers a dead draw after this many plies without progress, and again after as many more.
const PLIES_BEFORE_OFFER: usize = 12;
/// The computer also takes a draw from a player whose chances are this good.
const CLEARLY_AHEAD: f32 = 0.7;
/// With pieces level, the computer resigns only a loss that is this few plies off, which the player can see too.
const PLAIN_LOSS: u16 = 8;

/// Where an offer stands. Any move ends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    /// This side has offered a draw, and the other has yet to answer.
    From(Side),
    Declined,
    /// The computer is lost, and will resign unless the player would rather play it out.
    Resignation,
}

/// What the computer has decided.
pub(super) enum Reply {
    Move { chosen: Option<Move>, offer: Option<Offer> },
    Draw { accepted: bool },
}

/// The computer's part in the present position. It is thrown away whenever the game changes.
pub(super) enum Turn {
    Idle,
    /// Asked, and to be heard no sooner than `due`.
    Asked {
        job: Job<Reply>,
        due: Duration,
    },
    /// The engine failed. It is asked again only when the player says so.
    Failed,
}

/// What the player needs time to take in, before the computer answers.
#[derive(Clone, Copy)]
pub(super) enum Rest {
    NewBoard,
    /// The animation of so many hops.
    Hops(u32),
}

impl Play {
    /// Whether a person has an offer of a draw to answer.
    pub fn has_offer_to_answer(&self) -> bool {
        matches!(self.offer, Some(Offer::From(side)) if self.game.player() != Some(side))
    }

    pub fn is_offered_resignation(&self) -> bool {
        self.offer == Some(Offer::Resignation)
    }

    pub fn answer_resignation(&mut self, accepted: bool) {
        let offer = self.offer.take_if(|offer| *offer == Offer::Resignation);
        if let Some(winner) = self.game.player().filter(|_| accepted && offer.is_some()) {
            self.change_game(|game| game.concede(Ending::Resignation { winner }));
        }
    }

    pub fn can_offer_draw(&self) -> bool {
        self.game.kind().has_draws() && self.game.awaits_person() && self.offer.is_none()
    }

    pub fn offer_draw(&mut self) {
        if self.can_offer_draw() {
            (self.offer, self.rest) = (Some(Offer::From(self.game.turn())), Rest::Hops(0));
        }
    }

    pub fn answer_offer(&mut self, accepted: bool) {
        if self.has_offer_to_answer() {
            self.settle_offer(accepted);
        }
    }

    pub fn engine_has_failed(&self) -> bool {
        matches!(self.turn, Turn::Failed)
    }

    /// Asks the computer again after a failure.
    pub fn retry_engine(&mut self) {
        self.turn = Turn::Idle;
    }

    pub(super) fn apply(&mut self, chosen: Move) {
        let outcome = self.change_game(|game| game.play(chosen));
        self.rest = Rest::Hops((chosen.path().len() as u32 - 1).max(1));
        if let Err(error) = outcome {
            self.fail(error);
        }
    }

    fn settle_offer(&mut self, accepted: bool) {
        if accepted {
            self.change_game(|game| game.concede(Ending::DrawAgreed));
        } else {
            self.offer = Some(Offer::Declined);
        }
    }

    fn fail(&mut self, cause: impl std::fmt::Display) {
        (self.turn, self.offer) = (Turn::Failed, None);
        self.services.notices.warn(format!("The computer could not answer: {cause}. Your game is kept."));
    }

    /// Asks the computer if it is its turn, and plays its answer when that is due. Returns the time until then.
    pub(super) fn take_turn(&mut self, tick: Tick) -> Option<Duration> {
        if matches!(self.turn, Turn::Idle) {
            let pause = match self.rest {
                Rest::NewBoard => FIRST_PAUSE,
                Rest::Hops(hops) => PAUSE + tick.settings.look.speed.hop() * hops,
            };
            self.turn = Turn::Asked { job: self.ask(tick)?, due: tick.now + pause };
        }
        let Turn::Asked { job, due } = &mut self.turn else { return None };
        if tick.now < *due {
            return Some(*due - tick.now);
        }
        let answer = job.poll()?;
        self.turn = Turn::Idle;
        match answer {
            Ok(Reply::Move { chosen: Some(chosen), offer }) => {
                self.apply(chosen);
                let id = self.game.saved().id;
                let mut is_new =
                    |offer: Offer| offer != Offer::Resignation || self.offered_to_resign.replace(id) != Some(id);
                self.offer = offer.filter(|offer| self.game.awaits_person() && is_new(*offer));
            }
            Ok(Reply::Move { chosen: None, .. }) => self.fail("it found no move"),
            Ok(Reply::Draw { accepted }) => self.settle_offer(accepted),
            Err(failure) => self.fail(failure),
        }
        None
    }

    fn ask(&mut self, tick: Tick) -> Option<Job<Reply>> {
        let (opponent, player) = self.game.opponent().zip(self.game.player())?;
        let is_to_move = self.game.awaits_computer();
        let game = (is_to_move || self.offer == Some(Offer::From(player))).then(|| self.game.history().clone())?;
        let seed = self.game.saved().seed.wrapping_add(game.moves().len() as u64);
        let (threads, hash_size) = (tick.settings.threads, tick.settings.hash_size);
        let job = self.opponent.start(move |engine, errand| {
            engine.set_threads(threads);
            engine.set_hash_size(hash_size);
            engine.set_uses_book(true);
            if is_to_move {
                choose(engine, game, opponent, seed, &errand.stop)
            } else {
                weigh_offer(engine, &game, &errand.stop)
            }
        });
        // Every other opponent starts each search afresh.
        if !matches!(opponent, Opponent::FullStrength { .. }) {
            self.opponent.release();
        }
        Some(job)
    }
}

fn choose(engine: &mut Engine, mut game: History, opponent: Opponent, seed: u64, stop: &Stop) -> Reply {
    let (before, line) = (*game.position(), engine.choose(&game, opponent, seed, stop));
    let Some((chosen, score)) = line.and_then(|line| Some((*line.moves.first()?, line.score))) else {
        return Reply::Move { chosen: None, offer: None };
    };
    let is_played = game.play(chosen).is_ok();
    // The computer moves at every other ply, so it may meet the multiple itself or the ply after it.
    let has_dragged = game.quiet_plies() >= PLIES_BEFORE_OFFER && game.quiet_plies() % PLIES_BEFORE_OFFER < 2;
    let offer = if would_resign(opponent, &before, score) {
        Some(Offer::Resignation)
    } else {
        (is_played && has_dragged && engine.is_dead_draw(&game, stop)).then_some(Offer::From(before.turn()))
    };
    Reply::Move { chosen: Some(chosen), offer }
}

/// Keen and those above resign a proved loss, once it is plain to a person. Nobody is robbed of their winning move.
fn would_resign(opponent: Opponent, position: &Position, score: Score) -> bool {
    let (kind, side) = (position.game(), position.turn());
    let is_strong = matches!(opponent, Opponent::FullStrength { .. })
        || Rung::of(kind, opponent) >= Rung::of(kind, Opponent::Level(Level::Keen));
    let is_behind = kind.has_draws() && position.count(side) < position.count(!side);
    is_strong
        && matches!(score.verdict(), Verdict::Loss { plies: Some(plies @ 3..) } if is_behind || plies <= PLAIN_LOSS)
}

fn weigh_offer(engine: &mut Engine, game: &History, stop: &Stop) -> Reply {
    let report = engine.search(game, Limits::NONE.depth(8), stop, |_| {});
    let player_is_ahead = report.lines.first().is_some_and(|line| line.score.winning_chances() >= CLEARLY_AHEAD);
    Reply::Draw { accepted: player_is_ahead || engine.is_dead_draw(game, stop) }
}
