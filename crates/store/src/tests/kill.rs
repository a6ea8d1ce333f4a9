//! A process that does nothing but save is killed, again and again.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const HOME: &str = "LEAPSTONE_KILL_TEST_HOME";
const KILLS: usize = 200;
const GAME: [&str; 4] = ["11-15", "23-19", "8-11", "22-17"];

/// The games are numbered by their seeds, so this counts the moves of them all.
fn moves_made(game: &SavedGame) -> u64 {
    game.seed * GAME.len() as u64 + game.record.ply(game.at) as u64
}

/// Every other game is finished, and the rest are abandoned.
fn after(game: Option<&SavedGame>) -> SavedGame {
    let mut next = match game {
        Some(game) if game.record.ply(game.at) < GAME.len() => game.clone(),
        _ => SavedGame { seed: game.map_or(0, |game| game.seed + 1), ..new_play(GameKind::Checkers, "") },
    };
    let ply = next.record.ply(next.at);
    next.at = add_line(&mut next.record, next.at, GAME[ply]);
    next.ending = (ply + 1 == GAME.len() && next.seed % 2 == 0).then_some(Ending::DrawAgreed);
    next
}

#[test]
#[ignore = "this is the process that the next test kills"]
fn save_until_killed() {
    let Some(home) = std::env::var_os(HOME) else { return };
    let mut autosave = window(&Folders::under(home));
    loop {
        let game = after(autosave.current(GameKind::Checkers));
        assert_eq!(autosave.save(&game), []);
        println!("\nsaved {}", moves_made(&game));
    }
}

#[test]
fn no_saved_move_is_lost_in_200_kills() {
    let (_home, folders) = home();
    let random = &mut StdRng::seed_from_u64(1);
    for _ in 0..KILLS {
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "tests::kill::save_until_killed", "--ignored", "--nocapture"])
            .env(HOME, &folders.data)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saves = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u64>().ok());
        let first = saves.next();
        std::thread::sleep(Duration::from_micros(random.random_range(0..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let saved = saves.last().or(first).expect("the process saved nothing");

        let autosave = window(&folders);
        let current = autosave.current(GameKind::Checkers).unwrap();
        assert!((saved..=saved + 1).contains(&moves_made(current)), "{saved} saved, {} found", moves_made(current));
    }
    let last = window(&folders).current(GameKind::Checkers).unwrap().seed;
    let kept = my_games(&folders).into_iter().map(|kept| kept.game().unwrap()).filter(|game| game.seed < last);
    let mut kept: Vec<_> = kept.map(|game| (game.seed, game.record.ply(game.at), game.ending.is_some())).collect();
    kept.sort_unstable();
    assert_eq!(kept, (0..last).map(|seed| (seed, GAME.len(), seed % 2 == 0)).collect::<Vec<_>>());
}
