//! A tour of every screen, on a phone.

use super::*;

const GAMES: &str = "[Black \"Cy Longname-Withmore\"][White \"Bo\"][Event \"Spring open\"][Date \"1998.04.02\"] \
                     1. 11-15 23-19 {A quiet start} 2. 8-11 (2. 9-14) 22-17 1-0\n\n\
                     [Black \"Ana\"][White \"Bo\"] 1. 11-15 22-18 0-1\n\n\
                     [Event \"A shot\"][FEN \"W:W22,30:B11,18\"] 0-1\n";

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
fn a_club_fits_a_phone() {
    let mut window = Window::phone(SMALL_PHONE, open(Some(&new_folder())));
    window.command("File", "Players…");
    window.tap(&["Club…"]);
    window.await_club();
    window.tap(&["Add names…", "The list"]);
    window.paste_for_club(crate::tests::club::CLASS);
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
