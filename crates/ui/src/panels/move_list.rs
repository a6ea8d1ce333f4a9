//! A game's moves in two columns, with its comments and its variations set in beneath them.

use app::common::move_text;
use egui::{
    Align2, FontId, Rect, RichText, Role, ScrollArea, Sense, Stroke, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2,
    vec2,
};
use record::{NodeId, Record};
use rules::Side;

use crate::kit::long_text::excerpt;
use crate::kit::screen::Screen;
use crate::kit::theme::{BODY_SIZE, Palette, bold_font};
use crate::kit::widgets::{highlight, note, well};

const ROW: f32 = 24.0;
const INDENT: f32 = 9.0;
/// Deeper variations are set in no further.
const DEEPEST_INDENT: usize = 5;
const NUMBER_WIDTH: f32 = 32.0;

#[derive(Clone, Copy)]
enum Row<'a> {
    /// Dark's move and Pale's, of which one may be on another row. `opens` marks the start of a variation.
    Moves {
        pair: [Option<NodeId>; 2],
        opens: bool,
    },
    Comment(NodeId, &'a str),
}

#[derive(Default)]
pub struct MoveList {
    /// The row that was last scrolled into view, and the list's height then.
    followed: Option<(usize, f32)>,
}

impl MoveList {
    /// Fills the rest of `ui`. If `clickable`, returns the move that was clicked; if not, the moves after `at` are
    /// dimmed, as undone.
    pub fn show(&mut self, ui: &mut Ui, record: &Record, at: NodeId, clickable: bool) -> Option<NodeId> {
        let mut rows = Vec::new();
        add_comment(&mut rows, 0, NodeId::ROOT, record.text_above());
        add_comment(&mut rows, 0, NodeId::ROOT, record.comment(NodeId::ROOT));
        add_line(&mut rows, record, record.next(NodeId::ROOT), 0);
        add_comment(&mut rows, 0, record.end(), record.text_below());
        let present =
            rows.iter().position(|(_, row)| matches!(row, Row::Moves { pair, .. } if pair.contains(&Some(at))));
        let (mut clicked, height) = (None, if clickable { Screen::of(ui).target(ROW) } else { ROW });
        well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let to_follow = (present.unwrap_or(0), ui.available_height());
            ScrollArea::vertical()
                .id_salt("moves")
                .auto_shrink(false)
                .min_scrolled_height(0.0)
                .animated(false)
                .show_viewport(ui, |ui, seen| {
                    if rows.is_empty() {
                        ui.add_space(8.0);
                        ui.vertical_centered(|ui| note(ui, "No moves yet"));
                        return;
                    }
                    let (_, all) = ui.allocate_space(vec2(ui.available_width(), height * rows.len() as f32));
                    let place = |index: usize| {
                        Rect::from_min_size(all.min + vec2(0.0, height * index as f32), vec2(all.width(), height))
                    };
                    if self.followed.replace(to_follow) != Some(to_follow) {
                        ui.scroll_to_rect(place(to_follow.0), None);
                    }
                    let visible = rows
                        .iter()
                        .enumerate()
                        .skip((seen.top() / height) as usize)
                        .take((seen.height() / height) as usize + 2);
                    for (index, (depth, row)) in visible {
                        let line = Line { ui, record, at, clickable, depth: *depth };
                        clicked = line.show(place(index), *row, index).or(clicked);
                    }
                });
        });
        clicked
    }
}

/// Adds a line of play from its first move. The record bounds the depth of the recursion.
fn add_line<'a>(rows: &mut Vec<(usize, Row<'a>)>, record: &'a Record, first: Option<NodeId>, depth: usize) {
    let mut awaits_reply = false;
    for step in std::iter::successors(first, |step| record.next(*step)) {
        let is_reply = record.position(step).turn() == Side::Dark;
        add_comment(rows, depth, step, record.preface(step));
        match rows.last_mut() {
            Some((_, Row::Moves { pair, .. })) if awaits_reply && is_reply => pair[1] = Some(step),
            _ => {
                let pair = if is_reply { [None, Some(step)] } else { [Some(step), None] };
                rows.push((depth, Row::Moves { pair, opens: depth > 0 && Some(step) == first }));
            }
        }
        let length = rows.len();
        add_comment(rows, depth, step, record.comment(step));
        if let Some(parent) = record.parent(step).filter(|parent| record.next(*parent) == Some(step)) {
            for variation in record.children(parent).skip(1) {
                add_line(rows, record, Some(variation), depth + 1);
                add_comment(rows, depth, step, record.afterword(variation));
            }
        }
        awaits_reply = !is_reply && rows.len() == length;
    }
}

