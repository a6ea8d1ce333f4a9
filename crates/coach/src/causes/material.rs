//! Checkers: counting the pieces that a line wins, trades or saves.

use engine::checkers::can_force_lead;
use engine::score::{MAN, Value};
use rules::position::Task;
use rules::{Cell, Move, Piece, Position, Side};

use super::needs::is_sound;
use super::{Case, Rival};
use crate::grading::grade::{MOST_OF_A_MAN, SLIP};
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, altered, are_jumps_optional, do_kings_fly, jumps, lead};

/// A piece that falls later than this is no simple reason.
const HORIZON: usize = 20;
/// A piece counts as won only if it is not won back within this many plies.
const SETTLING: usize = 4;

/// Pieces that the winner takes for good.
pub(super) struct MaterialGain {
    /// The plies after which they are off the board, with no jump pending.
    pub plies: usize,
    /// Every piece that it takes until then, by its cell at the start.
    pub taken: Vec<Cell>,
    /// How many of those it pays for with pieces of its own.
    pub paid: usize,
    /// Whether a search of every defence has shown it.
    pub is_forced: bool,
}

/// The side's least lead over the pauses from `plies` until things have settled. They have not while the side can only
/// jump, for it may be swallowing the bait of a shot.
pub(super) fn lasting_lead(line: &Playout, side: Side, plies: usize) -> i32 {
    let has_say = line.moves_of(side, usize::MAX).find(|(ply, step)| *ply >= plies && !step.is_capture());
    let settled = has_say.map_or(usize::MAX, |(ply, _)| ply.max(plies + SETTLING));
    let pauses = line.pauses().filter(|pause| (plies..=settled).contains(pause));
    let last = || lead(line.after(line.pauses().next_back().unwrap_or(0)), side);
    pauses.map(|pause| lead(line.after(pause), side)).min().unwrap_or_else(last)
}

/// The plies after which the side to move has won a piece for good along the line.
pub fn material_payoff(start: &Position, moves: &[Move]) -> Option<usize> {
    let (line, side) = (Playout::new(start, moves), start.turn());
    let has_won = |plies: &usize| {
        let now = lead(line.after(*plies), side);
        line.after(*plies).task() == Task::Step && now > lead(start, side) && lasting_lead(&line, side, *plies) >= now
    };
    line.pauses().find(has_won)
}

/// The first pieces that the winner gains, beyond what it had and what the other line gives it.
pub(super) fn material_gain(case: &Case) -> Option<MaterialGain> {
    let Case { line, winner, .. } = *case;
    // What the loser's first move takes is lost already, and is no part of what the winner had.
    let had = line.after(usize::from(case.start().turn() != winner));
    let before = case.standing_lead().max(lead(had, winner));
    let shows = |least: Value| case.score.value() >= worth(case.last_pause(), winner) + least;
    let is_kept = |plies: usize, floor: i32| {
        let mut later = line.pauses().filter(|pause| (plies..=plies + 3 * SETTLING).contains(pause));
        // A defender may get the piece back for a while, if the score and the line's end show that it is lost again.
        let ends_ahead = line.pauses().next_back().is_some_and(|end| lead(line.after(end), winner) > floor);
        let is_plain = plies <= SETTLING && case.other.is_some() && shows(MOST_OF_A_MAN);
        let lasts = lasting_lead(line, winner, plies) > floor
            && (shows(MOST_OF_A_MAN) && ends_ahead || later.all(|pause| lead(line.after(pause), winner) > floor));
        (lasts || is_plain && lead(line.after(plies), winner) > floor)
            // The line is only the engine's choice, and may not be the one that wins the piece back.
            && !can_force_lead(line.after(plies), !winner, -floor, SETTLING)
    };
    // A piece that is taken at once is lost, if all that the defender then takes it would have taken anyway.
    let is_hung = |plies: usize, least: Value, as_soon: usize| {
        let taken_back = line.taken_by(!winner, plies + 2 * SETTLING);
        let is_unpaid = |other: &Playout| taken_back.iter().all(|cell| other.follow(*cell, as_soon).is_none());
        let is_lost = plies == 2 && lead(line.after(plies), winner) > before;
        is_lost && case.margin >= least && case.other.is_some_and(is_unpaid)
    };
    // It is plainly so if the other line takes them at once.
    let is_wasted = |plies: usize| is_hung(plies, SLIP, SETTLING) && !line.taken_by(!winner, 2 * SETTLING).is_empty();
    let gains = |plies: &usize| {
        let floor = before.max(case.other.map_or(before, |other| lasting_lead(other, winner, *plies)));
        is_hung(*plies, MOST_OF_A_MAN, HORIZON) || is_wasted(*plies) || is_kept(*plies, floor)
    };
    let plies = line.pauses().take_while(|plies| *plies <= HORIZON).find(gains)?;
    let (taken, reached) = (line.taken_by(winner, plies), lead(line.after(plies), winner));
    // A defender can put the loss off for a few moves.
    let steps = line.moves()[1..plies].iter().filter(|step| !step.is_capture()).count();
    let is_forced = [0, 2, 4].into_iter().any(|delay| can_force_lead(line.after(1), winner, reached, steps + delay));
    let paid = taken.len().saturating_sub((reached - before) as usize);
    let is_counted = case.start().game().features().material_counts && !taken.is_empty();
    // The score must show the piece, or it is a gambit that the defender is glad to offer. A forced loss by a move
    // that is known to be poor needs no more proof, nor does one that only makes up for a piece just taken.
    let is_never_won_back = || {
        let mut later = line.pauses().filter(|pause| *pause >= plies);
        line.moves().len() >= plies + 2 * SETTLING && later.all(|pause| lead(line.after(pause), winner) >= reached)
    };
    let is_worth_it = match case.other {
        // Where the game is won either way, pieces fall along any line.
        _ if !is_forced && case.gap < SLIP => false,
        Some(_) => {
            is_forced || is_wasted(plies) || shows(MOST_OF_A_MAN) || case.margin >= MAN / 2 && is_never_won_back()
        }
        None if is_forced && reached <= case.recent_lead() => true,
        None => shows(if is_forced { MOST_OF_A_MAN } else { MAN }),
    };
    (is_counted && is_worth_it).then_some(MaterialGain { plies, taken, paid, is_forced })
}

