//! Changing a game's moves and notes.

use rules::{History, Move, Position};

use super::tree::{Node, Notes};
use super::{GameResult, MAX_NESTING, MAX_PLIES, Mark, NodeId, Record};

/// Why a record could not be changed. It is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// The move belongs to another position.
    #[error("{0} is illegal here")]
    Illegal(Move),
    /// The line would pass [`MAX_PLIES`].
    #[error("a game can be at most 10,000 plies long")]
    TooLong,
    /// Variations would pass [`MAX_NESTING`].
    #[error("variations can lie at most {MAX_NESTING} deep")]
    TooDeep,
}

impl Record {
    /// Says how the game ended.
    pub fn set_result(&mut self, result: GameResult) {
        (self.result, self.is_double_forfeit) = (result, false);
    }

    /// Plays a move as in study: it follows the move if the record has it, and else starts a variation (or continues
    /// a line that ends here).
    pub fn add(&mut self, at: NodeId, chosen: Move) -> Result<NodeId, EditError> {
        let chosen = self.position(at).usual_route(chosen);
        if let Some(known) = self.children(at).find(|child| self.played(*child) == Some(chosen)) {
            return Ok(known);
        }
        if self.next(at).is_some() && self.nesting(at) >= MAX_NESTING {
            return Err(EditError::TooDeep);
        }
        let position = self.position(at).play(&chosen).ok_or(EditError::Illegal(chosen))?;
        self.push(at, Some(chosen), position)
    }

    /// Plays a move as in a game after an undo: whatever followed the node is dropped, and so nothing is left to redo.
    pub fn overwrite(&mut self, at: NodeId, chosen: Move) -> Result<NodeId, EditError> {
        let position = self.position(at).play(&chosen).ok_or(EditError::Illegal(chosen))?;
        let added = self.push(at, Some(self.position(at).usual_route(chosen)), position)?;
        self.link(at, &[added]);
        Ok(added)
    }

    /// A variation that starts with the node's own move, made if there is none. Only so can PDN go on from a game's
    /// last move and leave the game as it was. A node that no move leads to is given back.
    pub fn repeat_as_variation(&mut self, at: NodeId) -> Result<NodeId, EditError> {
        let Some((parent, played)) = self.parent(at).zip(self.played(at)) else { return Ok(at) };
        let known = self.children(parent).find(|other| *other != at && self.played(*other) == Some(played));
        known.map_or_else(|| self.push(parent, Some(played), *self.position(at)), Ok)
    }

    /// Drops whatever follows the node.
    pub fn truncate(&mut self, at: NodeId) {
        self.link(at, &[]);
    }

    /// Deletes the node's move and all that follows from it, and returns its parent. The root stays.
    pub fn delete(&mut self, at: NodeId) -> NodeId {
        let Some(parent) = self.parent(at) else { return NodeId::ROOT };
        let previous = self.children(parent).find(|child| self.node(*child).next_sibling == Some(at));
        if let Some(previous) = previous {
            self.pass_afterword(at, previous);
        }
        let others: Vec<NodeId> = self.children(parent).filter(|child| *child != at).collect();
        self.link(parent, &others);
        parent
    }

    /// Deletes the innermost variation that holds the node, and returns the node that it branched from. On the main
    /// line it does nothing, and returns the node.
    pub fn delete_variation(&mut self, at: NodeId) -> NodeId {
        self.variation_start(at).map_or(at, |start| self.delete(start))
    }

    /// Lets the innermost variation that holds the node change places with the line that it branches from.
    pub fn promote(&mut self, at: NodeId) -> Result<(), EditError> {
        self.bring_forward(self.variation_start(at).as_slice())
    }

    /// Makes the main line run through the node.
    pub fn make_main_line(&mut self, at: NodeId) -> Result<(), EditError> {
        let starts: Vec<NodeId> = self.ancestry(at).filter(|step| self.starts_variation(*step)).collect();
        self.bring_forward(&starts)
    }

    /// Sets the comment after the node's move, or before the game at the root, to any text.
    pub fn set_comment(&mut self, at: NodeId, comment: &str) {
        comment.clone_into(&mut self.notes_mut(at).comment);
    }

    /// Sets the comment before the first move of a variation. At any other node it does nothing.
    pub fn set_preface(&mut self, at: NodeId, preface: &str) {
        if self.starts_variation(at) {
            preface.clone_into(&mut self.notes_mut(at).preface);
        }
    }

    /// Sets the comment after the variation that starts at the node. At any other node it does nothing.
    pub fn set_afterword(&mut self, at: NodeId, afterword: &str) {
        if self.starts_variation(at) {
            afterword.clone_into(&mut self.notes_mut(at).afterword);
        }
    }

