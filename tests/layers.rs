//! No folder of the source imports one that imports it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Folder = Vec<String>;

/// Each file's folder and module path, with its text. Tests may import anything, so they are left out.
fn sources(path: &Path, folder: &Folder, found: &mut Vec<(Folder, Folder, String)>) {
    for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let module = if name == "mod" { folder.clone() } else { [&folder[..], std::slice::from_ref(&name)].concat() };
        if name == "tests" {
        } else if entry.is_dir() {
            sources(&entry, &module, found);
        } else if entry.extension().is_some_and(|extension| extension == "rs") {
            found.push((folder.clone(), module, fs::read_to_string(&entry).unwrap()));
        }
    }
}

/// The paths that a file's `use` lines name, from the crate's root.
fn imports(module: &Folder, text: &str) -> Vec<Folder> {
    let uses = text.lines().filter_map(|line| line.strip_prefix("use ").or_else(|| line.strip_prefix("pub use ")));
    let mut paths = Vec::new();
    for line in uses {
        let (stem, list) =
            line.trim_end_matches([';', '}']).split_once('{').unwrap_or((line.trim_end_matches(';'), ""));
        for whole in list.split(',').map(|last| format!("{stem}{}", last.trim())) {
            let mut path = module.clone();
            for part in whole.split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(part.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

#[test]
fn no_folder_imports_one_that_imports_it() {
    let mut files = Vec::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut files);
    // A folder counts with all that is in it, so an import joins the two folders at which the paths part.
    let folders: BTreeSet<&Folder> = files.iter().map(|(folder, ..)| folder).collect();
    let mut imported: BTreeMap<Folder, BTreeSet<Folder>> = BTreeMap::new();
    for (folder, module, text) in &files {
        for path in imports(module, text) {
            let shared = folder.iter().zip(&path).take_while(|(ours, theirs)| ours == theirs).count();
            let target = path.get(..=shared).map(<[String]>::to_vec).filter(|target| folders.contains(target));
            let source = folder.get(..=shared).unwrap_or(folder).to_vec();
            let target = target.unwrap_or_else(|| folder[..shared].to_vec());
            // The engine's folders may name the files beside them, which hold the vocabulary of both games.
            let is_strict = folder.first().is_none_or(|top| top != "engine");
            if source != target && !target.is_empty() && (is_strict || source.len() == target.len()) {
                imported.entry(source).or_default().insert(target);
            }
        }
    }
    assert!(imported[&vec!["ui".to_owned()]].contains(&vec!["session".to_owned()]));
    // Whatever is in no circle can be peeled away, from the bottom up.
    while let Some(leaf) = imported.iter().find(|(_, all)| all.iter().all(|one| !imported.contains_key(one))) {
        imported.remove(&leaf.0.clone());
    }
    assert_eq!(imported, BTreeMap::new());
}
