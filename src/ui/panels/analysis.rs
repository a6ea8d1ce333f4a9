//! Live analysis: the bar beside the board and a line for every legal move.

use egui::text::LayoutJob;
use egui::{FontId, Rect, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, lerp, vec2};

use crate::engine::{GameKind, Move, Score, Side, Verdict, moves};
use crate::session::common::{EvaluationBar, Search};
use crate::ui::kit::theme::{Palette, ROW_HEIGHT, bold};
use crate::ui::kit::widgets::{caption, row, side_colour, well};

const BEST_LINE_HEIGHT: f32 = 34.0;
/// Enough for an estimate, or for the word "Book".
const NARROW_COLUMN: f32 = 48.0;

/// An estimate as a signed number of men, and a proved result in words, with its length in the winner's moves.
pub fn score_text(score: Score) -> String {
    let proved = |result: &str, plies: Option<u16>| match plies {
        Some(plies) => format!("{result} in {}", plies.div_ceil(2)),
        None => result.to_owned(),
    };
    match score.verdict() {
        // The tables decide it, but the 40-move rule or a repetition may yet come first.
        _ if let Some(verdict) = score.table_verdict() => {
            if matches!(verdict, Verdict::Win { .. }) { "Should win" } else { "Should lose" }.to_owned()
        }
        Verdict::Estimate(0) => "0.00".to_owned(),
        Verdict::Estimate(hundredths) => format!("{:+.2}", hundredths as f32 / 100.0).replace('-', "−"),
        Verdict::Win { plies } => proved("Win", plies),
        Verdict::Loss { plies } => proved("Loss", plies),
        Verdict::Draw => "Draw".to_owned(),
    }
}

/// Each side's share of the bar is its winning chances.
pub fn bar(ui: &Ui, rect: Rect, bar: EvaluationBar, game: GameKind, bottom: Side) {
    let known = bar.dark_chances.map(|dark| if bottom == Side::Dark { dark } else { 1.0 - dark });
    let id = ui.scope_id().with("evaluation");
    // Between positions it keeps its place, so that it does not flicker.
    let share = known.or(ui.data(|data| data.get_temp(id))).unwrap_or(0.5);
    ui.data_mut(|data| data.insert_temp(id, share));

    let (painter, palette) = (ui.painter(), Palette::of(ui));
    painter.rect_filled(rect, 4, side_colour(!bottom));
    painter.with_clip_rect(rect.with_min_y(lerp(rect.bottom()..=rect.top(), share))).rect_filled(
        rect,
        4,
        side_colour(bottom),
    );
    painter.rect_stroke(rect, 4, Stroke::new(1.0, palette.quiet_text), StrokeKind::Inside);
    painter.hline(rect.x_range(), rect.center().y, Stroke::new(1.5, palette.accent));
    let text = format!("{}'s chances: {:.0}%", game.side_name(bottom), 100.0 * share);
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Meter, true, &text));
    response.on_hover_text(text);
}

/// Every legal move with its score and best line. Returns the move that was clicked.
pub fn list(ui: &mut Ui, search: Option<&Search>, height: f32) -> Option<Move> {
    let lines = search.map_or(&[][..], Search::lines);
    let mover = |search: &Search| search.position().game().side_name(search.position().turn());
    let state = match search.map(|search| (search, search.report())) {
        None => "Nothing to analyse now".to_owned(),
        Some((_, None)) => "Analysing…".to_owned(),
        Some((search, _)) if lines.iter().all(|line| line.score.is_proved()) => {
            format!("Proved results for {}", mover(search))
        }
        Some((search, Some(report))) => {
            format!(
                "Scores for {}, depth {}{}",
                mover(search),
                report.depth,
                if search.is_running() { "…" } else { "" }
            )
        }
    };
    caption(ui, &state);
    // The best line in full, as far as two rows hold it. It keeps its room, so that the list below stays still.
    let best = lines.first().map_or(String::new(), |line| moves::join(&line.moves));
    let mut job = LayoutJob::simple(best, FontId::proportional(12.0), Palette::of(ui).text, ui.available_width());
    job.wrap.max_rows = 2;
    let best = ui.painter().layout_job(job);
    ui.allocate_ui(vec2(ui.available_width(), BEST_LINE_HEIGHT), |ui| {
        ui.set_min_height(BEST_LINE_HEIGHT);
        ui.label(best);
    });
    ui.add_space(-4.0);
    let mut clicked = None;
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("analysis").auto_shrink(false).min_scrolled_height(0.0);
        area.max_height((height - 34.0 - BEST_LINE_HEIGHT).max(52.0)).show_rows(
            ui,
            ROW_HEIGHT - 2.0,
            lines.len(),
            |ui, visible| {
                let width = ui.available_width();
                let column = (82.0 / width).min(0.36);
                let is_in_book = |step: &Move| search.is_some_and(|search| search.is_in_book(*step));
                let has_book = lines.iter().filter_map(|line| line.moves.first()).any(is_in_book);
                let is_narrow = has_book && !lines.iter().any(|line| line.score.is_proved());
                let score_column = if is_narrow { NARROW_COLUMN / width } else { column };
                for line in &lines[visible] {
                    let Some((first, rest)) = line.moves.split_first() else { continue };
                    let (text, is_proved) = (score_text(line.score), line.score.is_proved());
                    let score = if is_proved {
                        bold(&text).size(13.0).color(Palette::of(ui).accent)
                    } else {
                        RichText::new(&text)
                    };
                    let mut cells = vec![(0.9 * column, bold(first.to_string())), (score_column, score)];
                    if has_book {
                        let mark = bold(if is_in_book(first) { "Book" } else { "" });
                        cells.push((NARROW_COLUMN / width, mark.size(12.0).color(Palette::of(ui).accent)));
                    }
                    let room_left = 1.0 - cells.iter().map(|(share, _)| share).sum::<f32>();
                    cells.push((room_left, RichText::new(moves::join(rest)).small().weak()));
                    let standing = if is_proved {
                        ", proved"
                    } else if is_in_book(first) {
                        ", a book move"
                    } else {
                        ""
                    };
                    let whole = format!("{text}{standing}: {}", moves::join(&line.moves));
                    clicked = clicked.or(row(ui, false, &cells).on_hover_text(whole).clicked().then_some(*first));
                }
            },
        );
    });
    clicked
}
