//! Saves that meet a virus scanner, a network share or a kill.

use std::process::Command;

use tempfile::TempDir;

use super::calls::Call;
use super::calls::faults::{self, HELD, TRIES};
use super::*;

fn home() -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path().join("leapstone"));
    (home, folders)
}

/// A folder with one file in it, which holds `old`.
fn users_file() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pdn");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

/// What the file holds, and how many others lie beside it.
fn state(path: &Path) -> (String, usize) {
    (fs::read_to_string(path).unwrap(), fs::read_dir(path.parent().unwrap()).unwrap().count() - 1)
}

#[test]
fn a_rename_or_a_removal_that_is_held_up_is_tried_again() {
    for code in HELD {
        let (_folder, path) = users_file();
        faults::fail(Call::Rename, *code, 3);
        Disk::default().write(&path, b"new").unwrap();
        assert_eq!(state(&path), ("new".into(), 0));
        faults::fail(Call::Remove, *code, 3);
        atomic::remove(&path).unwrap();
        assert_eq!((path.exists(), faults::left()), (false, 0));
    }
}

#[test]
fn a_file_that_is_never_let_go_is_left_as_it_was() {
    let (_folder, path) = users_file();
    faults::fail(Call::Rename, HELD[0], TRIES + 1);
    faults::fail(Call::Remove, HELD[0], 1);
    assert_eq!(Disk::default().write(&path, b"new").unwrap_err().raw_os_error(), Some(HELD[0]));
    assert_eq!((state(&path), faults::left()), (("old".into(), 0), 1));
}

#[test]
fn any_other_failure_is_told_at_once() {
    for call in [Call::Rename, Call::FullSync] {
        let (_folder, path) = users_file();
        faults::before(call, || Err(std::io::ErrorKind::StorageFull.into()));
        assert_eq!(Disk::default().write(&path, b"new").unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(state(&path), ("old".into(), 0));
    }
}

#[cfg(unix)]
#[test]
fn a_share_that_refuses_a_full_sync_gets_a_plain_one() {
    use rustix::io::Errno;
    for (plain, expected) in [(Some(Errno::IO), "old"), (Some(Errno::NOTSUP), "new"), (None, "new")] {
        let (_folder, path) = users_file();
        faults::fail(Call::FullSync, Errno::NOTSUP.raw_os_error(), 1);
        faults::before(Call::Sync, move || plain.map_or(Ok(()), |code| Err(code.into())));
        assert_eq!(Disk::default().write(&path, b"new").is_ok(), expected == "new");
        assert_eq!((state(&path), faults::left()), ((expected.into(), 0), 0));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn on_linux_a_users_file_has_no_name_until_it_is_written() {
    let (_folder, path) = users_file();
    let watched = path.clone();
    faults::before(Call::FullSync, move || {
        assert_eq!(state(&watched), ("old".into(), 0));
        Ok(())
    });
    Disk::default().write(&path, b"new").unwrap();
    assert_eq!((state(&path), faults::left()), (("new".into(), 0), 0));
}

const HOME: &str = "LEAPSTONE_FAULT_TEST_HOME";
const FILE: &str = "LEAPSTONE_FAULT_TEST_FILE";

#[test]
#[ignore = "this is the process that dies in the next test"]
fn die_before_the_rename() {
    let Some((home, path)) = std::env::var_os(HOME).zip(std::env::var_os(FILE)) else { return };
    faults::before(Call::Rename, || std::process::exit(9));
    Disk::noting_writes(Folders::under(home)).write(path.as_ref(), b"new").unwrap();
}

#[test]
fn what_a_killed_save_leaves_is_cleared_at_the_next_launch_or_save() {
    let nexts: [fn(Leftovers, &Path); 2] =
        [|leftovers, _| leftovers.clear(), |leftovers, path| drop(leftovers.note_save(path).unwrap())];
    for next in nexts {
        let ((_home, folders), (_folder, path)) = (home(), users_file());
        let ending = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "storage::disk::tests::die_before_the_rename", "--ignored"])
            .envs([(HOME, &folders.data), (FILE, &path)])
            .output();
        assert_eq!((ending.unwrap().status.code(), state(&path)), (Some(9), ("old".into(), 1)));
        next(Leftovers::of(&folders), &path);
        assert_eq!(state(&path), ("old".into(), 0));
        assert_eq!(fs::read_dir(folders.data.join("saving")).unwrap().count(), 0);
    }
}

#[test]
fn a_launch_leaves_another_windows_save_alone() {
    let ((_home, folders), (_folder, path)) = (home(), users_file());
    let leftovers = Leftovers::of(&folders);
    let _note = leftovers.note_save(&path).unwrap();
    faults::before(Call::Rename, move || {
        leftovers.clear();
        Ok(())
    });
    Disk::default().write(&path, b"new").unwrap();
    assert_eq!((state(&path), faults::left()), (("new".into(), 0), 0));
}
