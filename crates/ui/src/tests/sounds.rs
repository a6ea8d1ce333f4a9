//! Which sounds are asked for. None is played.

use rules::GameKind::Checkers;

use super::*;
use crate::sound::Sound::{self, Capture, Crowning, End, Move};

impl Window {
    fn heard(&mut self) -> Vec<Sound> {
        self.0.run_steps(8);
        std::mem::take(&mut self.0.state_mut().sounds)
    }
}

#[test]
fn each_landing_a_crowning_and_the_end_are_heard_once() {
    let mut window = Window::at(Checkers, "B:W19,27:B11", Players::TwoPeople);
    assert_eq!(window.heard(), []);
    window.click_cells("11 16");
    assert_eq!(window.heard(), [Move]);
    window.click("Resign");
    window.click("Resign game");
    assert_eq!(window.heard(), [End]);

    let mut window = Window::at(Checkers, "B:W19,27:B15", Players::TwoPeople);
    window.click_cells("15 31");
    assert_eq!(window.heard(), [Capture, Capture, Crowning, End]);
    for silent in ["Learn", "Play", "Kōnane", "Checkers", "Undo"] {
        window.click(silent);
        assert_eq!(window.heard(), [], "{silent}");
    }
}

#[test]
fn the_mute_is_remembered() {
    let home = new_folder();
    let mut window = Window::open(Some(&home));
    window.await_reply();
    assert_eq!(window.heard(), [Move]);
    window.choose("View", "Sounds");
    drop(window);
    let mut window = Window::open(Some(&home));
    window.click_cells("21 17");
    window.await_reply();
    assert_eq!((window.session().moves().len(), window.heard()), (3, vec![]));
}
