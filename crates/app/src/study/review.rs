//! The review of the game in Study.

use std::sync::Arc;

use coach::story::Story;
use coach::{Effort, JudgedMove, Reason, Review, notes};
use record::{GameResult, NodeId, Record};
use rules::Side;

use super::Study;
use super::game::Revision;
use super::what_if::WhatIf;
use crate::common::Drill;
use crate::jobs::Job;
use crate::jobs::requests::ReviewGame;

pub struct Reviewing {
    /// The main line that is reviewed. Notes and variations may come and go.
    of: Revision,
    job: Option<Job<ReviewGame>>,
    share_done: f32,
    /// Whether the review, or the one under way, is the deeper kind.
    is_deep: bool,
    /// The review that a deeper one under way is taking over from.
    shallower: Option<Arc<Review>>,
    /// The moves that are judged so far.
    review: Arc<Review>,
    /// The game with the review's marks on its moves, in place of any earlier review's notes.
    pub marked: Record,
    /// Whose game is looked at.
    side: Side,
    /// Once every move is judged.
    story: Option<Story>,
    /// The place on the board when the review began. If the player has not left it, the story takes them from it.
    began_at: Option<NodeId>,
    /// Another try at the move that leads to this node.
    pub(super) retry: Option<(NodeId, Drill)>,
    pub(super) what_if: Option<WhatIf>,
}

impl Reviewing {
    pub fn review(&self) -> &Arc<Review> {
        &self.review
    }

    pub fn story(&self) -> Option<&Story> {
        self.story.as_ref()
    }

    /// The share of the work that is done, while there is work under way.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|_| self.share_done)
    }

    pub fn is_deep(&self) -> bool {
        self.is_deep
    }

    pub fn side(&self) -> Side {
        self.side
    }

    /// The move that leads to the node, once it is judged.
    pub fn move_to(&self, node: NodeId) -> Option<&JudgedMove> {
        Some(&self.review.moves.get(self.review.place_of(node)?)?.judged)
    }

    /// The move that is being tried again.
    pub fn retried(&self) -> Option<(NodeId, &JudgedMove)> {
        let (node, _) = self.retry.as_ref()?;
        Some((*node, self.move_to(*node)?))
    }

    /// The side's moves that are worth another try, in the order of the story.
    pub fn retries(&self) -> impl Iterator<Item = NodeId> {
        let places = self.story.iter().flat_map(|story| &story.retries);
        places.filter_map(|place| Some(self.review.moves.get(*place)?.node))
    }

    /// The one that follows the move that is being tried.
    pub fn next_retry(&self) -> Option<NodeId> {
        let (tried, _) = self.retry.as_ref()?;
        self.retries().skip_while(|node| node != tried).nth(1)
    }

    /// A deeper look replaces the moves that it has reached, and leaves the earlier ones as they were.
    fn take_in(&mut self, mut newer: Review, record: &Record) {
        if self.review.unjudged == 0 && newer.unjudged > 0 {
            newer.moves.splice(..0, self.review.moves.iter().take(std::mem::take(&mut newer.unjudged)).cloned());
        }
        self.marked = record.clone();
        notes::remove(&mut self.marked);
        newer.mark(&mut self.marked);
        self.review = Arc::new(newer);
    }
}

/// The reason for a move's grade, unless it gives away the answer to a mistake of the player's own. That stays hidden
/// until they ask, so that there is something left to find.
pub fn open_reason(judged: &JudgedMove, you: Option<Side>) -> Option<&Reason> {
    let is_to_find = judged.better().is_some() && you == Some(judged.mover());
    if is_to_find { judged.refutation() } else { Some(&judged.reason) }
}

/// What a deeper look has made of the moves that were faulted, or are now.
fn changes(shallower: &Review, deeper: &Review) -> String {
    let grades = shallower.moves.iter().zip(&deeper.moves).map(|(old, new)| (old.judged.grade, new.judged.grade));
    match grades.filter(|(old, new)| old != new && !(old.is_sound() && new.is_sound())).count() {
        0 => "The deeper look agrees with the first.".to_owned(),
        1 => "The deeper look changed the grade of one move.".to_owned(),
        count => format!("The deeper look changed the grades of {count} moves."),
    }
}

impl Study {
    /// The review, while its game is on the board.
    pub fn reviewing(&self) -> Option<&Reviewing> {
        self.review.as_ref().filter(|reviewing| self.shows_game() && reviewing.of == self.game.main_line())
    }

    pub(super) fn reviewing_mut(&mut self) -> Option<&mut Reviewing> {
        self.reviewing()?;
        self.review.as_mut()
    }

    /// The problem, or the other try at a mistake, while it is on the board.
    pub fn drill(&self) -> Option<&Drill> {
        match &self.solving {
            Some(solving) => solving.posed.as_ref().map(|(_, drill)| drill),
            None => self.reviewing()?.retry.as_ref().map(|(_, drill)| drill),
        }
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        if self.solving.is_some() {
            return self.solving.as_mut()?.posed.as_mut().map(|(_, drill)| drill);
        }
        self.reviewing_mut()?.retry.as_mut().map(|(_, drill)| drill)
    }

