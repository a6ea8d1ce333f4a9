//! Starting the window on a canvas, and passing the page's events to it.

use std::cell::OnceCell;
use std::sync::Arc;

use app::common::Notice;
use app::{Platform, Session};
use eframe::{WebOptions, WebRunner};
use egui::{Context, Event, FullOutput, RawInput, Ui, ViewportCommand, ViewportId};
use engine::Tables;
use platform::{Clock, Folders, Fonts};
use ui::{App, Host};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::access::{self, Screen};
use crate::files::{FramePrinter, Picker};
use crate::{jobs, storage};

const SAMPLE_RATE: u32 = 44_100;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Takes a [`Screen`] as JSON.
    fn show(screen: &str);
    fn play(samples: &[f32], rate: u32);
    #[wasm_bindgen(js_name = setFullScreen)]
    fn set_full_screen(is_on: bool);
    #[wasm_bindgen(js_name = isFullScreen)]
    fn is_full_screen() -> bool;
    #[wasm_bindgen(js_name = askToPaste)]
    fn ask_to_paste();
    #[wasm_bindgen(js_name = sendLink)]
    fn send_link(link: &str);
    #[wasm_bindgen(js_name = canSendLinks)]
    fn can_send_links() -> bool;
    /// The page's own, with no fragment.
    fn address() -> String;
}

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
    static CONTEXT: OnceCell<Context> = const { OnceCell::new() };
}

struct Page {
    app: App,
    /// Input from the page, for the next frame.
    events: Vec<Event>,
    shown: Screen,
    storage_warning: Option<Notice>,
    fetch_warning: Option<Notice>,
}

/// The stored files must have been copied in.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, regular: Vec<u8>, bold: Vec<u8>) -> Result<(), JsValue> {
    Fonts { regular: regular.leak(), bold: bold.leak() }.supply();
    let create: eframe::AppCreator = Box::new(|creation| {
        let ctx = &creation.egui_ctx;
        CONTEXT.with(|context| _ = context.set(ctx.clone()));
        ui::install_theme(ctx);
        ctx.enable_accesskit();
        let platform = Platform {
            files: storage::MEMORY.clone(),
            home: Some(Folders::under(storage::HOME)),
            clock: Clock::default(),
            runner: Arc::new(jobs::REMOTE.clone()),
            // Only the workers have any.
            tables: Tables::in_memory(),
            waker: Arc::new(wake),
        };
        let app = App::new(Session::open(platform, rand::random()));
        app.apply_theme(ctx);
        Ok(Box::new(Page {
            app,
            events: Vec::new(),
            shown: Screen::default(),
            storage_warning: None,
            fetch_warning: None,
        }))
    });
    RUNNER.with(WebRunner::clone).start(canvas, WebOptions::default(), create).await
}

pub fn wake() {
    CONTEXT.with(|context| context.get().map(Context::request_repaint));
}

fn with_page(action: impl FnOnce(&mut Page, &Context)) {
    let Some(ctx) = CONTEXT.with(|context| context.get().cloned()) else { return };
    RUNNER.with(|runner| runner.app_mut().map(|mut page| action(&mut page, &ctx)));
    wake();
}

/// Acts on the window between two frames, if it has started.
pub fn with_app(action: impl FnOnce(&mut App, &Context)) {
    with_page(|page, ctx| action(&mut page.app, ctx));
}

/// Says what the browser has and what its user prefers, at the start and whenever that changes.
#[wasm_bindgen(js_name = setHost)]
pub fn set_host(has_full_screen: bool, has_clipboard: bool, reduces_motion: bool, is_touched: bool) {
    let (lacks_full_screen, lacks_clipboard) = (!has_full_screen, !has_clipboard);
    let host = Host {
        dialogs: Some(Arc::new(Picker)),
        printer: Some(Arc::new(FramePrinter)),
        is_page: true,
        lacks_full_screen,
        lacks_clipboard,
        reduces_motion,
        site: Some(address()),
        send: can_send_links().then_some(send_link),
    };
    with_app(|_, ctx| {
        host.install(ctx);
        if is_touched {
            ui::expect_touch(ctx);
        }
    });
}

#[wasm_bindgen]
pub fn paste(text: String) {
    with_page(|page, _| page.events.push(Event::Paste(text)));
}

#[wasm_bindgen(js_name = openLink)]
pub fn open_link(link: String) {
    with_app(|app, ctx| app.open_link(ctx, link));
}

/// A screen reader has pressed the control with this id.
#[wasm_bindgen]
pub fn press(id: &str) {
    with_page(|page, _| page.events.extend(access::press(id)));
}

#[wasm_bindgen(js_name = goBack)]
pub fn go_back() {
    with_app(App::go_back);
}

#[wasm_bindgen]
pub fn warn(text: &str) {
    with_app(|app, _| app.session.notices.warn(text));
}

/// Shows why nothing is being saved, or with `None` that it is again.
#[wasm_bindgen(js_name = setStorageWarning)]
pub fn set_storage_warning(text: Option<String>) {
    with_page(|Page { app, storage_warning, .. }, _| {
        let notice = text.map_or_else(|| Notice::news("Everything is saved now."), Notice::warning);
        app.session.notices.replace(storage_warning, Some(notice));
    });
}

/// Shows that an asset cannot be fetched, or takes that back.
#[wasm_bindgen(js_name = setFetchWarning)]
pub fn set_fetch_warning(is_shown: bool) {
    const TEXT: &str = "The opponents and lessons have not all arrived. Check your connection, or reload the page.";
    with_page(|page, _| {
        page.app.session.notices.replace(&mut page.fetch_warning, is_shown.then(|| Notice::warning(TEXT)))
    });
}

#[wasm_bindgen(js_name = saveNow)]
pub fn save_now() {
    with_app(|app, _| app.session.save_now());
}

impl eframe::App for Page {
    fn raw_input_hook(&mut self, _ctx: &Context, input: &mut RawInput) {
        input.events.append(&mut self.events);
        input.viewports.entry(ViewportId::ROOT).or_default().fullscreen = Some(is_full_screen());
    }

    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.app.work(ctx);
        jobs::REMOTE.pass_on_stops();
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.app.show(ui);
        self.app.sounds.drain(..).for_each(|sound| play(&sound.samples(SAMPLE_RATE), SAMPLE_RATE));
        jobs::REMOTE.pass_on_stops();
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match command {
                ViewportCommand::Fullscreen(is_on) => set_full_screen(*is_on),
                ViewportCommand::RequestPaste => ask_to_paste(),
                _ => {}
            }
        }
        let Some(tree) = output.platform_output.accesskit_update.take() else { return };
        let screen = Screen::of(ctx, &tree, self.app.can_go_back(ctx));
        if screen != self.shown {
            show(&serde_json::to_string(&screen).unwrap_or_default());
            self.shown = screen;
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
