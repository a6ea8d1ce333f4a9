//! A short sentence for each move of a line, and the conclusion that it ends on. None has notation: the board shows it.
//!
//! The slot `side` is the side that a caption is about, and `s` and `has` agree with it.

use engine::Verdict;
use rules::position::Task;
use rules::{Move, Position, Side};

use super::motif::Motif;
use super::playout::{Playout, jumpers, lead, winner_at_end};
use super::reason::Reason;
use super::wording::{Voice, counted, fill, number, paragraph};
use crate::causes::{deed_of, has_safe_move, is_contested};
use crate::grading::chances::winning_value;
use crate::grading::grade::SLIP;

/// A sentence about one side.
#[derive(Clone, Copy)]
struct Caption {
    template: &'static str,
    side: Side,
    counts: [usize; 2],
}

impl Caption {
    fn new(template: &'static str, side: Side) -> Caption {
        Caption { template, side, counts: [0; 2] }
    }

    fn counting(self, count: usize, against: usize) -> Caption {
        Caption { counts: [count, against], ..self }
    }

    fn words(self, position: &Position, voice: Voice) -> String {
        let Caption { template, side, counts: [count, against] } = self;
        fill(template, |slot| match slot {
            "side" => voice.name(position.game(), side),
            "other" => voice.name(position.game(), !side),
            "s" => voice.agreeing(side, "", "s").to_owned(),
            "has" => voice.agreeing(side, "have", "has").to_owned(),
            "count" => number(count),
            "against" => number(against),
            _ => counted(count, slot.trim_start_matches("count:")),
        })
    }
}

/// What the move at this place in the line does.
pub fn caption(start: &Position, line: &[Move], ply: usize, voice: impl Into<Voice>) -> Option<String> {
    Some(of_move(&Playout::new(start, line), ply)?.words(start, voice.into()))
}

impl Reason {
    /// A caption for each move of the line. The last ends on the conclusion.
    pub fn captions(&self, voice: impl Into<Voice>) -> Vec<String> {
        let voice = voice.into();
        let mut captions: Vec<String> = (0..self.line.len()).filter_map(|ply| self.caption(ply, voice)).collect();
        let last = captions.pop().map(|last| paragraph([last, self.conclusion(voice)]));
        captions.extend(last);
        captions
    }

    /// What the move at this place in the line does.
    pub fn caption(&self, ply: usize, voice: impl Into<Voice>) -> Option<String> {
        let line = Playout::new(&self.start, &self.line);
        let (plain, voice) = (of_move(&line, ply)?, voice.into());
        let caption = self.countdown(&line, ply).unwrap_or(plain).words(&self.start, voice);
        let count = self.own_contrast().filter(|contrast| contrast.plies == ply + 1).map(|contrast| {
            let subject = Caption::new("Now {side} {has}", contrast.side).words(&self.start, voice);
            format!("{subject} {}.", contrast.measure.words(contrast.counts[0].1))
        });
        Some(paragraph([caption, count.unwrap_or_default()]))
    }

    /// What the line has come to.
    pub fn conclusion(&self, voice: impl Into<Voice>) -> String {
        let (line, winner) = (Playout::new(&self.start, &self.line), self.winner());
        let end = line.after(self.line.len());
        let gain = lead(end, winner) - lead(&self.start, winner);
        let has_crowned = line.moves_of(winner, usize::MAX).any(|(_, step)| step.crowns());
        let claims = || self.claim.iter().chain(&self.outcome);
        let caption = if end.legal_moves().is_empty() {
            Caption::new("{Side} win{s} the game.", winner_at_end(end))
        } else if claims().any(|claim| claim.gains) && gain > 0 {
            let template = match lead(end, winner) {
                1.. => "{Side} {has} won {count:piece}.",
                _ => "{Side} {has} won back {count:piece}.",
            };
            Caption::new(template, winner).counting(gain as usize, 0)
        } else if has_crowned && claims().any(|claim| matches!(claim.motif, Motif::Crowning | Motif::BackRow)) {
            Caption::new("{Side} {has} a new king.", winner)
        } else {
            self.verdict()
        };
        caption.words(&self.start, voice.into())
    }

