//! Seeded mutations of good input. `LEAPSTONE_FUZZ_ROUNDS` makes the run longer.

use rand::{RngExt, SeedableRng};
use rules::{GameKind, Position, Stop};

use super::round_trip::random_record;
use super::*;
use crate::Pasted;

const SPLINTERS: [&str; 48] = [
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "\"",
    "\\",
    "\n",
    "\r",
    "\n\n",
    " ",
    "-",
    "x",
    ":",
    "/",
    ".",
    ",",
    "*",
    "%",
    "$",
    "!",
    "0",
    "1",
    "9",
    "255",
    "99999999999",
    "K",
    "a1",
    "t20",
    "–",
    "½",
    "…",
    "“",
    "\u{a0}",
    "\u{feff}",
    "&#",
    "1-0",
    "1.",
    ">",
    "'",
    "word",
    "[Event \"",
    "[Round 3]",
    "/FEN \"W:W18:B5\"/",
    "[Variant \"Konane\"]",
    "[Board \"4x4\"]",
    "&#10;",
];

const SAMPLES: [&str; 9] = [
    "Black: A\nWhite: B\n\n(1) 10-15 23-18   (3) 11-16 18x11 1-0\n(2) 6-10 26-23\n\n11 15 23 19 ; 22-18 too\n% c\n8 11---A",
    "11-16  25-22  9-14\n22-17  16-20  23-19 WW\n7-11  29-25\n\nA---A note\n\n1. 11-15; 23-19 (22-18) {c}; 8-11",
    "11-15 23-19(A) 811 B\n\nHere 22-18 is good.\n\n22-17 WW\n\nA - 9-14\n\nW:W18:B5\n18-15 0-0\nRed 5, White K9. Red to play",
    "[Event \"a\"]\n[P1 \"A\"]\n[Red \"B\"]\n[Event \"b\"]\n[White \"C\"]\nc3-d4 f6-e5 d4xf6 g7xe5 *\n[FEN \"B:Wf6:Bc3\"] c3-d4",
    "[FEN \"B:W6,14:B2\"] 2x9 {a} 9x18 0-1\n\na1 b1 a3-a1 Black wins",
    "Title\n[Event \"a\"]\n[Result \"1-0\"]\n1. 11-15! 22-18 (1... 23-19 {x} (so, it is)) 2. 15x22 25x18* $3 1-0\n9-13 *",
    "[FEN \"B:W6,7,14,15,29:B2,4\"] 2x18 (2x18 6-1) 29-25 4-8 7-2 /FEN \"W:WK1:B12\"/ 1-5 % c\n[FEN \"?:W21-32:B1-12.\"]",
    "d5 d4 b5-d5 (f5-d5) 0-1\n\n[FEN \"bwbw/w..b/bwbw/wbwb b\"]\n\n[Event x]\nd5",
    "1) 11-15 22-18\n\n1. f6-e5 c3d4",
];

fn rounds() -> u64 {
    std::env::var("LEAPSTONE_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap())
}

fn mutated(text: &str, random: &mut StdRng) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..8) {
        let from = random.random_range(0..=bytes.len());
        let to = bytes.len().min(from + random.random_range(0..12));
        let (range, insert) = match random.random_range(0..12) {
            0 => (from..from, vec![random.random()]),
            1 => (from..bytes.len(), Vec::new()),
            2 | 3 => (from..to, Vec::new()),
            4 => (to..to, bytes[from..to].repeat(random.random_range(1..4))),
            _ => (from..from, SPLINTERS.choose(random).unwrap().as_bytes().to_vec()),
        };
        bytes.splice(range, insert);
    }
    bytes
}

/// Reading does not panic, the list agrees with the games, and what was read can be written and read back.
fn check_file(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = Pasted::read(&text, GameKind::Konane.standard_rules());
    let Ok(collection) = Collection::from_bytes(bytes.into(), &Stop::new(), |_| {}) else { return };
    for (index, (game, summary)) in all_games(&collection).iter().zip(collection.summaries()).enumerate() {
        assert_eq!((plies(game), game.is_faulty()), (summary.plies, summary.is_faulty), "{text:?}");
        let Some(read) = &game.record else { continue };
        let written = read.to_string();
        assert!(written.parse::<Record>().is_ok_and(|again| again == *read), "{text:?} gave\n{written}");
        let Ok(saved) = collection.with_game(index, read) else { continue };
        let records = |of: &Collection| all_games(of).into_iter().map(|game| game.record).collect::<Vec<_>>();
        assert!(records(&saved) == records(&collection), "{text:?} changed in saving game {index}");
    }
}

#[test]
fn earlier_finds() {
    // A tag in the second game made the first line pass for a title.
    check_file(b"1) 11-18\n\n1. 22-18\n\n1. f6-e5 c3d4");
    // The usual start, given by a tag, then another position.
    check_file(b"[FEN \"?:W21-32:B1-12.\"]/FEN \"W:W18:B5\"/");
    // A game that started in mid-line was read by the length of the whole line.
    check_file(b"11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 [Board \"4\"]x14 17x10 6. 8-11)\n2. 14x21 *");
    // The next game's tag was taken for words in the last row of a table.
    check_file(b"1. 11-15 23-19   3. 4-8 17-13\n2. 8-11 22-17[Event \"b\"]");
    // The line end that was put before the saved game made a position of the words above it.
    check_file(b"[Event \"a\"]\nW:W21:B8[Event \"b\"]");
    // An unclosed comment took in the line end that was put before the saved game.
    check_file(b"11-15 {open\n [Event \"b\"]");
}

#[test]
fn mutated_files() {
    let mut samples = SAMPLES.map(String::from).to_vec();
    samples.extend((0..4).map(|seed| random_record(seed, &["a \"b\" {c}".into()]).to_string()));
    for round in 0..rounds() {
        let random = &mut StdRng::seed_from_u64(round);
        check_file(&mutated(samples.choose(random).unwrap(), random));
    }
}

#[test]
fn a_word_put_anywhere_in_a_mutated_file_is_written_again() {
    let mut lost = Vec::new();
    for round in 0..rounds() {
        let random = &mut StdRng::seed_from_u64(round);
        let mut text = String::from_utf8_lossy(&mutated(SAMPLES.choose(random).unwrap(), random)).into_owned();
        text.insert_str(text.floor_char_boundary(random.random_range(0..=text.len())), " Zebra ");
        let Ok(collection) = text.parse::<Collection>() else { continue };
        let written: String = collection.whole_records().map(|record| record.to_string()).collect();
        lost.extend((!written.is_empty() && !written.contains("Zebra")).then_some(text));
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn mutated_positions_and_moves() {
    let samples =
        ["W:W18,K22:B5,K9", "B:B1-12:W21-32:H0:F1.", "W:Wc3,Ke5:Bb8", "bwbw/w..b/bwbw/wbwb b", "22x15x8", "b5-d5"];
    for round in 0..rounds() * 5 {
        let random = &mut StdRng::seed_from_u64(round);
        let text = String::from_utf8_lossy(&mutated(samples.choose(random).unwrap(), random)).into_owned();
        for rules in GameKind::MAIN.iter().map(|game| game.standard_rules()) {
            let _ = (Position::start(rules).parse_move(&text), Pasted::read(&text, rules));
            if let Ok(position) = Position::parse(rules, &text) {
                assert_eq!(Position::parse(rules, &position.to_string()), Ok(position), "{text:?}");
                assert!(position.legal_moves().iter().all(|legal| position.play(legal).is_some()), "{text:?}");
            }
        }
    }
}
