//! Study's tools for a collection, in the smallest window.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::Dropped;
use super::*;

const GAMES: &str = "[Black \"Cy\"][White \"Bo\"] 1. 11-15 23-19 1-0\n\n\
                     [Black \"Ana\"][White \"Bo\"] 1. 11-15 22-18 0-1\n\n\
                     [Event \"A shot\"][FEN \"W:W22,30:B11,18\"] 0-1\n";

fn with_list() -> (Window, std::path::PathBuf, PathBuf) {
    let home = new_folder();
    let path = home.join("club.pdn");
    write(&path, GAMES);
    let mut window = Window::with_own_chooser(&home);
    window.0.input_mut().dropped_files.push(Arc::new(Dropped(path.clone())));
    window.until(|window| window.shows("Single Corner"));
    (window, home, path)
}

#[test]
fn the_list_is_sorted_paged_through_added_to_and_deleted_from() {
    let (mut window, _home, path) = with_list();
    window.click("Sort by Dark");
    window.0.get_by_label_contains("Ana").click();
    window.settle();
    window.key(Key::PageDown);
    assert!(window.shows("Cy – Bo") && window.shows("Game 1 of 3"));

    window.click("Games");
    window.click("Delete game 1");
    window.click("Delete game");
    window.until(|window| window.shows("2 of 2 games"));
    assert_eq!(read(&path), GAMES.split_once("\n\n").unwrap().1);
    window.click("Add this game");
    window.until(|window| window.shows("3 of 3 games"));
    assert!(read(&path).ends_with("1. 11-15 23-19 *\n"));
}

#[test]
fn the_explorer_plays_a_move_and_opens_a_game_there() {
    let (mut window, _home, _) = with_list();
    window.key(Key::Enter);
    window.click("Explore");
    window.0.get_by_label_contains("11-15, 2").click();
    window.settle();
    assert_eq!(window.session().study.game.history().moves().len(), 1);
    assert!(window.shows("22-18, 1") && window.shows("23-19, 1"));
}

#[test]
fn a_problem_is_solved_on_the_board() {
    let (mut window, _home, _) = with_list();
    window.click("Solve");
    window.until(|window| window.shows("Pale to play and win."));
    window.click_cells("22 15 8");
    window.until(|window| window.shows("1 of 1 solved"));
    window.click("Finish");
    assert!(window.session().study.solving().is_none());
}

#[test]
fn pointing_at_a_move_of_a_line_shows_it_and_the_line_goes_into_the_game() {
    let (mut window, _home, _) = with_list();
    window.key(Key::Enter);
    window.click("Analyse");
    window.control("Stop analysing");
    window.until(|window| window.shows("then "));
    let study = &window.session().study;
    let line = study.analysis.of(study.game.history()).unwrap().lines()[0].moves.clone();
    window.0.get_all_by_label(&format!("then {}", line[1])).next().unwrap().hover();
    window.settle();
    assert!(window.shows(&format!("After {}", line[1])));
    window.click(&format!("Add the line of {} to the game", line[0]));
    assert!(window.session().study.game.record().to_string().contains("at depth"));
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.session().study.game.is_edited());
}

#[test]
fn a_diagram_or_a_page_is_never_written_over_a_file_of_games() {
    let (mut window, home, path) = with_list();
    window.click("Export…");
    window.click("Save…");
    window.name_file(&path);
    window.until(|window| window.session().study.exporting().is_none());
    assert!(read(home.join("club.pdn.html")).contains("3 games"));

    window.press(Modifiers::COMMAND, Key::Num3);
    window.choose("More", "Diagram");
    window.click("SVG");
    window.key(Key::Enter);
    window.name_file(&path);
    assert!(read(home.join("club.pdn.svg")).starts_with("<svg"));
    assert_eq!(read(path), GAMES);
}

#[test]
fn a_drop_down_opens_in_front_of_its_sheet_every_time() {
    let (mut window, _home, _) = with_list();
    for (choice, count) in [("Dark won", "1 of 3 games"), ("Pale won", "2 of 3 games")] {
        window.click("Result");
        window.click(choice);
        assert!(window.shows(count));
        window.click("Close");
        window.press(Modifiers::COMMAND, Key::L);
        window.settle();
    }
}

#[test]
fn the_last_file_is_offered_at_the_next_launch() {
    let (mut window, home, _) = with_list();
    window.0.state_mut().session.close();
    let mut window = Window::open(Some(&home));
    window.choose("File", "Open recent");
    window.click("club.pdn");
    window.until(|window| window.shows("3 of 3 games"));
}

