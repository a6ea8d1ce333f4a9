//! What a review adds up to: the graph, the turning points, a word for each player, and the marks on poor moves.

use std::collections::BTreeMap;

use record::{GameResult, Mark, NodeId, Record};
use rules::Side;

use super::grading::grade::is_as_good_as_lost;
use super::reasons::wording::{self, Plot, Voice, fill, number};
use super::{Cause, Grade, JudgedMove, Review, ReviewedMove};

/// The most turning points that a review names.
const TURNING_POINTS: usize = 4;
/// Anyone can learn to see two moves ahead.
const LEAST_REACH: usize = 4;

/// How the game went for one side.
#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub summary: String,
    /// The moves worth another try, as places in [`Review::moves`]. Those that this player could have seen come
    /// first, the costliest leading, and then the rest from the nearest to the deepest.
    pub retries: Vec<usize>,
    /// The hard moves found, in the order of the game.
    pub praise: Vec<usize>,
    /// [`Review::accuracy`] for each [`Side`].
    pub accuracy: [Option<f32>; 2],
    /// The one thing to work on.
    pub work_on: Option<Cause>,
    /// The move that lost this side the game.
    pub losing_move: Option<usize>,
}

impl Grade {
    fn mark(self) -> Option<Mark> {
        match self {
            Grade::Best | Grade::Good => None,
            Grade::Inaccuracy => Some(Mark::DUBIOUS),
            Grade::Mistake => Some(Mark::MISTAKE),
            Grade::Blunder => Some(Mark::BLUNDER),
        }
    }
}

impl ReviewedMove {
    /// Gives a poor move its mark and returns that, unless it has a symbol already.
    pub(super) fn mark(&self, record: &mut Record) -> Option<Mark> {
        let marks = record.marks(self.node).to_vec();
        let mark = self.judged.grade.mark().filter(|_| !marks.iter().any(|old| Mark::SYMBOLIC.contains(old)))?;
        record.set_marks(self.node, &[&[mark], &marks[..]].concat());
        Some(mark)
    }
}

impl Review {
    /// The side's chances before the first move that is judged, and after each.
    pub fn graph(&self, side: Side) -> Vec<f32> {
        let start = self.moves.first().map(|first| first.judged.chances_before(side));
        start.into_iter().chain(self.moves.iter().map(|step| step.judged.chances_after(side))).collect()
    }

    /// The place of the move that leads to the node.
    pub fn place_of(&self, node: NodeId) -> Option<usize> {
        self.moves.iter().position(|step| step.node == node)
    }

    /// The mistakes of either side that changed the chances most, in the order of the game.
    pub fn turning_points(&self) -> Vec<usize> {
        let mut places = self.places_where(|step| step.grade.is_error());
        // Of equal falls the later ones stay, because they were never made good.
        places.sort_by(|a, b| self.at(*b).fall().total_cmp(&self.at(*a).fall()).then(b.cmp(a)));
        places.truncate(TURNING_POINTS);
        places.sort_unstable();
        places
    }

    /// The share of the side's moves that were sound, among those where it had a choice.
    pub fn accuracy(&self, side: Side) -> Option<f32> {
        let choices = self.places_where(|step| step.mover() == side && !step.assessment.others().is_empty());
        let sound = choices.iter().filter(|place| self.at(**place).grade.is_sound()).count();
        (!choices.is_empty()).then(|| sound as f32 / choices.len() as f32)
    }

    /// `record` is the one that was reviewed. The story is told to the player of `you`, or to an onlooker.
    pub fn story(&self, record: &Record, side: Side, you: Option<Side>) -> Story {
        let losing_move = self.losing_move(record, side);
        let (plot, named, retries) = self.plot(side, losing_move, record.result() == GameResult::Win(!side));
        let summary = fill(wording::summary(plot), |slot| match slot {
            "player" => Voice::from(you).name(record.game(), side),
            "count" => number(retries.len()),
            _ => named.map(|place| record.move_number(self.moves[place].node).to_string()).unwrap_or_default(),
        });
        Story {
            summary,
            work_on: self.lesson(side, &retries),
            retries,
            praise: self.places_where(|step| step.mover() == side && step.is_hard_find),
            accuracy: Side::BOTH.map(|side| self.accuracy(side)),
            losing_move,
        }
    }

