//! One piece of homework: who has done what, and the ways to hand it out.

use app::club::{Class, Clubroom, worksheet};
use club::homework::{Assignment, Tally};
use club::{Event, Id};
use egui::{Rect, RichText, Ui};
use record::sort_key;

use super::Place;
use super::parts::{body, everyone, foot, tick_names};
use crate::kit::screen::Screen;
use crate::kit::widgets::{link, note, row, stacked_row, table_head, well};
use crate::panels::command::{Command, Commands};
use crate::panels::homework_marks;

const COLUMNS: [(f32, &str); 4] = [(0.32, "Name"), (0.12, "Done"), (0.16, "Right first time"), (0.4, "Each task")];

/// Such as "3 of 16 finished".
pub fn progress(assignment: &Assignment, class: &Class) -> String {
    let has_finished = |name: &&String| Tally::of(&class.marks(assignment, name)).is_finished();
    match assignment.names.len() {
        0 => String::new(),
        all => format!("{} of {all} finished", assignment.names.iter().filter(has_finished).count()),
    }
}

pub fn show(ui: &mut Ui, id: Id, room: &mut Clubroom, commands: &mut Commands) -> Option<Place> {
    let (assignment, class) = room.club().assignment(id).zip(room.class())?;
    body(ui, 1, |ui| {
        ui.label(match progress(assignment, class) {
            progress if progress.is_empty() => "Nobody here has it. Print it, hand out its link, or assign it.".into(),
            progress => format!("{progress}. They find it in Learn, under their own name."),
        });
        const PASTE: &str = "Paste a result that was sent back";
        if Command::Paste.is_offered(ui) && link(ui, PASTE, PASTE) {
            commands.ask(Command::Paste);
        }
        if !assignment.names.is_empty() {
            note(ui, "A full dot was right first time, and a ring was not.");
            well(ui).show(ui, |ui| table(ui, assignment, class));
        }
    });
    let is_removed = assignment.is_removed;
    let buttons = [if is_removed { "Bring back" } else { "Remove" }, "Names…", "Link…", "Print"];
    match foot(ui, buttons.map(|name| (name, true)), None)? {
        0 => {
            room.add(Event::Removed(id, !is_removed));
            (!is_removed).then_some(Place::AllHomework)
        }
        1 => Some(Place::Assign(id)),
        2 => Some(Place::Link(id)),
        _ => {
            commands.extend(worksheet(&assignment.homework).map(Command::Print));
            None
        }
    }
}

fn table(ui: &mut Ui, assignment: &Assignment, class: &Class) {
    let (is_stacked, mut names) = (Screen::of(ui).is_compact(), Vec::from_iter(&assignment.names));
    names.sort_by_cached_key(|name| sort_key(name));
    ui.spacing_mut().item_spacing.y = 0.0;
    if !is_stacked {
        table_head(ui, &COLUMNS);
    }
    for name in names {
        let marks = class.marks(assignment, name);
        let (tally, sent) = (Tally::of(&marks), if assignment.has_report_from(name) { " (by link)" } else { "" });
        let (name, done) = (RichText::new(format!("{name}{sent}")), RichText::new(tally.to_string()));
        let done = if tally.done == 0 { done.weak() } else { done };
        let space: Rect = if is_stacked {
            let rect = stacked_row(ui, false, [name, done], &[" "], 0.0).rect.shrink(8.0);
            rect.with_min_y(rect.center().y)
        } else {
            let right = if tally.done == 0 { String::new() } else { tally.right.to_string() };
            let cells = [(COLUMNS[0].0, name), (COLUMNS[1].0, done), (COLUMNS[2].0, right.into())];
            let rect = row(ui, false, &cells).rect;
            rect.with_min_x(rect.right() - COLUMNS[3].0 * (rect.width() - 8.0))
        };
        homework_marks::paint(ui, space, &marks);
    }
}

pub fn assign(ui: &mut Ui, id: Id, room: &mut Clubroom) -> Option<Place> {
    let (assignment, mut change) = (room.club().assignment(id)?, None);
    body(ui, 1, |ui| {
        change = tick_names(ui, &everyone(room.class(), assignment.names.iter()), true, |name| assignment.is_for(name));
    });
    change.into_iter().for_each(|(names, is_given)| room.add(Event::Assigned(id, names, is_given)));
    foot(ui, [("Done", true)], Some(0)).map(|_| Place::Homework(id))
}
