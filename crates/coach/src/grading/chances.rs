//! From the engine's scores to the chances of players like ours.

use engine::Score;
use engine::score::{DECIDED, MAN, Value};
use rules::{GameKind, Position};

/// The share of the points that the side whose score this is can expect, with a draw as a half. People slip far more
/// often than the engine, so this is nearer a half than [`Score::winning_chances`]. A proved result stands at 0, a
/// half or 1.
pub fn chances(score: Score, position: &Position) -> f32 {
    chances_of(score.value(), position)
}

/// The curves are fitted to games among the four levels, which `check-coach chances` plays and tabulates.
pub(crate) fn chances_of(value: Value, position: &Position) -> f32 {
    if value.abs() >= DECIDED {
        return if value > 0 { 1.0 } else { 0.0 };
    }
    // However good a position looks, some games are thrown away from it.
    let (logit, most) = match position.game() {
        GameKind::Konane => (220.0, 0.94),
        _ => (140.0, 0.98),
    };
    0.5 + (most - 0.5) * (value as f32 / (2.0 * logit)).tanh()
}

/// An estimate from which best play nearly always wins.
pub(crate) fn winning_value(position: &Position) -> Value {
    match position.game() {
        GameKind::Konane => MAN,
        _ => 3 * MAN / 2,
    }
}

/// Two scores as values that can be compared. A proof only confirms a winning estimate, so beside one neither counts
/// for more than that. Otherwise the move at which a result comes into sight would be blamed for it.
pub(crate) fn comparable(scores: [Score; 2], position: &Position) -> [Value; 2] {
    let most = if scores.into_iter().any(Score::is_decided) { winning_value(position) } else { Value::MAX };
    scores.map(|score| score.value().clamp(-most, most))
}

/// The chances that are given up by playing for `played` and not for `best`.
pub fn fall(best: Score, played: Score, position: &Position) -> f32 {
    let [best, played] = match [best, played] {
        scores if scores.into_iter().all(Score::is_decided) => scores.map(Score::value),
        scores => comparable(scores, position),
    };
    chances_of(best, position) - chances_of(played, position)
}
