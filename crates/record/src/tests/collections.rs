use rules::{Side, Stop};

use super::*;
use crate::{GameResult, ReadError, ReplaceError, Search};

const CLUB: &str = "Club games\n\n\
    [Event \"Spring Open\"] [Black \"Zoë Adams\"] [White \"Bo Chen\"]\n11-15  23-19 1-0\n\n\
    [Event \"Spring Open\"] [Black \"Bo Chen\"] [White \"Cy\"]\n9-13 22-18 0-1\n% kept\n\
    [Event \"Winter\"] [Black \"Cy\"] [White \"Zoë Adams\"]\n11-15 23-19 1-2 {never closed\n\
    [FEN \"B:W18:B5\"]\n\n\
    [FEN \"B:W19:B5\"] *[GameType \"20\"] 32-28";

#[test]
fn games_are_listed_and_searched() {
    let club: Collection = CLUB.parse().unwrap();
    let listed: Vec<_> = club.summaries().map(|game| (game.dark, game.plies, game.is_faulty)).collect();
    assert_eq!(listed[..3], [("Zoë Adams", 2, false), ("Bo Chen", 2, false), ("Cy", 2, true)]);
    let all = Search::default();
    assert_eq!(club.search(&all), [0, 1, 2, 3, 4, 5]);
    assert_eq!(club.search(&Search { player: "ADAMS, zoe".into(), ..all.clone() }), [0, 2]);
    assert_eq!(club.search(&Search { player: "cy".into(), event: "open".into(), ..all.clone() }), [1]);
    assert_eq!(club.search(&Search { result: Some(GameResult::Win(Side::Dark)), ..all.clone() }), [0]);
    assert_eq!(
        club.search(&Search { player: "chen".into(), result: Some(GameResult::Win(rules::Side::Pale)), ..all }),
        [1]
    );
}

#[test]
fn a_search_needs_no_accents_and_no_okina() {
    let events = ["Tromsø", "Kōnane", "Ko\u{304}nane Hawaiʻi", "Hawai‘i", "Łódź\u{a0}Open", "Москва", "北京"];
    let games: Collection = events.map(|event| format!("[Event \"{event}\"] *\n")).concat().parse().unwrap();
    let cases: [(&str, &[usize]); 9] = [
        ("tromso", &[0]),
        ("TROMSØ", &[0]),
        ("kōnane", &[1, 2]),
        ("hawaii", &[2, 3]),
        ("Hawai'i", &[2, 3]),
        ("hawaiʻi konane", &[2]),
        ("open lodz", &[4]),
        ("МОСК", &[5]),
        ("京", &[6]),
    ];
    for (typed, found) in cases {
        assert_eq!(games.search(&Search { event: typed.into(), ..Search::default() }), found, "{typed}");
    }
}

#[test]
fn a_long_file_reports_progress_and_can_be_stopped() {
    let text = format!("11-15 {{{}}} *\n", "note ".repeat(20_000)).repeat(12);
    let (stop, mut shares) = (Stop::new(), Vec::new());
    Collection::from_bytes(text.clone().into(), &stop, |share| shares.push(share)).unwrap();
    assert!(shares.len() > 3 && shares.is_sorted() && shares.last() == Some(&1.0));
    assert!(matches!(Collection::from_bytes(text.into(), &stop, |_| stop.raise()), Err(ReadError::Stopped)));
}

#[test]
fn replacing_a_game_leaves_the_others_as_they_were() {
    let club: Collection = CLUB.parse().unwrap();
    let edited = record("[Event \"new\"] 10-14 {a note} (11-16) *");
    let without_lines = |game: Game| (game.record, game.problems.len());
    for index in 0..club.count() {
        let changed = club.with_game(index, &edited).unwrap();
        let mut expected: Vec<_> = all_games(&club).into_iter().map(without_lines).collect();
        expected[index] = (Some(edited.clone()), 0);
        assert_eq!(all_games(&changed).into_iter().map(without_lines).collect::<Vec<_>>(), expected);
    }
    assert_eq!(club.with_game(6, &edited).unwrap_err(), ReplaceError::NoSuchGame);
}

#[test]
fn replacing_a_game_keeps_every_other_byte() {
    let edited = record("[Event \"Kōnane café\"] 10-14 {two\nlines} *");
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let (from, to) = (CLUB.rfind("[Event \"Spring").unwrap(), CLUB.find("\n% kept").unwrap());
    let expected = format!("{}{}{}", &CLUB[..from], edited.to_string().trim_end(), &CLUB[to..]);
    for encode in encoders {
        let club = Collection::from_bytes(encode(&CLUB.replace('\n', "\r\n")), &Stop::new(), |_| {}).unwrap();
        assert_eq!(club.with_game(1, &edited).unwrap().to_bytes(), encode(&expected.replace('\n', "\r\n")));
    }
}
