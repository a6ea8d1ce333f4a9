//! Turning games into what a network learns from: its inputs for each position, and the value to aim for.

use engine::network::{NetworkInputs, RowTable, Shape};
use engine::search::Searchable;
use rand::Rng;
use rand::seq::IndexedRandom;
use rules::mirror::Mirror;
use rules::{Position, with_searchable};

use super::games_file::{GamesFile, Label, Ply};
use super::self_play::{DISCOUNT, FARTHEST_WIN};

/// The λ of temporal-difference learning: how much of a position's target comes from the next position's rather
/// than from its own search. It sees further than one search, with far less noise than the game's result.
const TD_LAMBDA: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Sample {
    first_row: u32,
    rows: u16,
    pub bucket: u8,
    pub stage: u8,
    /// The points that the side to move can expect.
    pub target: f32,
}

pub struct Samples {
    /// The shape of the network that they are for.
    pub shape: Shape,
    pub samples: Vec<Sample>,
    rows: Vec<u16>,
}

/// Why a file's games could not be added.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SampleError {
    #[error("its games are of another kind than the files before it")]
    OtherGame,
    #[error("it has a move that is not legal")]
    IllegalMove,
    #[error("there are too many positions to hold")]
    TooMany,
}

impl Samples {
    pub fn new(shape: Shape) -> Samples {
        Samples { shape, samples: Vec::new(), rows: Vec::new() }
    }

    pub(crate) fn rows_of(&self, sample: &Sample) -> &[u16] {
        &self.rows[sample.first_row as usize..][..sample.rows.into()]
    }

    /// Each position is taken in a mirror chosen at random, so that games which are used again still look new.
    pub fn add(&mut self, file: &GamesFile, rng: &mut impl Rng) -> Result<(), SampleError> {
        with_searchable!(Position::start(file.rules), |game, _start| self.add_games(&game, file, rng))
    }

    fn add_games<G: Searchable>(&mut self, game: &G, file: &GamesFile, rng: &mut impl Rng) -> Result<(), SampleError> {
        if self.shape != G::SHAPE {
            return Err(SampleError::OtherGame);
        }
        let mirrors: Vec<Mirror> = Mirror::all_for(game.rules()).collect();
        let row_table = RowTable::new(game);
        for (plies, start) in file.games.iter().zip(file.starts.positions(file.rules)) {
            let mut position = game.adopt(&start).ok_or(SampleError::OtherGame)?;
            for (ply, target) in plies.iter().zip(targets(plies)) {
                if ply.label != Label::None && !game.is_tactical(&position) && game.has_move(&position) {
                    let image = game.mirrored(&position, mirrors.choose(rng).copied().unwrap_or_default());
                    self.add_position(game, &row_table, &image, target)?;
                }
                let Some(played) = ply.played else { break };
                position = game
                    .play(&position, *game.moves(&position).get(usize::from(played)).ok_or(SampleError::IllegalMove)?);
            }
        }
        Ok(())
    }

    pub(crate) fn add_position<G: NetworkInputs>(
        &mut self,
        game: &G,
        row_table: &RowTable,
        position: &G::Position,
        target: f32,
    ) -> Result<(), SampleError> {
        let (first, bucket) = (self.rows.len(), game.bucket(position));
        let offset = (bucket * G::SHAPE.rows) as u16;
        for (plane, cells) in game.planes(position).as_ref().iter().enumerate() {
            row_table.for_each(game.turn(position), plane, *cells, |_, row| self.rows.push(offset + row));
        }
        let (first_row, rows) =
            (u32::try_from(first).map_err(|_| SampleError::TooMany)?, (self.rows.len() - first) as u16);
        self.samples.push(Sample { first_row, rows, bucket: bucket as u8, stage: game.stage(position) as u8, target });
        Ok(())
    }
}

/// The value to aim for at each ply, worked back from the end of the game.
fn targets(plies: &[Ply]) -> Vec<f32> {
    let look_back = |later: &mut f32, ply: &Ply| {
        let hindsight = 0.5 + (0.5 - *later) * DISCOUNT;
        let blend = |own: f32| own + TD_LAMBDA * (hindsight - own);
        *later = match ply.label {
            Label::None => hindsight,
            Label::Open(points) => blend(points),
            Label::Settled(points) => points,
            Label::Decided(points) if points > 0.5 => blend(points).max(FARTHEST_WIN),
            Label::Decided(points) => blend(points).min(1.0 - FARTHEST_WIN),
        };
        Some(*later)
    };
    let mut targets: Vec<f32> = plies.iter().rev().scan(0.5, look_back).collect();
    targets.reverse();
    targets
}
