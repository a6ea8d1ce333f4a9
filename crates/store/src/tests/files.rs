use std::fs;

use record::Collection;
use rules::Stop;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Size(u32);

impl Stored for Size {
    const VERSION: u32 = 2;
}

#[test]
fn a_value_comes_back_and_so_does_an_older_one() {
    let (_home, folders) = home();
    let path = folders.settings.join("size.ron");
    assert_eq!(load::<Size>(&disk(), &path), Ok(None));
    save(&disk(), &path, &Size(3)).unwrap();
    assert_eq!(load(&disk(), &path), Ok(Some(Size(3))));
    fs::write(&path, "\u{feff}(version: 1,\r\ndata: (4))").unwrap();
    assert_eq!(load(&disk(), &path), Ok(Some(Size(4))));
    assert_eq!(fs::read_dir(&folders.settings).unwrap().count(), 1);
}

#[test]
fn each_damaged_file_is_set_aside_whether_found_in_loading_or_in_saving() {
    let (home, _) = home();
    let path = home.path().join("size.ron");
    let damages: [&[u8]; 4] = [b"", b"(version: 2, da", b"\xFF\0\0", b"(version: 2, data: \"x\")"];
    let set_aside = damages.iter().enumerate().map(|(index, damage)| {
        fs::write(&path, damage).unwrap();
        let trouble = if index < 2 {
            load::<Size>(&disk(), &path).unwrap_err()
        } else {
            save(&disk(), &path, &Size(1)).unwrap_err()
        };
        let Trouble::SetAside { kept_as, .. } = &trouble else { panic!("{trouble}") };
        assert!(trouble.to_string().contains(kept_as.to_str().unwrap()));
        kept_as.clone()
    });
    let set_aside: Vec<_> = set_aside.collect();
    assert_eq!(set_aside.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>(), damages);
    assert_eq!(load(&disk(), &path), Ok(Some(Size(1))));
}

#[test]
fn a_newer_file_is_never_touched() {
    let (home, _) = home();
    let (path, newer) = (home.path().join("size.ron"), "(version: 3, data: <not ron as we know it>");
    fs::write(&path, newer).unwrap();
    assert_eq!(load::<Size>(&disk(), &path), Err(Trouble::Newer { path: path.clone() }));
    assert_eq!(save(&disk(), &path, &Size(1)), Err(Trouble::Newer { path: path.clone() }));
    assert_eq!(fs::read_to_string(&path).unwrap(), newer);
}

#[test]
fn a_game_is_saved_back_unless_the_file_has_changed() {
    let (home, _) = home();
    let path = home.path().join("club.pdn");
    let (first, second) = (new_play(GameKind::Checkers, "11-15").record, new_play(GameKind::Konane, "d5").record);
    save_games(&disk(), &path, [&first, &first]).unwrap();
    let open = || Collection::open(&path, &Stop::new(), |_| {}).unwrap();
    let opened = open();
    let saved = save_back(&disk(), &path, &opened, 1, &second).unwrap();
    assert!(
        save_back(&disk(), &path, &opened, 0, &second).unwrap_err().to_string().contains("changed since it was opened")
    );
    assert_eq!([0, 1].map(|index| open().game(index).unwrap().record.unwrap()), [first, second.clone()]);
    save_back(&disk(), &path, &saved, 0, &second).unwrap();
}

#[test]
fn a_collection_is_replaced_only_by_one_that_has_all_its_games() {
    let (home, _) = home();
    let path = home.path().join("club.pdn");
    let [one, two, three] = ["11-15", "9-14", "10-14"].map(|opening| new_play(GameKind::Checkers, opening).record);
    for replaceable in ["", "\u{feff}\r\n", "1. 12-16 *"] {
        fs::write(&path, replaceable).unwrap();
        save_games(&disk(), &path, [&one, &two]).unwrap();
    }
    save_games(&disk(), &path, [&three, &two, &one]).unwrap();
    let ours = fs::read_to_string(&path).unwrap();
    for collection in [ours.as_str(), "1. 11-15 *\n\n1. 9-14 1-32 *", "1. 33-29 20-25 *\n\n1. 34-30 *"] {
        fs::write(&path, collection).unwrap();
        assert_eq!(save_games(&disk(), &path, [&one, &two]), Err(Trouble::WouldLoseGames { path: path.clone() }));
        assert_eq!(fs::read_to_string(&path).unwrap(), collection);
    }
}

#[test]
fn a_file_is_replaced_only_by_one_of_its_own_kind() {
    let (home, _) = home();
    let (path, game) = (home.path().join("any.name"), new_play(GameKind::Checkers, "11-15").record);
    let files: [(Option<FileKind>, &[u8]); 9] = [
        (Some(FileKind::Games), b"1. 12-16 *"),
        (Some(FileKind::Page), b"<!DOCTYPE html>\n<svg></svg> 1. 12-16 *"),
        (Some(FileKind::Png), b"\x89PNG\r\n\x1a\n\0\0\0\0"),
        (Some(FileKind::Svg), b"\xEF\xBB\xBF<?xml version=\"1.0\"?>\n<svg/>"),
        (None, b"a shopping list"),
        (None, b"Dear all, see pages 3-5."),
        (None, b"%PDF-1.4 11-15"),
        (None, b"(\n    version: 2,\n    data: (record: \"1. 12-16 *\"))"),
        (None, b"leapstone-proof 1 ()\n"),
    ];
    for (held, bytes) in files {
        for kind in [FileKind::Games, FileKind::Page, FileKind::Png, FileKind::Svg] {
            fs::write(&path, bytes).unwrap();
            let saved = if kind == FileKind::Games {
                save_games(&disk(), &path, [&game])
            } else {
                save_bytes(&disk(), &path, kind, b"new")
            };
            let is_replaced = fs::read(&path).unwrap() != bytes;
            assert_eq!([saved.is_ok(), is_replaced], [held == Some(kind); 2], "{kind:?} over {}", bytes.escape_ascii());
        }
    }
    fs::write(&path, files[1].1).unwrap();
    assert!(
        add_games(&disk(), &path, &[game])
            .unwrap_err()
            .to_string()
            .contains("is not a file of checkers or Kōnane games")
    );
}

#[cfg(unix)]
#[test]
fn saving_respects_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (home, _) = home();
    let (path, link) = (home.path().join("club.pdn"), home.path().join("link.pdn"));
    let game = new_play(GameKind::Checkers, "11-15").record;
    fs::write(&path, "1. 12-16 *").unwrap();
    symlink(&path, &link).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(save_games(&disk(), &link, [&game]).unwrap_err().to_string().contains("read-only"));
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    save_games(&disk(), &link, [&game]).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), game.to_string());
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn windows_that_save_at_the_same_moment_lose_none_of_each_others_progress() {
    let (_home, folders) = home();
    let open = || PlayerStore::open(&disk(), &Roster::read(&disk(), &folders, &mut Vec::new()).first).unwrap();
    let save_lessons = |window: u32| {
        let (mut store, _) = open();
        for lesson in 0..10 {
            let mut news = progress::Progress::default();
            news.add(GameKind::Checkers, progress::Event::Lesson(format!("{window}-{lesson}")), jiff::Timestamp::now());
            store.apply(Change::Progress(news)).unwrap();
            assert_eq!(store.flush(), []);
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|window| _ = scope.spawn(move || save_lessons(window))));
    assert_eq!(open().1.progress.of(GameKind::Checkers).events().count(), 40);
}
