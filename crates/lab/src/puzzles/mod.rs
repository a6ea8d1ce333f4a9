//! Mining puzzles from positions in which a slip has left something to find.

mod rating;
mod selection;
mod shape;
mod sieve;
mod solutions;
mod sources;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use coach::exercise::{fault_of, point_of};
use coach::puzzles::{HARDEST, Puzzle};
use coach::{Cause, Effort, NamedShot, Theme};
use engine::ladder::Rating;
use engine::{Engine, Level, Opponent, Tables};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rules::position::Task;
use rules::{History, Move, Position, Rules, Stop};

use self::selection::ONE_MOVE_IN;
use self::shape::{Shape, shape};
use self::solutions::{Aim, SolutionFinder, Wanted, turns};

pub use self::selection::select;
pub use self::sieve::Sieve;

/// The games in a row on one board. A change of board costs more than a game.
const GAMES_TO_A_BOARD: usize = 20;
/// Neighbouring positions tend to hold the same idea, so a game's puzzles are at least so many plies apart.
const SPACING: usize = 10;
/// The wrong moves that are tried as a puzzle's foil, and how often a weak player is asked what it would play.
const FOILS_TRIED: usize = 3;
const TEMPTATIONS: u64 = 12;
/// In checkers, at most one puzzle in so many is a defence.
const DEFENCE_ONE_IN: usize = 3;

/// What to mine.
pub struct MiningOptions {
    /// Each game is played under one of these.
    pub boards: Vec<Rules>,
    pub per_difficulty: usize,
    /// A puzzle is passed over once each of its themes has so many.
    pub per_theme: usize,
    /// Mining ends here even if some difficulty is short.
    pub most_games: usize,
    /// For the check of each of the solver's turns.
    pub effort: Effort,
    pub seed: u64,
    pub sieve: Sieve,
    /// Each that passes the check is kept, with the themes that the coach now finds in it.
    pub earlier: Vec<Puzzle>,
    /// Whether those are rated again too.
    pub rates_again: bool,
}

/// The puzzles, easiest first. `on_find` hears of each.
pub fn mine(options: &MiningOptions, tables: Tables, mut on_find: impl FnMut()) -> Vec<Puzzle> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut miner = Miner::new(options, tables);
    options.earlier.iter().filter_map(|puzzle| miner.keep(puzzle)).for_each(|()| on_find());
    for rules in options.boards.iter().flat_map(|rules| [rules; GAMES_TO_A_BOARD]).cycle().take(options.most_games) {
        if (1..=HARDEST).all(|difficulty| !miner.wants(difficulty)) {
            break;
        }
        let mut plies = sources::game(&mut miner.finder.engine, *rules, &options.sieve, &mut rng).into_iter();
        while plies.by_ref().flatten().any(|position| miner.try_position(&position).is_some()) {
            on_find();
            plies.nth(SPACING);
        }
    }
    miner.found.sort_by_key(|puzzle| (puzzle.difficulty, puzzle.rating));
    miner.found
}

struct Miner<'a> {
    options: &'a MiningOptions,
    finder: SolutionFinder,
    /// It has only the tables that every player has, so that it explains a puzzle as their coach will.
    coach: Engine,
    found: Vec<Puzzle>,
    by_theme: BTreeMap<Theme, usize>,
    /// The shapes of the positions in which an earlier puzzle asks for a choice.
    seen: HashSet<Shape>,
}

