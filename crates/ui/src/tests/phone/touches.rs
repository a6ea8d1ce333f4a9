//! Long lists and small cells under a finger, and going back.

use super::*;

#[test]
fn a_long_list_opens_at_the_game_in_study_and_makes_only_the_rows_in_view() {
    let path = new_folder().join("many.pdn");
    write(&path, String::from_iter((1..=500).map(|game| format!("[Event \"Round {game}\"] 1. 11-15 *\n\n"))));
    let mut window = Window::phone(SMALL_PHONE, open(None));
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.await_text("500 of 500 games");
    assert!(window.shows("Round 1,") && !window.shows("Round 20,"));
    let session = &mut window.0.state_mut().session;
    session.study_opened(session.study.file.list().unwrap().open(399).unwrap());
    window.back();
    window.tap(&["More", "Games in the file…"]);
    let row = window.0.get_by_label_contains("400  Round 400,").rect();
    assert!(
        row.top() >= window.control("Close").rect().bottom() && row.bottom() <= window.control("New game").rect().top()
    );
}

fn on_the_great_board(size: Vec2) -> Window {
    let mut session = open(None);
    let rules = Rules::Konane { size: BoardSize::new(14, 17).unwrap(), removal: Removal::Centre };
    session.start(Matchup { rules, ..session.settings.matchup(Konane) }.against(Rival::Person));
    Window::phone(size, session)
}

#[test]
fn a_whole_game_on_the_great_board_is_played_by_touches_that_miss() {
    let (mut window, mut dice) = (on_the_great_board(SMALL_PHONE), StdRng::seed_from_u64(1));
    let (corner, side) = (window.cell("a1").rect().center(), window.cell("a1").rect().width());
    assert!(side < FINGER / 1.8);
    let (mut touches, mut misses) = (0, 0);
    while window.session().play.game().ending().is_none() {
        let game = window.session().play.game().history();
        let (chosen, ply) = (*game.position().legal_moves().choose(&mut dice).unwrap(), game.moves().len());
        let [from, to] = [chosen.from(), chosen.to()].map(|cell| {
            let error = 0.68 * side * Vec2::angled(dice.random_range(0.0..std::f32::consts::TAU));
            (touches, misses) = (touches + 1, misses + usize::from(error.abs().max_elem() > side / 2.0));
            corner + side * vec2(cell.file.into(), -f32::from(cell.rank)) + error
        });
        let mut stages =
            vec![(TouchPhase::Start, from), (TouchPhase::End, from), (TouchPhase::Start, to), (TouchPhase::End, to)];
        if chosen.is_capture() && from.distance(to) > side && dice.random_bool(0.3) {
            stages.splice(1..3, [(TouchPhase::Move, from.lerp(to, 0.5)), (TouchPhase::Move, to)]);
        }
        stages.into_iter().for_each(|(phase, place)| window.frame(touch_events(phase, place)));
        window.frame([]);
        // A touch between two choices plays nothing, and a better one follows.
        if window.shows("Tap nearer") {
            window.tap_cells(&chosen.to().to_string());
        }
        assert_eq!(window.session().play.game().history().moves().get(ply..), Some(&[chosen][..]));
    }
    assert!(touches > 200 && misses > touches / 2, "{misses} of {touches}");
}

#[test]
fn no_doubtful_touch_makes_a_move() {
    let mut window = on_the_great_board(SMALL_PHONE);
    let first = window.session().play.game().history().position().legal_moves()[0].from().to_string();
    window.tap_cells(&first);
    assert!(window.shows("Tap that stone again") && window.session().moves().is_empty());
    window.check("a stone to lift");
    window.tap_cells(&first);
    assert_eq!(window.session().moves(), [first]);

    let position =
        format!("{}bw.w........../{}............bw b", "............../".repeat(8), "............../".repeat(7));
    let mut session = open(None);
    session.play_at(Konane, &position, Players::TwoPeople);
    let mut window = Window::phone(SMALL_PHONE, session);
    let [stone, over, near, between, far] =
        ["a9", "b9", "c9", "d9", "e9"].map(|name| window.cell(name).rect().center());
    // A tap that slides towards the landing only lifts the stone.
    window.touch(&[stone.lerp(over, 0.6), over.lerp(near, 0.4)], 0);
    assert!(window.label_of("a9").ends_with("lifted"));
    window.touch(&[between], 0);
    assert!(window.shows("Tap nearer") && window.session().moves().is_empty());
    window.touch(&[far + vec2(20.0, 15.0)], 0);
    assert_eq!(window.session().moves(), ["a9-e9"]);
}

