//! The system's dialogs for opening and saving.

use std::time::{Duration, Instant};

use egui::os::OperatingSystem;
use rfd::FileDialog;
use ui::{FileAnswer, FileDialogs, FileRequest};

/// A system with no dialog answers as if it had been cancelled, only sooner than any person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// It holds what each dialog starts as: one that belongs to the window.
pub struct SystemDialogs(pub FileDialog);

impl FileDialogs for SystemDialogs {
    fn ask(&self, request: FileRequest, answer: FileAnswer) {
        let dialog = self.0.clone().set_title(request.title).set_directory(&request.folder);
        let filters = filters(&request, OperatingSystem::from_target_os());
        let dialog = filters.iter().fold(dialog, |dialog, (name, patterns)| dialog.add_filter(name, patterns));
        // The dialog blocks its thread.
        let _ = std::thread::Builder::new().name("file dialog".into()).spawn(move || {
            let start = Instant::now();
            let path = match request.new_name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            if path.is_some() || start.elapsed() > QUICKEST_CANCEL {
                answer(path);
            }
        });
    }
}

/// The names and patterns of the dialog's filters.
fn filters(request: &FileRequest, os: OperatingSystem) -> Vec<(String, Vec<String>)> {
    // Patterns on Linux are globs, which tell GAMES.PDN from games.pdn.
    let either_case = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    let pattern = |extension: &str| match os {
        OperatingSystem::Nix => extension.chars().map(either_case).collect(),
        _ => extension.to_owned(),
    };
    match request.new_name.as_ref().and_then(|name| name.rsplit_once('.')) {
        // Windows adds an extension only if it is given a filter.
        Some((_, extension)) => vec![(extension.to_uppercase(), vec![pattern(extension)])],
        // A Mac has no list of filters to choose from, and greys out whatever none of them names.
        None if os == OperatingSystem::Mac => Vec::new(),
        None => {
            let wanted = request.extensions.iter().map(|extension| pattern(extension)).collect();
            vec![("Leapstone's files".into(), wanted), ("All files".into(), vec!["*".into()])]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_dialog_can_reach_a_file_of_any_name() {
        let open =
            FileRequest { title: "", folder: "".into(), new_name: None, extensions: vec!["pdn".into(), "txt".into()] };
        let patterns = |os| Vec::from_iter(filters(&open, os).into_iter().flat_map(|filter| filter.1));
        assert_eq!(patterns(OperatingSystem::Nix), ["[pP][dD][nN]", "[tT][xX][tT]", "*"]);
        assert_eq!(patterns(OperatingSystem::Windows), ["pdn", "txt", "*"]);
        assert!(patterns(OperatingSystem::Mac).is_empty());
        let save = FileRequest { new_name: Some("games.pdn".into()), ..open };
        assert_eq!(filters(&save, OperatingSystem::Windows), [("PDN".into(), vec!["pdn".into()])]);
    }
}
