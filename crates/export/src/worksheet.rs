//! Set-up positions, or homework, as a sheet of problems, with the answers on pages of their own at the end.

use coach::exercise::Goal;
use coach::lessons::Lesson;
use coach::problems::{Aim, Playout, Problem};
use coach::puzzles::Puzzle;
use engine::{Engine, is_ending};
use record::{NodeId, Record};
use rules::{GameKind, Move, Position, Stop};

use super::NoProblems;
use super::game_page::{name_of, variation};
use super::html::{NAMES, Page, note, text, unusual_rules};

#[derive(Default)]
struct Sheet {
    page: Page,
    figures: String,
    answers: String,
    count: usize,
}

impl Sheet {
    /// `task` and `answer` are markup.
    fn add(&mut self, position: &Position, task: &str, answer: &str) {
        self.count += 1;
        let rules = unusual_rules(position.rules()).map(|rules| format!("{rules}. ")).unwrap_or_default();
        self.figures += &self.page.figure(position, &format!("<b>{}.</b> {rules}{task}", self.count));
        self.answers += &format!("<p><b>{}.</b>{answer}</p>\n", self.count);
    }

    /// `facts` is markup.
    fn finish(self, title: &str, facts: &str) -> Result<String, NoProblems> {
        let Sheet { page, figures, answers, count } = self;
        let body = format!(
            "<div class=\"top\"><h1>{}</h1>\n<p class=\"name\">Name</p></div>\n{facts}\
             <section class=\"problems\">\n{figures}</section>\n\
             <section class=\"answers\"><h1>Answers</h1><div>\n{answers}</div></section>\n",
            text(title)
        );
        if count == 0 { Err(NoProblems) } else { Ok(page.finish(title, &body)) }
    }
}

pub(super) fn write(
    title: &str,
    records: impl Iterator<Item = Record>,
    engine: &mut Engine,
    stop: &Stop,
) -> Result<String, NoProblems> {
    let mut sheet = Sheet::default();
    for record in records.filter(Record::is_set_up) {
        let Some(problem) = Problem::of(engine, &record, stop) else { continue };
        // A problem's name may give its idea away, so it stands with the answer.
        let name = name_of(&record).map(|name| format!(" <i>{name}</i><br>")).unwrap_or_default();
        let answer = format!("{name} {}", answer(&record, &problem, engine, stop));
        sheet.add(record.start(), &problem.task(NAMES), &answer);
    }
    sheet.finish(title, "")
}

/// The lessons' steps in which there is something to find, and then the puzzles. `remark` stands under the title.
pub fn homework_sheet(
    title: &str,
    remark: &str,
    game: GameKind,
    lessons: &[&Lesson],
    puzzles: &[&Puzzle],
) -> Result<String, NoProblems> {
    let mut sheet = Sheet::default();
    let to_play = |start: &Position| format!("{} to play", NAMES.of(game, start.turn()));
    for (lesson, step) in lessons.iter().flat_map(|lesson| lesson.steps.iter().map(move |step| (lesson, step))) {
        let Ok(exercise) = step.exercise(game) else { continue };
        let moves = match &exercise.goal {
            Goal::Watch(_) => continue,
            Goal::Line(moves) => line(exercise.start, moves),
            Goal::OneOf(moves) => Vec::from_iter(moves.iter().map(|step| line(exercise.start, &[*step]))).join(" or "),
            _ => String::new(),
        };
        let task = format!("{}. {}", to_play(&exercise.start), note(&step.say));
        sheet.add(&exercise.start, &task, &format!(" <i>{}</i><br> {moves} {}", text(&lesson.title), note(&step.done)));
    }
    for puzzle in puzzles {
        let aim = match game.features().material_counts {
            true if puzzle.only_holds() => "hold",
            true => "win a piece or the game",
            false => "win",
        };
        let themes = Vec::from_iter(puzzle.themes.iter().map(|theme| theme.title())).join(", ");
        let answer = format!(" <i>{themes}</i><br> {}", line(puzzle.start, &puzzle.solution));
        let task = format!("{} and {aim}. <span class=\"blank\"></span>", to_play(&puzzle.start));
        sheet.add(&puzzle.start, &task, &answer);
    }
    sheet.finish(title, &format!("<p class=\"facts\">{}</p>\n", text(remark)))
}

fn line(start: Position, moves: &[Move]) -> String {
    let mut record = Record::new(start);
    moves.iter().try_fold(NodeId::ROOT, |at, step| record.add(at, *step).ok());
    record.next(NodeId::ROOT).map(|first| variation(&record, first)).unwrap_or_default()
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
    playout.moves.first()?;
    let verdict = match problem.aim {
        Aim::Best => String::new(),
        _ if !playout.is_confirmed => ". Its search did not confirm the result".to_owned(),
        Aim::Win => format!(", and {} wins", NAMES.of(problem.start.game(), problem.solver)),
        Aim::Draw if is_ending(&problem.start) => ", and it is a draw".to_owned(),
        Aim::Draw => ", and finds no win for either side".to_owned(),
    };
    Some(format!("Leapstone plays {}{verdict}.", line(problem.start, &playout.moves)))
}
