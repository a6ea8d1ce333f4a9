//! The side panel: Learn's pages, each with how far the player has got.

use app::learn::Learn;
use coach::endings::EndingKind;
use egui::{RichText, ScrollArea, Ui, vec2};

use super::tallies;
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::theme::Palette;
use crate::kit::widgets::{caption, row, well};
use crate::panels::coach::safety_net_switch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Overview,
    Course,
    Puzzles,
    Mistakes,
    Endings,
    Progress,
    Rules,
    /// A page to read, by its place among the course's pages.
    Reading(usize),
}

impl Page {
    /// Not every game has something to put on every page.
    pub fn exists(self, learn: &Learn) -> bool {
        match self {
            Page::Course => !learn.course().chapters.is_empty(),
            Page::Puzzles => learn.puzzles(None).next().is_some(),
            Page::Endings => !EndingKind::all(learn.kind()).is_empty(),
            Page::Reading(place) => place < learn.course().pages.len(),
            Page::Overview | Page::Mistakes | Page::Progress | Page::Rules => true,
        }
    }

    pub fn title(self, learn: &Learn) -> &'static str {
        match self {
            Page::Overview => "Overview",
            Page::Course => "The course",
            Page::Puzzles => "Puzzles",
            Page::Mistakes => "Your mistakes",
            Page::Endings => "Endings",
            Page::Progress => "Your progress",
            Page::Rules => "The rules",
            Page::Reading(place) => learn.course().pages.get(place).map_or("", |page| &page.title),
        }
    }
}

pub fn show(ui: &mut Ui, learn: &Learn, shown: &mut Page, safety_net: &mut bool) {
    ScrollArea::vertical().id_salt("learn").auto_shrink(false).show(ui, |ui| {
        let pages = [Page::Overview, Page::Course, Page::Puzzles, Page::Mistakes, Page::Endings, Page::Progress];
        contents(ui, learn, &pages, shown, safety_net);
    });
}

/// What goes under the overview where there is no side panel: the pages that it has no tile for.
pub fn beyond_the_tiles(ui: &mut Ui, learn: &Learn, shown: &mut Page, safety_net: &mut bool) {
    ui.add_space(8.0);
    if Page::Endings.exists(learn) {
        caption(ui, "To practise");
    }
    contents(ui, learn, &[Page::Endings], shown, safety_net);
}

fn contents(ui: &mut Ui, learn: &Learn, to_practise: &[Page], shown: &mut Page, safety_net: &mut bool) {
    let pages = Vec::from_iter(to_practise.iter().copied().filter(|page| page.exists(learn)));
    if !pages.is_empty() {
        entries(ui, learn, pages.into_iter(), shown);
    }
    caption(ui, "To read");
    let readings = (0..learn.course().pages.len()).map(Page::Reading);
    entries(ui, learn, std::iter::once(Page::Rules).chain(readings), shown);
    ui.add_space(4.0);
    safety_net_switch(ui, safety_net);
}

fn entries(ui: &mut Ui, learn: &Learn, pages: impl Iterator<Item = Page>, shown: &mut Page) {
    list(ui, |ui| {
        for page in pages {
            let tally = tallies::short(page, learn);
            let share = if tally.is_empty() { 1.0 } else { 0.62 };
            let cells = [(share, page.title(learn).into()), (1.0 - share, RichText::new(tally).small().weak())];
            let response = row(ui, page == *shown, &cells);
            if Screen::of(ui).is_compact() {
                let end = response.rect.right_center() - vec2(14.0, 0.0);
                Icon::Forward.paint(ui.painter(), end, Palette::of(ui).quiet_text);
            }
            if response.clicked() {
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
