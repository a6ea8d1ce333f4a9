//! Entering a score sheet, where another move in place of one already entered corrects it.

use record::{EditError, GameResult, NodeId, Record};
use rules::Move;

use super::StudiedGame;

impl StudiedGame {
    /// The move that another, made now, would replace.
    pub(super) fn slip(&self) -> Option<NodeId> {
        let (record, at) = (self.record(), self.at());
        let corrects = self.is_score_sheet && self.looked_at().is_empty() && record.variation_start(at).is_none();
        record.next(at).filter(|_| corrects)
    }

    /// Takes a move that is made on the board.
    pub(super) fn enter(&mut self, chosen: Move) {
        let record = self.record();
        let is_new = record.children(self.at()).all(|known| record.played(known) != Some(chosen));
        match self.slip().filter(|_| is_new) {
            Some(slip) => self.try_change(None, |record, at| correct(record, at, slip, chosen)),
            None => self.play(&[chosen], None),
        };
    }
}

/// The later moves and their notes follow the right move, as far as they are legal. If any is not, or has variations,
/// the old line stays beside the new.
fn correct(record: &mut Record, at: NodeId, slip: NodeId, chosen: Move) -> Result<NodeId, EditError> {
    let old: Vec<NodeId> = std::iter::once(slip).chain(record.line_after(slip)).collect();
    if record.history(record.end()).outcome().is_some() {
        record.set_result(GameResult::Unknown);
    }
    let right = record.add(at, chosen)?;
    let mut new = vec![right];
    for later in &old[1..] {
        let Some(Ok(next)) = record.played(*later).map(|step| record.add(new[new.len() - 1], step)) else { break };
        new.push(next);
    }
    for (from, to) in old.iter().zip(&new) {
        let (comment, marks) = (record.comment(*from).to_owned(), record.marks(*from).to_vec());
        record.set_comment(*to, &comment);
        record.set_marks(*to, &marks);
    }
    record.make_main_line(right)?;
    if new.len() == old.len() && old.iter().all(|node| record.children(*node).count() <= 1) {
        record.delete(slip);
    }
    Ok(right)
}
