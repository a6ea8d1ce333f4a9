//! A record as the program CheckerBoard can read it.
//!
//! Its reader ends a variation at the first `)`, keeps one comment or variation a move, and knows no escape in a tag.

use super::escape::{read_comment, reference_to};
use super::write::variation_text;
use super::{NodeId, Record, append};

impl Record {
    /// PDN in which each move's variations are words in its comment, and no tag holds a quote or a bracket.
    pub(crate) fn for_checkerboard(&self) -> String {
        let mut flat = Record::new(*self.start());
        (flat.result, flat.is_double_forfeit) = (self.result, self.is_double_forfeit);
        flat.set_comment(NodeId::ROOT, self.comment(NodeId::ROOT));
        let mut at = NodeId::ROOT;
        for step in self.main_line() {
            let Ok(added) = flat.push(at, self.played(step), *self.position(step)) else { break };
            let mut comment = self.comment(step).to_owned();
            for variation in self.parent(step).into_iter().flat_map(|parent| self.children(parent).skip(1)) {
                append(
                    &mut comment,
                    &read_comment(&variation_text(self, variation).replace('{', "[").replace('}', "]")),
                );
            }
            flat.set_comment(added, &comment);
            flat.set_marks(added, self.marks(step));
            at = added;
        }
        let tags = self.tags().map(|(name, value)| format!("[{name} \"{}\"]\n", tag_value(value)));
        tags.chain([flat.to_string()]).collect()
    }
}

fn tag_value(value: &str) -> String {
    let is_special = |character: char| "\"“”[]\\".contains(character) || character.is_control();
    let written = |character| if is_special(character) { reference_to(character) } else { character.to_string() };
    value.replace("&#", "&#38;#").chars().map(written).collect()
}
