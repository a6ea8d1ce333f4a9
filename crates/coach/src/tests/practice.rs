//! Puzzles as they are served and explained, and endings.

use std::collections::HashSet;

use jiff::ToSpan;
use rand::RngExt;

use super::teaching::ruling;
use super::*;
use crate::endings::EndingKind;
use crate::exercise::{Exercise, Goal, Ruling, point_of};
use crate::puzzles::Puzzle;
use crate::rating::expected_points;
use crate::serving::{Solver, puzzle_of_the_day};
use crate::{NamedShot, Theme};

#[test]
fn players_of_every_strength_solve_about_three_in_four() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for game in GameKind::MAIN.iter().copied() {
        let puzzles = Puzzle::all(game);
        // Those for whom there are puzzles that are easy enough, and hard enough.
        for strength in [1, 3, 5, 7, 9].map(|tenths| puzzles[tenths * puzzles.len() / 10].rating.0 + 190) {
            let mut solver = Solver::new(game);
            let mut solves = |_: &usize| {
                let puzzle = solver.next(puzzles).unwrap();
                let is_solved = rng.random_bool(expected_points((strength - puzzle.rating.0).into()));
                solver.add(puzzle, Some(is_solved));
                is_solved
            };
            let solved = (0..300).filter(&mut solves).count();
            println!("{game} at {strength}: {}%", solved / 3);
            assert!((66..=84).contains(&(solved / 3)), "{game} at {strength}: {solved}");
        }
    }
}

#[test]
fn a_strong_player_is_soon_served_the_hardest_puzzles() {
    const STRENGTH: i32 = 2_900;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for game in GameKind::MAIN.iter().copied() {
        let mut solver = Solver::new(game);
        let serve = |_: usize| {
            let puzzle = solver.next(Puzzle::all(game)).unwrap();
            solver.add(puzzle, Some(rng.random_bool(expected_points((STRENGTH - puzzle.rating.0).into()))));
            puzzle.rating.0
        };
        let ratings: Vec<i32> = (0..100).map(serve).collect();
        assert!(ratings[..12].iter().any(|rating| *rating >= 2_500), "{game}: {ratings:?}");
        assert!(ratings.iter().filter(|rating| **rating >= 2_400).count() >= 75, "{game}: {ratings:?}");
    }
}

#[test]
fn a_missed_puzzle_rests_and_comes_back_and_none_is_solved_twice_while_others_wait() {
    let (puzzles, mut solver) = (&Puzzle::all(GameKind::Checkers)[..60], Solver::new(GameKind::Checkers));
    let mut serve = |is_solved: bool| {
        let puzzle = solver.next(puzzles).unwrap();
        solver.add(puzzle, Some(is_solved));
        puzzle.id
    };
    let missed = serve(false);
    let rest: Vec<_> = puzzles.iter().map(|_| serve(true)).collect();
    assert!(rest.iter().position(|id| *id == missed) >= Some(20));
    assert_eq!(solver.solved.len(), puzzles.len());
}

#[test]
fn the_puzzle_of_the_day_comes_from_the_date_and_does_not_repeat_for_years() {
    for game in GameKind::MAIN.iter().copied() {
        let days = jiff::civil::date(2027, 1, 1).series(1.day()).take(1_200);
        assert_eq!(days.map(|day| puzzle_of_the_day(game, day).unwrap().id).collect::<HashSet<_>>().len(), 1_200);
        assert!(
            [jiff::civil::Date::MIN, jiff::civil::Date::MAX].iter().all(|day| puzzle_of_the_day(game, *day).is_some())
        );
    }
}

