//! Choosing a file: in the system's dialog, or in a plain one of ours where the system has none.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use app::Session;
use app::common::sentence;
use app::jobs::requests::{FolderEntry, ReadFolder};
use app::jobs::{Job, Worker};
use egui::{Button, Context, Key, RichText, ScrollArea, Ui};
use platform::Files;
use store::Backup;

use crate::host::{FileDialogs, FileRequest, Host};
use crate::kit::sheet::{default_button, list_height, sheet};
use crate::kit::theme::{ROW_HEIGHT, bold};
use crate::kit::widgets::{button_in, equal_parts, note, primary, row, text_field, well};

const GAME_EXTENSIONS: [&str; 3] = ["pdn", "konane", "txt"];

/// A folder's folders and game files by name, or why it cannot be read.
type Entries = Result<Vec<FolderEntry>, String>;

pub enum Choice {
    File(PathBuf),
    /// The game is to go at the end of this file, and not in its place.
    AddTo(PathBuf),
    Cancelled,
}

/// What is to be done with the file.
pub enum Use {
    Open,
    /// A backup is opened.
    Restore,
    /// The file is saved under this name, unless the user changes it.
    Save(String),
    /// One game is saved under this name, or added to a file that is already there.
    SaveOrAdd(String),
    /// A collection that is yet to be filled is made under this name.
    Create(String),
    /// Games go at its end. A new file gets this extension.
    Add(&'static str),
    /// A reviewed copy is saved under this name, or carried on if it is there.
    Resume(String),
}

impl Use {
    fn suggested_name(&self) -> &str {
        match self {
            Use::Open | Use::Restore | Use::Add(_) => "",
            Use::Save(name) | Use::SaveOrAdd(name) | Use::Create(name) | Use::Resume(name) => name,
        }
    }

    /// The extension for a name that is typed without one.
    fn extension(&self) -> Option<&str> {
        match self {
            Use::Add(extension) => Some(extension),
            Use::Restore => Some(Backup::EXTENSION),
            _ => Some(self.suggested_name().rsplit_once('.')?.1),
        }
    }

    /// The extensions of the kind of file that is wanted.
    fn extensions(&self) -> Vec<String> {
        let other_kind = self.extension().filter(|extension| !GAME_EXTENSIONS.contains(extension));
        other_kind
            .map_or(GAME_EXTENSIONS.to_vec(), |extension| vec![extension])
            .into_iter()
            .map(str::to_owned)
            .collect()
    }

    fn title(&self) -> &'static str {
        match self {
            Use::Open => "Open a file",
            Use::Restore => "Restore a backup",
            Use::Save(_) | Use::SaveOrAdd(_) => "Save to a file",
            Use::Create(_) => "Name the new collection",
            Use::Add(_) => "Add to a file",
            Use::Resume(_) => "Save the reviewed games to a copy",
        }
    }

    /// Where the file may be new or not, the two ways to ask the system for it, the usual one last. One of its dialogs
    /// cannot name a new file, and the other offers to replace one that is there.
    fn ways(&self) -> Option<[(&'static str, Wanted); 2]> {
        match self {
            Use::Add(_) => Some([("Start a new file…", Wanted::New), ("Choose a file…", Wanted::Existing)]),
            Use::Resume(_) => Some([("Carry on with a copy…", Wanted::Existing), ("Make a new copy…", Wanted::New)]),
            _ => None,
        }
    }
}

/// Which of the system's two dialogs is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wanted {
    Existing,
    New,
}

pub struct Chooser {
    purpose: Use,
    /// `None` for our own dialog.
    dialogs: Option<Arc<dyn FileDialogs>>,
    /// The system's dialog, once it is open.
    asked: Option<(Wanted, Receiver<Option<PathBuf>>)>,
    folder: PathBuf,
    /// `None` until they are needed. They are read in the background, and are empty meanwhile.
    entries: Option<Entries>,
    reading: Option<Job<ReadFolder>>,
    files: Files,
    worker: Worker,
    /// A name in the folder, or a whole path.
    name: String,
}

/// Takes the system's answer to the window, and wakes that whether or not there is one.
struct Courier(Sender<Option<PathBuf>>, Context);

impl Courier {
    fn deliver(self, path: Option<PathBuf>) {
        self.0.send(path).ok();
    }
}

impl Drop for Courier {
    fn drop(&mut self) {
        self.0 = channel().0;
        self.1.request_repaint();
    }
}

