use std::collections::HashMap;
use std::num::NonZeroUsize;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::game::Game;
use rules::position::Inner;
use rules::{Cell, History, Position, Setup, Side, Stop, with_searchable};

use crate::konane::{Allowance, PartTable, wins_by_sum};
use crate::search::{Budget, SearchOptions, Searchable, SearcherPool};
use crate::{Engine, Limits, Opponent, Solution, Verdict};
use testing::{konane_rules, position, random_game, rows};

fn solve(engine: &mut Engine, position: &Position) -> Solution {
    engine.solve(position, Limits::NONE, &Stop::new()).unwrap()
}

fn result(solution: Solution) -> &'static str {
    match solution.score.verdict() {
        Verdict::Win { .. } => "win",
        Verdict::Loss { .. } => "loss",
        Verdict::Draw => "draw",
        _ => "unknown",
    }
}

/// Whether the mover wins, by trying everything.
fn wins<G: Game>(game: &G, position: &G::Position, seen: &mut HashMap<u64, bool>) -> bool {
    if let Some(wins) = seen.get(&game.key(position)) {
        return *wins;
    }
    let result = game.moves(position).into_iter().any(|step| !wins(game, &game.play(position, step), seen));
    seen.insert(game.key(position), result);
    result
}

#[test]
fn the_solver_agrees_with_exhaustive_search() {
    /// Returns how many positions it checked. Every other game is solved on three threads, with tables that overflow.
    fn check<G: Searchable>(game: G, games: u64, last_plies: usize) -> usize {
        let (mut pools, mut seen, mut checked) = ([(); 2].map(|_| SearcherPool::new(game.clone())), HashMap::new(), 0);
        let mut budget = Budget::new(Limits::NONE, &Stop::new());
        pools[1].make_room_for_proofs(0);
        pools[1].prepare(SearchOptions::FULL, Default::default(), NonZeroUsize::new(3).unwrap(), &budget);
        for seed in 0..games {
            let pool = &mut pools[seed as usize % 2];
            let positions = random_game(game.rules(), seed);
            for position in &positions[positions.len().saturating_sub(last_plies)..] {
                let native = game.adopt(position).unwrap();
                assert_eq!(pool.prove(&native, &mut budget), Some(wins(&game, &native, &mut seen)), "{position}");
                checked += 1;
            }
        }
        checked
    }
    let boards = [
        (4, 4, 60, 20),
        (5, 4, 60, 20),
        (5, 5, 80, 10),
        (4, 9, 60, 9),
        (6, 6, 120, 9),
        (8, 8, 100, 7),
        (9, 9, 20, 5),
        (12, 12, 10, 3),
    ];
    let counts = boards.map(|(width, height, games, last_plies)| {
        with_searchable!(Position::start(konane_rules(width, height)), |game, _start| check(game, games, last_plies))
    });
    assert!(counts.iter().sum::<usize>() > 4_000, "{counts:?}");
}

#[test]
fn a_sum_of_parts_agrees_with_exhaustive_search() {
    for (width, height) in [(8, 8), (11, 10), (14, 17)] {
        let (start, mut rng) = (Position::start(konane_rules(width, height)), Xoshiro256PlusPlus::seed_from_u64(1));
        let (mut parts, mut seen, mut lost_and_won) = (PartTable::default(), HashMap::new(), [0; 2]);
        let cells: Vec<_> = start.pieces().map(|(cell, _)| cell).collect();
        let is_near = |one: Cell, other: Cell| one.file.abs_diff(other.file) + one.rank.abs_diff(other.rank) <= 2;
        for _ in 0..2_000 {
            let centres: Vec<_> = cells.sample(&mut rng, 4).collect();
            let mut setup = Setup { turn: *Side::BOTH.choose(&mut rng).unwrap(), ..start.to_setup() };
            setup
                .pieces
                .retain(|cell, _| centres.iter().any(|centre| is_near(**centre, *cell)) && rng.random_bool(0.5));
            let position = setup.check().unwrap();
            let Inner::Konane(any) = position.0 else { unreachable!() };
            if let Some(by_sum) =
                wins_by_sum(any.game(), &mut parts, &any.position, Allowance { stones: 10, facts: 2_000 })
            {
                assert_eq!(by_sum, wins(any.game(), &any.position, &mut seen), "{position}");
                lost_and_won[usize::from(by_sum)] += 1;
            }
        }
        assert!(lost_and_won.iter().all(|count| *count > 40), "{lost_and_won:?}");
    }
}

#[test]
fn a_large_board_of_many_parts_is_solved_by_their_sum() {
    // The right half mirrors the left with the colours swapped, so the second player wins by copying.
    let mut setup = Position::start(konane_rules(20, 20)).to_setup();
    let in_half = |file: u8, rank: u8| matches!((file % 5, rank % 5), (1 | 2, 1 | 2)) && (file, rank) != (1, 1);
    setup
        .pieces
        .retain(|cell, _| in_half(cell.file.min(19 - cell.file), cell.rank) && cell.file.min(19 - cell.file) < 5);
    for turn in Side::BOTH {
        let position = Setup { turn, ..setup.clone() }.check().unwrap();
        let solution = Engine::new().solve(&position, Limits::NONE.nodes(50_000), &Stop::new()).unwrap();
        assert_eq!(result(solution), "loss", "{position}");
    }
}

