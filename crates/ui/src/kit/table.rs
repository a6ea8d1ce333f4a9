//! A long list in columns.

use egui::{Rect, RichText, Role, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::screen::Screen;
use super::scroll;
use super::theme::{Palette, ROW_HEIGHT};
use super::widgets::{STACKED_HEIGHT, highlight, table_cells, table_head, well};

const LINE_HEIGHT: f32 = ROW_HEIGHT - 2.0;

/// A table of so many rows, of which only those in view are made.
pub fn table(ui: &mut Ui, columns: &[(f32, &str)], rows: usize, height: f32, show_row: impl FnMut(&mut Ui, usize)) {
    table_under(ui, |ui| table_head(ui, columns), rows, height, None, show_row);
}

/// A table under any head. When it is first shown, it scrolls to the row that is `wanted`. For fingers it
/// has no head, and its rows are to be stacked ones.
pub fn table_under(
    ui: &mut Ui,
    head: impl FnOnce(&mut Ui),
    rows: usize,
    height: f32,
    wanted: Option<usize>,
    mut show_row: impl FnMut(&mut Ui, usize),
) {
    let (id, frame) = (ui.scope_id().with("last shown"), ui.cumulative_frame_nr());
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, 0), frame) + 1 < frame);
    if rows == 0 && Screen::of(ui).suits_fingers() {
        return;
    }
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if Screen::of(ui).suits_fingers() {
            if let Some(wanted) = wanted.filter(|_| is_new) {
                let top = ui.cursor().min + vec2(0.0, wanted as f32 * STACKED_HEIGHT);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(0.0, STACKED_HEIGHT)), None);
            }
            let show_rows =
                |ui: &mut Ui, visible: std::ops::Range<usize>| visible.for_each(|index| show_row(ui, index));
            return scroll::rows(ui, ScrollArea::vertical(), STACKED_HEIGHT, rows, show_rows);
        }
        ui.allocate_ui(vec2(row_width(ui, rows, height), LINE_HEIGHT), head);
        let mut area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
        if let Some(wanted) = wanted.filter(|_| is_new) {
            let furthest = (rows as f32 * LINE_HEIGHT - height).max(0.0);
            area = area.vertical_scroll_offset((wanted as f32 * LINE_HEIGHT - height / 2.0).clamp(0.0, furthest));
        }
        area.show_rows(ui, LINE_HEIGHT, rows, |ui, visible| visible.for_each(|index| show_row(ui, index)));
    });
}

/// Rows leave room for the scroll bar, if they need one.
pub fn row_width(ui: &Ui, rows: usize, height: f32) -> f32 {
    let has_bar = rows as f32 * LINE_HEIGHT > height && !Screen::of(ui).suits_fingers();
    ui.available_width() - if has_bar { ui.spacing().scroll.allocated_width() } else { 0.0 }
}

/// The names over columns that can be sorted. Returns the one that was clicked.
pub fn sortable_head<T: Copy + PartialEq>(
    ui: &mut Ui,
    columns: &[(T, f32, &str)],
    sorted: T,
    is_reversed: bool,
) -> Option<T> {
    let (id, head) = ui.allocate_space(vec2(ui.available_width(), 22.0));
    let (mut left, mut clicked) = (head.left(), None);
    for (column, share, name) in columns {
        let space =
            Rect::from_min_size(egui::pos2(left, head.top()), vec2(share * (head.width() - 8.0), head.height()));
        let response = ui.interact(space, id.with(name), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, *column == sorted, format!("Sort by {name}")));
        highlight(ui, &response, false);
        table_cells(ui, space.with_max_x(space.right() + 8.0), &[(1.0, RichText::new(*name).small().weak())]);
        if *column == sorted {
            let up = if is_reversed { -1.0 } else { 1.0 };
            let corners = [vec2(0.0, -2.5), vec2(3.0, 2.5), vec2(-3.0, 2.5)];
            let corners = corners.map(|corner| space.left_center() + vec2(3.5, 0.0) + up * corner);
            ui.painter().add(Shape::convex_polygon(corners.to_vec(), Palette::of(ui).accent, Stroke::NONE));
        }
        clicked = clicked.or(response.clicked().then_some(*column));
        left = space.right();
    }
    clicked
}

pub fn cells<const N: usize>(columns: [(f32, &str); N], texts: [RichText; N]) -> Vec<(f32, RichText)> {
    columns.into_iter().map(|(share, _)| share).zip(texts).collect()
}
