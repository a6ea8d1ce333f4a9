//! The window on Windows, macOS and Linux: opening it, the system's dialogs, printing and sound, and saving at
//! logout. It must never lay anything out, or hold what a page would need too.

mod alert;
mod dialogs;
mod failure;
mod fonts;
mod logout;
#[cfg(target_os = "linux")]
mod portal;
mod printer;
mod shared_app;
mod speaker;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{env, thread};

use app::jobs::{Threads, Waker};
use app::{Platform, Session};
use clap::Parser;
use eframe::Renderer;
use egui::{Context, IconData, Vec2, ViewportBuilder};
use engine::Tables;
use platform::{Clock, Disk, Folders};
use ui::{App, FIRST_WINDOW, Host, SMALLEST_WINDOW};

use self::dialogs::SystemDialogs;
use self::failure::Failure;
use self::fonts::SystemFonts;
use self::printer::BrowserPrinter;
use self::shared_app::SharedApp;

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
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(answer) => return alert::answer(&answer),
    };
    // The session comes first, because it knows the window's size.
    let window = Window::default();
    let to_wake = window.clone();
    let waker: Waker = Arc::new(move || to_wake.get().into_iter().for_each(Context::request_repaint));
    #[cfg(target_os = "linux")]
    follow_desktop_theme(window.clone());
    let mut session = Session::open(desktop(Folders::of_user(), waker), rand::random());
    if let Some(file) = arguments.file {
        session.open_file(file);
    }

    let app = SharedApp::new(App::new(session));
    let panic_text = record_panic(&window);
    let try_with = |renderer| match panic::catch_unwind(AssertUnwindSafe(|| show(&app, renderer, &window))) {
        Ok(Ok(())) => Ok(()),
        Ok(Err(error)) if window.get().is_some() => Err(Failure::Stopped(error.to_string())),
        Ok(Err(error)) => Err(Failure::of_start_error(&error)),
        Err(_) => {
            let text = panic_text.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
            Err(if window.get().is_some() { Failure::Stopped(text) } else { Failure::of_start(&text) })
        }
    };
    let shown = try_with(Renderer::Glow);
    // Windows' basic display driver has only OpenGL 1.1, but draws Direct3D in software.
    #[cfg(windows)]
    let shown = shown.or_else(|failure| failure.fall_back(|| try_with(Renderer::Wgpu)));
    let Err(failure) = shown else { return ExitCode::SUCCESS };
    app.closer().close_then(|| {});
    drop(app);
    alert::tell(&failure);
    ExitCode::FAILURE
}

/// The user's own disk and clock, and a thread for each worker.
fn desktop(home: Option<Folders>, waker: Waker) -> Platform {
    let disk = Arc::new(home.clone().map(Disk::noting_writes).unwrap_or_default());
    let to_clear = disk.clone();
    let _ = thread::Builder::new().spawn(move || to_clear.clear_leftovers());
    let tables = home.as_ref().map_or_else(Tables::in_memory, |home| Tables::in_folder(home.tables()));
    Platform { files: disk, home, clock: Clock::default(), runner: Arc::new(Threads(waker.clone())), tables, waker }
}

/// Asks for the desktop's theme while the window opens, and no frame waits for the answer.
#[cfg(target_os = "linux")]
fn follow_desktop_theme(window: Window) {
    let apply = move |theme| {
        window.wait().options_mut(|options| options.fallback_theme = theme);
        window.wait().request_repaint();
    };
    let follow = || portal::follow_theme(zbus::connection::Builder::session()?, apply);
    let _ = thread::Builder::new().name("portal".into()).spawn(follow);
}

fn show(app: &SharedApp, renderer: Renderer, window: &Window) -> eframe::Result {
    let size = app.lock().session.settings.window.map(Vec2::from);
    let size = size.filter(|size| size.is_finite()).unwrap_or(FIRST_WINDOW);
    let viewport = ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_icon(icon())
        .with_inner_size(size.clamp(SMALLEST_WINDOW, Vec2::splat(8192.0)))
        .with_min_inner_size(SMALLEST_WINDOW);
    let options = eframe::NativeOptions { viewport, renderer, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|creation| {
        let ctx = &creation.egui_ctx;
        ui::install_theme(ctx);
        let dialogs = SystemDialogs(rfd::FileDialog::new().set_parent(creation));
        let data = Folders::of_user().map_or_else(|| env::temp_dir().join(APP_ID), |home| home.data);
        let printer = BrowserPrinter::new(data.join("print"));
        Host { dialogs: Some(Arc::new(dialogs)), printer: Some(Arc::new(printer)), ..Host::default() }.install(ctx);
        window.get_or_init(|| ctx.clone());
        ctx.add_font_provider(Arc::new(SystemFonts::default()));
        app.lock().apply_theme(ctx);
        logout::save_before(app.closer());
        Ok(Box::new(app.window()))
    });
    eframe::run_native("Leapstone", options, create)
}

/// Keeps the message of this thread's first panic. Until the graphics have started it is not printed, because a panic
/// is how winit and eframe report a missing library or driver, and the user is told of that in plain words.
fn record_panic(window: &Window) -> Arc<Mutex<Option<String>>> {
    let text: Arc<Mutex<Option<String>>> = Arc::default();
    let (kept, window, this_thread, print) = (text.clone(), window.clone(), thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        let is_ours = thread::current().id() == this_thread;
        if is_ours && let Ok(mut kept) = kept.lock() {
            kept.get_or_insert_with(|| panic.payload_as_str().unwrap_or_default().to_owned());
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
