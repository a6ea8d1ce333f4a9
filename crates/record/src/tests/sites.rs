//! Games as sites, phone apps and other programs write them.

use rand::{RngExt, SeedableRng};
use rules::{BoardSize, Cell, GameKind, Position, Removal, Rules, Side};

use super::*;
use crate::{GameResult, Pasted, ReadError};

const DARK: GameResult = GameResult::Win(Side::Dark);
const PALE: GameResult = GameResult::Win(Side::Pale);

#[test]
fn each_sample_gives_its_listing_as_a_file_and_pasted() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/tests/forms");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|file| file.extension().unwrap() != "expected").collect();
    assert_eq!(files.len(), 20);
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let read = record(&text);
        let listing = format!("1\t{}\t{}\t{}", read.ply(read.end()), read.result(), read.position(read.end()));
        assert_eq!(listing, std::fs::read_to_string(file.with_extension("expected")).unwrap().trim_end(), "{text}");
        assert!(matches!(Pasted::read(&text, Rules::Checkers), Ok(Pasted::Game(pasted)) if pasted == game(&text)));
        assert_eq!(game(&read.to_string()), Game { record: Some(read), problems: Vec::new() });
    }
}

/// Up to this many random moves, as a record with the result that its last position gives.
pub(super) fn random_game(start: Position, plies: usize, random: &mut StdRng) -> Record {
    let mut record = Record::new(start);
    let end = (0..plies).try_fold(NodeId::ROOT, |at, _| add_random_move(&mut record, at, random));
    if end.is_none_or(|end| record.position(end).legal_moves().is_empty()) {
        record.set_result(GameResult::won_by(record.history(record.end()).outcome().unwrap().winner()));
    }
    record
}

/// The main line with its squares named by `name`, and every hop numbered as a move if `by_hops`.
pub(super) fn written(record: &Record, name: impl Fn(Cell) -> String, by_hops: bool, between: &str) -> String {
    let steps = record.main_line().filter_map(|at| record.played(at)).flat_map(|played| {
        let squares: Vec<String> = played.path().iter().map(|cell| name(*cell)).collect();
        let hops = squares.windows(if by_hops { squares.len().min(2) } else { squares.len() });
        hops.map(|hop| hop.join(if played.is_capture() { "x" } else { "-" })).collect::<Vec<_>>()
    });
    let numbered = |(index, step): (usize, String)| match index % 2 {
        0 => format!("{}. {step}{between}", index / 2 + 1),
        _ => step + between,
    };
    steps.enumerate().map(numbered).collect()
}

#[test]
fn random_games_read_the_same_turned_round_and_hop_by_hop() {
    let turned = |cell: Cell| Cell::new(7 - cell.file, 7 - cell.rank);
    let number = |cell| GameKind::Checkers.cell_name(cell);
    for seed in 0..60 {
        let random = &mut StdRng::seed_from_u64(seed);
        let played = random_game(Position::start(Rules::Checkers), random.random_range(1..120), random);
        let (by_hops, between) = (random.random(), *[" ", "\n", ", "].choose(random).unwrap());
        let texts = [
            written(&played, number, by_hops, between),
            written(&played, |cell| number(turned(cell)), by_hops, between),
            written(&played, |cell| turned(cell).to_string(), by_hops, between),
        ];
        for text in texts {
            assert_eq!(record(&text), played, "{text}");
        }
    }
}

#[test]
fn a_site_export_keeps_its_players_clocks_and_variations() {
    let read = game(
        "[P1 \"A\"]\n[P2 \"B\"]\n[Result \"0-1\"]\n[P1Elo \"1500\"]\n[Variant \"American/English\"]\n[GameType \"32\"]\n\n\
         1. a3-b4 { [%clk 0:05:00] } 1... f6-e5 (1... b6-a5) 2. b2-a3 e5-f4 3. g3xe5 d6xf4 4. e3xg5 h6xf4 \
         5. b4-c5 b6xd4 {one} 6. d4xb2 {two} 6... a1xc3 0-1",
    );
    assert!(messages(&read).contains("a3-b4 is read as 12-16") && messages(&read).contains("hop by hop"));
    let read = read.record.unwrap();
    assert_eq!((read.player(Side::Dark), read.player(Side::Pale)), (Some("A"), Some("B")));
    assert_eq!((read.tag("BlackElo"), read.result()), (Some("1500"), PALE));
    assert!(body(&read).starts_with("1. 12-16 { [%clk 0:05:00] } 1... 22-18 (1... 24-20) "), "{read}");
    assert!(body(&read).ends_with("24x15x8 {one two} 6. 4x11 *"), "{read}");
}

#[test]
fn a_position_in_letters_is_turned_with_its_moves() {
    let clean = record("[FEN \"B:W22:B11\"] 11-15 22-17");
    for tags in ["[P1 \"A\"][FEN \"W:Wc3:Bf6\"]", "[FEN \"B:Wf6:Bc3\"]"] {
        assert_eq!(record(&format!("{tags} c3-d4 f6-g5")).history(clean.end()).start(), clean.start(), "{tags}");
    }
    assert_eq!(record("[FEN \"W:Wc3:Bf6\"] c3-d4").start().to_string(), "W:W22:B11");
}

