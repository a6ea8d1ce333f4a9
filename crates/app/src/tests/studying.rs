use record::{GameResult, Record};
use rules::GameKind::Konane;
use rules::{Cell, Rules};

use super::*;
use crate::Mode;
use crate::common::Search;
use crate::study::{FileAction, Loaded, SettingUp, Step};

const FIRST: &str = "[Event \"One\"]\r\n1. 11-15   23-19 *\r\n\r\n";
const SECOND: &str = "[Event \"Two\"]\r\n1. 9-14 22-18 *\r\n\r\n";
const FAULTY: &str = "[Event \"Three\"]\r\n1. 9-14 22-18 2. 1-32 24-20 *\r\n";

impl Session {
    pub(super) fn loaded(&mut self) -> Option<Loaded> {
        self.until(|session| session.study.file.loading().is_none());
        self.study.file.take_loaded()
    }

    pub(super) fn study_text(&mut self, text: &str) {
        self.study.file.read_text(text.to_owned(), Rules::Checkers, rules::SideNames::default());
        let Some(Loaded::Game(opened)) = self.loaded() else { panic!("{:?}", self.notices.all()) };
        self.study_opened(*opened);
    }

    pub(super) fn try_move(&mut self, text: &str) {
        self.study.try_move(self.study.game.history().position().parse_move(text).unwrap());
    }
}

#[test]
fn saving_a_game_into_its_file_keeps_the_others_byte_for_byte() {
    let folder = new_folder();
    let path = folder.join("club.pdn");
    write(&path, [FIRST, SECOND, FAULTY].concat());
    let mut session = open(None);
    session.study.file.read(path.clone());
    assert!(matches!(session.loaded(), Some(Loaded::List)));
    session.study_opened(session.study.file.list().unwrap().open(1).unwrap());
    for note in ["first note", "second note"] {
        session.study.game.edit(|record, at| record.set_comment(at, note));
        session.study.write(FileAction::Save);
        session.until(|session| !session.study.game.is_edited());
        let saved = read(&path);
        assert!(saved.starts_with(FIRST) && saved.contains(note) && saved.ends_with(FAULTY), "{saved}");
    }

    session.study_opened(session.study.file.list().unwrap().open(2).unwrap());
    assert!(
        session.notices.all().iter().any(|notice| notice.text.starts_with("Game 3") && notice.text.contains("1-32"))
    );
    assert!(!session.study.file.can_save(), "saving it would drop its last moves from the file");
    session.study_opened(session.study.file.list().unwrap().open(0).unwrap());
    assert!(session.notices.all().iter().all(|notice| !notice.is_warning));
}

#[test]
fn saving_as_the_open_collection_loses_none_of_its_games() {
    let folder = new_folder();
    let path = folder.join("club.pdn");
    write(&path, [FIRST, SECOND, FAULTY].concat());
    let mut session = open(None);
    session.study.file.read(path.clone());
    session.loaded();
    for (index, is_refused) in [(2, true), (1, false)] {
        session.study_opened(session.study.file.list().unwrap().open(index).unwrap());
        session.study.write(FileAction::SaveAs(path.clone()));
        session.study.wait_for_save();
        let saved = read(&path);
        assert!(saved.starts_with(FIRST) && saved.ends_with(FAULTY), "{saved}");
        assert_eq!(session.notices.all().iter().any(|notice| notice.text.starts_with("Not saved")), is_refused);
    }
}

#[test]
fn a_deletion_takes_the_result_with_it_and_can_be_undone() {
    let mut session = open(None);
    session.study_text("1. 11-15 23-19 {kept} 2. 8-11 1-0");
    let whole = session.study.game.record().clone();
    session.study.game.step(Step::End);
    session.study.game.step(Step::Back);
    session.study.game.remove(Record::delete);
    assert_eq!(session.study.game.record().result(), GameResult::Unknown);
    session.study.game.undo();
    assert_eq!((session.study.game.record(), session.study.game.history().moves().len()), (&whole, 2));
    assert!(!session.study.game.is_edited());
}

