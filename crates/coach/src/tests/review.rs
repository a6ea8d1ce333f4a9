//! Grades, and the review of a game.

use engine::book::book_moves;
use engine::score::WIN;
use record::Record;
use rules::mirror::Mirror;
use rules::{Ballot, Side};

use super::*;
use crate::grading::grade::resistance_lost;
use crate::{Grade, Review};

pub(super) fn review(game: &History) -> (Record, Review) {
    let record = Record::from(game);
    let review = Review::of(&mut Engine::new(), &record, QUICK, &Stop::new(), |_, _| {}).unwrap();
    (record, review)
}

/// A lone king can last longest in the double corner, and walks out of it.
pub(super) fn lost_all_along() -> History {
    played(checkers("W:WK27:BK14,K15"), "27-31 15-19")
}

fn grade(best: Score, played: Score) -> Grade {
    Grade::of(best, played, &Position::start(Rules::Checkers))
}

#[test]
fn grades_follow_the_fall_in_chances() {
    let grades = [0, -30, -90, -150, -400].map(|value| grade(Score::of(0), Score::of(value)));
    assert_eq!(grades, [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]);
    assert_eq!(grade(Score::of(1200), Score::of(1000)), Grade::Good, "the same fall matters less when far ahead");
    assert!(grade(Score::of(-600), Score::of(-WON)).is_sound(), "a move is not blamed for a loss coming into sight");
}

#[test]
fn proved_results_outrank_estimates() {
    let (wins, losses) = ([WIN - 3, WIN - 90, WON].map(Score::of), [3 - WIN, 90 - WIN, -WON].map(Score::of));
    let results: [&[Score]; 3] = [&wins, &[Score::DRAW], &losses];
    for (rank, kept) in results.iter().enumerate() {
        for best in *kept {
            assert!(kept.iter().all(|played| grade(*best, *played).is_sound()));
            assert!(results[rank + 1..].concat().iter().all(|played| grade(*best, *played) == Grade::Blunder));
        }
    }
}

#[test]
fn resistance_is_measured_only_in_lost_positions() {
    let lost = |best, played| resistance_lost(Score::of(best), Score::of(played), &Position::start(Rules::Checkers));
    assert_eq!([lost(20 - WIN, 20 - WIN), lost(20 - WIN, 10 - WIN), lost(-WON, 10 - WIN)], [0, 5, 0]);
    assert_eq!([lost(-500, -550), lost(-500, -1000), lost(0, -1000)], [0, 2, 0]);
}

#[test]
fn a_thrown_win_is_a_blunder_and_a_forced_move_is_best() {
    let (_, review) = review(&played(stop_early(), "a1-a5 b1-d1"));
    let [thrown, forced] = [0, 1].map(|place| &review.moves[place].judged);
    assert_eq!((thrown.grade, thrown.better().unwrap().to_string()), (Grade::Blunder, "a1-a3".into()));
    assert!(thrown.explanation(None).ends_with(". Playing a1-a3 would have won."));
    assert_eq!((forced.grade, forced.better()), (Grade::Best, None));
}

#[test]
fn a_lost_player_is_shown_a_longer_defence_and_is_not_blamed() {
    let (_, review) = review(&lost_all_along());
    assert!(review.moves.iter().all(|step| !step.judged.grade.is_error()));
    assert!(review.moves[0].judged.explanation(None).contains("The game was already lost, but 27-"));
}

#[test]
fn a_review_fills_in_from_the_end_and_can_be_stopped() {
    let record: Record = "11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20 11-15 28-24".parse().unwrap();
    let mut heard = Vec::new();
    let listen = |done: f32, so_far: &Review| heard.push((done, so_far.clone()));
    let whole = Review::of(&mut Engine::new(), &record, QUICK, &Stop::new(), listen).unwrap();
    assert!(heard.is_sorted_by(|earlier, later| earlier.0 < later.0) && heard.last().unwrap().0 == 1.0);
    assert!(heard.iter().all(|(_, so_far)| so_far.moves == whole.moves[so_far.unjudged..]));
    assert!(heard.iter().any(|(_, so_far)| (1..10).contains(&so_far.unjudged)));
    let stop = Stop::new();
    assert_eq!(Review::of(&mut Engine::new(), &record, QUICK, &stop, |_, _| stop.raise()), None);
}

