use std::sync::LazyLock;

use engine::Tables;
use rules::checkers::Checkers;
use rules::position::Convertible;
use rules::{Move, Side, SideNames};

use super::*;
use crate::exercise::{Exercise, Goal, Ruling};
use crate::problems::{Aim, Problem};

// Positions from Gould's Problems, by the book's numbers.
const NO_6: &str = "W:W32,K26:BK28,19";
const NO_103: &str = "B:WK25,K14:B26,K23,13";
pub const NO_179: &str = "B:W28,27,21:B25,K14";
/// The moves of No. 179 up to one that loses, which a search takes for a draw.
pub const NO_179_LOST: &str = "14-18 27-24 18-22 24-19 22-18 19-16 18-15 21-17 25-30";
const NO_87: &str = "W:W31,21,9:BK23,1";
const SECOND_POSITION: &str = "B:W13,12,K8:B6,3,K1";

/// An engine with the tables of the five-piece problems here, which are built once for all the tests.
pub fn engine_for_endings() -> Engine {
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let mut tables = Tables::in_memory();
        tables.load_ending(&Checkers.adopt(&checkers(NO_179)).unwrap(), &Stop::new()).unwrap();
        tables
    });
    Engine::with_tables(TABLES.clone())
}

/// The ruling on the last of the moves.
fn ruling(engine: &mut Engine, problem: &Problem, moves: &str) -> Ruling {
    let mut game = played(problem.exercise().start, moves);
    let last = game.undo().unwrap();
    problem.exercise().rule(engine, &game, last, None, &Stop::new()).ruling
}

fn reply(ruling: Ruling) -> String {
    let Ruling::GoOn(reply) = ruling else { panic!("{ruling:?}") };
    reply.to_string()
}

/// Holds each move of the engine's answer to the tables, and returns the game.
fn checked_answer(engine: &mut Engine, problem: &Problem) -> History {
    let (stop, mut game) = (Stop::new(), History::new(problem.start));
    let playout = problem.play_out(engine, &stop).unwrap();
    assert!(playout.is_confirmed);
    for step in playout.moves {
        game.play(step).unwrap();
        let score = engine.solve_ending(game.position(), &stop).unwrap().score;
        let score = if game.position().turn() == problem.solver { score } else { -score };
        assert!(if problem.aim == Aim::Win { score.value() > 0 } else { score == Score::DRAW }, "{:?}", game.moves());
    }
    game
}

/// The win is seen, and the answer goes on until the defender has lost a piece or has no move.
fn assert_is_won(engine: &mut Engine, fen: &str) {
    let won = problem(engine, &format!("[FEN \"{fen}\"] *"));
    assert_eq!((won.aim, won.is_confirmed), (Aim::Win, true), "{fen}");
    let game = checked_answer(engine, &won);
    let (end, loser) = (game.position(), !won.solver);
    assert!(end.count(loser) < won.start.count(loser) || end.legal_moves().is_empty(), "{fen}: {end}");
}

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

#[test]
fn the_defender_keeps_its_pieces_and_sets_the_problem() {
    let engine = &mut Engine::new();
    let no_6 = problem(engine, &format!("[FEN \"{NO_6}\"] 0-1"));
    assert_eq!(reply(ruling(engine, &no_6, "32-27")), "28-32");
    let answer: Vec<String> = checked_answer(engine, &no_6).moves().iter().map(Move::to_string).collect();
    assert_eq!(answer[..4], ["32-27", "28-32", "27-24", "19x28"]);

    let ending = Exercise::new(no_6.start, Goal::Win { pieces_left: 1 });
    let (game, first) = (History::new(no_6.start), no_6.start.parse_move("32-27").unwrap());
    assert_eq!(reply(ending.rule(engine, &game, first, None, &Stop::new()).ruling), "28-32");
}

