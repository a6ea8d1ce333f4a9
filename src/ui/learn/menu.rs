//! Learn's list of lessons, puzzles and pages, and a page to read.

use egui::{RichText, ScrollArea, Ui, vec2};

use crate::coach::lessons::{Course, Page};
use crate::coach::puzzles::Puzzle;
use crate::session::learn::Learn;
use crate::ui::kit::theme::bold;
use crate::ui::kit::widgets::{note, primary, row, tick, well, wide};
use crate::ui::panels::coach::safety_net_switch;
use crate::ui::panels::rules::column;

pub fn show(ui: &mut Ui, learn: &mut Learn, page: &mut Option<&'static Page>, safety_net: &mut bool) {
    let (game, course) = (learn.kind(), Course::get());
    ScrollArea::vertical().id_salt("learn").auto_shrink(false).show(ui, |ui| {
        let (puzzles, solved) = (Puzzle::all(game), &learn.achievements().solved);
        let count = puzzles.iter().filter(|puzzle| solved.contains(&puzzle.id())).count();
        heading(ui, "Puzzles", &format!("{count} of {} solved", puzzles.len()));
        if wide(ui, primary(ui, "Solve a puzzle")) {
            learn.next_puzzle();
        }

        let done = learn.achievements().lessons.clone();
        let count = course.lessons_of(game).filter(|lesson| done.contains(&lesson.id)).count();
        heading(ui, "Lessons", &format!("{count} of {} done", course.lessons_of(game).count()));
        list(ui, |ui| {
            for lesson in course.lessons_of(game) {
                let response = row(ui, false, &[(0.9, RichText::new(&lesson.title))]);
                if done.contains(&lesson.id) {
                    tick(ui, response.rect.right_center() - vec2(14.0, 0.0));
                }
                if response.clicked() {
                    learn.start_lesson(lesson);
                }
            }
        });

        let pages: Vec<&Page> = course.pages.iter().filter(|page| page.game == game).collect();
        if !pages.is_empty() {
            heading(ui, "Read", "");
            list(ui, |ui| {
                for choice in std::iter::once(None).chain(pages.into_iter().map(Some)) {
                    let title = |page: Option<&'static Page>| page.map_or("The rules", |page| &page.title);
                    if row(ui, title(choice) == title(*page), &[(1.0, RichText::new(title(choice)))]).clicked() {
                        *page = choice;
                    }
                }
            });
        }
        safety_net_switch(ui, safety_net);
    });
}

fn heading(ui: &mut Ui, title: &str, tally: &str) {
    egui::Sides::new().height(20.0).show(
        ui,
        |ui| ui.label(bold(title)),
        |ui| ui.label(RichText::new(tally).small().weak()),
    );
    ui.add_space(-4.0);
}

fn list(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        rows(ui);
    });
}

pub fn page(ui: &mut Ui, page: &Page) {
    column(ui, &page.title, |ui| {
        ui.spacing_mut().item_spacing.y = 14.0;
        for paragraph in &page.paragraphs {
            ui.label(RichText::new(paragraph).size(15.5).line_height(Some(24.0)));
        }
        note(ui, &page.sources);
    });
}