impl Chooser {
    pub fn new(
        ctx: &Context,
        session: &Session,
        purpose: Use,
        folder: Option<&Path>,
        dialogs: Option<Arc<dyn FileDialogs>>,
    ) -> Chooser {
        let name = purpose.suggested_name().to_owned();
        let documents =
            || directories::UserDirs::new().map(|user| user.document_dir().unwrap_or(user.home_dir()).to_owned());
        let folder = folder.map(Path::to_owned).or_else(documents).unwrap_or_default();
        let (files, worker) = (session.platform().files.clone(), session.new_worker());
        let mut chooser =
            Chooser { files, worker, purpose, dialogs, asked: None, folder, entries: None, reading: None, name };
        if chooser.purpose.ways().is_none() {
            chooser.ask_system(ctx, if chooser.opens() { Wanted::Existing } else { Wanted::New });
        }
        chooser
    }

    fn ask_system(&mut self, ctx: &Context, wanted: Wanted) {
        let Some(dialogs) = &self.dialogs else { return };
        let name = match &self.purpose {
            Use::Add(extension) => format!("games.{extension}"),
            other => other.suggested_name().to_owned(),
        };
        let request = FileRequest {
            title: self.purpose.title(),
            folder: self.folder.clone(),
            new_name: (wanted == Wanted::New).then_some(name),
            extensions: self.purpose.extensions(),
        };
        let (answer, answered) = channel();
        let courier = Courier(answer, ctx.clone());
        dialogs.ask(request, Box::new(move |path| courier.deliver(path)));
        self.asked = Some((wanted, answered));
    }

    /// Returns the choice, once there is one.
    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        match self.asked.as_ref().map(|(_, answered)| answered.try_recv()) {
            Some(Ok(Some(named))) => {
                let path = self.with_extension(named.clone());
                if path == named || !self.files.exists(&path) {
                    return Some(Choice::File(path));
                }
                // The system's dialog did not ask about replacing this file, so ours does.
                (self.name, self.dialogs, self.asked) = (path.to_string_lossy().into_owned(), None, None);
            }
            Some(Ok(None)) => return Some(Choice::Cancelled),
            Some(Err(TryRecvError::Disconnected)) => (self.dialogs, self.asked) = (None, None),
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        let (mut chosen, title) = (None, self.purpose.title());
        let stays = if let Some([other, usual]) =
            self.purpose.ways().filter(|_| self.dialogs.is_some() && self.asked.is_none())
        {
            sheet(ctx, title, 380.0, |ui| {
                let [left, right] = equal_parts(ui);
                if button_in(ui, left, true, Button::new(other.0)) {
                    self.ask_system(ctx, other.1);
                } else if default_button(ui, right, usual.0) {
                    self.ask_system(ctx, usual.1);
                }
            })
        } else if let Some((wanted, _)) = self.asked {
            sheet(ctx, title, 340.0, |ui| {
                ui.label("Choose the file in the system's dialog.");
                // A browser may refuse to open its dialog, and a page has no folders to show in one of its own.
                if Host::of(ctx).is_page {
                    ui.button("Show the dialog").clicked().then(|| self.ask_system(ctx, wanted));
                } else if ui.button("Choose it here instead").clicked() {
                    (self.dialogs, self.asked) = (None, None);
                }
            })
        } else {
            sheet(ctx, title, 520.0, |ui| chosen = self.browse(ui))
        };
        chosen.or((!stays).then_some(Choice::Cancelled))
    }

    fn opens(&self) -> bool {
        matches!(self.purpose, Use::Open | Use::Restore)
    }

    /// What follows the last dot of "Ana v J.Doe" or "2026.12.25" is no extension, and Open would not list the file.
    fn with_extension(&self, path: PathBuf) -> PathBuf {
        // A game file may have any extension, but a picture or a page is never written over one.
        let wanted = self.purpose.extensions();
        let is_game_file = wanted == GAME_EXTENSIONS && self.files.is_file(&path) && path.extension().is_some();
        match self.purpose.extension() {
            _ if self.opens() && self.files.is_file(&path) => path,
            Some(extension) if !self.files.is_folder(&path) && !is_game_file && !has_extension(&path, &wanted) => {
                path.with_added_extension(extension)
            }
            _ => path,
        }
    }

