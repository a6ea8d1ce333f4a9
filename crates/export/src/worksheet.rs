//! Set-up positions as a sheet of problems, with the answers on pages of their own at the end.

use coach::problems::{Aim, Playout, Problem};
use engine::{Engine, is_ending};
use record::{NodeId, Record};
use rules::Stop;

use super::NoProblems;
use super::game_page::{name_of, variation};
use super::html::{NAMES, Page, note, text};

pub(super) fn write(
    title: &str,
    records: impl Iterator<Item = Record>,
    engine: &mut Engine,
    stop: &Stop,
) -> Result<String, NoProblems> {
    let (mut page, mut figures, mut answers, mut count) = (Page::default(), String::new(), String::new(), 0);
    for record in records.filter(Record::is_set_up) {
        let Some(problem) = Problem::of(engine, &record, stop) else { continue };
        count += 1;
        figures += &page.figure(record.start(), &format!("<b>{count}.</b> {}", problem.task(NAMES)));
        // A problem's name may give its idea away, so it stands with the answer.
        let name = name_of(&record).map(|name| format!(" <i>{name}</i><br>")).unwrap_or_default();
        answers += &format!("<p><b>{count}.</b>{name} {}</p>\n", answer(&record, &problem, engine, stop));
    }
    let body = format!(
        "<h1>{}</h1>\n<section class=\"problems\">\n{figures}</section>\n\
         <section class=\"answers\"><h1>Answers</h1><div>\n{answers}</div></section>\n",
        text(title)
    );
    if count == 0 { Err(NoProblems) } else { Ok(page.finish(title, &body)) }
}

/// The file's solution, unless a move of it is proved wrong, and otherwise the engine's.
fn answer(record: &Record, problem: &Problem, engine: &mut Engine, stop: &Stop) -> String {
    let (remark, flaw) = (note(record.comment(NodeId::ROOT)), problem.flaw(engine, stop));
    if let Some(first) = record.next(NodeId::ROOT).filter(|_| !problem.solution.is_empty() && flaw.is_none()) {
        return format!("{remark} {}", variation(record, first));
    }
    let played = problem.play_out(engine, stop).and_then(|playout| describe(problem, &playout));
    let played = played.unwrap_or_else(|| "Leapstone did not find the solution.".to_owned());
    let correction = match flaw {
        Some(step) => format!(" The file's solution fails at {step}."),
        None if problem.is_corrected => " The file gives another result, but best play does not.".to_owned(),
        None => String::new(),
    };
    format!("{remark} {played}{correction}")
}

fn describe(problem: &Problem, playout: &Playout) -> Option<String> {
    let mut line = Record::new(problem.start);
    playout.moves.iter().try_fold(NodeId::ROOT, |at, step| line.add(at, *step).ok());
    let verdict = match problem.aim {
        Aim::Best => String::new(),
        _ if !playout.is_confirmed => ". Its search did not confirm the result".to_owned(),
        Aim::Win => format!(", and {} wins", NAMES.of(problem.start.game(), problem.solver)),
        Aim::Draw if is_ending(&problem.start) => ", and it is a draw".to_owned(),
        Aim::Draw => ", and finds no win for either side".to_owned(),
    };
    Some(format!("Leapstone plays {}{verdict}.", variation(&line, line.next(NodeId::ROOT)?)))
}
