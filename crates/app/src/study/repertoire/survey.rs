//! How each opening stands: what is prepared, what is due, what loses, and what has no answer yet.

use std::collections::HashMap;
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use rules::key::Fingerprint;
use rules::{Ballot, History, Move, Position, Rules, Side};

use super::graph::{Graph, Id, Verdict};
use super::{Opening, Repertoire};

/// Positions fall due as time goes by, so a count of them is not used for longer than this.
const FRESH_FOR: SignedDuration = SignedDuration::from_secs(30);

static BALLOTS: LazyLock<Vec<History>> = LazyLock::new(|| Ballot::all().into_iter().map(Ballot::history).collect());

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// The positions in which the player has a move prepared, and those of them that are due.
    pub prepared: usize,
    pub due: usize,
    /// How many of their moves lose, and the line as far as the first.
    pub losing: usize,
    pub first_loss: Option<History>,
}

/// A reply that has been played, and has no answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// It ends with the reply.
    pub line: History,
    pub games: usize,
}

/// Two ballots may reach one position, so it is the moves that tell openings apart.
type Key = (Side, Fingerprint, Vec<Move>);

#[derive(Default)]
pub(super) struct Surveyed {
    standings: HashMap<Key, (Timestamp, Standing)>,
    gaps: HashMap<Key, Option<Gap>>,
}

fn key_of(opening: &Opening) -> Key {
    (opening.side, opening.stem.start().fingerprint(), opening.stem.moves().to_vec())
}

impl Repertoire {
    /// What there is to prepare: the whole game from its start, then every ballot or else each opening that has lines,
    /// and then any other starts that have lines.
    pub fn openings(&self, rules: Rules, side: Side) -> Vec<Opening> {
        let (graph, usual) = (self.graph(side), Position::start(rules));
        let mut stems = vec![History::new(usual)];
        if rules.game().features().has_ballots {
            stems.extend(BALLOTS.iter().cloned());
        } else {
            stems.extend(self.stems(rules.game(), side).into_iter().filter(|stem| !stem.moves().is_empty()));
        }
        let is_other =
            |start: &&Position| start.game() == rules.game() && start.least_image().0 != usual.least_image().0;
        let others = graph.starts.iter().filter(is_other).filter(|start| !graph.moves(start).is_empty());
        stems.into_iter().chain(others.map(|start| History::new(*start))).map(|stem| Opening { side, stem }).collect()
    }

    /// How many positions of the side's lines are due, in all of a game's openings.
    pub fn due(&self, rules: Rules, side: Side) -> usize {
        let (graph, now) = (self.graph(side), self.services.clock().now());
        let starts = graph.starts.iter().filter(|start| start.game() == rules.game());
        let reached = graph.reached_from(starts.filter_map(|start| graph.id_of(start)));
        reached.into_iter().filter(|(id, _)| graph.is_due(*id, now)).count()
    }

    pub fn standing(&self, opening: &Opening) -> Standing {
        let graph = self.graph(opening.side);
        let Some(first) = graph.find(opening.stem.position()) else { return Standing::default() };
        let (now, standings) = (self.services.clock().now(), &mut self.surveyed.borrow_mut().standings);
        if let Some((_, known)) = standings.get(&key_of(opening)).filter(|(at, _)| now.duration_since(*at) < FRESH_FOR)
        {
            return known.clone();
        }
        let (reached, mut standing) = (graph.reached_from([first]), Standing::default());
        for (place, (id, _)) in reached.iter().enumerate().filter(|(_, (id, _))| graph.has_answer(*id)) {
            standing.prepared += 1;
            standing.due += usize::from(graph.is_due(*id, now));
            for branch in graph.node(*id).branches().filter(|branch| matches!(branch.verdict, Verdict::Loses { .. })) {
                standing.losing += 1;
                if standing.first_loss.is_none() {
                    let line = line_to(graph, &opening.stem, &reached, place);
                    standing.first_loss = line.and_then(|line| along(graph, line, branch.to));
                }
            }
        }
        standings.insert(key_of(opening), (now, standing.clone()));
        standing
    }

    /// The commonest reply with no answer, anywhere in the opening's lines.
    pub fn gap(&self, opening: &Opening) -> Option<Gap> {
        self.surveyed.borrow_mut().gaps.entry(key_of(opening)).or_insert_with(|| self.find_gap(opening)).clone()
    }

    fn find_gap(&self, Opening { side, stem }: &Opening) -> Option<Gap> {
        let graph = self.graph(*side);
        let unanswered = |line: History| {
            let position = *line.position();
            let (reply, games) = self.commonest_unanswered(graph, &position, 0)?;
            let mut line = line;
            line.play(reply).ok().map(|()| Gap { line, games })
        };
        let Some(first) = graph.find(stem.position()) else { return unanswered(stem.clone()) };
        let (reached, mut commonest) = (graph.reached_from([first]), None);
        for (place, (id, _)) in reached.iter().enumerate() {
            let to_beat = commonest.map_or(0, |(_, games)| games);
            let found = self.commonest_unanswered(graph, &graph.node(*id).position, to_beat);
            commonest = found.map(|(_, games)| (place, games)).or(commonest);
        }
        unanswered(line_to(graph, stem, &reached, commonest?.0)?)
    }

    /// The opponent's commonest move here that has no answer, if more than `to_beat` games have it.
    fn commonest_unanswered(&self, graph: &Graph, position: &Position, to_beat: usize) -> Option<(Move, usize)> {
        if position.turn() == graph.side {
            return None;
        }
        let lacks_answer = |reply: &Move| {
            let is_answered = |after: &Position| graph.find(after).is_some_and(|id| graph.has_answer(id));
            position.play(reply).is_some_and(|after| !is_answered(&after) && !after.legal_moves().is_empty())
        };
        // Few of a repertoire's positions are worth counting the games of.
        let mut bounds = self.games.at_most(position);
        let can_beat = |bounds: &[(Move, usize)]| bounds.iter().map(|(_, games)| games).sum::<usize>() > to_beat;
        can_beat(&bounds).then(|| bounds.retain(|(reply, _)| lacks_answer(reply)))?;
        let replies = can_beat(&bounds).then(|| self.games.continuations(position))?;
        let mut replies = replies.into_iter().map(|(reply, tally)| (reply, tally.games));
        replies.find(|(reply, games)| *games > to_beat && lacks_answer(reply))
    }
}

/// The stem, carried on to the position at this place in a list from [`Graph::reached_from`].
fn line_to(graph: &Graph, stem: &History, reached: &[(Id, Option<usize>)], place: usize) -> Option<History> {
    let places: Vec<usize> = std::iter::successors(Some(place), |place| reached[*place].1).collect();
    places.into_iter().rev().skip(1).try_fold(stem.clone(), |line, place| along(graph, line, reached[place].0))
}

fn along(graph: &Graph, mut line: History, to: Id) -> Option<History> {
    let (step, _) = graph.moves(line.position()).into_iter().find(|(_, branch)| branch.to == to)?;
    line.play(step).ok().map(|()| line)
}
