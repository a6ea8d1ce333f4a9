//! Finding a line with one right move at each of the solver's turns, and checking it.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use coach::{Effort, jumps, material_payoff};
use engine::checkers::can_force_lead;
use engine::konane::counted_parts;
use engine::score::UNTIMED_WIN;
use engine::{Engine, Line, Score, Tables, Verdict, nodes_to_prove};
use rules::position::Task;
use rules::{History, Move, Position, Side, Stop};

/// The first look at every checkers position, and the second at those that pass it.
const SCREENS: [Effort; 2] = [Effort(1_500), Effort(12_000)];
/// A move clearly gains with chances of at least this, and clearly does not with at most that. To hold and to lose are
/// the same, seen from the other side.
const GAINS: f32 = 0.87;
const DOES_NOT_GAIN: f32 = 0.66;
const FEWEST_CHOICES: usize = 3;
const FEWEST_DEFENCES: usize = 4;
/// The plies without a jump within which a piece must be won, and within which a wrong defence must lose one.
const STEPS_TO_WIN: usize = 5;
const STEPS_TO_LOSE: usize = 3;
/// A deep win may end before its gain, if a piece is then sure to fall within so many plies without a jump.
const STEPS_TO_FINISH: usize = 6;
const MOST_PLIES: usize = 11;
/// So many searches of a waiting move cost as much as the check of one turn.
const WAITS_TO_A_CHECK: u64 = 16;
/// A line is played this far past its gain, to see that the piece is not won back.
const SETTLING: usize = 5;
/// A Kōnane position that looks dearer than this to prove is too open for a person to work out.
const DEAREST_PROOF: u64 = 30_000;
/// The stronger rungs prove one that looks cheaper than this.
const CHEAPEST_DEEP_PROOF: u64 = 4_000;
const PROOF: Effort = Effort(1_000_000);
/// A Kōnane win is plain once the game can be counted, or ends within so many plies.
const PLAIN_WIN: u16 = 4;
/// At each turn, so many defences are followed in search of a plain win.
const DEFENCES_TRIED: usize = 3;

/// What the one right move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// It wins a piece or the game.
    Win,
    /// It keeps a fair game, where every other move loses.
    Hold,
}

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    /// Only what a quick count of pieces, or a quick proof, would miss.
    pub is_deep: bool,
    /// Whether a puzzle to hold will do.
    pub defence: bool,
}

/// Each position in which the solver has a choice, with the move of the solution.
pub(super) fn turns(start: &Position, solution: &[Move]) -> Vec<(Position, Move)> {
    let steps = solution.iter().scan(*start, |position, step| {
        let after = position.play(step)?;
        Some((std::mem::replace(position, after), *step))
    });
    steps.step_by(2).filter(|(position, _)| position.legal_moves().len() > 1).collect()
}

/// In Kōnane, whether the opponent has more jumps than the solver, and the move takes at least two of them away.
pub(super) fn is_outnumbered(start: &Position, step: Move) -> bool {
    let threats = |position: &Position| jumps(position, !start.turn()).len();
    let (before, after) = (threats(start), start.play(&step).as_ref().map_or(0, threats));
    start.task() == Task::Jump && before > start.legal_moves().len() && after + 2 <= before
}

pub(super) struct SolutionFinder {
    pub engine: Engine,
}

impl SolutionFinder {
    pub fn new(tables: Tables) -> SolutionFinder {
        SolutionFinder { engine: Engine::with_tables(tables) }
    }

    /// The first move, if the position looks like a puzzle at a first look.
    pub fn candidate(&mut self, start: &Position, wanted: Wanted) -> Option<Move> {
        let solver = start.turn();
        match start.task() {
            _ if start.legal_moves().len() < FEWEST_CHOICES => None,
            Task::Jump => {
                let cheapest = if wanted.is_deep { CHEAPEST_DEEP_PROOF } else { 0 };
                let is_suitable = (cheapest..=DEAREST_PROOF).contains(&nodes_to_prove(start));
                let (step, score) = is_suitable.then(|| self.search(&History::new(*start), PROOF))??;
                matches!(score.verdict(), Verdict::Win { .. }).then_some(step)
            }
            Task::Step | Task::ForcedJump if lead(start, solver) <= 0 => {
                let may_hold = wanted.defence && is_fair(start);
                let is_shot = can_force_lead(start, solver, 1, STEPS_TO_WIN);
                let is_suitable = if wanted.is_deep { !is_shot } else { is_shot || may_hold && is_in_danger(start) };
                let lines = is_suitable.then(|| self.best_two(start, SCREENS[0]))??;
                let [best, next_best] = lines.each_ref().map(|line| line.score.winning_chances());
                let stands_out = best - next_best >= GAINS - DOES_NOT_GAIN;
                (stands_out && (best > DOES_NOT_GAIN || may_hold)).then(|| lines[0].moves[0])
            }
            _ => None,
        }
    }

