//! What can go wrong with stored files.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::FileKind;

/// Something to tell the user about their files. Play goes on. It displays as whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Trouble {
    #[error("{} was damaged ({reason}). It has been set aside as {}.", path.display(), kept_as.display())]
    SetAside { path: PathBuf, kept_as: PathBuf, reason: String },
    #[error("{} is from a newer version of Leapstone, so it is left as it is.", path.display())]
    Newer { path: PathBuf },
    #[error("Could not read {}: {reason}.", path.display())]
    CannotRead { path: PathBuf, reason: String },
    #[error("Could not save {}: {reason}.", path.display())]
    CannotWrite { path: PathBuf, reason: String },
    #[error("Not saved: that would replace the other games in {}. Choose another name.", path.display())]
    WouldLoseGames { path: PathBuf },
    #[error("Not saved: {} is not {}, so it is left as it is. Choose another name.", path.display(), wanted.name())]
    OtherKind { path: PathBuf, wanted: FileKind },
    #[error("Could not restore {}: {reason}. Nothing has been changed.", path.display())]
    CannotRestore { path: PathBuf, reason: String },
    #[error("Could not delete {}: {reason}.", path.display())]
    CannotDelete { path: PathBuf, reason: String },
    #[error("Could not move {}: {reason}.", path.display())]
    CannotMove { path: PathBuf, reason: String },
    #[error("{player} is playing in another window. Close that first.")]
    InUse { player: String },
    #[error("{player} has been removed in another window.")]
    Removed { player: String },
}

impl Trouble {
    /// Notes a save's trouble, and says whether the save is done with. One that a newer release's file stands in the
    /// way of can never be made, so it is not owed.
    pub(super) fn is_settled(saved: Result<(), Trouble>, troubles: &mut Vec<Trouble>) -> bool {
        let is_settled = matches!(saved, Ok(()) | Err(Trouble::SetAside { .. } | Trouble::Newer { .. }));
        troubles.extend(saved.err());
        is_settled
    }

    pub(super) fn reading(path: &Path, error: &io::Error) -> Trouble {
        Trouble::CannotRead { path: path.to_owned(), reason: in_words(error) }
    }

    pub(super) fn writing(path: &Path, error: &io::Error) -> Trouble {
        Trouble::CannotWrite { path: path.to_owned(), reason: in_words(error) }
    }

    pub(super) fn moving(path: &Path, error: &io::Error) -> Trouble {
        Trouble::CannotMove { path: path.to_owned(), reason: in_words(error) }
    }

    pub(super) fn deleting(path: &Path, error: &io::Error) -> Trouble {
        Trouble::CannotDelete { path: path.to_owned(), reason: in_words(error) }
    }
}

/// One failure always gets one wording, so that a warning that comes back after every move can be shown once.
fn in_words(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "the disk is full".into(),
        io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        io::ErrorKind::PermissionDenied => "permission is denied".into(),
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::NotADirectory | io::ErrorKind::AlreadyExists => "a file stands where its folder should".into(),
        _ => error.to_string(),
    }
}
