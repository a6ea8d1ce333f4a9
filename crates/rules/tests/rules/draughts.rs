//! The national games and house rules.

use leapstone_rules::mirror::Mirror;
use leapstone_rules::position::Stuck;
use leapstone_rules::{
    GameKind, History, HouseRule, HouseRules, Laws, MoveError, Outcome, Position, Rules, Setup, Side, checkers, moves,
};
use testing::rows;

fn at(rules: &str, fen: &str) -> Position {
    Position::parse(Rules::named(rules).or(rules.parse().map(Rules::with_house_rules)).unwrap(), fen).unwrap()
}

fn listed(position: Position) -> String {
    let mut legal = position.legal_moves();
    legal.sort_by_key(ToString::to_string);
    moves::join(&legal)
}

fn check_counts(wanted: impl Fn(u64) -> bool) {
    for row in rows(include_str!("reference/draughts-perft.tsv")) {
        let rules =
            row[1].strip_prefix("--").map_or(Rules::named(row[0]), |name| name.parse().map(Rules::House)).unwrap();
        let start = if row[2] == "start" { Position::start(rules) } else { Position::parse(rules, row[2]).unwrap() };
        for (depth, count) in (1..).zip(row[3].split(' ').map(|count| count.parse().unwrap())) {
            assert!(!wanted(count) || start.perft(depth) == count, "{row:?}: {} at depth {depth}", start.perft(depth));
        }
    }
}

#[test]
fn the_reference_counts_hold() {
    check_counts(|count| count < 25_000_000);
}

#[test]
#[ignore = "takes some seconds more"]
fn the_largest_reference_counts_hold() {
    check_counts(|count| count >= 25_000_000);
}

#[test]
fn each_game_has_its_own_squares_and_first_mover() {
    let first_moves = |name| listed(Position::start(Rules::named(name).unwrap()));
    assert_eq!(first_moves("pool"), "10-14 10-15 11-15 11-16 12-16 9-13 9-14");
    assert_eq!(first_moves("russian"), "a3-b4 c3-b4 c3-d4 e3-d4 e3-f4 g3-f4 g3-h4");
    assert_eq!(first_moves("italian"), "21-17 21-18 22-18 22-19 23-19 23-20 24-20");
    assert_eq!(first_moves("spanish"), "10-13 10-14 11-14 11-15 12-15 12-16 9-13");
    assert_eq!(first_moves("international"), "31-26 31-27 32-27 32-28 33-28 33-29 34-29 34-30 35-30");
    assert_eq!(at("spanish", "W:Wh1:Ba8").to_string(), "W:W1:B32");
    assert_eq!(at("russian", "W:W22,K31:B1").to_string(), "W:Wc3,Ke1:Bb8");
    for cell in Rules::Checkers.size().cells() {
        assert_eq!(Laws::AMERICAN.number_of(cell), checkers::number_of(cell));
    }
}

#[test]
fn a_man_meets_the_far_row_as_its_rules_say() {
    let jumps = |rules| listed(at(rules, "W:Wb6:Bc7,f6,h4"));
    assert_eq!([jumps("russian"), jumps("brazilian")], ["b6:d8:g5", "b6xd8"]);
    let after = |rules| {
        let start = at(rules, "W:Wb6:Bc7,e7,h4");
        start.play(&start.legal_moves()[0]).unwrap().to_string()
    };
    assert_eq!([after("brazilian"), after("czech")], ["B:Wf6:Bh4", "B:WKd8:Be7,h4"]);
    assert_eq!(after("backward-captures"), "B:WK2:B7,20");
}

#[test]
fn two_routes_are_one_move_and_either_can_be_written() {
    let start = at("russian", "W:WKa1:Bb2,f6,a7");
    assert_eq!((listed(start).as_str(), start.routes().len()), ("a1:c3:g7 a1:c3:h8", 6));
    assert_eq!(start.parse_move("a1:e5:h8"), start.parse_move("a1:h8"));
    assert_eq!(start.parse_move("a1xd4xh8").unwrap().to_string(), "a1:c3:h8");
}

