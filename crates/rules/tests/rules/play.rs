use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::plain;
use leapstone_rules::game::Game;
use leapstone_rules::mirror::Mirror;
use leapstone_rules::position::{Convertible, Stuck};
use leapstone_rules::{
    Ballot, BoardSize, GameKind, Outcome, PerGame, Piece, Position, Removal, Rules, Setup, Side, checkers,
    with_searchable,
};
use testing::{game, konane_rules, position, random_game, rows};

fn check_counts(wanted: impl Fn(u64) -> bool) {
    let tables = [include_str!("reference/checkers-perft.tsv"), include_str!("reference/konane-perft.tsv")];
    for row in tables.into_iter().flat_map(rows) {
        for (depth, count) in (1..).zip(row[2].split(' ').map(|count| count.parse().unwrap())) {
            if wanted(count) {
                assert_eq!(position(row[1]).perft(depth), count, "{} at depth {depth}", row[0]);
            }
        }
    }
}

#[test]
fn the_reference_counts_hold() {
    check_counts(|count| count < 20_000_000);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn the_largest_reference_counts_hold() {
    check_counts(|count| count >= 20_000_000);
}

#[test]
fn the_reference_move_lists_hold() {
    for row in rows(include_str!("reference/checkers-moves.tsv")) {
        let mut moves: Vec<String> = position(row[1]).legal_moves().iter().map(ToString::to_string).collect();
        let mut expected: Vec<&str> = row[2].split(' ').filter(|text| *text != "-").collect();
        moves.sort();
        expected.sort();
        assert_eq!(moves, expected, "{}", row[0]);
    }
}

#[test]
fn each_board_starts_as_the_reference_has_it() {
    let tables = [include_str!("reference/checkers-perft.tsv"), include_str!("reference/konane-perft.tsv")];
    for row in tables.into_iter().flat_map(rows).filter(|row| row[0].starts_with("start")) {
        assert_eq!(Position::start(position(row[1]).rules()).to_string(), row[1]);
    }
}

/// Holds both the facade's generator and the search's, which may be of another width, against the plain one.
fn check_against_plain(position: &Position) {
    let expected = plain::moves(&position.to_setup());
    let mut searched: Vec<_> = with_searchable!(position, |game, native| {
        assert_eq!(game.count_moves(&native) as usize, expected.len(), "{position}");
        let played = |step| (game.describe(&native, step), game.publish(&game.play(&native, step)));
        game.moves(&native).into_iter().map(played).collect()
    });
    assert_eq!(position.legal_moves(), searched.iter().map(|(chosen, _)| *chosen).collect::<Vec<_>>());
    searched.sort_by_key(|(chosen, _)| chosen.path().to_vec());
    for ((chosen, after), (path, pieces)) in searched.iter().zip(&expected) {
        assert_eq!((chosen.path(), after.turn()), (&path[..], !position.turn()), "{position}");
        assert!(after.pieces().count() == pieces.len() && after.pieces().all(|(cell, piece)| pieces[&cell] == piece));
        let gone = position.pieces().filter(|(cell, piece)| piece.side == after.turn() && !pieces.contains_key(cell));
        assert_eq!(BTreeSet::from_iter(chosen.captured()), gone.map(|(cell, _)| cell).collect(), "{position}");
        assert_eq!(chosen.captured().count(), if chosen.is_capture() { path.len() - 1 } else { 0 });
        assert_eq!(position.parse_move(&chosen.to_string()), Ok(*chosen));
        assert_eq!(position.play(chosen), Some(*after));
    }
    assert_eq!(Position::parse(position.rules(), &position.to_string()), Ok(*position));
}

#[test]
fn konane_moves_match_the_plain_rules_on_every_size() {
    let sizes = BoardSize::SIDES.flat_map(|width| BoardSize::SIDES.map(move |height| (width, height)));
    for (seed, (width, height)) in sizes.enumerate() {
        let size = BoardSize::new(width.into(), height.into()).unwrap();
        let positions = random_game(Rules::Konane { size, removal: Removal::ALL[seed % 3] }, seed as u64);
        let sample = positions.iter().take(3).chain(positions.iter().rev().step_by(size.area() / 6));
        sample.for_each(check_against_plain);
    }
}

#[test]
fn checkers_moves_match_the_plain_rules_through_random_games() {
    (0..40).flat_map(|seed| random_game(Rules::Checkers, seed)).for_each(|position| check_against_plain(&position));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    /// Scattered kings make the long, branching and circular chains that games seldom reach.
    #[test]
    fn checkers_moves_match_the_plain_rules_in_any_position(
        pieces in prop::collection::btree_map(1..=32u8, any::<(bool, bool)>(), 1..=16),
        dark_moves in any::<bool>(),
    ) {
        let side = |dark| if dark { Side::Dark } else { Side::Pale };
        let pieces = pieces.into_iter().map(|(number, (dark, king))| (checkers::cell_of(number).unwrap(), Piece { side: side(dark), king }));
        let mut setup = Setup { rules: Rules::Checkers, turn: side(dark_moves), pieces: pieces.collect() };
        setup.crown_stranded_men();
        setup.check().iter().for_each(check_against_plain);
    }
}

#[test]
fn a_mirrored_move_is_legal_on_the_mirrored_board() {
    for rules in [Rules::Checkers, konane_rules(6, 6), konane_rules(5, 8)] {
        for (before, mirror) in
            random_game(rules, 3).iter().skip(2).zip(Mirror::with_swaps(rules).collect::<Vec<_>>().iter().cycle())
        {
            for step in before.legal_moves() {
                let after = before.play(&step).map(|after| mirror.position(&after));
                assert_eq!(mirror.position(before).play(&mirror.step(step, before)), after, "{step} in {before}");
            }
        }
    }
}

#[test]
fn each_game_has_its_own_place_in_a_table() {
    assert!(GameKind::ALL.iter().all(|game| PerGame::new(|game| game)[*game] == *game));
}

#[test]
fn the_longest_chains_fit() {
    let longest = |fen: &str| position(fen).legal_moves().iter().map(|chosen| chosen.captured().count()).max();
    assert_eq!(longest("B:W6,7,8,14,15,16,22,23,24:BK4"), Some(9));
    let empty = ".".repeat(20);
    assert_eq!(longest(&format!("b{}w/{empty}/{empty}/{empty} b", "w.".repeat(9))), Some(9));
}

#[test]
fn a_game_is_lost_with_no_pieces_or_no_move() {
    assert_eq!(game("B:WK18:B15", "15x22").outcome(), Some(Outcome::AllCaptured { winner: Side::Dark }));
    assert_eq!(game("B:W32:B28", "").outcome(), Some(Outcome::NoMove { winner: Side::Pale }));
    assert_eq!(game("W:W32:B28", "").outcome(), None);
    assert_eq!(
        game("..../..w./bw../.... b", "a2-c2 c3-c1").outcome(),
        Some(Outcome::AllCaptured { winner: Side::Pale })
    );
}

#[test]
fn the_third_occurrence_is_a_draw() {
    let mut game = game("B:WK32:BK1", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!((game.repetitions(), game.outcome()), (2, None));
    game.play_text("28-32").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    game.undo();
    assert_eq!(game.outcome(), None);
}

#[test]
fn forty_moves_each_are_a_draw_and_a_man_restarts_the_count() {
    // Each king goes round a ring of squares, and the last move leaves the ring for a position not seen before.
    let (dark, pale) = ([1, 5, 9, 14, 10, 6], [32, 28, 24, 27]);
    let mut game = game("B:WK32,29:BK1,4", "");
    for turn in 0..40 {
        assert_ne!(game.outcome(), Some(Outcome::FortyMoves));
        game.play_text(&format!("{}-{}", dark[turn % 6], dark[(turn + 1) % 6])).unwrap();
        game.play_text(&format!("{}-{}", pale[turn % 4], pale[(turn + 1) % 4])).unwrap();
    }
    assert_eq!(game.quiet_plies(), 80);
    game.undo();
    let mut fresh = game.clone();
    fresh.play_text("27-23").unwrap();
    assert_eq!(fresh.outcome(), Some(Outcome::FortyMoves));
    game.play_text("29-25").unwrap();
    assert_eq!((game.quiet_plies(), game.outcome()), (0, None));
}

#[test]
fn a_piece_that_cannot_move_says_why() {
    let why = |fen: &str, square: u8| position(fen).why_stuck(checkers::cell_of(square).unwrap());
    assert_eq!(why("B:W18:B1,15", 1), Some(Stuck::JumpIsForced));
    assert_eq!(why("B:W18:B1,15", 15), None);
    assert_eq!(why("B:W18:B1,15", 18), Some(Stuck::OtherSide));
    assert_eq!(why("B:W32:B1,28", 28), Some(Stuck::Blocked));
    let start = Position::start(konane_rules(8, 8));
    assert_eq!(start.why_stuck(leapstone_rules::Cell::new(0, 7)), Some(Stuck::NotRemovable));
}

#[test]
fn there_are_156_ballots_of_three_legal_moves() {
    let ballots = Ballot::all();
    assert_eq!(ballots.len(), 156);
    assert!(ballots.iter().all(|ballot| ballot.history().moves().len() == 3));
}

#[test]
fn there_are_2500_eleven_man_ballots_with_the_back_rows_whole() {
    let ballots = leapstone_rules::eleven_man_ballots();
    assert_eq!(ballots.len(), 2_500);
    for ballot in &ballots {
        let on_back_rows = ballot.position().pieces().filter(|(cell, _)| cell.rank % 7 == 0).count();
        let men = Side::BOTH.map(|side| ballot.position().count(side));
        assert_eq!((ballot.moves().len(), men, on_back_rows), (2, [11, 11], 8));
    }
}