#[test]
fn a_game_that_was_saved_under_a_name_is_saved_there_again() {
    let folder = new_folder();
    let path = folder.join("game.konane");
    let mut session = open(None);
    session.study_text("bwbw/w..b/bwbw/wbwb b");
    session.study.write(FileAction::SaveAs(path.clone()));
    session.study.try_move(session.study.game.history().position().legal_moves()[0]);
    session.study.write(FileAction::Save);
    session.close();
    assert_eq!(read(path), session.study.game.record().to_string());
}

#[test]
fn what_cannot_be_opened_is_named_and_changes_nothing() {
    let mut session = open(None);
    session.study.file.read("no-such-file.pdn".into());
    assert!(session.loaded().is_none());
    session.study.file.read_text("W:W5,5:B9".to_owned(), Rules::Checkers, rules::SideNames::default());
    assert!(session.loaded().is_none());
    let [missing, impossible] = &session.notices.all()[..] else { panic!("{:?}", session.notices.all()) };
    assert!(missing.text.contains("no-such-file.pdn") && impossible.text.contains("square 5 is given twice"));
    assert_eq!(session.mode(), Mode::Play);
}

#[test]
fn stepping_is_no_edit_and_another_move_is_a_variation() {
    let mut session = open(None);
    session.study_text(FIRST);
    session.try_move("11-15");
    session.study.game.step(Step::End);
    assert!(!session.study.game.is_edited());
    session.study.game.step(Step::Back);
    session.try_move("22-18");
    assert!(session.study.game.is_edited() && session.study.game.record().to_string().contains("(1... 22-18)"));
    session.study.game.step(Step::PreviousVariation);
    assert_eq!(session.study.game.history().moves()[1].to_string(), "23-19");
    session.study.game.step(Step::NextVariation);
    session.study.game.remove(Record::delete_variation);
    assert!(!session.study.game.is_edited());
}

#[test]
fn study_shows_the_game_in_play_until_it_has_one_of_its_own() {
    let mut session = open(None);
    session.exchange();
    session.set_mode(Mode::Study);
    assert_eq!(session.study.game.history(), session.play.game().history());
    session.study_text(SECOND);
    session.set_mode(Mode::Play);
    session.set_mode(Mode::Study);
    assert_eq!(session.study.game.record().tag("Event"), Some("Two"));
}

pub(super) fn search(session: &Session) -> Option<&Search> {
    session.study.analysis.of(session.study.game.history())
}

#[test]
fn analysis_scores_every_move_of_the_position_shown_and_is_off_in_play() {
    let mut session = open(None);
    session.study_text("bwbw/w..b/bwbw/wbwb b");
    session.study.analysis.is_on = true;
    for _ in 0..2 {
        session.until(|session| search(session).is_some_and(|search| !search.is_running()));
        let lines = search(&session).unwrap().lines().to_vec();
        assert_eq!(lines.len(), session.study.game.history().position().legal_moves().len());
        assert!(lines.iter().all(|line| line.score.is_proved()));
        session.study.try_move(lines[0].moves[0]);
        assert!(search(&session).is_none());
    }
    session.set_mode(Mode::Play);
    assert!(!session.analysis().unwrap().is_on);
}

#[test]
fn stones_that_are_set_up_always_fit_the_checkerboard() {
    let mut setting_up = SettingUp::from(&Position::start(Konane.standard_rules()));
    setting_up.setup.pieces.clear();
    for (file, rank) in [(3, 3), (0, 0), (1, 0), (7, 2), (3, 3)] {
        setting_up.toggle(Cell::new(file, rank), None);
    }
    assert_eq!(setting_up.setup.check().unwrap().pieces().count(), 3);
}

#[test]
fn edits_come_back_after_a_kill_until_they_are_saved_or_given_up() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.study_text(FIRST);
    session.try_move("9-14");
    session.study.game.edit(|record, at| record.set_comment(at, "mine"));
    session.flush();
    assert!(!open(Some(&home)).study.game.is_edited(), "a second window leaves the first one's draft alone");
    let edited = session.study.game.record().clone();
    drop(session);

    for _ in 0..2 {
        let mut session = open(Some(&home));
        session.set_mode(Mode::Study);
        assert_eq!((session.study.game.record(), session.study.game.is_edited()), (&edited, true));
        assert_eq!(session.study.game.record().comment(session.study.game.at()), "mine");
        session.close();
    }
    let mut session = open(Some(&home));
    session.study.write(FileAction::SaveAs(home.join("mine.pdn")));
    session.close();
    drop(session);
    let mut session = open(Some(&home));
    assert!(!session.study.game.is_edited());
    session.try_move("9-14");
    session.flush();
    session.study.game.give_up_edits();
    session.close();
    assert_eq!(files().list(&home.join("studying")).unwrap().len(), 0);
}

