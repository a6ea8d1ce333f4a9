//! Back up and Restore, as a player meets them.

use std::path::PathBuf;

use record::NodeId;
use store::Shelf;
use store::settings::{Rival, Theme, Zoom};
use testing::{released_backup, released_home};

use super::merging::snapshot;
use super::persistence::{obstruct, work};
use super::*;

const NOTHING: &str = "There was nothing new in that backup.";

impl Session {
    fn backed_up(&mut self) -> PathBuf {
        let path = new_folder().join(self.backup_name());
        self.back_up(path.clone());
        self.until(|session| !session.is_backing_up_or_restoring());
        path
    }

    /// Returns what the player is told.
    fn restored(&mut self, path: &Path) -> String {
        self.restore(path.to_owned());
        self.until(|session| !session.is_backing_up_or_restoring());
        let told = self.last_notice();
        self.until(|session| !session.player_list.as_ref().unwrap().is_busy());
        self.until(|session| session.persistence.my_games().is_some());
        told
    }

    fn take_from(&mut self, other: &mut Session) -> String {
        self.restored(&other.backed_up())
    }

    fn start_for_two(&mut self, moves: &str) {
        self.start(self.matchup().against(Rival::Person));
        self.play_texts(moves);
    }
}

fn new_device() -> Session {
    open(Some(&new_folder()))
}

fn marens_backup() -> PathBuf {
    let path = new_folder().join("Maren.leapstone");
    write(&path, std::fs::read(released_backup(1)).unwrap());
    path
}

#[test]
fn a_backup_of_version_1_opens_whole_on_a_new_device_and_again_at_the_next_launch() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.await_reply();
    assert_eq!(
        session.restored(&marens_backup()),
        "Restored 5 games, 3 lessons and puzzles, unsaved work in Study, and the settings for Maren. \
         The player who had no name is now called Maren."
    );
    for _ in 0..2 {
        assert_eq!(session.player_list.as_ref().unwrap().title(), Some("Maren"));
        session.set_game(GameKind::Checkers);
        assert_eq!(session.moves().join(" "), "11-16 21-17 7-11 17-14 10x17 22x13 16-20");
        assert_eq!((session.listed_games().len(), session.persistence.my_games().unwrap().deleted.len()), (3, 1));
        session.until(|session| session.learn.cards().count() == 3);
        let learnt = session.learn.achievements();
        assert_eq!((session.standing().0, learnt.lessons.len(), learnt.solver.strength.games()), (2, 1, 2));
        assert!(session.study.game.is_edited() && session.study.game.record().to_string().contains("{keep this note}"));
        assert_eq!(session.restored(&marens_backup()), NOTHING);
        session.close();
        session = open(Some(&home));
    }
    assert!(session.backup_name().starts_with("Maren-2027-01-1"));
}

#[test]
fn a_game_that_goes_to_and_fro_is_one_game() {
    let (mut desk, mut tablet) = (new_device(), new_device());
    desk.start_for_two("11-15");
    assert_eq!(tablet.take_from(&mut desk), "Restored 1 game and the settings.");
    tablet.play_texts("23-19");
    assert_eq!(desk.take_from(&mut tablet), "Restored 1 game.");
    assert_eq!((desk.moves().join(" "), desk.listed_games().len()), ("11-15 23-19".into(), 0));

    // Resuming gives it a new id.
    desk.new_game();
    let left = desk.listed_games().remove(0);
    desk.resume(&left);
    desk.play_texts("8-11");
    desk.play.resign();
    assert_eq!(tablet.take_from(&mut desk), "Restored 1 game.");
    assert_eq!((tablet.moves().len(), tablet.play.game().ending()), (3, desk.play.game().ending()));
    tablet.new_game();
    let finished = tablet.listed_games();
    assert_eq!(finished.len(), 1);

    tablet.persistence.move_to(Shelf::Bin, &finished[0]);
    assert_eq!([tablet.take_from(&mut desk), desk.take_from(&mut tablet)], [NOTHING; 2]);
    assert_eq!([tablet.listed_games().len(), desk.listed_games().len()], [0, 1]);
}

#[test]
fn another_game_leaves_the_board_alone_even_if_that_was_begun_during_the_restore() {
    let (mut desk, mut tablet) = (new_device(), new_device());
    desk.start_for_two("11-15");
    tablet.restore(desk.backed_up());
    tablet.start_for_two("9-14");
    tablet.until(|session| !session.is_backing_up_or_restoring());
    assert_eq!((tablet.moves(), tablet.listed_games().len()), (vec!["9-14".to_owned()], 1));
    assert_eq!(desk.take_from(&mut tablet), "Restored 1 game.");
    assert_eq!((desk.moves(), desk.listed_games().len()), (vec!["11-15".to_owned()], 1));
}

#[test]
fn settings_fill_in_what_was_never_chosen_and_nothing_of_the_device_travels() {
    let (mut desk, mut tablet) = (new_device(), new_device());
    let keen = Opponent::Level(Level::Keen);
    desk.start(desk.matchup().against(Rival::Computer(keen)));
    (desk.settings.theme, desk.settings.muted, desk.settings.look.high_contrast) = (Theme::Dark, true, true);
    (desk.settings.zoom, desk.settings.window, desk.settings.own_file_chooser) = (200.into(), Some([9.0, 9.0]), true);
    desk.settings.remember_file("/private/games.pdn".into());
    tablet.settings.theme = Theme::Light;
    let backup = desk.backed_up();
    assert!(!read(&backup).contains("private"));
    assert_eq!(tablet.restored(&backup), "Restored the settings.");
    let settings = &tablet.settings;
    assert_eq!((settings.theme, settings.muted, settings.look.high_contrast), (Theme::Light, true, true));
    assert_eq!((settings.zoom, settings.window, settings.own_file_chooser), (Zoom::ACTUAL_SIZE, None, false));
    assert_eq!(tablet.play.game().opponent(), Some(keen));

    tablet.settings.muted = false;
    assert_eq!((tablet.restored(&backup), tablet.settings.muted), (NOTHING.into(), false));
}

