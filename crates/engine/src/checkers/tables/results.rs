//! The tables of 5 to 7 pieces, which give only win, draw or loss.

use rules::Side;
use rules::bits::Bits;
use rules::checkers::Position;

use super::codes::{ANY, Blocks, Code, Codes};
use super::compressed::Compressed;
use super::distance::{self, BUILT_IN_PIECES, DistanceTables};
use super::index::{Material, count_and_rank, seen_by};
use super::metric::{Earlier, Encoder, Metric, NO_POSITION, TableValue};
use super::set::{BuildOptions, Table, TableSet};
use super::{BuildError, solver};

pub(super) const WIN: TableValue = 2;
pub(super) const LOSS: TableValue = -2;
/// The bit of a value that will never be looked up, which [`NO_POSITION`] has too.
pub(super) const LEFT_OUT: TableValue = 1;

/// The result for the side to move, with best play by both and no 40-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Metric for Wdl {
    type Encoder = Codes;

    const COUNTS_PLIES: bool = false;

    #[inline(always)]
    fn back(after: TableValue) -> TableValue {
        -(after & !LEFT_OUT).min(WIN)
    }

    #[inline(always)]
    fn level(_: TableValue) -> usize {
        0
    }

    #[inline(always)]
    fn with_capture(value: TableValue) -> TableValue {
        value | LEFT_OUT
    }
}

impl Encoder for Codes {
    fn new(entries: usize) -> Result<Codes, BuildError> {
        Codes::with_length(entries)
    }

    fn write(&mut self, start: usize, run: &[TableValue]) {
        self.put(start, run, |value| if value & LEFT_OUT == 0 { ((value - LOSS) >> 1) as Code } else { ANY });
    }
}

/// Positions of 5 up to [`ResultTables::pieces`] pieces where the side to move has no capture: all that have tables, or
/// those that one ending can reach, or as many of 7 pieces as are built.
#[derive(Clone, Default)]
pub(crate) struct ResultTables {
    pub(super) set: TableSet<Compressed>,
    pub(super) pieces: u8,
    /// The most pieces for which every table is here.
    pub(super) complete: u8,
}

impl ResultTables {
    /// The most pieces in a position that these tables hold, or 0 if there are no tables.
    #[inline]
    pub fn pieces(&self) -> u32 {
        self.pieces.into()
    }

    /// `None` where the side to move has a capture, a side has no piece, or the position's table is not here or
    /// cannot be read.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Wdl> {
        let too_many = position.occupied().count() > self.pieces();
        if too_many || position.mover == 0 || position.enemy == 0 || position.jumpers() != 0 {
            return None;
        }
        [Wdl::Loss, Wdl::Draw, Wdl::Win].get(usize::from(code_of(&self.set, position)?)).copied()
    }

    pub(super) fn load_or_solve(
        &mut self,
        materials: &[Material],
        built_in: &DistanceTables,
        options: &BuildOptions,
        on_entries: &mut dyn FnMut(u64),
    ) -> Result<(), BuildError> {
        let solve =
            |set: &_, material, on_entries: &mut dyn FnMut(u64)| solve(set, material, built_in, options, on_entries);
        self.set.complete(materials, options, solve, on_entries)
    }
}

fn solve(
    set: &TableSet<Compressed>,
    material: Material,
    built_in: &DistanceTables,
    options: &BuildOptions,
    on_entries: &mut dyn FnMut(u64),
) -> Result<Vec<Compressed>, BuildError> {
    let mut expanded = TableSet::default();
    for turn in Material::optional().flat_map(Material::turns).filter(|&turn| material.looks_up(turn)) {
        if options.stop.is_raised() {
            return Err(BuildError::Stopped);
        }
        let table = set.get(turn).ok_or_else(|| BuildError::Unreadable(Compressed::file_name(turn)))?;
        expanded.insert(turn, table.expand()?);
    }
    let solved = solver::solve::<Wdl>(material, &Expanded { set: expanded, built_in }, options, on_entries)?;
    let compress = |(turn, codes)| Compressed::of(Compressed::file_name(turn), turn.entries(), &codes, options.stop);
    material.turns().zip(solved).map(compress).collect()
}

/// Every table that solving one material looks up.
struct Expanded<'a> {
    set: TableSet<Codes>,
    built_in: &'a DistanceTables,
}

impl Earlier for Expanded<'_> {
    #[inline(always)]
    fn value(&self, position: &Position) -> TableValue {
        value_of(&self.set, self.built_in, position).expect("all that a material looks up is expanded")
    }

    #[inline(always)]
    fn wherever_pale_kings(&self, example: Position) -> impl Fn(&Position) -> TableValue {
        let row = if example.mover == 0 { None } else { self.set.find_row(&example) };
        #[inline(always)]
        move |position| {
            let code = row.filter(|_| position.jumpers() == 0).and_then(|(table, start, stride)| {
                let kings = seen_by(Side::Pale, position.pieces_of(Side::Pale) & position.kings);
                table.code(start + stride * count_and_rank(kings).1)
            });
            code.map_or_else(|| self.value(position), value_of_code)
        }
    }
}

#[inline(always)]
fn value_of_code(code: Code) -> TableValue {
    code.cast_signed() * 2 + LOSS
}

#[inline(always)]
fn code_of(set: &TableSet<impl Blocks>, position: &Position) -> Option<Code> {
    let (table, index) = set.find(position)?;
    table.code(index)
}

/// Plays out any captures until it reaches positions that are stored, none of which may have more than 7 pieces.
pub(super) fn value_of(
    set: &TableSet<impl Blocks>,
    built_in: &DistanceTables,
    position: &Position,
) -> Option<TableValue> {
    if position.mover == 0 {
        return Some(LOSS);
    }
    if position.occupied().count() <= BUILT_IN_PIECES.into() {
        return Some(distance::value_of(&built_in.set, position)?.signum() * WIN);
    }
    if position.jumpers() == 0 {
        return code_of(set, position).map(value_of_code);
    }
    let mut least = Some(NO_POSITION);
    position.generate(&mut |capture| {
        if least > Some(LOSS) {
            least = least.min(value_of(set, built_in, &position.play(capture)));
        }
    });
    least.map(Wdl::back)
}
