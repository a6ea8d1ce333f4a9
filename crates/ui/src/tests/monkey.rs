//! A monkey at the window: seeded clicks, touches and keys, with the games checked after each.
//!
//! The dice also say when the jobs run, so a seed gives the same run every time.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use app::Mode;
use app::play::Hand;
use egui::{Event, Id, LayerId, Order, Rect, Vec2};
use engine::{Level, Opponent, Tables};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::Rules;
use rules::{Cell, History, Move, Position};

use super::*;
use crate::kit::screen::Screen;
use crate::panels::command::Command;
use crate::shell::SMALLEST_WINDOW;

/// After this many actions, the game in play must show that it can go on.
const ACTIONS_BETWEEN_PROOFS: usize = 100;

const PHONES: [Vec2; 5] =
    [vec2(390.0, 844.0), vec2(360.0, 560.0), vec2(640.0, 360.0), vec2(844.0, 390.0), SMALLEST_WINDOW];

const KEYS: [Key; 12] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::Enter,
    Key::Enter,
    Key::Space,
    Key::Escape,
    Key::Tab,
    Key::Home,
    Key::End,
    Key::Backspace,
];

const TEXTS: [&str; 10] = [
    "11-15",
    "d5",
    "} {\"ō\\",
    "W:WK5,K10,30:BK1,14,15",
    "B:W19,27:B15",
    "bwbw/w..b/bwbw/wbwb b",
    "1. 11-15 23-19 (1... 22-18 {a trade} 2. 15x22) 2. 8-11 1-32",
    "[Black \"Ana\"] 1. 11-15 1-0\n\n[Black \"Bo\"] 1. 9-14 22-18 0-1",
    "[FEN \"W:W32,K26:BK28,19\"] 0-1 [FEN \"B:WK30,12:B13,5\"] 0-1 [FEN \"W:W22:B9,18\"] 22x15 *",
    "[Variant \"Konane\"][FEN \"bwbw/w..b/bwbw/wbwb b\"] 1-0 [Variant \"Konane\"] 1. d5 d4 0-1",
];

/// The window with no screen reader's tree, which would be most of the cost of a frame.
struct BareWindow {
    ctx: egui::Context,
    app: App,
    size: Vec2,
    time: f64,
}

impl BareWindow {
    fn open(home: Option<&Path>, tables: &Tables) -> BareWindow {
        let session = Session::open(app::Platform { tables: tables.clone(), ..platform(home) }, 7);
        let mut window =
            BareWindow { ctx: egui::Context::default(), app: App::new(session), size: SMALLEST_WIDE, time: 0.0 };
        theme::install(&window.ctx);
        window.settle();
        window
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.time += 0.2;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size / self.ctx.zoom_factor()));
        let input = egui::RawInput { screen_rect, events, time: Some(self.time), ..Default::default() };
        self.ctx.run_ui(input, |ui| frame(ui, &mut self.app)).textures_delta.clear();
    }

    fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(Vec::new()));
    }

    /// Lets the session run, without the cost of drawing it.
    fn until(&mut self, done: impl Fn(&Session) -> bool) {
        wait(|| {
            self.time += 1.0;
            self.app.session.tick(Duration::from_secs_f64(self.time));
            done(&self.app.session)
        });
        self.settle();
    }
}

struct Monkey {
    window: BareWindow,
    /// Shared by the windows, so that a restart need not build them again.
    tables: Tables,
    home: std::path::PathBuf,
    dice: StdRng,
    actions: usize,
    latest: VecDeque<String>,
    /// The games that have passed the check: in play, and on the board.
    checked: [Option<History>; 2],
    /// How often each thing was seen, to show that the monkey gets around.
    seen: BTreeMap<String, usize>,
}

impl Monkey {
    fn new(seed: u64) -> Monkey {
        start_afresh();
        let home = new_folder();
        let tables = Tables::in_memory();
        let (window, dice) = (BareWindow::open(Some(&home), &tables), StdRng::seed_from_u64(seed));
        Monkey {
            window,
            tables,
            home,
            dice,
            actions: 0,
            latest: VecDeque::new(),
            checked: [None, None],
            seen: BTreeMap::new(),
        }
    }

