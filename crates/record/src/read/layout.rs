//! Layouts that can be read in two ways: moves in columns, and semicolons. The rules of the game settle which.

use std::ops::Range;

use super::scan::{self, Atom};
use super::{notes, score};
use crate::model::escape::is_blank;

/// Looking ahead stops after this many bytes of a line, or many games on one line would take quadratic time.
pub(super) const LONGEST_LINE: usize = 1000;
/// How many stretches between semicolons are looked at.
const MOST_PARTS: usize = 8;
/// A result at the foot of a short last column ends the game above at most this many rows.
const ROWS_BELOW_RESULT: usize = 50;

/// As much of the text's first line as is looked through.
pub(super) fn first_line(text: &str) -> &str {
    scan::split_line(&text[..text.ceil_char_boundary(LONGEST_LINE)]).0
}

/// A line's atoms with their spans, less its labels and what is in brackets. A result in words takes all the rest.
fn outline(line: &str) -> impl Iterator<Item = (Atom, Range<usize>)> {
    let mut rest = line;
    std::iter::from_fn(move || {
        loop {
            let next = scan::skip_blanks(rest);
            let (atom, after) = match next.chars().next()? {
                _ if let Some((number, after)) = scan::bracketed_number(next) => (Some(number), after),
                '{' => (None, next.split_once('}').map_or("", |(_, after)| after)),
                '(' | ')' => (None, next.split_once(')').map_or("", |(_, after)| after)),
                _ if let Some((score, _)) = score::in_words(next) => (Some(Atom::Result(score)), ""),
                _ if let Some((_, after)) = notes::bare_label(next) => (None, after),
                _ => {
                    let (atom, after) = scan::atom(next);
                    (Some(atom), after)
                }
            };
            rest = after;
            if let Some(atom) = atom {
                return Some((atom, line.len() - next.len()..line.len() - after.len()));
            }
        }
    })
}

pub(super) fn has_words(line: &str) -> bool {
    outline(line).any(|(atom, _)| atom == Atom::Word)
}

/// Whether the line has moves or a result, and no words.
pub(super) fn is_only_play(line: &str) -> bool {
    !has_words(line) && outline(line).any(|(atom, _)| matches!(atom, Atom::Move | Atom::Result(_)))
}

/// What a game means by `;`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Semicolon {
    StartsComment,
    PartsMoves,
}

impl Semicolon {
    /// What the one at the front of the text looks like, going by the rest of its line.
    pub fn at_front(text: &str) -> Option<Semicolon> {
        let parts = || first_line(text).split(';').take(MOST_PARTS);
        match text.starts_with(';') {
            true if parts().any(is_only_play) => Some(Semicolon::PartsMoves),
            true if parts().any(has_words) => Some(Semicolon::StartsComment),
            _ => None,
        }
    }

    pub fn other(self) -> Semicolon {
        if self == Semicolon::PartsMoves { Semicolon::StartsComment } else { Semicolon::PartsMoves }
    }
}

/// Whether the moves at the front of the text are spaced out as a row of several columns.
pub(super) fn starts_with_row(text: &str) -> bool {
    let line = first_line(text).trim_end();
    let is_wide = line.contains("  ") || line.contains('\t');
    // Numbers that run across the line leave no doubt.
    is_wide && !line.contains(" 2.") && outline(line).filter(|(atom, _)| *atom == Atom::Move).count() > 2
}

/// A piece of a table, or a whole line that is no row of one.
struct Cell {
    /// Counts the tables and the lines between them.
    block: usize,
    column: usize,
    span: Range<usize>,
    move_number: Option<u32>,
}