    fn browse(&mut self, ui: &mut Ui) -> Option<Choice> {
        note(ui, self.folder.display().to_string());
        let mut confirmed = self.list(ui);
        let field = ui
            .add(text_field(&mut self.name).hint_text("A file's name, or its whole path"))
            .accessible_name("File name");
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let path = self.with_extension(self.folder.join(self.name.trim().trim_matches('"')));
        let replaces =
            matches!(self.purpose, Use::Save(_) | Use::SaveOrAdd(_) | Use::Create(_)) && self.files.is_file(&path);
        // Replacing a file takes a click on the button that says so.
        confirmed |=
            !replaces && ui.input(|input| input.key_pressed(Key::Enter)) && (field.has_focus() || field.lost_focus());
        let verb = match () {
            () if self.opens() || self.files.is_folder(&path) && !self.name.is_empty() => "Open",
            () if replaces => "Replace that file",
            () if matches!(self.purpose, Use::Add(_)) => "Add",
            () if self.files.is_file(&path) => "Carry on with it",
            () => "Save",
        };
        let [_, beside, space] = equal_parts(ui);
        if replaces && matches!(self.purpose, Use::SaveOrAdd(_)) {
            let is_replaced = button_in(ui, beside, true, Button::new(verb));
            let is_added = button_in(ui, space, true, primary(ui, "Add to that file"));
            return if is_added { Some(Choice::AddTo(path)) } else { is_replaced.then_some(Choice::File(path)) };
        }
        confirmed |= button_in(ui, space, !self.name.trim().is_empty(), primary(ui, verb));
        if confirmed && self.files.is_folder(&path) {
            self.name.clear();
            self.enter(path);
            return None;
        }
        confirmed.then_some(Choice::File(path))
    }

    /// Returns whether a file to open was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let entries = self.entries.get_or_insert_with(|| {
            self.reading = Some(self.worker.start_quietly(ReadFolder(self.folder.clone())));
            Ok(Vec::new())
        });
        if let Some(read) = Job::finish(&mut self.reading) {
            *entries = read.unwrap_or_else(|failure| Err(sentence(failure)));
            let wanted = self.purpose.extensions();
            let is_listed = |entry: &FolderEntry| entry.is_folder || has_extension(entry.name.as_ref(), &wanted);
            entries.iter_mut().for_each(|entries| entries.retain(is_listed));
        }
        let mut clicked = None;
        well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if row(ui, false, &[(1.0, RichText::new("Up one folder").weak())]).clicked() {
                clicked = Some((true, "..".to_owned(), false));
            }
            let height = list_height(ui, 160.0).min(280.0);
            let area = ScrollArea::vertical()
                .id_salt(&self.folder)
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            match entries {
                Err(reason) => _ = area.show(ui, |ui| ui.colored_label(ui.visuals().warn_fg_color, &*reason)),
                Ok(entries) => {
                    area.show_rows(ui, ROW_HEIGHT - 2.0, entries.len(), |ui, visible| {
                        for FolderEntry { name, is_folder } in &entries[visible] {
                            let text = if *is_folder { bold(format!("{name}/")) } else { RichText::new(name) };
                            let response = row(ui, *name == self.name, &[(1.0, text)]);
                            if response.clicked() {
                                clicked = Some((*is_folder, name.clone(), response.double_clicked()));
                            }
                        }
                    });
                }
            }
        });
        let Some((is_folder, name, twice)) = clicked else { return false };
        if is_folder {
            self.enter(self.folder.join(name));
            return false;
        }
        let is_same = std::mem::replace(&mut self.name, name) == self.name;
        twice && is_same && self.opens()
    }

    fn enter(&mut self, mut folder: PathBuf) {
        if folder.ends_with("..") {
            folder.pop();
            folder.pop();
        }
        (self.folder, self.entries) = (folder, None);
    }
}

fn has_extension(path: &Path, extensions: &[String]) -> bool {
    path.extension()
        .and_then(OsStr::to_str)
        .is_some_and(|found| extensions.iter().any(|known| known.eq_ignore_ascii_case(found)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keeps what it is asked, and answers that there is no dialog.
    #[derive(Default)]
    struct Absent(std::sync::Mutex<Vec<FileRequest>>);

    impl FileDialogs for Absent {
        fn ask(&self, request: FileRequest, _: crate::host::FileAnswer) {
            self.0.lock().unwrap().push(request);
        }
    }

    #[test]
    fn a_file_that_may_be_new_or_not_is_asked_for_either_way() {
        for (purpose, name) in [(Use::Add("pdn"), "games.pdn"), (Use::Resume("copy.pdn".into()), "copy.pdn")] {
            let (ctx, dialogs) = (Context::default(), Arc::new(Absent::default()));
            let mut chooser = Chooser::new(&ctx, &app::testing::open(None), purpose, None, Some(dialogs.clone()));
            assert!(dialogs.0.lock().unwrap().is_empty());
            chooser.purpose.ways().unwrap().into_iter().for_each(|(_, wanted)| chooser.ask_system(&ctx, wanted));
            let mut names = Vec::from_iter(dialogs.0.lock().unwrap().iter().map(|asked| asked.new_name.clone()));
            names.sort();
            assert_eq!(names, [None, Some(name.to_owned())]);
            assert_eq!(chooser.asked.unwrap().1.try_recv(), Err(TryRecvError::Disconnected));
        }
    }
}
