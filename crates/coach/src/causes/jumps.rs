//! Kōnane: the jumps that a move gives, keeps, makes and destroys.

use rules::position::Task;
use rules::{Cell, Move, Piece, Position, Side};

use super::{Case, NOTICEABLE};
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, altered, jumps, with_turn};

/// The most jumps of one kind that are tried as the cause.
const MOST_NAMED: usize = 2;
/// A jump that is taken away within so many plies has been answered, and not merely lost in the course of play.
const PARRIED_BY: usize = 4;

/// The side's single jumps. A chain starts with one of them.
pub(super) fn hops(position: &Position, side: Side) -> Vec<Move> {
    jumps(position, side).into_iter().filter(|jump| jump.captured().count() == 1).collect()
}

/// Whether one move is the other, stopped early or carried on.
pub(super) fn is_same_chain(one: Move, other: Move) -> bool {
    one.is_capture() && one.path().get(..2) == other.path().get(..2)
}

/// Whether each jump starts by taking the stone that makes the other.
pub(super) fn are_mutual(one: Move, other: Move) -> bool {
    one.captured().next() == Some(other.from()) && other.captured().next() == Some(one.from())
}

/// Whether the side could make the first jump of the move, if it were its turn.
pub(super) fn is_open(position: &Position, side: Side, jump: Move) -> bool {
    hops(position, side).into_iter().any(|hop| is_same_chain(hop, jump))
}

/// Whether the jump is open, and no one move of the other side closes it.
pub(super) fn is_safe(position: &Position, side: Side, jump: Move) -> bool {
    let survives = |position: Position| {
        position.legal_moves().iter().filter_map(|reply| position.play(reply)).all(|after| is_open(&after, side, jump))
    };
    is_open(position, side, jump) && with_turn(position, !side).is_some_and(survives)
}

/// Of the jumps that the side has after the line's first move, those that it gets the good of: it plays them, the
/// earliest first, or still has them in hand at the end.
fn used(line: &Playout, side: Side, jumps: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let when = |jump: Move| {
        let gone = (1..=line.moves().len()).find(|plies| !is_open(line.after(*plies), side, jump));
        let is_played = |plies: usize| plies > 1 && is_same_chain(line.moves()[plies - 1], jump);
        gone.map_or(Some(usize::MAX), |plies| is_played(plies).then_some(plies)).map(|plies| (plies, jump))
    };
    let mut used: Vec<(usize, Move)> = jumps.into_iter().filter_map(when).collect();
    used.sort_by_key(|(plies, _)| *plies);
    used.into_iter().take(MOST_NAMED).map(|(_, jump)| jump).collect()
}

/// A claim about a jump that stands after `plies` of the line: its stone, its prey and its landing.
pub(super) fn about(motif: Motif, line: &Playout, plies: usize, jump: Move) -> Claim {
    (Claim::new(motif, 2).naming(jump).marking(Role::Attacker, [line.origin(jump.from(), plies)]))
        .marking(Role::Victim, jump.captured().map(|cell| line.origin(cell, plies)))
        .marking(Role::Gap, [jump.to()])
}

fn without_stone(position: &Position, cell: Cell) -> Option<Position> {
    altered(position, |setup| _ = setup.pieces.remove(&cell))
}

fn with_stone(position: &Position, cell: Cell, side: Side) -> Option<Position> {
    altered(position, |setup| _ = setup.pieces.insert(cell, Piece::man(side)))
}

/// The winner's new jumps that the other line's first move does not give it, and that it uses.
fn new_jumps(case: &Case) -> Vec<Move> {
    let is_extra = |jump: &Move| {
        !is_open(case.start(), case.winner, *jump)
            && case.other.is_none_or(|other| !is_open(other.after(1), case.winner, *jump))
    };
    let extra: Vec<Move> = hops(case.line.after(1), case.winner).into_iter().filter(is_extra).collect();
    let mut jumps = used(case.line, case.winner, extra.clone());
    // A jump that the loser has to spend a move on has done its work too.
    let is_parried = |jump: &Move| {
        let gone = (2..=PARRIED_BY).find(|plies| !is_open(case.line.after(*plies), case.winner, *jump));
        gone.is_some_and(|plies| case.line.after(plies).turn() == case.winner)
    };
    let parried: Vec<Move> = extra.into_iter().filter(|jump| is_parried(jump) && !jumps.contains(jump)).collect();
    jumps.extend(parried.first());
    jumps
}

