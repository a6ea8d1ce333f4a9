//! Telling the moves that a game plays from those that its prose only names, as in `Here 19-15 is quieter.`
//!
//! This goes by layout and wording, and gives each passage of moves a lean. `interpretation` then weighs that against the rules.

use std::ops::Range;

use super::draft::{Draft, Kind, Token, along};
use super::problems::excerpt;
use super::scan;
use crate::model::escape::is_line_end;

/// A line of fewer bytes was ended on purpose, and not wrapped.
const WRAPPED_LINE: usize = 45;
/// A sentence seldom names this many moves in a row unless it is a paragraph of its own.
const MANY_MOVES: usize = 3;
/// What comes next when a move is the subject of a sentence.
const PREDICATES: [&str; 20] = [
    "is", "was", "would", "will", "may", "might", "can", "could", "should", "seems", "looks", "gives", "leads",
    "allows", "loses", "also", "instead", "here", "first", "or",
];
/// What a sentence that hands back to the game ends with, if not with a colon.
const RESUMPTIONS: [&str; 7] = ["continued", "continues", "ended", "finished", "went on", "and win", "and draw"];

/// How much a passage looks like part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lean {
    /// No word touches it. If it is illegal, that is a fault.
    Sure,
    /// It is played unless the moves after it show that it cannot be.
    Likely,
    /// As `Likely`, but words lead into it, so it is prose if its first move is illegal.
    AfterWords,
    /// It is prose unless the moves after it need it.
    Unlikely,
}

/// Moves of the main line that are all played or all prose, with the marks and comments that follow each.
#[derive(Clone, Debug)]
pub(super) struct Passage {
    pub tokens: Range<usize>,
    pub moves: usize,
    pub lean: Lean,
}

impl Passage {
    pub fn is_sure(&self) -> bool {
        self.lean == Lean::Sure
    }
}

/// Whether the text starts with a word that makes the move before it the subject of a sentence.
pub(super) fn starts_with_predicate(text: &str) -> bool {
    PREDICATES.contains(&text.split(|end: char| !end.is_alphabetic()).next().unwrap_or_default())
}

/// The layout between one move or stretch of words and the next.
#[derive(Clone, Copy, Debug, Default)]
struct Gap {
    line_ends: usize,
    follows_short_line: bool,
    has_full_stop: bool,
    has_number: bool,
}

impl Gap {
    /// The line is measured only within the game, so that saving one game cannot change how the next is read.
    fn extend(&mut self, text: &str, game_start: usize, span: Range<usize>) {
        let gap = text.get(span.clone()).unwrap_or_default();
        if let Some(end) = gap.find(is_line_end).map(|end| span.start + end) {
            let start = end
                .checked_sub(WRAPPED_LINE)
                .filter(|start| *start >= game_start)
                .map(|start| text.floor_char_boundary(start));
            self.follows_short_line |= start.is_none_or(|start| text[start..end].contains(is_line_end));
            self.line_ends = self.line_ends.max(scan::line_ends(gap));
        }
        self.has_full_stop |= gap.starts_with('.') && !gap.starts_with("..");
        self.has_number |= gap.contains(|digit: char| digit.is_ascii_digit());
    }

    fn is_paragraph_break(self) -> bool {
        self.line_ends > 1
    }

    /// Whether a sentence cannot run on across it.
    fn is_break(self) -> bool {
        self.is_paragraph_break() || self.follows_short_line || self.has_full_stop
    }
}

/// A move or a stretch of words in the main line.
#[derive(Clone, Copy, Debug)]
struct Item<'a> {
    /// Its place among the tokens.
    index: usize,
    words: Option<&'a str>,
    before: Gap,
}

/// The main line's moves and words, and an empty stretch of words to end them.
fn items<'a>(text: &'a str, draft: &Draft) -> Vec<Item<'a>> {
    let (mut items, mut end) = (Vec::new(), draft.span.start);
    let mut before = Gap { line_ends: 2, ..Gap::default() };
    for (token, inside, after) in along(&draft.tokens) {
        before.extend(text, draft.span.start, end..token.span().start);
        end = token.span().end;
        let words = has_words(text, token).then(|| &text[token.span()]);
        if words.is_some() || matches!(token.kind, Kind::Move | Kind::Setup) {
            let index = draft.tokens.len() - after.len() - inside.len() - 1;
            items.push(Item { index, words, before: std::mem::take(&mut before) });
        }
    }
    before.extend(text, draft.span.start, end..draft.span.end);
    items.push(Item { index: draft.tokens.len(), words: Some(""), before: Gap { line_ends: 2, ..before } });
    items
}

