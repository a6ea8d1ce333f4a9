//! Which game a record is of, and where it starts.

use rules::notation::{MoveText, WrittenSquare};
use rules::{GameKind, HouseRules, Laws, National, Position, PositionError, Rules, Setup, Side};

use super::draft::{Draft, Kind, is_unknown};
use super::problems::{Problems, excerpt};
use crate::model::escape::read_value;

/// The rules that have room for any square of the others.
pub(crate) const LARGE_BOARD: Rules = Rules::National(National::International);

const INTERNATIONAL: &str = "international draughts (10x10)";
const CANADIAN: &str = "Canadian draughts (12x12)";
const CHESS: &str = "chess";

/// Games that are not played here, by their GameType in PDN, and by a word that a Variant tag would name them with.
const OTHER_KINDS: [(Option<u32>, &str, &str); 14] = [
    (Some(0), "chess", CHESS),
    (Some(1), "xiangqi", "Chinese chess"),
    (Some(27), "canadian", CANADIAN),
    (Some(28), "portuguese", "Portuguese draughts"),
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
    let rules = own_rules(text, draft)?.or(draft.assumed).unwrap_or(Rules::Checkers);
    let Some((at, fen)) = draft.tag("FEN") else { return Ok(Position::start(rules)) };
    position(rules, fen, at, problems).map_err(|fault| match fault {
        PositionError::NoSuchSquare { .. } if let Some(kind) = kind_of_fen(fen, rules) => {
            NoStart::OtherKind(kind.into())
        }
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
    let read = |fen: &str| {
        parse_setup(game_of_fen(fen).standard_rules(), fen.trim()).or_else(|_| parse_setup(LARGE_BOARD, fen.trim()))
    };
    !is_unknown(other) && read(one) != read(other)
}

pub(super) fn names_its_game(draft: &Draft) -> bool {
    draft.tag("Variant").or(draft.tag("GameType")).is_some()
}

/// The parts of a GameType, which in full are as in `20,W,10,10,N2,0`.
fn game_type<'a>(draft: &Draft<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    draft.tag("GameType").into_iter().flat_map(|(_, value)| value.split(',').map(str::trim))
}

/// Who begins, by the long form of the GameType.
pub(super) fn stated_first(draft: &Draft) -> Option<Side> {
    game_type(draft).nth(1).map(|colour| if colour.eq_ignore_ascii_case("W") { Side::Pale } else { Side::Dark })
}

/// The rules that the game shows by itself. There are none for draughts that no tag names.
pub(super) fn own_rules(text: &str, draft: &Draft) -> Result<Option<Rules>, NoStart> {
    let variant = draft.tag("Variant").map(|(_, name)| deunicode::deunicode(name).to_lowercase()).unwrap_or_default();
    if !variant.contains("konane") {
        let code = game_type(draft).next().unwrap_or_default();
        let words = format!("{variant} {code}").to_lowercase();
        let named = named_draughts(code.parse().ok(), &words, draft)?;
        if named.is_some() || !looks_like_konane(text, draft) {
            return with_house_rules(named, draft);
        } else if looks_like_chess(text, draft) {
            return Err(NoStart::OtherKind(CHESS.into()));
        }
    }
    Ok(Some(Rules::Konane { size: option(draft, "Board")?, removal: option(draft, "Removal")? }))
}

/// By the GameType's number, or else by these words, since some sites have numbers of their own.
fn named_draughts(number: Option<u32>, words: &str, draft: &Draft) -> Result<Option<Rules>, NoStart> {
    let is_other =
        |(code, word, _): &&(Option<u32>, &str, &str)| code.is_some() && *code == number || words.contains(word);
    if let Some((.., name)) = OTHER_KINDS.iter().find(is_other) {
        return Err(NoStart::OtherKind((*name).into()));
    } else if number == Some(Laws::AMERICAN.game_type.into()) {
        return Ok(Some(Rules::Checkers));
    }
    let by_number = National::ALL.into_iter().find(|game| number == Some(game.laws().game_type.into()));
    let by_name = || words.split(|gap: char| !gap.is_alphabetic()).filter_map(|word| Rules::named(word).ok());
    // `American Pool` is Pool.
    let named = by_number.map(Rules::National).or_else(|| by_name().max_by_key(|rules| rules.game()));
    let has_other_size = |rules: Rules| {
        game_type(draft).skip(2).take(2).any(|side| side.parse().is_ok_and(|side: u8| side != rules.size().width()))
    };
    if number.is_some() && named.is_none_or(has_other_size) {
        return Err(NoStart::OtherKind(format!("GameType {}", excerpt(&Vec::from_iter(game_type(draft)).join(",")))));
    }
    Ok(named)
}

fn with_house_rules(named: Option<Rules>, draft: &Draft) -> Result<Option<Rules>, NoStart> {
    let Some((at, _)) = draft.tag("HouseRules") else { return Ok(named) };
    match named {
        None | Some(Rules::Checkers) => Ok(Some(Rules::with_house_rules(option::<HouseRules>(draft, "HouseRules")?))),
        Some(_) => Err(NoStart::Bad(at, "house rules go only with American checkers, which is GameType 21".into())),
    }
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

/// The board that the squares point to, if it is larger than that of the rules. One stray number is more likely a slip
/// of the pen.
fn kind_of_squares(numbers: impl Iterator<Item = u8>, rules: Rules) -> Option<&'static str> {
    let large: Vec<u8> = numbers.filter(|number| (33..=72).contains(number)).take(50).collect();
    let beyond_fifty = large.iter().filter(|number| **number > 50).count();
    if beyond_fifty > 1 { Some(CANADIAN) } else { (large.len() > 1 && rules != LARGE_BOARD).then_some(INTERNATIONAL) }
}

pub(crate) fn kind_of_fen(fen: &str, rules: Rules) -> Option<&'static str> {
    let numbers = fen.split(|character: char| !character.is_ascii_digit()).filter_map(|number| number.parse().ok());
    // `31-50` is many squares.
    kind_of_squares(numbers.chain(fen.contains("-50").then_some(50)), rules)
}

/// What a checkers game that is illegal from its first moves is, if its squares tell.
pub(super) fn kind_of_moves(text: &str, draft: &Draft, rules: Rules) -> Option<&'static str> {
    let numbers = moves(text, draft).flat_map(|written| written.squares().to_vec()).filter_map(|square| match square {
        WrittenSquare::Number(number) => Some(number),
        WrittenSquare::Named(_) => None,
    });
    kind_of_squares(numbers, rules).or(looks_like_chess(text, draft).then_some(CHESS))
}