    /// Adds words after all that is said of the node's move so far, any variations in its place included.
    pub(crate) fn add_remark(&mut self, at: NodeId, remark: &str) {
        match self.parent(at).and_then(|parent| self.node(parent).children) {
            _ if remark.is_empty() => {}
            Some((first, last)) if first == at && last != at => append(&mut self.notes_mut(last).afterword, remark),
            _ => append(&mut self.notes_mut(at).comment, remark),
        }
    }

    /// An afterword is no part of its variation, so it stays behind when that is deleted or promoted.
    fn pass_afterword(&mut self, from: NodeId, to: NodeId) {
        let afterword = std::mem::take(&mut self.notes_mut(from).afterword);
        append(&mut self.notes_mut(to).afterword, &afterword);
    }

    /// Replaces the marks on the node's move.
    pub fn set_marks(&mut self, at: NodeId, marks: &[Mark]) {
        self.notes_mut(at).marks.clear();
        marks.iter().for_each(|mark| self.add_mark(at, *mark));
    }

    pub(crate) fn add_mark(&mut self, at: NodeId, mark: Mark) {
        if self.played(at).is_some() && !self.marks(at).contains(&mark) {
            self.notes_mut(at).marks.push(mark);
        }
    }

    /// Adds a last child, unchecked and in constant time.
    pub fn push(&mut self, at: NodeId, played: Option<Move>, position: Position) -> Result<NodeId, EditError> {
        let ply = self.node(at).ply + u16::from(played.is_some());
        let added = u32::try_from(self.nodes.len() + 1).ok().filter(|_| usize::from(ply) <= MAX_PLIES);
        let added = NodeId(added.ok_or(EditError::TooLong)?);
        // An id from another record may be out of range. It is taken as the root, or the tree could gain a cycle.
        let at = if at.0 < added.0 { at } else { NodeId::ROOT };
        self.nodes.push(Node::new(position, played, ply, Some(at)));
        self.link_last(at, added);
        Ok(added)
    }

    pub(crate) fn notes_mut(&mut self, at: NodeId) -> &mut Notes {
        self.node_mut(at).notes.get_or_insert_default()
    }

    fn node_mut(&mut self, at: NodeId) -> &mut Node {
        self.nodes.get_mut((at.0 as usize).wrapping_sub(1)).unwrap_or(&mut self.root)
    }

    fn link_last(&mut self, parent: NodeId, child: NodeId) {
        self.node_mut(child).next_sibling = None;
        let siblings = self.node(parent).children;
        if let Some((_, last)) = siblings {
            self.node_mut(last).next_sibling = Some(child);
        }
        self.node_mut(parent).children = Some((siblings.map_or(child, |(first, _)| first), child));
    }

    fn link(&mut self, parent: NodeId, children: &[NodeId]) {
        self.node_mut(parent).children = None;
        children.iter().for_each(|child| self.link_last(parent, *child));
        // Only a variation has a place for words before it and after it.
        if let Some(notes) = children.first().and_then(|first| self.node_mut(*first).notes.as_mut()) {
            let comment = std::mem::replace(&mut notes.comment, std::mem::take(&mut notes.preface));
            append(&mut notes.comment, &comment);
            append(&mut notes.comment, &std::mem::take(&mut notes.afterword));
        }
    }

    /// Makes each node its parent's first child, unless another variation would then pass [`MAX_NESTING`].
    fn bring_forward(&mut self, starts: &[NodeId]) -> Result<(), EditError> {
        let mut changed = self.clone();
        for (start, parent) in starts.iter().filter_map(|start| Some((*start, self.parent(*start)?))) {
            let mut children: Vec<NodeId> = self.children(parent).collect();
            children.sort_by_key(|child| *child != start);
            changed.pass_afterword(start, self.next(parent).unwrap_or(start));
            changed.link(parent, &children);
        }
        let mut nesting = vec![0; changed.nodes.len() + 1];
        for at in changed.nodes() {
            let above = changed.parent(at).map_or(0, |parent| nesting[parent.0 as usize]);
            nesting[at.0 as usize] = above + usize::from(changed.starts_variation(at));
        }
        if nesting.iter().any(|depth| *depth > MAX_NESTING) {
            return Err(EditError::TooDeep);
        }
        *self = changed;
        Ok(())
    }
}

/// Adds to a comment, with a space between the parts.
pub fn append(comment: &mut String, more: &str) {
    if !comment.is_empty() && !more.is_empty() && !comment.ends_with(' ') && !more.starts_with(' ') {
        comment.push(' ');
    }
    comment.push_str(more);
}

/// The history's moves as a main line, as far as [`MAX_PLIES`].
impl From<&History> for Record {
    fn from(history: &History) -> Record {
        let mut record = Record::new(*history.start());
        history.moves().iter().try_fold(NodeId::ROOT, |at, played| record.add(at, *played).ok());
        record
    }
}
