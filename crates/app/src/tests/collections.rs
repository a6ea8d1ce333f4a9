use std::path::PathBuf;

use export::Format;
use record::{Record, Search, Sought};

use super::*;
use crate::study::{Column, Direction, FileAction, Panel, Selection, Source};

const GAMES: [&str; 3] = [
    "[Event \"Round 10\"] [Date \"3/4/1999\"]\r\n1. 11-15   23-19 2. 9-14 27-23 1-0\r\n\r\n",
    "[Event \"round 9\"] [Date \"2001.01.02\"]\r\n1. 9-14 23-19 2. 11-15 22-17 0-1\r\n\r\n",
    "[Event \"Ōlelo\"]\r\n1. 10-14 1/2-1/2\r\n\r\n",
];

pub fn with_file(session: &mut Session, text: &str) -> (std::path::PathBuf, PathBuf) {
    let folder = new_folder();
    let path = folder.join("club.pdn");
    write(&path, text);
    session.study.file.read(path.clone());
    session.loaded();
    session.set_mode(crate::Mode::Study);
    session.until(|session| session.study.file.list().unwrap().index().is_some());
    (folder, path)
}

impl Session {
    fn study_listed(&mut self, index: usize) {
        self.study_opened(self.study.file.list().unwrap().open(index).unwrap());
    }

    fn event(&self) -> &str {
        self.study.game.record().tag("Event").unwrap_or_default()
    }
}

#[test]
fn a_new_game_is_added_once_and_then_saved_in_its_place() {
    let mut session = open(None);
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study.start_blank_game(Some(path.clone()));
    for played in ["12-16", "24-20"] {
        session.try_move(played);
        session.study.write(FileAction::Save);
        session.study.wait_for_save();
    }
    let added = session.study.game.record().to_string().replace('\n', "\r\n");
    assert_eq!(read(&path), GAMES.concat() + &added);
    assert_eq!((session.study.place_in_list(), session.study.game.is_edited()), (Some(3), false));
}

#[test]
fn a_new_collection_takes_games_and_a_file_of_no_games_is_left_alone() {
    let (mut session, folder) = (open(None), new_folder());
    let (path, letter) = (folder.join("new.pdn"), folder.join("letter.txt"));
    session.study.start_collection(path.clone());
    for game in &GAMES[..2] {
        session.study.write(FileAction::AddOtherTo(path.clone(), game.parse().unwrap()));
    }
    session.study.wait_for_save();
    let events: Vec<_> = session.study.file.list().unwrap().games().summaries().map(|game| game.event).collect();
    assert_eq!(events, ["Round 10", "round 9"]);

    // The blank game on the board is not the one that took its place.
    session.try_move("9-13");
    session.study.write(FileAction::Save);
    session.study.wait_for_save();
    assert!(session.study.file.list().unwrap().games().summaries().map(|game| game.plies).eq([4, 4, 1]));

    write(&letter, "Dear all,");
    session.study.write(FileAction::AddTo(letter.clone()));
    session.study.wait_for_save();
    assert!(session.study.file.save_trouble().unwrap().contains("there is no game in it"));
    assert_eq!(read(letter), "Dear all,");
}

#[test]
fn after_a_deletion_the_open_game_still_saves_to_its_own_place() {
    let mut session = open(None);
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study_listed(1);
    session.study.game.edit(|record, at| record.set_comment(at, "mine"));
    session.study.write(FileAction::Delete(0));
    session.study.write(FileAction::Save);
    session.study.wait_for_save();
    let saved = read(&path);
    assert!(saved.starts_with("[Event \"round 9\"]") && saved.contains("mine") && saved.ends_with(GAMES[2]), "{saved}");

    session.study.write(FileAction::Delete(0));
    session.study.wait_for_save();
    assert_eq!((session.study.file.can_save(), read(&path).as_str()), (false, GAMES[2]));
    write(&path, GAMES[0]);
    session.study.write(FileAction::Delete(0));
    session.study.wait_for_save();
    assert_eq!(read(&path), GAMES[0], "it had been changed meanwhile");
}

