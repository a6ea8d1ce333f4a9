//! Warnings, which stay until dismissed; news, which fades; and the progress of work on a file.

use std::time::Duration;

use app::Session;
use app::common::{Notice, Serial};
use app::study::{Export, OpenFile};
use egui::{
    Align2, Area, Frame, Id, Label, Margin, Order, Panel, ProgressBar, RichText, ScrollArea, Sides, Spinner, TextStyle,
    Ui, vec2,
};
use export::reviewed_copy::ReviewProgress;

use crate::kit::icon::Icon;
use crate::kit::screen::{Screen, Shape};
use crate::kit::sheet;
use crate::kit::theme::Palette;
use crate::kit::widgets::announce;

const TALLEST_WARNING: f32 = 96.0;
const NEWS_SECONDS: f64 = 3.0;
/// A quicker save shows no progress, which would only jolt the board.
const LONG_SAVE_SECONDS: f64 = 0.3;

#[derive(Default)]
pub struct NoticeBoard {
    /// The news on show, and when it goes.
    news: Option<(Serial, Notice, f64)>,
    /// The newest warning that has been shown with no sheet in front of it.
    seen: Serial,
    /// When the save that is under way began.
    saving_since: Option<f64>,
}

impl NoticeBoard {
    /// The newest warning is always the one in sight. While the window `is_covered`, one that comes goes onto the sheet
    /// in front, unless that has `told` it already.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, is_covered: bool, told: Option<&str>) {
        let (palette, screen) = (Palette::of(ui), Screen::of(ui));
        let (mut warnings, news): (Vec<_>, Vec<_>) =
            session.notices.with_serials().into_iter().partition(|(_, notice)| notice.is_warning);
        let newest = warnings.last().cloned();
        if let Some((serial, _)) = &newest {
            self.news.take_if(|(told_at, ..)| *told_at < *serial);
            self.seen = if is_covered { self.seen } else { *serial };
        }
        let on_sheet = warnings.pop_if(|(serial, _)| *serial > self.seen).map(|(_, warning)| warning.text);
        sheet::set_warning(ui, on_sheet.filter(|text| told != Some(text)));
        if let Some((_, warning)) = warnings.last() {
            strip("warning", palette.warning_tint()).show(ui, |ui| {
                let more =
                    if warnings.len() > 1 { format!(" ({} earlier)", warnings.len() - 1) } else { String::new() };
                ui.horizontal_top(|ui| {
                    let width = ui.available_width() - ui.spacing().interact_size.x - 8.0;
                    let tallest = TALLEST_WARNING.min(0.2 * ui.content_rect().height());
                    ScrollArea::vertical()
                        .id_salt(&warning.text)
                        .min_scrolled_height(tallest)
                        .max_height(tallest)
                        .max_width(width)
                        .auto_shrink([false, true])
                        .show(ui, |ui| {
                            let text = Label::new(format!("{}{more}", warning.text)).wrap();
                            // One line is level with the button. An upright window's warnings mostly take two.
                            let is_level = screen.suits_fingers() && screen.shape != Shape::Upright;
                            Frame::new()
                                .inner_margin(Margin::symmetric(0, if is_level { 12 } else { 5 }))
                                .show(ui, |ui| ui.add(text));
                        });
                    if Icon::Close.button(ui, "Dismiss") {
                        session.notices.dismiss(warning);
                    }
                });
            });
        }
        work_on_files(ui, &mut session.study.file, session.study.problems.building_tables());
        let saving = session.study.file.saving_to();
        self.saving_since = saving.as_ref().map(|_| self.saving_since.unwrap_or(ui.time()));
        if let Some((name, since)) = saving.zip(self.saving_since) {
            ui.request_repaint_after(Duration::from_millis(100));
            let seconds = ui.time() - since;
            if seconds >= LONG_SAVE_SECONDS {
                strip("saving", palette.tint).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.add(Spinner::new().size(14.0).color(palette.accent));
                        ui.add(Label::new(format!("Saving {name}… {seconds:.0} s")).truncate());
                    });
                });
            }
        }
        for (serial, notice) in news {
            session.notices.dismiss(&notice);
            self.news = Some((serial, notice, ui.time() + NEWS_SECONDS));
        }
        self.news.take_if(|(.., end)| ui.time() >= *end);
        if let Some((_, notice, end)) = &self.news {
            ui.request_repaint_after(Duration::from_secs_f64(end - ui.time()));
            toast(ui, &notice.text);
        }
        let spoken = self.news.as_ref().map(|(_, notice, _)| notice).or(newest.as_ref().map(|(_, warning)| warning));
        announce(ui, "notice", spoken.map_or("", |notice| &notice.text));
    }
}

