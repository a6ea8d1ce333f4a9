//! The coach, as a new player meets it.

use app::testing::{EASY, against};
use egui::vec2;
use egui_kittest::kittest::Queryable;
use record::NodeId;
use rules::{GameKind, Side};
use testing::stop_early;

use super::Window;

/// A game that a1-a3 wins and a1-a5 loses.
pub(super) fn about_to_choose() -> Window {
    Window::at(GameKind::Konane, &stop_early().to_string(), against(EASY, Side::Dark))
}

impl Window {
    #[track_caller]
    pub(super) fn await_text(&mut self, text: &str) {
        self.until(|window| window.shows(text));
    }
}

#[test]
fn a_hint_takes_two_clicks_and_its_line_can_be_watched() {
    let mut window = about_to_choose();
    window.click("Hint");
    window.await_text("framed piece, on a1");
    assert!(!window.shows("a1-a3"));
    window.click("Hint");
    assert!(window.shows("Play a1-a3. This stops the chain early") && window.shows("It wins in two moves."));
    window.click("Show me");
    assert!(window.shows("Next, Black plays a1-a3."));
    window.click("Next move of the line");
    window.key(egui::Key::ArrowRight);
    window.click("Previous move of the line");
    assert!(window.shows("Black stops early"));
    window.click_cells("e5 e5");
    assert!(window.shows("Black wins the game"));
    window.click_cells("e5");
    assert!(window.shows("Your move") && window.session().moves().is_empty());
}

#[test]
fn the_safety_net_is_switched_on_and_takes_a_blunder_back() {
    let mut window = about_to_choose();
    window.click("Learn");
    window.click("Safety net");
    window.click("Play");
    window.click_cells("a1 a5");
    window.await_text("That looks like a mistake");
    assert!(!window.shows("earlier"), "the better move is left to be found");
    window.click("Take it back");
    assert!(window.session().moves().is_empty() && !window.shows("blunder"));
}

#[test]
fn a_lost_game_is_reviewed_and_its_mistake_put_right() {
    let mut window = about_to_choose();
    window.0.set_size(vec2(1000.0, 720.0));
    window.settle();
    window.click_cells("a1 a5");
    window.await_reply();
    window.until(|window| window.shows("See the board"));
    window.click("Review");
    window.await_text("You made one mistake.");
    assert!(window.shows("Good moves: You 0%") && window.shows("Move 1, Blunder, Stopping a chain"));
    window.click("Walk me through it");
    assert!(window.shows("Moment 1 of 1") && window.shows("Key: Move played"));
    assert!(window.shows("Move 1: blunder") && !window.shows("a1-a3"));
    window.click("Try again");
    window.click_cells("a1 a3 a3");
    window.await_text("That is a good move.");
    window.click("Finish");
    assert!(window.shows("One thing to work on") && window.shows("Start the lesson"));
    window.click("Back");

    let graph = window.0.get_by_label("Graph of winning chances").rect();
    for (place, ply) in [(graph.right_center() - vec2(4.0, 0.0), 2), (graph.left_center() + vec2(4.0, 0.0), 0)] {
        window.0.hover_at(place);
        window.0.drag_at(place);
        window.0.drop_at(place);
        window.settle();
        assert_eq!(window.session().study.game.history().moves().len(), ply);
    }
    assert_eq!(window.session().study.game.at(), NodeId::ROOT);

    window.click("Step forward");
    window.click("Try again");
    window.click_cells("a1 a5");
    window.await_text("Not that one");
    window.click("Try again");
    window.click_cells("a1 a3 a3");
    window.await_text("That is a good move.");
    window.click("Back to the review");

    window.click("What if?");
    window.click_cells("a1 a3 a3");
    window.await_text("What if a1-a3: best move");
    window.click("Back to the review");
    assert!(window.shows("Move 1: blunder"));
    window.click("Summary");
    window.click("Move 1, Blunder, Stopping a chain");
    window.click("Finish");
    window.click("Start the lesson");
    assert!(window.shows("When to stop early"));
}
