//! Playing a game's tokens through, to build its tree.

use rules::{Move, MoveError, Position, moves};

use super::draft::{Kind, Token, along};
use super::kind;
use super::problems::{Problems, excerpt};
use super::written::{Notation, View};
use crate::model::escape::{is_blank, read_comment};
use crate::model::{MAX_PLIES, NodeId, Record, append};

/// How many readings of a line's later short captures are followed at once. Each takes two pieces or more, so a real
/// game has a handful.
const MOST_READINGS: usize = 64;

pub(super) struct Replay<'a> {
    pub notation: Notation<'a>,
    pub record: Record,
    pub problems: &'a mut Problems,
    /// A game is told of its hops once.
    pub has_hops: bool,
}

/// What digits that stand alone among the moves turn out to be.
enum Figure {
    MoveNumber,
    Move,
    Stray,
}

impl Replay<'_> {
    /// Plays the game, and gives whether its main line was legal to the end.
    pub fn main_line(&mut self, tokens: &[Token]) -> bool {
        self.line(NodeId::ROOT, tokens, None)
    }

    /// Plays a line from the node. A variation comes with the node that it is an alternative to.
    ///
    /// Recurses once for each level of variation, and the tokens limit those.
    fn line(&mut self, from: NodeId, tokens: &[Token], instead_of: Option<NodeId>) -> bool {
        let (mut at, mut preface, mut last_number) = (from, String::new(), None);
        for (token, inside, after) in along(tokens) {
            let awaits_step = instead_of.is_some() && at == from;
            let mut remark = None;
            let figure = (token.kind == Kind::Figure).then(|| self.figure(at, token, after, &mut last_number));
            match token.kind {
                Kind::Figure if matches!(figure, Some(Figure::MoveNumber)) => continue,
                Kind::Figure if matches!(figure, Some(Figure::Stray)) => {
                    let written = excerpt(&self.notation.text[token.span()]);
                    let message = || {
                        format!("\"{written}\" is not a legal move or the next move's number, and is kept as a comment")
                    };
                    self.problems.warn(token.span().start, message);
                    remark = Some(token.span());
                }
                Kind::Hop if std::mem::replace(&mut self.has_hops, true) => {}
                Kind::Hop => {
                    let hop = excerpt(&self.notation.text[token.span()]);
                    let message =
                        || format!("captures are given hop by hop: {hop} is read as part of the move before it");
                    self.problems.warn(token.span().start, message);
                }
                Kind::Move | Kind::Figure | Kind::Setup => match self.step(at, token, after) {
                    Ok(next) => at = next,
                    Err(fault) => {
                        let (noun, place) =
                            if instead_of.is_some() { ("variation", " in a variation") } else { ("game", "") };
                        let ply = self.record.ply(at) + 1;
                        self.problems.fault(token.span().start, || {
                            format!("at ply {ply}{place}, {fault}; the {noun} is kept up to there")
                        });
                        let holder = instead_of.filter(|_| awaits_step).unwrap_or(at);
                        self.record.add_remark(holder, &preface);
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
            if let Some(remark) = remark.map(|span| read_comment(&self.notation.text[span])) {
                if awaits_step { append(&mut preface, &remark) } else { self.record.add_remark(at, &remark) }
            } else if at != from && !preface.is_empty() {
                self.record.set_preface(at, &std::mem::take(&mut preface));
            }
        }
        true
    }

    /// `last_number` is the last figure of this line that was a move's number.
    fn figure(&self, at: NodeId, token: Token, after: &[Token], last_number: &mut Option<usize>) -> Figure {
        let (written, position) = (&self.notation.text[token.span()], self.record.position(at));
        let next = along(after).find(|(next, ..)| matches!(next.kind, Kind::Move | Kind::Figure));
        let number = written.parse::<usize>().ok().filter(|_| next.is_some());
        // Files count pairs of moves or single moves.
        let (ply, start) = (self.record.ply(at) + 1, self.record.start());
        let expected = [ply, self.record.number_of_ply(ply), last_number.map_or(ply, |last| last.saturating_add(1))];
        let goes_on = |from: &Position| {
            next.is_none_or(|(next, _, after)| !self.notation.successors(from, next, after).is_empty())
        };
        if number.is_none_or(|number| !expected.contains(&number)) {
            let moves = self.notation.spelled_by(written, position);
            if !moves.is_empty()
                && (!goes_on(position)
                    || moves.iter().filter_map(|legal| position.play(legal)).any(|next| goes_on(&next)))
            {
                return Figure::Move;
            }
            // A game from a set-up position may carry on the numbers of the game that it was taken from.
            let may_start_anywhere = last_number.is_none() && *start != Position::start(start.rules());
            if !may_start_anywhere || number.is_none_or(|number| number > 99) {
                return Figure::Stray;
            }
        }
        *last_number = number;
        Figure::MoveNumber
    }

    /// Keeps the rest of a line as a comment, so that saving the game does not lose it.
    fn keep_unread(&mut self, at: NodeId, first: Token, after: &[Token]) {
        let (text, mut end, mut unread) = (self.notation.text, first.span().start, String::from("Not read: "));
        for span in [first].into_iter().chain(along(after).map(|(token, ..)| token)).map(Token::span) {
            // The moves' numbers lie between the tokens, but a lettered note stands far from its place among them.
            unread += text.get(end..span.start).filter(|gap| !gap.contains(char::is_alphabetic)).unwrap_or(" ");
            end = span.end;
            unread += &text[span];
        }
        // Braces would have to be escaped, and the same words must come out whatever the file's layout.
        let words = unread.split(|gap| is_blank(gap) || matches!(gap, '{' | '}')).filter(|word| !word.is_empty());
        self.record.add_remark(at, &read_comment(&words.collect::<Vec<_>>().join(" ")));
    }

    fn step(&mut self, at: NodeId, token: Token, after: &[Token]) -> Result<NodeId, String> {
        let (written, offset) = (&self.notation.text[token.span()], token.span().start);
        let position = *self.record.position(at);
        let (played, next, doubt) = if token.kind == Kind::Setup {
            let set_up = kind::position(position.rules(), written, offset, self.problems);
            let set_up = set_up.map_err(|fault| kind::bad_position(written, &fault))?;
            if set_up.rules() != position.rules() {
                return Err("a position in mid-game is on another board".into());
            }
            (None, set_up, None)
        } else if token.kind == Kind::Figure {
            match &self.notation.spelled_by(written, &position)[..] {
                [only] => (Some(*only), position.play(only).unwrap_or(position), None),
                routes => self.settle(&position, written, routes, offset, after)?,
            }
        } else {
            let read =
                self.notation.read(token, after).ok_or_else(|| MoveError::NotAMove(excerpt(written)).to_string())?;
            match position.advance(&read) {
                Ok((played, next)) => (Some(played), next, None),
                Err(MoveError::Ambiguous { text, routes }) => self.settle(&position, &text, &routes, offset, after)?,
                Err(fault) if self.notation.view == View::Turned => {
                    return Err(format!("{} is {read} on the turned board, and {fault}", excerpt(written)));
                }
                Err(fault) => return Err(fault.to_string()),
            }
        };
        let added = self.record.push(at, played, next).map_err(|limit| limit.to_string())?;
        self.record.add_remark(added, &doubt.unwrap_or_default());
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
        let steps = along(tokens).take_while(|(token, ..)| token.kind != Kind::Setup);
        let steps = steps.filter(|(token, ..)| matches!(token.kind, Kind::Move | Kind::Figure)).take(MAX_PLIES);
        let mut readings = vec![from];
        let is_playable = |(token, _, after): &(Token, &[Token], &[Token])| {
            for position in std::mem::take(&mut readings) {
                for next in self.notation.successors(&position, *token, after) {
                    if readings.len() < MOST_READINGS && !readings.contains(&next) {
                        readings.push(next);
                    }
                }
            }
            !readings.is_empty()
        };
        steps.take_while(is_playable).count()
    }
}
