//! Drilling the repertoire, a line at a time. The opponent replies as people do, and the lines say what is right.

use std::time::Duration;

use coach::exercise::{Answer, Ruling};
use jiff::Timestamp;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rules::{History, Move, Position};
use store::journal::Event;
use store::progress::Attempt;

use super::graph::{Graph, Id};
use super::{Opening, Repertoire};
use crate::common::{Drill, Phase, Tick};

pub struct Rehearsal {
    pub drill: Drill,
    /// The one that is on the board.
    pub opening: Opening,
    /// Those that it was chosen from.
    among: Vec<Opening>,
    /// The moves that were found at the first try, and those that were not.
    pub right: usize,
    pub missed: usize,
    /// Whether the line has ended at a prepared move that the engine finds to lose.
    pub has_lost: bool,
    /// Whether the position that is asked has been missed.
    is_missed: bool,
    random: Xoshiro256PlusPlus,
}

impl Rehearsal {
    /// `None` if none of the openings has a line.
    pub(crate) fn start(repertoire: &Repertoire, among: Vec<Opening>) -> Option<Rehearsal> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(repertoire.services.clock().now().as_microsecond() as u64);
        let (opening, drill) = draw_line(repertoire, &among, &mut random)?;
        Some(Rehearsal { drill, opening, among, right: 0, missed: 0, has_lost: false, is_missed: false, random })
    }

    /// Says whether there was one.
    pub(crate) fn next_line(&mut self, repertoire: &Repertoire) -> bool {
        let Some(next) = draw_line(repertoire, &self.among, &mut self.random) else { return false };
        ((self.opening, self.drill), self.is_missed, self.has_lost) = (next, false, false);
        true
    }

    /// How many positions are still due.
    pub fn due(&self, repertoire: &Repertoire) -> usize {
        match &self.among[..] {
            [only] => repertoire.standing(only).due,
            _ => repertoire.due(self.opening.stem.start().rules(), self.opening.side),
        }
    }

    /// Where the player has several moves and knows them, the one whose line is due, if the others' are not.
    pub fn move_to_steer_by(&self, repertoire: &Repertoire) -> Option<Move> {
        let (graph, now) = (repertoire.graph(self.opening.side), repertoire.services.clock().now());
        let (position, is_asking) = (self.drill.game().position(), self.drill.is_asking());
        let moves = graph.moves(position);
        graph.find(position).filter(|id| is_asking && moves.len() > 1 && !graph.is_due(*id, now))?;
        let due = Vec::from_iter(moves.iter().filter(|(_, branch)| leads_to_due(graph, branch.to, now)));
        due.first().map(|(step, _)| *step).filter(|_| due.len() < moves.len())
    }

    /// Rules on a move that has been made. Returns the time until the drill next has work.
    pub(crate) fn tick(&mut self, repertoire: &mut Repertoire, tick: Tick) -> Option<Duration> {
        let game = self.drill.game().clone();
        if let Some((before, chosen)) = game.last().filter(|_| self.drill.phase() == Phase::Judging) {
            let prepared = repertoire.find(self.opening.side, before, *chosen);
            let remark = match prepared.map(|prepared| (prepared.better, prepared.note)) {
                None => "That is not in your lines.".to_owned(),
                Some((Some(better), _)) => {
                    format!("That is your move, but the engine finds that it loses. {better} holds.")
                }
                Some((None, note)) => note.to_owned(),
            };
            let is_right = prepared.is_some();
            self.has_lost = prepared.is_some_and(|prepared| prepared.better.is_some());
            self.count(repertoire, before, is_right && !self.drill.was_hinted());
            let ruling = match is_right {
                true if self.has_lost => Ruling::Done,
                true => self.go_on(repertoire, &game),
                false => Ruling::Wrong,
            };
            self.drill.rule(Answer { remark, ..ruling.because(None) });
        } else if self.drill.is_asking() && self.drill.was_hinted() {
            self.count(repertoire, game.position(), false);
        }
        self.drill.names = tick.settings.side_names;
        self.drill.tick(tick)
    }

    /// Only the first try at a position counts.
    fn count(&mut self, repertoire: &mut Repertoire, position: &Position, is_right: bool) {
        let graph = repertoire.graph(self.opening.side);
        let Some(id) = graph.find(position).filter(|id| !self.is_missed && graph.node(*id).has_choice) else { return };
        *(if is_right && !self.has_lost { &mut self.right } else { &mut self.missed }) += 1;
        self.is_missed = !is_right;
        if !is_right || graph.is_due(id, repertoire.services.clock().now()) {
            repertoire.note_event(Event::Tried(*position, if is_right { Attempt::Solved } else { Attempt::Missed }));
        }
    }

    fn go_on(&mut self, repertoire: &Repertoire, game: &History) -> Ruling {
        self.is_missed = false;
        let graph = repertoire.graph(self.opening.side);
        let Some((reply, after)) = draw_reply(repertoire, graph, game, &mut self.random) else { return Ruling::Done };
        self.drill.expect(answers(graph, &after));
        Ruling::GoOn(reply)
    }
}