#[test]
fn white_moving_first_exchanges_the_colours() {
    for (end, result) in [("1-0", DARK), ("White wins", DARK), ("BW", PALE), ("White resigns", PALE)] {
        let read = game(&format!("[White \"A\"][Black \"B\"][WhiteElo \"1\"]\n1. 22-18 11-15 {end}"));
        assert!(messages(&read).contains("colours are exchanged"));
        let read = read.record.unwrap();
        assert_eq!((line(&read).as_str(), read.result()), ("11-15 22-18", result), "{end}");
        assert_eq!(read.tags().collect::<Vec<_>>(), [("Black", "A"), ("White", "B"), ("BlackElo", "1")]);
    }
    assert_eq!(line(&record("My game: 22-18 11-15")), "11-15 22-18");
    assert!(messages(&game("22-18 11-15 24-19")).contains("24-19 is 9-14 on the turned board"));
    // One move that fits is no ground for turning the board.
    assert!(messages(&game("1. 22-18 23-19")).contains("at ply 1, 22-18 is illegal"));
}

#[test]
fn the_players_are_found_under_other_tags() {
    let headers = [
        "[Red \"A\"][White \"B\"]",
        "[Black \"\"][RED \"A\"][White \"B\"]",
        "[Red \"A\"][Black \"B\"]",
        "[P2 \"B\"][P1 \"A\"]",
        "[Black \"A\"][White \"B\"][Red \"C\"]",
    ];
    for header in headers {
        let games: Collection = format!("{header} 11-15 RW").parse().unwrap();
        let (listed, read) = (games.summary(0).unwrap(), games.game(0).unwrap().record.unwrap());
        assert_eq!((listed.dark, listed.pale, listed.result), ("A", "B", DARK), "{header}");
        assert_eq!((read.player(Side::Dark), read.player(Side::Pale)), (Some("A"), Some("B")), "{header}");
    }
}

