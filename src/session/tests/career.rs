//! Ratings, Your match, the end of a game, and named players.

use tempfile::tempdir;

use super::*;
use crate::engine::GameKind::{Checkers, Konane};
use crate::engine::Rung;
use crate::session::Mode;
use crate::session::play::{Hand, LastWord};
use crate::store::settings::Rival;
use crate::store::{Aid, BadName, Ending, Profile};

impl Session {
    fn rating(&self) -> Option<i32> {
        self.play.career().strength.rating().map(|rating| rating.0)
    }

    fn lose_a_game(&mut self) {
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

    fn add_player(&mut self, name: &str) -> Result<Profile, BadName> {
        let added = self.household.as_mut().unwrap().add(name, &self.settings);
        self.until(|session| !session.household.as_ref().unwrap().is_busy());
        added
    }

    fn play_as(&mut self, name: &str) {
        let profile = self.household.as_ref().unwrap().all().find(|profile| profile.title() == name).unwrap().clone();
        self.switch_to(profile);
        self.until(|session| !session.household.as_ref().unwrap().is_busy() && session.keeping.my_games().is_some());
    }
}

#[test]
fn a_rating_comes_from_the_stored_games_and_goes_with_them() {
    let home = tempdir().unwrap();
    let mut session = open(Some(home.path()));
    session.win_a_game();
    let first = session.rating().unwrap();
    assert!(session.play.career().has_beaten(EASY) && session.play.career_in(Konane).strength.rating().is_none());
    session.lose_a_game();
    let second = session.rating().unwrap();
    let news = format!("Your rating is {second}, down {}. It is still settling.", first - second);
    assert_eq!(session.play.rating_news(), Some(news));
    session.close();

    let mut session = open(Some(home.path()));
    let games = session.listed_games();
    assert_eq!(session.rating(), Some(second));
    session.keeping.delete(&games[0]);
    session.listed_games();
    assert_eq!(session.rating(), Some(first));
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
        assert_eq!((session.play.game().saved().aid, session.rating()), (aid, None));
        assert!(session.play.rating_news().unwrap().ends_with("practice game. Your rating stays as it is."));
        assert_eq!(session.play.career().standings[0].losses, 1);
    }
}

#[test]
fn taking_back_a_loss_does_not_take_it_off_the_rating() {
    let home = tempdir().unwrap();
    let mut session = open(Some(home.path()));
    session.lose_a_game();
    let rating = session.rating();
    session.play.undo();
    session.play.resign();
    session.listed_games();
    assert_eq!((session.rating(), session.play.career().milestones.len()), (rating, 1));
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
fn the_end_of_a_game_brings_the_coachs_word_and_the_next_rung() {
    let mut session = open(None);
    session.lose_a_game();
    let easy = Rung::of(Checkers, EASY).unwrap();
    assert!(Rung::of(Checkers, session.play.next_opponent().unwrap()) < Some(easy));
    assert!(session.play.is_result_shown());

    session.play_at(Checkers, "W:W22:B14,4", against(Opponent::Level(Level::Keen), Side::Pale));
    session.play_texts("22-18");
    session.until(|session| session.play.last_word().is_some_and(|word| word != LastWord::Thinking));
    assert_ne!(session.play.game().ending(), None);
    session.play.undo();
    assert!(!session.play.is_result_shown() && session.play.last_word().is_none());

    session.start(session.matchup().against(Rival::Computer(EASY)));
    session.win_a_game();
    assert_eq!(session.next_rival(), Some(Rival::Computer(easy.above().unwrap().opponent())));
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
        let (_, stone) = session.play.lots().unwrap().opened().unwrap();
        session.until(|session| session.play.lots().is_none() && session.play.game().awaits_person());
        assert_eq!((session.play.game().player(), session.moves().len()), (Some(stone), stone as usize));
        stone
    });
    assert_ne!(sides[0], sides[1]);
}

#[test]
fn each_named_player_has_their_own_games_rating_and_progress() {
    let home = crate::store::tests::released::released_home();
    let mut session = open(Some(home.path()));
    assert_eq!(session.household.as_ref().unwrap().title(), None);
    session.add_player("  Kea \t ../\"Lani\" ").unwrap();
    for (name, fault) in [(" ", BadName::Empty), (&"x".repeat(25), BadName::TooLong)] {
        assert_eq!(session.add_player(name).unwrap_err(), fault);
    }
    assert!(matches!(session.add_player("KEA ../\"lani\""), Err(BadName::Taken(_))));

    session.play_as("Kea ../\"Lani\"");
    assert!(session.is_newcomer() && session.listed_games().is_empty());
    session.lose_a_game();
    session.new_game();
    session.exchange();
    let (moves, rating) = (session.moves(), session.rating());
    session.close();

    let mut session = open(Some(home.path()));
    assert_eq!((session.listed_games().len(), session.moves(), session.rating()), (1, moves, rating));
    let second = session.household.as_ref().unwrap().present().unwrap().clone();
    session.play_as("First player");
    assert_eq!((session.listed_games().len(), session.moves().len(), session.rating()), (2, 91, None));
    assert!(session.study.game.is_edited() && session.learn.achievements().lessons.contains("stepping"));

    session.household.as_mut().unwrap().remove(&second);
    session.until(|session| session.household.as_ref().unwrap().all().count() == 1);
    assert!(!second.folders.data.exists());
}

#[test]
#[ignore = "a measurement"]
fn listing_time() {
    let home = tempdir().unwrap();
    let mut session = open(Some(home.path()));
    session.win_a_game();
    let moves = session.listed_games()[0].summary().moves;
    let games = home.path().join("games");
    let text = std::fs::read_to_string(std::fs::read_dir(&games).unwrap().next().unwrap().unwrap().path()).unwrap();
    for copy in 1..10_000 {
        std::fs::write(
            games.join(format!("{copy}.ron")),
            text.replace("began: 1", &format!("began: {}", copy % 900 + 1))
                .replace("salt: ", &format!("salt: {copy}, unused: ")),
        )
        .unwrap();
    }
    for _ in 0..5 {
        let started = Instant::now();
        session.keeping.list_my_games();
        session.until(|session| session.keeping.my_games().is_some());
        println!(
            "{} rated games of {moves} moves in {:.2?}",
            session.play.career().milestones.len(),
            started.elapsed()
        );
    }
    assert_eq!(session.play.career().milestones.len(), 10_000);
}
