//! Play's plates, its chooser, the end of a game, and named players.

use app::Mode;
use app::testing::{EASY, against};
use engine::{Opponent, Rung};
use rules::GameKind::{Checkers, Konane};
use rules::Side;
use store::settings::Rival;

use super::*;

const OFFER: &str = "New to this game? Learn it in two minutes.";

#[test]
fn a_newcomer_can_say_where_they_start_or_just_move() {
    let mut window = Window::open(None);
    window.click(Konane.title());
    window.click(OFFER);
    assert!(window.session().mode() == Mode::Learn && window.session().drill().is_some());
    window.click("Play");
    assert!(!window.shows(OFFER));
    window.click(Checkers.title());
    window.click("I play at a club");
    assert!(window.session().mode() == Mode::Play);
    assert!(window.shows("You start against Patient.") && window.shows("Patient, rated") && !window.shows(OFFER));

    let mut window = Window::open(None);
    window.click(Konane.title());
    assert!(window.shows(OFFER));
    window.click_cells("d5");
    assert!(window.session().moves()[0] == "d5" && !window.shows(OFFER));
}

#[test]
fn a_win_is_shown_on_the_board_and_leads_up_the_ladder() {
    let mut window = Window::at(Checkers, "W:W22:B18", against(EASY, Side::Pale));
    window.click_cells("22 15");
    window.until(|window| window.shows("See the board"));
    assert!(window.shows("You, playing Pale, 1 taken") && window.shows("practice game"));
    window.key(Key::Escape);
    assert!(!window.shows("See the board") && window.shows("Rematch"));
    window.click("Next opponent");
    assert_eq!(window.session().play.game().opponent(), Rung::of(Checkers, EASY).unwrap().above().map(Rung::opponent));
}

#[test]
fn the_whole_ladder_is_one_click_behind_the_names() {
    let mut window = Window::open(None);
    window.click("Opponent");
    assert!(window.shows("Full strength") && !window.shows("Dreamy"));
    window.click("The whole ladder");
    window.click("Dreamy");
    assert_eq!(window.session().play.game().opponent(), Some(Opponent::Rung((Checkers, 4).try_into().unwrap())));
    window.click("Opponent");
    window.click("Your match");
    assert_eq!(window.session().matchup().rival(), Rival::YourMatch);
}

#[test]
fn folded_moves_leave_only_the_board_until_the_coach_speaks() {
    let mut window = Window::open(None);
    window.await_reply();
    window.click("Fold the moves away");
    assert!(!window.shows("My games"));
    window.press(Modifiers::COMMAND, Key::T);
    window.click("Take the hint");
    window.until(|window| window.shows("Look at the framed piece"));
}

#[test]
fn a_konane_game_starts_on_a_named_board_with_a_stone_from_a_hand() {
    let mut window = Window::open(None);
    window.click(Konane.title());
    for name in ["Board and colour", "Small board", "By hand", "Start a game", "Left hand"] {
        window.click(name);
    }
    let game = window.session().play.game();
    assert_eq!(game.record().rules().size().to_string(), "6x6");
    assert!(window.shows(&format!("You play {}", Konane.side_name(game.player().unwrap()))));
}

#[test]
fn a_second_player_is_added_and_takes_the_window() {
    let home = new_folder();
    let mut window = Window::open(Some(&home));
    assert!(!window.shows("change player"));
    window.choose("File", "Players");
    window.until(|window| !window.session().player_list.as_ref().unwrap().is_busy());
    window.click("Add…");
    window.key(Key::Enter);
    assert!(window.shows("Type a name first."));
    window.write("Noa");
    window.key(Key::Enter);
    window.until(|window| window.shows("Play as Noa"));
    window.click("Play as Noa");
    window.until(|window| window.shows("Noa, playing Pale, change player"));
}

#[test]
fn help_with_a_rated_game_is_asked_about_first_and_only_once() {
    let mut window = Window::open(None);
    window.click(Konane.title());
    window.click_cells("d5");
    window.await_reply();
    assert!(window.shows("A hint or Undo makes this a practice game."));
    for key in [Key::T, Key::E, Key::Num3, Key::E, Key::D, Key::Num1] {
        window.press(Modifiers::COMMAND, key);
        if !matches!(key, Key::Num1 | Key::Num3) {
            window.click("Keep it rated");
        }
        assert!(window.session().play.is_rated() && window.session().play.hint().is_none(), "{key:?}");
    }
    window.click("Hint");
    window.click("Take the hint");
    window.await_text("framed piece");
    window.click("Hint");
    assert!(!window.session().play.is_rated() && !window.shows("Keep it rated"));
}
