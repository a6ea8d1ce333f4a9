//! What Play has on the board, and says above it.

use super::{Offer, Play};
use crate::engine::Side;
use crate::session::common::{Arrow, Input, Scene, Status, Tone, short_name};

impl Play {
    pub fn scene(&self) -> Scene {
        let facing = self.game.player().unwrap_or(Side::Pale);
        let mut scene = self.demos.scene(facing).unwrap_or_else(|| self.game_scene(facing));
        self.analysis.decorate(&mut scene, self.game.history());
        scene
    }

    fn game_scene(&self, facing: Side) -> Scene {
        let mut scene = Scene::of_game(self.game.history(), facing, self.status());
        scene.input = match () {
            () if self.game.awaits_person() => Input::Moves,
            () if self.game.awaits_computer() && self.caught_blunder().is_none() => Input::MovesSoon,
            () => Input::Cells,
        };
        scene.is_over = self.game.ending().is_some();
        scene.show_hint(self.hint());
        if let Some((reason, played)) = self.caught_blunder().zip(self.game.history().moves().last()) {
            if reason.is_refutation() {
                scene.picture = reason.picture_as_played();
            }
            let (headline, detail) = ("Take that back?".into(), "The computer waits for your answer.".into());
            scene.status = Status { headline, detail, side: self.game.player() };
            scene.arrows.push(Arrow::bold(*played, Tone::Warn));
        }
        scene
    }

    fn status(&self) -> Status {
        let game = &self.game;
        if let Some(ending) = game.ending() {
            return Status::of_ending(ending, game.history().position(), game.saved().players);
        }
        let mut status = Status::of(game.history());
        let side_name = |side: Side| game.kind().side_name(side);
        let rival = game.opponent().map_or(side_name(!game.turn()).to_owned(), short_name);
        if game.awaits_computer() {
            status.headline =
                format!("{rival} {}", if self.engine_has_failed() { "could not move" } else { "is thinking…" });
            status.detail = format!("You play {}.", side_name(!game.turn()));
        } else if game.opponent().is_some() {
            status.headline = "Your move".to_owned();
        }
        match self.offer {
            Some(Offer::From(side)) if side != game.turn() => status.detail = format!("{rival} offers a draw."),
            Some(Offer::From(side)) if self.has_offer_to_answer() => {
                status.detail = format!("{} offers a draw.", side_name(side));
            }
            Some(Offer::From(_)) => status.detail = format!("{rival} is considering your offer…"),
            Some(Offer::Declined) => status.detail = format!("No draw: the game goes on. {}", status.detail),
            None => {}
        }
        status
    }
}
