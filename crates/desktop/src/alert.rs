//! Telling the user something when there is no window of ours to say it in.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::failure::Failure;

const TITLE: &str = "Leapstone";

/// Gives the help, the version, or what is wrong with the arguments.
pub fn answer(answer: &clap::Error) -> ExitCode {
    // A window's program starts with no console, so it borrows that of the terminal that started it, if any did.
    #[cfg(windows)]
    if winsafe::AttachConsole(winsafe::PidParent::Parent).is_err()
        && std::os::windows::io::AsRawHandle::as_raw_handle(&io::stdout()).is_null()
    {
        rfd::MessageDialog::new().set_title(TITLE).set_description(answer.to_string()).show();
    }
    let _ = answer.print();
    u8::try_from(answer.exit_code()).map_or(ExitCode::FAILURE, ExitCode::from)
}

/// Prints one line and, unless a terminal shows that line, opens a message box.
pub fn tell(failure: &Failure) {
    let with_detail = |gap: &str| match failure.detail() {
        Some(detail) => format!("{failure}{gap}Cause: {detail}"),
        None => failure.to_string(),
    };
    // A program that was double-clicked may have nowhere to print.
    let _ = writeln!(io::stderr(), "leapstone: {}", with_detail(" "));
    if *failure != Failure::NoDisplay && !io::stderr().is_terminal() {
        message_box(&with_detail("\n\n"));
    }
}

#[cfg(any(windows, target_os = "macos"))]
fn message_box(text: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(TITLE).set_description(text).show();
}

/// No one program is on every desktop, and the library that we lack may stop it too, so each is tried in turn.
#[cfg(not(any(windows, target_os = "macos")))]
fn message_box(text: &str) {
    use std::process::Command;

    // Each with the exit codes that mean it was seen: closing a dialog with Escape gives 1 or 2.
    let programs: [(&str, &[&str], &[i32]); 4] = [
        ("zenity", &["--error", "--no-markup", "--width=420", "--title", TITLE, "--text"], &[0, 1]),
        ("kdialog", &["--title", TITLE, "--error"], &[0, 1, 2]),
        ("notify-send", &["--urgency=critical", TITLE], &[0]),
        ("xmessage", &["-center", "-title", TITLE, "-xrm", "*message.wrap: word", "-geometry", "480x160"], &[0]),
    ];
    for (program, arguments, seen) in programs {
        let ending = Command::new(program).args(arguments).arg(text).output();
        if ending.is_ok_and(|ending| ending.status.code().is_some_and(|code| seen.contains(&code))) {
            return;
        }
    }
}
