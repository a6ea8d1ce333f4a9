//! Words that a person wrote survive reading and saving, in their place.

use rand::{RngExt, SeedableRng};
use rules::{Rules, Side};

use super::*;
use crate::{GameResult, Pasted};

fn converted(text: &str) -> String {
    let records = text.parse::<Collection>().unwrap().whole_records().collect::<Vec<_>>();
    records.iter().map(Record::to_string).collect::<Vec<_>>().join("\n")
}

/// The text after each game in turn has been opened and saved.
fn saved(text: &str) -> String {
    let games: Collection = text.parse().unwrap();
    let save = |games: Collection, index| games.with_game(index, &games.record(index).unwrap()).unwrap();
    String::from_utf8((0..games.count()).fold(games, save).to_bytes()).unwrap()
}

/// Every `@` of a form becomes a word of its own, and `#` a legal move.
const ABOVE: [&str; 7] =
    ["", "@ @\n", "% @\n\n% @\n", "; @\n", "{@}\n", "From: @\nSubject: @\n\n", "Black: @\nWhite: @ @\nOpening: @\n"];
const TAGS: [&str; 4] = ["", "[Event \"@\"]\n", "[Event \"@\"] % @\n", "[Black \"@\"]\n[Result \"Drawn (@)\"]\n{@}\n"];
const AMONG: [&str; 9] = [
    "{@}",
    "(@ @)",
    "% @\n",
    "; @ @\n",
    "\n; @\n",
    "@",
    "\n\n@ @.\n\n",
    "{@} ({@} # {@}) {@}",
    "(# % @\n) {@} (#) % @\n",
];
const BELOW: [&str; 7] =
    ["*", "1-0 @", "0-1 {@} @\n@", "White wins. @\n@", "Drawn\n\n@ @.", "1-0\n% @", "1-32 {@} @ (@) * @"];

#[test]
fn no_word_is_lost_or_moved_by_reading_and_writing() {
    for seed in 0..400 {
        let (random, mut text) = (&mut StdRng::seed_from_u64(seed), String::new());
        for _ in 0..random.random_range(1..4) {
            text += &[*ABOVE.choose(random).unwrap(), TAGS.choose(random).unwrap(), "1. 11-15 23-19 "].concat();
            let mut played = record("11-15 23-19");
            for _ in 0..random.random_range(0..12) {
                let end = played.end();
                let Some(at) = add_random_move(&mut played, end, random) else { break };
                text += &format!("{} ", played.played(at).unwrap());
                if random.random_ratio(1, 3) {
                    let other = played.position(end).legal_moves().choose(random).unwrap().to_string();
                    text += &(AMONG.choose(random).unwrap().replace('#', &other) + " ");
                }
            }
            text += &[*BELOW.choose(random).unwrap(), "\n\n"].concat();
        }
        let count = text.matches('@').count();
        let text = (0..count).fold(text, |text, number| text.replacen('@', &format!("Word{number}z"), 1));
        let numbers = |text: &str| -> Vec<usize> {
            text.split("Word").skip(1).map(|rest| rest.split('z').next().unwrap().parse().unwrap()).collect()
        };
        for written in [converted(&text), saved(&text)] {
            let mut found = numbers(&written);
            // A comment above a game with no tags is written below those that it is given.
            let is_in_order = found.is_sorted() || text.contains("z}\n");
            found.sort_unstable();
            assert!(is_in_order && found == numbers(&text), "{text}\ngave\n{written}");
            assert_eq!(converted(&written), converted(&text), "{text}");
        }
    }
}

#[test]
fn a_percent_line_in_a_game_is_a_comment_and_one_outside_stays_outside() {
    let text = "% Club games\n[Event \"a\"]\n% First board\n11-15 % usual\n23-19 1-0\n% The end\n";
    let expected = "% Club games\n[Event \"a\"]\n[Result \"1-0\"]\n[GameType \"21\"]\n\n\
        {First board} 1. 11-15 {usual} 1... 23-19 *\n% The end\n";
    assert_eq!([saved(text), converted(text)], [expected; 2]);
}

