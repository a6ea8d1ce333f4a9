//! The engine protocol.

use std::io::{BufRead, BufReader, Write};

use crate::console::{has_form, run, start, words};

/// What the engine says to the input, but for its `info` lines.
fn answers(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<String> {
    let (status, output, _) = run(&[&["engine", "--game"], arguments].concat(), input);
    assert_eq!(status, Some(0));
    output.lines().filter(|line| !line.starts_with("info")).map(String::from).collect()
}

#[test]
fn each_kind_of_go_gives_info_lines_and_then_a_move() {
    let call = words("engine --game konane --size 6x6 --removal any --level 3 --seed 1 --threads 2");
    for go in ["go", "go depth 2", "go nodes 500", "go movetime 600000", "go depth 2 nodes 500 movetime 600000"] {
        let (status, said, _) = run(&call, format!("newgame\nisready\nposition start moves a6 b6\n{go}\n"));
        let ["readyok", info @ .., best] = &said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
        let is_info = |line: &&str| {
            line.split_once(" pv ").is_some_and(|(head, _)| has_form(head, "info depth # score # nodes #"))
        };
        assert!(status == Some(0) && !info.is_empty() && info.iter().all(is_info), "{said}");
        assert_eq!(*best, "bestmove a4-a6");
    }
}

#[test]
fn a_faulty_line_gets_an_error_and_changes_nothing() {
    let input =
        b"position fen B:W26,27:B22\nposition start moves 11-15 11-15\ndance\ngo depth x\n\xFF\n\nisready\r\ngo\n";
    let said = answers(&["checkers", "--level", "2"], input);
    assert_eq!(said[0], "error move 2: 11-15 is illegal here: there is no piece there");
    assert!(said[1..4].iter().all(|line| line.starts_with("error ")), "{said:?}");
    assert_eq!(said[4..], ["readyok", "bestmove 22x31"]);
}

#[test]
fn no_move_is_named_only_where_none_is_legal() {
    assert_eq!(answers(&["checkers"], "stop\nposition fen B:W32:B28\ngo\n"), ["bestmove none"]);
    let drawn = "position fen B:WK32:BK1 moves 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32\ngo movetime 0\n";
    assert!(answers(&["checkers"], drawn)[0].starts_with("bestmove 1-"));
}

#[test]
fn a_proved_score_is_30000_less_its_plies() {
    let (_, said, _) = run(&["engine", "--game", "checkers"], "position fen B:WK18:B15\ngo depth 3\n");
    assert!(
        said.starts_with("info depth 1 score 29999 nodes ") && said.ends_with(" pv 15x22\nbestmove 15x22\n"),
        "{said}"
    );
}

#[test]
fn a_search_answers_isready_and_ends_on_stop_or_a_new_position() {
    let mut child = start(&["engine", "--game", "konane", "--size", "12x12"]);
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut answers = output.lines().map(Result::unwrap).filter(|line| !line.starts_with("info"));
    for (request, answer) in [
        ("go depth 90\nisready", "readyok"),
        ("go", "error "),
        ("stop", "bestmove "),
        ("go depth 90\nposition start", "bestmove "),
        ("go depth 90\nquit", "bestmove "),
    ] {
        writeln!(input, "{request}").unwrap();
        assert!(answers.next().unwrap().starts_with(answer), "{request}");
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bare_go_ends_by_itself_at_full_strength() {
    for game in ["checkers", "konane"] {
        assert!(answers(&[game, "--think", "20"], "position start\ngo\n")[0].starts_with("bestmove "));
    }
    assert_eq!(run(&words("engine --game checkers --think 20 --level 1"), "").0, Some(2));
}
