use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use record::{GameResult, Mark, Record};
use rules::SideNames;

use super::collections::with_file;
use super::studying::search;
use super::*;
use crate::common::Drill;
use crate::study::{Panel, Step, UndoGroup};

#[test]
fn every_kind_of_edit_is_undone_and_redone_in_turn() {
    let (mut session, mut random) = (open(None), StdRng::seed_from_u64(5));
    session.study_text("1. 11-15 23-19 (1... 22-18) 2. 8-11 1-0");
    let mut states = vec![session.study.game.record().clone()];
    for turn in 0..200 {
        let nodes: Vec<_> = session.study.game.record().nodes().collect();
        session.study.game.go_to(*nodes.choose(&mut random).unwrap());
        let (study, text) = (&mut session.study, turn.to_string());
        let step = study.game.history().position().legal_moves().choose(&mut random).copied();
        match random.random_range(0..10) {
            0 => study.game.edit_in_group(Some(UndoGroup::Comment), |record, at| record.set_comment(at, &text)),
            1 => study.game.edit(|record, at| record.set_marks(at, &[Mark(turn)])),
            2 => study.game.edit(|record, _| record.set_tag("Event", &text).unwrap()),
            3 => study.game.rearrange(Record::promote),
            4 => study.game.rearrange(Record::make_main_line),
            5 => study.game.remove(Record::delete_variation),
            6 => study.game.add_line(step.as_slice(), "kept"),
            _ => step.into_iter().for_each(|step| study.try_move(step)),
        }
        states.push(study.game.record().clone());
    }
    states.dedup();
    let game = &mut session.study.game;
    for earlier in states.iter().rev().skip(1) {
        game.undo();
        assert_eq!((game.record(), game.record().position(game.at())), (earlier, game.history().position()));
    }
    assert!(!game.is_edited() && states.len() > 100);
    for later in &states[1..] {
        game.redo();
        assert_eq!(game.record(), later);
    }
}

#[test]
fn a_typed_comment_is_one_edit_and_a_new_edit_ends_redo() {
    let mut session = open(None);
    session.study_text("11-15 23-19");
    for (step, typed) in [(Step::Forward, ["a", "ab"]), (Step::Forward, ["c", "cd"])] {
        session.study.step(step);
        typed.iter().for_each(|text| {
            session.study.game.edit_in_group(Some(UndoGroup::Comment), |record, at| record.set_comment(at, text))
        });
    }
    session.study.game.undo();
    assert!(session.study.game.record().to_string().ends_with("1. 11-15 {ab} 1... 23-19 *\n"));
    session.try_move("9-14");
    assert!(!session.study.game.can_redo());
}

#[test]
fn endless_analysis_of_the_best_moves_is_stopped_and_a_line_is_kept_as_a_variation() {
    let mut session = open_on_threads();
    session.study_text("11-15 23-19 *");
    session.study.step(Step::End);
    session.show_panel(Panel::Analysis);
    (session.study.analysis.scope.lines, session.study.analysis.scope.is_endless) = (2.try_into().ok(), true);
    session.until(|session| {
        search(session).is_some_and(|search| search.speed().is_some() && search.lines()[0].moves.len() > 2)
    });
    session.study.analysis.stop();
    session.until(|session| !search(session).unwrap().is_running());
    let lines = search(&session).unwrap().lines().to_vec();
    assert_eq!(lines.len(), 2);
    assert!(lines.iter().all(|line| !search(&session).unwrap().rests_on_tables(line)));

    let before = session.study.game.history().clone();
    let end = lines[0].moves.iter().fold(*before.position(), |position, step| position.play(step).unwrap());
    assert_eq!(session.study.scene_after(&lines[0].moves).position, Some(end));
    session.study.game.add_line(&lines[0].moves, "level");
    let record = session.study.game.record();
    let last = record.nodes().last().unwrap();
    assert_eq!((record.main_line().count(), *record.position(last), record.comment(last)), (2, end, "level"));
    assert_eq!(*session.study.game.history(), before);
}

