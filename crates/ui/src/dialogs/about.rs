//! About: the version and the licences.

use std::sync::Arc;

use egui::{Label, RichText, ScrollArea, TextStyle, Ui};

use crate::kit::scroll;
use crate::kit::sheet::list_height;
use crate::kit::theme::bold;
use crate::kit::widgets::{note, segmented, well};

pub const VERSION: &str = concat!("Leapstone ", env!("CARGO_PKG_VERSION"));

/// Any narrower, and the licences' own lines do not fit.
const NARROWEST_FOR_LINES: f32 = 550.0;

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
    let is_narrow = ui.available_width() < NARROWEST_FOR_LINES;
    let others = if is_narrow { "Others" } else { "Fonts and libraries" };
    let choices = [(Licence::Mit, "MIT"), (Licence::Apache, "Apache 2.0"), (Licence::Others, others)];
    *shown = segmented(ui, ui.available_width(), *shown, &choices).unwrap_or(*shown);
    well(ui).inner_margin(8).show(ui, |ui| {
        ui.take_available_width();
        let lines: Arc<[String]> =
            if is_narrow { reflowed(ui, *shown) } else { shown.text().lines().map(str::to_owned).collect() };
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = list_height(ui, 146.0).min(340.0);
        let area = ScrollArea::vertical().id_salt(*shown as u8).auto_shrink(false);
        let row = ui.text_style_height(&TextStyle::Small);
        scroll::rows(ui, area.max_height(height).min_scrolled_height(height), row, lines.len(), |ui, visible| {
            for line in &lines[visible] {
                ui.add(Label::new(RichText::new(line).small()).truncate());
            }
        });
    });
}

/// The licence's paragraphs, broken into lines that fit. They are kept until the licence or the width changes.
fn reflowed(ui: &Ui, licence: Licence) -> Arc<[String]> {
    const SHORT_LINE: usize = 40;
    let (id, width) = (ui.scope_id().with("reflowed"), ui.available_width());
    let kept: Option<(Licence, f32, Arc<[String]>)> = ui.data(|data| data.get_temp(id));
    if let Some((.., lines)) = kept.filter(|kept| (kept.0, kept.1) == (licence, width)) {
        return lines;
    }
    let font = TextStyle::Small.resolve(ui.style());
    let length =
        |word: &str| ui.fonts_mut(|fonts| word.chars().map(|letter| fonts.glyph_width(&font, letter)).sum::<f32>());
    let (mut lines, mut line, mut taken) = (Vec::new(), String::new(), 0.0);
    for given in licence.text().lines() {
        for word in given.split_whitespace().map(|word| format!("{word} ")) {
            if taken + length(&word) > width && !line.is_empty() {
                lines.push(std::mem::take(&mut line));
                taken = 0.0;
            }
            taken += length(&word);
            line += &word;
        }
        // A short line ends a paragraph, or is one of a list.
        if given.len() < SHORT_LINE {
            lines.extend((given.trim().is_empty() && !line.is_empty()).then(|| std::mem::take(&mut line)));
            lines.push(std::mem::take(&mut line));
            taken = 0.0;
        }
    }
    let lines: Arc<[String]> = lines.into_iter().chain([line]).collect();
    ui.data_mut(|data| data.insert_temp(id, (licence, width, lines.clone())));
    lines
}
