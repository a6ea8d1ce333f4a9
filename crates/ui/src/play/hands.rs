//! The two hands, each hiding a stone, by which a Kōnane player gets their colour.

use app::play::{Hand, Play};
use egui::{Align, Color32, Painter, Pos2, Rect, Role, Sense, Shape, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use rules::Side;

use super::overlay::overlay;
use crate::kit::theme::{bold, hex};
use crate::kit::widgets::{announce, highlight, note, side_colour};

const SKIN: Color32 = hex(0xC48E63);
const CREASE: Color32 = hex(0x8A5B3A);

pub fn show(ui: &Ui, board: Rect, play: &mut Play) {
    let Some(opened) = play.colour_draw().map(|colour_draw| colour_draw.opened()) else { return };
    let game = play.game().kind();
    let (title, text) = match opened {
        None => ("Pick a hand".to_owned(), "One hides a black stone, and the other a white one."),
        Some((_, side)) => (
            format!("You play {}", game.side_name(side)),
            if side == Side::Dark { "You lift the first stone." } else { "Your opponent lifts the first stone." },
        ),
    };
    overlay(ui, "hands", board, Align::Center, |ui| {
        announce(ui, "hands", &format!("{title}. {text}"));
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(bold(&title).size(19.0));
            note(ui, text);
        });
        let (id, row) = ui.allocate_space(vec2(ui.available_width(), 140.0));
        let (left, right) = row.split_left_right_at_fraction(0.5);
        for (hand, space, name) in [(Hand::Left, left, "Left hand"), (Hand::Right, right, "Right hand")] {
            let response =
                ui.interact(space, id.with(name), if opened.is_none() { Sense::click() } else { Sense::hover() });
            response.widget_info(|| WidgetInfo::labeled(Role::Button, opened.is_none(), name));
            highlight(ui, &response, false);
            let stone = opened.filter(|(picked, _)| *picked == hand).map(|(_, side)| side);
            paint(ui.painter(), space.center() + vec2(0.0, 14.0), if hand == Hand::Left { -1.0 } else { 1.0 }, stone);
            if response.clicked() {
                play.pick_hand(hand);
                ui.request_repaint();
            }
        }
    });
}

/// A hand with its palm up, and its thumb on the side that `outward` gives. With a stone it is open.
fn paint(painter: &Painter, palm: Pos2, outward: f32, stone: Option<Side>) {
    let part = |(x, y): (f32, f32), (width, height): (f32, f32), rounding: f32| {
        let rect = Rect::from_center_size(palm + vec2(outward * x, y), vec2(width, height));
        painter.rect(rect, rounding, SKIN, (1.5, CREASE), StrokeKind::Inside);
    };
    // From the little finger to the first: each one's place and length.
    let fingers = [(-24.0, 44.0), (-8.0, 56.0), (8.0, 61.0), (24.0, 55.0)];
    part((0.0, 34.0), (42.0, 34.0), 6.0);
    if let Some(side) = stone {
        fingers.into_iter().for_each(|(x, length)| part((x, -16.0 - length / 2.0), (17.0, length), 8.5));
        let thumb = [vec2(outward * 22.0, 14.0), vec2(outward * 47.0, -14.0)].map(|end| palm + end);
        for (width, colour) in [(20.0, CREASE), (17.0, SKIN)] {
            painter.line_segment(thumb, (width, colour));
            painter.circle_filled(thumb[1], width / 2.0, colour);
        }
        part((0.0, 2.0), (66.0, 62.0), 20.0);
        let pebble = |offset: Vec2, size: f32, colour: Color32| {
            painter.add(Shape::ellipse_filled(palm + offset, size * vec2(17.0, 14.5), colour));
        };
        pebble(vec2(1.0, 5.0), 1.05, Color32::from_black_alpha(60));
        // Each layer is smaller and nearer the light.
        for layer in 0..8 {
            let up = layer as f32 / 8.0;
            let colour = side_colour(side)
                .lerp_to_gamma(Color32::BLACK, 0.2)
                .lerp_to_gamma(Color32::WHITE, up * if side == Side::Dark { 0.25 } else { 0.9 });
            pebble(vec2(-5.0 * up, 1.0 - 5.0 * up), 1.0 - 0.8 * up, colour);
        }
    } else {
        part((0.0, 2.0), (68.0, 62.0), 20.0);
        fingers.into_iter().for_each(|(x, length)| part((x, -16.0), (17.5, 0.75 * length), 8.5));
        part((15.0, 10.0), (46.0, 19.0), 9.5);
    }
}
