//! How a move's grade looks: its name, its colour and its badge. No grade rests on its colour alone.

use app::common::grade_name;
use coach::{Grade, JudgedMove};
use egui::{Align2, Color32, Pos2, Ui};

use crate::kit::theme::{Palette, bold_font, hex};
use crate::panels::milestone::tick_badge;

const BADGE: f32 = 11.0;

pub fn name(judged: &JudgedMove) -> String {
    if judged.is_hard_find { "Well found".to_owned() } else { grade_name(judged) }
}

pub fn grade_colour(ui: &Ui, grade: Grade) -> Color32 {
    let pick = |light: u32, dark: u32| hex(if ui.visuals().dark_mode { dark } else { light });
    match grade {
        Grade::Best | Grade::Good => Palette::of(ui).accent,
        Grade::Inaccuracy => pick(0x756000, 0xECD06E),
        Grade::Mistake => pick(0xA34A00, 0xF5A85F),
        Grade::Blunder => pick(0xB21830, 0xFF8F94),
    }
}

/// A weaker defence costs no chances, and still earns no green.
pub fn colour(ui: &Ui, judged: &JudgedMove) -> Color32 {
    let is_weaker = judged.grade.is_sound() && judged.better().is_some();
    if is_weaker { Palette::of(ui).quiet_text } else { grade_colour(ui, judged.grade) }
}

/// What the words about the move stand on.
pub fn tint(ui: &Ui, judged: &JudgedMove) -> Color32 {
    Palette::of(ui).well.lerp_to_gamma(colour(ui, judged), if ui.visuals().dark_mode { 0.17 } else { 0.13 })
}

/// A disc with the mark that the move has in the game's notes.
pub fn badge(ui: &Ui, centre: Pos2, judged: &JudgedMove) {
    let mark = match judged.grade {
        Grade::Blunder => "??",
        Grade::Mistake => "?",
        Grade::Inaccuracy => "?!",
        _ if judged.better().is_some() => "–",
        _ if judged.is_hard_find => "!",
        _ => return tick_badge(ui, centre, BADGE),
    };
    ui.painter().circle_filled(centre, BADGE, colour(ui, judged));
    ui.painter().text(centre, Align2::CENTER_CENTER, mark, bold_font(13.0), Palette::of(ui).well);
}
