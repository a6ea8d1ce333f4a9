//! One thing that can be started, with a picture of its board.

use app::common::{Input, Scene};
use egui::{RichText, Ui, vec2};
use rules::Position;
use store::settings::{Labels, Look};

use crate::board::Board;
use crate::kit::theme::bold;
use crate::kit::widgets::{button_height, button_in, note, primary, well};

pub struct Offer {
    pub kicker: String,
    pub title: String,
    pub text: String,
    pub button: &'static str,
    pub position: Option<Position>,
}

impl Offer {
    /// Says whether it was taken up.
    pub fn show(&self, ui: &mut Ui, board: &mut Board, look: &Look) -> bool {
        let side = (0.27 * ui.available_width()).clamp(112.0, 148.0).round();
        let contents = |ui: &mut Ui| {
            ui.take_available_width();
            if let Some(position) = &self.position {
                let (_, space) = ui.allocate_space(vec2(side, side));
                let scene = Scene { input: Input::Diagram, facing: position.turn(), ..Scene::of_position(position) };
                board.show(ui, space, &scene, &Look { labels: Labels::None, flipped: false, ..*look });
                ui.add_space(6.0);
            }
            ui.vertical(|ui| self.words(ui)).inner
        };
        well(ui).inner_margin(12).show(ui, |ui| ui.horizontal_top(contents).inner).inner
    }

    fn words(&self, ui: &mut Ui) -> bool {
        ui.spacing_mut().item_spacing.y = 3.0;
        note(ui, &self.kicker);
        ui.label(bold(&self.title).size(18.0));
        ui.label(RichText::new(&self.text).size(13.5));
        ui.add_space(6.0);
        let (_, space) = ui.allocate_space(vec2(ui.available_width().min(170.0), button_height(ui)));
        button_in(ui, space, true, primary(ui, self.button))
    }
}
