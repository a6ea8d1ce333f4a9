//! The repertoire as games: an opening's lines made into one, and a game's moves and edits taken in.

use std::collections::HashSet;

use record::{NodeId, Record};
use rules::{GameKind, History, Move, Position, Side};
use store::journal::{Edit, Event};

use super::graph::{Branch, Id, OPENING_PLIES};
use super::{Opening, Repertoire};
use crate::study::StudiedGame;
use crate::study::game::Revision;

/// An exported game's tag, which says whose lines it has.
const SIDE_TAG: &str = "Repertoire";
const SIDE_NAMES: [&str; 2] = ["Black", "White"];

/// What makes the studied game an opening of the repertoire, which takes in each of its edits.
#[derive(Clone)]
pub(crate) struct OpenLines {
    pub opening: Opening,
    /// The game as the repertoire last saw it.
    pub seen: (Revision, Record),
}

pub(crate) fn side_named_in(record: &Record) -> Option<Side> {
    let named = record.tag(SIDE_TAG)?.trim();
    Side::BOTH.into_iter().find(|side| SIDE_NAMES[*side as usize].eq_ignore_ascii_case(named))
}

impl Repertoire {
    /// The opening's lines as a game. What follows a transposition is written once, where it is first reached.
    pub fn to_record(&self, opening: &Opening) -> Record {
        let (graph, mut record) = (self.graph(opening.side), Record::from(&opening.stem));
        record.set_tag("Event", &opening.title()).ok();
        record.set_tag(SIDE_TAG, SIDE_NAMES[opening.side as usize]).ok();
        record.set_comment(NodeId::ROOT, graph.id_of(record.start()).map_or("", |id| &graph.node(id).preface));
        let end = record.end();
        self.copy_notes(opening.side, &mut record, end);
        self.grow(opening.side, &mut record, vec![end]);
        record
    }

    /// All of a side's lines, with a game for each opening.
    pub fn to_records(&self, kind: GameKind, side: Side) -> Vec<Record> {
        self.stems(kind, side).into_iter().map(|stem| self.to_record(&Opening { side, stem })).collect()
    }

    /// The first moves of every line. One from a set-up position has none.
    pub(super) fn stems(&self, kind: GameKind, side: Side) -> Vec<History> {
        let (graph, mut stems) = (self.graph(side), Vec::new());
        let starts = graph.starts.iter().filter(|start| start.game() == kind && !graph.moves(start).is_empty());
        let mut waiting: Vec<History> = starts.rev().map(|start| History::new(*start)).collect();
        while let Some(stem) = waiting.pop() {
            let moves = graph.moves(stem.position());
            if moves.is_empty() || stem.moves().len() == OPENING_PLIES || Record::new(*stem.start()).is_set_up() {
                stems.push(stem);
                continue;
            }
            for (step, _) in moves.into_iter().rev() {
                waiting.push_mut(stem.clone()).play(step).ok();
            }
        }
        stems
    }

    /// Gives each move on the way to the node the repertoire's notes.
    fn copy_notes(&self, side: Side, record: &mut Record, to: NodeId) {
        for at in record.path(to) {
            let branch = move_to(record, at).and_then(|(before, step)| self.graph(side).branch(&before, step));
            branch.into_iter().for_each(|branch| annotate(record, at, branch));
        }
    }

    /// Writes out what the repertoire has after each of these ends of lines, unless the game has it elsewhere.
    fn grow(&self, side: Side, record: &mut Record, mut waiting: Vec<NodeId>) {
        let graph = self.graph(side);
        let inner = record.nodes().filter(|at| record.next(*at).is_some());
        let mut written: HashSet<Id> = inner.filter_map(|at| graph.id_of(record.position(at))).collect();
        while let Some(at) = waiting.pop() {
            let position = *record.position(at);
            if graph.id_of(&position).is_some_and(|id| written.insert(id)) {
                let add = |(step, branch): (Move, &Branch)| {
                    record.add(at, step).ok().inspect(|added| annotate(record, *added, branch))
                };
                let added: Vec<NodeId> = graph.moves(&position).into_iter().filter_map(add).collect();
                waiting.extend(added.into_iter().rev());
            }
        }
    }

    /// Adds all of the record's moves, and their notes beside any that are there. Returns how many moves were new.
    pub(super) fn take_in(&mut self, side: Side, record: &Record) -> usize {
        let added = self.take_in_moves(side, record, &Vec::from_iter(record.nodes()));
        record.nodes().for_each(|at| _ = self.take_in_notes(side, record, at));
        added
    }

    /// Adds the moves that lead to these nodes, each of which comes after its parent. Returns how many were new.
    fn take_in_moves(&mut self, side: Side, record: &Record, nodes: &[NodeId]) -> usize {
        let mut added = 0;
        for run in nodes.chunk_by(|at, next| record.parent(*next) == Some(*at) && record.played(*next).is_some()) {
            let start = record.position(run[0]);
            if record.played(run[0]).is_none() && record.next(run[0]).is_some() && !self.graph(side).has_start(start) {
                self.record(Event::Start(side, *start));
            }
            let moves: Vec<(Position, Move)> = run.iter().filter_map(|at| move_to(record, *at)).collect();
            let is_new = |(before, step): &&(Position, Move)| self.graph(side).branch(before, *step).is_none();
            added += moves.iter().filter(is_new).count();
            if let Some(first) = moves.iter().position(|step| is_new(&step)) {
                let line = Vec::from_iter(moves[first..].iter().map(|(_, step)| *step));
                self.record(Event::Line(side, moves[first].0, rules::moves::join(&line)));
            }
        }
        added
    }

