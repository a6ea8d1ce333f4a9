use super::*;
use crate::coach::exercise::Ruling;
use crate::coach::problems::{Aim, Problem};
use crate::engine::{Side, SideNames};

fn problem(engine: &mut Engine, pdn: &str) -> Problem {
    Problem::of(engine, &pdn.parse().unwrap(), &Stop::new()).unwrap()
}

/// Follows the hints, and returns the last ruling with the game.
fn solve(engine: &mut Engine, problem: &Problem) -> (Ruling, History) {
    let (exercise, stop) = (problem.exercise(), Stop::new());
    let mut game = History::new(exercise.start);
    loop {
        let chosen = exercise.hint(engine, &game, &stop).unwrap();
        let ruling = exercise.rule(engine, &game, chosen, None, &stop).ruling;
        game.play(chosen).unwrap();
        match ruling {
            Ruling::GoOn(reply) if game.moves().len() < 160 => game.play(reply).unwrap(),
            _ => return (ruling, game),
        }
    }
}

#[test]
fn a_problem_with_only_a_result_is_won_against_the_engine_and_a_slip_is_refused() {
    let engine = &mut Engine::new();
    let shot = problem(engine, "[FEN \"W:W31,27,19:B17,12,5\"] 0-1");
    assert_eq!((shot.task(SideNames::BlackAndWhite).as_str(), shot.is_confirmed), ("White to play and win", true));
    let (ruling, game) = solve(engine, &shot);
    assert_eq!((ruling, game.moves()[0].to_string().as_str()), (Ruling::Done, "19-16"));

    let small = problem(engine, &format!("[Variant \"Konane\"] [FEN \"{}\"] 1-0", stop_early()));
    let (game, slip) = (History::new(small.start), small.start.parse_move("a1-a5").unwrap());
    assert_eq!(small.exercise().rule(engine, &game, slip, None, &Stop::new()).ruling, Ruling::Wrong);
    assert_eq!(solve(engine, &small).0, Ruling::Done);
}

#[test]
fn the_defender_moves_first_where_the_file_says_so() {
    let engine = &mut Engine::new();
    let lost = problem(engine, "[FEN \"B:WK30,12:B13,5\"] 0-1");
    assert_eq!(lost.task(SideNames::DarkAndPale), "Dark to play, Pale wins");
    assert_eq!(lost.exercise().start.turn(), Side::Pale);
    assert_eq!(solve(engine, &lost).0, Ruling::Done);
}

#[test]
fn the_files_own_solution_is_followed_to_its_end() {
    let engine = &mut Engine::new();
    let given = problem(engine, "[FEN \"W:W32,27,24,22:B20,15,10,7\"] 27-23 20x27 23-18 27-31 18x2 0-1");
    let (ruling, game) = solve(engine, &given);
    assert_eq!((ruling, game.moves()), (Ruling::Done, &given.solution[..]));
}

#[test]
fn a_result_that_is_proved_wrong_is_corrected_and_the_draw_is_held() {
    let engine = &mut Engine::new();
    let drawn = problem(engine, "[FEN \"W:WK1,K5:BK28,K32\"] 0-1");
    assert_eq!((drawn.aim, drawn.is_corrected), (Aim::Draw, true));
    assert_eq!(solve(engine, &drawn).0, Ruling::Done);
}
