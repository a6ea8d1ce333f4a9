//! The fields that search a list of games: by player, colour and result, by event and opening, and by position or ending.

use app::common::{RESULTS, result_text};
use app::study::{Catalogue, Column};
use egui::{DragValue, Ui};
use record::{Fared, GameResult, Search, Sought, Target};
use rules::material::Force;
use rules::{GameKind, Material, Position, Side, SideNames};

use crate::kit::screen::{Screen, Shape};
use crate::kit::sheet::{enter_pressed, has_keyboard};
use crate::kit::widgets::{drop_down, explain, text_field};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Player,
    Colour,
    Result,
    Event,
    Opening,
    Position,
}

/// Says whether Enter asked for the first game found.
pub fn show(ui: &mut Ui, list: &mut Catalogue, board: &Position, names: SideNames) -> bool {
    let (mut search, mut sought, kind, mut opens_first) = (list.search().clone(), list.sought(), list.kind(), false);
    let (screen, has_openings) =
        (Screen::of(ui), list.columns().contains(&Column::Opening) || !search.opening.is_empty());
    let mut words = |ui: &mut Ui, text: &mut String, name: &str, hint: &str| {
        let field = ui.add(text_field(text).hint_text(hint)).accessible_name(name);
        opens_first |= field.lost_focus() && enter_pressed(ui);
        field
    };
    let (mut fields, mut first) =
        (vec![Field::Player, Field::Event, Field::Opening, Field::Result, Field::Position, Field::Colour], None);
    // A colour means nothing until a player is named.
    fields.retain(|field| {
        (*field != Field::Opening || has_openings) && (*field != Field::Colour || !search.player.trim().is_empty())
    });
    let per_row = if screen.shape == Shape::Upright {
        2
    } else if has_openings {
        6
    } else {
        5
    };
    for (index, row) in fields.chunks(per_row).enumerate() {
        let in_row = |columns: &mut [Ui]| {
            for (ui, field) in columns.iter_mut().zip(row) {
                match field {
                    Field::Player => first = Some(words(ui, &mut search.player, "Player", "Player")),
                    Field::Event => _ = words(ui, &mut search.event, "Event", "Event"),
                    Field::Opening => _ = words(ui, &mut search.opening, "Opening", "Ballot or opening"),
                    Field::Colour => choose_colour(ui, &mut search.side, kind, names),
                    Field::Result => choose_result(ui, &mut search, kind, names),
                    Field::Position => choose_target(ui, &mut sought, board, kind),
                }
            }
        };
        ui.push_id(index, |ui| ui.columns(if per_row == 2 { 2 } else { row.len() }, in_row));
    }
    // On a touch screen that would bring up a keyboard, over the list.
    first.filter(|_| has_keyboard(ui) && !screen.is_touched).into_iter().for_each(|field| field.request_focus());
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

fn choose_colour(ui: &mut Ui, side: &mut Option<Side>, kind: GameKind, names: SideNames) {
    let name =
        |side: Option<Side>| side.map_or("Either colour".to_owned(), |side| format!("As {}", names.of(kind, side)));
    drop_down(ui, "Colour", &name(*side), |ui| {
        [None, Some(Side::Dark), Some(Side::Pale)]
            .into_iter()
            .for_each(|choice| _ = ui.selectable_value(side, choice, name(choice)));
    });
}

/// Once a player is named, the result can be theirs.
fn choose_result(ui: &mut Ui, search: &mut Search, kind: GameKind, names: SideNames) {
    let (player, fared) = search.player_and_fortune();
    let (player, present) = (player.to_owned(), (search.result, fared.filter(|_| !player.is_empty())));
    let name = |choice: (Option<GameResult>, Option<Fared>)| match choice {
        (_, Some(Fared::Won)) => format!("{player} won"),
        (_, Some(Fared::Lost)) => format!("{player} lost"),
        (_, Some(Fared::Drew)) => format!("{player} drew"),
        (Some(result), None) => names.reword(&result_text(kind, result)),
        (None, None) => "Any result".to_owned(),
    };
    drop_down(ui, "Result", &name(present), |ui| {
        let own = [Fared::Won, Fared::Lost].map(|fared| (None, Some(fared))).into_iter().filter(|_| !player.is_empty());
        for choice in [(None, None)].into_iter().chain(own).chain(RESULTS.map(|result| (Some(result), None))) {
            if ui.selectable_label(choice == present, name(choice)).clicked() {
                (search.player, (search.result, search.fared)) = (player.clone(), choice);
            }
        }
    });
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
    let men = if game.features().has_kings { 3 } else { 12 };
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
    let most = game.laws().map_or(200, |laws| laws.rows_of_men() * laws.side / 2);
    ui.spacing_mut().item_spacing.x = 5.0;
    for (side, force) in Side::BOTH.into_iter().zip(&mut material.forces) {
        let name = names.of(game, side);
        let fields = match game.features().has_kings {
            true => vec![(&mut force.men, ["man", "men"]), (&mut force.kings, ["king", "kings"])],
            false => vec![(&mut force.men, ["stone", "stones"])],
        };
        let row = |ui: &mut Ui| {
            ui.weak(name);
            for (count, [piece, pieces]) in fields {
                let unit = format!(" {}", if *count == 1 { piece } else { pieces });
                let field = DragValue::new(count).range(0..=most).speed(0.05).suffix(unit);
                ui.add(field).accessible_name(format!("{name}'s {pieces}"));
            }
            ui.add_space(6.0);
        };
        ui.horizontal(row);
    }
}
