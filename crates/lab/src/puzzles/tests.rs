//! The miner, and the puzzles that it has put in assets/.

use std::collections::HashMap;

use coach::puzzles;
use rules::{GameKind, National};
use testing::{checkers, konane, played};

use super::*;

/// Whether the side to move wins, by trying everything. It shares nothing with the engine but the rules.
fn wins(position: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(result) = known.get(position) {
        return *result;
    }
    let result = position.legal_moves().iter().any(|step| !wins(&position.play(step).unwrap(), known));
    known.insert(*position, result);
    result
}

fn assert_one_move_wins(puzzle: &Puzzle) {
    let known = &mut HashMap::new();
    for (position, step) in turns(&puzzle.start, &puzzle.solution) {
        let mut winning = position.legal_moves();
        winning.retain(|other| !wins(&position.play(other).unwrap(), known));
        assert_eq!(winning, [step], "{puzzle}");
    }
}

fn options(boards: Vec<Rules>, most_games: usize) -> MiningOptions {
    MiningOptions {
        boards,
        per_difficulty: 2,
        per_theme: 9,
        most_games,
        effort: Effort(50_000),
        seed: 1,
        sieve: Sieve::default(),
        earlier: Vec::new(),
        rates_again: false,
    }
}

#[test]
fn mining_is_repeatable_and_sound() {
    let options = options(vec![Rules::Konane { size: "6x6".parse().unwrap(), removal: Default::default() }], 12);
    let puzzles = mine(&options, Tables::in_memory(), || {});
    assert!(!puzzles.is_empty());
    assert_eq!(puzzles, mine(&options, Tables::in_memory(), || {}));
    puzzles.iter().for_each(assert_one_move_wins);
}

#[test]
fn a_shot_and_a_defence_are_mined_and_an_even_position_is_not() {
    let options = options(Vec::new(), 0);
    let mut miner = Miner::new(&options, Tables::in_memory());
    assert_eq!(miner.try_position(&checkers("B:W22,24:B6,10,15")), None, "the solver is ahead already");
    assert_eq!(miner.try_position(&Position::start(Rules::Checkers)), None);
    let shot = checkers("W:W27,28,29,31,32:B11,14,16,20,K30");
    assert_eq!([(); 2].map(|()| miner.try_position(&shot)), [Some(()), None], "the second time it is not new");
    assert_eq!(miner.found[0].to_string(), format!("{shot}\t31-26 30x23 27x18x9\t1"));
    assert_eq!(miner.found[0].themes, [Theme::Cause(Cause::TwoForOne)]);
    miner.try_position(&checkers("B:W17,21,23,29:B4,9,14,15")).unwrap();
    assert!(miner.found[1].only_holds() && miner.found[1].solution[0].to_string() == "15-18");
}

#[test]
fn a_sieve_passes_only_the_puzzles_that_its_rungs_find_or_miss() {
    let rung = |level: Level| vec![level.rung(GameKind::Checkers)];
    let (easy, hard) = (checkers("B:W15,16,17,21,30:B7,10,11,12,18"), checkers("B:WK4,17:B2,K10"));
    let passed = |sieve: Sieve| {
        let options = MiningOptions { sieve, ..options(Vec::new(), 0) };
        let mut miner = Miner::new(&options, Tables::in_memory());
        let wanted = Wanted { is_deep: options.sieve.wants_depth(), defence: false };
        [easy, hard].map(|start| {
            let first = miner.finder.candidate(&start, wanted);
            first.is_some_and(|first| options.sieve.passes(&mut miner.coach, &start, first))
        })
    };
    assert_eq!(passed(Sieve { found_by: rung(Level::Steady), ..Sieve::default() }), [true, false]);
    assert_eq!(passed(Sieve { missed_by: rung(Level::Keen), ..Sieve::default() }), [false, true]);
}

#[test]
fn an_earlier_puzzle_is_kept_only_if_it_is_sound_and_is_rated_again_only_on_request() {
    let read = |row: &str| Puzzle::read(GameKind::Checkers, row).unwrap();
    let right = read("W:W27,28,29,31,32:B11,14,16,20,K30\t31-26 30x23 27x18x9\t1\t9999\tfork\t-");
    let wrong = read("W:W27,28,29,31,32:B11,14,16,20,K30\t29-25\t1\t9999\tfork\t-");
    for rates_again in [false, true] {
        let options =
            MiningOptions { earlier: vec![wrong.clone(), right.clone()], rates_again, ..options(Vec::new(), 0) };
        let [kept] = &mine(&options, Tables::in_memory(), || {})[..] else { panic!("one is sound") };
        assert_eq!((&kept.solution, &kept.themes[..]), (&right.solution, &[Theme::Cause(Cause::TwoForOne)][..]));
        assert_eq!(kept.rating != right.rating, rates_again);
    }
}

