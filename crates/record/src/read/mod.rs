//! Reading PDN as people write it.
//!
//! `preamble` finds where a game starts, and `split` cuts it into a `draft` with the help of `scan`. `kind` tells what
//! game it is, `frame` which way round its board lies, and `prose` and `interpretation` which moves are played and which only
//! named. Then `replay` builds its tree. Where `layout` offers another way to read the text, or `boundary`
//! another place to end the game, that is tried as well. `fit` finds the rules of games that name none. Each step takes
//! time in proportion to the text.

mod book;
mod boundary;
mod draft;
mod fit;
mod frame;
mod header;
mod interpretation;
mod kind;
mod layout;
mod notes;
pub(super) mod position;
mod preamble;
mod problems;
mod prose;
mod replay;
mod result;
mod scan;
mod score;
mod split;
mod written;

use std::borrow::Cow;
use std::ops::Range;

use draft::{Draft, Kind};
use frame::Frame;
use kind::NoStart;
use layout::Columns;
use problems::Problems;
use replay::Replay;
use rules::{Position, Rules};
use scan::Tag;
use score::Score;
use serde::{Deserialize, Serialize};
use written::{Notation, View};

use super::model::escape::read_value;
use super::model::{GameResult, Record};

pub(super) use fit::games;
pub use kind::game_of_fen;
pub(super) use kind::{LARGE_BOARD, kind_of_fen, parse_setup};
pub use problems::Problem;
pub(super) use scan::starts_with_blank_line;

/// A game that goes wrong within this many plies is illegal from its first moves.
const FIRST_MOVES: usize = 6;
/// How many boundaries are weighed in one game. The bound keeps reading linear.
const MOST_BOUNDARIES: usize = 12;

/// One game of a file, as far as it could be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Place {
    pub span: Range<usize>,
    /// Of its start, from 1.
    pub line: usize,
    /// What it is played by unless it says otherwise. `None` is American checkers.
    pub assumed: Option<Rules>,
}

/// What a game tells of whether its file is of our games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// It has moves or a position that are legal here.
    Ours,
    /// It has neither, or a start that is impossible in any game.
    Nothing,
    /// It is illegal from its first moves, after this many plies.
    FailsAfter(usize),
    /// It starts from the far side of the board, as most other kinds of draughts do, and then breaks our rules.
    FailsTurned,
    OtherKind(String),
}

/// A game, with what its collection wants to know of it.
pub(super) struct Reading<'a> {
    pub game: Game,
    pub place: Place,
    pub result: GameResult,
    pub evidence: Evidence,
    draft: Draft<'a>,
}

impl Reading<'_> {
    /// The length of the legal part of its main line.
    pub fn plies(&self) -> usize {
        self.game.record.as_ref().map_or(0, |record| record.ply(record.end()))
    }

    /// The value of a tag, or nothing if it is missing or `?`.
    pub fn tag(&self, name: &str) -> Cow<'_, str> {
        let Some(record) = &self.game.record else {
            return read_value(self.draft.tag(name).map_or("", |(_, value)| value));
        };
        let mut named = record.tags().filter(|(known, _)| *known == name);
        named.find(|(_, value)| !draft::is_unknown(value)).map_or("", |(_, value)| value.trim()).into()
    }
}

/// The games of a text from some point on, in order.
#[derive(Clone)]
struct Games<'a> {
    text: &'a str,
    finder: preamble::Finder<'a>,
    /// Of the game before. The next is read by the same rules.
    last: Place,
    number: usize,
}

impl<'a> Games<'a> {
    fn of(text: &'a str) -> Games<'a> {
        Games {
            text,
            finder: preamble::Finder::new(text),
            last: Place { span: 0..0, line: 1, assumed: None },
            number: 0,
        }
    }

    fn assuming(&self, assumed: Option<Rules>) -> Games<'a> {
        Games { last: Place { assumed, ..self.last.clone() }, ..self.clone() }
    }
}

impl<'a> Iterator for Games<'a> {
    type Item = Reading<'a>;

