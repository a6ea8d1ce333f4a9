//! Reading PDN as people write it.
//!
//! `preamble` finds where a game starts, `split` cuts it into tokens with the help of `scan`, `kind` tells what game
//! it is, and `replay` plays it through. Each step takes time in proportion to the text.

mod kind;
mod preamble;
mod problems;
mod replay;
mod scan;
mod split;

use std::borrow::Cow;
use std::ops::Range;

pub(super) use kind::{game_of_fen, kind_of_fen};
pub use problems::Problem;

use super::model::escape::read_value;
use super::model::tags::{is_derived, standard_name};
use super::model::{GameResult, Record};
use crate::engine::{GameKind, Side};
use kind::NoStart;
use replay::Replay;
use scan::Atom;
use split::{Draft, Kind};

/// A game that goes wrong within this many plies is illegal from its first moves.
const FIRST_MOVES: usize = 6;

/// One game of a file, as far as it could be read.
///
/// ```
/// use leapstone::record::Collection;
///
/// let game = "11-15 23-19 9-15".parse::<Collection>()?.game(0).ok_or("no game")?;
/// assert!(game.is_faulty() && game.problems[0].to_string().contains("9-15 is illegal"));
/// assert_eq!(game.record.ok_or("no legal start")?.main_line().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its legal part. There is none if it is another kind of game, or if its start is impossible.
    pub record: Option<Record>,
    /// Its faults and warnings, in the order of the file.
    pub problems: Vec<Problem>,
}

impl Game {
    /// Whether any of its problems is a fault.
    pub fn is_faulty(&self) -> bool {
        self.problems.iter().any(Problem::is_fault)
    }
}

/// Where a game stands in its text.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub span: Range<usize>,
    /// Of its start, from 1.
    pub line: usize,
}

/// A game, with what its collection wants to know of it.
pub(super) struct Reading<'a> {
    pub game: Game,
    pub place: Place,
    pub result: GameResult,
    pub other_kind: Option<String>,
    /// If it is illegal from its first moves, how many plies are legal.
    pub fails_after: Option<usize>,
    draft: Draft<'a>,
}

impl Reading<'_> {
    pub fn tag(&self, name: &str) -> Cow<'_, str> {
        read_value(self.draft.tag(name).map_or("", |(_, value)| value))
    }
}

/// Every game of the text, in order.
pub(super) fn games(text: &str) -> impl Iterator<Item = Reading<'_>> {
    let mut finder = preamble::Finder::new(text);
    let (mut last, mut number) = (Place { span: 0..0, line: 1 }, 0);
    std::iter::from_fn(move || {
        let start = finder.next_start(last.span.end)?;
        number += 1;
        let reading = game_at(text, start, last.line + scan::line_ends(&text[last.span.start..start]), number);
        last = reading.place.clone();
        // Step on by at least one character, so that a game of no length cannot be found for ever.
        last.span.end = last.span.end.max(text.ceil_char_boundary(start + 1));
        Some(reading)
    })
}

/// The game with this number, which starts at this offset and line.
pub(super) fn game_at(text: &str, start: usize, line: usize, number: usize) -> Reading<'_> {
    let mut draft = split::draft_at(text, start);
    let result = result(&mut draft);
    let (mut record, mut other_kind, mut fails_after) = (None, None, None);
    match record_of(text, &mut draft) {
        Ok((mut read, is_whole)) => {
            read.set_result(result);
            fails_after = (!is_whole).then(|| read.ply(read.end())).filter(|plies| *plies < FIRST_MOVES);
            let is_suspect = fails_after.is_some() && read.game() == GameKind::Checkers;
            other_kind = is_suspect.then(|| kind::kind_of_moves(text, &draft)).flatten().map(String::from);
            record = Some(read).filter(|_| other_kind.is_none());
        }
        Err(NoStart::OtherKind(kind)) => other_kind = Some(kind),
        Err(NoStart::Bad(at, fault)) => draft.problems.fault(at, || fault),
    }
    let mut problems = std::mem::take(&mut draft.problems);
    if let Some(kind) = &other_kind {
        problems = problems::Problems::default();
        problems.fault(start, || format!("this is another game, {kind}, and is not read"));
    }
    let game = Game { record, problems: problems.located(text, number, (start, line)) };
    Reading { game, place: Place { span: draft.span.clone(), line }, result, other_kind, fails_after, draft }
}

/// The record, and whether its main line was played to the end.
fn record_of(text: &str, draft: &mut Draft) -> Result<(Record, bool), NoStart> {
    let mut start = kind::start(text, draft)?;
    // A position set up before the first move is the start.
    let is_step = |kind: Kind| matches!(kind, Kind::Move | Kind::Setup | Kind::Variation(_));
    let first = draft.tokens.iter().position(|token| is_step(token.kind));
    if let Some(setup) = first.filter(|first| draft.tokens[*first].kind == Kind::Setup && draft.tag("FEN").is_none()) {
        let span = draft.tokens.remove(setup).span();
        start = kind::set_up(start.rules(), &text[span.clone()], span.start, &mut draft.problems)?;
    }
    let mut record = Record::new(start);
    let tags = draft.tags.iter().filter(|(_, tag)| !is_derived(tag.name, start.game()));
    record.tags = tags.map(|(_, tag)| (standard_name(tag.name), read_value(tag.value).into_owned())).collect();
    let mut replay = Replay { text, record, problems: &mut draft.problems };
    let is_whole = replay.main_line(&draft.tokens);
    Ok((replay.record, is_whole))
}

/// A Result tag that gives a result outranks the terminator.
fn result(draft: &mut Draft) -> GameResult {
    let tagged = draft.tag("Result").map_or(GameResult::Unknown, |(at, value)| match scan::atom(value) {
        (Atom::Result(result), _) => result,
        _ => match value.to_lowercase().trim_end_matches('.') {
            "draw" | "drawn" | "=" => GameResult::Draw,
            "black wins" | "black won" => GameResult::Win(Side::Dark),
            "white wins" | "white won" => GameResult::Win(Side::Pale),
            _ => {
                draft.problems.warn(at, || format!("\"{}\" is not a result", problems::excerpt(value)));
                GameResult::Unknown
            }
        },
    });
    if tagged == GameResult::Unknown { draft.terminator.unwrap_or_default() } else { tagged }
}
