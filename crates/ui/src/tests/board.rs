//! Whole games, and the faults that other programs shipped.

use app::testing::{EASY, ENDLESS, against, endless_konane};
use rules::GameKind::{Checkers, Konane};
use rules::{BoardSize, Cell, Move, Removal, Rules, Side};
use store::settings::Matchup;

use super::*;

const START: &str = "B:W21-32:B1-12";

impl Window {
    fn of_two(position: &str) -> Window {
        Window::at(Checkers, position, Players::TwoPeople)
    }

    /// Plays the game out against the computer, giving each of the player's moves to `enter`.
    fn play_out(&mut self, mut enter: impl FnMut(&mut Window, Move)) {
        self.await_reply();
        while self.session().play.game().ending().is_none() {
            let game = self.session().play.game().history();
            let (legal, ply) = (game.position().legal_moves(), game.moves().len());
            let chosen = legal[ply * 7 % legal.len()];
            enter(self, chosen);
            assert_eq!(self.session().play.game().history().moves().get(ply), Some(&chosen));
            self.await_reply();
        }
        let status = self.session().play.scene().status;
        assert!(self.shows(&status.headline) && self.announced().contains(&status.detail));
    }

    fn click_move(&mut self, chosen: Move) {
        let game = self.session().play.game().kind();
        cells_to_click(game, chosen).iter().for_each(|cell| self.click_cells(&game.cell_name(*cell)));
    }
}

#[test]
fn a_whole_game_of_each_is_played_by_clicking() {
    let mut window = Window::open(None);
    for game in GameKind::MAIN {
        window.click(game.title());
        window.play_out(Window::click_move);
        window.until(|window| window.shows("Rematch"));
        window.click("Rematch");
        assert_eq!((window.session().play.game().kind(), window.session().play.game().ending()), (*game, None));
    }
}

#[test]
fn a_whole_game_is_played_with_the_arrow_keys_and_enter() {
    let mut session = open(None);
    let rules = Rules::Konane { size: BoardSize::new(5, 4).unwrap(), removal: Removal::Any };
    session.start(Matchup { rules, ..session.settings.matchup(Konane) });
    let mut window = Window::on(session);
    window.key(Key::ArrowUp);
    let mut cursor = Cell::new(2, 2);
    window.play_out(|window, chosen| {
        for target in [chosen.from(), chosen.to()].into_iter().take(chosen.path().len()) {
            let sideways = if target.file < cursor.file { Key::ArrowLeft } else { Key::ArrowRight };
            let upwards = if target.rank < cursor.rank { Key::ArrowDown } else { Key::ArrowUp };
            (0..target.file.abs_diff(cursor.file)).for_each(|_| window.key(sideways));
            (0..target.rank.abs_diff(cursor.rank)).for_each(|_| window.key(upwards));
            cursor = target;
            assert!(window.cell(&target.to_string()).is_focused());
            window.key(Key::Enter);
        }
    });
}

#[test]
fn a_move_can_be_typed() {
    let mut window = Window::of_two(START);
    for text in ["11-14", "11-15"] {
        assert!(window.session().moves().is_empty());
        window.write(text);
        window.key(Key::Enter);
        assert_eq!(window.shows("11-14 is illegal here"), text == "11-14");
    }
    assert!(window.announced().contains("Dark played 11 to 15."));
}

#[test]
fn a_move_can_be_typed_with_a_space_or_no_dash() {
    let mut window = Window::of_two(START);
    // An arrow gives the board the focus, where Space would choose a square.
    window.key(Key::ArrowUp);
    for text in ["1115", "2217", "8", "2319"] {
        window.write(text);
        if text == "8" {
            window.frame(vec![key_event(Modifiers::NONE, Key::Space, true), egui::Event::Text(" ".into())]);
            window.write("11");
            assert!(window.shows("8 11   Press Enter"));
        }
        window.key(Key::Enter);
    }
    assert_eq!(window.session().moves(), ["11-15", "22-17", "8-11", "23-19"]);
}

#[test]
fn moves_typed_ahead_are_played_in_turn_and_an_undo_drops_them() {
    let typed = |moves: &[&str]| -> Vec<egui::Event> {
        let enter = |pressed| key_event(Modifiers::NONE, Key::Enter, pressed);
        moves.iter().flat_map(|text| [egui::Event::Text(text.to_string()), enter(true), enter(false)]).collect()
    };
    let mut window = Window::at(Checkers, "B:W32:B1,2", against(EASY, Side::Dark));
    window.frame(typed(&["1-5", "2-6"]));
    window.frame(typed(&["5-9"]));
    window.until(|window| window.session().moves().len() == 6);
    assert!(window.session().moves().iter().step_by(2).eq(["1-5", "2-6", "5-9"]));

    let mut window = Window::at(Checkers, "B:W22-32:B2-12", against(ENDLESS, Side::Dark));
    window.frame(typed(&["11-15", "9-13"]));
    window.settle();
    assert!(window.shows("9-13 will be played on your turn"));
    window.click("Undo");
    assert!(window.session().moves().is_empty());
}

#[test]
fn a_piece_can_be_dragged_and_a_drop_off_the_board_puts_it_back() {
    let mut window = Window::of_two(START);
    window.drag("11", Pos2::new(600.0, 200.0));
    assert_eq!(window.label_of("11"), "11: dark man, can move");
    window.drag("11", window.cell("15").rect().center());
    assert_eq!(window.session().moves(), ["11-15"]);
}

