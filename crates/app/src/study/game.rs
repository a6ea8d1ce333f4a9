//! The game being studied: a place in its tree, and the edits made there.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicU64, Ordering};

use coach::notes;
use record::{EditError, GameResult, NodeId, Record};
use rules::{History, Move, Side, SideNames};

use super::edits::{Edits, UndoGroup};
use super::repertoire::{OpenLines, Opening};
use crate::common::{Notices, ending_text, sentence};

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

#[derive(Clone)]
pub struct StudiedGame {
    record: Record,
    at: NodeId,
    /// Moves from `at` that are only being looked at. The record lacks the first.
    looked_at: Vec<Move>,
    /// The game as far as the position shown, with the moves that are being looked at.
    history: History,
    /// The record as it reads under each of the [`SideNames`], where that differs.
    renamed: [OnceCell<Option<Record>>; 2],
    /// The record as it was opened or last saved, where that is known.
    saved: Option<Record>,
    /// Whether there are edits that no file has.
    is_edited: bool,
    revision: Revision,
    main_line: Revision,
    edits: Edits,
    /// The side shown at the bottom.
    pub facing: Side,
    /// The user's side, if they played this game against the computer.
    pub you: Option<Side>,
    /// What the settings have the sides called.
    pub names: SideNames,
    /// Whether a move in place of one of the main line corrects it. A game that opens blank is one.
    pub is_score_sheet: bool,
    pub(super) lines: Option<OpenLines>,
    /// Where an edit that is refused is explained.
    notices: Notices,
}

impl StudiedGame {
    /// Opens a game at its start.
    pub(super) fn new(record: Record, notices: &Notices) -> StudiedGame {
        StudiedGame {
            saved: Some(record.clone()),
            is_score_sheet: record.is_empty() && !record.is_set_up(),
            lines: None,
            history: History::new(*record.start()),
            record,
            at: NodeId::ROOT,
            looked_at: Vec::new(),
            renamed: Default::default(),
            is_edited: false,
            revision: Revision::fresh(),
            main_line: Revision::fresh(),
            edits: Edits::default(),
            facing: Side::Pale,
            you: None,
            names: SideNames::default(),
            notices: notices.clone(),
        }
    }

    /// Turns to another game, seen from the user's side if they have one.
    pub(super) fn open(&mut self, record: Record, you: Option<Side>) {
        let facing = you.unwrap_or(Side::Pale);
        *self = StudiedGame { you, facing, names: self.names, ..StudiedGame::new(record, &self.notices) };
    }

    /// Makes the game the opening's lines, whose edits need no saving.
    pub(super) fn become_lines(&mut self, opening: Opening) {
        (self.facing, self.is_score_sheet) = (opening.side, false);
        self.lines = Some(OpenLines { opening, seen: (self.revision, self.record.clone()) });
    }

    /// Notes that the repertoire has every edit, and lets it add what it has beyond them.
    pub(super) fn settle_lines(&mut self, complete: impl FnOnce(&mut Record)) {
        let before = main_moves(&self.record);
        complete(&mut self.record);
        self.note_change(&before);
        self.lines.iter_mut().for_each(|lines| lines.seen = (self.revision, self.record.clone()));
    }

