use std::cell::Cell;
use std::time::Instant;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::GameKind::Checkers;
use rules::{Ballot, BoardSize, Removal, Rules};
use store::Ending;
use store::settings::{Matchup, Opening};

use super::*;
use crate::Mode;
use crate::common::draw_counts;
use crate::jobs::requests::{Advise, ListReviews};

const LONE_KINGS: &str = "W:WK32:BK1";

impl Session {
    /// Blocks until the opponent has done all that it was asked, and runs no other worker.
    pub(super) fn await_opponents_worker(&mut self) {
        self.play.opponent_worker().start(ListReviews).wait().unwrap();
    }
}

#[test]
fn the_computer_waits_before_its_first_move_and_after_the_players() {
    let mut session = open(None);
    for _ in 0..2 {
        let (now, played) = (Duration::ZERO, session.moves().len());
        let pause = session.tick(now).unwrap();
        assert!(pause >= Duration::from_millis(700));
        session.await_opponents_worker();
        session.tick(now + pause / 2);
        assert_eq!(session.moves().len(), played);
        session.tick(now + pause);
        assert_eq!(session.moves().len(), played + 1);
        session.play.make_move(session.play.game().history().position().legal_moves()[0]);
    }
}

#[test]
fn only_full_strength_keeps_its_engine_between_moves_and_only_while_play_is_shown() {
    let full_strength = Opponent::FullStrength { think: Duration::from_millis(10) };
    for (opponent, engines) in [(EASY, [2, 3]), (full_strength, [1, 2])] {
        thread_local!(static MADE: Cell<usize> = const { Cell::new(0) });
        let mut session = open(None);
        session.make_engines_by(|tables| {
            MADE.set(MADE.get() + 1);
            Engine::with_tables(tables)
        });
        session.play_at(Checkers, "B:W21-32:B1-12", against(opponent, Side::Dark));
        let mut count = 0;
        for (moves, expected) in [2, 1].into_iter().zip(engines) {
            for _ in 0..moves {
                session.play.make_move(session.play.game().history().position().legal_moves()[0]);
                session.await_reply();
            }
            count += MADE.take();
            assert_eq!(count, expected);
            session.set_mode(Mode::Learn);
            session.set_mode(Mode::Play);
        }
    }
}

#[test]
fn undo_new_game_a_change_of_game_and_closing_all_stop_the_search() {
    let interruptions: [fn(&mut Session); 4] =
        [|session| session.play.undo(), Session::new_game, |session| session.set_game(Checkers), Session::close];
    for interrupt in interruptions {
        let mut session = open_on_threads();
        session.start(endless_konane());
        session.play_texts("d5");
        session.tick(Duration::ZERO);
        interrupt(&mut session);
        session.await_opponents_worker();
    }
}

#[test]
fn an_answer_that_was_ready_before_an_undo_is_never_played() {
    let mut session = open(None);
    session.play_at(Checkers, "B:W21-32:B1-12", against(EASY, Side::Dark));
    session.play_texts("11-15");
    session.tick(Duration::ZERO);
    session.await_opponents_worker();
    session.play.undo();
    session.tick(Duration::from_secs(60));
    assert!(session.moves().is_empty() && session.play.game().awaits_person());
}

#[test]
fn undo_and_redo_go_between_the_players_turns() {
    let mut session = open(None);
    session.await_reply();
    assert!(!session.play.game().can_undo(), "the computer's first move is not the player's to take back");
    session.exchange();
    session.exchange();
    let moves = session.moves();
    session.play.undo();
    session.play.undo();
    assert_eq!(session.moves(), moves[..1]);
    session.play.redo();
    assert_eq!(session.moves(), moves[..3]);
    session.play.resign();
    assert_eq!(session.play.game().ending(), Some(Ending::Resignation { winner: Side::Dark }));
    session.play.undo();
    assert!(session.play.game().awaits_person() && session.moves() == moves[..3]);
}

#[test]
fn a_panic_in_the_engine_is_told_and_the_game_goes_on() {
    let mut session = open(None);
    session.exchange();
    session.break_engine();
    session.play.make_move(session.play.game().history().position().legal_moves()[0]);
    session.until(|session| session.play.engine_has_failed());
    assert!(session.notices.all()[0].text.contains("a loose cog"));
    assert_eq!(session.moves().len(), 4);
    session.mend_engine();
    session.play.retry_engine();
    session.await_reply();
    assert_eq!(session.moves().len(), 5);
}

#[test]
fn a_worker_outlives_a_panic() {
    let mut session = open_on_threads();
    session.make_engines_by(|_| panic!("{} cogs", 2));
    let hint = Advise::Hint(session.play.game().history().clone());
    assert_eq!(session.play.opponent_worker().start(hint).wait().unwrap_err().to_string(), "2 cogs");
    session.await_opponents_worker();
}

#[test]
fn the_computer_takes_a_dead_draw_and_refuses_one_when_it_is_winning() {
    for (position, ending) in [(LONE_KINGS, Some(Ending::DrawAgreed)), ("W:WK32:BK1,K2,K3", None)] {
        let mut session = open(None);
        session.play_at(Checkers, position, against(EASY, Side::Pale));
        session.play.offer_draw();
        assert!(session.play.scene().status.detail.contains("considering"));
        session.until(|session| !session.play.scene().status.detail.contains("considering"));
        assert_eq!(session.play.game().ending(), ending);
        assert!(!session.play.can_offer_draw());
    }
}

