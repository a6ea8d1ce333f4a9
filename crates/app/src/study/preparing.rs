//! What passes between the repertoire, the library and the rest of Study.

use std::path::{Path, PathBuf};

use record::{Collection, NodeId, Record};
use rules::{History, Move, Side};
use store::Change;
use store::journal::Event;

use super::file::name_of;
use super::repertoire::side_named_in;
use super::{Departure, Holding, Opening, PreparedMove, Rehearsal, Study};
use crate::common::{ending_text, sentence};
use crate::jobs::Job;
use crate::jobs::requests::ReadFile;

/// A file with more moves than this belongs in the library.
const MOST_IMPORTED: usize = 100_000;

/// A file that is being read into the repertoire.
pub(super) struct Import {
    name: String,
    side: Side,
    job: Job<ReadFile>,
}

impl Study {
    /// The opening whose lines are the studied game, if they are.
    pub fn open_opening(&self) -> Option<&Opening> {
        self.game.lines.as_ref().map(|lines| &lines.opening)
    }

    /// The side whose lines are shown beside the game, for someone who has any or is making them.
    pub fn prepared_side(&self) -> Option<Side> {
        let usual = self.repertoire.is_used(self.game.record().game()).then_some(self.repertoire.side);
        self.open_opening().map(|opening| opening.side).or(usual)
    }

    /// Opens the opening's lines at the end of `line`, or else at their first move that loses, or else where they begin.
    pub fn open_lines(&mut self, opening: Opening, line: Option<&History>) {
        self.repertoire.follow(&mut self.game);
        let first_loss = self.repertoire.standing(&opening).first_loss;
        let shown = line.or(first_loss.as_ref()).unwrap_or(&opening.stem).clone();
        self.open_record(self.repertoire.to_record(&opening), None);
        self.repertoire.side = opening.side;
        self.game.become_lines(opening);
        self.show_line(&shown);
    }

    /// Goes to the end of a line of the open opening. The game may have it by another order of moves, or not yet.
    pub fn show_line(&mut self, line: &History) {
        let (record, mut before) = (self.game.record(), line.clone());
        let last = before.undo();
        let is_there = |at: &NodeId| record.position(*at).likeness() == before.position().likeness();
        let from = record.nodes().filter(is_there).max_by_key(|at| record.next(*at).is_some());
        let Some(from) = from else {
            self.game.go_to(NodeId::ROOT);
            return self.game.look_at(line.moves());
        };
        let (position, end) = (*record.position(from), line.position().likeness());
        let known = record.children(from).filter_map(|at| record.played(at));
        let moves = Vec::from_iter(known.chain(last).chain(position.legal_moves()));
        let step = moves.into_iter().find(|step| position.play(step).is_some_and(|after| after.likeness() == end));
        self.game.go_to(from);
        self.game.look_at(step.as_slice());
    }

    /// Where the lines go on, if the open opening has them after another order of moves.
    pub fn transposition(&self, at: NodeId) -> Option<NodeId> {
        let (record, side) = (self.game.record(), self.open_opening()?.side);
        let position = record.position(at);
        if record.next(at).is_some() || self.repertoire.moves(side, position).is_empty() {
            return None;
        }
        record
            .nodes()
            .find(|other| record.next(*other).is_some() && record.position(*other).likeness() == position.likeness())
    }

    /// Whether [`Study::transposition`] may find anything. It takes no search.
    pub fn transposes(&self, at: NodeId) -> bool {
        let record = self.game.record();
        let goes_on = |opening: &Opening| !self.repertoire.moves(opening.side, record.position(at)).is_empty();
        record.next(at).is_none() && self.open_opening().is_some_and(goes_on)
    }

