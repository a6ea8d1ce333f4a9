//! The explorer's panel: the moves that were played in the position, and then the games that reach it.

use app::common::{score_line, sides_in_turn};
use app::study::{ExploredMove, PreparedMove, Source, StudiedGame, Study};
use egui::{
    Align2, Color32, FontId, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use record::{Tally, year_in};
use rules::Side;

use super::lines::{stars, take_star};
use crate::kit::long_text::excerpt;
use crate::kit::screen::Screen;
use crate::kit::scroll;
use crate::kit::table::{cells, row_width};
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{highlight, note, row, row_height, segmented, side_colour, table_head, token, well};
use crate::panels::analysis::score_text;
use crate::panels::command::{Command, Commands};

/// Each column's share of the width, and its name.
type Columns = [(f32, &'static str); 4];

/// What the well and the names of the columns take of the height.
const AROUND_THE_LIST: f32 = 30.0;
const DRAW_COLOUR: Color32 = Color32::from_rgb(160, 152, 140);

pub fn show(ui: &mut Ui, study: &mut Study, height: f32, commands: &mut Commands) {
    let top = ui.cursor().top();
    choose_source(ui, study);
    let (Study { explorer, game, .. }, stars) = (&*study, stars(study));
    let prepared = stars.iter().flat_map(|stars| &stars.moves).map(|prepared| prepared.step);
    let moves = explorer.exploration().map(|found| found.moves_and(prepared)).unwrap_or_default();
    let star_width = if stars.is_some() { row_height(ui) } else { 0.0 };
    let height = height - (ui.cursor().top() - top) - AROUND_THE_LIST;
    let (mut played, mut starred, mut changes_side) = (None, None, false);
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = explorer.exploration().map_or(0, |found| moves.len() + 1 + found.games.len());
        let width = row_width(ui, rows, height);
        let columns = columns(width, star_width, &moves);
        let head = ui.allocate_ui(vec2(width, 0.0), |ui| table_head(ui, &columns)).response.rect;
        if let Some(stars) = &stars {
            changes_side = side_of_stars(ui, head.with_min_x(head.right() - star_width), study, stars.side);
        }
        let place = (explorer.source() as u8, *game.history().position());
        let area =
            ScrollArea::vertical().id_salt(place).auto_shrink(false).max_height(height).min_scrolled_height(height);
        let Some(found) = explorer.exploration() else {
            scroll::part(ui, area, |ui| ui.vertical_centered(|ui| note(ui, "Going through the games…")));
            return;
        };
        scroll::rows(ui, area, row_height(ui), rows, |ui, visible| {
            for line in visible {
                match line.checked_sub(moves.len()) {
                    None => {
                        let step = moves[line].step;
                        let row =
                            explored(ui, game, columns, moves[line], stars.as_ref().and_then(|stars| stars.find(step)));
                        let corner = row.rect.with_min_x(row.rect.right() - star_width);
                        starred = starred.take().or(stars.as_ref().and_then(|stars| stars.button(ui, corner, &[step])));
                        played = played.or(row.clicked().then_some(step));
                    }
                    Some(0) => count_of_games(ui, study, found.games.len()),
                    Some(place) => game_row(ui, study, found.games[place - 1], commands),
                }
            }
        });
    });
    take_star(study, starred);
    played.into_iter().for_each(|played| study.game.look_at(&[played]));
    if changes_side {
        study.repertoire.side = !study.repertoire.side;
    }
}

fn choose_source(ui: &mut Ui, study: &mut Study) {
    let named = |source: &Source| match source {
        Source::Library => (*source, "Library"),
        Source::Collection => (*source, "This file"),
        Source::MyGames => (*source, "My games"),
    };
    let sources = Vec::from_iter(study.explorer.sources().iter().map(named));
    if sources.len() > 1 {
        let chosen = segmented(ui, ui.available_width(), study.explorer.source(), &sources);
        chosen.into_iter().for_each(|source| study.explorer.set_source(source));
    }
}

/// Over the stars, whose repertoire they are. Says whether the other side's was asked for.
fn side_of_stars(ui: &Ui, space: Rect, study: &Study, side: Side) -> bool {
    // The row is too low for a finger, which changes sides in the table of openings.
    let can_change = study.open_opening().is_none() && !Screen::of(ui).suits_fingers();
    let name = format!("Your repertoire as {}", study.game.side_name(side));
    let response =
        ui.interact(space, ui.scope_id().with("side"), if can_change { Sense::click() } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(if can_change { Role::Button } else { Role::Image }, true, &name));
    highlight(ui, &response, false);
    token(ui, space.center(), 5.5, side);
    response.on_hover_text(if can_change { format!("{name}. Click for the other side's.") } else { name }).clicked()
}

/// The bar takes what the words and the stars leave.
fn columns(width: f32, stars: f32, moves: &[ExploredMove]) -> Columns {
    let letters = moves.iter().map(|found| found.step.to_string().len()).max().unwrap_or(0);
    let digits = moves.first().map_or(0, |commonest| commonest.tally.games.to_string().len());
    let has_book = moves.iter().any(|found| found.book.is_some());
    let (step, games) = ((8.6 * letters as f32 + 6.0).clamp(48.0, 90.0), (8.2 * digits as f32 + 7.0).max(45.0));
    let [step, games, book, stars] =
        [step, games, if has_book { 44.0 } else { 0.0 }, (stars - 4.0).max(0.0)].map(|column| column / (width - 8.0));
    let bar = (1.0 - step - games - book - stars).max(0.0);
    let legend = if bar * (width - 8.0) >= 48.0 { "Results" } else { "" };
    [(step, "Move"), (games, "Games"), (bar, legend), (book, if has_book { "Book" } else { "" })]
}

fn explored(
    ui: &mut Ui,
    game: &StudiedGame,
    columns: Columns,
    ExploredMove { step, tally, book }: ExploredMove,
    prepared: Option<&PreparedMove>,
) -> egui::Response {
    let count = if tally.games > 0 { tally.games.to_string() } else { String::new() };
    let score = RichText::new(book.map(score_text).unwrap_or_default()).size(13.0).color(Palette::of(ui).accent);
    let texts = [bold(step.to_string()), count.into(), "".into(), score];
    let response = row(ui, false, &cells(columns, texts));
    let inner = response.rect.with_min_x(response.rect.left() + 8.0);
    let left = inner.left() + (columns[0].0 + columns[1].0) * inner.width();
    let size = vec2((columns[2].0 * inner.width() - 6.0).max(0.0), 14.0);
    results_bar(ui, Rect::from_min_size(egui::pos2(left, inner.center().y - size.y / 2.0), size), tally);

    let ([dark, draws, pale], [dark_name, pale_name]) = (tally.results(), Side::BOTH.map(|side| game.side_name(side)));
    let mover = game.side_name(game.history().position().turn());
    let told = [
        Some(match tally.games {
            0 if prepared.is_some() => "A move of your repertoire, which none of these games plays.".to_owned(),
            0 => "A move of the opening book, which none of these games plays.".to_owned(),
            _ if draws == 0 => format!("{dark_name} won {dark}, and {pale_name} won {pale}."),
            _ => format!("{dark_name} won {dark} and {pale_name} won {pale}, with {draws} drawn."),
        }),
        book.map(|book| format!("The book scores it {} for {mover}.", score_text(book))),
        prepared
            .and_then(|prepared| prepared.better)
            .map(|better| format!("The engine finds that it loses. {better} holds.")),
        prepared
            .filter(|prepared| !prepared.note.is_empty())
            .map(|prepared| format!("Your note: {}", excerpt(prepared.note))),
    ];
    let told = Vec::from_iter(told.into_iter().flatten()).join("\n");
    ui.accesskit_node_builder(response.id, |node| node.set_description(&*told));
    response.on_hover_text(told)
}

/// Dark's wins from the left, then the draws, then Pale's wins. Games with no result have no part in it.
fn results_bar(ui: &Ui, bar: Rect, tally: Tally) {
    const ROOM_FOR_A_NUMBER: f32 = 26.0;
    let (total, mut left) = (tally.results().iter().sum::<usize>(), bar.left());
    if total == 0 {
        return;
    }
    let (dark, pale) = (side_colour(Side::Dark), side_colour(Side::Pale));
    for (count, (fill, ink)) in tally.results().into_iter().zip([(dark, pale), (DRAW_COLOUR, dark), (pale, dark)]) {
        let share = count as f32 / total as f32;
        let part = Rect::from_x_y_ranges(left..=left + share * bar.width(), bar.y_range());
        ui.painter().with_clip_rect(part).rect_filled(bar, 3, fill);
        if part.width() >= ROOM_FOR_A_NUMBER {
            let percent = format!("{:.0}%", 100.0 * share);
            ui.painter().text(part.center(), Align2::CENTER_CENTER, percent, FontId::proportional(10.0), ink);
        }
        left = part.right();
    }
    ui.painter().rect_stroke(bar, 3, Stroke::new(1.0, DRAW_COLOUR), StrokeKind::Inside);
}

fn count_of_games(ui: &mut Ui, study: &Study, count: usize) {
    let name = match (study.explorer.source(), study.file.list()) {
        (Source::Library, _) if study.library.is_reading() => "the library so far",
        (Source::Library, _) => "the library",
        (Source::Collection, Some(list)) => list.name(),
        _ => "My games",
    };
    let text = match count {
        0 => format!("None in {name}"),
        _ => format!("{count} in {name}"),
    };
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), row_height(ui)));
    ui.painter().hline(line.shrink(6.0).x_range(), line.top() + 4.0, Stroke::new(1.0, Palette::of(ui).line));
    let mut words = ui.new_child(
        egui::UiBuilder::new().max_rect(Rect::from_min_max(line.left_bottom() + vec2(8.0, -18.0), line.max)),
    );
    words.add(Label::new(RichText::new(text).small().weak()).truncate());
}

