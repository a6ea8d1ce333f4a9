//! What Learn knows of the player, and what it suggests that they do next.

use std::collections::BTreeSet;

use coach::lessons::{Course, Lesson};
use coach::puzzles::Puzzle;
use coach::{Cause, Theme, serving};
use store::progress::{Event, Experience};
use store::reviews::Findings;

use super::cards::Card;
use super::{Activity, Habits, Learn};
use crate::career::{Achievements, Schedule};

/// What the reviews of the player's games come to.
pub(super) struct Reviewed {
    /// The mistakes as cards, the latest game's first, with no position twice.
    cards: Vec<Card>,
    habits: Habits,
}

/// The one thing to do next, and why.
#[derive(Clone, Copy, Debug)]
pub enum Suggestion {
    Lesson(&'static Lesson),
    /// The lesson on the cause that costs most.
    Remedy(&'static Lesson, Cause),
    Cards,
    Puzzles,
}

impl Suggestion {
    pub fn activity(self) -> Activity {
        match self {
            Suggestion::Lesson(lesson) | Suggestion::Remedy(lesson, _) => Activity::Lesson(lesson),
            Suggestion::Cards => Activity::Cards(None),
            Suggestion::Puzzles => Activity::Puzzles(None),
        }
    }
}

impl Learn {
    /// Worked out when first asked for, so that someone who only plays never waits for the puzzles to be read.
    pub fn achievements(&self) -> &Achievements {
        self.achievements.get_or_init(|| Achievements::of(self.kind, self.progress.of(self.kind)))
    }

    pub(crate) fn has_done_a_lesson(&self) -> bool {
        let progress = self.progress.of(self.kind);
        !progress.totals.lessons.is_empty() || progress.events().any(|(_, event)| matches!(event, Event::Lesson(_)))
    }

    /// What the player said of themselves as a newcomer.
    pub(crate) fn experience(&self) -> Option<Experience> {
        self.progress.of(self.kind).experience().map(|(_, said)| said)
    }

    pub fn course(&self) -> &'static Course {
        Course::of(self.kind)
    }

    pub fn is_done(&self, lesson: &Lesson) -> bool {
        self.achievements().lessons.contains(&lesson.id)
    }

    pub fn habits(&self) -> &Habits {
        &self.reviewed().habits
    }

    /// Every card that has not been dropped.
    pub fn cards(&self) -> impl Iterator<Item = (&Card, Schedule)> {
        let schedule = |card: &Card| self.achievements().cards.get(&card.id).copied().unwrap_or_default();
        let cards = self.reviewed().cards.iter().map(move |card| (card, schedule(card)));
        cards.filter(|(_, schedule)| *schedule != Schedule::Dropped)
    }

    /// The cards that are ready to be tried, with this cause if one is named.
    pub fn due_cards(&self, cause: Option<Cause>) -> impl Iterator<Item = (&Card, Schedule)> {
        let now = self.now();
        self.cards()
            .filter(move |(card, schedule)| schedule.is_due(now) && cause.is_none_or(|cause| card.cause == cause))
    }

    pub fn puzzle_of_the_day(&self) -> Option<&'static Puzzle> {
        serving::puzzle_of_the_day(self.kind, self.services.clock().today())
    }

    /// The puzzles with the theme, or all of them.
    pub fn puzzles(&self, theme: Option<Theme>) -> impl Iterator<Item = &'static Puzzle> + use<> {
        Puzzle::all(self.kind).iter().filter(move |puzzle| theme.is_none_or(|theme| puzzle.themes.contains(&theme)))
    }

    /// The theme itself if it has puzzles, or else the nearest that has, going by its lesson.
    pub fn puzzle_theme_for(&self, theme: Theme) -> Option<Theme> {
        let related = self.course().lesson_on(theme).into_iter().flat_map(|lesson| lesson.themes.iter().copied());
        std::iter::once(theme).chain(related).find(|theme| self.puzzles(Some(*theme)).next().is_some())
    }

    /// The first lesson that is not done, past the chapters that the player has no need of.
    pub fn next_lesson(&self) -> Option<&'static Lesson> {
        // The first chapter is the rules, and the second is on not giving things away.
        let known = match self.experience() {
            Some(Experience::PlaysAtAClub) => 2,
            Some(Experience::KnowsTheRules) => 1,
            Some(Experience::New) => 0,
            None => usize::from(self.habits().games > 0),
        };
        self.course()
            .chapters
            .iter()
            .skip(known)
            .flat_map(|chapter| &chapter.lessons)
            .find(|lesson| !self.is_done(lesson))
    }

    pub fn suggestion(&self) -> Suggestion {
        let course = self.course();
        let remedy = self.habits().causes.first().and_then(|cost| {
            let lesson = course.lesson_on(Theme::Cause(cost.cause)).filter(|lesson| !self.is_done(lesson))?;
            Some(Suggestion::Remedy(lesson, cost.cause))
        });
        remedy
            .or_else(|| self.due_cards(None).next().map(|_| Suggestion::Cards))
            .or_else(|| self.next_lesson().map(Suggestion::Lesson))
            .unwrap_or(Suggestion::Puzzles)
    }

    fn reviewed(&self) -> &Reviewed {
        self.reviewed.get_or_init(|| {
            let (games, mut seen) = (self.background_reviews.findings(self.kind), BTreeSet::new());
            let cards_of =
                |game: &&Findings| Vec::from_iter(game.mistakes.iter().filter_map(|one| Card::of(game, one)));
            let cards = games.iter().flat_map(cards_of).filter(|card| seen.insert(card.id)).collect();
            Reviewed { cards, habits: Habits::of(&games) }
        })
    }
}
