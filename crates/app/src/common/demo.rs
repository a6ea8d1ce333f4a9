//! Stepping through a reason's line on the board, in place of the game that is there.

use std::time::Duration;

use coach::Reason;
use rules::{History, Move, Side};

use super::words::{heading, next_move_text};
use super::{Arrow, DemoSteps, Pause, Scene, Status, Tick, Tone};

/// The board rests this long between moves that nobody asked for.
const REST: Duration = Duration::from_millis(750);
/// A line that plays by itself waits this much longer, for each caption to be read.
const READING: Duration = Duration::from_millis(750);

/// The demos shown over one game. A demo ends as soon as that game changes.
pub struct Demos {
    covered: History,
    demo: Option<Demo>,
}

pub struct Demo {
    pub reason: Reason,
    /// The line so far.
    pub game: History,
    /// The wait for the next move, while the line plays by itself.
    autoplay: Option<Pause>,
}

impl Demo {
    fn next(&self) -> Option<Move> {
        self.reason.line.get(self.game.moves().len()).copied()
    }

    /// The caption of the move that was last shown, and at the end the conclusion above it.
    fn status(&self) -> Status {
        let caption = self.game.moves().len().checked_sub(1).and_then(|ply| self.reason.caption(ply, None));
        let (headline, detail) = match self.next() {
            Some(next) => {
                ("How it would go".into(), caption.unwrap_or_else(|| next_move_text(self.game.position(), next)))
            }
            None => (heading(self.reason.conclusion(None)), caption.unwrap_or_default()),
        };
        Status { headline, detail, side: None }
    }
}

impl Demos {
    pub fn over(game: &History) -> Demos {
        Demos { covered: game.clone(), demo: None }
    }

    pub fn shown(&self) -> Option<&Demo> {
        self.demo.as_ref()
    }

    /// Call it whenever the game may have changed.
    pub fn follow(&mut self, game: &History) {
        if self.covered != *game {
            *self = Demos::over(game);
        }
    }

    /// Shows the line's start, and waits for the learner. If its first move is on the board already, that stays.
    pub fn start(&mut self, reason: Reason) {
        let mut game = History::new(reason.start);
        let made =
            self.covered.last().filter(|(before, made)| **before == reason.start && reason.line.first() == Some(made));
        if let Some((_, made)) = made.filter(|_| reason.line.len() > 1) {
            game.play(*made).ok();
        }
        self.demo = Some(Demo { reason, game, autoplay: None });
    }

    /// Starts a demo that plays by itself until the learner takes a step. It is how a wrong move is answered.
    pub(super) fn play(&mut self, reason: Reason) {
        self.start(reason);
        self.demo.iter_mut().for_each(|demo| demo.autoplay = Some(Pause::default()));
    }

    pub fn step_forward(&mut self) {
        if let Some(demo) = &mut self.demo {
            demo.autoplay = None;
            demo.next().into_iter().for_each(|next| _ = demo.game.play(next));
        }
    }

    pub fn step_back(&mut self) {
        if let Some(demo) = &mut self.demo {
            demo.autoplay = None;
            demo.game.undo();
        }
    }

    pub fn end(&mut self) {
        self.demo = None;
    }

    /// Returns the time until a line that plays by itself makes its next move.
    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.demo.take_if(|_| !tick.is_shown);
        let demo = self.demo.as_mut()?;
        let (next, length) = (demo.next()?, time_to_take_in(&demo.game, tick) + READING);
        demo.autoplay.as_mut()?.left(tick.now, length).or_else(|| demo.game.play(next).ok().map(|()| Duration::ZERO))
    }

    /// The demo's board, while there is one: the next move as an arrow, and what the reason speaks of lit up.
    pub fn scene(&self, facing: Side) -> Option<Scene> {
        let demo = self.shown()?;
        let done = demo.game.moves().len();
        let mut scene = Scene::of_game(&demo.game, facing, demo.status());
        scene.demo = Some(DemoSteps { has_earlier: done > 0, has_later: demo.next().is_some() });
        scene.picture = demo.reason.picture(done);
        scene.arrows.extend(demo.next().map(|next| Arrow::bold(next, Tone::Note)));
        Some(scene)
    }
}

/// How long the game's last move takes to show, and the board then rests.
pub(crate) fn time_to_take_in(game: &History, tick: Tick) -> Duration {
    let hops = game.last().map_or(0, |(_, last)| last.captured().count().max(1));
    REST + tick.settings.look.speed.hop() * hops as u32
}