fn has_words(text: &str, token: Token) -> bool {
    token.kind == Kind::Loose && text[token.span()].contains(char::is_alphabetic)
}

/// Moves with no word or break between them, and what stands round them.
struct Run<'a> {
    moves: &'a [Item<'a>],
    /// The words of an unfinished sentence that lead into it.
    lead: Option<&'a str>,
    /// The words that carry on from it.
    sequel: Option<&'a str>,
    has_full_stop: bool,
    /// Whether it is in a line or paragraph that started with words.
    is_in_prose: bool,
}

impl Run<'_> {
    /// How much its start looks like part of the game.
    fn lean(&self) -> Lean {
        let (first, is_short) = (self.moves[0].before, self.moves.len() < MANY_MOVES);
        let has_predicate = self.sequel.is_some_and(starts_with_predicate);
        let is_enclosed = self.sequel.is_some() || self.has_full_stop;
        match self.lead {
            Some(lead) if lead.ends_with(':') || RESUMPTIONS.iter().any(|words| lead.ends_with(words)) => {
                if has_predicate {
                    Lean::Unlikely
                } else {
                    Lean::AfterWords
                }
            }
            Some(_) if is_enclosed && (self.is_in_prose || is_short) => Lean::Unlikely,
            Some(lead) if self.is_in_prose && (is_short || lead.rsplit(' ').take(2).any(starts_with_predicate)) => {
                Lean::Unlikely
            }
            Some(_) => Lean::AfterWords,
            None if self.sequel.is_some_and(|words| words.starts_with(char::is_lowercase)) => {
                let stands_apart = first.is_paragraph_break() && (has_predicate || self.moves[0].index > 0);
                let signs = [stands_apart || self.is_in_prose, has_predicate, is_short];
                let closes_play = self.sequel.is_some_and(|words| words.starts_with("and "));
                let is_subject = signs.iter().filter(|sign| **sign).count() > 1 && !closes_play;
                if is_subject && (!first.has_number || self.is_in_prose) { Lean::Unlikely } else { Lean::Likely }
            }
            None if self.is_in_prose => Lean::Likely,
            None => Lean::Sure,
        }
    }

    /// Cuts it wherever prose could give way to play: `better than 22-18 2. 8-11`.
    fn cut(&self, end: usize, passages: &mut Vec<Passage>) {
        let lean = self.lean();
        let last_line = self.moves.iter().rposition(|item| item.before.line_ends > 0).unwrap_or(0);
        // A sentence that starts with a move may follow a full line of play.
        if lean == Lean::Likely && last_line > 0 {
            let (play, sentence) = self.moves.split_at(last_line);
            Run { moves: play, ..*self }.cut_as(lean, sentence[0].index, passages);
            let sentence = Run { moves: sentence, ..*self };
            return sentence.cut_as(sentence.lean(), end, passages);
        }
        self.cut_as(lean, end, passages);
    }

    /// `end` is the place among the tokens at which the run ends.
    fn cut_as(&self, lean: Lean, end: usize, passages: &mut Vec<Passage>) {
        let is_aside = lean == Lean::AfterWords && !self.is_in_prose;
        let is_open_ended = self.sequel.is_none() && !self.has_full_stop;
        for (place, item) in self.moves.iter().enumerate() {
            let is_new_start = item.before.line_ends > 0 || is_aside && item.before.has_number;
            let end = self.moves.get(place + 1).map_or(end, |next| next.index);
            let lean = match (passages.last_mut(), lean) {
                _ if place == 0 => lean,
                (_, Lean::AfterWords) if is_new_start && is_aside && is_open_ended => Lean::Sure,
                (_, Lean::AfterWords) if is_new_start || is_aside && place == 1 => Lean::Likely,
                (Some(last), _) if !is_new_start || last.is_sure() => {
                    (last.tokens.end, last.moves) = (end, last.moves + 1);
                    continue;
                }
                _ => lean,
            };
            passages.push(Passage { tokens: item.index..end, moves: 1, lean });
        }
    }
}

