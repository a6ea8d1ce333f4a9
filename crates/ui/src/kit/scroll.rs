//! Scrolling. Under a finger, a list that scrolls inside a page that scrolls would trap the swipe. So there a [`page`]
//! scrolls as one, with its lists at their full length and its main buttons [`pinned`] below.

use std::ops::Range;

use egui::containers::scroll_area::{DragScroll, ScrollSource};
use egui::{Align, Id, Layout, Rect, ScrollArea, Ui, UiBuilder, UiStackInfo, vec2};

use super::screen::Screen;

const TAG: &str = "page";
/// Between what scrolls and what is pinned.
const GAP: f32 = 8.0;

/// What a page's contents can find out about it.
#[derive(Clone, Copy)]
struct Page {
    /// Holds the height of what is pinned.
    id: Id,
    /// Where that goes.
    foot: Rect,
}

impl Page {
    fn around(ui: &Ui) -> Option<Page> {
        ui.stack().iter().find_map(|outer| outer.tags().get_downcast(TAG).copied())
    }
}

/// Shows the contents in the area. For fingers it fills the rest of `ui`. Returns the height that would show them all.
pub fn page(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui)) -> f32 {
    if !Screen::of(ui).suits_fingers() {
        return area.show(ui, contents).content_size.y;
    }
    let (id, whole) = (ui.scope_id().with(TAG), ui.available_rect_before_wrap());
    let reserved: f32 = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(0.0);
    let (body, foot) = whole.split_top_bottom_at_y((whole.bottom() - reserved).max(whole.top()));
    let info = UiStackInfo::default().with_tag_value(TAG, Page { id, foot });
    let mut inside = ui.new_child(UiBuilder::new().id_salt(TAG).max_rect(body).ui_stack_info(info));
    let source = ScrollSource { drag: DragScroll::Always, ..ScrollSource::default() };
    let shown = area.scroll_source(source).auto_shrink(false).min_scrolled_height(0.0).show(&mut inside, contents);
    ui.advance_cursor_after_rect(whole);
    let taken = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    if (taken - reserved).abs() > 0.5 {
        lay_out_again(ui);
    }
    shown.content_size.y + taken
}

/// Whether this is on a [`page`] for fingers.
pub fn is_on_page(ui: &Ui) -> bool {
    Page::around(ui).is_some()
}

/// For when a size that was taken from the last frame has changed.
pub(super) fn lay_out_again(ui: &Ui) {
    ui.request_discard("a size has changed");
    ui.request_repaint();
}

/// A view's main buttons: at the foot of a finger's page, unless that is taken, and otherwise right here.
pub fn pinned<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let is_free = |page: &Page| ui.data(|data| data.get_temp::<f32>(page.id)).is_none();
    let Some(Page { id, foot }) = Page::around(ui).filter(is_free) else { return contents(ui) };
    let room = Rect::from_min_size(foot.min + vec2(0.0, GAP), vec2(foot.width(), (foot.height() - GAP).max(0.0)));
    let mut inside = ui.new_child(UiBuilder::new().scope_id(id).max_rect(room).layout(Layout::top_down(Align::Min)));
    inside.set_clip_rect(foot.expand(1.0));
    let result = contents(&mut inside);
    ui.data_mut(|data| data.insert_temp(id, inside.min_rect().height() + GAP));
    result
}

/// A part of a view that scrolls in the area, unless it is on a finger's page.
pub fn part<T>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> T) -> T {
    if is_on_page(ui) { ui.scope(contents).inner } else { area.show(ui, contents).inner }
}

/// A [`part`] of so many rows, with no space between them. Only those in view are made.
pub fn rows(ui: &mut Ui, area: ScrollArea, height: f32, count: usize, contents: impl FnOnce(&mut Ui, Range<usize>)) {
    if !is_on_page(ui) {
        area.show_rows(ui, height, count, contents);
        return;
    }
    let (id, all) = ui.allocate_space(vec2(ui.available_width(), height * count as f32));
    let row_at = |y: f32| (((y - all.top()) / height) as usize).min(count);
    let visible = row_at(ui.clip_rect().top())..row_at(ui.clip_rect().bottom() + height);
    let room = all.with_min_y(all.top() + height * visible.start as f32);
    let mut inside = ui.new_child(UiBuilder::new().scope_id(id.with("rows")).max_rect(room));
    inside.skip_ahead_auto_ids(visible.start);
    contents(&mut inside, visible);
}
