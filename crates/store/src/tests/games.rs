use std::fs;
use std::time::Duration;

use GameKind::{Checkers, Konane};
use record::{GameResult, NodeId};
use rules::moves::join;

use super::*;

const VERSION_1: &str = include_str!("play-v1.ron");

fn moves(game: &SavedGame) -> String {
    join(game.record.history(game.at).moves())
}

fn kept_moves(folders: &Folders) -> Vec<String> {
    let mut all: Vec<String> = my_games(folders).iter().map(|kept| moves(&kept.game().unwrap())).collect();
    all.sort();
    all
}

fn put(folders: &Folders, name: &str, text: &str) -> std::path::PathBuf {
    let path = folders.data.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    path
}

#[test]
fn version_1_is_read_and_is_written_whole_in_the_newest() {
    let (_home, folders) = home();
    let path = put(&folders, "games/old.ron", VERSION_1);
    let game = my_games(&folders).remove(0).game().unwrap();
    assert_eq!((moves(&game).as_str(), game.record.comment(game.at), game.seed), ("11-15 23-19", "a note", 7));
    let record = game.to_record();
    assert_eq!(Side::BOTH.map(|side| record.player(side).unwrap()), ["Leapstone (Steady)", "Player"]);
    assert_eq!((record.result(), &record.tag("Date").unwrap()[..9]), (GameResult::Win(Side::Dark), "2026.12.2"));
    save(&disk(), &path, &game).unwrap();
    let upgraded = VERSION_1.replace("\r\n", "\n").replace("version: 1", "version: 3");
    let upgraded = upgraded.replace("seed:", "seats: None,\n        post: None,\n        seed:");
    let upgraded = upgraded.replace("kept:", "aid: Unknown,\n        last_played: 0,\n        kept:");
    let outline =
        "outline: Some((\n            rules: Checkers,\n            moves: 2,\n            checksum: 930686732,";
    let upgraded = upgraded.replace("at: 2,", &format!("{outline}\n        )),\n        at: 2,"));
    assert_eq!(fs::read_to_string(&path).unwrap(), upgraded);

    assert_eq!(my_games(&folders)[0].summary(), &game.summary());
    fs::write(&path, upgraded.replace("8-11", "8-11 22-17 3. 4-8")).unwrap();
    assert_eq!(my_games(&folders)[0].summary().moves, 3, "an outline is not trusted once its record has changed");
}

#[test]
fn every_opponent_and_ending_of_version_1_is_read() {
    let (_home, folders) = home();
    let opponents = ["Level(EasyGoing)", "Level(Keen)", "Level(Sharp)", "LookAhead(plies: 3)"];
    let mut texts: Vec<String> = opponents.iter().map(|name| VERSION_1.replace("Level(Steady)", name)).collect();
    texts.push(VERSION_1.replace("Level(Steady)", "FullStrength(think: (secs: 1, nanos: 0))"));
    texts.extend(["AllCaptured", "NoMove"].map(|name| VERSION_1.replace("Resignation", name)));
    texts.extend(["Repetition", "FortyMoves", "DrawAgreed"].map(|ending| {
        format!("(version: 1, data: (id: (began: 0, salt: 0), players: TwoPeople, seed: 0, ending: Some({ending}), kept: true, at: 0, record: \"d5\"))")
    }));
    texts.iter().enumerate().for_each(|(index, text)| drop(put(&folders, &format!("games/{index}.ron"), text)));
    assert_eq!(my_games(&folders).len(), texts.len());
}

#[test]
fn each_games_play_comes_back_with_its_history() {
    let (_home, folders) = home();
    let mut checkers = new_play(Checkers, "11-15 23-19 8-11");
    checkers.at = add_line(&mut checkers.record, NodeId::ROOT, "11-15 22-18");
    checkers.players =
        Players::Computer { opponent: Opponent::FullStrength { think: Duration::from_secs(2) }, side: Side::Pale };
    let mut first = window(&folders);
    assert_eq!([first.save(&checkers), first.save(&new_play(Konane, "d5 d4"))].concat(), []);
    drop(first);
    for _ in 0..2 {
        let again = window(&folders);
        let back = again.current(Checkers).unwrap();
        assert_eq!((&back.record, back.players, moves(back)), (&checkers.record, checkers.players, moves(&checkers)));
        assert_eq!(moves(again.current(Konane).unwrap()), "d5 d4");
    }
    assert!(my_games(&folders).is_empty());
}

#[test]
fn finished_and_abandoned_games_go_into_my_games_once() {
    let (_home, folders) = home();
    let mut autosave = window(&folders);
    let mut won = new_play(Checkers, "11-15");
    won.ending = Some(Ending::Resignation { winner: Side::Dark });
    let taken_back = SavedGame { ending: None, ..won.clone() };
    let drawn = SavedGame { ending: Some(Ending::DrawAgreed), ..new_play(Checkers, "12-16") };
    let (empty, left) = (new_play(Checkers, ""), new_play(Checkers, "9-13"));
    for game in [&won, &won, &taken_back, &empty, &left, &drawn] {
        assert_eq!(autosave.save(game), []);
    }
    assert_eq!(kept_moves(&folders), ["11-15", "12-16", "9-13"]);
    let endings: Vec<_> = my_games(&folders).iter().map(|kept| kept.summary().ending).collect();
    assert!([won.ending, None, drawn.ending].iter().all(|ending| endings.contains(ending)));

    my_games(&folders).iter().for_each(|kept| MyGames::of(&disk(), &folders).move_to(Shelf::Bin, kept).unwrap());
    drop(autosave);
    let mut autosave = window(&folders);
    assert_eq!([autosave.save(&drawn), autosave.save(&empty)].concat(), []);
    assert!(my_games(&folders).is_empty(), "a deleted game came back");
}

