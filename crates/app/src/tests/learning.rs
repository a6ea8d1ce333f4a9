//! Lessons, puzzles, cards, and the quiet reviews that make the cards.

use std::time::Duration;

use coach::Cause;
use coach::endings::EndingKind;
use coach::exercise::Ruling;
use coach::lessons::Course;
use coach::puzzles::Puzzle;
use jiff::{SignedDuration, Timestamp};
use rules::{GameKind, Rules};
use store::progress::Attempt;
use store::reviews::{Findings, Mistake};
use testing::stop_early;

use super::coaching::{attempt, drill, lose};
use super::{new_folder, open, read, write};
use crate::career::Schedule;
use crate::common::Phase;
use crate::jobs::requests::ListReviews;
use crate::learn::cards::Card;
use crate::learn::habits::Habits;
use crate::learn::{Activity, Subject, Suggestion};
use crate::{Mode, Session};

fn puzzle(session: &Session) -> &'static Puzzle {
    let Subject::Puzzle { puzzle, .. } = session.learn.practice().unwrap().subject else { panic!("it is no puzzle") };
    puzzle
}

fn card(session: &Session) -> Card {
    let Subject::Card { card, .. } = session.learn.practice().unwrap().subject else { panic!("it is no card") };
    card
}

fn solve(session: &mut Session) {
    let last = puzzle(session).solution.iter().step_by(2).map(|right| attempt(session, *right)).reduce(|_, last| last);
    assert_eq!(last, Some(Phase::Ruled(Ruling::Done)));
}

fn lose_and_await_the_card(session: &mut Session) {
    lose(session);
    session.until(|session| session.learn.cards().count() == 1);
}

#[test]
fn a_lost_game_becomes_a_card_that_outlasts_the_window_and_goes_with_its_game() {
    let home = new_folder();
    let mut session = open(Some(&home));
    lose_and_await_the_card(&mut session);
    assert!(
        matches!(session.learn.suggestion(), Suggestion::Remedy(lesson, Cause::ChainTooLong) if lesson.id == "stopping-early")
    );
    session.set_mode(Mode::Learn);
    session.learn.start(Activity::Cards(None));
    assert_eq!(card(&session).position, stop_early());
    assert_eq!(attempt(&mut session, stop_early().parse_move("a1-a3").unwrap()), Phase::Ruled(Ruling::Done));
    assert_eq!(session.drill().unwrap().answer().unwrap().foil.as_ref().unwrap().1.cause(), Some(Cause::ChainTooLong));
    session.learn.go_on();
    assert!(session.learn.practice().is_none() && session.learn.due_cards(None).count() == 0);
    session.close();

    let mut session = open(Some(&home));
    // No time passes, so nothing is reviewed again.
    super::wait(|| {
        session.tick(Duration::ZERO);
        session.learn.cards().count() == 1
    });
    assert!(matches!(session.learn.cards().next().unwrap().1, Schedule::Learning { run: 1, .. }));
    let kept = session.listed_games().remove(0);
    session.persistence.move_to(store::Shelf::Bin, &kept);
    session.until(|session| session.learn.cards().count() == 0);
    let deleted = session.persistence.my_games().unwrap().deleted[0].clone();
    session.persistence.move_to(store::Shelf::Listed, &deleted);
    session.until(|session| session.learn.cards().count() == 1);
}

#[test]
fn a_dropped_card_never_comes_back_though_the_mistake_is_made_again() {
    let session = &mut open(None);
    lose_and_await_the_card(session);
    session.learn.start(Activity::Cards(None));
    session.learn.drop_card(card(session).id);
    assert!(session.learn.practice().is_none());
    lose(session);
    session.until(|session| session.learn.habits().games == 2);
    assert_eq!((session.learn.cards().count(), session.learn.habits().causes[0].mistakes), (0, 2));
}

#[test]
fn no_game_is_reviewed_while_something_else_needs_the_processor() {
    let session = &mut open(None);
    session.set_game(GameKind::Konane);
    lose_at_once(session);
    session.tick(Duration::ZERO);
    // The review that ends a game is dropped with its card.
    session.new_game();
    let _busy = session.play.opponent_worker().start(ListReviews);
    for minute in 0..20 {
        session.tick(Duration::from_secs(60 * minute));
        session.services.coach.start_quietly(ListReviews).wait().unwrap();
    }
    assert_eq!((session.learn.background_reviews.waiting(GameKind::Konane), session.learn.habits().games), (1, 0));
    session.until(|session| session.learn.habits().games == 1);

    let idle_work = session.play.opponent_worker().start_when_idle(ListReviews);
    assert!(!idle_work.is_stopped());
    session.learn.start(Activity::Endings(&EndingKind::all(GameKind::Konane)[0]));
    assert!(idle_work.is_stopped());
}

