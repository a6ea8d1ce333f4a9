//! Replacing, adding and removing a collection's games, while the text of all else stays as it is.

use std::ops::Range;

use rules::Rules;

use super::model::escape::is_blank;
use super::model::margin_text;
use super::{Collection, ReadError, Record, ReplaceError};

impl Collection {
    /// The collection with one game replaced. The text of all else is kept, with the encoding and the line ends.
    pub fn with_game(&self, index: usize, record: &Record) -> Result<Collection, ReplaceError> {
        let span = self.span(index).ok_or(ReplaceError::NoSuchGame)?;
        // The text round the game stays in the file, so the record must not bring it again.
        let from = index.checked_sub(1).and_then(|previous| self.span(previous)).map_or(0, |previous| previous.end);
        let to = self.span(index + 1).map_or(self.text().len(), |next| next.start);
        let mut record = record.clone();
        for (margin, kept) in [(&mut record.margins.above, from..span.start), (&mut record.margins.below, span.end..to)]
        {
            if margin_text(&self.text()[kept]).contains(&**margin) {
                *margin = "".into();
            }
        }
        self.spliced(index..index + 1, span, &[record])
    }

    /// The collection with more games at the end. They take the place of the blank game that a new collection holds.
    pub fn with_added(&self, records: &[Record]) -> Result<Collection, ReplaceError> {
        let is_blank_game = |record: Record| record == Record::blank(record.rules());
        match self.span(0).filter(|_| self.count() == 1 && self.record(0).is_some_and(is_blank_game)) {
            Some(span) => self.spliced(0..1, span, records),
            None => {
                // DOS ends a file with a control character, past which other programs do not read.
                let end = self.text().trim_end_matches(['\0', '\u{1a}']).len();
                self.spliced(self.count()..self.count(), end..end, records)
            }
        }
    }

    /// The collection without one game. A collection cannot be empty, so its only game gives way to a blank one.
    pub fn without(&self, index: usize) -> Result<Collection, ReplaceError> {
        let span = self.span(index).ok_or(ReplaceError::NoSuchGame)?;
        if self.count() == 1 {
            let rules = self.record(0).map_or(Rules::Checkers, |record| record.rules());
            return self.spliced(0..1, span, &[Record::blank(rules)]);
        }
        // A game that starts in the middle of a line leaves that line its end.
        let starts_line = index == 0 || self.text()[..span.start].ends_with(['\r', '\n']);
        let rest = self.text()[span.end..].trim_start_matches(|next: char| starts_line && next.is_ascii_whitespace());
        self.spliced(index..index + 1, span.start..self.text().len() - rest.len(), &[])
    }

    /// Puts the records in the place of these games, which fill this span of the text.
    fn spliced(&self, games: Range<usize>, span: Range<usize>, records: &[Record]) -> Result<Collection, ReplaceError> {
        let (text, line_end) = (self.text(), line_end_of(self.text()));
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let written: Vec<String> = records.iter().map(Record::to_string).collect();
        // Reading puts some things right, such as a result that the last position contradicts.
        let read_back: Vec<Record> =
            written.iter().zip(records).map(|(text, record)| text.parse().unwrap_or_else(|_| record.clone())).collect();
        let middle = written.join("\n").trim_end().replace('\n', line_end);
        let lead = if games.start == 0 || before.ends_with(['\r', '\n']) { "" } else { line_end };
        let gap = if games.is_empty() && !before.ends_with(&line_end.repeat(2)) { line_end } else { "" };
        let tail = if records.is_empty() || after.starts_with(['\r', '\n']) { "" } else { line_end };
        // A game before these that has only tags would swallow the next tags, so the second try ends it with a `*`.
        // One with no result would swallow a title too, so the third puts the `*` above that.
        let previous = games.start.checked_sub(1).and_then(|previous| self.span(previous));
        let (ended, title) = before.split_at(previous.map_or(0, |previous| previous.end));
        let (star_line, star_apart) = (format!("*{line_end}"), format!("{line_end}{line_end}*"));
        for (above_title, terminator) in [("", ""), ("", &*star_line), (&*star_apart, "")] {
            let whole = [ended, above_title, title, lead, terminator, gap, &middle, tail, after].concat();
            match self.with_text(&whole) {
                Ok(edited) if edited.differs_only_in(self, &games, &read_back) => return Ok(edited),
                Err(ReadError::TooLarge) => return Err(ReplaceError::TooLarge),
                _ => {}
            }
        }
        Err(ReplaceError::WouldMerge)
    }

    fn differs_only_in(&self, old: &Collection, replaced: &Range<usize>, records: &[Record]) -> bool {
        // Only a game next to the change can be read in another way with its text the same.
        let is_beside = |index: usize| index + 1 == replaced.start || index == replaced.end;
        let same = |(was, is): (usize, usize)| {
            self.summary(is) == old.summary(was)
                && self.wording(is) == old.wording(was)
                && (!is_beside(was) || self.record(is) == old.record(was))
        };
        let later = (replaced.end..old.count()).zip(replaced.start + records.len()..);
        self.count() + replaced.len() == old.count() + records.len()
            && (0..replaced.start).zip(0..).chain(later).all(same)
            && records.iter().zip(replaced.start..).all(|(record, index)| self.record(index).as_ref() == Some(record))
    }

    /// A game's text, less any star that ends it.
    fn wording(&self, index: usize) -> Option<&str> {
        Some(self.text().get(self.span(index)?)?.trim_end_matches(|last| last == '*' || is_blank(last)))
    }
}

fn line_end_of(text: &str) -> &'static str {
    match text.find(['\r', '\n']).map(|first| &text[first..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    }
}