/// The main line's passages, in order.
pub(super) fn passages(text: &str, draft: &Draft) -> Vec<Passage> {
    if !draft.tokens.iter().any(|token| has_words(text, *token)) {
        let moves = along(&draft.tokens).filter(|(token, ..)| token.kind == Kind::Move).count();
        return vec![Passage { tokens: 0..draft.tokens.len(), moves, lean: Lean::Sure }];
    }
    let (items, mut passages) = (items(text, draft), Vec::new());
    let (mut rest, mut last_words, mut is_in_prose) = (&items[..], None, false);
    while let [first, later @ ..] = rest {
        if let Some(words) = first.words {
            is_in_prose |= first.before.line_ends > 0 || words.contains(is_line_end);
            (rest, last_words) = (later, Some(words));
            continue;
        }
        let length = later.iter().take_while(|item| item.words.is_none() && !item.before.is_break()).count();
        let (moves, after) = rest.split_at(1 + length);
        let Some(next) = after.first() else { break };
        let is_wrapped = |words: &str| words.starts_with(char::is_lowercase) && next.before.line_ends == 1;
        let sequel =
            next.words.filter(|words| !next.before.is_break() || is_wrapped(words) && !next.before.has_full_stop);
        let has_full_stop = next.before.has_full_stop;
        // A short line is a heading, unless the sentence plainly ends on the next.
        let ends_sentence = moves.len() < MANY_MOVES && !first.before.has_number && (has_full_stop || sequel.is_some());
        let is_joined = !first.before.is_break() || first.before.line_ends == 1 && ends_sentence;
        let lead = last_words.take().filter(|words| is_joined && !words.ends_with(['.', '!', '?']));
        is_in_prose &= lead.is_some() || first.before.line_ends == 0 || !first.before.is_break() && sequel.is_some();
        let run = Run { moves, lead, sequel, has_full_stop, is_in_prose };
        run.cut(next.index, &mut passages);
        is_in_prose |= lead.is_none() && passages.last().is_some_and(|last| last.lean == Lean::Unlikely);
        rest = after;
    }
    // Where every move is inside a sentence, one sentence must be telling the game.
    if passages.iter().all(|passage| passage.lean == Lean::Unlikely) {
        passages.iter_mut().for_each(|passage| passage.lean = Lean::AfterWords);
    }
    // Moves with no dash may come before the first that has one.
    if let Some(first) = passages.first_mut().filter(|first| first.is_sure()) {
        first.tokens.start = 0;
    }
    passages
}

/// Turns these passages into loose words, joins them to the words beside them, and warns of each stretch of words.
pub(super) fn set_aside<'a>(text: &str, draft: &mut Draft, prose: impl Iterator<Item = &'a Passage>) {
    let mut prose = prose.peekable();
    if prose.peek().is_none() && draft.tokens.iter().all(|token| token.kind != Kind::Loose) {
        return;
    }
    let mut tokens: Vec<Token> = Vec::with_capacity(draft.tokens.len());
    // Whether the last token is loose words in the main line, and where the one before this ended.
    let (mut can_join, mut last_end) = (false, draft.span.start);
    for (token, inside, after) in along(&draft.tokens) {
        let index = draft.tokens.len() - after.len() - inside.len() - 1;
        while prose.next_if(|passage| passage.tokens.end <= index).is_some() {}
        let is_named = token.kind != Kind::Comment && prose.peek().is_some_and(|passage| passage.tokens.start <= index);
        let mut span = token.span();
        if is_named || token.kind == Kind::Loose {
            span.end += usize::from(is_named && text[span.end..].starts_with('.'));
            match tokens.last_mut().filter(|_| can_join) {
                Some(last) => *last = Token::new(Kind::Loose, last.span().start..span.end),
                None => tokens.push(Token::new(Kind::Loose, with_number(text, last_end, span.start)..span.end)),
            }
        } else {
            tokens.extend(std::iter::once(&token).chain(inside));
        }
        (can_join, last_end) = (is_named || token.kind == Kind::Loose, span.end);
    }
    for token in tokens.iter().filter(|token| has_words(text, **token)) {
        let words = &text[token.span()];
        draft.problems.warn(token.span().start, || match scan::names_a_move(words) {
            true => {
                format!("\"{}\" is read as prose and kept as a comment, so its moves are not played", excerpt(words))
            }
            false => format!("\"{}\" is not a move, and is kept as a comment", excerpt(words)),
        });
    }
    draft.tokens = tokens;
}

/// Where a stretch of words starts, with any number that stands before it on its line.
fn with_number(text: &str, last_end: usize, start: usize) -> usize {
    let gap = text.get(last_end..start).unwrap_or_default();
    let number = &gap[gap.trim_end_matches(|sign: char| sign.is_ascii_digit() || " .…".contains(sign)).len()..];
    start - number.trim_start_matches(|sign: char| !sign.is_ascii_digit()).len()
}
