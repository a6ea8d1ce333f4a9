//! The fields that search a collection: by player, event and result, and by position or ending.

use app::common::{RESULTS, result_text};
use app::study::GameList;
use egui::{DragValue, Ui};
use record::{GameResult, Sought, Target};
use rules::material::Force;
use rules::{GameKind, Material, Position, Side, SideNames};

use crate::kit::screen::{Screen, Shape};
use crate::kit::sheet::{enter_pressed, has_keyboard};
use crate::kit::widgets::{drop_down, explain, text_field};

/// Says whether Enter asked for the first game found.
pub fn show(ui: &mut Ui, list: &mut GameList, board: &Position, names: SideNames) -> bool {
    let (mut search, mut sought, kind, mut opens_first) = (list.search().clone(), list.sought(), list.kind(), false);
    let screen = Screen::of(ui);
    let mut words = |player: &mut Ui, event: &mut Ui| {
        let field = player.add(text_field(&mut search.player).hint_text("Player")).accessible_name("Player");
        let other = event.add(text_field(&mut search.event).hint_text("Event")).accessible_name("Event");
        opens_first = (field.lost_focus() || other.lost_focus()) && enter_pressed(player);
        // On a touch screen that would bring up a keyboard, over the list.
        if has_keyboard(player) && !screen.is_touched {
            field.request_focus();
        }
    };
    let mut lists = |result: &mut Ui, position: &mut Ui| {
        let name = |wanted: Option<GameResult>| {
            wanted.map_or("Any result".into(), |wanted| names.reword(&result_text(kind, wanted)))
        };
        drop_down(result, "Result", &name(search.result), |ui| {
            for choice in [None].into_iter().chain(RESULTS.map(Some)) {
                ui.selectable_value(&mut search.result, choice, name(choice));
            }
        });
        choose_target(position, &mut sought, board, kind);
    };
    if screen.shape == Shape::Upright {
        ui.columns_const(|[player, event]| words(player, event));
        ui.columns_const(|[result, position]| lists(result, position));
    } else {
        ui.columns_const(|[player, event, result, position]| {
            words(player, event);
            lists(result, position);
        });
    }
    if let Some(Sought { target, either_colour }) = &mut sought {
        let layout = if screen.suits_fingers() { Ui::vertical } else { Ui::horizontal };
        layout(ui, |ui: &mut Ui| {
            match target {
                Target::Position(position) => {
                    _ = ui.weak(position_text(position, board)).on_hover_text(position.to_string())
                }
                Target::Ending(material) => counts(ui, material, names),
            }
            let reversed = ui.checkbox(either_colour, "Or reversed");
            explain(ui, reversed, "Also find it with the colours reversed.");
        });
    }
    list.set_search(search, sought);
    opens_first
}

fn choose_target(ui: &mut Ui, sought: &mut Option<Sought>, board: &Position, kind: GameKind) {
    let name = |target: Option<Target>| match target {
        None => "Any position",
        Some(Target::Position(_)) => "This position",
        Some(Target::Ending(_)) => "An ending",
    };
    let (present, either_colour) =
        (sought.map(|sought| sought.target), sought.is_some_and(|sought| sought.either_colour));
    drop_down(ui, "Position", name(present), |ui| {
        for target in [None, Some(Target::Position(*board)), Some(Target::Ending(first_ending(board, kind)))] {
            if ui.selectable_label(name(target) == name(present), name(target)).clicked() {
                *sought = target.map(|target| Sought { target, either_colour });
            }
        }
    });
}

/// The board's material, once that is an ending's.
fn first_ending(board: &Position, game: GameKind) -> Material {
    let is_ending =
        board.game() == game && 2 * board.pieces().count() <= Position::start(board.rules()).pieces().count();
    let men = if game.features().material_counts { 3 } else { 12 };
    if is_ending { board.material() } else { Material { game, forces: [Force { men, kings: 0 }; 2] } }
}

/// The search keeps its position while the games that it found are looked at.
fn position_text(position: &Position, board: &Position) -> &'static str {
    if position == board {
        "Games that reach the position on the board."
    } else {
        "Games that reach the position chosen earlier."
    }
}

fn counts(ui: &mut Ui, material: &mut Material, names: SideNames) {
    let game = material.game;
    ui.spacing_mut().item_spacing.x = 5.0;
    for (side, force) in Side::BOTH.into_iter().zip(&mut material.forces) {
        let name = names.of(game, side);
        let fields = match game.features().has_kings {
            true => vec![(&mut force.men, ["man", "men"], 12), (&mut force.kings, ["king", "kings"], 12)],
            false => vec![(&mut force.men, ["stone", "stones"], 200)],
        };
        let row = |ui: &mut Ui| {
            ui.weak(name);
            for (count, [piece, pieces], most) in fields {
                let unit = format!(" {}", if *count == 1 { piece } else { pieces });
                let field = DragValue::new(count).range(0..=most).speed(0.05).suffix(unit);
                ui.add(field).accessible_name(format!("{name}'s {pieces}"));
            }
            ui.add_space(6.0);
        };
        ui.horizontal(row);
    }
}
