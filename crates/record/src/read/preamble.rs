//! Finding where a game starts, past titles, mail headers and signatures.

use rules::{Position, Rules};

use super::layout::Semicolon;
use super::scan::{self, Atom};
use super::written::{Notation, View};
use super::{frame, header, notes, position, prose};
use crate::model::tags::ROSTER;

/// How many atoms of a line are looked at.
const GLANCE: usize = 12;

/// Finds the starts of a text's games, in order.
#[derive(Clone)]
pub(super) struct Finder<'a> {
    text: &'a str,
    /// The offset of the text's last tag. A line above it is more likely a title, so it must look more like a game.
    last_tag: Option<usize>,
    /// No comment that opens before this offset is closed, so there is no need to look again.
    unclosed_until: usize,
}

impl<'a> Finder<'a> {
    pub fn new(text: &'a str) -> Finder<'a> {
        let last_tag = text.rmatch_indices('[').map(|(at, _)| at).find(|at| scan::starts_tag(&text[*at..]));
        Finder { text, last_tag, unclosed_until: 0 }
    }

    /// The start of the first game at or after this offset. One with no tags starts at any heading just above it.
    pub fn next_start(&mut self, from: usize) -> Option<usize> {
        let start = self.next_body(from)?;
        let gap = &self.text[from..if scan::starts_tag(&self.text[start..]) { from } else { start }];
        let mut lines = std::iter::successors(Some(gap), |line| Some(scan::skip_blanks(scan::split_line(line).1)));
        let ends_gap =
            |line: &&str| header::heading(line).last().is_some_and(|(_, tag)| scan::skip_blanks(tag.rest).is_empty());
        let found = lines.find(|line| line.is_empty() || ends_gap(line))?;
        Some(start - scan::skip_blanks(found).len())
    }

    fn next_body(&mut self, from: usize) -> Option<usize> {
        let (mut rest, mut first_comment, mut position, mut sentence) = (&self.text[from..], None, None, None);
        loop {
            rest = scan::skip_blanks(rest).trim_start_matches(['>', ' ']);
            let at = self.text.len() - rest.len();
            if scan::starts_tag(rest) || starts_with_unquoted_tag(rest) {
                return Some(at);
            }
            match rest.strip_prefix('{').filter(|_| at >= self.unclosed_until).map(scan::comment) {
                Some(Ok((_, after))) => {
                    (rest, first_comment) = (after, first_comment.or(Some(at)));
                    continue;
                }
                Some(Err(length)) => self.unclosed_until = at + length,
                None => {}
            }
            if scan::setup(rest).is_some() {
                return Some(first_comment.unwrap_or(at));
            }
            if position::at_front(rest).is_some() {
                // Between tagged games it may only be a diagram, unless moves follow.
                if from == 0 || self.last_tag.is_none() {
                    return Some(first_comment.unwrap_or(at));
                }
                position = Some(at);
            } else if !rest.starts_with(['%', ';', '{']) {
                match moves_in_line(rest, self.last_tag.is_some_and(|tag| tag > at)) {
                    Some(Moves::List(0)) => return position.or(first_comment).or(Some(at)),
                    Some(Moves::List(lead)) => return position.or(Some(at + lead)),
                    Some(Moves::InSentence(lead)) => sentence = sentence.or(Some(at + lead)),
                    None => {}
                }
            }
            if rest.is_empty() {
                // A sentence tells the game only if the text has no other.
                return sentence.filter(|_| from == 0);
            }
            first_comment = first_comment.filter(|_| rest.starts_with('%'));
            rest = after_title(rest);
        }
    }
}

/// Skips to the end of the line, or to a tag in it.
fn after_title(text: &str) -> &str {
    if text.starts_with(['%', ';']) {
        return scan::split_line(text).1;
    }
    let mut stops = text.match_indices(|stop| stop == '[' || crate::model::escape::is_line_end(stop));
    let end = stops.find(|(at, stop)| *stop != "[" || scan::starts_tag(&text[*at..]));
    end.map_or("", |(at, _)| &text[at..])
}

/// As `[Event Club night]`. Any other name might be a remark in brackets.
pub(super) fn starts_with_unquoted_tag(text: &str) -> bool {
    let is_known = |name: &str| ROSTER.iter().chain(&["Result", "FEN"]).any(|known| known.eq_ignore_ascii_case(name));
    scan::unquoted_tag(text).is_some_and(|tag| is_known(tag.name) && !tag.value.is_empty())
}

/// Moves that could open a game, with the offset in their line at which they start.
enum Moves {
    List(usize),
    InSentence(usize),
}

/// The moves in the text's first line, if they could open a game. Dates and times look like moves, and are not.
fn moves_in_line(text: &str, above_tag: bool) -> Option<Moves> {
    // Each atom with its offset and text, leaving out those that say nothing either way.
    let mut atoms: Vec<(Atom, usize, &str)> = Vec::new();
    let mut rest = text;
    let first = Atom::Number { is_first: true };
    let bare = text.strip_prefix("1 ").filter(|after| scan::spaced_move(after.trim_start(), str::trim_start).is_some());
    if let Some(after) =
        scan::bracketed_number(text).filter(|(atom, _)| *atom == first).map(|(_, after)| after).or(bare)
    {
        atoms.push((first, 0, "1."));
        rest = after;
    }
    for _ in 0..GLANCE {
        let next = scan::skip_blanks(rest);
        let is_new_line = scan::line_ends(&rest[..rest.len() - next.len()]) > 0;
        // A move's number may stand on a line of its own.
        let awaits_move = matches!(atoms[..], [(Atom::Number { .. }, ..)]);
        let is_remark =
            next.starts_with(['{', '(', '[', '%', '/']) || Semicolon::at_front(next) == Some(Semicolon::StartsComment);
        if next.is_empty() || is_new_line && !awaits_move || is_remark {
            break;
        }
        if let Some((_, after)) = notes::bare_label(next).filter(|_| matches!(atoms[..], [.., (Atom::Move, ..)])) {
            rest = after;
            continue;
        }
        let (atom, after) =
            scan::atom(next.strip_prefix(')').filter(|_| !atoms.is_empty()).map_or(next, scan::skip_blanks));
        if !matches!(atom, Atom::Mark(_) | Atom::Symbol | Atom::Punctuation | Atom::Result(_)) {
            let written = next[..next.len() - after.len()].trim_start_matches(')');
            atoms.push((atom, text.len() - next.len(), written));
        }
        rest = after;
    }
    let is_counting = |atom: Atom| matches!(atom, Atom::Number { .. } | Atom::Figure);
    let Some(first) = atoms.iter().position(|(atom, ..)| *atom == Atom::Move) else {
        let figures = match atoms[..] {
            [(_, _, "1." | "1"), (Atom::Figure, _, first), ..] | [(Atom::Figure, _, first), (Atom::Figure, ..), ..] => {
                first
            }
            _ => return None,
        };
        let opening = Notation { text, view: View::AsWritten }.spelled_by(figures, &Position::start(Rules::Checkers));
        return (!opening.is_empty() && !above_tag).then_some(Moves::List(0));
    };
    let (lead, (_, at, written)) = (&atoms[..first], atoms[first]);
    let run = atoms[first..].iter().take_while(|(atom, ..)| *atom == Atom::Move || is_counting(*atom));
    let (is_only_moves, moves) =
        (first + run.clone().count() == atoms.len(), run.filter(|m| m.0 == Atom::Move).count());
    let is_numbered = matches!(lead, [.., (Atom::Number { .. }, ..)]);
    let opens = frame::opens_as_written(written);
    let opens_some_way = || opens || !above_tag && frame::opens_some_way(written);
    let sequel = atoms[first..].iter().find(|(atom, ..)| *atom == Atom::Word).map(|(.., word)| *word);
    let is_subject = sequel.is_some_and(prose::starts_with_predicate);
    if lead.iter().any(|(atom, ..)| !is_counting(*atom)) {
        // `My game: 11-15 23-19`, but not a mail's subject.
        let is_introduced =
            lead.iter().rfind(|(atom, ..)| !is_counting(*atom)).is_some_and(|(.., word)| word.ends_with(':'));
        let has_full_stop = atoms.last().is_some_and(|(.., last)| *last == ".");
        let is_list = is_introduced && !is_subject || sequel.is_none() && !has_full_stop;
        let could_open =
            !above_tag && moves > 1 && !text.starts_with("Subject:") && (opens || is_introduced && opens_some_way());
        return could_open.then_some(if is_list { Moves::List(at) } else { Moves::InSentence(at) });
    }
    // `(1) 4-8` may be a note, and `12 10` anything.
    if (text.starts_with(['(', '[']) || scan::is_spaced(written)) && !opens_some_way() {
        return None;
    }
    let is_date_or_time = written.contains(':') || written.matches('-').count() > 1;
    let is_list = match (is_only_moves, moves > 1) {
        (true, _) => {
            opens && (!above_tag || is_numbered || atoms.len() == 1)
                || !is_date_or_time && (is_numbered || moves > 1 || !above_tag)
        }
        (false, true) => is_numbered || opens_some_way(),
        (false, false) => opens && is_numbered && !above_tag,
    };
    is_list.then_some(if is_subject && !is_numbered { Moves::InSentence(0) } else { Moves::List(0) })
}