#[test]
fn two_windows_lose_none_of_each_others_games() {
    let (_home, folders) = home();
    let mut first = window(&folders);
    assert_eq!([first.save(&new_play(Checkers, "10-14")), first.save(&new_play(Checkers, "11-15"))].concat(), []);
    let mut second = window(&folders);
    assert!(second.current(Checkers).is_none());
    // Both resume the same game, and play on differently.
    let kept = my_games(&folders).remove(0);
    for (autosave, reply) in [(&mut first, "22-18"), (&mut second, "24-19")] {
        let (mut game, troubles) = autosave.save_resumed(&kept);
        game.at = add_line(&mut game.record, game.at, reply);
        assert_eq!([troubles, autosave.save(&game)].concat(), []);
    }
    assert_eq!(kept_moves(&folders), ["11-15"]);
    drop((first, second));
    let current = moves(window(&folders).current(Checkers).unwrap());
    let mut all = [kept_moves(&folders), vec![current]].concat();
    all.sort();
    assert_eq!(all, ["10-14 22-18", "10-14 24-19", "11-15"]);
}

#[test]
fn a_damaged_or_newer_game_costs_no_other() {
    let (_home, folders) = home();
    let newer = VERSION_1.replace("version: 1", "version: 99");
    let newer_files = ["playing/a.checkers.ron", "games/a.ron"].map(|name| put(&folders, name, &newer));
    put(&folders, "playing/b.checkers.ron", &VERSION_1.replace("8-11", "8-15"));
    put(&folders, "games/b.ron", &VERSION_1[..100]);
    let (mut autosave, mut troubles) = Autosave::open(&disk(), &folders);
    assert_eq!([autosave.save(&new_play(Checkers, "9-13")), autosave.save(&new_play(Checkers, ""))].concat(), []);
    let (games, more) = MyGames::of(&disk(), &folders).list();
    troubles.extend(more);
    let count = |wanted: fn(&&Trouble) -> bool| troubles.iter().filter(wanted).count();
    assert_eq!(count(|trouble| matches!(trouble, Trouble::Newer { .. })), 2);
    assert_eq!(count(|trouble| matches!(trouble, Trouble::SetAside { kept_as, .. } if kept_as.exists())), 2);
    assert!(games.games.len() == 1 && newer_files.iter().all(|path| fs::read_to_string(path).unwrap() == newer));
}

#[test]
fn a_failed_save_is_reported_and_made_good_later() {
    let (_home, folders) = home();
    // A file in a folder's place stops even a user whom permissions do not.
    let obstacles = ["playing", "games"].map(|name| put(&folders, name, ""));
    let mut autosave = window(&folders);
    let next = new_play(Checkers, "11-15");
    assert!(matches!(autosave.save(&new_play(Checkers, "9-13"))[..], [Trouble::CannotWrite { .. }]));
    assert_eq!(autosave.save(&next).len(), 2);
    obstacles.iter().for_each(|path| fs::remove_file(path).unwrap());
    assert_eq!(autosave.save(&next), []);
    assert_eq!(kept_moves(&folders), ["9-13"]);
}

#[test]
fn a_game_that_my_games_cannot_take_waits_for_the_next_launch() {
    let (_home, folders) = home();
    let obstacle = put(&folders, "games", "");
    let mut autosave = window(&folders);
    assert_eq!(autosave.save(&new_play(Checkers, "9-13")), []);
    assert_eq!(autosave.save(&new_play(Checkers, "11-15")).len(), 1);
    drop(autosave);
    fs::remove_file(obstacle).unwrap();
    let current = moves(window(&folders).current(Checkers).unwrap());
    assert_eq!((current, kept_moves(&folders)), ("11-15".into(), vec!["9-13".into()]));
}

#[test]
fn only_old_litter_is_swept_up() {
    let (_home, folders) = home();
    let names = [
        "games/.leapstone-saving-old",
        "tables/.leapstone-saving-old",
        "playing/gone.lock",
        "other.lock",
        "games/.leapstone-saving-new",
    ];
    let paths = names.map(|name| put(&folders, name, ""));
    for old in &paths[..4] {
        fs::File::options().write(true).open(old).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    window(&folders);
    assert_eq!(paths.map(|path| path.exists()), [false, false, false, true, true]);
}

#[test]
fn resuming_a_finished_game_keeps_the_line_played_after_taking_it_back() {
    let (_home, folders) = home();
    let mut autosave = window(&folders);
    let finished = SavedGame { ending: Some(Ending::DrawAgreed), ..new_play(Checkers, "11-15") };
    let mut other_line = SavedGame { ending: None, ..finished.clone() };
    other_line.at = add_line(&mut other_line.record, finished.at, "23-19");
    assert_eq!([autosave.save(&finished), autosave.save(&other_line)].concat(), []);
    assert_eq!(autosave.save_resumed(&my_games(&folders)[0]).1, []);
    assert_eq!(kept_moves(&folders), ["11-15", "11-15 23-19"]);
}
