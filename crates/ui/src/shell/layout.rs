//! Where the top bar, the board and the panel go, in each shape of window.

use app::{Mode, Session};
use egui::{CentralPanel, Frame, Label, Margin, Panel, RichText, Ui, vec2};

use super::app::App;
use super::{settings, top_bar};
use crate::dialogs::question::Question;
use crate::kit::screen::{FINGER, Screen, Shape};
use crate::kit::theme::Palette;
use crate::panels::command::Commands;
use crate::panels::stage;
use crate::play::PlayContext;
use crate::study::StudyView;

/// Around a compact window's panel.
const MARGIN: Margin = Margin::symmetric(12, 8);
/// The least height of a panel under the board: for a row of controls over its buttons, for a hint, and for a lesson.
const PANEL_TO_GLANCE_AT: f32 = 2.0 * FINGER + 26.0;
const PANEL_FOR_A_CARD: f32 = 172.0;
const PANEL_TO_READ: f32 = 210.0;
/// Study's lists need more, and the board is played on less.
const PANEL_TO_STUDY: f32 = 264.0;
/// The panel takes no more than this share of the height that the board could have used.
const LARGEST_PANEL: f32 = 0.46;
const NAME_STRIP: f32 = 20.0;
const NARROWEST_SIDE: f32 = 284.0;
const WIDEST_SIDE: f32 = 400.0;

impl App {
    pub(super) fn panels(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.session.study.is_desk = StudyView::has_room_for_desk(ui);
        match Screen::of(ui).shape {
            Shape::Wide => self.wide(ui, commands),
            _ if self.settings_open => {
                self.notices(ui);
                CentralPanel::default().frame(frame(ui, MARGIN)).show(ui, |ui| self.side(ui, commands));
            }
            _ if self.shows_learns_pages() => {
                self.compact_bar(ui, commands);
                self.notices(ui);
                let (Session { learn, play, settings, .. }, view) = (&mut self.session, &mut self.learn);
                CentralPanel::default().frame(frame(ui, Margin::symmetric(MARGIN.left, 0))).show(ui, |ui| {
                    view.alone(ui, learn, play.career(), &mut settings.safety_net, &settings.look, commands);
                });
            }
            Shape::Upright => self.upright(ui, commands),
            Shape::Sideways => self.sideways(ui, commands),
        }
    }

    pub(super) fn shows_learns_pages(&self) -> bool {
        self.session.mode() == Mode::Learn && self.session.learn.practice().is_none()
    }

    fn wide(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let narrowest = if Screen::of(ui).suits_fingers() { NARROWEST_SIDE + 16.0 } else { 236.0 };
        let side_width = (0.28 * ui.available_width()).clamp(narrowest, WIDEST_SIDE).round();
        let margin = if side_width < 260.0 { 10 } else { 16 };
        let bar = Panel::top("top bar")
            .frame(frame(ui, Margin { left: 6, right: margin, top: 6, bottom: 6 }))
            .show(ui, |ui| top_bar::wide(ui, &self.session, commands, side_width - 2.0 * f32::from(margin)));
        if !bar.inner {
            self.name_strip(ui);
        }
        self.notices(ui);
        if !self.is_folded(ui) {
            let panel = Panel::right("side").resizable(false).exact_size(side_width);
            panel.frame(frame(ui, Margin::same(margin))).show(ui, |ui| self.side(ui, commands));
        }
        if self.session.mode() == Mode::Study && StudyView::has_desk_open(&self.session.study) {
            let panel = Panel::left("desk").resizable(false).exact_size(side_width);
            panel
                .frame(frame(ui, Margin::same(margin)))
                .show(ui, |ui| self.study.desk(ui, &mut self.session.study, commands));
        }
        self.stage(ui, commands);
    }

    fn upright(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.compact_bar(ui, commands);
        self.notices(ui);
        let (room, session) = (ui.available_size(), &self.session);
        let least = match session.mode() {
            Mode::Play if !self.play.needs_side_panel(&session.play) => PANEL_TO_GLANCE_AT,
            Mode::Play => PANEL_FOR_A_CARD,
            Mode::Study if session.drill().is_none() && session.study.setting_up.is_none() => PANEL_TO_STUDY,
            _ => PANEL_TO_READ,
        };
        let most = room.y - least.min(LARGEST_PANEL * room.y);
        let plates = (session.mode() == Mode::Play).then(|| session.play.scene().plates).flatten();
        let stage = stage::height_in(vec2(room.x, most), session.game_on_board().position().rules(), plates.as_ref());
        // The screen's keyboard would cover a field under the board.
        let is_typing = Screen::of(ui).is_touched && ui.text_edit_focused() && !self.is_covered();
        let height = if is_typing { room.y } else { (room.y - stage).round() };
        let panel = Panel::bottom("under").resizable(false).exact_size(height);
        panel.frame(frame(ui, MARGIN)).show(ui, |ui| self.side(ui, commands));
        if !is_typing {
            self.stage(ui, commands);
        }
    }

