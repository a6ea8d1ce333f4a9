//! `match`.

use crate::console::{PROGRAM, has_form, output, words};

#[test]
fn a_match_is_scored_for_the_first_player() {
    let keen = format!("\"{PROGRAM}\" engine --game checkers --level 3 --seed 1");
    let said = output(&["match", "--game", "checkers", &keen, "random", "--games", "4", "--ballots"]);
    assert!(said.starts_with("+4 =0 -0  100.0% ± 0.0\n"), "{said}");
}

#[test]
fn a_match_gives_the_score_and_then_each_sides_time_and_speed() {
    let engine = format!("\"{PROGRAM}\" engine --game konane --level 1");
    for limit in ["--movetime 600000", "--nodes 100"] {
        let call = format!("match --game konane --size 4x4 --removal any --games 4 --random-plies 2 --seed 1 {limit}");
        let said = output(&[&words(&call)[..], &["material", &engine]].concat());
        let [score, first, second] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
        assert!(has_form(score, "# =0 #  ? ± #"), "{said}");
        assert!(has_form(first, "? a move, ? at most, # M nodes/s: material") && second.ends_with(&engine), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_never_answers_is_named() {
    for (engine, cause) in [
        ("sleep 1000", "did not say \"readyok\""),
        ("yes info", "did not say \"readyok\""),
        ("yes readyok", "did not say \""),
        ("true", "say"),
    ] {
        let (status, printed, said) =
            crate::console::run(&["match", "--game", "checkers", "--timeout", "0.2", "random", engine], "");
        let named = said.contains(&format!("error: \"{engine}\" cannot play: "));
        assert!(status == Some(1) && printed.is_empty() && named && said.contains(cause), "{said}");
    }
}

#[test]
fn a_sequential_test_ends_a_match_from_the_eleven_man_ballots() {
    let keen = format!("\"{PROGRAM}\" engine --game checkers --level 3 --seed 1 --hash 1");
    for (players, verdict) in [([&keen, "random"], "SPRT passed: "), (["random", &keen], "SPRT failed: ")] {
        let said = output(&[&words("match --game checkers --eleven-man --sprt -50,50")[..], &players].concat());
        assert!(said.lines().nth(3).is_some_and(|line| line.starts_with(verdict)), "{said}");
    }
}
