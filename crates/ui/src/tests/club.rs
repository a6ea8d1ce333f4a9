//! A teacher's week: a class of 16, a four-round Swiss, and homework here and on another device.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use ::club::tournament::{Outcome, Pair, Tournament};
use app::common::Notices;
use app::learn::Subject;
use rules::Side;

use super::*;
use crate::{Host, Printer};

/// As a spreadsheet gives it, with one child twice.
pub(super) const CLASS: &str = "No.\tFirst name\tSurname\n1\tAna\tLee\n2\tBo\tKim\n3\tCy\tRoe\n4\tDi\tAho\n5\tEli\tPaz\n\
    6\tFay\tOno\n7\tGus\tIto\n8\tHao\tWu\n9\tʻIo\tKai\n10\tJo\tDay\n11\tKēhau\tKamakawiwoʻole-Smith\n12\tLi\tNa\n\
    13\tMax\tOrr\n14\tNia\tBell\n15\t=Oz\t<b>\n16\tPia\tVea\n17\tAna\tLee\n";

#[derive(Default)]
struct Tray(Mutex<Vec<String>>);

impl Printer for Tray {
    fn print(&self, page: String, _: &Notices) {
        self.0.lock().unwrap().push(page);
    }
}

impl Window {
    /// The page that the click sends to the printer.
    #[track_caller]
    fn printed_by(&mut self, name: &str) -> String {
        let tray = Arc::new(Tray::default());
        Host { printer: Some(tray.clone()), ..Host::default() }.install(&self.0.ctx);
        self.reach(name);
        self.until(|_| !tray.0.lock().unwrap().is_empty());
        tray.0.lock().unwrap().remove(0)
    }

    pub(super) fn await_club(&mut self) {
        self.until(|window| {
            window.session().player_list.as_ref().is_some_and(|all| !all.is_busy() && !all.club.is_busy())
        });
    }

    /// Scrolls to the control whose name starts so, and clicks it.
    #[track_caller]
    fn reach(&mut self, start: &str) {
        let is_it = |node: &Node| {
            !matches!(node.accesskit_node().role(), Role::Label | Role::TextRun)
                && node.accesskit_node().label().is_some_and(|label| label.starts_with(start))
        };
        let found = self.0.query_all_by_label_contains(start).rfind(is_it);
        found.unwrap_or_else(|| panic!("there is no {start}")).click_accesskit();
        self.settle();
    }

    fn open_club(&mut self) {
        self.choose("File", "Club");
        self.await_club();
    }

    pub(super) fn paste_for_club(&mut self, text: &str) {
        self.frame([egui::Event::Paste(text.to_owned())]);
        self.await_club();
    }

    fn with_class(home: &Path) -> Window {
        let mut window = Window::open(Some(home));
        window.0.state_mut().session.settings.own_file_chooser = true;
        window.click("File");
        assert!(!window.shows("Club"), "someone who plays alone meets none of it");
        window.reach("Players");
        window.click("Club…");
        window.await_club();
        window.click("Add names…");
        window.paste_for_club(CLASS);
        assert!(window.shows("Listed twice, and added once: Ana Lee."));
        window.click("Add 16 players");
        window.await_club();
        window
    }

    pub(super) fn tournament(&self) -> &Tournament {
        &self.session().player_list.as_ref().unwrap().club.club().tournaments[0]
    }

    pub(super) fn open_pairs(&self) -> Vec<Pair> {
        let open = self.tournament().games().filter(|game| game.outcome.is_none());
        open.map(|game| self.tournament().pair_of(game)).collect()
    }

    fn become_player(&mut self, name: &str) {
        self.choose("File", "Players");
        self.reach(name);
        self.click(&format!("Play as {name}"));
        self.until(|window| window.session().player_list.as_ref().unwrap().title() == Some(name));
        self.await_club();
    }

    /// Solves the puzzle on the board.
    fn solve(&mut self) {
        let Subject::Puzzle { puzzle, .. } = self.session().learn.practice().unwrap().subject else { panic!() };
        for right in puzzle.solution.iter().step_by(2) {
            self.until(|window| window.session().drill().unwrap().is_asking());
            right.path().iter().for_each(|cell| self.click_cells(&GameKind::Checkers.cell_name(*cell)));
        }
        self.until(|window| window.session().drill().unwrap().is_done());
    }

    fn shown_code(&self) -> String {
        self.0.query_all_by_label_contains("leapstone1-").next().unwrap().value().unwrap()
    }
}

