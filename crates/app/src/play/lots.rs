//! Kōnane's way to choose colours: one player hides a stone in each hand, and the other picks a hand.

use std::time::Duration;

use rules::Side;

use super::Play;
use crate::common::{Pause, Tick};

/// How long the open hand is shown before play begins.
const REVEAL: Duration = Duration::from_millis(1_800);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

/// The two hands, until play begins.
pub struct Lots {
    /// The stone in the left hand. The right has the other.
    left: Side,
    picked: Option<Hand>,
    pause: Pause,
}

impl Lots {
    pub(super) fn new(left: Side) -> Lots {
        Lots { left, picked: None, pause: Pause::default() }
    }

    /// The hand that has been opened, and its stone.
    pub fn opened(&self) -> Option<(Hand, Side)> {
        self.picked.map(|hand| (hand, if hand == Hand::Left { self.left } else { !self.left }))
    }
}

impl Play {
    pub fn lots(&self) -> Option<&Lots> {
        self.lots.as_ref()
    }

    /// The player takes the colour of the stone in this hand.
    pub fn pick_hand(&mut self, hand: Hand) {
        let Some(lots) = &mut self.lots else { return };
        lots.picked.get_or_insert(hand);
        if let Some((_, side)) = lots.opened() {
            self.game.seat(side);
            self.save(&self.game);
        }
    }

    /// Returns the time until the hands go.
    pub(super) fn tick_lots(&mut self, tick: Tick) -> Option<Duration> {
        let left = self.lots.as_mut().filter(|lots| lots.picked.is_some())?.pause.left(tick.now, REVEAL);
        self.lots.take_if(|_| left.is_none());
        left
    }
}
