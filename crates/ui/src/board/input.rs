//! The board's mouse, touch, keyboard and screen reader.

use app::common::{Input, Scene, sentence};
use egui::{CursorIcon, EventFilter, Key, Modifiers, PointerButton, Pos2, Response, Role, Sense, Ui, Vec2, WidgetInfo};
use rules::notation::MoveText;
use rules::position::{Stuck, Task};
use rules::{Cell, GameKind, HouseRule, Move, Position};

use super::aim::{Aim, aim};
use super::entry::Refusal;
use super::skin::Geometry;
use super::typing::Typing;
use super::{Board, BoardResponse};

/// On smaller cells than this, a stone comes off the board only at a second touch, since the first may have missed.
const SURE_CELL: f32 = 36.0;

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
        let legal = scene.playable().map(Position::routes).unwrap_or_default();
        let routes = self.entry.routes(&legal);
        let is_target =
            |cell| routes.iter().any(|route| route.to() == cell || self.entry.next_hop(route) == Some(cell));
        let mut touched = Vec::new();
        let (mut hovered, mut focused) = (None, false);
        if self.is_aiming {
            // A finger that is meant for an outer cell may come down on the border.
            touched.push((None, ui.interact(geometry.outer, self.id.with("border"), Sense::CLICK | Sense::DRAG)));
        }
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
                touched.push((Some(cell), response));
            }
        }
        let finger = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_down()));
        if let Some(finger) = finger.filter(|_| self.is_aiming && hovered.is_some())
            && let Some(Aim::At(cell)) = self.aim(scene, geometry, finger)
        {
            hovered = Some(cell);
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
        cell: Option<Cell>,
        response: &Response,
        out: &mut BoardResponse,
    ) {
        if response.secondary_clicked() {
            return self.put_down();
        }
        let place = response.ctx.pointer_interact_pos();
        if response.clicked() {
            // A key or a screen reader names its cell exactly.
            return self.point(
                scene,
                geometry,
                cell,
                place.filter(|_| response.clicked_by(PointerButton::Primary)),
                out,
            );
        }
        if response.drag_started() {
            self.drag_origin = response.ctx.input(|input| input.pointer.press_origin());
            let aimed = self.drag_origin.and_then(|origin| self.aim(scene, geometry, origin));
            let piece = if let Some(Aim::At(aimed)) = aimed { Some(aimed) } else { cell };
            if self.entry.head() != piece {
                self.point(scene, geometry, cell, self.drag_origin, out);
            }
            self.dragging = piece.is_some() && self.entry.head() == piece;
        }
        if response.drag_stopped() && std::mem::take(&mut self.dragging) {
            response.ctx.request_repaint();
            let Some(place) = place else { return self.put_down() };
            let (under, aimed) = (geometry.cell_at(place), self.aim(scene, geometry, place));
            let target = if let Some(Aim::At(aimed)) = aimed { Some(aimed) } else { under };
            // A finger that only slid as it tapped has carried the piece nowhere.
            let has_slid = self.is_aiming && self.drag_origin.is_some_and(|from| from.distance(place) < geometry.cell);
            match target {
                _ if has_slid || target == self.entry.head() => {}
                Some(_) => {
                    self.point(scene, geometry, under, Some(place), out);
                    // A piece that was carried one hop is already there. A longer chain still shows its route.
                    self.hops_made +=
                        usize::from(out.played.is_some_and(|played| played.path().len() == self.hops_made + 2));
                }
                None => self.put_down(),
            }
        }
    }

    /// What a finger at this place means, if it needs help and is near to something that can be chosen.
    fn aim(&self, scene: &Scene, geometry: &Geometry, place: Pos2) -> Option<Aim> {
        let legal = scene.playable().filter(|_| self.is_aiming)?.routes();
        let routes = self.entry.routes(&legal);
        let landings = routes.iter().flat_map(|route| self.entry.next_hop(route).into_iter().chain([route.to()]));
        // While a piece is carried, or in the middle of a chain, no other can be picked.
        let can_pick = !self.dragging && self.entry.path().len() <= 1;
        let pieces = legal.iter().filter(|_| can_pick).map(Move::from).chain(self.entry.head());
        aim(geometry, place, &Vec::from_iter(pieces), &Vec::from_iter(landings))
    }

    /// Chooses what a pointer at this place means, and failing that the cell `under` it.
    fn point(
        &mut self,
        scene: &Scene,
        geometry: &Geometry,
        under: Option<Cell>,
        place: Option<Pos2>,
        out: &mut BoardResponse,
    ) {
        let removes = scene.playable().is_some_and(|position| position.task() == Task::Remove);
        match place.and_then(|place| self.aim(scene, geometry, place)) {
            Some(Aim::Unclear) => self.complaint = Some("Tap nearer to the dot that you mean.".into()),
            Some(Aim::At(cell)) if removes && geometry.cell < SURE_CELL && self.to_remove != Some(cell) => {
                (self.to_remove, self.complaint) = (Some(cell), None);
            }
            Some(Aim::At(cell)) => self.choose(scene, cell, out),
            None => under.into_iter().for_each(|cell| self.choose(scene, cell, out)),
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
                if let Some((from, to)) = ends_of(&typed, position.game()) {
                    self.mention_house_rule(position, from, Some(to));
                }

                // Any moves after it were meant to follow it.
                self.typing.drop_entered();
            }
        }
    }

    fn choose(&mut self, scene: &Scene, cell: Cell, out: &mut BoardResponse) {
        (out.clicked, self.cursor, self.to_remove) = (Some(cell), cell, None);
        let Some(position) = scene.playable() else { return };
        // The last move lands at once.
        self.motion.iter_mut().for_each(|motion| motion.progress = f32::INFINITY);
        self.typing = Typing::default();
        let hops_made = self.entry.path().len().saturating_sub(1);
        let lifted = self.entry.path().first().copied();
        let chosen = self.entry.choose(position, cell);
        // The second click of a move whose piece was refused must not hide the reason.
        if self.complaint.is_some() && chosen == Err(Refusal::Stuck(Stuck::Empty)) {
            return;
        }
        self.conclude(chosen.map(|route| route.map(|route| position.usual_route(route))), out);
        self.hops_made = match chosen {
            Ok(Some(route)) if out.played == Some(route) => hops_made,
            // The move is known by another route, which the hand has not taken and need not see.
            Ok(Some(route)) if hops_made > 0 => route.path().len(),
            _ => 0,
        };
        match lifted.filter(|_| position.piece_at(cell).is_none()) {
            _ if chosen.is_ok() => {}
            Some(from) => self.mention_house_rule(position, from, Some(cell)),
            None if position.why_stuck(cell).is_some() => self.mention_house_rule(position, cell, None),
            None => {}
        }
    }

    /// Words the complaint anew, if a house rule would let the piece go there, or with no `to` anywhere.
    fn mention_house_rule(&mut self, position: &Position, from: Cell, to: Option<Cell>) {
        let tried = position.rules().size().cells().filter(|cell| to.is_none_or(|to| to == *cell));
        let rule = tried.filter(|_| self.may_mention_house_rule).find_map(|to| position.rule_that_allows(from, to));
        let usual = match rule {
            Some(HouseRule::OptionalCaptures) => "A jump must be taken.",
            Some(HouseRule::BackwardCaptures) => "Men jump only forwards.",
            Some(HouseRule::FlyingKings) => "Kings do not fly.",
            Some(HouseRule::Giveaway) | None => return,
        };
        self.complaint = Some(format!("{usual} You can change that under Settings > Rules."));
        self.may_mention_house_rule = false;
    }

    fn conclude(&mut self, chosen: Result<Option<Move>, impl std::fmt::Display>, out: &mut BoardResponse) {
        self.complaint = chosen.as_ref().err().map(sentence);
        out.played = chosen.ok().flatten();
    }
}

/// The first and the last cell of a typed move.
fn ends_of(typed: &str, game: GameKind) -> Option<(Cell, Cell)> {
    let text: MoveText = typed.parse().ok()?;
    text.squares().first()?.cell(game).zip(text.squares().last()?.cell(game))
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
