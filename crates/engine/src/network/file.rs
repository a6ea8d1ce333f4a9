//! A network's file: a line that gives its shape, then little-endian 16-bit weights for the bias, the rows of each
//! input bucket, and the heads.
//!
//! The first release wrote the weights alone.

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
    /// The rows in the first release, which had one bucket. Its files still load: every bucket gets those rows, and
    /// the ones added after them get no weight.
    pub first_rows: usize,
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

    /// The weights of a network of this shape, from a file of this shape or of the first release's.
    pub fn read(self, file: &[u8]) -> Result<impl Iterator<Item = i16>, NetworkError> {
        let (stored, weights) = self.split_header(file)?;
        let (found, wanted) = (weights.len(), size_of::<i16>() * ((stored.all_rows() + 1) * WIDTH + IN_HEADS));
        if found != wanted {
            return Err(NetworkError::OtherLength { found, wanted });
        }
        let (bias, rest) = weights.as_chunks::<2>().0.split_at(WIDTH);
        let (rows, heads) = rest.split_at(stored.all_rows() * WIDTH);
        let missing = std::iter::repeat_n(&[0; 2], (self.rows - stored.rows) * WIDTH);
        let buckets = rows.chunks(stored.rows * WIDTH).cycle().take(self.buckets);
        let rows = buckets.flat_map(move |rows| rows.iter().chain(missing.clone()));
        Ok(bias.iter().chain(rows).chain(heads).map(|pair| i16::from_le_bytes(*pair)))
    }

    /// The file's own shape, and its weights.
    fn split_header(self, file: &[u8]) -> Result<(Shape, &[u8]), NetworkError> {
        let first = Shape { rows: self.first_rows, buckets: 1, ..self };
        let Some(rest) = file.strip_prefix(SIGNATURE.as_bytes()) else { return Ok((first, file)) };
        let mut parts = rest.splitn(2, |byte| *byte == b'\n');
        let found = String::from_utf8_lossy(parts.next().unwrap_or_default());
        match [self, first].into_iter().find(|shape| shape.to_string() == found) {
            Some(stored) => Ok((stored, parts.next().unwrap_or_default())),
            None => Err(NetworkError::OtherShape { found: found.escape_debug().take(80).collect(), wanted: self }),
        }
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
        let shape = Shape { rows: 3, buckets: 1, first_rows: 3 };
        let weights: Vec<i16> = (0..4 * WIDTH + IN_HEADS).map(|at| at as i16 - 500).collect();
        let file = shape.write(weights.iter().copied());
        let read = |shape: Shape, file: &[u8]| shape.read(file).map(Vec::from_iter).map_err(|error| error.to_string());
        assert!(file.starts_with(b"leapstone-network 1 rows=3 width=256 hidden=16 heads=4\n"));
        assert_eq!(read(shape, &file).unwrap(), weights);
        let (bare, grown) = (&file[file.len() - 2 * weights.len()..], Shape { rows: 4, buckets: 2, ..shape });
        assert_eq!(read(shape, bare).unwrap(), weights);
        let (bias, rows, heads) = (&weights[..WIDTH], &weights[WIDTH..4 * WIDTH], &weights[4 * WIDTH..]);
        let spread = [bias, rows, &[0; WIDTH], rows, &[0; WIDTH], heads].concat();
        assert_eq!(read(grown, bare).unwrap(), spread);
        assert_eq!(read(grown, &file).unwrap(), spread);
        let grown_file = grown.write(spread.iter().copied());
        assert_eq!(read(grown, &grown_file).unwrap(), spread);
        assert!(read(shape, &grown_file).unwrap_err().contains("it has rows=4 width=256 hidden=16 heads=4 buckets=2"));
        for length in [0, 10, 25, 56, file.len() - 1] {
            assert!(read(shape, &file[..length]).is_err(), "{length}");
        }
    }
}