#[test]
fn a_refused_capture_is_explained() {
    for (rules, fen, text, stuck) in [
        ("brazilian", "W:Wa3,g3:Bb4,f4,f6", "a3xc5", Stuck::TakesFewer),
        ("brazilian", "W:We3:Bd4,f4,f6", "e3xc5", Stuck::TakesFewer),
        ("czech", "W:Wa3,Kh2:Bb4,f4", "a3xc5", Stuck::KingComesFirst),
        ("spanish", "W:Wb3,h3:Bc4,Kg4", "b3xd5", Stuck::TakesFewerKings),
        ("russian", "W:Wa3,g3:Bb4", "g3-h4", Stuck::JumpIsForced),
    ] {
        let Err(MoveError::Illegal { reason, .. }) = at(rules, fen).parse_move(text) else { panic!("{text}") };
        assert_eq!(reason, stuck.to_string());
    }
}

#[test]
fn a_move_of_other_rules_names_the_rule() {
    let allowing = |fen, from, to| {
        let [from, to] = [from, to].map(|number| checkers::cell_of(number).unwrap());
        at("american", fen).rule_that_allows(from, to)
    };
    assert_eq!(allowing("B:W18:B15,1", 1, 5), Some(HouseRule::OptionalCaptures));
    assert_eq!(allowing("B:W11,32:B15", 15, 8), Some(HouseRule::BackwardCaptures));
    assert_eq!(allowing("B:W32:BK4", 4, 22), Some(HouseRule::FlyingKings));
    assert_eq!([allowing("B:W32:B4", 4, 22), allowing("B:W32:B4", 4, 8)], [None, None]);
}

#[test]
fn each_game_ends_by_its_own_rules() {
    let gave = History::from_line(at("giveaway", "B:W18:B15"), "15x22").unwrap();
    assert_eq!(gave.outcome(), Some(Outcome::GaveAway { winner: Side::Pale }));
    // Each side shuffles a king, and neither offers a capture nor repeats a position.
    let shuffled = |start: Position| {
        let mut game = History::new(start);
        while game.outcome().is_none() {
            let (now, seen) = (*game.position(), game.repeatable().to_vec());
            let is_idle = |step: &_| {
                let after = now.play(step).unwrap();
                !seen.contains(&after) && !after.legal_moves()[0].is_capture()
            };
            let by_king = now.legal_moves().into_iter().filter(|step| now.piece_at(step.from()).unwrap().king);
            game.play(by_king.into_iter().find(is_idle).unwrap()).unwrap();
        }
        (game.outcome().unwrap(), game.moves().len())
    };
    assert_eq!(shuffled(at("international", "W:WK47,K48:BK4")), (Outcome::LongEnding { moves: 5 }, 10));
    assert_eq!(shuffled(at("international", "W:WK47,K48,45:BK4")), (Outcome::LongEnding { moves: 16 }, 32));
    assert_eq!(shuffled(at("russian", "W:WKc1,h2:BKf8,a7")), (Outcome::QuietMoves { moves: 15 }, 30));
    let there_and_back = |times| History::from_line(at("italian", "W:WK29:BK4"), &"29-25 4-8 25-29 8-4 ".repeat(times));
    assert_eq!([2, 3].map(|times| there_and_back(times).unwrap().outcome()), [None, Some(Outcome::Repetition)]);
}

#[test]
fn every_position_and_move_of_any_game_is_read_as_it_is_written() {
    for (rules, seed) in Rules::all_draughts().flat_map(|rules| (1..=4).map(move |seed| (rules, seed))) {
        let mut game = History::new(Position::start(rules));
        while game.outcome().is_none() {
            let (now, legal) = (*game.position(), game.position().legal_moves());
            assert_eq!(Position::parse(rules, &now.to_string()), Ok(now));
            assert!(now.routes().iter().all(|route| now.parse_move(&route.to_string()) == Ok(now.usual_route(*route))));
            assert!(Mirror::reversals(&now).all(|reversed| reversed.perft(2) == now.perft(2)), "{now}");
            game.play(legal[(seed * 7919 * (game.moves().len() + 1) / 13) % legal.len()]).unwrap();
        }
    }
}

#[test]
fn a_house_rule_changes_only_what_it_says() {
    let (giveaway, mut position) = (HouseRules::NONE.with(HouseRule::Giveaway, true), Position::start(Rules::Checkers));
    assert_eq!(Rules::House(giveaway).game(), GameKind::Giveaway);
    for ply in 0..200 {
        let same = Setup { rules: Rules::House(giveaway), ..position.to_setup() }.check().unwrap();
        assert_eq!(listed(same), listed(position));
        let legal = position.legal_moves();
        position = legal
            .get(ply * 5 % legal.len().max(1))
            .map_or(Position::start(Rules::Checkers), |step| position.play(step).unwrap());
    }
}
