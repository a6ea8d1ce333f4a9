//! Learn's pages, and the ways between a game, a lesson, a puzzle and a card.

use app::learn::{Activity, Subject};
use coach::lessons::Course;

use super::coaching::about_to_choose;
use super::*;

#[test]
fn a_puzzle_is_solved_explained_and_counted() {
    let mut window = Window::open(None);
    for name in ["Learn", "Puzzles", "Solve a puzzle"] {
        window.click(name);
    }
    let Subject::Puzzle { puzzle, .. } = window.session().learn.practice().unwrap().subject else { panic!() };
    for right in puzzle.solution.iter().step_by(2) {
        window.until(|window| window.session().drill().unwrap().is_asking());
        right.path().iter().for_each(|cell| window.click_cells(&GameKind::Checkers.cell_name(*cell)));
    }
    window.await_text("Solved!");
    assert!(window.shows("Why ") && window.shows("Lesson: "));
    window.click("Close the puzzle");
    assert!(window.shows("1 solved") && !window.shows("Your puzzle rating is"));
}

#[test]
fn a_lesson_is_shown_corrects_a_wrong_move_and_is_ticked_off() {
    let mut window = Window::open(None);
    window.click("Learn");
    window.click("The course, 0 of 35");
    for name in ["Winning by a block", "Next move", "Back a move", "Next move", "Now you try"] {
        window.click(name);
    }
    window.click_cells("6 2");
    window.await_text("Which square does the pale man need?");
    window.click("Try again");
    for (cells, next) in [("6 1", "Next step"), ("21 25", "Next step"), ("12 16", "Next lesson")] {
        window.click_cells(cells);
        window.await_text(next);
        assert_eq!(window.shows("4 lessons to the medal"), next == "Next lesson");
        window.click(next);
    }
    window.click("Close the lesson");
    assert!(window.shows("1 of 5") && window.shows("Winning by a block, finished") && window.shows("Stepping, next"));
}

#[test]
fn each_page_is_announced_and_each_game_scrolls_its_own() {
    let mut window = Window::open(None);
    window.click("Learn");
    assert_eq!(window.announced(), "Learn checkers.");
    for (page, status) in [("Your progress", "Your progress. "), ("The course, 0 of 35", "The course. 0 of 35 lessons")]
    {
        window.click(page);
        assert!(window.announced().starts_with(status), "{}", window.announced());
    }
    let top = window.control("Stepping, next").rect().top();
    window.control("The bridge").scroll_to_me();
    window.0.run_steps(30);
    assert!(window.control("Stepping, next").rect().top() < 0.0);
    window.click(GameKind::Konane.title());
    assert_eq!(window.control("The two removals, next").rect().top(), top);
}

#[test]
fn the_puzzle_of_the_day_is_offered_on_the_first_page() {
    let mut window = Window::open(None);
    window.click("Learn");
    window.0.get_by_label_contains("The puzzle of the day: ").click();
    window.settle();
    let learn = &window.session().learn;
    let Subject::Puzzle { puzzle, .. } = learn.practice().unwrap().subject else { panic!() };
    assert_eq!(puzzle.id, learn.puzzle_of_the_day().unwrap().id);
}

#[test]
fn a_lost_game_leads_to_its_lesson_its_card_and_its_review() {
    let mut window = about_to_choose();
    window.click_cells("a1 a5");
    window.await_text("One thing to work on");
    window.click("Lesson: Stopping a chain");
    assert!(window.shows("When to stop early"));
    window.click("Close the lesson");
    window.click("Your progress");
    window.await_text("1 mistake of this kind.");
    assert!(window.shows("From your last game") && window.shows("No rating yet"));
    window.click("Your mistakes, 1 ready");
    window.click("Try 1 card");
    window.click_cells("a1 a3 a3");
    window.await_text("In the game you played a1-a5");
    // In so small a window it is scrolled out of sight.
    window.control("Review the game").click_accesskit();
    window.await_text("You made one mistake");
}

/// The harness panics on a letter that no font has.
#[test]
fn every_lesson_and_page_can_be_shown() {
    let mut window = about_to_choose();
    window.click("Learn");
    for (page, text) in [("Endings", "moves left"), ("Your mistakes", "no cards"), ("A game of Hawaiʻi", "piko")] {
        window.click(page);
        assert!(window.shows(text));
    }
    for game in GameKind::MAIN {
        window.click(game.title());
        for lesson in Course::of(*game).lessons() {
            window.0.state_mut().session.learn.start(Activity::Lesson(lesson));
            for step in &lesson.steps {
                window.frame([]);
                assert!(window.shows(&step.say));
                window.0.state_mut().session.learn.go_on();
            }
        }
    }
}
