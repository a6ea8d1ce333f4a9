use rules::GameKind;
use rules::key::PositionKey;

use super::*;
use crate::homework::{Homework, Mark, Report, Task, Work};

const ID: Id = Id(1, 7);

fn at(second: i64) -> Timestamp {
    Timestamp::constant(second, 0)
}

fn paired() -> Log {
    let mut log = Log::default();
    let names = ["Ana", "Bo", "Cy", "Di"].map(String::from).to_vec();
    log.add(Event::Opened(ID, plan(System::Swiss { rounds: 2 }, false), names), at(1));
    log.add(Event::Step(ID, log.club().tournaments[0].next_round().unwrap()), at(2));
    log
}

fn score(log: &mut Log, game: usize, outcome: Outcome, second: i64) {
    let tournament = &log.club().tournaments[0];
    let pair = tournament.pair_of(tournament.games().nth(game).unwrap());
    log.add(Event::Step(ID, Step::Scored(pair, Some(outcome))), at(second));
}

#[test]
fn two_windows_keep_each_others_results_and_pair_a_round_once() {
    let (mut one, mut other) = (paired(), Log::default());
    other.merge(&one);
    score(&mut one, 0, Outcome::Drawn, 3);
    score(&mut other, 1, Outcome::Won(Side::Pale), 3);
    assert!(one.merge(&other) && other.merge(&one) && !one.merge(&other));
    for log in [&mut one, &mut other] {
        log.add(Event::Step(ID, log.club().tournaments[0].next_round().unwrap()), at(4));
    }
    score(&mut other, 3, Outcome::Drawn, 5);
    one.merge(&other);
    let outcomes: Vec<_> = one.club().tournaments[0].games().map(|game| game.outcome).collect();
    assert_eq!(outcomes, [Some(Outcome::Drawn), Some(Outcome::Won(Side::Pale)), None, Some(Outcome::Drawn)]);
}

#[test]
fn a_correction_stands_though_the_clock_was_put_back_and_a_round_with_a_result_stays() {
    let mut log = paired();
    score(&mut log, 0, Outcome::Drawn, 100);
    score(&mut log, 0, Outcome::Won(Side::Dark), 50);
    log.add(Event::Step(ID, Step::Unpaired(1)), at(51));
    log.rename("ana", "Anela");
    let mut elsewhere = Log::default();
    elsewhere.add(Event::Removed(Id(2, 0), true), at(200));
    elsewhere.rename("Anela", "Someone else");
    log.merge(&elsewhere);
    let tournament = &log.club().tournaments[0];
    assert_eq!(tournament.name_of(tournament.standings()[0].player), "Anela");
    assert_eq!((tournament.stage().as_str(), tournament.next_round()), ("Round 1 of 2", None));
}

#[test]
fn homework_is_marked_by_the_first_try_since_it_was_set_or_by_what_was_sent() {
    let tasks = vec![Task::Puzzle([1; 8]), Task::Puzzle([2; 8]), Task::Puzzle([3; 8]), Task::Lesson("step".into())];
    let homework = Homework { id: ID, title: "Week 1".into(), game: GameKind::Checkers, due: None, tasks };
    let mut log = Log::default();
    log.add(Event::Set { homework, since: 10, is_received: false }, at(1));
    let tries = [(1, 5, true), (2, 5, false), (2, 11, true), (3, 11, false), (3, 12, true)];
    let tries = tries.map(|(key, time, is_solved)| ((PositionKey::from_bytes([key; 8]), time), is_solved));
    let work = Work { lessons: ["step".into()].into(), tries: tries.into() };
    use Mark::*;
    assert_eq!(log.club().assignments[0].marks("Ana", &work), [ToDo, Right, Missed, Right]);

    // An older link that is opened later takes nothing away.
    for marks in [vec![Missed, Right, ToDo, ToDo], vec![Missed, ToDo, ToDo, ToDo]] {
        log.add(Event::Reported(Report { homework: ID, name: "bo".into(), marks }), at(2));
    }
    log.rename("Bo", "Boaz");
    let club = log.club();
    assert_eq!(club.assignments[0].names, ["Boaz"]);
    assert_eq!(club.assignments[0].marks("Boaz", &Work::default()), [Missed, Right, ToDo, ToDo]);
}
