//! The course, read from assets/course.

use std::sync::{LazyLock, OnceLock};

use platform::{asset, assets};
use rules::{GameKind, History, PerGame, Position};
use serde::Deserialize;

use super::Theme;
use super::exercise::{Exercise, Goal};
use super::variations::{Law, on_board};

/// One game's lessons and pages.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub chapters: Vec<Chapter>,
    #[serde(default)]
    pub pages: Vec<Page>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: String,
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// Names the lesson in stored progress, so it never changes.
    pub id: String,
    pub title: String,
    /// What it teaches, the main thing first. A review or a puzzle that names one of these leads here.
    #[serde(default)]
    pub themes: Vec<Theme>,
    pub steps: Vec<Step>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// In the course that many games share, the rule that it is about. It is set only in the games that have that rule.
    #[serde(default)]
    law: Option<Law>,
    position: String,
    goal: WrittenGoal,
    /// The cells that `say` speaks of.
    #[serde(default)]
    marks: String,
    /// A wrong move that the coach explains at the end. It may be empty.
    #[serde(default)]
    foil: String,
    /// Those of its lesson.
    #[serde(skip)]
    themes: Vec<Theme>,
    /// What to do, or to look at.
    pub say: String,
    /// Said after a wrong move.
    #[serde(default)]
    pub nudge: String,
    /// Said at the end.
    pub done: String,
    /// What the words claim. Only the tests read it.
    #[serde(default)]
    #[cfg_attr(not(test), expect(dead_code))]
    pub(super) facts: Facts,
}

#[cfg(test)]
type Facts = Vec<super::tests::course::Fact>;
#[cfg(not(test))]
type Facts = serde::de::IgnoredAny;

/// A [`Goal`], with moves in their notation and apart by spaces.
#[derive(Debug, Deserialize)]
enum WrittenGoal {
    Watch(String),
    AnyMove,
    OneOf(String),
    Line(String),
    Win,
    WinUntilPiecesLeft(usize),
}

/// A page to read, which belongs with a game's lessons.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: String,
    pub paragraphs: Vec<String>,
    pub sources: String,
}

impl Course {
    /// It is read when first asked for.
    pub fn of(game: GameKind) -> &'static Course {
        static COURSES: LazyLock<PerGame<OnceLock<Course>>> = LazyLock::new(PerGame::default);
        static NOT_YET: LazyLock<Course> = LazyLock::new(Course::default);
        if !assets::have_arrived() {
            return &NOT_YET;
        }
        COURSES[game].get_or_init(|| Course::read(game).unwrap_or_default())
    }

    pub(super) fn read(game: GameKind) -> Result<Course, ron::error::SpannedError> {
        let mut course: Course = ron::de::from_bytes(&match game {
            GameKind::Checkers => asset!("course/checkers.ron"),
            GameKind::Konane => asset!("course/konane.ron"),
            _ => asset!("course/variations.ron"),
        })?;
        for Lesson { themes, steps, .. } in course.chapters.iter_mut().flat_map(|chapter| &mut chapter.lessons) {
            steps.retain(|step| step.law.is_none_or(|law| law.rules_in(game).is_some()));
            steps.iter_mut().for_each(|step| step.themes.clone_from(themes));
        }
        Ok(course)
    }

    pub fn lessons(&self) -> impl Iterator<Item = &Lesson> {
        self.chapters.iter().flat_map(|chapter| &chapter.lessons)
    }

    pub fn lesson_after(&self, lesson: &Lesson) -> Option<&Lesson> {
        self.lessons().skip_while(|other| other.id != lesson.id).nth(1)
    }

    /// The first lesson that has most to do with the theme.
    pub fn lesson_on(&self, theme: Theme) -> Option<&Lesson> {
        let place = |lesson: &Lesson| lesson.themes.iter().position(|taught| *taught == theme);
        self.lessons().filter(|lesson| place(lesson).is_some()).min_by_key(|lesson| place(lesson))
    }
}

impl Step {
    /// An error is a fault in the course's file, which the tests rule out.
    pub fn exercise(&self, game: GameKind) -> Result<Exercise, Box<dyn std::error::Error>> {
        let rules = self.law.and_then(|law| law.rules_in(game)).unwrap_or(game.standard_rules());
        let placed = |text: &str| if self.law.is_some() { on_board(text, game) } else { text.to_owned() };
        let start = Position::parse(rules, &placed(&self.position))?;
        let line = |moves: &str| History::from_line(start, &placed(moves)).map(|line| line.moves().to_vec());
        let goal = match &self.goal {
            WrittenGoal::Watch(moves) => Goal::Watch(line(moves)?),
            WrittenGoal::AnyMove => Goal::OneOf(start.legal_moves()),
            WrittenGoal::OneOf(moves) => {
                Goal::OneOf(placed(moves).split(' ').map(|text| start.parse_move(text)).collect::<Result<_, _>>()?)
            }
            WrittenGoal::Line(moves) => Goal::Line(line(moves)?),
            WrittenGoal::Win => Goal::Win { pieces_left: 0 },
            WrittenGoal::WinUntilPiecesLeft(pieces_left) => Goal::Win { pieces_left: *pieces_left },
        };
        let cell = |name: &str| {
            let mut cells = start.rules().size().cells().filter(|cell| start.rules().is_playable(*cell));
            cells
                .find(|cell| game.cell_name(*cell) == name || cell.to_string() == name)
                .ok_or(format!("there is no cell {name}"))
        };
        let marks = placed(&self.marks).split_whitespace().map(cell).collect::<Result<_, _>>()?;
        let foil = (!self.foil.is_empty()).then(|| start.parse_move(&placed(&self.foil))).transpose()?;
        Ok(Exercise { start, goal, foil, topics: Theme::causes(&self.themes), marks })
    }
}
