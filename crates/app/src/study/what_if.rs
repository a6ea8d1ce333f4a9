//! "What if?": moves that were not in the game, played during a review and judged as its moves are. They are no edit.

use coach::JudgedMove;
use record::NodeId;
use rules::{History, Move};

use super::{Step, Study};
use crate::jobs::Job;
use crate::jobs::requests::JudgeMove;

pub struct WhatIf {
    /// Where the player was in the game, and goes back to.
    left: NodeId,
    /// The game as far as the line that is being tried.
    pub game: History,
    /// One for each move tried.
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
    pub fn move_in_game(&self) -> Option<Move> {
        self.in_game.as_ref().filter(|_| !self.has_move()).map(|judged| judged.played)
    }
}

impl Study {
    pub fn what_if(&self) -> Option<&WhatIf> {
        self.reviewing()?.what_if.as_ref().filter(|what_if| what_if.left == self.game.at())
    }

    /// Takes the move on the board back, for the player to try another in its place.
    pub fn ask_what_if(&mut self) {
        let (record, at) = (self.game.record(), self.game.at());
        record.parent(at).into_iter().for_each(|before| self.begin_what_if(before));
    }

    /// Goes to a place in the game, and leaves any line that was being tried.
    pub fn go_to(&mut self, node: NodeId) {
        self.game.go_to(node);
        self.reviewing_mut().into_iter().for_each(|reviewing| reviewing.what_if = None);
    }

    pub fn can_step(&self, step: Step) -> bool {
        match self.what_if() {
            Some(_) => matches!(step, Step::Back | Step::Start | Step::End),
            None => self.game.target(step).is_some(),
        }
    }

    /// Steps through the game, or back along the line that is being tried and then out of it.
    pub fn step(&mut self, step: Step) {
        match (self.what_if().map(WhatIf::has_move), step) {
            (Some(true), Step::Back) => {
                for what_if in self.review.iter_mut().flat_map(|reviewing| &mut reviewing.what_if) {
                    what_if.verdicts.pop();
                    what_if.game.undo();
                }
            }
            (Some(false), Step::Back) => self.go_to(self.game.at()),
            _ if !self.game.looked_at().is_empty() => self.game.step(step),
            _ if self.can_step(step) => self.go_to(self.game.target(step).unwrap_or(self.game.at())),
            _ => {}
        }
    }

    /// Plays a move during a review. The game's own next move is only a step forward.
    pub(super) fn suppose(&mut self, chosen: Move) {
        if self.what_if().is_none() {
            let (record, at) = (self.game.record(), self.game.at());
            match record.next(at).filter(|next| record.played(*next) == Some(chosen)) {
                Some(next) => return self.go_to(next),
                None => self.begin_what_if(at),
            }
        }
        let coach = self.services.coach.clone();
        let Some(line) = self.reviewing_mut().and_then(|reviewing| reviewing.what_if.as_mut()) else { return };
        let (before, reviewed) = (line.game.clone(), line.in_game.clone().filter(|_| !line.has_move()));
        if line.game.play(chosen).is_ok() {
            let job = coach.start(JudgeMove { game: before, chosen, reviewed });
            line.verdicts.push(Verdict { job: Some(job), judged: None });
        }
    }

    pub(super) fn collect_what_if(&mut self) {
        let Some(reviewing) = &mut self.review else { return };
        reviewing.what_if.take_if(|what_if| what_if.left != self.game.at());
        for verdict in reviewing.what_if.iter_mut().flat_map(|what_if| &mut what_if.verdicts) {
            if let Some(outcome) = Job::finish(&mut verdict.job) {
                verdict.judged = self.services.answer_of(outcome).flatten();
            }
        }
    }

    fn begin_what_if(&mut self, from: NodeId) {
        let (record, left) = (self.game.record(), self.game.at());
        let (game, next) = (record.history(from), record.next(from));
        if let Some(reviewing) = self.reviewing_mut() {
            let in_game = next.and_then(|next| reviewing.move_to(next)).cloned();
            reviewing.what_if = Some(WhatIf { left, game, verdicts: Vec::new(), in_game });
        }
    }
}
