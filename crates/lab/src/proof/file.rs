//! A proof's file: a header with the position and its winner, then a little-endian word for each lost position. In a
//! proof by pieces, the header also counts the pieces, whose words come last.

use std::io::{self, BufWriter, Write};

use rules::position::Convertible;
use rules::{Position, Rules, Side};
use serde::{Deserialize, Serialize};

use super::{SmallPosition, Stones, native};
use crate::header;

const WHOLE: &str = "leapstone-proof 1";
const BY_PIECES: &str = "leapstone-pieces 1";

/// A claim that one side wins, and the evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub position: Position,
    pub winner: Side,
    /// Positions in which the other side is to move and loses.
    pub lost: Vec<Stones>,
    /// More such positions, whose own proofs were checked when they were made, and were too large to keep.
    pub pieces: Vec<Stones>,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    rules: Rules,
    position: String,
    winner: Side,
}

#[derive(Serialize, Deserialize)]
struct ClaimByPieces {
    claim: Claim,
    pieces: usize,
    /// Of the rest of the file. A damaged piece would be believed.
    checksum: u32,
}

impl Proof {
    fn claim(&self) -> Claim {
        Claim { rules: self.position.rules(), position: self.position.to_string(), winner: self.winner }
    }

    /// The positions that some of its words stand for.
    pub fn positions(&self, words: &[Stones]) -> Vec<Position> {
        let Some((game, _)) = native(&self.position) else { return Vec::new() };
        words.iter().map(|&stones| game.publish(&SmallPosition { stones, turn: !self.winner })).collect()
    }

    /// For a proof with no pieces.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        header::write(&mut out, WHOLE, &self.claim())?;
        self.lost.iter().try_for_each(|stones| out.write_all(&stones.to_le_bytes()))?;
        out.flush()
    }

    pub fn write_by_pieces(&self, mut out: impl Write) -> io::Result<()> {
        let body: Vec<u8> = self.lost.iter().chain(&self.pieces).flat_map(|stones| stones.to_le_bytes()).collect();
        let claim = ClaimByPieces { claim: self.claim(), pieces: self.pieces.len(), checksum: crc32fast::hash(&body) };
        header::write(&mut out, BY_PIECES, &claim)?;
        out.write_all(&body)
    }

    /// `None` if the bytes are not a whole file of a proof with no pieces.
    pub fn read(file: &[u8]) -> Option<Proof> {
        let (claim, body) = header::read(file, WHOLE)?;
        Proof::from_parts(claim, body, 0)
    }

    /// `None` if the bytes are not a whole file of a proof by pieces.
    pub fn read_by_pieces(file: &[u8]) -> Option<Proof> {
        let (ClaimByPieces { claim, pieces, checksum }, body) = header::read(file, BY_PIECES)?;
        Proof::from_parts(claim, body, pieces).filter(|_| checksum == crc32fast::hash(body))
    }

    fn from_parts(Claim { rules, position, winner }: Claim, body: &[u8], pieces: usize) -> Option<Proof> {
        let (words, []) = body.as_chunks() else { return None };
        let mut lost: Vec<Stones> = words.iter().map(|word| u64::from_le_bytes(*word)).collect();
        let pieces = lost.split_off(lost.len().checked_sub(pieces)?);
        Some(Proof { position: Position::parse(rules, &position).ok()?, winner, lost, pieces })
    }
}