    /// Who stands better, by the score.
    fn verdict(&self) -> Caption {
        let (leader, score) =
            if self.score.value() >= 0 { (self.start.turn(), self.score) } else { (!self.start.turn(), -self.score) };
        let template = match score.verdict() {
            Verdict::Win { .. } => "{Side} can force a win.",
            Verdict::Draw => "With best play it is a draw.",
            _ if score.value() >= winning_value(&self.start) => "{Side} should win.",
            _ if score.value() >= SLIP => "{Side} stand{s} better.",
            _ => "The game is about level.",
        };
        Caption::new(template, leader)
    }

    /// The caption of a move from the count of spare moves on.
    fn countdown(&self, line: &Playout, ply: usize) -> Option<Caption> {
        let (mover, after) = (line.after(ply).turn(), line.after(ply + 1));
        let count = self.count().filter(|count| ply + 1 >= count.plies)?;
        let template = match ply + 1 == count.plies {
            true => "{Side} jump{s}. Now count: {count:spare move} for {side}, and {against} for {other}.",
            false if after.legal_moves().is_empty() => "{Side} use{s} one, and {other} cannot jump.",
            false => "{Side} use{s} one, and {has} {count} left.",
        };
        let left = |side: Side| {
            let used = line.moves_of(side, ply + 1).filter(|(earlier, _)| *earlier >= count.plies).count();
            count.counts[usize::from(side != self.winner())].saturating_sub(used)
        };
        Some(Caption::new(template, mover).counting(left(mover), left(!mover)))
    }
}

fn of_move(line: &Playout, ply: usize) -> Option<Caption> {
    let (step, before) = (*line.moves().get(ply)?, line.after(ply));
    let template = match before.task() {
        Task::Remove => "{Side} lift{s} a stone off the board.",
        Task::Jump => of_hop(line, ply, step),
        _ if step.is_capture() => of_jump(line, ply, step),
        _ => of_step(line, ply, step),
    };
    Some(Caption::new(template, before.turn()).counting(step.captured().count(), 0))
}

/// In Kōnane.
fn of_hop(line: &Playout, ply: usize, step: Move) -> &'static str {
    let (before, after, mover) = (line.after(ply), line.after(ply + 1), line.after(ply).turn());
    let change = |side: Side| jumpers(after, side).len() as i32 - jumpers(before, side).len() as i32;
    let is_carried_on = |longer: &Move| *longer != step && longer.path().starts_with(step.path());
    let landed = ply.checked_sub(1).map(|earlier| line.moves()[earlier].to());
    match () {
        () if after.legal_moves().is_empty() => "{Side} jump{s}, and {other} cannot.",
        () if before.legal_moves().iter().any(is_carried_on) => "{Side} stop{s} early, with more left to jump.",
        () if is_contested(before, step) => "{Side} jump{s} first, before being jumped.",
        () if step.captured().any(|cell| Some(cell) == landed) => "{Side} jump{s} the stone that has just landed.",
        () if step.captured().count() > 1 => "{Side} jump{s} {count:stone} in one move.",
        () if change(!mover) < 0 => "{Side} jump{s}, and leave{s} {other} less to jump.",
        () if jumpers(after, mover).contains(&step.to()) => "{Side} land{s} where the stone can jump again.",
        () if after.safe_moves(mover) < before.safe_moves(mover) => "{Side} use{s} up a safe jump.",
        () if change(!mover) > 0 => "{Side} jump{s}, and open{s} a jump for {other}.",
        () if change(mover) >= 0 => "{Side} jump{s}, and set{s} up another jump.",
        () => "{Side} use{s} up a jump.",
    }
}