    pub fn can_review(&self) -> bool {
        self.shows_game() && !self.game.record().is_empty() && self.reviewing().is_none()
    }

    pub fn start_review(&mut self) {
        self.game.go_to(self.game.at());
        let record = self.game.record_in(self.names);
        let loser = Side::BOTH.into_iter().find(|side| record.result() == GameResult::Win(!*side));
        self.review = Some(Reviewing {
            of: self.game.main_line(),
            job: Some(self.review_job(Effort::REVIEW)),
            share_done: 0.0,
            is_deep: false,
            shallower: None,
            review: Arc::new(Review { moves: Vec::new(), unjudged: record.ply(record.end()) }),
            marked: record.clone(),
            side: self.game.you.or(loser).unwrap_or(Side::Dark),
            story: None,
            began_at: Some(self.game.at()),
            retry: None,
            what_if: None,
        });
    }

    /// Goes over the game again at ten times the effort. The first review stays until the deeper one overtakes it.
    pub fn look_deeper(&mut self) {
        let job = self.review_job(Effort::DEEP);
        if let Some(reviewing) = self.reviewing_mut() {
            (reviewing.job, reviewing.share_done, reviewing.is_deep) = (Some(job), 0.0, true);
            reviewing.shallower = Some(reviewing.review.clone());
        }
    }

    /// Stops a deeper look, and keeps what it has found.
    pub fn stop_looking_deeper(&mut self) {
        if let Some(reviewing) = self.reviewing_mut() {
            (reviewing.job, reviewing.is_deep, reviewing.shallower) = (None, false, None);
        }
    }

    /// Closes the review, or cancels it.
    pub fn close_review(&mut self) {
        self.review = None;
        self.demos.end();
    }

    /// Tells the story of this side, and goes to the move that it has most to learn from.
    pub fn review_side(&mut self, side: Side) {
        let Some(reviewing) = self.reviewing_mut() else { return };
        (reviewing.side, reviewing.began_at) = (side, None);
        self.tell_story();
        if let Some(first) = self.reviewing().and_then(|reviewing| reviewing.retries().next()) {
            self.go_to(first);
        }
    }

    /// Sets the position before a reviewed move as an exercise, or with `None` goes back to the review.
    pub fn retry(&mut self, node: Option<NodeId>) {
        node.into_iter().for_each(|node| self.go_to(node));
        let Some(reviewing) = &mut self.review else { return };
        reviewing.retry =
            node.and_then(|node| Some((node, Drill::new(reviewing.move_to(node)?.into(), &self.services))));
    }

    /// Goes on to the next mistake, or else back to the review.
    pub fn retry_next(&mut self) {
        self.retry(self.reviewing().and_then(Reviewing::next_retry));
    }

    /// Writes the review into the game, as marks, comments and variations.
    pub fn save_review(&mut self) {
        if let Some(review) = self.reviewing().map(|reviewing| reviewing.review.clone()) {
            // The board may be in a line of an earlier review, which is about to go.
            while let Some(start) = self.game.record().variation_start(self.game.at()) {
                self.game.go_to(self.game.record().parent(start).unwrap_or_default());
            }
            self.game.edit(|record, _| review.save_into(record));
            self.close_review();
            self.services.notices.tell("The review is in the game's notes. Save the game to keep them in a file.");
        }
    }

    pub(super) fn collect_review(&mut self) {
        self.review.take_if(|reviewing| reviewing.of != self.game.main_line());
        let Some(reviewing) = &mut self.review else { return };
        let newer = match Job::finish(&mut reviewing.job) {
            Some(outcome) => match self.services.answer_of(outcome).flatten() {
                Some(review) => review,
                None => return self.close_review(),
            },
            None => {
                let Some((share, review)) = reviewing.job.as_mut().and_then(Job::take_progress) else { return };
                reviewing.share_done = share;
                review
            }
        };
        reviewing.take_in(newer, self.game.record_in(self.names));
        if let Some(shallower) = reviewing.shallower.take_if(|_| reviewing.job.is_none()) {
            self.services.notices.tell(changes(&shallower, &reviewing.review));
        }
        let is_undisturbed = reviewing.began_at == Some(self.game.at())
            && reviewing.what_if.is_none()
            && reviewing.retry.is_none()
            && self.demos.shown().is_none();
        let side = reviewing.side;
        if reviewing.job.is_none() && is_undisturbed { self.review_side(side) } else { self.tell_story() }
    }

    fn tell_story(&mut self) {
        let Some(reviewing) = self.review.as_mut().filter(|reviewing| reviewing.review.unjudged == 0) else { return };
        reviewing.story = Some(reviewing.review.story(self.game.record(), reviewing.side, self.game.you));
        reviewing.began_at.take_if(|_| reviewing.job.is_none());
    }

    fn review_job(&self, effort: Effort) -> Job<ReviewGame> {
        self.reviewer.start_and_release(ReviewGame { record: self.game.record().clone(), effort, is_watched: true })
    }
}
