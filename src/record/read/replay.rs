//! Playing a game's tokens through, to build its tree.

use std::ops::Range;

use super::kind;
use super::problems::{Problems, excerpt};
use super::split::{Kind, Token};
use crate::engine::notation::MoveText;
use crate::engine::{Move, MoveError, Position, moves};
use crate::record::model::append;
use crate::record::model::escape::read_comment;
use crate::record::model::{NodeId, Record};

/// How many readings of a line's later short captures are followed at once. Each takes two pieces or more, so a real
/// game has a handful.
const MOST_READINGS: usize = 64;

pub(super) struct Replay<'a> {
    pub text: &'a str,
    pub record: Record,
    pub problems: &'a mut Problems,
}

/// The tokens of one line, each with those inside it (if it is a variation) and those after it.
fn along(mut tokens: &[Token]) -> impl Iterator<Item = (Token, &[Token], &[Token])> {
    std::iter::from_fn(move || {
        let (token, rest) = tokens.split_first()?;
        let inside = if let Kind::Variation(length) = token.kind { length as usize } else { 0 };
        let (inside, after) = rest.split_at_checked(inside)?;
        tokens = after;
        Some((*token, inside, after))
    })
}

impl Replay<'_> {
    /// Gives whether it was played to its end.
    pub fn main_line(&mut self, tokens: &[Token]) -> bool {
        self.line(NodeId::ROOT, tokens, None)
    }

    /// Plays a line from the node. A variation comes with the node that it is an alternative to.
    ///
    /// Recurses once for each level of variation, and the tokens limit those.
    fn line(&mut self, from: NodeId, tokens: &[Token], instead_of: Option<NodeId>) -> bool {
        let (mut at, mut preface) = (from, String::new());
        for (token, inside, after) in along(tokens) {
            let awaits_step = instead_of.is_some() && at == from;
            let mut remark = None;
            match token.kind {
                Kind::Move | Kind::Setup => match self.step(at, token, after) {
                    Ok(next) => at = next,
                    Err(fault) => {
                        let (noun, place) =
                            if instead_of.is_some() { ("variation", " in a variation") } else { ("game", "") };
                        let ply = self.record.ply(at) + 1;
                        self.problems.fault(token.span().start, || {
                            format!("at ply {ply}{place}, {fault}; the {noun} is kept up to there")
                        });
                        let holder = instead_of.filter(|_| awaits_step).unwrap_or(at);
                        self.remark(holder, &preface);
                        self.keep_unread(holder, token, after);
                        return false;
                    }
                },
                Kind::Mark(_) if awaits_step => {}
                Kind::Mark(mark) => self.record.add_mark(at, mark),
                Kind::Variation(_) if at != from => {
                    _ = self.line(self.record.parent(at).unwrap_or(from), inside, Some(at))
                }
                Kind::Variation(_) => {
                    let message = || "a variation comes before any move, and is kept as a comment".into();
                    self.problems.warn(token.span().start, message);
                    remark = Some(token.span());
                }
                Kind::Comment | Kind::Loose => remark = Some(token.span()),
            }
            if let Some(remark) = remark.map(|span| read_comment(&self.text[span])) {
                if awaits_step { append(&mut preface, &remark) } else { self.remark(at, &remark) }
            } else if at != from && !preface.is_empty() {
                self.record.set_preface(at, &std::mem::take(&mut preface));
            }
        }
        true
    }

    fn remark(&mut self, at: NodeId, remark: &str) {
        if !remark.is_empty() {
            append(&mut self.record.notes_mut(at).comment, remark);
        }
    }

    /// Keeps the rest of a line as a comment, so that saving the game does not lose it.
    fn keep_unread(&mut self, at: NodeId, first: Token, after: &[Token]) {
        let last = along(after).last().map_or(first, |(token, ..)| token);
        self.remark(at, &unread(self.text, first.span().start..last.span().end));
    }

    fn step(&mut self, at: NodeId, token: Token, after: &[Token]) -> Result<NodeId, String> {
        let (written, offset) = (&self.text[token.span()], token.span().start);
        let position = *self.record.position(at);
        let (played, next, doubt) = if token.kind == Kind::Setup {
            let set_up = kind::position(position.rules(), written, offset, self.problems);
            let set_up = set_up.map_err(|fault| kind::bad_position(written, &fault))?;
            if set_up.rules() != position.rules() {
                return Err("a position in mid-game is on another board".into());
            }
            (None, set_up, None)
        } else {
            let written: MoveText = written.parse().map_err(|_| MoveError::NotAMove(excerpt(written)).to_string())?;
            match position.advance(&written) {
                Ok((played, next)) => (Some(played), next, None),
                Err(MoveError::Ambiguous { text, routes }) => self.settle(&position, &text, &routes, offset, after)?,
                Err(fault) => return Err(fault.to_string()),
            }
        };
        let added = self.record.push(at, played, next).map_err(|limit| limit.to_string())?;
        self.remark(added, &doubt.unwrap_or_default());
        Ok(added)
    }

    /// Chooses the route after which the line stays legal the longest. If that leaves a choice, it says so.
    fn settle(
        &mut self,
        position: &Position,
        written: &str,
        routes: &[Move],
        offset: usize,
        after: &[Token],
    ) -> Result<(Option<Move>, Position, Option<String>), String> {
        let tried = routes.iter().filter_map(|route| Some((*route, position.play(route)?)));
        let mut tried: Vec<_> = tried.map(|(route, next)| (self.reach(next, after), route, next)).collect();
        let furthest = tried.iter().map(|(reach, ..)| *reach).max();
        tried.retain(|(reach, ..)| Some(*reach) == furthest);
        let &(_, chosen, next) = tried.first().ok_or_else(|| format!("{written} is illegal here"))?;
        if tried.len() == 1 {
            return Ok((Some(chosen), next, None));
        }
        let left = moves::join(&tried.iter().map(|(_, route, _)| *route).collect::<Vec<_>>()).replace(' ', " or ");
        let doubt = format!("{written} is ambiguous, and the later moves do not settle it: it may be {left}");
        let message = || format!("{doubt}; it is read as {chosen}");
        // A king can go either way round a ring of men, to the same end.
        if tried.iter().all(|(.., other)| *other == next) {
            self.problems.warn(offset, message);
            return Ok((Some(chosen), next, None));
        }
        self.problems.fault(offset, message);
        Ok((Some(chosen), next, Some(doubt + ".")))
    }

    /// How many of the line's moves can be played from here, by the best reading of any short captures among them.
    fn reach(&self, from: Position, tokens: &[Token]) -> usize {
        let steps = along(tokens).map(|(token, ..)| token).take_while(|token| token.kind != Kind::Setup);
        let mut readings = vec![from];
        let is_playable = |token: &Token| {
            let Ok(written) = self.text[token.span()].parse::<MoveText>() else { return false };
            for position in std::mem::take(&mut readings) {
                let successors = match position.advance(&written) {
                    Ok((_, next)) => vec![next],
                    Err(MoveError::Ambiguous { routes, .. }) => {
                        routes.iter().filter_map(|m| position.play(m)).collect()
                    }
                    Err(_) => Vec::new(),
                };
                for next in successors {
                    if readings.len() < MOST_READINGS && !readings.contains(&next) {
                        readings.push(next);
                    }
                }
            }
            !readings.is_empty()
        };
        steps
            .filter(|token| token.kind == Kind::Move)
            .take(crate::record::model::MAX_PLIES)
            .take_while(is_playable)
            .count()
    }
}

/// A comment that holds text which could not be played.
fn unread(text: &str, span: Range<usize>) -> String {
    let mut unread = String::from("Not read:");
    // Braces would have to be escaped, and the same words must come out whatever the file's layout.
    let words = text[span].split(crate::record::model::escape::is_blank).filter(|word| !word.is_empty());
    words.for_each(|word| append(&mut unread, word));
    unread.replace(['{', '}'], "")
}
