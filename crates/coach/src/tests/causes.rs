//! Each kind of cause, in words and against its position.

use engine::konane::counted_parts;
use rules::{Cell, Side};

use super::review::review;
use super::*;
use crate::{Cause, Grade, Reason, Role, advice};

pub(super) fn hint(game: &History) -> Reason {
    advice::hint(&mut Engine::new(), game, QUICK, &Stop::new()).unwrap()
}

fn has_notation(text: &str) -> bool {
    text.contains(|sign: char| sign.is_ascii_digit())
}

fn named(picture: Vec<(Cell, Role)>) -> Vec<(String, Role)> {
    picture.into_iter().map(|(cell, role)| (GameKind::Checkers.cell_name(cell), role)).collect()
}

#[test]
fn each_checkers_cause_is_found_where_it_is() {
    let cases = [
        ("B:W9,21,25,28,30:B2,4,12,14,18", "14-17", Cause::HangingPiece),
        ("B:W18,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,21", "5-9", Cause::TwoForOne),
        ("W:W18,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,11,12,21", "24-19", Cause::TwoForOne),
        ("W:W12,20,21,22,23,24,29,31:B4,7,10,11,13,14,15", "12-8", Cause::Shot),
        ("B:W20,21,24,28,29,30,31,32:B1,2,3,4,5,6,12,19", "19-23", Cause::Squeeze),
        ("W:W14,17,21,28,31,32:B1,3,4,5,15,19", "17-13", Cause::King),
    ];
    let found = cases.map(|(position, slip, _)| judged(checkers(position), slip).reason.cause());
    assert_eq!(found, cases.map(|(.., cause)| Some(cause)));
}

#[test]
fn a_man_that_should_have_stayed_is_named() {
    let slip = |position: &str, slip: &str| {
        let game = History::new(checkers(position));
        let slip = game.position().parse_move(slip).unwrap();
        what_if(&mut Engine::new(), &game, slip, None, Effort::REVIEW, &Stop::new()).unwrap().reason.words(None)
    };
    assert_eq!(
        slip("W:W19,21,23,24,25,26,28,29,30,31,32:B1,2,3,4,6,8,10,12,13,14,16", "31-27"),
        "This moves a guard of the back row too soon. It should have stayed on 31."
    );
    assert!(slip("W:W7,21,22:B9,13,K31", "7-3").contains("so that safe moves run short"));
}

#[test]
fn a_man_put_where_it_is_jumped_comes_before_a_chance_missed() {
    let game = "12-16 23-19 16x23 27x18 11-15 18x11 7x16 24-19 16x23 26x19 10-15 19x10 6x15 28-24 9-14 24-19 15x24";
    let start = Position::start(Rules::Checkers);
    let gift = judged(start, &format!("{game} 22-18"));
    assert_eq!((gift.grade.is_error(), gift.reason.cause()), (true, Some(Cause::HangingPiece)));
    let instead = advice::hint(&mut Engine::new(), &played(start, game), Effort::ADVICE, &Stop::new()).unwrap();
    assert_eq!(instead.words(None), "This goes after a man, and wins back what was lost. The man on 24 is attacked.");
    assert_eq!(instead.gains(), None);
}

#[test]
fn two_stones_that_can_jump_each_other_are_a_contested_jump() {
    let game = "e4 f4 c4-e4 f6-f4 c6-c4 e5-c5 c8-c6 a7-c7 d7-d5 b6-d6 c4-c8 e3-e5 e6-e4 b4-b6 e8-e6 e1-e5 e6-e4 f4-d4 \
                d5-d7 f8-f6 d3-d5 b2-b4 c2-c4 a5-a7 a8-a6 h4-f4 g6-g4 c1-e1 g8-g6 a3-a5 a6-a4 d8-d6 f3-f7 h6-f6 f7-f5 \
                h8-h6 h5-h7 h2-h4";
    let reason = judged(Position::start(GameKind::Konane.standard_rules()), game).reason;
    let words = reason.words(None);
    assert!(words.starts_with("This leaves two stones that can jump each other, and lets Black go first."), "{words}");
}

#[test]
fn the_traditional_strokes_are_called_by_their_names() {
    let cases = [
        ("B:W11,18,27:B1,2,6", "This starts an in-and-out shot"),
        ("B:W8,20,21,22,23,24,29,31:B4,7,10,11,13,14,15", "This starts a compound shot"),
        ("W:WK19,28,29,30:B1,2,5,11,18", "This wins a piece by the breeches"),
        ("W:WK2,21,25,29,30:B4,5,9,10,12", "This wins a piece by a fork"),
    ];
    let said = cases.map(|(position, _)| hint(&History::new(checkers(position))).words(None));
    assert!(said.iter().zip(cases).all(|(said, (_, start))| said.starts_with(start)), "{said:?}");
}

