//! Saving to the player's folders in the background, and telling them of what goes wrong.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use store::{Change, Trouble};

use super::{Notice, Notices};
use crate::jobs::requests::{ClosePlayer, Save, Saved};
use crate::jobs::{Job, Message, Worker};

/// The way to the worker that has the player's store. Its clones are the same one.
#[derive(Clone)]
pub struct Saves {
    worker: Worker,
    notices: Notices,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    under_way: VecDeque<Job<Save>>,
    /// Trouble that has been told, and is not told again at every try.
    told: Vec<Trouble>,
    is_owing: bool,
}

impl Saves {
    pub(super) fn new(worker: Worker, notices: &Notices) -> Saves {
        Saves { worker, notices: notices.clone(), state: Arc::default() }
    }

    pub fn save(&self, change: Change) {
        self.state().under_way.push_back(self.ask(Save(change)));
    }

    /// Starts work that comes after every save so far.
    pub fn ask<R: Message>(&self, request: R) -> Job<R> {
        self.worker.start_quietly(request)
    }

    /// Whether a save has failed, and is still to be made.
    pub(crate) fn is_owing(&self) -> bool {
        self.state().is_owing
    }

    pub fn is_busy(&self) -> bool {
        !self.state().under_way.is_empty()
    }

    /// Takes in how the saves so far have gone.
    pub fn collect(&self) {
        let mut state = self.state();
        while let Some(outcome) = state.under_way.front_mut().and_then(Job::poll) {
            state.under_way.pop_front();
            match outcome {
                Ok(saved) => state.take_in(saved, &self.notices),
                Err(failure) => self.notices.warn(format!("Your latest changes could not be saved: {failure}.")),
            }
        }
    }

    /// Tells of each trouble, unless that has been done.
    pub fn tell(&self, troubles: Vec<Trouble>) {
        self.state().tell(troubles, &self.notices);
    }

    /// Waits for the saves so far, and lets go of the folders.
    pub fn close(&self) {
        self.ask(ClosePlayer).wait().ok();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take_in(&mut self, Saved { refusal, troubles, is_owing }: Saved, notices: &Notices) {
        let has_caught_up = std::mem::replace(&mut self.is_owing, is_owing) && !is_owing;
        let is_over = |told: &mut Trouble| match told {
            Trouble::CannotWrite { .. } => troubles.is_empty(),
            // A file that windows share is read before it is written.
            Trouble::CannotRead { .. } => has_caught_up,
            _ => false,
        };
        self.told.extract_if(.., is_over).for_each(|over| notices.dismiss(&warning(&over)));
        self.tell(troubles, notices);
        refusal.into_iter().for_each(|refusal| notices.warn(refusal));
        if has_caught_up {
            notices.tell("Everything is saved now.");
        }
    }

    fn tell(&mut self, troubles: Vec<Trouble>, notices: &Notices) {
        for trouble in troubles {
            if !self.told.contains(&trouble) {
                notices.add(warning(&trouble));
                self.told.push(trouble);
            }
        }
    }
}

/// The names of our own files mean nothing to a player, who wants to know that the save is not given up.
fn warning(trouble: &Trouble) -> Notice {
    match trouble {
        Trouble::CannotWrite { path, reason } => {
            let folder = path.parent().unwrap_or(path).display();
            Notice::warning(format!(
                "Could not save your latest changes in {folder}: {reason}. Leapstone keeps trying."
            ))
        }
        _ => Notice::warning(trouble),
    }
}