    /// The node's move, as the repertoire has it.
    pub fn prepared_at(&self, at: NodeId) -> Option<PreparedMove<'_>> {
        let record = self.game.record();
        self.repertoire.find(self.prepared_side()?, record.position(record.parent(at)?), record.played(at)?)
    }

    /// Adds the moves that led to the board, with their notes, and then `line`, to the side's repertoire.
    pub fn prepare(&mut self, side: Side, line: &[Move]) {
        if self.open_opening().is_some_and(|opening| opening.side == side) {
            return self.game.add_line(line, "");
        }
        let (game, mut whole) = (self.game.record(), self.game.history().clone());
        let mut notes = game.path(self.game.at());
        notes.drain(..notes.len() - (whole.moves().len() - self.game.looked_at().len()));
        line.iter().try_for_each(|step| whole.play(*step)).ok();
        let mut record = Record::from(&whole);
        for (from, to) in notes.into_iter().zip(record.path(record.end())) {
            record.set_comment(to, game.comment(from));
            record.set_marks(to, game.marks(from));
        }
        (self.repertoire.side, self.game.is_score_sheet) = (side, false);
        let added = self.repertoire.add(side, &record);
        self.services.notices.tell(format!("{} your repertoire as {}.", added_text(added), self.game.side_name(side)));
    }

    /// Takes a move of the position on the board out of the side's repertoire.
    pub fn unprepare(&mut self, side: Side, step: Move) {
        let (record, position) = (self.game.record(), *self.game.history().position());
        let is_shown = self.game.looked_at().is_empty() && self.open_opening().is_some_and(|open| open.side == side);
        let is_it = |at: &NodeId| record.played(*at).is_some_and(|played| position.is_same_move(played, step));
        let node = record.children(self.game.at()).find(is_it).filter(|_| is_shown);
        match node {
            Some(node) => self.game.edit(|record, _| _ = record.delete(node)),
            None => self.repertoire.remove(side, &position, step),
        }
        self.services.notices.tell(format!("Removed {step}. Add it again, and its lines come back."));
    }

    /// Where the studied game left the player's preparation, if it is finished and has an opening that they prepare.
    pub fn departure(&self) -> Option<Departure> {
        ending_text(self.game.record()).filter(|_| self.open_opening().is_none())?;
        let side = self.game.you.unwrap_or(self.repertoire.side);
        self.repertoire.departure(self.game.record(), side).filter(|departure| departure.at.is_some())
    }

    /// Starts to drill lines from these openings.
    pub fn rehearse(&mut self, among: Vec<Opening>) {
        self.repertoire.follow(&mut self.game);
        (self.rehearsal, self.problems.solving) = (Rehearsal::start(&self.repertoire, among), None);
        if self.rehearsal.is_none() {
            self.services.notices.tell("There is nothing to drill until you have a move of your own there.");
        }
    }

    pub fn rehearse_next_line(&mut self) {
        self.rehearsal.take_if(|rehearsal| !rehearsal.next_line(&self.repertoire));
    }

    /// Adds all the lines of a file to the side's repertoire. A game that says whose lines it has goes to that side.
    pub fn import_lines(&mut self, path: PathBuf, side: Side) {
        let name = name_of(&path);
        self.import = Some(Import { name, side, job: self.services.new_worker().start_quietly(ReadFile(path)) });
    }

    pub fn undo_import(&mut self) {
        self.repertoire.undo_import();
        self.reopen_lines();
    }

    /// Shows the open opening afresh, and leaves the table on the side that it was.
    fn reopen_lines(&mut self) {
        let side = self.repertoire.side;
        if let Some(opening) = self.open_opening().cloned().filter(|_| self.shows_game()) {
            self.open_lines(opening, Some(&self.game.history().clone()));
        }
        self.repertoire.side = side;
    }

    pub fn is_importing(&self) -> bool {
        self.import.is_some()
    }

    /// Adds a file to the library. Where files have no lasting names, it `needs_copy`.
    pub fn add_to_library(&mut self, path: PathBuf, needs_copy: bool) {
        let (path, notices) = (std::path::absolute(&path).unwrap_or(path), &self.services.notices);
        if needs_copy {
            return self.library.start_copy(path);
        } else if path.to_str().is_none() {
            return notices.warn(format!("The library cannot keep {}: its path is not Unicode.", name_of(&path)));
        }
        notices.tell(format!("{} is in the library.", name_of(&path)));
        // A file that has moved, or was listed on another device, takes the place of its namesake.
        let files = self.library.files().iter().enumerate();
        let lost = files.filter(|(place, file)| {
            file.path != path
                && file.name() == name_of(&path)
                && matches!(self.library.holding(*place), Holding::Unreadable(_))
        });
        Vec::from_iter(lost.map(|(_, file)| file.path.clone())).iter().for_each(|lost| self.remove_from_library(lost));
        if !self.library.has(&path) {
            self.repertoire.note_event(Event::Listed(path));
        }
        self.library.look_for_changes();
    }

    /// The file itself stays as it is.
    pub fn remove_from_library(&mut self, path: &Path) {
        self.repertoire.note_event(Event::Unlisted(path.to_owned()));
        self.services.saves.save(Change::Unlisted(path.to_owned()));
    }

    /// Takes in what other windows and programs have done to the repertoire and the library.
    pub fn refresh_preparation(&mut self) {
        self.repertoire.refresh();
        self.library.look_for_changes();
    }

    pub(super) fn collect_preparation(&mut self, is_shown: bool) {
        self.repertoire.follow(&mut self.game);
        if let Some(outcome) = self.import.as_mut().and_then(|import| import.job.poll())
            && let Some(Import { name, side, .. }) = self.import.take()
        {
            match outcome
                .unwrap_or_else(|failure| Err(failure.to_string()))
                .and_then(|games| self.take_in(&games, side))
            {
                Ok(news) => self.services.notices.tell(news),
                Err(reason) => self.services.notices.warn(sentence(format!("could not import {name}: {reason}"))),
            }
        }
        while let Some(copy) = self.library.take_copy() {
            self.add_to_library(copy, false);
        }
        let games = Some(self.library.catalogue.library()).filter(|games| games.count() > 0);
        self.repertoire.collect(games.or(self.file.list().map(|list| list.library())));
        self.library.follow(self.repertoire.listed_files(), is_shown);
    }

    /// Returns what to tell the player.
    fn take_in(&mut self, games: &Collection, side: Side) -> Result<String, String> {
        let (mut records, mut moves) = (Vec::new(), 0);
        for record in games.whole_records() {
            moves += record.nodes().count();
            if moves > MOST_IMPORTED {
                return Err("it has over 100,000 moves, so add it to the library instead".to_owned());
            }
            records.push((side_named_in(&record).unwrap_or(side), record));
        }
        if let Some((side, _)) = records.first() {
            self.repertoire.side = *side;
        }
        let added = added_text(self.repertoire.import(records.into_iter()));
        self.reopen_lines();
        let faulty = games.summaries().filter(|game| game.is_faulty).count();
        if faulty > 0 {
            self.services.notices.warn(format!("{faulty} of the games could be read only in part."));
        }
        Ok(format!("{added} your repertoire."))
    }
}

fn added_text(moves: usize) -> String {
    match moves {
        0 => "Those moves are already in".to_owned(),
        1 => "Added 1 move to".to_owned(),
        _ => format!("Added {moves} moves to"),
    }
}
