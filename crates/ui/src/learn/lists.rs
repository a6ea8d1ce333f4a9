//! The pages that list things to start: lessons, themes, cards and endings. Each returns what was chosen.

use app::career::Schedule;
use app::learn::{Activity, Learn, Suggestion};
use coach::Theme;
use coach::endings::EndingKind;
use coach::lessons::Page;
use egui::{RichText, Sides, Ui, vec2};
use jiff::Timestamp;
use store::settings::Look;

use super::contents::list;
use super::offer::Offer;
use super::overview;
use super::tallies::counted;
use super::wording::rated;
use crate::board::Board;
use crate::kit::screen::Screen;
use crate::kit::theme::bold;
use crate::kit::widgets::{note, primary, row, stacked_row, table_head, tick, wide};

/// Older cards are still served, but not listed.
const MOST_CARDS_LISTED: usize = 60;

pub fn course(ui: &mut Ui, learn: &Learn) -> Option<Activity> {
    let mut chosen = None;
    for (number, chapter) in (1..).zip(&learn.course().chapters) {
        let done = chapter.lessons.iter().filter(|lesson| learn.is_done(lesson)).count();
        heading(ui, &format!("{number}. {}", chapter.title), &format!("{done} of {}", chapter.lessons.len()));
        list(ui, |ui| {
            for lesson in &chapter.lessons {
                let response = row(ui, false, &[(0.9, RichText::new(&lesson.title))]);
                if learn.is_done(lesson) {
                    tick(ui, response.rect.right_center() - vec2(14.0, 0.0));
                }
                chosen = chosen.or(response.clicked().then_some(Activity::Lesson(lesson)));
            }
        });
    }
    chosen
}

pub fn puzzles(ui: &mut Ui, learn: &Learn, board: &mut Board, look: &Look) -> Option<Activity> {
    let solver = &learn.achievements().solver;
    let kicker = match solver.strength.rating() {
        Some(rating) => format!("Your puzzle rating is {rating}"),
        None => "They start easy, and follow your results".to_owned(),
    };
    let mix = Offer { kicker, title: "The mix".into(), ..overview::offer(learn, Suggestion::Puzzles) };
    let mut chosen = mix.show(ui, board, look).then_some(Activity::Puzzles(None));
    let mut entry = |ui: &mut Ui, title: &str, state: String, activity: Activity| {
        if row(ui, false, &[(0.68, title.into()), (0.32, RichText::new(state).small().weak())]).clicked() {
            chosen = Some(activity);
        }
    };
    if let Some(daily) = learn.puzzle_of_the_day() {
        let state = match solver.has_tried(daily) {
            _ if solver.solved.contains(&daily.id) => "Solved".to_owned(),
            true => "Tried".to_owned(),
            false => rated(daily),
        };
        list(ui, |ui| entry(ui, "The puzzle of the day", state, Activity::Daily));
    }
    heading(ui, "By theme", "");
    list(ui, |ui| {
        for theme in Theme::all() {
            let puzzles = || learn.puzzles(Some(theme));
            let (solved, all) =
                (puzzles().filter(|puzzle| solver.solved.contains(&puzzle.id)).count(), puzzles().count());
            if all > 0 {
                entry(ui, theme.title(), format!("{solved} of {all}"), Activity::Puzzles(Some(theme)));
            }
        }
    });
    chosen
}

pub fn mistakes(ui: &mut Ui, learn: &Learn) -> Option<Activity> {
    ui.label(
        "Each clear mistake in your finished games becomes a card. It comes back after a day, four days and two weeks, \
         in disguise, until you know it.",
    );
    let (due, all, now) = (learn.due_cards(None).count(), learn.cards().count(), learn.now());
    if due == 0 {
        note(ui, if all == 0 { "There are no cards yet." } else { "None is ready just now." });
    }
    let is_started = due > 0 && wide(ui, primary(ui, &format!("Try {}", counted(due, "card"))));
    let mut chosen = is_started.then_some(Activity::Cards(None));
    if all == 0 {
        return chosen;
    }
    list(ui, |ui| {
        let shares = [0.46, 0.27, 0.27];
        let is_stacked = Screen::of(ui).is_compact();
        if !is_stacked {
            table_head(ui, &[(shares[0], "Cause"), (shares[1], "From the game of"), (shares[2], "Comes back")]);
        }
        for (card, schedule) in learn.cards().take(MOST_CARDS_LISTED) {
            let state = match schedule {
                _ if schedule.is_due(now) => RichText::new("Ready"),
                Schedule::Learning { due, .. } => RichText::new(day_of(due, now)).weak(),
                Schedule::Known | Schedule::Dropped => RichText::new("Known").weak(),
            };
            let (cause, played) = (card.cause.title().into(), card.game.date().to_string());
            let response = if is_stacked {
                stacked_row(ui, false, [cause, state], &[&format!("From the game of {played}")], 0.0)
            } else {
                row(ui, false, &[(shares[0], cause), (shares[1], RichText::new(played).weak()), (shares[2], state)])
            };
            if response.clicked() {
                chosen = Some(Activity::Card(*card));
            }
        }
    });
    if all > MOST_CARDS_LISTED {
        note(ui, format!("And {} from older games.", all - MOST_CARDS_LISTED));
    }
    chosen
}

fn day_of(time: Timestamp, now: Timestamp) -> String {
    let [day, today] = [time, now].map(platform::local_date);
    match day.duration_since(today).as_hours() / 24 {
        ..=0 => "Later today".to_owned(),
        1 => "Tomorrow".to_owned(),
        days => format!("In {days} days"),
    }
}

pub fn endings(ui: &mut Ui, learn: &Learn) -> Option<Activity> {
    ui.label("Pick a kind, and get a new position every time. The computer plays it perfectly.");
    let mut chosen = None;
    list(ui, |ui| {
        for kind in EndingKind::all(learn.kind()) {
            let done =
                learn.achievements().endings.get(kind.id).map_or(String::new(), |done| format!("{done} unaided"));
            if row(ui, false, &[(0.72, kind.title.into()), (0.28, RichText::new(done).small().weak())]).clicked() {
                chosen = Some(Activity::Endings(kind));
            }
        }
    });
    chosen
}

pub fn reading(ui: &mut Ui, page: &Page) {
    ui.spacing_mut().item_spacing.y = 14.0;
    for paragraph in &page.paragraphs {
        ui.label(RichText::new(paragraph).size(15.5).line_height(Some(24.0)));
    }
    note(ui, &page.sources);
}

fn heading(ui: &mut Ui, title: &str, tally: &str) {
    ui.add_space(4.0);
    Sides::new().height(20.0).show(ui, |ui| ui.label(bold(title)), |ui| ui.label(RichText::new(tally).small().weak()));
    ui.add_space(-4.0);
}
