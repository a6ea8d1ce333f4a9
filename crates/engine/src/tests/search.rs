use std::num::NonZeroUsize;
use std::sync::Arc;

use rules::{History, Position, Rules, Stop, with_searchable};

use crate::score::{MOST_ESTIMATE, Value, WIN};
use crate::search::{Breadth, Budget, Root, SearchOptions, Searchable, Searcher, TranspositionTable};
use crate::{Engine, Limits, Verdict};
use testing::{game, konane_rules, position, random_game};

/// Minimax with no pruning, table or quiescence. Three plies are too few for a repetition.
fn minimax<G: Searchable>(game: &G, position: &G::Position, depth: u8, ply: Value) -> Value {
    let moves = game.moves(position);
    if depth == 0 && !moves.is_empty() {
        return game.handcrafted_estimate(position).clamp(-MOST_ESTIMATE, MOST_ESTIMATE);
    }
    moves
        .into_iter()
        .map(|step| -minimax(game, &game.play(position, step), depth - 1, ply + 1))
        .max()
        .unwrap_or(ply - WIN)
}

#[test]
fn alpha_beta_values_every_move_as_minimax_does() {
    fn check<G: Searchable>(game: G) {
        let mut searcher =
            Searcher::new(game.clone(), game.network(), Arc::new(TranspositionTable::with_kilobytes(64)));
        searcher.options = SearchOptions { quiescence: false, uses_transpositions: true, ..SearchOptions::PLAIN };
        for position in (0..4).flat_map(|seed| random_game(game.rules(), seed)).step_by(3) {
            let root = Root::new(game.adopt(&position).unwrap());
            for breadth in [Breadth::All, Breadth::Within(40), Breadth::Top(3.try_into().unwrap()), Breadth::Best] {
                searcher.forget();
                let budget = &mut Budget::new(Limits::NONE, &Stop::new());
                let found = searcher.search(&root, breadth, Some(3), budget, &mut |_| {}).moves;
                for scored in &found {
                    assert_eq!(scored.score.value(), -minimax(&game, &game.play(&root.position, scored.step), 2, 1));
                }
                if matches!(breadth, Breadth::Top(_)) {
                    let value = |step| -minimax(&game, &game.play(&root.position, step), 2, 1);
                    let mut values: Vec<_> = game.moves(&root.position).into_iter().map(value).collect();
                    values.sort();
                    assert!(found.iter().map(|scored| scored.score.value()).eq(values.into_iter().rev().take(3)));
                }
                let best = found.first().map_or(-WIN, |best| best.score.value());
                assert_eq!(best, minimax(&game, &root.position, 3, 0), "{position}");
            }
        }
    }
    for rules in [Rules::Checkers, konane_rules(6, 6)] {
        with_searchable!(Position::start(rules), |game, _start| check(game));
    }
}

#[test]
fn analysis_gives_every_move_a_legal_line_best_first() {
    let mut engine = Engine::new();
    for rules in [Rules::Checkers, konane_rules(8, 8), konane_rules(9, 11), konane_rules(20, 20)] {
        for position in random_game(rules, 5).into_iter().step_by(11).take(8) {
            let report = engine.analyse(&History::new(position), Limits::NONE.nodes(5_000), &Stop::new(), |_| {});
            assert_eq!(report.lines.len(), position.legal_moves().len());
            assert!(report.lines.is_sorted_by(|better, worse| better.score >= worse.score));
            for line in report.lines {
                assert!(line.moves.iter().try_fold(position, |position, chosen| position.play(chosen)).is_some());
            }
        }
    }
}

#[test]
fn a_stopped_search_still_names_a_legal_move() {
    let (mut engine, stop) = (Engine::new(), Stop::new());
    engine.set_threads(NonZeroUsize::new(2).unwrap());
    let start = History::new(Position::start(konane_rules(12, 12)));
    let report = engine.search(&start, Limits::NONE, &stop, |report| {
        if report.depth == 5 {
            stop.raise()
        }
    });
    assert!((5..20).contains(&report.depth));
    let report = engine.search(&start, Limits::NONE, &stop, |_| {});
    assert!(start.position().play(&report.lines[0].moves[0]).is_some());
}

#[test]
fn a_shot_is_found_and_proved() {
    let report =
        Engine::new().search(&game("W:W19,23,28,32:B5,9,11,20", ""), Limits::NONE.depth(12), &Stop::new(), |_| {});
    assert_eq!(report.lines[0].moves[0].to_string(), "28-24");
    assert!(matches!(report.lines[0].score.verdict(), Verdict::Win { plies: Some(_) }));
}

#[test]
fn a_win_is_proved_only_if_it_fits_in_the_forty_moves() {
    let verdict = |game: &History| {
        Engine::new().search(game, Limits::NONE.depth(4), &Stop::new(), |_| {}).lines[0].score.verdict()
    };
    let mut game = game("W:WK29,K30:BK1", "");
    assert!(matches!(verdict(&game), Verdict::Win { .. }));
    // White wanders for 36 moves, to end with its kings too far off.
    let pale =
        ["29-25", "30-26", "25-21", "26-31", "21-25", "31-27", "25-29", "27-32", "32-27", "27-31", "31-26", "26-30"];
    for turn in 0..36 {
        game.play_text(pale[turn % 12]).unwrap();
        game.play_text(["1-5", "5-1"][turn % 2]).unwrap();
    }
    assert_eq!(verdict(&game), Verdict::TableWin);
}

#[test]
fn a_dead_draw_is_known_and_a_live_game_is_not() {
    let is_dead = |position: Position| Engine::new().is_dead_draw(&History::new(position), &Stop::new());
    assert!(is_dead(position("B:WK32:BK1")));
    assert!(is_dead(position("B:WK28,K31,K32:BK1,K2,K5")));
    assert!(!is_dead(position("W:WK6,K9:BK15")));
    assert!(!is_dead(Position::start(Rules::Checkers)));
    assert!(!is_dead(position("..../..w./bw../.... b")));
}
