//! What the coach found in each finished game: a folder with a file for each. Any of them can be made again.

use std::path::PathBuf;

use platform::{Files, Folders};
use rules::Rules;
use serde::{Deserialize, Serialize};

use super::files::load_all;
use super::{GameId, Stored, Trouble, save};

/// The player's side of one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub game: GameId,
    pub rules: Rules,
    /// The moves for which they had a choice.
    pub choices: usize,
    pub mistakes: Vec<Mistake>,
}

/// A mistake or a blunder. Its position and moves are in their released notation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub position: String,
    pub played: String,
    pub best: String,
    /// The cause's word.
    pub cause: Option<String>,
    /// The plies that it took to see the cause.
    pub sight: Option<usize>,
    /// The chances given up, in points of a hundred.
    pub cost: u8,
}

impl Stored for Findings {
    /// Version 1 had no national games or house rules.
    const VERSION: u32 = 2;
}

#[derive(Clone, Debug)]
pub struct Reviews {
    files: Files,
    folder: PathBuf,
}

impl Reviews {
    pub fn of(files: &Files, folders: &Folders) -> Reviews {
        Reviews { files: files.clone(), folder: folders.data.join("reviews") }
    }

    pub fn list(&self, troubles: &mut Vec<Trouble>) -> Vec<Findings> {
        load_all(&self.files, &self.folder, troubles)
    }

    pub fn keep(&self, findings: &Findings) -> Result<(), Trouble> {
        save(&self.files, &self.path_of(findings.game), findings)
    }

    pub(super) fn has(&self, game: GameId) -> bool {
        self.files.exists(&self.path_of(game))
    }

    fn path_of(&self, game: GameId) -> PathBuf {
        self.folder.join(format!("{game}.ron"))
    }
}