#[test]
fn the_review_at_the_end_of_a_game_is_the_one_that_learn_keeps() {
    let session = &mut open(None);
    session.set_game(GameKind::Konane);
    session.until(|session| session.persistence.my_games().is_some());
    lose_at_once(session);
    // No time passes, so there is no idle time in which to review it again.
    super::wait(|| {
        session.tick(Duration::ZERO);
        session.learn.habits().games == 1
    });
    assert_eq!(session.learn.background_reviews.waiting(GameKind::Konane), 0);
}

fn lose_at_once(session: &mut Session) {
    session.play_at(GameKind::Konane, &stop_early().to_string(), super::against(super::EASY, stop_early().turn()));
    session.play_texts("a1-a5");
    session.play.resign();
}

#[test]
fn a_card_waits_longer_each_time_and_starts_again_after_a_miss() {
    let (mut schedule, mut now) = (Schedule::default(), Timestamp::UNIX_EPOCH);
    let mut days_until_due = |attempt: Attempt| {
        schedule.add(now, attempt);
        let early = schedule;
        schedule.add(now, Attempt::Solved);
        assert_eq!(schedule, early, "to solve it again at once counts for nothing");
        let days = (0..30).find(|days| schedule.is_due(now + SignedDuration::from_hours(24 * days + 1)));
        now += SignedDuration::from_hours(24 * days.unwrap_or(0) + 1);
        days
    };
    let [solved, missed] = [Attempt::Solved, Attempt::Missed];
    let waits = [solved, solved, missed, solved, solved, solved, solved].map(&mut days_until_due);
    assert_eq!(waits, [Some(1), Some(4), Some(0), Some(1), Some(4), Some(14), None]);
    assert_eq!(schedule, Schedule::Known);
}

fn findings(session: &Session, rules: Rules, mistakes: Vec<Mistake>) -> Findings {
    Findings { game: session.play.game().saved().id, rules, choices: 20, mistakes }
}

fn mistake(position: &str, moves: [&str; 2], cause: Cause, sight: usize) -> Mistake {
    let [played, best] = moves.map(str::to_owned);
    Mistake { position: position.into(), played, best, cause: Some(cause.to_string()), sight: Some(sight), cost: 30 }
}

#[test]
fn a_card_comes_back_in_every_disguise_that_its_game_allows() {
    let session = &open(None);
    let konane = mistake(&stop_early().to_string(), ["a1-a5", "a1-a3"], Cause::ChainTooLong, 1);
    let checkers = mistake("B:W19,30,31:B2,4,11", ["11-15", "2-7"], Cause::HangingPiece, 2);
    for (rules, mistake, disguises) in [(stop_early().rules(), konane, 8), (Rules::Checkers, checkers, 2)] {
        let card = Card::of(&findings(session, rules, Vec::new()), &mistake).unwrap();
        let shown: Vec<Card> = (0..8)
            .map(|tries| card.disguised(Schedule::Learning { due: Timestamp::UNIX_EPOCH, run: 0, tries }))
            .collect();
        assert_eq!(shown.iter().map(|card| card.position).collect::<std::collections::HashSet<_>>().len(), disguises);
        assert!(shown[0] == card && shown.iter().any(|other| other.position.turn() != card.position.turn()));
        let replies = |card: &Card| card.position.play(&card.played).unwrap().perft(3);
        assert!(shown.iter().all(|other| replies(other) == replies(&card)));
    }
}

#[test]
fn habits_show_sight_growing_and_the_costliest_cause_changing() {
    let session = &open(None);
    let game = |cause, sight| findings(session, Rules::Checkers, vec![mistake("", ["", ""], cause, sight)]);
    let (lately, earlier) = (game(Cause::Shot, 6), game(Cause::HangingPiece, 2));
    let habits = Habits::of(&[[&lately; 10], [&earlier; 10]].concat());
    assert_eq!(habits.periods.iter().map(|period| period.sight).collect::<Vec<_>>(), [0, 0, 2, 2]);
    let costs: Vec<_> = habits.causes.iter().map(|cost| (cost.cause, cost.mistakes, cost.earlier_mistakes)).collect();
    assert_eq!(costs, [(Cause::Shot, 10, Some(0))]);
    assert_eq!(Habits::of(&[&lately]).periods, [], "one short game is too little to go by");
}

