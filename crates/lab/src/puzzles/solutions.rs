//! Finding a line with one right move at each of the solver's turns, and checking it.

use coach::{Assessment, Effort, jumps, material_payoff};
use engine::checkers::can_force_lead;
use engine::konane::counted_parts;
use engine::{Engine, Score, Tables, Verdict, nodes_to_prove};
use rules::position::Task;
use rules::{History, Move, Position, Stop};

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
const MOST_PLIES: usize = 11;
/// A line is played this far past its gain, to see that the piece is not won back.
const SETTLING: usize = 5;
/// A Kōnane position that looks dearer than this to prove is too open for a person to work out.
const DEAREST_PROOF: u64 = 30_000;
const PROOF: Effort = Effort(1_000_000);
/// A Kōnane win is plain once the game can be counted, or ends within so many plies.
const PLAIN_WIN: u16 = 4;

/// What the one right move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// It wins a piece or the game.
    Win,
    /// It keeps a fair game, where every other move loses.
    Hold,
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
    engine: Engine,
}

impl SolutionFinder {
    pub fn new(tables: Tables) -> SolutionFinder {
        SolutionFinder { engine: Engine::with_tables(tables) }
    }

    /// A line that looks like a puzzle after short searches, and ends when its point is made.
    pub fn solution(&mut self, start: &Position, wants_defence: bool) -> Option<(Aim, History)> {
        let (solver, choices) = (start.turn(), start.legal_moves().len());
        match start.task() {
            _ if choices < FEWEST_CHOICES => None,
            Task::Jump if nodes_to_prove(start) <= DEAREST_PROOF => {
                let mut line = History::new(*start);
                line.play(self.only_move(Aim::Win, start, PROOF)?).ok()?;
                Some((Aim::Win, self.play_to_a_plain_win(line)?))
            }
            Task::Step if start.count(solver) <= start.count(!solver) => {
                let aim = aim_by_material(start).filter(|aim| *aim == Aim::Win || wants_defence)?;
                let step = self.only_move(aim, start, SCREENS[0])?;
                let assessment = self.assess(start, SCREENS[1]).filter(|again| aim_of(again) == Some(aim))?;
                let line = match aim {
                    Aim::Win => self.play_to_the_gain(start, &assessment.best().moves),
                    Aim::Hold => self.play_to_safety(start, step),
                };
                Some((aim, line?))
            }
            _ => None,
        }
    }

    /// Whether each of the solver's moves is the only one that does what is asked.
    pub fn is_sound(&mut self, aim: Aim, line: &History, effort: Effort) -> bool {
        let turns = turns(line.start(), line.moves());
        turns.iter().all(|(position, step)| self.only_move(aim, position, effort) == Some(*step))
            && (aim == Aim::Hold || turns.iter().all(|(position, step)| !self.can_wait(position, *step)))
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

    /// Best play, until the defender has more than one way to hold.
    fn play_to_safety(&mut self, start: &Position, first: Move) -> Option<History> {
        let mut line = History::new(*start);
        line.play(first).ok()?;
        while line.moves().len() < MOST_PLIES {
            let reply = self.best(&line)?;
            let next = line.position().play(&reply)?;
            let answer = match next.legal_moves()[..] {
                [forced] => Some(forced),
                _ => self.only_move(Aim::Hold, &next, SCREENS[1]),
            };
            let Some(answer) = answer else { return Some(line) };
            [reply, answer].into_iter().try_for_each(|step| line.play(step)).ok()?;
        }
        None
    }

    /// Every defence is proved to lose, so any may be chosen: so choose one that leaves one winning move again.
    fn play_to_a_plain_win(&mut self, mut line: History) -> Option<History> {
        while line.moves().len() < MOST_PLIES {
            let end = *line.position();
            let mut tests: Vec<(Move, Position)> =
                end.legal_moves().into_iter().filter_map(|reply| Some((reply, end.play(&reply)?))).collect();
            tests.retain(|(_, next)| next.legal_moves().len() > 1);
            tests.sort_by_key(|(_, next)| std::cmp::Reverse(next.legal_moves().len()));
            let test = tests.iter().find_map(|(reply, next)| Some([*reply, self.only_move(Aim::Win, next, PROOF)?]));
            let Some(test) = test else { break };
            test.into_iter().try_for_each(|step| line.play(step)).ok()?;
        }
        let end = line.position();
        let verdict = self.engine.solve(end, PROOF.limits(end), &Stop::new())?.score.verdict();
        let is_plain = matches!(verdict, Verdict::Loss { plies: Some(..=PLAIN_WIN) }) || counted_parts(end).is_some();
        is_plain.then_some(line)
    }

    fn only_move(&mut self, aim: Aim, position: &Position, effort: Effort) -> Option<Move> {
        self.assess(position, effort).filter(|found| aim_of(found) == Some(aim)).map(|found| found.best_move())
    }

    fn assess(&mut self, position: &Position, effort: Effort) -> Option<Assessment> {
        Assessment::of(&mut self.engine, &History::new(*position), effort, &Stop::new())
    }

    fn best(&mut self, game: &History) -> Option<Move> {
        match game.position().legal_moves()[..] {
            [forced] => Some(forced),
            _ => self.search(game).map(|(step, _)| step),
        }
    }

    fn search(&mut self, game: &History) -> Option<(Move, Score)> {
        let report = self.engine.search(game, SCREENS[1].limits(game.position()), &Stop::new(), |_| {});
        report.lines.first().map(|line| (line.moves[0], line.score))
    }

    /// Whether a king's step gains too, by coming back to the right move later. From the position itself that looks
    /// like a draw by repetition, so each is searched afresh from the position after it.
    fn can_wait(&mut self, position: &Position, right: Move) -> bool {
        let is_wait = |step: &Move| *step != right && position.piece_at(step.from()).is_some_and(|piece| piece.king);
        position.legal_moves().into_iter().filter(is_wait).filter_map(|step| position.play(&step)).any(|after| {
            self.engine.forget();
            self.search(&History::new(after)).is_none_or(|(_, score)| (-score).winning_chances() >= GAINS)
        })
    }
}

/// What a checkers position may offer, by a search that only counts pieces. It is a hundred times quicker than a screen.
fn aim_by_material(start: &Position) -> Option<Aim> {
    let (solver, moves) = (start.turn(), start.legal_moves());
    let loses = |step: &&Move| start.play(step).is_some_and(|after| can_force_lead(&after, !solver, 1, STEPS_TO_LOSE));
    if can_force_lead(start, solver, 1, STEPS_TO_WIN) {
        return Some(Aim::Win);
    }
    let is_fair = moves.len() >= FEWEST_DEFENCES && start.count(solver) == start.count(!solver);
    // One other move may lose more slowly.
    (is_fair && moves.iter().filter(|step| !loses(step)).nth(2).is_none()).then_some(Aim::Hold)
}

/// What the best move does that no other does. In a game with no draws, every move must be proved.
fn aim_of(assessment: &Assessment) -> Option<Aim> {
    let (best, others) = (assessment.best().score, || assessment.others().iter().map(|other| other.score));
    let next_best = others().next()?.winning_chances();
    if !assessment.position().game().features().has_draws && !others().chain([best]).all(Score::is_proved) {
        None
    } else if best.winning_chances() >= GAINS && next_best <= DOES_NOT_GAIN {
        Some(Aim::Win)
    } else {
        let is_level = (1.0 - DOES_NOT_GAIN..=DOES_NOT_GAIN).contains(&best.winning_chances());
        (is_level && next_best <= 1.0 - GAINS).then_some(Aim::Hold)
    }
}
