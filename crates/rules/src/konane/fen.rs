//! Kōnane's position notation: `bwbw/w..b/bwbw/wbwb b`.

use std::collections::BTreeMap;

use super::AnyPosition;
use crate::game::Game;
use crate::{BoardSize, Cell, Piece, PositionError, Removal, Rules, Setup, Side};

fn letter(side: Side) -> char {
    if side == Side::Dark { 'b' } else { 'w' }
}

fn side_of(written: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| letter(*side) == written.to_ascii_lowercase())
}

pub fn write_fen(any: &AnyPosition) -> String {
    let (game, position, size) = (any.game(), &any.position, any.layout.size);
    let row = |rank: u8| -> String {
        let stone = |file: u8| game.piece_at(position, Cell::new(file, rank)).map_or('.', |stone| letter(stone.side));
        (0..size.width()).map(stone).collect()
    };
    let rows: Vec<String> = (0..size.height()).rev().map(row).collect();
    format!("{} {}", rows.join("/"), letter(position.turn))
}

pub fn read_fen(text: &str, removal: Removal) -> Result<Setup, PositionError> {
    let unreadable = |reason: String| PositionError::Unreadable(format!("{reason}, as in \"bwbw/w..b/bwbw/wbwb b\""));
    let Some((rows, turn)) = text.trim().rsplit_once(char::is_whitespace) else {
        return Err(unreadable("a position has its rows, a space and the turn".into()));
    };
    let turn = (turn.parse().ok().and_then(side_of))
        .ok_or_else(|| unreadable(format!("the turn is \"{turn}\" and must be b or w")))?;
    // Word processors turn three dots into one character.
    let rows = rows.replace('…', "...");
    let rows: Vec<&str> = rows.split('/').map(str::trim).collect();
    let width = rows.first().map_or(0, |row| row.chars().count());
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.chars().count() != width) {
        let (number, cells) = (index + 1, row.chars().count());
        return Err(PositionError::Unreadable(format!("row {number} has {cells} cells and row 1 has {width}")));
    }
    let size = BoardSize::new(width, rows.len())?;
    let mut pieces = BTreeMap::new();
    for (cell, written) in size.cells().zip(rows.iter().rev().flat_map(|row| row.chars())).filter(|(_, c)| *c != '.') {
        let side = side_of(written).ok_or_else(|| unreadable(format!("{cell} is \"{written}\", not b, w or a dot")))?;
        pieces.insert(cell, Piece::man(side));
    }
    Ok(Setup { rules: Rules::Konane { size, removal }, turn, pieces })
}
