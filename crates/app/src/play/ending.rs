//! The end of a game: what it did to the rating, the coach's word on it, and whom to play next.

use coach::rating::Finish;
use coach::story::Story;
use coach::{Cause, Effort, Review};
use engine::{Opponent, Rung};
use store::{Aid, Summary};

use super::Play;
use crate::career::{Change, Unrated, finish_of, rated_against};
use crate::jobs::Job;
use crate::jobs::requests::ReviewGame;

/// The result and the review of a game that has just ended before the player's eyes.
pub(super) struct GameEnd {
    /// Whether the result is on the board. The player may put it away, to see the last position.
    is_shown: bool,
    reviewing: Option<Job<ReviewGame>>,
    /// The finished review, until Learn takes it.
    review: Option<Review>,
    story: Option<Story>,
}

/// What the coach has to say of a game that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CoachComment<'a> {
    Thinking,
    WorkOn(Cause),
    /// No one habit stands out.
    Summary(&'a str),
}

impl Play {
    pub fn is_result_shown(&self) -> bool {
        self.game_end.as_ref().is_some_and(|game_end| game_end.is_shown) && self.replay.is_none()
    }

    pub fn put_result_away(&mut self) {
        self.game_end.iter_mut().for_each(|game_end| game_end.is_shown = false);
    }

    pub fn coach_comment(&self) -> Option<CoachComment<'_>> {
        let game_end = self.game_end.as_ref()?;
        let told = game_end
            .story
            .as_ref()
            .map(|story| story.work_on.map_or(CoachComment::Summary(&story.summary), CoachComment::WorkOn));
        told.or(game_end.reviewing.is_some().then_some(CoachComment::Thinking))
    }

    /// Whether the game is on, and its result will count towards the rating.
    pub fn is_rated(&self) -> bool {
        self.game.ending().is_none() && matches!(rated_against(&self.game.saved().summary()), Some(Ok(_)))
    }

    /// What the game does to the player's rating, or why it does nothing. `None` while there is nothing to say.
    pub fn rating_news(&self) -> Option<String> {
        let game = self.game.saved().summary();
        match rated_against(&game)? {
            Ok(_) if self.game.is_under_way() => Some("A hint or Undo makes this a practice game.".into()),
            Ok(_) => self.career().change_by(&game).map(change_words),
            Err(Unrated::Aided(Aid::Unknown)) => None,
            Err(_) if self.career().has_rated(game.id) => {
                Some("Only this game's first result counts for your rating.".into())
            }
            Err(unrated) if game.ending.is_some() || matches!(unrated, Unrated::Aided(_)) => {
                Some(unrated_words(unrated).to_owned())
            }
            Err(_) => None,
        }
    }

    /// After a game against a chosen opponent: the rung for an even game, unless that would be a rematch.
    pub(crate) fn next_opponent(&self) -> Option<Opponent> {
        let (game, strength) = (self.game.saved().summary(), &self.career().strength);
        let (finish, played) = (finish_of(&game)?, game.players.opponent()?);
        let next = match Rung::of(self.game.kind(), played) {
            Some(rung) if finish == Finish::Won && rung.above().is_none() => Opponent::USUAL_FULL_STRENGTH,
            // With only practice games there is no estimate, and this result is all there is to go by.
            Some(rung) if strength.games() == 0 => {
                if finish == Finish::Lost { rung.below() } else { rung.above() }?.opponent()
            }
            _ => strength.even_rung().opponent(),
        };
        (next != played).then_some(next)
    }

    /// Call it when the game has just come to its end.
    pub(super) fn note_game_end(&mut self) {
        let reviewing = (self.game.player().is_some() && self.game.has_begun()).then(|| {
            // The opponent has nothing more to do, so its worker is free, and its engine is not wanted.
            self.opponent.release();
            let record = self.game.to_record();
            self.opponent.start_and_release(ReviewGame { record, effort: Effort::REVIEW, is_watched: false })
        });
        self.game_end = Some(GameEnd { is_shown: true, reviewing, review: None, story: None });
        self.count(self.game.saved().summary());
    }

    pub(super) fn collect_coach_comment(&mut self) {
        let Some(game_end) = &mut self.game_end else { return };
        if let Some((outcome, you)) = Job::finish(&mut game_end.reviewing).zip(self.game.player()) {
            game_end.review = self.services.answer_of(outcome).flatten();
            game_end.story = game_end.review.as_ref().map(|review| review.story(self.game.record(), you, Some(you)));
        }
    }

    /// The review of the game that has just ended, once, so that Learn need not make another.
    pub(crate) fn take_review(&mut self) -> Option<(Summary, Review)> {
        let review = self.game_end.as_mut()?.review.take()?;
        Some((self.game.saved().summary(), review))
    }

    /// The result counts at once, even if the disk is slow to take it or never does.
    fn count(&mut self, game: Summary) {
        self.careers[game.rules.game()].add(&game);
        self.has_new_result = true;
    }
}

fn change_words(Change { before, after }: Change) -> String {
    let Some(after) = after else { return "This game counts towards your first rating.".into() };
    match before.map(|before| after.0 - before.0) {
        None => format!("Your first rating is {after}."),
        Some(0) => format!("Your rating stays at {after}."),
        Some(rise @ 1..) => format!("Your rating is {after}, up {rise}."),
        Some(fall) => format!("Your rating is {after}, down {}.", -fall),
    }
}

fn unrated_words(unrated: Unrated) -> &'static str {
    match unrated {
        Unrated::Aided(Aid::Hint) => "With a hint, this is a practice game. It is not rated.",
        Unrated::Aided(Aid::TakeBack) => "With a take-back, this is a practice game. It is not rated.",
        Unrated::Aided(Aid::Analysis) => "With analysis, this is a practice game. It is not rated.",
        Unrated::Aided(_) => "From a chosen position, this is a practice game. It is not rated.",
        Unrated::OffTheLadder => "This opponent is not on the ladder, so the game is not rated.",
        Unrated::SmallBoard => "Games on so small a board are not rated.",
    }
}
