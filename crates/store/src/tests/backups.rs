//! A backup's file, as it may come back.

use std::fs;

use testing::{released_backup, released_home};

use super::*;
use crate::progress::Progress;

fn sample() -> String {
    fs::read_to_string(released_backup(1)).unwrap()
}

/// What the player is told, on a new device.
fn restored(bytes: impl AsRef<[u8]>) -> String {
    let files: platform::Files = std::sync::Arc::new(platform::Memory::default());
    let (path, home) = (std::path::absolute("/backup").unwrap(), std::path::absolute("/home").unwrap());
    files.write(&path, bytes.as_ref()).unwrap();
    let restored = Backup::read(&files, &path).and_then(|backup| backup.restore(&files, &Folders::under(home), None));
    restored.map_or_else(|trouble| trouble.to_string(), |restored| restored.to_string())
}

fn with_parts(parts: &[String]) -> String {
    let lines = parts.iter().map(|part| part.replace('\n', ""));
    let lines: String = lines.map(|part| format!("{:08x} {part}\n", crc32fast::hash(part.as_bytes()))).collect();
    format!("leapstone-backup 1\n{lines}end {}\n", parts.len())
}

#[test]
fn a_backup_reads_the_same_after_mail_and_editors() {
    let text = sample();
    let utf_16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = ["\r\n", "\r", " \n\n"].map(|end| format!("\u{feff}{}", text.replace('\n', end)).into_bytes());
    assert!(restored(&text).starts_with("Restored 5 games"));
    for form in forms.into_iter().chain([utf_16, text.trim().into()]) {
        assert_eq!((FileKind::of(&form), restored(&form)), (Some(FileKind::Backup), restored(&text)));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let text = sample();
    let third_line = text.lines().nth(2).unwrap();
    for (bytes, cause) in [
        (String::new(), "not a Leapstone backup"),
        ("1. 11-15 *".into(), "not a Leapstone backup"),
        (text.replace("backup 1", "backup 2"), "newer version"),
        (with_parts(&["progress (version:99,data:[])".into()]), "newer version"),
        (text[..text.len() / 2].into(), "cut short"),
        (text.replace("(\"Maren\")", "(\"Karen\")"), "damaged at line 2"),
        (text.replace(third_line, ""), "parts where there should be"),
        (with_parts(&["game (version:2,data:())".into()]), "damaged at line 2"),
        (with_parts(&["name (version:1,data:(\" \"))".into()]), "damaged at line 2"),
    ] {
        let told = restored(bytes);
        assert!(told.contains(cause) && told.ends_with("Nothing has been changed."), "{told}");
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large");
    assert!(Backup::read(&disk(), &path).unwrap_err().to_string().contains("no such file"));
    fs::write(&path, text).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_len(record::MAX_FILE_BYTES + 1).unwrap();
    assert!(Backup::read(&disk(), &path).unwrap_err().to_string().contains("larger than 256 MB"));
    assert!(matches!(save_games(&disk(), &path, []), Err(Trouble::OtherKind { .. })));
}

#[test]
fn no_cut_and_no_changed_byte_goes_unnoticed() {
    let bytes = sample().trim().as_bytes().to_vec();
    for at in (0..bytes.len()).step_by(97).chain(bytes.len() - 9..bytes.len()) {
        let mut changed = bytes.clone();
        changed[at] ^= 0x40;
        assert!([&bytes[..at], &changed].iter().all(|bad| restored(bad).starts_with("Could not restore")), "{at}");
    }
}

#[test]
fn parts_of_older_versions_are_upgraded() {
    let progress = fs::read_to_string(released_home("b27cb01").join("progress.ron")).unwrap();
    let parts = [format!("game {}", include_str!("play-v1.ron")), format!("progress {progress}")];
    assert_eq!(restored(with_parts(&parts)), "Restored 1 game and 2 lessons and puzzles.");
}

#[test]
fn totals_of_version_1_on_both_sides_are_both_kept() {
    let read = |totals: &str| -> Progress {
        let file = format!("(version: 1, data: (games: {{Checkers: ({totals})}}))");
        versioned::from_bytes(file.as_bytes()).ok().unwrap()
    };
    let one = read("lessons: [\"a\"], solved: [1], tried: [2, 1], skill: 1.0");
    let other = read("lessons: [\"b\"], solved: [3], tried: [3, 2, 4], skill: 2.0");
    let both = read("lessons: [\"a\", \"b\"], solved: [1, 3], tried: [3, 2, 4, 1], skill: 2.0");
    for (own, theirs) in [(&one, &other), (&other, &one), (&both, &one), (&other, &both)] {
        let mut merged = own.clone();
        merged.merge(theirs);
        assert_eq!(merged, both);
    }
}
