//! Undo and redo. Each edit keeps the whole record as it was, so no kind of edit can be left out.

use std::collections::VecDeque;

use record::{NodeId, Record};

/// The oldest edits are forgotten once the records kept pass this many bytes, though never the latest.
const MOST_BYTES: usize = 32 << 20;
const BYTES_PER_MOVE: usize = 130;

/// Edits that are undone as one, while they follow each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UndoGroup {
    /// Typing in the comment on the present move.
    Comment,
    /// Typing in the tag of this name.
    Tag(String),
    /// The engine's moves for both sides.
    Playout,
}

#[derive(Clone, Debug)]
struct Edit {
    /// The record on the other side of the edit: before it, or once it is undone, after it.
    other: Record,
    bytes: usize,
    /// Where it was made, and where it led.
    from: NodeId,
    to: NodeId,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Edits {
    made: VecDeque<Edit>,
    undone: Vec<Edit>,
    group: Option<UndoGroup>,
}

impl Edits {
    pub fn add(&mut self, before: Record, from: NodeId, to: NodeId, group: Option<UndoGroup>) {
        self.undone.clear();
        match self.made.back_mut().filter(|_| group.is_some() && group == self.group) {
            Some(last) => last.to = to,
            None => self.made.push_back(Edit { bytes: bytes_of(&before), other: before, from, to }),
        }
        self.group = group;
        let mut bytes: usize = self.made.iter().map(|edit| edit.bytes).sum();
        while bytes > MOST_BYTES && self.made.len() > 1 {
            bytes -= self.made.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    pub fn end_group(&mut self) {
        self.group = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.made.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Changes the record back, and returns the place to show.
    pub fn undo(&mut self, record: &mut Record) -> Option<NodeId> {
        let mut edit = self.made.pop_back()?;
        std::mem::swap(record, &mut edit.other);
        Some(self.undone.push_mut(edit).from)
    }

    pub fn redo(&mut self, record: &mut Record) -> Option<NodeId> {
        let mut edit = self.undone.pop()?;
        std::mem::swap(record, &mut edit.other);
        Some(self.made.push_back_mut(edit).to)
    }
}

fn bytes_of(record: &Record) -> usize {
    let tags = record.tags().map(|(_, value)| value.len());
    let notes = |at| record.comment(at).len() + record.preface(at).len() + record.afterword(at).len();
    record.nodes().map(|at| BYTES_PER_MOVE + notes(at)).chain(tags).sum()
}
