//! Touch, zoom, contrast, stillness, and the keys of each system.

use app::Mode;
use rules::GameKind::Checkers;
use store::settings::{Speed, Zoom};

use super::*;

fn of_two() -> Window {
    Window::at(Checkers, "B:W21-32:B1-12", Players::TwoPeople)
}

impl Window {
    /// A finger comes down on the first place, rests for so many frames, and lifts at the last place.
    pub(super) fn touch(&mut self, places: &[Pos2], rest: usize) {
        self.frame(touch_events(TouchPhase::Start, places[0]));
        self.0.run_steps(rest);
        places[1..].iter().for_each(|place| self.frame(touch_events(TouchPhase::Move, *place)));
        self.frame(touch_events(TouchPhase::End, places[places.len() - 1]));
        self.settle();
    }
}

#[test]
fn a_finger_taps_and_drags_however_long_it_rests() {
    for rest in [0, 12] {
        let mut window = of_two();
        crate::kit::screen::expect_touch(&window.0.ctx);
        window.settle();
        let [from, to, other, reply, landing] =
            ["11", "15", "9", "22", "18"].map(|name| window.cell(name).rect().center());
        for place in [other, other, from, to] {
            window.touch(&[place], rest);
        }
        window.touch(&[reply, reply.lerp(landing, 0.5), landing], rest);
        assert_eq!(window.session().moves(), ["11-15", "22-18"]);
        window.touch(&[window.control("Undo").rect().center()], rest);
        assert_eq!(window.session().moves(), ["11-15"]);
    }
}

#[test]
fn zoom_goes_as_far_as_the_window_has_room_for_and_is_remembered() {
    let home = new_folder();
    let mut window = Window::open(Some(&home));
    window.press(Modifiers::COMMAND, Key::Plus);
    assert!(window.shows("Make the window larger") && window.0.ctx.zoom_factor() == 1.0);
    window.0.set_size(vec2(1000.0, 720.0));
    window.settle();
    for key in [Key::Plus, Key::Equals, Key::Plus, Key::Plus, Key::Plus, Key::Minus] {
        window.press(Modifiers::COMMAND, key);
    }
    window.settle();
    assert_eq!((window.0.ctx.zoom_factor(), window.session().settings.window), (1.25, Some([1000.0, 720.0])));
    drop(window);

    let mut window = Window::open(Some(&home));
    window.settle();
    assert_eq!(window.0.ctx.zoom_factor(), 1.0);
    window.0.set_size(vec2(1000.0, 720.0));
    window.settle();
    assert_eq!(window.0.ctx.zoom_factor(), 1.25);
    window.press(Modifiers::COMMAND, Key::Num0);
    assert_eq!(window.session().settings.zoom, Zoom::ACTUAL_SIZE);
    assert_eq!([0, 120, 9000].map(|percent| Zoom::from(percent).factor()), [0.8, 1.25, 3.0]);
}

#[test]
fn with_animation_off_nothing_moves() {
    let mut window = of_two();
    window.0.state_mut().session.settings.look.speed = Speed::Off;
    window.click_cells("11");
    window.cell("15").click();
    window.0.step();
    window.0.step();
    assert_eq!((window.session().moves().len(), window.0.state().play.board.is_animating()), (1, false));
    assert_eq!(window.0.ctx.global_style().animation_time, 0.0);
}

#[test]
fn shortcuts_are_named_as_the_keyboard_prints_them() {
    let mut window = of_two();
    window.press(Modifiers::COMMAND, Key::Slash);
    window.settle();
    assert!(["+/", "+,", "Page Up", "Page Down"].iter().all(|keys| window.shows(keys)));
}

#[test]
fn a_mac_has_its_shortcuts_on_cmd() {
    let mut window = of_two();
    window.0.ctx.set_os(egui::os::OperatingSystem::Mac);
    window.press(Modifiers::CTRL, Key::Num3);
    assert_eq!(window.session().mode(), Mode::Play);
    let cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
    window.press(cmd, Key::Num3);
    assert_eq!(window.session().mode(), Mode::Study);
    window.press(cmd, Key::Slash);
    window.settle();
    assert!((window.shows("Cmd+") || window.shows("⌘")) && !window.shows("Ctrl+Z"));
}

#[test]
fn a_mac_minimises_on_cmd_m_and_closes_on_cmd_w_as_its_button_does() {
    use egui::os::OperatingSystem::{Mac, Windows};
    for (system, keys) in [(Windows, Modifiers::CTRL), (Mac, Modifiers::MAC_CMD)] {
        let (mut window, keys) = (Window::open(None), keys | Modifiers::COMMAND);
        window.0.ctx.set_os(system);
        window.paste("1. 11-15");
        window.click_cells("9 14");
        window.frame([key_event(keys, Key::M, true)]);
        let asked = &window.0.output().viewport_output[&egui::ViewportId::ROOT].commands;
        assert_eq!(asked.contains(&egui::ViewportCommand::Minimized(true)), system == Mac);
        window.press(keys, Key::W);
        window.settle();
        assert_eq!((window.shows("Save your changes?"), window.0.state().may_close), (system == Mac, false));
    }
    let mut window = of_two();
    window.0.ctx.set_os(Mac);
    window.choose("Help", "About Leapstone");
    window.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::W);
    window.until(|window| window.0.state().may_close);
}

#[test]
fn the_theme_is_light_where_the_system_names_none() {
    let mut window = of_two();
    window.0.input_mut().system_theme = None;
    window.settle();
    assert_eq!(window.0.ctx.theme(), egui::Theme::Light);
    window.0.input_mut().system_theme = Some(egui::Theme::Dark);
    window.0.step();
    assert_eq!(window.0.ctx.theme(), egui::Theme::Dark);
}

#[test]
fn enter_presses_a_sheets_main_button_unless_another_has_the_keyboard() {
    let mut window = of_two();
    window.click_cells("11 15");
    window.click("Resign");
    window.control("Keep playing").focus();
    window.settle();
    window.key(Key::Enter);
    assert!(window.session().play.game().ending().is_none() && !window.shows("Resign this game?"));
    window.control("Resign").focus();
    window.settle();
    window.key(Key::Enter);
    window.settle();
    assert!(window.shows("Resign this game?"));
    window.key(Key::Enter);
    assert!(window.session().play.game().ending().is_none() && !window.shows("Resign this game?"));

    window.choose("Help", "About Leapstone");
    window.click("Fonts and libraries");
    assert!(window.shows(env!("CARGO_PKG_VERSION")) && window.shows("Noto Sans"));
    window.key(Key::Enter);
    assert!(!window.shows("Noto Sans"));
}