#[test]
fn the_list_sorts_as_a_person_would_and_the_next_game_follows_it() {
    let mut session = open(None);
    let _file = with_file(&mut session, &GAMES.concat());
    let cases = [
        (Column::Date, [0, 1, 2]),
        (Column::Date, [2, 1, 0]),
        (Column::Opening, [0, 2, 1]),
        (Column::Event, [2, 1, 0]),
    ];
    for (column, order) in cases {
        session.study.file.list_mut().unwrap().sort_by(column);
        assert_eq!(session.study.file.list().unwrap().found(), order, "{column:?}");
    }
    for (direction, event) in [
        (Direction::Next, "Ōlelo"),
        (Direction::Next, "round 9"),
        (Direction::Previous, "Ōlelo"),
        (Direction::Previous, "Ōlelo"),
    ] {
        session.study_neighbour(direction);
        assert_eq!(session.event(), event);
    }
}

#[test]
fn games_found_by_position_open_there_and_are_exported() {
    let mut session = open(None);
    let (folder, path) = with_file(&mut session, &GAMES.concat());
    let line: Record = "11-15 23-19 9-14".parse().unwrap();
    let position = *line.position(line.end());
    session.study.file.list_mut().unwrap().set_search(Search::default(), Some(Sought::position(position)));
    session.study_listed(1);
    assert_eq!(*session.study.game.history().position(), position);

    let found = folder.join("found.pdn");
    for target in [&found, &found, &path] {
        session.study.file.export_as(target.clone(), Format::Checkerboard, Selection::Found, &session.study.game);
        session.until(|session| session.study.file.export.is_none());
    }
    let exported: record::Collection = read(found).parse().unwrap();
    assert!(exported.summaries().map(|game| game.event).eq(["Round 10", "round 9"]));
    assert_eq!(read(path), GAMES.concat(), "its third game would have been lost");
    assert_eq!(session.notices.all().iter().filter(|notice| notice.is_warning).count(), 1);
}

#[test]
fn the_explorer_follows_the_board_in_the_file_and_in_my_games() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.exchange();
    let first = session.moves()[0].clone();
    session.play.resign();
    let _file = with_file(&mut session, &GAMES.concat());
    session.study.start_blank_game(None);
    session.show_panel(Panel::Explorer);
    let played = |session: &mut Session| {
        session.until(|session| session.study.explorer.exploration().is_some_and(|found| !found.games.is_empty()));
        let moves = session.study.explorer.exploration().unwrap().moves.iter().filter(|found| found.tally.games > 0);
        moves.map(|found| found.step.to_string()).collect::<Vec<_>>()
    };
    session.study.explorer.set_source(Source::MyGames);
    assert_eq!(played(&mut session), [first]);
    assert!(session.study.explorer.exploration().unwrap().moves.iter().all(|found| found.book.is_some()));

    session.study.explorer.set_source(Source::Collection);
    ["11-15", "23-19", "9-14"].into_iter().for_each(|text| session.try_move(text));
    assert_eq!(played(&mut session), ["22-17", "27-23"]);
    session.study_opened(session.study.explorer.open(&session.study.file, 1).unwrap());
    assert_eq!((session.event(), session.study.game.history().moves().len()), ("round 9", 3));
}

#[test]
fn a_review_of_the_file_is_paused_and_resumed() {
    let mut session = open(None);
    let (folder, path) = with_file(&mut session, &GAMES.concat());
    let copy = folder.join("copy.pdn");
    session.study.file.start_review(copy.clone());
    session.study.file.toggle_review();
    assert!(session.study.file.review().unwrap().is_paused());
    session.study.file.toggle_review();
    session.until(|session| session.study.file.review().unwrap().is_finished());
    assert_eq!(read(copy).matches("Leapstone").count(), 3);
    assert_eq!(read(path), GAMES.concat());
}

impl Session {
    /// Sets up the position, presses Done, and saves.
    fn add_problem(&mut self, position: &str) {
        self.study.wait_for_save();
        self.set_up();
        self.study.setting_up.as_mut().unwrap().setup = Position::parse(Rules::Checkers, position).unwrap().to_setup();
        self.study.accept_setup();
        self.save_in_place();
    }

