//! Where a game left the player's preparation.

use record::{NodeId, Record};
use rules::Side;

use super::Repertoire;
use super::graph::OPENING_PLIES;

#[derive(Clone, Debug, PartialEq)]
pub struct Departure {
    /// The first move that the lines lack, or the game's end. `None` if its opening has no lines.
    pub at: Option<NodeId>,
    /// Whole sentences, with the sides under their usual names.
    pub text: String,
}

impl Repertoire {
    /// `None` for someone who has no lines of this game as that side. A game that comes back to them by another order
    /// of moves has not left yet.
    pub fn departure(&self, record: &Record, side: Side) -> Option<Departure> {
        let graph = self.graph(side);
        graph.starts.iter().find(|start| start.game() == record.game() && !graph.moves(start).is_empty())?;
        let is_known = |at: &NodeId| graph.find(record.position(*at)).is_some();
        let last = std::iter::once(NodeId::ROOT).chain(record.main_line()).filter(is_known).last();
        let is_past_opening = |last: &NodeId| record.ply(*last) >= OPENING_PLIES || record.is_set_up();
        let Some(last) = last.filter(is_past_opening) else {
            let text = "You have no lines for this opening.".to_owned();
            return (record.ply(record.end()) >= OPENING_PLIES).then_some(Departure { at: None, text });
        };
        let Some((at, played)) = record.next(last).and_then(|at| Some((at, record.played(at)?))) else {
            return Some(Departure { at: Some(last), text: "The game never left your preparation.".to_owned() });
        };
        let (position, number) = (record.position(last), record.move_number(at));
        let text = match graph.moves(position).first() {
            None => format!("Your preparation ended at move {number}, before {played}."),
            Some((prepared, _)) if position.turn() == side => {
                format!("The game left your preparation at move {number}, with {played}. You had prepared {prepared}.")
            }
            Some(_) => format!("The game left your preparation at move {number}, with the reply {played}."),
        };
        Some(Departure { at: Some(at), text })
    }
}
