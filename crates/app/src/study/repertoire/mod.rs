//! The repertoire: for each side, the player's own lines with their notes.
//!
//! All of it is worked out from a journal of events. It is shown and edited an opening at a time, as a game.

mod check;
mod departure;
mod graph;
mod journal;
mod rehearsal;
mod survey;
mod trees;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::Timestamp;
use record::{Library, Record};
use rules::{GameKind, History, Move, Position, Side};
use store::journal::{Edit, Entry, Event};

use self::check::Check;
use self::graph::{Graph, OPENING_PLIES, Verdict, turned};
use self::journal::Journal;
use crate::common::Services;

pub use self::departure::Departure;
pub use self::rehearsal::Rehearsal;
pub use self::survey::{Gap, Standing};
pub(super) use self::trees::{OpenLines, side_named_in};

pub struct Repertoire {
    /// The side that lines were last prepared for.
    pub side: Side,
    /// By [`Side`].
    graphs: [Graph; 2],
    /// The library's files, whose list is in the same journal.
    listed: Vec<PathBuf>,
    journal: Journal,
    /// The games that say how often a reply is played.
    games: Arc<Library>,
    /// What has been worked out since the lines or the games last changed.
    surveyed: RefCell<survey::Surveyed>,
    check: Check,
    /// The times of the first and the last entry of the latest import, until another change is made.
    last_import: Option<(i64, i64)>,
    services: Services,
}

/// One side's lines after some first moves: a ballot's, an opening's, or none.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub side: Side,
    pub stem: History,
}

/// A move that is in the repertoire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PreparedMove<'a> {
    pub step: Move,
    pub note: &'a str,
    /// If the engine finds that it loses, a move that does not.
    pub better: Option<Move>,
}

impl Opening {
    /// The one that a game is in.
    pub fn of(game: &History, side: Side) -> Opening {
        let (mut stem, is_set_up) = (game.clone(), Record::new(*game.start()).is_set_up());
        while stem.moves().len() > if is_set_up { 0 } else { OPENING_PLIES } {
            stem.undo();
        }
        Opening { side, stem }
    }

    pub fn name(&self) -> record::OpeningName {
        Record::from(&self.stem).opening()
    }

    pub fn title(&self) -> String {
        let start = self.stem.start();
        match self.name().ballot() {
            Some(number) => format!("Ballot {number}"),
            None if !self.stem.moves().is_empty() => rules::moves::join(self.stem.moves()),
            None if Record::new(*start).is_set_up() => format!("From {start}"),
            None if start.game().features().has_choice_of_board => format!("From the start, {}", start.rules().size()),
            None => "From the start".to_owned(),
        }
    }
}

impl Repertoire {
    pub(super) fn new(services: &Services) -> Repertoire {
        let (listed, games, surveyed, check) = Default::default();
        let (graphs, journal, services) = (Side::BOTH.map(Graph::new), Journal::new(services), services.clone());
        Repertoire { side: Side::Dark, graphs, listed, journal, games, surveyed, check, last_import: None, services }
    }

    /// Takes in, shortly, what is stored: at first all of it, so that the window opens without it, and later what other
    /// windows or a restore have added.
    pub fn refresh(&mut self) {
        self.journal.read();
    }

    pub fn is_loading(&self) -> bool {
        self.journal.is_reading()
    }

    /// Whether the player has ever prepared a line of this game. Nobody else is shown anything of the repertoire.
    pub fn is_used(&self, kind: GameKind) -> bool {
        self.graphs.iter().flat_map(|graph| &graph.starts).any(|start| start.game() == kind)
    }

