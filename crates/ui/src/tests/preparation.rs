//! The desk, the repertoire and the library, in a wide window.

use app::Mode;

use super::*;

const GAMES: &str = "[Black \"Cy\"][White \"Bo\"] 1. 11-15 23-19 2. 8-11 22-17 3. 4-8 1-0\n\n\
                     [Black \"Bo\"][White \"Cy\"] 1. 11-15 23-19 2. 8-11 27-23 3. 4-8 1-0\n";

fn desk() -> Window {
    let mut session = open(None);
    session.settings.own_file_chooser = true;
    session.set_mode(Mode::Study);
    let builder = Harness::builder().with_size(vec2(1100.0, 760.0)).with_context_setup(theme::install);
    Window(builder.build_ui_state(frame, App::new(session)))
}

#[test]
fn a_ballot_is_prepared_from_the_library_and_drilled() {
    let (mut window, path) = (desk(), new_folder().join("club.pdn"));
    write(&path, GAMES);
    window.choose("File", "Library…");
    window.click("Add a file…");
    window.name_file(&path);
    window.until(|window| window.shows("2 games"));
    window.click("Games");
    window.write("Cy lost");
    assert!(window.shows("1 of 2 games"));
    window.click("Close");

    window.choose("File", "Repertoire…");
    window.write("11-15 23-19 8-11");
    assert!(window.shows("2… 22-17 (1 game)"));
    window.key(Key::Enter);
    window.click("Explore");
    window.click("Analyse");
    assert!(window.shows("Stop analysing") && window.shows("22-17, 1") && window.shows("Comment"), "all are in sight");
    window.click("Analyse");
    window.click("No answer to 2… 22-17 (1 game)");
    window.click("Add 4-8 to your repertoire as Dark");
    assert!(window.shows("1 position prepared · 1 due") && window.shows("No answer to 2… 27-23"));
    assert!(!window.shows("Not saved"));

    window.click("Drill");
    window.click_cells("9 13");
    window.settle();
    assert!(window.shows("That is not in your lines."));
    window.click("Try again");
    window.click_cells("4 8");
    window.settle();
    assert!(window.shows("0 due · 0 right · 1 missed") && window.shows("End of the line"));
}

#[test]
fn a_score_sheet_is_typed_in_one_run() {
    let mut window = desk();
    window.choose("File", "Blank game");
    window.write("11-15 22-18 15x22 25x18 8-11 29-25 4-8 25-22 ");
    window.0.run_steps(16);
    assert_eq!(window.session().study.game.history().moves().len(), 8);
}

#[test]
fn the_move_list_has_whole_comments_and_a_menu() {
    let mut window = desk();
    window.paste(&format!("1. 11-15 {{{}The end.}} 23-19 2. 8-11 *", "A long remark. ".repeat(60)));
    assert!(window.0.get_by_label_contains("The end.").rect().height() > 200.0);
    window.control("1. 11-15").click_secondary();
    window.settle();
    assert!(window.session().study.prepared_side().is_none() && window.shows("Mark 11-15"));
    window.click("Add line to repertoire as Pale");
    let study = &window.session().study;
    assert!(study.prepared_at(study.game.at()).unwrap().note.ends_with("The end."));
    window.control("1. 11-15").click_secondary();
    window.settle();
    window.click("Delete from this move on");
    assert!(window.session().study.game.record().is_empty());
}
