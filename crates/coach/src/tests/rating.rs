use engine::Rung;
use engine::ladder::Rating;
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rules::GameKind;

use crate::rating::{Finish, MOST_CHANGE, MOST_HIDDEN_GAMES, Strength, expected_points};

/// Plays Your match, and gives the score to be expected in the game after those.
fn score_after(games: usize, strength: &mut Strength, true_rating: i32, rng: &mut Xoshiro256PlusPlus) -> f64 {
    let expected = |strength: &Strength| expected_points((true_rating - strength.even_rung().rating().0).into());
    for _ in 0..games {
        let finish = if rng.random_bool(expected(strength)) { Finish::Won } else { Finish::Lost };
        strength.add(strength.even_rung().rating(), finish);
    }
    expected(strength)
}

#[test]
fn players_of_every_strength_get_even_games_within_eight() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (game, games) in GameKind::MAIN.iter().flat_map(|game| [(*game, 8), (*game, 30)]) {
        let (mut means, mut all) = (Vec::new(), Vec::new());
        for rating in (Rung::lowest(game).rating().0..=Rung::highest(game).rating().0).step_by(100) {
            let scores: Vec<f64> =
                (0..200).map(|_| score_after(games, &mut Strength::unknown(game), rating, &mut rng)).collect();
            means.push((100.0 * scores.iter().sum::<f64>() / scores.len() as f64).round() as u8);
            all.extend(scores);
        }
        let even = all.iter().filter(|score| (0.35..=0.65).contains(*score)).count();
        println!("{game} after {games}: {means:?}, and {}% of single games are even", 100 * even / all.len());
        assert!(means.iter().all(|mean| (35..=65).contains(mean)), "{game} after {games}: {means:?}");
    }
}

#[test]
fn the_match_follows_a_player_who_improves() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut improve = |_| {
        let mut strength = Strength::unknown(GameKind::Checkers);
        score_after(100, &mut strength, 600, &mut rng);
        score_after(30, &mut strength, 1_000, &mut rng)
    };
    let mean = (0..50).map(&mut improve).sum::<f64>() / 50.0;
    assert!((0.45..=0.68).contains(&mean), "{mean}");
}

#[test]
fn a_first_rating_comes_after_about_ten_even_games_and_is_near_the_truth() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let (mut games, mut errors) = (Vec::new(), Vec::new());
    for truth in (200..=3_300).step_by(100).flat_map(|truth| [truth; 200]) {
        let mut strength = Strength::unknown(GameKind::Checkers);
        while strength.rating().is_none() {
            score_after(1, &mut strength, truth, &mut rng);
        }
        games.push(strength.games() as u32);
        errors.push(strength.estimate().0.abs_diff(truth));
    }
    let [games, errors] = [games, errors].map(|mut all| {
        all.sort_unstable();
        [1, 5, 9].map(|tenths| all[tenths * all.len() / 10])
    });
    println!("at the 10th, 50th and 90th percentiles: after {games:?} games, and off by {errors:?}");
    assert!((8..=12).contains(&games[1]) && errors[1] < 120 && errors[2] < 280);
}

#[test]
fn one_loss_after_eight_easy_wins_shows_no_number_and_does_not_undo_them() {
    let mut strength = Strength::unknown(GameKind::Checkers);
    let easy = strength.even_rung();
    for finish in [[Finish::Won; 8].as_slice(), &[Finish::Lost, Finish::Won]].concat() {
        strength.add(easy.rating(), finish);
        assert!(strength.rating().is_none() && strength.even_rung() > easy, "{strength:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(256) })]

    /// The games come in runs, as from two people of very different strengths who share a name.
    #[test]
    fn a_rating_is_shown_in_time_and_then_moves_a_little_and_the_right_way(
        is_at_puzzles: bool,
        runs in prop::collection::vec((0..3_500, 0..3usize, 1..25usize), 1..30),
    ) {
        let start = if is_at_puzzles { Strength::unknown_at_puzzles } else { Strength::unknown };
        let mut strength = start(GameKind::Konane);
        for (opponent, finish) in runs.into_iter().flat_map(|(opponent, finish, games)| vec![(opponent, finish); games]) {
            let (before, finish) = (strength.clone(), [Finish::Won, Finish::Drawn, Finish::Lost][finish]);
            strength.add(Rating(opponent), finish);
            let change = strength.estimate().0 - before.estimate().0;
            prop_assert!((100..5_000).contains(&strength.estimate().0));
            prop_assert!(finish != Finish::Won || change >= 0);
            prop_assert!(finish != Finish::Lost || change <= 0);
            prop_assert!(before.rating().is_none() || strength.rating().is_some() && change.abs() <= MOST_CHANGE);
            prop_assert!(strength.rating().is_some() || strength.games() < MOST_HIDDEN_GAMES);
            prop_assert!(strength.rating().is_none() || strength.games() > 4);
        }
    }
}
