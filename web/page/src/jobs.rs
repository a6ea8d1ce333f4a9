//! The page's end of its jobs. `site/workers.js` has the workers, and `site/storage.js` gives the storage its turns.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use app::jobs::remote::{Link, OrderId, QueueId, Remote};
use platform::Storage;
use wasm_bindgen::prelude::*;

use crate::page;
use crate::storage::MEMORY;

pub static REMOTE: LazyLock<Remote> = LazyLock::new(|| Remote::new(Arc::new(Scripts), Arc::new(page::wake)));

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn send(queue: u32, order: u32, request: Vec<u8>, path: Option<&str>, file: Option<Vec<u8>>);
    fn stop(order: u32);
    fn release(queue: u32);
    #[wasm_bindgen(js_name = askForStorage)]
    fn ask_for_storage();
}

struct Scripts;

impl Link for Scripts {
    fn send(&self, queue: QueueId, order: OrderId, request: &[u8], file: Option<&Path>) {
        send(
            queue.0,
            order.0,
            request.to_vec(),
            file.and_then(Path::to_str),
            file.and_then(|path| MEMORY.read(path).ok()),
        );
    }

    fn stop(&self, order: OrderId) {
        stop(order.0);
    }

    fn release(&self, queue: QueueId) {
        release(queue.0);
    }

    fn ask_for_storage(&self) {
        ask_for_storage();
    }
}

#[wasm_bindgen]
pub fn store() {
    REMOTE.store();
}

#[wasm_bindgen(js_name = takeInNews)]
pub fn take_in_news(order: u32, news: &[u8]) {
    REMOTE.take_in(OrderId(order), news);
}

#[wasm_bindgen(js_name = endOrder)]
pub fn end_order(order: u32, failure: Option<String>) {
    REMOTE.end(OrderId(order), failure);
}
