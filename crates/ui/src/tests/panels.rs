//! The settings, the questions, and Study.

use app::Mode;
use engine::{Level, Opponent};
use rules::GameKind::{Checkers, Konane};
use rules::{BoardSize, Removal, Rules, Side};
use store::Ending;
use store::settings::{Matchup, Theme};

use super::*;

impl Window {
    fn choose_opponent(&mut self, name: &str) {
        self.click("Opponent");
        self.click(name);
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.0.event(egui::Event::Paste(text.to_owned()));
        self.0.step();
        self.until(|window| window.session().study.file.loading().is_none());
    }

    fn studied_moves(&self) -> String {
        self.session().study.game.record().to_string().lines().last().unwrap().to_owned()
    }
}

#[test]
fn a_change_of_opponent_asks_only_once_the_player_has_moved() {
    let mut window = Window::open(None);
    window.click(Konane.title());
    window.choose_opponent("Two people");
    assert_eq!(window.session().play.game().opponent(), None);
    window.click_cells("d5");
    window.choose_opponent("Steady");
    window.click("Keep playing");
    assert_eq!((window.session().play.game().opponent(), window.session().moves().len()), (None, 1));
    window.choose_opponent("Steady");
    window.click("Start new game");
    assert_eq!(window.session().play.game().opponent(), Some(Opponent::Level(Level::Steady)));
    assert!(window.session().moves().is_empty());
}

#[test]
fn full_strength_and_a_custom_look_ahead_each_have_their_setting() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(900.0, 1100.0));
    window.click(Konane.title());
    window.choose_opponent("The whole ladder");
    window.control("Look-ahead").click_accesskit();
    window.settle();
    window.click("How far ahead");
    window.click("Looks 1 move ahead");
    assert_eq!(window.session().play.game().opponent(), Some(Opponent::LookAhead { plies: 1 }));
    window.choose_opponent("Full strength");
    window.click("Think time");
    window.click("About 0.5 s a move");
    let think = std::time::Duration::from_millis(500);
    assert_eq!(window.session().play.game().opponent(), Some(Opponent::FullStrength { think }));
}

#[test]
fn the_settings_panel_changes_the_board_and_the_theme() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(900.0, 1100.0));
    window.settle();
    window.click(Konane.title());
    window.click("Settings");
    window.click("Another size");
    window.control("Board width").set_value_accesskit(6.0);
    window.settle();
    window.click("Black first removes");
    window.click("Any stone");
    window.click("Light");
    let rules = Rules::Konane { size: BoardSize::new(6, 8).unwrap(), removal: Removal::Any };
    assert_eq!(window.session().play.game().record().rules(), rules);
    assert_eq!((window.session().settings.theme, window.0.ctx.theme()), (Theme::Light, egui::Theme::Light));
}

#[test]
fn the_settings_offer_only_labels_that_the_game_has_and_close_on_escape() {
    let mut window = Window::open(None);
    window.0.set_size(vec2(900.0, 1100.0));
    window.settle();
    window.click("Settings");
    assert!(window.shows("1–32"));
    window.click(Konane.title());
    assert!(!window.shows("1–32") && window.shows("Coordinates"));
    window.click("Opponent");
    for stays_open in [true, false] {
        window.key(Key::Escape);
        assert_eq!(window.0.state().settings_open, stays_open);
    }
}

#[test]
fn two_people_agree_a_draw_and_one_resigns() {
    let mut window = Window::at(Checkers, "B:W21-32:B1-12", Players::TwoPeople);
    window.click_cells("11 15");
    window.click("Offer draw");
    window.click("Accept");
    assert_eq!(window.session().play.game().ending(), Some(Ending::DrawAgreed));
    window.click("Undo");
    window.click("Resign");
    window.click("Resign game");
    assert!(window.shows("Dark wins") && window.shows("Pale resigned."));
}

/// The harness panics on a missing glyph or a control with no name.
#[test]
fn every_sheet_opens_in_both_games() {
    let mut window = Window::open(None);
    for game in GameKind::MAIN {
        window.click(game.title());
        for (modifiers, key, title) in [
            (Modifiers::NONE, Key::F1, "How to play "),
            (Modifiers::COMMAND, Key::Slash, "Type a move"),
            (Modifiers::COMMAND, Key::G, "Nothing here yet"),
        ] {
            window.press(modifiers, key);
            window.until(|window| window.shows(title));
            window.0.check_accessibility();
            window.key(Key::Escape);
            assert!(!window.shows(title));
        }
    }
}

