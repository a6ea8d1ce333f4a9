//! A problem from the open collection, as an exercise.

use app::common::Drill;
use app::study::Study;
use coach::problems::Problem;
use egui::{Label, ProgressBar, Sides, Spinner, Ui};

use super::game::title;
use crate::kit::theme::Palette;
use crate::kit::widgets::{link, note};
use crate::panels::command::{Command, Commands};
use crate::panels::exercise::{self, Exit, Wording};

pub fn side(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    if let Some(done) = study.building_tables().filter(|_| study.drill().is_none_or(Drill::is_waiting)) {
        return building_tables(ui, study, done);
    }
    let Some((index, wording)) = study.solving().map(|solving| solving.index).zip(wording(study)) else {
        ui.vertical_centered(|ui| ui.add(Spinner::new()));
        return;
    };
    let Some(drill) = study.drill_mut() else { return };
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
        study.restart_problem();
    }
    let opened = study.list().filter(|_| opens).and_then(|list| list.open(index));
    commands.extend(opened.map(|opened| Command::StudyOpened(Box::new(opened))));
    take_exit(study, exit);
}

fn building_tables(ui: &mut Ui, study: &mut Study, done: f32) {
    let label = |ui: &mut Ui| ui.add(Label::new("Working out this ending…").truncate());
    if Sides::new().shrink_left().show(ui, label, |ui| ui.button("Stop").clicked()).1 {
        study.stop_solving();
    }
    ui.add(ProgressBar::new(done).desired_height(6.0).fill(Palette::of(ui).accent));
    note(ui, "This is done once for each kind of ending. If you stop, it carries on from there next time.");
}

pub fn take_exit(study: &mut Study, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => study.pose_next(),
        Some(Exit::Leave) => study.stop_solving(),
        None => {}
    }
}

fn wording(study: &Study) -> Option<Wording> {
    let (solving, problem) = study.solving().and_then(|solving| Some((solving, solving.problem()?)))?;
    let solved = study.problems().filter(|index| study.is_solved(*index)).count();
    let this_one = if study.is_solved(solving.index) { ", this one too" } else { "" };
    Some(Wording {
        title: title(&solving.record),
        subtitle: format!("No. {} · {solved} of {} solved{this_one}", solving.index + 1, study.problems().count()),
        task: task(study, problem),
        nudge: "There is a better move than that.",
        praise: if solving.is_clean() {
            "You solved it."
        } else {
            "You got there. It gets its tick once you solve it with no hint and no wrong move."
        },
        next: if study.next_unsolved(Some(solving.index)).is_some() { "Next problem" } else { "Finish" },
        skip: "Skip",
        leave: "Stop solving",
        ..Wording::default()
    })
}

fn task(study: &Study, problem: &Problem) -> String {
    let defence = problem
        .first_defence
        .map(|first| format!("{} has played {first}, and it is your move.", study.side_name(!problem.solver)));
    let standing = match problem {
        Problem { is_corrected: true, .. } => Some("The file gives another result, but best play does not."),
        Problem { is_confirmed: false, .. } if problem.solution.is_empty() => {
            Some("The file gives no solution, and the engine does not see this result from here.")
        }
        _ => None,
    };
    let sentences = [Some(format!("{}.", problem.task(study.names))), defence, standing.map(str::to_owned)];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
