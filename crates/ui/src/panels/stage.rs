//! The middle of the window: a scene's board, with its words over it.

use app::common::{DemoSteps, Demos, Scene};
use egui::{Align, Key, Label, Layout, Modifiers, Rect, RichText, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2};
use store::settings::Look;

use super::{analysis, plate};
use crate::board::{Board, BoardResponse};
use crate::kit::icon::Icon;
use crate::kit::theme::{CORNER, Palette, bold_font};
use crate::kit::widgets::{announce, token};

/// The room that the evaluation bar takes beside the board.
const BAR_ROOM: f32 = 22.0;
/// The side of a demo's buttons, and the least width that they share with its words.
const BUTTON: f32 = 34.0;
const DEMO_WIDTH: f32 = 380.0;
/// Between the board and a player's plate, and the width of a plate beside a narrow board.
const PLATE_GAP: f32 = 5.0;
const LEAST_PLATE_WIDTH: f32 = 300.0;
const LEAST_CELL: f32 = 17.5;

/// What the player did on the stage in one frame.
pub struct StageResponse {
    pub board: BoardResponse,
    /// Whether the player's name was clicked.
    pub asks_for_players: bool,
    /// The one of a demo's buttons that was clicked.
    steering: Option<Steering>,
}

#[derive(Clone, Copy)]
enum Steering {
    Back,
    Forward,
    End,
}

/// Fills the rest of `ui`. The scene's words give way to whatever the board has to say of the move being entered.
pub fn show(ui: &mut Ui, board: &mut Board, scene: &Scene, look: &Look) -> StageResponse {
    let area = ui.max_rect();
    let margin = (0.025 * area.size().min_elem()).round();
    let title_size = (0.028 * area.height()).clamp(17.0, 28.0).round();
    let status_height = 2.4 * title_size + margin;
    let mut space = area.shrink(margin).with_min_y(area.top() + status_height + 0.6 * margin);
    if scene.bar.is_some() {
        space.min.x += BAR_ROOM;
    }
    let plate_height = (0.046 * area.height()).clamp(24.0, 36.0).round();
    // In a small window, a large board needs the room more.
    let cell = (space.height() - 2.0 * plate_height) / f32::from(scene.rules.size().height());
    let plates = scene.plates.as_ref().filter(|_| cell >= LEAST_CELL);
    let plate_room = if plates.is_some() { plate_height + PLATE_GAP } else { 0.0 };
    if plates.is_some() {
        // The plates are margin enough.
        space = space.expand2(vec2(0.0, 0.4 * margin)).shrink2(vec2(0.0, plate_room));
    }
    announce(ui, "last move", &scene.spoken);
    let response = board.show(ui, space, scene, look);
    let mut asks_for_players = false;
    if let Some(plates) = plates {
        let width = response.rect.width().max(LEAST_PLATE_WIDTH).min(space.width());
        let reach = (response.rect.height() + plate_height) / 2.0 + PLATE_GAP;
        let near = response.near_side.unwrap_or(scene.facing);
        for (side, down) in [(!near, -reach), (near, reach)] {
            let strip = Rect::from_center_size(response.rect.center() + vec2(0.0, down), vec2(width, plate_height));
            asks_for_players |= plate::show(ui, strip, &plates[side as usize], scene.rules.game(), side);
        }
    }
    if let Some(bar) = scene.bar {
        let rect =
            Rect::from_min_size(response.rect.min - vec2(BAR_ROOM, 0.0), vec2(BAR_ROOM - 9.0, response.rect.height()));
        let bottom = if look.flipped { !scene.facing } else { scene.facing };
        analysis::bar(ui, rect, bar, bottom, scene.names.of(scene.rules.game(), bottom));
    }

    let (palette, status) = (Palette::of(ui), &scene.status);
    let (detail, is_complaint) = board.prompt().unwrap_or((status.detail.clone(), false));
    let middle = pos2(space.center().x, response.rect.top() - plate_room - status_height / 2.0);
    let mut place = Rect::from_center_size(middle, vec2(space.width(), 2.4 * title_size));
    let mut steering = None;
    if let Some(steps) = scene.demo {
        let width = response.rect.width().max(DEMO_WIDTH).min(space.width());
        steering = demo_buttons(ui, Rect::from_center_size(middle, vec2(width, BUTTON)), steps);
        place = Rect::from_center_size(middle, vec2(width - 4.0 * BUTTON - 16.0, place.height()));
    }
    let mut lines = ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center)));
    lines.spacing_mut().item_spacing.y = 0.0;
    let title = lines.add(Label::new(RichText::new(&status.headline).font(bold_font(title_size))).truncate());
    if let Some(side) = status.side {
        token(ui, title.rect.left_center() + vec2(-0.85 * title_size, 0.5), 0.34 * title_size, side);
    }
    let colour = if is_complaint { palette.warning } else { palette.quiet_text };
    lines.add(Label::new(RichText::new(&detail).size((0.7 * title_size).max(13.0).round()).color(colour)).truncate());
    announce(ui, "status", &format!("{}. {detail}", status.headline.trim_end_matches(['!', '…'])));
    StageResponse { board: response, asks_for_players, steering }
}

