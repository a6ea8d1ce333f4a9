//! One game: a tree of moves.

use std::iter::successors;

use rules::{GameKind, History, Move, Position, Rules};
use serde::{Deserialize, Serialize};

use super::{GameResult, Margins, Mark};

/// A place in a [`Record`]: its start, or the position after one of its moves.
///
/// Edits never change what an id means. It is good for the record that gave it, and for that record's clones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    /// The start of any record.
    pub const ROOT: NodeId = NodeId(0);
}

/// A game of any kind, with its tags, result, variations, comments and move marks.
///
/// A node's first child continues its line, and any others start variations. It displays as PDN, and two records
/// are equal if they say the same, whatever text stands above or below them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub tags: Vec<(String, String)>,
    pub(super) result: GameResult,
    /// Both sides lost, so the result is `Unknown` and is written `0-0`.
    pub is_double_forfeit: bool,
    pub margins: Margins,
    pub(super) root: Node,
    /// Node `n` is at `n - 1`. A deleted node is only unlinked, so that ids stay good.
    pub(super) nodes: Vec<Node>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Node {
    pub position: Position,
    pub played: Option<Move>,
    pub ply: u16,
    pub parent: Option<NodeId>,
    /// The first child and the last.
    pub children: Option<(NodeId, NodeId)>,
    pub next_sibling: Option<NodeId>,
    pub notes: Option<Box<Notes>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Notes {
    pub preface: String,
    pub comment: String,
    pub afterword: String,
    pub marks: Vec<Mark>,
}

impl Node {
    pub fn new(position: Position, played: Option<Move>, ply: u16, parent: Option<NodeId>) -> Node {
        Node { position, played, ply, parent, children: None, next_sibling: None, notes: None }
    }
}

impl Record {
    /// A game that begins here, with no moves yet.
    pub fn new(start: Position) -> Record {
        let root = Node::new(start, None, 0, None);
        let (result, margins) = (GameResult::Unknown, Margins::default());
        Record { tags: Vec::new(), result, is_double_forfeit: false, margins, root, nodes: Vec::new() }
    }

    /// A game at the start, with no moves and no tags.
    pub fn blank(rules: Rules) -> Record {
        Record::new(Position::start(rules))
    }

    /// Whether it begins anywhere but at the start of a game. A Kōnane board may have either colour on `a1`.
    pub fn is_set_up(&self) -> bool {
        let (start, usual) = (self.start(), Position::start(self.rules()));
        *start != usual && start.pieces().count() < self.rules().size().area()
    }

    /// Where the game begins.
    pub fn start(&self) -> &Position {
        &self.root.position
    }

    /// The game and its options.
    pub fn rules(&self) -> Rules {
        self.start().rules()
    }

    /// The game.
    pub fn game(&self) -> GameKind {
        self.start().game()
    }

    /// How the game ended.
    pub fn result(&self) -> GameResult {
        self.result
    }

    /// Whether its file gave it the result `0-0`. It then has no [`Record::result`], until one is set.
    pub fn is_double_forfeit(&self) -> bool {
        self.is_double_forfeit
    }

    /// The result as PDN writes it, a double forfeit included.
    pub fn result_text(&self) -> String {
        if self.is_double_forfeit { "0-0" } else { self.result.text_in(self.game()) }.into()
    }

    /// Whether it has no moves.
    pub fn is_empty(&self) -> bool {
        self.root.children.is_none()
    }

    /// The position at the node.
    pub fn position(&self, at: NodeId) -> &Position {
        &self.node(at).position
    }

    /// The move that led to the node. There is none at the root, nor where a file sets up a new position in mid-game.
    pub fn played(&self, at: NodeId) -> Option<Move> {
        self.node(at).played
    }

    /// How many moves lead to the node.
    pub fn ply(&self, at: NodeId) -> usize {
        self.node(at).ply.into()
    }

    /// The number that the node's move is written with. It rises with each move of the side that begins a game.
    pub fn move_number(&self, at: NodeId) -> usize {
        self.number_of_ply(self.ply(at))
    }

    pub(crate) fn number_of_ply(&self, ply: usize) -> usize {
        (ply + usize::from(self.start().turn() != self.game().first_mover())).div_ceil(2)
    }

    /// Whether the node's move is the second of a numbered pair, as White's are in American checkers.
    pub fn is_reply(&self, at: NodeId) -> bool {
        self.position(at).turn() == self.game().first_mover()
    }

    /// One step back.
    pub fn parent(&self, at: NodeId) -> Option<NodeId> {
        self.node(at).parent
    }

    /// One step on, along the node's line.
    pub fn next(&self, at: NodeId) -> Option<NodeId> {
        self.node(at).children.map(|(first, _)| first)
    }

    /// The next step along the node's line, then the first step of each variation on it.
    pub fn children(&self, at: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.next(at), |child| self.node(*child).next_sibling)
    }

    /// The steps that follow the node, to the end of its line.
    pub fn line_after(&self, at: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.next(at), |step| self.next(*step))
    }

    /// The steps of the game as it was played, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.line_after(NodeId::ROOT)
    }

    /// The last node of the node's line.
    pub fn end_of_line(&self, at: NodeId) -> NodeId {
        self.line_after(at).last().unwrap_or(at)
    }

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.end_of_line(NodeId::ROOT)
    }

    /// The steps that lead to the node, itself included, without the root.
    pub fn path(&self, to: NodeId) -> Vec<NodeId> {
        let mut path: Vec<NodeId> = self.ancestry(to).filter(|step| *step != NodeId::ROOT).collect();
        path.reverse();
        path
    }

    /// The first step of the innermost variation that holds the node, or `None` on the main line.
    pub fn variation_start(&self, at: NodeId) -> Option<NodeId> {
        self.ancestry(at).find(|step| self.starts_variation(*step))
    }

    /// How many variations hold the node: 0 on the main line.
    pub(crate) fn nesting(&self, at: NodeId) -> usize {
        self.ancestry(at).filter(|step| self.starts_variation(*step)).count()
    }

    /// Every node: each one before its children, and a whole line before the variations on it.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(NodeId::ROOT), |at| {
            self.next(*at).or_else(|| self.ancestry(*at).find_map(|step| self.node(step).next_sibling))
        })
    }

    /// The game up to the node, for the engine. After a position set up in mid-game, it starts there.
    pub fn history(&self, to: NodeId) -> History {
        let mut history = History::new(*self.start());
        for step in self.path(to) {
            if self.played(step).is_none_or(|played| history.play(played).is_err()) {
                history = History::new(*self.position(step));
            }
        }
        history
    }

    /// The comment after the node's move, or before the game at the root. Empty if there is none.
    pub fn comment(&self, at: NodeId) -> &str {
        self.node(at).notes.as_ref().map_or("", |notes| &notes.comment)
    }

    /// The comment before the first move of a variation. Empty if there is none.
    pub fn preface(&self, at: NodeId) -> &str {
        self.node(at).notes.as_ref().map_or("", |notes| &notes.preface)
    }

    /// The comment after the variation that starts at the node, outside its parentheses. Empty if there is none.
    pub fn afterword(&self, at: NodeId) -> &str {
        self.node(at).notes.as_ref().map_or("", |notes| &notes.afterword)
    }

    /// The marks on the node's move.
    pub fn marks(&self, at: NodeId) -> &[Mark] {
        self.node(at).notes.as_ref().map_or(&[], |notes| &notes.marks)
    }

    pub(super) fn node(&self, at: NodeId) -> &Node {
        self.nodes.get((at.0 as usize).wrapping_sub(1)).unwrap_or(&self.root)
    }

    pub(super) fn ancestry(&self, at: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(at), |step| self.parent(*step))
    }

    pub(crate) fn starts_variation(&self, at: NodeId) -> bool {
        self.parent(at).is_some_and(|parent| self.next(parent) != Some(at))
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Record) -> bool {
        fn content(record: &Record) -> impl Iterator<Item = impl PartialEq> {
            record.nodes().map(|at| {
                let node = record.node(at);
                let shape = (node.children.is_some(), node.next_sibling.is_some());
                let words = [record.preface(at), record.comment(at), record.afterword(at)];
                (shape, node.played, &node.position, words, record.marks(at))
            })
        }
        self.tags == other.tags && self.result_text() == other.result_text() && content(self).eq(content(other))
    }
}

impl Eq for Record {}
