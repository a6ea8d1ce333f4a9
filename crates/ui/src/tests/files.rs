//! Opening, saving and copying, and My games.

use std::path::PathBuf;
use std::sync::Arc;

use rules::GameKind::Konane;

use super::*;

const GAMES: &str = "[Black \"Ana\"][White \"Bo\"][Event \"Spring\"] 1. 11-15 1-0\n\n\
                     [Black \"Bo\"][White \"Cy\"][Event \"Spring\"] 1. 9-14 0-1\n\n\
                     [Black \"Cy\"][White \"Bo\"][Event \"Autumn\"] 1. 10-15 1-0\n";

#[derive(Debug)]
pub(super) struct Dropped(pub PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        files().read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub(super) fn with_own_chooser(home: &Path) -> Window {
        let mut session = open(Some(home));
        session.settings.own_file_chooser = true;
        session.set_game(Konane);
        Window::on(session)
    }

    pub(super) fn name_file(&mut self, path: &Path) {
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.write(path.to_str().unwrap());
        self.key(Key::Enter);
        self.until(|window| !window.session().study.file.is_busy());
    }

    fn copied_by(&mut self, event: egui::Event) -> String {
        self.0.input_mut().events.push(event);
        self.0.step();
        match &self.0.output().platform_output.commands[..] {
            [egui::OutputCommand::CopyText(text)] => text.clone(),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_dropped_file_opens_as_a_list_to_search() {
    let folder = new_folder();
    let path = folder.join("club.pdn");
    write(&path, GAMES);
    let mut window = Window::open(None);
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    window.until(|window| window.shows("3 of 3 games"));
    window.write("cy");
    assert!(window.shows("2 of 3 games"));
    window.click("Result");
    window.click("Dark won");
    assert!(window.shows("1 of 3 games"));
    window.0.get_by_label_contains("Autumn").click();
    window.settle();
    assert!(window.shows("Cy – Bo") && !window.shows("of 3 games"));
}

#[test]
fn a_game_is_saved_and_opened_with_no_system_dialog() {
    let home = new_folder();
    let path = home.join("mine.konane");
    let mut window = Window::with_own_chooser(&home);
    window.click_cells("d5");
    window.await_reply();
    window.press(Modifiers::COMMAND, Key::S);
    window.name_file(&path.with_extension(""));
    assert_eq!(read(&path), window.session().play.game().to_record().to_string());

    window.press(Modifiers::COMMAND, Key::S);
    window.name_file(&path);
    assert!(window.shows("Replace that file"), "Enter alone must not replace a file");
    window.click("Close");

    window.press(Modifiers::COMMAND, Key::O);
    window.name_file(&path);
    window.until(|window| window.session().study.file.can_save());
    assert_eq!(*window.session().study.game.record(), window.session().play.game().to_record());
}

#[test]
fn what_is_copied_can_be_pasted() {
    let mut window = Window::open(None);
    window.await_reply();
    let played = window.session().play.game().clone();
    let (game, position) = (
        window.copied_by(egui::Event::Copy),
        window.copied_by(key_event(Modifiers::COMMAND | Modifiers::SHIFT, Key::C, true)),
    );
    window.paste(&game);
    assert_eq!(*window.session().study.game.record(), played.to_record());
    window.paste(&position);
    assert_eq!(window.session().study.game.record().start(), played.history().position());
}

#[test]
fn a_game_that_was_left_is_exported_resumed_and_deleted_from_my_games() {
    let home = new_folder();
    let mut window = Window::with_own_chooser(&home);
    window.click_cells("d5");
    window.await_reply();
    let moves = window.session().moves();
    let leave_and_list = |window: &mut Window| {
        window.click("New game");
        window.click("Start new game");
        window.press(Modifiers::COMMAND, Key::G);
        window.until(|window| window.shows("Kōnane 8x8, Easy-going, Unfinished"));
    };
    leave_and_list(&mut window);
    window.click("Export…");
    window.name_file(&home.join("out.konane"));
    assert!(read(home.join("out.konane")).contains("1. d5"));
    window.click("Resume");
    assert_eq!(window.session().moves(), moves);

    leave_and_list(&mut window);
    window.click("Delete");
    window.await_text("Deleted games (1)");
    assert!(!window.shows("Unfinished"));
    window.click("Deleted games (1)");
    window.click("Bring back");
    window.await_text("Resume");
    assert!(window.shows("Unfinished") && !window.shows("Deleted games"));
}

#[test]
fn edits_are_saved_from_the_question_and_the_next_game_can_be_saved_too() {
    let home = new_folder();
    let path = home.join("club.pdn");
    write(&path, GAMES);
    let mut window = Window::with_own_chooser(&home);
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
    window.until(|window| window.shows("3 of 3 games"));
    window.key(Key::Enter);
    assert!(window.shows("Ana – Bo"));
    window.click_cells("11 16");
    window.click("Games");
    window.0.get_by_label_contains("Autumn").click();
    window.settle();
    window.key(Key::Enter);
    window.until(|window| window.shows("Cy – Bo"));
    window.click_cells("12 16");
    window.press(Modifiers::COMMAND, Key::S);
    window.until(|window| !window.session().study.game.is_edited());
    let saved = read(&path);
    assert!(saved.contains("(1. 11-16)") && saved.contains("(1. 12-16)"), "{saved}");
}

#[test]
fn quitting_waits_for_a_game_with_no_file_to_be_saved() {
    let home = new_folder();
    let mut window = Window::with_own_chooser(&home);
    window.paste("1. 11-15");
    window.click_cells("9 14");
    window.press(Modifiers::COMMAND, Key::Q);
    window.click("Save");
    window.click("Close");
    assert!(window.shows("Save your changes?") && !window.0.state().may_close);
    window.click("Save");
    window.name_file(&home.join("mine.pdn"));
    window.until(|window| window.0.state().may_close);
    assert!(read(home.join("mine.pdn")).contains("9-14"));
}

#[test]
fn the_problem_report_has_the_game_and_nothing_personal() {
    let mut window = Window::open(None);
    window.paste("[Black \"Ana\"][Site \"Hilo\"][Date \"2020.01.02\"] 1. 11-15 {ask Bo} 23-19");
    window.key(Key::End);
    let report = crate::shell::report::problem_report(&window.0.ctx, window.session());
    for wanted in [env!("CARGO_PKG_VERSION"), std::env::consts::OS, "1. 11-15 23-19"] {
        assert!(report.contains(wanted), "{report}");
    }
    assert!(["Ana", "Hilo", "2020", "Bo", "/", "\\"].iter().all(|private| !report.contains(private)), "{report}");
    window.click("Help");
    let item = window.0.get_by_label_contains("Copy a problem report").rect().center();
    window.frame([egui::Event::PointerMoved(item), button_event(item, true)]);
    assert_eq!(window.copied_by(button_event(item, false)), report);
}

#[test]
fn a_position_being_set_up_is_asked_about_before_anything_replaces_it() {
    let mut window = Window::open(None);
    window.choose("Game", "Set up a position");
    window.click("Clear board");
    let replacements: [fn(&mut Window); 3] = [
        |window| window.press(Modifiers::COMMAND, Key::Q),
        |window| window.click(Konane.title()),
        |window| window.paste("1. 11-15"),
    ];
    for replace in replacements {
        replace(&mut window);
        window.settle();
        window.click("Keep it");
        assert!(window.session().study.has_unfinished_setup());
    }
    window.paste("1. 9-13");
    window.key(Key::Enter);
    assert!(window.session().study.has_unfinished_setup());
    window.paste("1. 9-13");
    window.click("Discard position");
    assert!(window.session().study.game.record().to_string().contains("9-13"));
}

#[test]
fn a_position_that_was_set_up_is_unsaved_work_when_it_is_done() {
    let mut window = Window::open(None);
    window.click(GameKind::Checkers.title());
    window.choose("Game", "Set up a position");
    window.click_cells("14");
    window.click_cells("9");
    window.click("Done");
    assert!(window.session().study.draft().is_some_and(|draft| draft.is_edited));
    window.press(Modifiers::COMMAND, Key::Q);
    assert!(window.shows("Save your changes?"));
}

#[test]
fn a_save_that_fails_at_quit_says_why_and_offers_another_name() {
    let home = new_folder();
    let (path, other) = (home.join("club.pdn"), home.join("Ana v J.Doe"));
    write(&path, "1. 11-15 *");
    let mut window = Window::with_own_chooser(&home);
    window.press(Modifiers::COMMAND, Key::O);
    window.name_file(&path);
    window.until(|window| window.session().study.file.can_save());
    window.click_cells("9 14");
    write(&path, "1. 10-15 *");
    window.press(Modifiers::COMMAND, Key::Q);
    window.click("Save");
    window.until(|window| window.shows("Save as…"));
    window.click("Save as…");
    window.name_file(&other);
    window.until(|window| window.0.state().may_close);
    assert!(read(other.with_added_extension("pdn")).contains("9-14"));
}

#[test]
fn quitting_with_a_move_unsaved_offers_another_place() {
    let (home, other) = (new_folder(), new_folder());
    write(home.join("playing"), "in the way");
    let mut window = Window::with_own_chooser(&home);
    window.click_cells("d5");
    window.press(Modifiers::COMMAND, Key::Q);
    window.until(|window| window.shows("Not everything is saved"));
    window.click("Save as…");
    window.name_file(&home.join("playing/game"));
    window.until(|window| window.shows("game.pdn: a file stands"));
    window.click("Save as…");
    window.name_file(&other.join("Ana v. Bo 2026.12.25"));
    window.until(|window| window.0.state().may_close);
    assert!(read(other.join("Ana v. Bo 2026.12.25.pdn")).contains("1. d5"));
}

#[test]
fn closing_a_minimised_window_brings_it_back_to_ask_about_edits() {
    let mut window = Window::open(None);
    window.paste("1. 11-15");
    window.click_cells("9 14");
    let mut input = egui::RawInput::default();
    let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
    (viewport.minimized, viewport.events) = (Some(true), vec![egui::ViewportEvent::Close]);
    let app = window.0.state_mut();
    let mut output = egui::Context::default().run_ui(input, |ui| app.work(ui.ctx()));
    output.textures_delta.clear();
    let asked = &output.viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(
        asked.contains(&egui::ViewportCommand::CancelClose) && asked.contains(&egui::ViewportCommand::Minimized(false))
    );
    window.settle();
    assert!(window.shows("Save your changes?"));
}

#[test]
fn a_huge_comment_is_kept_whole_and_only_its_start_is_shown() {
    let (mut window, huge) = (Window::open(None), "ō".repeat(2_500_000));
    window.paste(&format!("[Event \"{}\"] {{{huge}}} 1. 11-15", &huge[..60_000]));
    window.choose("More", "Game details");
    assert_eq!(window.0.query_all_by_label_contains("too long to edit here").count(), 2);
    assert!(!window.shows(&huge[..2_000]));
    window.key(Key::Escape);
    window.key(Key::End);
    window.click("Comment");
    window.paste(&huge);
    let record = window.session().study.game.record();
    assert_eq!([record.comment(record::NodeId::ROOT).len(), record.comment(record.end()).len()], [huge.len(), 0]);
    assert!(window.shows("too long to paste here"));
}

#[test]
fn a_file_or_a_paste_that_fits_several_rules_opens_by_the_ones_chosen() {
    const FLIGHT: &str = "[FEN \"W:WKa1:Bb8\"] 1. a1-h8";
    let path = new_folder().join("flight.pdn");
    write(&path, FLIGHT);
    let mut window = Window::open(None);
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    for choice in ["Brazilian", "Czech"] {
        window.until(|window| window.shows("Which rules?"));
        window.click(choice);
        window.until(|window| window.session().study.game.record().game().title() == choice);
        window.frame([egui::Event::Paste(FLIGHT.into())]);
    }
    window.until(|window| window.shows("Which rules?"));
    window.key(Key::Escape);
    assert!(!window.shows("Which rules?") && window.session().study.file.loading().is_none());
}
