//! A network's file: a line that gives its shape, then little-endian 16-bit weights for the bias, the rows of each
//! input bucket, and the heads.

use std::fmt;

use super::{HEADS, HIDDEN, PAIRS, WIDTH};

const SIGNATURE: &str = "leapstone-network 1 ";
/// The weights in all the heads.
const IN_HEADS: usize = HEADS * (HIDDEN * (PAIRS + 2) + 1);

/// The sizes of a network's layers. Only the input layer differs between games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows in each input bucket.
    pub rows: usize,
    pub buckets: usize,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rows={} width={WIDTH} hidden={HIDDEN} heads={HEADS}", self.rows)?;
        if self.buckets > 1 { write!(f, " buckets={}", self.buckets) } else { Ok(()) }
    }
}

/// Why a file cannot be a game's network.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("it is not a network: its first line does not begin \"{}\"", SIGNATURE.trim_end())]
    NoHeader,
    #[error("it is not a network for this game: it has {found}, and not {wanted}")]
    OtherShape { found: String, wanted: Shape },
    #[error("it is not a network for this game: it has {found} bytes of weights, and not {wanted}")]
    OtherLength { found: usize, wanted: usize },
}

impl Shape {
    /// The rows in all the buckets.
    pub fn all_rows(self) -> usize {
        self.rows * self.buckets
    }

    /// The weights in a file, which must be of this shape.
    pub fn read(self, file: &[u8]) -> Result<impl Iterator<Item = i16>, NetworkError> {
        let rest = file.strip_prefix(SIGNATURE.as_bytes()).ok_or(NetworkError::NoHeader)?;
        let mut parts = rest.splitn(2, |byte| *byte == b'\n');
        let (shape, weights) =
            (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.next().unwrap_or_default());
        if shape != self.to_string() {
            return Err(NetworkError::OtherShape { found: shape.escape_debug().take(80).collect(), wanted: self });
        }
        let (found, wanted) = (weights.len(), size_of::<i16>() * ((self.all_rows() + 1) * WIDTH + IN_HEADS));
        if found != wanted {
            return Err(NetworkError::OtherLength { found, wanted });
        }
        Ok(weights.as_chunks::<2>().0.iter().map(|pair| i16::from_le_bytes(*pair)))
    }

    pub fn write(self, weights: impl Iterator<Item = i16>) -> Vec<u8> {
        format!("{SIGNATURE}{self}\n").bytes().chain(weights.flat_map(i16::to_le_bytes)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_only_whole_and_in_its_own_shape() {
        let shape = Shape { rows: 3, buckets: 1 };
        let weights: Vec<i16> = (0..4 * WIDTH + IN_HEADS).map(|at| at as i16 - 500).collect();
        let file = shape.write(weights.iter().copied());
        let read = |shape: Shape, file: &[u8]| shape.read(file).map(Vec::from_iter).map_err(|error| error.to_string());
        assert!(file.starts_with(b"leapstone-network 1 rows=3 width=256 hidden=16 heads=4\n"));
        assert_eq!(read(shape, &file).unwrap(), weights);
        let other = read(Shape { rows: 4, buckets: 2 }, &file).unwrap_err();
        assert!(other.contains("it has rows=3 width=256 hidden=16 heads=4, and not rows=4"), "{other}");
        assert_eq!(shape.read(&file[file.len() - 2 * weights.len()..]).err(), Some(NetworkError::NoHeader));
        for length in [0, 10, 25, 56, file.len() - 1] {
            assert!(read(shape, &file[..length]).is_err(), "{length}");
        }
    }
}
