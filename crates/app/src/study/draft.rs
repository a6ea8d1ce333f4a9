//! Study's unsaved work, on its way to the disk and back.

use std::path::PathBuf;

use rules::Setup;
use store::Draft;

use super::game::Revision;
use super::{SettingUp, Study};

/// Tells one state of the draft from another, without the cost of making it. The default is that of no draft.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DraftStamp(Option<(Revision, Option<Setup>, Option<PathBuf>)>);

impl Study {
    pub(crate) fn draft_stamp(&self) -> DraftStamp {
        DraftStamp(
            self.has_unsaved_work()
                .then(|| (self.game.revision(), self.unfinished_setup(), self.file.origin.meant_for.clone())),
        )
    }

    /// What would be lost if the window were to vanish.
    pub fn draft(&self) -> Option<Draft> {
        let game = Some(&self.game).filter(|_| self.has_unsaved_work())?;
        Some(Draft {
            record: game.record().clone(),
            at: game.at(),
            is_edited: game.is_edited(),
            facing: game.facing,
            you: game.you,
            file: self.file.draft_file(game),
            meant_for: self.file.origin.meant_for.clone(),
            setup: self.unfinished_setup(),
        })
    }

    /// Puts back the work that a window left unsaved.
    pub(crate) fn restore(&mut self, Draft { record, at, is_edited, facing, you, file, meant_for, setup }: Draft) {
        self.game.open(record, you);
        if is_edited {
            self.game.mark_unsaved();
        }
        self.game.go_to(at);
        (self.game.facing, self.setting_up) = (facing, setup.map(SettingUp::restored));
        self.file.restore(file, meant_for);
        self.services.notices.tell("Your unsaved changes are back in Study.");
    }

    fn unfinished_setup(&self) -> Option<Setup> {
        self.setting_up.as_ref().filter(|setting_up| setting_up.is_changed()).map(|setting_up| setting_up.setup.clone())
    }
}
