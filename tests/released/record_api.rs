//! `leapstone::record`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;
use std::str::FromStr;

use leapstone::engine::{Cell, GameKind, History, Move, Position, PositionError, Rules, Side, Stop};
use leapstone::record::{
    Collection, EditError, Game, GameResult, MAX_FILE_BYTES, MAX_NESTING, MAX_PLIES, Mark, NodeId, Pasted, Problem,
    ReadError, Record, ReplaceError, Search, Summary, TagError,
};

traits! {
    GameResult, Mark, NodeId => [Copy + Debug + Eq + Hash + Send + Sync];
    Summary<'static> => [Copy + Debug + Eq + Send + Sync];
    Game, Problem, Record, Search => [Clone + Debug + Eq + Send + Sync];
    Collection, Pasted => [Clone + Debug + Send + Sync];
    EditError, ReplaceError, TagError => [Clone + Eq + Error + Send + Sync];
    ReadError => [Error + From<std::io::Error> + From<PositionError> + Send + Sync];
    GameResult, Mark, Problem, Record => [Display];
    GameResult, NodeId, Search => [Default];
    Collection, Record => [FromStr<Err = ReadError>];
    Record => [for<'a> From<&'a History>];
}

type OnProgress = fn(f32);

signatures! {
    MAX_FILE_BYTES => u64;
    MAX_NESTING => usize;
    MAX_PLIES => usize;
    Collection::open => fn(&Path, &Stop, OnProgress) -> Result<Collection, ReadError>;
    Collection::from_bytes => fn(Vec<u8>, &Stop, OnProgress) -> Result<Collection, ReadError>;
    Collection::count => fn(&Collection) -> usize;
    Collection::summary => fn(&Collection, usize) -> Option<Summary<'_>>;
    |games| games.summaries().collect() => fn(&Collection) -> Vec<Summary<'_>>;
    Collection::search => fn(&Collection, &Search) -> Vec<usize>;
    Collection::game => fn(&Collection, usize) -> Option<Game>;
    Collection::doubt => fn(&Collection) -> Option<&str>;
    Collection::with_game => fn(&Collection, usize, &Record) -> Result<Collection, ReplaceError>;
    Collection::to_bytes => fn(&Collection) -> Vec<u8>;
    Collection::is_read_from => fn(&Collection, &[u8]) -> bool;
    Game::is_faulty => fn(&Game) -> bool;
    GameResult::won_by => fn(Option<Side>) -> GameResult;
    Mark::SYMBOLIC => [Mark; 7];
    NodeId::ROOT => NodeId;
    Pasted::read => fn(&str, Rules) -> Result<Pasted, ReadError>;
    Problem::line => fn(&Problem) -> usize;
    Problem::is_fault => fn(&Problem) -> bool;
    Record::new => fn(Position) -> Record;
    Record::start => fn(&Record) -> &Position;
    Record::rules => fn(&Record) -> Rules;
    Record::game => fn(&Record) -> GameKind;
    Record::result => fn(&Record) -> GameResult;
    Record::is_empty => fn(&Record) -> bool;
    Record::position => fn(&Record, NodeId) -> &Position;
    Record::played => fn(&Record, NodeId) -> Option<Move>;
    Record::ply => fn(&Record, NodeId) -> usize;
    Record::move_number => fn(&Record, NodeId) -> usize;
    Record::parent => fn(&Record, NodeId) -> Option<NodeId>;
    Record::next => fn(&Record, NodeId) -> Option<NodeId>;
    |record, at| record.children(at).collect() => fn(&Record, NodeId) -> Vec<NodeId>;
    |record, at| record.line_after(at).collect() => fn(&Record, NodeId) -> Vec<NodeId>;
    |record| record.main_line().collect() => fn(&Record) -> Vec<NodeId>;
    |record| record.nodes().collect() => fn(&Record) -> Vec<NodeId>;
    Record::end_of_line => fn(&Record, NodeId) -> NodeId;
    Record::end => fn(&Record) -> NodeId;
    Record::path => fn(&Record, NodeId) -> Vec<NodeId>;
    Record::variation_start => fn(&Record, NodeId) -> Option<NodeId>;
    Record::history => fn(&Record, NodeId) -> History;
    Record::comment => fn(&Record, NodeId) -> &str;
    Record::preface => fn(&Record, NodeId) -> &str;
    Record::afterword => fn(&Record, NodeId) -> &str;
    Record::text_above => fn(&Record) -> &str;
    Record::text_below => fn(&Record) -> &str;
    Record::marks => fn(&Record, NodeId) -> &[Mark];
    Record::set_result => fn(&mut Record, GameResult);
    Record::add => fn(&mut Record, NodeId, Move) -> Result<NodeId, EditError>;
    Record::overwrite => fn(&mut Record, NodeId, Move) -> Result<NodeId, EditError>;
    Record::truncate => fn(&mut Record, NodeId);
    Record::delete => fn(&mut Record, NodeId) -> NodeId;
    Record::delete_variation => fn(&mut Record, NodeId) -> NodeId;
    Record::promote => fn(&mut Record, NodeId) -> Result<(), EditError>;
    Record::make_main_line => fn(&mut Record, NodeId) -> Result<(), EditError>;
    Record::set_comment => fn(&mut Record, NodeId, &str);
    Record::set_preface => fn(&mut Record, NodeId, &str);
    Record::set_afterword => fn(&mut Record, NodeId, &str);
    Record::set_marks => fn(&mut Record, NodeId, &[Mark]);
    |record| record.tags().collect() => fn(&Record) -> Vec<(&str, &str)>;
    Record::tag => for<'a> fn(&'a Record, &str) -> Option<&'a str>;
    Record::set_tag => fn(&mut Record, &str, &str) -> Result<(), TagError>;
    Record::player => fn(&Record, Side) -> Option<&str>;
    Record::set_player => fn(&mut Record, Side, &str);
    Record::extension => fn(&Record) -> &'static str;
}