#[test]
fn a_five_piece_draw_is_judged_exactly() {
    let engine = &mut engine_for_endings();
    let no_179 = problem(engine, &format!("[FEN \"{NO_179}\"] 1/2-1/2"));
    assert_eq!((no_179.aim, no_179.solver), (Aim::Draw, Side::Dark));
    assert!(matches!(ruling(engine, &no_179, "14-18 27-24 18-22"), Ruling::GoOn(_)));
    assert_eq!(ruling(engine, &no_179, NO_179_LOST), Ruling::Wrong);
    checked_answer(engine, &no_179);
    assert_eq!(solve(engine, &no_179).0, Ruling::Done);
}

#[test]
fn a_five_piece_win_is_kept_and_comes_to_an_end() {
    assert_is_won(&mut engine_for_endings(), NO_103);
}

/// Second Position in small: a win that no search sees.
#[test]
fn a_long_win_is_seen() {
    assert_is_won(&mut engine_for_endings(), NO_87);
}

#[test]
fn the_winning_moves_end_the_game_against_any_defence() {
    let (engine, stop) = (&mut engine_for_endings(), Stop::new());
    for seed in 0..3 {
        let (mut game, mut rng) = (History::new(checkers(NO_103)), Xoshiro256PlusPlus::seed_from_u64(seed));
        while game.outcome().is_none() {
            game.play(engine.winning_move(&game, &stop).unwrap()).unwrap();
            game.position().legal_moves().choose(&mut rng).into_iter().for_each(|step| game.play(*step).unwrap());
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Dark), "{:?}", game.moves());
    }
}

#[test]
fn an_engine_with_no_tables_builds_those_of_its_problem() {
    // Two kings hold off two kings and a man, which no search can prove.
    let drawn = problem(&mut Engine::new(), "[FEN \"B:WK22,K23:B13,K14,K15\"] 1-0");
    assert_eq!((drawn.aim, drawn.solver, drawn.is_corrected), (Aim::Draw, Side::Pale, true));
}

#[test]
fn a_files_solution_is_not_followed_into_a_loss() {
    let (engine, stop) = (&mut engine_for_endings(), Stop::new());
    let flawed = problem(engine, &format!("[FEN \"{NO_179}\"] {NO_179_LOST} 1/2-1/2"));
    assert_eq!(flawed.flaw(engine, &stop), flawed.solution.last().copied());
    assert_eq!(reply(ruling(engine, &flawed, "14-18")), "27-24");
    assert_eq!(ruling(engine, &flawed, NO_179_LOST), Ruling::Wrong);
    let mut game = played(flawed.start, NO_179_LOST);
    game.undo();
    assert_eq!(flawed.exercise().hint(engine, &game, &stop).unwrap().to_string(), "15-10");
}

#[test]
fn a_line_that_misses_the_aim_is_no_answer() {
    let engine = &mut Engine::new();
    let drawn = problem(engine, "[FEN \"W:WK1,K5:BK28,K32\"] 1/2-1/2");
    assert!(drawn.play_out(engine, &Stop::new()).is_some());
    assert_eq!(Problem { aim: Aim::Win, ..drawn }.play_out(engine, &Stop::new()), None);
}

#[test]
fn beyond_the_tables_only_a_move_that_is_shown_to_be_worse_is_refused() {
    let engine = &mut Engine::new();
    // Every first move of the game draws, even the weakest. The other line gives a man away.
    let start = Problem {
        start: Position::start(Rules::Checkers),
        solver: Side::Dark,
        aim: Aim::Draw,
        is_corrected: false,
        is_confirmed: true,
        solution: Vec::new(),
        first_defence: None,
    };
    assert!(matches!(ruling(engine, &start, "9-13"), Ruling::GoOn(_)));
    assert_eq!(ruling(engine, &start, "11-15 23-19 15-18"), Ruling::Wrong);
}

#[test]
#[ignore = "builds the tables of three pieces against three in LEAPSTONE_HOME, which takes a minute"]
fn second_position_is_won() {
    let home = std::env::var_os("LEAPSTONE_HOME").expect("LEAPSTONE_HOME is set");
    let tables = Tables::in_folder(platform::Folders::under(home).tables());
    assert_is_won(&mut Engine::with_tables(tables), SECOND_POSITION);
}