    fn save_in_place(&mut self) {
        assert!(self.study.file.can_save() && self.study.game.is_edited());
        self.study.write(FileAction::Save);
        self.study.wait_for_save();
    }

    fn paste_position(&mut self) {
        self.study_text(PROBLEMS[1]);
    }
}

const PROBLEMS: [&str; 2] = ["W:W22:B9", "B:W30:B10"];

fn starts_in(path: &Path) -> Vec<String> {
    let games: record::Collection = read(path).parse().unwrap();
    (0..games.count()).map(|index| games.record(index).unwrap().start().to_string()).collect()
}

#[test]
fn positions_that_are_set_up_one_after_another_all_join_the_collection() {
    let (mut session, folder) = (open(None), new_folder());
    let path = folder.join("problems.pdn");
    session.set_game(GameKind::Checkers);
    session.set_mode(crate::Mode::Study);
    session.study.start_collection(path.clone());
    PROBLEMS.into_iter().for_each(|position| session.add_problem(position));
    assert_eq!(starts_in(&path), PROBLEMS);

    session.study.start_blank_game(Some(path.clone()));
    session.study.game.edit(|record, _| record.set_tag("Event", "Third").unwrap());
    session.add_problem(PROBLEMS[0]);
    assert_eq!((session.event(), session.study.place_in_list()), ("Third", Some(2)));
    session.study.start_blank_game(Some(path.clone()));
    session.paste_position();
    session.save_in_place();
    assert_eq!(starts_in(&path), PROBLEMS.repeat(2));
}

#[test]
fn a_collection_of_one_problem_takes_a_second_on_another_day_or_by_its_name() {
    let (mut session, folder) = (open(None), new_folder());
    let (path, by_name) = (folder.join("problems.pdn"), folder.join("named.pdn"));
    write(&path, format!("[FEN \"{}\"] *", PROBLEMS[0]));
    session.study.file.read(path.clone());
    let Some(crate::study::Loaded::Game(opened)) = session.loaded() else { panic!() };
    session.study_opened(*opened);
    session.add_problem(PROBLEMS[1]);

    session.study.start_collection(by_name.clone());
    session.add_problem(PROBLEMS[0]);
    session.paste_position();
    session.study.write(FileAction::SaveAs(by_name.clone()));
    session.study.wait_for_save();
    assert_eq!([starts_in(&path), starts_in(&by_name)], [PROBLEMS; 2]);
}

#[test]
fn a_position_taken_from_a_played_game_is_not_meant_for_its_file() {
    let mut session = open(None);
    let _file = with_file(&mut session, &GAMES.concat());
    session.study_listed(0);
    session.set_up();
    session.study.setting_up.as_mut().unwrap().setup.pieces.pop_first();
    session.study.accept_setup();
    assert!(session.study.game.is_edited() && !session.study.file.can_save());
}

#[test]
fn a_new_game_comes_back_after_a_kill_with_its_collection() {
    for is_set_up in [false, true] {
        let home = new_folder();
        let mut session = open(Some(&home));
        let (_folder, path) = with_file(&mut session, &GAMES.concat());
        session.study.start_blank_game(Some(path.clone()));
        if is_set_up {
            session.set_up();
            session.study.setting_up.as_mut().unwrap().setup.pieces.pop_first();
        } else {
            session.try_move("12-16");
        }
        session.flush();
        drop(session);

        let mut session = open(Some(&home));
        assert!(session.loaded().is_none() && session.study.file.list().is_some());
        session.set_mode(crate::Mode::Study);
        session.study.accept_setup();
        session.save_in_place();
        assert_eq!(session.study.place_in_list(), Some(3));
        assert!(read(&path).starts_with(&GAMES.concat()));
    }
}

