//! The board widget: any position of any game, with marks and arrows, and the entry of a move.

mod aim;
mod entry;
mod input;
pub mod key;
mod marks;
mod motion;
mod paint;
mod skin;
mod typing;

use app::common::{Input, Played, Scene};
use egui::{FocusDirection, Id, Pos2, Rect, Ui};
use rules::{BoardSize, Cell, Move, Position, Rules, Side};
use store::settings::Look;

use self::entry::Entry;
use self::motion::Motion;
use self::skin::{Geometry, Models, Skin};
use self::typing::Typing;
use super::kit::screen::{FINGER, Screen};
use super::sound::{self, Sound};
use crate::host::Host;

/// What the player did on a board in one frame.
#[derive(Clone, Copy, Debug)]
pub struct BoardResponse {
    /// A legal move that was completed.
    pub played: Option<Move>,
    pub clicked: Option<Cell>,
    /// The board with its border.
    pub rect: Rect,
    /// The side whose men start at the bottom, on a board that has ends.
    pub near_side: Option<Side>,
    /// Where the last move ended.
    pub last_landing: Option<Pos2>,
}

/// One board on the screen, and what it remembers between frames.
pub struct Board {
    id: Id,
    models: Option<Models>,
    /// The position in the last frame, and the move that led to it.
    shown: (Option<Position>, Option<Played>),
    motion: Option<Motion>,
    /// Whether the end of the game needs no sound: it has had one, or the board did not see it come.
    end_is_heard: bool,
    entry: Entry,
    /// The hops of the move just entered that the player's own hand has already made.
    hops_made: usize,
    dragging: bool,
    /// Where the latest drag began.
    drag_origin: Option<Pos2>,
    hovered: Option<Cell>,
    /// Whether a finger plays on cells that are smaller than it, so that a touch goes to the nearest choice.
    is_aiming: bool,
    /// The stone that one more touch will lift off the board.
    to_remove: Option<Cell>,
    /// The keyboard's cell, and whether the board has the keyboard.
    cursor: Cell,
    focused: bool,
    typing: Typing,
    complaint: Option<String>,
    /// Whether a complaint may say that a rule can be changed. The board clears this when one does.
    pub may_mention_house_rule: bool,
    /// Which look the piece on each cell has. A piece takes its look along when it moves.
    looks: Vec<u16>,
}

impl Board {
    const ROW: usize = *BoardSize::SIDES.end() as usize;

    pub fn new(name: impl std::hash::Hash + std::fmt::Debug) -> Board {
        Board {
            id: Id::unique(("board", name)),
            models: None,
            shown: (None, None),
            motion: None,
            end_is_heard: true,
            entry: Entry::default(),
            hops_made: 0,
            dragging: false,
            drag_origin: None,
            hovered: None,
            is_aiming: false,
            to_remove: None,
            cursor: Cell::new(2, 2),
            focused: false,
            typing: Typing::default(),
            complaint: None,
            may_mention_house_rule: false,
            looks: (0..(Board::ROW * Board::ROW) as u32)
                .map(|index| (index.wrapping_mul(0x9E37_79B1) >> 20) as u16)
                .collect(),
        }
    }

    /// Shows the scene as large as fits in the middle of `space`.
    pub fn show(&mut self, ui: &mut Ui, space: Rect, scene: &Scene, look: &Look) -> BoardResponse {
        let has_ends = Skin::of(scene.rules.game(), look.high_contrast).has_ends;
        let is_turned = (has_ends && scene.facing == Side::Dark) != look.flipped;
        let geometry = Geometry::fit(scene.rules, is_turned, look.high_contrast, space, ui.pixels_per_point());
        self.follow(ui, scene, look);
        self.is_aiming = Screen::of(ui).is_touched && geometry.cell < FINGER && scene.playable().is_some();
        let near_side = has_ends.then_some(if is_turned { Side::Dark } else { Side::Pale });
        let last_landing = scene.last.map(|last| geometry.centre_of(last.chosen.to()));
        let mut response = BoardResponse { played: None, clicked: None, rect: geometry.outer, near_side, last_landing };
        // Painting comes first: a move that is completed now is shown only when the next scene has it.
        self.paint(ui, scene, geometry, look);
        if scene.input != Input::Diagram {
            self.take_input(ui, scene, &geometry, &mut response);
        }
        if self.motion.is_some() {
            ui.request_repaint();
        }
        response
    }

