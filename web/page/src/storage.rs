//! The page's files, in memory. `site/storage.js` keeps those under [`HOME`] in step with IndexedDB.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use jiff::Timestamp;
use platform::{Entry, Memory, Sharing};
use wasm_bindgen::prelude::*;

pub const HOME: &str = "/leapstone";

pub static MEMORY: LazyLock<Arc<Memory>> = LazyLock::new(Arc::default);

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// A folder has no bytes.
    fn keep(path: &str, bytes: Option<Vec<u8>>, modified: f64);
    fn discard(path: &str);
    fn download(name: &str, bytes: Vec<u8>);
}

/// Tells the host of each change since the last call. A file that is written anywhere but at home is a download.
#[wasm_bindgen(js_name = handOverChanges)]
pub fn hand_over_changes() {
    for (path, entry) in MEMORY.take_changes() {
        let (is_stored, text) = (path.starts_with(HOME), path.to_string_lossy());
        match entry {
            Some(Entry { bytes, modified }) if is_stored => {
                keep(&text, bytes.map(|bytes| bytes.to_vec()), modified.as_second() as f64);
            }
            None if is_stored => discard(&text),
            Some(Entry { bytes: Some(bytes), .. }) => {
                download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes.to_vec());
            }
            _ => {}
        }
    }
}

#[wasm_bindgen(js_name = forgetStored)]
pub fn forget_stored() {
    MEMORY.copy_in(HOME.as_ref(), None);
}

#[wasm_bindgen(js_name = copyIn)]
pub fn copy_in(path: &str, bytes: Option<Vec<u8>>, modified: f64) {
    let modified = Timestamp::from_second(modified as i64).unwrap_or_default();
    MEMORY.copy_in(Path::new(path), Some(Entry { bytes: bytes.map(Arc::from), modified }));
}

/// The paths on which this tab holds locks of one kind.
#[wasm_bindgen(js_name = heldLocks)]
pub fn held_locks(are_shared: bool) -> Vec<String> {
    let held = MEMORY.held_locks().into_iter().filter(|(_, sharing)| (*sharing == Sharing::Shared) == are_shared);
    held.map(|(path, _)| path.to_string_lossy().into_owned()).collect()
}

#[wasm_bindgen(js_name = setOthersLocks)]
pub fn set_others_locks(exclusive: Vec<String>, shared: Vec<String>) {
    let locks = |paths: Vec<String>, sharing| paths.into_iter().map(move |path| (PathBuf::from(path), sharing));
    MEMORY.set_others_locks(locks(exclusive, Sharing::Exclusive).chain(locks(shared, Sharing::Shared)).collect());
}
