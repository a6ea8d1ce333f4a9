//! Small things put into words, the same way wherever they are shown.

use coach::JudgedMove;
use record::{GameResult, NodeId, Record};
use rules::National;
use rules::{GameKind, Move, Position, Side};

/// A clause as a sentence, with a full stop, and a capital unless it starts with a cell such as d5.
pub fn sentence(clause: impl std::fmt::Display) -> String {
    let clause = clause.to_string();
    if clause.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) {
        return format!("{}.", clause.trim_end_matches('.'));
    }
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// The clause with a capital letter and no full stop.
pub fn heading(clause: impl std::fmt::Display) -> String {
    sentence(clause).trim_end_matches('.').to_owned()
}

/// A move with its marks.
pub fn move_text(record: &Record, at: NodeId) -> String {
    let played = record.played(at).map_or("New position".to_owned(), |played| played.to_string());
    record.marks(at).iter().fold(played, |text, mark| format!("{text}{mark}"))
}

/// Every result that a record can have.
pub const RESULTS: [GameResult; 4] =
    [GameResult::Win(Side::Dark), GameResult::Win(Side::Pale), GameResult::Draw, GameResult::Unknown];

/// How the game ended, if its record says.
pub fn ending_text(record: &Record) -> Option<String> {
    match record.result() {
        GameResult::Unknown => record.is_double_forfeit().then(|| "Both sides forfeited".to_owned()),
        result => Some(result_text(record.game(), result)),
    }
}

pub fn result_text(game: GameKind, result: GameResult) -> String {
    match result {
        GameResult::Win(side) => format!("{} won", game.side_name(side)),
        GameResult::Draw => "Drawn".to_owned(),
        GameResult::Unknown => "No result".to_owned(),
    }
}

/// The result as a list shows it, such as 1-0 or ½-½.
pub fn score_line(game: GameKind, result: GameResult) -> String {
    result.text_in(game).replace("1/2", "½")
}

/// Such as "Best move" or "Blunder". In a lost game a move can cost no chances, and still not be good.
pub fn grade_name(judged: &JudgedMove) -> String {
    let name = match judged.grade {
        grade if !grade.is_sound() => grade.to_string(),
        _ if judged.better().is_some() => "weaker defence".to_owned(),
        grade => format!("{grade} move"),
    };
    heading(name)
}

/// Announces the next move of a line that is being stepped through.
pub(super) fn next_move_text(position: &Position, next: Move) -> String {
    format!("Next, {} plays {next}.", position.game().side_name(position.turn()))
}

/// The game's name inside a sentence, such as "Russian draughts".
pub fn game_name(game: GameKind) -> String {
    match game {
        GameKind::Konane => game.title().to_owned(),
        GameKind::Checkers => "checkers".to_owned(),
        GameKind::House => "house-rule checkers".to_owned(),
        GameKind::Giveaway => "giveaway checkers".to_owned(),
        GameKind::National(National::Pool) => "Pool checkers".to_owned(),
        GameKind::National(_) => format!("{} draughts", game.title()),
    }
}

/// The side that moves first, and then the other.
pub fn sides_in_turn(game: GameKind) -> [Side; 2] {
    [game.first_mover(), !game.first_mover()]
}
