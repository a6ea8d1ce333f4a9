//! Two people at one screen.

use rules::GameKind::Checkers;
use store::settings::Rival;
use store::{Seat, Seats};

use super::*;

fn family() -> (Session, std::path::PathBuf, Seats) {
    let home = new_folder();
    let mut session = open(Some(&home));
    let [kai, noa] = ["Kai", "Noa"].map(|name| Seat::of(&session.add_player(name).unwrap()));
    session.start(session.matchup().against(Rival::Person));
    (session, home, Seats::new(kai, noa))
}

fn plates(session: &Session) -> [String; 2] {
    session.play.scene().plates.unwrap().map(|plate| plate.name)
}

#[test]
fn a_game_goes_to_both_of_its_players_and_they_see_their_score() {
    let (mut session, home, seats) = family();
    session.seat(seats);
    session.play_texts("11-15 22-18 15x22 25x18 8-11");
    assert_eq!(
        (plates(&session), session.play.status().headline),
        (["Kai", "Noa"].map(String::from), "Noa to move".into())
    );
    session.close();

    let mut session = open(Some(&home));
    session.play.resign();
    session.until(|session| session.play.score_words().is_some());
    assert_eq!(session.play.score_words().unwrap(), "Kai leads 1–0.");
    assert_eq!(session.play.status().detail, "Noa resigned.");
    session.rematch();
    assert_eq!(plates(&session), ["Noa", "Kai"]);
    session.play_texts("9-13");
    session.play.resign();
    session.until(|session| session.play.score_words().is_some_and(|score| score == "You are level at 1–1."));
    assert!(session.listed_games().is_empty(), "the first player only lent the window");

    let kai = session.player_list.as_ref().unwrap().all().nth(1).unwrap().clone();
    session.change_players(|players| _ = players.rename(&kai, "Kaimana"));
    for (name, partner, side) in [("Kaimana", "Noa", Side::Dark), ("Noa", "Kaimana", Side::Pale)] {
        session.play_as(name);
        let first = session.listed_games().pop().unwrap();
        assert_eq!((first.summary().you, first.partner()), (Some(side), Some(partner)));
        assert!(first.game().unwrap().to_record().to_string().contains("[Black \"Kaimana\"]\n[White \"Noa\"]"));
        assert_eq!(session.learn.background_reviews.waiting(Checkers), 2, "each gets their own review");
        session.study_kept(&first);
        assert_eq!(session.study.game.you, Some(side));
        assert_eq!(session.play.career().strength.games(), 0, "it is not rated");
    }
}

#[test]
fn a_backup_keeps_the_names_and_takes_nobody_else_for_them() {
    let (mut session, _, mut seats) = family();
    session.change_players(|players| _ = players.rename(&players.present().unwrap().clone(), "Mum"));
    seats[Side::Pale] = Seat::of(session.player_list.as_ref().unwrap().present().unwrap());
    session.seat(seats);
    session.play_texts("11-15");
    session.play.resign();
    session.play_as("Kai");
    let file = new_folder().join("kai.leapstone");
    session.back_up(file.clone());
    session.until(|session| !session.is_backing_up_or_restoring());

    let mut school = open(Some(&new_folder()));
    school.change_players(|players| _ = players.rename(&players.present().unwrap().clone(), "Teacher"));
    school.restore(file);
    school.until(|session| !session.is_backing_up_or_restoring() && session.names().len() == 2);
    school.play_as("Kai");
    assert_eq!(school.listed_games()[0].partner(), Some("Mum"));
}

#[test]
fn a_parent_can_give_men_and_do_without_help() {
    let (mut session, _, mut seats) = family();
    (seats[Side::Dark].men_off, seats[Side::Dark].has_help) = (3, false);
    session.seat(seats.clone());
    assert_eq!(Side::BOTH.map(|side| session.play.game().history().position().count(side)), [9, 12]);
    assert!(!session.play.can_hint() && session.is_engine_off());
    session.play_texts("9-14");
    assert!(session.play.can_hint() && !session.play.game().can_undo());
    session.play_texts("22-18 5-9");
    session.play.undo();
    assert_eq!(session.moves(), ["9-14"], "Undo goes back to the child's turn");

    seats[Side::Dark].has_help = true;
    session.seat(seats);
    assert!(session.moves() == ["9-14"] && session.play.game().can_undo(), "the terms change with no new start");
    session.start(session.matchup().against(Rival::YourMatch));
    assert!(!session.play.game().record().is_set_up(), "the computer gives no odds");
}
