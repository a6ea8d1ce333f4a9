//! The review of the game in Study.

use std::sync::Arc;

use coach::story::Story;
use coach::{Effort, JudgedMove, Reason, Review, notes};
use record::{GameResult, NodeId, Record};
use rules::Side;

use super::game::Revision;
use super::what_if::WhatIf;
use super::{Stop, StudiedGame};
use crate::common::{Drill, Services};
use crate::jobs::Job;
use crate::jobs::requests::ReviewGame;

/// A review in Study, under way or finished, and what the player is trying in it.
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
    /// The side whose play is looked at.
    side: Side,
    /// That side's story, once every move is judged.
    story: Option<Story>,
    /// Where the walk is, for as long as the board stays at this node.
    pub(super) stop: (Stop, NodeId),
    /// The moves that have had another try.
    retried: Vec<NodeId>,
    /// Another try at the move that leads to this node.
    pub(super) retry: Option<(NodeId, Drill)>,
    pub(super) what_if: Option<WhatIf>,
    pub(super) services: Services,
}

impl Reviewing {
    pub(super) fn start(game: &StudiedGame, services: &Services) -> Reviewing {
        let record = game.shown_record();
        let loser = Side::BOTH.into_iter().find(|side| record.result() == GameResult::Win(!*side));
        Reviewing {
            of: game.main_line(),
            job: Some(start_job(game, Effort::REVIEW, services)),
            share_done: 0.0,
            is_deep: false,
            shallower: None,
            review: Arc::new(Review { moves: Vec::new(), unjudged: record.ply(record.end()) }),
            marked: record.clone(),
            side: game.you.or(loser).unwrap_or(Side::Dark),
            story: None,
            stop: (Stop::Summary, game.at()),
            retried: Vec::new(),
            retry: None,
            what_if: None,
            services: services.clone(),
        }
    }

    /// Whether the game still has the main line that is reviewed.
    pub(super) fn is_of(&self, game: &StudiedGame) -> bool {
        self.of == game.main_line()
    }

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

    /// Whether the move that leads to the node has had another try.
    pub fn has_retried(&self, node: NodeId) -> bool {
        self.retried.contains(&node)
    }

    /// The exercise of finding a better move, while one is being tried again.
    pub fn drill(&self) -> Option<&Drill> {
        self.retry.as_ref().map(|(_, drill)| drill)
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        self.retry.as_mut().map(|(_, drill)| drill)
    }

    /// Goes over the game again at ten times the effort. The first review stays until the deeper one overtakes it.
    pub fn look_deeper(&mut self, game: &StudiedGame) {
        (self.job, self.share_done, self.is_deep) = (Some(start_job(game, Effort::DEEP, &self.services)), 0.0, true);
        self.shallower = Some(self.review.clone());
    }

    /// Stops a deeper look, and keeps what it has found.
    pub fn stop_looking_deeper(&mut self) {
        (self.job, self.is_deep, self.shallower) = (None, false, None);
    }

    /// Goes to a place in the game, and leaves any line that was being tried.
    pub fn go_to(&mut self, game: &mut StudiedGame, node: NodeId) {
        game.go_to(node);
        self.what_if = None;
        if node != self.stop.1 {
            self.stop = (Stop::AnyMove, node);
        }
    }

    /// Tells the story of this side.
    pub fn turn_to(&mut self, game: &StudiedGame, side: Side) {
        self.side = side;
        self.tell_story(game);
    }

    /// Sets the position before a reviewed move as an exercise, or with `None` goes back to the review.
    pub fn retry(&mut self, game: &mut StudiedGame, node: Option<NodeId>) {
        node.into_iter().for_each(|node| self.go_to(game, node));
        self.retried.extend(node);
        self.retry = node.and_then(|node| Some((node, Drill::new(self.move_to(node)?.into(), &self.services))));
    }

    /// Writes the review into the game, as marks, comments and variations.
    pub fn add_to_notes(&self, game: &mut StudiedGame) {
        // The board may be in a line of an earlier review, which is about to go.
        while let Some(start) = game.record().variation_start(game.at()) {
            game.go_to(game.record().parent(start).unwrap_or_default());
        }
        game.edit(|record, _| self.review.save_into(record));
        self.services.notices.tell("The review is in the game's notes. Save the game to keep them in a file.");
    }

    /// Takes in what has been judged, and says whether the review can go on.
    pub(super) fn collect(&mut self, game: &StudiedGame) -> bool {
        let newer = match Job::finish(&mut self.job) {
            Some(outcome) => match self.services.answer_of(outcome).flatten() {
                Some(review) => review,
                None => return false,
            },
            None => {
                let Some((share, review)) = self.job.as_mut().and_then(Job::take_progress) else { return true };
                self.share_done = share;
                review
            }
        };
        self.take_in(newer, game.shown_record());
        if let Some(shallower) = self.shallower.take_if(|_| self.job.is_none()) {
            self.services.notices.tell(changes(&shallower, &self.review));
        }
        self.tell_story(game);
        true
    }

    fn tell_story(&mut self, game: &StudiedGame) {
        if self.review.unjudged == 0 {
            self.story = Some(self.review.story(game.record(), self.side, game.you));
        }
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

fn start_job(game: &StudiedGame, effort: Effort, services: &Services) -> Job<ReviewGame> {
    services.reviewer.start_and_release(ReviewGame { record: game.record().clone(), effort, is_watched: true })
}
