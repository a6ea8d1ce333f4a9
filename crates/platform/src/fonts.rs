//! Noto Sans. A desktop program has it built in. A page fetches only its European letters, and the browser draws the
//! rest.

use std::sync::OnceLock;

#[derive(Clone, Copy, Debug)]
pub struct Fonts {
    pub regular: &'static [u8],
    pub bold: &'static [u8],
}

static FETCHED: OnceLock<Fonts> = OnceLock::new();

impl Fonts {
    pub fn get() -> Fonts {
        cfg_select! {
            target_arch = "wasm32" => FETCHED.get().copied().unwrap_or(Fonts { regular: &[], bold: &[] }),
            _ => Fonts { regular: oxifont_bundled::NOTO_SANS_REGULAR, bold: oxifont_bundled::NOTO_SANS_BOLD },
        }
    }

    /// A page does this before it draws anything.
    pub fn supply(self) {
        FETCHED.get_or_init(|| self);
    }
}
