//! The side panel: Learn's pages, each with how far the player has got.

use app::learn::Learn;
use egui::{RichText, ScrollArea, Ui};

use super::tallies;
use crate::kit::widgets::{caption, row, well};
use crate::panels::coach::safety_net_switch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Overview,
    Course,
    Puzzles,
    Mistakes,
    Endings,
    Rules,
    /// A page to read, by its place among the course's pages.
    Reading(usize),
}

impl Page {
    pub fn title(self, learn: &Learn) -> &'static str {
        match self {
            Page::Overview => "Overview",
            Page::Course => "The course",
            Page::Puzzles => "Puzzles",
            Page::Mistakes => "Your mistakes",
            Page::Endings => "Endings",
            Page::Rules => "The rules",
            Page::Reading(place) => learn.course().pages.get(place).map_or("", |page| &page.title),
        }
    }
}

pub fn show(ui: &mut Ui, learn: &Learn, shown: &mut Page, safety_net: &mut bool) {
    ScrollArea::vertical().id_salt("learn").auto_shrink(false).show(ui, |ui| {
        let pages = [Page::Overview, Page::Course, Page::Puzzles, Page::Mistakes, Page::Endings];
        entries(ui, learn, pages.into_iter(), shown);
        caption(ui, "To read");
        let readings = (0..learn.course().pages.len()).map(Page::Reading);
        entries(ui, learn, std::iter::once(Page::Rules).chain(readings), shown);
        ui.add_space(4.0);
        safety_net_switch(ui, safety_net);
    });
}

fn entries(ui: &mut Ui, learn: &Learn, pages: impl Iterator<Item = Page>, shown: &mut Page) {
    list(ui, |ui| {
        for page in pages {
            let tally = tallies::of(page, learn).map_or(String::new(), |tally| tally.short);
            let share = if tally.is_empty() { 1.0 } else { 0.62 };
            let cells = [(share, page.title(learn).into()), (1.0 - share, RichText::new(tally).small().weak())];
            if row(ui, page == *shown, &cells).clicked() {
                *shown = page;
            }
        }
    });
}

pub fn list(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        rows(ui);
    });
}