/// The cells of a line, unless it has words. Each starts at a move's number or, with none, after `width` moves.
fn row(text: &str, line: Range<usize>, width: usize) -> Option<Vec<Cell>> {
    let (mut cells, mut moves) = (vec![Cell { block: 0, column: 0, span: line.clone(), move_number: None }], 0);
    for (atom, span) in outline(&text[line.clone()]) {
        let (at, written) = (line.start + span.start, &text[line.clone()][span]);
        let number = written.trim_matches(|sign: char| !sign.is_ascii_digit()).parse().ok();
        let is_move = atom == Atom::Move || atom == Atom::Figure && written.len() > 2;
        let column = match atom {
            Atom::Word => return None,
            // Wherever it stands, it comes last. A star that touches a move is a mark.
            Atom::Result(_) if text[..at].ends_with(is_blank) => Some(usize::MAX),
            _ if is_move => (moves == width && cells.last()?.move_number.is_none()).then_some(cells.len()),
            Atom::Number { .. } | Atom::Figure if number.is_some() => (moves > 0).then_some(cells.len()),
            _ => continue,
        };
        if let Some(column) = column {
            cells.last_mut()?.span.end = at;
            cells.push(Cell { block: 0, column, span: at..line.end, move_number: None });
            moves = 0;
        }
        moves += usize::from(is_move);
        cells.last_mut()?.move_number = cells.last()?.move_number.or(number.filter(|_| !is_move && moves == 0));
    }
    Some(cells)
}

/// A game's text with its tables set out one column after another.
pub(super) struct Columns {
    pub text: String,
    /// Where each cell starts here, and in the file.
    starts: Vec<(usize, usize)>,
    /// Where it ends in the file.
    pub end: usize,
    /// Whether the moves' numbers show that this is their order.
    pub is_numbered: bool,
}

impl Columns {
    /// There are none if the game has no table with columns of `width` moves, or if its numbers run some other way.
    pub fn of(text: &str, game: Range<usize>, width: usize) -> Option<Columns> {
        // A table goes on below its result only if that ends its row.
        let text = if first_line(&text[game.end..]).trim().is_empty() { text } else { &text[..game.end] };
        let (mut cells, mut end, mut block) = (Vec::new(), game.start, 0);
        // How many rows the present table has, and whether any two of them have no blank line between.
        let (mut rows, mut is_close_set, mut rows_below) = (0, false, 0..ROWS_BELOW_RESULT);
        loop {
            let next = scan::skip_blanks(&text[end..]);
            let line = end..text.len() - next.len() + first_line(next).len();
            let is_apart = scan::starts_with_blank_line(&text[end..]);
            let mut found = row(text, line.clone(), width).filter(|_| !next.is_empty());
            let has_result = found.iter().flatten().any(|cell| cell.column == usize::MAX);
            if end >= game.end && (found.is_none() || is_apart || has_result || rows_below.next().is_none()) {
                break;
            }
            if found.is_none() || rows == 0 || is_apart && is_close_set {
                (block, rows, is_close_set) = (block + 1, 0, false);
            }
            (is_close_set, rows) = (is_close_set || rows > 0 && !is_apart, rows + usize::from(found.is_some()));
            let whole = Cell { block, column: 0, span: end..line.end.min(game.end).max(end), move_number: None };
            cells.extend(found.take().unwrap_or(vec![whole]).into_iter().map(|cell| Cell { block, ..cell }));
            end = cells.last()?.span.end;
        }
        let is_counted = |cells: &[Cell]| cells.iter().filter_map(|cell| cell.move_number).is_sorted();
        let (is_numbered, was_counted) = (cells.iter().any(|cell| cell.move_number.is_some()), is_counted(&cells));
        cells.sort_by_key(|cell| (cell.block, cell.column));
        if cells.is_sorted_by_key(|cell| cell.span.start) || is_numbered && (was_counted || !is_counted(&cells)) {
            return None;
        }
        let mut columns = Columns { text: String::new(), starts: Vec::new(), end, is_numbered };
        for cell in cells {
            columns.text.extend((cell.column > 0).then_some(' '));
            columns.starts.push((columns.text.len(), cell.span.start));
            columns.text += &text[cell.span];
        }
        Some(columns)
    }

    /// Where an offset of this text lies in the file.
    pub fn offset_in_file(&self, offset: usize) -> usize {
        let (here, there) = self.starts[self.starts.partition_point(|(start, _)| *start <= offset).saturating_sub(1)];
        there + offset - here
    }
}
