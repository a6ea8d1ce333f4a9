//! A network's weights, as the engine holds them.

use std::sync::Arc;

use super::{HEADS, HIDDEN, NetworkError, PAIRS, Shape, WIDTH};

/// Aligned to the cache's lines, so that no vector load straddles two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [i16; WIDTH]);

#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Head {
    pub hidden: [[i16; PAIRS]; HIDDEN],
    pub hidden_bias: [i16; HIDDEN],
    pub output: [i16; HIDDEN],
    pub output_bias: i16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub bias: Row,
    pub rows: Vec<Row>,
    pub heads: [Head; HEADS],
}

impl Network {
    /// The network with these weights, in the file's order. Any that are missing are zero.
    fn from_weights(shape: Shape, mut weights: impl Iterator<Item = i16>) -> Network {
        let mut next = move || weights.next().unwrap_or(0);
        Network {
            bias: Row(std::array::from_fn(|_| next())),
            rows: (0..shape.all_rows()).map(|_| Row(std::array::from_fn(|_| next()))).collect(),
            heads: std::array::from_fn(|_| Head {
                hidden: std::array::from_fn(|_| std::array::from_fn(|_| next())),
                hidden_bias: std::array::from_fn(|_| next()),
                output: std::array::from_fn(|_| next()),
                output_bias: next(),
            }),
        }
    }

    pub fn from_file(shape: Shape, file: &[u8]) -> Result<Arc<Network>, NetworkError> {
        Ok(Arc::new(Network::from_weights(shape, shape.read(file)?)))
    }

    /// One of the files in `assets/`.
    pub fn shipped(shape: Shape, file: &[u8]) -> Arc<Network> {
        Network::from_file(shape, file).expect("the tests load every network that ships")
    }
}