/// The claim once for each way of taking the side's jump off the board: with its stone lifted, its prey lifted, or its
/// landing filled.
fn without_jump(claim: Claim, position: &Position, side: Side, jump: Move) -> Vec<Claim> {
    let prey = jump.captured().next().and_then(|prey| without_stone(position, prey));
    let filled = jump.path().get(1).and_then(|landing| with_stone(position, *landing, side));
    let ways = [prey, filled, without_stone(position, jump.from())].into_iter().filter(Option::is_some);
    ways.map(|without| claim.clone().tested_by(without)).collect()
}

/// A claim about a jump that the winner has after so many plies.
fn winners_jump(motif: Motif, case: &Case, plies: usize, jump: Move) -> Vec<Claim> {
    // A jump of one's own is there to be seen a ply sooner than one of the opponent's.
    let sight = if case.winner == case.start().turn() { 1 } else { 2 };
    let claim = Claim { plies: sight, ..about(motif, case.line, plies, jump) };
    without_jump(claim, case.line.after(plies), case.winner, jump)
}

/// The move gives its own side a new jump.
fn makes_jump(case: &Case) -> Vec<Claim> {
    let claim = |jump: Move| {
        let is_safe = is_safe(case.line.after(1), case.winner, jump);
        winners_jump(if is_safe { Motif::MakesSafeJump } else { Motif::MakesJump }, case, 1, jump)
    };
    new_jumps(case).into_iter().flat_map(claim).collect()
}

/// The move makes a new jump, which the opponent cannot take away at once.
pub(super) fn makes_safe_jump(case: &Case) -> Vec<Claim> {
    makes_jump(case)
        .into_iter()
        .filter(|claim| claim.motif == Motif::MakesSafeJump && case.start().task() == Task::Jump)
        .collect()
}

/// The reply gives the opponent a new jump that it goes on to use, and that it does not get after the better move.
pub(super) fn allows_new_jump(case: &Case) -> Vec<Claim> {
    let (line, winner) = (case.line, case.winner);
    let is_new = |jump: &Move| {
        !is_open(line.after(1), winner, *jump)
            && case.other.is_some_and(|other| !is_open(other.after(2), winner, *jump))
    };
    let rest = Playout::new(line.after(1), line.moves().get(1..).unwrap_or_default());
    let jumps = used(&rest, winner, hops(line.after(2), winner).into_iter().filter(is_new));
    let claims = |jump: Move| winners_jump(Motif::AllowsNewJump, case, 2, jump);
    jumps
        .into_iter()
        .flat_map(claims)
        .map(|claim| claim.marking(Role::Key, line.moves().get(1).map(Move::to)))
        .collect()
}

/// The move closes one of the opponent's jumps, and opens none.
pub(super) fn takes_jump_away(case: &Case) -> Vec<Claim> {
    let [before, after] = [0, 1].map(|plies| jumps(case.line.after(plies), !case.winner));
    let opens_none = after.iter().all(|left| before.contains(left));
    let closed = before.iter().filter(|jump| opens_none && jump.captured().count() == 1 && !after.contains(jump));
    let claim = |jump: &Move| {
        let claim = Claim::new(Motif::TakesJumpAway, 1).naming(*jump).marking(Role::Attacker, [jump.from()]);
        claim.marking(Role::Key, jump.captured()).marking(Role::Gap, [jump.to()])
    };
    closed.map(claim).collect()
}

/// Whether the first stone that the move takes could have jumped the one that takes it.
pub(crate) fn is_contested(position: &Position, jump: Move) -> bool {
    hops(position, !position.turn()).iter().any(|hop| are_mutual(*hop, jump))
}

/// The move takes a stone that could have taken it.
pub(super) fn takes_contested(case: &Case) -> Vec<Claim> {
    let jump = case.line.moves().first().filter(|jump| is_contested(case.start(), **jump));
    Vec::from_iter(jump.map(|jump| Claim { plies: 1, ..about(Motif::TakesContested, case.line, 0, *jump) }))
}

/// The move makes several jumps at once, where the better move makes one.
pub(super) fn spends_several(case: &Case) -> Vec<Claim> {
    let taken = |line: &Playout| line.taken_by(!case.winner, 1);
    let stones = taken(case.line);
    let is_more = stones.len() > 1 && case.other.is_some_and(|other| taken(other).len() == 1);
    let claim = Claim { is_weighed: true, ..Claim::new(Motif::SpendsSeveral, 1) };
    Vec::from_iter(is_more.then(|| claim.counting(stones.len(), 0).marking(Role::Gap, stones)))
}

/// The same as an afterword, which leaves the picture to the fault before it.
pub(super) fn also_spends_several(case: &Case) -> Vec<Claim> {
    spends_several(case).into_iter().map(|claim| Claim { marks: Vec::new(), ..claim }).collect()
}

