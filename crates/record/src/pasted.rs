//! What a text from the clipboard is.

use rules::{Cell, GameKind, Position, PositionError, Rules, Setup, Stop};
use serde::{Deserialize, Serialize};

use super::model::escape::is_blank;
use super::read::position::{self, LONGEST_POSITION};
use super::read::{LARGE_BOARD, game_of_fen, kind_of_fen, parse_setup};
use super::{Collection, Game, ReadError, Record};

/// A position, a game or many games, of any kind.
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
    /// Reads the text. A position does not say its rules, so it takes those of `playing` if it can.
    pub fn read(text: &str, playing: Rules) -> Result<Pasted, ReadError> {
        Pasted::read_by(text, playing, None)
    }

    /// With these rules for games that have no GameType, as in [`Collection::read_by`].
    pub fn read_by(text: &str, playing: Rules, untagged: Option<Rules>) -> Result<Pasted, ReadError> {
        if let Some((game, fen)) = bare_position(text) {
            let mut setup =
                setup_of(fen, if playing.game().family() == game { playing } else { game.standard_rules() })?;
            return Ok(Pasted::Position { crowned: setup.crown_stranded_men(), position: setup.check()? });
        }
        let games = Collection::read_by(text.into(), untagged, &Stop::new(), |_| {}, |_, _| {})?;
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

/// On the large board, if its squares need that.
fn setup_of(fen: &str, rules: Rules) -> Result<Setup, ReadError> {
    match parse_setup(rules, fen) {
        Err(PositionError::NoSuchSquare { .. }) if let Some(kind) = kind_of_fen(fen, rules) => {
            if rules == LARGE_BOARD {
                Err(ReadError::OtherKind(kind.into()))
            } else {
                setup_of(fen, LARGE_BOARD)
            }
        }
        read => Ok(read?),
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
        let whole = if Setup::parse(LARGE_BOARD, fen).is_ok() { fen } else { rest.is_empty().then_some(whole)? };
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
