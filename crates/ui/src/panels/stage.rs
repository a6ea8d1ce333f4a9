//! The middle of the window: a scene's board, with its words over it.

use app::common::{DemoSteps, Demos, NamePlate, Scene};
use egui::text::LayoutJob;
use egui::{
    Align, FontId, Id, Key, Label, Layout, Modifiers, Rect, RichText, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2,
    vec2,
};
use rules::Rules;
use store::settings::Look;

use super::{analysis, plate};
use crate::board::{Board, BoardResponse};
use crate::kit::icon::Icon;
use crate::kit::screen::{FINGER, Screen, Shape};
use crate::kit::theme::{CORNER, Palette, bold_font};
use crate::kit::turn::turned;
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
/// In a compact window: the height of the words, which have two rows for their detail; the space around the board; and
/// the height that a plate is drawn at.
pub const WORDS_HEIGHT: f32 = 54.0;
const EDGE: f32 = 3.0;
const COMPACT_PLATE: f32 = 28.0;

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

/// Where the stage's parts go.
struct Places {
    /// All that the board may take.
    board: Rect,
    /// The height of a plate, if there is room for the two.
    plate: Option<f32>,
    title_size: f32,
    /// The height of the band over the board that the words are in.
    words: f32,
}

impl Places {
    fn wide(area: Rect, scene: &Scene, screen: Screen) -> Places {
        let margin = (0.025 * area.size().min_elem()).round();
        let title_size = (0.028 * area.height()).clamp(17.0, 28.0).round();
        let words = 2.4 * title_size + margin;
        let mut board = area.shrink(margin).with_min_y(area.top() + words + 0.6 * margin);
        let height = screen.target((0.046 * area.height()).clamp(24.0, 36.0).round());
        // In a small window, a large board needs the room more.
        let cell = (board.height() - 2.0 * height) / f32::from(scene.rules.size().height());
        let plate = (scene.plates.is_some() && cell >= LEAST_CELL).then_some(height);
        if plate.is_some() {
            // The plates are margin enough.
            board = board.expand2(vec2(0.0, 0.4 * margin)).shrink2(vec2(0.0, height + PLATE_GAP));
        }
        Places { board, plate, title_size, words }
    }

    /// The board is as large as can be, and has its plates only where they cost it nothing.
    fn compact(area: Rect, rules: Rules, plates: Option<&[NamePlate; 2]>, words: f32) -> Places {
        let board = area.with_min_y(area.top() + (words - EDGE).max(0.0)).shrink(EDGE);
        let spare = board.height() - Board::height_at(rules, board.width());
        let is_button = |plates: &[NamePlate; 2]| plates.iter().any(|plate| plate.can_change);
        let height = plates.map(|plates| if is_button(plates) { FINGER } else { COMPACT_PLATE });
        let plate = height.filter(|height| spare + 1.0 >= 2.0 * (height + PLATE_GAP));
        Places { board: board.shrink2(vec2(0.0, plate_room(plate))), plate, title_size: 17.0, words }
    }
}

fn plate_room(height: Option<f32>) -> f32 {
    height.map_or(0.0, |height| height + PLATE_GAP)
}

/// How much of this room an upright window's stage has a use for.
pub fn height_in(room: Vec2, rules: Rules, plates: Option<&[NamePlate; 2]>) -> f32 {
    let places = Places::compact(Rect::from_min_size(pos2(0.0, 0.0), room), rules, plates, WORDS_HEIGHT);
    // A little air under the board, where there is any to spare.
    room.y - (places.board.height() - Board::height_at(rules, places.board.width()) - 2.0 * EDGE).max(0.0)
}

/// Says where the words go in a sideways window, whose board leaves no room over it.
pub fn put_words_in(ui: &Ui, place: Rect) {
    ui.data_mut(|data| data.insert_temp(words_place(), place));
}

fn words_place() -> Id {
    Id::unique("the stage's words")
}

