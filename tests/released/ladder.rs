//! `ladder` and `engine --rung`.

use crate::console::{output, run};

#[test]
fn the_ladder_lists_rungs_that_the_engine_plays() {
    for game in ["checkers", "konane"] {
        let listed = output(&["ladder", "--game", game]);
        let rows: Vec<Vec<&str>> = listed.lines().map(|line| line.split('\t').collect()).collect();
        assert!(rows.iter().enumerate().all(|(place, row)| row.len() == 3 && row[0] == (place + 1).to_string()));
        assert!(rows.iter().map(|row| row[1].parse::<u32>().unwrap()).is_sorted());

        let play = |flag, number| run(&["engine", "--game", game, flag, number, "--seed", "3"], "go\n");
        let steady = rows.iter().find(|row| row[2] == "Steady").unwrap()[0];
        assert_eq!(play("--rung", steady), play("--level", "2"));
        assert!(play("--rung", "1").1.contains("bestmove "));
        let (status, _, errors) = run(&["engine", "--game", game, "--rung", "99"], "");
        assert!(status == Some(2) && errors.contains(&format!("from 1 to {}", rows.len())), "{errors}");
    }
}

#[test]
fn house_rules_have_a_ladder_with_no_ratings() {
    let listed = output(&["ladder", "--game", "checkers", "--giveaway"]);
    assert!(listed.lines().count() > 4 && listed.lines().all(|line| line.split('\t').nth(1) == Some("-")), "{listed}");
}
