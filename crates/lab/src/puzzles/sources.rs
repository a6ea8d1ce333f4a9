//! The positions in which to look for puzzles.

use coach::Effort;
use engine::{Engine, Level, Line, Rung};
use rand::RngExt;
use rand::seq::{IndexedRandom, index};
use rules::checkers::cell_of;
use rules::position::Task;
use rules::{History, Piece, Position, Rules, Setup, Side, Stop};

use super::Sieve;

const LONGEST_GAME: usize = 110;
/// For all the moves of a position in a level game.
const GLANCE: Effort = Effort(200);
/// A move keeps the game level if its chances are this close to even.
const LEVEL: f32 = 0.15;
/// So many endings stand in for a game. They are small enough for the tables, and about this share of their pieces are kings.
const ENDINGS: usize = 100;
const PIECES: usize = 6;
const KINGS: f64 = 0.25;

/// For each ply of one game, the positions that are likeliest to pass the sieve.
pub(super) fn game(engine: &mut Engine, rules: Rules, sieve: &Sieve, rng: &mut impl RngExt) -> Vec<Vec<Position>> {
    if sieve.wants_depth() {
        return match rules {
            Rules::Checkers => (0..ENDINGS).map(|_| Vec::from_iter(ending(rng))).collect(),
            _ => level_game(engine, rules, rng),
        };
    }
    // The easiest puzzles follow moves that are too poor for the players to make.
    let is_wide = !sieve.found_by.is_empty();
    let spread = |position: Position| match is_wide {
        true => position.legal_moves().iter().filter_map(|step| position.play(step)).collect(),
        false => vec![position],
    };
    self_play(engine, rules, rng).into_iter().map(spread).collect()
}

/// The positions of a game, for as long as it is close. The player is a rung near Steady.
fn self_play(engine: &mut Engine, rules: Rules, rng: &mut impl RngExt) -> Vec<Position> {
    let steady = Level::Steady.rung(rules.game()).number();
    let wanted = steady.saturating_sub(2)..=steady + 1;
    let rungs: Vec<Rung> = Rung::all(rules.game()).filter(|rung| wanted.contains(&rung.number())).collect();
    let Some(player) = rungs.choose(rng).map(|rung| rung.opponent()) else { return Vec::new() };
    let (mut game, mut positions) = (History::new(Position::start(rules)), Vec::new());
    while game.outcome().is_none() && game.moves().len() < LONGEST_GAME && !is_lopsided(game.position()) {
        positions.push(*game.position());
        if engine.choose(&game, player, rng.random(), &Stop::new()).is_none_or(|line| game.play(line.moves[0]).is_err())
        {
            break;
        }
    }
    positions
}

/// Whether pieces count, and one side is so far ahead that no one move can matter.
fn is_lopsided(position: &Position) -> bool {
    position.task() == Task::Step && position.count(Side::Dark).abs_diff(position.count(Side::Pale)) >= 2
}

/// A game of random moves that keep it level, with every level position that each ply could have led to. Few moves win
/// in those, and a short search cannot tell which.
fn level_game(engine: &mut Engine, rules: Rules, rng: &mut impl RngExt) -> Vec<Vec<Position>> {
    let (mut game, mut plies) = (History::new(Position::start(rules)), Vec::new());
    loop {
        let position = *game.position();
        let lines = engine.analyse(&game, GLANCE.limits(&position), &Stop::new(), |_| {}).lines;
        let tilt = |line: &&Line| (line.score.winning_chances() - 0.5).abs();
        let level: Vec<&Line> = lines.iter().filter(|line| tilt(line) <= LEVEL).collect();
        plies.push(level.iter().filter_map(|line| position.play(&line.moves[0])).collect());
        let nearest = lines.iter().min_by(|one, other| tilt(one).total_cmp(&tilt(other)));
        if level.choose(rng).copied().or(nearest).is_none_or(|line| game.play(line.moves[0]).is_err()) {
            return plies;
        }
    }
}

/// Checkers pieces on random squares. In a fuller position, a win that only one move keeps is nearly always a shot that
/// Keen sees, and in an ending the tables judge every move at once.
fn ending(rng: &mut impl RngExt) -> Option<Position> {
    let mut setup = Setup { rules: Rules::Checkers, turn: *Side::BOTH.choose(rng)?, pieces: Default::default() };
    for (square, side) in index::sample(rng, 32, PIECES).into_iter().zip(Side::BOTH.into_iter().cycle()) {
        setup.pieces.insert(cell_of(square as u8 + 1)?, Piece { side, king: rng.random_bool(KINGS) });
    }
    setup.check().ok().filter(|position| position.task() == Task::Step)
}
