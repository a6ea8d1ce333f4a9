//! The coach under the national games' rules and the house rules.

use engine::checkers::can_force_lead;
use record::Record;
use rules::{Cell, HouseRule, National, Side};

use super::*;
use crate::causes::{Board, looks_safe};
use crate::rating::{Finish, Strength};
use crate::reasons::motif::Motif;
use crate::reasons::playout::lead;
use crate::{Cause, Reason, Review, advice, caption, notes};

const RUSSIAN: Rules = Rules::National(National::Russian);
const GLANCE: Effort = Effort(2_000);

fn house(rule: HouseRule) -> Rules {
    Rules::with_house_rules(vec![rule].into())
}

fn under(rules: Rules, position: &str) -> Position {
    Position::parse(rules, position).unwrap()
}

fn hint(position: Position) -> Reason {
    advice::hint(&mut Engine::new(), &History::new(position), QUICK, &Stop::new()).unwrap()
}

/// What `can_force_lead` says, by the legal moves alone.
fn forces(position: &Position, side: Side, wanted: i32, steps: usize) -> bool {
    let (moves, is_attacking) = (position.legal_moves(), position.turn() == side);
    let may_stop = moves.iter().any(|step| !step.is_capture()) && (steps == 0 || is_attacking);
    let is_ahead = lead(position, side) >= wanted;
    let after = |step: &rules::Move| {
        let steps = steps.checked_sub(usize::from(!step.is_capture()))?;
        Some(forces(&position.play(step)?, side, wanted, steps))
    };
    let mut results = may_stop.then_some(is_ahead).into_iter().chain(moves.iter().filter_map(after));
    if is_attacking { results.any(|wins| wins) } else { results.all(|wins| wins) }
}

#[test]
fn the_search_for_pieces_agrees_with_a_plain_one_under_all_rules() {
    for rules in Rules::all_draughts().chain([Rules::Checkers]) {
        for position in testing::random_game(rules, 3).iter().take(60).step_by(3) {
            for (side, steps) in [(Side::Dark, 0), (Side::Pale, 0), (Side::Dark, 1), (Side::Pale, 2)] {
                let wanted = lead(position, side) + 1;
                let expected = rules.game().features().material_counts && forces(position, side, wanted, steps);
                assert_eq!(can_force_lead(position, side, wanted, steps), expected, "{rules:?} {position} {side:?}");
            }
        }
    }
}

#[test]
fn a_gift_wins_nothing_where_it_may_be_declined() {
    let shot = "W:W27,28,29,31,32:B11,14,16,20,K30";
    for (rules, works) in [(Rules::Checkers, true), (house(HouseRule::OptionalCaptures), false)] {
        assert_eq!(can_force_lead(&under(rules, shot), Side::Pale, 1, 1), works);
    }
}

#[test]
fn a_step_is_safe_or_not_by_how_the_pieces_capture() {
    let is_safe = |rules: Rules, position: &str| {
        let position = under(rules, position);
        looks_safe(&position, position.parse_move("c3-d4").unwrap())
    };
    for (position, rule) in
        [("W:Wc3,h2:Be3,b8", HouseRule::BackwardCaptures), ("W:Wc3,h2:BKa7", HouseRule::FlyingKings)]
    {
        assert!(is_safe(Rules::Checkers, position) && !is_safe(house(rule), position), "{rule}");
    }
}

#[test]
fn every_board_has_four_centre_squares_and_two_double_corners() {
    for rules in National::ALL.map(Rules::National) {
        let board = Board::of(&Position::start(rules));
        let cells = Vec::from_iter(rules.size().cells().filter(|cell| rules.is_playable(*cell)));
        let count = |is_wanted: &dyn Fn(Cell) -> bool| cells.iter().filter(|cell| is_wanted(**cell)).count();
        assert_eq!([count(&|cell| board.is_central(cell)), count(&|cell| board.off_double_corner(cell) == 0)], [4, 4]);
        assert_eq!(2 * count(&|cell| board.is_forward(cell, Side::Pale)), cells.len());
    }
}

#[test]
fn a_national_game_is_told_in_its_own_names_and_notation() {
    let slip = judged(under(RUSSIAN, "W:Wc3,a1,h2:Be3,b8,d8"), "c3-d4");
    let words = slip.reason.words(None);
    assert!(words.starts_with("This puts a man where Black can jump it for nothing. The jump is e3:c5."), "{words}");
}

#[test]
fn a_jump_that_may_be_passed_up_is_not_called_forced() {
    let start = under(house(HouseRule::OptionalCaptures), "W:Wa3,e3,h2:Bb4,b6,a7");
    let first = |moves: &str| caption(&start, played(start, moves).moves(), 0, None).unwrap();
    assert_eq!([first("a3xc5 b6xd4xf2"), first("h2-g3")], ["Pale takes one piece.", "Pale declines to jump."]);
}

#[test]
fn in_giveaway_the_side_that_runs_out_wins() {
    let start = under(house(HouseRule::Giveaway), "W:Wc3,f4:Bf6,h8");
    let reason = hint(start);
    assert_eq!(reason.words(None), "This wins at once.");
    assert_eq!(reason.captions(None), ["Pale makes Dark jump.", "Dark takes two pieces. Pale wins the game."]);
    let last = judged(start, "f4-e5 f6xd4xb2");
    assert!(matches!(last.scores()[1].verdict(), Verdict::Loss { .. }));
}

#[test]
fn a_review_gives_only_causes_that_hold_and_its_notes_come_off_again() {
    let italian = Rules::National(National::Italian);
    let games = [RUSSIAN, italian, Rules::National(National::International)];
    for rules in games.into_iter().chain([HouseRule::OptionalCaptures, HouseRule::Giveaway].map(house)) {
        let (laws, bare) = (rules.laws().unwrap(), Record::from(&random_game(rules, 1)));
        let review = Review::of(&mut Engine::new(), &bare, GLANCE, &Stop::new(), |_, _| {}).unwrap();
        let judged = || review.moves.iter().map(|step| &step.judged);
        for reason in judged().flat_map(|judged| judged.instead.iter().chain([&judged.reason])) {
            let words = [reason.words(None), reason.captions(None).join(" ")].join(" ");
            let holds = match reason.cause() {
                Some(_) if laws.is_giveaway => false,
                Some(Cause::Shot | Cause::TwoForOne) => laws.must_capture,
                Some(Cause::Opposition | Cause::TrappedKing | Cause::Trade) => !laws.kings_fly,
                _ => !reason.claim.as_ref().is_some_and(|claim| matches!(claim.motif, Motif::Ending(_))),
            };
            assert!(holds && !words.contains('{') && (laws.must_capture || !words.contains("must jump")), "{words}");
        }
        assert_eq!(judged().any(|judged| judged.reason.cause().is_some()), !laws.is_giveaway);
        let mut noted = bare.clone();
        review.save_into(&mut noted);
        notes::remove(&mut noted);
        assert!(noted.nodes().all(|node| noted.comment(node).is_empty()), "{rules:?}");
    }
}

#[test]
fn each_rated_game_has_a_rating_on_its_own_ladder() {
    for game in GameKind::ALL.iter().copied().filter(|game| game.features().is_rated) {
        let mut strength = Strength::unknown(game);
        let first = strength.even_rung();
        strength.add(first.rating(), Finish::Won);
        assert!(first.rating().0 > 0 && strength.even_rung() > first, "{game}");
    }
}
