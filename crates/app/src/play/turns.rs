//! The computer's turn, and offers of a draw or of resignation.

use std::time::Duration;

use engine::Opponent;
use rules::{Move, Side};
use store::Ending;

use super::Play;
use crate::common::Tick;
use crate::jobs::Job;
use crate::jobs::requests::{Decision, Offer, TakeTurn};

/// The computer waits this long after the board has come to rest, so that its move is seen.
const PAUSE: Duration = Duration::from_millis(450);
/// The computer waits this long on a board that has only just appeared.
const FIRST_PAUSE: Duration = Duration::from_millis(900);

/// The computer's part in the present position. It is thrown away whenever the game changes.
pub(super) enum Turn {
    Idle,
    /// Asked, and to be heard no sooner than `due`.
    Asked {
        job: Job<TakeTurn>,
        due: Duration,
    },
    /// The engine failed. It is asked again only when the player says so.
    Failed,
}

/// What the player needs time to take in, before the computer answers.
#[derive(Clone, Copy)]
pub(super) enum ReplyDelay {
    NewBoard,
    /// The animation of so many hops.
    Hops(u32),
}

impl Play {
    /// Whether a person has an offer of a draw to answer.
    pub fn has_offer_to_answer(&self) -> bool {
        let offer = self.game.saved().post.offer.map(Offer::From).or(self.offer);
        matches!(offer, Some(Offer::From(side)) if self.game.player() != Some(side))
    }

    pub fn is_offered_resignation(&self) -> bool {
        self.offer == Some(Offer::Resignation)
    }

    pub fn answer_resignation(&mut self, accepted: bool) {
        let offer = self.offer.take_if(|offer| *offer == Offer::Resignation);
        if let Some(winner) = self.game.player().filter(|_| accepted && offer.is_some()) {
            self.concede(Ending::Resignation { winner });
        }
    }

    pub fn can_offer_draw(&self) -> bool {
        let is_time = match self.game.token() {
            Some(_) => self.game.is_under_way() && self.game.saved().post.offer.is_none(),
            None => self.game.awaits_person(),
        };
        self.game.kind().features().has_draws && is_time && self.offer.is_none()
    }

    pub fn offer_draw(&mut self) {
        if self.can_offer_draw() && self.game.token().is_some() {
            self.post_offer(self.game.player());
        } else if self.can_offer_draw() {
            (self.offer, self.reply_delay) = (Some(Offer::From(self.game.turn())), ReplyDelay::Hops(0));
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
        let now = self.services.clock().now();
        let outcome = self.change_game(|game| game.play(chosen, now));
        self.reply_delay = ReplyDelay::Hops((chosen.path().len() as u32 - 1).max(1));
        if let Err(error) = outcome {
            self.fail(error);
        }
    }

    fn settle_offer(&mut self, accepted: bool) {
        if accepted {
            self.concede(Ending::DrawAgreed);
        } else if self.game.token().is_some() {
            self.post_offer(None);
        } else {
            self.offer = Some(Offer::Declined);
        }
    }

    /// An offer by link has to outlast the window, so it is part of the game.
    fn post_offer(&mut self, from: Option<Side>) {
        let now = self.services.clock().now();
        self.change_game(|game| game.note_news(from, now));
    }

    fn fail(&mut self, cause: impl std::fmt::Display) {
        (self.turn, self.offer) = (Turn::Failed, None);
        self.services.notices.warn(format!("The computer could not answer: {cause}. Your game is kept."));
    }

    /// Asks the computer if it is its turn, and plays its answer when that is due. Returns the time until then.
    pub(super) fn take_turn(&mut self, tick: Tick) -> Option<Duration> {
        if matches!(self.turn, Turn::Idle) {
            let pause = match self.reply_delay {
                ReplyDelay::NewBoard => FIRST_PAUSE,
                ReplyDelay::Hops(hops) => PAUSE + tick.settings.look.speed.hop() * hops,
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
            Ok(Decision::Move { chosen: Some(chosen), offer }) => {
                self.apply(chosen);
                let id = self.game.saved().id;
                let mut is_new =
                    |offer: Offer| offer != Offer::Resignation || self.offered_to_resign.replace(id) != Some(id);
                self.offer = offer.filter(|offer| self.game.awaits_person() && is_new(*offer));
            }
            Ok(Decision::Move { chosen: None, .. }) => self.fail("it found no move"),
            Ok(Decision::Draw { accepted }) => self.settle_offer(accepted),
            Err(failure) => self.fail(failure),
        }
        None
    }

    fn ask(&mut self, tick: Tick) -> Option<Job<TakeTurn>> {
        let (opponent, player) = self.game.opponent().zip(self.game.player())?;
        let is_to_move = self.game.awaits_computer();
        let game = (is_to_move || self.offer == Some(Offer::From(player))).then(|| self.game.history().clone())?;
        let seed = self.game.saved().seed.wrapping_add(game.moves().len() as u64);
        let job = self.opponent.start(TakeTurn { game, opponent, seed, size: tick.settings.into(), is_to_move });
        // Every other opponent starts each search afresh.
        if !matches!(opponent, Opponent::FullStrength { .. }) {
            self.opponent.release();
        }
        Some(job)
    }
}
