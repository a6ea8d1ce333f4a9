use rules::mirror::Mirror;
use rules::{GameKind, History, Position, Rules, Side, Stop};

use super::*;
use crate::{Fared, Library, Search, Sought, Volume};

fn library(files: &[&str]) -> Library {
    Library::of(files.iter().map(|text| Volume::from_bytes(text.as_bytes().to_vec(), &Stop::new(), |_| {}).unwrap()))
}

fn game(dark: &str, pale: &str, date: &str, moves: &str) -> String {
    format!("[Black \"{dark}\"] [White \"{pale}\"] [Date \"{date}\"] {moves}\n\n")
}

#[test]
fn a_game_in_two_files_counts_once_unless_something_tells_them_apart() {
    let first = game("Ana Kealoha", "B Nakoa", "1998.04.02", "11-15 23-19 1-0");
    for (other, count) in [
        (game("Kealoha, A.", "Bo Nakoa", "2/4/1998", "1. 11-15 {usual} 23-19 (22-18) 1-0"), 1),
        (game("?", "", "", "11-15 23-19 *"), 1),
        (game("Cy Mahoe", "B Nakoa", "1998", "11-15 23-19 1-0"), 2),
        (game("Ana Kealoha", "B Nakoa", "1999", "11-15 23-19 1-0"), 2),
        (game("Ana Kealoha", "B Nakoa", "1998", "11-15 23-19 0-1"), 2),
        (game("Ana Kealoha", "B Nakoa", "1998", "11-15 23-19 8-11 1-0"), 2),
        (first.repeat(2), 2),
    ] {
        let (both, start) = (library(&[&first, &other, &other]), Position::start(Rules::Checkers));
        let counts =
            [both.count(), both.continuations(&start)[0].1.games, both.games_with(Sought::position(start)).len()];
        assert_eq!(counts, [count; 3], "{other}");
    }
}

#[test]
fn games_are_found_by_ballot_opening_player_colour_and_fortune() {
    let files = [
        game("Ana Kealoha", "Bo Won", "", "11-15 23-19 8-11 0-1")
            + &game("Bo Won", "Ana Kealoha", "", "9-14 22-18 5-9 1-0"),
        game("Cy", "Ana Kealoha", "", "11-15 22-18 15x22 0-1"),
    ];
    let (both, alone) = (library(&[&files[0], &files[1]]), files.concat().parse::<Collection>().unwrap());
    let player = |name: &str| Search { player: name.into(), ..Search::default() };
    let opening = |name: &str| Search { opening: name.into(), ..Search::default() };
    let number = record("9-14 22-18 5-9").opening().ballot().unwrap();
    for (search, found) in [
        (player("kealoha lost"), &[0, 1][..]),
        (player("Kealoha won"), &[2]),
        (player("Bo Won"), &[0, 1]),
        (player("Won Kealoha lost"), &[]),
        (Search { side: Some(Side::Pale), ..player("Ana") }, &[1, 2]),
        (Search { side: Some(Side::Pale), fared: Some(Fared::Lost), ..player("Ana") }, &[1]),
        (opening(&format!("Ballot {number}")), &[1]),
        (opening("11-15"), &[0, 2]),
        (opening("11-15 23-19 8-11"), &[0]),
        (opening("single corner"), &[2]),
    ] {
        assert_eq!((&both.search(&search, None)[..], &alone.search(&search)[..]), (found, found), "{search:?}");
    }
}

#[test]
fn konane_mirror_images_meet() {
    let rules = GameKind::Konane.standard_rules();
    let mut played = History::new(Position::start(rules));
    (0..6).for_each(|_| played.play(played.position().legal_moves()[0]).unwrap());
    let image = |mirror: Mirror| {
        let mut image = History::new(*played.start());
        played.moves().iter().for_each(|step| image.play(mirror.step(*step, played.start())).unwrap());
        Record::from(&image)
    };
    let images = Vec::from_iter(Mirror::all_for(rules).map(image));
    let all = library(&[&String::from_iter(images.iter().map(|image| format!("{image}\n")))]);
    for (image, at) in images.iter().flat_map(|image| image.main_line().map(move |at| (image, at))) {
        let before = image.position(image.parent(at).unwrap());
        let [(step, tally)] = all.continuations(before)[..] else { panic!("{before}") };
        assert!(tally.games == 4 && before.is_same_move(step, image.played(at).unwrap()), "{before}");
    }
    assert_eq!(library(&[&images[0].to_string(), &images[1].to_string()]).count(), 1);
}
