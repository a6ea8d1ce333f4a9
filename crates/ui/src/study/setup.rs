//! Setting up a position, piece by piece.

use app::common::sentence;
use app::study::{Study, palette};
use egui::{Button, ScrollArea, Ui};
use rules::{Piece, Position, Rules, Setup, Side, SideNames};
use store::settings::Look;

use crate::board::Board;
use crate::kit::scroll;
use crate::kit::widgets::{button_in, caption, choice, equal_parts, note, primary, toggle};
use crate::panels::command::{Command, Commands};
use crate::panels::{boards, stage};

pub struct SetupView {
    board: Board,
    /// The piece that a click puts down, where there is a choice.
    piece: Piece,
}

impl SetupView {
    pub fn new() -> SetupView {
        SetupView { board: Board::new("setup"), piece: Piece::man(Side::Dark) }
    }

    pub fn stage(&mut self, ui: &mut Ui, study: &mut Study, look: &Look) {
        let clicked = stage::show(ui, &mut self.board, &study.scene(), look).board.clicked;
        if let Some((cell, setting_up)) = clicked.zip(study.setting_up.as_mut()) {
            setting_up.toggle(cell, palette(setting_up.setup.rules).contains(&self.piece).then_some(self.piece));
        }
    }

    pub fn side(&mut self, ui: &mut Ui, study: &mut Study, commands: &mut Commands) {
        scroll::page(ui, ScrollArea::vertical(), |ui| {
            let Some(setup) = study.setting_up.as_mut().map(|setting_up| &mut setting_up.setup) else { return };
            self.controls(ui, setup, study.game.names);
            ui.separator();
            let checked = setup.check();
            checked.iter().for_each(|position| _ = note(ui, position.to_string()));
            scroll::pinned(ui, |ui| {
                if let Err(reason) = checked {
                    let text = format!("This cannot be played. {}", study.game.names.reword(&sentence(reason)));
                    ui.colored_label(ui.visuals().warn_fg_color, text);
                }
                let [done, cancel] = equal_parts(ui);
                if button_in(ui, done, study.can_accept_setup(), primary(ui, Command::StudySetup.name())) {
                    commands.ask(Command::StudySetup);
                }
                if button_in(ui, cancel, true, Button::new("Cancel")) {
                    study.setting_up = None;
                }
            });
        });
    }

    fn controls(&mut self, ui: &mut Ui, setup: &mut Setup, names: SideNames) {
        let (game, pieces) = (setup.rules.game(), palette(setup.rules));
        if !pieces.is_empty() {
            caption(ui, "Piece to put down");
        }
        for pair in pieces.chunks(2) {
            for (piece, space) in pair.iter().zip(equal_parts::<2>(ui)) {
                let name = format!("{} {}", names.of(game, piece.side), game.piece_name(*piece));
                if button_in(ui, space, true, toggle(ui, &name, *piece == self.piece)) {
                    self.piece = *piece;
                }
            }
        }
        let mut rules = setup.rules;
        if let Rules::Konane { size, .. } = &mut rules {
            boards::sliders(ui, size);
        }
        choice(ui, "To move", &mut setup.turn, &Side::BOTH.map(|side| (side, names.of(game, side))));
        let [clear, start] = equal_parts(ui);
        if button_in(ui, clear, true, Button::new("Clear board")) {
            setup.pieces.clear();
        }
        if button_in(ui, start, true, Button::new("Full board")) || rules != setup.rules {
            *setup = Position::start(rules).to_setup();
        }
    }
}