/// What the move does on the board, whatever other moves do.
pub(super) fn deeds(case: &Case) -> Vec<Claim> {
    let deed = Case::alone(case.line, case.winner, case.score).first_of(&[
        keeps_reserve,
        takes_contested,
        takes_jump_away,
        makes_safe_jump,
        makes_jump,
    ]);
    Vec::from_iter(deed.map(|deed| Claim { is_weighed: true, ..deed }))
}

/// The opponent soon takes away a jump that the better line gets to make. It is tried without the move that does so.
pub(super) fn loses_jump(case: &Case) -> Vec<Claim> {
    let Some(other) = case.other else { return Vec::new() };
    let (line, mover) = (case.line, !case.winner);
    let claim = |jump: Move| {
        let gone = (2..=PARRIED_BY).find(|plies| !is_open(line.after(*plies), mover, jump))?;
        let (before, spoiler) = (line.after(gone - 1), line.moves()[gone - 1]);
        let is_made = other.moves_of(mover, usize::MAX).any(|(_, step)| is_same_chain(step, jump));
        let motif = if gone == 2 { Motif::LosesJump } else { Motif::LosesJumpLater };
        let claim = Claim::new(motif, gone)
            .naming(jump)
            .marking(Role::Victim, [line.origin(jump.from(), 1)])
            .marking(Role::Attacker, [line.origin(spoiler.from(), gone - 1)])
            .marking(Role::Key, [spoiler.to()])
            .marking(Role::Gap, [jump.to()]);
        (before.turn() != mover && (is_made || is_open(other.after(gone), mover, jump)))
            .then_some((claim, before, spoiler))
    };
    let mut claims: Vec<(Claim, &Position, Move)> = hops(line.after(1), mover).into_iter().filter_map(claim).collect();
    claims.sort_by_key(|(claim, ..)| claim.plies);
    claims.dedup_by_key(|(claim, ..)| claim.plies);
    claims.into_iter().flat_map(|(claim, before, spoiler)| without_jump(claim, before, case.winner, spoiler)).collect()
}

/// The move played would have kept, and the better one is lost to the reply. Without the safe jump still in hand, the
/// better move would be no better.
pub(super) fn spends_safe_move(case: &Case) -> Vec<Claim> {
    let (Some(&contested), Some(other)) = (case.line.moves().first(), case.other) else { return Vec::new() };
    let (&[spent, reply, ..], mover) = (other.moves(), case.winner) else { return Vec::new() };
    let costs_safe_move = other.after(1).safe_moves(mover) < case.line.after(1).safe_moves(mover);
    let could_wait =
        costs_safe_move && is_safe(case.line.after(1), mover, spent) && !used(case.line, mover, [spent]).is_empty();
    let is_lost = spoiler(other, contested).is_some();
    let claim =
        Claim::new(Motif::SpendsSafeMove, 2).naming(reply).tested_by(without_stone(case.line.after(1), spent.from()));
    let claim = claim.marking(Role::Victim, [contested.from()]).marking(Role::Attacker, [reply.from()]);
    Vec::from_iter((could_wait && is_lost).then(|| claim.marking(Role::Key, [spent.from()])))
}

/// The reply to the line's first move, if it takes away a jump that was still there.
fn spoiler(line: &Playout, jump: Move) -> Option<Move> {
    let mover = line.after(0).turn();
    let is_lost = is_open(line.after(1), mover, jump) && !is_open(line.after(2), mover, jump);
    line.moves().get(1).copied().filter(|_| is_lost)
}

/// The reply takes the better move away. It is the wrong order if the move played could have come after that one.
pub(super) fn wrong_order(case: &Case) -> Vec<Claim> {
    let claim = |other: &Playout| {
        let (&urgent, &played) = other.moves().first().zip(case.line.moves().first())?;
        let (reply, mover) = (spoiler(case.line, urgent)?, !case.winner);
        let could_wait = other.moves().len() > 1 && is_open(other.after(2), mover, played);
        let claim = Claim::new(if could_wait { Motif::WrongOrder } else { Motif::Urgent }, 2);
        let claim = claim.marking(Role::Victim, [urgent.from()]).marking(Role::Gap, [urgent.to()]);
        Some(claim.marking(Role::Attacker, [case.line.origin(reply.from(), 1)]))
    };
    Vec::from_iter(case.other.and_then(claim))
}

/// No one move could have taken the move played away, and one could take away the better move, which is still to make.
pub(super) fn hurries_safe_jump(case: &Case) -> Vec<Claim> {
    let (start, mover, after) = (case.start(), !case.winner, case.line.after(1));
    let claim = |(&played, &better): (&Move, &Move)| {
        let is_at_risk = is_open(after, mover, better) && !is_safe(after, mover, better);
        let claim = Claim::new(Motif::HurriesSafeJump, 1).marking(Role::Victim, [better.from()]);
        (is_safe(start, mover, played) && is_at_risk).then(|| claim.marking(Role::Gap, [better.to()]))
    };
    Vec::from_iter(case.line.moves().first().zip(case.other.and_then(|other| other.moves().first())).and_then(claim))
}

