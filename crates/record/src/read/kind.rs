//! Which game a record is of, and where it starts.

use rules::notation::{MoveText, WrittenSquare};
use rules::{GameKind, Position, PositionError, Rules, Setup};

use super::draft::{Draft, Kind, is_unknown};
use super::problems::{Problems, excerpt};
use crate::model::escape::read_value;

const INTERNATIONAL: &str = "international draughts (10x10)";
const CANADIAN: &str = "Canadian draughts (12x12)";
const CHESS: &str = "chess";

/// Other games by their GameType in PDN, and by a word that a Variant tag would name them with.
const OTHER_KINDS: [(Option<u32>, &str, &str); 21] = [
    (Some(0), "chess", CHESS),
    (Some(1), "xiangqi", "Chinese chess"),
    (Some(20), "international", INTERNATIONAL),
    (Some(22), "italian", "Italian draughts"),
    (Some(23), "pool", "American pool checkers"),
    (Some(24), "spanish", "Spanish draughts"),
    (Some(25), "russian", "Russian draughts"),
    (Some(26), "brazilian", "Brazilian draughts"),
    (Some(27), "canadian", CANADIAN),
    (Some(28), "portuguese", "Portuguese draughts"),
    (Some(29), "czech", "Czech draughts"),
    (Some(30), "turkish", "Turkish draughts"),
    (Some(31), "thai", "Thai draughts"),
    (Some(40), "frisian", "Frisian draughts"),
    (Some(41), "spantsiretti", "Spantsiretti draughts"),
    (Some(50), "othello", "Othello"),
    (None, "frysk", "Frysk"),
    (None, "anti", "losing draughts"),
    (None, "giveaway", "losing draughts"),
    (None, "suicide", "losing draughts"),
    (None, "breakthrough", "breakthrough draughts"),
];

/// Why a game has no position to start from.
#[derive(Debug)]
pub(super) enum NoStart {
    OtherKind(String),
    /// What is wrong, and at what offset.
    Bad(usize, String),
}

/// The position that the tags give.
pub(super) fn start(text: &str, draft: &Draft, problems: &mut Problems) -> Result<Position, NoStart> {
    let rules = rules(text, draft)?;
    let Some((at, fen)) = draft.tag("FEN") else { return Ok(Position::start(rules)) };
    position(rules, fen, at, problems).map_err(|fault| match fault {
        PositionError::NoSuchSquare { .. } if let Some(kind) = kind_of_fen(fen) => NoStart::OtherKind(kind.into()),
        fault => NoStart::Bad(at, bad_position(fen, &fault)),
    })
}

pub(super) fn bad_position(fen: &str, fault: &PositionError) -> String {
    format!("bad position \"{}\": {fault}", excerpt(fen))
}

/// Reads a position, and crowns any man on its crowning row.
pub(super) fn position(rules: Rules, fen: &str, at: usize, problems: &mut Problems) -> Result<Position, PositionError> {
    let mut setup = parse_setup(rules, fen)?;
    for cell in setup.crown_stranded_men() {
        problems.warn(at, || format!("the man on {} is on the far row, so it is a king", rules.game().cell_name(cell)));
    }
    setup.check()
}

/// Reads a position in its game's notation, or in words.
pub(crate) fn parse_setup(rules: Rules, written: &str) -> Result<Setup, PositionError> {
    match super::position::in_words(written).filter(|(_, length)| *length == written.len()) {
        Some((fen, _)) => Setup::parse(rules, &fen),
        None => Setup::parse(rules, &read_value(written)),
    }
}

/// Whether two texts give different positions, however each is spelled.
pub(super) fn differ(one: &str, other: &str) -> bool {
    let read = |fen: &str| parse_setup(game_of_fen(fen).standard_rules(), fen.trim());
    !is_unknown(other) && read(one) != read(other)
}