fn toast(ui: &Ui, text: &str) {
    const MARGIN: Margin = Margin::symmetric(16, 7);
    let (palette, width) = (Palette::of(ui), ui.content_rect().width() - 2.0 * MARGIN.sum().x);
    let words = ui.painter().layout(text.to_owned(), TextStyle::Body.resolve(ui.style()), palette.panel, width);
    // A finger's buttons are at the bottom.
    let (edge, down) =
        if Screen::of(ui).suits_fingers() { (Align2::CENTER_TOP, 54.0) } else { (Align2::CENTER_BOTTOM, -28.0) };
    let area = Area::new(Id::unique("news")).order(Order::Tooltip).interactable(false);
    area.anchor(edge, vec2(0.0, down)).show(ui.ctx(), |ui| {
        Frame::new().fill(palette.text).corner_radius(16).inner_margin(MARGIN).show(ui, |ui| ui.label(words));
    });
}

fn strip(name: &'static str, fill: egui::Color32) -> Panel {
    Panel::top(name).frame(Frame::new().fill(fill).inner_margin(Margin::symmetric(14, 4)))
}

/// `building_tables` is the share done of any endgame tables that are being built.
fn work_on_files(ui: &mut Ui, file: &mut OpenFile, building_tables: Option<f32>) {
    let stops = |ui: &mut Ui, verb: &'static str, stop: &str, (name, done): (&str, f32)| {
        progress(ui, verb, &format!("{verb} {name}…"), done, |ui| Icon::Close.button(ui, stop))
    };
    if file.loading().is_some_and(|(name, done)| stops(ui, "Reading", "Stop reading", (&name, done))) {
        file.stop_loading();
    }
    if file.export.as_ref().map(Export::progress).is_some_and(|work| stops(ui, "Making", "Stop the export", work)) {
        file.export = None;
    }
    let tables = file.export.as_ref().and(building_tables).map(|done| ("an ending for the answers", done));
    if tables.is_some_and(|work| stops(ui, "Working out", "Stop the ending and the export", work)) {
        file.export = None;
    }
    if let Some(review) = file.review() {
        let ReviewProgress { done, total, poor_moves, .. } = review.progress;
        let (switch, text) = match (review.is_finished(), review.is_paused()) {
            (true, _) => ("Open", format!("Reviewed {}. Moves marked as poor: {poor_moves}.", review.name)),
            (_, true) => ("Resume", format!("Paused after {done} of {total} games of {}", review.name)),
            _ => ("Pause", format!("Reviewed {done} of {total} games of {}…", review.name)),
        };
        let finished = review.is_finished().then(|| review.copy.clone());
        let buttons =
            |ui: &mut Ui| (Icon::Close.button(ui, "Close the review of the file"), ui.button(switch).clicked());
        match progress(ui, "Reviewing", &text, done as f32 / total as f32, buttons) {
            (true, _) => file.stop_review(),
            (_, true) if let Some(copy) = finished => {
                file.stop_review();
                file.read(copy);
            }
            (_, true) => file.toggle_review(),
            _ => {}
        }
    }
}

fn progress<T>(ui: &mut Ui, name: &'static str, text: &str, done: f32, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    let palette = Palette::of(ui);
    let bar = |ui: &mut Ui| {
        let is_upright = Screen::of(ui).shape == Shape::Upright;
        let width = if is_upright { 40.0 } else { 160.0 };
        ui.add(ProgressBar::new(done).desired_width(width).desired_height(6.0).fill(palette.accent));
        ui.add(if is_upright { Label::new(RichText::new(text).small()).wrap() } else { Label::new(text).truncate() });
    };
    strip(name, palette.tint).show(ui, |ui| Sides::new().shrink_left().show(ui, bar, buttons).1).inner
}