/// The side's lead by pieces alone, with a king as a third more than a man, or as three men if it flies.
fn worth(position: &Position, side: Side) -> Value {
    let king = if do_kings_fly(position) { 3 * MAN } else { MAN * 4 / 3 };
    let worth = |piece: Piece| if piece.king { king } else { MAN };
    position.pieces().map(|(_, piece)| if piece.side == side { worth(piece) } else { -worth(piece) }).sum()
}

/// The position after so many plies, with these pieces from the start of the line put back out of harm's way.
pub(super) fn restored(line: &Playout, plies: usize, pieces: &[Cell]) -> Option<Position> {
    let put_back = |position: Position, cell: &Cell| sheltered(&position, line.after(0).piece_at(*cell)?, *cell);
    pieces.iter().try_fold(*line.after(plies), put_back)
}

/// The position with the piece on the cell moved back out of harm's way, as a man.
pub(super) fn withdrawn(position: &Position, cell: Cell, towards: Cell) -> Option<Position> {
    let side = position.piece_at(cell)?.side;
    sheltered(&altered(position, |setup| _ = setup.pieces.remove(&cell))?, Piece::man(side), towards)
}

/// The position with the piece on the cell moved out of harm's way.
pub(super) fn rescued(position: &Position, cell: Cell) -> Option<Position> {
    let (piece, lifted) = (position.piece_at(cell)?, altered(position, |setup| _ = setup.pieces.remove(&cell))?);
    sheltered(&lifted, piece, cell).filter(|placed| placed != position)
}

/// The position with the piece added on the nearest square where it starts no fight, by choice one nearer home.
fn sheltered(position: &Position, piece: Piece, near: Cell) -> Option<Position> {
    let rules = position.rules();
    let mut cells: Vec<Cell> =
        rules.size().cells().filter(|cell| rules.is_playable(*cell) && position.piece_at(*cell).is_none()).collect();
    let is_onward =
        |cell: &Cell| if piece.side == Side::Dark { cell.rank <= near.rank } else { cell.rank >= near.rank };
    cells.sort_by_key(|cell| (is_onward(cell), cell.file.abs_diff(near.file).max(cell.rank.abs_diff(near.rank))));
    let count_jumps = |position: &Position| Side::BOTH.map(|side| jumps(position, side).len());
    let mut placings =
        cells.into_iter().filter_map(|cell| altered(position, |setup| _ = setup.pieces.insert(cell, piece)));
    placings.find(|placed| count_jumps(placed) == count_jumps(position))
}

/// The jumps that follow at once leave the mover with fewer pieces than those after the better move do. Nothing is said
/// of whether they stay lost.
pub(super) fn gives_piece(case: &Case) -> Vec<Claim> {
    let (line, winner, plies) = (case.line, case.winner, case.line.pause_near(1));
    let claim = |other: &Playout| {
        let (jump, reached) = (*line.moves().get(1).filter(|_| plies > 1)?, lead(line.after(plies), winner));
        let is_kept = [1, SETTLING].iter().all(|plies| lead(other.after(other.pause_near(*plies)), winner) < reached);
        let is_down = reached > lead(case.start(), winner) || case.start().task() == Task::ForcedJump;
        let is_bait = || can_force_lead(line.after(plies), !winner, 1 - reached, 1);
        let [taken, paid] = [winner, !winner].map(|side| line.taken_by(side, plies));
        let motif = if taken.len() == 1 && paid.is_empty() { Motif::GivesPiece } else { Motif::LosesInJumps };
        let claim = Claim::new(motif, plies).naming(jump).counting(taken.len(), paid.len());
        (is_kept && is_down && !is_bait())
            .then(|| claim.marking(Role::Victim, taken).marking(Role::Attacker, [jump.from()]))
    };
    Vec::from_iter(case.other.and_then(claim))
}