fn rules(text: &str, draft: &Draft) -> Result<Rules, NoStart> {
    let variant = draft.tag("Variant").map(|(_, name)| deunicode::deunicode(name).to_lowercase());
    let is_konane = variant.as_ref().is_some_and(|name| name.contains("konane"));
    if !is_konane {
        let game_type = draft.tag("GameType").map(|(_, value)| value.split(',').next().unwrap_or(value).trim());
        let number = game_type.and_then(|number| number.parse::<u32>().ok());
        let named = |word: &str| {
            variant.as_ref().is_some_and(|name| name.contains(word))
                || game_type.is_some_and(|name| name.to_lowercase().contains(word))
        };
        match (OTHER_KINDS.iter().find(|(code, word, _)| code.is_some() && *code == number || named(word)), number) {
            (Some((.., name)), _) => return Err(NoStart::OtherKind((*name).into())),
            (None, Some(21)) => return Ok(Rules::Checkers),
            // Some sites give English draughts a number of their own.
            (None, Some(_)) if named("english") => return Ok(Rules::Checkers),
            (None, Some(number)) => return Err(NoStart::OtherKind(format!("GameType {number}"))),
            (None, None) if !looks_like_konane(text, draft) => return Ok(Rules::Checkers),
            (None, None) if looks_like_chess(text, draft) => return Err(NoStart::OtherKind(CHESS.into())),
            (None, None) => {}
        }
    }
    Ok(Rules::Konane { size: option(draft, "Board")?, removal: option(draft, "Removal")? })
}

fn option<T: Default + std::str::FromStr<Err: ToString>>(draft: &Draft, name: &str) -> Result<T, NoStart> {
    let parse = |(at, value): (usize, &str)| value.parse().map_err(|fault: T::Err| NoStart::Bad(at, fault.to_string()));
    draft.tag(name).map_or_else(|| Ok(T::default()), parse)
}

/// The game whose notation a position is in.
pub fn game_of_fen(fen: &str) -> GameKind {
    if read_value(fen).contains('/') { GameKind::Konane } else { GameKind::Checkers }
}

fn moves<'a>(text: &'a str, draft: &'a Draft) -> impl Iterator<Item = MoveText> + 'a {
    draft.tokens.iter().filter(|token| token.kind == Kind::Move).filter_map(|token| text[token.span()].parse().ok())
}

/// By its position, or by opening with a removal.
fn looks_like_konane(text: &str, draft: &Draft) -> bool {
    match draft.tag("FEN") {
        Some((_, fen)) => game_of_fen(fen) == GameKind::Konane,
        None => {
            draft.tag("Removal").is_some() || moves(text, draft).next().is_some_and(|first| first.squares().len() == 1)
        }
    }
}

/// `1. e4 e5` is a good start in Kōnane too, but `Nf3` is not a move there.
fn looks_like_chess(text: &str, draft: &Draft) -> bool {
    let is_chess_move = |word: &str| {
        matches!(
            word.as_bytes(),
            [b'N' | b'B' | b'R' | b'Q' | b'K' | b'a'..=b'h', b'a'..=b'h' | b'x', .., b'1'..=b'8'] | b"O-O"
        )
    };
    let mut loose = draft.tokens.iter().filter(|token| token.kind == Kind::Loose);
    loose.any(|token| text[token.span()].split_whitespace().any(is_chess_move))
        || draft.tag("FEN").is_some_and(|(_, fen)| fen.contains('k') && fen.contains('K'))
}

/// The larger board that the squares point to. One stray number is more likely a slip of the pen.
fn kind_of_squares(numbers: impl Iterator<Item = u8>) -> Option<&'static str> {
    let large: Vec<u8> = numbers.filter(|number| (33..=72).contains(number)).take(50).collect();
    let beyond_fifty = large.iter().filter(|number| **number > 50).count();
    (large.len() > 1).then_some(if beyond_fifty > 1 { CANADIAN } else { INTERNATIONAL })
}

pub(crate) fn kind_of_fen(fen: &str) -> Option<&'static str> {
    let numbers = fen.split(|character: char| !character.is_ascii_digit()).filter_map(|number| number.parse().ok());
    // `31-50` is many squares.
    kind_of_squares(numbers.chain(fen.contains("-50").then_some(50)))
}

/// What a checkers game that is illegal from its first moves is, if its squares tell.
pub(super) fn kind_of_moves(text: &str, draft: &Draft) -> Option<&'static str> {
    let numbers = moves(text, draft).flat_map(|written| written.squares().to_vec()).filter_map(|square| match square {
        WrittenSquare::Number(number) => Some(number),
        WrittenSquare::Named(_) => None,
    });
    kind_of_squares(numbers).or(looks_like_chess(text, draft).then_some(CHESS))
}
