//! Study's tools for a collection, in the smallest window.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::{TempDir, tempdir};

use super::files::Dropped;
use super::*;

const GAMES: &str = "[Black \"Cy\"][White \"Bo\"] 1. 11-15 23-19 1-0\n\n\
                     [Black \"Ana\"][White \"Bo\"] 1. 11-15 22-18 0-1\n\n\
                     [Event \"A shot\"][FEN \"W:W22,30:B11,18\"] 0-1\n";

fn with_list() -> (Window, TempDir, PathBuf) {
    let home = tempdir().unwrap();
    let path = home.path().join("club.pdn");
    fs::write(&path, GAMES).unwrap();
    let mut window = Window::with_own_chooser(home.path());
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
    assert_eq!(fs::read_to_string(&path).unwrap(), GAMES.split_once("\n\n").unwrap().1);
    window.click("Add this game");
    window.until(|window| window.shows("3 of 3 games"));
    assert!(fs::read_to_string(&path).unwrap().ends_with("1. 11-15 23-19 *\n"));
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
    window.until(|window| window.shows("then "));
    window.click("Stop analysing");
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
    assert!(fs::read_to_string(home.path().join("club.pdn.html")).unwrap().contains("3 games"));

    window.press(Modifiers::COMMAND, Key::Num3);
    window.choose("More", "Diagram");
    window.click("SVG");
    window.key(Key::Enter);
    window.name_file(&path);
    assert!(fs::read_to_string(home.path().join("club.pdn.svg")).unwrap().starts_with("<svg"));
    assert_eq!(fs::read_to_string(path).unwrap(), GAMES);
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
    let mut window = Window::open(Some(home.path()));
    window.choose("File", "Open recent");
    window.click("club.pdn");
    window.until(|window| window.shows("3 of 3 games"));
}