#[test]
fn the_tables_are_named_where_they_give_the_score() {
    let mut session = open(None);
    session.study_text("W:WK19,K23:B12,K28");
    session.show_panel(Panel::Analysis);
    session.until(|session| {
        search(session).is_some_and(|search| search.lines().first().is_some_and(|best| search.rests_on_tables(best)))
    });
    session.study_text("W:W22:B18");
    session.until(|session| search(session).is_some_and(|search| !search.is_running()));
    assert!(!search(&session).unwrap().rests_on_tables(&search(&session).unwrap().lines()[0]));
}

#[test]
fn the_book_is_named_for_its_proofs_and_analysis_knows_where_they_end() {
    let mut session = open(None);
    session.study_text(::testing::PROVED_LOST);
    session.show_panel(Panel::Analysis);
    loop {
        session.until(|session| search(session).is_some_and(|search| !search.is_running()));
        let search = search(&session).unwrap();
        let best = search.lines()[0].clone();
        assert_eq!(search.is_past_proof(), !best.score.is_proved());
        if search.is_past_proof() {
            break;
        }
        assert!(search.book_score(best.moves[0]).unwrap().is_proved());
        assert!(session.study.game.play(&best.moves[..1], None));
    }
    let game = session.study.game.history();
    assert!(game.moves().len() >= 3 && game.position().turn() == Side::Pale);
}

#[test]
fn the_engine_plays_both_sides_to_the_end_as_one_edit_unless_the_board_is_moved() {
    let mut session = open(None);
    session.study_text("bwbw/w..b/bwbw/wbwb b");
    session.study.toggle_playout();
    session.until(|session| !session.study.is_playing_out());
    assert!(
        session.study.game.history().outcome().is_some() && session.study.game.record().result() != GameResult::Unknown
    );
    session.study.game.undo();
    assert!(session.study.game.record().is_empty());

    session.study.toggle_playout();
    session.until(|session| !session.study.game.record().is_empty());
    session.study.step(Step::Back);
    session.until(|session| !session.study.is_playing_out());
    assert_eq!(session.study.game.record().main_line().count(), 1);
}

#[test]
fn only_a_problem_solved_unaided_is_remembered_and_the_game_underneath_stays() {
    let (home, file) = (new_folder(), "11-15 *\n[FEN \"W:W22,30:B11,18\"] 0-1\n[FEN \"B:W18:B14\"] 1-0\n");
    let mut session = open(Some(&home));
    let _file = with_file(&mut session, file);
    let game = session.study.game.record().clone();
    session.study.problems.start(&session.study.file);
    for (index, asks_for_hint) in [(1, false), (2, true)] {
        session.until(|session| session.drill().is_some());
        assert_eq!(session.study.problems.index().unwrap(), index);
        if asks_for_hint {
            session.ask_hint();
            session.study.problems.solving.as_mut().unwrap().restart();
        }
        let only = session.game_on_board().position().legal_moves()[0];
        session.study.drill_mut().unwrap().attempt(only);
        session.until(|session| session.drill().is_some_and(Drill::is_done));
        session.study.problems.pose_next(&session.study.file);
    }
    assert!(session.study.problems.solving.is_none() && *session.study.game.record() == game);
    session.close();

    let mut session = open(Some(&home));
    let _file = with_file(&mut session, file);
    assert_eq!(
        [0, 1, 2].map(|index| session.study.problems.is_solved(&session.study.file, index)),
        [false, true, false]
    );
}

#[test]
fn only_study_says_black_and_white_and_it_is_remembered() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.settings.side_names = SideNames::BlackAndWhite;
    session.close();
    let mut session = open(Some(&home));
    session.play_at(GameKind::Checkers, "W:W22:B9", Players::TwoPeople);
    session.study_text("W:W22:B9");
    session.until(|_| true);
    assert_eq!(
        [session.play.scene(), session.study.scene()].map(|scene| scene.status.headline),
        ["Pale to move", "White to move"]
    );
}
