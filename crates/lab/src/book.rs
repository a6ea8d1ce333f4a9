//! Growing an opening book by drop-out expansion (Lincke, 2000).
//!
//! A position's cost is what the moves that lead to it give up against the best ones, and a little for each choice on
//! the way. The cheapest positions are searched first, so good lines grow long and doubtful ones drop out early.
//! A move from a real game costs next to nothing, so the book grows where people play. Its values are still our own.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::thread;

use engine::book::{BOOK_MARGIN, Book, BookMove, Entry, StoredMove};
use engine::score::{INFINITE, MAN, Value};
use engine::{Engine, Limits, Tables};
use rules::key::PositionKey;
use rules::{Ballot, History, Move, Position, Rules, Stop};

const COST_PER_CHOICE: Value = BOOK_MARGIN / 4;
const COST_PER_PLAYED_MOVE: Value = COST_PER_CHOICE / 4;
/// For so many plies a best move costs little, so that a line which is begun is seen through the opening.
const OPENING_PLIES: usize = 16;
const COST_PER_BEST_MOVE: Value = COST_PER_CHOICE / 3;
/// Real games are followed for so many plies. Later on, two of them hardly ever meet.
const GUIDED_PLIES: usize = 22;
/// The main line from each start is followed for so many plies, whatever they cost.
pub(super) const SURE_PLIES: usize = 8;
/// No line goes on once a side is this far ahead.
const DECIDED: Value = 3 * MAN / 2;
/// A search values the moves this near its best, so that some are in hand if the best proves worse than it looked.
const SEARCH_MARGIN: Value = BOOK_MARGIN * 3 / 2;
/// The main lines are played most, so their positions get two to this power times the nodes.
const MAIN_LINE_EFFORT: u8 = 2;
/// A round searches about one position for every so many in the book.
const POSITIONS_PER_SEARCH: usize = 30;

pub struct BookOptions {
    pub rules: Rules,
    /// How many positions the book's moves should lead through.
    pub positions: usize,
    /// The logarithm to base two of the nodes for each.
    pub effort: u8,
    pub threads: NonZeroUsize,
    pub played: PlayedMoves,
}

/// Where real games went from each position, as the book stores positions.
#[derive(Default)]
pub struct PlayedMoves(HashMap<Position, Vec<Position>>);

impl PlayedMoves {
    pub fn add(&mut self, game: &History) {
        let mut position = *game.start();
        for step in game.moves().iter().take(GUIDED_PLIES) {
            let (Some(image), Some(after)) = (follow(&position, *step), position.play(step)) else { return };
            let known = self.0.entry(Book::image(&position)).or_default();
            known.extend((!known.contains(&image)).then_some(image));
            position = after;
        }
    }

    fn after(&self, position: &Position) -> &[Position] {
        self.0.get(position).map_or(&[], Vec::as_slice)
    }
}

/// For how many plies of the game the book knows each position. `None` for a game that ends inside the book.
pub fn plies_in_book(book: &Book, game: &History) -> Option<usize> {
    let mut position = *game.start();
    game.moves().iter().position(|step| {
        let is_unknown = book.moves(&position).is_empty();
        position = position.play(step).unwrap_or(position);
        is_unknown
    })
}

/// A position to search.
#[derive(Clone, Copy)]
struct PendingSearch {
    position: Position,
    effort: u8,
    margin: Value,
}

/// A way to a position from one of the starts.
#[derive(Clone, Copy)]
struct Route {
    position: Position,
    plies: usize,
    is_main_line: bool,
}

/// What a walk through the book finds.
#[derive(Default)]
struct Coverage {
    reached: usize,
    /// Searches that the book needs whatever its size, and others, the cheapest first.
    required: Vec<PendingSearch>,
    frontier: Vec<PendingSearch>,
}

pub struct BookBuilder {
    pub book: Book,
    options: BookOptions,
    starts: Vec<Position>,
    engines: Vec<Engine>,
}

impl BookBuilder {
    pub fn new(book: Book, options: BookOptions) -> BookBuilder {
        let tables = Tables::in_memory();
        let engines = (0..options.threads.get()).map(|_| Engine::with_tables(tables.clone())).collect();
        BookBuilder { book, starts: starts(options.rules), engines, options }
    }

    /// The positions that book moves lead through.
    pub fn positions(&self) -> usize {
        self.coverage().reached
    }

    /// Searches the positions that are most wanted, and returns whether there were any. A round depends only on the book
    /// and the options, so a run that is stopped and taken up again gives the same book.
    pub fn grow(&mut self) -> bool {
        let Coverage { reached, mut required, frontier } = self.coverage();
        let round = 1 + reached / POSITIONS_PER_SEARCH;
        // The main lines move as the book grows, so they get their longer searches last.
        if reached < self.options.positions && !frontier.is_empty() {
            required.retain(|wanted| wanted.margin > SEARCH_MARGIN);
            required.extend(frontier.into_iter().take(round));
        }
        required.truncate(round);
        let found: Vec<(PositionKey, Entry)> = thread::scope(|scope| {
            let (required, threads) = (&required, self.engines.len());
            let work = self.engines.iter_mut().enumerate().map(|(first, engine)| {
                let share = required.iter().skip(first).step_by(threads);
                scope.spawn(move || share.map(|wanted| search(engine, wanted)).collect::<Vec<_>>())
            });
            work.collect::<Vec<_>>().into_iter().flat_map(|thread| thread.join().unwrap_or_default()).collect()
        });
        let has_grown = !found.is_empty();
        self.book.entries.extend(found);
        let mut done = HashMap::new();
        // A move that people play may be one that the book does not list, so what follows it is backed up on its own.
        let roots = self.starts.iter().chain(self.options.played.0.values().flatten());
        roots.for_each(|root| _ = back_up(&mut self.book, root, &mut done));
        has_grown
    }