#[test]
fn the_solvers_table_grows_only_as_it_fills_and_is_given_back() {
    fn check<G: Searchable>(game: G, start: G::Position) -> (Option<bool>, bool) {
        let (mut pool, mut budget) = (SearcherPool::new(game), Budget::new(Limits::NONE, &Stop::new()));
        pool.make_room_for_proofs(128);
        pool.prepare(SearchOptions::FULL, Default::default(), NonZeroUsize::new(2).unwrap(), &budget);
        let found = pool.with_growing_proofs(|pool| (pool.prove(&start, &mut budget), pool.proof_kilobytes() > 128));
        assert_eq!(pool.proof_kilobytes(), 128);
        found
    }
    let solve = |side| with_searchable!(Position::start(konane_rules(side, side)), |game, start| check(game, start));
    assert_eq!([solve(5), solve(6)], [(Some(true), false), (Some(false), true)]);
}

/// The most moves that the side can be sure of, if the other may move any number of times before each.
fn sure_moves(position: &Position, side: Side, seen: &mut HashMap<Position, usize>) -> usize {
    let with_turn = |turn| rules::Setup { turn, ..position.to_setup() }.check().unwrap();
    let (own, theirs) = (with_turn(side), with_turn(!side));
    if let Some(count) = seen.get(&own) {
        return *count;
    }
    let mut after = |from: &Position| {
        from.legal_moves().iter().map(|m| sure_moves(&from.play(m).unwrap(), side, seen)).collect::<Vec<_>>()
    };
    let moving = after(&own).into_iter().max().map_or(0, |later| later + 1);
    let count = after(&theirs).into_iter().fold(moving, usize::min);
    seen.insert(own, count);
    count
}

#[test]
fn safe_moves_can_never_be_taken_away() {
    let mut counted = 0;
    for position in (0..30).flat_map(|seed| random_game(konane_rules(5, 4), seed).into_iter().rev().take(4)) {
        for side in Side::BOTH {
            let safe = position.safe_moves(side).unwrap();
            assert!(safe <= sure_moves(&position, side, &mut HashMap::new()), "{position} for {side:?}");
            counted += safe;
        }
    }
    assert!(counted > 50);
    let edge_pair = position("bw../..../..../.... w");
    assert_eq!(Side::BOTH.map(|side| edge_pair.safe_moves(side)), [Some(1), Some(0)]);
}

#[test]
fn the_reference_konane_results_hold() {
    let mut engine = Engine::new();
    engine.set_threads(NonZeroUsize::new(2).unwrap());
    for row in rows(include_str!("reference/konane-solved.tsv")) {
        let solution = solve(&mut engine, &position(row[0]));
        assert_eq!(result(solution), row[1], "{}", row[0]);
        assert!(
            row[1] == "loss" || row[2].split(' ').any(|text| text == solution.best.unwrap().to_string()),
            "{}",
            row[0]
        );
    }
}

#[test]
fn a_proof_broken_off_many_times_still_ends_right() {
    let (mut engine, start) = (Engine::new(), Position::start(konane_rules(6, 6)));
    let mut tries = (0..500).map(|_| engine.solve(&start, Limits::NONE.nodes(30_000), &Stop::new()));
    assert_eq!(tries.next(), Some(None));
    assert_eq!(tries.find_map(|solution| solution).map(result), Some("loss"));
}

#[test]
fn a_large_position_that_only_looks_cheap_does_not_swamp_the_proof() {
    let solution =
        Engine::new().solve(&Position::start(konane_rules(7, 6)), Limits::NONE.nodes(40_000_000), &Stop::new());
    assert_eq!(solution.map(result), Some("loss"));
}

#[test]
fn the_classic_endings_in_the_built_in_tables_hold() {
    let built_in = |position: &Position| {
        position.pieces().count() <= 4
            || position.pieces().all(|(_, piece)| piece.king) && position.pieces().count() == 5
    };
    let classics = rows(include_str!("reference/checkers-classics.tsv")).filter(|row| built_in(&position(row[1])));
    let results: Vec<_> = classics.map(|row| (result(solve(&mut Engine::new(), &position(row[1]))), row[2])).collect();
    assert!(results.len() >= 9 && results.iter().all(|(found, published)| found == published), "{results:?}");
}

#[test]
fn a_solution_counts_its_plies_or_says_nothing() {
    let verdict = |fen: &str| solve(&mut Engine::new(), &position(fen)).score.verdict();
    assert_eq!(verdict("B:WK18:B15"), Verdict::Win { plies: Some(1) });
    assert_eq!(verdict("B:W32:B28"), Verdict::Loss { plies: Some(0) });
    assert_eq!(verdict("..../..w./bw../.... b"), Verdict::Loss { plies: Some(2) });
    assert_eq!(
        Engine::new().solve(&Position::start(konane_rules(8, 8)), Limits::NONE.nodes(10_000), &Stop::new()),
        None
    );
}

#[test]
fn a_lost_position_is_played_to_leave_the_fewest_winning_replies() {
    let (mut engine, mut choices) = (Engine::new(), 0);
    for position in (0..40).filter_map(|seed| random_game(konane_rules(5, 5), seed).into_iter().nth(7)) {
        let wins =
            |position: &Position| with_searchable!(position, |game, native| wins(&game, &native, &mut HashMap::new()));
        let share = |chosen: &_| {
            let after = position.play(chosen).unwrap();
            let replies = after.legal_moves();
            1_000 * replies.iter().filter(|reply| !wins(&after.play(reply).unwrap())).count() / replies.len()
        };
        if !wins(&position) && position.legal_moves().len() > 1 {
            let opponent = Opponent::FullStrength { think: std::time::Duration::MAX };
            let line = engine.choose(&History::new(position), opponent, 0, &Stop::new()).unwrap();
            assert_eq!(Some(share(&line.moves[0])), position.legal_moves().iter().map(share).min(), "{position}");
            choices += 1;
        }
    }
    assert!(choices > 5);
}
