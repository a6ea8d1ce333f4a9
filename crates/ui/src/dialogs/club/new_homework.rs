//! The form for new homework.

use app::club::{Clubroom, Difficulty, PuzzleChoice};
use club::Event;
use club::homework::{Homework, Task};
use coach::Theme;
use coach::lessons::Course;
use coach::puzzles::Puzzle;
use egui::Ui;
use jiff::SignedDuration;
use rules::GameKind;

use super::Place;
use super::parts::{body, choose_names, foot, halves, pupils, title_field};
use crate::kit::widgets::{caption, choice, drop_down, note, slider};
use crate::panels::matchup::games;

/// One printed page.
const USUAL_COUNT: u8 = 6;

pub struct NewHomework {
    title: String,
    is_lessons: bool,
    puzzles: PuzzleChoice,
    count: u8,
    lessons: Vec<&'static str>,
    /// Until it is due, or 0 for no date.
    weeks: i64,
    names: Vec<String>,
}

impl NewHomework {
    pub fn new(game: GameKind, room: &Clubroom) -> NewHomework {
        NewHomework {
            title: format!("Homework {}", room.club().assignments.len() + 1),
            is_lessons: false,
            puzzles: PuzzleChoice { game, theme: None, difficulty: Difficulty::Easy },
            count: USUAL_COUNT,
            lessons: Vec::new(),
            weeks: 1,
            names: pupils(room.class()),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, room: &mut Clubroom, checkers: GameKind) -> Option<Place> {
        body(ui, 1, |ui| {
            halves(ui, |ui, is_first| {
                if is_first {
                    return self.tasks(ui, checkers);
                }
                choice(ui, "Due", &mut self.weeks, &[(1, "In a week"), (2, "In two weeks"), (0, "No date")]);
                choose_names(ui, "Assign it to", room.class(), &mut self.names);
            });
        });
        let (game, title) = (self.puzzles.game, self.title.trim());
        let lack = match self.lessons.len() {
            _ if title.is_empty() => Some("Give it a title".to_owned()),
            count if self.is_lessons && !(1..=Homework::MOST_TASKS).contains(&count) => {
                Some(format!("Choose 1 to {} lessons", Homework::MOST_TASKS))
            }
            _ if !self.is_lessons && self.puzzles.puzzles().next().is_none() => Some("Choose other puzzles".to_owned()),
            _ => None,
        };
        foot(ui, [(lack.as_deref().unwrap_or("Set homework"), lack.is_none())], Some(0))?;
        let tasks = if self.is_lessons {
            let chosen = Course::of(game).lessons().filter(|lesson| self.lessons.contains(&lesson.id.as_str()));
            chosen.map(|lesson| Task::Lesson(lesson.id.clone())).collect()
        } else {
            self.puzzles.pick(self.count.into(), room.club())
        };
        let due = room.today().checked_add(SignedDuration::from_hours(7 * 24 * self.weeks)).ok();
        let id = room.set_homework(title.to_owned(), game, due.filter(|_| self.weeks > 0), tasks);
        room.add(Event::Assigned(id, self.names.clone(), true));
        Some(Place::Homework(id))
    }

    fn tasks(&mut self, ui: &mut Ui, checkers: GameKind) {
        title_field(ui, &mut self.title);
        let before = self.puzzles.game;
        choice(ui, "Game", &mut self.puzzles.game, &games(checkers));
        if self.puzzles.game != before {
            (self.puzzles.theme, self.lessons) = (None, Vec::new());
        }
        if Puzzle::all(self.puzzles.game).is_empty() {
            self.is_lessons = true;
        } else {
            choice(ui, "Work", &mut self.is_lessons, &[(false, "Puzzles"), (true, "Lessons")]);
        }
        if self.is_lessons { self.choose_lessons(ui) } else { self.choose_puzzles(ui) }
    }

    fn choose_puzzles(&mut self, ui: &mut Ui) {
        let levels = [(Difficulty::Easy, "Easy"), (Difficulty::Medium, "Medium"), (Difficulty::Hard, "Hard")];
        choice(ui, "Difficulty", &mut self.puzzles.difficulty, &levels);
        let (chosen, name) = (self.puzzles, |theme: Option<Theme>| theme.map_or("Any theme", Theme::title));
        caption(ui, "Theme");
        drop_down(ui, "Theme", name(chosen.theme), |ui| {
            let has_puzzles =
                |theme: &Option<Theme>| PuzzleChoice { theme: *theme, ..chosen }.puzzles().next().is_some();
            for theme in std::iter::once(None).chain(Theme::all().map(Some)).filter(has_puzzles) {
                ui.selectable_value(&mut self.puzzles.theme, theme, name(theme));
            }
        });
        slider(ui, "Number of puzzles", &format!("Puzzles: {}", self.count), &mut self.count, PuzzleChoice::COUNTS);
        match chosen.puzzles().take(self.count.into()).count() {
            0 => _ = note(ui, "That theme has no puzzles of this difficulty."),
            found if found < self.count.into() => {
                _ = note(ui, format!("That theme has only {found} of this difficulty."))
            }
            _ => {}
        }
    }

    fn choose_lessons(&mut self, ui: &mut Ui) {
        for chapter in &Course::of(self.puzzles.game).chapters {
            caption(ui, &chapter.title);
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for lesson in &chapter.lessons {
                    let mut is_chosen = self.lessons.contains(&lesson.id.as_str());
                    if ui.checkbox(&mut is_chosen, &lesson.title).changed() {
                        self.lessons.retain(|id| *id != lesson.id);
                        self.lessons.extend(is_chosen.then_some(lesson.id.as_str()));
                    }
                }
            });
        }
    }
}
