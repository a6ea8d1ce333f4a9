//! Work that the window must not wait for.
//!
//! A [`Job`] is the identity of one request, and the only way to its answer. Dropping it stops the work and discards
//! whatever it still sends, so an answer to a question that is no longer asked cannot arrive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread;

use rules::Stop;

/// Tells whoever shows the session that there is news. It is called from other threads.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Why a job has no answer: it panicked, or its thread could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Failure(String);

impl Failure {
    fn no_thread() -> Failure {
        Failure("its thread could not be started".into())
    }
}

enum Message<T, P> {
    Progress(P),
    Finished(Result<T, Failure>),
}

/// Work under way that will answer with a `T`, and may report its progress as `P`s.
pub struct Job<T, P = ()> {
    stop: Stop,
    messages: Receiver<Message<T, P>>,
    progress: Option<P>,
}

/// The working end of a [`Job`].
pub struct Errand<T, P> {
    /// Raised when the answer is no longer wanted.
    pub stop: Stop,
    messages: Sender<Message<T, P>>,
    waker: Waker,
}

impl<T: Send + 'static, P: Send + 'static> Job<T, P> {
    /// Starts work that needs no engine, on a thread of its own.
    pub fn spawn(waker: &Waker, work: impl FnOnce(&Errand<T, P>) -> T + Send + 'static) -> Job<T, P> {
        let (job, errand) = Job::new(waker);
        // If there is no thread to be had, the errand is dropped, and the job reports that.
        thread::Builder::new().name("errand".into()).spawn(move || errand.run(work)).ok();
        job
    }

    pub(super) fn new(waker: &Waker) -> (Job<T, P>, Errand<T, P>) {
        let (stop, (sender, receiver)) = (Stop::new(), channel());
        let errand = Errand { stop: stop.clone(), messages: sender, waker: waker.clone() };
        (Job { stop, messages: receiver, progress: None }, errand)
    }

    /// Reads the news. The answer comes once, and the job is then to be dropped.
    pub fn poll(&mut self) -> Option<Result<T, Failure>> {
        loop {
            match self.messages.try_recv() {
                Ok(Message::Progress(progress)) => self.progress = Some(progress),
                Ok(Message::Finished(answer)) => return Some(answer),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(Err(Failure::no_thread())),
            }
        }
    }

    /// Blocks until the answer comes.
    pub fn wait(self) -> Result<T, Failure> {
        let answer = |message| if let Message::Finished(answer) = message { Some(answer) } else { None };
        self.messages.iter().find_map(answer).unwrap_or_else(|| Err(Failure::no_thread()))
    }

    /// Polls the job in a slot, and empties the slot when the answer comes.
    pub fn finish(slot: &mut Option<Job<T, P>>) -> Option<Result<T, Failure>> {
        let answer = slot.as_mut()?.poll()?;
        *slot = None;
        Some(answer)
    }

    /// Whether the work has been told to stop, while its answer is still wanted.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// Takes the latest progress, so that each report is seen once.
    pub fn take_progress(&mut self) -> Option<P> {
        self.progress.take()
    }

    /// The latest progress that [`Job::poll`] has read.
    pub fn progress(&self) -> Option<&P> {
        self.progress.as_ref()
    }
}

impl<T, P> Drop for Job<T, P> {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl<T, P> Errand<T, P> {
    pub fn report(&self, progress: P) {
        self.send(Message::Progress(progress));
    }

    /// Does the work, and says whether it ended without a panic.
    pub(super) fn run(self, work: impl FnOnce(&Self) -> T) -> bool {
        if self.stop.is_raised() {
            return true;
        }
        let answer = catch_unwind(AssertUnwindSafe(|| work(&self))).map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure(text.unwrap_or("an unknown fault").to_owned())
        });
        let sound = answer.is_ok();
        self.send(Message::Finished(answer));
        sound
    }

    fn send(&self, message: Message<T, P>) {
        if self.messages.send(message).is_ok() {
            (self.waker)();
        }
    }
}
