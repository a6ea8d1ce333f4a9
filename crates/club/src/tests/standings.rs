use super::*;

/// Each round is games such as "0>1" (a win) and "2=3" (a draw), and perhaps a lone seed, who has the bye.
fn played(players: usize, system: System, rounds: &[&str]) -> Tournament {
    let mut tournament = tournament(players, system, false);
    for (number, round) in (1..).zip(rounds) {
        let name = |seed: &str| format!("P{seed}");
        let pair = |game: &str| game.split_once(['>', '=']).map(|(dark, pale)| [dark, pale].map(name));
        let byes = round.split(' ').filter(|game| game.len() == 1).map(name).collect();
        let pairs = round.split(' ').filter_map(pair).collect();
        tournament.take(&Step::Paired { number, ballot: None, pairs, byes }).unwrap();
        for game in round.split(' ').filter(|game| game.len() > 1) {
            let outcome = if game.contains('>') { Outcome::Won(Side::Dark) } else { Outcome::Drawn };
            tournament.take(&Step::Scored(pair(game).unwrap(), Some(outcome))).unwrap();
        }
    }
    tournament
}

fn table(tournament: &Tournament) -> Vec<String> {
    let row = |standing: crate::standings::Standing| {
        let tie_breaks: Vec<_> = standing.tie_breaks.iter().map(ToString::to_string).collect();
        format!("{}. P{} {}: {}", standing.place, standing.player, standing.points, tie_breaks.join(" "))
    };
    tournament.standings().into_iter().map(row).collect()
}

#[test]
fn a_round_robin_goes_by_the_direct_result_and_then_by_whom_each_beat() {
    let tournament = played(4, System::RoundRobin, &["1>0 2=3", "0>2 3>1", "0>3 1>2"]);
    assert_eq!(table(&tournament), ["1. P1 2: 1 2½ 2", "2. P0 2: 0 2 2", "3. P3 1½: 0 2¼ 1", "4. P2 ½: 0 ¾ 0"]);
    let circle = played(3, System::RoundRobin, &["0>1 2", "1>2 0", "2>0 1"]);
    assert_eq!(table(&circle), ["1. P0 1: 1 1 1", "1. P1 1: 1 1 1", "1. P2 1: 1 1 1"]);
}

#[test]
fn a_swiss_goes_by_the_opponents_points_and_a_bye_counts_as_a_win_over_an_equal() {
    let tournament = played(5, System::Swiss { rounds: 2 }, &["0>2 1>3 4", "0>1 2>4 3"]);
    let expected = ["1. P0 2: 2 2 0 2", "2. P1 1: 3 1 0 1", "2. P2 1: 3 1 0 1", "4. P3 1: 2 1 0 0", "4. P4 1: 2 1 0 0"];
    assert_eq!(table(&tournament), expected);
}

#[test]
fn a_walkover_scores_but_is_no_game_played() {
    let mut tournament = played(4, System::Swiss { rounds: 1 }, &["0>1 2>3"]);
    tournament.take(&Step::Scored(["P0".into(), "P1".into()], Some(Outcome::Walkover(Side::Pale))));
    let top: Vec<_> = tournament.standings()[..2].iter().map(|standing| (standing.player, standing.played)).collect();
    assert_eq!(top, [(2, 1), (1, 0)]);
}