    fn app(&mut self) -> &mut App {
        &mut self.window.app
    }

    fn count(&mut self, thing: impl Into<String>) {
        *self.seen.entry(thing.into()).or_default() += 1;
    }

    /// One action: a frame for each list of events, and one for the window to answer.
    fn act(&mut self, name: String, frames: impl IntoIterator<Item = Vec<Event>>) {
        self.latest.push_back(format!("{}: {name}", self.actions));
        self.latest.drain(..self.latest.len().saturating_sub(30));
        for events in frames.into_iter().chain([Vec::new()]) {
            // It may not open the system's file dialog, nor spend minutes on endgame tables.
            self.app().session.settings.own_file_chooser = true;
            self.window.frame(events);
            self.app().session.tables.cancel();
            if self.dice.random_bool(0.3) {
                step_jobs();
            }
        }
        self.actions += 1;
        self.check();
    }

    /// One touch changes the layout until the next launch, so a wide window is left to the mouse until then.
    fn has_finger(&self) -> bool {
        Screen::of(&self.window.ctx).suits_fingers()
    }

    fn click(&mut self, place: Pos2) {
        if self.has_finger() && self.dice.random_bool(0.5) {
            self.act(
                format!("tap {place}"),
                [TouchPhase::Start, TouchPhase::End].map(|phase| touch_events(phase, place)),
            );
        } else {
            let events = vec![Event::PointerMoved(place), button_event(place, true), button_event(place, false)];
            self.act(format!("click {place}"), [events]);
        }
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        let events = [true, false].map(|pressed| key_event(modifiers, key, pressed));
        self.act(format!("press {modifiers:?} {key:?}"), [events.to_vec()]);
    }

    /// A place on a control: mostly one of the sheet or menu in front, and seldom a cell of the board.
    fn some_place(&mut self) -> Pos2 {
        let ctx = self.window.ctx.clone();
        let modal = ctx.memory(|memory| memory.top_modal_layer());
        let is_menu = |layer: &LayerId| layer.order == Order::Foreground && Some(*layer) != modal;
        let shown = ctx.viewport(|viewport| viewport.prev_pass.widgets.layer_ids().collect::<Vec<_>>());
        let menu =
            ctx.memory(|memory| memory.layer_ids().filter(|layer| is_menu(layer) && shown.contains(layer)).last());
        let card = shown.iter().copied().find(|layer| layer.order == Order::Middle && self.dice.random());
        let front = menu.filter(|_| ctx.any_popup_open()).or(modal).or(card).unwrap_or(LayerId::background());
        let controls: Vec<Rect> = ctx.viewport(|viewport| {
            let usable = viewport.prev_pass.widgets.get_layer(front).filter(|widget| widget.enabled);
            let is_control = |widget: &&egui::WidgetRect| {
                let is_cell = widget.sense.senses_drag() && (widget.rect.width() - widget.rect.height()).abs() < 0.1;
                widget.sense.interactive() && widget.interact_rect.is_positive() && !is_cell
            };
            usable.filter(is_control).map(|widget| widget.interact_rect).collect()
        });
        let control = controls.choose(&mut self.dice).filter(|_| self.dice.random_bool(0.85));
        control.unwrap_or(&ctx.content_rect()).lerp_inside([self.dice.random(), self.dice.random()])
    }

    fn place_of(&self, cell: Cell) -> Option<Pos2> {
        let session = &self.window.app.session;
        let board = match session.mode() {
            Mode::Play => "play",
            Mode::Study if session.drill().is_none() && session.study.problems.solving.is_none() => "study",
            Mode::Study => "retry",
            Mode::Learn => "learn",
        };
        let id = Id::unique(("board", board)).with(cell);
        self.window.ctx.viewport(|viewport| Some(viewport.prev_pass.widgets.get(id)?.rect.center()))
    }

    /// Clicks out a legal move on whichever board is shown.
    fn click_move(&mut self) -> Option<Move> {
        let position = *self.window.app.session.game_on_board().position();
        let chosen = *position.legal_moves().choose(&mut self.dice)?;
        for cell in &cells_to_click(position.game(), chosen) {
            self.click(self.place_of(*cell)?);
        }
        // A finger confirms that it has hit the right one of a board's small stones.
        if chosen.is_removal() && *self.window.app.session.game_on_board().position() == position {
            self.click(self.place_of(chosen.from())?);
        }
        Some(chosen)
    }

