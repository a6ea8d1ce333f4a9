use std::fs;
use std::path::PathBuf;

use tempfile::{TempDir, tempdir};

use super::*;
use crate::export::Format;
use crate::record::{Record, Search, Sought};
use crate::session::study::{Column, Panel, Selection, Source, Way};

const GAMES: [&str; 3] = [
    "[Event \"Round 10\"] [Date \"3/4/1999\"]\r\n1. 11-15   23-19 2. 9-14 27-23 1-0\r\n\r\n",
    "[Event \"round 9\"] [Date \"2001.01.02\"]\r\n1. 9-14 23-19 2. 11-15 22-17 0-1\r\n\r\n",
    "[Event \"Ōlelo\"]\r\n1. 10-14 1/2-1/2\r\n\r\n",
];

pub fn with_file(session: &mut Session, text: &str) -> (TempDir, PathBuf) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, text).unwrap();
    session.study.read_file(path.clone());
    session.arrival();
    session.set_mode(crate::session::Mode::Study);
    session.until(|session| session.study.list().unwrap().index().is_some());
    (folder, path)
}

impl Session {
    fn study_listed(&mut self, index: usize) {
        self.study_opened(self.study.list().unwrap().open(index).unwrap());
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
        session.study.save();
        session.study.wait_for_save();
    }
    let added = session.study.game.record().to_string().replace('\n', "\r\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), GAMES.concat() + &added);
    assert_eq!((session.study.place_in_list(), session.study.game.is_edited()), (Some(3), false));
}

#[test]
fn a_new_collection_takes_games_and_a_file_of_no_games_is_left_alone() {
    let (mut session, folder) = (open(None), tempdir().unwrap());
    let (path, letter) = (folder.path().join("new.pdn"), folder.path().join("letter.txt"));
    session.study.start_collection(path.clone());
    for game in &GAMES[..2] {
        session.study.add_other_to(path.clone(), game.parse().unwrap());
    }
    session.study.wait_for_save();
    let events: Vec<_> = session.study.list().unwrap().games().summaries().map(|game| game.event).collect();
    assert_eq!(events, ["Round 10", "round 9"]);

    // The blank game on the board is not the one that took its place.
    session.try_move("9-13");
    session.study.save();
    session.study.wait_for_save();
    assert!(session.study.list().unwrap().games().summaries().map(|game| game.plies).eq([4, 4, 1]));

    fs::write(&letter, "Dear all,").unwrap();
    session.study.add_to(letter.clone());
    session.study.wait_for_save();
    assert!(session.study.save_trouble().unwrap().contains("there is no game in it"));
    assert_eq!(fs::read_to_string(letter).unwrap(), "Dear all,");
}

#[test]
fn after_a_deletion_the_open_game_still_saves_to_its_own_place() {
    let mut session = open(None);
    let (_folder, path) = with_file(&mut session, &GAMES.concat());
    session.study_listed(1);
    session.study.game.edit(|record, at| record.set_comment(at, "mine"));
    session.study.delete_listed(0);
    session.study.save();
    session.study.wait_for_save();
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with("[Event \"round 9\"]") && saved.contains("mine") && saved.ends_with(GAMES[2]), "{saved}");

    session.study.delete_listed(0);
    session.study.wait_for_save();
    assert_eq!((session.study.has_file(), fs::read_to_string(&path).unwrap().as_str()), (false, GAMES[2]));
    fs::write(&path, GAMES[0]).unwrap();
    session.study.delete_listed(0);
    session.study.wait_for_save();
    assert_eq!(fs::read_to_string(&path).unwrap(), GAMES[0], "it had been changed meanwhile");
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
        session.study.list_mut().unwrap().sort_by(column);
        assert_eq!(session.study.list().unwrap().found(), order, "{column:?}");
    }
    for (way, event) in
        [(Way::Next, "Ōlelo"), (Way::Next, "round 9"), (Way::Previous, "Ōlelo"), (Way::Previous, "Ōlelo")]
    {
        session.study_neighbour(way);
        assert_eq!(session.event(), event);
    }
}

#[test]
fn games_found_by_position_open_there_and_are_exported() {
    let mut session = open(None);
    let (folder, path) = with_file(&mut session, &GAMES.concat());
    let line: Record = "11-15 23-19 9-14".parse().unwrap();
    let position = *line.position(line.end());
    session.study.list_mut().unwrap().set_search(Search::default(), Some(Sought::position(position)));
    session.study_listed(1);
    assert_eq!(*session.study.game.history().position(), position);

    let found = folder.path().join("found.pdn");
    for target in [&found, &found, &path] {
        session.study.export_as(target.clone(), Format::Checkerboard, Selection::Found);
        session.until(|session| session.study.exporting().is_none());
    }
    let exported: crate::record::Collection = fs::read_to_string(found).unwrap().parse().unwrap();
    assert!(exported.summaries().map(|game| game.event).eq(["Round 10", "round 9"]));
    assert_eq!(fs::read_to_string(path).unwrap(), GAMES.concat(), "its third game would have been lost");
    assert_eq!(session.notices.all().iter().filter(|notice| notice.is_warning).count(), 1);
}

#[test]
fn the_explorer_follows_the_board_in_the_file_and_in_my_games() {
    let home = tempdir().unwrap();
    let mut session = open(Some(home.path()));
    session.exchange();
    let first = session.moves()[0].clone();
    session.play.resign();
    let _file = with_file(&mut session, &GAMES.concat());
    session.study.start_blank_game(None);
    session.show_panel(Panel::Explorer);
    let played = |session: &mut Session| {
        session.until(|session| session.study.exploration().is_some_and(|found| !found.games.is_empty()));
        let moves = session.study.exploration().unwrap().moves.iter().filter(|found| found.tally.games > 0);
        moves.map(|found| found.step.to_string()).collect::<Vec<_>>()
    };
    session.study.explore_in(Source::MyGames);
    assert_eq!(played(&mut session), [first]);
    assert!(session.study.exploration().unwrap().moves.iter().all(|found| found.book.is_some()));

    session.study.explore_in(Source::Collection);
    ["11-15", "23-19", "9-14"].into_iter().for_each(|text| session.try_move(text));
    assert_eq!(played(&mut session), ["22-17", "27-23"]);
    session.study_opened(session.study.open_explored(1).unwrap());
    assert_eq!((session.event(), session.study.game.history().moves().len()), ("round 9", 3));
}

#[test]
fn a_review_of_the_file_is_paused_and_resumed() {
    let mut session = open(None);
    let (folder, path) = with_file(&mut session, &GAMES.concat());
    let copy = folder.path().join("copy.pdn");
    session.study.review_file(copy.clone());
    session.study.toggle_file_review();
    assert!(session.study.file_review().unwrap().is_paused());
    session.study.toggle_file_review();
    session.until(|session| session.study.file_review().unwrap().is_finished());
    assert_eq!(fs::read_to_string(copy).unwrap().matches("Leapstone").count(), 3);
    assert_eq!(fs::read_to_string(path).unwrap(), GAMES.concat());
}
