use record::NodeId;
use rules::GameKind::{Checkers, Konane};
use rules::{BoardSize, Removal, Rules};
use store::settings::{Labels, Matchup, Opening, Speed, Theme};

use super::*;
use crate::learn::Activity;

#[test]
fn both_games_come_back_with_their_history_without_a_clean_exit() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.exchange();
    session.exchange();
    let checkers = session.moves();
    session.play.undo();
    session.set_game(Konane);
    session.exchange();
    let konane = session.moves();
    drop(session);

    let mut session = open(Some(&home));
    assert_eq!((session.play.game().kind(), session.moves()), (Konane, konane));
    session.set_game(Checkers);
    session.play.redo();
    assert_eq!(session.moves(), checkers);
    assert_eq!(session.notices.all(), []);
}

#[test]
fn settings_are_saved_when_the_window_closes() {
    let home = new_folder();
    let mut session = open(Some(&home));
    (session.settings.theme, session.settings.window) = (Theme::Dark, Some([800.0, 600.0]));
    session.close();
    assert_eq!(open(Some(&home)).settings, session.settings);
}

#[test]
fn settings_of_version_1_open() {
    let home = new_folder();
    write(home.join("settings.ron"), include_str!("settings-1.ron"));
    let session = open(Some(&home));
    let rules = Rules::Konane { size: BoardSize::new(14, 17).unwrap(), removal: Removal::Any };
    assert_eq!(
        session.matchup(),
        Matchup { rules, opponent: None, side: None, opening: Opening::Free, is_matched: false, is_by_link: false }
    );
    let settings = &session.settings;
    assert_eq!(settings.matchup(Checkers).opening, Opening::Ballot(2));
    assert_eq!((settings.look.labels, settings.look.speed, settings.look.flipped), (Labels::None, Speed::Fast, true));
    assert_eq!((settings.theme, settings.threads.get(), settings.window), (Theme::Dark, 2, Some([800.0, 600.0])));
    assert_eq!((settings.look.high_contrast, settings.zoom.factor(), settings.muted), (true, 1.25, true));
}

#[test]
fn damaged_settings_are_set_aside_and_the_player_is_told_where() {
    let home = new_folder();
    write(home.join("settings.ron"), "(version: 1, data: (gam");
    let session = open(Some(&home));
    assert!(session.notices.all()[0].text.contains("settings.ron.damaged-1"), "{:?}", session.notices.all());
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let home = new_folder();
    write(home.join("playing"), "in the way");
    let mut session = open(Some(&home));
    session.exchange();
    assert!(!session.flush());
    let [warning] = &session.notices.all()[..] else { panic!("{:?}", session.notices.all()) };
    assert!(warning.is_warning && warning.text.starts_with("Could not save"));
    session.notices.dismiss(warning);
    session.exchange();
    session.flush();
    assert_eq!((session.moves().len(), session.notices.all()), (5, vec![]));
}

#[test]
fn my_games_has_what_was_finished_or_left_and_nothing_that_was_never_begun() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.await_reply();
    session.new_game();
    assert_eq!(session.listed_games().len(), 0);

    session.exchange();
    let left = session.moves();
    session.new_game();
    session.exchange();
    session.play.resign();
    let games = session.listed_games();
    assert_eq!(games.len(), 2);
    let record = session.play.career().standings[0];
    assert_eq!((record.opponent, record.wins, record.losses), (EASY, 0, 1));

    session.resume(games.iter().find(|kept| kept.summary().ending.is_none()).unwrap());
    assert_eq!(session.moves(), left);
    let [finished] = &session.listed_games()[..] else { panic!("the resumed game is still listed") };
    session.persistence.move_to(store::Shelf::Bin, finished);
    assert_eq!(session.listed_games().len(), 0);
}

/// Puts a file where each of these folders or files should be, or a folder where a file should.
pub(super) fn obstruct(home: &Path) -> impl FnOnce() {
    let (folders, own_files) = (
        ["playing", "studying"].map(|name| home.join(name)),
        ["settings.ron", "progress.ron"].map(|name| home.join(name)),
    );
    folders.iter().for_each(|path| write(path, "in the way"));
    own_files.iter().for_each(|path| files().make_folder(path).unwrap());
    move || folders.iter().chain(&own_files).for_each(|path| files().remove_folder(path).unwrap())
}