#[test]
fn clicks_in_the_explorer_and_in_analysis_only_look() {
    let (mut window, _home, _) = with_list();
    window.key(Key::Enter);
    window.click("Explore");
    for row in ["11-15, 2", "22-18, 1"] {
        window.0.get_by_label_contains(row).click();
        window.settle();
    }
    window.click("Analyse");
    window.control("Stop analysing");
    window.until(|window| window.shows("then "));
    window.0.get_all_by_label_contains("then ").next().unwrap().click();
    window.settle();
    let study = &window.session().study;
    assert_eq!((study.game.history().moves().len(), study.draft().is_some()), (4, false));
    window.key(Key::ArrowLeft);
    window.click("Add to game");
    assert!(window.session().study.game.record().to_string().contains("(1... 22-18 2. 15x22)"));
    window.press(Modifiers::COMMAND, Key::Z);

    window.click("Explore");
    window.0.get_by_label_contains("22-18, 1").click();
    window.settle();
    window.key(Key::PageDown);
    assert!(window.shows("Ana – Bo") && !window.shows("Save your changes?"));
}

#[test]
fn enter_deletes_no_game_and_undo_brings_one_back() {
    let (mut window, _home, path) = with_list();
    window.key(Key::Enter);
    window.click("Games");
    window.click("Delete game 1");
    window.key(Key::Enter);
    assert!(!window.shows("Delete this game?") && !window.session().study.is_busy());
    assert_eq!(read(&path), GAMES);
    let undoings: [fn(&mut Window); 3] = [
        |window| window.click("Undo deleting game 1"),
        |window| window.press(Modifiers::COMMAND, Key::Z),
        |window| {
            window.click("Close");
            window.press(Modifiers::COMMAND, Key::Z);
        },
    ];
    for undo in undoings {
        window.click("Delete game 1");
        window.click("Delete game");
        window.until(|window| window.shows("2 of 2 games"));
        undo(&mut window);
        window.until(|window| window.shows("Game 1 of 3"));
        assert_eq!(read(&path), GAMES);
    }
}

#[test]
fn the_newest_refusal_is_the_one_in_sight() {
    let (mut window, home, path) = with_list();
    window.click("Close");
    for (name, earlier) in [("one.pdn", 0), ("two.pdn", 1), ("one.pdn", 1)] {
        window.0.state_mut().session.study.read_file(home.join(name));
        window.until(|window| window.session().study.loading().is_none());
        assert!(window.announced().contains(name) && window.0.query_all_by_label_contains(name).count() > 1);
        assert_eq!(usize::from(window.shows("(1 earlier)")), earlier);
    }

    window.press(Modifiers::COMMAND, Key::L);
    window.key(Key::Enter);
    window.click("Games");
    write(&path, "1. 12-16 *");
    window.click("Delete game 1");
    window.click("Delete game");
    window.until(|window| window.shows("has changed since"));
    let is_label = |node: &Node| node.accesskit_node().role() == Role::Label;
    let refusal = window.0.query_all_by_label_contains("has changed since").find(is_label).unwrap().rect();
    let (close, search) = (window.control("Close").rect(), window.control("Player").rect());
    assert!(close.bottom() <= refusal.top() && refusal.bottom() <= search.top(), "it is on the list's sheet");
    assert!(window.control("Solve").rect().bottom() < window.0.ctx.content_rect().bottom());
}

#[test]
fn a_game_that_is_saved_onto_a_file_can_be_added_to_it() {
    let home = new_folder();
    let path = home.join("first.pdn");
    write(&path, "1. 12-16 *\n");
    let mut window = Window::with_own_chooser(&home);
    window.paste("1. 11-15");
    window.press(Modifiers::COMMAND, Key::S);
    window.name_file(&path);
    window.click("Add to that file");
    window.until(|window| window.shows("Game 2 of 2"));
    assert!(read(path).starts_with("1. 12-16 *\n"));
}

#[test]
fn the_coachs_notes_name_the_sides_as_the_rest_of_study_does() {
    let mut window = Window::open(None);
    window.paste("11-15 {This lets White win in two moves. A better move was 9-14.}");
    window.key(Key::End);
    let comment = |window: &Window| window.control("Comment").accesskit_node().value().unwrap();
    assert!(window.shows("Pale to move") && comment(&window).contains("lets Pale") && !window.shows("lets White"));
    window.choose("View", "Say Black and White");
    assert!(window.shows("White to move") && comment(&window).contains("lets White") && !window.shows("lets Pale"));
    assert!(!window.session().study.game.is_edited());
}

#[test]
fn a_comment_after_a_variation_is_edited_in_its_place() {
    let mut window = Window::open(None);
    window.paste("1. 11-15 (1. 9-14 22-18) {Both hold} 23-19 *");
    let game = &mut window.0.state_mut().session.study.game;
    let end =
        game.record().nodes().find(|at| game.record().played(*at).is_some_and(|step| step.to_string() == "22-18"));
    game.go_to(end.unwrap());
    window.settle();
    window.click("Comment after the line");
    window.press(Modifiers::COMMAND, Key::End);
    window.write(" well");
    assert!(window.session().study.game.record().to_string().contains(") {Both hold well}"));
}