fn add_comment<'a>(rows: &mut Vec<(usize, Row<'a>)>, depth: usize, on: NodeId, text: &'a str) {
    rows.extend((!text.trim().is_empty()).then_some((depth, Row::Comment(on, text))));
}

/// What it takes to draw one row.
struct Line<'a> {
    ui: &'a Ui,
    record: &'a Record,
    at: NodeId,
    clickable: bool,
    depth: usize,
}

impl Line<'_> {
    fn show(&self, whole: Rect, row: Row, index: usize) -> Option<NodeId> {
        let (painter, palette) = (self.ui.painter(), Palette::of(self.ui));
        let indent = self.depth.min(DEEPEST_INDENT);
        for level in 1..=indent {
            let gap = if level == indent && matches!(row, Row::Moves { opens: true, .. }) { 6.0 } else { 0.0 };
            let stroke = Stroke::new(1.5, palette.accent.gamma_multiply(0.5));
            painter.vline(whole.left() + INDENT * level as f32 - 2.0, whole.top() + gap..=whole.bottom(), stroke);
        }
        let rect = whole.with_min_x(whole.left() + INDENT * indent as f32);
        let moves = rect.with_min_x(rect.left() + NUMBER_WIDTH + 2.0);
        match row {
            Row::Comment(on, text) => {
                let start: String =
                    excerpt(text.trim_start()).split_whitespace().flat_map(|word| word.chars().chain([' '])).collect();
                self.entry(moves, (index, 0), on, RichText::new(start).small().color(palette.accent), false)
                    .then_some(on)
            }
            Row::Moves { pair, .. } => {
                let number = format!("{}.", self.record.move_number(pair[0].or(pair[1])?));
                let place = pos2(rect.left() + NUMBER_WIDTH - 3.0, rect.center().y);
                painter.text(place, Align2::RIGHT_CENTER, number, FontId::proportional(12.0), palette.quiet_text);
                let halves = <[Rect; 2]>::from(moves.split_left_right_at_fraction(0.5));
                let steps = pair
                    .into_iter()
                    .zip(halves)
                    .enumerate()
                    .filter_map(|(half, (step, space))| Some((half, step?, space)));
                steps
                    .filter(|(half, step, space)| self.step(*space, (index, *half), *step))
                    .reduce(|first, _| first)
                    .map(|(_, step, _)| step)
            }
        }
    }

    fn step(&self, space: Rect, salt: (usize, usize), step: NodeId) -> bool {
        let mut text = RichText::new(move_text(self.record, step));
        if step == self.at {
            text = text.font(bold_font(BODY_SIZE));
        } else if !self.clickable && self.record.ply(step) > self.record.ply(self.at) {
            text = text.color(Palette::of(self.ui).quiet_text.gamma_multiply(0.6));
        }
        self.entry(space, salt, step, text, step == self.at)
    }

    fn entry(&self, space: Rect, salt: (usize, usize), step: NodeId, text: RichText, selected: bool) -> bool {
        let ui = self.ui;
        // The arrow keys step through the moves, so the Tab key need not.
        let (sense, role) =
            if self.clickable { (Sense::CLICK, Role::Button) } else { (Sense::hover(), Role::ListItem) };
        let response = ui.interact(space, ui.scope_id().with(salt), sense);
        response.widget_info(|| {
            WidgetInfo::labeled(role, true, format!("{}. {}", self.record.move_number(step), text.text()))
        });
        highlight(ui, &response, selected);
        let galley = WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            space.width() - 8.0,
            egui::TextStyle::Body,
        );
        let response = if galley.elided { response.on_hover_text(galley.text()) } else { response };
        ui.painter().galley(
            pos2(space.left() + 6.0, space.center().y - galley.size().y / 2.0),
            galley,
            ui.visuals().text_color(),
        );
        response.clicked()
    }
}