#[test]
fn a_solved_puzzle_is_explained_by_its_theme_and_a_wrong_move_is_answered() {
    let (engine, stop, mut faults) = (&mut Engine::new(), Stop::new(), Vec::new());
    for puzzle in GameKind::MAIN.iter().flat_map(|game| Puzzle::all(*game).iter().step_by(60)) {
        let (exercise, mut game) = (Exercise::from(puzzle), History::new(puzzle.start));
        let wrong = puzzle.start.legal_moves().into_iter().find(|step| *step != puzzle.solution[0]).unwrap();
        let refused = exercise.judge(engine, &game, wrong, QUICK, &stop);
        assert_eq!((refused.ruling, refused.reason.unwrap().line[0]), (Ruling::Wrong, wrong), "{puzzle}");

        let (last, earlier) = puzzle.solution.split_last().unwrap();
        earlier.iter().for_each(|step| game.play(*step).unwrap());
        let answer = exercise.judge(engine, &game, *last, QUICK, &stop);
        let reasons: Vec<_> = answer.reason.iter().chain(answer.foil.iter().map(|(_, reason)| reason)).collect();
        let told: Vec<Theme> = reasons.iter().filter_map(|reason| reason.cause()).map(Theme::Cause).collect();
        let mut causes = puzzle.themes.iter().filter(|theme| matches!(theme, Theme::Cause(_)));
        if reasons.is_empty() || !causes.all(|theme| told.contains(theme)) {
            faults.push(format!("{}: {told:?}", puzzle.row()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_named_shot_is_told_from_the_others_and_called_by_its_name() {
    let shots = [
        ("B:W11,15,18,26:B2,5,6,9", "2-7 11x2 9-13 2x9 5x14x23x30", "in-and-out"),
        ("B:W8,11,16,24,28,32:B1,2,4,14,18,26", "2-7 11x2 4x11x20x27 32x23 18x27", "rebound"),
        ("B:W16,18,22,27,28:B3,7,9,11,20", "7-10 16x7 10-14 7-2 14x23x32", "slip"),
        ("B:W14,19,20,25,27,31:B4,5,8,11,12,18", "18-23 27x18 11-16 20x11 8x15x22x29", "compound"),
        ("B:W19,20,21,22,23,30:B1,4,7,8,12,13", "7-11 23-18 11-16 20x11 8x15x24", "prepares"),
    ];
    for (shot, (start, line, name)) in NamedShot::ALL.into_iter().zip(shots) {
        let mut game = played(checkers(start), line);
        let found: Vec<_> =
            NamedShot::ALL.into_iter().filter(|other| other.is_in(game.start(), game.moves())).collect();
        let last = game.undo().unwrap();
        let words = point_of(&mut Engine::new(), &game, last, &Stop::new()).unwrap().words(None);
        assert!(found == [shot] && words.contains(name), "{found:?}: {words}");
    }
}

#[test]
fn a_king_that_is_traded_is_not_said_to_be_trapped() {
    let mut game = played(checkers("B:WK19,K21:BK26,K31"), "26-23 19x26 31x22 21-17 22x13");
    let last = game.undo().unwrap();
    let words = point_of(&mut Engine::new(), &game, last, &Stop::new()).unwrap().words(None);
    assert!(!words.contains("on 19"), "{words}");
}

#[test]
fn an_ending_refuses_a_move_that_gives_up_the_win_or_the_draw() {
    let first_position = Exercise::new(checkers("W:WK19,K23:B12,K28"), Goal::Win { pieces_left: 1 });
    assert_eq!(ruling(&first_position, "19-24"), Ruling::Wrong);
    assert!(matches!(ruling(&first_position, "23-27"), Ruling::GoOn(_)));
    let without_the_opposition = Exercise::new(checkers("B:WK19,K23:B12,K28"), Goal::Hold { moves: 3 });
    assert_eq!(ruling(&without_the_opposition, "28-24"), Ruling::Wrong);
    assert!(matches!(ruling(&without_the_opposition, "28-32"), Ruling::GoOn(_)));
}

#[test]
fn every_kind_of_ending_gives_fresh_positions_that_its_hints_play_out() {
    let (engine, stop) = (&mut Engine::new(), Stop::new());
    for kind in GameKind::MAIN.iter().flat_map(|game| EndingKind::all(*game)) {
        let exercises = [1, 2].map(|seed| kind.fresh(engine, seed, &stop).unwrap());
        assert_ne!(exercises[0].start, exercises[1].start, "{}", kind.id);
        let (exercise, mut game) = (&exercises[0], History::new(exercises[0].start));
        loop {
            let right = exercise.hint(engine, &game, &stop).unwrap();
            let ruling = exercise.judge(engine, &game, right, QUICK, &stop).ruling;
            game.play(right).unwrap();
            match ruling {
                Ruling::GoOn(reply) if game.moves().len() < 120 => game.play(reply).unwrap(),
                Ruling::Done => break,
                _ => panic!("{} from {}: {:?}", kind.id, exercise.start, game.moves()),
            }
        }
    }
}
