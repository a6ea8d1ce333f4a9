//! Reading a file or pasted text, in the background.

use std::path::PathBuf;

use record::{Pasted, Record};
use rules::{Rules, SideNames};

use super::{GameList, OpenFile, Opened, Renumbering, name_of};
use crate::common::sentence;
use crate::jobs::Job;
use crate::jobs::requests::{OpenGames, ReadPasted, Unopened};

/// What a file or a paste turned out to hold.
pub enum Loaded {
    /// One game, for Study to open once any unsaved work has been asked about.
    Game(Box<Opened>),
    /// Many games, which are now [`OpenFile::list`].
    List,
}

pub(super) enum Loading {
    /// A collection that a draft is meant for is read too, and nobody has asked to see that.
    File { path: PathBuf, is_asked_for: bool, job: Job<OpenGames> },
    /// The request is kept, to be made again if the user has to choose the rules.
    Text(ReadPasted, Job<ReadPasted>),
}

/// A file or a paste that waits for the user to say which rules its games are played by.
pub struct RulesQuestion {
    /// Those that its games fit.
    pub choices: Vec<Rules>,
    about: Loading,
}

impl RulesQuestion {
    /// Of the file or the text.
    pub fn name(&self) -> String {
        self.about.name()
    }
}

impl Loading {
    fn name(&self) -> String {
        if let Loading::File { path, .. } = self { name_of(path) } else { "the pasted text".to_owned() }
    }
}

enum Contents {
    One(Opened),
    Many(GameList),
    Reopened(GameList),
}

impl OpenFile {
    /// Starts to read a file, in place of any that is being read.
    pub fn read(&mut self, path: PathBuf) {
        self.start_reading(std::path::absolute(&path).unwrap_or(path), true);
    }

    pub(super) fn start_reading(&mut self, path: PathBuf, is_asked_for: bool) {
        self.remember_folder(&path);
        let job = self.services.new_worker().start_quietly(OpenGames { path: path.clone(), untagged: None });
        self.loading = Some(Loading::File { path, is_asked_for, job });
    }

    /// Starts to read a position, a game or many games. `rules` decide what the text leaves open.
    pub fn read_text(&mut self, text: String, rules: Rules, names: SideNames) {
        self.start_reading_text(ReadPasted { text, rules, names, untagged: None });
    }

    fn start_reading_text(&mut self, request: ReadPasted) {
        self.loading = Some(Loading::Text(request.clone(), self.services.new_worker().start_quietly(request)));
    }

    pub fn rules_question(&self) -> Option<&RulesQuestion> {
        self.rules_question.as_ref()
    }

    /// Reads the games by these rules, or with none leaves them unopened.
    pub fn answer_rules_question(&mut self, untagged: Option<Rules>) {
        match self.rules_question.take().filter(|_| untagged.is_some()).map(|question| question.about) {
            Some(Loading::File { path, is_asked_for, .. }) => {
                let job = self.services.new_worker().start_quietly(OpenGames { path: path.clone(), untagged });
                self.loading = Some(Loading::File { path, is_asked_for, job });
            }
            Some(Loading::Text(request, _)) => self.start_reading_text(ReadPasted { untagged, ..request }),
            None => {}
        }
    }

    /// The name of what is being read, and the share that is done.
    pub fn loading(&self) -> Option<(String, f32)> {
        let loading = self.loading.as_ref()?;
        let done = if let Loading::File { job, .. } = loading { job.progress().copied() } else { None };
        Some((loading.name(), done.unwrap_or(0.0)))
    }

    pub fn stop_loading(&mut self) {
        self.loading = None;
    }

    pub fn take_loaded(&mut self) -> Option<Loaded> {
        self.loaded.take()
    }

    pub(super) fn collect_loading(&mut self) -> Renumbering {
        let Some(loading) = &mut self.loading else { return Renumbering::Unchanged };
        let read = match loading {
            Loading::Text(_, job) => job.poll().map(|read| read.map(|read| read.map(pasted_contents))),
            Loading::File { path, is_asked_for, job } => job.poll().map(|read| {
                self.used_file = Some(path.clone()).filter(|_| *is_asked_for && matches!(read, Ok(Ok(_))));
                read.map(|read| read.map(|games| file_contents(GameList::of_file(path.clone(), games), *is_asked_for)))
            }),
        };
        let Some(read) = read else { return Renumbering::Unchanged };
        let (name, mut renumbering) = (loading.name(), Renumbering::Unchanged);
        self.rules_question = None;
        match read.unwrap_or_else(|failure| Err(Unopened::Refused(failure.to_string()))) {
            Ok(Contents::One(opened)) => self.loaded = Some(Loaded::Game(Box::new(opened))),
            Ok(Contents::Many(list)) => {
                renumbering = self.set_list(list);
                self.loaded = Some(Loaded::List);
            }
            // A save meanwhile has brought a newer list.
            Ok(Contents::Reopened(list)) => _ = self.list.get_or_insert(list),
            Err(Unopened::RulesUnclear(choices)) => {
                self.rules_question = self.loading.take().map(|about| RulesQuestion { choices, about });
            }
            Err(Unopened::Refused(reason)) => {
                self.services.notices.warn(sentence(format!("could not open {name}: {reason}")))
            }
        }
        self.loading = None;
        (self.services.platform.waker)();
        renumbering
    }
}

fn file_contents(list: GameList, is_asked_for: bool) -> Contents {
    if !is_asked_for {
        return Contents::Reopened(list);
    }
    let only = (list.games().count() == 1).then(|| list.location(0)?.open()).flatten();
    only.map_or(Contents::Many(list), Contents::One)
}

fn pasted_contents(pasted: Pasted) -> Contents {
    match pasted {
        Pasted::Position { position, crowned } => {
            let cells: Vec<String> = crowned.iter().map(|cell| position.game().cell_name(*cell)).collect();
            let warning =
                (!cells.is_empty()).then(|| format!("Men on their far row were crowned: {}.", cells.join(", ")));
            Contents::One(Opened { record: Some(Record::new(position)), warning, is_pasted: true, ..Opened::default() })
        }
        Pasted::Game(game) => Contents::One(Opened { is_pasted: true, ..game.into() }),
        Pasted::Games(games) => Contents::Many(GameList::new("Pasted games".to_owned(), None, games.into())),
    }
}
