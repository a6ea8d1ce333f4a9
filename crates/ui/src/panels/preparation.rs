//! What can be asked of the repertoire and the library.

use std::path::PathBuf;

use app::study::Opening;
use rules::{History, Side};

use super::command::Command;

#[derive(Clone, Debug)]
pub enum Preparation {
    Repertoire,
    /// An opening's lines, at the end of one if it is given.
    OpenLines(Box<(Opening, Option<History>)>),
    /// Lines from any of these openings.
    Drill(Vec<Opening>),
    Import(Side),
    Export(Side),
    Library,
    /// This file, or one that is to be chosen.
    AddToLibrary(Option<PathBuf>),
}

impl Preparation {
    pub fn name(&self) -> &'static str {
        match self {
            Preparation::Repertoire => "Repertoire…",
            Preparation::OpenLines(_) => "Open",
            Preparation::Drill(_) => "Drill",
            Preparation::Import(_) => "Import…",
            Preparation::Export(_) => "Export…",
            Preparation::Library => "Library…",
            Preparation::AddToLibrary(None) => "Add a file…",
            Preparation::AddToLibrary(Some(_)) => "Add to library",
        }
    }

    /// Whether the dialog that asks for it stays open.
    pub fn is_housekeeping(&self) -> bool {
        matches!(self, Preparation::Import(_) | Preparation::Export(_) | Preparation::AddToLibrary(_))
    }
}

impl From<Preparation> for Command {
    fn from(preparation: Preparation) -> Command {
        Command::Prepare(preparation)
    }
}