    /// The height of a board of this width.
    pub fn height_at(rules: Rules, width: f32) -> f32 {
        width * Geometry::aspect(rules)
    }

    /// What to tell the player about the move being entered, and whether that is a complaint.
    pub fn prompt(&self) -> Option<(String, bool)> {
        if let Some(complaint) = &self.complaint {
            return Some((complaint.clone(), true));
        }
        let advice = match self.entry.path() {
            _ if let Some(typed) = self.typing.prompt() => return Some((typed, false)),
            _ if self.to_remove.is_some() => "Tap that stone again to lift it off.",
            [] => return None,

            _ if self.entry.is_choosing_route() => "More than one route ends there. Choose the next hop.",
            [_] => "Choose a dot, or the piece again to put it down.",
            _ => "Keep jumping, or choose the piece to put it back.",
        };
        Some((advice.to_owned(), false))
    }

    pub fn is_animating(&self) -> bool {
        self.motion.is_some()
    }

    /// Gives the board the keyboard, so that the arrow keys move over its cells.
    pub fn focus(&self, ui: &Ui) {
        ui.memory_mut(|memory| {
            memory.request_focus(self.id.with(self.cursor));
            // Or egui would follow the arrow key on to another widget.
            memory.move_focus(FocusDirection::None);
        });
        ui.request_repaint();
    }

    /// Notices a new position, and plays out the move to it if it follows from the one shown.
    fn follow(&mut self, ui: &Ui, scene: &Scene, look: &Look) {
        let now = ui.time();
        if scene.position != self.shown.0 {
            let (was, led_there) = std::mem::replace(&mut self.shown, (scene.position, scene.last));
            let forward = scene.last.filter(|last| Some(last.before) == was);
            let back = led_there.filter(|undone| Some(undone.before) == scene.position);
            if let Some(Played { chosen, .. }) = forward.or(back) {
                self.looks.swap(Board::slot(chosen.from()), Board::slot(chosen.to()));
            }
            self.motion = forward.map(|played| Motion { played, progress: self.hops_made as f32, clock: now });
            self.end_is_heard = forward.is_none();
            // What is typed ahead is meant for the game as it goes on, and not for one that is undone or replaced.
            if forward.is_some() { self.put_piece_down() } else { self.put_down() }
        }
        match scene.input {
            Input::Moves => {}
            Input::MovesSoon => self.put_piece_down(),
            Input::Cells | Input::Diagram => self.put_down(),
        }
        self.hops_made = 0;
        if let Some(before) = self.motion {
            self.motion = before.advance(now, Host::of(ui).speed(look.speed).hop().as_secs_f32());
            before.sounds_until(self.motion).for_each(|heard| sound::cue(ui, heard));
        }
        if self.motion.is_none() && !std::mem::replace(&mut self.end_is_heard, scene.is_over) && scene.is_over {
            sound::cue(ui, Sound::End);
        }
    }

    /// Drops whatever has been entered, by hand or by typing.
    fn put_down(&mut self) {
        self.put_piece_down();
        self.typing = Typing::default();
    }

    fn put_piece_down(&mut self) {
        (self.entry, self.dragging, self.complaint, self.to_remove) = (Entry::default(), false, None, None);
    }

    fn slot(cell: Cell) -> usize {
        usize::from(cell.rank) * Board::ROW + usize::from(cell.file)
    }
}
