//! How each opponent thinks.

use std::time::Duration;

use rules::{BoardSize, History, Position};

use super::Opponent;
use super::ladder::{Ladder, Style};
use crate::book::BOOK_MARGIN;
use crate::score::{MAN, Value};
use crate::search::{MOST_TIMES_USUAL, Oversight, SearchOptions};
use crate::{Limits, nodes_on_board};

/// Moves this close in value are equally good.
pub(super) const EQUALLY_GOOD: Value = MAN / 50;
/// For this long from the start, every opponent varies its play.
const OPENING_PLIES: usize = 10;
const SHARP_NODES: u64 = 200_000;
/// Enough for the handcrafted estimate to find the trade that ends a game of kings.
const FINISHING_NODES: u64 = 40_000;

/// How an opponent picks among the moves that it has scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Selection {
    /// So many times in a hundred, the move that comes closest to the enemy and so leaves it the most jumps. Else any.
    Rash(u8),
    /// The best after random noise of up to this much is added to each score.
    Noisy(Value),
    /// Of the equally good, the one that leaves the most replies that look good and lose.
    Trappy,
    /// The best.
    Best,
}

/// An opponent's way of searching and choosing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    pub options: SearchOptions,
    pub selection: Selection,
    /// In the opening, it plays any move that is at most this much worse than the best.
    pub variety: Value,
    pub limits: Limits,
    /// What a move should take on average, where the search may choose when to end.
    pub usual_time: Option<Duration>,
}

impl Skill {
    /// How much it will give up to vary its play, early in a game that began at the usual start.
    pub fn opening_margin(&self, game: &History) -> Option<Value> {
        match (game.moves().len(), self.selection) {
            _ if *game.start() != Position::start(game.start().rules()) => None,
            (OPENING_PLIES.., _) | (_, Selection::Rash(_)) => None,
            (3.., Selection::Best) => Some(EQUALLY_GOOD),
            _ => Some(self.variety),
        }
    }
}

impl Opponent {
    /// How it thinks about its next move, within whatever `outer` allows.
    pub(super) fn skill(self, game: &History, seed: u64, outer: Limits) -> Skill {
        let (kind, size) = (game.position().game(), game.position().rules().size());
        let ladder = Ladder::of(kind);
        let noisy = |plies: u8, noise: Value| Skill {
            options: SearchOptions { quiescence: plies > 1, ..SearchOptions::PLAIN },
            selection: Selection::Noisy(noise),
            variety: ladder.plain_variety,
            limits: outer.depth(plies).nodes(2_000_000),
            usual_time: None,
        };
        let searching = |nodes: u64, selection: Selection| Skill {
            options: SearchOptions::FULL,
            selection,
            variety: ladder.searching_variety,
            limits: outer.nodes(nodes_on_board(nodes, size)),
            usual_time: None,
        };
        let style = match self {
            Opponent::Level(level) => level.rung(kind).style(),
            Opponent::Rung(rung) => rung.style(),
            Opponent::LookAhead { plies: plies @ ..=6 } => return noisy(plies.max(1), MAN / 30),
            Opponent::LookAhead { plies } => {
                let options = SearchOptions { uses_transpositions: true, ..SearchOptions::PLAIN };
                // The cap on nodes keeps a deep look at a large board to about a second.
                return Skill { options, limits: outer.depth(plies).nodes(6_000_000), ..noisy(plies, MAN / 30) };
            }
            Opponent::FullStrength { think } => {
                // With no draws, it is the level positions that need the time.
                let usual_time = kind.features().has_draws.then_some(think);
                let limits = outer.time(usual_time.map_or(think, |usual| usual.saturating_mul(MOST_TIMES_USUAL)));
                return Skill { variety: BOOK_MARGIN, limits, usual_time, ..searching(0, Selection::Best) };
            }
        };
        let skill = match style {
            Style::Plain { plies, noise } => noisy(plies, noise),
            Style::Trappy => searching(SHARP_NODES, Selection::Trappy),
            Style::Rash { percent } => Skill { selection: Selection::Rash(percent), ..noisy(1, 0) },
            Style::Fallible { plies, sight, insight, noise } => {
                // On a small board the last step of insight adds nothing, so that rung looks further instead.
                let looks_further = insight >= 90 && size.area() < BoardSize::STANDARD.area();
                let plain = noisy(if looks_further { plies + 2 } else { plies }, noise);
                let options = SearchOptions { insight, oversight: Some(Oversight { sight, seed }), ..plain.options };
                Skill { options, limits: plain.limits.nodes(nodes_on_board(SHARP_NODES, size)), ..plain }
            }
            Style::Searching { nodes, noise } => searching(nodes, Selection::Noisy(noise)),
            Style::Masterly { nodes, variety } => Skill { variety, ..searching(nodes, Selection::Noisy(0)) },
        };
        if !should_finish(game) {
            return skill;
        }
        // The network finds every such position won, and only the handcrafted estimate wants to close in and trade.
        let options =
            SearchOptions { uses_transpositions: true, uses_oracle: skill.options.uses_oracle, ..SearchOptions::PLAIN };
        Skill { options, selection: Selection::Noisy(0), limits: outer.nodes(FINISHING_NODES), ..skill }
    }
}

/// Whether the side to move is so far ahead, and has done so little with it, that the other is only kept waiting.
fn should_finish(game: &History) -> bool {
    const LAST_PIECES: usize = 4;
    let position = game.position();
    let [own, theirs] = [position.turn(), !position.turn()].map(|side| position.count(side));
    position.game().features().material_counts
        && match own.saturating_sub(theirs) {
            0 | 1 => false,
            2 => game.quiet_plies() >= 12,
            _ => game.quiet_plies() >= 2 || theirs <= LAST_PIECES,
        }
}
