//! Quick games of the engine against itself, with each position labelled by its search's value.

use std::sync::Arc;

use engine::checkers::TableScope;
use engine::network::Network;
use engine::oracle_source::OracleSource;
use engine::score::{DECIDED, MAN, SLOW_WIN, TABLE_WIN, TIMED_WIN, Value, WIN, counts_plies, expected_points};
use engine::search::{Breadth, Budget, Exact, Root, Searchable, Searcher, TranspositionTable};
use engine::{Limits, Tables};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rules::{Position, Rules, Stop, with_searchable};

use super::games_file::{GamesFile, Label, Ply, Starts};

/// Each ply that a win takes shrinks it by this factor, so that the network learns to make progress.
pub(super) const DISCOUNT: f32 = 0.998;
const TABLE_KILOBYTES: usize = 256;
const OPENING_PLIES: std::ops::RangeInclusive<usize> = 2..=10;
/// Most random openings that leave a side this far ahead are thrown away.
const LOPSIDED: Value = MAN * 2 / 3;
/// The share of moves made at random, so that the network also sees what follows a mistake.
const EXPLORATION: f64 = 0.03;
/// The share of moves made at random inside the endgame tables, where the search never errs.
const EXPLORATION_IN_TABLES: f64 = 0.15;
/// A game is called a draw after this many plies of kings' moves, or half as many if neither side sees anything.
const SHUFFLING_PLIES: usize = 30;
/// The chance, at each ply of a known draw, that the game is left there.
const LEAVE_KNOWN_DRAW: f64 = 0.15;

/// What to play.
pub struct SelfPlayOptions {
    pub rules: Rules,
    pub starts: Starts,
    pub games: usize,
    pub nodes_per_move: u64,
    pub seed: u64,
    /// Without one, the search uses the handcrafted estimate.
    pub network: Option<Arc<Network>>,
}

pub fn play(options: &SelfPlayOptions, tables: &Tables, mut on_game: impl FnMut()) -> GamesFile {
    with_searchable!(Position::start(options.rules), |game, start| {
        let mut player = SelfPlayer::new(game, start, options, tables);
        let play_from = |start: Position| std::iter::repeat_with(|| player.play_game(&start)).flatten().next();
        let games = options.starts.positions(options.rules).filter_map(play_from).inspect(|_| on_game());
        GamesFile { rules: options.rules, starts: options.starts, games: games.take(options.games).collect() }
    })
}

struct SelfPlayer<G: Searchable> {
    searcher: Searcher<G>,
    table: Arc<TranspositionTable>,
    budget: Budget,
    rng: Xoshiro256PlusPlus,
}

impl<G: OracleSource> SelfPlayer<G> {
    fn new(game: G, start: G::Position, options: &SelfPlayOptions, tables: &Tables) -> SelfPlayer<G> {
        let network = options.network.clone().unwrap_or_else(|| game.network());
        let table = Arc::new(TranspositionTable::with_kilobytes(TABLE_KILOBYTES));
        let budget = Budget::new(Limits::NONE.nodes(options.nodes_per_move), &Stop::new());
        let mut searcher = Searcher::new(game, network, table.clone());
        searcher.oracle = searcher.game.oracle(tables, TableScope::All, &start, &mut budget.clone());
        searcher.options.uses_network = options.network.is_some();
        SelfPlayer { searcher, table, budget, rng: Xoshiro256PlusPlus::seed_from_u64(options.seed) }
    }

    /// `None` for a game thrown away after its opening.
    fn play_game(&mut self, start: &Position) -> Option<Vec<Ply>> {
        let opening = self.rng.random_range(OPENING_PLIES);
        let (mut root, mut plies) = (Root::<G>::new(self.searcher.game.adopt(start)?), Vec::new());
        loop {
            let moves = self.searcher.game.moves(&root.position);
            if moves.is_empty() {
                plies.push(Ply { label: Label::Settled(0.0), played: None });
                return Some(plies);
            }
            let mut ply = Ply { label: Label::None, played: Some(self.rng.random_range(0..moves.len() as u16)) };
            // A forced capture needs no search: the network is never asked about it.
            let forced = moves.len() == 1 && self.searcher.game.is_tactical(&root.position);
            if plies.len() >= opening && !forced {
                self.table.start_search(self.budget.nodes_left());
                let findings = self.searcher.search(&root, Breadth::Best, None, &mut self.budget.clone(), &mut |_| {});
                let best = findings.moves.first()?;
                let value = best.score.value();
                let is_first = plies.iter().all(|ply: &Ply| ply.label == Label::None);
                if is_first && G::HAS_DRAWS && value.abs() > LOPSIDED && self.rng.random_bool(0.9) {
                    return None;
                }
                ply = self.judge(&root, value, ply.played, moves.iter().position(|step| *step == best.step)? as u16);
            }
            plies.push(ply);
            let Some(played) = ply.played else { return Some(plies) };
            root = root.after(&self.searcher.game, moves[usize::from(played)]);
        }
    }

    /// Labels the position with the search's value, and plays the best move, the random one or, to end the game, none.
    fn judge(&mut self, root: &Root<G>, value: Value, random: Option<u16>, best: u16) -> Ply {
        let (exact, points) = (self.searcher.game.exact(&self.searcher.oracle, &root.position), points_of(value));
        let quiet_plies = root.quiet_plies() * if value.abs() < MAN / 10 { 2 } else { 1 };
        let explores =
            self.rng.random_bool(if exact.is_some() && G::HAS_DRAWS { EXPLORATION_IN_TABLES } else { EXPLORATION });
        let played = if explores { random } else { Some(best) };
        let (label, played) = match exact {
            Some(Exact::Win(Some(_)) | Exact::Loss(Some(_))) => (Label::Settled(points), None),
            Some(Exact::Draw) => (Label::Settled(0.5), played.filter(|_| !self.rng.random_bool(LEAVE_KNOWN_DRAW))),
            Some(_) if quiet_plies >= SHUFFLING_PLIES => (Label::Settled(points), None),
            None if quiet_plies >= SHUFFLING_PLIES => (Label::Settled(points.midpoint(0.5)), None),
            _ if explores || value.abs() > SLOW_WIN - 1_000 => (Label::Settled(points), played),
            _ if value.abs() >= DECIDED => (Label::Decided(points), played),
            _ => (Label::Open(points), played),
        };
        Ply { label, played }
    }
}

/// The least that a win is worth, however far off.
pub(super) const FARTHEST_WIN: f32 = 0.88;

fn points_of(value: Value) -> f32 {
    let points_for_winner = match value.abs() {
        size if counts_plies(size) => 0.5 + 0.5 * DISCOUNT.powi(if size >= TIMED_WIN { WIN } else { SLOW_WIN } - size),
        SLOW_WIN.. => 0.995,
        size @ DECIDED.. => expected_points(size - TABLE_WIN).max(FARTHEST_WIN),
        size => expected_points(size),
    };
    if value < 0 { 1.0 - points_for_winner } else { points_for_winner }
}