#[test]
fn a_class_of_sixteen_plays_a_four_round_swiss() {
    let home = new_folder();
    let mut window = Window::with_class(&home);
    for name in ["Tournaments", "New tournament…", "Pair round 1"] {
        window.click(name);
    }
    let sheet = window.printed_by("Print pairings");
    assert!(
        sheet.contains("<bdi>Kēhau K.</bdi>") && sheet.contains("=Oz &lt;b&gt;") && sheet.matches("<tr>").count() == 9
    );

    // One game is played here, and its result enters itself.
    let [dark, pale] = window.open_pairs().remove(0);
    window.reach(&format!("Play here: {dark} and {pale}"));
    window.click_cells("11 15 22 18");
    assert!(!window.session().play.can_hint() && window.session().shown_record().tag("Round") == Some("1"));
    window.0.state_mut().session.play.resign();
    window.until(|window| window.open_pairs().len() == 7);
    assert_eq!(window.tournament().rounds[0].games[0].outcome, Some(Outcome::Won(Side::Pale)));
    window.open_club();

    for round in 1..=4 {
        for [dark, pale] in window.open_pairs() {
            // The first click is a slip, which the second corrects.
            window.reach(&format!("{dark} and {pale} drew"));
            window.reach(&format!("{} won", (&dark).min(&pale)));
        }
        if round == 2 {
            window.0.state_mut().session.close();
            window = Window::open(Some(&home));
            window.open_club();
            window.click("Tournaments");
            window.reach("Tournament 1, Round 2 of 4");
        }
        window.click(&if round < 4 { format!("Pair round {}", round + 1) } else { "Final standings".into() });
    }
    let tournament = window.tournament().clone();
    assert_eq!(BTreeSet::from_iter(tournament.games().map(|game| BTreeSet::from(game.players))).len(), 32);
    let winner = tournament.name_of(tournament.standings()[0].player);
    assert!(tournament.is_finished() && window.shows(&format!("1, {winner}, 4, 4, ")));
    assert!(window.printed_by("Print standings").contains("Final standings"));

    for name in ["Back", "Class", "Sort by Games"] {
        window.click(name);
    }
    assert!(window.shows(&format!("{dark}, 1, 0, 0")) && window.shows(&format!("{pale}, 1, 0, 0")));
}

#[test]
fn a_weeks_homework_is_done_here_and_on_another_device() {
    let mut teacher = Window::with_class(&new_folder());
    for name in ["Homework", "New homework…", "Set homework"] {
        teacher.click(name);
    }
    assert!(teacher.shows("0 of 16 finished"));
    let sheet = teacher.printed_by("Print");
    let (problems, answers) = sheet.split_once("<h1>Answers").unwrap();
    assert!(problems.contains(">Name<") && problems.matches("<figure").count() == 6 && !problems.contains("\"move\""));
    assert_eq!(answers.matches("<p>").count(), 6);
    teacher.click("Link…");
    let link = teacher.shown_code();
    teacher.click("Close");

    teacher.become_player("Bo Kim");
    for name in ["Learn", "Start homework"] {
        teacher.click(name);
    }
    for task in 1..=6 {
        assert!(teacher.shows(&format!("Homework, {task} of 6")));
        if task == 2 {
            teacher.0.state_mut().session.ask_hint();
            teacher.until(|window| window.session().drill().unwrap().was_hinted());
        }
        teacher.solve();
        teacher.click(if task < 6 { "Next task" } else { "Finish" });
    }
    assert!(teacher.shows("All done, with 5 right first time.") && !teacher.shows("Send my result"));

    let mut child = Window::open(Some(&new_folder()));
    child.paste_for_club(&link);
    child.click("Start homework");
    child.solve();
    for name in ["Close the puzzle", "Send my result…", "Your name"] {
        child.click(name);
    }
    child.write("cy roe");
    let result = child.shown_code();

    teacher.become_player("First player");
    teacher.open_club();
    teacher.paste_for_club(&result);
    assert!(teacher.shows("Bo Kim, 6 of 6, 5") && teacher.shows("Cy Roe (by link), 1 of 6, 1"));
    assert!(teacher.shows("1 of 16 finished"));

    let path = new_folder().join("class.csv");
    for name in ["Back", "Class", "Export CSV…"] {
        teacher.click(name);
    }
    teacher.name_file(&path);
    teacher.await_club();
    let csv = read(path);
    assert!(csv.starts_with("\u{feff}name,") && csv.contains("\n'=Oz <b>,") && csv.lines().count() == 18, "{csv}");
    assert!(csv.contains("\nBo Kim,,0,0,5,,6,6,,0,0,0,,0,0,2027-01-1"), "{csv}");
}

#[test]
fn a_board_and_a_game_go_straight_to_the_printer() {
    let mut window = Window::with_class(&new_folder());
    window.click("Print a board…");
    let page = window.printed_by("Print");
    assert!(page.contains("width=\"176mm\"") && page.contains("Crown a king"));
    window.click("Close");
    window.paste_for_club("1. 11-15 22-18 {The trade} 2. 15x22 *");
    window.until(|window| window.session().mode() == app::Mode::Study);
    window.click("File");
    assert!(window.printed_by("Print").contains("The trade"));
}
