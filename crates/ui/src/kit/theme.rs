//! Type, colour and spacing.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, RichText, Shadow, Stroke,
    Style, TextStyle, Theme, Ui, vec2,
};

use super::screen::{FINGER, Screen};

pub const BODY_SIZE: f32 = 14.0;
/// The height of a button, and of a row in a list, for a mouse.
pub const ROW_HEIGHT: f32 = 28.0;
pub const CORNER: u8 = 6;

/// The colours of one theme.
pub struct Palette {
    /// Behind the board.
    pub table: Color32,
    pub panel: Color32,
    /// Lists and text fields.
    pub well: Color32,
    pub control: Color32,
    pub hovered: Color32,
    pub line: Color32,
    pub text: Color32,
    pub quiet_text: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind something selected.
    pub tint: Color32,
    pub warning: Color32,
}

pub const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const LIGHT: Palette = Palette {
    table: hex(0xEAE4D9),
    panel: hex(0xF7F4EE),
    well: hex(0xFFFEFB),
    control: hex(0xEAE5DB),
    hovered: hex(0xDED7CA),
    line: hex(0xD9D2C4),
    text: hex(0x28231E),
    quiet_text: hex(0x655D52),
    accent: hex(0x1B6F60),
    on_accent: hex(0xFFFFFF),
    tint: hex(0xD2E8E0),
    warning: hex(0xA03E12),
};

const DARK: Palette = Palette {
    table: hex(0x1A1918),
    panel: hex(0x242321),
    well: hex(0x1D1C1B),
    control: hex(0x353330),
    hovered: hex(0x45423E),
    line: hex(0x393733),
    text: hex(0xEDE8DF),
    quiet_text: hex(0xA9A296),
    accent: hex(0x62CBB3),
    on_accent: hex(0x0E211D),
    tint: hex(0x27473F),
    warning: hex(0xF5A873),
};

impl Palette {
    /// What a warning stands on.
    pub fn warning_tint(&self) -> Color32 {
        self.panel.lerp_to_gamma(self.warning, 0.16)
    }

    pub fn of(ui: &Ui) -> &'static Palette {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }
}

pub fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold_font(BODY_SIZE))
}

/// Sets the fonts, from the next frame on, both themes, and how input is read.
pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, family, bytes) in [
        ("Noto Sans", FontFamily::Proportional, platform::Fonts::get().regular),
        ("Noto Sans Bold", bold_font(BODY_SIZE).family, platform::Fonts::get().bold),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.options_mut(|options| {
        // For a system that names no theme.
        options.fallback_theme = Theme::Light;
        // Zoom is a setting of ours.
        options.zoom_with_keyboard = false;
        // Or a finger that rests on a piece would count as a right click, and could no longer drag it.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
}

pub(super) fn size_controls(style: &mut Style, for_fingers: bool) {
    let (spacing, pick) = (&mut style.spacing, |mouse: f32, fingers: f32| if for_fingers { fingers } else { mouse });
    spacing.interact_size = egui::Vec2::splat(pick(ROW_HEIGHT, FINGER));
    spacing.icon_width = pick(16.0, 20.0);
    // A finger drags the list itself, so the bar only shows the place, from the margin.
    spacing.scroll.floating_allocated_width = pick(8.0, 0.0);
    spacing.scroll.bar_width = pick(7.0, 4.0);
    spacing.scroll.bar_outer_margin = pick(0.0, -5.0);
}

/// Larger type for what is read or chosen from at length, on a screen that is held in the hand.
pub fn enlarge_for_fingers(ui: &mut Ui) {
    if Screen::of(ui).suits_fingers() {
        let styles = [TextStyle::Body, TextStyle::Button].map(|style| (style, FontId::proportional(BODY_SIZE + 1.0)));
        ui.style_mut().text_styles.extend(styles);
    }
}

fn dress(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(BODY_SIZE)),
        (TextStyle::Button, FontId::proportional(BODY_SIZE)),
        (TextStyle::Heading, bold_font(19.0)),
    ]);
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_spacing = 8.0;
    spacing.combo_height = 320.0;
    spacing.scroll.dormant_handle_opacity = 0.35;
    spacing.scroll.active_background_opacity = 0.0;
    size_controls(style, false);

    let visuals = &mut style.visuals;
    let hairline = Stroke::new(1.0, palette.line);
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) = (palette.panel, palette.panel, hairline);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.well, palette.control);
    (visuals.weak_text_color, visuals.hyperlink_color) = (Some(palette.quiet_text), palette.accent);
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.warning);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (palette.tint, Stroke::new(1.0, palette.text));
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(12), CornerRadius::same(8));
    visuals.popup_shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    // Hinting joins this font's i to its dot.
    visuals.text_options.font_hinting = false;
    // A blinking caret would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, hairline),
        (&mut widgets.inactive, palette.control, Stroke::new(1.0, palette.line)),
        (&mut widgets.hovered, palette.hovered, Stroke::new(1.0, palette.hovered)),
        (&mut widgets.open, palette.hovered, Stroke::new(1.0, palette.hovered)),
        // Also the widget that has the keyboard.
        (&mut widgets.active, palette.hovered, Stroke::new(1.0, palette.accent)),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, palette.text), CORNER.into(), 0.0);
    }
}
