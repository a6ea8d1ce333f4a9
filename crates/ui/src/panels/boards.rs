//! Choosing a Kōnane board: the usual ones by name and picture, and any other size behind them.

use egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use rules::{BoardSize, Side};

use crate::kit::theme::{CORNER, Palette, bold_font, hex};
use crate::kit::widgets::{highlight, side_colour, slider};

/// Each with its width and height.
const USUAL: [(&str, usize, usize); 4] = [("Small", 6, 6), ("Standard", 8, 8), ("Large", 10, 10), ("Great", 14, 17)];

/// Such as "8×8".
pub fn measure(size: BoardSize) -> String {
    format!("{}×{}", size.width(), size.height())
}

pub fn show(ui: &mut Ui, size: &mut BoardSize) {
    let usual = USUAL.into_iter().filter_map(|(name, width, height)| Some((name, BoardSize::new(width, height).ok()?)));
    let width = ui.available_width() / USUAL.len() as f32;
    let (id, row) = ui.allocate_space(vec2(ui.available_width(), width.min(64.0) + 32.0));
    for (place, (name, offered)) in usual.clone().enumerate() {
        let tile = Rect::from_min_size(row.min + vec2(place as f32 * width, 0.0), vec2(width, row.height()));
        let (response, is_chosen) = (ui.interact(tile, id.with(place), Sense::click()), offered == *size);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("{name} board")));
        highlight(ui, &response, is_chosen);
        let (palette, painter) = (Palette::of(ui), ui.painter());
        if is_chosen {
            painter.rect_stroke(tile, CORNER, (1.5, palette.accent), StrokeKind::Inside);
        }
        picture(ui, tile.with_max_y(tile.bottom() - 32.0).shrink(6.0), offered);
        let font = if is_chosen { bold_font(11.0) } else { FontId::proportional(11.5) };
        painter.text(tile.center_bottom() - vec2(0.0, 26.0), Align2::CENTER_CENTER, name, font, palette.text);
        let font = FontId::proportional(11.0);
        painter.text(
            tile.center_bottom() - vec2(0.0, 11.0),
            Align2::CENTER_CENTER,
            measure(offered),
            font,
            palette.quiet_text,
        );
        if response.clicked() {
            *size = offered;
        }
    }
    let is_unusual = usual.into_iter().all(|(_, offered)| offered != *size);
    egui::CollapsingHeader::new("Another size").default_open(is_unusual).show_unindented(ui, |ui| sliders(ui, size));
}

pub fn sliders(ui: &mut Ui, size: &mut BoardSize) {
    let (mut width, mut height) = (size.width(), size.height());
    slider(ui, "Board width", &format!("Board width: {width}"), &mut width, BoardSize::SIDES);
    slider(ui, "Board height", &format!("Board height: {height}"), &mut height, BoardSize::SIDES);
    *size = BoardSize::new(width.into(), height.into()).unwrap_or(*size);
}

fn picture(ui: &Ui, room: Rect, size: BoardSize) {
    let cells = vec2(size.width().into(), size.height().into());
    let pitch = (room.size() / (cells + vec2(0.6, 0.6))).min_elem();
    let field = Rect::from_center_size(room.center(), pitch * cells);
    ui.painter().rect_filled(field.expand(0.3 * pitch), 3.0, hex(0x8C867D));
    for cell in size.cells() {
        let side = if (cell.file + cell.rank) % 2 == 0 { Side::Dark } else { Side::Pale };
        let centre = field.min + pitch * vec2(f32::from(cell.file) + 0.5, f32::from(cell.rank) + 0.5);
        ui.painter().circle_filled(centre, 0.4 * pitch, side_colour(side));
    }
}
