//! A browser's Back button, for a panel that has a button to close it.

use egui::{Context, Id};

fn offer() -> Id {
    Id::unique("the pass in which Back could close a panel")
}

fn press() -> Id {
    Id::unique("Back was pressed")
}

/// For a panel to call while it is shown. Says whether it is to close.
pub fn closes(ctx: &Context) -> bool {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| data.insert_temp(offer(), pass));
    ctx.data_mut(|data| data.remove_temp::<bool>(press())).inspect(|_| ctx.request_repaint()).is_some()
}

pub fn is_panel_open(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<u64>(offer())).is_some_and(|last| last + 1 >= ctx.cumulative_pass_nr())
}

pub fn close_panel(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(press(), true));
}