    fn next(&mut self) -> Option<Reading<'a>> {
        let (text, last) = (self.text, &mut self.last);
        let start = self.finder.next_start(last.span.end)?;
        self.number += 1;
        let line = last.line + scan::line_ends(&text[last.span.start..start]);
        let reading = game_at(text, &Place { span: start..start, line, assumed: last.assumed }, self.number);
        *last = reading.place.clone();
        // Step on by at least one character, so that a game of no length cannot be found for ever.
        last.span.end = last.span.end.max(text.ceil_char_boundary(start + 1));
        Some(reading)
    }
}

/// The game with this number, which starts where the place does.
pub(super) fn game_at<'a>(text: &'a str, place: &Place, number: usize) -> Reading<'a> {
    let (start, line, assumed) = (place.span.start, place.line, place.assumed);
    let best_at = |start: usize, boundaries: usize| best_at(text, start, assumed, boundaries);
    let (mut best, mut draft, mut span) = best_at(start, 0);
    let mut doubts = Problems::default();
    for passed in 1..=MOST_BOUNDARIES {
        let Some(boundary) = draft.boundary.filter(|boundary| span.end <= boundary.at) else { break };
        let joined = best_at(start, if passed < MOST_BOUNDARIES { passed } else { split::NO_BOUNDARY });
        if boundary.parts(&best, &best_at(boundary.at, 0).0, &joined.0, &mut doubts) {
            break;
        }
        (best, draft, span) = joined;
    }
    let Attempt { record, result, evidence, mut problems } = best;
    problems.absorb(doubts);
    let game = Game { record, problems: problems.located(text, number, (start, line)) };
    Reading { game, place: Place { span, line, assumed }, result, evidence, draft }
}

/// The best reading of the game that starts at this offset and runs on past this many boundaries, with its span.
fn best_at(text: &str, start: usize, assumed: Option<Rules>, boundaries: usize) -> (Attempt, Draft<'_>, Range<usize>) {
    let mut draft = split::draft_at(text, start, assumed, None, boundaries);
    let (mut best, mut span) = (Attempt::at(text, &mut draft), draft.span.clone());
    if let Some(semicolon) = draft.semicolon.filter(|_| best.problems.has_fault()) {
        let text = &text[..span.end];
        let mut redraft = split::draft_at(text, start, assumed, Some(semicolon.other()), split::NO_BOUNDARY);
        let other = Attempt::at(text, &mut redraft);
        if other.is_better_than(&best) {
            (best, span) = (other, redraft.span);
        }
    }
    let first_move = draft.first_move(text).map(|(at, _)| at).filter(|_| best.record.is_some());
    if let Some(at) = first_move.filter(|at| best.problems.has_fault() || layout::starts_with_row(&text[*at..])) {
        // A column holds one move, or a move and its reply.
        for columns in [1, 2].into_iter().filter_map(|width| Columns::of(text, draft.span.clone(), width)) {
            let Some(mut other) = Attempt::down(&columns, assumed) else { continue };
            if columns.is_numbered || other.is_better_than(&best) {
                other.problems.warn(at, || "the moves are read down the columns".into());
                (best, span) = (other, start..columns.end);
                break;
            } else if !other.problems.has_fault() && other.plies() == best.plies() {
                best.problems.warn(at, || "the moves are read across, but are legal down the columns too".into());
            }
        }
    }
    (best, draft, span)
}

/// What comes of one way to read a game's text.
struct Attempt {
    record: Option<Record>,
    result: GameResult,
    evidence: Evidence,
    problems: Problems,
}

