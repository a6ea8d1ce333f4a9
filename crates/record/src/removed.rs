//! The text of a game that is taken out of a collection, and putting it back word for word.

use serde::{Deserialize, Serialize};

use super::{Collection, Record};

/// It is stored, so a change to its fields is a new version of that file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Removed {
    /// With the blank lines after it.
    text: String,
    index: usize,
    /// Where it stood in the collection's text.
    offset: usize,
}

impl Removed {
    /// The game at this index, before it is taken out.
    pub fn of(games: &Collection, index: usize) -> Option<Removed> {
        let (span, text) = (games.span(index)?, games.text());
        let end = text.len() - text[span.end..].trim_ascii_start().len();
        Some(Removed { text: text[span.start..end].to_owned(), index, offset: span.start })
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// The collection with the game back in it, and the game's index there. `games` may have changed meanwhile, or be
    /// gone. `None` if the game would run together with its neighbours.
    pub fn put_back(&self, games: Option<&Collection>) -> Option<(Collection, usize)> {
        let Some(games) = games else {
            return Some((Collection::read_without_asking(self.text.as_bytes(), None).ok()?, 0));
        };
        let (text, index) = (games.text(), self.index.min(games.count()));
        // A collection's only game gave way to a blank one, which now gives way in turn.
        let is_blank = |record: Record| record == Record::blank(record.rules());
        let blank = games.span(0).filter(|_| games.count() == 1 && games.record(0).is_some_and(is_blank));
        let (index, kept) = if blank.is_some() { (0, 0) } else { (index, games.count()) };
        let (before, after) = match blank {
            Some(span) => (&text[..span.start], text[span.end..].trim_ascii_start()),
            None => {
                let earliest = index.checked_sub(1).and_then(|last| games.span(last)).map_or(0, |span| span.end);
                let latest = games.span(index).map_or(text.len(), |span| span.start);
                let is_still_a_gap = (earliest..=latest).contains(&self.offset)
                    && text
                        .get(..self.offset)
                        .is_some_and(|before| before.is_empty() || before.ends_with(['\r', '\n']));
                text.split_at(if is_still_a_gap { self.offset } else { latest })
            }
        };
        // Games that were not neighbours before may need a gap between them, or a star to end the first.
        ["", "\n\n", "\n*\n\n"].into_iter().find_map(|gap| {
            let [lead, tail] = [before, after].map(|side| if side.is_empty() { "" } else { gap });
            let whole = [before, lead, &self.text, tail, after].concat();
            let likely = Some(games.untagged_rules());
            let restored = Collection::read_without_asking(&games.encoding().encode(&whole), likely).ok()?;
            // The game may be the very one that shows which rules the others are played by.
            let is_alike = restored.untagged_rules() == games.untagged_rules();
            let reread = if is_alike { None } else { restored.with_text(text).ok() };
            let games = reread.as_ref().unwrap_or(games);
            let others = (0..restored.count()).filter(|other| *other != index).map(|other| restored.summary(other));
            others.eq((0..kept).map(|other| games.summary(other))).then_some((restored, index))
        })
    }
}
