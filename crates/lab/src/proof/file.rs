//! A proof's file: a header with the position and its winner, then a little-endian word for each lost position.

use std::io::{self, BufWriter, Write};

use rules::{Position, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::header;

const SIGNATURE: &str = "leapstone-proof 1";

/// A claim that one side wins, and the evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub position: Position,
    pub winner: Side,
    /// Positions in which the other side is to move and loses, each as its occupied cells: `a1` is the lowest bit, and
    /// rank follows rank.
    pub lost: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Claim {
    rules: Rules,
    position: String,
    winner: Side,
}

impl Proof {
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let claim = Claim { rules: self.position.rules(), position: self.position.to_string(), winner: self.winner };
        let mut out = BufWriter::new(out);
        header::write(&mut out, SIGNATURE, &claim)?;
        self.lost.iter().try_for_each(|stones| out.write_all(&stones.to_le_bytes()))?;
        out.flush()
    }

    /// `None` if the bytes are not a whole proof.
    pub fn read(file: &[u8]) -> Option<Proof> {
        let (Claim { rules, position, winner }, body) = header::read(file, SIGNATURE)?;
        let (words, []) = body.as_chunks() else { return None };
        let lost = words.iter().map(|word| u64::from_le_bytes(*word)).collect();
        Some(Proof { position: Position::parse(rules, &position).ok()?, winner, lost })
    }
}
