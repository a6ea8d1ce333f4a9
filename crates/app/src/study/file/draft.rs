//! Which file a draft's game came from, and finding the game there again at the next launch.

use std::path::PathBuf;
use std::sync::Arc;

use record::{Collection, Record};
use store::DraftFile;

use super::{GameList, Location, OpenFile, StudiedGame, name_of};
use crate::jobs::Job;
use crate::jobs::requests::ReadFile;

/// The search for a restored draft's game in the file that it came from.
pub(super) struct DraftLookup {
    pub file: DraftFile,
    /// `None` once the search has failed. The draft still names the file, which may be back at the next launch.
    pub job: Option<Job<ReadFile>>,
}

impl OpenFile {
    pub(crate) fn draft_file(&self, game: &StudiedGame) -> Option<DraftFile> {
        match self.origin.location.as_ref().zip(game.saved()) {
            Some((at, saved)) => {
                Some(DraftFile { path: at.path.clone(), index: at.index, original: saved.to_string() })
            }
            None => self.draft_lookup.as_ref().map(|lookup| lookup.file.clone()),
        }
    }

    /// Starts to read the file that a draft came from, or the one that it is meant for.
    pub(crate) fn restore(&mut self, file: Option<DraftFile>, meant_for: Option<PathBuf>) {
        meant_for.iter().for_each(|path| self.start_reading(path.clone(), false));
        (self.origin.is_own, self.origin.meant_for) = (file.is_some() || meant_for.is_some(), meant_for);
        let read = |file: &DraftFile| self.services.new_worker().start_quietly(ReadFile(file.path.clone()));
        self.draft_lookup = file.map(|file| DraftLookup { job: Some(read(&file)), file });
    }

    pub(super) fn collect_draft_lookup(&mut self, game: &mut StudiedGame) {
        let Some(DraftLookup { file, job }) = &mut self.draft_lookup else { return };
        let Some(found) = Job::finish(job) else { return };
        match found.unwrap_or_else(|failure| Err(failure.to_string())).and_then(|games| find(file, games)) {
            Ok((list, at, original)) => {
                self.folder = self.folder.take().or(at.path.parent().map(ToOwned::to_owned));
                if self.list.is_none() && list.games().count() > 1 {
                    (self.list, self.origin.listed) = (Some(list), Some(at.index));
                }
                (self.origin.location, self.draft_lookup) = (Some(at), None);
                game.mark_saved(original);
            }
            Err(reason) => {
                let name = name_of(&file.path);
                self.warn_about_game(Some(format!(
                    "The game in Study cannot go back into {name}: {reason}. Saving it will make a file of its own."
                )));
            }
        }
    }
}

/// The file's games and the draft's location among them, with the game as the file has it.
fn find(file: &DraftFile, games: Arc<Collection>) -> Result<(GameList, Location, Record), String> {
    let original: Record = file.original.parse().map_err(|fault: record::ReadError| fault.to_string())?;
    let list = GameList::of_file(file.path.clone(), games);
    let plies = original.ply(original.end());
    let alike = list.games().summaries().enumerate().filter(|(_, game)| game.plies == plies).map(|(index, _)| index);
    let mut candidates = std::iter::once(file.index).chain(alike).filter_map(|index| list.open(index));
    let at = candidates.find(|opened| opened.record.as_ref() == Some(&original)).and_then(|opened| opened.location);
    drop(candidates);
    Ok((list, at.ok_or("the file no longer has that game as it was")?, original))
}
