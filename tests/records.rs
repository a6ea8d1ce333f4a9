//! `leapstone-cli games` and `convert`, run as a user runs them.

use std::process::Command;

const TWO_GAMES: &str = "[Black \"Zoë\"]\r\n1. 11-15 22-18 2. 15-22 (2. 9-13) 1-0\r\n\r\n\
    [Variant \"Konane\"]\r\n[FEN \"bwbw/w..b/bwbw/wbwb b\"]\r\nb1-b3 *\r\n";

/// The exit status, standard output and standard error. A command that ends in `-` gets the file piped in.
fn run(command: &str, contents: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pdn");
    std::fs::write(&file, contents).unwrap();
    let mut call = Command::new(env!("CARGO_BIN_EXE_leapstone-cli"));
    call.args(command.split(' ')).env("LEAPSTONE_HOME", folder.path());
    if command.ends_with(" -") {
        call.stdin(std::fs::File::open(file).unwrap())
    } else {
        call.arg(file)
    };
    let done = call.output().unwrap();
    (done.status.code(), String::from_utf8_lossy(&done.stdout).into(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn games_are_listed_and_a_fault_is_named() {
    let (status, listed, said) = run("games", TWO_GAMES);
    let expected = "1\t3\t1-0\tW:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,22\n\
        2\t1\t*\tbwbw/wb.b/b.bw/w.wb w\n";
    assert_eq!((status, listed.as_str()), (Some(1), expected));
    assert!(said.starts_with("error: game 1, line 2: at ply 3 in a variation, 9-13 is illegal"), "{said}");
}

#[test]
fn a_converted_file_is_sound_and_gives_the_same_games() {
    let (_, converted, _) = run("convert", encoding_rs::WINDOWS_1252.encode(TWO_GAMES).0);
    assert!(converted.contains("[Black \"Zoë\"]") && converted.contains("2. 15x22 {Not read: 9-13} *"), "{converted}");
    assert_eq!(run("games", &converted), (Some(0), run("games", TWO_GAMES).1, String::new()));
    assert_eq!(run("convert", &converted).1, converted);
}

#[test]
fn another_game_is_refused() {
    let (status, listed, said) = run("games", "[GameType \"40\"] 1. 33-29 20-25 2. 39-33 *");
    assert_eq!((status, listed.as_str()), (Some(1), ""));
    assert!(said.contains("another game, Frisian draughts"), "{said}");
}

#[test]
fn a_file_that_looks_like_another_game_gets_one_message() {
    let (status, _, said) = run("games", "[Event \"x\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 3. e3-f4 e5-f6 *\n".repeat(5));
    assert_eq!((status, said.lines().count()), (Some(1), 1));
    assert!(said.contains("another kind of draughts") && said.contains("game 1, line 1"), "{said}");
}

#[test]
fn a_dash_is_standard_input() {
    for command in ["games", "convert"] {
        assert_eq!(run(&format!("{command} -"), "11-15 0-0"), run(command, "11-15 0-0"));
        assert!(run(command, "11-15 0-0").1.contains("0-0"));
    }
    assert_eq!(run("games -", "").2, "error: cannot read standard input: there is no game in it\n");
}

#[test]
fn checkerboard_gets_one_byte_for_a_dash_and_variations_as_comments() {
    let (status, written, _) = run("convert --to checkerboard", "[Event \"A–B\"] 11-15 {main} (9-14)");
    assert_eq!(status, Some(0));
    assert!(written.contains("A\u{fffd}B") && written.ends_with("1. 11-15 {main (1. 9-14)} *\n"), "{written}");
}

#[test]
fn convert_keeps_every_word() {
    let text =
        "Club night\n\nBlack: Ann\n11-15 (9-14) {also good} 23-19 1-0\nWell played\n\n[GameType \"40\"]\n32-28 *\n";
    let (_, converted, _) = run("convert", text);
    let expected = "% Club night\n[Black \"Ann\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n\
        1. 11-15 (1. 9-14) {also good} 1... 23-19 *\n% Well played\n%\n% [GameType \"40\"]\n% 32-28 *\n";
    assert_eq!(converted, expected);
    let (_, page, _) = run("convert --to html", text);
    let places = ["Club night", "Ann", "also good", "Well played"].map(|words| page.find(words));
    assert!(places.iter().all(Option::is_some) && page.find("9-14") < places[2], "{page}");
}

#[test]
fn games_become_links_and_a_file_of_links_is_read_as_games() {
    let games = TWO_GAMES.replace("(2. 9-13) ", "");
    let (status, links, _) = run("convert --to link", &games);
    assert_eq!((status, links.lines().count()), (Some(0), 2));
    assert_eq!(run("games -", &links), run("games", &games));
    let (status, listed, said) = run("games", &links[..links.len() - 5]);
    assert!(status == Some(1) && listed.is_empty() && said.contains("on line 2, the link is cut short"), "{said}");
}

#[test]
fn a_file_that_fits_several_rules_needs_the_flag() {
    let flight = "[FEN \"W:WKa1:Bb8\"] 1. a1-h8 1-0";
    let (status, listed, said) = run("games", flight);
    assert!(status == Some(1) && listed.is_empty() && said.contains("--rules russian or --rules brazilian"), "{said}");
    assert_eq!(run("games --rules russian", flight), (Some(0), "1\t1\t1-0\tB:WKh8:Bb8\n".into(), String::new()));
    assert_eq!(run("explore --rules czech --fen W:WKa1:Bb8", flight).1, "a1-h8\t1\t0\t0\t1\n");
    assert!(run("convert --flying-kings", flight).1.contains("[HouseRules \"flying-kings\"]"));
    assert_eq!(run("games --rules russian --giveaway", flight).0, Some(2));
}

#[test]
fn a_position_is_looked_for_under_the_rules_of_the_games() {
    let games = "[GameType \"21\"] 11-15 *\n[GameType \"20\"] 32-28 2-0\n";
    assert!(run("games --reaching W:W31-50:B1-20", games).1.starts_with("2\t1\t2-0\t"));
    assert_eq!(run("games --reaching W:W51:B1", games).0, Some(1));
    assert_eq!(run("explore", games).1, "11-15\t1\t0\t0\t0\n");
    assert_eq!(run("explore --rules international", games).1, "32-28\t1\t0\t0\t1\n");
}
