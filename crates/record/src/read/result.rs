//! How a game ended, by its Result tag, its terminator, its closing words and its last position.

use rules::Side;

use super::draft::{Draft, Kind};
use super::frame::Frame;
use super::problems::excerpt;
use super::scan::{self, Atom};
use super::score::{self, Score};
use crate::model::{GameResult, Record};

/// The result that the text states, with its offset: the tag's, or else the terminator's.
pub(super) fn stated(draft: &mut Draft) -> Option<(usize, Score)> {
    let says_something = |(_, score): &(usize, Score)| *score != Score::NONE;
    let tagged = tagged(draft).filter(says_something);
    tagged.or(draft.terminator.filter(says_something))
}

fn tagged(draft: &mut Draft) -> Option<(usize, Score)> {
    let (at, value) = draft.tag("Result")?;
    let score = match scan::atom(value) {
        (Atom::Result(score), _) => Some(score),
        _ if value == "=" => Some(Score::DRAW),
        _ => score::in_words(value).map(|(score, _)| score),
    };
    if score.is_none() {
        draft.problems.warn(at, || format!("\"{}\" is not a result", excerpt(value)));
    }
    Some((at, score?))
}

/// The result in the loose words after the last move, for a game that states no other.
pub(super) fn closing_words(text: &str, draft: &mut Draft) -> Option<(usize, Score)> {
    let last_move = draft.tokens.iter().rposition(|token| token.kind == Kind::Move)?;
    let span = draft.tokens[last_move..].iter().find(|token| token.kind == Kind::Loose)?.span();
    let words = &text[span.clone()];
    // Words that name moves are about another line of play.
    let score = score::among_words(words).filter(|_| !scan::names_a_move(words))?;
    draft.problems.warn(span.start, || format!("the result is taken from the words \"{}\"", excerpt(words)));
    Some((span.start, score))
}

/// The result that a written one stands for.
pub(super) fn meaning(score: Score, Frame { colours, first, .. }: Frame) -> GameResult {
    match score {
        Score::Plain(GameResult::Win(side)) if first == Side::Pale => GameResult::Win(!side),
        Score::Plain(result) => result,
        Score::DoubleForfeit => GameResult::Unknown,
        Score::WonBy(colour) => GameResult::Win(colours.side(colour)),
        Score::ResignedBy(colour) => GameResult::Win(!colours.side(colour)),
    }
}

/// Warns if the Result tag, which is the one that is believed, is not what the game ends with.
pub(super) fn check_against_terminator(record: &Record, frame: Frame, draft: &mut Draft) {
    let terminator = draft.terminator.filter(|(_, score)| *score != Score::NONE);
    if let Some((at, _)) = terminator.filter(|(_, score)| meaning(*score, frame) != record.result()) {
        let tagged = record.result_text();
        draft
            .problems
            .warn(at, || format!("the moves end with another result than the tag's {tagged}, which is taken"));
    }
}

/// A side with no move has lost, or in giveaway won, whatever the text states.
pub(super) fn check_against_board(record: &mut Record, stated: Option<usize>, draft: &mut Draft) {
    let last = *record.position(record.end());
    let is_giveaway = last.rules().laws().is_some_and(|laws| laws.is_giveaway);
    let on_board = GameResult::Win(if is_giveaway { last.turn() } else { !last.turn() });
    // `[Result "*"]` is how a game that was given no result is saved, and it must read back as it was.
    let is_left_open = stated.is_none() && (record.is_empty() || draft.tag("Result").is_some());
    if is_left_open || record.result() == on_board || !last.legal_moves().is_empty() {
        return;
    }
    if let Some(at) = stated {
        let (given, taken) = (record.result_text(), on_board.text_in(last.game()));
        let stuck = crate::model::tags::player_tag(last.turn());
        let message =
            || format!("the result is given as {given}, but {stuck} is left with no move, so it is read as {taken}");
        draft.problems.warn(at, message);
    }
    record.set_result(on_board);
}
