//! Finding the coach's verdicts in a comment, among a person's own words.
//!
//! A verdict is a reason, what it comes to, what was at stake and what the better move does, in that order. Files that
//! were reviewed long ago hold the sentences of their day, so a reason that is reworded goes into
//! `earlier_reasons.txt`.

use std::ops::Range;
use std::sync::LazyLock;

use super::sentences;
use super::wording::{self, Stakes};

/// No slot is filled with more bytes than this.
const LONGEST_SLOT: usize = 240;

/// What earlier releases said of a line with no reason. It came after the stakes.
const LINE_ALONE: &str = "After {move}, the game might go on {rest}.";
const EARLIER_OUTCOMES: [&str; 2] = [
    "After {line}, spare moves come to {count} for {winner} and {against} for {loser}, with {loser} to move.",
    "It wins against any defence.",
];

static REASONS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    static PRESENT: LazyLock<Vec<String>> = LazyLock::new(sentences::against_a_move);
    PRESENT.iter().map(String::as_str).chain(include_str!("earlier_reasons.txt").lines()).collect()
});

static OUTCOMES: LazyLock<Vec<&str>> = LazyLock::new(|| sentences::outcomes().chain(EARLIER_OUTCOMES).collect());

static MERITS: LazyLock<Vec<&str>> = LazyLock::new(|| sentences::merits().collect());

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub span: Range<usize>,
    pub has_reason: bool,
    pub has_stakes: bool,
}

/// All that read as verdicts, in order. A person might well have written one that has only a reason or only stakes.
pub(crate) fn verdicts_in(comment: &str) -> Vec<Verdict> {
    let mut found: Vec<Verdict> = Vec::new();
    let later_words = comment.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
    for start in std::iter::once(0).chain(later_words) {
        let is_free = found.last().is_none_or(|last| last.span.end <= start);
        if is_free && comment[start..].starts_with(|first: char| first.is_ascii_uppercase()) {
            found.extend(verdict_at(comment, start));
        }
    }
    found
}

fn verdict_at(comment: &str, start: usize) -> Option<Verdict> {
    let stakes = Stakes::OF_A_POOR_MOVE.map(wording::stakes);
    // Where the longest of the sentences that fit at this place ends.
    let end_of = |sentences: &[&str], at: usize| {
        let text = comment[at..].trim_start();
        sentences.iter().filter_map(|sentence| Some(comment.len() - past(sentence, text)?.len())).max()
    };
    if let Some(reason) = end_of(&REASONS, start) {
        let reason = end_of(&OUTCOMES, reason).unwrap_or(reason);
        let reason = end_of(&sentences::CONTRASTS, reason).unwrap_or(reason);
        let end = end_of(&stakes, reason).map(|stakes| end_of(&MERITS, stakes).unwrap_or(stakes));
        return Some(Verdict { span: start..end.unwrap_or(reason), has_reason: true, has_stakes: end.is_some() });
    }
    let line = [LINE_ALONE];
    let stakes = end_of(&stakes, start);
    let end = end_of(&line, stakes.unwrap_or(start));
    Some(Verdict { span: start..end.or(stakes)?, has_reason: end.is_some(), has_stakes: stakes.is_some() })
}

/// The sentences of the last verdict, in order, though a person's words may stand between any two of them.
pub(crate) fn scattered_verdict(comment: &str) -> Vec<Range<usize>> {
    let places = |sentence: &'static str, within: Range<usize>| {
        let starts_word =
            |at: &usize| *at == 0 || comment.get(..*at).is_some_and(|before| before.ends_with(char::is_whitespace));
        let span = move |at: usize| Some(at..comment.len() - past(sentence, &comment[at..])?.len());
        within.filter(starts_word).filter_map(span)
    };
    // Going backwards finds the shortest match, so a slot at the front of a sentence takes in no word of a person's.
    let last_of = |templates: &[&'static str]| {
        let spans = templates.iter().filter_map(|template| {
            let mut found: Vec<Range<usize>> = Vec::new();
            for sentence in template.split_inclusive(". ").collect::<Vec<_>>().into_iter().rev() {
                let end = found.first().map_or(comment.len(), |next| next.start);
                found.insert(0, places(sentence.trim_end(), 0..end).next_back()?);
            }
            Some(found)
        });
        spans.max_by_key(|found| (found.len(), found.last().map(|last| last.end)))
    };
    let stakes = Stakes::OF_A_POOR_MOVE.map(wording::stakes);
    let line = [LINE_ALONE];
    let (mut found, sequels): (_, &[&[&str]]) = match last_of(&REASONS) {
        Some(reason) => (reason, &[&OUTCOMES, &sentences::CONTRASTS, &stakes, &MERITS]),
        None => (last_of(&stakes).unwrap_or_default(), &[&line]),
    };
    for choices in sequels {
        let rest = found.last().map_or(0, |last| last.end)..comment.len();
        let next = choices.iter().filter_map(|sentence| places(sentence, rest.clone()).next());
        found.extend(next.min_by_key(|span| span.start));
    }
    found
}

/// What is left of a text that starts with the sentence, however its slots are filled.
fn past<'a>(sentence: &str, text: &'a str) -> Option<&'a str> {
    let Some((words, rest)) = sentence.split_once('{') else { return text.strip_prefix(sentence) };
    let (text, (_, rest)) = (text.strip_prefix(words)?, rest.split_once('}')?);
    let fits = |sign: &u8| sign.is_ascii_alphanumeric() || b" -:'(+)".contains(sign);
    let longest = text.bytes().take(LONGEST_SLOT).take_while(fits).count();
    (1..=longest).find_map(|length| past(rest, &text[length..]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reasons::motif::Motif;

    #[test]
    fn every_sentence_of_a_verdict_is_found_when_a_persons_words_part_them() {
        let stakes = wording::stakes(Stakes::WasBetter);
        let outcome = sentences::outcome(Motif::WinsPiece).unwrap();
        let with_merits = REASONS.iter().zip(MERITS.iter().cycle());
        let with_reasons = with_merits.map(|(reason, merit)| format!("{reason} {outcome} {stakes} {merit}"));
        for verdict in with_reasons.chain([format!("{stakes} {LINE_ALONE}")]) {
            let verdict = wording::fill(&verdict, |_| "9-14".into());
            let comment = format!("A better move was 1-5. {} Mine.", verdict.replace(". ", ". My ō note "));
            let found: Vec<&str> = scattered_verdict(&comment).into_iter().map(|span| &comment[span]).collect();
            assert_eq!(found.join(" "), verdict);
        }
    }

    #[test]
    fn every_reason_is_found_whole_between_a_persons_words() {
        for (place, reason) in REASONS.iter().enumerate() {
            let stakes = wording::stakes(Stakes::OF_A_POOR_MOVE[place % Stakes::OF_A_POOR_MOVE.len()]);
            let merit = MERITS[place % MERITS.len()];
            let verdict = wording::fill(&format!("{reason} {stakes} {merit}"), |_| "three (2+1) 9x18".into());
            let comment = format!("This is mine, ō. {verdict} After that, I resigned.");
            let found: Vec<&str> = verdicts_in(&comment).into_iter().map(|found| &comment[found.span]).collect();
            assert_eq!(found, [verdict]);
        }
    }
}
