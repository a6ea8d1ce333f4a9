//! A phone's window: every screen, a board of small cells under a finger, and going back.

use std::collections::HashSet;
use std::sync::Arc;

use app::Mode;
use app::testing::{EASY, against};
use egui::accesskit::{Action, ActionRequest, TreeId};
use egui::{Event, Rect, UiBuilder, Vec2, WidgetRect};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::GameKind::{Checkers, Konane};
use rules::{BoardSize, Removal, Rules, Side};
use store::settings::{Matchup, Rival, Speed};

use super::files::Dropped;
use super::*;
use crate::kit::screen::{FINGER, expect_touch};

const PHONE: Vec2 = vec2(390.0, 844.0);
const SMALL_PHONE: Vec2 = vec2(360.0, 640.0);

const GAMES: &str = "[Black \"Cy Longname-Withmore\"][White \"Bo\"][Event \"Spring open\"][Date \"1998.04.02\"] \
                     1. 11-15 23-19 {A quiet start} 2. 8-11 (2. 9-14) 22-17 1-0\n\n\
                     [Black \"Ana\"][White \"Bo\"] 1. 11-15 22-18 0-1\n\n\
                     [Event \"A shot\"][FEN \"W:W22,30:B11,18\"] 0-1\n";

const CONTROLS: [Role; 10] = [
    Role::DisclosureTriangle,
    Role::Button,
    Role::RadioButton,
    Role::CheckBox,
    Role::ComboBox,
    Role::Link,
    Role::Slider,
    Role::SpinButton,
    Role::TextInput,
    Role::MultilineTextInput,
];

impl Window {
    /// A touch screen of this size, without the harness's margin.
    fn phone(size: Vec2, mut session: Session) -> Window {
        session.settings.look.speed = Speed::Off;
        let set_up = |ctx: &egui::Context| {
            theme::install(ctx);
            expect_touch(ctx);
        };
        let edge_to_edge = |ui: &mut egui::Ui, app: &mut App| {
            frame(&mut ui.new_child(UiBuilder::new().max_rect(ui.content_rect())), app)
        };
        let builder = Harness::builder().with_size(size).with_context_setup(set_up);
        let mut window = Window(builder.build_ui_state(edge_to_edge, App::new(session)));
        window.settle();
        window
    }

    /// Scrolls to each control in turn, and touches it.
    #[track_caller]
    fn tap(&mut self, names: &[&str]) {
        for name in names {
            let is_named = |node: &Node| {
                let label = node.accesskit_node().label().unwrap_or_default();
                CONTROLS.contains(&node.accesskit_node().role())
                    && (label == *name || label.starts_with(&format!("{name},")))
            };
            let found = self.0.query_all_by_label_contains(name).rfind(is_named);
            let id = found.unwrap_or_else(|| panic!("there is no {name}")).accesskit_node().locate().0;
            let widget = self.widgets().into_iter().find(|widget| widget.id.accesskit_id() == id);
            let place = self.scroll_to(widget.unwrap_or_else(|| panic!("{name} is behind a sheet"))).center();
            self.touch(&[place], 0);
        }
    }

    fn tap_cells(&mut self, names: &str) {
        names.split(' ').for_each(|name| self.touch(&[self.cell(name).rect().center()], 0));
    }

