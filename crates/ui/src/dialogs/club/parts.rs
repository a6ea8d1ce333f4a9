//! What the club's places are built from.

use app::club::Class;
use club::LONGEST_TITLE;
use egui::{Button, Checkbox, Label, RichText, ScrollArea, TextWrapMode, Ui, UiBuilder, vec2};
use rules::Rules;
use store::settings::Settings;

use crate::kit::icon::Icon;
use crate::kit::screen::{FINGER, Screen};
use crate::kit::scroll;
use crate::kit::sheet::list_height;
use crate::kit::theme::bold;
use crate::kit::widgets::{button_height, button_in, caption, choice, equal_parts, link, primary, text_field, well};
use crate::panels::boards;
use crate::panels::matchup::games;

const NARROWEST_FOR_COLUMNS: f32 = 540.0;
const NAME_WIDTH: f32 = 150.0;

/// A title with the way back. Says whether that was clicked.
pub fn heading(ui: &mut Ui, title: &str, subtitle: &str) -> bool {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), FINGER));
    let (corner, words) = row.split_left_right_at_x(row.left() + Screen::of(ui).target(34.0));
    let top = words.top() + if subtitle.is_empty() { 11.0 } else { 2.0 };
    let mut lines = ui.new_child(UiBuilder::new().max_rect(words.with_min_y(top).translate(vec2(4.0, 0.0))));
    lines.spacing_mut().item_spacing.y = 0.0;
    for text in [bold(title).size(16.0), RichText::new(subtitle).small().weak()] {
        lines.add(Label::new(text).truncate());
    }
    Icon::Back.button_in(ui, corner, "Back", true, false)
}

/// Notes where the places begin, for [`room_left`].
pub fn mark_top(ui: &Ui) {
    let top = ui.cursor().top();
    ui.data_mut(|data| data.insert_temp(top_id(), top));
}

fn top_id() -> egui::Id {
    egui::Id::unique("the club's top")
}

/// What is left for a place's contents above so many rows of buttons, if the sheet is to keep one height.
pub fn room_left(ui: &Ui, rows_below: u8) -> f32 {
    let top: f32 = ui.data(|data| data.get_temp(top_id())).unwrap_or_default();
    let below = f32::from(rows_below) * (button_height(ui) + ui.spacing().item_spacing.y);
    (list_height(ui, 0.0) - (ui.cursor().top() - top) - below).max(60.0)
}

/// The part of a place that scrolls.
pub fn body(ui: &mut Ui, rows_below: u8, contents: impl FnOnce(&mut Ui)) {
    let height = room_left(ui, rows_below);
    let area = ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
    scroll::part(ui, area, contents);
}

/// A place's buttons, each with whether it is enabled. Returns the index of the one that was clicked. The one at the
/// index `main` stands out.
pub fn foot<const N: usize>(ui: &mut Ui, buttons: [(&str, bool); N], main: Option<usize>) -> Option<usize> {
    scroll::pinned(ui, |ui| {
        let mut clicked = None;
        for (index, (space, (name, is_enabled))) in equal_parts::<N>(ui).into_iter().zip(buttons).enumerate() {
            let button = if main == Some(index) && is_enabled { primary(ui, name) } else { Button::new(name) };
            clicked = clicked.or(button_in(ui, space, is_enabled, button).then_some(index));
        }
        clicked
    })
}

/// A form's two halves, side by side where there is room. `half` is told whether it is the first.
pub fn halves(ui: &mut Ui, mut half: impl FnMut(&mut Ui, bool)) {
    if ui.available_width() < NARROWEST_FOR_COLUMNS {
        return [true, false].into_iter().for_each(|is_first| half(ui, is_first));
    }
    ui.scope(|ui| {
        let usual = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 24.0);
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, is_first) in columns.iter_mut().zip([true, false]) {
                ui.spacing_mut().item_spacing.x = usual;
                ui.vertical(|ui| half(ui, is_first));
            }
        });
    });
}

pub fn title_field(ui: &mut Ui, title: &mut String) {
    caption(ui, "Title");
    ui.add(text_field(title).char_limit(LONGEST_TITLE)).accessible_name("Title");
}

/// The game, and its board if it has a choice of them.
pub fn rules_field(ui: &mut Ui, rules: &mut Rules, settings: &Settings) {
    let mut game = rules.game();
    choice(ui, "Game", &mut game, &games(settings.checkers()));
    if game != rules.game() {
        *rules = if game == settings.checkers() { settings.matchup(game).rules } else { game.standard_rules() };
    }
    if let Rules::Konane { size, .. } = rules {
        boards::show(ui, size);
    }
}

/// Whoever has no name is usually the teacher.
pub fn pupils(class: Option<&Class>) -> Vec<String> {
    let members = class.into_iter().flat_map(|class| &class.members);
    members.filter(|member| member.has_name).map(|member| member.name.clone()).collect()
}

/// The class, and then any of `others` who are not in it.
pub fn everyone<'a>(class: Option<&'a Class>, others: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
    let mut names = Vec::from_iter(class.into_iter().flat_map(|class| &class.members).map(|member| &member.name));
    for other in others {
        if !names.iter().any(|name| club::names::is_same(name, other)) {
            names.push(other);
        }
    }
    names
}

/// A box to tick for each name. Returns the names that have just been ticked, or with `false` unticked.
pub fn tick_names(
    ui: &mut Ui,
    names: &[&String],
    has_shortcuts: bool,
    is_ticked: impl Fn(&str) -> bool,
) -> Option<(Vec<String>, bool)> {
    let mut change = None;
    well(ui).inner_margin(8).show(ui, |ui| {
        let across = ((ui.available_width() / NAME_WIDTH) as usize).max(1);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.columns(across, |columns| {
            for (ui, names) in columns.iter_mut().zip(names.chunks(names.len().div_ceil(across).max(1))) {
                for name in names {
                    let mut is_on = is_ticked(name);
                    if ui.add(Checkbox::new(&mut is_on, name.as_str())).changed() {
                        change = Some((vec![name.to_string()], is_on));
                    }
                }
            }
        });
    });
    if has_shortcuts {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            for (word, is_on) in [("Everyone", true), ("Nobody", false)] {
                if link(ui, word, word) {
                    change = Some((names.iter().map(ToString::to_string).collect(), is_on));
                }
            }
        });
    }
    change
}

/// A form's choice among the class.
pub fn choose_names(ui: &mut Ui, title: &str, class: Option<&Class>, chosen: &mut Vec<String>) {
    caption(ui, &format!("{title}: {}", chosen.len()));
    let is_chosen = |name: &str| chosen.iter().any(|other| other == name);
    if let Some((names, is_on)) = tick_names(ui, &everyone(class, [].iter()), true, is_chosen) {
        chosen.retain(|name| !names.contains(name));
        chosen.extend(names.into_iter().filter(|_| is_on));
    }
}
