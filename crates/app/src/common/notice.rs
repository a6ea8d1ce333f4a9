//! Things to tell the player.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::jobs::Waker;

/// Something to tell the player, in whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    /// A warning stays until it is dismissed. Any other notice fades.
    pub is_warning: bool,
}

impl Notice {
    pub fn warning(text: impl ToString) -> Notice {
        Notice { text: text.to_string(), is_warning: true }
    }

    pub fn news(text: impl ToString) -> Notice {
        Notice { text: text.to_string(), is_warning: false }
    }
}

/// A point in the order in which notices have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(u64);

#[derive(Default)]
struct List {
    shown: Vec<(Serial, Notice)>,
    latest: Serial,
}

/// The notices on show. Its clones share one list.
#[derive(Clone)]
pub struct Notices {
    list: Arc<Mutex<List>>,
    waker: Waker,
}

impl Notices {
    pub fn new(waker: &Waker) -> Notices {
        Notices { list: Arc::default(), waker: waker.clone() }
    }

    /// Adds a notice. One that is already there becomes the newest.
    pub fn add(&self, notice: Notice) {
        let mut list = self.list();
        let serial = Serial(list.latest.0 + 1);
        list.shown.retain(|(_, other)| *other != notice);
        list.shown.push((serial, notice));
        list.latest = serial;
        drop(list);
        (self.waker)();
    }

    pub fn warn(&self, text: impl ToString) {
        self.add(Notice::warning(text));
    }

    pub fn tell(&self, text: impl ToString) {
        self.add(Notice::news(text));
    }

    /// Shows `next` in place of the notice that the slot holds, for news that outdates the last of its kind.
    pub fn replace(&self, slot: &mut Option<Notice>, next: Option<Notice>) {
        if let Some(last) = std::mem::replace(slot, next.clone()) {
            self.dismiss(&last);
        }
        next.into_iter().for_each(|next| self.add(next));
    }

    pub fn dismiss(&self, notice: &Notice) {
        self.list().shown.retain(|(_, other)| other != notice);
    }

    /// Oldest first.
    #[cfg(any(test, feature = "testing"))]
    pub fn all(&self) -> Vec<Notice> {
        self.with_serials().into_iter().map(|(_, notice)| notice).collect()
    }

    /// Oldest first, each with its place in the order.
    pub fn with_serials(&self) -> Vec<(Serial, Notice)> {
        self.list().shown.clone()
    }

    fn list(&self) -> MutexGuard<'_, List> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
