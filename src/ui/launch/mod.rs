//! Opening the window.

mod alert;
mod failure;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::{env, thread};

use clap::Parser;
use egui::{Context, IconData, Vec2, ViewportBuilder};

use self::failure::Failure;
use super::shell::app::App;
use super::shell::{FIRST_WINDOW, SMALLEST_WINDOW};
use crate::engine::Tables;
use crate::folders::Folders;
use crate::session::Session;
use crate::session::common::Waker;
use crate::ui::kit::theme;

/// The desktop entry's name, by which a Linux desktop finds the window's icon.
const APP_ID: &str = "leapstone";

/// Set once the graphics have started.
type Window = Arc<OnceLock<Context>>;

/// Play checkers and Kōnane against the computer.
#[derive(Parser)]
#[command(name = "leapstone", version)]
struct Arguments {
    /// A file of games to open: .pdn for checkers, .konane for Kōnane
    file: Option<PathBuf>,
}

/// Runs the window until it is closed.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    // The session comes first, because it knows the window's size.
    let window = Window::default();
    let to_wake = window.clone();
    let waker: Waker = Arc::new(move || to_wake.get().into_iter().for_each(Context::request_repaint));
    let folders = Folders::of_user();
    let tables = folders.as_ref().map_or_else(Tables::in_memory, |folders| Tables::in_folder(folders.tables()));
    let mut session = Session::open(folders, tables, rand::random(), waker);
    if let Some(file) = arguments.file {
        session.study.read_file(file);
    }

    let panic_text = record_panic(&window);
    let failure = match panic::catch_unwind(AssertUnwindSafe(|| show(session, &window))) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) if window.get().is_some() => Failure::Stopped(error.to_string()),
        Ok(Err(error)) => Failure::of_start_error(&error),
        Err(_) => {
            let text = panic_text.get().cloned().unwrap_or_default();
            if window.get().is_some() { Failure::Stopped(text) } else { Failure::of_start(&text) }
        }
    };
    alert::tell(&failure);
    ExitCode::FAILURE
}

fn show(session: Session, window: &Window) -> eframe::Result {
    let size = session.settings.window.map(Vec2::from).filter(|size| size.is_finite()).unwrap_or(FIRST_WINDOW);
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon())
        .with_inner_size(size.clamp(SMALLEST_WINDOW, Vec2::splat(8192.0)))
        .with_min_inner_size(SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        window.get_or_init(|| creation.egui_ctx.clone());
        let app = App::new(session);
        theme::install(&creation.egui_ctx);
        app.apply_theme(&creation.egui_ctx);
        Ok(Box::new(app))
    });
    eframe::run_native("Leapstone", options, create)
}

/// Keeps the message of this thread's first panic. Until the graphics have started it is not printed, because a panic
/// is how winit and eframe report a missing library or driver, and the user is told of that in plain words.
fn record_panic(window: &Window) -> Arc<OnceLock<String>> {
    let text: Arc<OnceLock<String>> = Arc::default();
    let (kept, window, this_thread, print) = (text.clone(), window.clone(), thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        let is_ours = thread::current().id() == this_thread;
        if is_ours {
            kept.get_or_init(|| panic.payload_as_str().unwrap_or_default().to_owned());
        }
        if !is_ours || window.get().is_some() {
            print(panic);
        }
    }));
    text
}

/// An empty icon leaves the system's choice alone. In a macOS bundle that is the bundle's, which has the Dock's margins.
fn icon() -> IconData {
    let in_bundle = || env::current_exe().is_ok_and(|path| path.ends_with("Contents/MacOS/leapstone"));
    if cfg!(target_os = "macos") && in_bundle() {
        return IconData::default();
    }
    eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon/leapstone.png")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_has_our_icon() {
        let icon = icon();
        assert_eq!((icon.width, icon.height), (256, 256));
    }

    #[test]
    fn the_desktop_entry_names_the_window_and_the_file_types() {
        let entry = include_str!("../../../assets/packaging/leapstone.desktop");
        let value = |key| entry.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        assert_eq!([value("Icon="), value("StartupWMClass=")], [APP_ID; 2]);

        let types = include_str!("../../../assets/packaging/leapstone-mime.xml");
        let declared: Vec<_> =
            types.split("<mime-type type=\"").skip(1).filter_map(|at| at.split('"').next()).collect();
        assert_eq!(value("MimeType=").split_terminator(';').collect::<Vec<_>>(), declared);
    }
}
