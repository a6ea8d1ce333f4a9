mod books;
mod boundaries;
mod collections;
mod editing;
mod faults;
mod fuzz;
mod index;
mod layouts;
mod library;
mod limits;
mod links;
mod national;
mod reading;
mod round_trip;
mod sites;
mod splice;
mod words;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::{Collection, Game, NodeId, Record};

/// Two kings that can shuffle for ever with [`SHUFFLE`].
const KINGS: &str = "[FEN \"B:WK32:BK1\"]\n";
const SHUFFLE: &str = "1-5 32-28 5-1 28-32 ";

fn record(text: &str) -> Record {
    text.parse().unwrap_or_else(|fault| panic!("{text:?}: {fault}"))
}

fn games(text: &str) -> Vec<Game> {
    all_games(&text.parse().unwrap_or_else(|fault| panic!("{text:?}: {fault}")))
}

fn all_games(collection: &Collection) -> Vec<Game> {
    (0..collection.count()).map(|index| collection.game(index).unwrap()).collect()
}

fn game(text: &str) -> Game {
    let [game] = games(text).try_into().unwrap_or_else(|all| panic!("{text:?} is not one game: {all:?}"));
    game
}

/// What follows the tags, on one line.
fn body(record: &Record) -> String {
    record.to_string().split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

/// The moves of the main line.
fn line(record: &Record) -> String {
    rules::moves::join(record.history(record.end()).moves())
}

/// Each game's main line, or its problems if it is faulty.
fn lines(text: &str) -> Vec<String> {
    let sound = |game: &Game| game.record.as_ref().filter(|_| !game.is_faulty()).map(line);
    games(text).iter().map(|game| sound(game).unwrap_or_else(|| messages(game))).collect()
}

fn plies(game: &Game) -> usize {
    game.record.as_ref().map_or(0, |record| record.ply(record.end()))
}

fn messages(game: &Game) -> String {
    game.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// Adds the moves one after another, and returns the last node.
pub fn add_line(record: &mut Record, from: NodeId, moves: &str) -> NodeId {
    moves
        .split_whitespace()
        .fold(from, |at, text| record.add(at, record.position(at).parse_move(text).unwrap()).unwrap())
}

pub(crate) fn add_random_move(record: &mut Record, at: NodeId, random: &mut StdRng) -> Option<NodeId> {
    let chosen = *record.position(at).legal_moves().choose(random)?;
    record.add(at, chosen).ok()
}
