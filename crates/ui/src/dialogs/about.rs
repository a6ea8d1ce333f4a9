//! About: the version and the licences.

use egui::{Label, RichText, ScrollArea, TextStyle, Ui};

use crate::kit::sheet::list_height;
use crate::kit::theme::bold;
use crate::kit::widgets::{note, segmented, well};

pub const VERSION: &str = concat!("Leapstone ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Licence {
    #[default]
    Mit,
    Apache,
    /// The licences of the fonts and libraries that are built in.
    Others,
}

impl Licence {
    fn text(self) -> &'static str {
        match self {
            Licence::Mit => include_str!("../../../../LICENSE-MIT"),
            Licence::Apache => include_str!("../../../../LICENSE-APACHE"),
            Licence::Others => include_str!("../../../../assets/third-party.txt"),
        }
    }
}

pub fn show(ui: &mut Ui, shown: &mut Licence) {
    ui.label(bold(VERSION));
    ui.add_space(-6.0);
    ui.label("Checkers and Kōnane, with no ads, no account and no network.");
    note(ui, "You may use and share it under the MIT licence or the Apache licence 2.0, as you choose.");
    let choices = [(Licence::Mit, "MIT"), (Licence::Apache, "Apache 2.0"), (Licence::Others, "Fonts and libraries")];
    *shown = segmented(ui, ui.available_width(), *shown, &choices).unwrap_or(*shown);
    let lines: Vec<&str> = shown.text().lines().collect();
    well(ui).inner_margin(8).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = list_height(ui, 146.0).min(340.0);
        let area = ScrollArea::vertical().id_salt(*shown as u8).auto_shrink(false);
        let row = ui.text_style_height(&TextStyle::Small);
        area.max_height(height).min_scrolled_height(height).show_rows(ui, row, lines.len(), |ui, visible| {
            for line in &lines[visible] {
                ui.add(Label::new(RichText::new(*line).small()).truncate());
            }
        });
    });
}