#[test]
fn the_okina_takes_its_own_space() {
    let window = Window::open(None);
    for font in [egui::FontId::proportional(20.0), theme::bold_font(20.0)] {
        let layout = |text: &str| {
            window.0.ctx.fonts_mut(|fonts| fonts.layout_no_wrap(text.into(), font.clone(), egui::Color32::BLACK))
        };
        assert!(layout("ʻiliʻili").size().x > layout("iliili").size().x + 5.0);
    }
}

#[test]
fn a_game_is_stepped_through_and_a_variation_is_made_commented_promoted_and_deleted() {
    let mut window = Window::open(None);
    window.paste("1. 11-15 23-19 2. 8-11 22-17");
    let ply = |window: &Window| window.session().study.game.history().moves().len();
    window.key(Key::End);
    assert_eq!(ply(&window), 4);
    window.click("1. 23-19");
    window.key(Key::ArrowRight);
    assert_eq!(ply(&window), 3);
    window.click("Step back");
    assert_eq!(ply(&window), 2);
    window.click_cells("9 14");
    window.settle();
    assert_eq!(ply(&window), 3);
    window.click("Comment");
    window.write("Defiance");
    assert_eq!(window.studied_moves(), "1. 11-15 23-19 2. 8-11 (2. 9-14 {Defiance}) 2... 22-17 *");
    window.click("Promote line");
    window.click("2. 22-17");
    window.click("Delete line");
    assert_eq!(window.studied_moves(), "1. 11-15 23-19 2. 9-14 {Defiance} *");

    window.paste("1. 9-13");
    window.click("Cancel");
    assert!(window.studied_moves().contains("Defiance"));
}

#[test]
fn analysis_lists_proved_results_as_such() {
    let mut window = Window::open(None);
    window.paste("...../...../bw.w./...../..... b");
    window.click("Analyse");
    window.until(|window| window.shows("Proved results for Black"));
    assert!(window.shows("a3-e3, Win in 1") && window.shows("chances"));
}

#[test]
fn a_table_win_that_is_not_proved_is_put_in_words_and_not_as_a_number() {
    let best = engine::Score::of(engine::score::TABLE_WIN + 125);
    let texts = [best, -best].map(crate::panels::analysis::score_text);
    assert_eq!(texts, ["Should win", "Should lose"]);
}

#[test]
fn a_position_is_set_up_refused_while_impossible_and_played_on_from() {
    let mut window = Window::open(None);
    window.choose("Game", "Set up a position");
    window.click("Clear board");
    window.click_cells("30");
    assert!(window.shows("This cannot be played."));
    window.click("Done");
    window.click_cells("30 1");
    window.click("Dark");
    window.click("Pale king");
    window.click_cells("32");
    window.click("Done");
    assert_eq!(window.session().study.game.history().position().to_string(), "B:WK32:B1");

    window.choose("More", "Play on from here");
    window.click("Pale");
    window.click("Start");
    window.await_reply();
    let play = window.session().play.game();
    assert_eq!(
        (window.session().mode(), play.player(), play.history().moves().len()),
        (Mode::Play, Some(Side::Pale), 1)
    );
}

/// Prints the time to lay out, paint and tessellate a frame, which is all but the graphics driver's part.
#[test]
#[ignore = "a measurement: cargo test --release --lib frame_work -- --ignored --nocapture"]
fn frame_work() {
    use std::time::Instant;

    for size in [crate::shell::FIRST_WINDOW, vec2(1920.0, 1080.0), vec2(3840.0, 2160.0)] {
        let mut session = open(None);
        let rules = Rules::Konane { size: BoardSize::new(20, 20).unwrap(), removal: Removal::Centre };
        session.start(Matchup { rules, opponent: None, ..session.settings.matchup(Konane) });
        let (ctx, mut app) = (egui::Context::default(), App::new(session));
        theme::install(&ctx);
        let frame = |number: u32| {
            // A move every half second, so that most frames are in an animation.
            if number % 30 == 29 {
                app.session.play.make_move(app.session.play.game().history().position().legal_moves()[0]);
            }
            let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, size));
            let input = egui::RawInput { screen_rect, time: Some(f64::from(number) / 60.0), ..Default::default() };
            let start = Instant::now();
            let mut output = ctx.run_ui(input, |ui| super::frame(ui, &mut app));
            output.textures_delta.clear();
            std::hint::black_box(ctx.tessellate(output.shapes, 1.0));
            start.elapsed()
        };
        let mut times: Vec<_> = (0..1000).map(frame).collect();
        let first = times[0];
        times.sort();
        println!("20x20 in {size:?}: median {:.2?}, 9 in 10 within {:.2?}, first {first:.2?}", times[500], times[900]);
    }
}
