//! The explorer's panel: the moves that were played in the position, and then the games that reach it.

use app::common::score_line;
use app::study::{ExploredMove, Explorer, GameList, OpenFile, Source, StudiedGame, year_in};
use egui::{Align2, Color32, FontId, Label, Rect, RichText, ScrollArea, Stroke, StrokeKind, Ui, vec2};
use record::Tally;
use rules::Side;

use crate::kit::long_text::excerpt;
use crate::kit::scroll;
use crate::kit::table::{cells, row_width};
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{note, row, row_height, segmented, side_colour, table_head, well};
use crate::panels::analysis::score_text;
use crate::panels::command::{Command, Commands};

/// Each column's share of the width, and its name.
type Columns = [(f32, &'static str); 4];

/// What the well and the names of the columns take of the height.
const AROUND_THE_LIST: f32 = 30.0;
const DRAW_COLOUR: Color32 = Color32::from_rgb(160, 152, 140);

pub fn show(
    ui: &mut Ui,
    explorer: &mut Explorer,
    file: &OpenFile,
    game: &mut StudiedGame,
    height: f32,
    commands: &mut Commands,
) {
    let top = ui.cursor().top();
    if file.list().is_some() {
        let sources = [(Source::Collection, "Open file"), (Source::MyGames, "My games")];
        let chosen = segmented(ui, ui.available_width(), explorer.source(file), &sources);
        chosen.into_iter().for_each(|source| explorer.set_source(source));
    }
    let (height, mut played) = (height - (ui.cursor().top() - top) - AROUND_THE_LIST, None);
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = explorer.exploration().map_or(0, |found| found.moves.len() + 1 + found.games.len());
        let width = row_width(ui, rows, height);
        let columns = columns(width, explorer.exploration().map_or(&[], |found| &found.moves));
        ui.allocate_ui(vec2(width, 0.0), |ui| table_head(ui, &columns));
        let place = (explorer.source(file) as u8, *game.history().position());
        let area =
            ScrollArea::vertical().id_salt(place).auto_shrink(false).max_height(height).min_scrolled_height(height);
        let Some(found) = explorer.exploration() else {
            scroll::part(ui, area, |ui| ui.vertical_centered(|ui| note(ui, "Going through the games…")));
            return;
        };
        let list = file.list().filter(|_| explorer.source(file) == Source::Collection);
        scroll::rows(ui, area, row_height(ui), rows, |ui, visible| {
            for line in visible {
                match line.checked_sub(found.moves.len()) {
                    None => {
                        played =
                            played.or(explored(ui, game, columns, found.moves[line]).then_some(found.moves[line].step))
                    }
                    Some(0) => count_of_games(ui, list, found.games.len()),
                    Some(place) => game_row(ui, explorer, file, found.games[place - 1], commands),
                }
            }
        });
    });
    played.into_iter().for_each(|played| game.look_at(&[played]));
}

/// The bar takes what the words leave.
fn columns(width: f32, moves: &[ExploredMove]) -> Columns {
    let letters = moves.iter().map(|found| found.step.to_string().len()).max().unwrap_or(0);
    let has_book = moves.iter().any(|found| found.book.is_some());
    let widths = [(8.6 * letters as f32 + 6.0).clamp(48.0, 90.0), 45.0, if has_book { 44.0 } else { 0.0 }];
    let [step, games, book] = widths.map(|column| column / (width - 8.0));
    let bar = 1.0 - step - games - book;
    let legend = if bar * (width - 8.0) < 66.0 { "Results" } else { "1-0  ½  0-1" };
    [(step, "Move"), (games, "Games"), (bar, legend), (book, if has_book { "Book" } else { "" })]
}

/// Says whether it was clicked.
fn explored(
    ui: &mut Ui,
    game: &StudiedGame,
    columns: Columns,
    ExploredMove { step, tally, book }: ExploredMove,
) -> bool {
    let count = if tally.games > 0 { tally.games.to_string() } else { String::new() };
    let score = RichText::new(book.map(score_text).unwrap_or_default()).size(13.0).color(Palette::of(ui).accent);
    let texts = [bold(step.to_string()), count.into(), "".into(), score];
    let response = row(ui, false, &cells(columns, texts));
    let inner = response.rect.with_min_x(response.rect.left() + 8.0);
    let left = inner.left() + (columns[0].0 + columns[1].0) * inner.width();
    let size = vec2(columns[2].0 * inner.width() - 6.0, 14.0);
    results_bar(ui, Rect::from_min_size(egui::pos2(left, inner.center().y - size.y / 2.0), size), tally);

    let ([dark, draws, pale], [dark_name, pale_name]) = (tally.results(), Side::BOTH.map(|side| game.side_name(side)));
    let told = match tally.games {
        0 => "A move of the opening book, which none of these games plays.".to_owned(),
        _ if draws == 0 => format!("{dark_name} won {dark}, and {pale_name} won {pale}."),
        _ => format!("{dark_name} won {dark} and {pale_name} won {pale}, with {draws} drawn."),
    };
    let mover = game.side_name(game.history().position().turn());
    let told =
        book.iter().fold(told, |told, book| format!("{told}\nThe book scores it {} for {mover}.", score_text(*book)));
    ui.accesskit_node_builder(response.id, |node| node.set_description(&*told));
    response.on_hover_text(told).clicked()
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

fn count_of_games(ui: &mut Ui, list: Option<&GameList>, count: usize) {
    let name = list.map_or("My games", GameList::name);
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

fn game_row(ui: &mut Ui, explorer: &Explorer, file: &OpenFile, place: usize, commands: &mut Commands) {
    let listed = file.list().filter(|_| explorer.source(file) == Source::Collection);
    let (name, details, result) = match (listed.and_then(|list| list.games().summary(place)), explorer.my_game(place)) {
        (Some(game), _) => {
            let players = [game.dark, game.pale].map(excerpt);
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
    let cells = [(0.82, RichText::new(name).size(13.0)), (0.18, RichText::new(score_line(result)).size(13.0))];
    let is_open = listed.is_some() && file.listed() == Some(place);
    if row(ui, is_open, &cells).on_hover_text(whole.trim()).clicked() {
        commands.extend(explorer.open(file, place).map(|opened| Command::StudyOpened(Box::new(opened))));
    }
}