#[test]
fn a_second_event_tag_starts_a_game_only_if_the_header_does() {
    let one = [
        "[Event \"a\"]\n[Event \"b\"]\n",
        "[Event \"a\"]\n[Date \"1\"]\n[Black \"A\"]\n[Event \"b\"]\n[Date \"2\"]\n[Result \"1-0\"]\n",
        "[Event \"a\"]\n[FEN \"B:W22:B11\"]\n[Event \"b\"]\n",
        "[Event \"a\"]\n\n[Black \"A\"]\n\n[Event \"b\"]\n\n[White \"B\"]\n\n",
    ];
    for header in one {
        let read = record(&format!("{header}11-15"));
        assert_eq!((read.tag("Event"), read.tag("Event2")), (Some("a"), Some("b")), "{header}");
    }
    let two = games("[Event \"a\"]\n[Black \"A\"]\n[Event \"b\"]\n[Black \"B\"]\n11-15");
    assert_eq!(two.iter().map(plies).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_side_with_no_move_has_lost_whatever_is_stated() {
    let last_man = |tag: &str, end: &str| game(&format!("{tag}[FEN \"B:W18:B15\"] 15x22 {end}"));
    for (tag, end) in [("[Result \"0-1\"]", "0-1"), ("", "1/2-1/2"), ("[Result \"*\"]", "WW")] {
        let read = last_man(tag, end);
        assert!(messages(&read).contains("White is left with no move, so it is read as 1-0"), "{tag}{end}");
        assert_eq!(read.record.unwrap().result(), DARK);
    }
    assert_eq!(last_man("", "").record.unwrap().result(), DARK);
    assert_eq!(last_man("[Result \"*\"]", "*").record.unwrap().result(), GameResult::Unknown);
    assert_eq!(record("[FEN \"W:W5:B1\"] 0-1").result(), DARK);

    let mut edited = last_man("", "").record.unwrap();
    edited.set_result(GameResult::Draw);
    let saved = "11-15 *\n9-14 *".parse::<Collection>().unwrap().with_game(1, &edited).unwrap();
    assert_eq!(saved.summary(1).unwrap().result, DARK);
}

#[test]
fn a_double_forfeit_is_kept_until_a_result_is_set() {
    for text in ["[Result \"0-0\"]", "11-15 0-0", "[Result \"0-0\"] 11-15 1-0"] {
        let mut read = record(&record(text).to_string());
        assert!(read.is_double_forfeit() && read.to_string().contains("[Result \"0-0\"]"), "{text}");
        assert_eq!(read.result(), GameResult::Unknown);
        read.set_result(GameResult::Draw);
        assert!(read.to_string().contains("[Result \"1/2-1/2\"]"));
    }
}

#[test]
fn konane_is_read_with_either_colour_on_a1_and_any_opening() {
    for seed in 0..60 {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut setup =
            Position::start(Rules::Konane { size: BoardSize::STANDARD, removal: Removal::CentreOrCorner }).to_setup();
        if random.random() {
            setup.pieces.values_mut().for_each(|stone| stone.side = !stone.side);
        }
        let played = random_game(setup.check().unwrap(), random.random_range(2..60), random);
        let tags = ["", "[Variant \"Konane\"]\n", "[Black \"A\"]\n"].choose(random).unwrap();
        let text = format!("{tags}{}", written(&played, |cell| cell.to_string(), random.random(), " "));
        let read = record(&text);
        assert_eq!(read.position(read.end()).to_string(), played.position(played.end()).to_string(), "{text}");
        assert_eq!((line(&read), read.result()), (line(&played), played.result()), "{text}");
    }
    assert!(messages(&game("c3 c4 a3-c3")).contains("on 6x6 with Black on a1"));
    assert!(messages(&game("b7 b6 d7-b7")).contains("removal rule any"));
    assert!(game("[Removal \"centre\"] a8 b8").is_faulty());
}

#[test]
fn konane_that_fits_two_boards_is_on_the_one_where_it_ends() {
    let moves = "c3 c2 a3-c3 c4-c2 a1-a3 c2-a2 c1-a1 a4-c4 d4-b4 a2-a4 d2-d4 a4-c4";
    let (unfinished, finished) = (messages(&game(moves)), messages(&game(&format!("{moves} d4-b4"))));
    assert!(unfinished.contains("on 6x6") && unfinished.contains("fit 4x4 too"), "{unfinished}");
    assert!(finished.contains("on 4x4") && finished.contains("fit 6x6 too"), "{finished}");
}

#[test]
fn a_second_fen_tag_starts_a_game_only_if_it_is_another_position() {
    let header = |second: &str| format!("[Event \"a\"]\n[FEN \"W:W18:B5\"]\n[FEN \"{second}\"]\n18-15");
    for same in ["W:W18:B5", "w:b5:w18.", ""] {
        assert_eq!(lines(&header(same)), ["18-15"], "{same}");
    }
    assert_eq!(lines(&header("W:W18:B6")), ["", "18-15"]);
    assert!(messages(&games(&header("W:W18:B6"))[0]).contains("starts another game"));
}

#[test]
fn a_result_tag_that_the_terminator_contradicts_is_told_of() {
    assert!(messages(&game("[Result \"0-1\"] 11-15 1-0")).contains("another result than the tag's 0-1"));
    assert_eq!(messages(&game("[Result \"0-1\"] 11-15 WW")), "");
}

#[test]
fn a_figure_is_a_move_a_number_or_a_comment_with_a_warning() {
    let lists = [
        "1115 2218 1522 2518 913",
        "1. 1115 22-18 2. 15x22 2518 3. 0913.",
        "1 1115 2218 2 1522 2518 3 913",
        "11.15 22.18 15.22 25.18 9.13",
        "11 15 22 18 15 22 25 18 9 13",
        "11 15, 22 18, 15x22, 25 18, 09 13.",
        "11 15 22 18 15\n22 25 18 9 13",
        "1. 11 15 22 18 2.15 22 25 18 3. 9 13",
        "1 11 15 22 18 2 15 22 25 18 3 9 13",
        "(1) 11 15 22 18 (2) 15 22 25 18 (3) 9 13",
        "[1] 11-15 22-18\n[2] 15x22 25x18\n[3] 9-13",
        "1 11-15 2 22-18 3 15x22 4 25x18 5 9-13",
    ];
    for list in lists {
        assert_eq!(game(list), game("11-15 22-18 15x22 25x18 9-13"), "{list}");
    }
    for (text, kept) in
        [("11-15 23-19 42 8-11", "{42}"), ("11-15 23-19 8-11 2", "{2}"), ("11-15 (9-14 77 22-17)", "{77}")]
    {
        let read = game(text);
        assert!(!read.is_faulty() && messages(&read).contains("is not a legal move"), "{text}");
        assert!(body(&read.record.unwrap()).contains(kept), "{text}");
    }
    assert_eq!(messages(&game("[FEN \"B:W22:B11\"] 30 11-15 22-17 31 15-18")), "");

    assert_eq!(lines("[FEN \"B:W6,7,14,15,29:B2,4\"] 2 11 18, 29 25"), ["2x11x18 29-25"]);
    assert!(messages(&game("11 15 23 19 8 13")).contains("at ply 3, 8-13 is illegal"));
    assert!(messages(&game("[FEN \"B:W6,7,14,15,29:B2,4\"] 218 29-25")).contains("218 is ambiguous"));
}

#[test]
fn a_file_of_another_game_is_refused_though_some_games_do_not_show_it() {
    let text = "[Event \"a\"] 33-29 20-25 39-28 *\n[Event \"b\"] *\n[Event \"c\"] 32-28 19-23 *";
    assert!(matches!(text.parse::<Collection>(), Err(ReadError::OtherKind(_))));
    let backward_capture = "1. c3-d4 f6-e5 2. d4xf6 g7xe5 3. e3-d4 e5xc3 4. b2xd4 h8-g7 5. d4-c3 *\n";
    assert!(backward_capture.parse::<Collection>().unwrap().doubt().is_some());
}
