//! A reason holds after one move and not after the other, and is shown a move at a time.

use rules::position::Task;
use rules::{Side, SideNames};

use super::causes::hint;
use super::*;
use crate::reasons::playout::{Playout, jumpers};
use crate::{Cause, Voice, advice, caption};

fn reviewed(start: Position, slip: &str) -> JudgedMove {
    let (game, slip) = (History::new(start), start.parse_move(slip).unwrap());
    what_if(&mut Engine::new(), &game, slip, None, Effort::REVIEW, &Stop::new()).unwrap()
}

fn konane(position: &str) -> Position {
    Position::parse(GameKind::Konane.standard_rules(), position).unwrap()
}

#[test]
fn a_piece_that_is_won_back_is_no_gain() {
    let slip = reviewed(checkers("B:W17,19,21,24,25,29:B3,4,5,10,11,14"), "14-18");
    for reason in [&slip.reason, slip.instead.as_ref().unwrap()] {
        assert!(reason.claim.iter().all(|claim| !claim.gains && !claim.motif.wins_pieces()), "{reason:?}");
    }
    assert!(!slip.explanation(None).contains("a piece"), "{}", slip.explanation(None));
}

#[test]
fn a_king_that_both_moves_get_is_no_reason() {
    let slip = reviewed(checkers("B:W18,21,23,24,25,27,28,29,31:B1,3,5,6,9,11,12,14,16"), "6-10");
    assert!(slip.better().is_some() && slip.reason.cause() != Some(Cause::King), "{}", slip.explanation(None));
}

#[test]
fn a_jump_handed_over_is_no_reason_if_the_better_move_hands_over_more() {
    let start = konane("bw.wbwbw/wbwbwbwb/bw...wbw/...b.bwb/...wb.bw/wb.b.bwb/bwbw.wbw/wbwbwbwb w");
    let slip = reviewed(start, "g5-c5");
    let for_black = |step| jumpers(&start.play(&step).unwrap(), Side::Dark).len();
    assert!(for_black(slip.played) <= for_black(slip.better().unwrap()));
    let claim = slip.reason.claim.as_ref().unwrap();
    assert!(claim.contrast.is_some() && !slip.explanation(None).contains("new jump"), "{}", slip.explanation(None));
}

#[test]
fn a_count_of_stones_is_that_of_the_board_after_each_move() {
    let start = konane("bwbwbwbw/wb....w./bwbwbwbw/wbw....b/b.bwbwbw/wbw.wbwb/b.b.bwbw/w.wbwbwb w");
    let slip = reviewed(start, "f2-b2");
    assert_eq!(
        slip.explanation(None),
        "This makes a jump that could have waited, and loses one that could not. \
         After b5-d5, the jump from b6 is gone. \
         Playing f2-b2 leaves Black eight stones that can jump, where b6-b2 leaves three. A better move was b6-b2."
    );
    assert!(!slip.reason.words(None).contains("b6-b2"), "the better move is left to be found");
    assert_eq!(slip.reason.picture(1).len(), 8);
}

#[test]
fn quiet_moves_have_reasons() {
    let cases = [
        ("B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12", Cause::Centre),
        ("B:W18,22,30,31:B1,2,3,15", Cause::HangingPiece),
        ("B:W21,28,29:B1,5,23", Cause::King),
    ];
    let said = cases.map(|(position, _)| hint(&History::new(checkers(position))));
    assert_eq!(said.each_ref().map(|reason| reason.cause()), cases.map(|(_, cause)| Some(cause)), "{said:?}");
}

#[test]
fn most_hints_in_quiet_positions_name_a_cause() {
    for game in GameKind::MAIN.iter() {
        let (mut engine, mut played) = (Engine::new(), History::new(Position::start(game.standard_rules())));
        let (mut quiet, mut named) = (0, 0);
        for _ in 0..24 {
            let reason = advice::hint(&mut engine, &played, Effort(3_000), &Stop::new()).unwrap();
            if matches!(played.position().task(), Task::Step | Task::Jump) {
                quiet += 1;
                named += usize::from(reason.cause().is_some());
            }
            played.play(reason.line[0]).unwrap();
        }
        assert!(quiet > 10 && 100 * named >= 85 * quiet, "{game:?}: {named} of {quiet}");
    }
}

