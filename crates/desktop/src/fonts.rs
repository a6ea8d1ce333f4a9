//! The system's fonts, for names in scripts that ours lack.

use std::sync::OnceLock;

use egui::{FallbackRequest, FontInsert, FontProvider};
use egui_system_font_provider::SystemFontProvider;

/// The system's fonts. They are listed only when a letter is first missing, so that most launches never do.
#[derive(Default)]
pub struct SystemFonts(OnceLock<SystemFontProvider>);

impl FontProvider for SystemFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        self.0.get_or_init(SystemFontProvider::new).font_for(request)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn the_systems_fonts_are_listed_only_for_a_letter_that_ours_lack() {
        let (ctx, fonts) = (egui::Context::default(), Arc::new(SystemFonts::default()));
        ui::install_theme(&ctx);
        ctx.add_font_provider(fonts.clone());
        for (name, is_listed) in [("Kaʻiulani Kōnane, Пётр", false), ("山田", true)] {
            ctx.run_ui(Default::default(), |ui| _ = ui.label(name)).textures_delta.clear();
            assert_eq!(fonts.0.get().is_some(), is_listed, "{name}");
        }
    }
}