    /// How the side's game went, the move that the summary names, and the moves to try again.
    fn plot(&self, side: Side, losing_move: Option<usize>, has_lost: bool) -> (Plot, Option<usize>, Vec<usize>) {
        let own = |wanted: &dyn Fn(&JudgedMove) -> bool| self.places_where(|step| step.mover() == side && wanted(step));
        let had_chances = !own(&|step| !is_as_good_as_lost(step.scores()[0], step.position())).is_empty();
        if !had_chances && !own(&|_| true).is_empty() {
            let slips = own(&|step| step.better().is_some());
            let weakest = slips.into_iter().rev().max_by_key(|place| self.at(*place).resistance_lost());
            let plot = if weakest.is_some() { Plot::LostAllAlongAndSlipped } else { Plot::LostAllAlong };
            return (plot, weakest, Vec::from_iter(weakest));
        }
        let mut errors = own(&|step| step.grade.is_error());
        let reach = self.reach(side);
        let beyond_reach = |place: &usize| self.at(*place).reason.sight().map_or(usize::MAX, |sight| sight.max(reach));
        errors.sort_by(|a, b| {
            beyond_reach(a).cmp(&beyond_reach(b)).then(self.at(*b).fall().total_cmp(&self.at(*a).fall()))
        });
        let is_gradual = losing_move.is_some_and(|place| self.at(place).fall() < Grade::LEAST_ERROR);
        match (errors.len(), losing_move) {
            (0, _) => {
                let slips = own(&|step| step.better().is_some() && (has_lost || !step.grade.is_sound()));
                let largest = slips.into_iter().max_by(|a, b| self.at(*a).fall().total_cmp(&self.at(*b).fall()));
                let plot = match largest {
                    Some(place) if has_lost && !self.at(place).grade.is_sound() => Plot::SlippedAway,
                    Some(_) => Plot::Slip,
                    None => Plot::Faultless,
                };
                (plot, largest, Vec::from_iter(largest))
            }
            (1, _) if is_gradual => (Plot::SlippedAway, losing_move, errors),
            _ if is_gradual => (Plot::MistakesAndSlippedAway, losing_move, errors),
            (1, Some(_)) if has_lost => (Plot::LosingMistake, losing_move, errors),
            (1, _) => (Plot::Mistake, None, errors),
            (_, None) => (Plot::Mistakes, None, errors),
            (_, Some(_)) if has_lost => (Plot::MistakesAndLosingOne, losing_move, errors),
            (_, Some(_)) => (Plot::MistakesAndWorstOne, losing_move, errors),
        }
    }

    /// How many plies ahead the side has shown that it can see, by the combinations that it found.
    fn reach(&self, side: Side) -> usize {
        let finds =
            self.places_where(|step| step.mover() == side && step.is_hard_find && step.reason.gains().is_some());
        finds.into_iter().filter_map(|place| self.at(place).reason.sight()).fold(LEAST_REACH, usize::max)
    }

    /// The cause that cost most among the errors, of those within the side's reach if there are any.
    fn lesson(&self, side: Side, errors: &[usize]) -> Option<Cause> {
        let reach = self.reach(side);
        let mut costs: BTreeMap<(bool, Cause), f32> = BTreeMap::new();
        for step in errors.iter().map(|place| self.at(*place)) {
            if let Some((cause, sight)) = step.reason.cause().zip(step.reason.sight()) {
                // A piece given away in a lopsided game costs few chances, but it is the same habit.
                *costs.entry((sight <= reach, cause)).or_default() += step.fall().max(Grade::LEAST_ERROR);
            }
        }
        let dearest = costs.into_iter().max_by(|(a, cost), (b, other)| a.0.cmp(&b.0).then(cost.total_cmp(other)));
        dearest.map(|((_, cause), _)| cause)
    }

    /// Puts `?!`, `?` or `??` on each poor move that has no symbol of its own.
    pub fn mark(&self, record: &mut Record) {
        self.moves.iter().for_each(|step| _ = step.mark(record));
    }

    fn at(&self, place: usize) -> &JudgedMove {
        &self.moves[place].judged
    }

    fn places_where(&self, wanted: impl Fn(&JudgedMove) -> bool) -> Vec<usize> {
        (0..self.moves.len()).filter(|place| wanted(self.at(*place))).collect()
    }
}
