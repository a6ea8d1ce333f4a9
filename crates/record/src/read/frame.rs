//! Which board a game is played on, and which way round, where its moves do not fit the usual one.

use std::iter::{empty, once};
use std::sync::LazyLock;

use rules::{BoardSize, GameKind, Piece, Position, Removal, Rules, Setup, Side};

use super::draft::{Draft, Kind};
use super::header::Colours;
use super::interpretation::Interpretation;
use super::kind::{self, NoStart};
use super::problems::{Problems, excerpt};
use super::prose::Passage;
use super::written::{Notation, View, opposite};

/// One legal move on another board is as likely to be a slip of the pen.
const FEWEST_MOVES: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub start: Position,
    pub view: View,
    pub colours: Colours,
    /// The side whose points come first in a result.
    pub first: Side,
}

impl Frame {
    pub fn as_written(start: Position) -> Frame {
        Frame { start, view: View::AsWritten, colours: Colours::Usual, first: start.game().first_mover() }
    }

    fn turned(start: Position, colours: Colours) -> Frame {
        Frame { view: View::Turned, colours, ..Frame::as_written(start) }
    }
}

/// The frame that the moves fit best, and which passages are played in it. It warns of any but the usual frame.
pub(super) fn choose(text: &str, draft: &mut Draft, passages: &[Passage]) -> Result<(Frame, Interpretation), NoStart> {
    let mut about_start = Problems::default();
    let usual = Frame::as_written(kind::start(text, draft, &mut about_start)?);
    let first_move = draft.first_move(text);
    let interpret =
        |frame: Frame| Interpretation::best(Notation { text, view: frame.view }, frame.start, &draft.tokens, passages);
    let has_letters = draft.tag("FEN").is_some_and(|(_, fen)| names_squares_by_letter(fen));
    let opens = first_move.is_none_or(|(_, first)| usual.start.parse_move(first).is_ok());
    let is_plain = opens && !has_letters && passages.iter().all(Passage::is_sure);
    let mut best = (usual, if is_plain { Interpretation::default() } else { interpret(usual) });
    let (mut is_usual, mut rival) = (true, None);
    // A site that writes P1 and P2 puts P1 at the bottom as `W`. Such a game is legal as written, with the sides wrong.
    let is_site_position = has_letters && draft.tag("P1").is_some();
    if !is_plain && (!best.1.is_whole() || best.1.moves() == 0 || is_site_position) {
        for frame in alternatives(text, draft, usual.start) {
            let other = interpret(frame);
            // Moves that fit a small board may fit a larger one too, but a game ends on only one.
            let is_tie = !is_usual && other.is_whole() && other.cost() == best.1.cost();
            let ends_here = is_tie && other.is_played_out && !best.1.is_played_out;
            let is_better = other.cost() < best.1.cost() || is_usual && is_site_position && other.is_whole();
            if (is_better || ends_here) && (other.is_whole() || other.moves() >= FEWEST_MOVES) {
                (best, is_usual, rival) = ((frame, other), false, is_tie.then_some(best.0.start.rules().size()));
            } else if is_tie && frame.start.rules().size() != best.0.start.rules().size() {
                rival = rival.or(Some(frame.start.rules().size()));
            }
        }
    }
    if is_usual {
        draft.problems.absorb(about_start);
        // Pool is also played with White first, which a game from a set-up position shows only in its GameType.
        if matches!(usual.start.rules(), Rules::National(_)) && kind::stated_first(draft) == Some(Side::Pale) {
            best.0.first = Side::Pale;
        }
    } else {
        let (at, first) = first_move.unwrap_or((draft.span.start, ""));
        let doubt =
            rival.map_or(String::new(), |size| format!("; they fit {size} too, which a Board tag would settle"));
        let message = describe(best.0, first, text, draft) + &doubt;
        draft.problems.warn(at, || message);
    }
    best.0.colours = best.0.colours.or_as_tagged(draft);
    Ok(best)
}

/// Whether a move or a position in checkers has squares such as `c3`.
pub(super) fn names_squares_by_letter(written: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A' | b'C'..=b'E' | b'G', b'1'..=b'8']);
    written.as_bytes().windows(2).any(is_square)
}

