//! The library, kept analysis, and the tools of the desk.

use engine::{Line, Report, Score};
use store::Change;
use store::analysis::KeptAnalysis;

use super::preparing::studying;
use super::studying::search;
use super::*;
use crate::study::{FileAction, Holding, Panel, Source, Step, telling_part};

const SHARED: &str = "[Black \"Ana Kealoha\"] [White \"Bo\"] 1. 11-15 23-19 1-0\n\n";

fn explored(session: &mut Session) -> Vec<String> {
    session.catch_up();
    let moves = session.study.explorer.exploration().unwrap().moves.iter().filter(|found| found.tally.games > 0);
    moves.map(|found| format!("{} {}", found.step, found.tally.games)).collect()
}

#[test]
fn the_library_stays_whichever_file_is_edited_and_follows_its_files() {
    let (home, folder) = (new_folder(), new_folder());
    let [one, other, third] = ["one.pdn", "other.pdn", "third.pdn"].map(|name| folder.join(name));
    write(&one, format!("{SHARED}[Event \"B\"] 1. 9-14 *"));
    write(&other, format!("{}[Event \"C\"] 1. 11-15 22-18 *", SHARED.replace("Ana Kealoha", "Kealoha, A.")));
    let mut session = studying(Some(&home));
    [&one, &other, &one].into_iter().for_each(|path| session.study.add_to_library(path.clone(), false));
    session.show_panel(Panel::Explorer);
    assert_eq!(explored(&mut session), ["11-15 2", "9-14 1"]);
    assert_eq!(session.study.library.holding(1), Holding::Games { count: 2, repeated: 1 });

    session.try_move("12-16");
    session.study.step(Step::Start);
    for (path, expected) in [(&third, &["11-15 2", "9-14 1"][..]), (&one, &["11-15 2", "12-16 1", "9-14 1"])] {
        session.study.write(FileAction::AddTo(path.clone()));
        session.until(|session| !session.study.file.is_busy());
        assert_eq!(explored(&mut session), expected);
        assert_eq!(session.study.explorer.source(), Source::Library);
    }
    session.close();

    files().rename(&one, &home.join("one.pdn")).unwrap();
    let mut session = open(Some(&home));
    session.study.repertoire.refresh();
    session.until(|session| session.study.library.files().len() == 2);
    assert_eq!(session.study.library.holding(1), Holding::Reading(0.0), "nothing is read for someone who only plays");
    session.set_mode(crate::Mode::Study);
    session.study.step(Step::Start);
    session.show_panel(Panel::Explorer);
    assert_eq!(explored(&mut session), ["11-15 2"]);
    assert!(session.notices.all().pop().unwrap().text.contains("one.pdn: the file is not there"));
    session.study.add_to_library(home.join("one.pdn"), false);
    assert_eq!((explored(&mut session).len(), session.study.library.files().len()), (3, 2));
}

#[test]
fn where_files_have_no_lasting_names_the_library_keeps_copies() {
    let (home, picked) = (new_folder(), new_folder().join("picked.pdn"));
    write(&picked, SHARED);
    let mut session = studying(Some(&home));
    session.study.add_to_library(picked.clone(), true);
    session.catch_up();
    session.close();
    files().remove(&picked).unwrap();
    let mut session = studying(Some(&home));
    assert_eq!(session.study.library.holding(0), Holding::Games { count: 1, repeated: 0 });

    write(&picked, SHARED);
    let copy = session.study.library.files()[0].path.clone();
    session.study.add_to_library(picked.clone(), false);
    [&copy, &picked].into_iter().for_each(|path| session.study.remove_from_library(path));
    session.catch_up();
    assert_eq!([&copy, &picked].map(|path| files().exists(path)), [false, true]);
}

