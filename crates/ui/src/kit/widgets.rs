//! The small controls that every view is built from.

use egui::accesskit::Live;
use egui::{
    Button, Color32, ComboBox, Frame, Pos2, Rect, Response, RichText, Role, Sense, Shape, Slider, Stroke, StrokeKind,
    TextEdit, TextStyle, TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, vec2,
};
use rules::Side;

use super::icon::Icon;
use super::popup::{self, keep_in_front};
use super::screen::{FINGER, Screen};
use super::theme::{BODY_SIZE, CORNER, Palette, ROW_HEIGHT, bold, bold_font};

/// The one button in a view that most people want.
pub fn primary(ui: &Ui, text: &str) -> Button<'static> {
    let palette = Palette::of(ui);
    Button::new(bold(text).color(palette.on_accent)).fill(palette.accent)
}

const GAP: f32 = 6.0;
/// The height of a row of two lines.
pub const STACKED_HEIGHT: f32 = 52.0;

pub fn button_height(ui: &Ui) -> f32 {
    Screen::of(ui).target(ROW_HEIGHT + 2.0)
}

pub fn row_height(ui: &Ui) -> f32 {
    Screen::of(ui).target(ROW_HEIGHT - 2.0)
}

/// Splits a row of the full width in these proportions. A part with no share takes no room.
pub fn parts<const N: usize>(ui: &mut Ui, shares: [f32; N]) -> [Rect; N] {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), button_height(ui)));
    let (unit, mut left) = ((row.width() + GAP) / shares.iter().sum::<f32>(), row.left());
    shares.map(|share| {
        let part = Rect::from_x_y_ranges(left..=left + share * unit - GAP, row.y_range());
        left += share * unit;
        part
    })
}

/// Splits a row of the full width into equal parts. A phone takes two rows for many.
pub fn equal_parts<const N: usize>(ui: &mut Ui) -> [Rect; N] {
    const NARROWEST_OF_MANY: f32 = 96.0;
    if N <= 4 || !Screen::of(ui).suits_fingers() || ui.available_width() >= N as f32 * NARROWEST_OF_MANY {
        return parts(ui, [1.0; N]);
    }
    let is_below = |part: usize| part >= N.div_ceil(2);
    let rows: [[Rect; N]; 2] =
        [false, true].map(|below| parts(ui, std::array::from_fn(|part| f32::from(is_below(part) == below))));
    std::array::from_fn(|part| rows[usize::from(is_below(part))][part])
}

/// Fills the space with a button, and says whether it was clicked. With no space there is no button.
pub fn button_in(ui: &mut Ui, space: Rect, enabled: bool, button: Button) -> bool {
    if !space.is_positive() {
        return false;
    }
    let centred = egui::Layout::centered_and_justified(egui::Direction::TopDown);
    let mut part = ui.new_child(egui::UiBuilder::new().max_rect(space).layout(centred));
    part.spacing_mut().button_padding.x = 2.0;
    part.add_enabled(enabled, button.truncate()).clicked()
}

/// A button of the full width. Says whether it was clicked.
pub fn wide(ui: &mut Ui, button: Button) -> bool {
    let [space] = equal_parts(ui);
    button_in(ui, space, true, button)
}

/// Words that lead elsewhere, where a button would be too loud. Screen readers call it `spoken`.
pub fn link(ui: &mut Ui, text: &str, spoken: &str) -> bool {
    link_in(ui, Palette::of(ui).accent, text, spoken)
}

pub fn link_in(ui: &mut Ui, colour: Color32, text: &str, spoken: &str) -> bool {
    let text = bold(text).size(BODY_SIZE - 1.0).color(colour);
    let response = if Screen::of(ui).suits_fingers() {
        ui.add(Button::new(text).frame(false).min_size(Vec2::splat(FINGER)))
    } else {
        ui.add(egui::Link::new(text))
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, spoken));
    response.clicked()
}

/// A thin bar of the full width, filled by this share.
pub fn meter(ui: &mut Ui, share: f32) {
    let ((_, track), palette) = (ui.allocate_space(vec2(ui.available_width(), 5.0)), Palette::of(ui));
    ui.painter().rect_filled(track, 2.5, palette.line);
    if share > 0.0 {
        let width = (share.min(1.0) * track.width()).max(track.height());
        ui.painter().rect_filled(track.with_max_x(track.left() + width), 2.5, palette.accent);
    }
}

/// One line of text, of the full width.
pub fn text_field(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(8.0, 5.0)).align(egui::Align2::LEFT_CENTER)
}