/// The way out at the left of the words, and the two steps at their right.
fn demo_buttons(ui: &Ui, band: Rect, steps: DemoSteps) -> Option<Steering> {
    let at = |left: f32| Rect::from_min_size(pos2(left, band.top()), vec2(BUTTON, BUTTON));
    let forward = at(band.right() - BUTTON);
    if steps.has_later {
        ui.painter().rect_stroke(forward, CORNER, Stroke::new(2.0, Palette::of(ui).accent), StrokeKind::Outside);
    }
    let buttons = [
        (Icon::Close, "Leave the line", at(band.left()), true, Steering::End),
        (
            Icon::Back,
            "Previous move of the line",
            at(band.right() - 2.0 * BUTTON - 6.0),
            steps.has_earlier,
            Steering::Back,
        ),
        (Icon::Forward, "Next move of the line", forward, steps.has_later, Steering::Forward),
    ];
    let clicks = buttons
        .map(|(icon, name, space, is_enabled, way)| icon.button_in(ui, space, name, is_enabled, true).then_some(way));
    clicks.into_iter().flatten().next()
}

/// Steps a demo by its buttons and by the arrow keys. A click on the board steps on, and after the last move goes back
/// to the game, as Escape does.
pub fn steer_demo(ui: &Ui, response: &StageResponse, demos: &mut Demos) {
    let Some(is_at_end) = demos.shown().map(|demo| demo.game.moves().len() >= demo.reason.line.len()) else { return };
    let clicked = response.board.clicked.map(|_| if is_at_end { Steering::End } else { Steering::Forward });
    let keys = [(Key::ArrowLeft, Steering::Back), (Key::ArrowRight, Steering::Forward), (Key::Escape, Steering::End)];
    let pressed = keys.into_iter().flat_map(|(key, way)| std::iter::repeat_n(way, take_key(ui, key)));
    for steering in response.steering.or(clicked).into_iter().chain(pressed) {
        match steering {
            Steering::Back => demos.step_back(),
            Steering::Forward => demos.step_forward(),
            Steering::End => demos.end(),
        }
        ui.request_repaint();
    }
}

/// Gives the board the keyboard when an arrow key is pressed that nothing else has a use for.
pub fn focus_on_arrow(ui: &Ui, board: &Board) {
    let arrows = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
    if has_keyboard(ui) && ui.input(|input| arrows.iter().any(|key| input.key_pressed(*key))) {
        board.focus(ui);
    }
}

/// Takes the presses of a key that no widget has taken, and counts them.
pub fn take_key(ui: &Ui, key: Key) -> usize {
    if has_keyboard(ui) { ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) } else { 0 }
}

/// Whether the keys that no widget has taken are the stage's to use.
pub fn has_keyboard(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none()) && !ui.any_popup_open()
}
