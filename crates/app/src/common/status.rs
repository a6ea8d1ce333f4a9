//! The state of a game in words.

use engine::Opponent;
use rules::position::Task;
use rules::{History, Position, Side};
use store::Ending;

/// Whose turn it is and what to do, or who won and why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub headline: String,
    pub detail: String,
    /// The side that the headline is about.
    pub side: Option<Side>,
}

impl Status {
    /// The status of a game between two people, or of one being studied.
    pub fn of(game: &History) -> Status {
        let position = game.position();
        match game.outcome() {
            Some(outcome) => {
                Status::of_ending(outcome.into(), position, None, |side| position.game().side_name(side).to_owned())
            }
            None => Status {
                headline: format!("{} to move", position.game().side_name(position.turn())),
                detail: instruction(position).to_owned(),
                side: Some(position.turn()),
            },
        }
    }

    /// `player` is the side that `name` calls "You".
    pub fn of_ending(
        ending: Ending,
        position: &Position,
        player: Option<Side>,
        name: impl Fn(Side) -> String,
    ) -> Status {
        let has = |side: Side| format!("{} {}", name(side), if player == Some(side) { "have" } else { "has" });
        let headline = match ending.winner() {
            None => "A draw".to_owned(),
            winner if winner == player => "You win!".to_owned(),
            Some(winner) => format!("{} wins", name(winner)),
        };
        let detail = match ending {
            Ending::AllCaptured { winner } => format!("{} no pieces left.", has(!winner)),
            Ending::NoMove { winner } if position.task() == Task::Jump => {
                format!("{} no jump left.", has(!winner))
            }
            Ending::NoMove { winner } => format!("{} no move left: every piece is blocked.", has(!winner)),
            Ending::GaveAway { winner } if position.count(winner) == 0 => {
                format!("{} given every piece away.", has(winner))
            }
            Ending::GaveAway { winner } => format!("{} no move left, and in giveaway that wins.", has(winner)),
            Ending::Repetition => {
                format!("The same position has come up {}.", times(position.game().draws().repetitions.into()))
            }
            Ending::QuietMoves { moves } => format!("Each side made {moves} moves with no capture and no man moved."),
            Ending::LongEnding { moves } => format!("This ending has to be won within {moves} moves."),
            Ending::FortyMoves => "Forty moves each went by with no capture and no man moved.".to_owned(),
            Ending::Resignation { winner } => format!("{} resigned.", name(!winner)),
            Ending::DrawAgreed => "Both sides agreed to it.".to_owned(),
        };
        Status { headline, detail, side: ending.winner() }
    }
}

/// The opponent as the subject of a sentence.
pub(crate) fn short_name(opponent: Opponent) -> String {
    match opponent {
        Opponent::Level(_) | Opponent::Rung(_) => opponent.to_string(),
        _ => "The computer".to_owned(),
    }
}

fn instruction(position: &Position) -> &'static str {
    match position.task() {
        Task::Remove => "Lift one of the circled stones off the board.",
        Task::Step if position.rules().laws().is_some_and(|laws| laws.is_giveaway) => {
            "Give all your pieces away to win."
        }
        Task::Step => "Pick a piece, then where it goes.",
        Task::ForcedJump => "A jump must be taken. Pick a circled piece.",
        Task::Jump => "Pick a stone, then jump it into a gap.",
    }
}

/// The counts towards a draw, once they come near.
pub fn draw_counts(game: &History) -> Vec<String> {
    /// A count is shown for so many plies before it runs out, or for the last half of it.
    const NEAR: usize = 30;
    let (quiet, repetitions, draws) = (game.quiet_plies(), game.repetitions(), game.start().game().draws());
    let again = if repetitions == 2 { "A third time" } else { "Once more" };
    let repeated = (repetitions + 1 == draws.repetitions.into())
        .then(|| format!("This position has come up {}. {again} is a draw.", times(repetitions)));
    let limit = draws.quiet_plies();
    let dragging = (limit - NEAR.min(limit / 2)..limit)
        .contains(&quiet)
        .then(|| format!("{} of {} moves to a draw, unless a man moves or a piece is taken.", quiet / 2, limit / 2));
    let ending = game.ending_limit().map(|(limit, plies)| (usize::from(limit.moves()), plies / 2));
    let ending = ending.filter(|(limit, made)| (1..=NEAR / 2 + 1).contains(&limit.saturating_sub(*made)));
    let ending = ending.map(|(limit, made)| format!("{made} of {limit} moves to a draw, in this ending."));
    repeated.into_iter().chain(ending.or(dragging)).collect()
}

fn times(count: usize) -> &'static str {
    ["twice", "three times", "four times"][count.clamp(2, 4) - 2]
}

/// The last move, to be read aloud: "Dark played 22x15, taking 1."
pub(crate) fn spoken_move(game: &History) -> Option<String> {
    let (before, played) = game.last()?;
    let (kind, taken) = (before.game(), played.captured().count());
    let mover = kind.side_name(before.turn());
    if played.is_removal() {
        return Some(format!("{mover} removed {played}."));
    }
    let taking = if taken > 0 { format!(", taking {taken}") } else { String::new() };
    let crowning = if played.crowns() { ", and has a new king" } else { "" };
    Some(format!(
        "{mover} played {} to {}{taking}{crowning}.",
        kind.cell_name(played.from()),
        kind.cell_name(played.to())
    ))
}
