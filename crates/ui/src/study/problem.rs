//! A problem from the open collection, as an exercise.

use app::common::Drill;
use app::study::{OpenFile, Problems, Solving};
use coach::problems::Problem;
use egui::{Label, ProgressBar, Sides, Spinner, Ui};
use rules::SideNames;

use super::game::title;
use crate::kit::theme::Palette;
use crate::kit::widgets::{link, note};
use crate::panels::command::{Command, Commands};
use crate::panels::exercise::{self, Exit, Wording};

pub fn side(ui: &mut Ui, problems: &mut Problems, file: &OpenFile, names: SideNames, commands: &mut Commands) {
    if let Some(done) = problems
        .building_tables()
        .filter(|_| problems.solving.as_ref().and_then(Solving::drill).is_none_or(Drill::is_waiting))
    {
        return building_tables(ui, problems, done);
    }
    let Some((index, wording)) = problems.index().zip(wording(problems, file, names)) else {
        ui.vertical_centered(|ui| ui.add(Spinner::new()));
        return;
    };
    let Some(drill) = problems.solving.as_mut().and_then(Solving::drill_mut) else { return };
    let (has_begun, mut restarts, mut opens) = (!drill.game().moves().is_empty(), false, false);
    let exit = exercise::side(ui, drill, &wording, |ui| {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = (egui::vec2(14.0, 2.0), 20.0);
            commands.extend(link(ui, "All problems", "All problems").then_some(Command::ListFile));
            opens = link(ui, "Study it", "Study this problem, with its solution");
            restarts = has_begun && link(ui, "Start again", "Start this problem again");
        });
    });
    if restarts {
        problems.solving.iter_mut().for_each(Solving::restart);
    }
    let opened = file.list().filter(|_| opens).and_then(|list| list.open(index));
    commands.extend(opened.map(|opened| Command::StudyOpened(Box::new(opened))));
    take_exit(problems, file, exit);
}

fn building_tables(ui: &mut Ui, problems: &mut Problems, done: f32) {
    let label = |ui: &mut Ui| ui.add(Label::new("Working out this ending…").truncate());
    if Sides::new().shrink_left().show(ui, label, |ui| ui.button("Stop").clicked()).1 {
        problems.solving = None;
    }
    ui.add(ProgressBar::new(done).desired_height(6.0).fill(Palette::of(ui).accent));
    note(ui, "This is done once for each kind of ending. If you stop, it carries on from there next time.");
}

pub fn take_exit(problems: &mut Problems, file: &OpenFile, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => problems.pose_next(file),
        Some(Exit::Leave) => problems.solving = None,
        None => {}
    }
}

fn wording(problems: &Problems, file: &OpenFile, names: SideNames) -> Option<Wording> {
    let (solving, problem) = problems.solving.as_ref().and_then(|solving| Some((solving, solving.problem()?)))?;
    let solved = file.problems().filter(|index| problems.is_solved(file, *index)).count();
    let this_one = if problems.is_solved(file, solving.index) { ", this one too" } else { "" };
    Some(Wording {
        title: title(&solving.record),
        subtitle: format!("No. {} · {solved} of {} solved{this_one}", solving.index + 1, file.problems().count()),
        task: task(problem, names.of(solving.record.game(), !problem.solver), names),
        nudge: "There is a better move than that.",
        praise: if solving.is_clean() {
            "You solved it."
        } else {
            "You got there. It gets its tick once you solve it with no hint and no wrong move."
        },
        next: if problems.next_unsolved(file, Some(solving.index)).is_some() { "Next problem" } else { "Finish" },
        skip: "Skip",
        leave: "Stop solving",
        ..Wording::default()
    })
}

fn task(problem: &Problem, defender: &str, names: SideNames) -> String {
    let defence = problem.first_defence.map(|first| format!("{defender} has played {first}, and it is your move."));
    let standing = match problem {
        Problem { is_corrected: true, .. } => Some("The file gives another result, but best play does not."),
        Problem { is_confirmed: false, .. } if problem.solution.is_empty() => {
            Some("The file gives no solution, and the engine does not see this result from here.")
        }
        _ => None,
    };
    let sentences = [Some(format!("{}.", problem.task(names))), defence, standing.map(str::to_owned)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