/// Fills the rest of `ui`. The scene's words give way to whatever the board has to say of the move being entered.
pub fn show(ui: &mut Ui, board: &mut Board, scene: &Scene, look: &Look) -> StageResponse {
    let (area, screen) = (ui.max_rect(), Screen::of(ui));
    let places = match screen.shape {
        Shape::Wide => Places::wide(area, scene, screen),
        Shape::Upright => Places::compact(area, scene.rules, scene.plates.as_ref(), WORDS_HEIGHT),
        Shape::Sideways => Places::compact(area, scene.rules, scene.plates.as_ref(), 0.0),
    };
    let mut space = places.board;
    if scene.bar.is_some() {
        space.min.x += BAR_ROOM;
    }
    announce(ui, "last move", &scene.spoken);
    let response = board.show(ui, space, scene, look);
    let mut asks_for_players = false;
    if let Some((plates, plate_height)) = scene.plates.as_ref().zip(places.plate) {
        let inset = if screen.is_compact() { 12.0 } else { 0.0 };
        let width = response.rect.width().max(LEAST_PLATE_WIDTH).min(space.width()) - inset;
        let reach = (response.rect.height() + plate_height) / 2.0 + PLATE_GAP;
        let near = response.near_side.unwrap_or(scene.facing);
        for (side, down) in [(!near, -reach), (near, reach)] {
            let strip = Rect::from_center_size(response.rect.center() + vec2(0.0, down), vec2(width, plate_height));
            let plate = &plates[side as usize];
            let is_turned = side != near && plate.is_opposite.unwrap_or(screen.is_touched);
            asks_for_players |= turned(ui, is_turned.then(|| strip.center()), || {
                plate::show(ui, strip, plate, scene.rules.game(), side)
            });
        }
    }
    if let Some(bar) = scene.bar {
        let rect =
            Rect::from_min_size(response.rect.min - vec2(BAR_ROOM, 0.0), vec2(BAR_ROOM - 9.0, response.rect.height()));
        let bottom = if look.flipped { !scene.facing } else { scene.facing };
        analysis::bar(ui, rect, bar, bottom, scene.names.of(scene.rules.game(), bottom));
    }

    let middle = pos2(space.center().x, response.rect.top() - plate_room(places.plate) - places.words / 2.0);
    let band = match screen.shape {
        Shape::Wide => {
            let demo_width = scene.demo.map(|_| response.rect.width().max(DEMO_WIDTH).min(space.width()));
            Rect::from_center_size(middle, vec2(demo_width.unwrap_or(space.width()), 2.4 * places.title_size))
        }
        Shape::Upright => area.with_max_y(area.top() + WORDS_HEIGHT).shrink2(vec2(6.0, 0.0)),
        Shape::Sideways => ui.data(|data| data.get_temp(words_place())).unwrap_or(area).shrink2(vec2(6.0, 0.0)),
    };
    let over = &mut ui.new_child(UiBuilder::new().max_rect(band));
    over.set_clip_rect(ui.content_rect());
    let side = screen.target(BUTTON);
    let steering = scene
        .demo
        .and_then(|steps| demo_buttons(over, Rect::from_center_size(band.center(), vec2(band.width(), side)), steps));
    let place = match scene.demo {
        None => band,
        Some(_) if screen.is_compact() => {
            band.with_min_x(band.left() + side + 2.0).with_max_x(band.right() - 2.0 * side - 9.0)
        }
        Some(_) => band.shrink2(vec2(2.0 * side + 8.0, 0.0)),
    };
    words(over, place, board, scene, places.title_size);
    StageResponse { board: response, asks_for_players, steering }
}

fn words(ui: &mut Ui, mut place: Rect, board: &Board, scene: &Scene, title_size: f32) {
    let (palette, status) = (Palette::of(ui), &scene.status);
    let (detail, is_complaint) = board.prompt().unwrap_or((status.detail.clone(), false));
    let colour = if is_complaint { palette.warning } else { palette.quiet_text };
    let (mut title_size, size) = (title_size, (0.7 * title_size).max(13.0).round());
    let mut lower = Label::new(RichText::new(&detail).size(size).color(colour)).truncate();
    if Screen::of(ui).is_compact() {
        // With no tooltip to give the rest, the detail may take two rows, and the title then makes room.
        let mut job = LayoutJob::simple(detail.clone(), FontId::proportional(size), colour, place.width());
        (job.wrap.max_rows, job.halign) = (2, Align::Center);
        job.sections.iter_mut().for_each(|section| section.format.line_height = Some(size + 2.0));
        let galley = ui.painter().layout_job(job);
        if galley.rows.len() > 1 || scene.demo.is_some() {
            title_size -= 2.0;
        }
        let below = if detail.is_empty() { 0.0 } else { galley.size().y };
        place.min.y += ((place.height() - 1.4 * title_size - below) / 2.0 - 1.0).max(0.0).round();
        lower = Label::new(galley);
    }
    let mut lines = ui.new_child(UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center)));
    lines.spacing_mut().item_spacing.y = 0.0;
    let title = lines.add(Label::new(RichText::new(&status.headline).font(bold_font(title_size))).truncate());
    if let Some(side) = status.side {
        token(ui, title.rect.left_center() + vec2(-0.85 * title_size, 0.5), 0.34 * title_size, side);
    }
    lines.add(lower);
    announce(ui, "status", &format!("{}. {detail}", status.headline.trim_end_matches(['!', '…'])));
}

/// The way out at the left of the words, and the two steps at their right.
fn demo_buttons(ui: &Ui, band: Rect, steps: DemoSteps) -> Option<Steering> {
    let at = |left: f32| Rect::from_min_size(pos2(left, band.top()), Vec2::splat(band.height()));
    let forward = at(band.right() - band.height());
    if steps.has_later {
        ui.painter().rect_stroke(forward, CORNER, Stroke::new(2.0, Palette::of(ui).accent), StrokeKind::Outside);
    }
    let buttons = [
        (Icon::Close, "Leave the line", at(band.left()), true, Steering::End),
        (
            Icon::Back,
            "Previous move of the line",
            at(band.right() - 2.0 * band.height() - 6.0),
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