fn game_row(ui: &mut Ui, Study { explorer, file, game, .. }: &Study, place: usize, commands: &mut Commands) {
    let kind = game.record().game();
    let listed = explorer.exploration().and_then(|found| found.summary(place));
    let (name, details, result) = match (listed, explorer.my_game(place)) {
        (Some(game), _) => {
            let players = sides_in_turn(kind).map(|side| excerpt([game.dark, game.pale][side as usize]));
            let name = if players == ["", ""] { format!("Game {}", place + 1) } else { players.join(" – ") };
            let year = year_in(game.date).or(year_in(game.event));
            let name = year.into_iter().fold(name, |name, year| format!("{year} {name}"));
            (name, format!("{} {}", excerpt(game.event), excerpt(game.date)), game.result)
        }
        (None, Some(kept)) => {
            let game = kept.summary();
            let rival = game.players.opponent().map_or("Two people".to_owned(), |opponent| opponent.to_string());
            (format!("{}, {rival}", game.id.date()), String::new(), game.result())
        }
        (None, None) => return,
    };
    let whole = format!("{name}\n{details}");
    let cells = [(0.82, RichText::new(name).size(13.0)), (0.18, RichText::new(score_line(kind, result)).size(13.0))];
    let is_open = explorer.source() == Source::Collection && file.listed() == Some(place);
    if row(ui, is_open, &cells).on_hover_text(whole.trim()).clicked() {
        commands.extend(explorer.open(file, place).map(|opened| Command::StudyOpened(Box::new(opened))));
    }
}
