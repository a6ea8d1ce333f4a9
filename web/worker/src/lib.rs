//! The engine and the coach in a browser's worker, whose host is `web/site/worker.js`. It must never know of the window,
//! or of what is stored for a player.

#![cfg(target_arch = "wasm32")]

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use app::jobs::Resources;
use app::jobs::remote::Server;
use engine::Tables;
use platform::{About, Clock, Files, Fill, Kind, Lock, Sharing, Storage};
use rules::Stop;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn panicked(message: &str);
    fn asset(name: &str) -> Vec<u8>;
    fn tell(news: Vec<u8>);
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    #[wasm_bindgen(js_name = sizeOf)]
    fn size_of_file(path: &str) -> Option<u32>;
    fn read(path: &str) -> Option<Vec<u8>>;
    fn write(path: &str, bytes: &[u8]);
}

#[wasm_bindgen]
pub struct Engine(Server);

#[wasm_bindgen]
impl Engine {
    /// `tables` is the folder for the endgame tables.
    #[wasm_bindgen(constructor)]
    pub fn new(tables: &str) -> Engine {
        std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
        platform::assets::supply(asset);
        let files: Files = Arc::new(Lent);
        let tables = Tables::in_storage(files.clone(), tables.into());
        Engine(Server::new(Resources::new(files, Clock::default(), tables), |news| tell(news.to_vec())))
    }

    pub fn serve(&mut self, request: &[u8]) -> Result<(), JsError> {
        Ok(self.0.serve(request, &Stop::asking(is_stopped))?)
    }

    pub fn release(&mut self) {
        self.0.resources.release_engine();
    }
}

/// The files that came with the request. What is written goes back to the page. There are no folders or locks.
#[derive(Debug)]
struct Lent;

impl Storage for Lent {
    fn about(&self, path: &Path) -> Option<About> {
        Some(About { kind: Kind::File, bytes: size_of_file(path.to_str()?)?.into(), modified: Default::default() })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(read(&path.to_string_lossy()).ok_or(ErrorKind::NotFound)?)))
    }

    fn write_with(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        fill(&mut bytes).map(|()| write(&path.to_string_lossy(), &bytes))
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn remove_folder(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn lock(&self, _: &Path, _: Sharing) -> io::Result<Lock> {
        Err(ErrorKind::Unsupported.into())
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Err(ErrorKind::Unsupported.into())
    }

    fn is_locked(&self, _: &Path) -> bool {
        false
    }
}
