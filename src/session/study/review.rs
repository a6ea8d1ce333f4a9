//! The review of the game in Study.

use std::sync::Arc;

use super::Study;
use super::game::Revision;
use crate::coach::story::Story;
use crate::coach::{Effort, Grade, Review, ReviewedMove};
use crate::engine::Side;
use crate::record::{GameResult, NodeId, Record};
use crate::session::common::{Arrow, Drill, Job, Scene, Status, Tone, grade_name};

pub struct Reviewing {
    /// The main line that is reviewed. Notes and variations may come and go.
    of: Revision,
    job: Option<Job<Option<Review>, f32>>,
    review: Option<Arc<Review>>,
    /// The game with the review's marks on its moves.
    pub marked: Record,
    /// Whose game is looked at.
    side: Side,
    story: Option<Story>,
    /// Another try at the move in this place.
    retry: Option<(usize, Drill)>,
}

impl Reviewing {
    /// The review and its story, once they are ready.
    pub fn finished(&self) -> Option<(Arc<Review>, Story)> {
        self.review.clone().zip(self.story.clone())
    }

    pub fn share_done(&self) -> f32 {
        self.job.as_ref().map_or(1.0, |job| job.progress().copied().unwrap_or(0.0))
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The reviewed move that leads to the node, with its place.
    pub fn move_to(&self, node: NodeId) -> Option<(usize, &ReviewedMove)> {
        let place = self.review.as_ref()?.place_of(node)?;
        Some((place, self.move_at(place)?))
    }

    /// The move that is being tried again.
    pub fn retried(&self) -> Option<&ReviewedMove> {
        self.move_at(self.retry.as_ref()?.0)
    }

    /// The next of the side's moves that is worth another try, after the one that is being tried.
    pub fn next_retry(&self) -> Option<usize> {
        let (place, _) = self.retry.as_ref()?;
        self.story.as_ref()?.retries.iter().copied().find(|later| later > place)
    }

    fn move_at(&self, place: usize) -> Option<&ReviewedMove> {
        self.review.as_ref()?.moves.get(place)
    }

    pub(super) fn retry_scene(&self, facing: Side) -> Option<Scene> {
        let ((_, drill), mistake) = self.retry.as_ref().zip(self.retried())?;
        let mut scene = drill.scene(facing, "Well done!");
        if drill.is_asking() && !scene.is_demo {
            scene.arrows.push(Arrow { along: mistake.played, tone: Tone::Warn, weight: 0.4 });
        }
        Some(scene)
    }

    /// Adds the verdict on the move that leads to the node.
    pub(super) fn decorate(&self, scene: &mut Scene, at: NodeId) {
        let Some((_, step)) = self.move_to(at) else { return };
        scene.status = Status {
            headline: format!("Move {}: {}", self.marked.move_number(at), grade_name(step.grade()).to_lowercase()),
            detail: "Step with the arrow keys, or click the graph.".into(),
            side: Some(step.mover()),
        };
        scene.arrows.extend((step.grade() >= Grade::Inaccuracy).then(|| Arrow::bold(step.played, Tone::Warn)));
    }
}

impl Study {
    /// The review, while its game is on the board.
    pub fn reviewing(&self) -> Option<&Reviewing> {
        self.review.as_ref().filter(|reviewing| self.setting_up.is_none() && reviewing.of == self.game.main_line())
    }

    /// The other try at a mistake, while it is on the board.
    pub fn drill(&self) -> Option<&Drill> {
        self.reviewing()?.retry.as_ref().map(|(_, drill)| drill)
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        self.reviewing()?;
        self.review.as_mut()?.retry.as_mut().map(|(_, drill)| drill)
    }

    pub fn can_review(&self) -> bool {
        self.setting_up.is_none() && !self.game.record().is_empty() && self.reviewing().is_none()
    }

    pub fn start_review(&mut self) {
        let (record, marked) = (self.game.record().clone(), self.game.record().clone());
        let loser = Side::BOTH.into_iter().find(|side| record.result() == GameResult::Win(!*side));
        let job = self.reviewer.start(move |engine, errand| {
            Review::of(engine, &record, Effort::REVIEW, &errand.stop, |done| errand.report(done))
        });
        let (of, side) = (self.game.main_line(), self.game.you.or(loser).unwrap_or(Side::Dark));
        self.review = Some(Reviewing { of, marked, job: Some(job), review: None, side, story: None, retry: None });
    }

    /// Closes the review, or cancels it.
    pub fn close_review(&mut self) {
        self.review = None;
        self.demos.end();
    }

    /// Tells the story of this side, and goes to its worst move.
    pub fn review_side(&mut self, side: Side) {
        let Some(Reviewing { review: Some(review), side: shown, story, .. }) = &mut self.review else { return };
        let told = story.insert(review.story(self.game.record(), side, self.game.you));
        let retries = told.retries.iter().filter_map(|place| review.moves.get(*place));
        *shown = side;
        if let Some(worst) = retries.max_by(|a, b| a.fall().total_cmp(&b.fall())) {
            self.game.go_to(worst.node);
        }
    }

    /// Sets the position before a reviewed move as an exercise, or with `None` goes back to the review.
    pub fn retry(&mut self, place: Option<usize>) {
        let Some(reviewing) = &mut self.review else { return };
        reviewing.retry = place.and_then(|place| {
            let mistake = reviewing.move_at(place)?;
            self.game.go_to(mistake.node);
            Some((place, Drill::new(mistake.into(), &self.services)))
        });
    }

    /// Goes on to the next mistake, or else back to the review.
    pub fn retry_next(&mut self) {
        self.retry(self.reviewing().and_then(Reviewing::next_retry));
    }

    /// Writes the review into the game, as marks, comments and variations.
    pub fn save_review(&mut self) {
        if let Some(review) = self.reviewing().and_then(|reviewing| reviewing.review.clone()) {
            self.game.edit(|record, _| review.save_into(record));
            self.close_review();
            self.services.notices.tell("The review is in the game's notes. Save the game to keep them in a file.");
        }
    }

    pub(super) fn collect_review(&mut self) {
        self.review.take_if(|reviewing| reviewing.of != self.game.main_line());
        let Some(reviewing) = &mut self.review else { return };
        let Some(outcome) = Job::finish(&mut reviewing.job) else { return };
        let Some(review) = self.services.answer_of(outcome).flatten() else { return self.close_review() };
        review.mark(&mut reviewing.marked);
        reviewing.review = Some(Arc::new(review));
        let side = reviewing.side;
        self.review_side(side);
    }
}
