//! The larger files in `assets/`. A desktop program has them built in, and a page fetches them after its first board.

use std::sync::OnceLock;

/// Gives the bytes of the asset with this name.
pub type Source = fn(&str) -> Vec<u8>;

static SOURCE: OnceLock<Source> = OnceLock::new();

/// The bytes of a file in `assets/`, as a `Cow`. In a browser, it must not be used until they [`have_arrived`].
#[cfg(not(target_arch = "wasm32"))]
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        std::borrow::Cow::<[u8]>::Borrowed(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/", $name)))
    };
}

#[cfg(target_arch = "wasm32")]
#[macro_export]
macro_rules! asset {
    ($name:literal) => {
        std::borrow::Cow::<[u8]>::Owned($crate::assets::fetched($name))
    };
}

pub fn have_arrived() -> bool {
    !cfg!(target_arch = "wasm32") || SOURCE.get().is_some()
}

/// Says that the assets have arrived in the browser.
pub fn supply(source: Source) {
    SOURCE.get_or_init(|| source);
}

#[doc(hidden)]
pub fn fetched(name: &str) -> Vec<u8> {
    SOURCE.get().map(|source| source(name)).unwrap_or_default()
}