    fn sideways(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.notices(ui);
        let room = ui.available_size();
        let width = (room.x - room.y).clamp(NARROWEST_SIDE, WIDEST_SIDE + 60.0).round();
        Panel::right("beside").resizable(false).exact_size(width).frame(frame(ui, Margin::ZERO)).show(ui, |ui| {
            self.compact_bar(ui, commands);
            let words = Panel::top("words").resizable(false).exact_size(stage::WORDS_HEIGHT);
            let words = words.frame(Frame::new().fill(Palette::of(ui).table)).show(ui, |_| {});
            stage::put_words_in(ui, words.response.rect);
            CentralPanel::default().frame(frame(ui, MARGIN)).show(ui, |ui| self.side(ui, commands));
        });
        self.stage(ui, commands);
    }

    fn compact_bar(&self, ui: &mut Ui, commands: &mut Commands) {
        let bar = Panel::top("compact bar").frame(frame(ui, Margin::symmetric(4, 1)));
        bar.show(ui, |ui| top_bar::compact(ui, &self.session, commands));
        self.name_strip(ui);
    }

    /// Whose name is in use, under a bar that has no room for it.
    fn name_strip(&self, ui: &mut Ui) {
        let Some(name) = top_bar::name_in_use(&self.session) else { return };
        let strip = Panel::top("name strip").resizable(false).exact_size(NAME_STRIP).frame(frame(ui, Margin::ZERO));
        strip.show(ui, |ui| {
            ui.centered_and_justified(|ui| {
                ui.add(Label::new(RichText::new(format!("Playing as {name}")).small().weak()).truncate())
            })
        });
    }

    fn notices(&mut self, ui: &mut Ui) {
        let (is_covered, asks_about_save) = (self.is_covered(), self.question() == Some(Question::SaveElsewhere));
        let told = self.session.study.file.save_trouble().filter(|_| asks_about_save).map(str::to_owned);
        self.notices.show(ui, &mut self.session, is_covered, told.as_deref());
    }

    fn is_folded(&self, ui: &Ui) -> bool {
        self.session.mode() == Mode::Play
            && self.session.settings.moves_folded
            && !Screen::of(ui).is_compact()
            && !self.settings_open
            && !self.play.needs_side_panel(&self.session.play)
    }

    fn play_context(&self, ui: &Ui) -> PlayContext {
        let (session, is_folded) = (&self.session, self.is_folded(ui));
        let (matchup, next_rival) = (session.matchup(), session.next_rival());
        PlayContext { matchup, next_rival, is_newcomer: session.is_newcomer() && matchup.opponent.is_some(), is_folded }
    }

    fn side(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (context, session) = (self.play_context(ui), &mut self.session);
        match session.mode() {
            _ if self.settings_open => settings::show(ui, session, commands),
            Mode::Play => self.play.side(ui, &mut session.play, &context, commands),
            Mode::Learn => self.learn.side(ui, &mut session.learn, &mut session.settings.safety_net, commands),
            Mode::Study => self.study.side(ui, &mut session.study, commands),
        }
    }

    fn stage(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (context, session) = (self.play_context(ui), &mut self.session);
        let (mode, look) = (session.mode(), &session.settings.look);
        CentralPanel::default().frame(Frame::new().fill(Palette::of(ui).table)).show(ui, |ui| match mode {
            Mode::Play => {
                self.play.board.may_mention_house_rule = !session.settings.knows_of_other_rules;
                self.play.stage(ui, &mut session.play, &context, look, commands);
                session.settings.knows_of_other_rules = !self.play.board.may_mention_house_rule;
            }
            Mode::Learn => self.learn.stage(ui, &mut session.learn, session.play.career(), look, commands),
            Mode::Study => self.study.stage(ui, &mut session.study, look),
        });
    }
}

fn frame(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(Palette::of(ui).panel).inner_margin(margin)
}
