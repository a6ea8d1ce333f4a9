//! The one page of progress: both ratings over time, the course, and what to work on.

use app::career::{Career, RatingPoint};
use app::learn::Learn;
use coach::rating::{MOST_HIDDEN_GAMES, Strength};
use egui::{Role, Sense, Sides, Ui, Vec2, WidgetInfo, vec2};

use super::contents::Page;
use super::habits;
use super::lists::heading;
use super::tallies::{self, counted};
use crate::kit::theme::bold;
use crate::kit::widgets::{link, meter, note, well};
use crate::panels::command::Commands;
use crate::panels::milestone::medal;
use crate::panels::portrait::Portrait;
use crate::panels::rating_graph;

/// Any narrower, and one rating goes under the other.
const ROOM_FOR_BOTH: f32 = 600.0;
const GRAPH_HEIGHT: f32 = 96.0;
/// A rating is compared with what it was so many results ago.
const LATELY: usize = 10;

/// Returns the page that was asked for.
pub fn show(ui: &mut Ui, learn: &Learn, career: &Career, commands: &mut Commands) -> Option<Page> {
    let solver = &learn.achievements().solver;
    let solved = match solver.solved.len() {
        0 => "Each is chosen to suit you.".to_owned(),
        solved => format!("You have solved {}.", counted(solved, "puzzle")),
    };
    let games = |ui: &mut Ui| {
        rating(ui, "In games", "game", &career.strength, &career.rating_history, |ui| even_game(ui, career))
    };
    let puzzles = |ui: &mut Ui| {
        rating(ui, "At puzzles", "puzzle", &solver.strength, &learn.achievements().rating_history, |ui| {
            ui.allocate_ui(vec2(ui.available_width(), 28.0), |ui| ui.horizontal_centered(|ui| ui.label(solved)));
        })
    };
    let (is_rated, has_puzzles) = (learn.kind().features().is_rated, Page::Puzzles.exists(learn));
    if is_rated && has_puzzles && ui.available_width() >= ROOM_FOR_BOTH {
        ui.columns_const(|[left, right]| [left.vertical(games), right.vertical(puzzles)]);
    } else {
        if is_rated {
            games(ui);
        }
        if has_puzzles {
            puzzles(ui);
        }
    }
    let asks_for_course = Page::Course.exists(learn) && course(ui, learn);
    habits::show(ui, learn, commands);
    asks_for_course.then_some(Page::Course)
}

pub fn section(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    well(ui).inner_margin(12).show(ui, |ui| {
        ui.take_available_width();
        ui.spacing_mut().item_spacing.y = 4.0;
        contents(ui);
    });
}

/// `noun` is what it is rated by, and `meaning` says what the number comes to.
fn rating(
    ui: &mut Ui,
    title: &str,
    noun: &str,
    strength: &Strength,
    history: &[RatingPoint],
    meaning: impl FnOnce(&mut Ui),
) {
    section(ui, |ui| {
        note(ui, title);
        match strength.rating() {
            Some(rating) => {
                ui.label(bold(rating.to_string()).size(26.0));
                note(ui, trend(history, noun));
            }
            None => {
                ui.label(bold("No rating yet").size(18.0));
                let so_far =
                    if strength.games() > 0 { format!(" {} so far.", strength.games()) } else { String::new() };
                note(ui, format!("It takes up to {MOST_HIDDEN_GAMES} {noun}s.{so_far}"));
            }
        }
        meaning(ui);
        if history.len() > 1 {
            rating_graph::show(ui, &format!("Your {noun} rating"), history, None, GRAPH_HEIGHT);
        }
    });
}

fn trend(history: &[RatingPoint], noun: &str) -> String {
    let lately = &history[history.len().saturating_sub(LATELY + 1)..];
    let [first, .., last] = lately else { return "This is your first rating.".to_owned() };
    let span = if lately.len() == 2 { noun.to_owned() } else { counted(lately.len() - 1, noun) };
    match last.rating.0 - first.rating.0 {
        0 => format!("Level over your last {span}."),
        rise @ 1.. => format!("Up {rise} over your last {span}."),
        fall => format!("Down {} over your last {span}.", -fall),
    }
}

fn even_game(ui: &mut Ui, career: &Career) {
    let rung = career.strength.even_rung();
    ui.allocate_ui(vec2(ui.available_width(), 28.0), |ui| {
        ui.horizontal_centered(|ui| {
            let (_, face) = ui.allocate_space(Vec2::splat(28.0));
            Portrait { painter: ui.painter(), centre: face.center(), radius: 13.0 }.of_opponent(rung.opponent());
            let is_known = career.strength.rating().is_some();
            ui.label(if is_known {
                format!("{rung} is an even game for you.")
            } else {
                format!("Try a game against {rung}.")
            });
        });
    });
}

/// Says whether the course was asked for.
fn course(ui: &mut Ui, learn: &Learn) -> bool {
    let ((done, all), chapters, mut is_asked) = (tallies::lessons(learn), &learn.course().chapters, false);
    heading(ui, "The course", &format!("{done} of {all} lessons"));
    section(ui, |ui| {
        let won =
            Vec::from_iter(chapters.iter().map(|chapter| chapter.lessons.iter().all(|lesson| learn.is_done(lesson))));
        let medals = format!("{} of {} chapters finished", won.iter().filter(|is_won| **is_won).count(), won.len());
        let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), 48.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "A medal for each chapter"));
        let step = (row.width() / won.len().max(1) as f32).min(48.0);
        for (place, is_won) in won.into_iter().enumerate() {
            medal(ui, row.left_top() + vec2(17.0 + place as f32 * step, 18.0), 16.0, is_won);
        }
        meter(ui, done as f32 / all.max(1) as f32);
        is_asked = Sides::new().show(ui, |ui| ui.label(medals), |ui| link(ui, "See the path", "See the path")).1;
    });
    is_asked
}
