//! The thread that writes to the user's folders, so that a slow disk never holds up the window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use rules::GameKind;
use store::progress::{Event, Progress};
use store::{Keeper, Leftovers, Trouble};

use super::{Job, Notice, Notices, Waker};

type Order = Box<dyn FnOnce(&mut Clerk) + Send>;

/// A way to that thread. Orders are carried out in turn, and whatever fails is told while play goes on.
#[derive(Clone)]
pub struct Disk {
    /// For saves to the user's own files, which do not wait their turn here.
    pub leftovers: Option<Leftovers>,
    orders: Sender<Order>,
    is_owing: Arc<AtomicBool>,
    waker: Waker,
}

/// What the thread holds.
struct Clerk {
    /// `None` where there is no home folder, and after the window has closed.
    keeper: Option<Keeper>,
    notices: Notices,
    /// Trouble that has been told, and is not told again at every try.
    told: Vec<Trouble>,
    is_owing: Arc<AtomicBool>,
    waker: Waker,
}

impl Disk {
    /// `troubles` are those met in opening the folders.
    pub fn start(keeper: Option<Keeper>, troubles: Vec<Trouble>, notices: &Notices, waker: &Waker) -> Disk {
        let (orders, queue) = channel::<Order>();
        let leftovers = keeper.as_ref().map(Keeper::leftovers);
        let disk = Disk { leftovers, orders, is_owing: Arc::default(), waker: waker.clone() };
        let (notices, is_owing, waker) = (notices.clone(), disk.is_owing.clone(), waker.clone());
        let mut clerk = Clerk { keeper, notices, told: Vec::new(), is_owing, waker };
        clerk.tell(troubles);
        let warn = clerk.notices.clone();
        let serve = move || queue.into_iter().for_each(|order| order(&mut clerk));
        if let Err(error) = thread::Builder::new().name("disk".into()).spawn(serve) {
            warn.warn(format!("Nothing will be saved, because the thread that does it could not start: {error}."));
        }
        disk
    }

    /// Gives the keeper something new, and has it write all that it owes.
    pub fn save(&self, change: impl FnOnce(&mut Keeper) + Send + 'static) {
        self.order(move |clerk| {
            clerk.keeper.as_mut().map(change);
            clerk.flush();
        });
    }

    /// Adds something that the player has just done to their progress, here and on disk.
    pub fn add_event(&self, progress: &mut Progress, kind: GameKind, event: Event) {
        progress.add(kind, event);
        let progress = progress.clone();
        self.save(move |keeper| keeper.add_progress(&progress));
    }

    /// Work that comes after every save so far. It answers with the default if there are no folders.
    pub fn ask<T: Default + Send + 'static>(
        &self,
        work: impl FnOnce(&Keeper, &mut Vec<Trouble>) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, errand) = Job::new(&self.waker);
        self.order(move |clerk| {
            errand.run(|_| {
                let mut troubles = Vec::new();
                let answer = clerk.keeper.as_ref().map(|keeper| work(keeper, &mut troubles));
                clerk.tell(troubles);
                answer.unwrap_or_default()
            });
        });
        job
    }

    /// Whether a save has failed, and is still to be made.
    pub fn is_owing(&self) -> bool {
        self.is_owing.load(Ordering::Relaxed)
    }

    /// Waits for the orders so far, and lets go of the folders.
    pub fn close(&self) {
        let (done, wait) = channel();
        self.order(move |clerk| {
            clerk.keeper = None;
            done.send(()).ok();
        });
        wait.recv().ok();
    }

    fn order(&self, order: impl FnOnce(&mut Clerk) + Send + 'static) {
        self.orders.send(Box::new(order)).ok();
    }
}

impl Clerk {
    fn flush(&mut self) {
        let Some(keeper) = &mut self.keeper else { return };
        let (troubles, is_owing) = (keeper.flush(), keeper.is_owing());
        let was_owing = self.is_owing.swap(is_owing, Ordering::Relaxed);
        let is_over = |told: &mut Trouble| match told {
            Trouble::CannotWrite { .. } => troubles.is_empty(),
            // A file that windows share is read before it is written.
            Trouble::CannotRead { .. } => was_owing && !is_owing,
            _ => false,
        };
        for over in self.told.extract_if(.., is_over) {
            self.notices.dismiss(&warning(&over));
        }
        self.tell(troubles);
        if was_owing != is_owing {
            if !is_owing {
                self.notices.tell("Everything is saved now.");
            }
            (self.waker)();
        }
    }

    fn tell(&mut self, troubles: Vec<Trouble>) {
        for trouble in troubles {
            if !self.told.contains(&trouble) {
                self.notices.add(warning(&trouble));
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
