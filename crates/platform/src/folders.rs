//! Where the user's files live.

use std::path::PathBuf;

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

/// The folders for what Leapstone stores. They need not exist yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    /// `LEAPSTONE_HOME` where set, else the system's own places. `None` for a user with no home folder.
    pub fn of_user() -> Option<Folders> {
        if let Some(home) = std::env::var_os("LEAPSTONE_HOME").filter(|home| !home.is_empty()) {
            return Some(Folders::under(home));
        }
        let system = ProjectDirs::from("", "", "Leapstone")?;
        Some(Folders { settings: system.config_dir().to_owned(), data: system.data_local_dir().to_owned() })
    }

    /// Everything in one folder.
    pub fn under(home: impl Into<PathBuf>) -> Folders {
        let home = home.into();
        Folders { settings: home.clone(), data: home }
    }

    /// The checkers endgame tables.
    pub fn tables(&self) -> PathBuf {
        self.data.join("tables")
    }
}
