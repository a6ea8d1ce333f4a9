//! The rules again, cell by cell and with no cleverness, to hold the bitboards against.

use std::collections::BTreeMap;

use leapstone_rules::{Cell, Piece, Removal, Rules, Setup, Side};

/// A move's path, and the pieces after it.
pub type Played = (Vec<Cell>, BTreeMap<Cell, Piece>);

pub fn moves(setup: &Setup) -> Vec<Played> {
    let mut moves = match setup.rules {
        Rules::Konane { removal, .. } => konane(setup, removal),
        _ => checkers(setup),
    };
    moves.sort_by(|left, right| left.0.cmp(&right.0));
    moves
}

fn own(setup: &Setup) -> impl Iterator<Item = (Cell, Piece)> {
    setup.pieces.iter().map(|(cell, piece)| (*cell, *piece)).filter(|(_, piece)| piece.side == setup.turn)
}

fn next_to(setup: &Setup, cell: Cell, (right, up): (i8, i8)) -> Option<Cell> {
    let cell = Cell::new(cell.file.checked_add_signed(right)?, cell.rank.checked_add_signed(up)?);
    setup.rules.size().contains(cell).then_some(cell)
}

fn hop(setup: &Setup, (path, pieces): &Played, way: (i8, i8)) -> Option<Played> {
    let from = *path.last()?;
    let over = next_to(setup, from, way).filter(|over| pieces.get(over).is_some_and(|prey| prey.side != setup.turn))?;
    let to = next_to(setup, over, way).filter(|to| !pieces.contains_key(to))?;
    let mut pieces = pieces.clone();
    pieces.remove(&over);
    let piece = pieces.remove(&from)?;
    pieces.insert(to, piece);
    Some(([&path[..], &[to]].concat(), pieces))
}

fn checkers(setup: &Setup) -> Vec<Played> {
    let (forward, far_row) = if setup.turn == Side::Dark { (-1, 0) } else { (1, 7) };
    let (mut steps, mut jumps) = (Vec::new(), Vec::new());
    for (from, piece) in own(setup) {
        let ways = &[(-1, forward), (1, forward), (-1, -forward), (1, -forward)][..if piece.king { 4 } else { 2 }];
        for to in ways.iter().filter_map(|way| next_to(setup, from, *way)).filter(|to| !setup.pieces.contains_key(to)) {
            let mut pieces = setup.pieces.clone();
            pieces.remove(&from);
            pieces.insert(to, piece);
            steps.push((vec![from, to], pieces));
        }
        let mut chains = vec![(vec![from], setup.pieces.clone())];
        while let Some(chain) = chains.pop() {
            let longer: Vec<_> = ways.iter().filter_map(|way| hop(setup, &chain, *way)).collect();
            if longer.is_empty() && chain.0.len() > 1 {
                jumps.push(chain);
            }
            chains.extend(longer);
        }
    }
    let mut moves = if jumps.is_empty() { steps } else { jumps };
    for (path, pieces) in &mut moves {
        let to = path.last().unwrap();
        pieces.get_mut(to).unwrap().king |= to.rank == far_row;
    }
    moves
}

fn konane(setup: &Setup, removal: Removal) -> Vec<Played> {
    const WAYS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
    let size = setup.rules.size();
    let gaps: Vec<Cell> = size.cells().filter(|cell| !setup.pieces.contains_key(cell)).collect();
    let middle = |at: u8, length: u8| at == length / 2 || at == (length - 1) / 2;
    let edge = |at: u8, length: u8| at == 0 || at == length - 1;
    let removable = |cell: Cell| match gaps[..] {
        [] if removal == Removal::Any || middle(cell.file, size.width()) && middle(cell.rank, size.height()) => true,
        [] => removal == Removal::CentreOrCorner && edge(cell.file, size.width()) && edge(cell.rank, size.height()),
        [gap] => WAYS.iter().any(|way| next_to(setup, cell, *way) == Some(gap)),
        _ => false,
    };
    let mut moves = Vec::new();
    for (from, _) in own(setup) {
        if removable(from) {
            let mut pieces = setup.pieces.clone();
            pieces.remove(&from);
            moves.push((vec![from], pieces));
        }
        let has_room =
            |way: &&(i8, i8)| next_to(setup, from, (2 * way.0, 2 * way.1)).is_some_and(|to| gaps.contains(&to));
        for way in WAYS.iter().filter(|_| gaps.len() > 1).filter(has_room) {
            let start = (vec![from], setup.pieces.clone());
            moves.extend(std::iter::successors(hop(setup, &start, *way), |chain| hop(setup, chain, *way)));
        }
    }
    moves
}