#[test]
fn long_analysis_is_there_at_once_after_a_restart_and_in_a_backup() {
    let (home, backup) = (new_folder(), new_folder().join("all.leapstone"));
    let mut session = studying(Some(&home));
    session.show_panel(Panel::Analysis);
    session.until(|session| search(session).is_some_and(|search| !search.is_running()));
    let (game, found) = (session.study.game.history().clone(), search(&session).unwrap().report().unwrap().clone());
    let deep = Line { score: Score::of(33), moves: found.lines[3].moves.clone() };
    let report = Report { depth: 40, nodes: 0, lines: vec![deep.clone()] };
    session.services.saves.save(Change::Analysis(KeptAnalysis::of(&game, &report)));
    session.back_up(backup.clone());
    session.close();

    let mut elsewhere = studying(Some(&new_folder()));
    elsewhere.restore(backup);
    for mut session in [studying(Some(&home)), elsewhere] {
        session.show_panel(Panel::Analysis);
        session.tick(Duration::ZERO);
        // The engine's own search is dropped before it has begun.
        session.study.analysis.stop();
        session.until(|session| search(session).is_some_and(|search| search.report().is_some()));
        let kept = search(&session).unwrap();
        assert_eq!((kept.report().unwrap().depth, kept.depth_behind_kept()), (40, Some(0)));
        assert_eq!((&kept.lines()[0], &kept.lines()[1], kept.lines().len()), (&deep, &found.lines[0], 7));
    }
}

#[test]
fn the_first_format_of_kept_analysis_is_read() {
    let home = new_folder();
    let line = "(depth: 31, score: (value: 12, proved_draw: false), moves: \"11-15 23-19\")";
    let stored = format!("(version: 1, data: (key: {}, lines: [{line}]))", 0x81e502ad425a5d4c_u64);
    write(home.join("analysis/81e502ad425a5d4c.ron"), stored);
    let mut session = studying(Some(&home));
    session.show_panel(Panel::Analysis);
    session.until(|session| search(session).is_some_and(|search| !search.is_running()));
    let report = search(&session).unwrap().report().unwrap();
    assert_eq!((report.depth, report.lines[0].score, report.lines.len()), (31, Score::of(12), 7));
}

#[test]
fn a_desk_has_analysis_and_the_explorer_together() {
    let mut session = studying(None);
    for (is_desk, expected) in [(false, (false, true)), (true, (true, true))] {
        session.study.is_desk = is_desk;
        session.show_panel(Panel::Notes);
        [Panel::Analysis, Panel::Explorer].into_iter().for_each(|panel| session.toggle_panel(panel));
        assert_eq!((session.study.analysis.is_on, session.study.explorer.is_on()), expected);
    }
    session.toggle_panel(Panel::Analysis);
    assert_eq!(session.study.panel(), Panel::Explorer);
}

#[test]
fn a_slip_on_a_score_sheet_is_replaced() {
    for (typed, back, right, expected) in [
        ("11-15 23-18", 1, "23-19", "1. 11-15 23-19 *"),
        ("11-15 24-19 15x24 28x19 9-13 22-18 8-11", 3, "9-14", "3. 9-14 22-18 4. 8-11 *"),
        ("11-15 23-19 8-11 19-16", 3, "24-20", "1. 11-15 24-20 (1... 23-19 2. 8-11 19-16) 2. 8-11 *"),
    ] {
        let mut session = studying(None);
        session.study.start_blank_game(None);
        typed.split(' ').for_each(|text| session.try_move(text));
        let before = session.study.game.record().clone();
        (0..back).for_each(|_| session.study.step(Step::Back));
        session.try_move(right);
        assert!(
            session.study.game.record().to_string().trim_end().ends_with(expected),
            "{}",
            session.study.game.record()
        );
        session.study.game.undo();
        assert_eq!(*session.study.game.record(), before);
    }
    let mut session = studying(None);
    session.study_text("11-15 23-19");
    session.try_move("9-14");
    assert!(
        session.study.game.record().to_string().contains("1. 11-15 (1. 9-14)"),
        "a game that was opened is no sheet"
    );
}

#[test]
fn an_engines_line_stops_where_it_ceases_to_say_anything() {
    for (start, moves, value, kept) in [
        ("", "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23", 0, 6),
        ("", "11-15 23-19 8-11 22-17 9-13 17-14 10x17 21x14 15-18 19-15", 0, 8),
        ("", "11-15 23-19 8-11 22-17 4-8 17-13 9-14 25-22 12-16 19x12 5-9 22-17 1-5", -300, 10),
        ("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1", 0, 3),
    ] {
        let start = Position::parse(Rules::Checkers, start).unwrap_or(Position::start(Rules::Checkers));
        let line = Line { score: Score::of(value), moves: History::from_line(start, moves).unwrap().moves().to_vec() };
        assert_eq!(telling_part(&start, &line).len(), kept, "{moves}");
    }
}
