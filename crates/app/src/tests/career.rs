//! Ratings, Your match, and the end of a game.

use engine::Rung;
use rules::GameKind::{Checkers, Konane};
use store::progress::{Event, Experience, Progress};
use store::settings::Rival;
use store::{Aid, Ending, Shelf};

use super::*;
use crate::Mode;
use crate::play::{CoachComment, Hand};

impl Session {
    /// The rated games, and the estimate that they give.
    pub(super) fn standing(&self) -> (usize, i32) {
        let strength = &self.play.career().strength;
        (strength.games(), strength.estimate().0)
    }

    pub(super) fn lose_a_game(&mut self) {
        self.new_game();
        self.exchange();
        self.play.resign();
    }

    /// Plays a strong engine's moves to the end.
    fn win_a_game(&mut self) {
        let mut engine = Engine::new();
        self.await_reply();
        while self.play.game().ending().is_none() {
            let line = engine.choose(self.play.game().history(), Opponent::Level(Level::Keen), 1, &Default::default());
            self.play.make_move(line.unwrap().moves[0]);
            self.await_reply();
        }
        assert_eq!(self.play.game().ending().unwrap().winner(), self.play.game().player());
    }
}

#[test]
fn a_rating_comes_from_the_stored_games_and_deleting_one_leaves_it() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.win_a_game();
    let (_, after_win) = session.standing();
    assert!(session.play.career().has_beaten(EASY) && session.play.career_in(Konane).strength.games() == 0);
    session.lose_a_game();
    let standing = session.standing();
    assert!(standing.1 < after_win && session.play.career().strength.rating().is_none());
    assert_eq!(session.play.rating_news().unwrap(), "This game counts towards your first rating.");
    session.close();

    let mut session = open(Some(&home));
    let lost = session.listed_games().remove(0);
    assert_eq!(session.standing(), standing);
    session.persistence.move_to(Shelf::Bin, &lost);
    assert_eq!((session.listed_games().len(), session.standing()), (1, standing));
    let deleted = session.persistence.my_games().unwrap().deleted[0].clone();
    session.persistence.move_to(Shelf::Listed, &deleted);
    assert_eq!((session.listed_games()[0].summary(), session.standing()), (lost.summary(), standing));
}

#[test]
fn a_rating_is_told_once_it_means_something() {
    let mut session = open(None);
    session.start(session.matchup().against(Rival::Computer(Opponent::Level(Level::Steady))));
    while session.play.career().strength.rating().is_none() {
        assert_eq!(session.play.scene().plates.unwrap()[Side::Pale as usize].rating, None);
        session.lose_a_game();
    }
    let (games, rating) = session.standing();
    assert_eq!((games, session.play.rating_news().unwrap()), (20, format!("Your first rating is {rating}.")));
}

#[test]
fn analysis_that_was_left_on_in_study_does_not_unrate_the_game_in_play() {
    let mut session = open(None);
    session.show_panel(crate::study::Panel::Analysis);
    session.exchange();
    session.set_mode(Mode::Study);
    session.until(|_| true);
    assert!(session.play.is_rated() && !session.study.analysis.is_on);
}

#[test]
fn any_help_makes_it_a_practice_game() {
    type Help = fn(&mut Session);
    let helps: [(Aid, Help); 4] = [
        (Aid::Hint, Session::ask_hint),
        (Aid::TakeBack, |session| {
            session.play.undo();
            session.play.redo();
        }),
        (Aid::Analysis, |session| session.play.analysis.is_on = true),
        (Aid::Analysis, Session::review),
    ];
    for (aid, help) in helps {
        let mut session = open(None);
        session.exchange();
        help(&mut session);
        session.until(|_| true);
        session.set_mode(Mode::Play);
        session.play.resign();
        assert_eq!((session.play.game().saved().aid, session.standing().0), (aid, 0));
        assert!(session.play.rating_news().unwrap().ends_with("practice game. It is not rated."));
        assert_eq!(session.play.career().standings[0].losses, 1);
    }
}

#[test]
fn taking_back_a_loss_does_not_take_it_off_the_rating() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.lose_a_game();
    let standing = session.standing();
    // Nor does deleting the game each time.
    for deletes in [false, true, true] {
        if deletes {
            let lost = session.listed_games().remove(0);
            session.persistence.move_to(Shelf::Bin, &lost);
        }
        session.play.undo();
        session.play.resign();
        session.listed_games();
        assert_eq!(session.standing(), standing);
    }
    assert!(session.play.rating_news().unwrap().contains("first result"));
}

#[test]
fn your_match_follows_the_results_and_a_rematch_does_not() {
    let mut session = open(None);
    session.start(session.matchup().against(Rival::YourMatch));
    assert_eq!(session.play.game().opponent(), Some(EASY));
    session.win_a_game();
    session.rematch();
    assert_eq!((session.play.game().opponent(), session.matchup().rival()), (Some(EASY), Rival::YourMatch));
    session.new_game();
    assert!(Rung::of(Checkers, session.play.game().opponent().unwrap()) > Rung::of(Checkers, EASY));
}

