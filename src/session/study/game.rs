//! The game being studied: a place in its tree, and the edits made there.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::{History, Move, Side};
use crate::record::{EditError, GameResult, NodeId, Record};
use crate::session::common::ending_text;

/// A way to step through a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Start,
    Back,
    Forward,
    End,
    /// To the move listed before this one among the alternatives.
    PreviousVariation,
    NextVariation,
}

/// One state of one game. No other state or game ever has the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    fn fresh() -> Revision {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Revision(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Debug)]
pub struct StudiedGame {
    record: Record,
    at: NodeId,
    history: History,
    /// The record as it was opened or last saved, where that is known.
    saved: Option<Record>,
    /// Whether there are edits that no file has.
    is_edited: bool,
    revision: Revision,
    main_line: Revision,
    /// The record and the place in it before the last edit, if that was a deletion.
    before_deletion: Option<(Record, NodeId)>,
    /// The side shown at the bottom.
    pub facing: Side,
    /// The user's side, if they played this game against the computer.
    pub you: Option<Side>,
}

impl StudiedGame {
    /// Opens a game at its start.
    pub(super) fn new(record: Record) -> StudiedGame {
        StudiedGame { saved: Some(record.clone()), is_edited: false, ..StudiedGame::unsaved(record) }
    }

    /// The same, for one that no file is known to have.
    pub(super) fn unsaved(record: Record) -> StudiedGame {
        StudiedGame {
            history: History::new(*record.start()),
            record,
            at: NodeId::ROOT,
            saved: None,
            is_edited: true,
            revision: Revision::fresh(),
            main_line: Revision::fresh(),
            before_deletion: None,
            facing: Side::Pale,
            you: None,
        }
    }

    /// It changes with every edit.
    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    /// It changes only with the moves of the main line.
    pub(super) fn main_line(&self) -> Revision {
        self.main_line
    }

    pub(super) fn saved(&self) -> Option<&Record> {
        self.saved.as_ref()
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn at(&self) -> NodeId {
        self.at
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// "You" for the user's side, and else the side's name.
    pub fn name_of(&self, side: Side) -> &'static str {
        if self.you == Some(side) { "You" } else { self.record.game().side_name(side) }
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn go_to(&mut self, at: NodeId) {
        (self.at, self.history) = (at, self.record.history(at));
    }

    /// Where a step leads, if anywhere.
    pub fn target(&self, step: Step) -> Option<NodeId> {
        let (record, at) = (&self.record, self.at);
        let alternatives = record.parent(at).into_iter().flat_map(|parent| record.children(parent));
        let target = match step {
            Step::Start => Some(NodeId::ROOT),
            Step::Back => record.parent(at),
            Step::Forward => record.next(at),
            Step::End => Some(record.end_of_line(at)),
            Step::PreviousVariation => alternatives.take_while(|other| *other != at).last(),
            Step::NextVariation => alternatives.skip_while(|other| *other != at).nth(1),
        };
        target.filter(|target| *target != at)
    }

    pub fn step(&mut self, step: Step) {
        self.go_to(self.target(step).unwrap_or(self.at));
    }

    /// Follows the move if the game has it, and else adds it: as a variation, unless it carries on an unfinished line.
    pub(super) fn play(&mut self, chosen: Move) -> Result<(), EditError> {
        let added = self.reshape(|record, at| {
            let is_past_end = ending_text(record).is_some() && at == record.end();
            let at = if is_past_end { record.repeat_as_variation(at)? } else { at };
            record.add(at, chosen)
        })?;
        self.go_to(added);
        Ok(())
    }

    /// Changes the record, given the present node. The change must not remove that node.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Record, NodeId) -> T) -> T {
        let moves = |record: &Record| record.main_line().map(|node| (node, record.played(node))).collect::<Vec<_>>();
        let before = moves(&self.record);
        let outcome = change(&mut self.record, self.at);
        (self.is_edited, self.before_deletion) = (self.saved.as_ref() != Some(&self.record), None);
        self.revision = Revision::fresh();
        if moves(&self.record) != before {
            self.main_line = self.revision;
        }
        outcome
    }

    /// An edit that may give the main line another end. If the rules decide the game there, that is its result.
    pub(super) fn reshape<T>(&mut self, change: impl FnOnce(&mut Record, NodeId) -> T) -> T {
        self.edit(|record, at| {
            let (end, outcome) = (record.end(), change(record, at));
            if let Some(ended) = record.history(record.end()).outcome().filter(|_| record.end() != end) {
                record.set_result(GameResult::won_by(ended.winner()));
            }
            outcome
        })
    }

    /// Makes a change that removes the present node, and goes to the node that it returns.
    pub fn remove(&mut self, removal: impl FnOnce(&mut Record, NodeId) -> NodeId) {
        let before = (self.record.clone(), self.at);
        let left = self.reshape(|record, at| {
            let (last, left) = (*record.position(record.end()), removal(record, at));
            // The result belonged to the end that is gone.
            if *record.position(record.end()) != last {
                record.set_result(GameResult::Unknown);
            }
            left
        });
        self.go_to(left);
        self.before_deletion = Some(before);
    }

    pub fn can_undo(&self) -> bool {
        self.before_deletion.is_some() || self.target(Step::Back).is_some()
    }

    /// Brings back what was just deleted, or else steps back.
    pub fn undo(&mut self) {
        let Some((before, at)) = self.before_deletion.take() else { return self.step(Step::Back) };
        self.edit(|record, _| *record = before);
        self.go_to(at);
    }

    /// Stops counting the edits as worth keeping.
    pub fn give_up_edits(&mut self) {
        self.mark_saved(self.record.clone());
    }

    /// Notes that a file now holds the game in this form.
    pub(super) fn mark_saved(&mut self, saved: Record) {
        self.saved = Some(saved);
        self.edit(|_, _| {});
    }
}
