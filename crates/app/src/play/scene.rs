//! What Play has on the board, and says above it.

use rules::Side;

use super::{Offer, Play};
use crate::common::{Arrow, Input, NamePlate, Scene, Status, Tone};

impl Play {
    pub fn scene(&self) -> Scene {
        let facing = self.game.player().unwrap_or(Side::Pale);
        let mut scene = self.demos.scene(facing).unwrap_or_else(|| self.game_scene(facing));
        scene.plates = Some(Side::BOTH.map(|side| self.plate(side, &scene)));
        self.analysis.decorate(&mut scene, self.game.history());
        scene
    }

    /// Who sits on this side of the scene's board.
    fn plate(&self, side: Side, scene: &Scene) -> NamePlate {
        let (kind, start) = (self.game.kind(), self.game.history().start());
        let opponent = self.game.opponent().filter(|_| self.game.player() != Some(side));
        let (name, rating) = match opponent {
            Some(opponent) => (opponent.to_string(), self.career().rating_of(opponent)),
            None if self.game.player() != Some(side) => (self.game.name_of(side), None),
            None => (self.player_name.clone().unwrap_or("You".into()), self.career().strength.rating()),
        };
        let enemies = scene.pieces.iter().filter(|(_, piece)| piece.side != side).count();
        NamePlate {
            name,
            can_change: self.player_name.is_some() && self.game.player() == Some(side),
            opponent,
            rating: rating.filter(|_| self.game.opponent().is_some()),
            is_opposite: if self.game.player().is_none() { self.game.saved().seats.face_to_face } else { Some(false) },
            is_seated: self.colour_draw.as_ref().is_none_or(|colour_draw| colour_draw.opened().is_some()),
            has_turn: !scene.is_over
                && self.colour_draw.is_none()
                && scene.position.is_some_and(|shown| shown.turn() == side),
            taken: if kind.features().material_counts { start.count(!side).saturating_sub(enemies) } else { 0 },
        }
    }

    fn game_scene(&self, facing: Side) -> Scene {
        if self.replay.is_some() {
            let mut before = self.game.history().clone();
            before.undo();
            let status = Status { headline: format!("{} plays…", self.game.partner_name()), ..Status::default() };
            return Scene { input: Input::Cells, ..Scene::of_game(&before, facing, status) };
        }
        let mut scene = Scene::of_game(self.game.history(), facing, self.status());
        scene.input = match () {
            () if self.colour_draw.is_some() => Input::Cells,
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

    pub fn status(&self) -> Status {
        let game = &self.game;
        if let Some(ending) = game.ending() {
            return Status::of_ending(ending, game.history().position(), game.player(), |side| game.name_of(side));
        }
        if self.colour_draw.is_some() {
            return Status { headline: "Who plays Black?".into(), ..Status::default() };
        }
        let mut status = Status::of(game.history());
        if game.token().is_some() {
            return self.status_by_link(status);
        }
        let rival = game.partner_name();
        if game.awaits_computer() {
            status.headline =
                format!("{rival} {}", if self.engine_has_failed() { "could not move" } else { "is thinking…" });
            status.detail = format!("You play {}.", game.kind().side_name(!game.turn()));
        } else if game.opponent().is_some() {
            status.headline = "Your move".to_owned();
        } else {
            status.headline = format!("{} to move", game.name_of(game.turn()));
        }
        match self.offer {
            Some(Offer::From(side)) if side != game.turn() => status.detail = format!("{rival} offers a draw."),
            Some(Offer::From(side)) if self.has_offer_to_answer() => {
                status.detail = format!("{} offers a draw.", game.name_of(side));
            }
            Some(Offer::From(_)) => status.detail = format!("{rival} is considering your offer…"),
            Some(Offer::Declined) => status.detail = format!("No draw: the game goes on. {}", status.detail),
            Some(Offer::Resignation) => status.detail = format!("{rival} offers to resign."),
            None => {}
        }
        status
    }
}
