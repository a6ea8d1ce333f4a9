//! A game's tags: where they end, and which of them name the players.

use super::draft::{Draft, is_unknown};
use super::problems::excerpt;
use super::scan;
use super::score::Colour;
use super::split::Cutter;
use crate::engine::{GameKind, Side};
use crate::record::model::escape::read_value;
use crate::record::model::tags::{ROSTER, is_derived, player_tag, standard_name};

/// What may follow a player's tag in the name of another tag about that player, as in `P1Elo`.
const PLAYER_DETAILS: [&str; 7] = ["", "Elo", "Rating", "RatingDiff", "Title", "Team", "Country"];

/// A set of the tags that a game has at most one of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct SingleTags(u16);

impl SingleTags {
    /// Those that belong to one game. Two headers that were run together repeat one of them.
    const OF_ONE_GAME: [&str; 7] = ["Black", "White", "Result", "FEN", "Red", "P1", "P2"];

    fn bit(name: &str) -> u16 {
        let index = ROSTER.iter().chain(&SingleTags::OF_ONE_GAME).position(|known| known.eq_ignore_ascii_case(name));
        index.map_or(0, |index| 1 << index)
    }

    fn insert(&mut self, name: &str) {
        self.0 |= SingleTags::bit(name);
    }

    fn contains(self, name: &str) -> bool {
        self.0 != 0 && self.0 & SingleTags::bit(name) != 0
    }
}

/// A place among the tags where another game's may start: a blank line, or a second Event tag.
#[derive(Clone, Copy)]
struct Seam<'a> {
    rest: &'a str,
    tags: usize,
    tokens: usize,
    above: SingleTags,
    is_blank_line: bool,
}

impl Seam<'_> {
    /// Whether this tag, below the seam, shows that a game does start there.
    fn is_confirmed_by(&self, name: &str) -> bool {
        let is_of_one_game = || SingleTags::OF_ONE_GAME.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.above.contains(name) && (self.is_blank_line || is_of_one_game())
    }
}

impl<'a> Cutter<'a> {
    fn seam(&self, above: SingleTags, is_blank_line: bool) -> Seam<'a> {
        Seam { rest: self.rest, tags: self.draft.tags.len(), tokens: self.draft.tokens.len(), above, is_blank_line }
    }

    /// Reads the tags and any comments among them. A game may be only tags, so the next game's can follow at once.
    pub fn tags(&mut self) {
        let (mut seen, mut seam, mut is_double_spaced) = (SingleTags::default(), None::<Seam>, false);
        if self.has_bare_position {
            seen.insert("FEN");
            seam = Some(self.seam(seen, false));
        }
        loop {
            let rest = scan::skip_blanks(self.rest);
            let at = self.offset_of(rest);
            let Some(tag) = scan::tag(rest).or_else(|| scan::unquoted_tag(rest).filter(|tag| !tag.value.is_empty()))
            else {
                if self.comment(rest) { continue } else { break }
            };
            let is_again = |name: &str| name.eq_ignore_ascii_case(tag.name) && seen.contains(name);
            let follows_blank_line = self.follows_blank_line(rest);
            let is_at_event = is_again("Event") || seam.is_some_and(|seam| !seam.is_blank_line);
            let is_blank_line = follows_blank_line && !(is_double_spaced && is_at_event);
            let is_confirmed = !follows_blank_line && seam.is_some_and(|seam| seam.is_confirmed_by(tag.name));
            if is_blank_line || is_again("Event") && !is_confirmed {
                seam = Some(self.seam(seen, is_blank_line));
            }
            if let Some(seam) = seam.filter(|seam| seam.is_confirmed_by(tag.name)) {
                self.draft.tags.truncate(seam.tags);
                self.draft.tokens.truncate(seam.tokens);
                self.advance(seam.rest);
                break;
            }
            // With no seam to go by, any other tag may simply be given twice.
            if is_again("FEN") {
                break;
            }
            seen.insert(tag.name);
            is_double_spaced = follows_blank_line;
            if !tag.is_closed {
                self.draft.problems.warn(at, || format!("the {} tag is not closed", excerpt(tag.name)));
            }
            self.draft.tags.push((at, tag));
            self.advance(tag.rest);
        }
    }
}

/// Which colour a file gives to the side that moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    /// Black or Red, against White.
    BlackFirst,
    WhiteFirst,
    RedAgainstBlack,
}

impl Colours {
    /// A header that names Red and Black, and no White, overrules these colours.
    pub fn or_as_tagged(self, draft: &mut Draft) -> Colours {
        match draft.tag("Red") {
            Some((at, _)) if draft.tag("Black").is_some() && draft.tag("White").is_none() => {
                let message = || "Red is read as the first player, who is Black here, and Black as White".into();
                draft.problems.warn(at, message);
                Colours::RedAgainstBlack
            }
            _ => self,
        }
    }

    pub fn side(self, colour: Colour) -> Side {
        match (self, colour) {
            (Colours::BlackFirst, Colour::Black | Colour::Red)
            | (Colours::WhiteFirst, Colour::White)
            | (Colours::RedAgainstBlack, Colour::Red) => Side::Dark,
            _ => Side::Pale,
        }
    }
}

/// The tags that a record keeps. The first player is always under `Black`, and the second under `White`.
pub(super) fn record_tags(draft: &mut Draft, game: GameKind, colours: Colours) -> Vec<(String, String)> {
    let kept = draft.tags.iter().filter(|(_, tag)| !is_derived(tag.name, game));
    let mut tags: Vec<_> = kept.map(|(_, tag)| (standard_name(tag.name), read_value(tag.value).into_owned())).collect();
    name_players(&mut tags, draft, colours);
    // A second Event tag is renamed, because other programs would take it for the start of another game.
    let events = draft.tags.iter().filter(|(_, tag)| tag.name.eq_ignore_ascii_case("Event")).map(|(at, _)| *at);
    let names = tags.iter_mut().map(|(name, _)| name).filter(|name| *name == "Event");
    for (index, (at, name)) in events.zip(names).enumerate().skip(1) {
        *name = format!("Event{}", index + 1);
        draft.problems.warn(at, || format!("Event is given again; it is read as the same game, and kept as {name}"));
    }
    tags
}

fn name_players(tags: &mut Vec<(String, String)>, draft: &Draft, colours: Colours) {
    let standard = [("Black", colours.side(Colour::Black)), ("White", colours.side(Colour::White))];
    let is_named = |side: Side| standard.iter().any(|(name, named)| *named == side && draft.tag(name).is_some());
    let others = [("Red", colours.side(Colour::Red)), ("P1", Side::Dark), ("P2", Side::Pale)];
    let others = others.into_iter().filter(|(name, side)| draft.tag(name).is_some() && !is_named(*side));
    let mut players: Vec<(&str, Side)> = others.collect();
    if players.is_empty() && colours == Colours::BlackFirst {
        return;
    }
    players.extend(standard);
    // An empty `[Black ""]` would hide the name that takes its place.
    tags.retain(|(name, value)| {
        !is_unknown(value) || !players.iter().any(|(player, _)| player.eq_ignore_ascii_case(name))
    });
    for (name, _) in tags {
        let renamed = players.iter().find_map(|(player, side)| {
            let (_, detail) =
                name.split_at_checked(player.len()).filter(|(lead, _)| lead.eq_ignore_ascii_case(player))?;
            let detail = PLAYER_DETAILS.iter().find(|known| known.eq_ignore_ascii_case(detail))?;
            Some([player_tag(*side), detail].concat())
        });
        *name = renamed.unwrap_or(std::mem::take(name));
    }
}