#[test]
fn on_a_small_board_the_errors_are_exactly_the_wins_thrown_away() {
    let (mut engine, mut thrown) = (Engine::new(), 0);
    for seed in 0..2 {
        let record = Record::from(&random_game(small_board(), seed));
        for step in Review::of(&mut engine, &record, Effort::REVIEW, &Stop::new(), |_, _| {}).unwrap().moves {
            let throws_win = wins(&mut engine, step.judged.position()) && wins(&mut engine, record.position(step.node));
            assert_eq!((step.judged.grade.is_error(), step.judged.grade.is_sound()), (throws_win, !throws_win));
            thrown += usize::from(throws_win);
        }
    }
    assert!(thrown > 2, "{thrown}");
}

#[test]
fn mirror_images_get_the_same_grades() {
    let start = Position::start(Rules::Konane { size: "10x10".parse().unwrap(), removal: Default::default() });
    assert_eq!(["e6", "f5"].map(|removal| judged(start, removal).grade), [Grade::Best; 2]);
    let game = played(start, "e6 e5 e8-e6 e3-e5 c8-e8");
    let scores = |game: &History| review(game).1.moves.iter().map(|step| step.judged.scores()).collect::<Vec<_>>();
    for mirror in Mirror::all_for(start.rules()).skip(1) {
        let mut image = History::new(start);
        game.moves().iter().for_each(|step| image.play(mirror.step(*step, &start)).unwrap());
        assert_eq!(scores(&image), scores(&game));
    }
}

#[test]
fn no_move_of_a_ballot_is_faulted() {
    for ballot in Ballot::all().into_iter().step_by(12) {
        assert!(review(&ballot.history()).1.moves.iter().all(|step| step.judged.better().is_none()), "{ballot}");
    }
}

#[test]
fn no_book_move_is_faulted() {
    for rules in GameKind::MAIN.iter().map(|game| game.standard_rules()) {
        let mut game = History::new(Position::start(rules));
        while let Some(worst) = book_moves(game.position()).pop() {
            game.play(worst.step).unwrap();
        }
        assert!(game.moves().len() > 3);
        assert!(review(&game).1.moves.iter().all(|step| step.judged.grade.is_sound()), "{:?}", game.moves());
    }
}

#[test]
fn a_move_is_worth_what_the_position_after_it_is() {
    let (_, review) = review(&random_game(Rules::Checkers, 5));
    for pair in review.moves.windows(2) {
        let [after, before] = [pair[0].judged.chances_after(Side::Dark), pair[1].judged.chances_before(Side::Dark)];
        assert!((after - before).abs() < 0.03, "{pair:?}");
    }
}

#[test]
fn what_if_agrees_with_the_review() {
    let game = History::new(checkers("B:W9,21,25,28,30:B2,4,12,14,18"));
    let reviewed = review(&played(*game.start(), "14-17 21x14")).1.moves.remove(0).judged;
    let ask = |chosen| what_if(&mut Engine::new(), &game, chosen, Some(&reviewed), QUICK, &Stop::new());
    assert_eq!(ask(reviewed.played).as_ref(), Some(&reviewed));
    let better = ask(reviewed.better().unwrap()).unwrap();
    assert_eq!((better.grade, better.scores()[0]), (Grade::Best, reviewed.scores()[0]));
    assert_eq!(ask(stop_early().legal_moves()[0]), None);
}

#[test]
fn a_game_with_no_moves_has_an_empty_review() {
    assert_eq!(review(&History::new(stop_early())).1.moves, []);
}
