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
pub struct ColourDraw {
    /// The stone in the left hand. The right has the other.
    left: Side,
    picked: Option<Hand>,
    pause: Pause,
}

impl ColourDraw {
    pub(super) fn new(left: Side) -> ColourDraw {
        ColourDraw { left, picked: None, pause: Pause::default() }
    }

    /// The hand that has been opened, and its stone.
    pub fn opened(&self) -> Option<(Hand, Side)> {
        self.picked.map(|hand| (hand, if hand == Hand::Left { self.left } else { !self.left }))
    }
}

impl Play {
    pub fn colour_draw(&self) -> Option<&ColourDraw> {
        self.colour_draw.as_ref()
    }

    /// The player takes the colour of the stone in this hand.
    pub fn pick_hand(&mut self, hand: Hand) {
        let Some(colour_draw) = &mut self.colour_draw else { return };
        colour_draw.picked.get_or_insert(hand);
        if let Some((_, side)) = colour_draw.opened() {
            self.game.seat(side);
            self.save(&self.game);
        }
    }

    /// Returns the time until the hands go.
    pub(super) fn tick_colour_draw(&mut self, tick: Tick) -> Option<Duration> {
        let left =
            self.colour_draw.as_mut().filter(|colour_draw| colour_draw.picked.is_some())?.pause.left(tick.now, REVEAL);
        self.colour_draw.take_if(|_| left.is_none());
        left
    }
}