/// A sound move gives up a piece, and gets nothing for it at once.
pub(super) fn offers_piece(case: &Case) -> Vec<Claim> {
    let (line, mover, had) = (case.line, case.winner, lead(case.start(), case.winner));
    let claim = |jump: &Move| {
        let is_back = |plies: &usize| *plies <= 2 * SETTLING && lasting_lead(line, mover, *plies) >= had;
        let is_guard = case.board().is_home(jump.from(), !mover)
            && line.after(1).piece_at(jump.from()) == Some(Piece::man(!mover));
        let (motif, plies) = match line.pauses().find(is_back) {
            Some(plies) => (Motif::LendsPiece, plies),
            None if is_guard && is_sound(Motif::DrawsGuard, case.start()) => (Motif::DrawsGuard, 2),
            None => (Motif::OffersPiece, 2),
        };
        Claim::new(motif, plies).naming(*jump).marking(Role::Victim, line.taken_by(!mover, 2))
    };
    let is_given = line.pause_near(1) == 2 && lead(line.after(2), mover) == had - 1 && even_trade(line).is_none();
    Vec::from_iter(line.moves().get(1).filter(|_| is_given).map(claim))
}

/// The move jumps, and leaves the count as it was before the other side's jump.
pub(super) fn takes_back(case: &Case) -> Vec<Claim> {
    let (plies, recent) = (case.line.pause_near(1), case.recent_lead());
    let is_back = lead(case.start(), case.winner) < recent && lead(case.line.after(plies), case.winner) == recent;
    let claim = || Claim::new(Motif::TakesBack, plies).marking(Role::Victim, case.line.taken_by(case.winner, 1));
    Vec::from_iter((is_back && case.line.is_jump_due(0) && case.start().game().features().material_counts).then(claim))
}

/// Of several jumps, the move comes out with more pieces than any other.
pub(super) fn takes_most(case: &Case) -> Vec<Claim> {
    let (line, winner) = (case.line, case.winner);
    let is_outdone = |rival: &Rival| {
        rival.line.taken_by(winner, 1).len() < line.taken_by(winner, 1).len()
            && lasting_lead(&rival.line, winner, 1) < lasting_lead(line, winner, 1)
    };
    let claim = || Claim::new(Motif::TakesMost, 1).marking(Role::Victim, line.taken_by(winner, 1));
    let has_choice = case.rivals.iter().any(|rival| rival.step().is_capture());
    Vec::from_iter((has_choice && case.rivals.iter().all(is_outdone)).then(claim))
}

/// There is a choice of jumps, and none takes more than this.
pub(super) fn takes_as_many(case: &Case) -> Vec<Claim> {
    let taken = case.line.taken_by(case.winner, 1);
    let is_most = !taken.is_empty() && case.rivals.iter().all(|rival| rival.step().captured().count() <= taken.len());
    Vec::from_iter(is_most.then(|| Claim::new(Motif::TakesAsMany, 1).marking(Role::Victim, taken)))
}

/// The plies of the run of jumps that the first move starts, if each side takes as many as the other.
pub(super) fn even_trade(line: &Playout) -> Option<usize> {
    let (start, mover) = (line.after(0), line.after(0).turn());
    // A second piece may be given before any is taken back, so long as the other side has no say.
    let is_forced = |plies: &usize| line.moves_of(!mover, *plies).all(|(_, step)| step.is_capture());
    let is_level = |plies: &usize| lead(line.after(*plies), mover) == lead(start, mover);
    let plies = line.pauses().take_while(is_forced).find(is_level)?;
    (!line.taken_by(mover, plies).is_empty() && line.after(plies).task() == Task::Step).then_some(plies)
}

/// The move starts an even trade.
pub(super) fn trades(case: &Case) -> Vec<Claim> {
    Vec::from_iter(even_trade(case.line).map(|plies| trading(Motif::EvenTrade, case.line, plies)))
}

/// A claim that shows the pieces that the line's first player takes and gives in so many plies.
pub(super) fn trading(motif: Motif, line: &Playout, plies: usize) -> Claim {
    let mover = line.after(0).turn();
    // Nothing can be promised of a trade that the other side may decline.
    let is_offer = are_jumps_optional(line.after(0)) && !line.is_jump_due(0);
    let motif = if is_offer { Motif::OffersTrade } else { motif };
    let [taken, given] = [mover, !mover].map(|side| line.taken_by(side, plies));
    Claim::new(motif, plies)
        .counting(taken.len(), given.len())
        .marking(Role::Victim, taken)
        .marking(Role::Attacker, given)
}
