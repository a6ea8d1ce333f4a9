//! A game's moves in two columns, with its comments and its variations set in beneath them.

use std::sync::Arc;

use app::common::move_text;
use egui::{
    Align2, FontId, Galley, Rangef, Rect, Response, RichText, Role, ScrollArea, Sense, Stroke, TextStyle, TextWrapMode,
    Ui, WidgetInfo, WidgetText, pos2, vec2,
};
use record::{NodeId, Record};

use crate::kit::long_text::excerpt;
use crate::kit::screen::Screen;
use crate::kit::theme::{BODY_SIZE, Palette, bold_font};
use crate::kit::widgets::{highlight, note, well};

const ROW: f32 = 24.0;
const INDENT: f32 = 12.0;
/// Deeper variations are set in no further.
const DEEPEST_INDENT: usize = 5;
const NUMBER_WIDTH: f32 = 32.0;
const COMMENT_INDENT: f32 = 6.0;
/// A longer comment shows only its start, and so do any after this much text, which would stall the window. In bytes.
const LONGEST_COMMENT: usize = 20_000;
const MOST_TEXT: usize = 100_000;

#[derive(Clone, Copy)]
enum Row<'a> {
    /// The first mover's move and the reply, of which one may be on another row. `opens` marks the start of a variation.
    Moves {
        pair: [Option<NodeId>; 2],
        opens: bool,
    },
    Comment(NodeId, &'a str),
}

/// A word beside a move, which is not the record's own.
#[derive(Clone, Copy)]
pub enum Flag {
    Loses,
    Transposes,
}

/// What the player did with the list.
#[derive(Default)]
pub struct ListResponse {
    /// With either button.
    pub clicked: Option<NodeId>,
    /// The entry of the move that was clicked, or else of the present one, for a menu to hang from.
    pub present: Option<Response>,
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
        self.show_flagged(ui, record, at, clickable, &|_| None).clicked
    }

    /// `flag` is asked only about the moves in view.
    pub fn show_flagged(
        &mut self,
        ui: &mut Ui,
        record: &Record,
        at: NodeId,
        clickable: bool,
        flag: &dyn Fn(NodeId) -> Option<Flag>,
    ) -> ListResponse {
        let mut rows = Vec::new();
        add_comment(&mut rows, 0, NodeId::ROOT, record.text_above());
        add_comment(&mut rows, 0, NodeId::ROOT, record.comment(NodeId::ROOT));
        add_line(&mut rows, record, record.next(NodeId::ROOT), 0);
        add_comment(&mut rows, 0, record.end(), record.text_below());
        let present =
            rows.iter().position(|(_, row)| matches!(row, Row::Moves { pair, .. } if pair.contains(&Some(at))));
        let (mut response, least) = (ListResponse::default(), if clickable { Screen::of(ui).target(ROW) } else { ROW });
        well(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let to_follow = (present.unwrap_or(0), ui.available_height());
            let area = ScrollArea::vertical().id_salt("moves").auto_shrink(false).min_scrolled_height(0.0);
            area.animated(false).show_viewport(ui, |ui, seen| {
                if rows.is_empty() {
                    ui.add_space(8.0);
                    ui.vertical_centered(|ui| note(ui, "No moves yet"));
                    return;
                }
                let placed = lay_out(ui, &rows, least);
                let (_, all) = ui.allocate_space(vec2(ui.available_width(), placed[placed.len() - 1].0.max));
                let place = |index: usize| {
                    Rect::from_x_y_ranges(all.x_range(), placed[index].0).translate(vec2(0.0, all.top()))
                };
                if self.followed.replace(to_follow) != Some(to_follow) {
                    ui.scroll_to_rect(place(to_follow.0), None);
                }
                let first = placed.partition_point(|(span, _)| span.max <= seen.top());
                for index in (first..rows.len()).take_while(|index| placed[*index].0.min <= seen.bottom() + least) {
                    let (depth, row) = rows[index];
                    let mut line = Line { ui, record, at, clickable, depth, flag, response: &mut response };
                    line.show(place(index), row, index, placed[index].1.clone());
                }
            });
        });
        response
    }
}

/// Where each row goes from the top, and a comment's whole text.
fn lay_out(ui: &Ui, rows: &[(usize, Row)], least: f32) -> Vec<(Rangef, Option<Arc<Galley>>)> {
    let (width, colour) = (ui.available_width(), Palette::of(ui).accent);
    let (mut top, mut bytes) = (0.0, 0);
    let place = |(depth, row): &(usize, Row)| {
        let mut galley = None;
        if let Row::Comment(_, text) = row
            && text.len() <= LONGEST_COMMENT
            && bytes <= MOST_TEXT
        {
            bytes += text.len();
            let room = width - INDENT * (*depth).min(DEEPEST_INDENT) as f32 - COMMENT_INDENT - 8.0;
            galley =
                Some(ui.painter().layout(flowed(text), TextStyle::Small.resolve(ui.style()), colour, room.max(40.0)));
        }
        let height = galley.as_ref().map_or(least, |galley| least.max(galley.size().y.ceil() + 6.0));
        top += height;
        (Rangef::new(top - height, top), galley)
    };
    rows.iter().map(place).collect()
}