#[test]
fn deleted_games_come_back_word_for_word_in_whatever_order_they_went() {
    let text = ["Club night\r\n\r\n", GAMES[0], GAMES[1], "[Event \"Faulty\"] 9-14 1-32 24-20 *\r\n", GAMES[2].trim()]
        .concat();
    for order in [[0, 0, 0, 0], [3, 2, 1, 0], [1, 1, 0, 0], [2, 0, 1, 0]] {
        let mut session = open(None);
        let (_folder, path) = with_file(&mut session, &text);
        session.study_listed(1);
        let mut states = Vec::new();
        for index in order {
            states.push(read(&path));
            session.study.write(FileAction::Delete(index));
            session.study.wait_for_save();
        }
        for state in states.into_iter().rev() {
            assert!(session.study.file.has_just_deleted(&session.study.game));
            session.study.write(FileAction::Restore);
            session.study.wait_for_save();
            assert_eq!(read(&path), state, "{order:?}");
        }
        assert_eq!((session.study.file.last_deleted(), session.study.place_in_list()), (None, Some(1)));
        assert!(session.study.file.can_save());
    }
}

#[test]
fn a_deleted_game_comes_back_after_other_changes_to_its_file() {
    let mut session = open(None);
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study.write(FileAction::Delete(1));
    session.study.wait_for_save();
    session.study_listed(0);
    session.study.game.edit(|record, at| record.set_comment(at, "a longer text than before"));
    session.save_in_place();
    assert!(!session.study.file.has_just_deleted(&session.study.game));
    session.study.write(FileAction::Restore);
    session.study.wait_for_save();
    let saved = read(&path);
    assert!(saved.contains("a longer text") && saved.ends_with(&GAMES[1..].concat()), "{saved}");
}

#[test]
fn a_deleted_game_comes_back_in_a_later_window_and_only_once() {
    let home = new_folder();
    let mut session = open(Some(&home));
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study.write(FileAction::Delete(1));
    session.study.wait_for_save();
    for deleted in [Some(1), None] {
        let mut later = open(Some(&home));
        later.study.file.read(path.clone());
        later.loaded();
        assert_eq!(later.study.file.last_deleted(), deleted);
        later.study.write(FileAction::Restore);
        later.study.wait_for_save();
        assert_eq!(read(&path), GAMES.concat());
    }
}

#[test]
fn saving_a_game_that_was_only_looked_at_leaves_its_text_alone() {
    let mut session = open(None);
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study_listed(0);
    session.study.write(FileAction::Save);
    session.study.wait_for_save();
    assert_eq!(read(&path), GAMES.concat());
}

#[test]
fn moves_that_are_looked_at_join_the_game_only_with_an_edit() {
    let mut session = open(None);
    session.study_text("11-15 23-19 1-0");
    let line: Record = "11-15 22-18 15x22".parse().unwrap();
    let line = line.history(line.end());
    session.study.game.look_at(line.moves());
    assert_eq!((session.shown_history(), session.study.has_unsaved_work()), (&line, false));
    session.study.game.undo();
    assert_eq!(session.shown_history().moves(), &line.moves()[..2]);
    session.try_move("15x22");
    assert!(session.study.game.record().to_string().ends_with("1. 11-15 23-19 (1... 22-18 2. 15x22) *\n"));
}

#[test]
fn a_review_outlasts_a_switch_to_the_other_game() {
    let mut session = open(None);
    let _file = with_file(&mut session, &GAMES.concat());
    session.study_listed(1);
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    for (kind, is_back) in [(GameKind::Konane, false), (GameKind::Checkers, true)] {
        session.set_game(kind);
        session.study.turn_to(session.play.game().saved());
        session.until(|_| true);
        assert_eq!(session.study.game.record().game(), kind);
        assert_eq!(session.study.reviewing().is_some_and(|review| review.story().is_some()), is_back);
        assert_eq!((session.study.place_in_list(), session.study.file.can_save()), (is_back.then_some(1), is_back));
    }
}

#[test]
fn an_export_says_that_it_has_cut_a_game_short() {
    let mut session = open(None);
    let (folder, _) = with_file(&mut session, &[GAMES[0], "[Event \"Faulty\"] 9-14 1-32 24-20 *"].concat());
    session.study.file.export_as(folder.join("out.pdn"), Format::Pdn, Selection::Found, &session.study.game);
    session.until(|session| session.study.file.export.is_none());
    assert!(session.notices.all().iter().any(|notice| notice.is_warning && notice.text.contains("cut short")));
}
