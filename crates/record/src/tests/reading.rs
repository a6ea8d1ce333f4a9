//! Files as people save or type them give the same games as clean ones.

use rules::{GameKind, Rules, Side, Stop};

use super::*;
use crate::{GameResult, Pasted, ReadError};

const CLEAN: &str = "[Event \"Café ‘open’\"]\n[Black \"Ann\"]\n[White \"Bo\"]\n[Result \"1-0\"]\n\
    1. 11-15 22-18 {two\nlines} 2. 15x22 25x18 (2... 26x17) 1-0\n\n\
    [Event \"Second\"]\n[FEN \"W:W18,K22:B5,K9\"]\n1... 18-15 9-14 1/2-1/2\n";

fn records(bytes: impl Into<Vec<u8>>) -> Vec<Record> {
    let collection = Collection::from_bytes(bytes.into(), &Stop::new(), |_| {}).unwrap();
    all_games(&collection)
        .into_iter()
        .inspect(|game| assert_eq!(messages(game), ""))
        .flat_map(|game| game.record)
        .collect()
}

#[test]
fn any_encoding_and_line_ends() {
    let clean = records(CLEAN);
    assert_eq!((clean.len(), clean[0].tag("Event")), (2, Some("Café ‘open’")));
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let text = CLEAN.replace('\n', line_end);
        assert_eq!(records(encoding_rs::WINDOWS_1252.encode(&text).0), clean);
        for text in [format!("\u{feff}{text}"), format!("{text}\u{1a}"), text] {
            assert_eq!(records(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
            assert_eq!(records(text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), clean);
            assert_eq!(records(text), clean);
        }
    }
    let both = [CLEAN.as_bytes(), &encoding_rs::WINDOWS_1252.encode(CLEAN).0].concat();
    assert_eq!(records(both), [clean.clone(), clean].concat());
}

#[test]
fn any_typography() {
    let changes: [&[(&str, &str)]; 11] = [
        &[("-", "–")],
        &[("-", "−")],
        &[("5x", "5×"), ("6x", "6X")],
        &[(" \"", " “"), ("\"]", "”]")],
        &[(". ", ".\u{a0}"), (" \"", "\t\"")],
        &[("]\n", "]\n\n")],
        &[("]\n", "] "), ("\n\n", "")],
        &[("Event", "EVENT"), ("Black", "black"), ("FEN", "fen"), ("K22", "k22"), ("Result", "result")],
        &[("...", "…"), ("1/2", "½")],
        &[("[", "  [ "), ("]", " ]  ")],
        &[("\n\n", "\n\nGame 2 (the replay, 11-15 June\n=======\n\u{feff}")],
    ];
    for change in changes {
        let text = change.iter().fold(CLEAN.to_owned(), |text, (from, to)| text.replace(from, to));
        assert_eq!(records(text.as_str()), records(CLEAN), "{text}");
    }
}

#[test]
fn a_title_or_mail_header_changes_no_game() {
    let titles = [
        "From: ann@example.org\nDate: Mon, 11-15-24 12:30\nSubject: 11-15 23-19 again :)\n\nHere they are {at last\n",
        "11-15 openings, volume 2\n",
        "1-2 June 2002\n25-12-26\n12:30\n",
        "1. Club games [draft]\n",
        "{ 11-15 23-19\n8-11 }\n",
        "% 11-15 [Event \"x\"]\n",
        "Our games: ",
    ];
    for title in titles {
        assert_eq!(records(format!("{title}{CLEAN}\n-- \nAnn, 555-0100")), records(CLEAN), "{title}");
    }
}

#[test]
fn a_bare_list_of_moves_in_any_style() {
    let lists = [
        "11-15 22-18 15x22 25x18 9-13",
        "1.11-15 22-18 2.15-22 25:18 3.09-13 *",
        "11 - 15, 22 -18; 15 x 22 25X18\t9- 13.",
        "1) 11-15 22-18\n2) 15x22 25x18\n3) 9-13",
        "1 11-15 22-18 2 15x22 25x18 3 9-13",
        "1.\n11-15\n22-\n18\n15x22\n25x18\n9-13",
        "11-15 - 22-18 % a remark 9-14\n15x22 25x18 9-13",
        "f6-e5 C3D4 e5:c3 b2xd4 b6a5",
        "Tuesday, 25-12-26 12:30\n25-12-26\nMy game: 11-15 22-18 15x22 25x18 9-13",
        "1. 11 to 15, 22 to 18\n2. 15 to 22, 25 to 18\n3. 9 to 13",
        "11 to 15 22 to 18 15 to 22 25 to 18 9 to 13",
        "> 11-15 22-18\n> 15x22 25x18 9-13",
    ];
    for list in lists {
        let read = records(list);
        let moves = line(&read[0]);
        assert_eq!((read.len(), moves.as_str()), (1, "11-15 22-18 15x22 25x18 9-13"), "{list}");
    }
    assert_eq!(records("1. 11-15 22-18\n\n1. 9-13 1-0 10-14 *\n11-16").len(), 4);
    assert_eq!(records("11-15 22-18\n[Event \"x\"] 9-13").len(), 2);
}

#[test]
fn marks_and_remarks() {
    let read = |text: &str| body(&game(text).record.unwrap());
    assert_eq!(
        read("11-15!? 23-19(!) 8-11* 22-17 $7 $20 4-8 (?!!!)"),
        "1. 11-15!? 23-19! 2. 8-11 $7 22-17 $7 $20 3. 4-8?! *"
    );
    assert_eq!(
        read("11-15 (9-14 is 50% (2-0) better) 23-19 (A)"),
        "1. 11-15 {9-14 is 50% (2-0) better} 1... 23-19 {A} *"
    );
    assert_eq!(read("11-15 (9-14 += (rare)) ({see})"), "1. 11-15 (1. 9-14 {+= rare}) {see} *");
    assert_eq!(read("11-15 23-19Whiteresigned. 1-0 {at last}"), "1. 11-15 23-19 {Whiteresigned. at last} *");
    assert_eq!(read("11-15 23-19 Black leads 2-0 now 8-11"), "1. 11-15 23-19 {Black leads 2-0 now} 2. 8-11 *");
    assert_eq!(read("11-15 {as in\n[Event \"x\"]\n} 23-19"), "1. 11-15 {as in &#91;Event \"x\"] } 1... 23-19 *");
}

#[test]
fn tags_as_real_files_have_them() {
    let record = record(
        "[Site \"C:\\new\\games\\\"]\n[Event \"The \"Big\" one\"]\n[Black \"A \\\"B\\\"\"]\n[Round 3]\n\
         [White 'Bo']\n[Board \"2\"]\n[Note \"two\nlines\"]\n[Date \"2002\n11-15",
    );
    let values: Vec<&str> = record.tags().map(|(_, value)| value).collect();
    assert_eq!(values, ["C:\\new\\games\\", "The \"Big\" one", "A \"B\"", "3", "Bo", "2", "two lines", "2002"]);
    assert_eq!(body(&record), "1. 11-15 *");
}

#[test]
fn games_of_tags_alone_are_told_apart() {
    assert_eq!(records("[Event \"a\"]\n[FEN \"B:W18:B5\"]\n[Event \"b\"]\n[FEN \"B:W19:B5\"]").len(), 2);
    let read = records("[FEN \"B:W18:B5\"]\n\n[Event \"b\"]\n[FEN \"B:W19:B5\"]");
    assert_eq!(read.iter().map(|record| record.tag("Event")).collect::<Vec<_>>(), [None, Some("b")]);
}

#[test]
fn results() {
    let (dark, pale) = (GameResult::Win(Side::Dark), GameResult::Win(Side::Pale));
    let ends = [("2-0", dark), ("0-2", pale), ("1-1", GameResult::Draw), ("0-0", GameResult::Unknown), ("0 - 1", pale)];
    for (written, result) in ends {
        assert_eq!(record(&format!("11-15 {written}")).result(), result);
        assert_eq!(record(&format!("[Result \"{written}\"] 11-15 *")).result(), result);
    }
    assert_eq!(record("[Result \"0-1\"] 11-15 1-0").result(), pale);
    assert_eq!(record("[Result \"*\"] 11-15 1-0").result(), dark);
    assert_eq!(body(&record("[FEN \"B:W6,30:B1\"] 1-10")), "1. 1x10 *");
}

#[test]
fn a_position_can_be_set_up_in_mid_game() {
    let read = record("11-15 /FEN \"W:W18,K22:B5,K9\"/ 18-15 9-14");
    assert_eq!((read.ply(read.end()), read.position(read.end()).to_string()), (3, "W:W15,K22:B5,K14".into()));
    assert_eq!(read.history(read.end()).start().to_string(), "W:W18,K22:B5,K9");
    assert_eq!(record(&read.to_string()), read);
    assert_eq!(record("/FEN \"W:W18:B5\"/ 18-15"), record("[FEN \"W:W18:B5\"] 18-15"));
}

#[test]
fn a_konane_position_in_mid_game_is_written_with_no_slash_inside_its_token() {
    let read =
        record("d5 d4 /FEN \"bwbwbwbw/wbwbwbwb/bwbwbwbw/wbwbwbwb/bwbwbwbw/wbwbwbwb/bwbwbwbw/wb..wbwb w\"/ a1-c1");
    let written = read.to_string();
    assert_eq!((written.matches('/').count(), written.matches("&#47;").count()), (2, 7), "{written}");
    assert_eq!((record(&written), read.ply(read.end())), (read, 3));
    assert_eq!(record("/FEN \"bwbw&#47;w..b&#47;bwbw&#47;wbwb b\"/"), record("[FEN \"bwbw/w..b/bwbw/wbwb b\"]"));
}

#[test]
fn draws_are_not_enforced() {
    assert_eq!(plies(&game(&format!("{KINGS}{}", SHUFFLE.repeat(30)))), 120);
}

#[test]
fn konane_is_told_by_its_tags_its_position_or_its_first_move() {
    let tagged = record("[Variant \"Konane\"]\n[Board \"8x8\"]\n[Removal \"centre\"]\n1. d5 d4 2. b5-d5 *");
    assert_eq!(record("D5 d4 b5–d5"), tagged);
    assert_eq!(record("[variant \"KŌNANE\"] d5 d4 b5xd5"), tagged);
    assert_eq!(record("[Variant \"Konane\"][Board \"6×4\"][Removal \"Any\"] *").rules().size().to_string(), "6x4");
    assert_eq!(record("[FEN \"bwbw/w..b/bwbw/wbwb b\"]").game(), GameKind::Konane);
}

#[test]
fn pasted_text_is_a_position_a_game_or_many() {
    let read = |text: &str| Pasted::read(text, Rules::Checkers);
    for text in ["W:W18,K22:B5,K9", " w:bk9,5:wk22,18.\r\n", "[FEN \"W:W18,K22:B5,K9\"]", "FEN: “W:W18,K22:B5,K9”"]
    {
        assert!(
            matches!(read(text), Ok(Pasted::Position { position, .. }) if position.to_string() == "W:W18,K22:B5,K9")
        );
    }
    assert!(matches!(read("B:W1:B5"), Ok(Pasted::Position { crowned, .. }) if crowned.len() == 1));
    let konane = read("bwbw/w..b/bwbw/wbwb b");
    assert!(matches!(konane, Ok(Pasted::Position { position, .. }) if position.game() == GameKind::Konane));
    assert!(matches!(read("11-15 23-19 1/2-1/2"), Ok(Pasted::Game(game)) if plies(&game) == 2));
    assert!(matches!(read("[FEN \"W:W18:B5\"] 18-15"), Ok(Pasted::Game(game)) if plies(&game) == 1));
    assert!(matches!(read(CLEAN), Ok(Pasted::Games(games)) if games.count() == 2));
    assert_eq!(read("W:W18:B18").unwrap_err().to_string(), "square 18 is given twice");
    assert!(matches!(read("W:W61,62:B1-20"), Err(ReadError::OtherKind(_))));
    assert!(matches!(read("see you at 12:30"), Err(ReadError::NoGames)));
}
