//! Reading and saving files that the user names. They are replaced all at once, or not at all.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use platform::{Files, Fill};
use record::{Collection, Game, ReadError, Record, Removed, Volume, read_limited};
use rules::{Rules, Stop};

use super::file_kind::is_blank;
use super::{FileKind, Trouble};

/// Writes the games as the whole of a file: Save as, or an export from My games.
pub fn save_games<'a>(files: &Files, path: &Path, games: impl IntoIterator<Item = &'a Record>) -> Result<(), Trouble> {
    save_pdn(files, path, games.into_iter().map(Record::to_string).collect::<Vec<_>>().join("\n").as_bytes())
}

/// Writes a file of games. It refuses to replace one of several games, unless every one of them is among these.
pub fn save_pdn(files: &Files, path: &Path, pdn: &[u8]) -> Result<(), Trouble> {
    FileKind::Games.check(files, path)?;
    if files.is_file(path) && holds_other_games(files, path, pdn)? {
        return Err(Trouble::WouldLoseGames { path: path.to_owned() });
    }
    write(files, path, pdn)
}

/// Writes a picture or a page, unless the file that is there is of another kind.
pub fn save_bytes(files: &Files, path: &Path, kind: FileKind, bytes: &[u8]) -> Result<(), Trouble> {
    kind.check(files, path)?;
    write(files, path, bytes)
}

/// Writes a file that is too large to hold twice in memory. The caller has checked what it replaces.
pub fn save_with(files: &Files, path: &Path, fill: Fill) -> Result<(), Trouble> {
    files.write_with(path, fill).map_err(|error| Trouble::writing(path, &error))
}

/// Writes a new file whose name is that of `path` with this word added, and a number if that is taken.
pub fn save_beside(files: &Files, path: &Path, word: &str, bytes: &[u8]) -> Result<PathBuf, Trouble> {
    let named = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { format!("-{word}") } else { format!("-{word}-{number}") });
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let free =
        (1..u32::MAX).map(named).find(|name| !files.exists(name)).ok_or_else(|| refusal(path, "no name is free"))?;
    write(files, &free, bytes).map(|()| free)
}

/// Writes over a file only if it still holds what it did, or is missing.
pub fn replace_unchanged(files: &Files, path: &Path, held: &[u8], bytes: &[u8]) -> Result<(), Trouble> {
    write_if(files, path, |found| found == held, bytes, "try again")
}

fn write(files: &Files, path: &Path, bytes: &[u8]) -> Result<(), Trouble> {
    save_with(files, path, &|file| file.write_all(bytes))
}

/// Whether the file is a collection with a game that is not among these. It reads no further than the first such.
fn holds_other_games(files: &Files, path: &Path, pdn: &[u8]) -> Result<bool, Trouble> {
    let bytes = match read_file(files, path) {
        Ok(bytes) if is_blank(&bytes) => return Ok(false),
        Ok(bytes) => bytes,
        Err(ReadError::TooLarge) => return Ok(true),
        Err(fault) => return Err(Trouble::CannotRead { path: path.to_owned(), reason: fault.to_string() }),
    };
    let (mut kept, found, mut count, mut has_other) = (HashSet::new(), Stop::new(), 0, false);
    let keep = |game: &Game, _| kept.extend(game.record.iter().map(Record::to_string));
    Collection::visiting(pdn.to_vec(), &found, |_| {}, keep).ok();
    let mut has_a_game = false;
    let visit = |game: &Game, _| {
        let is_kept = |record: &Record| !game.is_faulty() && kept.contains(&record.to_string());
        (count, has_other) = (count + 1, has_other || !game.record.as_ref().is_some_and(is_kept));
        // The reader takes "pages 3-5" in a letter for a game whose first move is illegal.
        has_a_game |= !game.is_faulty() || game.record.as_ref().is_some_and(|record| !record.is_empty());
        if count > 1 && has_other {
            found.raise();
        }
    };
    let is_read = Collection::visiting(bytes, &found, |_| {}, visit).is_ok();
    if found.is_raised() || is_read && has_a_game { Ok(found.is_raised()) } else { Err(FileKind::Games.refusal(path)) }
}

/// The file's bytes, and its games unless it is blank or does not exist yet.
pub fn read_games(files: &Files, path: &Path) -> Result<(Vec<u8>, Option<Collection>), Trouble> {
    read_games_like(files, path, None)
}

