//! What Study has on the board, and says above it.

use coach::JudgedMove;
use rules::Move;

use super::what_if::WhatIf;
use super::{Reviewing, StudiedGame, Study, open_reason};
use crate::common::{Arrow, Input, Scene, Status, Tone, ending_text, grade_name, move_text};

impl Study {
    pub fn scene(&self) -> Scene {
        self.scene_in_usual_names().with_names(self.game.names)
    }

    /// The position at the end of a line from the one shown, for as long as that line is pointed at.
    pub fn scene_after(&self, line: &[Move]) -> Scene {
        let end = line
            .iter()
            .fold(*self.shown_history().position(), |position, step| position.play(step).unwrap_or(position));
        let headline = line.last().map(|last| format!("After {last}")).unwrap_or_default();
        let status = Status { headline, detail: "Click the move to go there.".into(), side: None };
        let mut scene = Scene { status, facing: self.game.facing, bar: self.scene().bar, ..Scene::of_position(&end) };
        scene.arrows.extend(line.last().map(|last| Arrow { along: *last, tone: Tone::Note, weight: 0.4 }));
        scene.with_names(self.game.names)
    }

    fn scene_in_usual_names(&self) -> Scene {
        let (game, facing) = (self.shown_history(), self.game.facing);
        if let Some(setting_up) = &self.setting_up {
            let detail = "Click or tap to put a piece down, and again to take it off.".to_owned();
            let status = Status { headline: "Set up a position".to_owned(), detail, side: None };
            return Scene { facing, status, ..Scene::of_setup(&setting_up.setup) };
        }
        if let Some(solving) = &self.problems.solving {
            return solving.scene();
        } else if let Some(rehearsal) = &self.rehearsal {
            let ending = if rehearsal.has_lost { "Your prepared move loses" } else { "End of the line" };
            return rehearsal.drill.scene(rehearsal.opening.side, ending);
        }
        // Analysis would give an exercise's answer away, so none of it is shown there.
        if let Some(scene) = self.reviewing().and_then(|reviewing| retry_scene(reviewing, &self.game)) {
            return scene;
        }
        let mut scene = self.demos.scene(facing).unwrap_or_else(|| {
            let status = status(&self.game, self.is_playing_out());
            let mut scene = Scene { input: Input::Moves, ..Scene::of_game(game, facing, status) };
            match (self.what_if(), self.reviewing().and_then(|reviewing| reviewing.move_to(self.game.at()))) {
                (Some(what_if), _) => show_what_if(&mut scene, what_if),
                (None, Some(judged)) => show_reviewed(&mut scene, judged, &self.game),
                (None, None) => self.show_prepared(&mut scene),
            }
            scene
        });
        self.analysis.decorate(&mut scene, game);
        scene
    }

    /// What the repertoire has to say of the move on the board.
    fn show_prepared(&self, scene: &mut Scene) {
        let (at, detail) = (self.game.at(), &mut scene.status.detail);
        if !self.game.looked_at().is_empty() {
        } else if let Some((step, better)) = self.prepared_at(at).and_then(|last| Some((last.step, last.better?))) {
            *detail = format!("The engine finds that {step} loses. {better} holds.");
            scene.arrows.extend(scene.last.map(|last| Arrow::bold(last.chosen, Tone::Warn)));
        } else if self.transposes(at) {
            *detail = "This transposes. Step forward to join that line.".to_owned();
        } else if self.open_opening().is_some() && self.game.record().children(at).count() < 2 {
            *detail = "Moves and notes go into your repertoire.".to_owned();
        }
    }
}

fn retry_scene(reviewing: &Reviewing, game: &StudiedGame) -> Option<Scene> {
    let (drill, (_, mistake)) = reviewing.drill().zip(reviewing.retried())?;
    let mut scene = drill.scene(game.facing, "Well done!");
    if drill.is_asking() && scene.demo.is_none() {
        scene.arrows.push(Arrow { along: mistake.played, tone: Tone::Warn, weight: 0.4 });
    }
    Some(scene)
}

fn show_reviewed(scene: &mut Scene, judged: &JudgedMove, game: &StudiedGame) {
    let number = game.record().move_number(game.at());
    let detail = format!("{} played {}.", game.name_of(judged.mover()), judged.played);
    show_verdict(scene, judged, &format!("Move {number}"), &detail);
    if open_reason(judged, game.you).is_none() {
        scene.picture.clear();
    }
}

fn status(game: &StudiedGame, is_playing_out: bool) -> Status {
    let (record, at) = (game.record(), game.at());
    let mut status = Status::of(game.history());
    let others: Vec<String> = record.children(at).skip(1).map(|step| move_text(record, step)).collect();
    if game.history().outcome().is_some() {
        return status;
    } else if !game.looked_at().is_empty() {
        status.detail = "Only looking. Make a move to keep this line.".to_owned();
    } else if is_playing_out {
        status.detail = "The engine is playing both sides.".to_owned();
    } else if let Some(next) = record.next(at).filter(|_| !others.is_empty()) {
        status.detail = format!("Next is {}. Also tried: {}.", move_text(record, next), others.join(", "));
    } else if let Some(slip) = game.slip() {
        status.detail = format!("Another move here replaces {}.", move_text(record, slip));
    } else if record.variation_start(at).is_some() {
        status.detail = "This is a variation.".to_owned();
    } else if record.next(at).is_some() {
        status.detail = "Step through the game, or try another move.".to_owned();
    } else if let Some(result) = ending_text(record) {
        status.detail = format!("The game ended here. {result}.");
    }
    status
}

fn show_what_if(scene: &mut Scene, what_if: &WhatIf) {
    let detail = "This was not in the game. You can play on for either side.";
    if let Some(judged) = what_if.judged() {
        return show_verdict(scene, judged, &format!("What if {}", judged.played), detail);
    }
    let detail = if what_if.has_move() { detail } else { "Play any move. The thin arrow is the one from the game." };
    let side = scene.position.map(|position| position.turn()).filter(|_| !what_if.has_move());
    scene.status = Status { headline: "What if…".into(), detail: detail.into(), side };
    scene.arrows.extend(what_if.move_in_game().map(|along| Arrow { along, tone: Tone::Note, weight: 0.25 }));
}

fn show_verdict(scene: &mut Scene, judged: &JudgedMove, name: &str, detail: &str) {
    let headline = format!("{name}: {}", grade_name(judged).to_lowercase());
    scene.status = Status { headline, detail: detail.into(), side: Some(judged.mover()) };
    scene.picture = judged.reason.picture_as_played();
    scene.arrows.extend((!judged.grade.is_sound()).then(|| Arrow::bold(judged.played, Tone::Warn)));
}
