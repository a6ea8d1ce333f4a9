//! The rules of both games, and the computer's play.
//!
//! A [`Position`] knows its game and its legal moves. A [`History`] adds what the drawing rules need, and an
//! [`Engine`] plays, analyses or solves either game.
//!
//! ```
//! use leapstone::engine::{Engine, History, Level, Limits, Opponent, Position, Rules, Stop, Verdict};
//!
//! let mut game = History::new(Position::start(Rules::Checkers));
//! game.play_text("11-15")?;
//!
//! let (mut engine, stop, seed) = (Engine::new(), Stop::new(), 7);
//! let reply = engine.choose(&game, Opponent::Level(Level::Keen), seed, &stop).ok_or("the game is over")?;
//! game.play(reply.moves[0])?;
//!
//! let first_position = Position::parse(Rules::Checkers, "W:WK19,K23:B12,K28")?;
//! let solution = engine.solve(&first_position, Limits::NONE, &stop).ok_or("not proved")?;
//! assert!(matches!(solution.score.verdict(), Verdict::Win { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`History`]
//!
//! ```
//! use leapstone::engine::{History, Outcome, Position, Rules};
//!
//! let mut game = History::new(Position::parse(Rules::Checkers, "B:WK32:BK1")?);
//! for text in ["1-5", "32-28", "5-1", "28-32"].repeat(2) {
//!     game.play_text(text)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Repetition));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Move`]
//!
//! ```
//! use leapstone::engine::{Position, Rules};
//!
//! let double = Position::parse(Rules::Checkers, "W:W22:B11,18")?.parse_move("22x8")?;
//! assert_eq!((double.to_string().as_str(), double.captured().count()), ("22x15x8", 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Engine`]
//!
//! ```
//! use leapstone::engine::{Engine, GameKind, History, Limits, Position, Stop};
//!
//! let game = History::new(Position::start(GameKind::Konane.standard_rules()));
//! let report = Engine::new().analyse(&game, Limits::NONE.depth(4), &Stop::new(), |_| {});
//! assert_eq!(report.lines.len(), game.position().legal_moves().len());
//! println!("{} is best: {:?}", report.lines[0].moves[0], report.lines[0].score.verdict());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Opponent`]
//!
//! ```
//! use leapstone::engine::{Engine, History, Level, Opponent, Position, Rules, Stop};
//!
//! let (game, steady) = (History::new(Position::start(Rules::Checkers)), Opponent::Level(Level::Steady));
//! let choose = |seed| Engine::new().choose(&game, steady, seed, &Stop::new());
//! assert_eq!(choose(7), choose(7));
//! ```
//!
//! # [`Position`]
//!
//! ```
//! use leapstone::engine::{Position, Rules, Side};
//!
//! let position = Position::parse(Rules::Checkers, "B:W18,K30:B15")?;
//! let after = position.play(&position.parse_move("15x22")?).ok_or("illegal")?;
//! assert_eq!((after.turn(), after.count(Side::Pale)), (Side::Pale, 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Limits`]
//!
//! ```
//! use leapstone::engine::Limits;
//!
//! let limits = Limits::NONE.depth(12).time(std::time::Duration::from_secs(1));
//! assert_eq!(limits.depth(20), limits, "a limit can only be tightened");
//! ```
//!
//! # [`Rules`]
//!
//! ```
//! use leapstone::engine::{Position, Removal, Rules};
//!
//! let rules = Rules::Konane { size: "6x6".parse()?, removal: Removal::CentreOrCorner };
//! assert_eq!(Position::start(rules).legal_moves().len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Setup`]
//!
//! ```
//! use leapstone::engine::{Cell, Position, Rules, Side};
//!
//! let mut setup = Position::start(Rules::Checkers).to_setup();
//! setup.pieces.remove(&Cell::new(0, 0));
//! assert_eq!(setup.check()?.count(Side::Pale), 11);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Stop`]
//!
//! ```
//! use leapstone::engine::{Engine, GameKind, History, Limits, Position, Stop};
//!
//! let (game, stop) = (History::new(Position::start(GameKind::Konane.standard_rules())), Stop::new());
//! let for_search = stop.clone();
//! let search = std::thread::spawn(move || Engine::new().search(&game, Limits::NONE, &for_search, |_| {}));
//! stop.raise();
//! assert!(search.join().is_ok_and(|report| !report.lines.is_empty()));
//! ```
//!
//! # [`Tables`]
//!
//! ```no_run
//! use leapstone::engine::{Engine, Stop, Tables};
//!
//! let tables = Tables::in_folder("tables");
//! tables.build(5, &Stop::new(), |progress| println!("{:.0}%", 100.0 * progress.fraction()))?;
//! let engine = Engine::with_tables(tables);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use engine::{
    BuildError, BuildProgress, Engine, Level, Limits, Line, Opponent, Report, Score, Solution, Tables, Verdict,
};
pub use rules::{
    Ballot, BoardSize, Cell, Features, GameKind, History, HouseRule, HouseRules, Move, MoveError, National, Outcome,
    Piece, Position, PositionError, Removal, Rules, Setup, Side, SizeError, Stop, UnknownChoice,
};