#[test]
fn each_move_of_a_shot_has_its_caption_and_the_last_concludes() {
    let reason = judged(checkers("W:W20,21,22,25,26,27,28,29,30,31:B1,2,3,4,6,7,9,10,12,15"), "28-24").reason;
    assert_eq!(
        reason.captions(Voice { you: Some(Side::Pale), names: SideNames::BlackAndWhite })[1..],
        [
            "Black gives up a piece, to take more.",
            "You must jump, and take one piece.",
            "Black takes two pieces in return. Black has won one piece."
        ]
    );
    assert_eq!(caption(&reason.start, &reason.line, 1, None).unwrap(), "Dark gives up a piece, to take more.");
    assert_eq!(caption(&reason.start, &reason.line, 4, None), None);
}

#[test]
fn spare_moves_are_counted_down_to_the_end_of_the_game() {
    let game = History::new(konane("wb...b/.....w/....../.w..../wb..../b..... b"));
    let first = game.position().parse_move("b2-b4").unwrap();
    let reason = crate::exercise::point_of(&mut Engine::new(), &game, first, &Stop::new()).unwrap();
    assert_eq!(
        reason.words(Some(Side::Dark)),
        "This leaves enough spare moves to win. \
         It comes down to two spare moves for you and one for White, so White must run out first, and lose."
    );
    assert_eq!(
        reason.captions(Some(Side::Dark)),
        [
            "You jump. Now count: two spare moves for you, and one for White.",
            "White uses one, and has none left.",
            "You use one, and White cannot jump. You win the game."
        ]
    );
}

#[test]
fn a_jump_that_the_reply_takes_away_could_not_wait() {
    let start = konane("..b.b..w/w..bw.wb/..b..w.w/..w...../b...b.b./..w...w./.w..b.bw/...b.... b");
    let reason = reviewed(start, "e8-e6").reason;
    assert!(reason.words(None).ends_with("the jump from c6 is gone."), "{}", reason.words(None));
    let end = Playout::new(&start, &reason.line);
    let from_c6 = |plies| jumpers(end.after(plies), Side::Dark).contains(&start.parse_move("c6-c2").unwrap().from());
    assert_eq!([from_c6(1), from_c6(2)], [true, false]);
}

#[test]
fn a_jump_that_had_to_be_made_is_not_praised_as_a_gain() {
    let reason = hint(&History::new(checkers("B:W9,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,12")));
    assert_eq!(reason.gains(), None, "{}", reason.words(None));
}

#[test]
fn a_shot_that_both_moves_get_is_no_reason() {
    let slip = reviewed(checkers("W:W12,18,20,21,22,23,25,26,29,30,31:B2,3,4,5,6,8,9,11,13,14"), "20-16");
    assert_eq!(slip.reason.cause(), Some(Cause::HangingPiece), "{}", slip.explanation(None));
}

#[test]
fn a_man_that_both_moves_win_is_no_reason() {
    let slip = reviewed(checkers("B:W9,23,24,27,28,29,30,31,32:B1,2,4,5,7,12,14,20,21"), "12-16");
    assert!(slip.better().is_some() && !slip.explanation(None).contains("on 9"), "{}", slip.explanation(None));
}

#[test]
fn a_shot_is_the_reason_though_the_move_played_trades_the_same_men() {
    let slip = reviewed(checkers("W:W21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,10,11,14,16"), "23-19");
    assert_eq!(slip.reason.cause(), Some(Cause::TwoForOne), "{}", slip.explanation(None));
}

#[test]
fn a_losing_move_is_not_given_the_better_moves_ending() {
    let slip = reviewed(konane("bw.w.w../...b...b/b....wbw/.b....../...w..../.b.....b/....b..w/wb.b..wb b"), "a8-g8");
    let said = slip.explanation(None);
    assert!(slip.reason.cause().is_some() && !said.contains("White must run out"), "{said}");
}

#[test]
fn a_chain_made_longer_is_a_new_jump() {
    let start = konane("bwbwb.bw/w.....wb/bwb..w.w/w.w.w.../bwb.b.bw/w.w.w..b/b.b.bwbw/wbwb..wb b");
    let said = reviewed(start, "h1-f1").explanation(None);
    assert!(!said.contains("opens no new one"), "{said}");
}

#[test]
fn a_stone_that_could_have_jumped_first_is_the_reason() {
    let slip = reviewed(konane("..b.bwbw/w.w..bwb/b....wbw/....w.wb/b...b..w/....w.wb/....bw../.bwbwbwb b"), "f1-f3");
    assert_eq!(slip.reason.cause(), Some(Cause::ContestedJump), "{}", slip.explanation(None));
}

