//! PDN's position notation: `W:W18,K22:B5,K9`.

use std::collections::BTreeMap;

use super::position::Position;
use super::squares::{cell_of, pack};
use crate::bits::Bits;
use crate::notation::{WrittenSquare, is_dash};
use crate::{Cell, GameKind, Piece, PositionError, Rules, Setup, Side};

pub fn write_fen(position: &Position) -> String {
    let list = |side: Side| {
        let mut squares = Vec::new();
        u64::from(pack(position.pieces_of(side))).for_each(|index| {
            let crown = if pack(position.kings) >> index & 1 == 1 { "K" } else { "" };
            squares.push(format!("{crown}{}", index + 1));
        });
        squares.join(",")
    };
    let turn = if position.turn == Side::Dark { 'B' } else { 'W' };
    format!("{turn}:W{}:B{}", list(Side::Pale), list(Side::Dark))
}

/// Takes either colour first, ranges, an empty side, `?` for the turn (read as Dark), any letter case, spaces and
/// a closing dot.
pub fn read_fen(text: &str) -> Result<Setup, PositionError> {
    let unreadable = |reason: String| PositionError::Unreadable(format!("{reason}, as in W:W18,K22:B5,K9"));
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase()).collect();
    let fields: Vec<&str> = compact.trim_end_matches('.').split(':').collect();
    // PDN allows further fields for the half-move clock and the move number, which a position does not hold.
    let is_counter = |field: &&str| field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok());
    let (turn, lists) = match fields[..] {
        [turn, first, second, ref rest @ ..] if rest.iter().all(is_counter) => (turn, [first, second]),
        _ => return Err(unreadable("a position has three parts: the turn and each side's squares".into())),
    };
    let turn = match turn {
        "B" | "?" => Side::Dark,
        "W" => Side::Pale,
        _ => return Err(unreadable(format!("the turn is \"{turn}\" and must be B or W"))),
    };
    let (pale, dark) = match lists.map(|list| list.split_at_checked(1)) {
        [Some(("W", pale)), Some(("B", dark))] | [Some(("B", dark)), Some(("W", pale))] => (pale, dark),
        _ => return Err(unreadable("one list of squares must start with W and the other with B".into())),
    };
    let mut pieces = BTreeMap::new();
    for (side, list) in [(Side::Pale, pale), (Side::Dark, dark)] {
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let squares = item.strip_prefix('K').unwrap_or(item);
            for cell in read_squares(squares)? {
                if pieces.insert(cell, Piece { side, king: squares != item }).is_some() {
                    let square = GameKind::Checkers.cell_name(cell);
                    return Err(PositionError::Impossible(format!("square {square} is given twice")));
                }
            }
        }
    }
    Ok(Setup { rules: Rules::Checkers, turn, pieces })
}

/// One square, or a range of numbered ones.
fn read_squares(text: &str) -> Result<Vec<Cell>, PositionError> {
    let whole = |text: &str| WrittenSquare::take(text).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square);
    let (first, last) = text.split_once(is_dash).unwrap_or((text, text));
    match (whole(first), whole(last)) {
        (Some(WrittenSquare::Number(first)), Some(WrittenSquare::Number(last))) if first <= last => {
            cell_of(last).ok_or(PositionError::NoSuchSquare(last))?;
            (first..=last).map(|number| cell_of(number).ok_or(PositionError::NoSuchSquare(number))).collect()
        }
        (Some(WrittenSquare::Named(cell)), _) if first == last => Ok(vec![cell]),
        _ => Err(PositionError::Unreadable(format!("\"{text}\" is not a square from 1 to 32 or a range of them"))),
    }
}