#[test]
fn a_forced_jump_is_marked_and_another_piece_says_why_it_cannot_move() {
    let mut window = Window::of_two("B:W18,32:B4,15");
    assert!(window.shows("A jump must be taken"));
    assert_eq!([window.label_of("15"), window.label_of("4")], ["15: dark man, can move", "4: dark man"]);
    window.click_cells("4");
    assert!(window.shows("A jump must be taken. You can change that under Settings > Rules."));
    window.click_cells("16");
    assert!(window.shows("A jump must be taken."), "the move's second click leaves the reason in sight");
    window.click_cells("15 19");
    assert!(window.shows("That piece can jump") && window.session().moves().is_empty());
    window.click_cells("15 22");
    assert_eq!(window.session().moves(), ["15x22"]);
}

#[test]
fn no_other_piece_moves_in_the_middle_of_a_chain() {
    let mut window = Window::of_two("B:W6,14,15,23:B1,11");
    window.click_cells("1 10 11 18");
    assert!(window.shows("Finish this jump first") && window.session().moves().is_empty());
    window.click_cells("19 26");
    assert_eq!(window.session().moves(), ["1x10x19x26"]);
}

#[test]
fn a_lifted_piece_and_a_half_entered_chain_can_be_put_back() {
    let ways: [fn(&mut Window, &str); 3] = [
        |window, head| window.click_cells(head),
        |window, _| window.key(Key::Escape),
        |window, _| {
            window.cell("30").click_secondary();
            window.settle();
        },
    ];
    let mut window = Window::of_two("B:W6,14,15,23:B1,11");
    for put_back in ways {
        for (entered, head) in [("1", "1"), ("1 10", "10")] {
            window.click_cells(entered);
            assert!(window.label_of(head).ends_with("lifted"));
            put_back(&mut window, head);
            assert!(!window.shows("lifted") && window.session().moves().is_empty());
        }
    }
}

#[test]
fn a_chain_is_entered_by_its_end_and_the_player_chooses_between_routes() {
    for (position, clicks, played) in [
        ("B:W6,14,15,23:B1,11", "1 26", "1x10x19x26"),
        ("B:W6,7,14,15:B2", "2 18 9", "2x9x18"),
        ("B:W6,7,14,15:B2", "2 18 11", "2x11x18"),
        ("B:W14,15,22,23:BK10", "10 19 10", "10x19x26x17x10"),
    ] {
        let mut window = Window::of_two(position);
        window.click_cells(clicks);
        assert_eq!(window.session().moves(), [played]);
    }
}

#[test]
fn every_stopping_point_of_a_konane_chain_is_offered() {
    for stop in ["c3", "e3"] {
        let mut window = Window::at(Konane, "...../...../bw.w./...../...wb b", Players::TwoPeople);
        window.click_cells("a3");
        assert_eq!(window.0.query_all_by_label_contains("can be reached").count(), 2);
        window.click_cells(stop);
        assert_eq!(window.session().moves(), [format!("a3-{stop}")]);
    }
}

#[test]
fn a_move_is_animated_and_then_the_window_rests() {
    let mut window = Window::of_two("B:W6,14,15,23:B1,11");
    window.click_cells("1 26");
    assert!(window.0.state().play.board.is_animating());
    window.0.run_steps(4);
    window.0.run();
    assert!(!window.0.state().play.board.is_animating());
}

#[test]
fn undo_and_redo_work_after_the_player_wins() {
    let mut window = Window::at(Checkers, "W:W22:B18", against(EASY, Side::Pale));
    window.click_cells("22 15");
    assert!(window.shows("You win!") && window.shows("Easy-going has no pieces left."));
    window.click_cells("15 11");
    window.click("Undo");
    assert!(window.shows("Your move") && window.session().moves().is_empty());
    window.click("Redo");
    assert!(window.shows("You win!"));
}

#[test]
fn the_window_answers_while_the_computer_thinks() {
    let mut session = open(None);
    session.start(endless_konane());
    let mut window = Window::on(session);
    window.click_cells("d5 d4");
    assert!(window.shows("is thinking") && window.session().moves() == ["d5"]);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(window.shows("Your move") && window.session().moves().is_empty());
}

#[test]
fn a_computer_that_fails_says_so_and_can_be_asked_again() {
    let mut session = open(None);
    session.break_engine();
    let mut window = Window::on(session);
    window.until(|window| window.shows("a loose cog"));
    window.0.state_mut().session.mend_engine();
    window.click("Ask the computer again");
    window.await_reply();
    assert_eq!(window.session().moves().len(), 1);
}

#[test]
fn the_players_side_is_at_the_bottom_until_the_board_is_flipped() {
    let is_pale_below = |window: &Window| window.cell("32").rect().top() > window.cell("1").rect().top();
    assert!(is_pale_below(&Window::open(None)));
    let mut window = Window::at(Checkers, START, against(EASY, Side::Dark));
    assert!(!is_pale_below(&window));
    window.press(Modifiers::COMMAND, Key::R);
    assert!(is_pale_below(&window));
}

#[test]
fn every_cell_of_any_board_is_labelled_and_inside_the_smallest_window() {
    for (width, height) in [(4, 4), (20, 20), (4, 20), (20, 4), (14, 17)] {
        let size = BoardSize::new(width, height).unwrap();
        let mut session = open(None);
        session.start(Matchup {
            rules: Rules::Konane { size, removal: Removal::Centre },
            ..session.settings.matchup(Konane)
        });
        let window = Window::on(session);
        let cells: Vec<Node> = window.0.query_all(by().role(Role::Button).label_contains(" stone")).collect();
        assert_eq!(cells.len(), size.area());
        let stage = window.0.ctx.content_rect().with_max_x(window.control("Undo").rect().left());
        assert!(cells.iter().all(|cell| stage.contains_rect(cell.rect()) && cell.rect().width() >= 16.0));
    }
}
