//! The Hub protocol.

use std::io::{BufRead, BufReader, Write};

use crate::console::start;

/// A position with these letters on these squares.
fn position(turn: char, pieces: &[(usize, char)]) -> String {
    let letter = |square| pieces.iter().find(|(own, _)| *own == square).map_or('e', |(_, letter)| *letter);
    format!("pos pos={turn}{}", String::from_iter((1..=50).map(letter)))
}

/// Sends each request, and checks how the next answer starts. Returns the `info` lines.
fn converse(exchanges: &[(&str, &str)]) -> Vec<String> {
    let mut child = start(&["hub"]);
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let (mut lines, mut info) = (output.lines().map(Result::unwrap), Vec::new());
    for (request, answer) in exchanges {
        writeln!(input, "{request}").unwrap();
        let said = loop {
            match lines.next().unwrap() {
                line if line.starts_with("info ") => info.push(line),
                line if line.starts_with("param ") => {}
                line => break line,
            }
        };
        assert!(said.starts_with(answer), "{request}: {said}");
    }
    writeln!(input, "quit").unwrap();
    assert!(child.wait().unwrap().success());
    info
}

#[test]
fn a_capture_names_its_ends_and_then_what_it_takes() {
    let shot = position('W', &[(33, 'w'), (48, 'w'), (28, 'b'), (18, 'b'), (4, 'b')]);
    let last_man = position('B', &[(28, 'w'), (19, 'b')]);
    let info = converse(&[
        ("hub", "id name=Leapstone version="),
        ("", "wait"),
        ("set-param name=threads value=1\nset-param name=book value=false\ninit", "ready"),
        (&format!("new-game\n{shot}\nlevel depth=3\ngo think"), "done move=33x13x28x18"),
        (&format!("{shot} moves=\"33x13x18x28 4-9\"\nlevel moves=9 time=291.5 inc=1\ngo think"), "done move=13x4x9"),
        (&format!("{last_man} moves=19-23\nlevel depth=2\ngo analyze"), "done move=28x19x23"),
    ]);
    assert!(info.last().is_some_and(|line| line.contains(" score=99.99 ") && line.ends_with(" pv=\"28x19x23\"")));
}

#[test]
fn a_search_answers_ping_and_ends_on_stop_or_some_time_after_a_ponder_hit() {
    converse(&[
        ("level infinite\ngo analyze\nping", "pong"),
        ("stop", "done move="),
        ("level move-time=0.01\ngo ponder\nping", "pong"),
        ("ponder-hit", "done move="),
    ]);
}

#[test]
fn a_faulty_line_gets_an_error_and_an_unknown_one_nothing() {
    converse(&[
        ("dance = \"on\nset-param name=variant value=killer", "error message=\"variant cannot be 'killer'\""),
        ("level depth=x", "error message="),
        ("pos pos=Wwb", "error message="),
        ("pos moves=32-23", "error message=\"32-23 is illegal\""),
        ("go think", "error message=\"there is no position\""),
        ("", "done"),
    ]);
}
