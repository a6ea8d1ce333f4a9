//! From a token to the moves that it can mean in a position.

use rules::notation::{MoveText, WrittenSquare};
use rules::{Cell, GameKind, Move, MoveError, Position};

use super::draft::{Kind, Token};
use super::kind;
use super::problems::Problems;

const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// How the squares of a file lie on our board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum View {
    AsWritten,
    /// A checkers board turned half round, so that the first player starts on 21 to 32, or on ranks 1 to 3.
    Turned,
}

/// The cell across the centre of a checkers board. One that is off the board stays as it is.
pub(super) fn opposite(cell: Cell) -> Cell {
    if cell.file < 8 && cell.rank < 8 { Cell::new(7 - cell.file, 7 - cell.rank) } else { cell }
}

/// Whether two moves are one capture given hop by hop: both are jumps, and the second starts where the first ends.
/// The other side has no piece there, so the second cannot be its reply.
pub(super) fn are_hops(first: &str, second: &str) -> bool {
    // This is asked of every move in a file, so most are turned away by one digit.
    let start = WrittenSquare::take(second).map_or("", |(_, rest)| &second[..second.len() - rest.len()]);
    if first.as_bytes().last() != start.as_bytes().last() {
        return false;
    }
    let jump = |text: &str| {
        let written: MoveText = text.parse().ok()?;
        let (from, to) = (*written.squares().first()?, *written.squares().last()?);
        let is_jump = match from.cell(GameKind::Checkers).zip(to.cell(GameKind::Checkers)) {
            Some((from, to)) => from.file.abs_diff(to.file).max(from.rank.abs_diff(to.rank)) > 1,
            // On a larger board, the sign must tell.
            None => text.contains(CAPTURE_SIGNS),
        };
        is_jump.then_some((from, to))
    };
    jump(first).zip(jump(second)).is_some_and(|((_, landing), (start, _))| landing == start)
}

/// A game's text, and how to read its squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notation<'a> {
    pub text: &'a str,
    pub view: View,
}

impl Notation<'_> {
    /// The move in our squares, joined to any further hops among the tokens after it.
    pub fn read(self, token: Token, after: &[Token]) -> Option<MoveText> {
        let first = &self.text[token.span()];
        let between = after
            .iter()
            .take_while(|next| matches!(next.kind, Kind::Hop | Kind::Comment | Kind::Mark(_) | Kind::Figure));
        let mut hops = between.filter(|next| next.kind == Kind::Hop).peekable();
        let written: MoveText = first.parse().ok()?;
        if self.view == View::AsWritten && hops.peek().is_none() {
            return Some(written);
        }
        let separator = if hops.peek().is_some() || first.contains(CAPTURE_SIGNS) { "x" } else { "-" };
        let mut squares = written.squares().to_vec();
        for hop in hops {
            squares.extend(self.text[hop.span()].parse::<MoveText>().ok()?.squares().iter().skip(1));
        }
        let name = |square: &WrittenSquare| match square.cell(GameKind::Checkers) {
            Some(cell) if self.view == View::Turned => GameKind::Checkers.cell_name(opposite(cell)),
            _ => square.to_string(),
        };
        squares.iter().map(name).collect::<Vec<_>>().join(separator).parse().ok()
    }

    /// The legal checkers moves that a figure spells with no dash: `1115`, `0914` or `11.15`.
    pub fn spelled_by(self, figure: &str, position: &Position) -> Vec<Move> {
        position.moves_spelled_by(figure, |cell| if self.view == View::Turned { opposite(cell) } else { cell })
    }

    /// Every position that the token can lead to. There is none if it is an illegal move.
    pub fn successors(self, position: &Position, token: Token, after: &[Token]) -> Vec<Position> {
        let play = |moves: Vec<Move>| moves.into_iter().filter_map(|route| position.play(&route));
        match token.kind {
            Kind::Move => match self.read(token, after).map(|written| position.advance(&written)) {
                Some(Ok((_, next))) => vec![next],
                Some(Err(MoveError::Ambiguous { routes, .. })) => play(routes).collect(),
                _ => Vec::new(),
            },
            Kind::Figure => play(self.spelled_by(&self.text[token.span()], position)).chain([*position]).collect(),
            Kind::Setup => {
                Vec::from_iter(kind::position(position.rules(), &self.text[token.span()], 0, &mut Problems::default()))
            }
            _ => vec![*position],
        }
    }
}