fn of_jump(line: &Playout, ply: usize, step: Move) -> &'static str {
    let is_answer = ply.checked_sub(1).is_some_and(|earlier| line.moves()[earlier].is_capture());
    match (step.crowns(), is_answer, line.moves().get(ply + 1).is_some_and(Move::is_capture)) {
        (true, ..) => "{Side} take{s} {count:piece}, and get{s} a king.",
        (_, true, _) => "{Side} take{s} {count:piece} in return.",
        (_, _, true) if line.after(ply).task() == Task::ForcedJump => "{Side} must jump, and take{s} {count:piece}.",
        _ => "{Side} take{s} {count:piece}.",
    }
}

fn of_step(line: &Playout, ply: usize, step: Move) -> &'static str {
    use Motif::*;
    let (before, after, mover) = (line.after(ply), line.after(ply + 1), line.after(ply).turn());
    let is_king = before.piece_at(step.from()).is_some_and(|piece| piece.king);
    let plainly = if is_king { "{Side} move{s} a king." } else { "{Side} move{s} a man forward." };
    if after.legal_moves().is_empty() {
        return "{Side} leave{s} {other} with no move.";
    } else if step.crowns() {
        return "{Side} crown{s} a man.";
    } else if !jumpers(before, mover).is_empty() {
        return "{Side} decline{s} to jump.";
    } else if !before.game().features().material_counts {
        return if after.task() == Task::ForcedJump { "{Side} make{s} {other} jump." } else { plainly };
    } else if line.is_jump_due(ply + 1) {
        let rest = line.rest(ply);
        let is_forcing = |plies: &usize| rest.moves_of(!mover, *plies).all(|(_, step)| step.is_capture());
        let outcome = rest.pauses().take_while(is_forcing).map(|plies| lead(rest.after(plies), mover)).max();
        let is_offered = after.legal_moves().iter().any(|jump| jump.captured().next() == Some(step.to()));
        return match outcome.map(|outcome| outcome - lead(before, mover)) {
            Some(0..) if after.task() == Task::Step && is_offered => "{Side} offer{s} a piece.",
            Some(1..) => "{Side} give{s} up a piece, to take more.",
            Some(0) => "{Side} start{s} a trade.",
            _ if !has_safe_move(before) && !is_offered => "{Side} {has} no move that saves every piece.",
            _ if is_offered => "{Side} step{s} where {other} can jump.",
            _ if jumpers(before, !mover).is_empty() => "{Side} open{s} up a jump for {other}.",
            _ => "{Side} leave{s} a piece to be jumped.",
        };
    }
    let is_threatened = |position: &Position| !jumpers(position, !mover).is_empty();
    match deed_of(&line.rest(ply)).map(|claim| claim.motif) {
        Some(Attacks) => "{Side} attack{s} a piece.",
        _ if is_threatened(before) && !is_threatened(after) => "{Side} stop{s} the jump that was threatened.",
        Some(ThreatensShot) => "{Side} threaten{s} a shot.",
        Some(RunsForKing) => "{Side} run{s} for a king.",
        Some(BarsRoad) => "{Side} bar{s} the road to a king.",
        Some(HoldsOnSide) => "{Side} hold{s} a man on the side.",
        Some(Holds) => "{Side} hold{s} a man back.",
        Some(HemsKing) => "{Side} hem{s} in a king.",
        Some(TiesUp) => "{Side} leave{s} {other} few safe moves.",
        Some(UsesOpposition) => "{Side} use{s} the opposition.",
        Some(Outpost) => "{Side} plant{s} a man in the other half.",
        Some(BacksUp | ClosesRanks) => "{Side} back{s} up a man.",
        Some(TakesCentre) => "{Side} put{s} a man in the centre.",
        Some(NearsCentre) => "{Side} bring{s} a man towards the centre.",
        Some(KingToCentre) => "{Side} bring{s} a king towards the centre.",
        Some(ClosesIn) => "{Side} close{s} in with a king.",
        Some(DoubleCorner) => "{Side} keep{s} a king by the double corner.",
        Some(Develops) => "{Side} bring{s} a man out from the back.",
        Some(Sidesteps) => "{Side} move{s} a man away from attack.",
        Some(Shelters) => "{Side} move{s} a man to the side.",
        _ => plainly,
    }
}
