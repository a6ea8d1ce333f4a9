//! Requests about the club and the class.

use std::path::PathBuf;

use club::Log;
use platform::Folders;
use rules::Stop;
use serde::{Deserialize, Serialize};
use store::{FileKind, Roster, Trouble};

use crate::club::Class;
use crate::jobs::{Request, Resources};

#[derive(Serialize, Deserialize)]
pub struct ReadClub;

impl Request for ReadClub {
    type Answer = (Log, Vec<Trouble>);
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let mut troubles = Vec::new();
        (resources.store.as_ref().map(|store| store.club.read(&mut troubles)).unwrap_or_default(), troubles)
    }
}

/// Reads every player's folders, given the user's own.
#[derive(Serialize, Deserialize)]
pub struct SurveyClass(pub Folders);

impl Request for SurveyClass {
    type Answer = (Class, Vec<Trouble>);
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        if stop.is_raised() {
            return Default::default();
        }
        let (files, mut troubles) = (&resources.files, Vec::new());
        let roster = Roster::read(files, &self.0, &mut troubles);
        (Class::survey(files, &roster, &mut troubles), troubles)
    }
}

#[derive(Serialize, Deserialize)]
pub struct SaveClassTable {
    pub path: PathBuf,
    pub csv: String,
}

impl Request for SaveClassTable {
    type Answer = Result<PathBuf, Trouble>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        // Without a byte order mark, Excel garbles a name such as Kēhau.
        let marked = format!("\u{feff}{}", self.csv);
        store::save_bytes(&resources.files, &self.path, FileKind::ClassTable, marked.as_bytes()).map(|()| self.path)
    }
}
