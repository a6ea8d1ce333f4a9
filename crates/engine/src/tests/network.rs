use rules::mirror::Mirror;
use rules::{National, Position, Rules, with_searchable};

use crate::network::{Evaluator, NetworkInputs};
use testing::{konane_rules, random_game};

#[test]
fn carried_sums_and_vectors_give_what_a_fresh_portable_run_does() {
    fn check<G: NetworkInputs>(game: &G) {
        let mut carried = Evaluator::new(game, game.network());
        let mut values = Vec::new();
        for position in (0..3).flat_map(|seed| random_game(game.rules(), seed)) {
            let position = game.adopt(&position).unwrap();
            values.push(Evaluator::new(game, game.network()).evaluate_portably(game, &position));
            assert_eq!(values.last(), Some(&carried.evaluate(game, &position)));
        }
        assert!(values.iter().any(|value| *value > 50) && values.iter().any(|value| *value < -50));
    }
    let main = [Rules::Checkers, konane_rules(8, 8), konane_rules(7, 5), konane_rules(10, 10), konane_rules(14, 17)];
    for rules in main.into_iter().chain(National::ALL.map(Rules::National)) {
        with_searchable!(Position::start(rules), |game, _start| check(&game));
    }
}

#[test]
fn a_native_mirror_image_is_the_published_one() {
    fn check<G: NetworkInputs>(game: &G) -> usize {
        for position in random_game(game.rules(), 1) {
            for mirror in Mirror::all_for(game.rules()) {
                let image = game.mirrored(&game.adopt(&position).unwrap(), mirror);
                assert_eq!(game.publish(&image), mirror.position(&position));
            }
        }
        Mirror::all_for(game.rules()).count()
    }
    let boards = [Rules::Checkers, konane_rules(8, 8), konane_rules(7, 7), konane_rules(9, 10), konane_rules(14, 17)];
    assert_eq!(
        boards.map(|rules| with_searchable!(Position::start(rules), |game, _start| check(&game))),
        [1, 4, 8, 2, 2]
    );
}
