//! Finding games in a list.

use deunicode::deunicode_char;

use super::{GameResult, Summary};

/// What to look for in a [`Collection`](super::Collection). A game must fit every field; an empty one fits any.
///
/// Each word of a field must be found, in any order, letter case or accents.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// Words from the players' names.
    pub player: String,
    /// Words from the event.
    pub event: String,
    /// How the game ended.
    pub result: Option<GameResult>,
}

impl Search {
    pub(super) fn matcher(&self) -> impl FnMut(&Summary) -> bool {
        let [player, event] = [&self.player, &self.event].map(|field| {
            let mut wanted = String::new();
            fold(field, &mut wanted);
            wanted.split([' ', ',']).filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>()
        });
        let mut folded = String::new();
        let mut has = move |words: &[String], parts: &[&str]| {
            folded.clear();
            parts.iter().filter(|_| !words.is_empty()).for_each(|part| fold(part, &mut folded));
            words.iter().all(|word| folded.contains(word))
        };
        move |game| {
            self.result.is_none_or(|result| result == game.result)
                && has(&player, &[game.dark, game.pale])
                && has(&event, &[game.event])
        }
    }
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

/// Appends the text and a space, as it would be typed in lower-case ASCII. An ʻokina or apostrophe is left out.
fn fold(text: &str, out: &mut String) {
    let ascii = text.chars().flat_map(char::to_lowercase).filter_map(deunicode_char).flat_map(|ascii| ascii.chars());
    out.extend(ascii.filter(|sign| !matches!(sign, '\'' | '`')).map(|sign| sign.to_ascii_lowercase()).chain([' ']));
}
