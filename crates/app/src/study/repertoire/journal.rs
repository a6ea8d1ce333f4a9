//! The events of the player's preparation, on their way to the disk and back.

use store::Change;
use store::journal::{Entries, Entry, Event};

use crate::common::Services;
use crate::jobs::Job;
use crate::jobs::requests::ReadPreparation;

pub(super) struct Journal {
    entries: Entries,
    /// So many of the last entries have yet to be saved.
    unsaved: usize,
    /// None is dropped, since the store tells each piece of news only once.
    reading: Vec<Job<ReadPreparation>>,
    services: Services,
}

impl Journal {
    pub fn new(services: &Services) -> Journal {
        Journal { entries: Entries::default(), unsaved: 0, reading: Vec::new(), services: services.clone() }
    }

    /// Those that have not been undone, the earliest first.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let span = |entry: &Entry| if let Event::Undone(from, to) = entry.1 { Some(from..=to) } else { None };
        let undone: Vec<_> = self.entries.0.iter().filter_map(span).collect();
        self.entries.0.iter().filter(move |entry| !undone.iter().any(|span| span.contains(&entry.0)))
    }

    /// Adds an event that happens now, and returns its time. It comes last even if the clock has been put back.
    pub fn add(&mut self, event: Event) -> i64 {
        let after_last = self.entries.0.last().map_or(0, |last| last.0.saturating_add(1));
        let time = self.services.clock().now().as_microsecond().max(after_last);
        self.entries.0.push(Entry(time, event));
        self.unsaved += 1;
        time
    }

    /// The times of the first and the last of the entries that have yet to be saved.
    pub fn unsaved_span(&self) -> Option<(i64, i64)> {
        let unsaved = &self.entries.0[self.entries.0.len() - self.unsaved..];
        Some((unsaved.first()?.0, unsaved.last()?.0))
    }

    pub fn save(&mut self) {
        let unsaved = &self.entries.0[self.entries.0.len() - std::mem::take(&mut self.unsaved)..];
        if !unsaved.is_empty() {
            self.services.saves.save(Change::Preparation(unsaved.to_vec()));
        }
    }

    /// Asks for what other windows, or a restore, have added.
    pub fn read(&mut self) {
        self.reading.push(self.services.saves.ask(ReadPreparation));
    }

    pub fn is_reading(&self) -> bool {
        !self.reading.is_empty()
    }

    /// Says whether anything new has come.
    pub fn collect(&mut self) -> bool {
        let mut has_news = false;
        while let Some(outcome) = self.reading.first_mut().and_then(Job::poll) {
            self.reading.remove(0);
            let warn = |failure| self.services.notices.warn(format!("Your repertoire could not be read: {failure}."));
            let (entries, troubles) = outcome.map_err(warn).unwrap_or_default();
            self.services.saves.tell(troubles);
            has_news |= !self.entries.merge(entries).is_empty();
        }
        has_news
    }
}
