//! Playing out a reason's line on the board, in place of the game that is there.

use std::time::Duration;

use super::{Arrow, Pause, Scene, Status, Tick, Tone};
use crate::coach::Reason;
use crate::engine::moves::join;
use crate::engine::{History, Side};

/// The board rests this long between moves.
const REST: Duration = Duration::from_millis(750);

/// The demos shown over one game. A demo ends as soon as that game changes.
pub struct Demos {
    covered: History,
    demo: Option<Demo>,
}

pub struct Demo {
    pub reason: Reason,
    /// The line so far.
    pub game: History,
    pause: Pause,
}

impl Demo {
    pub fn is_finished(&self) -> bool {
        self.game.moves().len() >= self.reason.line.len()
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

    /// If the line's first move is on the board already, it goes on from there.
    pub fn start(&mut self, reason: Reason) {
        let mut game = History::new(reason.start);
        let made =
            self.covered.last().filter(|(before, made)| **before == reason.start && reason.line.first() == Some(made));
        if let Some((_, made)) = made.filter(|_| reason.line.len() > 1) {
            game.play(*made).ok();
        }
        self.demo = Some(Demo { reason, game, pause: Pause::default() });
    }

    pub fn end(&mut self) {
        self.demo = None;
    }

    /// Plays the next move when it is due. Returns the time until then.
    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.demo.take_if(|_| !tick.is_shown);
        let demo = self.demo.as_mut()?;
        let next = *demo.reason.line.get(demo.game.moves().len())?;
        let length = time_to_take_in(&demo.game, tick);
        demo.pause.left(tick.now, length).or_else(|| demo.game.play(next).ok().map(|()| Duration::ZERO))
    }

    /// The demo's board, while there is one.
    pub fn scene(&self, facing: Side) -> Option<Scene> {
        let demo = self.shown()?;
        let so_far = join(demo.game.moves());
        let detail =
            if demo.is_finished() { format!("{so_far}. Click the board to go back.") } else { so_far + " …" };
        let status = Status { headline: "How it would go".into(), detail, side: None };
        let mut scene = Scene { is_demo: true, ..Scene::of_game(&demo.game, facing, status) };
        let first = demo.reason.line.first().filter(|_| demo.game.moves().is_empty());
        scene.arrows.extend(first.map(|first| Arrow::bold(*first, Tone::Note)));
        Some(scene)
    }
}

/// How long the game's last move takes to show, and the board then rests.
pub(super) fn time_to_take_in(game: &History, tick: Tick) -> Duration {
    let hops = game.last().map_or(0, |(_, last)| last.captured().count().max(1));
    REST + tick.settings.look.speed.hop() * hops as u32
}
