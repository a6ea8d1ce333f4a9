//! The menus, the three modes, the two games and the way to the settings.

use app::{Mode, Session};
use egui::{Align, Align2, Color32, Layout, MenuBar, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use super::menus::{self, MODES};
use crate::kit::icon::Icon;
use crate::kit::popup;
use crate::kit::screen::{FINGER, Screen};
use crate::kit::theme::{Palette, ROW_HEIGHT, bold_font};
use crate::kit::widgets::{highlight, list_button, segmented, segmented_in};
use crate::panels::command::{Command, Commands};
use crate::panels::portrait::Portrait;

const MODES_WIDTHS: std::ops::RangeInclusive<f32> = 180.0..=246.0;
const NAME_WIDTHS: std::ops::RangeInclusive<f32> = 110.0..=160.0;
const NARROWEST_GAME: f32 = 104.0;
const TITLE_SIZE: f32 = 16.0;

/// `side_width` is that of the side panel's contents, which the right end of the bar lines up with. Says whether it had
/// room for the player's name.
pub fn wide(ui: &mut Ui, session: &Session, commands: &mut Commands, side_width: f32) -> bool {
    let mut has_room = false;
    let (bar, screen) = (ui.max_rect(), Screen::of(ui));
    ui.spacing_mut().interact_size.y = screen.target(ROW_HEIGHT + 2.0);
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = if screen.suits_fingers() { 12.0 } else { 7.0 };
        menus::buttons(ui, session, commands);

        let width = (0.26 * bar.width()).clamp(*MODES_WIDTHS.start(), *MODES_WIDTHS.end()).round();
        let over_the_board = (bar.right() - side_width - 16.0 - width) / 2.0;
        ui.add_space((over_the_board - ui.cursor().left()).max(8.0).round());
        commands.extend(segmented(ui, width, session.mode(), &modes()).map(Command::Show));

        ui.allocate_ui_with_layout(ui.available_size_before_wrap(), Layout::left_to_right(Align::Center), |ui| {
            let spare = (ui.available_width() - side_width).max(0.0);
            has_room = spare >= NAME_WIDTHS.start() + 32.0;
            match name_in_use(session).filter(|_| has_room) {
                Some(name) => {
                    let width = (spare - 32.0).min(*NAME_WIDTHS.end());
                    ui.add_space(spare - width - 16.0);
                    player(ui, name, width, commands);
                    ui.add_space(16.0);
                }
                None => ui.add_space(spare),
            }
            let (shown, width) = (session.shown_history().position().game(), side_width - screen.target(ROW_HEIGHT));
            commands.extend(segmented(ui, width - 6.0, shown, &menus::games(session)).map(Command::SetGame));
            ui.add_space(6.0);
            if Icon::Sliders.button(ui, Command::Settings.name()) {
                commands.ask(Command::Settings);
            }
        });
    });
    has_room
}

/// The present player's name, once there is more than one.
pub fn name_in_use(session: &Session) -> Option<&str> {
    session.player_list.as_ref().filter(|players| players.all().count() > 1)?.title()
}

fn player(ui: &mut Ui, name: &str, width: f32, commands: &mut Commands) {
    let button = list_button(ui, "Playing as", name, width, 24.0);
    Portrait { painter: ui.painter(), centre: button.rect.left_center() + vec2(16.0, 0.0), radius: 10.0 }.of_person();
    commands.extend(button.clicked().then_some(Command::Players));
}

/// A phone's bar: the game where there is room for it, the modes, and one button for all the menus.
pub fn compact(ui: &mut Ui, session: &Session, commands: &mut Commands) {
    let (_, bar) = ui.allocate_space(vec2(ui.available_width(), FINGER));
    let (mut room, corner) = bar.split_left_right_at_x(bar.right() - FINGER);
    let title = session.shown_history().position().game().title().to_owned();
    let title = ui.painter().layout_no_wrap(title, bold_font(TITLE_SIZE), Color32::PLACEHOLDER);
    let game_width = (title.size().x + 26.0).ceil().max(NARROWEST_GAME);
    if room.width() >= game_width + MODES_WIDTHS.start() {
        game(ui, Rect::from_min_size(bar.min, vec2(game_width, FINGER)), session, commands);
        room.min.x += game_width;
    }
    let room = room.with_min_x(room.left() + 8.0).with_max_x(room.right() - 2.0);
    let size = vec2(room.width().min(*MODES_WIDTHS.end()), FINGER);
    let centred = Rect::from_center_size(bar.center(), size);
    let track =
        centred.translate(Vec2::X * (centred.left().min(room.right() - size.x).max(room.left()) - centred.left()));
    commands.extend(segmented_in(ui, track, session.mode(), &modes()).map(Command::Show));
    menus::sheet(&Icon::Menu.interact(ui, corner, "Menu", true, false), session, commands);
}

fn modes() -> [(Mode, &'static str); 3] {
    MODES.map(|mode| (mode, Command::Show(mode).name()))
}

/// The game's name as the window's title, which opens the list of games.
fn game(ui: &Ui, space: Rect, session: &Session, commands: &mut Commands) {
    let (shown, colour) = (session.shown_history().position().game(), Palette::of(ui).text);
    let button = ui.interact(space, ui.scope_id().with("game"), Sense::click());
    button.widget_info(|| WidgetInfo {
        current_text_value: Some(shown.title().into()),
        ..WidgetInfo::labeled(Role::ComboBox, true, "Game")
    });
    highlight(ui, &button, false);
    let start = space.left_center() + vec2(8.0, 0.0);
    let name = ui.painter().text(start, Align2::LEFT_CENTER, shown.title(), bold_font(TITLE_SIZE), colour);
    Icon::Down.paint(ui.painter(), name.right_center() + vec2(11.0, 1.0), colour);
    popup::menu(&button, "Game", |ui| {
        for (game, title) in menus::games(session) {
            if ui.selectable_label(game == shown, title).clicked() && game != shown {
                commands.ask(Command::SetGame(game));
            }
        }
    });
}
