//! What a text from the clipboard is.

use rules::{Cell, GameKind, Position, PositionError, Rules, Setup};
use serde::{Deserialize, Serialize};

use super::model::escape::is_blank;
use super::read::position::{self, LONGEST_POSITION};
use super::read::{game_of_fen, kind_of_fen, parse_setup};
use super::{Collection, Game, ReadError, Record};

/// A position, a game or many games, of either kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pasted {
    /// A position on its own.
    Position {
        /// The position.
        position: Position,
        /// The cells of men on their crowning row, which have been made kings.
        crowned: Vec<Cell>,
    },
    /// One game. It has a record, and may have problems. Any text round it is in its comments.
    Game(Game),
    /// More than one.
    Games(Collection),
}

impl Pasted {
    /// Reads the text. A Kōnane position takes its removal rule from `playing`, if those are Kōnane's rules.
    pub fn read(text: &str, playing: Rules) -> Result<Pasted, ReadError> {
        if let Some((game, fen)) = bare_position(text) {
            let rules = if playing.game() == game { playing } else { game.standard_rules() };
            let mut setup = parse_setup(rules, fen).map_err(|fault| match (kind_of_fen(fen), fault) {
                (Some(kind), PositionError::NoSuchSquare { .. }) => ReadError::OtherKind(kind.into()),
                (_, fault) => fault.into(),
            })?;
            return Ok(Pasted::Position { crowned: setup.crown_stranded_men(), position: setup.check()? });
        }
        let games: Collection = text.parse()?;
        match games.only_game() {
            Ok(Game { record: None, problems }) => Err(problems
                .into_iter()
                .find(|problem| problem.is_fault())
                .map_or(ReadError::NoGames, ReadError::Faulty)),
            Ok(Game { record, problems }) => {
                Ok(Pasted::Game(Game { record: record.map(Record::with_margins_as_comments), problems }))
            }
            Err(_) => Ok(Pasted::Games(games)),
        }
    }
}

/// The text without any quotes or `[FEN ...]` round it, if it is meant as a position, even a faulty one.
fn bare_position(text: &str) -> Option<(GameKind, &str)> {
    let is_wrapping =
        |character| is_blank(character) || matches!(character, '[' | ']') || position::is_quote(character);
    let text = Some(text).filter(|text| text.len() <= LONGEST_POSITION)?.trim_matches(is_wrapping);
    let fen = position::unlabelled(text);
    if let Some((whole, rest)) = position::at_front(text) {
        // Anything after it makes it a game, unless that is the rest of a position that was wrapped.
        let whole = if Setup::parse(Rules::Checkers, fen).is_ok() { fen } else { rest.is_empty().then_some(whole)? };
        return Some((game_of_fen(whole), whole));
    }
    let game = game_of_fen(fen);
    let is_made_of = |text: &str, letters: &str| text.chars().all(|c| is_blank(c) || letters.contains(c));
    let looks_right = match game {
        GameKind::Konane => is_made_of(fen.split_once('/')?.0, "BWbw.…"),
        _ => {
            let (turn, rest) = fen.split_once(':')?;
            is_made_of(turn, "BWbw?") && rest.trim_start().starts_with(['B', 'W', 'b', 'w'])
        }
    };
    (looks_right && !fen.contains(['"', '[', '{'])).then_some((game, fen))
}
