//! Stories, second tries and the safety net.

use record::{GameResult, Mark, NodeId};
use rules::Side;

use super::review::{lost_all_along, review};
use super::*;
use crate::exercise::{Exercise, Ruling};
use crate::{Cause, Grade, advice};

pub(super) fn ruling(exercise: &Exercise, chosen: &str) -> Ruling {
    let (game, chosen) = (History::new(exercise.start), exercise.start.parse_move(chosen).unwrap());
    exercise.judge(&mut Engine::new(), &game, chosen, QUICK, &Stop::new()).ruling
}

#[test]
fn the_story_names_the_deciding_mistake() {
    let (mut record, review) = review(&played(stop_early(), "a1-a5 b1-d1"));
    record.set_result(GameResult::Win(Side::Pale));
    let story = review.story(&record, Side::Dark, Some(Side::Dark));
    assert_eq!(story.summary, "You made one mistake. It came at move 1, and decided the game.");
    assert_eq!((story.retries, review.turning_points(), story.losing_move), (vec![0], vec![0], Some(0)));
    assert_eq!((story.work_on, story.accuracy), (Some(Cause::ChainTooLong), [Some(0.0), None]));
    assert_eq!(review.story(&record, Side::Pale, None).summary, "White made no mistake that the review could find.");
    assert_eq!(review.graph(Side::Dark).iter().map(|chances| chances.round()).collect::<Vec<_>>(), [1.0, 0.0, 0.0]);
}

#[test]
fn the_errors_that_could_be_seen_lead_and_a_hard_move_is_praised() {
    let start = checkers("W:W12,20,21,22,23,24,29,31:B4,7,10,11,13,14,15");
    let (record, review) = review(&played(start, "12-8 14-18 23x14 10x17x26 31x22 15-19 24x15 11x18x25 29x22 4x11"));
    assert_eq!(review.story(&record, Side::Dark, None).praise.first(), Some(&1));

    let start = checkers("B:W20,21,24,28,29,30,31,32:B1,2,3,4,5,6,12,19");
    let (record, review) = super::review::review(&played(start, "19-23 21-17 6-9 24-19 9-14"));
    let story = review.story(&record, Side::Dark, None);
    let sights: Vec<usize> =
        story.retries.iter().filter_map(|place| review.moves[*place].judged.reason.sight()).collect();
    assert!(sights.len() > 1 && sights.is_sorted_by_key(|sight| sight.max(&4)), "{sights:?}");
}

#[test]
fn a_player_lost_all_along_is_told_so_and_can_try_to_last_longer() {
    let (record, review) = review(&lost_all_along());
    let story = review.story(&record, Side::Pale, Some(Side::Pale));
    assert_eq!(story.summary, "You stood to lose all along, but could have resisted better at move 1.");
    let weakest = &review.moves[story.retries[0]].judged;
    assert_eq!(ruling(&weakest.into(), "27-31"), Ruling::Wrong);
    assert_eq!(ruling(&weakest.into(), &weakest.better().unwrap().to_string()), Ruling::Done);
}

#[test]
fn saving_a_review_keeps_the_notes_and_adds_its_own_once() {
    let (mut record, review) = review(&played(stop_early(), "a1-a5 b1-d1"));
    let first = record.next(NodeId::ROOT).unwrap();
    record.set_comment(first, "Mine.");
    review.save_into(&mut record);
    assert_eq!(record.marks(first), [Mark::BLUNDER]);
    assert_eq!(record.comment(first), format!("Mine. {}", review.moves[0].judged.explanation(None)));
    assert_eq!(record.children(NodeId::ROOT).count(), 2);
    let once = record.clone();
    review.save_into(&mut record);
    assert_eq!(record, once);
    assert_eq!(record.to_string().parse::<record::Record>().unwrap(), once);
}

#[test]
fn a_new_review_takes_off_the_old_one_round_a_persons_words() {
    let (mut record, review) = review(&played(stop_early(), "a1-a5 b1-d1"));
    let (first, verdict) = (record.next(NodeId::ROOT).unwrap(), review.moves[0].judged.explanation(None));
    review.save_into(&mut record);
    record.set_comment(first, &verdict.replacen(". ", ". MY NOTE. ", 1));
    review.save_into(&mut record);
    assert_eq!(record.comment(first), format!("MY NOTE. {verdict}"));
}

#[test]
fn a_retry_accepts_any_move_about_as_good_as_the_best() {
    let retry = Exercise::from(&judged(Position::start(Rules::Checkers), "11-15 23-19 8-11 22-17 10-14"));
    let rulings = ["4-8", "9-13", "10-14"].map(|chosen| ruling(&retry, chosen));
    assert_eq!(rulings, [Ruling::Done, Ruling::Done, Ruling::Wrong]);
}

#[test]
fn the_safety_net_catches_only_blunders() {
    let caught = |start, moves| advice::blunder(&mut Engine::new(), &played(start, moves), QUICK, &Stop::new());
    assert!(caught(stop_early(), "a1-a5").is_some());
    assert_eq!(caught(stop_early(), "a1-a3"), None);
    assert_eq!(caught(*lost_all_along().start(), "27-31"), None);
}

#[test]
fn a_game_lost_by_inaccuracies_alone_is_said_to_have_slipped_away() {
    let (mut record, mut review) = review(&played(stop_early(), "a1-a5 b1-d1"));
    review.moves[0].judged.grade = Grade::Inaccuracy;
    for (result, words) in
        [(GameResult::Win(Side::Pale), "The game slipped away"), (GameResult::Unknown, "no real mistake")]
    {
        record.set_result(result);
        let summary = review.story(&record, Side::Dark, None).summary;
        assert!(summary.contains(words), "{summary}");
    }
}
