//! House rules and the national games.

use app::Mode;
use app::testing::EASY;
use rules::National::{International, Italian, Russian};
use rules::{HouseRule, HouseRules, National, Rules, Side};
use store::settings::Speed;

use super::*;

const CAN_CHANGE: &str = "You can change that under Settings > Rules.";

impl Window {
    /// A window in which all of the sheet of rules is in sight.
    fn roomy(home: Option<&Path>) -> Window {
        let mut window = Window::open(home);
        window.0.set_size(vec2(1000.0, 760.0));
        window.settle();
        window
    }

    fn choose_rules(&mut self, names: &[&str]) {
        ["Settings", "Rules"].iter().chain(names).for_each(|name| self.click(name));
        self.0.get_by_label_contains("Choose the rules");
        self.key(Key::Enter);
        self.settle();
    }

    fn rules(&self) -> Rules {
        self.session().play.game().record().rules()
    }
}

fn two_people_at(game: National, position: &str) -> Window {
    Window::at(GameKind::National(game), position, Players::TwoPeople)
}

#[test]
fn every_kind_is_chosen_in_settings_and_played_to_its_end() {
    let national = National::ALL.map(|game| (game.laws().title, GameKind::National(game)));
    for (name, kind) in
        national.into_iter().chain([("Optional jumps", GameKind::House), ("Giveaway", GameKind::Giveaway)])
    {
        let mut window = Window::roomy(None);
        window.0.state_mut().session.settings.look.speed = Speed::Off;
        window.choose_rules(&[name]);
        assert_eq!((window.rules(), window.session().play.game().opponent()), (kind.standard_rules(), Some(EASY)));
        window.control(kind.title());
        window.await_reply();
        while window.session().play.game().ending().is_none() {
            let game = window.session().play.game().history();
            let (ply, legal) = (game.moves().len(), game.position().legal_moves());
            let chosen = legal[ply % legal.len()];
            chosen.path().iter().for_each(|cell| window.click_cells(&kind.cell_name(*cell)));
            assert_eq!(window.session().play.game().history().moves().get(ply), Some(&chosen), "in {kind}");
            window.await_reply();
        }
        // The coach's review is left waiting, since it takes far longer than the game.
        window.0.run_steps(8);
        window.control("See the board");
        assert_eq!(window.shows("first rating"), kind.features().is_rated, "in {kind}");
        assert_eq!(window.shows(", rated "), kind.features().is_rated, "in {kind}");
    }
}

#[test]
fn each_kind_keeps_its_game_and_the_choice_is_remembered() {
    let home = new_folder();
    let mut window = Window::roomy(Some(&home));
    window.choose_rules(&["Russian"]);
    window.click_cells("c3 d4");
    window.await_reply();
    let moves = window.session().moves();
    assert!(window.shows("1. c3-d4") && window.shows(&format!("1. {}", moves[1])));
    window.choose_rules(&["Flying kings"]);
    window.click(GameKind::Konane.title());
    window.0.state_mut().session.close();
    drop(window);

    let mut window = Window::roomy(Some(&home));
    window.click("House rules");
    assert_eq!(window.rules(), Rules::House(HouseRules::NONE.with(HouseRule::FlyingKings, true)));
    window.choose_rules(&["Russian"]);
    assert_eq!(window.session().moves(), moves);
}

#[test]
fn other_house_rules_ask_before_they_end_a_game() {
    let mut window = Window::roomy(None);
    window.choose_rules(&["Flying kings"]);
    window.await_reply();
    window.click_cells("21 17");
    let before = window.rules();
    window.choose_rules(&["Backward jumps"]);
    assert!(window.0.state().is_covered() && window.rules() == before);
}

#[test]
fn the_first_refusal_alone_says_that_the_rule_can_be_changed() {
    for (position, cells) in [("W:W22,28:B18", "28"), ("W:W18:B22,4", "18 25"), ("W:WK29:B4", "29 15")] {
        let mut window = Window::at(GameKind::Checkers, position, Players::TwoPeople);
        window.click_cells(cells);
        assert!(window.shows(CAN_CHANGE) && window.session().settings.knows_of_other_rules, "{position}");
        window.click_cells(cells);
        assert!(!window.shows(CAN_CHANGE));
    }
    let mut window = Window::at(GameKind::Checkers, "W:W22:B4", Players::TwoPeople);
    window.click_cells("22 25");
    assert!(window.shows("That piece cannot go there."), "no house rule lets a man step back");
}

#[test]
fn a_refused_capture_is_explained() {
    for (game, position, cells, reason) in [
        (International, "W:W36,40:B24,31,34", "36", "You must take the most pieces."),
        (International, "W:W38:B23,32,33", "38 27", "You must take the most pieces."),
        (Russian, "W:WKa1:Bc3,f4", "a1 d4", "The king must land where it can jump again."),
        (Italian, "W:W22:BK18", "22 13", "A man cannot jump a king."),
    ] {
        let mut window = two_people_at(game, position);
        window.click_cells(cells);
        assert!(window.shows(reason) && window.session().moves().is_empty(), "{position}");
    }
}

#[test]
fn a_capture_is_entered_by_any_route_by_its_end_or_by_typing() {
    // The king may touch down on d4 or on e5, between the two men.
    for cells in ["a1 d4 g7", "a1 e5 g7", "a1 g7", ""] {
        let mut window = two_people_at(Russian, "W:WKa1:Bc3,f6,a7");
        if cells.is_empty() {
            window.write("a1:g7");
            window.key(Key::Enter);
        } else {
            window.click_cells(cells);
        }
        let game = window.session().play.game().history();
        assert!(game.moves().len() == 1 && game.start().legal_moves().contains(&game.moves()[0]), "{cells}");
        assert_eq!(game.position().count(Side::Dark), 1);
    }
}

#[test]
fn learn_has_only_the_pages_that_a_game_can_fill() {
    let mut window = Window::roomy(None);
    window.choose_rules(&["Czech"]);
    window.click("Learn");
    assert!(window.shows("Learn Czech draughts") && !window.shows("Puzzles") && !window.shows("Endings"));
    window.click("The rules");
    assert!(window.shows("A king jumps first") && window.shows("after 15 moves each"));
}

#[test]
fn a_game_of_other_rules_turns_the_window_to_them() {
    let mut window = Window::roomy(None);
    window.0.event(egui::Event::Paste("[GameType \"25\"] 1. c3-d4 f6-e5 *".into()));
    window.until(|window| window.session().mode() == Mode::Study || !window.session().notices.all().is_empty());
    assert_eq!(window.session().study.game.record().rules(), Rules::National(Russian));
    assert_eq!(window.rules(), Rules::National(Russian));
}

#[test]
fn whoever_starts_a_game_by_link_moves_first() {
    let mut window = Window::roomy(None);
    window.choose_rules(&["Italian"]);
    window.click("Opponent");
    window.click("A friend, by link");
    assert!(window.session().play.game().player() == Some(Side::Pale) && window.session().play.game().awaits_person());
}