/// Openings that are due come first. Ballots are drawn evenly, as at a match. A game without them goes from its start,
/// so that its first replies too come as often as they are played.
fn draw_line(repertoire: &Repertoire, among: &[Opening], random: &mut Xoshiro256PlusPlus) -> Option<(Opening, Drill)> {
    let rank = |opening: &Opening| {
        let (standing, has_ballots) =
            (repertoire.standing(opening), opening.stem.start().game().features().has_ballots);
        (standing.prepared > 0).then_some((standing.due > 0, opening.stem.moves().is_empty() != has_ballots))
    };
    let best = among.iter().filter_map(rank).max()?;
    let opening = *Vec::from_iter(among.iter().filter(|opening| rank(opening) == Some(best))).choose(random)?;
    let (graph, mut game) = (repertoire.graph(opening.side), opening.stem.clone());
    if game.position().turn() != opening.side {
        game.play(draw_reply(repertoire, graph, &game, random)?.0).ok()?;
    }
    let answers = answers(graph, game.position());
    Some((opening.clone(), Drill::by_heart(game, answers, &repertoire.services)))
}

/// One of the replies that have an answer, as often as the games have it, with the position that it leads to. One that
/// no game has counts as one game. While any leads to something that is due, the others wait.
fn draw_reply(
    repertoire: &Repertoire,
    graph: &Graph,
    game: &History,
    random: &mut Xoshiro256PlusPlus,
) -> Option<(Move, Position)> {
    let (position, now) = (game.position(), repertoire.services.clock().now());
    let is_new = |reply: &Move| position.play(reply).is_some_and(|after| !game.repeatable().contains(&after));
    let mut replies = graph.moves(position);
    replies.retain(|(reply, branch)| graph.has_answer(branch.to) && is_new(reply));
    let due = Vec::from_iter(replies.iter().copied().filter(|(_, branch)| leads_to_due(graph, branch.to, now)));
    let played = repertoire.games.continuations(position);
    let games = |reply: Move| played.iter().find(|(other, _)| position.is_same_move(*other, reply));
    let weighted = if due.is_empty() { &replies } else { &due };
    let (reply, _) =
        weighted.choose_weighted(random, |(reply, _)| games(*reply).map_or(1, |found| found.1.games)).ok()?;
    Some((*reply, position.play(reply)?))
}

fn leads_to_due(graph: &Graph, from: Id, now: Timestamp) -> bool {
    graph.reached_from([from]).into_iter().any(|(id, _)| graph.is_due(id, now))
}

fn answers(graph: &Graph, position: &Position) -> Vec<Move> {
    graph.moves(position).into_iter().map(|(step, _)| step).collect()
}
