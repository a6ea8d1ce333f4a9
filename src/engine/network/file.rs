//! A network's file: a line that gives its shape, then little-endian 16-bit weights for the bias, the rows and the heads.
//!
//! The first release wrote the weights alone.

use std::fmt;

use super::{HEADS, HIDDEN, PAIRS, WIDTH};

const SIGNATURE: &str = "leapstone-network 1 ";
/// The weights in all the heads.
const IN_HEADS: usize = HEADS * (HIDDEN * (PAIRS + 2) + 1);

/// The sizes of a network's layers. Only the rows differ between games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub rows: usize,
    /// The rows in a file with no header. Later ones were added after them, and such a file gives those no weight.
    pub first_rows: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rows={} width={WIDTH} hidden={HIDDEN} heads={HEADS}", self.rows)
    }
}

/// Why a file cannot be a game's network.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NetworkError {
    #[error("it is not a network for this game: it has {found}, and not {wanted}")]
    OtherShape { found: String, wanted: Shape },
    #[error("it is not a network for this game: it has {found} bytes of weights, and not {wanted}")]
    OtherLength { found: usize, wanted: usize },
}

impl Shape {
    /// The weights in a file of this shape.
    pub fn read(self, file: &[u8]) -> Result<impl Iterator<Item = i16>, NetworkError> {
        let (mut rows, mut weights) = (self.first_rows, file);
        if let Some(rest) = file.strip_prefix(SIGNATURE.as_bytes()) {
            let mut parts = rest.splitn(2, |byte| *byte == b'\n');
            let found = String::from_utf8_lossy(parts.next().unwrap_or_default());
            if found != self.to_string() {
                return Err(NetworkError::OtherShape { found: found.escape_debug().take(80).collect(), wanted: self });
            }
            (rows, weights) = (self.rows, parts.next().unwrap_or_default());
        }
        let in_input_layer = (rows + 1) * WIDTH;
        let (found, wanted) = (weights.len(), size_of::<i16>() * (in_input_layer + IN_HEADS));
        if found != wanted {
            return Err(NetworkError::OtherLength { found, wanted });
        }
        let stored = weights.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair));
        let missing = std::iter::repeat_n(0, (self.rows - rows) * WIDTH);
        Ok(stored.clone().take(in_input_layer).chain(missing).chain(stored.skip(in_input_layer)))
    }

    pub fn write(self, weights: impl Iterator<Item = i16>) -> Vec<u8> {
        format!("{SIGNATURE}{self}\n").bytes().chain(weights.flat_map(i16::to_le_bytes)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_with_or_without_its_header_and_only_in_its_own_shape() {
        let shape = Shape { rows: 3, first_rows: 3 };
        let weights: Vec<i16> = (0..4 * WIDTH + IN_HEADS).map(|at| at as i16 - 500).collect();
        let file = shape.write(weights.iter().copied());
        let read = |shape: Shape, file: &[u8]| shape.read(file).map(Vec::from_iter).map_err(|error| error.to_string());
        assert!(file.starts_with(b"leapstone-network 1 rows=3 width=256 hidden=16 heads=4\n"));
        assert_eq!(read(shape, &file).unwrap(), weights);
        let (bare, grown) = (&file[file.len() - 2 * weights.len()..], Shape { rows: 4, ..shape });
        assert_eq!(read(shape, bare).unwrap(), weights);
        assert_eq!(read(grown, bare).unwrap(), [&weights[..4 * WIDTH], &[0; WIDTH], &weights[4 * WIDTH..]].concat());
        assert!(read(grown, &file).unwrap_err().contains("it has rows=3 width=256"));
        for length in [0, 10, 25, 56, file.len() - 1] {
            assert!(read(shape, &file[..length]).is_err(), "{length}");
        }
    }
}
