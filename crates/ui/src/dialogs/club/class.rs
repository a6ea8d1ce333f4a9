//! The class: its table, adding to it from a list, and a board to print for it.

use app::club::{Class, Member, day_and_month};
use app::common::{Input, Scene};
use app::{Intake, PlayerList};
use club::Club;
use coach::Cause;
use egui::{RichText, TextEdit, Ui, Vec2};
use export::paper_board;
use jiff::civil::Date;
use record::sort_key;
use rules::{GameKind, Rules, Setup, Side};
use store::settings::Settings;

use super::Place;
use super::parts::{body, foot, halves, room_left, rules_field};
use crate::board::Board;
use crate::kit::screen::Screen;
use crate::kit::table::{sortable_head, table_under};
use crate::kit::theme::Palette;
use crate::kit::widgets::{caption, drop_down, note, parts, row_in_full, segmented_in, stacked_row};
use crate::panels::command::{Command, Commands};
use crate::panels::matchup::games;
use crate::panels::rule_steps::steps_of;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Rating,
    Games,
    Lessons,
    Puzzles,
    Homework,
    Mistake,
    Visit,
}

const COLUMNS: [(Column, f32, &str); 8] = [
    (Column::Name, 0.21, "Name"),
    (Column::Rating, 0.08, "Rating"),
    (Column::Games, 0.08, "Games"),
    (Column::Lessons, 0.09, "Lessons"),
    (Column::Puzzles, 0.09, "Puzzles"),
    (Column::Homework, 0.115, "Homework"),
    (Column::Mistake, 0.225, "Commonest mistake"),
    (Column::Visit, 0.11, "Last visit"),
];

pub struct ClassTable {
    game: GameKind,
    sorted: Column,
    is_reversed: bool,
}

/// A cell's text, and for a figure what it sorts by.
type Cell = (String, Option<i64>);

impl ClassTable {
    pub fn new(game: GameKind) -> ClassTable {
        ClassTable { game, sorted: Column::Name, is_reversed: false }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        class: &Class,
        club: &Club,
        today: Date,
        checkers: GameKind,
        commands: &mut Commands,
    ) -> Option<Place> {
        let is_stacked = Screen::of(ui).suits_fingers();
        let [switch, _] = parts(ui, [1.0, if is_stacked { 0.0 } else { 2.0 }]);
        self.game = segmented_in(ui, switch, self.game, &games(checkers)).unwrap_or(self.game);
        let mut rows: Vec<[Cell; 8]> = class.members.iter().map(|member| self.cells(member, club, today)).collect();
        let sorted = self.sorted as usize;
        rows.sort_by_cached_key(|row| (row[sorted].1.map(|figure| -figure), sort_key(&row[sorted].0)));
        if self.is_reversed {
            rows.reverse();
        }
        rows.sort_by_key(|row| row[sorted].0.is_empty());

        let mut asked = None;
        if is_stacked {
            drop_down(ui, "Sort by", &format!("By {}", COLUMNS[sorted].2.to_lowercase()), |ui| {
                for (column, _, name) in COLUMNS {
                    asked = asked.or(ui.selectable_label(column == self.sorted, name).clicked().then_some(column));
                }
            });
        }
        // The first click puts the largest figure on top, and so points down.
        let points_down = self.is_reversed == matches!(self.sorted, Column::Name | Column::Mistake);
        let head = |ui: &mut Ui| asked = sortable_head(ui, &COLUMNS, self.sorted, points_down);
        table_under(ui, head, rows.len(), room_left(ui, 1) - 32.0, None, |ui, index| {
            let [name, rating, games, lessons, puzzles, ..] = rows[index].each_ref().map(|(text, _)| text.as_str());
            if is_stacked {
                let shown = if self.sorted == Column::Name { rating } else { &rows[index][sorted].0 };
                let counts = [(games, "game"), (lessons, "lesson"), (puzzles, "puzzle")];
                let counts =
                    counts.map(|(count, noun)| format!("{count} {noun}{}", if count == "1" { "" } else { "s" }));
                let details = [&counts[0], &counts[1], &counts[2], &rows[index][Column::Visit as usize].0];
                stacked_row(ui, false, [name.into(), shown.into()], &details.map(String::as_str), 0.0);
            } else {
                let cells = COLUMNS.iter().zip(&rows[index]).map(|((_, share, _), (text, _))| (*share, text.into()));
                row_in_full(ui, false, &cells.collect::<Vec<(f32, RichText)>>());
            }
        });
        if let Some(column) = asked {
            (self.sorted, self.is_reversed) = (column, column == self.sorted && !self.is_reversed);
        }
        let buttons = [("Print a board…", true), ("Export CSV…", true), ("Add names…", true)];
        let clicked = foot(ui, buttons, (class.members.len() < 3).then_some(2))?;
        commands.extend((clicked == 1).then_some(Command::ExportClass));
        [Some(Place::Board), None, Some(Place::AddNames)][clicked]
    }

