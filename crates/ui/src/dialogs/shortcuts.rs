//! The list of keyboard shortcuts.

use egui::{Grid, ScrollArea, Ui};

use crate::kit::scroll;
use crate::kit::sheet::list_height;
use crate::panels::command::Command;

const BOARD_KEYS: [(&str, &str); 7] = [
    ("Move over the board", "Arrow keys (in Study, Tab to it first)"),
    ("Pick a piece, or where it goes", "Enter or Space"),
    ("Type a move", "22-18 or d5, then Enter"),
    ("Put the piece back", "Esc"),
    ("Study: step back or forward", "Left, Right"),
    ("Study: go to the start or the end", "Home, End"),
    ("Study: go to another variation", "Up, Down"),
];

pub fn show(ui: &mut Ui) {
    let commands = Command::WITH_SHORTCUTS.into_iter().filter(|command| command.is_offered(ui));
    let mut commands: Vec<_> =
        commands.map(|command| (command.name().trim_end_matches('…'), command.keys(ui))).collect();
    commands.retain(|(_, keys)| !keys.is_empty());
    commands.sort();
    scroll::part(ui, ScrollArea::vertical().max_height(list_height(ui, 0.0)).auto_shrink([false, true]), |ui| {
        let widest = if scroll::is_on_page(ui) { (ui.available_width() - 24.0) / 2.0 } else { f32::INFINITY };
        Grid::new("shortcuts").min_row_height(18.0).max_col_width(widest).spacing([24.0, 5.0]).show(ui, |ui| {
            for (action, keys) in BOARD_KEYS.map(|(action, keys)| (action, keys.to_owned())).into_iter().chain(commands)
            {
                ui.label(action);
                ui.weak(keys);
                ui.end_row();
            }
        });
    });
}
