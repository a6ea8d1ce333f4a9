//! One side's lines, as positions and the moves between them. A position is here once, by whatever order of moves and
//! in whichever mirror image it was reached.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::LazyLock;

use jiff::Timestamp;
use record::Mark;
use rules::key::Fingerprint;
use rules::{Move, Position, Rules, Side};
use store::journal::{Edit, Event};
use store::progress::Attempt;

use crate::career::Schedule;

/// The plies of a ballot, and of what stands for an opening in a game that has none.
pub(super) const OPENING_PLIES: usize = 3;

/// The positions in which a ballot gives the move, so that there is nothing to remember.
static IN_THE_BALLOT: LazyLock<HashSet<Position>> = LazyLock::new(|| {
    let next =
        |position: &Position| Vec::from_iter(position.legal_moves().iter().filter_map(|step| position.play(step)));
    let start = vec![Position::start(Rules::Checkers)];
    let plies = std::iter::successors(Some(start), |positions| Some(positions.iter().flat_map(next).collect()));
    plies.take(OPENING_PLIES).flatten().collect()
});

/// A position's place in its graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(usize);

pub(super) struct Node {
    /// Its least image, on which the branches' moves are made.
    pub position: Position,
    pub preface: String,
    pub schedule: Schedule,
    /// Whether there is more than one legal move.
    pub has_choice: bool,
    is_in_ballot: bool,
    /// A removed one stays, with all that follows it, and is back when its move is added again.
    branches: Vec<Branch>,
}

pub(super) struct Branch {
    pub step: Move,
    pub to: Id,
    pub note: String,
    pub marks: Vec<Mark>,
    pub verdict: Verdict,
    pub added: Timestamp,
    is_removed: bool,
}

/// What the engine makes of one of the player's own moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Unchecked,
    Holds,
    Loses { better: Move },
}

pub(super) struct Graph {
    pub side: Side,
    /// Where lines begin.
    pub starts: Vec<Position>,
    nodes: Vec<Node>,
    ids: HashMap<Fingerprint, Id>,
    /// For each node, whether any line still leads to it.
    live: OnceCell<Vec<bool>>,
}

impl Node {
    pub fn branches(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().filter(|branch| !branch.is_removed)
    }
}

/// A move of the least image, as it is on this position's board.
pub(super) fn turned(step: Move, position: &Position) -> Move {
    position.least_image().1.inverse().step(step, position)
}

impl Graph {
    pub fn new(side: Side) -> Graph {
        Graph { side, starts: Vec::new(), nodes: Vec::new(), ids: HashMap::new(), live: OnceCell::new() }
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }

    /// The position's place, even if no line leads to it any more.
    pub fn id_of(&self, position: &Position) -> Option<Id> {
        self.ids.get(&position.likeness()).copied()
    }

    /// The position's place, if a line leads to it.
    pub fn find(&self, position: &Position) -> Option<Id> {
        let live = self.live.get_or_init(|| {
            let mut live = vec![false; self.nodes.len()];
            self.everything().into_iter().for_each(|(id, _)| live[id.0] = true);
            live
        });
        self.id_of(position).filter(|id| live[id.0])
    }

    pub fn has_start(&self, position: &Position) -> bool {
        self.starts.iter().any(|start| start.least_image().0 == position.least_image().0)
    }

    /// The branch that the move takes, whether or not a line leads to the position.
    pub fn branch(&self, position: &Position, step: Move) -> Option<&Branch> {
        let to = self.id_of(&position.play(&step)?)?;
        self.node(self.id_of(position)?).branches().find(|branch| branch.to == to)
    }

    /// The position's branches, each with its move as it is on that board.
    pub fn moves(&self, position: &Position) -> Vec<(Move, &Branch)> {
        let branches = self.find(position).into_iter().flat_map(|id| self.node(id).branches());
        let moves = branches.map(|branch| (turned(branch.step, position), branch));
        moves.filter(|(step, _)| position.play(step).is_some()).collect()
    }

    /// Whether the player has a move prepared there.
    pub fn has_answer(&self, id: Id) -> bool {
        self.node(id).position.turn() == self.side && self.node(id).branches().next().is_some()
    }

    /// Whether they have one to remember there, and its time has come.
    pub fn is_due(&self, id: Id, now: Timestamp) -> bool {
        let node = self.node(id);
        self.has_answer(id) && node.has_choice && !node.is_in_ballot && node.schedule.is_due(now)
    }