/// Every other move is worse, and after one of the likeliest the best reply would take this one away.
pub(super) fn cannot_wait(case: &Case) -> Vec<Claim> {
    const LIKELY: usize = 3;
    let claim = |&jump: &Move| {
        let mut worse = case.rivals.iter().take(LIKELY).filter(|_| case.gap >= NOTICEABLE);
        let is_there = |reply: &Move| is_open(case.start(), !case.winner, *reply);
        let reply = worse.find_map(|rival| spoiler(&rival.line, jump).filter(is_there))?;
        Some(Claim::new(Motif::Urgent, 1).naming(reply).marking(Role::Attacker, [jump.from()]))
    };
    Vec::from_iter(case.line.moves().first().and_then(claim))
}

/// The better move is the same chain, stopped somewhere else.
pub(super) fn chain(case: &Case) -> Vec<Claim> {
    let moves = case.line.moves().first().zip(case.other.and_then(|other| other.moves().first()));
    let claim = |(better, played): (&Move, &Move)| {
        let (motif, longer, shorter) = match better.captured().count() < played.captured().count() {
            true => (Motif::ChainTooLong, played, better),
            false => (Motif::ChainTooShort, better, played),
        };
        let claim = Claim::new(motif, 1).marking(Role::Victim, longer.captured().skip(shorter.captured().count()));
        claim.marking(Role::Attacker, [better.from()]).marking(Role::Key, [better.to()])
    };
    let reserve = || {
        keeps_reserve(case)
            .into_iter()
            .filter(|_| moves.is_some_and(|(better, played)| played.path().starts_with(better.path())))
    };
    moves
        .filter(|(better, played)| is_same_chain(**better, **played))
        .map_or_else(Vec::new, |moves| reserve().chain([claim(moves)]).take(1).collect())
}

/// The move stops short, and the rest of the chain is a safe jump for later.
pub(super) fn keeps_reserve(case: &Case) -> Vec<Claim> {
    let Some(&short) = case.line.moves().first() else { return Vec::new() };
    let after = case.line.after(1);
    let goes_on = |hop: &Move| {
        let whole = [short.path(), &[hop.to()]].concat();
        hop.from() == short.to() && case.start().legal_moves().iter().any(|longer| longer.path() == whole)
    };
    let rest = hops(after, case.winner).into_iter().filter(|hop| goes_on(hop) && is_safe(after, case.winner, *hop));
    let claim = |hop: Move| Claim { plies: 1, ..about(Motif::KeepsReserve, case.line, 1, hop) };
    used(case.line, case.winner, rest).into_iter().map(claim).collect()
}

/// A stone is left with no enemy beside it and never jumps again, where the better line has a later jump for it. It is
/// tried by giving the stone something to jump.
pub(super) fn strands(case: &Case) -> Vec<Claim> {
    let Some(other) = case.other else { return Vec::new() };
    let (line, mover, after) = (case.line, !case.winner, case.line.after(1));
    let beside = |cell: Cell| {
        let size = after.rules().size();
        size.cells().filter(move |near| near.file.abs_diff(cell.file) + near.rank.abs_diff(cell.rank) == 1)
    };
    let claim = |(ply, jump): (usize, Move)| {
        let stone = other.origin(jump.from(), ply);
        let cell = line.follow(stone, 1)?;
        let had_company = cell != stone || beside(cell).any(|near| case.start().piece_at(near).is_some());
        let is_alone = beside(cell).all(|near| after.piece_at(near).is_none());
        let stays = line.follow(stone, usize::MAX) == Some(cell);
        let mut fed = beside(cell).filter_map(|near| with_stone(after, near, case.winner));
        let mended = fed.find(|position| hops(position, mover).iter().any(|hop| hop.from() == cell));
        (had_company && is_alone && stays)
            .then(|| Claim::new(Motif::Strands, 1).marking(Role::Victim, [stone]).tested_by(mended))
    };
    other
        .moves_of(mover, usize::MAX)
        .skip(1)
        .filter_map(claim)
        .filter(|claim| claim.without.is_some())
        .take(1)
        .collect()
}

/// The move lifts a stone, to open the game.
pub(super) fn opens(case: &Case) -> Vec<Claim> {
    Vec::from_iter((case.start().task() == Task::Remove).then(|| Claim::new(Motif::Opens, 1)))
}