/// Changes one of everything that is stored.
pub(super) fn work(session: &mut Session) {
    session.exchange();
    session.settings.theme = Theme::Dark;
    session.learn.start(Activity::Puzzles(None));
    session.learn.drill_mut().unwrap().ask_hint();
    session.learn.go_on();
    session.study_text("1. 11-15");
    session.study.game.edit(|record, at| record.set_comment(at, "mine"));
}

#[test]
fn every_failed_save_stays_owed_and_is_made_on_a_timer_or_at_quit() {
    for waits_for_timer in [true, false] {
        let home = new_folder();
        let mut session = open(Some(&home));
        let clear = obstruct(&home);
        work(&mut session);
        assert!(!session.flush());
        clear();
        if waits_for_timer {
            session
                .until(|session| session.notices.all().iter().any(|notice| notice.text == "Everything is saved now."));
            assert!(session.notices.all().iter().all(|notice| !notice.is_warning), "{:?}", session.notices.all());
        } else {
            session.close();
        }
        let moves = session.moves();
        drop(session);
        let back = open(Some(&home));
        assert_eq!(
            (back.moves(), back.settings.theme, back.learn.achievements().solver.strength.games()),
            (moves, Theme::Dark, 1)
        );
        assert_eq!(back.study.game.record().comment(NodeId::ROOT), "mine");
    }
}

#[test]
fn what_cannot_be_saved_can_be_put_in_another_place() {
    let (home, other) = (new_folder(), new_folder());
    let mut session = open(Some(&home));
    let _stays = obstruct(&home);
    work(&mut session);
    assert!(!session.flush());
    for (path, is_left_unsaved) in [(home.join("playing/unsaved.pdn"), true), (other.join("unsaved.pdn"), false)] {
        session.persistence.rescue(path);
        session.until(|session| session.persistence.has_unsaved().is_some());
        assert_eq!(session.persistence.has_unsaved(), Some(is_left_unsaved));
    }
    assert_eq!(read(other.join("unsaved.pdn")), session.play.game().to_record().to_string());
    for name in ["settings.ron", "progress.ron"] {
        files().rename(&other.join("unsaved").with_extension(name), &other.join(name)).unwrap();
    }
    let back = open(Some(&other));
    assert_eq!((back.settings.theme, back.learn.achievements().solver.strength.games()), (Theme::Dark, 1));
}

#[test]
fn two_windows_keep_each_others_settings() {
    let home = new_folder();
    let (mut first, mut second) = (open(Some(&home)), open(Some(&home)));
    (first.settings.theme, first.settings.look.flipped) = (Theme::Dark, true);
    first.start(Matchup { opponent: None, ..first.matchup() });
    (second.settings.muted, second.settings.look.speed) = (true, Speed::Off);
    second.start(Matchup { side: None, ..second.settings.matchup(Konane) });
    assert!(first.flush() && second.flush());
    first.settings.safety_net = true;
    first.close();
    let both = open(Some(&home)).settings;
    assert_eq!((both.theme, both.look.flipped, both.matchup(Checkers).opponent), (Theme::Dark, true, None));
    assert_eq!((both.muted, both.look.speed, both.matchup(Konane).side), (true, Speed::Off, None));
    assert!(both.safety_net);
}

#[test]
fn a_disk_that_hangs_does_not_hold_up_play() {
    let home = new_folder();
    let mut session = open(Some(&home));
    for minute in 0..6 {
        session.play.make_move(session.play.game().history().position().legal_moves()[0]);
        session.tick(Duration::from_secs(60 * minute));
        session.await_opponents_worker();
    }
    assert!(!files().exists(&home.join("playing")));
    let moves = session.moves();
    drop(session);
    assert_eq!((moves.len(), open(Some(&home)).moves()), (5, moves));
}
