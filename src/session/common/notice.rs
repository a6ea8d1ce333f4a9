//! Things to tell the player.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Waker;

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

/// The notices on show. Its clones share one list, which any thread can add to.
#[derive(Clone)]
pub struct Notices {
    list: Arc<Mutex<Vec<Notice>>>,
    waker: Waker,
}

impl Notices {
    pub fn new(waker: &Waker) -> Notices {
        Notices { list: Arc::default(), waker: waker.clone() }
    }

    /// Adds a notice, unless it is already shown.
    pub fn add(&self, notice: Notice) {
        let mut list = self.list();
        if !list.contains(&notice) {
            list.push(notice);
            drop(list);
            (self.waker)();
        }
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
        self.list().retain(|other| other != notice);
    }

    /// Oldest first.
    pub fn all(&self) -> Vec<Notice> {
        self.list().clone()
    }

    fn list(&self) -> MutexGuard<'_, Vec<Notice>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