/// A few choices side by side in one track. Returns the one that was clicked, if it is not the present one.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, width: f32, present: T, choices: &[(T, &str)]) -> Option<T> {
    let (_, space) = ui.allocate_space(vec2(width, button_height(ui)));
    segmented_in(ui, space, present, choices)
}

/// A [`segmented`] control that fills the space.
pub fn segmented_in<T: Copy + PartialEq>(ui: &mut Ui, space: Rect, present: T, choices: &[(T, &str)]) -> Option<T> {
    let (id, for_fingers) = (ui.next_auto_id(), Screen::of(ui).suits_fingers());
    ui.skip_ahead_auto_ids(1);
    // A finger's target is taller than looks well.
    let track = space.shrink2(vec2(0.0, if for_fingers { 3.0 } else { 0.0 }));
    let palette = Palette::of(ui);
    let (groove, raised) =
        if ui.visuals().dark_mode { (palette.table, palette.hovered) } else { (palette.control, palette.well) };
    ui.painter().rect_filled(track, CORNER + 2, groove);
    let size = vec2((track.width() - 4.0) / choices.len() as f32, track.height() - 4.0);
    let mut clicked = None;
    for (index, (choice, name)) in choices.iter().enumerate() {
        let rect = Rect::from_min_size(track.min + vec2(2.0 + index as f32 * size.x, 2.0), size);
        let target = if for_fingers { Rect::from_x_y_ranges(rect.x_range(), space.y_range()) } else { rect };
        let (response, selected) = (ui.interact(target, id.with(index), Sense::click()), *choice == present);
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, selected, name));
        if selected {
            ui.painter().rect(rect, CORNER, raised, Stroke::new(1.0, palette.line), StrokeKind::Inside);
        }
        focus_ring(ui, &response);
        let font = if selected { bold_font(BODY_SIZE - 0.5) } else { egui::FontId::proportional(BODY_SIZE - 0.5) };
        let colour = if selected || response.hovered() { palette.text } else { palette.quiet_text };
        // A long name shrinks to fit its place.
        let width = ui.painter().layout_no_wrap(name.to_string(), font.clone(), colour).size().x;
        let font = egui::FontId {
            size: (font.size * (rect.width() - 6.0) / width.max(1.0)).floor().clamp(9.0, font.size),
            ..font
        };
        ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, name, font, colour);
        clicked = clicked.or((response.clicked() && !selected).then_some(*choice));
    }
    clicked
}

/// A captioned [`segmented`] control of the full width, which changes the value.
pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, choices: &[(T, &str)]) {
    caption(ui, name);
    *value = segmented(ui, ui.available_width(), *value, choices).unwrap_or(*value);
}

/// A drop-down list of the full width.
pub fn drop_down(ui: &mut Ui, name: &str, shown: &str, entries: impl FnOnce(&mut Ui)) {
    if Screen::of(ui).suits_fingers() {
        return popup::menu(&list_button(ui, name, shown, ui.available_width(), 0.0), name, entries);
    }
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).selected_text(shown).truncate();
    let chevron = |ui: &Ui, rect: Rect, visuals: &egui::style::WidgetVisuals, _open: bool| {
        Icon::Down.paint(ui.painter(), rect.center(), visuals.text_color());
    };
    let entries = |ui: &mut Ui| {
        keep_in_front(ui);
        ui.spacing_mut().item_spacing.y = 2.0;
        entries(ui);
    };
    list.icon(chevron).show_ui(ui, entries).response.accessible_name(name);
}

/// A button like a [`drop_down`]'s, for a list that is more than words. `indent` is left free for a picture.
pub fn list_button(ui: &mut Ui, name: &str, shown: &str, width: f32, indent: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, button_height(ui)), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(shown.into()),
        ..WidgetInfo::labeled(Role::ComboBox, true, name)
    });
    let visuals = ui.style().interact(&response);
    ui.painter().rect(rect, CORNER, visuals.weak_bg_fill, visuals.bg_stroke, StrokeKind::Inside);
    table_cells(
        ui,
        Rect::from_x_y_ranges(rect.left() + indent..=rect.right() - 14.0, rect.y_range()),
        &[(1.0, shown.into())],
    );
    Icon::Down.paint(ui.painter(), rect.right_center() - vec2(13.0, 0.0), visuals.text_color());
    response
}

/// A slider of the full width under a caption that tells its value. Returns whether it moved.
pub fn slider(ui: &mut Ui, name: &str, text: &str, value: &mut u8, range: std::ops::RangeInclusive<u8>) -> bool {
    if Screen::of(ui).suits_fingers() {
        return stepper(ui, name, text, value, range);
    }
    caption(ui, text);
    let slide = |ui: &mut Ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (ui.available_width(), 18.0);
        ui.add(Slider::new(value, range).show_value(false).smart_aim(false)).accessible_name(name).changed()
    };
    ui.scope(slide).inner
}

