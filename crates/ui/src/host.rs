//! What the window needs of whatever it is shown in: a desktop, or a browser's page.

use std::path::PathBuf;
use std::sync::Arc;

use app::common::Notices;
use egui::{Context, Id};
use store::settings::Speed;

/// The default is a desktop.
#[derive(Clone, Default)]
pub struct Host {
    /// `None` where the system has none, so that ours is used.
    pub dialogs: Option<Arc<dyn FileDialogs>>,
    pub printer: Option<Arc<dyn Printer>>,
    /// A page does not quit, sees no folders, has one thread for each search and leaves some keys to its browser.
    pub is_page: bool,
    pub lacks_full_screen: bool,
    /// A page has the clipboard only if its address is a secure one.
    pub lacks_clipboard: bool,
    /// Whether the user has asked the system for less motion.
    pub reduces_motion: bool,
    /// A page's own address, which its links lead to.
    pub site: Option<String>,
    /// Hands a link to the system's list of messengers, where there is one.
    pub send: Option<fn(&str)>,
}

impl Host {
    pub fn of(ctx: &Context) -> Host {
        ctx.data(|data| data.get_temp(Id::unique("host"))).unwrap_or_default()
    }

    /// The speed of animation. The system's wish stands in for the default, but not for a choice.
    pub fn speed(&self, chosen: Speed) -> Speed {
        if self.reduces_motion && chosen == Speed::default() { Speed::Off } else { chosen }
    }

    /// It holds from now on.
    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("host"), self));
    }
}

/// The system's own way to print.
pub trait Printer: Send + Sync {
    /// Opens a web page with the dialog for printing it. It must not wait for the user.
    fn print(&self, page: String, notices: &Notices);
}

/// The system's own way to choose a file.
pub trait FileDialogs: Send + Sync {
    /// It must not wait for the user. If `answer` is dropped with no call, the system has no dialog after all.
    fn ask(&self, request: FileRequest, answer: FileAnswer);
}

/// Takes the file that was chosen, or `None` if the dialog was cancelled.
pub type FileAnswer = Box<dyn FnOnce(Option<PathBuf>) + Send>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub folder: PathBuf,
    /// The name to suggest for a new file, or `None` to ask for one that exists.
    pub new_name: Option<String>,
    /// Those of the kind of file that is wanted.
    pub extensions: Vec<String>,
}
