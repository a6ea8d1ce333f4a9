//! A file of self-play games. It holds moves, not the network's inputs, so that those can change.
//!
//! The first line is the signature of its [`Starts`], and the rules in RON. Then come little-endian 16-bit words: for each
//! game its number of plies, and for each ply two words, the move's place in the generator's order and a [`Label`].

use std::io::{self, Write};

use rules::{Position, Rules, eleven_man_ballots};

use super::header;

const NO_MOVE: u16 = u16::MAX;

/// Where a file's games begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    Usual,
    /// At each eleven-man ballot in turn.
    ElevenMan,
}

impl Starts {
    fn signature(self) -> &'static str {
        match self {
            Starts::Usual => "leapstone-games 1",
            Starts::ElevenMan => "leapstone-eleven-man-games 1",
        }
    }

    /// The first position of each game, without end.
    pub fn positions(self, rules: Rules) -> impl Iterator<Item = Position> {
        let positions = match self {
            Starts::ElevenMan if rules.game().features().has_ballots => {
                eleven_man_ballots().iter().map(|game| *game.position()).collect()
            }
            _ => vec![Position::start(rules)],
        };
        positions.into_iter().cycle()
    }
}

/// What the search thought of a position, as the points that the side to move can expect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    /// It was not searched.
    None,
    /// An estimate, which the rest of the game may correct.
    Open(f32),
    /// The rest of the game says nothing about it: the result is known, or the next move was a random one.
    Settled(f32),
    /// A table gives the winner. The rest of the game says only how near the win is.
    Decided(f32),
}

impl Label {
    const STEPS: f32 = 16_383.0;

    fn pack(self) -> u16 {
        let (kind, points) = match self {
            Label::None => (0, 0.0),
            Label::Open(points) => (1, points),
            Label::Settled(points) => (2, points),
            Label::Decided(points) => (3, points),
        };
        kind << 14 | (points * Label::STEPS).round() as u16
    }

    fn unpack(word: u16) -> Label {
        let points = f32::from(word & 0x3FFF) / Label::STEPS;
        [Label::None, Label::Open(points), Label::Settled(points), Label::Decided(points)][usize::from(word >> 14)]
    }
}

/// A position of a game, and the move made from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ply {
    pub label: Label,
    /// The move's place in the generator's order. The last position has none.
    pub played: Option<u16>,
}

pub struct GamesFile {
    pub rules: Rules,
    pub starts: Starts,
    pub games: Vec<Vec<Ply>>,
}

impl GamesFile {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        header::write(out, self.starts.signature(), &self.rules)?;
        let words = self.games.iter().flat_map(|game| {
            let plies = game.iter().flat_map(|ply| [ply.played.unwrap_or(NO_MOVE), ply.label.pack()]);
            std::iter::once(game.len() as u16).chain(plies)
        });
        out.write_all(&words.flat_map(u16::to_le_bytes).collect::<Vec<u8>>())
    }

    /// `None` if the bytes are not a whole file of games.
    pub fn read(bytes: &[u8]) -> Option<GamesFile> {
        let with_header = |starts: Starts| Some((starts, header::read(bytes, starts.signature())?));
        let (starts, (rules, body)) = [Starts::Usual, Starts::ElevenMan].into_iter().find_map(with_header)?;
        let (words, []) = body.as_chunks() else { return None };
        let mut words = words.iter().map(|pair| u16::from_le_bytes(*pair));
        let mut games = Vec::new();
        while let Some(plies) = words.next() {
            let ply = |_| {
                Some(Ply {
                    played: Some(words.next()?).filter(|word| *word != NO_MOVE),
                    label: Label::unpack(words.next()?),
                })
            };
            games.push((0..plies).map(ply).collect::<Option<_>>()?);
        }
        Some(GamesFile { rules, starts, games })
    }
}
