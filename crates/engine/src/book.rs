//! The opening books: the best moves of each position, with their values backed up through the book.
//!
//! The file is the line `leapstone-book 1`, then an entry for each position, little-endian: its stable key (8 bytes),
//! [`Entry::effort`] (1), [`Entry::ceiling`] (2), the number of moves (1), and each move's place (1) and value (2).
//! A position is stored as the one of its mirror images that stands for them all.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use platform::{asset, assets};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rules::key::PositionKey;
use rules::mirror::Mirror;
use rules::{GameKind, Move, Position};

use super::konane::{proved_score, proved_wins};
use super::score::{MAN, MOST_ESTIMATE, PROVED_WIN, Value};
use super::{Line, Score};

const SIGNATURE: &[u8] = b"leapstone-book 1\n";
/// A move that is at most this much worse than the best is a book move.
pub const BOOK_MARGIN: Value = MAN * 3 / 20;

/// What is stored for a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The logarithm to base two of the nodes that it was searched for.
    pub effort: u8,
    /// The moves that are left out were found to be no better than this.
    pub ceiling: Value,
    /// Best first. Those that proved poor stay, so that the book does not try them again as it grows.
    pub moves: Vec<StoredMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredMove {
    /// Its place among the legal moves.
    pub place: u8,
    pub value: Value,
}

impl Entry {
    pub fn value(&self) -> Value {
        self.moves.first().map_or(Score::LOST.value(), |best| best.value)
    }

    pub fn sort(&mut self) {
        self.moves.sort_by_key(|stored| (Reverse(stored.value), stored.place));
    }

    /// The book moves of the position that this entry is for, best first.
    pub fn book_moves(&self, position: &Position) -> Vec<BookMove> {
        let legal = position.legal_moves();
        let good = self.moves.iter().filter(|stored| stored.value >= self.value() - BOOK_MARGIN);
        good.filter_map(|stored| Some(BookMove { step: *legal.get(usize::from(stored.place))?, value: stored.value }))
            .collect()
    }

    fn read(bytes: &mut &[u8]) -> Option<(PositionKey, Entry)> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
            bytes.split_off(..N)?.try_into().ok()
        }
        let value = |bytes: &mut &[u8]| take(bytes).map(i16::from_le_bytes).map(Value::from);
        let (key, [effort], ceiling, [count]) = (take(bytes)?, take(bytes)?, value(bytes)?, take(bytes)?);
        let moves =
            (0..count).map(|_| Some(StoredMove { place: u8::from_le_bytes(take(bytes)?), value: value(bytes)? }));
        Some((PositionKey::from_bytes(key), Entry { effort, ceiling, moves: moves.collect::<Option<_>>()? }))
    }

    fn write(&self, key: PositionKey, bytes: &mut Vec<u8>) {
        let value = |value: Value| (value as i16).to_le_bytes();
        bytes.extend([&key.to_bytes()[..], &[self.effort], &value(self.ceiling), &[self.moves.len() as u8]].concat());
        bytes.extend(self.moves.iter().flat_map(|stored| std::iter::once(stored.place).chain(value(stored.value))));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub step: Move,
    pub value: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Book {
    pub entries: BTreeMap<PositionKey, Entry>,
}

impl Book {
    /// The one in `assets/`. Kōnane's knows only the standard rules, and other kinds of draughts have none.
    pub fn shipped(game: GameKind) -> &'static Book {
        fn load(file: &[u8]) -> Book {
            Book::read(file).expect("the tests load every book that ships")
        }
        static CHECKERS: LazyLock<Book> = LazyLock::new(|| load(&asset!("checkers.book")));
        static KONANE: LazyLock<Book> = LazyLock::new(|| load(&asset!("konane.book")));
        static NONE: Book = Book { entries: BTreeMap::new() };
        match game {
            GameKind::Checkers => &CHECKERS,
            GameKind::Konane => &KONANE,
            _ => &NONE,
        }
    }

    /// `None` if the bytes are not a whole book.
    pub fn read(file: &[u8]) -> Option<Book> {
        let mut rest = file.strip_prefix(SIGNATURE)?;
        let entries = std::iter::from_fn(|| (!rest.is_empty()).then(|| Entry::read(&mut rest)));
        Some(Book { entries: entries.collect::<Option<_>>()? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        self.entries.iter().for_each(|(key, entry)| entry.write(*key, &mut bytes));
        bytes
    }

    /// The mirror image under which the position is stored.
    pub fn image(position: &Position) -> Position {
        Mirror::canonical(position, &[]).position(position)
    }

    /// The book moves, best first. There are none outside the book.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let mirror = Mirror::canonical(position, &[]);
        let image = mirror.position(position);
        let found = self.entries.get(&image.stable_key()).map(|entry| entry.book_moves(&image)).unwrap_or_default();
        found.into_iter().map(|found| BookMove { step: mirror.inverse().step(found.step, position), ..found }).collect()
    }
}

/// The moves of the book that ships, best first. A proved result overrules an estimate.
pub fn book_moves(position: &Position) -> Vec<BookMove> {
    let mut moves = if assets::have_arrived() { Book::shipped(position.game()).moves(position) } else { Vec::new() };
    for step in proved_wins(position) {
        moves.extend(moves.iter().all(|found| found.step != step).then_some(BookMove { step, value: 0 }));
    }
    for found in &mut moves {
        // The estimate stays in the value, to keep the more stubborn loss in front.
        let estimate = found.value.clamp(-MOST_ESTIMATE, MOST_ESTIMATE);
        found.value = proved_score(position, found.step).map_or(found.value, |proved| proved.value() + estimate);
    }
    moves.sort_by_key(|found| Reverse(found.value));
    moves
}

/// One of the book moves within `margin` of the best. At the book's edge an estimate rests on one search, which may be
/// shorter than the engine's own, so only a move that leads on into the book is played, unless it is proved to win.
pub(crate) fn choose(position: &Position, margin: Value, seed: u64) -> Option<Line> {
    let is_sure = |found: &&BookMove| {
        found.value >= PROVED_WIN || position.play(&found.step).is_some_and(|after| !book_moves(&after).is_empty())
    };
    let moves = book_moves(position);
    let best = moves.first().filter(is_sure)?.value;
    let equal: Vec<&BookMove> = moves.iter().filter(|found| found.value >= best - margin).filter(is_sure).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed ^ u64::from_le_bytes(position.stable_key().to_bytes()));
    equal.choose(&mut rng).map(|found| Line { score: Score::of(found.value), moves: vec![found.step] })
}

/// The shipped book's score for a legal move. It has one for a poor move too, where it knows the position after it.
pub fn book_score(position: &Position, step: Move) -> Option<Score> {
    let own = book_moves(position).iter().find(|found| found.step == step).map(|found| found.value);
    // That the book's own replies all lose does not prove that every reply does.
    let after = || Some(-book_moves(&position.play(&step)?).first()?.value).filter(|value| *value < PROVED_WIN);
    own.map(Score::of).or_else(|| proved_score(position, step)).or_else(|| after().map(Score::of))
}