    fn do_something(&mut self) {
        if self.app().is_choosing_file() {
            return self.answer_chooser();
        }
        if self.app().may_close || self.dice.random_bool(0.001) {
            return self.restart();
        }
        if self.dice.random_bool(0.01) {
            return self.open_collection();
        }
        let is_covered = self.window.ctx.memory(|memory| memory.top_modal_layer().is_some());
        if !is_covered && self.dice.random_bool(0.01) {
            return self.change_rules();
        }
        match self.dice.random_range(if is_covered || self.window.ctx.any_popup_open() { 30 } else { 0 }..100) {
            0 => _ = (0..40).all(|_| self.click_move().is_some() && self.await_computer()),
            1..30 => _ = self.click_move(),
            30..68 => {
                let place = self.some_place();
                self.click(place);
            }
            68..72 => {
                let (from, to) = (self.some_place(), self.some_place());
                let end = if self.dice.random_bool(0.9) { TouchPhase::End } else { TouchPhase::Cancel };
                let stages = [(TouchPhase::Start, from), (TouchPhase::Move, to), (end, to)];
                let mut frames = stages.map(|(phase, at)| touch_events(phase, at));
                if !self.has_finger() {
                    frames.iter_mut().for_each(|events| events.retain(|event| !matches!(event, Event::Touch { .. })));
                }
                self.act(format!("drag {from} to {to}, {end:?}"), frames);
            }
            72 => {
                self.window.app.go_back(&self.window.ctx);
                self.act("go back".to_owned(), []);
            }
            73..82 => {
                let key = *KEYS.choose(&mut self.dice).unwrap();
                self.press(Modifiers::NONE, key);
            }
            82..86 => self.press(Modifiers::COMMAND, Key::Z),
            86..94 => {
                let keys = Command::WITH_SHORTCUTS.choose(&mut self.dice).unwrap().shortcut().unwrap();
                self.press(keys.modifiers, keys.logical_key);
            }
            94..97 => {
                let text = TEXTS.choose(&mut self.dice).unwrap().to_string();
                let event = if self.dice.random() { Event::Text(text) } else { Event::Paste(text) };
                self.act(format!("{event:?}"), [vec![event]]);
            }
            97..99 => {
                let (place, delta) = (self.some_place(), vec2(0.0, self.dice.random_range(-600.0..400.0)));
                let (unit, phase, source) =
                    (egui::MouseWheelUnit::Point, TouchPhase::Move, egui::MouseWheelSource::Wheel);
                let wheel = Event::MouseWheel { unit, delta, phase, source, modifiers: Modifiers::NONE };
                self.act(format!("scroll {delta} at {place}"), [vec![Event::PointerMoved(place), wheel]]);
            }
            _ => {
                let size = vec2(self.dice.random_range(640.0..1300.0), self.dice.random_range(480.0..1000.0)).round();
                let size = if self.dice.random() { *PHONES.choose(&mut self.dice).unwrap() } else { size };
                self.window.size = size;
                self.act(format!("resize to {size}"), []);
            }
        }
    }

    /// Chance would seldom name a file, so it names one, or gives up.
    fn answer_chooser(&mut self) {
        self.window.settle();
        if self.window.ctx.text_edit_focused() && self.dice.random() {
            let path = self.home.join(format!("{}.pdn", self.dice.random_range(0..20)));
            self.press(Modifiers::COMMAND, Key::A);
            self.act(format!("type {path:?}"), [vec![Event::Text(path.to_str().unwrap().to_owned())]]);
            self.press(Modifiers::NONE, Key::Enter);
        }
        self.press(Modifiers::NONE, Key::Escape);
    }

