use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::coach::rating::{Finish, PLACEMENT_GAMES, Strength, expected_points};
use crate::engine::{GameKind, Rung};

/// Plays Your match, and gives the score to be expected in the game after those.
fn score_after(games: usize, strength: &mut Strength, true_rating: i32, rng: &mut Xoshiro256PlusPlus) -> f64 {
    let expected = |strength: &Strength| expected_points((true_rating - strength.even_rung().rating().0).into());
    for _ in 0..games {
        let finish = if rng.random_bool(expected(strength)) { Finish::Won } else { Finish::Lost };
        strength.add(strength.even_rung(), finish);
    }
    expected(strength)
}

#[test]
fn players_of_every_strength_get_even_games_within_eight() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (game, games) in GameKind::ALL.iter().flat_map(|game| [(*game, PLACEMENT_GAMES), (*game, 30)]) {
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

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(64) })]

    #[test]
    fn a_win_never_lowers_a_rating_and_a_loss_never_raises_it(
        games in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize), 1..60),
    ) {
        let rungs: Vec<Rung> = Rung::all(GameKind::Konane).collect();
        let mut strength = Strength::unknown(GameKind::Konane);
        for (rung, finish) in games {
            let (before, finish) = (strength.rating(), [Finish::Won, Finish::Drawn, Finish::Lost][finish]);
            strength.add(*rung.get(&rungs), finish);
            prop_assert!((0..5_000).contains(&strength.rating().unwrap().0));
            prop_assert!(finish != Finish::Won || strength.rating() >= before);
            prop_assert!(finish != Finish::Lost || before.is_none() || strength.rating() <= before);
        }
    }
}
