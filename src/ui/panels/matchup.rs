//! The controls for how a game starts: the opponent, the side, the board and the opening.

use std::mem::discriminant;
use std::time::Duration;

use egui::Ui;

use crate::engine::{Ballot, BoardSize, GameKind, Level, Opponent, Removal, Rules, Side};
use crate::store::settings::{Matchup, Opening};
use crate::ui::kit::widgets::{caption, choice, drop_down, note, slider};

/// The Custom slider's last step, which stands for Full strength.
const FULL_STRENGTH: u8 = *Opponent::LOOK_AHEADS.end() + 1;
const FIRST_CUSTOM: Opponent = Opponent::LookAhead { plies: 4 };
const FIRST_THINK: Duration = Duration::from_secs(1);
const THINK_SECONDS: [f32; 8] = [0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0];
const TWO_PEOPLE: &str = "Two people";

pub fn all(ui: &mut Ui, matchup: &mut Matchup) {
    opponent(ui, &mut matchup.opponent);
    let game = matchup.rules.game();
    if matchup.opponent.is_some() {
        let [dark, pale] = Side::BOTH.map(|side| (Some(side), game.side_name(side)));
        choice(ui, "You play", &mut matchup.side, &[dark, pale, (None, "Random")]);
    }
    match &mut matchup.rules {
        Rules::Checkers => opening(ui, &mut matchup.opening),
        Rules::Konane { size, removal } => {
            board_size(ui, size);
            removal_rule(ui, removal);
        }
    }
}

/// `None` is two people at one computer.
pub fn opponent(ui: &mut Ui, opponent: &mut Option<Opponent>) {
    let is_custom =
        |opponent: Option<Opponent>| opponent.is_some_and(|opponent| !matches!(opponent, Opponent::Level(_)));
    let shown = match *opponent {
        Some(Opponent::Level(level)) => level.to_string(),
        Some(_) => "Custom".to_owned(),
        None => TWO_PEOPLE.to_owned(),
    };
    caption(ui, "Opponent");
    drop_down(ui, "Opponent", &shown, |ui| {
        for level in Level::ALL {
            ui.selectable_value(opponent, Some(Opponent::Level(level)), level.to_string());
        }
        let custom = opponent.filter(|_| is_custom(*opponent)).unwrap_or(FIRST_CUSTOM);
        ui.selectable_value(opponent, Some(custom), "Custom");
        ui.separator();
        ui.selectable_value(opponent, None, TWO_PEOPLE);
    });
    match opponent {
        Some(Opponent::Level(level)) => {
            ui.add_space(-3.0);
            note(ui, character(*level));
        }
        Some(custom) => strength(ui, custom),
        None => {}
    }
}

fn character(level: Level) -> &'static str {
    match level {
        Level::EasyGoing => "Sees only its own next move.",
        Level::Steady => "Looks a few moves ahead.",
        Level::Keen => "Sees most shots coming.",
        Level::Sharp => "Looks deep, and sets traps.",
    }
}

fn strength(ui: &mut Ui, custom: &mut Opponent) {
    let mut step = if let Opponent::LookAhead { plies } = *custom { plies } else { FULL_STRENGTH };
    let text = match step {
        FULL_STRENGTH => "Full strength".to_owned(),
        1 => "Looks 1 move ahead".to_owned(),
        _ => format!("Looks {step} moves ahead"),
    };
    if slider(ui, "Look-ahead", &text, &mut step, 1..=FULL_STRENGTH) {
        let full = Opponent::FullStrength { think: FIRST_THINK };
        if step < FULL_STRENGTH {
            *custom = Opponent::LookAhead { plies: step };
        } else if discriminant(custom) != discriminant(&full) {
            *custom = full;
        }
    }
    if let Opponent::FullStrength { think } = custom {
        let name = |think: Duration| format!("Thinks for {} s a move", think.as_millis() as f32 / 1000.0);
        drop_down(ui, "Think time", &name(*think), |ui| {
            for time in THINK_SECONDS.map(|seconds| Duration::from_millis((1000.0 * seconds) as u64)) {
                ui.selectable_value(think, time, name(time));
            }
        });
    }
}

pub fn board_size(ui: &mut Ui, size: &mut BoardSize) {
    let (mut width, mut height) = (size.width(), size.height());
    slider(ui, "Board width", &format!("Board width: {width}"), &mut width, BoardSize::SIDES);
    slider(ui, "Board height", &format!("Board height: {height}"), &mut height, BoardSize::SIDES);
    *size = BoardSize::new(width.into(), height.into()).unwrap_or(*size);
}

fn removal_rule(ui: &mut Ui, removal: &mut Removal) {
    let name = |removal: Removal| match removal {
        Removal::Centre => "A centre stone",
        Removal::CentreOrCorner => "A centre or corner stone",
        Removal::Any => "Any stone",
    };
    let title = format!("{} first removes", GameKind::Konane.side_name(Side::Dark));
    caption(ui, &title);
    drop_down(ui, &title, name(*removal), |ui| {
        for rule in Removal::ALL {
            ui.selectable_value(removal, *rule, name(*rule));
        }
    });
}

fn opening(ui: &mut Ui, opening: &mut Opening) {
    let describe = |ballot: &Ballot| format!("{}.  {}", ballot.number(), ballot);
    let name = |opening: Opening| match opening {
        Opening::Free => "The normal start".to_owned(),
        Opening::RandomBallot => "Random three-move ballot".to_owned(),
        Opening::RandomElevenMan => "Random eleven-man ballot".to_owned(),
        Opening::Ballot(number) => {
            Ballot::all().iter().find(|ballot| ballot.number() == number).map(describe).unwrap_or_default()
        }
    };
    caption(ui, "Opening");
    drop_down(ui, "Opening", &name(*opening), |ui| {
        for plain in [Opening::Free, Opening::RandomBallot, Opening::RandomElevenMan] {
            ui.selectable_value(opening, plain, name(plain));
        }
        ui.separator();
        for ballot in Ballot::all() {
            ui.selectable_value(opening, Opening::Ballot(ballot.number()), describe(&ballot));
        }
    });
    if *opening == Opening::RandomElevenMan {
        ui.add_space(-3.0);
        note(ui, "One man off, and one move made, for each side.");
    }
}