/// In place of a slider, which a finger would move whenever it began to scroll there.
fn stepper(ui: &mut Ui, name: &str, text: &str, value: &mut u8, range: std::ops::RangeInclusive<u8>) -> bool {
    let (before, row) = (*value, ui.allocate_space(vec2(ui.available_width(), FINGER)).1);
    let words = egui::UiBuilder::new().max_rect(row).layout(egui::Layout::left_to_right(egui::Align::Center));
    ui.new_child(words).label(text);
    let steps =
        [(Icon::Minus, "less", before.checked_sub(1), FINGER + GAP), (Icon::Plus, "more", before.checked_add(1), 0.0)];
    for (icon, way, next, inset) in steps {
        let next = next.filter(|next| range.contains(next));
        let space = Rect::from_min_size(row.right_top() - vec2(FINGER + inset, 0.0), Vec2::splat(FINGER));
        if icon.button_in(ui, space, &format!("{name}: {way}"), next.is_some(), true) {
            *value = next.unwrap_or(before);
        }
    }
    *value != before
}

/// The small name over a control.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
    ui.add_space(-5.0);
}

/// A panel's title over its subtitle, in the height of the button beside them that is called `close`. Says whether that
/// was clicked, or Back pressed.
pub fn titled(ui: &mut Ui, title: &str, subtitle: &str, close: &str) -> bool {
    // The panel's own margin is room enough above it.
    ui.add_space(-4.0);
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), FINGER));
    let (words, corner) = row.split_left_right_at_x(row.right() - FINGER);
    let top = words.top() + if subtitle.is_empty() { 11.0 } else { 2.0 };
    let mut lines = ui.new_child(egui::UiBuilder::new().max_rect(words.with_min_y(top)));
    lines.spacing_mut().item_spacing.y = 0.0;
    for text in [bold(title).size(16.0), RichText::new(subtitle).small().weak()] {
        lines.add(egui::Label::new(text).truncate());
    }
    Icon::Close.button_in(ui, corner, close, true, false) | super::back::closes(ui)
}

/// Small print.
pub fn note(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap())
}

/// Says what something means: in a tooltip for a mouse, and for fingers in small print.
pub fn explain(ui: &mut Ui, response: Response, meaning: &str) {
    if Screen::of(ui).suits_fingers() {
        ui.add_space(-6.0);
        note(ui, meaning);
    } else {
        response.on_hover_text(meaning);
    }
}

/// A sunken area for a list.
pub fn well(ui: &Ui) -> Frame {
    let palette = Palette::of(ui);
    Frame::new().fill(palette.well).stroke(Stroke::new(1.0, palette.line)).corner_radius(CORNER + 2).inner_margin(4)
}

/// A tinted area for something that wants an answer.
pub fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(Palette::of(ui).tint).corner_radius(CORNER + 2).inner_margin(10).show(ui, |ui| {
        ui.take_available_width();
        contents(ui);
    });
}

/// A clickable row of a table. Each cell has its share of the width, and is cut short to fit.
pub fn row(ui: &mut Ui, selected: bool, cells: &[(f32, RichText)]) -> Response {
    row_and_cut_texts(ui, selected, cells).0
}

/// A row of a table, with a tooltip that gives whatever was cut short.
pub fn row_in_full(ui: &mut Ui, selected: bool, cells: &[(f32, RichText)]) -> Response {
    let (response, cut) = row_and_cut_texts(ui, selected, cells);
    if cut.is_empty() { response } else { response.on_hover_text_at_pointer(cut.join("\n")) }
}

/// What stands for a row of a table where its columns have no room: a title with a `result` at its end, over its
/// details. `kept` is left free at the right.
pub fn stacked_row(
    ui: &mut Ui,
    selected: bool,
    [title, result]: [RichText; 2],
    details: &[&str],
    kept: f32,
) -> Response {
    let details: Vec<&str> = details.iter().copied().filter(|detail| !detail.is_empty()).collect();
    let details = RichText::new(details.join(" · ")).small().weak();
    let response = blank_row(ui, STACKED_HEIGHT, selected, [&title, &result, &details]);
    let rect = response.rect.with_max_x(response.rect.right() - kept);
    let result = WidgetText::from(result).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body);
    let end = rect.right() - result.size().x - 8.0;
    let (upper, lower) = rect.shrink2(vec2(0.0, 7.0)).split_top_bottom_at_fraction(0.5);
    let upper = if details.is_empty() { rect } else { upper };
    ui.painter().galley(egui::pos2(end, upper.center().y - result.size().y / 2.0), result, ui.visuals().text_color());
    table_cells(ui, upper.with_max_x(end), &[(1.0, title)]);
    table_cells(ui, lower, &[(1.0, details)]);
    response
}

