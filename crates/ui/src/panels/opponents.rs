//! The opponent chooser: Your match and the four names first, and the whole ladder one click deeper.

use std::time::Duration;

use app::career::Career;
use egui::{
    Align, Align2, FontId, Frame, Popup, PopupCloseBehavior, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2,
    vec2,
};
use engine::{Level, Opponent, Rung};
use rules::GameKind;
use store::settings::Rival;

use super::portrait::Portrait;
use crate::kit::icon::Icon;
use crate::kit::screen::Screen;
use crate::kit::theme::{BODY_SIZE, Palette, bold_font};
use crate::kit::widgets::{drop_down, highlight, list_button, note, tick};
use crate::kit::{popup, scroll};

const LIST_WIDTH: f32 = 330.0;
const FIRST_LOOK_AHEAD: Opponent = Opponent::LookAhead { plies: 4 };
const THINK_SECONDS: [f32; 8] = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0];

/// The button that opens the list, `width` wide.
pub fn chooser(ui: &mut Ui, width: f32, rival: &mut Rival, career: &Career) {
    let button = list_button(ui, "Opponent", &name(*rival), width, 26.0);
    let centre = button.rect.left_center() + vec2(17.0, 0.0);
    Portrait { painter: ui.painter(), centre, radius: 11.0 }.of_rival(*rival);
    let page = button.id.with("shows the ladder");
    if button.clicked() {
        ui.data_mut(|data| data.insert_temp(page, false));
    }
    let height = (ui.content_rect().bottom() - button.rect.bottom()).max(button.rect.top()) - 28.0;
    let hanging = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup::popup(&button, "Opponent", hanging.align(egui::RectAlign::BOTTOM_END).gap(4.0), |ui| {
        if !Screen::of(ui).suits_fingers() {
            ui.set_width(LIST_WIDTH);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let shows_ladder = ui.data(|data| data.get_temp(page)).unwrap_or(false);
        let mut list = List { present: *rival, career, picked: None };
        let turns_page = if shows_ladder { list.ladder(ui, height) } else { list.names(ui, height) };
        ui.data_mut(|data| data.insert_temp(page, shows_ladder != turns_page));
        if let Some(picked) = list.picked {
            *rival = picked;
            ui.close();
        }
    });
}

/// What goes under the button: a line on how the opponent plays, or the setting that it has.
pub fn details(ui: &mut Ui, rival: &mut Rival, game: GameKind) {
    match rival {
        Rival::Computer(Opponent::FullStrength { think }) => {
            let name = |think: Duration| format!("About {} s a move", think.as_millis() as f32 / 1000.0);
            drop_down(ui, "Think time", &name(*think), |ui| {
                for time in THINK_SECONDS.map(|seconds| Duration::from_millis((1000.0 * seconds) as u64)) {
                    ui.selectable_value(think, time, name(time));
                }
                if game.features().has_draws {
                    let inset = Frame::NONE.inner_margin(vec2(ui.spacing().button_padding.x, 0.0));
                    inset.show(ui, |ui| note(ui, "A hard move may take six times as long."));
                }
            });
        }
        Rival::Computer(Opponent::LookAhead { plies }) => {
            let name = |plies: u8| format!("Looks {plies} {} ahead", if plies == 1 { "move" } else { "moves" });
            drop_down(ui, "How far ahead", &name(*plies), |ui| {
                Opponent::LOOK_AHEADS.for_each(|depth| _ = ui.selectable_value(plies, depth, name(depth)));
            });
        }
        Rival::Person => {}
        _ => {
            ui.add_space(-3.0);
            note(ui, character(game, *rival));
        }
    }
}

fn name(rival: Rival) -> String {
    match rival {
        Rival::YourMatch => "Your match".to_owned(),
        Rival::Computer(Opponent::LookAhead { .. }) => "Look-ahead".to_owned(),
        Rival::Computer(opponent) => opponent.to_string(),
        Rival::Person => "Two people".to_owned(),
        Rival::Friend => "A friend, by link".to_owned(),
    }
}

fn character(game: GameKind, rival: Rival) -> String {
    let opponent = match rival {
        Rival::Computer(opponent) => opponent,
        Rival::YourMatch => return "Picks an even game for you.".into(),
        Rival::Person => return "Take turns on this screen.".into(),
        Rival::Friend => return "Send each move as a link.".into(),
    };
    match opponent {
        Opponent::Level(Level::EasyGoing) => "Sees only its own next move.",
        Opponent::Level(Level::Steady) => "Sees your reply, and little more.",
        Opponent::Level(Level::Keen) if game.features().material_counts => "Sees most shots coming.",
        Opponent::Level(Level::Keen) => "Keeps count of the jumps to come.",
        Opponent::Level(Level::Sharp) if Level::Sharp.rung(game).above().is_some() => "Looks deep, and sets traps.",
        Opponent::Level(Level::Sharp) => "Looks deep, and is very hard to beat.",
        Opponent::Rung(rung) if rung.below().is_none() => "Rushes in without a care.",
        Opponent::Rung(rung) if rung.above().is_none() => "Unhurried, and very hard to beat.",
        Opponent::Rung(rung) => {
            let above = Level::ALL.into_iter().find(|level| level.rung(game) > rung);
            return above
                .map_or(String::new(), |level| format!("Number {} on the ladder, below {level}.", rung.number()));
        }
        Opponent::LookAhead { .. } => "You set how far it looks ahead.",
        Opponent::FullStrength { .. } => "Holds nothing back.",
    }
    .to_owned()
}

struct List<'a> {
    present: Rival,
    career: &'a Career,
    picked: Option<Rival>,
}

