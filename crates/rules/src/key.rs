//! Short names for a position: one that can be stored, and one that is quick to make.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};

/// Tells a position from every other, its rules included. Users' files hold these, so a position's key never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PositionKey(u64);

impl PositionKey {
    pub fn from_bytes(bytes: [u8; 8]) -> PositionKey {
        PositionKey(u64::from_le_bytes(bytes))
    }

    pub fn to_bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }
}

/// Stands for a position in an index of millions, which could not wait for each one's [`PositionKey`]. It holds only
/// while the program runs. Kōnane's removal rule is left out, so that games under each rule meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint(u64);

impl super::Position {
    pub fn fingerprint(&self) -> Fingerprint {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        Fingerprint(match &self.0 {
            super::position::Inner::Checkers(native) => hasher.hash_one(native),
            super::position::Inner::Draughts(..) => hasher.hash_one(self),
            super::position::Inner::Konane(any) => hasher.hash_one((any.layout.size, any.layout.corner, any.position)),
        })
    }

    /// The 64-bit FNV-1a hash of the rules and the position, in their released notation.
    pub fn stable_key(&self) -> PositionKey {
        use std::hash::Hasher;

        let text = match self.rules() {
            super::Rules::Checkers | super::Rules::National(_) => format!("{} {self}", self.game()),
            super::Rules::House(house) => format!("{} {house} {self}", self.game()),
            super::Rules::Konane { removal, .. } => format!("{} {removal} {self}", self.game()),
        };
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(text.as_bytes());
        PositionKey(hasher.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BoardSize, Position, Removal, Rules};

    #[test]
    fn keys_never_change_and_tell_the_rules_apart() {
        let konane = |removal| Rules::Konane { size: BoardSize::new(4, 4).unwrap(), removal };
        let keys = [Rules::Checkers, konane(Removal::Centre), konane(Removal::Any)];
        assert_eq!(
            keys.map(|rules| Position::start(rules).stable_key()),
            [0x81e502ad425a5d4c, 0xd8af78ab034d6b47, 0x11a05398e861e818].map(PositionKey)
        );
    }
}