    /// Opens the sheet of rules with some already picked, and mostly takes them.
    fn change_rules(&mut self) {
        let rules = match GameKind::ALL.choose(&mut self.dice).unwrap() {
            GameKind::Konane => Rules::Checkers,
            GameKind::House => *Vec::from_iter(Rules::all_draughts()).choose(&mut self.dice).unwrap(),
            kind => kind.standard_rules(),
        };
        self.app().ask_for_rules(rules);
        self.act(format!("pick {rules:?}"), [Vec::new()]);
        if self.dice.random_bool(0.8) {
            self.press(Modifiers::NONE, Key::Enter);
        }
    }

    /// Chance alone would seldom lead to a file of many games, on which so much of Study depends.
    fn open_collection(&mut self) {
        let path = self.home.join("club.pdn");
        if !files().exists(&path) {
            write(&path, TEXTS[7..].join("\n"));
        }
        self.app().session.set_mode(Mode::Study);
        self.app().session.study.file.read(path.clone());
        self.window.until(|session| session.study.file.loading().is_none());
        self.act("open club.pdn".to_owned(), []);
        let games = store::open_collection(&files(), &path, &rules::Stop::new(), |_| {}).unwrap();
        assert!(games.summaries().all(|game| !game.is_faulty));
    }

    fn restart(&mut self) {
        let left = self.window.app.session.play.game().clone();
        self.app().session.close();
        // The first window must let go of its files before the second looks at them.
        self.window = BareWindow::open(None, &self.tables);
        self.window = BareWindow::open(Some(&self.home), &self.tables);
        let (before, after) = (left.history().moves(), self.window.app.session.play.game().history().moves());
        assert!(after.starts_with(before) || !left.has_begun(), "the game in play did not come back");
        self.count("restarts");
    }

    fn check(&mut self) {
        let session = &self.window.app.session;
        let (play, study) = (session.play.game(), &session.study.game);
        for (game, checked) in [play.history(), session.game_on_board()].into_iter().zip(&mut self.checked) {
            if checked.as_ref() != Some(game) {
                let replay = |position: Position, played: &Move| {
                    assert!(position.legal_moves().contains(played), "{played} is illegal in {position}");
                    position.play(played).unwrap()
                };
                assert_eq!(game.moves().iter().fold(*game.start(), replay), *game.position());
                assert_eq!(game.position().to_setup().check().as_ref(), Ok(game.position()));
                *checked = Some(game.clone());
            }
        }
        assert_eq!(play.record().position(play.at()), play.history().position());
        let mut looked_at = study.looked_at().iter();
        let shown = looked_at.try_fold(*study.record().position(study.at()), |position, step| position.play(step));
        assert_eq!(shown.as_ref(), Some(study.history().position()));
        assert!(play.ending().is_some() || !play.history().position().legal_moves().is_empty());
        // A panic in a job arrives as a notice.
        let faults =
            ["could not answer", "failed", "could not be built", "could not be saved", "unknown fault", "damaged"];
        let notices = session.notices.all();
        assert!(!notices.iter().any(|notice| faults.iter().any(|fault| notice.text.contains(fault))), "{notices:?}");

        let mut things = vec![format!("{:?}, {}", session.mode(), session.game_on_board().position().game())];
        for (thing, is_seen) in [
            ("a game that is over", play.ending().is_some()),
            ("a result on the board", session.play.is_result_shown()),
            ("a named player", session.play.player_name.is_some()),
            ("an exercise", session.drill().is_some()),
            ("a review", session.study.reviewing().is_some()),
            ("a set-up", session.study.setting_up.is_some()),
            ("analysis", session.analysis().is_some_and(|analysis| analysis.is_on)),
            ("the explorer", session.study.explorer.exploration().is_some()),
            ("a problem", session.study.problems.solving.is_some()),
            ("the engine playing both sides", session.study.is_playing_out()),
            ("a collection in a file", session.study.file.list().is_some_and(|list| list.path().is_some())),
            ("a file under review", session.study.file.review().is_some()),
            ("an export", session.study.file.export.is_some()),
            ("a compact window", Screen::of(&self.window.ctx).is_compact()),
            ("a touch screen", Screen::of(&self.window.ctx).is_touched),
            ("other rules", !GameKind::MAIN.contains(&play.kind())),
            ("the settings", self.window.app.settings_open),
        ] {
            things.extend(is_seen.then(|| thing.to_owned()));
        }
        things.into_iter().for_each(|thing| self.count(thing));
        self.app().sounds.clear();
    }