#[test]
fn a_jump_that_is_named_can_be_made() {
    let start = konane("bwbw.wbw/.b....wb/bwbwbwbw/w..b.b../bwbwbwb./w...w.wb/.w..bwbw/.bwb.bwb b");
    let slip = reviewed(start, "h3-f3");
    let named = slip.reason.claim.as_ref().and_then(|claim| claim.key).unwrap();
    assert!(start.play(&slip.played).unwrap().legal_moves().contains(&named), "{}", slip.explanation(None));
}

#[test]
fn a_man_given_up_for_a_while_is_the_reason() {
    let slip = reviewed(checkers("B:W10,15,20,28,30:B1,2,3,4,18,21"), "21-25");
    assert_eq!(slip.reason.words(None), "This gives up a man when there is no need. The jump is 30x21.");
    assert_eq!(slip.reason.gains(), None);
}

#[test]
fn new_jumps_are_named_and_so_is_what_the_better_move_does() {
    let start = konane("bw.wbwbw/wb.bwbwb/bwb.bwbw/..wb..wb/bwbwbwbw/wbwb..wb/bwbw..bw/wbwbwbwb w");
    let slip = reviewed(start, "e7-e3");
    let (claim, said) = (slip.reason.claim.as_ref().unwrap(), slip.explanation(None));
    assert!(said.starts_with("This hands Black new jumps.") && said.contains("uses up two jumps"), "{said}");
    assert!(said.contains(" That move ") && !slip.reason.words(None).contains("That move"), "{said}");
    for jump in [claim.key.unwrap(), claim.second.unwrap()] {
        let is_open = |step| start.play(&step).unwrap().legal_moves().contains(&jump);
        assert_eq!([slip.played, slip.better().unwrap()].map(is_open), [true, false], "{said}");
    }
}

#[test]
fn a_hint_among_equal_moves_says_so_and_names_one_that_loses_a_piece() {
    let said = hint(&History::new(checkers("B:W19,22,23,24,25,26,32:B1,2,4,5,10,11,12"))).words(None);
    assert!(said.starts_with("More than one move will do here, and what matters is not to lose a piece."), "{said}");
    assert!(said.contains(" instead "), "{said}");
}

#[test]
fn a_hint_says_first_that_every_move_wins_or_loses() {
    let said = |position: &str| hint(&History::new(konane(position))).words(None);
    let won = said("b...b.../......../bw....bw/....w.../...w..../.....b../.w.....w/..w...wb b");
    assert!(won.starts_with("Every move wins here.") && !won.contains("instead"), "{won}");
    let lost = said("..b....w/....wb.b/......../w....bwb/..b...../.bw...wb/b......./wb.bw... b");
    assert!(lost.starts_with("Against best play every move loses here.") && !lost.contains("instead"), "{lost}");
}

#[test]
fn a_hint_gives_no_piece_away_where_another_move_is_as_good() {
    let start = checkers("B:W20,23,26,27,28,30,32:B1,2,3,4,5,8,9,12,21,K29");
    let reason = advice::hint(&mut Engine::new(), &History::new(start), Effort::ADVICE, &Stop::new()).unwrap();
    assert!(crate::causes::looks_safe(&start, reason.line[0]), "{}", reason.words(None));
}

#[test]
fn a_man_that_is_given_away_squeezes_nothing() {
    let reason = hint(&History::new(checkers("B:W10,18,21,29:B1,4,9,14,19,K23")));
    assert!(!reason.words(None).contains("squeezes"), "{}", reason.words(None));
}

#[test]
fn a_king_is_promised_only_if_no_defence_stops_it() {
    let is_sure = |position: &str| engine::checkers::can_force_kings(&checkers(position), Side::Dark, 1, &[], 6);
    assert!(is_sure("W:W9,13:B1,23"));
    // The guards on 30, 31 and 32 can stay at home while the man on 20 walks.
    assert!(!is_sure("W:W20,30,31,32:B1,2,3,18"));
}

#[test]
fn a_man_that_can_get_away_is_not_said_to_be_caught() {
    let said = reviewed(checkers("B:W13,16,20,21,25:B2,4,10,14,K24"), "2-7").explanation(None);
    assert!(said.contains("24-19") && !said.contains("on 25"), "{said}");
}
