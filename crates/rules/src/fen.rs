//! PDN's position notation: `W:W18,K22:B5,K9`.

use std::collections::BTreeMap;

use crate::notation::{WrittenSquare, is_dash};
use crate::{Cell, Laws, Piece, Position, PositionError, Rules, Setup, Side};

pub fn write_fen(position: &Position, laws: &Laws) -> String {
    let game = position.game();
    let list = |side: Side| {
        let squares = (1..=laws.square_count()).filter_map(|number| {
            let cell = laws.cell_of(number)?;
            let piece = position.piece_at(cell).filter(|piece| piece.side == side)?;
            Some(format!("{}{}", if piece.king { "K" } else { "" }, game.cell_name(cell)))
        });
        Vec::from_iter(squares).join(",")
    };
    let turn = if position.turn() == Side::Dark { 'B' } else { 'W' };
    format!("{turn}:W{}:B{}", list(Side::Pale), list(Side::Dark))
}

/// Takes either colour first, ranges, an empty side, `?` for the turn (read as the first mover), any letter case, spaces and
/// a closing dot.
pub fn read_fen(rules: Rules, laws: &Laws, text: &str) -> Result<Setup, PositionError> {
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
        "?" => laws.first,
        "B" => Side::Dark,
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
            for cell in read_squares(laws, squares)? {
                if pieces.insert(cell, Piece { side, king: squares != item }).is_some() {
                    let square = rules.game().cell_name(cell);
                    return Err(PositionError::Impossible(format!("square {square} is given twice")));
                }
            }
        }
    }
    Ok(Setup { rules, turn, pieces })
}

/// One square, or a range of numbered ones.
fn read_squares(laws: &Laws, text: &str) -> Result<Vec<Cell>, PositionError> {
    let count = laws.square_count();
    let cell_of = |number: u8| laws.cell_of(number).ok_or(PositionError::NoSuchSquare { number, count });
    let whole = |text: &str| WrittenSquare::take(text).filter(|(_, rest)| rest.is_empty()).map(|(square, _)| square);
    let (first, last) = text.split_once(is_dash).unwrap_or((text, text));
    match (whole(first), whole(last)) {
        (Some(WrittenSquare::Number(first)), Some(WrittenSquare::Number(last))) if first <= last => {
            cell_of(last).and_then(|_| (first..=last).map(cell_of).collect())
        }
        (Some(WrittenSquare::Named(cell)), _) if first == last => Ok(vec![cell]),
        _ => Err(PositionError::Unreadable(format!("\"{text}\" is not a square from 1 to {count} or a range of them"))),
    }
}
