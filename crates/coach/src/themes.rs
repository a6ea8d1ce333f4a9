//! The ideas that a puzzle or a lesson is about. Most are the causes that a review names.

use std::fmt;

use serde::Deserialize;

use super::Cause;
use super::causes::NamedShot;

/// It displays as a short fixed word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum Theme {
    Cause(Cause),
    Shot(NamedShot),
    /// One move holds, and wins nothing.
    Defence,
}

impl Theme {
    pub fn all() -> impl Iterator<Item = Theme> {
        let shots = NamedShot::ALL.into_iter().map(Theme::Shot);
        Cause::ALL.into_iter().map(Theme::Cause).chain(shots).chain([Theme::Defence])
    }

    pub fn named(word: &str) -> Option<Theme> {
        Theme::all().find(|theme| theme.names()[0] == word)
    }

    /// The causes among these themes.
    pub(crate) fn causes(themes: &[Theme]) -> Vec<Cause> {
        Cause::ALL.into_iter().filter(|cause| themes.contains(&Theme::Cause(*cause))).collect()
    }

    /// A heading for it.
    pub fn title(self) -> &'static str {
        self.names()[1]
    }

    fn names(self) -> [&'static str; 2] {
        match self {
            Theme::Cause(cause) => [cause.word(), cause.title()],
            Theme::Shot(NamedShot::InAndOut) => ["in-and-out", "The in-and-out"],
            Theme::Shot(NamedShot::Rebound) => ["rebound", "The rebound"],
            Theme::Shot(NamedShot::Slip) => ["slip", "The slip"],
            Theme::Shot(NamedShot::Compound) => ["compound", "The compound shot"],
            Theme::Shot(NamedShot::Prepared) => ["prepared-shot", "Preparing a shot"],
            Theme::Defence => ["defence", "Defending"],
        }
    }
}

impl TryFrom<String> for Theme {
    type Error = String;

    fn try_from(word: String) -> Result<Theme, String> {
        Theme::named(&word).ok_or_else(|| format!("there is no theme `{word}`"))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.names()[0])
    }
}
