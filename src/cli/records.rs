//! `games` and `convert`: files of games, read.

use std::fmt::Write as _;
use std::io::Write;

use clap::Args;
use engine::Engine;
use export::Format;
use indicatif::{ProgressBar, ProgressIterator};
use record::{Collection, Game, GameResult, Problem, Record, Sought};
use rules::{Position, Rules, Stop};

use super::arguments::{FileArguments, check_position, read_position_among};
use super::failure::{Failure, tell};
use super::tables::user_tables_with_progress;

/// In a file that looks like another game, this many faulty games among sound ones are still told of one by one.
const FEW_FAULTS: usize = 3;

#[derive(Args)]
pub(super) struct Games {
    #[command(flatten)]
    file: FileArguments,
    /// List only the games whose main line reaches this position
    #[arg(long, value_name = "F")]
    reaching: Option<String>,
    /// Let --reaching find the position with the colours reversed too
    #[arg(long, requires = "reaching")]
    either_colour: bool,
}

impl Games {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        self.reaching.as_deref().map_or(Ok(()), check_position)?;
        let mut reaching =
            self.reaching.as_deref().map(|fen| Reaching { fen, either_colour: self.either_colour, read: Vec::new() });
        let (mut text, mut number) = (String::new(), 0);
        let (_, faults) = read_checked(&self.file, |game, result| {
            number += 1;
            // Writing to a string cannot fail.
            let _ = match &game.record {
                Some(record) if reaching.as_mut().is_none_or(|reaching| reaching.is_in(record)) => {
                    let end = record.end();
                    writeln!(text, "{number}\t{}\t{}\t{}", record.ply(end), record.result_text(), record.position(end))
                }
                None if reaching.is_none() => writeln!(text, "{number}\t0\t{result}\t-"),
                _ => Ok(()),
            };
        })?;
        reaching.map_or(Ok(()), Reaching::check)?;
        out.write_all(text.as_bytes())?;
        faults.report()
    }
}

/// A position to look for. What its squares mean depends on each game's rules.
struct Reaching<'a> {
    fen: &'a str,
    either_colour: bool,
    /// Under each of the rules that have been met.
    read: Vec<(Rules, Result<Position, String>)>,
}

impl Reaching<'_> {
    fn under(&mut self, rules: Rules) -> Option<Position> {
        if self.read.iter().all(|(known, _)| *known != rules) {
            self.read.push((rules, read_position_among(rules, self.fen)));
        }
        self.read.iter().find(|(known, _)| *known == rules)?.1.clone().ok()
    }

    fn is_in(&mut self, record: &Record) -> bool {
        let either_colour = self.either_colour;
        let sought = self.under(record.rules()).map(|position| Sought { either_colour, ..Sought::position(position) });
        sought.is_some_and(|sought| sought.first_in(record).is_some())
    }

    /// It is at fault only if it is a position in none of the games.
    fn check(self) -> Result<(), Failure> {
        let best = self
            .read
            .into_iter()
            .map(|(_, read)| read.map(drop))
            .reduce(|first, next| first.or_else(|fault| next.or(Err(fault))));
        best.unwrap_or(Ok(())).map_err(Failure::Input)
    }
}

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    file: FileArguments,
    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "pdn")]
    to: Format,
    /// The heading of a page or a worksheet [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Convert {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (games, faults) = read_checked(&self.file, |_, _| {})?;
        let stem =
            self.file.path.file_stem().filter(|stem| *stem != "-").map(|stem| stem.to_string_lossy().into_owned());
        let title = self.title.or(stem).unwrap_or_else(|| "Games".to_owned());
        let bar = if self.to.is_page() { ProgressBar::new(games.count() as u64) } else { ProgressBar::hidden() };
        // Only PDN has a place for the text of a game that cannot be read.
        let records: Box<dyn Iterator<Item = _>> = match self.to {
            Format::Pdn => Box::new(games.whole_records()),
            _ => Box::new((0..games.count()).progress_with(bar).filter_map(|index| games.record(index))),
        };
        match self.to.write(&title, records, &mut Engine::with_tables(user_tables_with_progress()), &Stop::new()) {
            Ok(bytes) => out.write_all(&bytes).map_err(Failure::from).and_then(|()| faults.report()),
            Err(nothing) => faults.report().and(Err(Failure::Input(format!("{}: {nothing}", self.file.name())))),
        }
    }
}

/// What was wrong with a file, to be told after the results.
#[derive(Default)]
pub(super) struct Faults {
    name: String,
    problems: String,
    first: Option<Problem>,
    faulty: usize,
    count: usize,
    doubt: Option<String>,
}

/// Shows each game to `visit`. Nothing is to be printed until this has found the file to be of our games.
pub(super) fn read_checked(
    file: &FileArguments,
    mut visit: impl FnMut(&Game, GameResult),
) -> Result<(Collection, Faults), Failure> {
    let mut faults = Faults { name: file.name(), ..Faults::default() };
    let games = file.read(|game, result| {
        visit(game, result);
        faults.faulty += usize::from(game.is_faulty());
        for problem in &game.problems {
            let _ = writeln!(faults.problems, "{}: {problem}", if problem.is_fault() { "error" } else { "warning" });
            faults.first = faults.first.take().or_else(|| problem.is_fault().then(|| problem.clone()));
        }
    })?;
    (faults.count, faults.doubt) = (games.count(), games.doubt().map(str::to_owned));
    Ok((games, faults))
}

impl Faults {
    pub fn report(self) -> Result<(), Failure> {
        let Faults { name, problems, first, faulty, count, doubt } = self;
        // The faults of a file of another game all have one cause, so one of them will do.
        if let Some((doubt, first)) = doubt.as_ref().zip(first).filter(|_| faulty == count || faulty > FEW_FAULTS) {
            return Err(Failure::Input(format!("{name}: {doubt}. The first fault is in {first}")));
        }
        if !problems.is_empty() {
            tell(problems.trim_end());
        }
        match (doubt, faulty) {
            (Some(doubt), _) => Err(Failure::Input(format!("{name}: {doubt}"))),
            (None, 0) => Ok(()),
            (None, _) => Err(Failure::Input(format!("{name}: faults in {faulty} of {count} games"))),
        }
    }
}
