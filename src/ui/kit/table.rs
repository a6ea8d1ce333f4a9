//! A long list in columns.

use egui::{RichText, ScrollArea, Ui};

use super::theme::ROW_HEIGHT;
use super::widgets::{table_head, well};

/// A table of so many rows, of which only those in view are made.
pub fn table(ui: &mut Ui, columns: &[(f32, &str)], rows: usize, height: f32, mut show_row: impl FnMut(&mut Ui, usize)) {
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        table_head(ui, columns);
        let area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT - 2.0, rows, |ui, visible| visible.for_each(|index| show_row(ui, index)));
    });
}

pub fn cells<const N: usize>(columns: [(f32, &str); N], texts: [RichText; N]) -> Vec<(f32, RichText)> {
    columns.into_iter().map(|(share, _)| share).zip(texts).collect()
}
