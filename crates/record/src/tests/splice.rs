use rand::{RngExt, SeedableRng};
use rules::{Rules, Stop};

use super::*;

/// Games as people leave them, with a title, a comment line and an end that is missing.
const PARTS: [&str; 6] = [
    "[Event \"Café\"]\r\n1. 11-15   23-19 1-0\r\n\r\n",
    "[Event \"Faulty\"]\r\n9-14 22-18 1-32 *\r\n",
    "[Event \"No end\"]\r\n10-14 24-19\r\n\r\n",
    "[Event \"Open\"]\r\n12-16 {never closed\r\n",
    "[Event \"Only tags\"]\r\n[Black \"Bo\"]\r\n\r\n",
    "[Variant \"Konane\"]\r\n1. d5 d4 0-1\r\n",
];

fn text(games: &Collection) -> String {
    String::from_utf8(games.to_bytes()).unwrap()
}

fn records(games: &Collection) -> Vec<Option<Record>> {
    (0..games.count()).map(|index| games.record(index)).collect()
}

#[test]
fn an_added_game_follows_every_old_byte_in_the_same_encoding() {
    let (old, added) = ("Club\r\n\r\n[Black \"Zoë\"] 11-15 1-0\r\n", record("[Event \"Café\"] 9-14 *"));
    let expected = format!("{old}\r\n{}", added.to_string().replace('\n', "\r\n"));
    for end in ["", "\u{1a}"] {
        let encode = |text: &str| encoding_rs::WINDOWS_1252.encode(&format!("{text}{end}")).0.into_owned();
        let club = Collection::from_bytes(encode(old), &Stop::new(), |_| {}).unwrap();
        assert_eq!(club.with_added(std::slice::from_ref(&added)).unwrap().to_bytes(), encode(&expected));
    }
}

#[test]
fn a_deleted_game_takes_only_its_own_text() {
    let club: Collection = ["Club\r\n\r\n", PARTS[0], PARTS[1], PARTS[2]].concat().parse().unwrap();
    assert_eq!(text(&club.without(0).unwrap()), ["Club\r\n\r\n", PARTS[1], PARTS[2]].concat());
    assert_eq!(text(&club.without(1).unwrap()), ["Club\r\n\r\n", PARTS[0], PARTS[2]].concat());
    assert_eq!(text(&club.without(2).unwrap()), ["Club\r\n\r\n", PARTS[0], PARTS[1]].concat());
    assert!(club.without(3).is_err());
}

#[test]
fn a_blank_game_holds_the_place_of_none() {
    let emptied = PARTS[0].parse::<Collection>().unwrap().without(0).unwrap();
    assert_eq!(records(&emptied), [Some(Record::blank(Rules::Checkers))]);
    let added = [record("9-14 *"), record("10-14 *")];
    assert_eq!(records(&emptied.with_added(&added).unwrap()), added.map(Some));
}

#[test]
fn any_run_of_additions_and_deletions_leaves_the_other_games_as_they_were() {
    let (mut random, added) = (StdRng::seed_from_u64(1), record("[Event \"New\"] 10-15 {a note} (11-16) *"));
    for _ in 0..100 {
        let file: String = (0..6).map(|_| *PARTS.choose(&mut random).unwrap()).collect();
        let mut games: Collection = file.parse().unwrap();
        let mut expected = records(&games);
        for _ in 0..4 {
            let before = text(&games);
            if games.count() > 1 && random.random() {
                let index = random.random_range(0..games.count());
                games = games.without(index).unwrap_or_else(|fault| panic!("{index} of {before}: {fault}"));
                expected.remove(index);
            } else {
                games =
                    games.with_added(std::slice::from_ref(&added)).unwrap_or_else(|fault| panic!("{before}: {fault}"));
                expected.push(Some(added.clone()));
                assert!(text(&games).starts_with(&before));
            }
            assert_eq!(records(&games), expected, "{before}");
        }
    }
}