#[test]
fn a_finger_scrolls_a_page_and_presses_nothing_on_it() {
    let mut window = Window::phone(SMALL_PHONE, open(None));
    window.open_settings();
    let (before, settings) = (window.control("Sounds").rect().top(), window.session().settings.clone());
    let start = window.control("Dark").rect().center();
    window.touch(&[0.0, 40.0, 80.0, 120.0].map(|up| start - vec2(0.0, up)), 0);
    assert!(window.control("Sounds").rect().top() <= before - 80.0);
    assert!(window.session().settings == settings && window.session().moves().len() <= 1);
}

#[test]
fn the_board_is_as_wide_as_a_phone_and_a_toast_leaves_its_buttons_clear() {
    for size in [PHONE, SMALL_PHONE, vec2(390.0, 664.0), vec2(360.0, 560.0)] {
        let mut window = Window::phone(size, open(None));
        assert!(window.cell("1").rect().width() * 8.8 >= 0.92 * size.x, "{size}");
        let news = "Leapstone will quit once the export is done or stopped, and not a moment before then.";
        window.0.state_mut().session.notices.tell(news);
        window.settle();
        let toast = window.0.get(by().role(Role::Label).value(news)).rect();
        let undo = window.control("Undo").rect();
        assert!(window.0.ctx.content_rect().contains_rect(toast) && toast.bottom() < undo.top());
        assert!(undo.bottom() > size.y - 12.0);
    }
}

#[test]
fn going_back_closes_one_thing_at_a_time() {
    let windows = [Window::phone(PHONE, open(None)), Window::open(None)];
    for mut window in windows {
        window.await_reply();
        window.click_cells("22 18");
        window.await_reply();
        assert!(!window.can_go_back());
        window.press(Modifiers::COMMAND, Key::Comma);
        window.click("Opponent");
        window.back();
        assert!(!window.shows("The whole ladder") && window.0.state().settings_open);
        window.click("Opponent");
        window.click("Steady");
        assert!(window.shows("Start a new game?"));
        window.back();
        assert!(!window.shows("Start a new game?") && window.0.state().settings_open);
        window.back();
        assert!(!window.can_go_back() && window.session().moves().len() == 3);

        window.press(Modifiers::COMMAND, Key::Num3);
        window.choose("More", "Play on from here");
        window.click("Opponent");
        window.back();
        assert!(!window.shows("The whole ladder") && window.shows("Start"));
        window.back();
        assert!(!window.can_go_back() && window.session().mode() == Mode::Study);
    }
}

#[test]
fn going_back_closes_a_phones_lesson() {
    let mut window = Window::phone(PHONE, open(None));
    window.click("Learn");
    window.click("Start the lesson");
    assert!(window.session().learn.practice().is_some() && window.can_go_back());
    window.back();
    assert!(window.session().learn.practice().is_none() && !window.can_go_back());
}

#[test]
fn targets_grow_once_the_first_finger_has_lifted() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(1100.0, 800.0));
    window.settle();
    let heights =
        |window: &Window| HashSet::from(["Undo", "File"].map(|name| window.control(name).rect().height() >= FINGER));
    let place = window.control("Study").rect().center();
    window.frame(touch_events(TouchPhase::Start, place));
    window.settle();
    assert_eq!(heights(&window), HashSet::from([false]));
    window.frame(touch_events(TouchPhase::End, place));
    assert_eq!(window.session().mode(), Mode::Study);
    window.press(Modifiers::COMMAND, Key::Num1);
    assert_eq!(heights(&window), HashSet::from([true]));
}

/// A browser has no smallest size, and its keyboard may leave next to nothing of the page.
#[test]
fn a_window_below_the_smallest_is_still_drawn() {
    let mut window = Window::phone(PHONE, open(None));
    window.0.state_mut().session.notices.warn("A warning takes some of the room.");
    for key in [Key::Num2, Key::Num3, Key::Num1, Key::Comma, Key::G] {
        window.press(Modifiers::COMMAND, key);
        for size in [vec2(390.0, 200.0), vec2(640.0, 130.0), vec2(280.0, 400.0), PHONE] {
            window.0.set_size(size);
            window.settle();
            assert!(window.shows("A warning takes"), "{size}");
        }
    }
}
