//! Games with no tags that follow games with no result.

use rand::{RngExt, SeedableRng};
use rules::Rules;

use super::*;
use crate::GameResult;

const OPENING: &str = "11-15 23-19 8-11 22-17";
/// It cannot follow [`OPENING`].
const SINGLE_CORNER: &str = "11-15 22-18 15x22 25x18";
/// It can follow [`OPENING`], or open a game.
const EITHER: &str = "9-13 24-20";

#[test]
fn moves_that_can_only_open_a_game_do() {
    let gaps =
        ["\n", "\n\n", "\nGame 2\n", "\n\nGame 2\n", "\n\nGAME 2.\n=====\n\nCy v Di, 1923-24\n\n", "\n\n---\n\n"];
    for gap in gaps {
        for second in [SINGLE_CORNER, "1. 11-15 22-18 2. 15-22 25-18", "1115 2218 1522 2518"] {
            let text = format!("Game 1\n{OPENING}{gap}{second}");
            assert_eq!(lines(&text), [OPENING, SINGLE_CORNER], "{text}");
            assert_eq!(games(&text).iter().map(messages).collect::<String>(), "", "{text}");
        }
    }
    let three = format!("Game 1\n{OPENING}\n\nGame 2\n{SINGLE_CORNER}\n\nGame 3\n{EITHER}\n");
    assert_eq!(lines(&three), [OPENING, SINGLE_CORNER, EITHER]);
    assert_eq!(lines(&format!("{OPENING}\n\nA short one.\n\n{SINGLE_CORNER}")), [OPENING, SINGLE_CORNER]);
    assert_eq!(lines("d5 d4 b5-d5\n\nGame 2\nd5 d4"), ["d5 d4 b5-d5", "d5 d4"]);
}

#[test]
fn a_title_or_a_first_number_starts_a_game_and_a_doubt_is_told() {
    for gap in
        ["\n\nCy v Di\n", "\n\nGame 2\n1. ", "\n\nSecond game:\n", "\n1. ", "\n1) ", "\n\nThey played again.\n1. "]
    {
        let text = format!("Black: Ann\nWhite: Bo\n{OPENING}{gap}{EITHER} Drawn");
        let read: Collection = text.parse().unwrap();
        let listed: Vec<_> = read.summaries().map(|game| (game.dark, game.plies, game.result)).collect();
        assert_eq!(listed, [("Ann", 4, GameResult::Unknown), ("", 2, GameResult::Draw)], "{text}");
        assert!(messages(&games(&text)[0]).contains("could also carry this one on"), "{text}");
    }
    let joined = game(&format!("{OPENING}\n\n{EITHER}"));
    assert!(plies(&joined) == 6 && messages(&joined).contains("could also start another"));
}

#[test]
fn moves_that_can_only_carry_a_game_on_do() {
    assert_eq!(plies(&game(&format!("{OPENING}\n\nThe middle game\n{EITHER} 15x24"))), 7);
    assert_eq!(plies(&game("11-15 23-19 8-11\n\nOld Fourteenth\n22-17 9-13")), 5);
    assert_eq!(messages(&game("1) 11-15 23-19\n\n2) 9-14 22-17")), "");
}

#[test]
fn a_slip_stays_in_its_own_game() {
    let read = lines(&format!("11-15 23-19 8-12\n\nGame 2\n9-13 24-21\n\nGame 3\n{OPENING}"));
    assert!(read[0].contains("8-12 is illegal") && read[1].contains("24-21 is illegal") && read[2] == OPENING);
    assert!(messages(&game("11-15 23-19\n11-15 22-17")).contains("11-15 is illegal"));
}

#[test]
fn a_variation_is_no_game() {
    let leads =
        ["Variation 1\n", "Var. A\n\n", "Better is\n", "Compare this:\n\n", "Or\n1. ", "A - Another way\n", "(1) "];
    for lead in leads {
        let text = format!("{OPENING}\n\n{lead}{SINGLE_CORNER}");
        assert_eq!(plies(&game(&text)), 4, "{text}");
    }
    assert_eq!(lines(&format!("{OPENING}\n\n{SINGLE_CORNER} is another opening.")), [OPENING]);
}

#[test]
fn random_games_with_no_results_are_told_apart_and_can_be_edited() {
    for seed in 0..60 {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut played = vec![Record::blank(Rules::Checkers); 3];
        for game in &mut played {
            (0..random.random_range(16..40)).try_fold(NodeId::ROOT, |at, _| add_random_move(game, at, random));
        }
        let (title, width) = (*["", "Cy v Di\n"].choose(random).unwrap(), random.random_range(1..9));
        let mut expected: Vec<String> = played.iter().map(line).collect();
        let typed = |moves: &String| {
            let rows: Vec<_> = moves.split(' ').collect::<Vec<_>>().chunks(width).map(|row| row.join(" ")).collect();
            format!("{title}{}\n\n", rows.join("\n"))
        };
        let text: String = expected.iter().map(typed).collect();
        assert_eq!(lines(&text), expected, "{text}");
        let (read, index) = (text.parse::<Collection>().unwrap(), random.random_range(0..3));
        let lines_of = |edited: Collection| lines(&String::from_utf8(edited.to_bytes()).unwrap());
        assert_eq!(lines_of(read.with_game(index, &played[index]).unwrap()), expected, "{text}");
        expected.remove(index);
        assert_eq!(lines_of(read.without(index).unwrap()), expected, "{text}");
    }
}
