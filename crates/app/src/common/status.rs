//! The state of a game in words.

use engine::Opponent;
use rules::history::{QUIET_PLIES_TO_DRAW, REPETITIONS_TO_DRAW};
use rules::position::Task;
use rules::{History, Position, Side};
use store::Ending;

/// The 40-move count is shown for its last 15 moves.
const QUIET_PLIES_SHOWN: usize = QUIET_PLIES_TO_DRAW - 30;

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
            Ending::Repetition => "The same position has come up three times.".to_owned(),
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
        Task::Step => "Pick a piece, then where it goes.",
        Task::ForcedJump => "A jump must be taken. Pick a circled piece.",
        Task::Jump => "Pick a stone, then jump it into a gap.",
    }
}

/// The counts towards a draw, once they come near.
pub fn draw_counts(game: &History) -> Vec<String> {
    let (quiet, repetitions) = (game.quiet_plies(), game.repetitions());
    let repeated = (2..REPETITIONS_TO_DRAW)
        .contains(&repetitions)
        .then(|| "This position has come up twice. A third time is a draw.".to_owned());
    let dragging = (QUIET_PLIES_SHOWN..QUIET_PLIES_TO_DRAW).contains(&quiet).then(|| {
        format!("{} of {} moves to a draw, unless a man moves or a piece is taken.", quiet / 2, QUIET_PLIES_TO_DRAW / 2)
    });
    repeated.into_iter().chain(dragging).collect()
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