fn read_games_like(
    files: &Files,
    path: &Path,
    likely: Option<Rules>,
) -> Result<(Vec<u8>, Option<Collection>), Trouble> {
    FileKind::Games.check(files, path)?;
    let games = match read_file(files, path) {
        Err(ReadError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok((Vec::new(), None)),
        Err(ReadError::Io(error)) => return Err(Trouble::reading(path, &error)),
        Ok(bytes) if is_blank(&bytes) => return Ok((bytes, None)),
        read => {
            read.and_then(|bytes| Collection::read_without_asking(&bytes, likely).map(|games| (bytes, Some(games))))
        }
    };
    games.map_err(|fault| Trouble::CannotRead { path: path.to_owned(), reason: fault.to_string() })
}

/// Adds games after those that the file has now, and returns the file as it then is. A missing file is made.
pub fn add_games(files: &Files, path: &Path, games: &[Record]) -> Result<Collection, Trouble> {
    let Some(opened) = read_games_like(files, path, games.first().map(Record::rules))?.1 else {
        let pdn = games.iter().map(Record::to_string).collect::<Vec<_>>().join("\n");
        let made: Collection = pdn.parse().map_err(|fault: ReadError| refusal(path, fault))?;
        return write(files, path, pdn.as_bytes()).map(|()| made);
    };
    write_back(files, path, &opened, opened.with_added(games).map_err(|fault| refusal(path, fault))?, "try again")
}

/// Saves one edited game into the file that `opened` was read from, and returns the file as it now is.
pub fn save_back(
    files: &Files,
    path: &Path,
    opened: &Collection,
    index: usize,
    game: &Record,
) -> Result<Collection, Trouble> {
    let edited = opened.with_game(index, game).map_err(|fault| refusal(path, fault))?;
    write_back(files, path, opened, edited, "save this game under another name")
}

/// Takes a game out of the file that `opened` was read from, and returns the file as it now is.
pub(super) fn delete_game(
    files: &Files,
    path: &Path,
    opened: &Collection,
    index: usize,
) -> Result<Collection, Trouble> {
    let edited = opened.without(index).map_err(|_| refusal(path, "the games beside that one would run together"))?;
    write_back(files, path, opened, edited, "open it again first")
}

/// Puts a deleted game back among those that the file has now. Returns the file as it then is, and the game's index.
pub(super) fn restore_game(files: &Files, path: &Path, game: &Removed) -> Result<(Collection, usize), Trouble> {
    let (held, games) = read_games(files, path)?;
    let (restored, index) = game
        .put_back(games.as_ref())
        .ok_or_else(|| refusal(path, "the game would run together with those beside it"))?;
    replace_unchanged(files, path, &held, &restored.to_bytes()).map(|()| (restored, index))
}

fn write_back(
    files: &Files,
    path: &Path,
    opened: &Collection,
    edited: Collection,
    way_out: &str,
) -> Result<Collection, Trouble> {
    write_if(files, path, |found| opened.is_read_from(found), &edited.to_bytes(), way_out).map(|()| edited)
}

/// It refuses if the file has changed since it was opened, because writing would undo that change.
fn write_if(
    files: &Files,
    path: &Path,
    is_unchanged: impl Fn(&[u8]) -> bool,
    bytes: &[u8],
    way_out: &str,
) -> Result<(), Trouble> {
    match files.read(path) {
        Ok(found) if !is_unchanged(&found) => {
            Err(refusal(path, format!("it has changed since it was opened, so {way_out}")))
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(Trouble::reading(path, &error)),
        _ => write(files, path, bytes),
    }
}

/// Reads a file of games. `progress` hears of the share that is done.
pub fn open_collection(
    files: &Files,
    path: &Path,
    stop: &Stop,
    progress: impl FnMut(f32),
) -> Result<Collection, ReadError> {
    open_collection_by(files, path, None, stop, progress)
}

/// As [`open_collection`], with these rules for games that have no GameType.
pub fn open_collection_by(
    files: &Files,
    path: &Path,
    untagged: Option<Rules>,
    stop: &Stop,
    progress: impl FnMut(f32),
) -> Result<Collection, ReadError> {
    Collection::read_by(read_file(files, path)?, untagged, stop, progress, |_, _| {})
}

/// Reads and indexes a file of the library.
pub fn open_volume(files: &Files, path: &Path, stop: &Stop, progress: impl FnMut(f32)) -> Result<Volume, ReadError> {
    Volume::from_bytes(read_file(files, path)?, stop, progress)
}

pub(super) fn read_file(files: &Files, path: &Path) -> Result<Vec<u8>, ReadError> {
    read_limited(files.open(path)?, files.about(path).map_or(0, |about| about.bytes))
}

fn refusal(path: &Path, reason: impl ToString) -> Trouble {
    Trouble::CannotWrite { path: path.to_owned(), reason: reason.to_string() }
}
