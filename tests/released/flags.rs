//! Each command's flags, and their defaults.

use crate::console::{output, run, words};

const RULES: &str = "--game --size --removal";

/// A flag with `=` has that default.
const COMMANDS: [(&str, &[&str]); 14] = [
    ("moves", &[RULES, "--fen"]),
    ("perft", &[RULES, "--fen --depth"]),
    ("engine", &[RULES, "--level --seed --threads=1"]),
    ("solve", &[RULES, "--fen --time=10 --threads"]),
    ("match", &[RULES, "--games=200 --movetime --nodes --ballots --random-plies=0 --seed=0"]),
    ("bench", &[RULES, "--depth --solve-at"]),
    ("self-play", &[RULES, "--games --nodes=500 --seed=0 --weights --out"]),
    ("train", &["--weights --epochs=4 --rate=0.003 --seed=0 --out"]),
    ("games", &[]),
    ("convert", &[]),
    ("review", &["--index=1"]),
    ("puzzles", &["--game"]),
    ("mine-puzzles", &["--game --each --games --nodes --seed=0"]),
    ("tables build", &["--pieces"]),
];

#[test]
fn every_command_keeps_its_flags() {
    for (command, flags) in COMMANDS {
        let help = output(&words(&format!("{command} -h")));
        for flag in flags.iter().flat_map(|flags| words(flags)) {
            let (name, default) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
            let line = help.lines().find(|line| line.split_whitespace().next() == Some(name));
            let has_default = |line: &str| default.is_none_or(|value| line.contains(&format!("[default: {value}]")));
            assert!(line.is_some_and(has_default), "{command} {flag}: {help}");
        }
    }
}

#[test]
fn help_lists_the_developers_commands_apart() {
    let help = output(&["--help"]);
    let (users, developers) = help.split_once("make its assets:").unwrap();
    let lists = |part: &str, command: &str| part.lines().any(|line| line.split_whitespace().next() == Some(command));
    for (command, is_for_users) in [("solve", true), ("review", true), ("train", false), ("bench", false)] {
        assert_eq!((lists(users, command), lists(developers, command)), (is_for_users, !is_for_users), "{help}");
    }
}

#[test]
fn every_command_has_help_and_exits_with_2_on_a_wrong_call() {
    for (command, _) in COMMANDS {
        assert!(output(&words(&format!("{command} --help"))).contains(&format!(" {command} ")));
        for call in [command.to_owned(), format!("{command} --no-such-flag")] {
            let (status, printed, said) = run(&words(&call), "");
            assert!(status == Some(2) && printed.is_empty() && !said.is_empty(), "{call}");
        }
    }
    assert_eq!(output(&["--version"]), concat!("leapstone-cli ", env!("CARGO_PKG_VERSION"), "\n"));
}
