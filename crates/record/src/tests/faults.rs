//! What is kept of a faulty game, and what is said.

use rules::Stop;

use super::*;
use crate::ReadError;

const SOUND: &str = "[Event \"sound\"]\n11-15 {fine} 23-19 *\n";

#[test]
fn one_bad_game_never_costs_the_file() {
    let cases = [
        ("11-15 23-19\n9-15 22-17 1-0", 2, "line 5: at ply 3, 9-15 is illegal here"),
        ("11-15 23-19 8-45", 2, "no square 45"),
        ("11-15 23-19 8-", 2, "\"8-\" is not a move"),
        ("11-15 23-19 800-11", 2, "\"800-11\" is not a move"),
        ("11-15 23-19 (9-14 22-17) 8-11", 3, "at ply 2 in a variation, 9-14 is illegal"),
        ("11-15 23-19 {never closed 8-11", 2, "line 4: a comment is opened with { and never closed"),
        ("11-15 23-19 (22-18 15x22", 2, "a variation is opened with ( and never closed"),
        ("11-15 23-19 (so it goes", 2, "a remark is opened with ( and never closed"),
        ("[FEN \"B:W5:B5\"] 11-15", 0, "square 5 is given twice"),
        ("[Variant \"Konane\"][Board \"3x3\"] *", 0, "there is no 3x3 board"),
        ("[GameType \"30\"] c3-c4", 0, "Turkish draughts"),
        ("[HouseRules \"huffing\"] 11-15", 0, "\"huffing\" is not a house rule"),
        ("[GameType \"25\"][HouseRules \"giveaway\"] c3-d4", 0, "only with American"),
        ("[GameType \"20\"] 32-28 19-23 33-29", 2, "a jump must be taken"),
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        for (bad, legal, said) in cases {
            let all = games(&format!("{SOUND}[Event \"bad\"]\n{bad}\n{SOUND}").replace('\n', line_end));
            assert_eq!(all.len(), 3, "{bad}");
            assert_eq!([&all[0], &all[2]], [&game(SOUND); 2], "{bad}");
            assert_eq!((plies(&all[1]), all[1].is_faulty()), (legal, true), "{bad}");
            assert!(
                messages(&all[1]).starts_with("game 2, ") && messages(&all[1]).contains(said),
                "{:?}",
                all[1].problems
            );
        }
    }
}

#[test]
fn what_cannot_be_played_is_kept_as_a_comment() {
    let read = game("11-15 23-19 (9-14 22-17) 9-15 {why} 22-17 (22-18) 1-0").record.unwrap();
    assert_eq!(body(&read), "1. 11-15 23-19 {Not read: 9-14 22-17 Not read: 9-15 why 22-17 (22-18)} *");
}

/// The man on 2 takes two either way to 18: over 6 and 14, or over 7 and 15.
const FORK: &str = "[FEN \"B:W6,7,14,15,29:B2,4\"] 2x18 ";

#[test]
fn later_moves_settle_a_short_capture_whichever_route_it_is() {
    for (later, route) in [("29-25 4-8 7-2", "2x9x18"), ("29-25 4-8 6-1", "2x11x18")] {
        let read = game(&format!("{FORK}{later}"));
        assert_eq!((plies(&read), messages(&read)), (4, String::new()));
        assert!(body(&read.record.unwrap()).starts_with(&format!("1. {route} ")));
    }
    let in_variation = record("[FEN \"B:W6,7,14,15,29:B2,4\"] 2x9x18 (2x18 (2x18 7-3) 6-1) 7-2");
    assert_eq!(body(&in_variation), "1. 2x9x18 (1. 2x11x18 6-1) (1. 2x9x18 7-3) 1... 7-2 *");
}

#[test]
fn a_short_capture_that_nothing_settles_is_a_fault() {
    let read = game(&format!("{FORK}29-25"));
    assert!(read.is_faulty() && plies(&read) == 2);
    assert!(["2x18 is ambiguous", "2x9x18", "2x11x18"].iter().all(|part| messages(&read).contains(part)));
    let ring = game("[FEN \"B:W6,7,14,15,29:BK2\"] 2x2 29-25");
    assert!(!ring.is_faulty() && messages(&ring).contains("ambiguous"));
}

#[test]
fn a_man_on_the_crowning_row_is_crowned_with_a_warning() {
    let read = game("[FEN \"W:W1:B12.\"] 1-5");
    assert_eq!(messages(&read), "game 1, line 1: the man on 1 is on the far row, so it is a king");
    assert!(!read.is_faulty() && plies(&read) == 1);
}

#[test]
fn another_game_is_named() {
    let cases = [
        ("[GameType \"20,W,12,12,N2,0\"] 11-15", "GameType 20,W,12,12"),
        ("[GameType \"20\"][Variant \"Antidraughts\"] 32-28", "losing"),
        ("[GameType \"99\"] 11-15", "GameType 99"),
        ("[Variant \"Frisian\"] 11-15", "Frisian"),
        ("1. 33-29 20-25 2. 39-28", "international"),
        ("1. 45-39 28-33 2. 51-45 22-28 3. 57-51", "Canadian"),
        ("[Event \"x\"] 1. e4 e5 2. Nf3 Nc6", "chess"),
    ];
    for (text, name) in cases {
        let read = text.parse::<Collection>();
        assert!(matches!(&read, Err(ReadError::OtherKind(kind)) if kind.contains(name)), "{text}: {read:?}");
    }
}

#[test]
fn a_file_whose_games_are_mostly_illegal_at_once_looks_like_another_kind() {
    let stranger = "[Event \"x\"] 32-28 19-23 *\n";
    let doubt = |text: String| text.parse::<Collection>().unwrap().doubt().map(String::from);
    assert!(doubt(format!("{stranger}{SOUND}{stranger}")).unwrap().contains("looks like another kind"));
    assert_eq!(doubt(format!("{SOUND}{stranger}{SOUND}")), None);
    let slip = "11-15 23-19 8-12 *\n";
    assert!(doubt(slip.into()).is_none() && doubt(slip.repeat(3)).is_some());
}

#[test]
fn what_is_not_a_file_of_games_is_refused() {
    let read = |bytes: &[u8]| Collection::from_bytes(bytes.into(), &Stop::new(), |_| {});
    assert!(matches!(read(b""), Err(ReadError::NoGames)));
    assert!(matches!(read(b"Dear Ann,\nsee you on 11-15.\n"), Err(ReadError::NoGames)));
    assert!(matches!(read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\0\x08"), Err(ReadError::NotText)));
    assert!(matches!(read(b"{\\rtf1 11-15 23-19}"), Err(ReadError::NotText)));
}
