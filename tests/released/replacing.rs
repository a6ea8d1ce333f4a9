//! What the commands that write a file do with one that is already there.

use std::fs;

use crate::console::run;

#[test]
fn a_command_replaces_its_own_kind_of_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let [source, games, out] = ["a.pdn", "games", "out.svg"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&source, "1. 11-15 *").unwrap();
    let konane = "--game konane --size 4x4";
    let call = |command: &str, path: &str| {
        let words = command.split(' ').map(|word| match word {
            "SOURCE" => &source,
            "GAMES" => &games,
            other => other,
        });
        run(&words.chain([path]).collect::<Vec<_>>(), "")
    };
    let commands = [
        format!("self-play {konane} --removal any --games 5 --nodes 20 --out"),
        format!("prove {konane} --hash 16 --out"),
        format!("prove {konane} --hash 16 --checkpoint"),
        format!("grow-book {konane} --positions 2 --nodes 64"),
        format!("diagram {konane} --out"),
        "train GAMES --epochs 1 --out".to_owned(),
        "review SOURCE --out".to_owned(),
    ];
    assert_eq!(call(&commands[0], &games).0, Some(0));
    let made = commands.each_ref().map(|command| {
        for _ in 0..2 {
            assert_eq!(call(command, &out).0, Some(0), "{command}");
        }
        let bytes = fs::read(&out).unwrap();
        fs::remove_file(&out).unwrap();
        bytes
    });
    for (command, own) in commands.iter().zip(&made) {
        for other in made.iter().filter(|other| *other != own).map(Vec::as_slice).chain([&b"Dear all,"[..]]) {
            fs::write(&out, other).unwrap();
            let (status, printed, said) = call(command, &out);
            assert!(status == Some(1) && printed.is_empty() && said.contains("out.svg"), "{command}: {said}");
            assert_eq!(fs::read(&out).unwrap(), other, "{command}");
        }
    }
}
