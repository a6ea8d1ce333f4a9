//! Study's unsaved work, on its way to the disk and back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use record::{Collection, Record};
use rules::Setup;
use store::{Draft, DraftFile};

use super::game::Revision;
use super::place::{Place, name_of};
use super::{GameList, SettingUp, StudiedGame, Study};
use crate::common::Notice;
use crate::jobs::Job;
use crate::jobs::requests::ReadFile;

/// Tells one state of the draft from another, without the cost of making it. The default is that of no draft.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DraftStamp(Option<(Revision, Option<Setup>, Option<PathBuf>)>);

/// A draft's file, its place there, and the game that the file has in that place.
type Home = (GameList, Place, Record);

/// The search for the file of a draft that has come back.
pub(super) struct Homing {
    file: DraftFile,
    /// `None` once it has failed. The draft still names the file, which may be back at the next launch.
    job: Option<Job<ReadFile>>,
}

impl Homing {
    pub fn path(&self) -> &Path {
        &self.file.path
    }
}

impl Study {
    pub fn draft_stamp(&self) -> DraftStamp {
        DraftStamp(
            self.has_unsaved_work().then(|| (self.game.revision(), self.unfinished_setup(), self.meant_for.clone())),
        )
    }

    /// What would be lost if the window were to vanish.
    pub fn draft(&self) -> Option<Draft> {
        let game = Some(&self.game).filter(|_| self.has_unsaved_work())?;
        let in_file = |(place, saved): (&Place, &Record)| DraftFile {
            path: place.path.clone(),
            index: place.index,
            original: saved.to_string(),
        };
        let sought = self.homing.as_ref().map(|homing| homing.file.clone());
        Some(Draft {
            record: game.record().clone(),
            at: game.at(),
            is_edited: game.is_edited(),
            facing: game.facing,
            you: game.you,
            file: self.place.as_ref().zip(game.saved()).map(in_file).or(sought),
            meant_for: self.meant_for.clone(),
            setup: self.unfinished_setup(),
        })
    }

    /// Puts back the work that a window left unsaved.
    pub fn restore(&mut self, Draft { record, at, is_edited, facing, you, file, meant_for, setup }: Draft) {
        self.game = if is_edited { StudiedGame::unsaved(record) } else { StudiedGame::new(record) };
        self.game.go_to(at);
        (self.game.facing, self.game.you, self.is_own) = (facing, you, file.is_some() || meant_for.is_some());
        meant_for.iter().for_each(|path| self.start_reading(path.clone(), false));
        self.meant_for = meant_for;
        self.setting_up = setup.map(SettingUp::restored);
        self.homing = file.map(|file| Homing {
            job: Some(self.services.new_worker().start_quietly(ReadFile(file.path.clone()))),
            file,
        });
        self.services.notices.tell("Your unsaved changes are back in Study.");
    }

    pub(super) fn is_homing(&self) -> bool {
        self.homing.as_ref().is_some_and(|homing| homing.job.is_some())
    }

    pub(super) fn collect_homing(&mut self) {
        let Some(Homing { file, job }) = &mut self.homing else { return };
        let Some(found) = Job::finish(job) else { return };
        match found.unwrap_or_else(|failure| Err(failure.to_string())).and_then(|games| find(file.clone(), games)) {
            Ok((list, place, original)) => {
                self.folder = self.folder.take().or(place.path.parent().map(ToOwned::to_owned));
                if self.list.is_none() && list.games().count() > 1 {
                    (self.list, self.listed) = (Some(list), Some(place.index));
                }
                (self.place, self.homing) = (Some(place), None);
                self.game.mark_saved(original);
            }
            Err(reason) => {
                let name = name_of(&file.path);
                let text =
                    format!("The game in Study cannot go back into {name}: {reason}. Saving it will ask for a name.");
                self.services.notices.replace(&mut self.game_notice, Some(Notice::warning(text)));
            }
        }
    }

    fn unfinished_setup(&self) -> Option<Setup> {
        self.setting_up.as_ref().filter(|setting_up| setting_up.is_changed()).map(|setting_up| setting_up.setup.clone())
    }
}

/// The game's file and its place there, with the game as the file has it.
fn find(DraftFile { path, index, original }: DraftFile, games: Arc<Collection>) -> Result<Home, String> {
    let original: Record = original.parse().map_err(|fault: record::ReadError| fault.to_string())?;
    let list = GameList::of_file(path, games);
    let plies = original.ply(original.end());
    let alike = list.games().summaries().enumerate().filter(|(_, game)| game.plies == plies).map(|(index, _)| index);
    let mut candidates = std::iter::once(index).chain(alike).filter_map(|index| list.open(index));
    let place = candidates.find(|opened| opened.record.as_ref() == Some(&original)).and_then(|opened| opened.place);
    drop(candidates);
    Ok((list, place.ok_or("the file no longer has that game as it was")?, original))
}
