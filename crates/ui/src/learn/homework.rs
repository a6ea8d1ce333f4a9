//! The player's homework, at the top of the overview.

use app::club::summary;
use app::learn::{Given, Learn};
use egui::{Button, Label, Ui, vec2};

use crate::kit::theme::bold;
use crate::kit::widgets::{button_in, card, note, parts, primary};
use crate::panels::command::{Command, Commands};
use crate::panels::exercise::Wording;
use crate::panels::homework_marks;

pub fn show(ui: &mut Ui, learn: &Learn, commands: &mut Commands) {
    for given in learn.homework() {
        ui.push_id(given.assignment.homework.id, |ui| card(ui, |ui| one(ui, given, commands)));
    }
}

fn one(ui: &mut Ui, given: &Given, commands: &mut Commands) {
    let (homework, tally, has_more) = (&given.assignment.homework, given.tally(), given.has_task_from(0));
    ui.spacing_mut().item_spacing.y = 4.0;
    note(ui, format!("Your homework · {} · {}", homework.game.title(), summary(homework)));
    ui.add(Label::new(bold(&homework.title).size(18.0)).truncate());
    ui.label(match tally.done {
        _ if tally.is_finished() => format!("All done, with {} right first time.", tally.right),
        _ if !has_more => format!("{tally} done. The rest is not in this version of Leapstone."),
        _ => format!("{tally} done."),
    });
    let (_, space) = ui.allocate_space(vec2(ui.available_width(), 18.0));
    homework_marks::paint(ui, space, &given.marks);
    let can_send = given.assignment.is_received && tally.done > 0;
    if !has_more && !can_send {
        return;
    }
    let spare = (ui.available_width() / 176.0 - f32::from(has_more) - f32::from(can_send)).max(0.0);
    let [go_on, send, _] = parts(ui, [has_more.into(), can_send.into(), spare]);
    if button_in(ui, go_on, true, primary(ui, if tally.done == 0 { "Start homework" } else { "Go on with it" })) {
        commands.ask(Command::DoHomework(homework.id));
    }
    let command = Command::SendResult(homework.id);
    if button_in(ui, send, true, if has_more { Button::new(command.name()) } else { primary(ui, command.name()) }) {
        commands.ask(command);
    }
}

/// An exercise that is homework says so, and leads on to the next task.
pub fn reword(learn: &Learn, wording: Wording, is_last_step: bool) -> Wording {
    let Some((given, task)) = learn.open_task().filter(|_| is_last_step) else { return wording };
    let next = if given.has_task_from(task + 1) { "Next task" } else { "Finish" };
    let subtitle = format!("Homework, {} of {}", task + 1, given.marks.len());
    Wording { subtitle, next, skip: "Later", afterword: "", ..wording }
}
