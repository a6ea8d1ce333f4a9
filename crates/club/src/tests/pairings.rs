use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..ProptestConfig::default() }
}

fn results(seed: u64) -> impl FnMut(&Game) -> Outcome {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    move |_| [Outcome::Won(Side::Dark), Outcome::Won(Side::Pale), Outcome::Drawn][rng.random_range(0..5) / 2]
}

fn colours(tournament: &Tournament, player: Seed) -> Vec<Side> {
    tournament.games().filter_map(|game| game.side_of(player)).collect()
}

fn gap(colours: &[Side]) -> usize {
    (2 * colours.iter().filter(|side| **side == Side::Dark).count()).abs_diff(colours.len())
}

fn has_three_running(colours: &[Side]) -> bool {
    colours.windows(3).any(|run| run == [run[0]; 3])
}

fn byes(tournament: &Tournament, player: Seed) -> usize {
    tournament.rounds.iter().filter(|round| round.byes.contains(&player)).count()
}

/// Nobody meets twice, and the last round has just those who are present, once each.
#[track_caller]
fn check_last_round(tournament: &Tournament) {
    let firsts = || tournament.games().step_by(tournament.games_a_round());
    let pairs: BTreeSet<_> = firsts().map(|game| BTreeSet::from(game.players)).collect();
    assert_eq!(pairs.len(), firsts().count());
    let round = tournament.rounds.last().unwrap();
    let boards = round.games.iter().step_by(tournament.games_a_round());
    let mut seated: Vec<Seed> = boards.flat_map(|game| game.players).chain(round.byes.clone()).collect();
    seated.sort();
    assert_eq!(seated, tournament.present());
    assert!(!round.games.is_empty());
}

#[test]
fn a_round_robin_of_any_size_takes_the_fewest_rounds_and_has_fair_colours() {
    for players in (3..=20).chain([33, 63, 64]) {
        let (mut tournament, mut results) = (tournament(players, System::RoundRobin, false), results(1));
        while tournament.play_round(&mut results) {
            check_last_round(&tournament);
        }
        assert!(tournament.is_finished());
        assert_eq!(tournament.rounds.len(), players.next_multiple_of(2) - 1);
        for player in 0..players {
            let colours = colours(&tournament, player);
            assert_eq!((colours.len(), byes(&tournament, player)), (players - 1, players % 2));
            assert!(gap(&colours) <= 1 && !has_three_running(&colours), "{players}: {colours:?}");
        }
    }
}

#[test]
fn a_swiss_begins_with_the_top_half_against_the_bottom_half_and_then_pairs_equal_scores() {
    let mut tournament = tournament(17, System::Swiss { rounds: 4 }, false);
    let favourite = |game: &Game| Outcome::Won(Side::BOTH[usize::from(game.players[0] > game.players[1])]);
    tournament.play_round(favourite);
    let first: Vec<_> = tournament.games().map(|game| game.players).collect();
    assert_eq!(first, [[0, 8], [9, 1], [2, 10], [11, 3], [4, 12], [13, 5], [6, 14], [15, 7]]);
    assert_eq!(tournament.rounds[0].byes, [16]);

    let mut tournament = super::tournament(16, System::Swiss { rounds: 4 }, false);
    while tournament.play_round(favourite) {}
    let points: Vec<_> = tournament.standings().iter().map(|standing| standing.points.to_string()).collect();
    assert_eq!(points.concat(), "4333322222211110");
}

#[test]
fn a_late_entry_plays_at_once() {
    for system in [System::RoundRobin, System::Swiss { rounds: 4 }] {
        let mut tournament = tournament(8, system, false);
        tournament.play_round(results(2));
        tournament.take(&Step::Entered("Late".into()));
        tournament.play_round(results(3));
        assert_eq!(colours(&tournament, 8).len(), 1);
    }
}

#[test]
fn a_round_of_ballots_is_two_games_with_the_colours_changed() {
    let mut tournament = tournament(12, System::RoundRobin, true);
    while tournament.play_round(results(4)) {}
    for round in &tournament.rounds {
        assert_eq!(tournament.start_of(round).moves().len(), 3);
        for games in round.games.chunks(2) {
            assert_eq!(
                (games[0].board, [games[0].players[1], games[0].players[0]]),
                (games[1].board, games[1].players)
            );
        }
    }
    assert_eq!(BTreeSet::from_iter(tournament.rounds.iter().map(|round| round.ballot.unwrap().number())).len(), 11);
}

#[test]
fn the_sixty_fifth_player_is_refused() {
    assert_eq!(tournament(70, System::RoundRobin, false).entrants.len(), 64);
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn a_swiss_of_the_most_rounds_seats_everyone_and_gives_nobody_two_byes(
        players in prop_oneof![4 => 3..=12_usize, 1 => FIELD], seed: u64, has_ballots: bool,
    ) {
        let rounds = System::most_swiss_rounds(players);
        let (mut tournament, mut results) = (tournament(players, System::Swiss { rounds }, has_ballots), results(seed));
        while tournament.play_round(&mut results) {
            check_last_round(&tournament);
            prop_assert_eq!(tournament.rounds.last().unwrap().byes.len(), players % 2);
        }
        prop_assert_eq!(tournament.rounds.len(), usize::from(rounds));
        prop_assert!((0..players).all(|player| byes(&tournament, player) <= 1));
    }

    #[test]
    fn swiss_colours_are_never_three_apart_or_three_running(players in 8..=64_usize, seed: u64) {
        let rounds = (players / 2).min(9) as u8;
        let (mut tournament, mut results) = (tournament(players, System::Swiss { rounds }, false), results(seed));
        while tournament.play_round(&mut results) {
            for colours in (0..players).map(|player| colours(&tournament, player)) {
                prop_assert!(gap(&colours) <= 2 && !has_three_running(&colours), "{:?}", colours);
            }
        }
    }

    #[test]
    fn players_may_come_and_go(
        players in 3..=16_usize,
        is_swiss: bool,
        seed: u64,
        changes in prop::collection::vec((0..6_usize, 0..20_usize, any::<bool>()), 0..6),
    ) {
        let system = if is_swiss { System::Swiss { rounds: 5 } } else { System::RoundRobin };
        let (mut tournament, mut results) = (tournament(players, system, false), results(seed));
        for round in 0.. {
            for (_, seed, is_entry) in changes.iter().filter(|change| change.0 == round) {
                tournament.take(&if *is_entry { Step::Entered } else { Step::Withdrew }(format!("P{seed}")));
            }
            if !tournament.play_round(&mut results) {
                break;
            }
            check_last_round(&tournament);
        }
        let (present, have_met) = (tournament.present(), tournament.meetings());
        let have_all_met = present.iter().all(|one| present.iter().all(|other| one == other || have_met[*one][*other]));
        prop_assert!(have_all_met || is_swiss && tournament.rounds.len() == 5);
        // The last to come joins after five rounds at most, and then needs one for each opponent.
        prop_assert!(tournament.rounds.len() <= 5 + tournament.entrants.len() + 1);
        for colours in present.iter().map(|player| colours(&tournament, *player)) {
            prop_assert!(gap(&colours) <= 3, "{:?}", colours);
        }
    }
}
