//! Games as trees of moves with tags and comments, and the files that hold them.
//!
//! A [`Record`] is one game, and displays as PDN. A [`Collection`] is a file of games, faulty or not.
//!
//! ```
//! use leapstone::record::{NodeId, Record};
//!
//! let mut record: Record = "1. 11-15 23-19 {the usual reply}".parse()?;
//! let other = record.start().parse_move("9-14")?;
//! let variation = record.add(NodeId::ROOT, other)?;
//! record.set_comment(variation, "also good");
//! assert!(record.to_string().ends_with("1. 11-15 (1. 9-14 {also good}) 1... 23-19 {the usual reply} *\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Collection`]
//!
//! ```
//! use leapstone::record::{Collection, Search};
//!
//! let club: Collection = "[Black \"Ana\"] 1. 11-15 1-0\n\n[Black \"Bo\"] 1. 9-14 1-32 *".parse()?;
//! let mut search = Search::default();
//! search.player = "bo".into();
//! assert_eq!(club.search(&search), [1]);
//!
//! // A faulty game is kept as far as it is legal.
//! let game = club.game(1).ok_or("no such game")?;
//! assert!(game.is_faulty() && game.problems[0].line() == 3);
//! assert_eq!(game.record.ok_or("no legal start")?.main_line().count(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Games with no GameType are read by the rules that they fit. Where several do, the caller chooses.
//!
//! ```
//! use leapstone::engine::{Rules, Stop};
//! use leapstone::record::{Collection, ReadError};
//!
//! let text = "[FEN \"W:WKa1:Bb8\"] 1. a1-h8";
//! let Err(ReadError::RulesUnclear(fitting)) = text.parse::<Collection>() else { panic!("several rules fit") };
//! let russian = Rules::named("russian")?;
//! assert!(fitting.contains(&russian));
//! let games = Collection::read_by(text.into(), Some(russian), &Stop::new(), |_| {}, |_, _| {})?;
//! assert_eq!(games.record(0).ok_or("no game")?.rules(), russian);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Record`]
//!
//! ```
//! use leapstone::engine::{Position, Rules, Side};
//! use leapstone::record::{NodeId, Record};
//!
//! let mut record = Record::new(Position::start(Rules::Checkers));
//! record.set_player(Side::Dark, "Player A");
//! let first = record.add(NodeId::ROOT, record.start().parse_move("11-15")?)?;
//! assert_eq!(record.position(first).turn(), Side::Pale);
//! assert_eq!(record.to_string().parse::<Record>()?, record);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Pasted`]
//!
//! ```
//! use leapstone::engine::Rules;
//! use leapstone::record::Pasted;
//!
//! assert!(matches!(Pasted::read("W:W18,K22:B5,K9", Rules::Checkers)?, Pasted::Position { .. }));
//! assert!(matches!(Pasted::read("1. 11-15 23-19", Rules::Checkers)?, Pasted::Game(_)));
//! # Ok::<(), leapstone::record::ReadError>(())
//! ```
//!
//! # [`Game`]
//!
//! ```
//! use leapstone::record::Collection;
//!
//! let game = "11-15 23-19 9-15".parse::<Collection>()?.game(0).ok_or("no game")?;
//! assert!(game.is_faulty() && game.problems[0].to_string().contains("9-15 is illegal"));
//! assert_eq!(game.record.ok_or("no legal start")?.main_line().count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # [`Search`]
//!
//! ```
//! use leapstone::record::{Collection, Search};
//!
//! let games: Collection = "[Event \"Oslo\"] 11-15 * [Event \"Tromsø Open\"] 9-14 *".parse()?;
//! let mut search = Search::default();
//! search.event = "open tromso".into();
//! assert_eq!(games.search(&search), [1]);
//! # Ok::<(), leapstone::record::ReadError>(())
//! ```

pub use record::{
    Collection, EditError, Fared, Game, GameResult, MAX_FILE_BYTES, MAX_NESTING, MAX_PLIES, Mark, NodeId, Pasted,
    Problem, ReadError, Record, ReplaceError, Search, Summary, TagError,
};