#[test]
fn a_heading_names_the_players_and_a_note_below_the_result_finds_its_move() {
    let read = record(
        "Black: Ann Lee\nWhite: Bo\nDate: 2024-11-15\n\n11-15 23-19---A 8-11 22-17 White Wins.\n\nA---A sound reply.",
    );
    assert_eq!(read.tags().collect::<Vec<_>>(), [("Black", "Ann Lee"), ("White", "Bo"), ("Date", "2024-11-15")]);
    assert_eq!(read.result(), GameResult::Win(Side::Pale));
    assert_eq!(body(&read), "1. 11-15 23-19 {A---A sound reply.} 2. 8-11 22-17 {White Wins.} *");

    let two: Collection = "Black: A\nWhite: B\n11-15 23-19\n\nBlack: C\nWhite: D\n9-14".parse().unwrap();
    assert_eq!(two.summaries().map(|game| (game.dark, game.plies)).collect::<Vec<_>>(), [("A", 2), ("C", 1)]);
    assert_eq!(lines("11-15 23-19\nBlack: cramped\nWhite: free\n8-11"), ["11-15 23-19 8-11"]);
}

#[test]
fn the_words_of_a_result_and_of_a_task_are_kept() {
    assert_eq!(record("[Result \"White wins on time\"] 11-15").tag("ResultText"), Some("White wins on time"));
    assert!(record("Black: 5. White: 18. White to play and win.\n18-14").comment(NodeId::ROOT).ends_with("and win."));
}

#[test]
fn a_note_on_a_move_that_cannot_be_played_is_kept() {
    let read = game("11-15 23-19 8-12 22-17(A) 4-8\n\nA - Best.").record.unwrap();
    assert_eq!(body(&read), "1. 11-15 23-19 {Not read: 8-12 22-17 A - Best. 4-8} *");
}

#[test]
fn a_comment_after_a_variation_stays_there_and_outlives_it() {
    let text = "1. 11-15 {a} (1. 9-14) {b} (1. 10-14) {c} 1... 23-19 *";
    let read = record(text);
    assert_eq!(body(&read), text);
    let [_, second, third] = read.children(NodeId::ROOT).collect::<Vec<_>>().try_into().unwrap();
    let edited = |edit: &dyn Fn(&mut Record)| {
        let mut record = read.clone();
        edit(&mut record);
        body(&record)
    };
    assert_eq!(edited(&|record| _ = record.delete(second)), "1. 11-15 {a b} (1. 10-14) {c} 1... 23-19 *");
    assert_eq!(edited(&|record| _ = record.delete(third)), "1. 11-15 {a} (1. 9-14) {b c} 1... 23-19 *");
    assert_eq!(
        edited(&|record| record.promote(second).unwrap()),
        "1. 9-14 (1. 11-15 {a} 1... 23-19) {b} (1. 10-14) {c} *"
    );
}

#[test]
fn a_game_that_cannot_be_read_is_converted_as_text() {
    let written = converted("[Event \"a\"] 11-15 *\n\n[FEN \"B:W5:B5\"]\n{a problem} *\n\n[Event \"b\"] 9-14 *");
    assert!(written.contains("\n% [FEN \"B:W5:B5\"]\n% {a problem} *\n[Event \"b\"]"), "{written}");
    assert_eq!(lines(&written), ["11-15", "9-14"]);
}

#[test]
fn the_text_round_a_game_goes_with_it_when_it_is_pasted_exported_or_added_to_a_file() {
    let text = "From Tuesday\n11-15 23-19 1-0\n\nYours, Ann";
    let Ok(Pasted::Game(pasted)) = Pasted::read(text, Rules::Checkers) else { panic!("not a game") };
    assert_eq!(body(&pasted.record.unwrap()), "{From Tuesday} 1. 11-15 23-19 {Yours, Ann} *");
    assert!(record(text).for_checkerboard().contains("11-15 {From Tuesday} 1... 23-19 {Yours, Ann}"));
    let added = "9-14".parse::<Collection>().unwrap().with_added(&[record(text)]).unwrap().record(1).unwrap();
    assert_eq!([added.text_above(), added.text_below()], ["From Tuesday", "Yours, Ann"]);
}
