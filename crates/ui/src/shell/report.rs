//! The problem report.

use app::Session;
use egui::Context;
use record::Record;

use super::appearance::window_size;
use crate::dialogs::about::VERSION;

/// What it takes to see a fault again. The game is rebuilt from its moves, so it has no names, dates or comments.
pub fn problem_report(ctx: &Context, session: &Session) -> String {
    use std::env::consts::{ARCH, OS};
    let (size, settings) = (window_size(ctx), &session.settings);
    let scale = ctx.native_pixels_per_point().unwrap_or(1.0);
    let opponent = session.play.game().opponent().map_or("two people".to_owned(), |opponent| opponent.to_string());
    let side = session.play.game().player().map_or("both sides", |side| session.play.game().kind().side_name(side));
    [
        VERSION.to_owned(),
        format!("System: {OS} on {ARCH}"),
        format!("Window: {}x{}, scale {scale}, zoom {}", size.x, size.y, ctx.zoom_factor()),
        format!("Mode: {:?}", session.mode()),
        format!("Opponent: {opponent}, with the player as {side}"),
        format!("Engine: {} thread(s), tables of {} pieces", settings.threads, session.tables.pieces_built()),
        String::new(),
        Record::from(session.game_on_board()).to_string(),
    ]
    .join("\n")
}
