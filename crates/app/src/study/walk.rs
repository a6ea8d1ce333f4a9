//! The walk through a review: a summary, the few moments that mattered, and one thing to take away.

use coach::story::Story;
use coach::{Review, ReviewedMove};
use record::NodeId;
use rules::Side;

use super::{Reviewing, StudiedGame};

/// More than this is a list, and no longer a walk.
const MOST_MOMENTS: usize = 5;
const MOST_MISTAKES: usize = 3;
/// A quiet game's walk is made up to this many, with the other side's mistakes.
const FEWEST_MOMENTS: usize = 3;

/// What the review is speaking of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stop {
    Summary,
    Moment,
    Takeaway,
    /// Off the walk: whichever move the player has stepped to.
    AnyMove,
}

impl Reviewing {
    pub fn stop(&self, game: &StudiedGame) -> Stop {
        let (stop, at) = self.stop;
        if at == game.at() { stop } else { Stop::AnyMove }
    }

    /// Goes to the node, and speaks there of `stop`.
    pub fn stop_at(&mut self, game: &mut StudiedGame, stop: Stop, node: NodeId) {
        self.go_to(game, node);
        (self.stop, self.retry) = ((stop, node), None);
    }

    /// The moves that mattered, in the order of the game. There are none until every move is judged.
    pub fn moments(&self) -> Vec<&ReviewedMove> {
        let places = self.story().map(|story| moments(self.review(), story, self.side())).unwrap_or_default();
        places.into_iter().filter_map(|place| self.review().moves.get(place)).collect()
    }

    /// The moment that the walk comes to next.
    pub fn next_moment(&self, game: &StudiedGame) -> Option<NodeId> {
        self.moment_nodes().find(|node| game.record().ply(*node) > self.ply_reached(game))
    }

    /// Goes on to the next moment, and after the last to the takeaway.
    pub fn walk_on(&mut self, game: &mut StudiedGame) {
        match self.next_moment(game) {
            Some(node) => self.stop_at(game, Stop::Moment, node),
            None => self.stop_at(game, Stop::Takeaway, game.at()),
        }
    }

    /// Goes back a moment, and from the first to the summary.
    pub fn walk_back(&mut self, game: &mut StudiedGame) {
        let earlier = self.moment_nodes().rfind(|node| game.record().ply(*node) < self.ply_reached(game));
        match earlier {
            Some(node) => self.stop_at(game, Stop::Moment, node),
            None => self.stop_at(game, Stop::Summary, game.at()),
        }
    }

    fn moment_nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.moments().into_iter().map(|moment| moment.node)
    }

    /// The summary comes before the whole game, and the takeaway after it.
    fn ply_reached(&self, game: &StudiedGame) -> usize {
        match self.stop(game) {
            Stop::Summary => 0,
            Stop::Moment | Stop::AnyMove => game.record().ply(game.at()),
            Stop::Takeaway => usize::MAX,
        }
    }
}

/// As places in [`Review::moves`]. The move that lost the game is one, however hard it was to see.
fn moments(review: &Review, story: &Story, side: Side) -> Vec<usize> {
    let others = story.retries.iter().copied().filter(|place| Some(*place) != story.losing_move);
    let mut places: Vec<usize> = story.losing_move.into_iter().chain(others).take(MOST_MISTAKES).collect();
    places.extend(story.praise.iter().take(MOST_MOMENTS - MOST_MISTAKES));
    let is_theirs = |place: &usize| review.moves.get(*place).is_some_and(|step| step.judged.mover() != side);
    let lacking = FEWEST_MOMENTS.saturating_sub(places.len());
    places.extend(review.turning_points().into_iter().filter(is_theirs).rev().take(lacking));
    places.sort_unstable();
    places.dedup();
    places
}
