//! The user's own files. One that is picked or dropped is copied into memory, and one that is written is downloaded.

use std::cell::Cell;
use std::path::PathBuf;

use app::common::Notices;
use platform::Storage;
use ui::{FileAnswer, FileDialogs, FileRequest, Printer};
use wasm_bindgen::prelude::*;

use crate::page;
use crate::storage::{self, MEMORY};

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    #[wasm_bindgen(js_name = printPage)]
    fn print_page(page: &str);
}

thread_local!(static ASKING: Cell<Option<FileAnswer>> = const { Cell::new(None) });

pub struct Picker;

impl FileDialogs for Picker {
    fn ask(&self, request: FileRequest, answer: FileAnswer) {
        match request.new_name {
            // Where a download goes is for the browser to ask.
            Some(name) => answer(Some(new_path(&name))),
            None => {
                ASKING.set(Some(answer));
                pick_file();
            }
        }
    }
}

pub struct FramePrinter;

impl Printer for FramePrinter {
    fn print(&self, page: String, _: &Notices) {
        print_page(&page);
    }
}

/// Each file has a folder to itself, since two with one name need not be the same.
fn new_path(name: &str) -> PathBuf {
    let folder = PathBuf::from(format!("/files/{:08x}", rand::random::<u32>()));
    MEMORY.make_folder(&folder).ok();
    folder.join(name.replace('/', "-"))
}

fn take_in(name: &str, bytes: Vec<u8>) -> PathBuf {
    let path = new_path(name);
    storage::copy_in(&path.to_string_lossy(), Some(bytes), 0.0);
    path
}

#[wasm_bindgen(js_name = filePicked)]
pub fn file_picked(name: &str, bytes: Vec<u8>) {
    ASKING.take().into_iter().zip([bytes]).for_each(|(answer, bytes)| answer(Some(take_in(name, bytes))));
}

#[wasm_bindgen(js_name = noFilePicked)]
pub fn no_file_picked() {
    ASKING.take().into_iter().for_each(|answer| answer(None));
}

#[wasm_bindgen(js_name = fileDropped)]
pub fn file_dropped(name: &str, bytes: Vec<u8>) {
    page::with_app(|app, ctx| app.open_file(ctx, take_in(name, bytes)));
}

/// A worker has written one of the user's files.
#[wasm_bindgen(js_name = fileWritten)]
pub fn file_written(path: &str, bytes: &[u8]) {
    MEMORY.write(path.as_ref(), bytes).ok();
    storage::hand_over_changes();
}