#[test]
fn every_cause_leads_to_its_lesson_and_to_puzzles_in_its_own_game() {
    let session = &mut open(None);
    for cause in Cause::ALL {
        session.learn_about(cause);
        let Subject::Lesson { lesson, .. } = session.learn.practice().unwrap().subject else { panic!("{cause}") };
        assert!(lesson.themes.iter().any(|theme| theme.to_string() == cause.to_string()));
        session.practise(cause);
        assert_eq!((puzzle(session).start.game(), session.mode()), (session.play.game().kind(), Mode::Learn));
    }
}

#[test]
fn an_ending_is_found_played_out_and_counted() {
    let (session, kind) = (&mut open(None), &EndingKind::all(GameKind::Konane)[0]);
    session.set_game(GameKind::Konane);
    session.set_mode(Mode::Learn);
    session.learn.start(Activity::Endings(kind));
    session.until(|session| session.drill().is_some());
    while !drill(session).is_done() {
        let position = *drill(session).game().position();
        let solution = engine::Engine::new().solve(&position, Default::default(), &Default::default());
        attempt(session, solution.unwrap().best.unwrap());
    }
    assert_eq!(session.learn.achievements().endings[kind.id], 1);
}

#[test]
fn progress_is_kept_and_two_windows_lose_none_of_it() {
    let home = new_folder();
    let (first, second) = (&mut open(Some(&home)), &mut open(Some(&home)));
    first.set_mode(Mode::Learn);
    first.learn.start(Activity::Puzzles(None));
    let clean = puzzle(first);
    solve(first);
    first.learn.go_on();
    first.ask_hint();
    solve(first);

    let lesson = Course::of(GameKind::Checkers).lessons().next().unwrap();
    second.set_mode(Mode::Learn);
    second.learn.start(Activity::Lesson(lesson));
    second.learn.go_on();
    for _ in &lesson.steps[1..] {
        assert!(second.learn.achievements().lessons.is_empty());
        attempt(second, second.drill().unwrap().game().position().legal_moves()[0]);
        second.learn.go_on();
    }
    assert!(first.flush() && second.flush());
    let later = open(Some(&home));
    assert_eq!(
        later.learn.achievements().solver.solved,
        [clean.id].into(),
        "a puzzle solved with a hint does not count"
    );
    assert_eq!(later.learn.achievements().lessons, [lesson.id.clone()].into());
}

#[test]
fn progress_from_a_newer_release_is_left_alone_and_told_once() {
    let home = new_folder();
    let (file, newer) = (home.join("progress.ron"), "(version: 99, data: ())");
    write(&file, newer);
    let session = &mut open(Some(&home));
    let [warning] = &session.notices.all()[..] else { panic!() };
    session.notices.dismiss(warning);
    session.set_mode(Mode::Learn);
    session.learn.start(Activity::Puzzles(None));
    solve(session);
    assert!(session.flush(), "what can never be saved is not owed");
    assert_eq!((session.learn.achievements().solver.solved.len(), session.notices.all()), (1, vec![]));
    assert_eq!(read(file), newer);
}

#[test]
fn a_puzzle_says_whether_it_took_another_try_or_a_hint() {
    let session = &mut open(None);
    session.set_game(GameKind::Konane);
    session.set_mode(Mode::Learn);
    for (slips, is_hinted, headline) in [
        (0, false, "Solved!"),
        (1, false, "Solved at the second try"),
        (2, false, "Solved in the end"),
        (0, true, "Solved, with a hint"),
    ] {
        session.learn.start(Activity::Puzzles(None));
        let wrong = puzzle(session).start.legal_moves().into_iter().find(|step| *step != puzzle(session).solution[0]);
        for _ in 0..slips {
            assert_eq!(attempt(session, wrong.unwrap()), Phase::Ruled(Ruling::Wrong));
            drill(session).try_again();
        }
        if is_hinted {
            session.ask_hint();
        }
        solve(session);
        assert_eq!(session.learn.scene().unwrap().status.headline, headline);
    }
}

#[test]
fn the_puzzle_rating_has_a_history_from_when_it_is_first_shown() {
    let session = &mut open(None);
    session.set_mode(Mode::Learn);
    // By how many puzzles it rests on: one that is skipped, or that comes back, is not rated.
    let mut shown = std::collections::BTreeMap::new();
    for _ in 0..3 * coach::rating::MOST_HIDDEN_GAMES {
        session.learn.start(Activity::Puzzles(None));
        session.ask_hint();
        session.learn.go_on();
        session.learn.go_on();
        let strength = &session.learn.achievements().solver.strength;
        shown.extend(strength.rating().map(|rating| (strength.games(), rating)));
    }
    let history = Vec::from_iter(session.learn.achievements().rating_history.iter().map(|point| point.rating));
    assert!(!history.is_empty());
    assert_eq!(history, Vec::from_iter(shown.into_values()));
}
