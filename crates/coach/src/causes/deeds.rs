//! Checkers: what a quiet move does. Each deed is one small predicate on the first move of a line.

use std::iter::successors;

use engine::score::Value;
use rules::{Cell, Move, Piece, Position, Side};

use super::endings::holder_of_opposition;
use super::geometry::{Board, WAYS, distance};
use super::material::{even_trade, trading};
use super::needs::is_sound;
use super::placing::AS_SOON;
use super::safety::{looks_safe, threat};
use super::{Case, Rival};
use crate::grading::grade::MOST_OF_A_MAN;
use crate::reasons::claim::{Cause, Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumps, lead, with_turn};

type Deed = fn(&Step) -> Option<Claim>;

/// Those that change the game, the weightiest first.
const POINTED: &[Deed] =
    &[trades, escapes, runs_for_king, threatens, bars_road, ties_up, uses_opposition, sidesteps, outpost, backs_up];
/// Those that are good habits.
const MODEST: &[Deed] = &[
    closes_in,
    double_corner,
    king_to_centre,
    marches,
    takes_centre,
    closes_ranks,
    holds,
    nears_centre,
    develops,
    king_waits,
    keeps_back_row,
    shelters,
];

/// With no more pieces than this on the board, the game is in its ending.
const ENDING: usize = 10;

/// The first move of a line.
struct Step<'a> {
    line: &'a Playout,
    board: Board,
    before: &'a Position,
    after: &'a Position,
    from: Cell,
    to: Cell,
    piece: Piece,
}