#[test]
fn a_draft_travels_without_its_file_and_waits_behind_the_players_own() {
    let (home, file) = (new_folder(), new_folder().join("club.pdn"));
    let (mut desk, mut tablet) = (new_device(), open(Some(&home)));
    for (session, note) in [(&mut desk, "theirs"), (&mut tablet, "mine")] {
        session.study_text("1. 11-15");
        session.study.game.edit(|record, _| record.set_comment(NodeId::ROOT, note));
    }
    desk.study.restore(store::Draft { meant_for: Some(file), ..desk.study.draft().unwrap() });
    let backup = desk.backed_up();
    assert!(!read(&backup).contains("club"));
    assert!(tablet.restored(&backup).starts_with("Restored unsaved work in Study. The work in Study opens at a later"));
    assert_eq!(tablet.restored(&backup), NOTHING);
    tablet.close();
    let windows = [open(Some(&home)), open(Some(&home))];
    assert_eq!(windows.each_ref().map(|window| window.study.game.record().comment(NodeId::ROOT)), ["mine", "theirs"]);

    let mut busy = new_device();
    busy.study_text("1. 11-15");
    busy.restore(backup.clone());
    busy.study.game.edit(|record, _| record.set_comment(NodeId::ROOT, "mine"));
    busy.until(|session| !session.is_backing_up_or_restoring());
    assert_eq!((busy.restored(&backup).as_str(), busy.study.game.record().comment(NodeId::ROOT)), (NOTHING, "mine"));
}

#[test]
fn two_childrens_games_are_never_mixed() {
    let mut session = new_device();
    session.start_for_two("9-14");
    let told = session.restored(&marens_backup());
    assert!(told.ends_with(" for Maren. Maren has been added to the players."), "{told}");
    assert_eq!((session.names(), session.moves().len()), (vec!["First player", "Maren"], 1));
    assert_eq!((session.listed_games().len(), session.standing().0), (0, 0));
    assert_eq!(session.restored(&marens_backup()), "There was nothing new for Maren in that backup.");

    let unnamed = session.backed_up();
    session.play_as("Maren");
    session.set_game(GameKind::Checkers);
    assert_eq!((session.moves().len(), session.standing().0, session.study.game.is_edited()), (7, 2, true));
    assert_eq!(session.restored(&unnamed), "There was nothing new for First player in that backup.");
}

#[test]
fn a_player_who_took_a_name_on_another_device_is_known_by_their_games() {
    let (mut desk, mut tablet) = (new_device(), new_device());
    desk.start_for_two("11-15");
    tablet.take_from(&mut desk);
    let first = tablet.player_list.as_ref().unwrap().present().unwrap().clone();
    tablet.change_players(|player_list| _ = player_list.rename(&first, "../Kea: \"K\"").unwrap());
    assert!(tablet.backup_name().starts_with("Kea-K-2027-"));
    desk.take_from(&mut tablet);
    assert_eq!(desk.names(), ["../Kea: \"K\""]);
}

#[test]
fn a_backup_holds_what_could_not_be_saved() {
    let home = new_folder();
    let mut session = open(Some(&home));
    let _ = obstruct(&home);
    write(home.join("games"), "in the way");
    session.lose_a_game();
    session.new_game();
    work(&mut session);
    assert!(!session.flush());
    let mut rescued = new_device();
    let told = rescued.take_from(&mut session);
    assert_eq!(told, "Restored 2 games, 1 lesson or puzzle, unsaved work in Study, and the settings.");
    assert_eq!((rescued.moves(), rescued.standing()), (session.moves(), session.standing()));
    assert_eq!((rescued.settings.theme, rescued.study.game.record().comment(NodeId::ROOT)), (Theme::Dark, "mine"));
}

#[test]
fn a_restore_that_cannot_write_says_so_and_the_next_one_finishes_it() {
    let home = new_folder();
    let mut session = open(Some(&home));
    write(home.join("games"), "in the way");
    assert!(session.restored(&marens_backup()).ends_with("Restore it again for the rest."));
    files().remove(&home.join("games")).unwrap();
    assert_eq!(session.restored(&marens_backup()), "Restored 5 games and unsaved work in Study.");
}

#[test]
fn bad_input_changes_nothing_and_a_backup_replaces_only_a_backup() {
    let (home, path) = (copy_of(&released_home("b27cb01")), new_folder().join("games.pdn"));
    let mut session = open(Some(&home));
    assert!(session.flush());
    let before = snapshot(&home);
    write(&path, read(marens_backup()).replace("keep this note", "keep that note"));
    assert!(session.restored(&path).contains("it is damaged at line"));
    assert!(snapshot(&home) == before);

    write(&path, "1. 11-15 *");
    session.back_up(path.clone());
    session.until(|session| !session.is_backing_up_or_restoring());
    assert!(session.last_notice().contains("is not a Leapstone backup") && read(&path) == "1. 11-15 *");

    let mut homeless = open(None);
    homeless.restore(marens_backup());
    homeless.until(|session| !session.is_backing_up_or_restoring());
    assert!(homeless.last_notice().starts_with("Leapstone has no folder"));
}