    /// Walks the book moves, the cheapest positions first and the main lines before all.
    fn coverage(&self) -> Coverage {
        let start = |position: &Position| Route { position: *position, plies: 0, is_main_line: true };
        let mut routes: Vec<Route> = self.starts.iter().map(start).collect();
        let mut queue: BinaryHeap<_> = (0..routes.len()).map(|place| Reverse((0, place))).collect();
        let (mut coverage, mut seen, mut followed) = (Coverage::default(), HashSet::new(), HashSet::new());
        let mut deepened = HashSet::new();
        while let Some(Reverse((cost, place))) = queue.pop() {
            let Route { position, plies, is_main_line } = routes[place];
            let key = position.stable_key();
            let is_new = seen.insert(key);
            let is_followed = is_new || is_main_line && followed.insert((key, plies));
            if !is_followed {
                continue;
            }
            let is_forced = position.legal_moves().len() == 1;
            let effort = self.options.effort + if is_main_line && !is_forced { MAIN_LINE_EFFORT } else { 0 };
            let wanted = PendingSearch { position, effort, margin: SEARCH_MARGIN };
            let Some(entry) = self.book.entries.get(&key) else {
                if is_main_line && plies < SURE_PLIES && deepened.insert(key) {
                    coverage.required.push(wanted);
                }
                coverage.frontier.extend(is_new.then_some(PendingSearch { effort: self.options.effort, ..wanted }));
                continue;
            };
            coverage.reached += usize::from(is_new);
            // A search can drop a good move by mistake, and players would notice that most at a start.
            let lacks_moves = plies == 0 && entry.ceiling > -INFINITE;
            if (lacks_moves || entry.value() < entry.ceiling) && deepened.insert(key) {
                // With less effort than before, it could become a main line again, and go round for ever.
                coverage.required.push(PendingSearch { margin: INFINITE, effort: effort.max(entry.effort), position });
            } else if is_main_line && entry.effort < effort && deepened.insert(key) {
                coverage.required.push(wanted);
            }
            for (rank, BookMove { step, value }) in entry.book_moves(&position).into_iter().enumerate() {
                let is_main_line = is_main_line && rank == 0;
                let is_sure = is_main_line && plies < SURE_PLIES;
                let Some(position) = follow(&position, step).filter(|_| is_sure || value.abs() < DECIDED) else {
                    continue;
                };
                let toll = match rank {
                    _ if is_forced => 0,
                    0 if plies < OPENING_PLIES => COST_PER_BEST_MOVE,
                    _ => COST_PER_CHOICE,
                };
                queue.push(Reverse((cost + toll + entry.value() - value, routes.len())));
                routes.push(Route { position, plies: plies + 1, is_main_line });
            }
            for position in self.options.played.after(&position).iter().copied() {
                queue.push(Reverse((cost + COST_PER_PLAYED_MOVE, routes.len())));
                routes.push(Route { position, plies: plies + 1, is_main_line: false });
            }
        }
        coverage
    }
}

/// The usual start, and in checkers every position on the way to a three-move ballot.
fn starts(rules: Rules) -> Vec<Position> {
    let mut starts = vec![Position::start(rules)];
    for mut game in Ballot::all().into_iter().map(Ballot::history).filter(|_| rules.game().features().has_ballots) {
        starts.push(*game.position());
        starts.extend(std::iter::from_fn(|| game.undo().map(|_| *game.position())));
    }
    starts.iter().map(Book::image).collect()
}

/// The position after the move, as the book stores it. `None` if the game ends, or could come back: values cannot be
/// backed up round a loop.
fn follow(position: &Position, step: Move) -> Option<Position> {
    let mut game = History::new(*position);
    game.play(step).ok()?;
    (game.quiet_plies() == 0 && game.outcome().is_none()).then(|| Book::image(game.position()))
}

fn search(engine: &mut Engine, wanted: &PendingSearch) -> (PositionKey, Entry) {
    let PendingSearch { position, effort, margin } = *wanted;
    let (legal, limits) = (position.legal_moves(), Limits::NONE.nodes(1 << effort));
    engine.forget();
    let lines = engine.analyse_within(&History::new(position), margin, limits, &Stop::new()).lines;
    let moves = lines.iter().filter_map(|line| {
        let place = legal.iter().position(|step| Some(step) == line.moves.first())?;
        Some(StoredMove { place: place.try_into().ok()?, value: line.score.value() })
    });
    let mut entry = Entry { effort, ceiling: -INFINITE, moves: moves.collect() };
    entry.sort();
    if lines.len() < legal.len() {
        entry.ceiling = (entry.value() - margin).max(-INFINITE);
    }
    (position.stable_key(), entry)
}

/// Gives each move that leads on into the book the value of where it leads, and returns the position's own.
fn back_up(book: &mut Book, position: &Position, done: &mut HashMap<Position, Value>) -> Option<Value> {
    if let Some(value) = done.get(position) {
        return Some(*value);
    }
    let (key, legal) = (position.stable_key(), position.legal_moves());
    let mut entry = book.entries.get(&key)?.clone();
    for stored in &mut entry.moves {
        let after = legal.get(usize::from(stored.place)).and_then(|step| follow(position, *step));
        stored.value = after.and_then(|after| back_up(book, &after, done)).map_or(stored.value, |value| -value);
    }
    entry.sort();
    done.insert(*position, entry.value());
    book.entries.insert(key, entry);
    done.get(position).copied()
}
