//! What Study has on the board, and says above it.

use super::Study;
use crate::record::GameResult;
use crate::session::common::{Input, Scene, Status, move_text, result_text};

impl Study {
    pub fn scene(&self) -> Scene {
        let (game, facing) = (self.game.history(), self.game.facing);
        if let Some(setting_up) = &self.setting_up {
            let detail = "Click to put a piece down, and again to take it off.".to_owned();
            let status = Status { headline: "Set up a position".to_owned(), detail, side: None };
            return Scene { facing, status, ..Scene::of_setup(&setting_up.setup) };
        }
        // Analysis would give an exercise's answer away, so none of it is shown there.
        if let Some(scene) = self.reviewing().and_then(|reviewing| reviewing.retry_scene(facing)) {
            return scene;
        }
        let mut scene = self.demos.scene(facing).unwrap_or_else(|| {
            let mut scene = Scene { input: Input::Moves, ..Scene::of_game(game, facing, self.status()) };
            self.reviewing().into_iter().for_each(|reviewing| reviewing.decorate(&mut scene, self.game.at()));
            scene
        });
        self.analysis.decorate(&mut scene, game);
        scene
    }

    fn status(&self) -> Status {
        let (record, at) = (self.game.record(), self.game.at());
        let mut status = Status::of(self.game.history());
        let others: Vec<String> = record.children(at).skip(1).map(|step| move_text(record, step)).collect();
        if self.game.history().outcome().is_some() {
            return status;
        } else if let Some(next) = record.next(at).filter(|_| !others.is_empty()) {
            status.detail = format!("Next is {}. Also tried: {}.", move_text(record, next), others.join(", "));
        } else if record.variation_start(at).is_some() {
            status.detail = "This is a variation.".to_owned();
        } else if record.next(at).is_some() {
            status.detail = "Step with the arrow keys, or try another move.".to_owned();
        } else if record.result() != GameResult::Unknown {
            let result = result_text(record.game(), record.result());
            status.detail = format!("The game ended here: {}.", result.to_lowercase());
        }
        status
    }
}
