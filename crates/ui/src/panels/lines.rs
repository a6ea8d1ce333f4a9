//! The lines that analysis has found: each move with its score, and under it the play expected.

use app::common::Search;
use app::study::telling_part;
use egui::{FontId, Rect, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use engine::Line;
use rules::{Move, SideNames};

use super::analysis::score_text;
use super::star::{Starred, Stars};
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::scroll;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{highlight, row, row_height, well};

const TEXT_HEIGHT: f32 = 17.0;
const MOST_TEXT_ROWS: f32 = 6.0;
/// What the well takes of the height.
const WELL_EDGES: f32 = 10.0;

/// What the player did with a line.
pub enum Pick {
    /// The line's first move was clicked.
    Play(Move),
    /// The last of these moves is being pointed at.
    Point(Vec<Move>),
    /// The last of these moves was clicked.
    Follow(Vec<Move>),
    /// The line is wanted as a variation.
    Keep(Line),
    Star(Starred),
}

/// Whose scores they are, and how far the search has got.
pub fn state_text(search: Option<&Search>, names: SideNames) -> String {
    let Some(search) = search else { return "Nothing to analyse now".to_owned() };
    let mover = names.of(search.position().game(), search.position().turn());
    match search.report() {
        None if search.is_running() => "Analysing…".to_owned(),
        None => "Stopped".to_owned(),
        Some(report) if report.lines.iter().all(|line| line.score.is_proved()) => format!("Proved results for {mover}"),
        Some(_) if search.is_past_proof() => format!("{mover} can win, but the book lacks the move"),
        Some(report) if let Some(own) = search.depth_behind_kept() => {
            let so_far = if search.is_running() && own > 0 { format!(" · now {own}") } else { String::new() };
            format!("For {mover} · depth {}, kept{so_far}", report.depth)
        }
        Some(report) => {
            let speed = search.speed().map(|speed| format!(" · {:.1} M/s", speed / 1e6)).unwrap_or_default();
            format!("For {mover} · depth {}{speed}", report.depth)
        }
    }
}

/// Only in a game that `is_editable` can more be picked than a move to play.
pub fn show(ui: &mut Ui, search: Option<&Search>, height: f32, is_editable: bool) -> Option<Pick> {
    show_with_stars(ui, search, height, is_editable, None)
}

pub fn show_with_stars(
    ui: &mut Ui,
    search: Option<&Search>,
    height: f32,
    is_editable: bool,
    stars: Option<&Stars>,
) -> Option<Pick> {
    let (lines, height, mut pick) = (search.map_or(&[][..], Search::lines), height - WELL_EDGES, None);
    let (head_height, for_fingers) = (row_height(ui), Screen::of(ui).suits_fingers());
    let text_rows =
        ((height / lines.len().max(1) as f32 - head_height) / TEXT_HEIGHT).clamp(1.0, MOST_TEXT_ROWS).floor();
    // A finger cannot tell such small words apart. It goes along a line by the first move, again and again.
    let has_links = is_editable && !for_fingers;
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("analysis").auto_shrink(false).min_scrolled_height(height);
        scroll::rows(ui, area.max_height(height), head_height + text_rows * TEXT_HEIGHT, lines.len(), |ui, visible| {
            for (search, place) in search.into_iter().cycle().zip(visible) {
                ui.push_id(place, |ui| {
                    let picked = head(ui, search, &lines[place], is_editable, stars);
                    let (_, room) = ui.allocate_space(vec2(ui.available_width(), text_rows * TEXT_HEIGHT));
                    pick = pick.take().or(picked).or(continuation(ui, room, &lines[place].moves, has_links));
                });
            }
        });
    });
    pick
}

fn head(ui: &mut Ui, search: &Search, line: &Line, is_editable: bool, stars: Option<&Stars>) -> Option<Pick> {
    let (first, accent) = (*line.moves.first()?, Palette::of(ui).accent);
    let score = if line.score.is_proved() {
        bold(score_text(line.score)).size(13.0).color(accent)
    } else {
        RichText::new(score_text(line.score))
    };
    let (source, meaning) = match search.book_score(first) {
        _ if search.rests_on_tables(line) => ("Tables".to_owned(), "The endgame tables give this result."),
        Some(book) if book.is_proved() => ("Book".to_owned(), "The opening book has a proof of this result."),
        Some(book) => (format!("Book {}", score_text(book)), "A move of the opening book, with the book's own score."),
        None if line.score.is_proved() => (String::new(), "The search has proved this result."),
        None => (String::new(), "The search's estimate."),
    };
    // A result in words needs more room than a number, and has a shorter source or none.
    let is_in_words = score.text().contains(char::is_alphabetic);
    let (width, button) = (ui.available_width(), if is_editable { row_height(ui) } else { 0.0 });
    let buttons = if stars.is_some() { 2.0 * button } else { button };
    let move_width = (9.0 * first.to_string().len() as f32 + 4.0).clamp(50.0, 0.4 * width);
    let score_width = if is_in_words { 84.0 } else { 46.0 };
    let cells = [
        (move_width / width, bold(first.to_string())),
        (score_width / width, score),
        ((width - move_width - score_width - buttons + 6.0) / width, RichText::new(source).size(12.0).color(accent)),
    ];
    let response = row(ui, false, &cells).on_hover_text(meaning);
    let corner = Rect::from_min_size(response.rect.right_top() - vec2(button, 0.0), Vec2::splat(button));
    if is_editable && Icon::Plus.button_in(ui, corner, &format!("Add the line of {first} to the game"), true, false) {
        return Some(Pick::Keep(line.clone()));
    }
    let beside = corner.translate(vec2(-button, 0.0));
    let starred = stars.and_then(|stars| stars.button(ui, beside, telling_part(search.position(), line)));
    starred.map(Pick::Star).or(response.clicked().then_some(Pick::Play(first)))
}

/// The moves after the first, as many as the room holds.
fn continuation(ui: &Ui, room: Rect, moves: &[Move], has_links: bool) -> Option<Pick> {
    const PADDING: f32 = 2.5;
    let (left, mut pick) = (room.left() + 8.0 - PADDING, None);
    let mut corner = egui::pos2(left, room.top() - if Screen::of(ui).suits_fingers() { 8.0 } else { 2.0 });
    for (ply, step) in moves.iter().enumerate().skip(1) {
        let word =
            ui.painter().layout_no_wrap(step.to_string(), FontId::proportional(12.0), Palette::of(ui).quiet_text);
        let size = vec2(word.size().x + 2.0 * PADDING, TEXT_HEIGHT);
        if corner.x + size.x > room.right() {
            corner = egui::pos2(left, corner.y + TEXT_HEIGHT);
        }
        if corner.y + TEXT_HEIGHT > room.bottom() {
            break;
        }
        if has_links {
            let response = ui.interact(Rect::from_min_size(corner, size), ui.scope_id().with(ply), Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("then {step}")));
            highlight(ui, &response, response.hovered());
            if response.hovered() || response.clicked() {
                let so_far = moves[..=ply].to_vec();
                pick = Some(if response.clicked() { Pick::Follow(so_far) } else { Pick::Point(so_far) });
            }
        }
        ui.painter().galley(corner + vec2(PADDING, 0.0), word, Palette::of(ui).quiet_text);
        corner.x += size.x;
    }
    pick
}
