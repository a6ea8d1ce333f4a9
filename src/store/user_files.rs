//! Saving to files that the user names. They are replaced all at once, or not at all.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use super::{Trouble, atomic};
use crate::engine::Stop;
use crate::record::{Collection, Game, ReadError, Record, read_file};

/// Writes the games as the whole of a file: Save as, or an export from My games.
pub(crate) fn save_games<'a>(path: &Path, games: impl IntoIterator<Item = &'a Record>) -> Result<(), Trouble> {
    save_pdn(path, games.into_iter().map(Record::to_string).collect::<Vec<_>>().join("\n").as_bytes())
}

/// Writes a file of games. It refuses to replace one of several games, unless every one of them is among these.
pub(crate) fn save_pdn(path: &Path, pdn: &[u8]) -> Result<(), Trouble> {
    if path.is_file() && holds_other_games(path, pdn)? {
        return Err(Trouble::WouldLoseGames { path: path.to_owned() });
    }
    save_bytes(path, pdn)
}

/// Writes any file, such as a picture or a page.
pub(crate) fn save_bytes(path: &Path, bytes: &[u8]) -> Result<(), Trouble> {
    atomic::write_unseen(path, bytes).map_err(|error| Trouble::writing(path, &error))
}

/// Whether the file is a collection with a game that is not among these. It reads no further than the first such.
fn holds_other_games(path: &Path, pdn: &[u8]) -> Result<bool, Trouble> {
    let bytes = match read_file(path) {
        Ok(bytes) => bytes,
        Err(ReadError::TooLarge) => return Ok(true),
        Err(fault) => return Err(Trouble::CannotRead { path: path.to_owned(), reason: fault.to_string() }),
    };
    let (mut kept, found, mut count, mut has_other) = (HashSet::new(), Stop::new(), 0, false);
    let keep = |game: &Game, _| kept.extend(game.record.iter().map(Record::to_string));
    Collection::visiting(pdn.to_vec(), &found, |_| {}, keep).ok();
    let visit = |game: &Game, _| {
        let is_kept = |record: &Record| !game.is_faulty() && kept.contains(&record.to_string());
        (count, has_other) = (count + 1, has_other || !game.record.as_ref().is_some_and(is_kept));
        if count > 1 && has_other {
            found.raise();
        }
    };
    // A file that is no collection has no games to lose.
    Collection::visiting(bytes, &found, |_| {}, visit).ok();
    Ok(found.is_raised())
}

/// The file's games, or `None` if it is empty or does not exist yet.
pub(crate) fn open_games(path: &Path) -> Result<Option<Collection>, Trouble> {
    let games = match read_file(path) {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(ReadError::Io(error)) => return Err(Trouble::reading(path, &error)),
        Ok(bytes) if bytes.trim_ascii().is_empty() => return Ok(None),
        read => read.and_then(|bytes| Collection::from_bytes(bytes, &Stop::new(), |_| {})),
    };
    games.map(Some).map_err(|fault| Trouble::CannotRead { path: path.to_owned(), reason: fault.to_string() })
}

/// Adds games after those that the file has now, and returns the file as it then is. A missing file is made.
pub(crate) fn add_games(path: &Path, games: &[Record]) -> Result<Collection, Trouble> {
    let Some(opened) = open_games(path)? else {
        let pdn = games.iter().map(Record::to_string).collect::<Vec<_>>().join("\n");
        let made: Collection = pdn.parse().map_err(|fault: ReadError| refusal(path, fault))?;
        return save_bytes(path, pdn.as_bytes()).map(|()| made);
    };
    write_back(path, &opened, opened.with_added(games).map_err(|fault| refusal(path, fault))?, "try again")
}

/// Saves one edited game into the file that `opened` was read from, and returns the file as it now is.
pub(crate) fn save_back(path: &Path, opened: &Collection, index: usize, game: &Record) -> Result<Collection, Trouble> {
    let edited = opened.with_game(index, game).map_err(|fault| refusal(path, fault))?;
    write_back(path, opened, edited, "save this game under another name")
}

/// The same, to take a game out.
pub(crate) fn delete_game(path: &Path, opened: &Collection, index: usize) -> Result<Collection, Trouble> {
    let edited = opened.without(index).map_err(|_| refusal(path, "the games beside that one would run together"))?;
    write_back(path, opened, edited, "open it again first")
}

/// It refuses if the file has changed since it was opened, because writing would undo that change.
fn write_back(path: &Path, opened: &Collection, edited: Collection, way_out: &str) -> Result<Collection, Trouble> {
    match std::fs::read(path) {
        Ok(bytes) if !opened.is_read_from(&bytes) => {
            Err(refusal(path, format!("it has changed since it was opened, so {way_out}")))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Trouble::reading(path, &error)),
        _ => save_bytes(path, &edited.to_bytes()).map(|()| edited),
    }
}

fn refusal(path: &Path, reason: impl ToString) -> Trouble {
    Trouble::CannotWrite { path: path.to_owned(), reason: reason.to_string() }
}
