//! Which cell a finger means, on a board whose cells are smaller than it.

use egui::Pos2;
use rules::Cell;

use super::skin::Geometry;

/// How far from a cell's centre a touch may be, and still mean that cell.
const REACH: f32 = 32.0;
/// A touch that would move a piece must be this much nearer to its landing than to any other choice.
const CLEAR_LEAD: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    At(Cell),
    /// Between a landing and something else, so that a guess might play the wrong move.
    Unclear,
}

/// The nearest of the `pieces` that can be picked and the `landings` of the lifted one, if any is within reach.
pub fn aim(geometry: &Geometry, place: Pos2, pieces: &[Cell], landings: &[Cell]) -> Option<Aim> {
    let distance = |cell: Cell| geometry.centre_of(cell).distance(place);
    let choices = || pieces.iter().chain(landings).copied();
    let nearest = choices().min_by(|one, other| distance(*one).total_cmp(&distance(*other)))?;
    let is_rival = |other: Cell| other != nearest && distance(other) < distance(nearest) + CLEAR_LEAD;
    let is_unclear = landings.contains(&nearest) && geometry.cell_at(place) != Some(nearest) && choices().any(is_rival);
    (distance(nearest) <= REACH).then_some(if is_unclear { Aim::Unclear } else { Aim::At(nearest) })
}