    /// Those of the sheet in front, if there is one.
    fn widgets(&self) -> Vec<WidgetRect> {
        let sheet = self.0.ctx.memory(|memory| memory.top_modal_layer());
        self.0.ctx.viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers();
            let in_front = layers.filter(|(layer, _)| sheet.is_none_or(|sheet| sheet == **layer));
            in_front.flat_map(|(_, widgets)| widgets.to_vec()).collect()
        })
    }

    /// Returns the part of the widget that can then be touched.
    fn scroll_to(&mut self, widget: WidgetRect) -> Rect {
        let seen = |window: &Window| {
            let now = window.widgets().into_iter().find(|other| other.id == widget.id);
            now.map_or(Rect::NOTHING, |now| now.interact_rect.intersect(window.0.ctx.content_rect()))
        };
        if seen(self).height() < widget.rect.height() - 0.25 {
            let (target_node, target_tree) = (widget.id.accesskit_id(), TreeId::ROOT);
            let request = ActionRequest { action: Action::ScrollIntoView, target_node, target_tree, data: None };
            self.frame([Event::AccessKitActionRequest(request)]);
            self.0.run_steps(2);
        }
        seen(self)
    }

    /// Nothing is cut off at the sides, and each control has a name and can be brought under a finger.
    #[track_caller]
    fn check(&mut self, screen: &str) {
        self.settle();
        let (window, mut controls, mut faults) = (self.0.ctx.content_rect(), Vec::new(), Vec::new());
        let widgets = self.widgets();
        for node in self.0.query_all(by().predicate(|_| true)) {
            let (node, id) = (node.accesskit_node(), node.accesskit_node().locate().0);
            let Some(widget) = widgets.iter().find(|widget| widget.id.accesskit_id() == id) else { continue };
            let name = node.label().or(node.value()).unwrap_or_default();
            let is_control = CONTROLS.contains(&node.role());
            let is_inside = widget.rect.left() >= -0.5 && widget.rect.right() <= window.right() + 0.5;
            if !is_inside && (is_control || node.role() == Role::Label) {
                faults.push(format!("{name} is at {}", widget.rect));
            }
            let is_cell = node.role() == Role::Button && widget.sense.senses_drag();
            if is_control && node.label().is_none_or(|label| label.is_empty()) {
                faults.push(format!("a {:?} has no name", node.role()));
            }
            if is_control && !is_cell && !node.is_disabled() {
                controls.push((name, *widget));
            }
        }
        assert!(!controls.is_empty(), "{screen} has no controls");
        // From the bottom up, so that the screen is left at its top. A long list drops the rows that are out of view.
        for (name, widget) in controls.into_iter().rev() {
            let is_there = self.widgets().iter().any(|other| other.id == widget.id);
            let size = if is_there { self.scroll_to(widget).size() } else { widget.rect.size() };
            if size.min_elem() < FINGER - 0.5 {
                faults.push(format!("{name} has {size} to touch"));
            }
        }
        assert!(faults.is_empty(), "{screen} in {}: {faults:#?}", window.size());
    }

    /// Taps the controls, checks the screen that they lead to, and goes back from it.
    #[track_caller]
    fn visit(&mut self, names: &[&str]) {
        self.tap(names);
        self.check(&names.join(" > "));
        self.back();
    }

    fn can_go_back(&self) -> bool {
        self.0.state().can_go_back(&self.0.ctx)
    }

    #[track_caller]
    fn back(&mut self) {
        assert!(self.can_go_back());
        let ctx = self.0.ctx.clone();
        self.0.state_mut().go_back(&ctx);
        self.settle();
    }
}

/// Phones either way up, what a browser leaves of the smallest, and a tablet.
fn in_each_size(tour: fn(Vec2)) {
    for size in [PHONE, SMALL_PHONE, vec2(640.0, 360.0), vec2(360.0, 560.0), vec2(1024.0, 768.0)] {
        start_afresh();
        tour(size);
    }
}

impl Window {
    /// Chooses a command from the menu that holds it: a phone's only one, or this one of the menu bar.
    #[track_caller]
    fn command(&mut self, menu: &str, name: &str) {
        self.tap(&[if self.is_compact() { "Menu" } else { menu }, name]);
    }

    #[track_caller]
    fn visit_command(&mut self, menu: &str, name: &str) {
        self.command(menu, name);
        self.check(name);
        self.back();
    }

    fn is_compact(&self) -> bool {
        crate::kit::screen::Screen::of(&self.0.ctx).is_compact()
    }

    fn open_settings(&mut self) {
        self.tap(&["Menu", "Settings"][usize::from(!self.is_compact())..]);
    }
}

fn about_to_choose(size: Vec2, home: &Path) -> Window {
    let mut session = open(Some(home));
    session.play_at(Konane, &testing::stop_early().to_string(), against(EASY, Side::Dark));
    Window::phone(size, session)
}

