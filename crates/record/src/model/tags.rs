//! A game's tags: who played it, where and when.

use rules::{GameKind, Side};

use super::Record;

/// The tags that PDN puts first, in its order.
pub(crate) const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "Black", "White"];

/// Why a tag could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TagError {
    /// The name is not a letter followed by letters, digits and underscores.
    #[error("\"{0}\" cannot name a tag: start with a letter, and use only letters, digits and _")]
    BadName(String),
    /// The tag is written from the record's rules, start or result.
    #[error("the {0} tag follows from the game itself")]
    Derived(String),
}

/// Whether the writer makes this tag from the rules, the start or the result.
pub(crate) fn is_derived(name: &str, game: GameKind) -> bool {
    let among = |names: &[&str]| names.iter().any(|derived| derived.eq_ignore_ascii_case(name));
    among(&["Result", "FEN", "SetUp", "GameType"])
        || game.laws().is_some() && among(&["HouseRules"])
        || game.features().has_choice_of_board && among(&["Variant", "Board", "Removal"])
}

/// The name as PDN spells it, whatever its letter case.
pub(crate) fn standard_name(name: &str) -> String {
    let mut standard = ROSTER.into_iter().find(|known| known.eq_ignore_ascii_case(name)).unwrap_or(name).to_owned();
    if let Some(initial) = standard.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    standard
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(crate) const fn player_tag(side: Side) -> &'static str {
    match side {
        Side::Dark => "Black",
        Side::Pale => "White",
    }
}

impl Record {
    /// Every tag's name and value, in order. The rules, the start and the result are not among them.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, whose name may be in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// A tag's value, if it says something. Files fill unknown tags with question marks, or the name of a colour.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        let value = self.tag(name)?.trim().trim_end_matches(".??");
        let is_colour = ["Black", "White"].contains(&name) && ["Black", "Red", "White"].contains(&value);
        Some(value).filter(|value| !is_colour && !value.trim_matches(['?', '.', '-']).is_empty())
    }

    /// What the game is known by: its two players, the first mover first, or else its event. It may be empty.
    pub fn title_parts(&self) -> Vec<&str> {
        let first = self.game().first_mover();
        match [first, !first].map(|side| self.known_tag(player_tag(side))) {
            [None, None] => Vec::from_iter(self.known_tag("Event")),
            players => players.map(|player| player.unwrap_or("?")).to_vec(),
        }
    }

    /// Dates it, in PDN's form.
    pub fn set_date(&mut self, date: jiff::civil::Date) {
        self.put_tag("Date", &date.strftime("%Y.%m.%d").to_string());
    }

    /// Sets a tag to any text. An empty value removes it.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), TagError> {
        if !name.starts_with(|initial: char| initial.is_ascii_alphabetic()) || !name.bytes().all(is_name_byte) {
            return Err(TagError::BadName(name.to_owned()));
        }
        // In any game, these two would change the rules that the record is read by.
        if is_derived(name, self.game()) || ["Variant", "Removal"].iter().any(|rule| rule.eq_ignore_ascii_case(name)) {
            return Err(TagError::Derived(name.to_owned()));
        }
        self.put_tag(name, value);
        Ok(())
    }

    /// The name of whoever played this side.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(player_tag(side))
    }

    /// Names whoever played this side.
    pub fn set_player(&mut self, side: Side, name: &str) {
        self.put_tag(player_tag(side), name);
    }

    fn put_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            _ if value.is_empty() => self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name)),
            Some((_, old)) => value.clone_into(old),
            None => self.tags.push((standard_name(name), value.to_owned())),
        }
    }
}
