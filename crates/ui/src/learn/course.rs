//! The course, as a path for each chapter: a picture for every lesson, and a medal at its end. Nothing is locked.

use std::f32::consts::PI;

use app::learn::{Activity, Learn};
use coach::exercise::Goal;
use coach::lessons::{Chapter, Lesson};
use egui::text::LayoutJob;
use egui::{Align, Align2, FontId, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::lists::heading;
use super::tallies;
use crate::kit::theme::{Palette, bold_font};
use crate::kit::widgets::{focus_ring, meter, note, well};
use crate::panels::milestone::{medal, tick_badge};
use crate::panels::picture;

/// The least room for a lesson, with its picture and two rows of its name.
const PLACE: Vec2 = vec2(96.0, 124.0);
const PICTURE: f32 = 68.0;
const ABOVE_PICTURE: f32 = 12.0;
/// At each side, for the path to turn in.
const VERGE: f32 = 10.0;

pub fn show(ui: &mut Ui, learn: &Learn) -> Option<Activity> {
    let (done, all) = tallies::lessons(learn);
    note(ui, format!("{done} of {all} lessons finished. Take them in any order."));
    meter(ui, done as f32 / all.max(1) as f32);
    let mut chosen = None;
    for (number, chapter) in (1..).zip(&learn.course().chapters) {
        let (done, all) =
            (chapter.lessons.iter().filter(|lesson| learn.is_done(lesson)).count(), chapter.lessons.len());
        heading(ui, &format!("{number}. {}", chapter.title), &format!("{done} of {all}"));
        chosen = chosen.or(well(ui).show(ui, |ui| path(ui, learn, chapter, done == all)).inner);
    }
    chosen.map(Activity::Lesson)
}

/// It runs from left to right, and turns back at the end of each row.
fn path(ui: &mut Ui, learn: &Learn, chapter: &'static Chapter, is_finished: bool) -> Option<&'static Lesson> {
    let (count, width) = (chapter.lessons.len(), ui.available_width());
    // The medal has a place too, and the rows are made as even as can be.
    let rows = (count + 1).div_ceil((((width - 2.0 * VERGE) / PLACE.x) as usize).max(1));
    let columns = (count + 1).div_ceil(rows);
    let (_, area) = ui.allocate_space(vec2(width, rows as f32 * PLACE.y));
    let size = vec2((width - 2.0 * VERGE) / columns as f32, PLACE.y);
    let place = |nth: usize| {
        let (row, along) = (nth / columns, nth % columns);
        let column = if row.is_multiple_of(2) { along } else { columns - 1 - along };
        Rect::from_min_size(area.min + vec2(VERGE, 0.0) + size * vec2(column as f32, row as f32), size)
    };
    let palette = Palette::of(ui);
    for (nth, lesson) in chapter.lessons.iter().enumerate() {
        let (from, to) = (middle_of_picture(place(nth)), middle_of_picture(place(nth + 1)));
        let outwards = if (nth / columns).is_multiple_of(2) { 1.0 } else { -1.0 };
        let points = if (nth + 1).is_multiple_of(columns) {
            turn(from, to, outwards * (size.x + VERGE) / 2.0)
        } else {
            vec![from, to]
        };
        ui.painter().line(points, Stroke::new(4.0, if learn.is_done(lesson) { palette.accent } else { palette.line }));
    }
    let end = middle_of_picture(place(count));
    medal(ui, end, 26.0, is_finished);
    if is_finished {
        ui.painter().text(end + vec2(0.0, 42.0), Align2::CENTER_TOP, "Finished", bold_font(12.0), palette.text);
    }
    let mut chosen = None;
    for (nth, lesson) in chapter.lessons.iter().enumerate() {
        chosen = chosen.or(stop(ui, place(nth), learn, lesson).then_some(lesson));
    }
    chosen
}

fn middle_of_picture(place: Rect) -> Pos2 {
    place.center_top() + vec2(0.0, ABOVE_PICTURE + PICTURE / 2.0)
}

/// The way down to the next row, which swings `out` to the side to clear the lesson's name.
fn turn(from: Pos2, to: Pos2, out: f32) -> Vec<Pos2> {
    const RADIUS: f32 = 16.0;
    let bend = |centre: Pos2, start: f32| {
        let angles = (0..=8).map(move |step| start + step as f32 * PI / 16.0);
        angles.map(move |angle| centre + RADIUS * vec2(out.signum() * angle.sin(), -angle.cos()))
    };
    let inside = out - RADIUS * out.signum();
    let bends = bend(from + vec2(inside, RADIUS), 0.0).chain(bend(to + vec2(inside, -RADIUS), PI / 2.0));
    [from].into_iter().chain(bends).chain([to]).collect()
}

/// One lesson on the path. Says whether it was chosen.
fn stop(ui: &Ui, place: Rect, learn: &Learn, lesson: &Lesson) -> bool {
    let (is_done, is_next) = (learn.is_done(lesson), learn.next_lesson().is_some_and(|next| next.id == lesson.id));
    let response = ui.interact(place, ui.scope_id().with(&lesson.id), Sense::click());
    let state = if is_done {
        ", finished"
    } else if is_next {
        ", next"
    } else {
        ""
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}{state}", lesson.title)));
    if !ui.is_rect_visible(place) {
        return response.clicked();
    }
    focus_ring(ui, &response);
    let (palette, painter) = (Palette::of(ui), ui.painter());
    let frame = Rect::from_center_size(middle_of_picture(place), Vec2::splat(PICTURE));
    let frame = frame.expand(if response.hovered() { 2.0 } else { 0.0 });
    if let Some(exercise) = lesson.steps.first().and_then(|step| step.exercise(learn.kind()).ok()) {
        // Only a line that the lesson itself shows, so that no answer is given away.
        let shown = if let Goal::Watch(line) = &exercise.goal { &line[..] } else { &[] };
        picture::paint(painter, frame, &exercise.start, shown);
    }
    if is_done {
        painter.circle_filled(frame.right_bottom() - vec2(2.0, 6.0), 13.0, palette.well);
        tick_badge(ui, frame.right_bottom() - vec2(2.0, 6.0), 11.0);
    } else if is_next {
        painter.rect_stroke(frame.expand(1.5), 10.0, (3.0, palette.accent), StrokeKind::Outside);
        let tag = Rect::from_center_size(frame.center_top() - vec2(0.0, 2.0), vec2(42.0, 17.0));
        painter.rect_filled(tag, 8.5, palette.accent);
        painter.text(tag.center(), Align2::CENTER_CENTER, "Next", bold_font(11.0), palette.on_accent);
    }
    let font = if is_next { bold_font(12.0) } else { FontId::proportional(12.0) };
    let mut name = LayoutJob::simple(lesson.title.clone(), font, palette.text, place.width() - 12.0);
    (name.halign, name.wrap.max_rows) = (Align::Center, 2);
    painter.galley(middle_of_picture(place) + vec2(0.0, PICTURE / 2.0 + 7.0), painter.layout_job(name), palette.text);
    response.clicked()
}
