//! What a long solve has settled so far: a header, then ten bytes for each position that took real work.

use std::io::{self, Write};

use engine::search::Solved;
use rules::{Position, Rules};
use serde::{Deserialize, Serialize};

use crate::header;

const SIGNATURE: &str = "leapstone-checkpoint 1";

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Rules,
    position: String,
    /// Of the rest of the file. A damaged result would be believed.
    checksum: u32,
}

/// Why a solve cannot go on from a file.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CheckpointError {
    #[error("it is not a whole checkpoint")]
    Damaged,
    #[error("it is the checkpoint of \"{position}\" under other rules or from another position")]
    OtherPosition { position: String },
}

pub(super) fn write(out: &mut impl Write, position: &Position, solved: impl Iterator<Item = Solved>) -> io::Result<()> {
    let record = |solved: Solved| solved.key.to_le_bytes().into_iter().chain([solved.wins.into(), solved.log_nodes]);
    let body: Vec<u8> = solved.flat_map(record).collect();
    let (rules, position, checksum) = (position.rules(), position.to_string(), crc32fast::hash(&body));
    header::write(out, SIGNATURE, &Header { rules, position, checksum })?;
    out.write_all(&body)
}

pub(super) fn read(file: &[u8], of: &Position) -> Result<impl Iterator<Item = Solved>, CheckpointError> {
    let whole =
        header::read(file, SIGNATURE).filter(|(header, body): &(Header, _)| header.checksum == crc32fast::hash(body));
    let (Header { rules, position, .. }, body) = whole.ok_or(CheckpointError::Damaged)?;
    if Position::parse(rules, &position).as_ref() != Ok(of) {
        return Err(CheckpointError::OtherPosition { position });
    }
    let solved =
        |&[key @ .., wins, log_nodes]: &[u8; 10]| Solved { key: u64::from_le_bytes(key), wins: wins == 1, log_nodes };
    Ok(body.as_chunks().0.iter().map(solved))
}
