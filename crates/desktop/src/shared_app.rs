//! The app, held so that it outlives a renderer that fails, and so that any thread can have it save.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use egui::{Context, Ui};
use ui::App;

use crate::speaker::Speaker;

#[derive(Clone)]
pub struct SharedApp(Arc<Mutex<App>>);

/// A way to save everything from outside the window's loop.
#[derive(Clone)]
pub struct Closer(Weak<Mutex<App>>);

impl SharedApp {
    pub fn new(app: App) -> SharedApp {
        SharedApp(Arc::new(Mutex::new(app)))
    }

    pub fn lock(&self) -> MutexGuard<'_, App> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn window(&self) -> impl eframe::App + use<> {
        Window { app: self.clone(), speaker: Speaker::default() }
    }

    pub fn closer(&self) -> Closer {
        Closer(Arc::downgrade(&self.0))
    }
}

impl Closer {
    /// Closes the session between two frames. No frame runs until `end` has, so no edit can come too late to be saved.
    pub fn close_then(&self, end: impl FnOnce()) {
        let shared = self.0.upgrade();
        // What a panic left half changed must not replace a sound draft.
        let mut app = shared.as_ref().and_then(|shared| shared.lock().ok());
        app.iter_mut().for_each(|app| app.session.close());
        end();
    }
}

struct Window {
    app: SharedApp,
    speaker: Speaker,
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.app.lock().work(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let mut app = self.app.lock();
        app.show(ui);
        app.sounds.drain(..).for_each(|sound| self.speaker.play(sound));
        if ui.cumulative_frame_nr() == 1 {
            // Only now, so that the first frame has the machine to itself.
            app.session.tables.prepare();
        }
    }

    /// This is also called on Cmd-Q and on logging out on macOS, which ask the window nothing.
    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.app.lock().session.close();
    }
}