#[test]
fn the_end_of_a_game_brings_the_coachs_word_and_an_even_opponent() {
    let mut session = open(None);
    session.lose_a_game();
    let easy = Rung::of(Checkers, EASY).unwrap();
    assert!(Rung::of(Checkers, session.play.next_opponent().unwrap()) < Some(easy));
    assert!(session.play.is_result_shown());

    session.play_at(Checkers, "W:W22:B14,4", against(Opponent::Level(Level::Keen), Side::Pale));
    session.play_texts("22-18");
    session.until(|session| session.play.coach_comment().is_some_and(|word| word != CoachComment::Thinking));
    assert_ne!(session.play.game().ending(), None);
    session.play.undo();
    assert!(!session.play.is_result_shown() && session.play.coach_comment().is_none());

    session.start(session.matchup().against(Rival::Computer(EASY)));
    session.win_a_game();
    let even = session.play.career().strength.even_rung();
    assert!(even > easy && session.next_rival() == Some(Rival::Computer(even.opponent())));

    // A loss to a far stronger rung says little, so the offer is the same.
    session.start(session.matchup().against(Rival::Computer(Opponent::Level(Level::Keen))));
    session.lose_a_game();
    assert_eq!(session.next_rival(), Some(Rival::Computer(even.opponent())));
}

#[test]
fn a_strong_opponent_offers_once_to_resign_a_proved_loss() {
    const LOST: &str = "B:WK14,K15,K19:BK28";
    let mut session = open(None);
    session.play_at(Checkers, LOST, against(EASY, Side::Pale));
    session.await_reply();
    assert!(!session.play.is_offered_resignation());
    for accepts in [false, true] {
        session.play_at(Checkers, LOST, against(Opponent::Level(Level::Sharp), Side::Pale));
        session.await_reply();
        assert!(session.play.is_offered_resignation());
        session.play.answer_resignation(accepts);
        assert_eq!(session.play.game().ending(), accepts.then_some(Ending::Resignation { winner: Side::Pale }));
        session.play.undo();
        session.exchange();
        assert!(!session.play.is_offered_resignation());
    }
}

#[test]
fn the_hand_that_is_picked_gives_the_colour_and_nobody_moves_before() {
    let sides = [Hand::Left, Hand::Right].map(|hand| {
        let mut session = open(None);
        session.start(Matchup { side: None, ..session.settings.matchup(Konane) });
        session.play_texts("d5");
        session.until(|_| true);
        assert!(session.moves().is_empty() && !session.play.is_thinking());
        session.play.pick_hand(hand);
        let (_, stone) = session.play.colour_draw().unwrap().opened().unwrap();
        session.until(|session| session.play.colour_draw().is_none() && session.play.game().awaits_person());
        assert_eq!((session.play.game().player(), session.moves().len()), (Some(stone), stone as usize));
        stone
    });
    assert_ne!(sides[0], sides[1]);
}

#[test]
fn a_newcomers_word_starts_both_ratings_and_the_course_and_outlasts_the_window() {
    let starts = [Experience::New, Experience::KnowsTheRules, Experience::PlaysAtAClub].map(|experience| {
        let home = new_folder();
        let mut session = open(Some(&home));
        session.until(Session::is_newcomer);
        session.place(experience);
        let start = |session: &Session| {
            let puzzles = session.learn.achievements().solver.strength.estimate().0;
            (session.standing().1, puzzles, session.learn.next_lesson().unwrap().id.as_str())
        };
        let (placed, even) = (start(&session), session.play.career().strength.even_rung());
        assert_eq!(session.matchup().rival(), Rival::YourMatch);
        assert_eq!(session.play.game().opponent(), Some(even.opponent()));
        assert_eq!(session.mode() == Mode::Learn, experience == Experience::New);
        assert!(!session.is_newcomer() && session.play.career().strength.rating().is_none());
        session.set_mode(Mode::Play);
        session.lose_a_game();
        let after_a_loss = start(&session).0;
        assert!(after_a_loss < placed.0);
        session.set_game(Konane);
        session.until(Session::is_newcomer);
        session.set_game(Checkers);
        session.close();

        let mut session = open(Some(&home));
        session.listed_games();
        assert_eq!(start(&session), (after_a_loss, placed.1, placed.2));
        placed
    });
    assert_eq!(starts, [(200, 200, "stepping"), (700, 500, "hanging-pieces"), (1_800, 1_400, "two-for-one")]);
}

#[test]
fn a_word_given_after_the_first_result_moves_no_rating() {
    let mut session = open(None);
    session.lose_a_game();
    let game = session.play.game().saved().summary();
    let estimate = |delay: i64| {
        let (mut progress, time) = (Progress::default(), jiff::Timestamp::from_microsecond(game.last_played + delay));
        progress.add(Checkers, Event::Placed(Experience::PlaysAtAClub), time.unwrap());
        crate::career::Career::of(Checkers, progress.of(Checkers), [&game]).strength.estimate().0
    };
    assert!(estimate(1) == session.standing().1 && estimate(-1) > estimate(1));
}
