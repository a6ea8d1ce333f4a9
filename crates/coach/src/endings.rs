//! Endings to practise: a fresh position of a chosen kind, to win or to hold against perfect play.

use Placing::{King, KingOn, KingOrMan, ManOn};
use engine::{Engine, Level, Opponent, Verdict, nodes_to_prove};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::checkers::cell_of;
use rules::{GameKind, History, Piece, Position, Rules, Setup, Side, Stop};

use super::exercise::{Exercise, Goal, losing_moves, verdict};
use super::reasons::playout::jumps;

/// Far more than any kind needs.
const MOST_TRIES: usize = 20_000;
/// A Kōnane position that looks dearer than this to prove would keep the learner waiting.
const DEAREST_PROOF: u64 = 100_000;
const MOVES_TO_HOLD: usize = 8;

#[derive(Debug, PartialEq)]
pub struct EndingKind {
    /// Names the kind in stored progress, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub task: &'static str,
    source: Source,
    aim: Aim,
}

#[derive(Debug, PartialEq)]
enum Source {
    /// The learner's pieces and the other side's, placed at random.
    Pieces([&'static [Placing]; 2]),
    /// A game of Kōnane, taken back until the learner has so many moves still to make.
    MovesLeft(usize),
}

/// Where a piece may stand. Squares are numbered as if the learner were Dark.
#[derive(Debug, PartialEq)]
enum Placing {
    King,
    KingOn(&'static [u8]),
    ManOn(&'static [u8]),
    KingOrMan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    /// A win that takes at least so many plies, until the defender has only so many pieces.
    Win { plies: u16, pieces_left: usize },
    /// A draw in which a third of the moves lose, or more.
    Hold,
}

const CHECKERS: &[EndingKind] = &[
    EndingKind {
        id: "two-kings-v-one",
        title: "Two kings against one",
        task: "Trap the lone king on the edge. If it hides in a double corner, drive it out first.",
        source: Source::Pieces([&[King, King], &[King]]),
        aim: Aim::Win { plies: 13, pieces_left: 0 },
    },
    EndingKind {
        id: "three-kings-v-two",
        title: "Three kings against two",
        task: "Force a trade, or win a king outright.",
        source: Source::Pieces([&[King, King, King], &[King, King]]),
        aim: Aim::Win { plies: 25, pieces_left: 1 },
    },
    EndingKind {
        id: "first-position",
        title: "First Position",
        task: "Hem the king in, make the man come forward, and win a piece.",
        source: Source::Pieces([&[King, King], &[KingOn(&[1, 5, 6, 9]), ManOn(&[21, 25, 29, 30])]]),
        aim: Aim::Win { plies: 25, pieces_left: 1 },
    },
    EndingKind {
        id: "win-two-v-two",
        title: "Two against two: win",
        task: "The pieces are even, but you can win one by force.",
        source: Source::Pieces([&[King, KingOrMan], &[KingOrMan, KingOrMan]]),
        aim: Aim::Win { plies: 19, pieces_left: 1 },
    },
    EndingKind {
        id: "hold-two-v-two",
        title: "Two against two: hold",
        task: "This is a draw, but some moves lose. Keep it a draw for eight moves.",
        source: Source::Pieces([&[KingOrMan, KingOrMan], &[King, KingOrMan]]),
        aim: Aim::Hold,
    },
];

const KONANE: &[EndingKind] = &[
    moves_left("3-moves-left", "About three moves left", 3),
    moves_left("5-moves-left", "About five moves left", 5),
    moves_left("7-moves-left", "About seven moves left", 7),
];

const fn moves_left(id: &'static str, title: &'static str, moves: usize) -> EndingKind {
    let task = "You can make the last jump, but not every move will do. Count, and win.";
    EndingKind { id, title, task, source: Source::MovesLeft(moves), aim: Aim::Win { plies: 0, pieces_left: 0 } }
}

impl EndingKind {
    pub fn all(game: GameKind) -> &'static [EndingKind] {
        match game {
            GameKind::Checkers => CHECKERS,
            GameKind::Konane => KONANE,
            _ => &[],
        }
    }

    /// What to say when it is done.
    pub fn praise(&self) -> &'static str {
        match self.aim {
            Aim::Win { pieces_left: 0, .. } => "You have won it against the best defence.",
            Aim::Win { .. } => "The defender is down to one piece, and the game is won.",
            Aim::Hold => "You have held it against perfect play.",
        }
    }

    /// `None` if the work was stopped.
    pub fn fresh(&self, engine: &mut Engine, seed: u64, stop: &Stop) -> Option<Exercise> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..MOST_TRIES).take_while(|_| !stop.is_raised()).find_map(|_| {
            let start = match self.source {
                Source::Pieces(pieces) => scatter(pieces, &mut rng),
                Source::MovesLeft(moves) => near_the_end(engine, moves, &mut rng, stop),
            }?;
            Some(Exercise::new(start, self.aim.goal_in(engine, &start, stop)?))
        })
    }
}

impl Aim {
    fn goal_in(self, engine: &mut Engine, start: &Position, stop: &Stop) -> Option<Goal> {
        match (self, verdict(engine, start, stop)?) {
            (Aim::Win { plies: least, pieces_left }, Verdict::Win { plies }) => {
                // Where a game can be drawn the work is to make progress, and elsewhere it is not to slip.
                let is_work = match start.game().features().has_draws {
                    true => plies >= Some(least),
                    false => 2 * losing_moves(engine, start, stop) >= start.legal_moves().len(),
                };
                is_work.then_some(Goal::Win { pieces_left })
            }
            (Aim::Hold, Verdict::Draw) => (3 * losing_moves(engine, start, stop) >= start.legal_moves().len().max(4))
                .then_some(Goal::Hold { moves: MOVES_TO_HOLD }),
            _ => None,
        }
    }
}

/// A checkers position in which neither side has a jump, unless two pieces fell on one square.
fn scatter(placings: [&[Placing]; 2], rng: &mut impl RngExt) -> Option<Position> {
    let learner = *Side::BOTH.choose(rng)?;
    let mut setup = Setup { rules: Rules::Checkers, turn: learner, pieces: Default::default() };
    for (side, placings) in [learner, !learner].into_iter().zip(placings) {
        for placing in placings {
            let square = match placing {
                KingOn(squares) | ManOn(squares) => *squares.choose(rng)?,
                King | KingOrMan => rng.random_range(1..=32),
            };
            let king = if *placing == KingOrMan { rng.random() } else { !matches!(placing, ManOn(_)) };
            let cell = cell_of(if learner == Side::Dark { square } else { 33 - square })?;
            if setup.pieces.insert(cell, Piece { side, king }).is_some() {
                return None;
            }
        }
    }
    setup.check().ok().filter(|position| Side::BOTH.iter().all(|side| jumps(position, *side).is_empty()))
}

fn near_the_end(engine: &mut Engine, moves: usize, rng: &mut impl RngExt, stop: &Stop) -> Option<Position> {
    let mut game = History::new(Position::start(GameKind::Konane.standard_rules()));
    while let Some(line) = engine.choose(&game, Opponent::Level(Level::Steady), rng.random(), stop) {
        game.play(line.moves[0]).ok()?;
    }
    (1..2 * moves).try_for_each(|_| game.undo().map(|_| ()))?;
    Some(*game.position()).filter(|start| nodes_to_prove(start) <= DEAREST_PROOF)
}
