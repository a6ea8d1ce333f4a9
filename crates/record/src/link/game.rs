//! A game in a link: its start, its main line, its players and its result. A move takes two or three bits.

use std::collections::BTreeSet;
use std::fmt;

use rules::{Cell, GameKind, History, Move, Piece, Position, Rules, Setup, Side};
use serde::{Deserialize, Serialize};

use super::bits::Choices;
use super::{Code, Kind, LinkError};
use crate::{GameResult, MAX_PLIES, Record};

const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameLink {
    pub game: History,
    /// By [`Side`]. One that is not known is empty.
    pub names: [String; 2],
    pub result: GameResult,
    /// Set for a game that two people are playing by link.
    pub exchange: Option<Exchange>,
}

/// What a player by link says besides their move. They resign, or accept a draw, by sending the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exchange {
    pub token: Token,
    pub sender: Side,
    pub offers_draw: bool,
}

/// Tells one game by link from the others, on both players' devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Token(pub u32);

impl Token {
    /// The tag by which a copy of a game by link is known while the game is on.
    pub const TAG: &str = "LinkGame";

    pub fn of(record: &Record) -> Option<Token> {
        u32::from_str_radix(record.tag(Token::TAG)?, 16).ok().map(Token)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    rules: Rules,
    names: [String; 2],
    result: GameResult,
    exchange: Option<Exchange>,
    plies: usize,
    /// Whether it starts from a set-up position, that position, and then the moves.
    choices: Choices,
}

impl GameLink {
    /// The main line, from the last position that was set up. Comments and variations are left out.
    pub fn of(record: &Record) -> GameLink {
        let names = Side::BOTH.map(|side| record.player(side).unwrap_or_default().to_owned());
        GameLink { game: record.history(record.end()), names, result: record.result(), exchange: None }
    }

    pub fn of_position(position: Position) -> GameLink {
        GameLink::of(&Record::new(position))
    }

    pub fn to_record(&self) -> Record {
        let mut record = Record::from(&self.game);
        Side::BOTH.into_iter().for_each(|side| record.set_player(side, &self.names[side as usize]));
        record.set_result(self.result);
        if let Some(exchange) = self.exchange.filter(|_| self.result == GameResult::Unknown) {
            record.set_tag(Token::TAG, &exchange.token.to_string()).ok();
        }
        record
    }

    pub fn seal(&self) -> Code {
        let (mut choices, mut position) = (Choices::default(), *self.game.start());
        put_start(&mut choices, &position);
        for played in self.game.moves() {
            let (legal, usual) = (moves_in_order(&position), position.usual_route(*played));
            choices.put(legal.iter().position(|step| *step == usual).unwrap_or(0), legal.len());
            position = position.play(played).unwrap_or(position);
        }
        let names = self.names.each_ref().map(|name| one_line(name));
        let (rules, plies) = (position.rules(), self.game.moves().len());
        Code::seal(Kind::Game, &Written { rules, names, result: self.result, exchange: self.exchange, plies, choices })
    }

    pub fn open(code: &Code) -> Result<GameLink, LinkError> {
        if !matches!(code.kind, Kind::Game | Kind::Puzzle) {
            return Err(LinkError::NotAGame);
        }
        let Written { rules, names, result, exchange, plies, mut choices } = code.open()?;
        if plies > MAX_PLIES {
            return Err(LinkError::Illegal(format!("it has more than {MAX_PLIES} moves")));
        }
        let start = take_start(&mut choices, rules).ok_or(LinkError::Damaged)?;
        let mut game = History::new(start.check().map_err(|fault| LinkError::Illegal(fault.to_string()))?);
        for ply in 0..plies {
            let legal = moves_in_order(game.position());
            let chosen = legal.get(choices.take(legal.len()).ok_or(LinkError::Damaged)?);
            // A recorded game may play on past a draw, but a game by link may not.
            let is_over = exchange.is_some() && game.outcome().is_some();
            if is_over || chosen.is_none_or(|chosen| game.play(*chosen).is_err()) {
                return Err(LinkError::Illegal(format!("move {} cannot be played", ply / 2 + 1)));
            }
        }
        Ok(GameLink { game, names: names.each_ref().map(|name| one_line(name)), result, exchange })
    }
}

fn one_line(name: &str) -> String {
    name.chars().take(LONGEST_NAME).map(|sign| if sign.is_control() { ' ' } else { sign }).collect()
}

/// By their cells, so that a link does not depend on the order in which the moves are generated.
fn moves_in_order(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    if GameKind::MAIN.contains(&position.game()) {
        moves.sort_by(|one, other| one.path().cmp(other.path()));
    } else {
        // Here a capture is one move by any route, so its route must not count.
        moves.sort_by_cached_key(|step| (step.from(), step.to(), BTreeSet::from_iter(step.captured())));
    }
    moves
}

fn playable_cells(rules: Rules) -> impl Iterator<Item = Cell> {
    rules.size().cells().filter(move |cell| rules.is_playable(*cell))
}

fn put_start(choices: &mut Choices, start: &Position) {
    let rules = start.rules();
    choices.put_flag(*start != Position::start(rules));
    if *start != Position::start(rules) {
        choices.put_flag(start.turn() == Side::Pale);
        for piece in playable_cells(rules).map(|cell| start.piece_at(cell)) {
            choices.put_flag(piece.is_some());
            if let Some(Piece { side, king }) = piece {
                choices.put_flag(side == Side::Pale);
                choices.put(king.into(), kinds_of_piece(rules));
            }
        }
    }
}

fn take_start(choices: &mut Choices, rules: Rules) -> Option<Setup> {
    let side = |choices: &mut Choices| choices.take(2).map(|side| Side::BOTH[side]);
    if !choices.take_flag()? {
        return Some(Position::start(rules).to_setup());
    }
    let mut setup = Setup { rules, turn: side(choices)?, pieces: Default::default() };
    for cell in playable_cells(rules) {
        if choices.take_flag()? {
            setup.pieces.insert(cell, Piece { side: side(choices)?, king: choices.take(kinds_of_piece(rules))? == 1 });
        }
    }
    Some(setup)
}

fn kinds_of_piece(rules: Rules) -> usize {
    1 + usize::from(rules.game().features().has_kings)
}