impl<'a> Step<'a> {
    fn of(line: &'a Playout) -> Option<Step<'a>> {
        let (step, before) = (line.moves().first()?, line.after(0));
        let piece = before.piece_at(step.from())?;
        Some(Step {
            line,
            board: Board::of(before),
            before,
            after: line.after(1),
            from: step.from(),
            to: step.to(),
            piece,
        })
    }

    fn mover(&self) -> Side {
        self.piece.side
    }

    /// Whether it is a step, after which no piece is jumped at once.
    fn is_quiet(&self) -> bool {
        !self.line.is_jump_due(0) && !self.line.is_jump_due(1)
    }

    /// The deed, if it holds of a quiet step.
    fn quietly(&self, holds: bool, motif: Motif) -> Option<Claim> {
        let claim = || Claim::new(motif, 1).marking(Role::Attacker, [self.from]).marking(Role::Key, [self.to]);
        (holds && self.is_quiet()).then(claim)
    }

    fn by_man(&self, holds: bool, motif: Motif) -> Option<Claim> {
        self.quietly(holds && !self.piece.king && !self.board.is_home(self.to, !self.mover()), motif)
    }

    fn by_king(&self, holds: bool, motif: Motif) -> Option<Claim> {
        self.quietly(holds && self.piece.king, motif)
    }

    fn enemies(&self) -> impl Iterator<Item = (Cell, Piece)> {
        self.after.pieces().filter(|(_, piece)| piece.side != self.mover())
    }

    /// The mover's men that the piece lands right behind, each with the square from which it could be jumped.
    fn backed_men(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let men = self
            .board
            .ahead(self.to, self.mover())
            .filter(|cell| self.after.piece_at(*cell) == Some(Piece::man(self.mover())));
        men.filter_map(|man| Some((man, self.board.beyond(self.to, man)?)))
    }
}

/// The first of the weighty deeds that tells the move from those that are worse.
pub(super) fn pointed(case: &Case) -> Vec<Claim> {
    telling(case, POINTED)
}

/// The first of the good habits that does. None accounts for a gap of most of a man.
pub(super) fn modest(case: &Case) -> Vec<Claim> {
    if case.gap < MOST_OF_A_MAN { telling(case, MODEST) } else { Vec::new() }
}

/// Any deed that some worse move lacks.
pub(super) fn faint(case: &Case) -> Vec<Claim> {
    let is_lacked = |deed: &&Deed| case.rivals.iter().any(|rival| rival.gap > 0 && done(**deed, &rival.line).is_none());
    Vec::from_iter(POINTED.iter().chain(MODEST).filter(is_lacked).find_map(|deed| done(*deed, case.line)))
}

/// The weightiest deed, whatever other moves do.
pub(super) fn any(case: &Case) -> Vec<Claim> {
    Vec::from_iter(deed_of(case.line))
}

/// The reply does a weighty deed, which no reply to the other move does.
pub(super) fn allowed(case: &Case) -> Vec<Claim> {
    let (line, Some(other)) = (case.line, case.other) else { return Vec::new() };
    let is_denied = |deed: Deed| {
        let mut replies = other.after(1).legal_moves().into_iter().filter(|reply| looks_safe(other.after(1), *reply));
        done(deed, &other.rest(1)).is_none()
            && replies.all(|reply| done(deed, &Playout::new(other.after(1), &[reply])).is_none())
    };
    let from_start = |mut claim: Claim| {
        let pieces = claim.marks.iter_mut().filter(|(_, role)| matches!(role, Role::Victim | Role::Attacker));
        pieces.for_each(|(cell, _)| *cell = line.origin(*cell, 1));
        Claim { plies: claim.plies + 1, ..claim }
    };
    let claim = POINTED.iter().find_map(|deed| done(*deed, &line.rest(1)).filter(|_| is_denied(*deed)));
    Vec::from_iter(claim.map(from_start))
}

fn done(deed: Deed, line: &Playout) -> Option<Claim> {
    deed(&Step::of(line)?).filter(|claim| is_sound(claim.motif, line.after(0)))
}

/// A deed tells if the move that is compared lacks it, and the moves that lack it are worse, on average, than those
/// that have it. Moves that lose a piece are left out, since that is what is wrong with them.
fn telling(case: &Case, deeds: &[Deed]) -> Vec<Claim> {
    let rivals: Vec<&Rival> = case.rivals.iter().filter(|rival| !rival.loses_piece()).collect();
    let tells = |deed: &Deed| {
        let claim = done(*deed, case.line)?;
        let has_it = |line: &Playout| done(*deed, line).is_some();
        let (with, without): (Vec<&Rival>, Vec<&Rival>) = rivals.iter().partition(|rival| has_it(&rival.line));
        let total = |rivals: &[&Rival]| rivals.iter().map(|rival| rival.gap).sum::<Value>();
        let is_better = total(&with) * without.len() as Value <= total(&without) * (with.len() + 1) as Value;
        (!without.is_empty() && is_better && !case.other.is_some_and(has_it)).then_some(claim)
    };
    Vec::from_iter(deeds.iter().find_map(tells))
}

/// The weightiest thing that the line's first move does.
pub(crate) fn deed_of(line: &Playout) -> Option<Claim> {
    POINTED.iter().chain(MODEST).find_map(|deed| done(*deed, line))
}

/// What the side plays for along the line: the cause of its weightiest deed.
pub(crate) fn aim_of(line: &Playout, side: Side) -> Option<Cause> {
    let rests: Vec<Playout> = line.moves_of(side, usize::MAX).map(|(ply, _)| line.rest(ply)).collect();
    let steps = || rests.iter().filter(|rest| !rest.is_jump_due(0));
    if steps().any(|rest| even_trade(rest).is_some()) {
        return Some(Cause::Exchange);
    }
    POINTED.iter().chain(MODEST).find_map(|deed| steps().find_map(|rest| done(*deed, rest)))?.motif.cause()
}

/// Whether the side's man could walk from the cell to the far row, unjumped, if nothing else moved.
fn has_open_road(position: &Position, man: Cell, side: Side) -> bool {
    let (board, Some(laws)) = (Board::of(position), position.rules().laws()) else { return false };
    let is_empty = |cell: &Cell| *cell == man || position.piece_at(*cell).is_none();
    let can_be_jumped = |cell: Cell, way: [i8; 2]| {
        let at = successors(board.next(cell, way), |at| board.next(*at, way)).find(|at| !is_empty(at))?;
        let enemy = position.piece_at(at).filter(|piece| piece.side != side)?;
        let faces_it = enemy.king || laws.men_capture_backwards || board.advance(at, side) > board.advance(cell, side);
        let reaches = distance(at, cell) == 1 || enemy.king && laws.kings_fly;
        board.beyond(at, cell).filter(|landing| faces_it && reaches && is_empty(landing))
    };
    let is_open = |cell: &Cell| is_empty(cell) && WAYS.into_iter().all(|way| can_be_jumped(*cell, way).is_none());
    let mut reached = vec![man];
    for _ in 0..board.advance(man, !side) {
        reached = reached.into_iter().flat_map(|cell| board.ahead(cell, side)).filter(is_open).collect();
        reached.dedup();
    }
    !reached.is_empty()
}

/// The side's moves if it were its turn, parted into those that look safe and the rest.
fn safe_moves(position: &Position, side: Side) -> (Vec<Move>, Vec<Move>) {
    let part = |position: Position| position.legal_moves().into_iter().partition(|step| looks_safe(&position, *step));
    with_turn(position, side).map(part).unwrap_or_default()
}

/// An even trade, by what it changes.
fn trades(step: &Step) -> Option<Claim> {
    let Step { line, board, before, .. } = *step;
    let mover = step.mover();
    let plies = even_trade(line).filter(|_| !line.is_jump_due(0))?;
    let gain = |counts: &dyn Fn(Cell, Piece) -> bool, side: Side| {
        let count = |position: &Position| {
            position.pieces().filter(|(at, piece)| piece.side == side && counts(*at, *piece)).count() as i32
        };
        count(line.after(plies)) - count(before)
    };
    let is_king = &|_: Cell, piece: Piece| piece.king;
    let is_forward = &|at: Cell, piece: Piece| !piece.king && board.is_forward(at, piece.side);
    let is_home = &|at: Cell, piece: Piece| !piece.king && board.is_home(at, piece.side);
    let in_centre = &|at: Cell, _: Piece| board.is_central(at);
    let (safe, losing) = safe_moves(before, mover);
    let has_men = line.after(plies).pieces().any(|(_, piece)| piece == Piece::man(mover));
    let motif = match [before, line.after(plies)].map(holder_of_opposition) {
        _ if gain(is_king, !mover) < 0 && gain(is_king, mover) >= 0 => Motif::TradesForKing,
        [Some(was), Some(is)] if was != mover && is == mover => Motif::Opposition,
        _ if gain(is_forward, !mover) < 0 && gain(is_king, !mover) <= 0 => Motif::ClearsOutpost,
        _ if has_men && gain(is_home, !mover) < 0 && gain(is_home, mover) == 0 => Motif::BreaksBackRow,
        _ if gain(in_centre, mover) > gain(in_centre, !mover).max(0) => Motif::TradesForCentre,
        _ if gain(in_centre, mover) > gain(in_centre, !mover) => Motif::ClearsCentre,
        _ if gain(is_forward, mover) < 0 && gain(is_king, mover) <= 0 => Motif::TradesExposedMan,
        _ if safe.len() <= losing.len() => Motif::Frees,
        _ => return None,
    };
    Some(trading(motif, line, plies))
}

fn escapes(step: &Step) -> Option<Claim> {
    let takes_it = |jump: &Move| jump.captured().any(|cell| cell == step.from);
    step.quietly(true, Motif::Escapes)
        .zip(threat(step.before, !step.mover()).filter(takes_it))
        .map(|(claim, key)| claim.naming(key))
}

fn runs_for_king(step: &Step) -> Option<Claim> {
    let mut moves = step.line.moves_of(step.mover(), usize::MAX);
    let is_crowned = moves.any(|(ply, later)| later.crowns() && step.line.origin(later.from(), ply) == step.from);
    let rows_left = step.board.advance(step.to, !step.mover());
    let is_near = rows_left <= 2 && step.line.follow(step.from, usize::MAX).is_some()
        || step.board.is_forward(step.to, step.mover()) && is_crowned;
    step.by_man(is_near && has_open_road(step.after, step.to, step.mover()), Motif::RunsForKing)
}

fn threatens(step: &Step) -> Option<Claim> {
    // A jump that has just been passed up is no new threat.
    let is_new = |key: &Move| step.is_quiet() && !(key.is_capture() && step.before.play(key).is_some());
    let key = threat(step.after, step.mover()).filter(is_new)?;
    let claim = Claim::new(if key.is_capture() { Motif::Attacks } else { Motif::ThreatensShot }, 2).naming(key);
    Some(claim.marking(Role::Victim, key.captured()).marking(Role::Attacker, [step.line.origin(key.from(), 1)]))
}

fn bars_road(step: &Step) -> Option<Claim> {
    let is_barred = |(cell, piece): &(Cell, Piece)| {
        !piece.king
            && step.board.is_forward(*cell, piece.side)
            && has_open_road(step.before, *cell, piece.side)
            && !has_open_road(step.after, *cell, piece.side)
            && step.line.follow(*cell, usize::MAX).is_none_or(|end| distance(end, *cell) <= 1)
    };
    let (runner, _) = step.enemies().find(is_barred)?;
    Some(step.quietly(true, Motif::BarsRoad)?.marking(Role::Victim, [runner]))
}

/// A piece near by had a safe move, and is left with none, though others have.
fn holds(step: &Step) -> Option<Claim> {
    let [(before, _), (after, _)] = [step.before, step.after].map(|position| safe_moves(position, !step.mover()));
    let can_move = |moves: &[Move], cell: Cell| moves.iter().any(|safe| safe.from() == cell);
    let is_held = |(cell, piece): &(Cell, Piece)| {
        distance(*cell, step.to) <= 2
            && can_move(&before, *cell)
            && !can_move(&after, *cell)
            && (piece.king || step.board.depth(*cell, piece.side) >= -i8::from(step.board.is_on_side(*cell)))
            && step.line.follow(*cell, AS_SOON) == Some(*cell)
    };
    let (cell, piece) = step.enemies().find(is_held)?;
    let motif = match piece.king {
        true => Motif::HemsKing,
        false if step.board.is_on_side(cell) => Motif::HoldsOnSide,
        false => Motif::Holds,
    };
    let is_quiet = !after.is_empty() && threat(step.after, step.mover()).is_none();
    Some(step.quietly(is_quiet, motif)?.marking(Role::Victim, [cell]))
}

fn ties_up(step: &Step) -> Option<Claim> {
    let [(before, _), (safe, losing)] = [step.before, step.after].map(|position| safe_moves(position, !step.mover()));
    let is_short = (1..=2).contains(&safe.len()) && safe.len() < before.len() && safe.len() < losing.len();
    let claim = step.quietly(is_short && threat(step.after, step.mover()).is_none(), Motif::TiesUp)?;
    Some(claim.counting(safe.len(), 0).marking(Role::Victim, losing.iter().map(Move::from)))
}

/// The side that has the opposition brings a piece face to face with one of the other's.
fn uses_opposition(step: &Step) -> Option<Claim> {
    let faces = |(cell, piece): &(Cell, Piece)| {
        let is_head_on = cell.file == step.to.file
            && step.board.advance(*cell, step.mover()) > step.board.advance(step.to, step.mover());
        distance(*cell, step.to) == 2 && (is_head_on || piece.king && step.piece.king)
    };
    let (cell, _) = step.enemies().find(faces)?;
    let has_it = step.after.pieces().count() <= 4 && holder_of_opposition(step.after) == Some(step.mover());
    Some(step.quietly(has_it, Motif::UsesOpposition)?.marking(Role::Victim, [cell]))
}

/// A man that is far forward could have been attacked with the next move, and now cannot.
fn sidesteps(step: &Step) -> Option<Claim> {
    let attack = |position: &Position, man: Cell| {
        let passed = with_turn(position, !step.mover())?;
        let is_attacked =
            |after: Position| jumps(&after, !step.mover()).iter().any(|jump| jump.captured().next() == Some(man));
        safe_moves(&passed, !step.mover()).0.into_iter().find(|attack| passed.play(attack).is_some_and(is_attacked))
    };
    let is_forward = step.board.is_forward(step.from, step.mover());
    let claim = step.by_man(is_forward && jumps(step.before, !step.mover()).is_empty(), Motif::Sidesteps)?;
    let key = attack(step.before, step.from).filter(|_| attack(step.after, step.to).is_none())?;
    Some(claim.naming(key))
}

fn outpost(step: &Step) -> Option<Claim> {
    let is_forward = step.board.is_forward(step.to, step.mover()) && !step.board.is_on_side(step.to);
    let is_behind = |(cell, piece): &(Cell, Piece)| {
        !piece.king && step.board.advance(*cell, step.mover()) > step.board.advance(step.to, step.mover())
    };
    let cramps = step.enemies().filter(is_behind).filter(|(cell, _)| distance(*cell, step.to) <= 2).count() >= 2;
    step.by_man(is_forward && cramps && step.line.follow(step.from, 2 * AS_SOON) == Some(step.to), Motif::Outpost)
}

/// It fills the square behind a man that the other side could have attacked with its next move.
fn backs_up(step: &Step) -> Option<Claim> {
    let can_attack =
        |(_, post): &(Cell, Cell)| safe_moves(step.before, !step.mover()).0.iter().any(|attack| attack.to() == *post);
    let (man, _) = step.backed_men().find(can_attack)?;
    Some(step.quietly(true, Motif::BacksUp)?.marking(Role::Victim, [man]))
}

fn closes_ranks(step: &Step) -> Option<Claim> {
    let (man, _) = step.backed_men().find(|(man, _)| step.board.depth(*man, step.mover()) >= -1)?;
    Some(step.by_man(true, Motif::ClosesRanks)?.marking(Role::Victim, [man]))
}

fn closes_in(step: &Step) -> Option<Claim> {
    let nearest = |from: Cell| step.enemies().map(|(cell, _)| distance(cell, from)).min();
    step.by_king(lead(step.before, step.mover()) > 0 && nearest(step.to) < nearest(step.from), Motif::ClosesIn)
}

fn double_corner(step: &Step) -> Option<Claim> {
    let away = |from: Cell| step.board.off_double_corner(from);
    let is_hunted = lead(step.before, step.mover()) < 0 && step.enemies().any(|(_, piece)| piece.king);
    step.by_king(is_hunted && away(step.to) <= away(step.from).min(1), Motif::DoubleCorner)
}

fn king_to_centre(step: &Step) -> Option<Claim> {
    let away = |cell: Cell| step.board.off_centre(cell).into_iter().map(|half| half * half).sum::<u8>();
    step.by_king(away(step.to) < away(step.from), Motif::KingToCentre)
}

fn king_waits(step: &Step) -> Option<Claim> {
    let is_mans = |other: &Move| step.before.piece_at(other.from()).is_some_and(|piece| !piece.king);
    step.by_king(step.before.legal_moves().iter().any(is_mans), Motif::KingWaits)
}

fn takes_centre(step: &Step) -> Option<Claim> {
    step.by_man(step.board.is_central(step.to) && !step.board.is_central(step.from), Motif::TakesCentre)
}

fn nears_centre(step: &Step) -> Option<Claim> {
    let is_inward = step.board.off_centre(step.to)[0] < step.board.off_centre(step.from)[0]
        && step.board.depth(step.to, step.mover()) <= 1;
    step.by_man(
        is_inward && step.board.advance(step.from, step.mover()) > 0 && !step.board.is_central(step.from),
        Motif::NearsCentre,
    )
}

fn develops(step: &Step) -> Option<Claim> {
    let is_further =
        |(cell, piece): (Cell, Piece)| piece.side == step.mover() && step.board.advance(cell, piece.side) > 1;
    step.by_man(
        step.board.advance(step.from, step.mover()) <= 1 && step.before.pieces().any(is_further),
        Motif::Develops,
    )
}

fn marches(step: &Step) -> Option<Claim> {
    let is_time = step.before.pieces().count() <= ENDING || lead(step.before, step.mover()) > 1;
    let is_outgunned = step.enemies().filter(|(_, piece)| piece.king).count() > 1;
    let is_free = is_time && has_open_road(step.after, step.to, step.mover());
    step.by_man((is_outgunned || is_free) && step.board.advance(step.from, step.mover()) > 0, Motif::Marches)
}

/// A man off the back row moves, where one on it could have, and the other side has yet to get through.
fn keeps_back_row(step: &Step) -> Option<Claim> {
    let is_guard = |cell: &Cell| {
        step.board.is_home(*cell, step.mover()) && step.before.piece_at(*cell) == Some(Piece::man(step.mover()))
    };
    let guards: Vec<Cell> = step.before.legal_moves().iter().map(Move::from).filter(is_guard).collect();
    let is_through = |(cell, piece): (Cell, Piece)| {
        piece.king || step.board.is_forward(cell, piece.side) && has_open_road(step.after, cell, piece.side)
    };
    let is_kept = !guards.is_empty() && !is_guard(&step.from) && !step.enemies().any(is_through);
    (is_kept && looks_safe(step.before, step.line.moves()[0]))
        .then(|| Claim::new(Motif::KeepsBackRow, 1).marking(Role::Attacker, guards))
}

fn shelters(step: &Step) -> Option<Claim> {
    step.by_man(step.board.is_on_side(step.to), Motif::Shelters)
}
