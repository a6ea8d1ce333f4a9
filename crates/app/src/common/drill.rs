//! An exercise under way: the learner moves, the coach rules, and the other side replies.

use std::time::Duration;

use coach::Role;
use coach::exercise::{Answer, Exercise, Goal, Ruling};
use rules::{History, Move, Side, SideNames};

use super::demo::time_to_take_in;
use super::words::next_move_text;
use super::{Arrow, Demos, HintShown, Input, Pause, Scene, Services, Status, Tick, Tone, sooner};
use crate::jobs::Job;
use crate::jobs::requests::{HintAtExercise, JudgeAttempt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The learner only watches, and this move comes next.
    Showing(Move),
    /// It is the learner's move.
    Asking,
    /// The coach has yet to rule.
    Judging,
    Ruled(Ruling),
}

pub struct Drill {
    pub demos: Demos,
    /// What the coach's words call the sides.
    pub names: SideNames,
    exercise: Exercise,
    game: History,
    phase: Phase,
    judging: Option<Job<JudgeAttempt>>,
    /// The coach's answer to the last move. It outlasts the reply, and goes with the next move.
    answer: Option<Answer>,
    pause: Pause,
    finding_hint: Option<Job<HintAtExercise>>,
    /// A right move, and whether more than its piece is shown.
    hint: Option<(Move, bool)>,
    wrong_moves: usize,
    was_hinted: bool,
    /// Whether its owner rules on each move, and not the coach.
    is_by_heart: bool,
    services: Services,
}

impl Drill {
    pub fn new(exercise: Exercise, services: &Services) -> Drill {
        let game = History::new(exercise.start);
        Drill {
            demos: Demos::over(&game),
            names: SideNames::default(),
            phase: next_to_watch(&exercise, &game).map_or(Phase::Asking, Phase::Showing),
            exercise,
            game,
            judging: None,
            answer: None,
            pause: Pause::default(),
            finding_hint: None,
            hint: None,
            wrong_moves: 0,
            was_hinted: false,
            is_by_heart: false,
            services: services.clone(),
        }
    }

    /// One that carries on a game, and whose owner must [`Drill::rule`] on each move. `right` are the first answers.
    pub(crate) fn by_heart(game: History, right: Vec<Move>, services: &Services) -> Drill {
        let exercise = Exercise::new(*game.position(), Goal::OneOf(right));
        Drill { demos: Demos::over(&game), game, is_by_heart: true, ..Drill::new(exercise, services) }
    }

    pub(crate) fn rule(&mut self, answer: Answer) {
        (self.phase, self.answer) = (Phase::Ruled(answer.ruling), Some(answer));
    }

    /// Gives the answers to the next position, in which no hint has been had yet.
    pub(crate) fn expect(&mut self, right: Vec<Move>) {
        (self.exercise.goal, self.was_hinted) = (Goal::OneOf(right), false);
    }

    pub fn game(&self) -> &History {
        &self.game
    }

    pub fn learner(&self) -> Side {
        self.exercise.start.turn()
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub fn is_asking(&self) -> bool {
        self.phase == Phase::Asking
    }

    /// Whether the coach has yet to give a ruling or a hint.
    pub fn is_waiting(&self) -> bool {
        self.judging.is_some() || self.finding_hint.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.phase == Phase::Ruled(Ruling::Done)
    }

    /// Whether there has been no wrong move and no hint.
    pub fn is_clean(&self) -> bool {
        self.wrong_moves == 0 && !self.was_hinted
    }

    pub fn wrong_moves(&self) -> usize {
        self.wrong_moves
    }

    pub fn was_hinted(&self) -> bool {
        self.was_hinted
    }

    /// Plays the learner's move. Out of turn, it does nothing.
    pub fn attempt(&mut self, chosen: Move) {
        let (exercise, before) = (self.exercise.clone(), self.game.clone());
        if self.is_asking() && self.game.play(chosen).is_ok() {
            let ask_coach = || self.services.coach.start(JudgeAttempt { exercise, game: before, chosen });
            (self.phase, self.judging, self.answer) = (Phase::Judging, (!self.is_by_heart).then(ask_coach), None);
            (self.finding_hint, self.hint) = (None, None);
            self.demos.follow(&self.game);
        }
    }

    /// Whether the learner only watches.
    pub fn is_watched(&self) -> bool {
        matches!(self.exercise.goal, Goal::Watch(_))
    }

    /// Plays the next of the moves that are shown.
    pub fn show_next(&mut self) {
        if let Phase::Showing(next) = self.phase {
            self.game.play(next).ok();
            self.phase = next_to_watch(&self.exercise, &self.game).map_or(Phase::Ruled(Ruling::Done), Phase::Showing);
            self.answer = self.is_done().then(|| Ruling::Done.because(None));
        }
    }

    /// Takes back the last of the moves that are shown.
    pub fn show_previous(&mut self) {
        if let Some(last) = self.is_watched().then(|| self.game.undo()).flatten() {
            (self.phase, self.answer) = (Phase::Showing(last), None);
        }
    }

    /// Takes back a wrong move.
    pub fn try_again(&mut self) {
        if self.phase == Phase::Ruled(Ruling::Wrong) {
            self.game.undo();
            (self.phase, self.answer) = (Phase::Asking, None);
            self.demos.follow(&self.game);
        }
    }

    pub fn hint(&self) -> Option<HintShown<'_>> {
        let found = |(right, is_whole)| if is_whole { HintShown::Move(right, None) } else { HintShown::Piece(right) };
        self.hint.map(found).or(self.finding_hint.as_ref().map(|_| HintShown::Thinking))
    }

