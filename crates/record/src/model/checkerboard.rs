//! A record as the program CheckerBoard can read it.
//!
//! Its reader ends a variation at the first `)`, and keeps one comment, variation or mark a move, and none before the
//! first. It may take any `[` for the start of a tag, knows no escape in one, and sets up no position in mid-game.
//! It knows squares only by their numbers.

use std::fmt;

use super::escape::{read_comment, reference_to};
use super::write::{Spelling, variation_text};
use super::{Mark, NodeId, Record, append};

impl Record {
    /// PDN in which all that is said of a move is in its comment, and no tag holds a quote or a bracket. A position
    /// that is set up in mid-game starts another game.
    pub fn for_checkerboard(&self) -> String {
        let tags: String = self.tags().map(|(name, value)| format!("[{name} \"{}\"]\n", tag_value(value))).collect();
        let whole = self.clone().with_margins_as_comments();
        let setups = self.main_line().filter(|at| self.played(*at).is_none());
        let games = std::iter::once(NodeId::ROOT)
            .chain(setups)
            .map(|start| format!("{tags}{}", fmt::from_fn(|f| whole.flat_from(start).write(f, Spelling::Numbers))));
        games.collect::<Vec<_>>().join("\n")
    }

    /// The main line from the node, as far as the next position that is set up.
    fn flat_from(&self, start: NodeId) -> Record {
        let (mut flat, mut at) = (Record::new(*self.position(start)), NodeId::ROOT);
        let mut words = self.comment(start).to_owned();
        let mut line = self.line_after(start).peekable();
        while let Some(step) = line.next_if(|step| self.played(*step).is_some()) {
            let Ok(added) = flat.push(at, self.played(step), *self.position(step)) else { break };
            append(&mut words, &self.marks(step).iter().map(Mark::to_string).collect::<String>());
            append(&mut words, self.comment(step));
            for variation in self.parent(step).into_iter().flat_map(|parent| self.children(parent).skip(1)) {
                let text = variation_text(self, variation, Spelling::Numbers);
                append(&mut words, &read_comment(&text.replace('{', "<").replace('}', ">")));
            }
            flat.set_comment(added, &without_brackets(&std::mem::take(&mut words)));
            at = added;
        }
        flat.set_comment(NodeId::ROOT, &without_brackets(&words));
        if line.peek().is_none() {
            (flat.result, flat.is_double_forfeit) = (self.result, self.is_double_forfeit);
        }
        flat
    }
}

fn without_brackets(comment: &str) -> String {
    comment.replace('[', "(").replace(']', ")")
}

fn tag_value(value: &str) -> String {
    let is_special = |character: char| "\"“”[]\\".contains(character) || character.is_control();
    let written = |character| if is_special(character) { reference_to(character) } else { character.to_string() };
    value.replace("&#", "&#38;#").chars().map(written).collect()
}
