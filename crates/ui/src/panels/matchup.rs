//! The controls for how a game starts: the opponent, the side, the board and the opening.

use app::career::Career;
use app::common::sides_in_turn;
use egui::Ui;
use rules::{Ballot, GameKind, Removal, Rules, Side};
use store::settings::{Matchup, Opening, Rival};

use super::{boards, opponents};
use crate::kit::widgets::{caption, choice, drop_down, note};

pub fn all(ui: &mut Ui, matchup: &mut Matchup, career: &Career) {
    let mut wanted = matchup.rival();
    rival(ui, &mut wanted, career);
    if wanted != matchup.rival() {
        *matchup = matchup.against(wanted);
    }
    side(ui, matchup);
    match &mut matchup.rules {
        Rules::Checkers => opening(ui, &mut matchup.opening),
        Rules::National(_) | Rules::House(_) => {}
        Rules::Konane { size, removal } => {
            caption(ui, "Board");
            boards::show(ui, size);
            removal_rule(ui, removal);
        }
    }
}

pub fn rival(ui: &mut Ui, rival: &mut Rival, career: &Career) {
    caption(ui, "Opponent");
    opponents::chooser(ui, ui.available_width(), rival, career);
    opponents::details(ui, rival, career.kind);
}

/// The player's side, against the computer.
pub fn side(ui: &mut Ui, matchup: &mut Matchup) {
    let game = matchup.rules.game();
    if matchup.opponent.is_some() {
        let [first, second] = sides_in_turn(game).map(|side| (Some(side), game.side_name(side)));
        let lots = if game.features().draws_lots_for_sides { "By hand" } else { "Random" };
        choice(ui, "You play", &mut matchup.side, &[first, second, (None, lots)]);
        if game.features().draws_lots_for_sides {
            ui.add_space(-3.0);
            note(
                ui,
                "By hand is the traditional way: you pick one of two hands, and play the colour of the stone in it.",
            );
        }
    }
}

/// What a switch between games offers: this kind of checkers, and Kōnane.
pub fn games(checkers: GameKind) -> [(GameKind, &'static str); 2] {
    [checkers, GameKind::Konane].map(|game| (game, game.title()))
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
