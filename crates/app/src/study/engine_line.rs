//! How much of an engine's line is worth keeping. Its later moves rest on ever shorter searches.

use engine::{Line, Verdict};
use rules::position::Task;
use rules::{Move, Position, Side};

/// Three moves each show the idea.
const SHORTEST: usize = 6;
/// A win is kept to its end, and a gain or a new king until it is made, if that takes no more plies than this.
const TRUSTED: usize = 16;

/// The line as far as it says anything: to the first quiet position in which whatever it wins or loses has been won or
/// lost.
pub fn telling_part<'a>(start: &Position, line: &'a Line) -> &'a [Move] {
    if let Verdict::Win { plies: Some(plies) } | Verdict::Loss { plies: Some(plies) } = line.score.verdict()
        && usize::from(plies) <= TRUSTED
    {
        return &line.moves;
    }
    let mut reached = vec![*start];
    for step in &line.moves {
        // Going round in a circle says nothing.
        let Some(next) = reached[reached.len() - 1].play(step).filter(|next| !reached.contains(next)) else { break };
        reached.push(next);
    }
    let quiet = || (1..reached.len()).filter(|ply| reached[*ply].task() != Task::ForcedJump);
    let lead = |ply: usize| {
        let [dark, pale] = Side::BOTH.map(|side| reached[ply].material().forces[side as usize]);
        let kings = (dark.kings > 0, pale.kings > 0);
        let pieces = (dark.men + dark.kings) as i32 - (pale.men + pale.kings) as i32;
        start.game().features().material_counts.then_some((pieces, kings))
    };
    let trusted: Vec<usize> = quiet().take_while(|ply| *ply <= TRUSTED).collect();
    let outcome = trusted.last().map(|last| lead(*last));
    let settled = trusted.iter().rev().take_while(|ply| Some(lead(**ply)) == outcome).last().copied().unwrap_or(0);
    &line.moves[..quiet().find(|ply| *ply >= settled.max(SHORTEST)).unwrap_or(reached.len() - 1)]
}
