//! Running `leapstone-cli`.

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_leapstone-cli");

pub fn start(arguments: &[&str]) -> Child {
    // One folder for all, so that the endgame tables are built once.
    let home = concat!(env!("CARGO_TARGET_TMPDIR"), "/console-home");
    let mut command = Command::new(PROGRAM);
    command.args(arguments).env("LEAPSTONE_HOME", home);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, standard output and standard error.
pub fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let mut child = start(arguments);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let done = child.wait_with_output().unwrap();
    (done.status.code(), String::from_utf8(done.stdout).unwrap(), String::from_utf8(done.stderr).unwrap())
}

/// The standard output of a call that must succeed.
pub fn output(arguments: &[&str]) -> String {
    let (status, output, errors) = run(arguments, "");
    assert_eq!(status, Some(0), "{errors}");
    output
}

/// For a call with no space inside an argument.
pub fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

/// Whether the line has the form's words, where `#` stands for any number and `?` for any word.
pub fn has_form(line: &str, form: &str) -> bool {
    let (line, form) = (words(line.trim_end()), words(form));
    let fits = |(word, wanted): (&&str, &&str)| match *wanted {
        "#" => word.parse::<f64>().is_ok(),
        "?" => true,
        wanted => *word == wanted,
    };
    line.len() == form.len() && line.iter().zip(&form).all(fits)
}
