//! Reading a file or pasted text, in the background.

use std::path::{Path, PathBuf};

use record::{Collection, Pasted, ReadError, Record};
use rules::Rules;

use super::place::{Opened, name_of};
use super::{GameList, Study, Way};
use crate::common::{Job, sentence};

/// What a file or a paste turned out to hold.
pub enum Arrival {
    /// Give it to [`Study::open`], once any unsaved work has been asked about.
    Game(Box<Opened>),
    /// It is now [`Study::list`].
    List,
}

pub(super) struct Loading {
    name: String,
    path: Option<PathBuf>,
    job: Job<Result<Contents, ReadError>, f32>,
}

enum Contents {
    One(Opened),
    Many(GameList),
    /// The collection that a draft is meant for, which nobody has asked to see.
    Reopened(GameList),
}

impl Study {
    /// Starts to read a file, in place of any that is being read.
    pub fn read_file(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let (name, asked) = (name_of(&path), Some(path.clone()));
        self.folder = path.parent().map(Path::to_owned);
        let job = Job::spawn(&self.services.waker, move |errand| {
            let games = Collection::open(&path, &errand.stop, |done| errand.report(done))?;
            let list = GameList::of_file(path, games.into());
            let only = (list.games().count() == 1).then(|| list.place(0)?.open()).flatten();
            Ok(only.map_or(Contents::Many(list), Contents::One))
        });
        self.loading = Some(Loading { name, path: asked, job });
    }

    /// Starts to read the collection that a draft is meant for.
    pub(super) fn reopen_list(&mut self, path: PathBuf) {
        let name = name_of(&path);
        self.folder = path.parent().map(Path::to_owned);
        let job = Job::spawn(&self.services.waker, move |errand| {
            let games = Collection::open(&path, &errand.stop, |done| errand.report(done))?;
            Ok(Contents::Reopened(GameList::of_file(path, games.into())))
        });
        self.loading = Some(Loading { name, path: None, job });
    }

    /// Starts to read a position, a game or many games. `playing` decides what the text leaves open.
    pub fn read_text(&mut self, text: String, playing: Rules) {
        let job = Job::spawn(&self.services.waker, move |_| read_pasted(&text, playing));
        self.loading = Some(Loading { name: "the pasted text".to_owned(), path: None, job });
    }

    /// The name of what is being read, and the share that is done.
    pub fn loading(&self) -> Option<(&str, f32)> {
        self.loading.as_ref().map(|Loading { name, job, .. }| (name.as_str(), job.progress().copied().unwrap_or(0.0)))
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
        let Some(Loading { name, path, job }) = &mut self.loading else { return };
        let Some(read) = job.poll() else { return };
        self.used_file = path.take().filter(|_| matches!(read, Ok(Ok(_))));
        let in_words = |error: ReadError| match error {
            ReadError::Position(impossible) => self.names.reword(&impossible.to_string()),
            other => other.to_string(),
        };
        match read.map_err(|failure| failure.to_string()).and_then(|read| read.map_err(in_words)) {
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
        (self.services.waker)();
    }
}

fn read_pasted(text: &str, playing: Rules) -> Result<Contents, ReadError> {
    Ok(match Pasted::read(text, playing)? {
        Pasted::Position { position, crowned } => {
            let cells: Vec<String> = crowned.iter().map(|cell| position.game().cell_name(*cell)).collect();
            let warning =
                (!cells.is_empty()).then(|| format!("Men on their far row were crowned: {}.", cells.join(", ")));
            Contents::One(Opened { record: Some(Record::new(position)), warning, is_pasted: true, ..Opened::default() })
        }
        Pasted::Game(game) => Contents::One(Opened { is_pasted: true, ..game.into() }),
        Pasted::Games(games) => Contents::Many(GameList::new("Pasted games".to_owned(), None, games.into())),
    })
}
