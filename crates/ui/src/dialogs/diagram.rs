//! A diagram of the position on the board, to copy or to save.

use app::common::Scene;
use egui::{Button, ColorImage, Image, TextureHandle, TextureOptions, Ui, Vec2};
use export::diagram::{Diagram, Finish, ImageFormat, Style};
use rules::{Move, Side};
use store::settings::{Labels, Look};

use crate::host::Host;
use crate::kit::scroll::pinned;
use crate::kit::sheet::default_button;
use crate::kit::widgets::{button_in, caption, choice, equal_parts};
use crate::panels::command::{Command, Commands};

const PREVIEW_SIDE: f32 = 280.0;
/// Any narrower, and the controls go under the preview.
const NARROWEST_BESIDE: f32 = 500.0;

pub struct DiagramPage {
    diagram: Diagram,
    format: ImageFormat,
    /// The arrows on offer, with whether each lot is wanted.
    offers: Vec<(&'static str, Vec<Move>, bool)>,
    /// The preview's picture, with the diagram that it shows.
    preview: Option<(Diagram, TextureHandle)>,
}

impl DiagramPage {
    /// A page whose diagram starts as the board is shown. `next` is the move that the game goes on with.
    pub fn of(scene: &Scene, look: &Look, next: Option<Move>) -> Option<DiagramPage> {
        let faces_dark = scene.rules.game().features().is_chequered && scene.facing == Side::Dark;
        let finish = Finish {
            style: Style::Colour,
            is_numbered: look.labels != Labels::None,
            is_turned: faces_dark != look.flipped,
        };
        let offers = [
            ("Arrow for the last move", Vec::from_iter(scene.last.map(|last| last.chosen)), false),
            ("Arrow for the next move", Vec::from_iter(next), false),
            ("The arrows on the board", scene.arrows.iter().map(|arrow| arrow.along).collect(), false),
        ];
        Some(DiagramPage {
            diagram: Diagram { position: scene.position?, arrows: Vec::new(), finish },
            format: ImageFormat::Png,
            offers: offers.into_iter().filter(|(_, arrows, _)| !arrows.is_empty()).collect(),
            preview: None,
        })
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if ui.available_width() < NARROWEST_BESIDE {
            ui.vertical_centered(|ui| self.preview(ui));
            ui.vertical(|ui| self.controls(ui));
        } else {
            ui.horizontal_top(|ui| {
                ui.allocate_ui(Vec2::splat(PREVIEW_SIDE), |ui| ui.centered_and_justified(|ui| self.preview(ui)));
                ui.add_space(6.0);
                ui.vertical(|ui| self.controls(ui));
            });
        }
        pinned(ui, |ui| self.buttons(ui, commands));
    }

    fn buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        let [copy, save] = equal_parts(ui);
        let chosen = || (Box::new(self.diagram.clone()), self.format);
        if !Host::of(ui).lacks_clipboard && button_in(ui, copy, true, Button::new("Copy")) {
            commands.ask(Command::CopyDiagram(chosen().0, chosen().1));
        }
        if default_button(ui, save, "Save…") {
            commands.ask(Command::SaveDiagram(chosen().0, chosen().1));
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let (finish, game) = (&mut self.diagram.finish, self.diagram.position.game());
        choice(ui, "Style", &mut finish.style, &[(Style::Colour, "Colour"), (Style::Plain, "For print")]);
        choice(ui, "Format", &mut self.format, &[(ImageFormat::Png, "PNG"), (ImageFormat::Svg, "SVG")]);
        caption(ui, "Show");
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.checkbox(
            &mut finish.is_numbered,
            if game.features().has_numbered_squares { "Square numbers" } else { "Coordinates" },
        );
        ui.checkbox(&mut finish.is_turned, "Turned round");
        self.offers.iter_mut().for_each(|(name, _, is_wanted)| _ = ui.checkbox(is_wanted, *name));
        let wanted = self.offers.iter().filter(|(.., is_wanted)| *is_wanted);
        self.diagram.arrows = wanted.flat_map(|(_, arrows, _)| arrows.clone()).collect();
    }

    fn preview(&mut self, ui: &mut Ui) {
        self.preview.take_if(|(shown, _)| *shown != self.diagram);
        let (_, texture) = self.preview.get_or_insert_with(|| {
            let image = image_of(&self.diagram, (PREVIEW_SIDE * ui.pixels_per_point()) as u16);
            (self.diagram.clone(), ui.ctx().load_texture("diagram", image, TextureOptions::LINEAR))
        });
        ui.add(Image::new(&*texture).fit_to_exact_size(Vec2::splat(PREVIEW_SIDE)).alt_text("The diagram"));
    }
}

pub fn image_of(diagram: &Diagram, longer_side: u16) -> ColorImage {
    let pixels = diagram.pixels(longer_side);
    ColorImage::from_rgb([pixels.width as usize, pixels.height as usize], &pixels.rgb)
}