#[test]
fn play_suits_a_finger() {
    in_each_size(|size| {
        let mut window = Window::phone(size, open(Some(&new_folder())));
        window.await_reply();
        window.check("a first game");
        if window.is_compact() {
            window.visit(&["Menu"]);
        }
        window.visit(&["Opponent"]);
        window.visit(&["Opponent", "The whole ladder"]);
        window.open_settings();
        window.check("Settings");
        window.visit(&["Opening"]);
        window.back();
        for name in ["How to play", "About Leapstone"] {
            window.visit_command("Help", name);
        }
        window.command("File", "Players…");
        window.until(|window| !window.session().player_list.as_ref().unwrap().is_busy());
        window.tap(&["Add…"]);
        window.check("a new player's name");
        window.write("Noa");
        window.tap(&["Add player"]);
        window.await_text("Play as Noa");
        window.check("two players");
        window.tap(&["Play as Noa"]);
        window.until(|window| window.session().play.player_name.as_deref() == Some("Noa"));
        window.await_reply();
        window.tap_cells("22 18");
        window.await_reply();
        window.command("File", "Copy game");
        window.check("a named player, and a toast");
        window.visit(&["New game"]);
        window.command("View", "Analysis");
        window.tap(&["Get help"]);
        window.await_text("depth");
        window.check("analysis in Play");

        let mut session = open(None);
        session.set_game(Konane);
        let mut window = Window::phone(size, session);
        window.tap(&["Board and colour", "Great board", "By hand", "Another size"]);
        window.check("board and colour");
        window.tap(&["Start a game"]);
        window.check("the two hands");
        window.tap(&["Left hand"]);
        window.until(|window| window.session().play.colour_draw().is_none());
        window.0.state_mut().session.notices.warn("The file that was chosen could not be read, because it has gone.");
        window.check("a warning over the great board");
        window.open_settings();
        window.check("Kōnane's settings");
    });
}

#[test]
fn the_coach_and_the_end_of_a_game_suit_a_finger() {
    in_each_size(|size| {
        let mut window = about_to_choose(size, &new_folder());
        window.0.state_mut().session.settings.safety_net = true;
        window.tap(&["Hint"]);
        window.await_text("framed piece");
        window.tap(&["Hint"]);
        window.check("a hint");
        window.tap(&["Show me"]);
        window.check("a line");
        window.tap(&["Leave the line"]);
        window.tap_cells("a1 a5");
        window.await_text("That looks like a mistake");
        window.check("the safety net");
        window.tap(&["Play on"]);
        window.await_text("One thing to work on");
        window.check("the result");
        window.tap(&["Review"]);
        window.await_text("You made one mistake.");
        window.check("the review");
        window.tap(&["Step through every move", "Step forward"]);
        window.check("any move");
        window.tap(&["What if?"]);
        window.check("what if");
        window.tap(&["Back to the review", "Summary", "Walk me through it"]);
        window.check("a moment");
        window.tap(&["Try again"]);
        window.tap_cells("a1 a3 a3");
        window.await_text("That is a good move.");
        window.check("another try");
        window.tap(&["Finish"]);
        window.check("the takeaway");
        window.tap(&["Play", "Rematch"]);
        window.command("File", "My games…");
        window.await_text("Export all…");
        window.check("My games");
        window.tap(&["Delete"]);
        window.await_text("Deleted games (1)");
        window.visit(&["Deleted games (1)"]);
    });
}

#[test]
fn learn_suits_a_finger() {
    in_each_size(|size| {
        let mut window = about_to_choose(size, &new_folder());
        window.tap_cells("a1 a5");
        window.await_text("One thing to work on");
        window.tap(&["Learn"]);
        window.await_text("Your mistakes: 1 ready");
        window.check("the overview");
        let open_page = |window: &mut Window, tile: &str| {
            if window.is_compact() && window.can_go_back() {
                window.tap(&["Back to Learn"]);
            } else if !window.is_compact() {
                window.tap(&["Overview"]);
            }
            let label =
                window.0.query_all_by_label_contains(tile).find(|node| node.accesskit_node().role() == Role::Button);
            let label = label.unwrap().accesskit_node().label().unwrap();
            window.tap(&[&label]);
            window.check(tile);
        };
        for page in ["Your progress", "Endings", "The rules", "A game of Hawaiʻi", "Your mistakes"] {
            open_page(&mut window, page);
        }
        window.tap(&["Try 1 card"]);
        window.check("a card");
        window.tap(&["Close the card"]);
        window.0.state_mut().session.set_game(Checkers);
        open_page(&mut window, "Puzzles");
        window.tap(&["Solve a puzzle"]);
        window.check("a puzzle");
        window.tap(&["Close the puzzle"]);
        open_page(&mut window, "The course");
        window.tap(&["Winning by a block", "Next move"]);
        window.check("a lesson that is shown");
        window.tap(&["Back a move", "Next move", "Now you try"]);
        window.tap_cells("6 2");
        window.await_text("Which square does the pale man need?");
        window.check("a wrong move");
    });
}

