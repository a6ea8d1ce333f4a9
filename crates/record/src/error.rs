//! Why a file could not be read or changed.

use rules::Rules;

use super::Problem;

/// Why nothing could be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The system could not read the file.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is past [`MAX_FILE_BYTES`](super::MAX_FILE_BYTES).
    #[error("it is larger than 256 MB, which is the most that Leapstone reads")]
    TooLarge,
    /// It is a program, a picture, an archive or the like.
    #[error("it is not plain text: save it as a text file in PDN first")]
    NotText,
    /// It has neither tags nor moves.
    #[error("there is no game in it")]
    NoGames,
    /// Its games are of this kind, such as "Frisian draughts".
    #[error("it is another game, {0}, and is not read")]
    OtherKind(String),
    /// Its games have no GameType, and fit each of these rules but not the American ones. Read it again with
    /// [`Collection::read_by`](super::Collection::read_by).
    #[error("it has no GameType tag, and its games fit the {} rules alike", titles(.0))]
    RulesUnclear(Vec<Rules>),
    /// One game was asked for, and there are this many.
    #[error("it holds {0} games, not one")]
    ManyGames(usize),
    /// A sound game was asked for, and this is its first fault.
    #[error("{0}")]
    Faulty(Problem),
    /// It looks like a position, and is not one.
    #[error(transparent)]
    Position(#[from] rules::PositionError),
    /// A link in it cannot be read.
    #[error("on line {line}, {fault}")]
    Link {
        /// Where the link is, counting from 1.
        line: usize,
        /// What is wrong with it.
        fault: crate::link::LinkError,
    },
    /// The reading was stopped.
    #[error("the reading was stopped")]
    Stopped,
}

fn titles(rules: &[Rules]) -> String {
    Vec::from_iter(rules.iter().map(|rules| rules.game().title())).join(" and ")
}

/// Why an edited game could not be put back among the others.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplaceError {
    /// The index is past the last game.
    #[error("the file has no such game")]
    NoSuchGame,
    /// The file would pass [`MAX_FILE_BYTES`](super::MAX_FILE_BYTES).
    #[error("the file would be larger than 256 MB, so save this game under another name")]
    TooLarge,
    /// A broken game beside it would swallow it, or be read differently.
    #[error("it would run together with a faulty game beside it, so save this game under another name")]
    WouldMerge,
}
