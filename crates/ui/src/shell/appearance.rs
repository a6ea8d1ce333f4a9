//! Holding the window to the settings: its theme, its zoom and how much it moves.

use egui::style::ScrollAnimation;
use egui::{Context, ThemePreference, Vec2, vec2};
use store::settings::{Settings, Speed, Theme, Zoom};

use crate::host::Host;
use crate::kit::screen::SMALLEST_WIDE;

/// The width of a small phone, either way up.
pub const SMALLEST_WINDOW: Vec2 = vec2(360.0, 360.0);
pub const FIRST_WINDOW: Vec2 = vec2(1000.0, 720.0);
const FADE_SECONDS: f32 = 0.12;

pub fn apply(ctx: &Context, settings: &Settings) {
    let theme = match settings.theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    };
    if ctx.options(|options| options.theme_preference) != theme {
        ctx.set_theme(theme);
        ctx.request_repaint();
    }
    let (fade, scroll) = match Host::of(ctx).speed(settings.look.speed) {
        Speed::Off => (0.0, ScrollAnimation::none()),
        _ => (FADE_SECONDS, ScrollAnimation::default()),
    };
    if ctx.global_style().animation_time != fade {
        ctx.all_styles_mut(|style| (style.animation_time, style.scroll_animation) = (fade, scroll));
    }
    // Before its first frame a window has no size.
    if ctx.cumulative_pass_nr() > 0 {
        ctx.set_zoom_factor(zoom_shown(ctx, settings).factor());
    }
}

/// The window's size with no zoom.
pub fn window_size(ctx: &Context) -> Vec2 {
    (ctx.viewport_rect().size() * ctx.zoom_factor()).round()
}

/// Whether the window is large enough to keep its wide layout at this zoom.
pub fn has_room_for(ctx: &Context, zoom: Zoom) -> bool {
    zoom <= Zoom::ACTUAL_SIZE || ((window_size(ctx) + Vec2::splat(1.0)) / SMALLEST_WIDE).min_elem() >= zoom.factor()
}

/// The zoom that was chosen, or as much of it as the window has room for.
pub fn zoom_shown(ctx: &Context, settings: &Settings) -> Zoom {
    let mut zooms = std::iter::successors(Some(settings.zoom), |zoom| zoom.smaller());
    zooms.find(|zoom| has_room_for(ctx, *zoom)).unwrap_or_default()
}