    /// Each position that these lead to, the nearest first, with the place in the list of the one before it.
    pub fn reached_from(&self, from: impl IntoIterator<Item = Id>) -> Vec<(Id, Option<usize>)> {
        let (mut reached, mut is_seen) = (Vec::new(), vec![false; self.nodes.len()]);
        let mut waiting: VecDeque<_> = from.into_iter().map(|id| (id, None)).collect();
        while let Some((id, before)) = waiting.pop_front() {
            if !std::mem::replace(&mut is_seen[id.0], true) {
                waiting.extend(self.node(id).branches().map(|branch| (branch.to, Some(reached.len()))));
                reached.push((id, before));
            }
        }
        reached
    }

    pub fn everything(&self) -> Vec<(Id, Option<usize>)> {
        self.reached_from(self.starts.iter().filter_map(|start| self.id_of(start)))
    }

    /// Whatever is another side's, or names a move that cannot be played, is passed over.
    pub fn apply(&mut self, time: Timestamp, event: &Event) -> Option<()> {
        match event {
            Event::Start(side, start) if *side == self.side && !self.has_start(start) => {
                self.make(start);
                self.starts.push(*start);
                self.live.take();
            }
            Event::Preface(side, start, text) if *side == self.side => text.clone_into(&mut self.at(start)?.preface),
            Event::Line(side, start, moves) if *side == self.side => {
                let mut position = *start;
                for text in moves.split_whitespace() {
                    position = self.link(&position, position.parse_move(text).ok()?, time)?;
                }
            }
            Event::Move(side, position, text, edit) if *side == self.side => self.edit(position, text, edit)?,
            Event::Tried(position, attempt) if position.turn() == self.side => {
                let schedule = &mut self.at(position)?.schedule;
                // Unlike a card, a known position is still met on the way to others, and may turn out to be forgotten.
                if (*schedule, *attempt) == (Schedule::Known, Attempt::Missed) {
                    *schedule = Schedule::default();
                }
                schedule.add(time, *attempt);
            }
            _ => {}
        }
        Some(())
    }

    fn edit(&mut self, position: &Position, text: &str, edit: &Edit) -> Option<()> {
        let to = self.id_of(&position.play(&position.parse_move(text).ok()?)?)?;
        let branches = &mut self.at(position)?.branches;
        let place = branches.iter().position(|branch| branch.to == to)?;
        match edit {
            Edit::Removed => {
                branches[place].is_removed = true;
                self.live.take();
            }
            Edit::First => branches[..=place].rotate_right(1),
            Edit::Note(note) => branches[place].note.clone_from(note),
            Edit::Marks(marks) => branches[place].marks.clone_from(marks),
            Edit::Holds => branches[place].verdict = Verdict::Holds,
            Edit::Loses { better } => {
                let better = position.least_image().1.step(position.parse_move(better).ok()?, position);
                branches[place].verdict = Verdict::Loses { better };
            }
        }
        Some(())
    }

    /// Returns the position after the move.
    fn link(&mut self, position: &Position, step: Move, added: Timestamp) -> Option<Position> {
        let after = position.play(&step)?;
        let (from, to) = (self.make(position), self.make(&after));
        let node = &mut self.nodes[from.0];
        match node.branches.iter_mut().find(|branch| branch.to == to) {
            Some(branch) => branch.is_removed = false,
            None => {
                let (step, (note, marks)) = (position.least_image().1.step(step, position), Default::default());
                node.branches.push(Branch {
                    step,
                    to,
                    note,
                    marks,
                    verdict: Verdict::Unchecked,
                    added,
                    is_removed: false,
                });
                // A new move has to be learnt.
                node.schedule = Schedule::default();
            }
        }
        self.live.take();
        Some(after)
    }

    fn at(&mut self, position: &Position) -> Option<&mut Node> {
        self.id_of(position).map(|id| &mut self.nodes[id.0])
    }

    fn make(&mut self, position: &Position) -> Id {
        let position = position.least_image().0;
        *self.ids.entry(position.fingerprint()).or_insert_with(|| {
            let (has_choice, is_in_ballot) = (position.legal_moves().len() > 1, IN_THE_BALLOT.contains(&position));
            let (preface, schedule, branches) = Default::default();
            self.nodes.push(Node { position, preface, schedule, has_choice, is_in_ballot, branches });
            Id(self.nodes.len() - 1)
        })
    }
}