    pub fn can_hint(&self) -> bool {
        let has_move_to_find = matches!(self.phase, Phase::Asking | Phase::Ruled(Ruling::Wrong));
        has_move_to_find && matches!(self.hint(), None | Some(HintShown::Piece(_)))
    }

    /// The first call shows the piece, and the second the move.
    pub fn ask_hint(&mut self) {
        if !self.can_hint() {
            return;
        }
        self.try_again();
        self.was_hinted = true;
        if let Some((_, is_whole)) = &mut self.hint {
            *is_whole = true;
        } else {
            let (exercise, game) = (self.exercise.clone(), self.game.clone());
            let job = self.services.coach.start(HintAtExercise { exercise, game });
            self.finding_hint = Some(job);
        }
    }

    /// Collects the coach's answers, and plays the reply when it is due. Returns the time until it next has work.
    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        if !tick.is_shown {
            return self.demos.tick(tick);
        }
        if let Some(outcome) = Job::finish(&mut self.finding_hint) {
            // To point at the stone to remove is to show the whole move.
            self.hint = self.services.answer_of(outcome).flatten().map(|right| (right, right.is_removal()));
        }
        if let Some(outcome) = Job::finish(&mut self.judging) {
            self.answer = self.services.answer_of(outcome);
            self.phase = Phase::Ruled(self.answer.as_ref().map_or(Ruling::Wrong, |answer| answer.ruling));
            if let Some(Answer { ruling: Ruling::Wrong, reason, .. }) = &self.answer {
                self.wrong_moves += 1;
                let shown = reason.iter().filter(|reason| reason.has_claim() || reason.line.len() > 1);
                shown.for_each(|refutation| self.demos.play(refutation.clone()));
            }
        }
        sooner(self.reply(tick), self.demos.tick(tick))
    }

    fn reply(&mut self, tick: Tick) -> Option<Duration> {
        let Phase::Ruled(Ruling::GoOn(reply)) = self.phase else { return None };
        self.pause.left(tick.now, time_to_take_in(&self.game, tick) * 2 / 3).or_else(|| {
            self.phase = Phase::Asking;
            self.game.play(reply).ok()?;
            self.demos.follow(&self.game);
            Some(Duration::ZERO)
        })
    }

    /// `praise` is the headline once it is done.
    pub fn scene(&self, facing: Side, praise: &str) -> Scene {
        let status = self.status(praise);
        if let Some(mut scene) = self.demos.scene(facing) {
            // A wrong move's answer plays unasked, so the words must still say that it was wrong, and then what to do.
            if !self.is_done() {
                let is_over = scene.demo.is_some_and(|steps| !steps.has_later);
                let conclusion = self.demos.shown().map(|demo| demo.reason.conclusion(None)).unwrap_or_default();
                let ending = format!("{conclusion} {}", status.detail);
                scene.status = Status { detail: if is_over { ending } else { scene.status.detail }, ..status };
            }
            return scene;
        }
        let mut scene = Scene::of_game(&self.game, facing, status);
        scene.input = if self.is_asking() { Input::Moves } else { Input::Cells };
        if self.phase == Phase::Ruled(Ruling::Wrong) {
            scene.marks.extend(self.game.last().map(|(_, wrong)| (wrong.to(), Tone::Warn)));
        }
        let reason = self.answer.as_ref().and_then(|answer| answer.reason.as_ref());
        if let Some(reason) = reason.filter(|reason| scene.last.is_some_and(|last| last.before == reason.start)) {
            scene.picture = reason.picture_as_played();
        }
        if self.game.moves().is_empty() {
            scene.picture.extend(self.exercise.marks.iter().map(|cell| (*cell, Role::Key)));
        }
        if let Phase::Showing(next) = self.phase {
            scene.arrows.push(Arrow::bold(next, Tone::Note));
        }
        scene.show_hint(self.hint());
        scene
    }

    /// What the move that was last shown did.
    fn caption(&self) -> Option<String> {
        let Goal::Watch(line) = &self.exercise.goal else { return None };
        coach::caption(self.game.start(), line, self.game.moves().len().checked_sub(1)?, None)
    }

    fn status(&self, praise: &str) -> Status {
        let (headline, detail) = match self.phase {
            Phase::Showing(next) => {
                ("Watch".into(), self.caption().unwrap_or_else(|| next_move_text(self.game.position(), next)))
            }
            Phase::Ruled(Ruling::Done) if self.is_watched() => {
                ("That is the idea".into(), self.caption().unwrap_or_default())
            }
            Phase::Asking if self.game.outcome().is_none() => {
                let side = self.game.start().game().side_name(self.learner());
                (format!("Your move, as {side}"), Status::of(&self.game).detail)
            }
            Phase::Asking => ("Your move".into(), "In an exercise, going round in circles is no draw.".into()),
            Phase::Judging => ("Let's see…".into(), String::new()),
            Phase::Ruled(Ruling::Wrong) => ("Not that one".into(), "Click or tap the board to try again.".into()),
            Phase::Ruled(Ruling::GoOn(_)) => ("Good".into(), "Keep going.".into()),
            Phase::Ruled(Ruling::Done) if self.game.outcome().and_then(|end| end.winner()) == Some(self.learner()) => {
                let stuck = self.game.position();
                (praise.into(), format!("{} has no move, so you win.", stuck.game().side_name(stuck.turn())))
            }
            Phase::Ruled(Ruling::Done) => (praise.into(), String::new()),
        };
        Status { headline, detail, side: Some(self.learner()).filter(|_| !self.is_watched()) }
    }
}

fn next_to_watch(exercise: &Exercise, game: &History) -> Option<Move> {
    let Goal::Watch(line) = &exercise.goal else { return None };
    line.get(game.moves().len()).copied()
}
