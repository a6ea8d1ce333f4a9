//! The ways from an exercise to the lesson, the puzzles and the cards on the same idea.

use app::learn::{Activity, Learn, Practice, Subject};
use coach::Theme;
use rules::key::PositionKey;
use store::Kept;

use crate::panels::command::{Command, Commands};

#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Link {
    Start(Activity),
    Review(Kept),
    Drop(PositionKey),
}

impl Link {
    pub fn follow(self, learn: &mut Learn, commands: &mut Commands) {
        match self {
            Link::Start(activity) => learn.start(activity),
            Link::Review(kept) => commands.ask(Command::ReviewKept(Box::new(kept))),
            Link::Drop(card) => learn.drop_card(card),
        }
    }
}

/// Each with its words. A theme would give the answer away, so none is named before the end.
pub fn of(learn: &Learn, Practice { subject, drill, .. }: &Practice) -> Vec<(String, Link)> {
    let lesson = |theme: Theme| {
        let lesson = learn.course().lesson_on(theme)?;
        Some((format!("Lesson: {}", lesson.title), Link::Start(Activity::Lesson(lesson))))
    };
    let puzzles = |theme: Theme| {
        let theme = learn.puzzle_theme_for(theme)?;
        Some((format!("Puzzles: {}", theme.title()), Link::Start(Activity::Puzzles(Some(theme)))))
    };
    let cards = |themes: &[Theme]| {
        let causes =
            themes.iter().filter_map(|theme| if let Theme::Cause(cause) = theme { Some(*cause) } else { None });
        let cause = causes.into_iter().find(|cause| learn.due_cards(Some(*cause)).next().is_some())?;
        Some(("The same in your own games".to_owned(), Link::Start(Activity::Cards(Some(cause)))))
    };
    let dropping = |id: PositionKey| Some(("Drop this card".to_owned(), Link::Drop(id)));
    let links = match *subject {
        Subject::Card { card, .. } if !drill.is_done() => vec![dropping(card.id)],
        _ if !drill.is_done() => Vec::new(),
        Subject::Lesson { lesson, step } if step + 1 == lesson.steps.len() => {
            vec![lesson.themes.first().copied().and_then(puzzles), cards(&lesson.themes)]
        }
        Subject::Puzzle { puzzle, .. } => {
            let mut links: Vec<_> = puzzle.themes.iter().copied().map(lesson).collect();
            links.dedup_by_key(|link| link.as_ref().map(|(words, _)| words.clone()));
            links.push(cards(&puzzle.themes));
            links
        }
        Subject::Card { card, .. } => {
            let review = |kept: &Kept| ("Review the game".to_owned(), Link::Review(kept.clone()));
            let theme = Theme::Cause(card.cause);
            vec![lesson(theme), puzzles(theme), learn.background_reviews.game(card.game).map(review), dropping(card.id)]
        }
        Subject::Lesson { .. } | Subject::Ending(_) => Vec::new(),
    };
    links.into_iter().flatten().collect()
}
