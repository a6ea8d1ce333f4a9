//! The window, driven by clicks and keys through its accessibility tree.

mod access;
mod board;
mod club;
mod coaching;
mod files;
mod learn;
mod monkey;
mod panels;
mod people;
mod phone;
mod play;
mod preparation;
mod rules_of_play;
mod sounds;
mod study;

use std::path::Path;

use app::Session;
use app::testing::{files, new_folder, open, platform, read, start_afresh, step_jobs, wait, write};
use egui::{Key, Modifiers, Pos2, Role, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_kittest::{Harness, Node};
use rules::{Cell, GameKind, Move};
use store::Players;

use super::kit::screen::SMALLEST_WIDE;
use super::kit::theme;
use super::shell::app::App;

fn key_event(modifiers: Modifiers, key: Key, pressed: bool) -> egui::Event {
    egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }
}

/// What the window's toolkit makes of a finger: the touch, and a pointer that is gone once the finger lifts.
fn touch_events(phase: TouchPhase, pos: Pos2) -> Vec<egui::Event> {
    let touch = egui::Event::Touch { device_id: egui::TouchDeviceId(1), id: egui::TouchId(1), phase, pos, force: None };
    match phase {
        TouchPhase::Start => vec![touch, egui::Event::PointerMoved(pos), button_event(pos, true)],
        TouchPhase::Move => vec![touch, egui::Event::PointerMoved(pos)],
        TouchPhase::End => vec![touch, button_event(pos, false), egui::Event::PointerGone],
        TouchPhase::Cancel => vec![touch, egui::Event::PointerGone],
    }
}

fn button_event(pos: Pos2, pressed: bool) -> egui::Event {
    egui::Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

/// A Kōnane chain may stop at any landing, so only its end is clicked.
fn cells_to_click(game: GameKind, chosen: Move) -> Vec<Cell> {
    if game == GameKind::Konane && chosen.is_capture() {
        vec![chosen.from(), chosen.to()]
    } else {
        chosen.path().to_vec()
    }
}

/// What eframe has the app do for each frame.
fn frame(ui: &mut egui::Ui, app: &mut App) {
    app.work(&ui.ctx().clone());
    app.show(ui);
}

struct Window(Harness<'static, App>);

impl Drop for Window {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let texts = self.0.query_all(by().include_labels()).map(|node| node.accesskit_node());
            eprintln!("It shows {:?}", Vec::from_iter(texts.filter_map(|node| node.label().or(node.value()))));
        }
    }
}

impl Window {
    /// The smallest wide window, on a session that stores in `home` or nowhere.
    fn open(home: Option<&Path>) -> Window {
        Window::on(open(home))
    }

    fn on(session: Session) -> Window {
        let builder = Harness::builder().with_size(SMALLEST_WIDE + vec2(16.0, 16.0));
        Window(builder.with_context_setup(theme::install).build_ui_state(frame, App::new(session)))
    }

    fn at(game: GameKind, position: &str, players: Players) -> Window {
        let mut session = open(None);
        session.play_at(game, position, players);
        Window::on(session)
    }

    fn session(&self) -> &Session {
        &self.0.state().session
    }

    /// One frame with all of these events.
    fn frame(&mut self, events: impl IntoIterator<Item = egui::Event>) {
        self.0.input_mut().events.extend(events);
        self.0.step();
    }

    /// Opens a menu, and clicks the item whose name starts so.
    #[track_caller]
    fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.0.get_by_label_contains(item).click();
        self.settle();
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Window) -> bool) {
        wait(|| {
            self.0.step();
            done(self)
        });
        self.settle();
    }

    fn await_reply(&mut self) {
        self.until(|window| !window.session().play.game().awaits_computer());
    }

    /// The frontmost control of this name.
    #[track_caller]
    fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let is_control = |node: &Node| !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun);
        self.0.query_all_by_label(name).rfind(is_control).unwrap_or_else(|| panic!("there is no {name}"))
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.control(name).click();
        self.settle();
    }

    #[track_caller]
    fn cell(&self, name: &str) -> Node<'_> {
        let start = format!("{name}: ");
        let is_cell = move |label: String| label.starts_with(&start);
        self.0.get(by().role(Role::Button).predicate(move |node| node.label().is_some_and(&is_cell)))
    }

    #[track_caller]
    fn label_of(&self, cell: &str) -> String {
        self.cell(cell).accesskit_node().label().unwrap()
    }

    #[track_caller]
    fn click_cells(&mut self, names: &str) {
        for name in names.split(' ') {
            self.cell(name).click();
            self.0.run_steps(2);
        }
    }

    fn drag(&mut self, from: &str, to: Pos2) {
        let from = self.cell(from).rect().center();
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.hover_at(from.lerp(to, 0.5));
        self.0.hover_at(to);
        self.0.drop_at(to);
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(2);
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn write(&mut self, text: &str) {
        self.0.event(egui::Event::Text(text.to_owned()));
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// All that screen readers are told.
    fn announced(&self) -> String {
        self.0
            .query_all_by_role(Role::Status)
            .filter_map(|node| node.accesskit_node().label())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