    fn take_in_notes(&mut self, side: Side, record: &Record, at: NodeId) -> Option<()> {
        let words = [record.preface(at), record.comment(at), record.afterword(at)];
        let words = Vec::from_iter(words.into_iter().filter(|part| !part.trim().is_empty())).join(" ");
        let joined =
            |known: &str| (!known.contains(&words)).then(|| format!("{known}\n{words}").trim_start().to_owned());
        let graph = self.graph(side);
        let Some((before, step)) = move_to(record, at) else {
            let preface = joined(&graph.node(graph.id_of(record.position(at))?).preface)?;
            self.record(Event::Preface(side, *record.position(at), preface));
            return Some(());
        };
        let branch = graph.branch(&before, step)?;
        let marks = Some(record.marks(at).to_vec()).filter(|marks| !marks.is_empty() && branch.marks.is_empty());
        for edit in [joined(&branch.note).map(Edit::Note), marks.map(Edit::Marks)].into_iter().flatten() {
            self.edit(side, &before, step, edit);
        }
        Some(())
    }

    /// If the game is an opening's lines, takes in how it has changed. Only that is stored, so whatever another window
    /// has done meanwhile stays.
    pub(crate) fn follow(&mut self, game: &mut StudiedGame) {
        let Some(lines) = game.lines.as_ref().filter(|lines| lines.seen.0 != game.revision()) else { return };
        let (side, new_ends) = (lines.opening.side, self.take_in_edits(&lines.opening, &lines.seen.1, game.record()));
        self.journal.save();
        game.settle_lines(|record| {
            new_ends.iter().for_each(|end| self.copy_notes(side, record, *end));
            self.grow(side, record, new_ends);
        });
    }

    /// Returns the nodes at which new lines end.
    fn take_in_edits(&mut self, opening: &Opening, old: &Record, new: &Record) -> Vec<NodeId> {
        let (side, mut pairs, mut new_ends) = (opening.side, vec![(NodeId::ROOT, NodeId::ROOT)], Vec::new());
        let twin = |record: &Record, of: NodeId, step| record.children(of).find(|at| record.played(*at) == step);
        while let Some((was, is)) = pairs.pop() {
            for gone in old.children(was).filter(|child| twin(new, is, old.played(*child)).is_none()) {
                self.take_in_deletion(opening, old, gone, new);
            }
            for child in new.children(is) {
                match twin(old, was, new.played(child)) {
                    Some(known) => pairs.push((known, child)),
                    None => {
                        let after = new.nodes().skip_while(|at| *at != child).skip(1);
                        let below: Vec<NodeId> = after.take_while(|at| new.ply(*at) > new.ply(child)).collect();
                        new_ends.extend(below.iter().chain([&child]).filter(|at| new.next(**at).is_none()));
                        self.take_in_moves(side, new, &[&[NodeId::ROOT], &new.path(child)[..], &below].concat());
                        below.iter().chain([&child]).for_each(|at| _ = self.take_in_notes(side, new, *at));
                    }
                }
            }
            let first = new.next(is).and_then(|first| new.played(first));
            if let Some(first) = first.filter(|_| old.next(was).is_some_and(|known| old.played(known) != first)) {
                self.edit(side, new.position(is), first, Edit::First);
            }
            if (old.comment(was), old.marks(was)) != (new.comment(is), new.marks(is)) {
                self.rewrite_notes(side, new, is);
            }
        }
        new_ends
    }

    fn take_in_deletion(&mut self, opening: &Opening, old: &Record, gone: NodeId, new: &Record) {
        let (stem, played) = (opening.stem.moves(), old.history(gone));
        // Other openings share this one's first moves, so it is emptied instead.
        if stem.starts_with(played.moves()) {
            let end = opening.stem.position();
            let moves: Vec<Move> = self.graph(opening.side).moves(end).into_iter().map(|(step, _)| step).collect();
            return moves.into_iter().for_each(|step| self.edit(opening.side, end, step, Edit::Removed));
        }
        let removed = move_to(old, gone);
        if let Some((before, step)) = removed.filter(|_| new.nodes().all(|at| move_to(new, at) != removed)) {
            self.edit(opening.side, &before, step, Edit::Removed);
        }
    }

    fn rewrite_notes(&mut self, side: Side, record: &Record, at: NodeId) {
        // An opening that is only looked at is not in the repertoire yet.
        if !self.graph(side).has_start(record.start()) {
            self.record(Event::Start(side, *record.start()));
        }
        self.take_in_moves(side, record, &record.path(at));
        let Some((before, step)) = move_to(record, at) else {
            return self.record(Event::Preface(side, *record.start(), record.comment(at).to_owned()));
        };
        let Some(branch) = self.graph(side).branch(&before, step) else { return };
        let note = (branch.note != record.comment(at)).then(|| Edit::Note(record.comment(at).to_owned()));
        let marks = (branch.marks != record.marks(at)).then(|| Edit::Marks(record.marks(at).to_vec()));
        [note, marks].into_iter().flatten().for_each(|edit| self.edit(side, &before, step, edit));
    }
}

/// The node's move, after the position in which it is made.
fn move_to(record: &Record, at: NodeId) -> Option<(Position, Move)> {
    Some((*record.position(record.parent(at)?), record.played(at)?))
}

fn annotate(record: &mut Record, at: NodeId, branch: &Branch) {
    if !branch.note.is_empty() || !branch.marks.is_empty() {
        record.set_comment(at, &branch.note);
        record.set_marks(at, &branch.marks);
    }
}
