//! Named players.

use store::{BadName, Profile, RosterChange};
use testing::released_home;

use super::*;
use crate::PlayerList;

impl Session {
    pub(super) fn add_player(&mut self, name: &str) -> Result<Profile, BadName> {
        let added = self.player_list.as_mut().unwrap().add(name, &self.settings);
        self.until(|session| !session.player_list.as_ref().unwrap().is_busy());
        added
    }

    pub(super) fn play_as(&mut self, name: &str) {
        let profile = self.player_list.as_ref().unwrap().all().find(|profile| profile.title() == name).unwrap().clone();
        self.switch_to(profile);
        self.until(|session| {
            !session.player_list.as_ref().unwrap().is_busy() && session.persistence.my_games().is_some()
        });
    }

    pub(super) fn change_players(&mut self, change: impl FnOnce(&mut PlayerList)) {
        change(self.player_list.as_mut().unwrap());
        self.until(|session| !session.player_list.as_ref().unwrap().is_busy());
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.player_list.as_ref().unwrap().all().map(Profile::title).collect()
    }

    pub(super) fn last_notice(&self) -> String {
        self.notices.all().pop().unwrap().text
    }
}

#[test]
fn each_named_player_has_their_own_games_rating_and_progress() {
    let home = copy_of(&released_home("b27cb01"));
    let mut session = open(Some(&home));
    assert_eq!(session.player_list.as_ref().unwrap().title(), None);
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
    let (moves, rating) = (session.moves(), session.standing());
    session.close();

    let mut session = open(Some(&home));
    assert_eq!((session.listed_games().len(), session.moves(), session.standing()), (1, moves, rating));
    session.play_as("First player");
    assert_eq!((session.listed_games().len(), session.moves().len(), session.standing().0), (2, 91, 0));
    assert!(session.study.game.is_edited() && session.learn.achievements().lessons.contains("stepping"));
}

#[test]
fn names_sort_by_their_letters_whatever_their_accents() {
    let home = new_folder();
    let mut session = open(Some(&home));
    for name in ["Pua", "Ānela", "ʻIo", "zoe", "Émile", "Ben"] {
        session.add_player(name).unwrap();
    }
    assert_eq!(session.names(), ["First player", "Ānela", "Ben", "Émile", "ʻIo", "Pua", "zoe"]);
}

#[test]
fn a_players_games_carry_their_present_name() {
    let home = new_folder();
    let mut session = open(Some(&home));
    let noa = session.add_player("Noa").unwrap();
    session.play_as("Noa");
    session.lose_a_game();
    session.change_players(|player_list| _ = player_list.rename(&noa, "Noa \"K\"").unwrap());
    let kept = session.listed_games()[0].game().unwrap().to_record();
    for record in [kept, session.shown_record()] {
        assert_eq!(record.player(Side::Pale), Some("Noa \"K\""));
    }
}

#[test]
fn a_removed_player_comes_back_whole_even_if_their_name_has_been_taken() {
    let home = new_folder();
    let mut session = open(Some(&home));
    let noa = session.add_player("Noa").unwrap();
    session.play_as("Noa");
    session.lose_a_game();
    session.play_as("First player");
    session.change_players(|player_list| player_list.change(noa, RosterChange::Remove));
    assert_eq!(session.names(), ["First player"]);

    let namesake = session.add_player("Noa").unwrap();
    session.change_players(|player_list| player_list.change(player_list.removed()[0].clone(), RosterChange::Restore));
    session.play_as("Noa 2");
    assert_eq!((session.listed_games().len(), session.standing().0), (1, 1));

    session.change_players(|player_list| player_list.change(namesake.clone(), RosterChange::Erase));
    assert_eq!(session.names().len(), 3, "only a player in the bin can be erased");
    session.change_players(|player_list| player_list.change(namesake, RosterChange::Remove));
    session.change_players(|player_list| player_list.change(player_list.removed()[0].clone(), RosterChange::Erase));
    assert!(session.names().len() == 2 && session.player_list.as_ref().unwrap().removed().is_empty());
}

#[test]
fn a_player_in_another_window_cannot_be_removed_and_a_removed_one_does_not_return() {
    let home = new_folder();
    let mut first = open(Some(&home));
    let noa = first.add_player("Noa").unwrap();
    let mut second = open(Some(&home));
    second.play_as("Noa");
    first.change_players(|player_list| player_list.change(noa.clone(), RosterChange::Remove));
    assert!(first.names().len() == 2 && first.last_notice().starts_with("Noa is playing in another window"));

    second.play_as("First player");
    first.change_players(|player_list| player_list.change(noa.clone(), RosterChange::Remove));
    assert_eq!(first.notices.all(), []);
    second.play_as("Noa");
    assert_eq!(second.last_notice(), "Noa has been removed in another window.");
    second.change_players(|player_list| _ = player_list.rename(&noa, "Noah").unwrap());
    assert_eq!(second.names(), ["First player"]);
}
