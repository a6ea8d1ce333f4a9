//! The steps of `web/build` that need a library. Built from the lock file, `wasm-bindgen` is always the version that the
//! modules were compiled for.

use std::error::Error;
use std::path::Path;

use skera::{DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use skrifa::FontRef;
use skrifa::raw::collections::IntSet;
use wasm_bindgen_cli_support::Bindgen;

/// Latin with its accents and the ʻokina, Greek, Cyrillic, Vietnamese, and punctuation and signs.
const LETTERS: [std::ops::RangeInclusive<u32>; 7] =
    [0x20..=0x17F, 0x1A0..=0x1B0, 0x218..=0x21B, 0x2B9..=0x30C, 0x386..=0x491, 0x1EA0..=0x1EF9, 0x2010..=0x2212];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, modules, out] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: leapstone-pack FOLDER-OF-MODULES FOLDER-TO-FILL".into());
    };
    for (module, name) in [("leapstone_page.wasm", "leapstone"), ("leapstone_worker.wasm", "engine")] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(Path::new(modules).join(module)).out_name(name).web(true)?.typescript(true);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(out)?;
    }
    for (font, name) in
        [(oxifont_bundled::NOTO_SANS_REGULAR, "regular.ttf"), (oxifont_bundled::NOTO_SANS_BOLD, "bold.ttf")]
    {
        std::fs::write(Path::new(out).join(name), subset(font)?)?;
    }
    Ok(())
}

/// The font with only [`LETTERS`], and without the hints, which the window does not use.
fn subset(font: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let font = FontRef::new(font)?;
    let plan = Plan::new(
        &IntSet::empty(),
        &LETTERS.into_iter().flatten().collect(),
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &IntSet::empty(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &IntSet::all(),
        &IntSet::all(),
    );
    Ok(skera::subset_font(&font, &plan)?)
}
