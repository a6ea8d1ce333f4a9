//! Saving to files that the user names. They are replaced all at once, or not at all.

use std::collections::HashSet;
use std::path::Path;

use super::{Trouble, atomic};
use crate::engine::Stop;
use crate::record::{Collection, Game, ReadError, Record, read_file};

/// Writes the games as the whole of a file: Save as, or an export from My games.
///
/// It refuses to replace a file of several games, unless every one of them is among these.
pub(crate) fn save_games<'a>(path: &Path, games: impl IntoIterator<Item = &'a Record>) -> Result<(), Trouble> {
    let games: Vec<String> = games.into_iter().map(Record::to_string).collect();
    if path.is_file() && holds_other_games(path, &games)? {
        return Err(Trouble::WouldLoseGames { path: path.to_owned() });
    }
    atomic::write_unseen(path, games.join("\n").as_bytes()).map_err(|error| Trouble::writing(path, &error))
}

/// Whether the file is a collection with a game that is not among these. It reads no further than the first such.
fn holds_other_games(path: &Path, games: &[String]) -> Result<bool, Trouble> {
    let bytes = match read_file(path) {
        Ok(bytes) => bytes,
        Err(ReadError::TooLarge) => return Ok(true),
        Err(fault) => return Err(Trouble::CannotRead { path: path.to_owned(), reason: fault.to_string() }),
    };
    let kept: HashSet<&str> = games.iter().map(String::as_str).collect();
    let (found, mut count, mut has_other) = (Stop::new(), 0, false);
    let visit = |game: &Game, _| {
        let is_kept = |record: &Record| !game.is_faulty() && kept.contains(record.to_string().as_str());
        (count, has_other) = (count + 1, has_other || !game.record.as_ref().is_some_and(is_kept));
        if count > 1 && has_other {
            found.raise();
        }
    };
    // A file that is no collection has no games to lose.
    Collection::visiting(bytes, &found, |_| {}, visit).ok();
    Ok(found.is_raised())
}

/// Saves one edited game into the file that `opened` was read from, and returns the file as it now is.
///
/// It refuses if the file has changed since, because saving would undo that change. It reads the file again, so call
/// it off the window's thread.
pub(crate) fn save_back(path: &Path, opened: &Collection, index: usize, game: &Record) -> Result<Collection, Trouble> {
    let refused = |reason: String| Trouble::CannotWrite { path: path.to_owned(), reason };
    let edited = opened.with_game(index, game).map_err(|fault| refused(fault.to_string()))?;
    match std::fs::read(path) {
        Ok(bytes) if !opened.is_read_from(&bytes) => {
            return Err(refused("it has changed since it was opened, so save this game under another name".into()));
        }
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(Trouble::reading(path, &error)),
        _ => {}
    }
    atomic::write_unseen(path, &edited.to_bytes()).map_err(|error| Trouble::writing(path, &error))?;
    Ok(edited)
}
