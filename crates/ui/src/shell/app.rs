//! One frame of the window: input from outside, the panels, and the commands that they gave.

use std::time::Duration;

use app::Session;
use app::study::Loaded;
use egui::{Context, Event, Key, Modifiers, Popup, Ui, ViewportCommand};

use super::appearance;
use super::files::Purpose;
use super::notices::NoticeBoard;
use super::sheets::Dialog;
use crate::dialogs::chooser::Chooser;
use crate::kit::screen::{self, Screen};
use crate::kit::{back, long_text, popup};
use crate::learn::LearnView;
use crate::panels::command::{Command, Commands};
use crate::play::PlayView;
use crate::sound::{self, Sound};
use crate::study::StudyView;

pub struct App {
    pub session: Session,
    pub play: PlayView,
    pub(super) learn: LearnView,
    pub(super) study: StudyView,
    pub(super) notices: NoticeBoard,
    /// What is to be heard. The host plays them, so no test reaches a sound device.
    pub sounds: Vec<Sound>,
    pub settings_open: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) chooser: Option<(Chooser, Purpose)>,
    /// A command that waits for the player to confirm it, or for a save to end.
    pub(super) waiting: Option<Command>,
    /// Whether everything is saved or given up, so that the window can close.
    pub may_close: bool,
    /// Whether the next frame is to close the sheet or popup in front.
    is_going_back: bool,
}

impl App {
    pub fn new(session: Session) -> App {
        App {
            session,
            play: PlayView::new(),
            learn: LearnView::new(),
            study: StudyView::new(),
            notices: NoticeBoard::default(),
            sounds: Vec::new(),
            settings_open: false,
            dialog: None,
            chooser: None,
            waiting: None,
            may_close: false,
            is_going_back: false,
        }
    }

    /// All that goes on even while the window is hidden, when nothing is drawn.
    pub fn work(&mut self, ctx: &Context) {
        self.tick(ctx);
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_to_close(ctx);
        }
        self.release_waiting(ctx);
        if self.question().is_some() && ctx.input(|input| input.viewport().minimized == Some(true)) {
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    /// Draws a frame. [`App::work`] comes before it.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        screen::follow(ui);
        if std::mem::take(&mut self.is_going_back) && self.has_something_in_front(&ctx) {
            let (key, modifiers) = (Key::Escape, Modifiers::NONE);
            let escape = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            ctx.input_mut(|input| input.events.push(escape));
        }
        self.mac_window_keys(&ctx);
        let mut commands = self.outside_commands(&ctx);
        let is_escape_taken = self.has_something_in_front(&ctx);
        self.panels(ui, &mut commands);
        if self.settings_open
            && !is_escape_taken
            && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
        {
            commands.ask(Command::Settings);
        }
        self.sheets(&ctx, &mut commands);
        for command in commands {
            self.request(&ctx, command);
            ctx.request_repaint();
        }
        self.apply_theme(&ctx);
        self.remember_size(&ctx);
        self.sounds.extend(sound::take_cues(&ctx).into_iter().filter(|_| !self.session.settings.muted));
        self.tick(&ctx);
        self.release_waiting(&ctx);
    }

    /// Opens a link that the system has handed over.
    pub fn open_link(&mut self, ctx: &Context, link: String) {
        self.settings_open = false;
        self.request(ctx, Command::OpenText(link));
    }

    /// Whether a sheet is in front of the window.
    pub fn is_covered(&self) -> bool {
        let asks_for_rules = self.session.study.file.rules_question().is_some();
        self.dialog.is_some() || self.chooser.is_some() || self.question().is_some() || asks_for_rules
    }

    /// Whether there is anything for [`App::go_back`] to close.
    pub fn can_go_back(&self, ctx: &Context) -> bool {
        self.has_something_in_front(ctx) || self.settings_open || back::is_panel_open(ctx) || self.is_on_inner_page(ctx)
    }

    /// Closes the sheet, menu or popup in front as Escape would, or else Settings, or else a phone's exercise, review or
    /// page of Learn.
    pub fn go_back(&mut self, ctx: &Context) {
        if self.has_something_in_front(ctx) {
            self.is_going_back = true;
        } else if self.settings_open {
            self.settings_open = false;
        } else if back::is_panel_open(ctx) {
            back::close_panel(ctx);
        } else if self.is_on_inner_page(ctx) {
            self.learn.show_overview();
        }
        ctx.request_repaint();
    }

    fn has_something_in_front(&self, ctx: &Context) -> bool {
        self.is_covered() || Popup::is_any_open(ctx) || popup::is_sheet_open(ctx)
    }

    fn is_on_inner_page(&self, ctx: &Context) -> bool {
        Screen::of(ctx).is_compact() && self.shows_learns_pages() && !self.learn.is_at_overview()
    }

    #[cfg(test)]
    pub fn is_choosing_file(&self) -> bool {
        self.chooser.is_some()
    }

    fn ask_to_close(&mut self, ctx: &Context) {
        self.chooser = None;
        self.request(ctx, Command::Quit);
    }

    /// A Mac leaves these keys to each program. Like the title bar's buttons, they work with a sheet in front.
    fn mac_window_keys(&mut self, ctx: &Context) {
        let pressed = |key| ctx.os().is_mac() && ctx.input_mut(|input| input.consume_key(Modifiers::MAC_CMD, key));
        if pressed(Key::W) {
            self.ask_to_close(ctx);
        }
        // A question would bring the window straight back.
        if pressed(Key::M) && self.question().is_none() {
            ctx.send_viewport_cmd(ViewportCommand::Minimized(true));
        }
    }

    fn tick(&mut self, ctx: &Context) {
        if let Some(wait) = self.session.tick(Duration::from_secs_f64(ctx.time().max(0.0))) {
            ctx.request_repaint_after(wait);
        }
        self.session.printing.take_page().into_iter().for_each(|page| self.print(ctx, page));
    }

    /// What shortcuts, the clipboard and a dropped file ask for.
    fn outside_commands(&mut self, ctx: &Context) -> Commands {
        let mut commands = Commands::default();
        commands.extend(
            ctx.input(|input| input.raw.dropped_files.first().map(|file| Command::OpenFile(file.path().to_owned()))),
        );
        commands.extend(self.session.study.file.take_loaded().map(|loaded| match loaded {
            Loaded::Game(opened) => Command::StudyOpened(opened),
            Loaded::List => Command::ListFile,
        }));
        let typing = ctx.text_edit_focused();
        if let Some(refusal) = typing.then(|| long_text::refuse_long_paste(ctx)).flatten() {
            self.session.notices.warn(refusal);
        }
        // The answer to a link often comes while that link is still on show.
        if self.is_covered() && !matches!(self.dialog, Some(Dialog::Share(_) | Dialog::Club(_))) {
            return commands;
        } else if !self.is_covered() {
            commands.extend(Command::pressed(ctx, typing));
        }
        ctx.input(|input| {
            commands.extend(input.events.iter().filter(|_| !typing).filter_map(|event| match event {
                Event::Paste(text) => Some(Command::OpenText(text.clone())),
                Event::Copy if !self.is_covered() => Some(Command::CopyGame),
                _ => None,
            }));
        });
        commands
    }

    pub fn apply_theme(&self, ctx: &Context) {
        appearance::apply(ctx, &self.session.settings);
    }

    fn remember_size(&mut self, ctx: &Context) {
        let fills_screen =
            ctx.input(|input| [input.viewport().fullscreen, input.viewport().maximized].contains(&Some(true)));
        if !fills_screen {
            self.session.settings.window = Some(appearance::window_size(ctx).into());
        }
    }
}