#[test]
fn a_deeper_shot_gets_a_higher_rating() {
    let lines = [
        played(checkers("B:W14,18,22,28:B1,6,15,20"), "15-19"),
        played(checkers("B:W6,18,20,28:B4,8,11,K30"), "11-16 20x11 8x15x22"),
        played(checkers("B:W9,18,21,24,26,28:B2,3,4,6,12,13"), "2-7 9x2 3-8 2x11 8x15x22x31"),
    ];
    let ratings = lines.map(|line| rating::rate(&mut Engine::new(), &line));
    assert!(ratings.is_sorted_by(|easier, harder| easier < harder), "{ratings:?}");
}

#[test]
fn symmetric_positions_have_one_shape() {
    assert_eq!(shape(&checkers("B:W22,K24:B6")), shape(&checkers("W:W27:BK9,11")));
    assert_ne!(shape(&checkers("B:W22,K24:B6")), shape(&checkers("W:W22,K24:B6")));
    assert_eq!(shape(&konane("bw../..../..../...b b")), shape(&konane("...w/...b/..../w... w")));
}

#[test]
fn each_game_has_enough_distinct_puzzles_and_themes() {
    for (game, least_themes) in GameKind::MAIN.iter().zip([10, 5]) {
        let puzzles = Puzzle::all(*game);
        assert!(puzzles.len() >= 2_500 && puzzles.len() == puzzles::file(*game).lines().count());
        assert_eq!(select(puzzles.to_vec()), puzzles, "they are distinct and in order, and few are of one move");
        let counts = Theme::all().map(|theme| puzzles.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count());
        let counts: Vec<usize> = counts.filter(|count| *count > 0).collect();
        assert!(counts.len() >= least_themes && counts.iter().all(|count| *count >= 40), "{counts:?}");
        assert!(puzzles.iter().any(|puzzle| puzzle.themes.contains(&Theme::Defence)));
        assert!(5 * puzzles.iter().filter(|puzzle| puzzle.solution.len() == 1).count() <= puzzles.len());
        for puzzle in puzzles {
            assert!(puzzle.start.legal_moves().len() >= 3 && puzzle.solution.len() % 2 == 1, "{puzzle}");
        }
    }
}

#[test]
fn russian_and_international_have_300_puzzles_and_no_other_variation_has_any() {
    for game in GameKind::ALL.iter().copied().filter(|game| !GameKind::MAIN.contains(game)) {
        let puzzles = Puzzle::all(game);
        let is_mined = matches!(game, GameKind::National(National::Russian | National::International));
        assert!(if is_mined { puzzles.len() >= 300 } else { puzzles.is_empty() }, "{game}");
        assert_eq!(puzzles.len(), puzzles::file(game).lines().count());
        assert_eq!(select(puzzles.to_vec()), puzzles);
    }
}

#[test]
fn each_game_has_200_puzzles_in_every_500_points_up_to_3000() {
    for game in GameKind::MAIN.iter().copied() {
        let in_band = |band: i32| Puzzle::all(game).iter().filter(|puzzle| puzzle.rating.0 / 500 == band).count();
        let counts: Vec<usize> = (0..6).map(in_band).collect();
        assert!(counts.iter().all(|count| *count >= 200), "{game}: {counts:?}");
    }
}

#[test]
fn the_hardest_have_the_ratings_that_the_rungs_give() {
    let engine = &mut Engine::new();
    for puzzle in
        GameKind::MAIN.iter().flat_map(|game| Puzzle::all(*game).iter().rev().take(400).skip(100).step_by(100))
    {
        assert_eq!(rating::rate(engine, &line_of(puzzle).unwrap()), puzzle.rating, "{puzzle}");
    }
}

#[test]
fn keen_misses_the_first_move_of_most_of_the_hardest_400() {
    let engine = &mut Engine::new();
    for game in GameKind::MAIN.iter().copied() {
        let keen = Level::Keen.rung(game);
        let mut finds = |puzzle: &&Puzzle| rating::choice(engine, keen, 1, &puzzle.start) == Some(puzzle.solution[0]);
        let found = Puzzle::all(game).iter().rev().take(400).filter(&mut finds).count();
        println!("{game}: Keen finds {found}");
        assert!(found < 200, "{game}: {found}");
    }
}

#[test]
fn in_the_smaller_konane_puzzles_exactly_one_move_wins() {
    let small = Puzzle::all(GameKind::Konane).iter().filter(|puzzle| puzzle.start.pieces().count() <= 18);
    small.step_by(8).for_each(assert_one_move_wins);
}
