//! Finding games in a list.

use std::collections::HashMap;

use deunicode::deunicode_char;
use rules::Side;

use super::{GameResult, OpeningName, Summary};

/// What to look for in a [`Collection`](super::Collection). A game must fit every field; an empty one fits any.
///
/// Each word of a field must be found, in any order, letter case or accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// Words from the players' names. A last word of `won`, `lost` or `drew` stands for [`Search::fared`].
    pub player: String,
    /// The side of the player who is named, or of the first of two.
    pub side: Option<Side>,
    /// How the game went for that player.
    pub fared: Option<Fared>,
    /// Words from the event.
    pub event: String,
    /// A ballot's number, its first moves, or words from an opening's name.
    pub opening: String,
    /// How the game ended.
    pub result: Option<GameResult>,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fared {
    /// They won.
    Won,
    /// They lost.
    Lost,
    /// Neither player won.
    Drew,
}

impl Fared {
    fn result_for(self, side: Side) -> GameResult {
        match self {
            Fared::Won => GameResult::Win(side),
            Fared::Lost => GameResult::Win(!side),
            Fared::Drew => GameResult::Draw,
        }
    }
}

impl Search {
    /// The player's name, and how they fared. Only small letters say that, since Won is a name too.
    pub fn player_and_fortune(&self) -> (&str, Option<Fared>) {
        match self.player.trim().rsplit_once(' ') {
            Some((name, "won")) => (name, Some(Fared::Won)),
            Some((name, "lost")) => (name, Some(Fared::Lost)),
            Some((name, "drew")) => (name, Some(Fared::Drew)),
            _ => (self.player.trim(), self.fared),
        }
    }

    /// A game's opening is asked for only if it matters.
    pub(super) fn matcher(&self) -> impl FnMut(&Summary, &dyn Fn() -> OpeningName) -> bool {
        let (name, fared) = self.player_and_fortune();
        let [player, event] = [name, &self.event].map(|field| {
            let mut wanted = String::new();
            fold(field, &mut wanted);
            wanted.split([' ', ',']).filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>()
        });
        let mut folded: [String; 3] = Default::default();
        let (is_any_opening, mut openings) = (self.opening.trim().is_empty(), HashMap::new());
        let is_any_seat = player.is_empty() || self.side.is_none() && fared.is_none();
        move |game, opening| {
            let [dark, pale, held_at] = &mut folded;
            let names = if player.is_empty() { [""; 2] } else { [plain(game.dark, dark), plain(game.pale, pale)] };
            let fits = self.result.is_none_or(|result| result == game.result)
                && player.iter().all(|word| has(names[0], word) || has(names[1], word))
                && event.iter().all(|word| has(plain(game.event, held_at), word))
                && (is_any_opening || *openings.entry(opening()).or_insert_with_key(|name| name.fits(&self.opening)));
            if !fits || is_any_seat {
                return fits;
            }
            let is_named = |side: Side| player.iter().all(|word| has(names[side as usize], word));
            Side::BOTH.into_iter().any(|side| {
                self.side.is_none_or(|wanted| wanted == side)
                    && fared.is_none_or(|fared| fared.result_for(side) == game.result)
                    && (is_named(side) || !is_named(!side) && has(names[side as usize], &player[0]))
            })
        }
    }
}

/// The text as [`fold`] makes it, but for its case. Each letter that is typed goes through every name of a library, and
/// most need no copy.
fn plain<'a>(text: &'a str, room: &'a mut String) -> &'a str {
    if text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, b'\'' | b'`')) {
        return text;
    }
    room.clear();
    fold(text, room);
    room
}

/// The word is in lower case, and not empty.
fn has(text: &str, word: &str) -> bool {
    let word = word.as_bytes();
    text.as_bytes().windows(word.len()).any(|part| part[0] | 0x20 == word[0] | 0x20 && part.eq_ignore_ascii_case(word))
}

/// The text's words and numbers, as they would be typed in lower-case ASCII.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let mut folded = String::new();
    fold(text, &mut folded);
    folded.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Orders texts as a person would: whatever their case and accents, with 9 before 10, and an empty one last.
pub fn sort_key(text: &str) -> impl Ord + use<> {
    let mut folded = String::new();
    fold(text, &mut folded);
    let runs = folded.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    let padded = runs.flat_map(|run| {
        let zeros = if run[0].is_ascii_digit() { 8usize.saturating_sub(run.len()) } else { 0 };
        std::iter::repeat_n(b'0', zeros).chain(run.iter().copied())
    });
    (text.is_empty(), padded.collect::<Vec<u8>>())
}

/// The text and a space, as it would be typed in lower-case ASCII. An ʻokina or apostrophe is left out.
pub fn folded(text: &str) -> String {
    let mut out = String::new();
    fold(text, &mut out);
    out
}

/// Appends what [`folded`] gives.
fn fold(text: &str, out: &mut String) {
    let ascii = text.chars().flat_map(char::to_lowercase).filter_map(deunicode_char).flat_map(|ascii| ascii.chars());
    out.extend(ascii.filter(|sign| !matches!(sign, '\'' | '`')).map(|sign| sign.to_ascii_lowercase()).chain([' ']));
}