fn row_and_cut_texts<'a>(ui: &mut Ui, selected: bool, cells: &'a [(f32, RichText)]) -> (Response, Vec<&'a str>) {
    let response = blank_row(ui, row_height(ui), selected, cells.iter().map(|(_, text)| text));
    let cut = table_cells(ui, response.rect, cells);
    (response, cut)
}

/// A row's background, and its `texts` for screen readers.
fn blank_row<'a>(
    ui: &mut Ui,
    height: f32,
    selected: bool,
    texts: impl IntoIterator<Item = &'a RichText> + Clone,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let spoken = || Vec::from_iter(texts.clone().into_iter().map(RichText::text).filter(|text| !text.is_empty()));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, spoken().join(", ")));
    highlight(ui, &response, selected);
    if selected {
        let bar = Rect::from_center_size(rect.left_center() + vec2(2.5, 0.0), vec2(3.0, height - 12.0));
        ui.painter().rect_filled(bar, 1.5, Palette::of(ui).accent);
    }
    response
}

/// The names over a table's columns.
pub fn table_head(ui: &mut Ui, columns: &[(f32, &str)]) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 20.0));
    let cells: Vec<_> = columns.iter().map(|(share, name)| (*share, RichText::new(*name).small().weak())).collect();
    table_cells(ui, rect, &cells);
}

/// Returns the texts that did not fit.
pub(super) fn table_cells<'a>(ui: &Ui, rect: Rect, cells: &'a [(f32, RichText)]) -> Vec<&'a str> {
    let (mut left, mut cut) = (rect.left() + 8.0, Vec::new());
    for (share, text) in cells {
        let width = share * (rect.width() - 8.0);
        let galley =
            WidgetText::from(text.clone()).into_galley(ui, Some(TextWrapMode::Truncate), width - 6.0, TextStyle::Body);
        cut.extend(galley.elided.then(|| text.text()));
        ui.painter().galley(
            egui::pos2(left, rect.center().y - galley.size().y / 2.0),
            galley,
            ui.visuals().text_color(),
        );
        left += width;
    }
    cut
}

/// The background of something in a list.
pub fn highlight(ui: &Ui, response: &Response, selected: bool) {
    let palette = Palette::of(ui);
    if selected || response.hovered() && response.sense.senses_click() {
        ui.painter().rect_filled(response.rect, CORNER - 1, if selected { palette.tint } else { palette.control });
    }
    focus_ring(ui, response);
}

pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, CORNER, Stroke::new(1.5, Palette::of(ui).accent), StrokeKind::Inside);
    }
}

/// Marks something as done, or as switched on.
pub fn tick(ui: &Ui, centre: Pos2) {
    let points = [vec2(-5.0, 0.0), vec2(-1.5, 3.5), vec2(5.0, -4.0)].map(|point| centre + point);
    ui.painter().add(Shape::line(points.to_vec(), Stroke::new(2.0, Palette::of(ui).accent)));
}

/// A button that stays down. It is then outlined and bold, and not only tinted.
pub fn toggle(ui: &Ui, text: &str, is_on: bool) -> Button<'static> {
    let outline = Stroke::new(1.5, Palette::of(ui).accent);
    if is_on {
        Button::new(bold(text).size(BODY_SIZE - 0.5)).selected(true).stroke(outline)
    } else {
        Button::new(text.to_owned())
    }
}

/// A small disc in a side's colour.
pub fn token(ui: &Ui, centre: Pos2, radius: f32, side: Side) {
    // On a patch of board, because either colour alone is lost against one of the themes.
    let patch = Rect::from_center_size(centre, Vec2::splat(2.6 * radius));
    ui.painter().rect_filled(patch, 0.6 * radius, Color32::from_rgb(158, 122, 88));
    ui.painter().circle_filled(centre, 0.9 * radius, side_colour(side));
}

pub fn side_colour(side: Side) -> Color32 {
    match side {
        Side::Dark => Color32::from_rgb(40, 34, 33),
        Side::Pale => Color32::from_rgb(250, 242, 222),
    }
}

/// Has screen readers speak the text whenever it changes.
pub fn announce(ui: &Ui, name: &str, text: &str) {
    let response =
        ui.interact(Rect::from_min_size(ui.max_rect().min, Vec2::ZERO), egui::Id::unique(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
    ui.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}