    /// A line from that move that looks like a puzzle after short searches, and ends when its point is made.
    pub fn solution(&mut self, start: &Position, first: Move, wanted: Wanted) -> Option<(Aim, History)> {
        let is_proved = start.task() == Task::Jump;
        let lines = self.best_two(start, if is_proved { PROOF } else { SCREENS[1] })?;
        let aim = aim_of(start, &lines).filter(|_| lines[0].moves[0] == first)?;
        let mut line = History::new(*start);
        line.play(first).ok()?;
        let line = match aim {
            Aim::Win if is_proved => self.play_to_a_plain_win(line),
            Aim::Win if wanted.is_deep => self.play_only_moves(aim, line).filter(is_sure_to_gain),
            Aim::Win => self.play_to_the_gain(start, &lines[0].moves),
            Aim::Hold if wanted.defence && is_fair(start) => self.play_only_moves(aim, line),
            Aim::Hold => None,
        };
        Some((aim, line?))
    }

    /// Whether each of the solver's moves is the only one that does what is asked.
    pub fn is_sound(&mut self, aim: Aim, line: &History, effort: Effort) -> bool {
        let turns = turns(line.start(), line.moves());
        turns.iter().all(|(position, step)| self.only_move(aim, position, effort) == Some(*step))
            && (aim == Aim::Hold || turns.iter().all(|(position, step)| !self.can_wait(position, *step, effort)))
    }

    /// Best play, until a piece or the game is won.
    fn play_to_the_gain(&mut self, start: &Position, expected: &[Move]) -> Option<History> {
        let mut line = History::new(*start);
        // The far end of a short search's line is a guess.
        expected.iter().take(3).try_for_each(|step| line.play(*step)).ok()?;
        let payoff = loop {
            let (plies, payoff) = (line.moves().len(), material_payoff(start, line.moves()));
            match (payoff, self.best(&line)) {
                (Some(payoff), next) if plies >= payoff + SETTLING || next.is_none() => break payoff,
                (None, None) if plies % 2 == 1 => break plies,
                (_, Some(next)) if plies <= payoff.map_or(MOST_PLIES, |_| MOST_PLIES + SETTLING) => {
                    line.play(next).ok()?
                }
                _ => return None,
            }
        };
        while line.moves().len() > payoff || line.moves().len().is_multiple_of(2) {
            line.undo()?;
        }
        let is_only =
            |(position, step): &(Position, Move)| self.only_move(Aim::Win, position, SCREENS[1]) == Some(*step);
        (line.moves().len() <= MOST_PLIES && turns(start, line.moves()).iter().skip(1).all(is_only)).then_some(line)
    }

    /// Best play, until the solver has more than one right move or has won a piece.
    fn play_only_moves(&mut self, aim: Aim, mut line: History) -> Option<History> {
        let (start, solver) = (*line.start(), line.start().turn());
        let has_gained = |now: &Position| now.task() == Task::Step && lead(now, solver) > lead(&start, solver);
        while aim == Aim::Hold || !has_gained(line.position()) {
            let Some(reply) = self.best(&line) else { break };
            let next = line.position().play(&reply)?;
            let answer = match next.legal_moves()[..] {
                [forced] => Some(forced),
                _ => self.only_move(aim, &next, SCREENS[1]),
            };
            let Some(answer) = answer else { break };
            if line.moves().len() >= MOST_PLIES {
                return (aim == Aim::Win).then_some(line);
            }
            [reply, answer].into_iter().try_for_each(|step| line.play(step)).ok()?;
        }
        Some(line)
    }

    /// Every defence is proved to lose, so any may be chosen: so choose one that leaves one winning move again.
    fn play_to_a_plain_win(&mut self, line: History) -> Option<History> {
        let end = *line.position();
        let mut tests: Vec<(Move, Position)> =
            end.legal_moves().into_iter().filter_map(|reply| Some((reply, end.play(&reply)?))).collect();
        tests.retain(|(_, next)| next.legal_moves().len() > 1 && line.moves().len() < MOST_PLIES);
        tests.sort_by_key(|(_, next)| Reverse(next.legal_moves().len()));
        let mut tried = 0;
        for (reply, next) in tests {
            let Some(answer) = self.only_move(Aim::Win, &next, PROOF) else { continue };
            let mut longer = line.clone();
            [reply, answer].into_iter().try_for_each(|step| longer.play(step)).ok()?;
            if let Some(found) = self.play_to_a_plain_win(longer) {
                return Some(found);
            }
            tried += 1;
            if tried == DEFENCES_TRIED {
                break;
            }
        }
        let verdict = self.engine.solve(&end, PROOF.limits(&end), &Stop::new())?.score.verdict();
        let is_plain = matches!(verdict, Verdict::Loss { plies: Some(..=PLAIN_WIN) }) || counted_parts(&end).is_some();
        is_plain.then_some(line)
    }