// The fields.
signatures! {
    Mark => fn(u8) -> Mark;
    |game| (game.record, game.problems) => fn(Game) -> (Option<Record>, Vec<Problem>);
    |search| (search.player, search.event, search.result) => fn(Search) -> (String, String, Option<GameResult>);
    |summary| [summary.dark, summary.pale, summary.event, summary.date] => fn(Summary<'_>) -> [&str; 4];
    |summary| (summary.result, summary.plies, summary.is_faulty) => fn(Summary<'_>) -> (GameResult, usize, bool);
}

// The variants. Each of these enums may gain more.
signatures! {
    EditError::Illegal => fn(Move) -> EditError;
    [EditError::TooLong, EditError::TooDeep] => [EditError; 2];
    Pasted::Game => fn(Game) -> Pasted;
    Pasted::Games => fn(Collection) -> Pasted;
    |pasted| match pasted {
        Pasted::Position { position, crowned, .. } => Some((position, crowned)),
        _ => None,
    } => fn(Pasted) -> Option<(Position, Vec<Cell>)>;
    [ReadError::TooLarge, ReadError::NotText, ReadError::NoGames, ReadError::Stopped] => [ReadError; 4];
    ReadError::Io => fn(std::io::Error) -> ReadError;
    ReadError::OtherKind => fn(String) -> ReadError;
    ReadError::ManyGames => fn(usize) -> ReadError;
    ReadError::Faulty => fn(Problem) -> ReadError;
    ReadError::Position => fn(PositionError) -> ReadError;
    [ReplaceError::NoSuchGame, ReplaceError::TooLarge, ReplaceError::WouldMerge] => [ReplaceError; 3];
    [TagError::BadName, TagError::Derived] => [fn(String) -> TagError; 2];
}

#[test]
fn results_and_marks_keep_their_written_forms() {
    let results = [GameResult::Win(Side::Dark), GameResult::Win(Side::Pale), GameResult::Draw, GameResult::Unknown];
    assert_eq!(results.map(|result| result.to_string()), ["1-0", "0-1", "1/2-1/2", "*"]);
    let marks =
        [Mark::GOOD, Mark::MISTAKE, Mark::BRILLIANT, Mark::BLUNDER, Mark::INTERESTING, Mark::DUBIOUS, Mark::ONLY_MOVE];
    assert_eq!(marks.map(|mark| mark.0), [1, 2, 3, 4, 5, 6, 7]);
}

#[test]
fn a_program_can_find_a_game_edit_it_and_put_it_back() {
    let text = "[Black \"Ann\"]\n1. 11-15 23-19 1-0\n\n[Black \"Bo\"]\n1. 9-14 *\n";
    let mut shares_read = Vec::new();
    let games = Collection::from_bytes(text.into(), &Stop::new(), |share| shares_read.push(share)).unwrap();
    assert!(shares_read.is_sorted() && games.is_read_from(text.as_bytes()));
    let mut search = Search::default();
    search.player.push_str("bo");
    assert_eq!(games.search(&search), [1]);

    let mut record = games.game(1).unwrap().record.unwrap();
    let reply = record.position(record.end()).parse_move("22-18").unwrap();
    let added = record.add(record.end(), reply).unwrap();
    record.set_comment(added, "the centre");
    record.set_marks(added, &[Mark::GOOD]);
    let saved = String::from_utf8(games.with_game(1, &record).unwrap().to_bytes()).unwrap();
    assert!(saved.contains("1. 9-14 22-18! {the centre} *"), "{saved}");
    assert_eq!(saved.parse::<Collection>().unwrap().game(1).unwrap().record, Some(record));
}
