//! Saving when the system ends the program without asking its window to close.

use std::cell::OnceCell;
use std::thread;

use super::shared_app::Closer;

/// Call it on the window's thread, once the window is open.
pub fn save_before(closer: Closer) {
    AT_EXIT.with(|at_exit| _ = at_exit.get_or_init(|| AtExit(closer.clone())));
    watch(closer);
}

/// When the X server goes, Xlib calls `exit` from inside the window's loop. That unwinds nothing, but it does drop the
/// thread's own values.
struct AtExit(Closer);

thread_local!(static AT_EXIT: OnceCell<AtExit> = const { OnceCell::new() });

impl Drop for AtExit {
    fn drop(&mut self) {
        self.0.close_then(|| {});
    }
}

#[cfg(unix)]
fn watch(closer: Closer) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // A signal that was set to be ignored, as by nohup, stays so. Only Linux tells which those are.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let endings = [SIGTERM, SIGHUP, SIGINT].into_iter().filter(|signal| mask.unwrap_or(0) >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = signal_hook::iterator::Signals::new(endings) else { return };
    let _ = thread::Builder::new().name("logout".into()).spawn(move || {
        for signal in signals.forever() {
            closer.close_then(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

/// winit does not pass on `WM_ENDSESSION`, so a hidden window of ours waits for it.
#[cfg(windows)]
fn watch(closer: Closer) {
    use winsafe::prelude::*;
    use winsafe::{co, gui};

    let _ = thread::Builder::new().name("logout".into()).spawn(move || {
        let window = gui::WindowMain::new(gui::WindowMainOpts { style: co::WS::OVERLAPPED, ..Default::default() });
        window.on().wm_end_session(move |message| {
            if message.is_session_being_ended {
                closer.close_then(|| std::process::exit(0));
            }
            Ok(())
        });
        let _ = window.run_main(Some(co::SW::HIDE));
    });
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::path::Path;
    use std::process::{Command, ExitStatus};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use ui::App;

    use super::super::shared_app::SharedApp;
    use super::*;

    fn open(home: &Path) -> app::Session {
        let desktop = super::super::desktop(Some(platform::Folders::under(home)), std::sync::Arc::new(|| {}));
        app::Session::open(desktop, 7)
    }

    const HOME: &str = "LEAPSTONE_LOGOUT_TEST_HOME";
    const SIGNALS: &str = "LEAPSTONE_LOGOUT_TEST_SIGNALS";

    /// No frame follows the edit, so only closing can save it.
    #[test]
    #[ignore = "this is the process that the other tests end"]
    fn edit_and_be_ended() {
        let (Some(home), Ok(signals)) = (std::env::var_os(HOME), std::env::var(SIGNALS)) else { return };
        let app = SharedApp::new(App::new(open(Path::new(&home))));
        save_before(app.closer());
        app.lock().session.study.game.edit(|record, at| record.set_comment(at, "the last edit"));
        if signals.is_empty() {
            std::process::exit(1);
        }
        signals.split(' ').for_each(|signal| signal_hook::low_level::raise(signal.parse().unwrap()).unwrap());
        thread::sleep(std::time::Duration::from_secs(120));
    }

    /// Ends a process by these signals, or with none by `exit`, and finds its edit at the next launch.
    fn end_with(signals: &str, disposition: &str) -> ExitStatus {
        let home = tempfile::tempdir().unwrap();
        let ending = Command::new("env")
            .arg(disposition)
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", "logout::tests::edit_and_be_ended", "--ignored"])
            .env(HOME, home.path())
            .env(SIGNALS, signals)
            .output();
        assert!(open(home.path()).study.game.record().to_string().contains("the last edit"), "{ending:?}");
        ending.unwrap().status
    }

    #[test]
    fn a_signal_saves_the_last_edit_and_then_ends_the_program() {
        for signal in [SIGTERM, SIGHUP, SIGINT] {
            assert_eq!(end_with(&signal.to_string(), "--default-signal").signal(), Some(signal));
        }
    }

    #[test]
    fn a_hangup_under_nohup_ends_nothing() {
        assert_eq!(end_with(&format!("{SIGHUP} {SIGTERM}"), "--ignore-signal=HUP").signal(), Some(SIGTERM));
    }

    #[test]
    fn a_library_that_calls_exit_loses_no_edit() {
        assert_eq!(end_with("", "--default-signal").code(), Some(1));
    }
}
