//! Two devices that are played on at random, with backups going to and fro.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use platform::Folders;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use record::Record;
use store::progress::{Event, Progress};
use store::settings::{Settings, Theme};
use store::{Aid, Backup, Change, Ending, Kept, PlayerStore, Roster, SavedGame, Shelf};

use super::*;
use crate::career::Career;

struct Device {
    home: Folders,
    store: PlayerStore,
    board: SavedGame,
    settings: Settings,
}

fn now() -> jiff::Timestamp {
    platform(None).clock.now()
}

fn deal(random: &mut StdRng) -> SavedGame {
    SavedGame::new(Record::blank(Rules::Checkers), against(EASY, Side::Dark), random.random(), now())
}

fn line(game: &SavedGame) -> Vec<rules::Move> {
    game.record.history(game.record.end()).moves().to_vec()
}

/// Every file under the folder, with what it holds.
pub(super) fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match files().list(folder) {
        Ok(paths) => paths.iter().flat_map(|path| snapshot(path)).collect(),
        Err(_) => [(folder.to_owned(), files().read(folder).unwrap())].into(),
    }
}

impl Device {
    fn new(random: &mut StdRng) -> Device {
        let home = Folders::under(new_folder());
        let (store, found) =
            PlayerStore::open(&files(), &Roster::read(&files(), &home, &mut Vec::new()).first).unwrap();
        Device { home, store, board: deal(random), settings: found.settings }
    }

    fn save(&mut self, change: Change) {
        self.store.apply(change).unwrap();
        assert_eq!(self.store.flush(), []);
    }

    fn act(&mut self, random: &mut StdRng) {
        let (listed, game) = (self.store.my_games().list().0.games, &mut self.board);
        let is_on = game.ending.is_none();
        match (random.random_range(0..14), listed.choose(random).cloned()) {
            (0..=4, _) if is_on => {
                // Few choices, so that two devices often go the same way.
                let moves = game.record.position(game.at).legal_moves();
                game.at = game.record.overwrite(game.at, *moves[..moves.len().min(2)].choose(random).unwrap()).unwrap();
                game.last_played = now().as_microsecond();
            }
            (5 | 6, _) if is_on && game.has_begun() => {
                game.ending = Some(Ending::Resignation { winner: *Side::BOTH.choose(random).unwrap() });
                game.last_played = now().as_microsecond();
            }
            (7, _) if game.record.ply(game.at) > 1 => {
                (game.at, game.ending, game.aid) = (game.record.parent(game.at).unwrap(), None, Aid::TakeBack);
                game.record.truncate(game.at);
            }
            (0..=8, _) => *game = deal(random),
            (9, Some(kept)) => {
                *game = kept.resumed(random.random()).unwrap();
                return self.save(Change::Resume(kept, self.board.clone()));
            }
            (10, Some(kept)) => return self.save(Change::Move(Shelf::Bin, kept)),
            (11, _) => {
                self.settings.muted ^= random.random::<bool>();
                self.settings.theme = *[Theme::System, Theme::Light, Theme::Dark].choose(random).unwrap();
                return self.save(Change::Settings(self.settings.clone()));
            }
            _ => {
                let mut progress = Progress::default();
                progress.add(GameKind::Checkers, Event::Lesson(random.random::<u8>().to_string()), now());
                return self.save(Change::Progress(progress));
            }
        }
        self.save(Change::Game(self.board.clone()));
    }

    /// Restores the other's backup as a window would, and returns what the player is told.
    fn take(&mut self, other: &Device) -> String {
        let path = new_folder().join("backup");
        other.store.backup().save(&files(), &path).unwrap();
        let backup = Backup::read(&files(), &path).unwrap();
        let restored = backup.restore(&files(), &self.home, Some(&mut self.store)).unwrap();
        for kept in &restored.for_board {
            if let Some(game) = kept.game().filter(|game| self.board.gives_way_to(game)) {
                self.board = game;
                self.save(Change::TakeUp(kept.clone()));
            }
        }
        if let Some((_, after)) = &restored.settings {
            self.settings = after.clone();
            self.save(Change::Settings(after.clone()));
        }
        restored.to_string()
    }

    fn games(&self) -> Vec<SavedGame> {
        let listing = self.store.my_games().list().0;
        let board = Some(self.board.clone()).filter(|game| game.has_begun() && game.ending.is_none());
        listing.games.iter().chain(&listing.deleted).filter_map(Kept::game).chain(board).collect()
    }

    fn events(&self) -> BTreeSet<(jiff::Timestamp, Event)> {
        let progress = Progress::read(&files(), &self.home, &mut Vec::new());
        progress.of(GameKind::Checkers).events().map(|(time, event)| (time, event.clone())).collect()
    }
}

fn rating(games: &[SavedGame]) -> (usize, i32) {
    let strength = Career::of(GameKind::Checkers, &Vec::from_iter(games.iter().map(SavedGame::summary))).strength;
    (strength.games(), strength.estimate().0)
}

fn holds(games: &[SavedGame], wanted: &SavedGame) -> bool {
    games.iter().filter(|game| game.seed == wanted.seed).any(|game| match wanted.ending {
        Some(_) => game.id == wanted.id && game.ending.is_some() && line(game) == line(wanted),
        None => line(game).starts_with(&line(wanted)),
    })
}

#[test]
fn restoring_loses_nothing_changes_nothing_the_second_time_and_brings_two_devices_to_agree() {
    const NOTHING: &str = "There was nothing new in that backup.";
    let mut most_rated = 0;
    for seed in 0..10 {
        start_afresh();
        let random = &mut StdRng::seed_from_u64(seed);
        let [one, other] = &mut [Device::new(random), Device::new(random)];
        for _ in 0..6 {
            for device in [&mut *one, &mut *other] {
                (0..random.random_range(0..14)).for_each(|_| device.act(random));
            }
            let (games, events) = ([one.games(), other.games()].concat(), &one.events() | &other.events());
            let (board, theme) = (one.board.clone(), one.settings.theme);
            one.take(other);
            let merged = one.games();
            assert!(games.iter().all(|game| holds(&merged, game)), "seed {seed}");
            assert_eq!((rating(&merged), one.events()), (rating(&games), events), "seed {seed}");
            assert!(!board.has_begun() || holds(std::slice::from_ref(&one.board), &board), "seed {seed}");
            assert!(theme == Theme::System || one.settings.theme == theme, "seed {seed}");

            let once = snapshot(&one.home.data);
            assert_eq!(one.take(other), NOTHING, "seed {seed}");
            assert!(snapshot(&one.home.data) == once, "seed {seed}");

            if random.random() {
                other.take(one);
                assert_eq!([one.take(other), other.take(one)], [NOTHING; 2], "seed {seed}");
                assert_eq!((rating(&other.games()), other.events()), (rating(&merged), one.events()), "seed {seed}");
            }
            most_rated = most_rated.max(rating(&merged).0);
            std::mem::swap(one, other);
        }
    }
    assert!(most_rated >= 5);
}
