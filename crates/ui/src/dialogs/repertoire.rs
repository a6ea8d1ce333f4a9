//! The table of openings: what is prepared, what is due, what loses, and the commonest reply with no answer.

use app::study::{Gap, Opening, Standing, Study};
use egui::{Button, RichText, Sides, Ui};
use rules::{Side, moves};

use crate::kit::screen::{FINGER, Screen, Shape};
use crate::kit::scroll::{is_on_page, pinned};
use crate::kit::sheet::{enter_pressed, has_keyboard, list_height};
use crate::kit::table::{cells, table_under};
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{
    button_in, link, note, parts, primary, row_in_full, segmented, stacked_row, table_head, text_field,
};
use crate::panels::command::Commands;
use crate::panels::preparation::Preparation;
use crate::study::{count_of, numbered_move};

#[derive(Default)]
pub struct RepertoirePage {
    sought: String,
    shows_only_prepared: bool,
}

type Columns = [(f32, &'static str); 6];

impl RepertoirePage {
    pub fn show(&mut self, ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
        let (top, rules) = (ui.cursor().top(), study.game.record().rules());
        let opens_first = self.choices(ui, study);
        let (repertoire, side, has_ballots) =
            (&study.repertoire, study.repertoire.side, rules.game().features().has_ballots);
        let all = repertoire.openings(rules, side);
        let is_sought = |opening: &Opening| match self.sought.trim() {
            "" => true,
            sought => opening.name().fits(sought) || moves::join(opening.stem.moves()).starts_with(sought),
        };
        let rows =
            all.iter().filter(|opening| is_sought(opening)).map(|opening| (opening, repertoire.standing(opening)));
        let rows: Vec<_> = rows.filter(|(_, standing)| standing.prepared > 0 || !self.shows_only_prepared).collect();

        let (number, first) = if has_ballots { (0.06, "Ballot") } else { (0.0, "") };
        let columns: Columns = [
            (number, first),
            (0.44 - number, "Opening"),
            (0.1, "Prepared"),
            (0.07, "Due"),
            (0.14, "Loses"),
            (0.25, "No answer yet"),
        ];
        let mut clicked = rows.first().map(|(opening, _)| *opening).filter(|_| opens_first);
        let height = list_height(ui, 98.0 + ui.cursor().top() - top);
        let open = rows.iter().position(|(opening, _)| Some(*opening) == study.open_opening());
        table_under(
            ui,
            |ui| table_head(ui, &columns),
            rows.len(),
            height,
            open,
            |ui, place| {
                let (opening, standing) = &rows[place];
                if row(ui, columns, opening, standing, repertoire.gap(opening), open == Some(place)) {
                    clicked = Some(opening);
                }
            },
        );
        commands.extend(clicked.map(|opening| Preparation::OpenLines(Box::new((opening.clone(), None))).into()));

        let prepared = all.iter().filter(|opening| repertoire.standing(opening).prepared > 0);
        let (prepared, due) = (prepared.cloned().collect::<Vec<_>>(), repertoire.due(rules, side));
        let summary =
            if rows.is_empty() { "No opening fits.".to_owned() } else { summary(study, &prepared, has_ballots) };
        pinned(ui, |ui| {
            footnote(ui, &summary, study);
            actions(ui, side, prepared, due, commands);
        });
    }

    /// Says whether Enter asked for the first opening found.
    fn choices(&mut self, ui: &mut Ui, study: &mut Study) -> bool {
        let (screen, names) = (Screen::of(ui), Side::BOTH.map(|side| format!("As {}", study.game.side_name(side))));
        let mut sides = |ui: &mut Ui| {
            let (side, choices) = (&mut study.repertoire.side, Side::BOTH.map(|side| (side, &*names[side as usize])));
            *side = segmented(ui, ui.available_width(), *side, &choices).unwrap_or(*side);
        };
        let mut filters = |field: &mut Ui, which: &mut Ui| {
            let (only, choices) = (&mut self.shows_only_prepared, [(false, "All"), (true, "Prepared")]);
            *only = segmented(which, which.available_width(), *only, &choices).unwrap_or(*only);
            let sought =
                field.add(text_field(&mut self.sought).hint_text("Ballot or opening")).accessible_name("Opening");
            let opens_first = sought.lost_focus() && enter_pressed(field);
            if has_keyboard(field) && !screen.is_touched {
                sought.request_focus();
            }
            opens_first
        };
        if screen.shape == Shape::Upright {
            sides(ui);
            return ui.columns_const(|[field, which]| filters(field, which));
        }
        ui.columns_const(|[side, field, which]| {
            sides(side);
            filters(field, which)
        })
    }
}

/// Says whether it was clicked.
fn row(ui: &mut Ui, columns: Columns, opening: &Opening, standing: &Standing, gap: Option<Gap>, is_open: bool) -> bool {
    let (name, palette) = (opening.name(), Palette::of(ui));
    let number = name.ballot().map(|number| number.to_string()).unwrap_or_default();
    let title = if name.ballot().is_some() { moves::join(opening.stem.moves()) } else { opening.title() };
    let title = name.name().into_iter().fold(title, |title, name| format!("{title}  {name}"));
    let gap =
        gap.map(|gap| format!("{} ({})", numbered_move(&gap.line), count_of(gap.games, "game"))).unwrap_or_default();
    let more = if standing.losing > 1 { format!(" +{}", standing.losing - 1) } else { String::new() };
    let loss = standing.first_loss.as_ref().map(|line| numbered_move(line) + &more).unwrap_or_default();
    let told = |count: usize, words: &str| if count == 0 { String::new() } else { format!("{count}{words}") };
    let in_weight = |text: String| if standing.prepared > 0 { bold(text) } else { RichText::new(text) };
    if is_on_page(ui) {
        let (title, due) =
            (if number.is_empty() { title } else { format!("{number} · {title}") }, told(standing.due, " due"));
        let flag = if loss.is_empty() {
            bold(&due).color(palette.accent)
        } else {
            bold(format!("{loss} loses")).color(palette.warning)
        };
        let gap = if gap.is_empty() { gap } else { format!("no answer to {gap}") };
        let details: [&str; 3] = [&told(standing.prepared, " prepared"), if loss.is_empty() { "" } else { &due }, &gap];
        return stacked_row(ui, is_open, [in_weight(title), flag.size(13.0)], &details, 0.0).clicked();
    }
    let texts = [
        RichText::new(number).weak(),
        in_weight(title),
        told(standing.prepared, "").into(),
        bold(told(standing.due, "")).color(palette.accent),
        bold(loss).color(palette.warning),
        if standing.prepared > 0 { gap.into() } else { RichText::new(gap).weak() },
    ];
    row_in_full(ui, is_open, &cells(columns, texts.map(|text| text.size(13.0)))).clicked()
}

fn summary(study: &Study, prepared: &[Opening], has_ballots: bool) -> String {
    let (repertoire, count) =
        (&study.repertoire, prepared.iter().filter(|opening| !opening.stem.moves().is_empty()).count());
    let standing = match count {
        _ if study.is_importing() || repertoire.is_loading() && prepared.is_empty() => return "Reading…".to_owned(),
        _ if prepared.is_empty() => "Open one and play your moves, or import a file.".to_owned(),
        _ if has_ballots => format!("{count} of {} ballots prepared.", rules::Ballot::all().len()),
        _ => format!("{} prepared.", count_of(count, "opening")),
    };
    let more = match repertoire.unchecked() {
        _ if study.library.is_reading() => "Going through the library…".to_owned(),
        0 if !repertoire.has_games() => "Games in the library would show which replies to expect.".to_owned(),
        0 => String::new(),
        waiting => format!("The engine has {} still to check.", count_of(waiting, "move")),
    };
    format!("{standing} {more}").trim_end().to_owned()
}

fn footnote(ui: &mut Ui, summary: &str, study: &mut Study) {
    const UNDO: &str = "Undo the import";
    let can_undo = study.repertoire.can_undo_import();
    let height = if is_on_page(ui) && can_undo { FINGER } else { 16.0 };
    let undo = |ui: &mut Ui| can_undo && link(ui, UNDO, UNDO);
    if Sides::new().height(height).shrink_left().show(ui, |ui| note(ui, summary), undo).1 {
        study.undo_import();
    }
}

fn actions(ui: &mut Ui, side: Side, prepared: Vec<Opening>, due: usize, commands: &mut Commands) {
    let (has_lines, [library, import, export, drill]) = (!prepared.is_empty(), parts(ui, [1.0, 1.0, 1.0, 1.3]));
    let others = [(library, Preparation::Library, true), (import, Preparation::Import(side), true)];
    for (space, action, is_enabled) in others.into_iter().chain([(export, Preparation::Export(side), has_lines)]) {
        commands.button(ui, space, action.into(), is_enabled);
    }
    let button = if due > 0 { primary(ui, &format!("Drill {due} due")) } else { Button::new("Drill") };
    commands.extend(button_in(ui, drill, has_lines, button).then(|| Preparation::Drill(prepared).into()));
}
