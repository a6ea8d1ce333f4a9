//! "What if?": moves that were not in the game, played during a review and judged as its moves are. They are no edit.

use coach::JudgedMove;
use record::NodeId;
use rules::{History, Move};

use super::{Reviewing, StudiedGame};
use crate::jobs::Job;
use crate::jobs::requests::JudgeMove;

pub struct WhatIf {
    /// Where the player was in the game, and goes back to.
    left: NodeId,
    /// The game as far as the line that is being tried.
    pub game: History,
    /// A verdict for each move tried.
    verdicts: Vec<Verdict>,
    /// The review's word on the game's own move, from where the line starts.
    in_game: Option<JudgedMove>,
}

struct Verdict {
    job: Option<Job<JudgeMove>>,
    judged: Option<JudgedMove>,
}

impl WhatIf {
    /// Whether a move has been tried yet.
    pub fn has_move(&self) -> bool {
        !self.verdicts.is_empty()
    }

    /// The last move tried, once it is judged.
    pub fn judged(&self) -> Option<&JudgedMove> {
        self.verdicts.last()?.judged.as_ref()
    }

    /// The move that the game has in this position, until another is tried.
    pub(crate) fn move_in_game(&self) -> Option<Move> {
        self.in_game.as_ref().filter(|_| !self.has_move()).map(|judged| judged.played)
    }
}

impl Reviewing {
    /// The line that is being tried, for as long as the game stays where the player left it.
    pub fn what_if(&self, game: &StudiedGame) -> Option<&WhatIf> {
        self.what_if.as_ref().filter(|what_if| what_if.left == game.at())
    }

    /// Takes the move on the board back, for the player to try another in its place.
    pub fn ask_what_if(&mut self, game: &StudiedGame) {
        game.record().parent(game.at()).into_iter().for_each(|before| self.begin_what_if(game, before));
    }

    /// Steps back along the line that is being tried, and then out of it.
    pub(super) fn step_back(&mut self, game: &mut StudiedGame) {
        match self.what_if.as_mut().filter(|line| line.has_move()) {
            Some(line) => {
                line.verdicts.pop();
                line.game.undo();
            }
            None => self.go_to(game, game.at()),
        }
    }

    /// Plays a move during a review. The game's own next move is only a step forward.
    pub(super) fn try_move(&mut self, game: &mut StudiedGame, chosen: Move) {
        if self.what_if(game).is_none() {
            let (record, at) = (game.record(), game.at());
            match record.next(at).filter(|next| record.played(*next) == Some(chosen)) {
                Some(next) => return self.go_to(game, next),
                None => self.begin_what_if(game, at),
            }
        }
        let Some(line) = &mut self.what_if else { return };
        let (before, reviewed) = (line.game.clone(), line.in_game.clone().filter(|_| !line.has_move()));
        if line.game.play(chosen).is_ok() {
            let job = self.services.coach.start(JudgeMove { game: before, chosen, reviewed });
            line.verdicts.push(Verdict { job: Some(job), judged: None });
        }
    }

    pub(super) fn collect_what_if(&mut self, game: &StudiedGame) {
        self.what_if.take_if(|what_if| what_if.left != game.at());
        for verdict in self.what_if.iter_mut().flat_map(|what_if| &mut what_if.verdicts) {
            if let Some(outcome) = Job::finish(&mut verdict.job) {
                verdict.judged = self.services.answer_of(outcome).flatten();
            }
        }
    }

    fn begin_what_if(&mut self, game: &StudiedGame, from: NodeId) {
        let in_game = game.record().next(from).and_then(|next| self.move_to(next)).cloned();
        self.what_if =
            Some(WhatIf { left: game.at(), game: game.record().history(from), verdicts: Vec::new(), in_game });
    }
}
