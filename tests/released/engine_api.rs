//! `leapstone::engine`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::ops::{Neg, Not, RangeInclusive};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use leapstone::engine::{
    Ballot, BoardSize, BuildError, BuildProgress, Cell, Engine, GameKind, History, Level, Limits, Line, Move,
    MoveError, Opponent, Outcome, Piece, Position, PositionError, Removal, Report, Rules, Score, Setup, Side,
    SizeError, Solution, Stop, Tables, UnknownChoice, Verdict,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

traits! {
    Ballot, BuildProgress, Limits, Outcome, Solution, Verdict => [Copy + Debug + Eq + Send + Sync];
    BoardSize, Move, Piece, Position, Removal, Rules => [Copy + Debug + Eq + Hash + Send + Sync];
    Cell, GameKind, Level, Opponent, Score, Side => [Copy + Debug + Ord + Hash + Send + Sync];
    History, Line, Report, Setup => [Clone + Debug + Eq + Send + Sync];
    Stop, Tables => [Clone + Debug + Send + Sync];
    Engine => [Send];
    MoveError, PositionError, SizeError, UnknownChoice => [Clone + Eq + Error + Send + Sync];
    BuildError => [Error + Send + Sync];
    Ballot, BoardSize, Cell, GameKind, Level, Move, Opponent, Position, Removal => [Display];
    BoardSize, Cell, Engine, Limits, Removal, Report, Stop => [Default];
    BoardSize, GameKind, Level, Opponent, Removal, Rules, Side => [Serialize + DeserializeOwned];
    BoardSize => [FromStr<Err = SizeError> + TryFrom<String, Error = SizeError>];
    String => [From<BoardSize>];
    GameKind, Removal => [FromStr<Err = UnknownChoice>];
    PositionError => [From<SizeError>];
    Side => [Not<Output = Side>];
    Score => [Neg<Output = Score>];
}

type OnReport = fn(&Report);
type OnProgress = fn(BuildProgress);

