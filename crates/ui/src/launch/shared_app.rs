//! The app, held so that it outlives a renderer that fails, and so that any thread can have it save.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use egui::{Context, Ui};

use crate::shell::app::App;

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

impl eframe::App for SharedApp {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.lock().logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.lock().ui(ui, frame);
    }

    /// This is also called on Cmd-Q and on logging out on macOS, which ask the window nothing.
    fn on_exit(&mut self, gl: Option<&eframe::glow::Context>) {
        self.lock().on_exit(gl);
    }
}
