//! The coach in the openings of Kōnane that are proved.

use engine::konane::proved_wins;

use super::*;
use crate::advice;

#[test]
fn a_proved_win_is_hinted_and_named_and_makes_no_other_move_worse() {
    let (lost, stop) = (testing::position(testing::PROVED_LOST), Stop::new());
    let game = History::new(lost.play(&lost.legal_moves()[0]).unwrap());
    let (wins, mut engine) = (proved_wins(game.position()), Engine::new());
    let hint = advice::hint(&mut engine, &game, QUICK, &stop).unwrap();
    assert!(wins.contains(&hint.line[0]) && hint.words(None).ends_with("wins against any defence."), "{hint:?}");
    for step in game.position().legal_moves() {
        let judged = what_if(&mut engine, &game, step, None, QUICK, &stop).unwrap();
        assert!(!judged.scores().iter().any(|score| score.is_proved()));
        assert_eq!(judged.reason.words(None).ends_with("wins against any defence."), wins.contains(&step), "{step}");
        assert!(judged.grade.is_sound() || !wins.contains(&step));
    }
}