signatures! {
    Ballot::all => fn() -> Vec<Ballot>;
    Ballot::number => fn(Ballot) -> u8;
    Ballot::history => fn(Ballot) -> History;
    BoardSize::SIDES => RangeInclusive<u8>;
    BoardSize::new => fn(usize, usize) -> Result<BoardSize, SizeError>;
    |size| size.cells().clone().collect() => fn(BoardSize) -> Vec<Cell>;
    BuildProgress::fraction => fn(BuildProgress) -> f32;
    Engine::new => fn() -> Engine;
    Engine::with_tables => fn(Tables) -> Engine;
    Engine::set_threads => fn(&mut Engine, NonZeroUsize);
    Engine::choose => fn(&mut Engine, &History, Opponent, u64, &Stop) -> Option<Line>;
    Engine::search => fn(&mut Engine, &History, Limits, &Stop, OnReport) -> Report;
    Engine::analyse => fn(&mut Engine, &History, Limits, &Stop, OnReport) -> Report;
    Engine::solve => fn(&mut Engine, &Position, Limits, &Stop) -> Option<Solution>;
    Engine::is_dead_draw => fn(&mut Engine, &History, &Stop) -> bool;
    GameKind::ALL => &[GameKind];
    GameKind::cell_name => fn(GameKind, Cell) -> String;
    History::new => fn(Position) -> History;
    History::start => fn(&History) -> &Position;
    History::position => fn(&History) -> &Position;
    History::moves => fn(&History) -> &[Move];
    History::play => fn(&mut History, Move) -> Result<(), MoveError>;
    History::play_text => fn(&mut History, &str) -> Result<(), MoveError>;
    History::undo => fn(&mut History) -> Option<Move>;
    History::quiet_plies => fn(&History) -> usize;
    History::repetitions => fn(&History) -> usize;
    History::outcome => fn(&History) -> Option<Outcome>;
    Level::ALL => [Level; 4];
    Limits::NONE => Limits;
    Limits::depth => fn(Limits, u8) -> Limits;
    Limits::nodes => fn(Limits, u64) -> Limits;
    Limits::time => fn(Limits, Duration) -> Limits;
    Move::path => fn(&Move) -> &[Cell];
    Move::from => fn(&Move) -> Cell;
    Move::to => fn(&Move) -> Cell;
    |chosen| chosen.captured().collect() => fn(&Move) -> Vec<Cell>;
    Move::is_capture => fn(&Move) -> bool;
    Move::is_removal => fn(&Move) -> bool;
    Move::crowns => fn(&Move) -> bool;
    Opponent::LOOK_AHEADS => RangeInclusive<u8>;
    Position::start => fn(Rules) -> Position;
    Position::parse => fn(Rules, &str) -> Result<Position, PositionError>;
    Position::rules => fn(&Position) -> Rules;
    Position::game => fn(&Position) -> GameKind;
    Position::turn => fn(&Position) -> Side;
    Position::piece_at => fn(&Position, Cell) -> Option<Piece>;
    |position| position.pieces().collect() => fn(&Position) -> Vec<(Cell, Piece)>;
    Position::count => fn(&Position, Side) -> usize;
    Position::to_setup => fn(&Position) -> Setup;
    Position::legal_moves => fn(&Position) -> Vec<Move>;
    Position::play => fn(&Position, &Move) -> Option<Position>;
    Position::parse_move => fn(&Position, &str) -> Result<Move, MoveError>;
    Position::perft => fn(&Position, u8) -> u64;
    Removal::ALL => &[Removal];
    Rules::is_playable => fn(Rules, Cell) -> bool;
    Score::verdict => fn(Score) -> Verdict;
    Score::is_proved => fn(Score) -> bool;
    Score::winning_chances => fn(Score) -> f32;
    Setup::parse => fn(Rules, &str) -> Result<Setup, PositionError>;
    Setup::crown_stranded_men => fn(&mut Setup) -> Vec<Cell>;
    Setup::check => fn(&Setup) -> Result<Position, PositionError>;
    Side::BOTH => [Side; 2];
    Stop::new => fn() -> Stop;
    Stop::raise => fn(&Stop);
    Stop::is_raised => fn(&Stop) -> bool;
    Tables::BUILT_IN_PIECES => u8;
    Tables::MOST_PIECES => u8;
    Tables::in_folder => fn(PathBuf) -> Tables;
    Tables::in_folder => fn(&'static str) -> Tables;
    Tables::in_memory => fn() -> Tables;
    Tables::prepare => fn(&Tables);
    Tables::pieces_built => fn(&Tables) -> u8;
    Tables::build => fn(&Tables, u8, &Stop, OnProgress) -> Result<(), BuildError>;
}

// The functions that may be called in a constant.
signatures! {
    BoardSize::STANDARD.width() => u8;
    BoardSize::STANDARD.height() => u8;
    BoardSize::STANDARD.area() => usize;
    BoardSize::STANDARD.contains(Cell::new(0u8, 0u8)) => bool;
    GameKind::Checkers.title() => &str;
    GameKind::Checkers.side_name(Side::Dark) => &str;
    GameKind::Checkers.piece_name(Piece::man(Side::Dark)) => &str;
    GameKind::Konane.has_draws() => bool;
    GameKind::Konane.standard_rules() => Rules;
    Outcome::Repetition.winner() => Option<Side>;
    Piece::king(Side::Pale) => Piece;
    Rules::Checkers.game() => GameKind;
    Rules::Checkers.size() => BoardSize;
}

// The fields. Whatever is built here can gain none.
signatures! {
    |file, rank| Cell { file, rank } => fn(u8, u8) -> Cell;
    |side, king| Piece { side, king } => fn(Side, bool) -> Piece;
    |rules, turn, pieces| Setup { rules, turn, pieces } => fn(Rules, Side, BTreeMap<Cell, Piece>) -> Setup;
    |line| (line.score, line.moves) => fn(Line) -> (Score, Vec<Move>);
    |report| (report.depth, report.nodes, report.lines) => fn(Report) -> (u8, u64, Vec<Line>);
    |solution| (solution.score, solution.best) => fn(Solution) -> (Score, Option<Move>);
}

// The variants of the enums that may gain more.
signatures! {
    BuildError::Stopped => BuildError;
    BuildError::OutOfMemory => BuildError;
    BuildError::NoSuchTables => fn(u8) -> BuildError;
    |folder, cause| BuildError::Unwritable { folder, cause } => fn(PathBuf, std::io::Error) -> BuildError;
    MoveError::NotAMove => fn(String) -> MoveError;
    |text, reason| MoveError::Illegal { text, reason } => fn(String, String) -> MoveError;
    |text, routes| MoveError::Ambiguous { text, routes } => fn(String, Vec<Move>) -> MoveError;
    Opponent::Level => fn(Level) -> Opponent;
    |plies| Opponent::LookAhead { plies } => fn(u8) -> Opponent;
    |think| Opponent::FullStrength { think } => fn(Duration) -> Opponent;
    |winner| [Outcome::AllCaptured { winner }, Outcome::NoMove { winner }] => fn(Side) -> [Outcome; 2];
    Outcome::FortyMoves => Outcome;
    [PositionError::Unreadable, PositionError::Impossible] => [fn(String) -> PositionError; 2];
    PositionError::NoSuchSquare => fn(u8) -> PositionError;
    PositionError::Size => fn(SizeError) -> PositionError;
    [Removal::Centre, Removal::CentreOrCorner, Removal::Any] => [Removal; 3];
    |size, removal| Rules::Konane { size, removal } => fn(BoardSize, Removal) -> Rules;
    SizeError::Unreadable => fn(String) -> SizeError;
    SizeError::OutOfRange => fn(usize, usize) -> SizeError;
}

// The enums that are closed: a program may match them with no wildcard.
signatures! {
    |(Side::Dark | Side::Pale)| () => fn(Side);
    |(Level::EasyGoing | Level::Steady | Level::Keen | Level::Sharp)| () => fn(Level);
    |verdict| match verdict {
        Verdict::Estimate(hundredths) => Ok(hundredths),
        Verdict::Win { plies } | Verdict::Loss { plies } => Err(plies),
        Verdict::Draw => Err(None),
    } => fn(Verdict) -> Result<i32, Option<u16>>;
}

#[test]
fn a_program_can_play_both_games_to_the_end() {
    let small = Rules::Konane { size: "5x4".parse().unwrap(), removal: "any".parse().unwrap() };
    let (mut engine, stop) = (Engine::new(), Stop::new());
    for mut game in [Ballot::all()[0].history(), History::new(Position::start(small))] {
        while game.outcome().is_none() {
            let line = engine.choose(&game, Opponent::Level(Level::Steady), 1, &stop).unwrap();
            assert_eq!(game.position().parse_move(&line.moves[0].to_string()), Ok(line.moves[0]));
            game.play(line.moves[0]).unwrap();
        }
        assert_eq!(Position::parse(game.start().rules(), &game.position().to_string()).as_ref(), Ok(game.position()));
    }
}

#[test]
fn a_callback_may_borrow_and_change_what_is_around_it() {
    let (game, limits) = (History::new(Position::start(GameKind::Konane.standard_rules())), Limits::NONE.depth(2));
    let (mut depths, mut builds, stop) = (Vec::new(), 0, Stop::new());
    assert_eq!(Engine::new().search(&game, limits, &stop, |report| depths.push(report.depth)).lines.len(), 1);
    assert_eq!(Engine::new().analyse(&game, limits, &stop, |report| depths.push(report.depth)).lines.len(), 2);
    assert!(matches!(Tables::in_memory().build(1, &stop, |_| builds += 1), Err(BuildError::NoSuchTables(1))));
    assert_eq!((depths, builds), (vec![1, 2, 1, 2], 0));
}

#[test]
fn values_that_a_program_has_serialised_read_back() {
    fn round_trip<T: Serialize + DeserializeOwned>(text: &str) {
        assert_eq!(ron::to_string(&ron::from_str::<T>(text).unwrap()).unwrap(), text);
    }
    round_trip::<Vec<Side>>("[Dark,Pale]");
    round_trip::<Vec<GameKind>>("[Checkers,Konane]");
    round_trip::<Vec<Level>>("[EasyGoing,Steady,Keen,Sharp]");
    round_trip::<Vec<Removal>>("[Centre,CentreOrCorner,Any]");
    round_trip::<Vec<Rules>>("[Checkers,Konane(size:\"14x17\",removal:Any)]");
    round_trip::<Vec<Opponent>>("[Level(Keen),LookAhead(plies:5),FullStrength(think:(secs:1,nanos:0))]");
}
