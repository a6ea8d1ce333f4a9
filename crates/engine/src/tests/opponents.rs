use std::collections::HashSet;
use std::time::Duration;

use rules::{History, Outcome, Position, Rules, Side, Stop};

use crate::{Engine, Level, Limits, Opponent, Tables, Verdict};
use testing::{game, konane_rules, position, random_game, rows};

const FULL_STRENGTH: Opponent = Opponent::FullStrength { think: Duration::MAX };

/// Plays until the game ends or has so many plies. `sides` are Dark's opponent and seed, then Pale's.
fn play(engine: &mut Engine, start: Position, sides: [(Opponent, u64); 2], plies: usize, limits: Limits) -> History {
    let mut game = History::new(start);
    while game.outcome().is_none() && game.moves().len() < plies {
        let (opponent, seed) = sides[game.position().turn() as usize];
        let report = engine.choose_within(&game, opponent, seed, limits, &Stop::new(), |_| {});
        game.play(report.lines[0].moves[0]).unwrap();
    }
    game
}

#[test]
fn a_seed_gives_the_same_game_whatever_the_engine_did_before() {
    for rules in [Rules::Checkers, konane_rules(8, 8)] {
        let mut engine = Engine::new();
        let mut replay = || {
            let sides = [(Opponent::Level(Level::Sharp), 1), (Opponent::Level(Level::Steady), 2)];
            let game = play(&mut engine, Position::start(rules), sides, 16, Limits::NONE.nodes(10_000));
            engine.analyse(&game, Limits::NONE.depth(5), &Stop::new(), |_| {});
            game
        };
        assert_eq!(replay(), replay());
    }
}

#[test]
fn games_vary_against_a_fixed_opponent() {
    let mut engine = Engine::new();
    for (rules, level) in
        [Rules::Checkers, konane_rules(8, 8)].into_iter().flat_map(|rules| Level::ALL.map(|level| (rules, level)))
    {
        let reached = |seed| {
            let sides = [(Opponent::Level(Level::Steady), 0), (Opponent::Level(level), seed)];
            *play(&mut engine, Position::start(rules), sides, 10, Limits::NONE.nodes(4_000)).position()
        };
        let different = (0..20).map(reached).collect::<HashSet<_>>().len();
        assert!(different >= 10, "{level} in {rules:?} reached {different}");
    }
}

#[test]
fn easy_going_walks_into_a_capture_that_steady_sees() {
    let (mut engine, game) = (Engine::new(), game("B:W23,K32:B4,14", ""));
    let mut falls = |level| {
        let chosen = (0..30).map(|seed| engine.choose(&game, Opponent::Level(level), seed, &Stop::new()).unwrap());
        chosen.filter(|line| line.moves[0].to_string() == "14-18").count()
    };
    assert!(falls(Level::EasyGoing) > 0);
    assert_eq!(falls(Level::Steady), 0);
}

#[test]
fn the_strong_opponents_win_the_classic_endings_against_the_best_defence() {
    let mut engine = Engine::new();
    for fen in [
        "W:WK19,K23:B12,K28",
        "W:WK19,K23:B4,K28",
        "W:WK6,K9:BK15",
        "W:WK18,K19,K20:BK27,K28",
        "W:WK10,K15,K19:BK9,K27",
    ] {
        for attacker in [Opponent::Level(Level::Sharp), FULL_STRENGTH] {
            let game = play(&mut engine, position(fen), [(FULL_STRENGTH, 0), (attacker, 0)], 200, Limits::NONE);
            assert_eq!(game.outcome().and_then(Outcome::winner), Some(Side::Pale), "{attacker} in {fen}");
        }
    }
}

#[test]
#[ignore = "needs `tables build --pieces 6` in LEAPSTONE_HOME"]
fn six_piece_wins_are_converted_without_distances() {
    let folder = platform::Folders::under(std::env::var_os("LEAPSTONE_HOME").unwrap()).tables();
    let (mut engine, limits) = (Engine::with_tables(Tables::in_folder(folder)), Limits::NONE.nodes(100_000));
    let is_close = |position: &Position| {
        let counts = Side::BOTH.map(|side| position.count(side));
        counts[0].max(counts[1]) == 3 && counts[0].min(counts[1]) >= 2
    };
    let classics = rows(include_str!("reference/checkers-classics.tsv")).map(|row| position(row[1])).filter(is_close);
    let random = (0..600).filter_map(|seed| random_game(Rules::Checkers, seed).into_iter().find(is_close));
    let (mut wins, mut missed) = (0, Vec::new());
    for start in classics.chain(random) {
        let winner = match engine.solve(&start, limits, &Stop::new()).unwrap().score.verdict() {
            Verdict::Win { .. } => start.turn(),
            Verdict::Loss { .. } => !start.turn(),
            _ => continue,
        };
        wins += 1;
        let game = play(&mut engine, start, [(FULL_STRENGTH, 0); 2], usize::MAX, limits);
        if game.outcome().and_then(Outcome::winner) != Some(winner) {
            missed.push(format!("{start} to {}", game.position()));
        }
    }
    println!("{} of {wins} wins converted", wins - missed.len());
    assert!(wins > 50 && missed.is_empty(), "{missed:#?}");
}

#[test]
fn the_lower_levels_make_progress_in_a_won_ending() {
    let mut engine = Engine::new();
    for (level, defender) in [(Level::Steady, Level::EasyGoing), (Level::Keen, Level::Steady)] {
        let wins = |seed: &u64| {
            let sides = [(Opponent::Level(defender), *seed), (Opponent::Level(level), *seed)];
            let game = play(&mut engine, position("W:WK29,K30,K31,K32:BK1,K2"), sides, 300, Limits::NONE);
            game.outcome().and_then(Outcome::winner) == Some(Side::Pale)
        };
        let won = (0..10).filter(wins).count();
        assert!(won >= 8, "{level} won {won}");
    }
}

#[test]
fn a_drawn_ending_is_played_to_leave_the_fewest_drawing_replies() {
    let (mut engine, start) = (Engine::new(), position("B:WK19,K23:B12,K26"));
    let mut is_drawn = |position: &Position| {
        engine.solve(position, Limits::NONE, &Stop::new()).unwrap().score.verdict() == Verdict::Draw
    };
    let mut shares = Vec::new();
    for start in [start, position("W:WK18:BK29,K30"), position("B:WK22,K27:BK6,K10"), position("W:WK14,K19:BK1,K3")] {
        let mut share = |chosen: &_| {
            let after = start.play(chosen).unwrap();
            let replies = after.legal_moves();
            is_drawn(&after).then(|| {
                1_000 * replies.iter().filter(|reply| is_drawn(&after.play(reply).unwrap())).count() / replies.len()
            })
        };
        let line = Engine::new().choose(&History::new(start), FULL_STRENGTH, 0, &Stop::new()).unwrap();
        if line.score.verdict() == Verdict::Draw {
            shares.push((share(&line.moves[0]), start.legal_moves().iter().filter_map(share).min()));
        }
    }
    assert!(shares.len() >= 2 && shares.iter().all(|(chosen, least)| chosen == least), "{shares:?}");
}

#[test]
fn the_lower_levels_do_not_borrow_the_solver() {
    let game = game("bwbwb/wbwbw/bwbwb/wbwbw/bwbwb b", "c3 c4");
    let is_proved =
        |level| Engine::new().choose(&game, Opponent::Level(level), 0, &Stop::new()).unwrap().score.is_proved();
    assert_eq!(Level::ALL.map(is_proved), [false, false, false, true]);
}
