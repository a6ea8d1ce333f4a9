//! The window in a browser's page. It must never lay anything out, search, or hold what a desktop would need too.
//!
//! The scripts in `web/site/` do all that is asynchronous. They call what is exported here, and are called through the
//! global `host`. Neither side calls back into the other before it has returned.

#![cfg(target_arch = "wasm32")]

mod access;
mod files;
mod jobs;
mod page;
mod storage;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn panicked(message: &str);

    /// The bytes of an asset.
    fn asset(name: &str) -> Vec<u8>;
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
}

#[wasm_bindgen(js_name = assetsHaveArrived)]
pub fn assets_have_arrived() {
    platform::assets::supply(asset);
    page::with_app(|app, _| app.session.tables.prepare());
}
