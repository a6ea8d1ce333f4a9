//! Data folders as the releases wrote them.

use std::fs;

use testing::released_home;

use super::*;
use crate::progress::{Event, Progress};

#[test]
fn progress_of_version_1_is_upgraded_as_it_is_read_and_saved_as_version_5() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("progress.ron");
    fs::copy(released_home("b27cb01").join("progress.ron"), &path).unwrap();
    let mut progress: Progress = load(&disk(), &path).unwrap().unwrap();
    let totals = &progress.of(GameKind::Checkers).totals;
    assert_eq!((totals.lessons.len(), &totals.tried[..], totals.skill), (1, &[4025641124][..], 1.25));
    assert_eq!(
        [GameKind::Checkers, GameKind::Konane].map(|kind| progress.of(kind).totals.run.unwrap().length),
        [-1, 1]
    );
    assert!(fs::read_to_string(&path).unwrap().contains("version: 1"), "reading changes nothing");

    progress.add(GameKind::Konane, Event::Lesson("removing".into()), jiff::Timestamp::now());
    save(&disk(), &path, &progress).unwrap();
    assert!(fs::read_to_string(&path).unwrap().contains("version: 6"));
    assert_eq!(load(&disk(), &path), Ok(Some(progress.clone())));
    let saved = fs::read_to_string(&path).unwrap();
    for older in ["version: 2", "version: 3", "version: 4", "version: 5"] {
        fs::write(&path, saved.replace("version: 6", older)).unwrap();
        assert_eq!(load(&disk(), &path), Ok(Some(progress.clone())), "it is the same, with fewer kinds of event");
    }
}

#[test]
fn settings_of_version_4_come_back_to_american_checkers() {
    let stored = b"(version: 4, data: (game: Konane, muted: true))";
    let settings: crate::settings::Settings = crate::versioned::from_bytes(stored).ok().unwrap();
    assert_eq!((settings.game, settings.checkers(), settings.muted), (GameKind::Konane, GameKind::Checkers, true));
}