impl Attempt {
    fn at<'a>(text: &'a str, draft: &mut Draft<'a>) -> Attempt {
        let stated = result::stated(draft);
        let (record, evidence) = match record_of(text, draft, stated) {
            Ok((record, evidence)) => (Some(record), evidence),
            Err(NoStart::OtherKind(kind)) => {
                draft.problems = Problems::default();
                draft.problems.fault(draft.span.start, || format!("this is another game, {kind}, and is not read"));
                (None, Evidence::OtherKind(kind))
            }
            Err(NoStart::Bad(at, fault)) => {
                draft.problems.fault(at, || fault);
                (None, Evidence::Nothing)
            }
        };
        let usual = || Frame::as_written(Position::start(Rules::Checkers));
        let unchecked = || result::meaning(stated.map_or(Score::NONE, |(_, score)| score), usual());
        let result = record.as_ref().map_or_else(unchecked, Record::result);
        Attempt { record, result, evidence, problems: std::mem::take(&mut draft.problems) }
    }

    /// There is none unless all of the columns are one game.
    fn down(columns: &Columns, assumed: Option<Rules>) -> Option<Attempt> {
        let mut draft = split::draft_at(&columns.text, 0, assumed, None, split::NO_BOUNDARY);
        let mut attempt = Attempt::at(&columns.text, &mut draft);
        attempt.problems.relocate(|offset| columns.offset_in_file(offset));
        (attempt.record.is_some() && scan::skip_blanks(&columns.text[draft.span.end..]).is_empty()).then_some(attempt)
    }

    fn plies(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.ply(record.end()))
    }

    /// It must play more moves, and if it goes wrong too, more than chance would give.
    fn is_better_than(&self, other: &Attempt) -> bool {
        self.plies() > other.plies() + if self.problems.has_fault() { FIRST_MOVES } else { 0 }
    }
}

/// `stated` is the result that the text gives, with its offset.
fn record_of<'a>(
    text: &'a str,
    draft: &mut Draft<'a>,
    stated: Option<(usize, Score)>,
) -> Result<(Record, Evidence), NoStart> {
    take_opening_setup(text, draft);
    let passages = prose::passages(text, draft);
    let (frame, interpretation) = frame::choose(text, draft, &passages)?;
    prose::set_aside(text, draft, interpretation.prose(&passages));
    let stated = stated.or_else(|| result::closing_words(text, draft));
    let mut record = Record::new(frame.start);
    record.tags = header::record_tags(draft, record.game(), frame.colours);
    if let Some((_, score)) = stated {
        record.set_result(result::meaning(score, frame));
        record.is_double_forfeit = score == Score::DoubleForfeit;
    }
    result::check_against_terminator(&record, frame, draft);
    let notation = Notation { text, view: frame.view };
    let mut replay = Replay { notation, record, problems: &mut draft.problems, has_hops: false };
    let is_whole = replay.main_line(&draft.tokens);
    let mut record = replay.record;
    result::check_against_board(&mut record, stated.map(|(at, _)| at), draft);
    if is_whole {
        let is_blank = record.is_empty() && draft.tag("FEN").is_none();
        return Ok((record, if is_blank { Evidence::Nothing } else { Evidence::Ours }));
    }
    let plies = record.ply(record.end());
    let is_suspect = plies < FIRST_MOVES && record.game().features().is_chequered;
    if let Some(kind) = is_suspect.then(|| kind::kind_of_moves(text, draft, record.rules())).flatten() {
        return Err(NoStart::OtherKind(kind.into()));
    }
    let evidence = match plies {
        _ if frame.view == View::Turned && !kind::names_its_game(draft) => Evidence::FailsTurned,
        ..FIRST_MOVES => Evidence::FailsAfter(plies),
        _ => Evidence::Ours,
    };
    Ok((record, evidence))
}

/// A position that is set up before the first move is the start, as a FEN tag would be.
fn take_opening_setup<'a>(text: &'a str, draft: &mut Draft<'a>) {
    let is_step = |kind: Kind| matches!(kind, Kind::Move | Kind::Setup | Kind::Variation(_));
    let first = draft.tokens.iter().position(|token| is_step(token.kind));
    if let Some(setup) = first.filter(|first| draft.tokens[*first].kind == Kind::Setup && draft.tag("FEN").is_none()) {
        let span = draft.tokens.remove(setup).span();
        draft.tags.push((span.start, Tag { name: "FEN", value: &text[span], is_closed: true, rest: "" }));
    }
}