/// A file breaks its lines wherever they get too long, so only a blank line starts a paragraph.
fn flowed(text: &str) -> String {
    let paragraph = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    Vec::from_iter(text.split("\n\n").map(paragraph).filter(|text| !text.is_empty())).join("\n")
}

/// Adds a line of play from its first move. The record bounds the depth of the recursion.
fn add_line<'a>(rows: &mut Vec<(usize, Row<'a>)>, record: &'a Record, first: Option<NodeId>, depth: usize) {
    let mut awaits_reply = false;
    for step in std::iter::successors(first, |step| record.next(*step)) {
        let is_reply = record.is_reply(step);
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
    flag: &'a dyn Fn(NodeId) -> Option<Flag>,
    response: &'a mut ListResponse,
}

impl Line<'_> {
    fn show(&mut self, whole: Rect, row: Row, index: usize, comment: Option<Arc<Galley>>) {
        let (painter, palette) = (self.ui.painter(), Palette::of(self.ui));
        let indent = self.depth.min(DEEPEST_INDENT);
        for level in 1..=indent {
            let gap = if level == indent && matches!(row, Row::Moves { opens: true, .. }) { 2.0 } else { 0.0 };
            let stroke = Stroke::new(1.5, palette.accent.gamma_multiply(0.5));
            let band = Rect::from_min_max(whole.min + vec2(INDENT * level as f32 - 2.0, gap), whole.max);
            painter.rect_filled(band, 0, palette.accent.gamma_multiply(0.07));
            painter.vline(band.left(), band.y_range(), stroke);
        }
        let rect = whole.with_min_x(whole.left() + INDENT * indent as f32);
        match row {
            Row::Comment(on, text) => {
                let start = || RichText::new(flowed(excerpt(text.trim_start()))).small().color(palette.accent).into();
                let space = rect.with_min_x(rect.left() + COMMENT_INDENT);
                self.entry(space, (index, 0), on, comment.map_or_else(start, WidgetText::from), false);
            }
            Row::Moves { pair, .. } => {
                let number = pair[0].or(pair[1]).map_or(0, |step| self.record.move_number(step));
                let (place, font) =
                    (pos2(rect.left() + NUMBER_WIDTH - 3.0, rect.center().y), FontId::proportional(12.0));
                painter.text(place, Align2::RIGHT_CENTER, format!("{number}."), font, palette.quiet_text);
                let moves = rect.with_min_x(rect.left() + NUMBER_WIDTH + 2.0);
                for (half, space) in <[Rect; 2]>::from(moves.split_left_right_at_fraction(0.5)).into_iter().enumerate()
                {
                    match pair[half] {
                        Some(step) => self.step(space, (index, half), step),
                        None if half == 0 => {
                            let (place, font) = (space.left_center() + vec2(6.0, 0.0), FontId::proportional(12.0));
                            painter.text(place, Align2::LEFT_CENTER, "…", font, palette.quiet_text);
                        }
                        None => {}
                    }
                }
            }
        }
    }

    fn step(&mut self, space: Rect, salt: (usize, usize), step: NodeId) {
        let (palette, written) = (Palette::of(self.ui), move_text(self.record, step));
        let mut text = match (self.flag)(step) {
            Some(Flag::Loses) => RichText::new(format!("{written} loses")).color(palette.warning),
            Some(Flag::Transposes) => RichText::new(format!("{written} …")),
            None => RichText::new(written),
        };
        if step == self.at {
            text = text.font(bold_font(BODY_SIZE));
        } else if !self.clickable && self.record.ply(step) > self.record.ply(self.at) {
            text = text.color(palette.quiet_text.gamma_multiply(0.6));
        }
        self.entry(space, salt, step, text.into(), step == self.at);
    }

    fn entry(&mut self, space: Rect, salt: (usize, usize), step: NodeId, text: WidgetText, selected: bool) {
        let ui = self.ui;
        // The arrow keys step through the moves, so the Tab key need not.
        let (sense, role) =
            if self.clickable { (Sense::CLICK, Role::Button) } else { (Sense::hover(), Role::ListItem) };
        let response = ui.interact(space, ui.scope_id().with(salt), sense);
        response.widget_info(|| {
            WidgetInfo::labeled(role, true, format!("{}. {}", self.record.move_number(step), text.text()))
        });
        highlight(ui, &response, selected);
        let is_move = !matches!(text, WidgetText::Galley(_));
        let galley = text.into_galley(ui, Some(TextWrapMode::Truncate), space.width() - 8.0, TextStyle::Body);
        let response = if galley.elided { response.on_hover_text(galley.text()) } else { response };
        let corner = pos2(space.left() + 6.0, space.center().y - galley.size().y / 2.0);
        ui.painter().galley(corner, galley, ui.visuals().text_color());
        let is_clicked = response.clicked() || is_move && response.secondary_clicked();
        if is_clicked || selected && self.response.clicked.is_none() {
            (self.response.clicked, self.response.present) = (is_clicked.then_some(step), Some(response));
        }
    }
}
