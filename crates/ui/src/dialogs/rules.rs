//! Choosing the kind of checkers: house rules by what they do, and the national games by how they differ.

use app::common::game_name;
use egui::{FontId, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use rules::{HouseRule, HouseRules, Move, National, Position, Rules, Side};

use crate::kit::scroll;
use crate::kit::sheet::{list_height, wide_default_button};
use crate::kit::theme::{BODY_SIZE, Palette, bold_font};
use crate::kit::widgets::{caption, highlight, well};
use crate::panels::command::{Command, Commands};
use crate::panels::milestone::tick_badge;
use crate::panels::picture;
use crate::panels::rule_steps::diagram;

const NARROWEST_FOR_COLUMNS: f32 = 540.0;
const PICTURE: f32 = 64.0;
const MARGIN: f32 = 7.0;
/// The room for a row's tick or dot.
const MARK: f32 = 32.0;

/// Such as "Russian", or "optional jumps, flying kings".
pub fn summary(rules: Rules) -> String {
    match rules {
        Rules::Checkers => "American".to_owned(),
        Rules::House(house) => Vec::from_iter(house.iter().map(|rule| words(rule).0.to_lowercase())).join(", "),
        _ => rules.game().title().to_owned(),
    }
}

/// A house rule's name, and what it does.
fn words(rule: HouseRule) -> (&'static str, &'static str) {
    match rule {
        HouseRule::OptionalCaptures => {
            ("Optional jumps", "You do not have to jump. A chain that you begin, you finish.")
        }
        HouseRule::BackwardCaptures => ("Backward jumps", "Men jump backwards too. They still step only forwards."),
        HouseRule::FlyingKings => ("Flying kings", "Kings move and jump any distance along a diagonal."),
        HouseRule::Giveaway => ("Giveaway", "The first to lose every piece, or have no move, wins."),
    }
}

/// A position, and a move in it that shows the rule.
fn example(rule: HouseRule) -> Option<(Position, Move)> {
    let (pale, dark, played) = match rule {
        HouseRule::OptionalCaptures => ("c3", "d4", "22-17"),
        HouseRule::BackwardCaptures => ("e5", "d4", "15x22"),
        HouseRule::FlyingKings => ("Kb2", "e5", "25x11"),
        HouseRule::Giveaway => ("c3", "e5", "22-18"),
    };
    let position = diagram(Rules::with_house_rules(HouseRules::NONE.with(rule, true)), Side::Pale, pale, dark, 0)?;
    Some((position, position.parse_move(played).ok()?))
}

fn difference(game: National) -> &'static str {
    match game {
        National::Pool => "Men jump backwards too, and kings fly.",
        National::Russian => "As Pool, and a man can be crowned in mid-jump.",
        National::Brazilian => "As Pool, and you must take the most pieces.",
        National::Czech => "Kings fly, and a king's jump comes before a man's.",
        National::Italian => "Men cannot jump kings, and you must take the most.",
        National::Spanish => "Kings fly, and you must take the most pieces.",
        National::International => "As Brazilian, with twenty men each on a 10×10 board.",
    }
}

pub struct RulesChooser {
    wanted: Rules,
}

impl RulesChooser {
    pub fn new(present: Rules) -> RulesChooser {
        RulesChooser { wanted: present }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let height = list_height(ui, 44.0);
        scroll::part(ui, ScrollArea::vertical().max_height(height).min_scrolled_height(height), |ui| {
            if ui.available_width() < NARROWEST_FOR_COLUMNS {
                self.american(ui);
                return self.national(ui);
            }
            ui.columns_const(|[left, right]| {
                [left.vertical(|ui| self.american(ui)), right.vertical(|ui| self.national(ui))]
            });
        });
        if wide_default_button(ui, &format!("Play {}", game_name(self.wanted.game()))) {
            commands.ask(Command::SetRules(self.wanted));
        }
    }

    fn american(&mut self, ui: &mut Ui) {
        list(ui, "The usual game", |ui| {
            self.offer(ui, Rules::Checkers, "American", "Jumps are forced, and kings go one square at a time.");
        });
        list(ui, "House rules: mix any. These games are not rated.", |ui| {
            let house = self.wanted.house_rules().unwrap_or_default();
            for rule in HouseRule::ALL {
                if row(ui, Role::CheckBox, house.has(rule), words(rule), example(rule)) {
                    self.wanted = Rules::with_house_rules(house.with(rule, !house.has(rule)));
                }
            }
        });
    }

    fn national(&mut self, ui: &mut Ui) {
        list(ui, "National games", |ui| {
            for game in National::ALL {
                self.offer(ui, Rules::National(game), game.laws().title, difference(game));
            }
        });
    }

    fn offer(&mut self, ui: &mut Ui, rules: Rules, title: &str, text: &str) {
        if row(ui, Role::RadioButton, self.wanted == rules, (title, text), None) {
            self.wanted = rules;
        }
    }
}

fn list(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    caption(ui, title);
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        rows(ui);
    });
}

/// Says whether it was clicked.
fn row(ui: &mut Ui, role: Role, is_on: bool, (title, text): (&str, &str), example: Option<(Position, Move)>) -> bool {
    let (palette, side) = (Palette::of(ui), if example.is_some() { PICTURE } else { 0.0 });
    let room = ui.available_width() - MARK - side - 2.0 * MARGIN;
    let name = ui.painter().layout(title.to_owned(), bold_font(BODY_SIZE), palette.text, room);
    let about = ui.painter().layout(text.to_owned(), FontId::proportional(12.0), palette.quiet_text, room);
    let height = name.size().y + about.size().y;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height.max(side) + 2.0 * MARGIN), Sense::click());
    response.widget_info(|| WidgetInfo::selected(role, true, is_on, title));
    ui.accesskit_node_builder(response.id, |node| node.set_description(text));
    highlight(ui, &response, is_on);

    let (painter, mark) = (ui.painter(), rect.left_center() + vec2(MARK / 2.0, 0.0));
    if is_on {
        tick_badge(ui, mark, 9.0);
    } else {
        let corner = if role == Role::CheckBox { 3.0 } else { 8.0 };
        let outline = Rect::from_center_size(mark, Vec2::splat(16.0));
        painter.rect_stroke(outline, corner, (1.5, palette.quiet_text), egui::StrokeKind::Inside);
    }
    let top = pos2(rect.left() + MARK, rect.center().y - height / 2.0);
    painter.galley(top + vec2(0.0, name.size().y), about, palette.quiet_text);
    painter.galley(top, name, palette.text);
    if let Some((position, played)) = example {
        let centre = rect.right_center() - vec2(MARGIN + side / 2.0, 0.0);
        picture::paint(painter, Rect::from_center_size(centre, Vec2::splat(side)), &position, &[played]);
    }
    response.clicked()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_house_rule_has_a_picture() {
        assert!(HouseRule::ALL.into_iter().all(|rule| example(rule).is_some()));
    }
}
