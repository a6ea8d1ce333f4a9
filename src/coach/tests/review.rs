//! Grades, and the review of a game.

use super::*;
use crate::coach::grade::resistance_lost;
use crate::coach::{Grade, Review};
use crate::engine::Rules;
use crate::engine::score::WIN;
use crate::record::Record;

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
    let grades = [0, -30, -90, -180, -400].map(|value| grade(Score::of(0), Score::of(value)));
    assert_eq!(grades, [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder]);
    assert_eq!(grade(Score::of(1000), Score::of(800)), Grade::Good, "the same fall matters less when far ahead");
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
fn a_game_with_no_moves_has_an_empty_review() {
    assert_eq!(review(&History::new(stop_early())).1.moves, []);
}

#[test]
fn every_line_of_the_puzzle_files_is_read() {
    use crate::coach::puzzles::{Puzzle, file};
    for game in GameKind::ALL {
        let written: Vec<String> = Puzzle::all(*game).iter().map(Puzzle::to_string).collect();
        assert_eq!(written, file(*game).lines().collect::<Vec<_>>());
    }
}