    fn only_move(&mut self, aim: Aim, position: &Position, effort: Effort) -> Option<Move> {
        let lines = self.best_two(position, effort)?;
        (aim_of(position, &lines) == Some(aim)).then(|| lines[0].moves[0])
    }

    /// The other moves are only shown to be no better, which leaves more of the effort for depth.
    fn best_two(&mut self, position: &Position, effort: Effort) -> Option<[Line; 2]> {
        let (game, two) = (History::new(*position), NonZeroUsize::new(2)?);
        let search =
            |engine: &mut Engine| engine.analyse_top(&game, two, effort.limits(position), &Stop::new(), |_| {});
        let mut lines = self.by_tables(position).unwrap_or_else(|| search(&mut self.engine).lines);
        lines.truncate(two.get());
        lines.try_into().ok()
    }

    /// Each move's exact result, the best first, if the tables have them all.
    fn by_tables(&self, position: &Position) -> Option<Vec<Line>> {
        let line = |step: Move| {
            let score = match self.engine.look_up(&position.play(&step)?, &Stop::new())? {
                Verdict::Win { .. } => Score::of(-UNTIMED_WIN),
                Verdict::Loss { .. } => Score::of(UNTIMED_WIN),
                _ => Score::DRAW,
            };
            Some(Line { score, moves: vec![step] })
        };
        let mut lines: Vec<Line> = position.legal_moves().into_iter().map(line).collect::<Option<_>>()?;
        lines.sort_by_key(|line| Reverse(line.score));
        Some(lines)
    }

    fn best(&mut self, game: &History) -> Option<Move> {
        match game.position().legal_moves()[..] {
            [forced] => Some(forced),
            _ => self.search(game, SCREENS[1]).map(|(step, _)| step),
        }
    }

    fn search(&mut self, game: &History, effort: Effort) -> Option<(Move, Score)> {
        let report = self.engine.search(game, effort.limits(game.position()), &Stop::new(), |_| {});
        report.lines.first().map(|line| (line.moves[0], line.score))
    }

    /// Whether a king's step gains too, by coming back to the right move later. From the position itself that looks
    /// like a draw by repetition, so each is searched afresh from the position after it.
    fn can_wait(&mut self, position: &Position, right: Move, effort: Effort) -> bool {
        // The tables know nothing of repetition, so they have counted such a step as a win already.
        if self.by_tables(position).is_some() {
            return false;
        }
        let effort = Effort(SCREENS[1].0.max(effort.0 / WAITS_TO_A_CHECK));
        let is_wait = |step: &Move| *step != right && position.piece_at(step.from()).is_some_and(|piece| piece.king);
        position.legal_moves().into_iter().filter(is_wait).filter_map(|step| position.play(&step)).any(|after| {
            self.engine.forget();
            self.search(&History::new(after), effort).is_none_or(|(_, score)| (-score).winning_chances() >= GAINS)
        })
    }
}

fn lead(position: &Position, side: Side) -> i32 {
    position.count(side) as i32 - position.count(!side) as i32
}

/// Whether a checkers position would make a fair defence.
fn is_fair(start: &Position) -> bool {
    start.legal_moves().len() >= FEWEST_DEFENCES && lead(start, start.turn()) == 0
}

/// Whether nearly every move loses a piece, by a search that only counts pieces. It is far quicker than a screen.
fn is_in_danger(start: &Position) -> bool {
    let loses =
        |step: &Move| start.play(step).is_some_and(|after| can_force_lead(&after, !start.turn(), 1, STEPS_TO_LOSE));
    // One other move may lose more slowly.
    start.legal_moves().iter().filter(|step| !loses(step)).nth(2).is_none()
}

fn is_sure_to_gain(line: &History) -> bool {
    let solver = line.start().turn();
    can_force_lead(line.position(), solver, lead(line.start(), solver) + 1, STEPS_TO_FINISH)
}

/// What the best move does that the next best does not. In a game with no draws both must be proved, and a proved loss
/// is next best only when every other move is one too.
fn aim_of(position: &Position, lines: &[Line; 2]) -> Option<Aim> {
    let [best, next_best] = lines.each_ref().map(|line| line.score.winning_chances());
    if !position.game().features().has_draws && !lines.iter().all(|line| line.score.is_proved()) {
        None
    } else if best >= GAINS && next_best <= DOES_NOT_GAIN {
        Some(Aim::Win)
    } else {
        let is_level = (1.0 - DOES_NOT_GAIN..=DOES_NOT_GAIN).contains(&best);
        (is_level && next_best <= 1.0 - GAINS).then_some(Aim::Hold)
    }
}