    /// The moves that the side's lines have in the position, its own or its opponent's.
    pub fn moves(&self, side: Side, position: &Position) -> Vec<PreparedMove<'_>> {
        let moves = self.graph(side).moves(position).into_iter().map(|(step, branch)| {
            let better = if let Verdict::Loses { better } = branch.verdict { Some(better) } else { None };
            PreparedMove { step, note: &branch.note, better: better.map(|better| turned(better, position)) }
        });
        moves.collect()
    }

    pub fn find(&self, side: Side, position: &Position, step: Move) -> Option<PreparedMove<'_>> {
        self.moves(side, position).into_iter().find(|known| position.is_same_move(known.step, step))
    }

    /// Whether there are any games to say how often a reply is played.
    pub fn has_games(&self) -> bool {
        self.games.count() > 0
    }

    pub fn can_undo_import(&self) -> bool {
        self.last_import.is_some()
    }

    pub(super) fn undo_import(&mut self) {
        if let Some((from, to)) = self.last_import {
            self.record(Event::Undone(from, to));
            self.journal.save();
            self.replay();
        }
    }

    /// Adds the records' moves and notes, each for its side. Returns how many moves were new.
    pub(super) fn import(&mut self, records: impl Iterator<Item = (Side, Record)>) -> usize {
        let added = records.map(|(side, record)| self.take_in(side, &record)).sum();
        self.last_import = self.journal.unsaved_span().or(self.last_import);
        self.journal.save();
        added
    }

    /// Adds the record's moves and notes. Returns how many moves were new.
    pub(super) fn add(&mut self, side: Side, record: &Record) -> usize {
        let added = self.take_in(side, record);
        self.journal.save();
        added
    }

    /// What follows the move is kept out of sight, until it is added again.
    pub(super) fn remove(&mut self, side: Side, position: &Position, step: Move) {
        self.edit(side, position, step, Edit::Removed);
        self.journal.save();
    }

    pub(super) fn listed_files(&self) -> &[PathBuf] {
        &self.listed
    }

    pub(super) fn note_event(&mut self, event: Event) {
        self.record(event);
        self.journal.save();
    }

    /// `games` are those that say how often a reply is played.
    pub(super) fn collect(&mut self, games: Option<&Arc<Library>>) {
        if self.journal.collect() {
            self.replay();
        }
        if games.map_or(self.has_games(), |games| !Arc::ptr_eq(games, &self.games)) {
            self.games = games.cloned().unwrap_or_default();
            self.surveyed.take();
        }
    }

    fn graph(&self, side: Side) -> &Graph {
        &self.graphs[side as usize]
    }

    fn edit(&mut self, side: Side, position: &Position, step: Move, edit: Edit) {
        self.record(Event::Move(side, *position, step.to_string(), edit));
    }

    /// The event takes effect at once, and is left for the caller to save.
    fn record(&mut self, event: Event) {
        let is_aside = matches!(
            event,
            Event::Tried(..)
                | Event::Listed(_)
                | Event::Unlisted(_)
                | Event::Move(.., Edit::Holds | Edit::Loses { .. })
        );
        if !is_aside {
            (self.last_import, self.check.is_complete) = (None, false);
        }
        if !matches!(event, Event::Preface(..) | Event::Move(.., Edit::Holds | Edit::Note(_) | Edit::Marks(_))) {
            self.surveyed.take();
        }
        let entry = Entry(self.journal.add(event.clone()), event);
        apply(&mut self.graphs, &mut self.listed, &entry);
    }

    fn replay(&mut self) {
        (self.graphs, self.listed, self.check.is_complete) = (Side::BOTH.map(Graph::new), Vec::new(), false);
        self.journal.entries().for_each(|entry| apply(&mut self.graphs, &mut self.listed, entry));
        self.surveyed.take();
        if let [true, false] = self.graphs.each_ref().map(|graph| graph.starts.is_empty()) {
            self.side = Side::Pale;
        }
    }
}

fn apply(graphs: &mut [Graph; 2], listed: &mut Vec<PathBuf>, Entry(time, event): &Entry) {
    let time = Timestamp::from_microsecond(*time).unwrap_or_default();
    match event {
        Event::Listed(path) if !listed.contains(path) => listed.push(path.clone()),
        Event::Unlisted(path) => listed.retain(|other| other != path),
        _ => graphs.iter_mut().for_each(|graph| _ = graph.apply(time, event)),
    }
}