    fn cells(&self, member: &Member, club: &Club, today: Date) -> [Cell; 8] {
        let (figures, homework) = (&member.figures[&self.game], member.homework(club, self.game));
        let number = |number: i64| (number.to_string(), Some(number));
        let visit = |date: Date| {
            let days = today.duration_since(date).as_hours() / 24;
            let text = match days {
                ..=0 => "Today".to_owned(),
                1 => "Yesterday".to_owned(),
                2..300 => day_and_month(date),
                _ => date.to_string(),
            };
            (text, Some(-days))
        };
        [
            (member.name.clone(), None),
            figures.rating.map(|rating| number(rating.into())).unwrap_or_default(),
            number(figures.games as i64),
            number(figures.lessons as i64),
            number(figures.puzzles as i64),
            (100 * homework.done)
                .checked_div(homework.set)
                .map_or(Cell::default(), |share| (homework.to_string(), Some(share as i64))),
            (figures.mistake().map_or("", Cause::title).to_owned(), None),
            member.last_visit().map(visit).unwrap_or_default(),
        ]
    }
}

/// A list of names that is being pasted.
#[derive(Default)]
pub struct NameList {
    text: String,
    intake: Intake,
}

impl NameList {
    pub fn show(&mut self, ui: &mut Ui, players: &mut PlayerList, settings: &Settings) -> Option<Place> {
        body(ui, 1, |ui| {
            halves(ui, |ui, is_first| {
                if !is_first {
                    return self.preview(ui);
                }
                caption(ui, "The list");
                let rows = if Screen::of(ui).is_compact() { 5 } else { 12 };
                let edit = TextEdit::multiline(&mut self.text).desired_width(f32::INFINITY).desired_rows(rows);
                let field = ui.add(edit.margin(8).hint_text("Ana Lee\nBo Kim\n…")).accessible_name("The list");
                if ui.memory(|memory| memory.focused().is_none()) && self.text.is_empty() && !Screen::of(ui).is_touched
                {
                    field.request_focus();
                }
                if field.changed() {
                    self.intake = players.intake(&self.text);
                }
            });
        });
        let count = self.intake.new.len();
        let name = format!("Add {count} player{}", if count == 1 { "" } else { "s" });
        foot(ui, [(&name, (1..=Intake::LARGEST).contains(&count))], Some(0))?;
        players.add_all(std::mem::take(self).intake.new, settings);
        players.club.survey();
        Some(Place::Class)
    }

    fn preview(&self, ui: &mut Ui) {
        let Intake { new, known, repeated } = &self.intake;
        caption(ui, "Will be added");
        if new.len() > Intake::LARGEST {
            ui.colored_label(Palette::of(ui).warning, format!("A list can add at most {} names.", Intake::LARGEST));
        } else if new.is_empty() {
            note(ui, "Numbers, commas and a spreadsheet's columns are all understood.");
        } else {
            let numbered = new.iter().zip(1..).map(|(name, number)| format!("{number}. {}", name.as_str()));
            ui.label(Vec::from_iter(numbered).join("\n"));
        }
        if !repeated.is_empty() {
            let text =
                format!("Listed twice, and added once: {}. For two children, add an initial.", repeated.join(", "));
            ui.colored_label(Palette::of(ui).warning, text);
        }
        if !known.is_empty() {
            note(ui, format!("Here already: {}.", known.join(", ")));
        }
    }
}

pub fn board(ui: &mut Ui, rules: &mut Rules, settings: &Settings, commands: &mut Commands) -> Option<Place> {
    const PREVIEW: f32 = 300.0;
    body(ui, 1, |ui| {
        halves(ui, |ui, is_first| {
            if is_first {
                return rules_field(ui, rules, settings);
            }
            caption(ui, "On A4 or Letter paper");
            ui.label(paper_board::describe(*rules));
            let empty = Setup { rules: *rules, turn: Side::Pale, pieces: Default::default() };
            let (_, room) = ui.allocate_space(Vec2::splat(ui.available_width().min(PREVIEW)));
            Board::new("to print").show(
                ui,
                room,
                &Scene { input: Input::Diagram, ..Scene::of_setup(&empty) },
                &settings.look,
            );
        });
    });
    foot(ui, [("Print", true)], Some(0))?;
    let steps = steps_of(*rules);
    let steps = Vec::from_iter(steps.iter().map(|step| (step.title, step.text.as_str())));
    commands.ask(Command::Print(paper_board::write(*rules, &steps)));
    None
}
