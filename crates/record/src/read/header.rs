//! A game's tags: where they end, and which of them name the players.

use rules::{GameKind, Side};

use super::draft::{Draft, is_unknown};
use super::layout::{first_line, is_only_play};
use super::problems::excerpt;
use super::scan::{self, Tag};
use super::score::Colour;
use super::split::Cutter;
use super::{kind, position};
use crate::model::escape::read_value;
use crate::model::tags::{ROSTER, is_derived, is_name_byte, player_tag, standard_name};

/// What may follow a player's tag in the name of another tag about that player, as in `P1Elo`.
const PLAYER_DETAILS: [&str; 7] = ["", "Elo", "Rating", "RatingDiff", "Title", "Team", "Country"];

/// The tags of the players and the result, in Italian, Spanish, Portuguese, French, Dutch, German and Czech.
const TRANSLATIONS: [(&str, &[&str]); 3] = [
    ("White", &["Bianco", "Blancas", "Brancas", "Blancs", "Wit", "Weiss", "Bily"]),
    ("Black", &["Nero", "Negras", "Pretas", "Noirs", "Zwart", "Schwarz", "Cerny"]),
    ("Result", &["Risultato", "Resultado", "Resultat", "Uitslag", "Ergebnis", "Vysledek"]),
];

/// Gives such a tag its English name, unless the game has that one too.
pub(super) fn translate(draft: &mut Draft) {
    for (english, others) in TRANSLATIONS {
        let is_other = |tag: &Tag| others.iter().any(|other| other.eq_ignore_ascii_case(tag.name));
        if !draft.tags.iter().any(|(_, tag)| tag.name.eq_ignore_ascii_case(english))
            && let Some((_, tag)) = draft.tags.iter_mut().find(|(_, tag)| is_other(tag))
        {
            tag.name = english;
        }
    }
}

/// The most lines that are looked at for a heading.
const LONGEST_HEADING: usize = 20;

/// The lines such as `Black: Name` that start the text, each with its tag. There are none unless they name a player.
pub(super) fn heading(text: &str) -> Vec<(&str, Tag<'_>)> {
    fn line_of(text: &str) -> Option<(&str, Tag<'_>)> {
        let text = scan::skip_blanks(text);
        let (name, rest) = text.split_at(text.bytes().take_while(|byte| is_name_byte(*byte)).count());
        let rest = rest.strip_prefix(':').filter(|_| name.starts_with(char::is_alphabetic))?;
        let (value, rest) = rest.split_at(first_line(rest).len());
        let is_play = (scan::names_a_move(value) || is_only_play(value) && !scan::names_a_result(value))
            && !name.eq_ignore_ascii_case("Date")
            || position::at_front(text).is_some();
        (!is_play && !value.contains(": ")).then_some((text, Tag { name, value: value.trim(), is_closed: true, rest }))
    }
    let first = line_of(text).filter(|(_, tag)| SingleTags::bit(tag.name) != 0);
    let lines: Vec<_> = std::iter::successors(first, |(_, tag)| line_of(tag.rest)).take(LONGEST_HEADING).collect();
    if lines.iter().any(|(_, tag)| Colour::named(tag.name).is_some()) { lines } else { Vec::new() }
}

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
            // With no seam to go by, a tag may simply be given twice. But a game cannot start from two positions.
            if is_again("FEN") && self.draft.tag("FEN").is_some_and(|(_, first)| kind::differ(first, tag.value)) {
                if self.draft.tags.len() > 1 {
                    self.draft
                        .problems
                        .warn(at, || "a second FEN tag gives another position, so it starts another game".into());
                }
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

/// What a file calls Dark and Pale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    /// Black or Red, against White.
    Usual,
    /// White moves first, in a game that Black should begin.
    Exchanged,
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
            (Colours::Usual, Colour::Black | Colour::Red)
            | (Colours::Exchanged, Colour::White)
            | (Colours::RedAgainstBlack, Colour::Red) => Side::Dark,
            _ => Side::Pale,
        }
    }
}

/// The tags that a record keeps. Dark is always under `Black`, and Pale under `White`.
pub(super) fn record_tags(draft: &mut Draft, game: GameKind, colours: Colours) -> Vec<(String, String)> {
    let kept = draft.tags.iter().filter_map(|(_, tag)| {
        let name = match is_derived(tag.name, game) {
            true => says_more(tag).then(|| standard_name(tag.name) + "Text")?,
            false => standard_name(tag.name),
        };
        Some((name, read_value(tag.value).into_owned()))
    });
    let mut tags: Vec<_> = kept.collect();
    name_players(&mut tags, draft, colours, game.first_mover());
    // A second Event tag is renamed, because other programs would take it for the start of another game.
    let events = draft.tags.iter().filter(|(_, tag)| tag.name.eq_ignore_ascii_case("Event")).map(|(at, _)| *at);
    let names = tags.iter_mut().map(|(name, _)| name).filter(|name| *name == "Event");
    for (index, (at, name)) in events.zip(names).enumerate().skip(1) {
        *name = format!("Event{}", index + 1);
        draft.problems.warn(at, || format!("Event is given again; it is read as the same game, and kept as {name}"));
    }
    tags
}

/// Whether a tag that is written from the game itself has words that would then be lost: `White wins on time`.
fn says_more(tag: &Tag) -> bool {
    let is_read_whole =
        ["FEN", "Board", "Removal", "HouseRules"].iter().any(|name| name.eq_ignore_ascii_case(tag.name));
    let is_word = |word: &str| word.len() > 1 && !deunicode::deunicode(word).eq_ignore_ascii_case("Konane");
    !is_read_whole && tag.value.split(|gap: char| !gap.is_alphabetic()).any(is_word)
}

fn name_players(tags: &mut Vec<(String, String)>, draft: &Draft, colours: Colours, first: Side) {
    let standard = [("Black", colours.side(Colour::Black)), ("White", colours.side(Colour::White))];
    let is_named = |side: Side| standard.iter().any(|(name, named)| *named == side && draft.tag(name).is_some());
    let others = [("Red", colours.side(Colour::Red)), ("P1", first), ("P2", !first)];
    let others = others.into_iter().filter(|(name, side)| draft.tag(name).is_some() && !is_named(*side));
    let mut players: Vec<(&str, Side)> = others.collect();
    if players.is_empty() && colours == Colours::Usual {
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
