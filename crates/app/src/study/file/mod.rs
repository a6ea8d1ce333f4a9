//! The user's own files: the open collection, where the studied game belongs, and all reading and writing.

mod deleting;
mod draft;
mod exporting;
mod list;
mod loading;
mod location;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use record::{Collection, Record};
use store::Bin;

use self::deleting::Deleted;
use self::draft::DraftLookup;
use self::loading::Loading;
use self::location::Location;
use self::saving::Saving;
use super::StudiedGame;
use crate::common::{Notice, Services};
use crate::jobs::Worker;

pub use self::exporting::{Export, FileReview, Selection};
pub use self::list::{Direction, GameList};
pub use self::loading::{Loaded, RulesQuestion};
pub use self::location::Opened;
pub(super) use self::location::{Renumbering, name_of};
pub use self::saving::FileAction;

/// Where the studied game belongs.
#[derive(Clone, Debug, Default)]
pub(super) struct Origin {
    /// Whether the game is Study's own, and not just a view of the one in play.
    pub is_own: bool,
    /// Where the game is to be saved.
    pub location: Option<Location>,
    /// The file that a new game is to be added to.
    pub meant_for: Option<PathBuf>,
    /// The game's index in the open collection.
    pub listed: Option<usize>,
}

/// An origin that is kept for later, with the games that its index counts among.
pub(super) struct Bookmark(Origin, Weak<Collection>);

/// The open collection, the studied game's file, and the reading and writing under way.
pub struct OpenFile {
    /// Set it to `None` to stop the export.
    pub export: Option<Export>,
    pub(super) origin: Origin,
    /// The open collection: the last file or paste of many games.
    list: Option<GameList>,
    /// The games deleted from files, the latest last.
    deleted: Vec<Deleted>,
    bin: Bin,
    loading: Option<Loading>,
    loaded: Option<Loaded>,
    rules_question: Option<RulesQuestion>,
    saving: Option<Saving>,
    draft_lookup: Option<DraftLookup>,
    review: Option<FileReview>,
    /// Every run of a file's review has this one worker, so that a paused run has saved before the next reads.
    reviewer: Worker,
    /// The folder that was last opened from or saved to.
    folder: Option<PathBuf>,
    /// A file of games that has just been opened or saved, for the settings to remember.
    used_file: Option<PathBuf>,
    /// The notices about faults in the game and about the last save. Each goes when the next of its kind comes.
    game_notice: Option<Notice>,
    save_notice: Option<Notice>,
    services: Services,
}

impl OpenFile {
    pub(super) fn new(services: &Services) -> OpenFile {
        OpenFile {
            export: None,
            origin: Origin::default(),
            list: None,
            deleted: Vec::new(),
            bin: Bin::default(),
            loading: None,
            loaded: None,
            rules_question: None,
            saving: None,
            draft_lookup: None,
            review: None,
            reviewer: services.new_worker(),
            folder: None,
            used_file: None,
            game_notice: None,
            save_notice: None,
            services: services.clone(),
        }
    }

    /// Collects the answers that have come. Returns what a save, and then a load, did to the list's indices.
    pub(super) fn collect(&mut self, game: &mut StudiedGame) -> [Renumbering; 2] {
        let renumberings = [self.collect_save(game, false), self.collect_loading()];
        self.collect_draft_lookup(game);
        self.export.take_if(|export| export.report_if_done(&self.services.notices));
        self.review.take_if(|review| review.report_if_failed(&self.services.notices));
        self.list.iter_mut().for_each(|list| list.collect_index(&self.services));
        renumberings
    }

    pub fn list(&self) -> Option<&GameList> {
        self.list.as_ref()
    }

    pub fn list_mut(&mut self) -> Option<&mut GameList> {
        self.list.as_mut()
    }

    /// The studied game's index in the open collection.
    pub fn listed(&self) -> Option<usize> {
        self.origin.listed
    }

    /// The indices of the games found that are problems.
    pub fn problems(&self) -> impl Iterator<Item = usize> {
        self.problems_beyond(None, Direction::Next)
    }

    pub(super) fn problems_beyond(&self, from: Option<usize>, direction: Direction) -> impl Iterator<Item = usize> {
        let problems =
            move |list| GameList::beyond(list, from, direction).filter(|index| list.problem(*index).is_some());
        self.list.iter().flat_map(problems)
    }

    /// The nearest game to the studied one, among those found.
    pub(super) fn neighbour(&self, direction: Direction) -> Option<usize> {
        let list = self.list()?;
        // A game whose start cannot be read would never take the board, and so could not be passed.
        let is_shown =
            |index: &usize| list.games().summary(*index).is_some_and(|game| !game.is_faulty || game.plies > 0);
        list.beyond(self.listed(), direction).find(is_shown)
    }

    /// Whether the studied game has a file to be saved to.
    pub fn can_save(&self) -> bool {
        self.origin.location.is_some() || self.origin.meant_for.is_some()
    }

    /// The name of the file that saving will add this new game to.
    pub fn meant_for(&self) -> Option<String> {
        self.origin.meant_for.as_deref().map(name_of)
    }

    /// The open collection's file, if the studied game is not in it.
    pub fn path_to_join(&self) -> Option<&Path> {
        self.list()?.path().filter(|_| self.listed().is_none())
    }

    /// The file that a position joins if it is set up in place of this record: that of a new game, a blank one or
    /// another problem. A position that is taken from a played game has no business in that game's file.
    pub(super) fn path_for_position(&self, record: &Record) -> Option<PathBuf> {
        let own = self.origin.location.as_ref().map(|location| &location.path);
        let own = own.or(self.draft_lookup.as_ref().map(|lookup| &lookup.file.path));
        self.origin.meant_for.as_ref().or(own.filter(|_| record.is_set_up() || record.is_empty())).cloned()
    }

    pub fn last_folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(crate) fn take_used_file(&mut self) -> Option<PathBuf> {
        self.used_file.take()
    }

    /// Forgets where the last game belonged, and the warnings about it.
    pub(super) fn begin_game(&mut self) {
        self.warn_about_game(None);
        if self.save_trouble().is_some() {
            self.services.notices.replace(&mut self.save_notice, None);
        }
        (self.origin, self.draft_lookup) = (Origin { is_own: true, ..Origin::default() }, None);
    }

    pub(super) fn warn_about_game(&mut self, warning: Option<String>) {
        self.services.notices.replace(&mut self.game_notice, warning.map(Notice::warning));
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        Bookmark(self.origin.clone(), self.list().map(|list| Arc::downgrade(list.games())).unwrap_or_default())
    }

    /// Goes back to an earlier origin. Its index holds only if the open collection is still the same.
    pub(super) fn return_to(&mut self, Bookmark(origin, games): Bookmark) {
        self.origin = Origin { listed: origin.listed.filter(|_| games.ptr_eq(&self.bookmark().1)), ..origin };
    }

    fn set_list(&mut self, list: GameList) -> Renumbering {
        (self.list, self.origin.listed) = (Some(list), None);
        Renumbering::AllGone
    }

    /// The open collection, if it is that of this file.
    fn list_of(&mut self, path: &Path) -> Option<&mut GameList> {
        self.list.as_mut().filter(|list| list.path().is_some_and(|own| self.services.files().is_same_file(own, path)))
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        self.services.files().is_same_file(one, other)
    }

    fn remember_folder(&mut self, file: &Path) {
        self.folder = file.parent().map(ToOwned::to_owned);
    }
}
