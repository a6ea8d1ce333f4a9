use rand::SeedableRng;
use rules::{Ballot, GameKind, Position, Rules, Stop};

use super::*;
use crate::{PositionIndex, Sought, Target};

fn index(text: &str) -> PositionIndex {
    PositionIndex::of_collection(&text.parse().unwrap(), &Stop::new()).unwrap()
}

fn end_of(text: &str) -> Position {
    let record = record(text);
    *record.position(record.end())
}

fn explored(index: &PositionIndex, position: &Position) -> Vec<String> {
    let line = |(step, tally): (_, crate::index::Tally)| format!("{step} {} {:?}", tally.games, tally.results());
    index.continuations(position).into_iter().map(line).collect()
}

#[test]
fn transpositions_count_and_variations_do_not() {
    let index = index(
        "11-15 23-19 9-14 27-23 1-0\n9-14 23-19 11-15 27-23 1/2-1/2\n9-14 23-19 11-15 22-17 (22-18) *\n11-15 23-19 9-14 0-1",
    );
    let position = end_of("11-15 23-19 9-14");
    assert_eq!(explored(&index, &position), ["27-23 2 [1, 1, 0]", "22-17 1 [0, 0, 0]"]);
    assert_eq!(index.games_with(Sought::position(position)), [0, 1, 2, 3]);
}

#[test]
fn a_game_counts_once_by_its_first_visit() {
    let game = format!("{KINGS}{SHUFFLE} 1-6 *");
    assert_eq!(explored(&index(&game), record(&game).start()), ["1-5 1 [0, 0, 0]"]);
}

#[test]
fn colours_are_reversed_only_if_asked_and_an_ending_outlasts_its_exchange() {
    let index = index(
        "[FEN \"W:WK19,K23:B12,K28\"] * [FEN \"B:W21,K5:BK14,K10\"] * [FEN \"B:W18,26,30:B14,K1\"] 14x23 26x19 *",
    );
    let found = |target, either_colour| index.games_with(Sought { target, either_colour });
    let position = |text| Position::parse(Rules::Checkers, text).unwrap();
    let first = position("W:WK19,K23:B12,K28");
    for target in [Target::Position(first), Target::Ending(first.material())] {
        assert_eq!((found(target, false), found(target, true)), (vec![0], vec![0, 1]));
    }
    assert!(found(Target::Ending(position("B:W26,30:B2,K1").material()), true).is_empty());
    assert_eq!(found(Target::Ending(position("B:W26,30:BK1").material()), false), [2]);
}

#[test]
fn konane_games_meet_whatever_their_removal_rule() {
    let index = index("[Variant \"Konane\"] d5 d4 1-0 [Variant \"Konane\"] [Removal \"any\"] d5 d6 0-1");
    assert_eq!(explored(&index, &end_of("[Variant \"Konane\"] d5")), ["d4 1 [1, 0, 0]", "d6 1 [0, 0, 1]"]);
}

#[test]
fn the_index_finds_what_a_walk_through_every_game_finds() {
    let mut random = StdRng::seed_from_u64(3);
    let small = Rules::Konane { size: "4x4".parse().unwrap(), removal: Default::default() };
    let mut random_game = |rules| {
        let mut game = Record::blank(rules);
        (0..90).try_fold(NodeId::ROOT, |at, _| add_random_move(&mut game, at, &mut random));
        game
    };
    let games: Vec<Record> = [Rules::Checkers, small].repeat(20).into_iter().map(&mut random_game).collect();
    let index = PositionIndex::of(games.iter().cloned().map(Some), &Stop::new()).unwrap();
    for position in games[..4].iter().flat_map(|game| game.nodes().map(|at| *game.position(at))) {
        let reaches = |game: &&Record| game.nodes().any(|at| game.position(at).likeness() == position.likeness());
        assert_eq!(index.games_with(Sought::position(position)).len(), games.iter().filter(reaches).count());
        for target in [Target::Position(position), Target::Ending(position.material())] {
            let sought = Sought { target, either_colour: true };
            let walked: Vec<usize> = (0..games.len()).filter(|game| sought.first_in(&games[*game]).is_some()).collect();
            assert_eq!(index.games_with(sought), walked);
        }
    }
}

#[test]
fn every_named_opening_and_ballot_is_known_by_its_moves() {
    for line in include_str!("../../../../assets/openings.tsv").lines().filter(|line| !line.starts_with('#')) {
        let (name, moves) = line.split_once('\t').unwrap();
        assert!(record(moves).opening().to_string().starts_with(name), "{line}");
    }
    for ballot in Ballot::all() {
        let name = record(&ballot.to_string()).opening().to_string().to_lowercase();
        assert!(name.trim_end_matches(')').ends_with(&format!("ballot {}", ballot.number())), "{ballot}: {name}");
    }
}

#[test]
fn the_last_name_reached_stands_by_whatever_route() {
    let name = |moves| record(moves).opening().to_string();
    assert_eq!(name("11-15"), "Old Faithful");
    assert!(name("11-15 22-17 8-11 23-19 4-8 17-13").starts_with("Old Fourteenth (ballot"));
    assert_eq!(Record::blank(GameKind::Konane.standard_rules()).opening().to_string(), "");
}