#[test]
fn a_hung_piece_is_told_to_whoever_listens_and_is_pictured() {
    let reason = judged(checkers("B:W9,21,25,28,30:B2,4,12,14,18"), "14-17").reason;
    assert_eq!(reason.words(None), "This puts a man where Pale can jump it for nothing. The jump is 21x14.");
    assert_eq!(reason.words(Some(Side::Pale)), "This puts a man where you can jump it for nothing. The jump is 21x14.");
    assert_eq!((reason.gains(), reason.sight()), (Some(Side::Pale), Some(2)));
    let shown =
        [("17", Role::Victim), ("21", Role::Attacker), ("14", Role::Gap)].map(|(cell, role)| (cell.into(), role));
    assert_eq!(named(reason.picture_as_played()), shown);
    assert_eq!(named(reason.picture(2)), [("14".into(), Role::Attacker)]);
}

#[test]
fn a_trade_is_no_gain() {
    let start = Position::start(Rules::Checkers);
    assert_eq!(hint(&played(start, "9-14")).gains(), None);
    // The man comes back in the compound stroke.
    assert_eq!(judged(checkers("W:W19,23,28,29,30,32:B1,4,5,9,11,20"), "28-24").reason.gains(), None);
    assert_eq!(judged(start, "9-14 22-18").reason.gains(), None);
    let recapture = judged(start, "11-16 23-18 9-14 18x9 5x14").reason;
    assert_eq!(recapture.gains(), None);
    assert!(recapture.words(None).ends_with(" takes back what was just lost."), "{recapture:?}");
}

#[test]
fn a_piece_given_away_is_pointed_out_however_lopsided_the_game() {
    let start = checkers("W:WK3,5,27,28,29,30,31,32:B1,2,4,12,15,18");
    let gift = judged(start, "3-7");
    assert_eq!((gift.grade >= Grade::Inaccuracy, gift.reason.cause()), (true, Some(Cause::HangingPiece)));
    let caught = advice::blunder(&mut Engine::new(), &played(start, "3-7"), QUICK, &Stop::new());
    assert_eq!(caught, Some(gift.reason));
}

#[test]
fn a_chain_taken_too_far_is_named() {
    let reason = judged(stop_early(), "a1-a5").reason;
    assert_eq!((reason.cause(), reason.is_refutation()), (Some(Cause::ChainTooLong), false));
}

#[test]
fn the_count_of_the_parts_decides_the_game() {
    let (mut engine, mut rng, mut counted) = (Engine::new(), Xoshiro256PlusPlus::seed_from_u64(3), 0);
    for _ in 0..40 {
        let mut position = Position::start(small_board());
        while let Some(step) = position.legal_moves().choose(&mut rng) {
            if let Some(parts) = counted_parts(&position).filter(|parts| !parts.is_empty()) {
                let spare =
                    |side| parts.iter().filter(|part| part.owner == side).map(|part| part.spare_moves).sum::<usize>();
                assert_eq!(
                    spare(position.turn()) > spare(!position.turn()),
                    wins(&mut engine, &position),
                    "{position}"
                );
                counted += 1;
            }
            position = position.play(step).unwrap();
        }
    }
    assert!(counted > 20, "{counted}");
}

#[test]
fn every_reason_in_random_games_is_whole_and_true_of_its_line() {
    let mut causes = 0;
    for (rules, seed) in [(Rules::Checkers, 1), (Rules::Checkers, 2), (small_board(), 3), (small_board(), 4)] {
        for step in review(&random_game(rules, seed)).1.moves {
            for reason in std::iter::once(&step.judged.reason).chain(&step.judged.instead) {
                let mut game = History::new(reason.start);
                for (plies, next) in reason.line.iter().enumerate() {
                    let is_piece = |role: Role| matches!(role, Role::Victim | Role::Attacker);
                    let mut pieces = reason.picture(plies).into_iter().filter(|(_, role)| is_piece(*role));
                    assert!(pieces.all(|(cell, _)| game.position().piece_at(cell).is_some()), "{reason:?}");
                    game.play(*next).unwrap();
                }
                if let Some(side) = reason.gains() {
                    let lost = |side| reason.start.count(side) - game.position().count(side);
                    assert!(lost(!side) > lost(side), "{reason:?}");
                }
                let (words, captions) = (reason.words(Some(Side::Dark)), reason.captions(Some(Side::Dark)));
                assert!(!words.contains('{') && !has_notation(words.split(". ").next().unwrap()), "{words}");
                assert_eq!(captions.len(), reason.line.len());
                assert!(
                    captions.iter().all(|caption| !caption.contains('{') && !has_notation(caption)),
                    "{captions:?}"
                );
                assert!(captions.last().unwrap().ends_with(&reason.conclusion(Some(Side::Dark))));
                assert_eq!(reason.has_claim(), !words.contains("matter of position"), "{reason:?}");
                assert_eq!(reason.sight().is_some(), reason.cause().is_some());
                causes += usize::from(reason.cause().is_some());
            }
        }
    }
    assert!(causes > 40, "{causes}");
}
