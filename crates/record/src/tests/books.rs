//! Games as books and columns print them.

use rand::{RngExt, SeedableRng};
use rules::{Position, Rules, Side};

use super::*;
use crate::{GameResult, Pasted};

const OPENING: &str = "11-15 23-19 8-11 22-17";

#[test]
fn moves_that_prose_names_are_not_played() {
    let texts = [
        "1. 11-15 23-19\n\n9-14 is also good.\n\n2. 8-11 22-17",
        "1. 11-15 23-19\n9-14 is also good.\n2. 8-11 22-17",
        "1. 11-15 23-19\n\n2. 9-14 22-17 is also good.\n\n2. 8-11 22-17",
        "1. 11-15 23-19\n\nBetter is 2. 9-14! 22-17 (or 27-23) 3. 5-9, and Black stands well.\n\n2. 8-11 22-17",
        "1. 11-15 23-19\nHere Black might try 9-14\n2. 8-11 22-17",
        "1. 11-15 23-19 Here 9-14 is also good. 2. 8-11 22-17",
        "1. 11-15 23-19 better than 22-18 2. 8-11 22-17",
        "1. 11-15\n\nBoth 9-14 and 10-15 are sound.\n\n1. ... 23-19\n2. 8-11 22-17",
        "11-15 23-19 better than 22-18 8-11 22-17",
        "11-15 23-19\n\nAfter 9-14 22-17 White is fine.\n\n8-11 22-17",
        "11-15 23-19 the usual 8-11 also usual 22-17",
        "11-15 23-19\n\nThe game continued: 8-11 22-17.",
        "11-15 23-19\n\nWhite to play and draw\n8-11 22-17.",
        "11-15 23-19 8-11 22-17\n\nNow 4-8 is the Old Fourteenth.",
        "11-15 23-19 8-11 22-17\n\n4-8 would come next.",
        "11-15 23-19 8-11 22-17\n\n4-8 17-13 15-18 is the old line. 9-13 loses.",
        "11-15 23-19 8-11 22-17\nBlack should now play 4-8.",
        "11-15 23-19 8-11 22-17 Black should now play 4-8.",
        "11-15 23-19 8-11 22-17\n\nIn the season of 1923-24 every player of the club went on with\n4-8 17-13 15-18 24-20 11-15 28-24 8-11 26-23 9-14 31-26 6-9\n13x6 2x9 and thought no more about it.",
        "11-15 23-19 8-11 22-17 *\n\nBlack could also open 9-14 22-17 or 10-15 24-20.",
        "11-15 23-19 8-11 22-17 *\n\n9-14 22-17 is another opening.",
        "The line 9-14 22-17 is not for today.\n\n1. 11-15 23-19 2. 8-11 22-17",
        "[Event \"x\"]\n\nThe line 9-14 22-17 is not for today.\n\n1. 11-15 23-19 2. 8-11 22-17",
        "1. 11-15 23-19\n\nThe match stood 1-1, and 9-14 was expected.\n\n2. 8-11 22-17",
        "1. 11-15 23-19\n\nBlack led 2-0.\n\n2. 8-11 22-17",
        "1. 11-15 23-19\n\nIf 9-14, 22-17; 5-9, 17-13, White wins.\n\n2. 8-11 22-17",
        "11-15 23-19 8-11 22-17\n\nPlay might go 4-8 17-13 15-18",
        "11-15 23-19 8-11 22-17 see games 4 8",
        "We played 11-15 23-19 8-11 22-17 and went home.",
        "[Round 1]\nB: 11-15\nW: 23-19\nB: 8-11\nW: 22-17",
    ];
    let wrong: Vec<_> =
        texts.into_iter().map(|text| (text, lines(text))).filter(|(_, read)| read != &[OPENING]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn prose_is_kept_whole_with_one_warning() {
    let read = game("11-15 23-19\n\n2. 9-14! is good, as in 1905.\n\n2. 8-11");
    assert_eq!((read.problems.len(), read.problems[0].line()), (1, 3));
    assert_eq!(body(&read.record.unwrap()), "1. 11-15 23-19 {2. 9-14! is good, as in 1905.} 2. 8-11 *");
}

#[test]
fn a_slip_beside_prose_is_still_a_fault() {
    let texts = [
        "11-15 23-19 8-12 White resigns",
        "11-15 23-19\n8-12 22-17 and so on",
        "11-15 23-19\n\nHere 9-14 is good.\n\n8-12 22-17",
        "11-15\n\nThe game continued: 23-19 8-12 22-17",
    ];
    for text in texts {
        assert!(messages(&game(text)).contains("at ply 3, 8-12 is illegal"), "{text}");
    }
}

#[test]
fn random_games_survive_prose_that_names_legal_moves() {
    let sentences =
        ["Here # is the quiet way.", "# was also possible.", "Not # because of #.", "Some prefer #, and why not?"];
    for seed in 0..100 {
        let random = &mut StdRng::seed_from_u64(seed);
        let (mut played, mut text) = (Record::new(Position::start(Rules::Checkers)), String::new());
        let (is_numbered, gap) = (random.random::<bool>(), *["\n", "\n\n"].choose(random).unwrap());
        for _ in 0..random.random_range(2..40) {
            let end = played.end();
            let Some(at) = add_random_move(&mut played, end, random) else { break };
            if is_numbered {
                let dots = if played.position(at).turn() == Side::Pale { "." } else { "..." };
                text += &format!("{}{dots} ", played.move_number(at));
            }
            text += &format!("{} ", played.played(at).unwrap());
            let named = played.position(at).legal_moves().choose(random).copied();
            if let Some(named) = named.filter(|_| played.ply(at) > 1 && random.random_ratio(1, 5)) {
                text += &format!("{gap}{}{gap}", sentences.choose(random).unwrap().replace('#', &named.to_string()));
            }
        }
        assert_eq!(lines(&text), [line(&played)], "{text}");
    }
}

#[test]
fn a_lettered_note_becomes_the_comment_of_its_move() {
    let labels = ["(A)", " (A)", "A", " A", "-A", "---A", " — A", "[A]", "(a)", " {A}", " (Note A)"];
    let openings = ["A - ", "A—", "A---", "A. ", "A) ", "(A) ", "A: ", "Note A: ", "A "];
    for label in labels {
        for opening in openings {
            for end in ["\n\n", "\n", " *\n\nNotes\n\n", " Drawn.\n"] {
                let note = format!("{opening}9-14 22-17 is\n4-8 17-13\nalso good.");
                let text = format!("11-15 23-19 8-11{label} 22-17(B){end}{note}\nB - 4-8.");
                let read = game(&text);
                assert_eq!(messages(&read), "", "{text}");
                let read = read.record.unwrap();
                let comments: Vec<&str> = read.main_line().map(|at| read.comment(at)).collect();
                assert_eq!(comments[..3], ["", "", &note], "{text}");
                assert!(comments.len() == 4 && comments[3].starts_with("B - 4-8."), "{text}");
            }
        }
    }
}

#[test]
fn play_goes_on_round_notes() {
    let texts = [
        "11-15 23-19(A)\n\nA - 9-14 comes next.\n\n8-11 22-17",
        "1. 11-15 23-19(A)\nA - 9-14 comes next.\n2. 8-11 22-17",
        "11-15 (A) 23-19\n(A) 8-11 22-17",
        "11-15 23-19 8-11 22-17\n\nA - 4-8 17-13 15-18\nB—4-8 25-22",
        "11-15 23-19 8-11 (usual)(A) 22-17\n\nA. 4-8 17-13",
        "11-15 23-19(1) 8-11 22-17\n\n(1) 4-8 17-13",
        "11-15 23-19 8-11 22-17\n\nA - 4-8 is next.\n\nB - 9-13 may follow.",
    ];
    for text in texts {
        assert_eq!(lines(text), [OPENING], "{text}");
    }
}

#[test]
fn a_result_may_be_in_words() {
    let (dark, pale, draw) = (GameResult::Win(Side::Dark), GameResult::Win(Side::Pale), GameResult::Draw);
    let phrases = [
        ("WW", pale),
        ("W.W.", pale),
        ("W. wins.", pale),
        ("White wins", pale),
        ("and White won.", pale),
        ("Black resigns", pale),
        ("BW.", dark),
        ("RW", dark),
        ("RED WINS", dark),
        ("Black wins on time", dark),
        ("Drawn", draw),
        ("draw", draw),
        ("Drawn game.", draw),
        ("Draw agreed", draw),
        ("Result: drawn", draw),
        ("Drawn. Player A v Player B", draw),
    ];
    for (words, result) in phrases {
        assert_eq!(record(&format!("[Result \"{words}\"] {OPENING} *")).result(), result, "{words}");
        for gap in [" ", ", ", ". ", "\n", "\n\n"] {
            let text = format!("{OPENING}{gap}{words}\n\nGame 2\n9-14 22-17{gap}{words}\n");
            let listed: Vec<_> =
                text.parse::<Collection>().unwrap().summaries().map(|game| (game.plies, game.result)).collect();
            assert_eq!(listed, [(4, result), (2, result)], "{text}");
        }
    }
    for (end, result) in [
        ("WW *", pale),
        ("Drawn. Played 12 10 1905", draw),
        ("WW 1-0", dark),
        ("etc. Drawn", draw),
        ("- ww", pale),
        ("White wins by first position.", pale),
        ("A fine game. BW", dark),
    ] {
        assert_eq!(record(&format!("{OPENING} {end}")).result(), result, "{end}");
    }
    for end in
        ["White wins a man", "Draw offered", "{Drawn}", "\n\nAfter 4-8, White wins.", "Draw? 4-8", "Drawn\n3. 4-8"]
    {
        assert_eq!(record(&format!("{OPENING} {end}")).result(), GameResult::Unknown, "{end}");
    }
}

#[test]
fn a_bare_position_above_the_moves_is_their_start() {
    let above = [
        "W:W18,K22:B5,K9\n",
        "W:W18,K22:B5,K9. ",
        "Problem 3\n\nFEN: “W:W18, K22:B5,\nK9”\n\nWhite to play and win\n\n",
        "[Event \"x\"]\nw:bk9,5:wk22,18\n",
        "W:W18,K22:B5,K9\n[Event \"x\"]\n",
        "Black: 5, K9\nWhite: 18, K22\nWhite to play\n",
        "White to move and win.\nRed man on 5; king on 9. White man on 18, king on 22.\n\n",
    ];
    let clean = record("[FEN \"W:W18,K22:B5,K9\"] 18-15 9-14");
    for position in above {
        for moves in ["18-15 9-14", "1. 18-15 9-14", "1... 18-15 2. 9-14"] {
            let text = format!("{position}{moves}");
            assert!(
                matches!(Pasted::read(&text, Rules::Checkers), Ok(Pasted::Game(pasted)) if plies(&pasted) == 2),
                "{text}"
            );
            assert_eq!((record(&text).start(), line(&record(&text))), (clean.start(), line(&clean)), "{text}");
        }
    }
    assert_eq!(
        lines("W:W18:B5\n18-15\n\nB:W18:B5\n5-9 1-0\n\nbwbw/w..b/bwbw/wbwb b\nb1-b3"),
        ["18-15", "5-9", "b1-b3"]
    );
    assert_eq!(lines("1. 11-15 23-19\n\nB:W19,21,22,24-32:B1-10,12,15\n\n2. 8-11 22-17"), [OPENING]);
    assert_eq!(lines(&format!("Black 3, White 2\n{OPENING}")), [OPENING]);
    assert!(messages(&game("W:W18:B18\n18-15")).contains("square 18 is given twice"));
}

#[test]
fn a_label_on_the_first_move_does_not_hide_the_game() {
    let text = "9-13 22-18 WW\n\n11-15 A 23-19 8-11 22-17 Drawn\n\nA - The best.\n\n10-15 21-17 BW";
    assert_eq!(lines(text), ["9-13 22-18", OPENING, "10-15 21-17"]);
}
