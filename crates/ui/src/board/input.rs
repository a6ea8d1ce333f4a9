//! The board's mouse, touch, keyboard and screen reader.

use app::common::{Input, Scene, sentence};
use egui::{CursorIcon, EventFilter, Key, Modifiers, Response, Role, Sense, Ui, Vec2, WidgetInfo};
use rules::{Cell, Move, Position};

use super::skin::Geometry;
use super::typing::Typing;
use super::{Board, BoardResponse};

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

impl Board {
    pub(super) fn take_input(&mut self, ui: &Ui, scene: &Scene, geometry: &Geometry, out: &mut BoardResponse) {
        let before = (self.entry.clone(), self.hovered, self.cursor, self.focused, self.prompt());
        if !scene.rules.size().contains(self.cursor) {
            self.cursor = Cell::default();
        }
        let in_front = ui.memory(|memory| memory.top_modal_layer().is_none()) && !ui.any_popup_open();
        if in_front && !ui.text_edit_focused() {
            self.take_keys(ui, scene, geometry, out);
        }
        let legal = scene.playable().map(Position::legal_moves).unwrap_or_default();
        let routes = self.entry.routes(&legal);
        let is_target =
            |cell| routes.iter().any(|route| route.to() == cell || self.entry.next_hop(route) == Some(cell));
        let mut touched = Vec::new();
        let (mut hovered, mut focused) = (None, false);
        for cell in scene.rules.size().cells() {
            // The whole board is one stop for the Tab key.
            let focusable = if cell == self.cursor { Sense::FOCUSABLE } else { Sense::empty() };
            let response =
                ui.interact(geometry.rect_of(cell), self.id.with(cell), Sense::CLICK | Sense::DRAG | focusable);
            response.widget_info(|| {
                let state = match () {
                    () if self.entry.head() == Some(cell) => ", lifted",
                    () if is_target(cell) => ", can be reached",
                    () if legal.iter().any(|candidate| candidate.from() == cell) => ", can move",
                    () => "",
                };
                WidgetInfo::labeled(Role::Button, true, describe(scene, cell) + state)
            });
            if response.contains_pointer() {
                hovered = Some(cell);
                if is_target(cell) || legal.iter().any(|candidate| candidate.from() == cell) {
                    ui.set_cursor_icon(CursorIcon::PointingHand);
                }
            }
            if cell == self.cursor && response.has_focus() {
                focused = true;
                let (horizontal_arrows, vertical_arrows, escape) = (true, true, self.prompt().is_some());
                let keep = EventFilter { horizontal_arrows, vertical_arrows, escape, ..EventFilter::default() };
                ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, keep));
            }
            if response.clicked() || response.secondary_clicked() || response.drag_started() || response.drag_stopped()
            {
                touched.push((cell, response));
            }
        }
        (self.hovered, self.focused) = (hovered, focused);
        for (cell, response) in touched {
            self.take_pointer(scene, geometry, cell, &response, out);
        }
        if self.dragging {
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        if out.played.is_some()
            || before != (self.entry.clone(), self.hovered, self.cursor, self.focused, self.prompt())
        {
            ui.request_repaint();
        }
    }

    fn take_pointer(
        &mut self,
        scene: &Scene,
        geometry: &Geometry,
        cell: Cell,
        response: &Response,
        out: &mut BoardResponse,
    ) {
        if response.secondary_clicked() {
            return self.put_down();
        }
        if response.clicked() {
            return self.choose(scene, cell, out);
        }
        if response.drag_started() {
            if self.entry.head() != Some(cell) {
                self.choose(scene, cell, out);
            }
            self.dragging = self.entry.head() == Some(cell);
        }
        if response.drag_stopped() && std::mem::take(&mut self.dragging) {
            response.ctx.request_repaint();
            match response.ctx.pointer_interact_pos().and_then(|place| geometry.cell_at(place)) {
                Some(target) if target == cell => {}
                Some(target) => {
                    self.choose(scene, target, out);
                    // A piece that was carried one hop is already there. A longer chain still shows its route.
                    self.hops_made +=
                        usize::from(out.played.is_some_and(|played| played.path().len() == self.hops_made + 2));
                }
                None => self.put_down(),
            }
        }
    }

    fn take_keys(&mut self, ui: &Ui, scene: &Scene, geometry: &Geometry, out: &mut BoardResponse) {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        if self.prompt().is_some() && pressed(Key::Escape) > 0 {
            self.put_down();
        }
        if self.focused {
            for (key, way) in ARROWS {
                for _ in 0..pressed(key) {
                    let next = geometry.cell_at(geometry.centre_of(self.cursor) + way * geometry.cell);
                    self.cursor = next.unwrap_or(self.cursor);
                    self.focus(ui);
                }
            }
        }
        if matches!(scene.input, Input::Moves | Input::MovesSoon) && self.typing.take_keys(ui) {
            self.complaint = None;
        }
        if let Some((position, typed)) =
            scene.playable().and_then(|position| Some((position, self.typing.next_move()?)))
        {
            self.conclude(position.parse_move(&typed).map(Some), out);
            if out.played.is_none() {
                // Any moves after it were meant to follow it.
                self.typing.drop_entered();
            }
        }
    }

    fn choose(&mut self, scene: &Scene, cell: Cell, out: &mut BoardResponse) {
        (out.clicked, self.cursor) = (Some(cell), cell);
        let Some(position) = scene.playable() else { return };
        // The last move lands at once.
        self.motion.iter_mut().for_each(|motion| motion.progress = f32::INFINITY);
        self.typing = Typing::default();
        let hops_made = self.entry.path().len().saturating_sub(1);
        let chosen = self.entry.choose(position, cell);
        self.conclude(chosen, out);
        self.hops_made = if out.played.is_some() { hops_made } else { 0 };
    }

    fn conclude(&mut self, chosen: Result<Option<Move>, impl std::fmt::Display>, out: &mut BoardResponse) {
        self.complaint = chosen.as_ref().err().map(sentence);
        out.played = chosen.ok().flatten();
    }
}

/// Such as "22: pale man" or "d5: empty".
fn describe(scene: &Scene, cell: Cell) -> String {
    let game = scene.rules.game();
    let contents = match scene.pieces.iter().find(|(place, _)| *place == cell) {
        Some((_, piece)) => format!("{} {}", scene.names.of(game, piece.side).to_lowercase(), game.piece_name(*piece)),
        None if scene.rules.is_playable(cell) => "empty".to_owned(),
        None => "light square".to_owned(),
    };
    format!("{}: {contents}", game.cell_name(cell))
}
