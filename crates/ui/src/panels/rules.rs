//! How to play: each game's rules, a step at a time, with diagrams.

use app::common::{Arrow, Input, Scene, Tone};
use egui::{Frame, ScrollArea, Ui, Vec2, vec2};
use rules::{GameKind, Position};
use store::settings::{Labels, Look};

use crate::board::Board;
use crate::kit::screen::Screen;
use crate::kit::theme::bold;

const DIAGRAM: f32 = 164.0;
/// Any narrower, and a rule's words go over its diagram.
const NARROWEST_BESIDE: f32 = 420.0;
const WIDEST_PAGE: f32 = 640.0;

/// A rule, and a position whose legal moves show it.
struct Rule {
    title: &'static str,
    text: &'static str,
    position: &'static str,
}

const CHECKERS: [Rule; 5] = [
    Rule {
        title: "Step forward",
        text: "Each side has twelve men on the dark squares, and Dark moves first. A man steps one square \
               diagonally forward, into an empty square.",
        position: "W:W22:B6,12",
    },
    Rule {
        title: "Jump when you can",
        text: "If an enemy piece is diagonally in front of your man and the square behind it is empty, jump it and take \
               it. You must jump if you can. With more than one jump on offer, the choice is yours.",
        position: "W:W22,28:B4,18",
    },
    Rule {
        title: "Keep jumping",
        text: "If the same piece can jump again from where it lands, it must, until the chain is finished.",
        position: "W:W30:B4,10,18,26",
    },
    Rule {
        title: "Crown a king",
        text: "A man that reaches the far row stops there and becomes a king, marked with a crown. A king steps and jumps \
               backwards as well as forwards, one square at a time.",
        position: "W:WK18:B4,5",
    },
    Rule {
        title: "Leave your opponent no move",
        text: "You win when the other side cannot move, with its pieces all taken or all blocked. It is a draw when the \
               same position comes up three times, after forty moves each with no capture and no man moved, or by \
               agreement.",
        position: "B:W25,30:B21",
    },
];

const KONANE: [Rule; 4] = [
    Rule {
        title: "Make room",
        text: "Kōnane comes from Hawaiʻi. Its board, the papamū, starts full of ʻiliʻili: black and white pebbles in a \
               checkerboard. Black lifts off a black stone from the centre. White then lifts off a white stone beside \
               the gap.",
        position: "bwbwb/wbwbw/bw.wb/wbwbw/bwbwb w",
    },
    Rule {
        title: "Every move is a jump",
        text: "Black jumps first. A stone jumps over an enemy stone next to it, into the gap beyond, and takes it. It \
               jumps along a row or a column, never diagonally.",
        position: "...../..w../..bw./...../..... b",
    },
    Rule {
        title: "Go on, or stop",
        text: "After a jump the stone may jump again, in the same direction only. You may stop after any jump, and \
               stopping early often saves a move for later.",
        position: "...../...../bw.w./...../..... b",
    },
    Rule {
        title: "Make the last jump",
        text: "The first player with no jump loses. It does not matter who has taken more stones, and there are no draws.",
        position: "b...b/...../.w.../....w/..b.. w",
    },
];

fn rules_of(game: GameKind) -> &'static [Rule] {
    match game {
        GameKind::Konane => &KONANE,
        _ => &CHECKERS,
    }
}

/// Each rule's title and text.
pub fn steps_of(game: GameKind) -> Vec<(&'static str, &'static str)> {
    rules_of(game).iter().map(|rule| (rule.title, rule.text)).collect()
}

pub struct RulesPage {
    diagrams: Vec<Board>,
}

impl RulesPage {
    pub fn new(name: &'static str) -> RulesPage {
        RulesPage { diagrams: (0..CHECKERS.len().max(KONANE.len())).map(|index| Board::new((name, index))).collect() }
    }

    pub fn title(game: GameKind) -> String {
        format!("How to play {}", game.title().replace("Checkers", "checkers"))
    }

    pub fn show(&mut self, ui: &mut Ui, game: GameKind, look: Look) {
        for (rule, board) in rules_of(game).iter().zip(&mut self.diagrams) {
            ui.add_space(6.0);
            let mut diagram = |ui: &mut Ui, size: Vec2| {
                let (_, space) = ui.allocate_space(size);
                let Ok(position) = Position::parse(game.standard_rules(), rule.position) else { return };
                let mut scene = Scene::of_position(&position);
                scene.input = Input::Diagram;
                scene.arrows = position.legal_moves().into_iter().map(|along| Arrow::bold(along, Tone::Go)).collect();
                board.show(ui, space, &scene, &Look { labels: Labels::None, flipped: false, ..look });
            };
            let words = |ui: &mut Ui| {
                ui.label(bold(rule.title).size(16.0));
                ui.label(rule.text);
            };
            if Screen::of(ui).is_compact() && ui.available_width() < NARROWEST_BESIDE {
                words(ui);
                diagram(ui, vec2(ui.available_width(), 1.3 * DIAGRAM));
                continue;
            }
            ui.horizontal_top(|ui| {
                diagram(ui, Vec2::splat(DIAGRAM));
                ui.add_space(10.0);
                ui.vertical(|ui| {
                    ui.add_space(8.0);
                    words(ui);
                });
            });
        }
    }
}

/// A page to read, as a column in the middle of the window.
pub fn column(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| {
        let side = ((ui.available_width() - WIDEST_PAGE) / 2.0).max(20.0);
        ui.horizontal(|ui| {
            ui.add_space(side);
            Frame::new().inner_margin(egui::Margin::symmetric(0, 20)).show(ui, |ui| {
                ui.set_width(ui.available_width() - side);
                ui.vertical(|ui| {
                    ui.heading(title);
                    contents(ui);
                });
            });
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_diagram_shows_its_rule() {
        let moves = |game: GameKind, rule: &Rule| {
            Position::parse(game.standard_rules(), rule.position).unwrap().legal_moves().len()
        };
        assert_eq!(CHECKERS.each_ref().map(|rule| moves(GameKind::Checkers, rule)), [2, 1, 1, 4, 0]);
        assert_eq!(KONANE.each_ref().map(|rule| moves(GameKind::Konane, rule)), [4, 2, 2, 0]);
    }
}
