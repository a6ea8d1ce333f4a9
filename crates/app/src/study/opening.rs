//! Reading a file or pasted text, in the background.

use std::path::PathBuf;

use record::{Pasted, Record};
use rules::Rules;

use super::place::{Opened, name_of};
use super::{GameList, Study, Way};
use crate::common::sentence;
use crate::jobs::Job;
use crate::jobs::requests::{ReadFile, ReadPasted};

/// What a file or a paste turned out to hold.
pub enum Arrival {
    /// Give it to [`Study::open`], once any unsaved work has been asked about.
    Game(Box<Opened>),
    /// It is now [`Study::list`].
    List,
}

pub(super) enum Loading {
    /// A collection that a draft is meant for is read too, and nobody has asked to see that.
    File {
        path: PathBuf,
        is_asked_for: bool,
        job: Job<ReadFile>,
    },
    Text(Job<ReadPasted>),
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

impl Study {
    /// Starts to read a file, in place of any that is being read.
    pub fn read_file(&mut self, path: PathBuf) {
        self.start_reading(std::path::absolute(&path).unwrap_or(path), true);
    }

    pub(super) fn start_reading(&mut self, path: PathBuf, is_asked_for: bool) {
        self.remember_folder(&path);
        let job = self.services.new_worker().start_quietly(ReadFile(path.clone()));
        self.loading = Some(Loading::File { path, is_asked_for, job });
    }

    /// Starts to read a position, a game or many games. `rules` decide what the text leaves open.
    pub fn read_text(&mut self, text: String, rules: Rules) {
        let request = ReadPasted { text, rules, names: self.names };
        self.loading = Some(Loading::Text(self.services.new_worker().start_quietly(request)));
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

    pub fn take_arrival(&mut self) -> Option<Arrival> {
        self.arrival.take()
    }

    pub fn list(&self) -> Option<&GameList> {
        self.list.as_ref()
    }

    pub fn list_mut(&mut self) -> Option<&mut GameList> {
        self.list.as_mut()
    }

    /// The open game's place in the list.
    pub fn place_in_list(&self) -> Option<usize> {
        self.solving().map(|solving| solving.index).or(self.listed)
    }

    /// The nearest game, or while solving the nearest problem, among those found.
    pub fn neighbour(&self, way: Way) -> Option<usize> {
        match self.solving() {
            Some(solving) => self.problems_beyond(Some(solving.index), way).next(),
            // A game whose start cannot be read would never take the board, and so could not be passed.
            None => {
                let list = self.list()?;
                let is_shown =
                    |index: &usize| list.games().summary(*index).is_some_and(|game| !game.is_faulty || game.plies > 0);
                list.beyond(self.listed, way).find(is_shown)
            }
        }
    }

    pub(super) fn set_list(&mut self, list: GameList) {
        (self.list, self.listed, self.solving) = (Some(list), None, None);
    }

    pub(super) fn collect_loading(&mut self) {
        let Some(loading) = &mut self.loading else { return };
        let read = match loading {
            Loading::Text(job) => job.poll().map(|read| read.map(|read| read.map(pasted_contents))),
            Loading::File { path, is_asked_for, job } => job.poll().map(|read| {
                self.used_file = Some(path.clone()).filter(|_| *is_asked_for && matches!(read, Ok(Ok(_))));
                read.map(|read| read.map(|games| file_contents(GameList::of_file(path.clone(), games), *is_asked_for)))
            }),
        };
        let Some(read) = read else { return };
        let name = loading.name();
        match read.unwrap_or_else(|failure| Err(failure.to_string())) {
            Ok(Contents::One(opened)) => self.arrival = Some(Arrival::Game(Box::new(opened))),
            Ok(Contents::Many(list)) => {
                self.set_list(list);
                self.arrival = Some(Arrival::List);
            }
            // A save meanwhile has brought a newer list.
            Ok(Contents::Reopened(list)) => _ = self.list.get_or_insert(list),
            Err(reason) => self.services.notices.warn(sentence(format!("could not open {name}: {reason}"))),
        }
        self.loading = None;
        (self.services.platform.waker)();
    }
}

fn file_contents(list: GameList, is_asked_for: bool) -> Contents {
    if !is_asked_for {
        return Contents::Reopened(list);
    }
    let only = (list.games().count() == 1).then(|| list.place(0)?.open()).flatten();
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