impl List<'_> {
    /// Says whether the other page was asked for.
    fn names(&mut self, ui: &mut Ui, height: f32) -> bool {
        let area = ScrollArea::vertical().id_salt("names").max_height(height).min_scrolled_height(height);
        scroll::part(ui, area, |ui| {
            if self.career.kind.features().is_rated {
                self.row(ui, Rival::YourMatch, true);
            }
            for level in Level::ALL {
                self.row(ui, Rival::Computer(Opponent::Level(level)), true);
            }
            let is_there = matches!(self.present, Rival::Computer(Opponent::Rung(_) | Opponent::LookAhead { .. }));
            let turns_page = page_turner(ui, "The whole ladder", Icon::Forward, is_there);
            ui.separator();
            self.row(ui, Rival::Computer(Opponent::USUAL_FULL_STRENGTH), true);
            self.row(ui, Rival::Person, true);
            self.row(ui, Rival::Friend, true);
            turns_page
        })
    }

    /// The strongest is at the top.
    fn ladder(&mut self, ui: &mut Ui, height: f32) -> bool {
        let turns_page = scroll::pinned(ui, |ui| page_turner(ui, "Back", Icon::Back, false));
        ui.separator();
        let (height, even) = ((height - 40.0).min(520.0), self.career.strength.even_rung().opponent());
        let start = Some(self.present)
            .filter(|present| matches!(present, Rival::Computer(Opponent::Rung(_) | Opponent::Level(_))));
        let (seen, pass) = (ui.scope_id().with("ladder last seen"), ui.cumulative_pass_nr());
        let has_just_opened = ui.data(|data| data.get_temp(seen)).is_none_or(|last: u64| last + 1 < pass);
        ui.data_mut(|data| data.insert_temp(seen, pass));
        let area = ScrollArea::vertical().id_salt("ladder").max_height(height).min_scrolled_height(height);
        scroll::part(ui, area.animated(false), |ui| {
            for rung in Rung::all(self.career.kind).rev() {
                let is_named =
                    rung.below().is_none() || rung.above().is_none() || rung.opponent() != Opponent::Rung(rung);
                let row = self.row(ui, Rival::Computer(rung.opponent()), is_named);
                if has_just_opened && start.unwrap_or(Rival::Computer(even)) == Rival::Computer(rung.opponent()) {
                    row.scroll_to_me(Some(Align::Center));
                }
            }
            ui.separator();
            self.row(ui, Rival::Computer(FIRST_LOOK_AHEAD), true);
        });
        turns_page
    }

    fn row(&mut self, ui: &mut Ui, rival: Rival, has_character: bool) -> Response {
        let (game, name) = (self.career.kind, name(rival));
        let is_present = name == self::name(self.present);
        let rating = self.career.opponent_for(rival).and_then(|opponent| self.career.rating_of(opponent));
        let is_beaten = matches!(rival, Rival::Computer(opponent) if self.career.has_beaten(opponent));

        let height = if has_character { Screen::of(ui).target(30.0) + 11.0 } else { Screen::of(ui).target(34.0) };
        let size = vec2(ui.available_width(), height);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_present, &name));
        let facts = [
            Some(character(game, rival)),
            rating.map(|rating| format!("Rated {rating}.")),
            is_beaten.then(|| "Beaten.".into()),
        ];
        ui.accesskit_node_builder(response.id, |node| {
            node.set_description(facts.into_iter().flatten().collect::<Vec<_>>().join(" "))
        });
        highlight(ui, &response, is_present);

        let (palette, painter, small) = (Palette::of(ui), ui.painter(), FontId::proportional(12.0));
        let radius = if has_character { 16.0 } else { 14.0 };
        Portrait { painter, centre: rect.left_center() + vec2(22.0, 0.0), radius }.of_rival(rival);
        let left = |down: f32| pos2(rect.left() + 48.0, rect.center().y + down);
        if has_character {
            painter.text(left(-8.0), Align2::LEFT_CENTER, &name, bold_font(BODY_SIZE), palette.text);
            painter.text(left(9.0), Align2::LEFT_CENTER, character(game, rival), small.clone(), palette.quiet_text);
        } else {
            painter.text(left(0.0), Align2::LEFT_CENTER, &name, FontId::proportional(BODY_SIZE), palette.text);
        }
        let right = rect.right_center() - vec2(10.0, if has_character { 8.0 } else { 0.0 });
        if let Some(rating) = rating {
            painter.text(right, Align2::RIGHT_CENTER, rating, small.clone(), palette.quiet_text);
        }
        if is_beaten {
            let word = painter.text(right - vec2(42.0, 0.0), Align2::RIGHT_CENTER, "Beaten", small, palette.accent);
            tick(ui, word.left_center() - vec2(10.0, 0.0));
        }
        if response.clicked() {
            self.picked = Some(if is_present { self.present } else { rival });
        }
        response
    }
}

fn page_turner(ui: &mut Ui, name: &str, icon: Icon, is_marked: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), Screen::of(ui).target(32.0)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    highlight(ui, &response, is_marked);
    let accent = Palette::of(ui).accent;
    icon.paint(ui.painter(), rect.left_center() + vec2(22.0, 0.0), accent);
    ui.painter().text(rect.left_center() + vec2(48.0, 0.0), Align2::LEFT_CENTER, name, bold_font(BODY_SIZE), accent);
    response.clicked()
}