#[test]
fn the_computer_offers_a_dead_draw() {
    let mut game = History::new(Position::parse(Checkers.standard_rules(), LONE_KINGS).unwrap());
    for text in "32-28 1-5 28-24 5-9 24-20 9-13 20-24 13-9 24-27 9-6 27-32".split(' ') {
        game.play_text(text).unwrap();
    }
    let mut session = open(None);
    session.play_from(&game, against(Opponent::LookAhead { plies: 4 }, Side::Pale));
    session.await_reply();
    assert!(session.play.has_offer_to_answer());
    session.play.answer_offer(true);
    assert_eq!(session.play.scene().status.headline, "A draw");
}

#[test]
fn the_draw_counts_show_when_they_come_near() {
    let mut session = open(None);
    session.play_at(Checkers, LONE_KINGS, Players::TwoPeople);
    assert!(draw_counts(session.play.game().history()).is_empty());
    session.play_texts("32-28 1-5 28-32 5-1");
    assert!(draw_counts(session.play.game().history())[0].contains("twice"));
    session.play_texts("32-28 1-5 28-32 5-1");
    assert_eq!(session.play.scene().status.detail, "The same position has come up three times.");

    let mut game = History::new(Position::parse(Checkers.standard_rules(), LONE_KINGS).unwrap());
    for text in "32-28 1-5 28-32 5-1".split(' ').cycle().take(60) {
        game.play_text(text).unwrap();
    }
    assert!(draw_counts(&game)[0].starts_with("30 of 40 moves"));
}

#[test]
fn a_ballot_is_played_for_both_and_cannot_be_undone() {
    let mut session = open(None);
    let ballot = Ballot::all()[40];
    session.start(Matchup { opening: Opening::Ballot(ballot.number()), ..session.matchup() });
    assert_eq!(session.moves().join(" "), ballot.to_string());
    assert!(!session.play.game().can_undo() && !session.play.game().has_begun());
    session.start(Matchup { opening: Opening::RandomBallot, ..session.matchup() });
    assert!(Ballot::all().iter().any(|ballot| ballot.to_string() == session.moves().join(" ")));
    session.start(Matchup { opening: Opening::RandomElevenMan, side: Some(Side::Dark), ..session.matchup() });
    let game = session.play.game();
    assert_eq!((game.history().start().pieces().count(), session.moves().len()), (22, 2));
    assert!(!game.can_undo() && !game.has_begun());
}

#[test]
fn moves_are_put_in_words() {
    let mut session = open(None);
    session.play_at(Checkers, "B:W26,27:B22", Players::TwoPeople);
    session.play_texts("22x31");
    assert_eq!(session.play.scene().spoken, "Dark played 22 to 31, taking 1, and has a new king.");
}

#[test]
fn no_order_of_commands_leaves_a_turn_stuck() {
    let (mut session, mut random) = (open(None), StdRng::seed_from_u64(1));
    for _ in 0..400 {
        match random.random_range(0..16) {
            0 => session.play.undo(),
            1 => session.play.redo(),
            2 => session.set_game(*GameKind::MAIN.choose(&mut random).unwrap()),
            3 => session.set_mode(*[Mode::Play, Mode::Learn, Mode::Study].choose(&mut random).unwrap()),
            4 if random.random_ratio(1, 4) => session.play.resign(),
            5 if random.random_ratio(1, 4) => session.start(Matchup { side: None, ..session.matchup() }),
            6..=9 => {
                session.set_mode(Mode::Play);
                session.play.pick_hand(crate::play::Hand::Left);
                session.await_reply();
            }
            _ => {
                let legal = session.play.game().history().position().legal_moves();
                legal.choose(&mut random).into_iter().for_each(|chosen| session.play.make_move(*chosen));
            }
        }
        let play = session.play.game();
        assert_eq!(play.record().history(play.at()), *play.history());
        assert!(session.notices.all().is_empty(), "{:?}", session.notices.all());
    }
}

/// Prints how long the engine's thread takes to come free after a new game interrupts Full strength.
#[test]
#[ignore = "a measurement: cargo test --release -p leapstone-app stop_delay -- --ignored --nocapture"]
fn stop_delay() {
    let mut session = open_on_threads();
    let largest = Rules::Konane { size: BoardSize::new(20, 20).unwrap(), removal: Removal::Any };
    for rules in [Rules::Checkers, endless_konane().rules, largest] {
        let opening = if rules == Rules::Checkers { Opening::RandomElevenMan } else { Opening::Free };
        let matchup = Matchup {
            rules,
            opponent: Some(ENDLESS),
            side: Some(Side::Pale),
            opening,
            is_matched: false,
            is_by_link: false,
        };
        let interrupt = |_| {
            session.start(matchup);
            session.tick(Duration::ZERO);
            std::thread::sleep(Duration::from_millis(200));
            let start = Instant::now();
            session.new_game();
            session.await_opponents_worker();
            start.elapsed()
        };
        let mut delays: Vec<Duration> = (0..15).map(interrupt).collect();
        delays.sort();
        println!("{} {}: median {:.2?}, worst {:.2?}", rules.game(), rules.size(), delays[7], delays[14]);
    }
}
