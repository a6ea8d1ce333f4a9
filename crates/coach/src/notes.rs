//! A review as notes in a record: writing them, telling them from a person's, and taking them out again.

use std::ops::Range;

use record::{Mark, NodeId, Record};
use rules::{GameKind, Side, SideNames};

use super::reasons::verdicts::{Verdict, scattered_verdict, verdicts_in};
use super::{Review, Voice};

/// The tag that lists what the coach has added, since a mark or a variation does not show whose it is. It has a word
/// for each: `7` for a verdict on the seventh ply, `7??` for its mark, and `7:9-14/6` for a better line of six plies.
pub const TAG: &str = "CoachNotes";
/// The plies of a better line that are saved as a variation.
const PLIES_SAVED: usize = 6;
pub const POOR_MARKS: [Mark; 3] = [Mark::DUBIOUS, Mark::MISTAKE, Mark::BLUNDER];
/// What is written into a record agrees with its tags.
pub const NAMES: SideNames = SideNames::BlackAndWhite;
const AT_DEPTH: &str = " at depth ";

impl Review {
    /// Gives each move that could have been better a mark, a comment and the better line, in place of those of any
    /// earlier review. A person's words, marks and variations stay as they are.
    pub fn save_into(&self, record: &mut Record) {
        remove(record);
        let mut added = Vec::new();
        for step in self.moves.iter().filter(|step| step.judged.better().is_some()) {
            let (node, verdict) = (step.node, step.judged.explanation(Voice { you: None, names: NAMES }));
            let own = record.comment(node);
            record.set_comment(node, &if own.is_empty() { verdict } else { format!("{own} {verdict}") });
            added.push(record.ply(node).to_string());
            added.extend(step.mark(record).map(|mark| mark_entry(record, node, mark)));

            let (parent, better) = (record.parent(node).unwrap_or_default(), &step.judged.assessment.best().moves);
            let line_of =
                |record: &Record| record.children(parent).find(|at| record.played(*at).as_ref() == better.first());
            if line_of(record).is_none() {
                // Only a record at its limit of length refuses a move, and the line is then cut short.
                better.iter().take(PLIES_SAVED).try_fold(parent, |at, next| record.add(at, *next).ok());
                added.extend(line_of(record).and_then(|start| line_entry(record, start)));
            }
        }
        set_tag(record, &added.join(" "));
    }
}

/// Takes the coach's notes off the main line. A better line that a person has added to is theirs, and stays.
///
/// The first releases wrote no tag. There a poor mark beside a verdict, and a bare line that it names, are the coach's.
pub fn remove(record: &mut Record) {
    let listed = record.tag(TAG).map(str::to_owned);
    let is_listed = |entry: &str| listed.as_ref().map(|listed| listed.split(' ').any(|other| other == entry));
    for node in record.main_line().collect::<Vec<_>>() {
        let others: Vec<NodeId> = record.children(record.parent(node).unwrap_or_default()).skip(1).collect();
        let (comment, has_verdict) = (record.comment(node).to_owned(), is_listed(&record.ply(node).to_string()));
        let mut verdicts = verdicts_in(&comment);
        let is_whole = |verdict: &Verdict| verdict.has_reason && verdict.has_stakes;
        match has_verdict {
            None if !others.is_empty() => verdicts.retain(|verdict| verdict.has_reason),
            _ => verdicts.retain(is_whole),
        }
        let mut spans: Vec<Range<usize>> = verdicts.into_iter().map(|verdict| verdict.span).collect();
        // The coach's verdict may be a brief one, or a person may have written between its sentences.
        if spans.is_empty() && has_verdict == Some(true) {
            spans = scattered_verdict(&comment);
        }
        if spans.is_empty() {
            continue;
        }
        let said: Vec<&str> = spans.iter().flat_map(|span| comment[span.clone()].split([' ', ',', '.'])).collect();
        for start in others {
            let is_named = record.played(start).is_some_and(|first| said.contains(&first.to_string().as_str()));
            if line_entry(record, start).is_some_and(|entry| is_listed(&entry).unwrap_or(is_named)) {
                record.delete(start);
            }
        }
        let is_coachs = |mark: &Mark| is_listed(&mark_entry(record, node, *mark)).unwrap_or(POOR_MARKS.contains(mark));
        let marks: Vec<Mark> = record.marks(node).iter().copied().filter(|mark| !is_coachs(mark)).collect();
        record.set_marks(node, &marks);
        let own = spans.into_iter().rev().fold(comment.clone(), without);
        record.set_comment(node, &own);
    }
    set_tag(record, "");
}

/// The remark at the end of a line that is kept from analysis.
pub fn analysis_remark(game: GameKind, mover: Side, score: &str, depth: impl std::fmt::Display) -> String {
    format!("{}: {score}{AT_DEPTH}{depth}", NAMES.of(game, mover))
}

/// The comment with the sides called so in Leapstone's own words. A person's words are left alone.
pub fn in_names(comment: &str, names: SideNames) -> String {
    let spellings =
        |side| [SideNames::DarkAndPale, SideNames::BlackAndWhite].map(|any| any.of(GameKind::Checkers, side));
    let is_name = |word: &str| Side::BOTH.into_iter().any(|side| spellings(side).contains(&word));
    let remark = comment.split_once(": ").filter(|(name, rest)| is_name(name) && rest.contains(AT_DEPTH));
    let verdicts = verdicts_in(comment).into_iter().filter(|verdict| verdict.has_reason).map(|verdict| verdict.span);
    let mut text = comment.to_owned();
    for span in remark.map(|(name, _)| 0..name.len()).into_iter().chain(verdicts).rev() {
        let renamed = Side::BOTH.into_iter().fold(comment[span.clone()].to_owned(), |words, side| {
            spellings(side).iter().fold(words, |words, old| words.replace(old, names.of(GameKind::Checkers, side)))
        });
        text.replace_range(span, &renamed);
    }
    text
}

/// The record with every comment [`in_names`]. `None` if that changes nothing.
pub fn record_in_names(record: &Record, names: SideNames) -> Option<Record> {
    let mut renamed = None;
    for at in record.nodes().filter(|_| SideNames::apply_to(record.game())) {
        let comment = in_names(record.comment(at), names);
        if comment != record.comment(at) {
            renamed.get_or_insert_with(|| record.clone()).set_comment(at, &comment);
        }
    }
    renamed
}

fn set_tag(record: &mut Record, entries: &str) {
    // The name is a good one, so this cannot fail.
    let _ = record.set_tag(TAG, entries);
}

fn mark_entry(record: &Record, node: NodeId, mark: Mark) -> String {
    format!("{}{mark}", record.ply(node))
}

/// `None` for a line that the coach would not have written: a long one, or one with notes or branches.
fn line_entry(record: &Record, start: NodeId) -> Option<String> {
    let line: Vec<NodeId> = std::iter::once(start).chain(record.line_after(start)).collect();
    let is_bare = |at: &NodeId| {
        let has_notes =
            !(record.preface(*at).is_empty() && record.comment(*at).is_empty() && record.marks(*at).is_empty());
        !has_notes && record.children(*at).count() <= 1
    };
    let first = record.played(start).filter(|_| line.len() <= PLIES_SAVED && line.iter().all(is_bare))?;
    Some(format!("{}:{first}/{}", record.ply(start), line.len()))
}

/// The text without this part, and without one space beside it.
fn without(mut text: String, Range { start, end }: Range<usize>) -> String {
    let has_space_before = text[..start].ends_with(' ');
    let end = end + usize::from(!has_space_before && text[end..].starts_with(' '));
    text.replace_range(start - usize::from(has_space_before)..end, "");
    text
}
