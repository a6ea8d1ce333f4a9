use super::{konane, random_game};
use crate::engine::network::{Evaluator, HEADS, HIDDEN, NetworkInputs, PAIRS, WIDTH};
use crate::engine::position::with_searchable;
use crate::engine::{Position, Rules};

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
    for rules in [Rules::Checkers, konane(8, 8), konane(7, 5), konane(10, 10), konane(14, 17)] {
        with_searchable!(Position::start(rules), |game, _start| check(&game));
    }
}

#[test]
fn each_shipped_file_holds_a_whole_network() {
    fn bytes<G: NetworkInputs>(_game: &G) -> usize {
        2 * ((G::ROWS + 1) * WIDTH + HEADS * (HIDDEN * (PAIRS + 2) + 1))
    }
    let files: [(Rules, &[u8]); 4] = [
        (Rules::Checkers, include_bytes!("../../../assets/checkers.net")),
        (konane(8, 8), include_bytes!("../../../assets/konane-small.net")),
        (konane(10, 10), include_bytes!("../../../assets/konane-medium.net")),
        (konane(20, 20), include_bytes!("../../../assets/konane-large.net")),
    ];
    for (rules, file) in files {
        assert_eq!(file.len(), with_searchable!(Position::start(rules), |game, _start| bytes(&game)));
    }
}
