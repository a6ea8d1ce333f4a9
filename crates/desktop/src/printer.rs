//! Printing, by way of the system's browser.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use app::common::Notices;
use ui::Printer;

pub struct BrowserPrinter {
    folder: PathBuf,
    /// A browser may still be reading the last page, so each has its own file. The next launch writes over them.
    printed: AtomicUsize,
}

impl BrowserPrinter {
    pub fn new(folder: PathBuf) -> BrowserPrinter {
        BrowserPrinter { folder, printed: AtomicUsize::new(0) }
    }
}

impl Printer for BrowserPrinter {
    fn print(&self, page: String, notices: &Notices) {
        let number = self.printed.fetch_add(1, Ordering::Relaxed) + 1;
        let (folder, path, told) =
            (self.folder.clone(), self.folder.join(format!("page-{number}.html")), notices.clone());
        // Opening can last for as long as the browser runs.
        let open = move || {
            let place = path.display();
            if let Err(error) =
                fs::create_dir_all(folder).and_then(|()| fs::write(&path, export::asking_to_print(&page)))
            {
                told.warn(format!("Could not print, because {place} could not be written: {error}."));
            } else if open::that(&path).is_err() {
                told.warn(format!("No browser could be started. To print, open {place} in one."));
            }
        };
        match thread::Builder::new().name("printer".into()).spawn(open) {
            Ok(_) => notices.tell("The page opens in your browser, ready to print."),
            Err(error) => notices.warn(format!("Could not print: {error}.")),
        }
    }
}
