//! Set-up positions as a sheet of problems, with the answers on pages of their own at the end.

use super::NoProblems;
use super::game_page::{name_of, variation};
use super::html::{NAMES, Page, note, text};
use crate::coach::problems::{Aim, Problem};
use crate::engine::{Engine, Stop};
use crate::record::{NodeId, Record};

/// No more of the engine's line is printed, since its far end is the least sure.
const PLIES_GIVEN: usize = 15;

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
        answers += &format!("<p><b>{count}.</b>{name} {}</p>\n", answer(&record, &problem));
    }
    let body = format!(
        "<h1>{}</h1>\n<section class=\"problems\">\n{figures}</section>\n\
         <section class=\"answers\"><h1>Answers</h1><div>\n{answers}</div></section>\n",
        text(title)
    );
    if count == 0 { Err(NoProblems) } else { Ok(page.finish(title, &body)) }
}

fn answer(record: &Record, problem: &Problem) -> String {
    let remark = note(record.comment(NodeId::ROOT));
    if let Some(first) = record.next(NodeId::ROOT).filter(|_| !problem.solution.is_empty()) {
        return format!("{remark} {}", variation(record, first));
    }
    let mut line = Record::new(problem.start);
    problem.engine_line.iter().take(PLIES_GIVEN).try_fold(NodeId::ROOT, |at, step| line.add(at, *step).ok());
    let moves = line.next(NodeId::ROOT).map(|first| variation(&line, first)).unwrap_or_default();
    let verdict = match problem.aim {
        _ if !problem.is_confirmed => ". Its search did not confirm the result".to_owned(),
        Aim::Win => format!(", and {} wins", NAMES.of(problem.start.game(), problem.solver)),
        Aim::Draw => ", and finds no win for either side".to_owned(),
        Aim::Best => String::new(),
    };
    let correction = if problem.is_corrected { " The file gives another result, but best play does not." } else { "" };
    format!("{remark} Leapstone plays {moves}{verdict}.{correction}")
}