    /// Waits for an opponent that is quick, and sees that a slow one has been asked. Says whether it is a person's turn.
    fn await_computer(&mut self) -> bool {
        // The others, and the safety net, take long enough that they are waited for only now and then.
        let is_patient = self.dice.random_bool(0.01);
        let is_quick = match self.window.app.session.play.game().opponent() {
            Some(Opponent::Level(level)) => level == Level::EasyGoing || is_patient,
            Some(Opponent::LookAhead { plies }) => plies <= 2,
            other => other.is_none(),
        };
        let is_settled = |session: &Session| {
            let is_waiting = session.mode() == Mode::Play && session.play.game().awaits_computer();
            let is_at_work = !is_quick && session.play.is_thinking() || !is_patient && session.play.is_checking_move();
            !is_waiting || session.play.colour_draw().is_some() || session.play.caught_blunder().is_some() || is_at_work
        };
        self.window.until(is_settled);
        self.window.app.session.play.game().awaits_person()
    }

    /// Whatever state the window is in, Escape and Ctrl+1 lead to a game in which the side to move can move.
    fn prove_play_goes_on(&mut self) {
        let is_clear = |monkey: &mut Monkey| {
            let (ctx, app) = (&monkey.window.ctx, &monkey.window.app);
            !ctx.any_popup_open() && !crate::kit::popup::is_sheet_open(ctx) && !app.is_covered()
        };
        self.window.until(|session| {
            session.study.file.loading().is_none()
                && session.study.file.export.is_none()
                && !session.study.file.is_busy()
                && session.persistence.has_unsaved().is_some()
        });
        for attempt in 0.. {
            assert!(attempt < 8, "Escape does not close what is open");
            self.press(Modifiers::NONE, Key::Escape);
            if is_clear(self) {
                break;
            }
        }
        self.press(Modifiers::COMMAND, Key::Num1);
        self.press(Modifiers::NONE, Key::Escape);
        self.window.settle();
        assert_eq!(self.window.app.session.mode(), Mode::Play);
        if self.window.app.session.play.game().ending().is_some() {
            self.press(Modifiers::COMMAND, Key::N);
        }
        self.app().session.play.pick_hand(Hand::Left);
        self.window.until(|session| session.play.colour_draw().is_none());
        if self.await_computer() && self.window.app.session.play.demos.shown().is_none() {
            self.window.settle();
            let ply = self.window.app.session.play.game().history().moves().len();
            let chosen = self.click_move().expect("the board has no move to click");
            assert_eq!(self.window.app.session.play.game().history().moves().get(ply), Some(&chosen));
            self.await_computer();
            self.count("proofs that play goes on");
        }
    }

    fn run(&mut self, actions: usize) {
        while self.actions < actions {
            let next_proof = self.actions + ACTIONS_BETWEEN_PROOFS;
            while self.actions < next_proof {
                self.do_something();
            }
            self.prove_play_goes_on();
            if self.actions / 5_000 > (next_proof - ACTIONS_BETWEEN_PROOFS) / 5_000 {
                println!("{} actions", self.actions);
            }
        }
    }
}

impl Drop for Monkey {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The monkey's last actions: {:#?}", self.latest);
        }
    }
}

#[test]
fn a_monkey_finds_no_panic_illegal_position_or_stuck_turn() {
    let number = |name: &str, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let mut monkey = Monkey::new(number("LEAPSTONE_MONKEY_SEED", 1));
    monkey.run(number("LEAPSTONE_MONKEY_ACTIONS", 2_000) as usize);
    println!("{} actions: {:#?}", monkey.actions, monkey.seen);
    assert!(
        ["proofs that play goes on", "a compact window", "other rules"]
            .iter()
            .all(|thing| monkey.seen.contains_key(*thing))
    );
}

#[test]
fn a_seed_gives_the_same_run_again() {
    let [first, second] = [(); 2].map(|()| {
        let mut monkey = Monkey::new(2);
        monkey.run(300);
        let session = &monkey.window.app.session;
        (monkey.latest.clone(), monkey.seen.clone(), session.moves(), session.study.game.record().to_string())
    });
    assert_eq!(first, second);
}