#[test]
fn a_draft_of_version_1_opens() {
    let home = new_folder();
    files().make_folder(&home.join("studying")).unwrap();
    let draft = r#"(version: 1, data: (facing: Dark, at: 1, record: "1. 11-15 {mine} 23-19 *"))"#;
    write(home.join("studying/0123.ron"), draft);
    let study = open(Some(&home)).study.game;
    assert_eq!((study.record().comment(study.at()), study.facing), ("mine", Side::Dark));
}

#[test]
fn a_draft_comes_back_knowing_its_file_and_its_place_there() {
    let both = [FIRST, SECOND].concat();
    let moved = ["1. 12-16 24-20 *\r\n\r\n", FIRST, SECOND].concat();
    for (file_by_then, place) in [(both.as_str(), Some(1)), (&moved, Some(2)), (FIRST, None)] {
        let home = new_folder();
        let path = home.join("club.pdn");
        write(&path, &both);
        let mut session = open(Some(&home));
        session.study.file.read(path.clone());
        session.loaded();
        session.study_opened(session.study.file.list().unwrap().open(1).unwrap());
        session.study.game.edit(|record, at| record.set_comment(at, "mine"));
        session.close();

        write(&path, file_by_then);
        let mut session = open(Some(&home));
        session.until(|session| !session.study.file.is_busy());
        assert_eq!((session.study.place_in_list(), session.study.game.is_edited()), (place, true));
        assert_eq!(
            session.notices.all().iter().any(|notice| notice.text.contains("cannot go back into club.pdn")),
            place.is_none()
        );
        session.study.write(FileAction::Save);
        session.close();
        let saved = read(&path);
        assert!(saved.starts_with(file_by_then.trim_end_matches(SECOND)) && saved.contains("mine") == place.is_some());
    }
}

#[test]
fn a_position_that_is_being_set_up_comes_back_even_if_it_is_impossible() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.set_up();
    assert!(!session.study.has_unsaved_work());
    let setting_up = session.study.setting_up.as_mut().unwrap();
    setting_up.toggle(Cell::new(0, 0), Some(rules::Piece::man(Side::Dark)));
    let setup = setting_up.setup.clone();
    assert!(setup.check().is_err());
    session.close();

    let mut session = open(Some(&home));
    session.set_up();
    assert_eq!((&session.study.setting_up.as_ref().unwrap().setup, session.study.game.is_edited()), (&setup, false));
}

#[test]
fn a_move_after_the_end_of_a_finished_game_starts_a_variation() {
    let mut session = open(None);
    session.study_text("1. 11-15 23-19 1-0");
    for tried in ["8-11", "9-14"] {
        session.study.game.step(Step::Start);
        session.study.game.step(Step::End);
        session.try_move(tried);
    }
    let record = session.study.game.record();
    assert!(record.to_string().ends_with("1. 11-15 23-19 (1... 23-19 2. 8-11 (2. 9-14)) *\n"), "{record}");
    assert_eq!(
        (record.result(), &record.to_string().parse::<Record>().unwrap()),
        (GameResult::Win(Side::Dark), record)
    );

    session.study_text("1. 11-15 23-19 *");
    session.study.game.step(Step::End);
    session.try_move("8-11");
    assert_eq!(session.study.game.record().main_line().count(), 3);
}

#[test]
fn a_game_played_to_its_end_gets_its_result() {
    for (position, last, winner) in [("..../.bw./..../.... b", "b3-d3", Side::Dark), ("W:W22:B18", "22x15", Side::Pale)]
    {
        let mut session = open(None);
        session.study_text(position);
        session.try_move(last);
        assert_eq!(session.study.game.record().result(), GameResult::Win(winner));
    }
}
