//! One frame of the window: input from outside, the panels, and the commands that they gave.

use std::time::Duration;

use app::study::Loaded;
use app::{Mode, Session};
use egui::{CentralPanel, Context, Event, Frame, Key, Margin, Modifiers, Panel, Popup, Ui, ViewportCommand};

use super::files::Purpose;
use super::notices::NoticeBoard;
use super::sheets::Dialog;
use super::{appearance, settings, top_bar};
use crate::dialogs::chooser::Chooser;
use crate::dialogs::question::Question;
use crate::kit::long_text;
use crate::kit::theme::Palette;
use crate::learn::LearnView;
use crate::panels::command::{Command, Commands};
use crate::play::{PlayContext, PlayView};
use crate::sound::{self, Sound};
use crate::study::StudyView;

pub struct App {
    pub session: Session,
    pub play: PlayView,
    learn: LearnView,
    study: StudyView,
    notices: NoticeBoard,
    /// What is to be heard. The host plays them, so no test reaches a sound device.
    pub sounds: Vec<Sound>,
    pub settings_open: bool,
    pub(super) dialog: Option<Dialog>,
    pub(super) chooser: Option<(Chooser, Purpose)>,
    /// A command that waits for the player to confirm it, or for a save to end.
    pub(super) waiting: Option<Command>,
    /// Whether everything is saved or given up, so that the window can close.
    pub may_close: bool,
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
        self.mac_window_keys(&ctx);
        let mut commands = self.outside_commands(&ctx);
        let is_escape_taken = self.is_covered() || Popup::is_any_open(&ctx);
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

    /// Whether a sheet is in front of the window.
    pub fn is_covered(&self) -> bool {
        self.dialog.is_some() || self.chooser.is_some() || self.question().is_some()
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
    }

    fn panels(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (is_covered, asks_about_save) = (self.is_covered(), self.question() == Some(Question::SaveElsewhere));
        let told = self.session.study.file.save_trouble().filter(|_| asks_about_save).map(str::to_owned);
        let (palette, session) = (Palette::of(ui), &mut self.session);
        let side_width = (0.28 * ui.available_width()).clamp(236.0, 400.0).round();
        let margin = if side_width < 260.0 { 10 } else { 16 };
        Panel::top("top bar")
            .frame(Frame::new().fill(palette.panel).inner_margin(Margin { left: 6, right: margin, top: 6, bottom: 6 }))
            .show(ui, |ui| top_bar::show(ui, session, commands, side_width - 2.0 * f32::from(margin)));
        self.notices.show(ui, session, is_covered, told.as_deref());

        let (mode, frame) = (session.mode(), Frame::new().fill(palette.panel).inner_margin(margin));
        let is_folded = mode == Mode::Play
            && session.settings.moves_folded
            && !self.settings_open
            && !self.play.needs_side_panel(&session.play);
        let (matchup, next_rival) = (session.matchup(), session.next_rival());
        let context = PlayContext { matchup, next_rival, is_newcomer: session.is_newcomer(), is_folded };
        if !is_folded {
            Panel::right("side").resizable(false).exact_size(side_width).frame(frame).show(ui, |ui| match mode {
                _ if self.settings_open => settings::show(ui, session, commands),
                Mode::Play => self.play.side(ui, &mut session.play, &context, commands),
                Mode::Learn => self.learn.side(ui, &mut session.learn, &mut session.settings.safety_net, commands),
                Mode::Study => self.study.side(ui, &mut session.study, commands),
            });
        }
        let look = &session.settings.look;
        CentralPanel::default().frame(Frame::new().fill(palette.table)).show(ui, |ui| match mode {
            Mode::Play => self.play.stage(ui, &mut session.play, &context, look, commands),
            Mode::Learn => self.learn.stage(ui, &mut session.learn, look, commands),
            Mode::Study => self.study.stage(ui, &mut session.study, look),
        });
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
        if self.is_covered() {
            return commands;
        }
        commands.extend(Command::pressed(ctx, typing));
        ctx.input(|input| {
            commands.extend(input.events.iter().filter(|_| !typing).filter_map(|event| match event {
                Event::Paste(text) => Some(Command::OpenText(text.clone())),
                Event::Copy => Some(Command::CopyGame),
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