    pub fn side_name(&self, side: Side) -> &'static str {
        self.names.of(self.record.game(), side)
    }

    /// "You" for the user's side, and else the side's name.
    pub fn name_of(&self, side: Side) -> &'static str {
        if self.you == Some(side) { "You" } else { self.side_name(side) }
    }

    /// A value that changes with every edit.
    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    /// A value that changes only with the moves of the main line.
    pub(super) fn main_line(&self) -> Revision {
        self.main_line
    }

    pub(super) fn saved(&self) -> Option<&Record> {
        self.saved.as_ref()
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record to show, with the sides in the coach's notes called as the settings have them.
    pub fn shown_record(&self) -> &Record {
        let renamed =
            self.renamed[self.names as usize].get_or_init(|| notes::record_in_names(&self.record, self.names));
        renamed.as_ref().unwrap_or(&self.record)
    }

    pub fn at(&self) -> NodeId {
        self.at
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub fn go_to(&mut self, at: NodeId) {
        self.edits.end_group();
        self.show(at);
    }

    fn show(&mut self, at: NodeId) {
        (self.at, self.history, self.looked_at) = (at, self.record.history(at), Vec::new());
    }

    /// The moves on the board that follow [`StudiedGame::at`], and are not in the game.
    pub fn looked_at(&self) -> &[Move] {
        &self.looked_at
    }

    /// Shows the position after these moves, and changes nothing. It goes along the game for as long as that has them.
    pub fn look_at(&mut self, line: &[Move]) {
        for step in line {
            let known = self.record.children(self.at).find(|next| self.record.played(*next) == Some(*step));
            match known.filter(|_| self.looked_at.is_empty()) {
                Some(next) => self.go_to(next),
                None if self.history.play(*step).is_ok() => self.looked_at.push(*step),
                None => break,
            }
        }
    }

    /// Where in the game a step leads, if anywhere.
    pub fn target(&self, step: Step) -> Option<NodeId> {
        let (record, at) = (&self.record, self.at);
        let alternatives = record.parent(at).into_iter().flat_map(|parent| record.children(parent));
        let is_looking = !self.looked_at.is_empty();
        let target = match step {
            Step::Start => Some(NodeId::ROOT),
            Step::Back if is_looking => Some(at),
            Step::Forward | Step::PreviousVariation | Step::NextVariation if is_looking => None,
            Step::Back => record.parent(at),
            Step::Forward => record.next(at),
            Step::End => Some(record.end_of_line(at)),
            Step::PreviousVariation => alternatives.take_while(|other| *other != at).last(),
            Step::NextVariation => alternatives.skip_while(|other| *other != at).nth(1),
        };
        target.filter(|target| is_looking || *target != at)
    }

    pub fn step(&mut self, step: Step) {
        if step == Step::Back && self.looked_at.pop().is_some() {
            self.history.undo();
        } else if let Some(target) = self.target(step) {
            self.go_to(target);
        }
    }

    /// Follows each move if the game has it, and else adds it: as a variation, unless it carries on an unfinished line.
    /// Any moves that were being looked at come first. Says whether the moves were accepted.
    pub fn play(&mut self, chosen: &[Move], group: Option<UndoGroup>) -> bool {
        let (line, can_end) = ([&self.looked_at, chosen].concat(), self.lines.is_none() && !self.is_score_sheet);
        self.try_change(group, |record, from| {
            line.iter().try_fold(from, |at, step| {
                let is_past_end = can_end && ending_text(record).is_some() && at == record.end();
                let at = if is_past_end { record.repeat_as_variation(at)? } else { at };
                record.add(at, *step)
            })
        })
    }

    /// Adds a line from the position shown as a variation, with a remark at its end. The board stays as it is.
    pub fn add_line(&mut self, line: &[Move], remark: &str) {
        let (to_shown, line) = (self.looked_at.len(), [&self.looked_at, line].concat());
        let is_game = self.lines.is_none();
        self.is_score_sheet = false;
        self.try_change(None, |record, from| {
            let (mut at, mut shown, end) = (from, from, record.end());
            for (place, step) in line.iter().enumerate() {
                // A line that runs along the game to its end goes on beside it.
                at = if at == end && is_game { record.repeat_as_variation(at)? } else { at };
                at = record.add(at, *step)?;
                shown = if place < to_shown { at } else { shown };
            }
            if record.comment(at).is_empty() {
                record.set_comment(at, remark);
            }
            Ok(shown)
        });
    }

    /// Lets the next edit be undone by itself.
    pub(super) fn end_group(&mut self) {
        self.edits.end_group();
    }

    /// Changes which line is the main one.
    pub fn rearrange(&mut self, change: fn(&mut Record, NodeId) -> Result<(), EditError>) {
        self.try_change(None, |record, at| change(record, at).map(|()| at));
    }

    /// Changes the notes or the tags, given the present node.
    pub fn edit(&mut self, change: impl FnOnce(&mut Record, NodeId)) {
        self.edit_in_group(None, change);
    }

    pub fn edit_in_group(&mut self, group: Option<UndoGroup>, change: impl FnOnce(&mut Record, NodeId)) {
        let mut changed = self.record.clone();
        change(&mut changed, self.at);
        self.commit(changed, self.at, group);
    }

    /// Makes a change that removes the present node, and goes to the node that it returns.
    pub fn remove(&mut self, removal: impl FnOnce(&mut Record, NodeId) -> NodeId) {
        self.try_change(None, |record, at| {
            let (last, left) = (*record.position(record.end()), removal(record, at));
            // The result belonged to the end that is gone.
            if *record.position(record.end()) != last {
                record.set_result(GameResult::Unknown);
            }
            Ok(left)
        });
    }

    /// A change of the moves, which returns the node to go to. If it gives the main line an end at which the rules
    /// decide the game, that is its result. Says whether the change was made, and if not tells the user why.
    pub(super) fn try_change(
        &mut self,
        group: Option<UndoGroup>,
        change: impl FnOnce(&mut Record, NodeId) -> Result<NodeId, EditError>,
    ) -> bool {
        let mut changed = self.record.clone();
        let Ok(to) = change(&mut changed, self.at).map_err(|error| self.notices.warn(sentence(error))) else {
            return false;
        };
        if let Some(ended) = changed.history(changed.end()).outcome().filter(|_| changed.end() != self.record.end()) {
            changed.set_result(GameResult::won_by(ended.winner()));
        }
        self.commit(changed, to, group);
        true
    }

    fn commit(&mut self, changed: Record, to: NodeId, group: Option<UndoGroup>) {
        let before = std::mem::replace(&mut self.record, changed);
        self.note_change(&main_moves(&before));
        if before != self.record {
            self.edits.add(before, self.at, to, group);
        } else if to != self.at {
            self.edits.end_group();
        }
        self.show(to);
    }

    /// `before` is the main line as it was.
    fn note_change(&mut self, before: &[(NodeId, Option<Move>)]) {
        self.is_edited = self.lines.is_none() && self.saved.as_ref() != Some(&self.record);
        (self.revision, self.renamed) = (Revision::fresh(), Default::default());
        if main_moves(&self.record) != before {
            self.main_line = self.revision;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.edits.can_undo() || self.target(Step::Back).is_some()
    }

    /// Whether an edit has been undone, and none made since.
    pub fn can_redo(&self) -> bool {
        self.edits.can_redo()
    }

    /// Takes back the last edit. With none left, or along moves that are only looked at, it steps back.
    pub fn undo(&mut self) {
        if self.looked_at.is_empty() { self.travel(Edits::undo, Step::Back) } else { self.step(Step::Back) }
    }

    pub fn redo(&mut self) {
        self.travel(Edits::redo, Step::Forward);
    }

    fn travel(&mut self, way: fn(&mut Edits, &mut Record) -> Option<NodeId>, or_else: Step) {
        let before = main_moves(&self.record);
        let Some(at) = way(&mut self.edits, &mut self.record) else { return self.step(or_else) };
        self.note_change(&before);
        self.go_to(at);
    }

    /// Stops counting the edits as worth keeping.
    pub fn give_up_edits(&mut self) {
        self.mark_saved(self.record.clone());
    }

    /// Notes that no file is known to have the game.
    pub(super) fn mark_unsaved(&mut self) {
        (self.saved, self.is_edited) = (None, true);
    }

    /// Notes that a file now holds the game in this form. An opening's lines are an ordinary game from then on.
    pub(super) fn mark_saved(&mut self, saved: Record) {
        (self.saved, self.lines) = (Some(saved), None);
        self.edits.end_group();
        self.note_change(&main_moves(&self.record));
    }
}

fn main_moves(record: &Record) -> Vec<(NodeId, Option<Move>)> {
    record.main_line().map(|node| (node, record.played(node))).collect()
}
