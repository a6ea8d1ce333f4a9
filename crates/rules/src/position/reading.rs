//! Finding the legal move that a text names.

use super::{Convertible, Inner, Position};
use crate::game::Game;
use crate::notation::MoveText;
use crate::{Cell, Move, MoveError, checkers};

impl Position {
    /// The legal move that the text names. A short capture such as `22x8` will do where only one route fits.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        text.parse().map_or_else(|_| self.parse_digits(text), |written| self.resolve(&written))
    }

    pub fn resolve(&self, text: &MoveText) -> Result<Move, MoveError> {
        let game = self.game();
        let fitting = Vec::from_iter(self.routes().into_iter().filter(|route| text.fits(route, game)));
        let spelled_out = fitting.iter().find(|route| route.path().len() == text.squares().len());
        let routes = self.moves_where(|step| fitting.iter().any(|route| self.usual_route(*route) == *step));
        match (&routes[..], spelled_out) {
            ([route], _) | (_, Some(route)) => Ok(self.usual_route(*route)),
            ([], _) => Err(MoveError::Illegal { text: text.to_string(), reason: self.why_illegal(text) }),
            _ => Err(MoveError::Ambiguous { text: text.to_string(), routes }),
        }
    }

    /// [`Position::resolve`] and [`Position::play`] in one pass over the moves, for reading large files.
    pub fn advance(&self, text: &MoveText) -> Result<(Move, Position), MoveError> {
        let kind = self.game();
        let (mut routes, mut found) = (0, None);
        with_game!(self, |game, native| game.generate(native, &mut |candidate| {
            let described = game.describe(native, candidate);
            if text.fits(&described, kind) {
                routes += 1;
                found = Some((described, game.publish(&game.play(native, candidate))));
            }
        }));
        match found {
            Some(only) if routes == 1 => Ok(only),
            _ => self.resolve(text).map(|chosen| (chosen, self.play(&chosen).unwrap_or(*self))),
        }
    }

    fn why_illegal(&self, text: &MoveText) -> String {
        let rules = self.rules();
        let mut cells = Vec::new();
        for square in text.squares() {
            match square.cell(rules.game()).filter(|cell| rules.is_playable(*cell)) {
                Some(cell) => cells.push(cell),
                None => return format!("this board has no square {square} to play on"),
            }
        }
        let from = cells.first().copied().unwrap_or_default();
        match self.why_stuck(from).or_else(|| self.why_outranked(|route| text.fits(route, rules.game()))) {
            Some(stuck) => stuck.to_string(),
            None => format!("that piece can only play {}", crate::moves::join(&self.moves_where(|m| m.from() == from))),
        }
    }

    /// The legal moves that digits spell with no dash: `811`, `0914` or `11.15`. `as_written` gives the cell
    /// whose number the writer uses for one of ours.
    pub fn moves_spelled_by(&self, digits: &str, as_written: impl Fn(Cell) -> Cell) -> Vec<Move> {
        let spells = |path: &[Cell]| {
            let rest = path.iter().try_fold(digits, |rest, cell| {
                let rest = rest.strip_prefix('.').unwrap_or(rest);
                rest.strip_prefix('0').unwrap_or(rest).strip_prefix(&self.game().cell_name(as_written(*cell)))
            });
            rest == Some("")
        };
        let mut moves = if self.game().features().has_numbered_squares { self.legal_moves() } else { Vec::new() };
        moves.retain(|legal| spells(legal.path()) || spells(&[legal.from(), legal.to()]));
        moves
    }

    /// The move of a text whose squares nothing parts, so that only the legal moves can tell where each ends.
    fn parse_digits(&self, written: &str) -> Result<Move, MoveError> {
        let text = written.trim().to_owned();
        let routes = self.moves_spelled_by(&text, |cell| cell);
        match routes[..] {
            [only] => Ok(only),
            [] if text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(MoveError::Illegal { text, reason: "no legal move has these squares".into() })
            }
            [] => Err(MoveError::NotAMove(written.to_owned())),
            _ => Err(MoveError::Ambiguous { text, routes }),
        }
    }
}
