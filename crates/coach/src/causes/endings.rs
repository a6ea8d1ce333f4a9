//! Checkers: the opposition, and the endings that have names.

use rules::checkers::number_of;
use rules::{Cell, Position, Side};

use super::Case;
use super::needs::is_sound;
use crate::grading::chances::winning_value;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::{Ending, Motif};
use crate::reasons::playout::{Playout, lead, with_turn};

/// The opposition matters with no more pieces than this on the board.
const FEW_PIECES: usize = 8;
/// An ending is named if the line reaches it within so many plies.
const ENDING_HORIZON: usize = 16;

/// With as many pieces on each side, the side that would have the last move if they all marched at each other. It is
/// the side to move if an odd number of pieces stand on every other row.
pub(crate) fn holder_of_opposition(position: &Position) -> Option<Side> {
    let is_odd = position.pieces().filter(|(cell, _)| cell.rank % 2 == 0).count() % 2 == 1;
    let applies = lead(position, Side::Dark) == 0 && position.pieces().count() <= FEW_PIECES;
    (applies && is_sound(Motif::Opposition, position)).then(|| if is_odd { position.turn() } else { !position.turn() })
}

/// An exchange gives the winner the opposition, which the other line does not. With the turn changed, it would not count.
pub(super) fn opposition(case: &Case) -> Vec<Claim> {
    const SOON: usize = 8;
    let (line, winner) = (case.line, case.winner);
    let holds = |line: &Playout, plies: usize| holder_of_opposition(line.after(plies)) == Some(winner);
    let is_won = |plies: &usize| {
        let is_denied = |other: &Playout| !holds(other, other.pause_near(*plies));
        holds(line, *plies) && line.after(*plies).turn() != winner && case.other.is_some_and(is_denied)
    };
    let claim = |plies: usize| {
        let pieces = |side: Side| standing(line, plies, side);
        let claim = Claim::new(Motif::Opposition, plies).tested_by(with_turn(line.after(plies), winner));
        claim.marking(Role::Attacker, pieces(winner)).marking(Role::Victim, pieces(!winner))
    };
    Vec::from_iter(line.pauses().take_while(|plies| *plies <= SOON).find(is_won).map(claim))
}

/// The side's pieces after so many plies, each by its cell at the start.
fn standing(line: &Playout, plies: usize, side: Side) -> Vec<Cell> {
    let pieces = line.after(plies).pieces().filter(|(_, piece)| piece.side == side);
    pieces.map(|(cell, _)| line.origin(cell, plies)).collect()
}

/// The name of an ending that `winner` wins, by the pieces that make it what it is.
fn name_of(position: &Position, winner: Side) -> Option<Ending> {
    // Squares are numbered as if the winner were Dark.
    let number = |cell: Cell| number_of(cell).map(|number| if winner == Side::Dark { number } else { 33 - number });
    let squares = |side: Side, king: bool| -> Vec<u8> {
        let pieces = position.pieces().filter(|(_, piece)| piece.side == side && piece.king == king);
        let mut squares: Vec<u8> = pieces.filter_map(|(cell, _)| number(cell)).collect();
        squares.sort_unstable();
        squares
    };
    let (men, defending_kings, defending_men) =
        (squares(winner, false), squares(!winner, true), squares(!winner, false));
    Some(match (squares(winner, true).len(), &men[..], &defending_kings[..], &defending_men[..]) {
        (2, [], [_], []) => Ending::TwoKingsToOne,
        (3, [], [_, _], []) => Ending::ThreeKingsToTwo,
        (2, [], [1 | 5 | 6 | 9], [21 | 25 | 29 | 30]) => Ending::FirstPosition,
        (1, [_, _], [_], [12, 13]) => Ending::SecondPosition,
        (2, [5], [_, _], []) => Ending::ThirdPosition,
        (3, [21], [_, _], [30]) => Ending::FourthPosition,
        _ => return None,
    })
}

/// The line leads into a won ending that has a name.
pub(super) fn named(case: &Case) -> Vec<Claim> {
    let (line, winner) = (case.line, case.winner);
    let is_won = case.score.value() >= winning_value(case.start()) && name_of(case.start(), winner).is_none();
    let is_sure =
        |ending: Ending| case.score.is_decided() || matches!(ending, Ending::SecondPosition | Ending::FourthPosition);
    let claim = |plies: usize| {
        let ending = name_of(line.after(plies), winner).filter(|ending| is_won && is_sure(*ending))?;
        let claim = Claim::new(Motif::Ending(ending), plies).marking(Role::Attacker, standing(line, plies, winner));
        Some(claim.marking(Role::Victim, standing(line, plies, !winner)))
    };
    Vec::from_iter(line.pauses().take_while(|plies| *plies <= ENDING_HORIZON).find_map(claim))
}
