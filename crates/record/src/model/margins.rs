//! The text that stands round a game in its file: a title, a mail's header, a signature.
//!
//! Nothing tells whether it is about the game, so it is no comment. It keeps its place, and is written as `%` lines.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::escape::{is_blank, read_comment, write_line};
use super::{NodeId, Record, append};

/// Shared, because undo keeps many copies of a record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Margins {
    pub above: Arc<str>,
    pub below: Arc<str>,
}

/// What a stretch of a file says, without the `%` of its lines. Rules and stray signs alone say nothing.
pub(crate) fn margin_text(written: &str) -> Arc<str> {
    if !written.contains(char::is_alphanumeric) {
        return Arc::default();
    }
    let text = read_comment(written);
    let lines = text.lines().map(|line| line.trim_matches(is_blank));
    let lines: Vec<&str> = lines.map(|line| line.trim_start_matches(|lead| lead == '%' || is_blank(lead))).collect();
    lines.join("\n").trim().into()
}

pub(super) fn write_margin(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    text.lines().try_for_each(|line| writeln!(f, "{}", write_line(line)))
}

impl Record {
    /// What its file says above the game, such as a title. Empty if there is nothing.
    pub fn text_above(&self) -> &str {
        &self.margins.above
    }

    /// What its file says below the game's result. Empty if there is nothing.
    pub fn text_below(&self) -> &str {
        &self.margins.below
    }

    /// The game with the text above and below it as its first and last comments, for where it has no file round it.
    pub fn with_margins_as_comments(mut self) -> Record {
        let Margins { above, below } = std::mem::take(&mut self.margins);
        let mut opening = above.to_string();
        append(&mut opening, self.comment(NodeId::ROOT));
        self.set_comment(NodeId::ROOT, &opening);
        self.add_remark(self.end(), &below);
        self
    }
}
