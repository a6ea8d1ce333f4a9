//! The coach in the openings of Kōnane that are proved.

use engine::konane::proved_wins;
use rules::Side;

use super::*;
use crate::{Grade, advice};

#[test]
fn the_side_that_is_proved_lost_is_told_so_and_blamed_for_nothing() {
    let (game, mut engine, stop) = (History::new(testing::position(testing::PROVED_LOST)), Engine::new(), Stop::new());
    let hint = advice::hint(&mut engine, &game, QUICK, &stop).unwrap().words(None);
    assert!(hint.contains("every move loses"), "{hint}");
    for step in game.position().legal_moves() {
        let judged = what_if(&mut engine, &game, step, None, QUICK, &stop).unwrap();
        assert!(judged.grade.is_sound() && judged.chances_before(Side::Dark) == 0.0, "{step}");
    }
}

#[test]
fn a_proved_win_is_hinted_and_is_the_better_move_beside_any_error() {
    let (lost, mut engine, stop) = (testing::position(testing::PROVED_LOST), Engine::new(), Stop::new());
    let game = History::new(lost.play(&lost.legal_moves()[0]).unwrap());
    let wins = proved_wins(game.position());
    let hint = advice::hint(&mut engine, &game, QUICK, &stop).unwrap();
    assert!(wins.contains(&hint.line[0]) && hint.words(None).contains("against any defence."), "{hint:?}");
    let judge = |step| what_if(&mut engine, &game, step, None, QUICK, &stop).unwrap();
    let (proved, others): (Vec<_>, Vec<_>) =
        game.position().legal_moves().into_iter().map(judge).partition(|judged| wins.contains(&judged.played));
    assert!(proved.iter().all(|judged| judged.grade == Grade::Best && judged.chances_after(Side::Pale) == 1.0));
    // Another move may win too, so it is not faulted for want of a proof.
    assert!(others.iter().any(|judged| judged.grade.is_sound()));
    let better = Vec::from_iter(others.iter().filter_map(|judged| judged.better()));
    assert!(!better.is_empty() && better.iter().all(|step| wins.contains(step)), "{better:?}");
}
