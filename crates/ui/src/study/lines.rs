//! The repertoire in Study's panel: how the open opening stands, adding a line, and a drill.

use app::study::{Opening, Rehearsal, Study};
use egui::{Color32, Ui};
use record::Record;
use rules::{History, Side};

use crate::kit::long_text::excerpt;
use crate::kit::screen::Screen;
use crate::kit::theme::Palette;
use crate::kit::widgets::{link, link_in, note};
use crate::panels::coach::{say, tinted_card};
use crate::panels::command::Commands;
use crate::panels::exercise::{self, Exit, Wording};
use crate::panels::preparation::Preparation;
use crate::panels::star::{Starred, Stars};

/// Such as "1 game" or "2 games".
pub fn count_of(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The line's last move, such as "4. 9-14" or "4… 22-18".
pub fn numbered_move(line: &History) -> String {
    let record = Record::from(line);
    let dots = if record.is_reply(record.end()) { "…" } else { "." };
    line.last().map(|(_, last)| format!("{}{dots} {last}", record.move_number(record.end()))).unwrap_or_default()
}

/// A row for each move number.
fn numbered_moves(line: &History) -> String {
    let rows = line.moves().chunks(2).zip(1..).map(|(pair, number)| format!("{number}.  {}", rules::moves::join(pair)));
    Vec::from_iter(rows).join("\n")
}

pub fn stars(study: &Study) -> Option<Stars<'_>> {
    let (side, position) = (study.prepared_side()?, *study.game.history().position());
    Some(Stars::of(&study.repertoire, side, study.game.side_name(side), position))
}

pub fn take_star(study: &mut Study, starred: Option<Starred>) {
    match starred.zip(study.prepared_side()) {
        Some((Starred::Add(line), side)) => study.prepare(side, &line),
        Some((Starred::Remove(step), side)) => study.unprepare(side, step),
        None => {}
    }
}

pub fn title(study: &Study, opening: &Opening) -> String {
    format!("{}, as {}", opening.title(), study.game.side_name(opening.side))
}

pub fn standing_text(study: &Study, opening: &Opening) -> String {
    let standing = study.repertoire.standing(opening);
    match (standing.prepared, standing.due) {
        (0, _) => "Nothing prepared yet".to_owned(),
        (prepared, 0) => format!("{} prepared", count_of(prepared, "position")),
        (prepared, due) => format!("{} prepared · {due} due", count_of(prepared, "position")),
    }
}

pub fn drill(study: &Study) -> Option<Preparation> {
    let opening = study.open_opening().filter(|opening| study.repertoire.standing(opening).prepared > 0)?;
    Some(Preparation::Drill(vec![opening.clone()]))
}

/// Leads to where there is work to do: in an opening's lines, or where a game left them. `entry` shows one, in a colour.
pub fn leads(ui: &mut Ui, study: &mut Study, entry: fn(&mut Ui, &str, Color32) -> bool) {
    let Palette { accent, warning, .. } = *Palette::of(ui);
    if let Some(opening) = study.open_opening() {
        let loss =
            study.repertoire.standing(opening).first_loss.map(|line| (format!("{} loses", numbered_move(&line)), line));
        let gap = study.repertoire.gap(opening).map(|gap| {
            (format!("No answer to {} ({})", numbered_move(&gap.line), count_of(gap.games, "game")), gap.line)
        });
        for ((text, line), colour) in loss.zip(Some(warning)).into_iter().chain(gap.zip(Some(accent))) {
            if entry(ui, &text, colour) {
                study.show_line(&line);
            }
        }
    } else if let Some(at) = study.departure().and_then(|departure| departure.at)
        && entry(ui, &format!("Your preparation ends at move {}", study.game.record().move_number(at)), accent)
    {
        study.game.go_to(at);
    }
}

pub fn lead_link(ui: &mut Ui, text: &str, colour: Color32) -> bool {
    ui.scope(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        link_in(ui, colour, text, text)
    })
    .inner
}

/// A menu's entries that add the moves so far to either side's repertoire.
pub fn add_entries(ui: &mut Ui, study: &mut Study) {
    let is_offered = |side: &Side| study.open_opening().is_none_or(|opening| opening.side != *side);
    let sides = Side::BOTH.into_iter().filter(is_offered).filter(|_| !study.game.history().moves().is_empty());
    for side in Vec::from_iter(sides) {
        if ui.button(format!("Add line to repertoire as {}", study.game.side_name(side))).clicked() {
            study.prepare(side, &[]);
        }
    }
}

/// The repertoire's note on the present move, where the game is another.
pub fn own_note(ui: &mut Ui, study: &Study) {
    let (game, is_other) = (&study.game, study.open_opening().is_none() && study.game.looked_at().is_empty());
    let text = study.prepared_at(game.at()).map_or("", |prepared| prepared.note);
    if is_other && !text.is_empty() && text != game.record().comment(game.at()) {
        let text = egui::RichText::new(format!("Your note: {}", excerpt(text))).small().weak();
        // Beside the board, the height is shared with the moves.
        ui.add(if Screen::of(ui).suits_fingers() {
            egui::Label::new(text).wrap()
        } else {
            egui::Label::new(text).truncate()
        });
    }
}

pub fn rehearsal(ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
    let Some(wording) = study.rehearsal.as_ref().map(|rehearsal| wording(study, rehearsal)) else { return };
    let Some(Rehearsal { drill, opening, has_lost, .. }) = &mut study.rehearsal else { return };
    let last_note = drill.answer().filter(|_| drill.is_done()).map(|answer| excerpt(&answer.remark).to_owned());
    let line = drill.game().clone();
    let exit = exercise::side(ui, drill, &wording, |ui| {
        match last_note.filter(|text| !text.is_empty()) {
            Some(text) if *has_lost => tinted_card(ui, Palette::of(ui).warning_tint(), |ui| say(ui, &text)),
            Some(text) => _ = note(ui, text),
            None => {}
        }
        ui.label(numbered_moves(&line));
        if link(ui, "Study this line", "Study this line") {
            commands.ask(Preparation::OpenLines(Box::new((Opening::of(&line, opening.side), Some(line)))).into());
        }
    });
    take_exit(study, exit);
}

pub fn take_exit(study: &mut Study, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => study.rehearse_next_line(),
        Some(Exit::Leave) => study.rehearsal = None,
        None => {}
    }
}

fn wording(study: &Study, rehearsal: &Rehearsal) -> Wording {
    let (Rehearsal { opening, drill, right, missed, .. }, due) = (rehearsal, rehearsal.due(&study.repertoire));
    let steer = rehearsal.move_to_steer_by(&study.repertoire);
    let task =
        steer.map_or("Play your move.".to_owned(), |step| format!("Of your moves here, {step} leads to what is due."));
    Wording {
        title: title(study, &Opening::of(drill.game(), opening.side)),
        subtitle: format!("{due} due · {right} right · {missed} missed"),
        task,
        praise: match due {
            _ if rehearsal.has_lost => "",
            0 => "Nothing more is due. You can stop, or go on for practice.",
            _ => "That line is done.",
        },
        next: "Next line",
        skip: "Skip",
        leave: "Stop drilling",
        ..Wording::default()
    }
}