/// The other frames to try, the likeliest first.
fn alternatives(text: &str, draft: &Draft, usual: Position) -> Box<dyn Iterator<Item = Frame>> {
    let is_set_up = usual != Position::start(usual.rules());
    // Pool on a turned board would pass for many a Russian game, so it must be named.
    let may_turn = usual.rules().house_rules().is_some()
        || usual.game().first_mover() == Side::Dark && usual.game().laws().is_some() && kind::names_its_game(draft);
    match (usual.rules(), draft.tag("FEN")) {
        (Rules::Konane { size, removal }, None) => {
            let size = draft.tag("Board").map(|_| size);
            Box::new(konane_starts(size, draft.tag("Removal").map(|_| removal)).map(Frame::as_written))
        }
        (rules, Some((_, fen))) if may_turn && names_squares_by_letter(fen) => {
            // The side at the bottom is either called White or, rightly, Black.
            let starts = Setup::parse(rules, fen).into_iter().flat_map(|setup| [exchanged(&setup), setup]);
            let frames = starts.zip([Colours::Exchanged, Colours::Usual]).map(|(mut setup, colours)| {
                setup.pieces = setup.pieces.into_iter().map(|(cell, piece)| (opposite(cell), piece)).collect();
                let colours = if draft.tag("P1").is_some() { Colours::Usual } else { colours };
                Some(Frame::turned(setup.check().ok()?, colours))
            });
            Box::new(frames.flatten().collect::<Vec<_>>().into_iter())
        }
        _ if may_turn && !is_set_up => Box::new(once(Frame::turned(usual, turned_colours(text, draft)))),
        _ => Box::new(empty()),
    }
}

/// Squares 21 to 32 are White's in any file. Ranks 1 to 3 may be either colour's, so then the tags must tell.
fn turned_colours(text: &str, draft: &Draft) -> Colours {
    let last_move = draft.tokens.iter().rfind(|token| token.kind == Kind::Move);
    let has_numbers = last_move.is_some_and(|last| text[last.span()].starts_with(|first: char| first.is_ascii_digit()));
    let is_white_first = match (kind::stated_first(draft), draft.tag("White"), draft.tag("Black")) {
        _ if has_numbers => true,
        (Some(first), ..) => first == Side::Pale,
        (None, Some((white, _)), Some((black, _))) => white < black,
        _ => false,
    };
    if is_white_first { Colours::Exchanged } else { Colours::Usual }
}

/// The set-up with the colours of its pieces and its turn swapped.
fn exchanged(setup: &Setup) -> Setup {
    let pieces = setup.pieces.iter().map(|(cell, piece)| (*cell, Piece { side: !piece.side, ..*piece })).collect();
    Setup { rules: setup.rules, turn: !setup.turn, pieces }
}

/// Every full Kōnane board that the tags leave open, with either colour on a1.
fn konane_starts(size: Option<BoardSize>, removal: Option<Removal>) -> impl Iterator<Item = Position> {
    let usual = size.unwrap_or_default();
    let others = [6, 4, 10, 12, 14, 16, 18].into_iter().filter_map(|side| BoardSize::new(side, side).ok());
    let sizes = once(usual).chain(others.filter(move |_| size.is_none()));
    let customary = sizes.flat_map(|size| [(size, Removal::Centre), (size, Removal::CentreOrCorner)]);
    customary.chain([(usual, Removal::Any)]).flat_map(move |(size, guess)| {
        let start = Position::start(Rules::Konane { size, removal: removal.unwrap_or(guess) });
        let other = Setup { turn: Side::Dark, ..exchanged(&start.to_setup()) };
        once(start).chain(other.check())
    })
}

/// Whether the move can open a game of either kind on an 8x8 board, whichever way round.
pub(super) fn opens_some_way(written: &str) -> bool {
    static STARTS: LazyLock<Vec<Position>> = LazyLock::new(|| {
        let white_first = Setup { turn: Side::Pale, ..Position::start(Rules::Checkers).to_setup() };
        let konane = konane_starts(Some(BoardSize::STANDARD), Some(Removal::CentreOrCorner)).take(2);
        konane.chain(white_first.check()).collect()
    });
    opens_as_written(written) || STARTS.iter().any(|start| start.parse_move(written).is_ok())
}

pub(super) fn opens_as_written(written: &str) -> bool {
    GameKind::MAIN.iter().any(|game| Position::start(game.standard_rules()).parse_move(written).is_ok())
}

fn describe(frame: Frame, first_move: &str, text: &str, draft: &Draft) -> String {
    if let Rules::Konane { size, removal } = frame.start.rules() {
        let is_black = frame.start.pieces().next().is_some_and(|(_, stone)| stone.side == Side::Dark);
        let corner = if is_black { "Black" } else { "White" };
        return format!(
            "by its moves, the game is read as Kōnane on {size} with {corner} on a1 and the removal rule {removal}"
        );
    }
    let first = draft.tokens.iter().position(|token| token.kind == Kind::Move);
    let notation = Notation { text, view: frame.view };
    let read = first.and_then(|first| notation.read(draft.tokens[first], &draft.tokens[first + 1..]));
    let example = read.map_or(String::new(), |read| format!(" ({} is read as {read})", excerpt(first_move)));
    match frame.colours {
        Colours::Exchanged => format!(
            "White is the first player, so the board is turned round{example} and the colours are exchanged: \
             the file's White is Black here, and 1-0 is that player's win"
        ),
        _ => format!("the first player, Black, is at the bottom of the board, so it is turned round{example}"),
    }
}