impl Miner<'_> {
    fn new(options: &MiningOptions, tables: Tables) -> Miner<'_> {
        let (found, by_theme, seen) = Default::default();
        Miner { options, finder: SolutionFinder::new(tables), coach: Engine::new(), found, by_theme, seen }
    }

    fn wants(&self, difficulty: u8) -> bool {
        self.found.iter().filter(|puzzle| puzzle.difficulty == difficulty).count() < self.options.per_difficulty
    }

    fn count(&self, theme: Theme) -> usize {
        self.by_theme.get(&theme).copied().unwrap_or(0)
    }

    fn try_position(&mut self, start: &Position) -> Option<()> {
        let wants_defence = DEFENCE_ONE_IN * self.count(Theme::Defence) < self.found.len();
        let (sieve, coach) = (&self.options.sieve, &mut self.coach);
        if !sieve.is_agreed(coach, start) {
            return None;
        }
        let wanted = Wanted { is_deep: sieve.wants_depth(), defence: wants_defence };
        let first = self.finder.candidate(start, wanted).filter(|first| sieve.passes(coach, start, *first))?;
        let (aim, line) = self.finder.solution(start, first, wanted)?;
        let one_move = self.found.iter().filter(|puzzle| puzzle.solution.len() == 1).count();
        // Most of the easiest puzzles are single moves, so there it is left to `select` to keep their share down.
        let is_too_short =
            line.moves().len() == 1 && sieve.found_by.is_empty() && ONE_MOVE_IN * one_move >= self.found.len();
        let is_new = choices(&line).all(|shape| !self.seen.contains(&shape));
        if is_too_short || !is_new || !self.wants(difficulty(&line)) {
            return None;
        }
        let puzzle = self.describe(aim, &line)?;
        // To defend says nothing of what against, so it does not make a puzzle wanted.
        let is_wanted = |theme: &Theme| *theme != Theme::Defence && self.count(*theme) < self.options.per_theme;
        puzzle.themes.iter().any(is_wanted).then(|| self.accept(aim, &line, puzzle, None))?
    }

    fn keep(&mut self, earlier: &Puzzle) -> Option<()> {
        let line = line_of(earlier)?;
        let aim = if earlier.only_holds() { Aim::Hold } else { Aim::Win };
        let puzzle = self.describe(aim, &line)?;
        self.accept(aim, &line, puzzle, (!self.options.rates_again).then_some(earlier.rating))
    }

    /// Adds the puzzle if it passes the long check, and rates it unless its rating is `known`.
    fn accept(&mut self, aim: Aim, line: &History, puzzle: Puzzle, known: Option<Rating>) -> Option<()> {
        self.finder.is_sound(aim, line, self.options.effort).then(|| {
            self.seen.extend(choices(line));
            puzzle.themes.iter().for_each(|theme| *self.by_theme.entry(*theme).or_default() += 1);
            let rating = known.unwrap_or_else(|| rating::rate(&mut self.coach, line));
            self.found.push(Puzzle { rating, ..puzzle });
        })
    }

    /// The puzzle, with the themes that the coach finds in it and no rating yet.
    fn describe(&mut self, aim: Aim, line: &History) -> Option<Puzzle> {
        let (start, solution, mut before_last) = (*line.start(), line.moves().to_vec(), line.clone());
        let wins_pieces = aim == Aim::Win && start.task() == Task::Step;
        let mut themes = Vec::new();
        if aim == Aim::Win {
            let last = before_last.undo()?;
            let cause = point_of(&mut self.coach, &before_last, last, &Stop::new()).and_then(|point| point.cause());
            themes.extend(cause.map(Theme::Cause));
            let shots = NamedShot::ALL.into_iter().filter(|shot| wins_pieces && shot.is_in(&start, &solution));
            themes.extend(shots.map(Theme::Shot));
        }
        if aim == Aim::Hold || solutions::is_outnumbered(&start, *solution.first()?) {
            themes.push(Theme::Defence);
        }
        let foil = if wins_pieces { None } else { self.foil(&start, solution[0]) };
        themes.extend(foil.map(|(_, cause)| Theme::Cause(cause)));
        themes.sort_unstable();
        themes.dedup();
        let (id, difficulty, foil) = (start.stable_key(), difficulty(line), foil.map(|(foil, _)| foil));
        Some(Puzzle { id, start, solution, difficulty, rating: Rating(0), themes, foil })
    }

    /// Of the wrong moves that tempt Steady most, the one whose cause has the fewest puzzles so far.
    fn foil(&mut self, start: &Position, right: Move) -> Option<(Move, Cause)> {
        let (game, stop) = (History::new(*start), Stop::new());
        let choose = |seed: u64| Some(self.coach.choose(&game, Opponent::Level(Level::Steady), seed, &stop)?.moves[0]);
        let chosen: Vec<Move> = (0..TEMPTATIONS).filter_map(choose).collect();
        let mut wrong: Vec<Move> = start.legal_moves().into_iter().filter(|step| *step != right).collect();
        wrong.sort_by_key(|step| Reverse(chosen.iter().filter(|other| *other == step).count()));
        let explained = |step: Move| Some((step, fault_of(&mut self.coach, start, step, &stop)?.cause()?));
        // A fault takes far longer to explain in checkers, where it is not proved.
        let tried = if start.game().features().has_draws { 1 } else { FOILS_TRIED };
        let foils: Vec<(Move, Cause)> = wrong.into_iter().take(tried).filter_map(explained).collect();
        foils.into_iter().min_by_key(|(_, cause)| self.count(Theme::Cause(*cause)))
    }
}

fn line_of(puzzle: &Puzzle) -> Option<History> {
    let mut line = History::new(puzzle.start);
    puzzle.solution.iter().try_for_each(|step| line.play(*step)).ok()?;
    Some(line)
}

fn choices(line: &History) -> impl Iterator<Item = Shape> {
    turns(line.start(), line.moves()).into_iter().map(|(position, _)| shape(&position))
}

/// By the solver's moves after the first, with one more for a quiet first move, which forces no jump.
fn difficulty(line: &History) -> u8 {
    let first = line.moves().first().and_then(|first| line.start().play(first));
    let is_quiet = first.is_some_and(|after| after.task() == Task::Step);
    (line.moves().len() / 2 + usize::from(is_quiet)).clamp(1, HARDEST.into()) as u8
}