#[test]
fn study_suits_a_finger() {
    in_each_size(|size| {
        let (home, path) = (new_folder(), new_folder().join("club.pdn"));
        write(&path, GAMES);
        let mut window = Window::phone(size, open(Some(&home)));
        window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        window.await_text("Single Corner");
        window.check("a file's games");
        window.visit(&["Sort by"]);
        window.tap(&["Position", "An ending"]);
        window.check("a search for an ending");
        window.tap(&["Position", "Any position"]);
        window.visit(&["Delete game 2"]);
        window.tap(&["1  Cy Longname-Withmore – Bo", "Step forward", "Step forward"]);
        window.check("the moves");
        window.tap(&["Notes"]);
        window.check("the notes");
        window.tap(&["Comment"]);
        window.write(" indeed");
        window.check("writing a note");
        assert!(
            !window.is_compact() || window.control("Comment").rect().top() < 0.5 * size.y,
            "a keyboard would cover it"
        );
        window.tap(&["Done"]);
        assert_eq!(window.label_of("15"), "15: dark man, can move");
        window.tap(&["Moves"]);
        window.0.state_mut().session.study.game.undo();
        window.visit(&["More"]);
        for name in ["Play on from here…", "Game details…", "Diagram…", "Export…"] {
            window.visit(&["More", name]);
        }
        window.tap(&["Analyse"]);
        window.await_text("Add the line of");
        window.check("analysis");
        window.tap(&["Go to the start", "Explore"]);
        window.await_text("11-15, 2");
        window.check("the explorer");
        window.tap(&["11-15, 2", "22-18, 1"]);
        window.check("moves that are only looked at");
        window.tap(&["Back to game", "More", "Set up a position"]);
        window.check("setting up");
        window.tap(&["Cancel"]);
        window.command("Game", "Solve the file's problems");
        window.await_text("Pale to play and win.");
        window.check("a problem");
    });
}

#[test]
fn preparation_suits_a_finger() {
    in_each_size(|size| {
        let (mut session, path) = (open(None), new_folder().join("club.pdn"));
        write(&path, GAMES);
        session.set_mode(Mode::Study);
        session.study.add_to_library(path, false);
        let mut window = Window::phone(size, session);
        window.tap(&["More", "Repertoire…"]);
        window.await_text("Open one and play");
        window.check("the table of ballots");
        window.tap(&["Library…"]);
        window.check("the library's games");
        window.tap(&["Files"]);
        window.check("the library's files");
        window.tap(&["Close", "More", "Repertoire…", "From the start", "Explore"]);
        window.await_text("11-15, 2");
        window.check("the explorer's stars");
        window.tap(&["Add 11-15 to your repertoire as Dark", "Analyse"]);
        window.await_text("Add the line of");
        window.check("the stars of analysis");
        window.tap(&["More", "Drill"]);
        window.check("a drill");
        window.tap_cells("11 15");
        window.await_text("End of the line");
        window.check("the end of a line");
    });
}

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

#[test]
fn a_club_fits_a_phone() {
    let mut window = Window::phone(SMALL_PHONE, open(Some(&new_folder())));
    window.command("File", "Players…");
    window.tap(&["Club…"]);
    window.await_club();
    window.tap(&["Add names…", "The list"]);
    window.paste_for_club(super::club::CLASS);
    window.check("a list of names");
    window.tap(&["Add 16 players"]);
    window.await_club();
    let visit = |window: &mut Window, ways: &[&str]| {
        for way in ways {
            window.tap(&[way]);
            window.check(way);
        }
    };
    visit(&mut window, &["Print a board…", "Kōnane", "Back", "Tournaments", "New tournament…", "Pair round 1"]);
    let [dark, _] = window.open_pairs().remove(7);
    visit(&mut window, &[&format!("{dark} won"), "Standings", "Players", "Back", "Homework", "New homework…"]);
    assert_eq!(window.open_pairs().len(), 7);
    visit(
        &mut window,
        &["Set homework", "Link…", "Back", "Names…", "First player", "Close", "Learn", "Start homework"],
    );
}
