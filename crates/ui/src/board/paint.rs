//! One frame of the board, from the bottom layer up.

use app::common::{Arrow, Played, Scene, Tone};
use egui::{Shape, Ui, Vec2};
use rules::position::Task;
use rules::{Cell, Move, Piece, Position};
use store::settings::Look;

use super::Board;
use super::marks::Marker;
use super::skin::{Figure, Geometry, Models};

/// How large and how solid a captured piece stays, to show what the last move took.
const GHOST: (f32, f32) = (0.62, 0.4);
const LIFTED_SCALE: f32 = 1.1;

impl Board {
    pub(super) fn paint(&mut self, ui: &Ui, scene: &Scene, geometry: Geometry, look: &Look) {
        let kept = self.models.take().filter(|models| models.geometry == geometry);
        let mut models = kept.unwrap_or_else(|| Models::new(ui.ctx(), geometry));
        let marker = Marker { painter: ui.painter(), geometry };
        let legal = scene.playable().map(Position::routes).unwrap_or_default();
        let routes = self.entry.routes(&legal);

        marker.shadow();
        marker.painter.extend(models.board().map(Shape::mesh));
        if let Some(Played { chosen, .. }) = scene.last {
            marker.wash(chosen.from(), Tone::Note, 0.26);
            if !chosen.is_removal() {
                marker.wash(chosen.to(), Tone::Note, 0.44);
            }
            if chosen.is_capture() {
                marker.trail(chosen.path(), Tone::Note);
            }
        }
        for cell in self.entry.path() {
            marker.wash(*cell, Tone::Go, 0.42);
        }
        let picture = if self.motion.is_none() { &scene.picture[..] } else { &[] };
        picture.iter().for_each(|(cell, role)| marker.light(*cell, *role));
        marker.lettering(look.labels);
        self.paint_standing(&marker, &mut models, scene, &routes);
        if self.motion.is_none() {
            self.paint_choices(&marker, scene, &legal, &routes);
            picture.iter().for_each(|(cell, role)| marker.outline(*cell, *role));
            picture.iter().for_each(|(cell, _)| marker.name_tag(*cell, look.labels));
            scene.marks.iter().for_each(|(cell, tone)| marker.point_out(*cell, *tone));
            scene.arrows.iter().for_each(|arrow| marker.arrow(arrow));
        }
        self.paint_moving(ui, &mut models, scene);
        if self.is_aiming {
            let is_choice = |cell: &Cell| {
                legal.iter().any(|step| step.from() == *cell) || routes.iter().any(|route| route.path().contains(cell))
            };
            let touched = self.hovered.filter(|cell| ui.input(|input| input.pointer.primary_down()) && is_choice(cell));
            touched.or(self.to_remove).or(self.entry.head()).into_iter().for_each(|cell| marker.halo(cell));
        }
        if self.focused {
            marker.cursor(self.cursor);
        }
        self.models = Some(models);
    }

    fn figure(&self, cell: Cell, piece: Piece) -> Figure {
        (piece, self.looks[Board::slot(cell)])
    }

    /// The pieces that stand still, and the ghosts of those just taken.
    fn paint_standing(&self, marker: &Marker, models: &mut Models, scene: &Scene, routes: &[Move]) {
        let geometry = marker.geometry;
        let away = self.motion.map(|motion| motion.played.chosen.to()).or(self.entry.path().first().copied());
        let standing = scene.pieces.iter().filter(|(cell, _)| Some(*cell) != away);
        let figures = standing.map(|(cell, piece)| (geometry.centre_of(*cell), self.figure(*cell, *piece)));
        marker.painter.add(Shape::mesh(models.resting(figures.collect())));

        let Some(Played { before, chosen }) = scene.last else { return };
        for (hop, cell) in chosen.captured().chain(chosen.is_removal().then(|| chosen.from())).enumerate() {
            let in_the_way = routes.iter().any(|route| route.path().contains(&cell));
            let still_leaving = self.motion.is_some() && chosen.is_removal();
            let Some(piece) = before.piece_at(cell).filter(|_| !in_the_way && !still_leaving) else { continue };
            let gone = self.motion.map_or(1.0, |motion| motion.taken(hop));
            let (scale, opacity) = (egui::lerp(1.0..=GHOST.0, gone), egui::lerp(1.0..=GHOST.1, gone));
            marker.painter.add(models.loose(self.figure(cell, piece), geometry.centre_of(cell), scale, opacity));
            if self.motion.is_none_or(|motion| motion.passed(hop) == 1.0) {
                marker.cross(cell, Tone::Note, 0.085);
            }
        }
    }

    /// What can be picked up, where the lifted piece can go, and what it would take on the way.
    fn paint_choices(&self, marker: &Marker, scene: &Scene, legal: &[Move], routes: &[Move]) {
        let Some(position) = scene.playable() else { return };
        let narrow_choice = matches!(position.task(), Task::ForcedJump | Task::Remove);
        if routes.is_empty() && (narrow_choice || self.complaint.is_some()) {
            let mut movable: Vec<Cell> = legal.iter().map(Move::from).collect();
            movable.sort_unstable();
            movable.dedup();
            movable.into_iter().for_each(|cell| marker.ring(cell, Tone::Go));
        }
        let pointed = if self.focused { Some(self.cursor) } else { self.hovered };
        let ending_there: Vec<&Move> = routes.iter().filter(|route| Some(route.to()) == pointed).collect();
        let hops_made = self.entry.path().len().saturating_sub(1);
        for route in routes {
            if self.entry.is_choosing_route() {
                marker.arrow(&Arrow { along: *route, tone: Tone::Go, weight: 0.0 });
            }
            let stops_early = routes.iter().any(|other| other != route && route.path().starts_with(other.path()));
            marker.dot(route.to(), stops_early);
            self.entry.next_hop(route).into_iter().for_each(|hop| marker.dot(hop, true));
            let is_same = |other: &&Move| position.usual_route(**other) == position.usual_route(*route);
            let shown = match ending_there[..] {
                [first, ..] if first == route && ending_there.iter().all(is_same) => usize::MAX,
                _ => hops_made + usize::from(pointed.is_some() && self.entry.next_hop(route) == pointed),
            };
            route.captured().take(shown).for_each(|cell| marker.cross(cell, Tone::Warn, 0.15));
        }
    }

    /// The piece in the player's hand or in the air.
    fn paint_moving(&self, ui: &Ui, models: &mut Models, scene: &Scene) {
        let geometry = models.geometry;
        if let Some(motion) = self.motion {
            let Played { before, chosen } = motion.played;
            let (place, scale, opacity) = motion.pose(&geometry);
            if let Some(piece) = before.piece_at(chosen.from()) {
                ui.painter().add(models.loose(self.figure(chosen.to(), piece), place, scale, opacity));
            }
        } else if let (Some(&from), Some(head)) = (self.entry.path().first(), self.entry.head())
            && let Some(piece) = scene.position.and_then(|position| position.piece_at(from))
        {
            let carried = ui.pointer_latest_pos().filter(|_| self.dragging);
            let place = carried.unwrap_or(geometry.centre_of(head) + 0.04 * geometry.cell * Vec2::UP);
            ui.painter().add(models.loose(self.figure(from, piece), place, LIFTED_SCALE, 1.0));
        }
    }
}
