//! Which dialog is open, and what comes of it.

use egui::{Context, RichText, ScrollArea};

use super::app::App;
use super::when;
use crate::record::Record;
use crate::session::Session;
use crate::ui::dialogs::about::{self, Licence};
use crate::ui::dialogs::chooser::{Choice, Chooser};
use crate::ui::dialogs::my_games::MyGamesPage;
use crate::ui::dialogs::play_on::PlayOn;
use crate::ui::dialogs::players::PlayersPage;
use crate::ui::dialogs::question::{Answer, Question};
use crate::ui::dialogs::{details, games, shortcuts};
use crate::ui::kit::sheet::{list_height, page_sheet, sheet};
use crate::ui::kit::theme::bold;
use crate::ui::panels::command::{Command, Commands};
use crate::ui::panels::rules::RulesPage;
use crate::ui::study::title;

const WIDE: f32 = 760.0;

pub enum Dialog {
    Rules(RulesPage),
    Shortcuts,
    About(Licence),
    MyGames(MyGamesPage),
    Players(Box<PlayersPage>),
    FileGames,
    Details,
    PlayOn(PlayOn),
}

/// What a file is being chosen for.
pub enum Purpose {
    Open,
    SaveStudy,
    Export(Vec<Record>),
    /// For whatever could not be saved in its own place.
    Rescue,
}

impl Dialog {
    /// Returns whether it is to stay open.
    fn show(&mut self, ctx: &Context, session: &mut Session, commands: &mut Commands) -> bool {
        let game = session.shown_history().position().game();
        match self {
            Dialog::Rules(page) => page_sheet(ctx, &RulesPage::title(game), 600.0, |ui| {
                let area = ScrollArea::vertical().max_height(list_height(ui, 0.0));
                area.show(ui, |ui| page.show(ui, game, session.settings.look));
            }),
            Dialog::Shortcuts => page_sheet(ctx, Command::Shortcuts.name(), 500.0, shortcuts::show),
            Dialog::About(licence) => page_sheet(ctx, "About", 560.0, |ui| about::show(ui, licence)),
            Dialog::MyGames(page) => {
                sheet(ctx, "My games", WIDE, |ui| page.show(ui, session.keeping.my_games(), &session.play, commands))
            }
            Dialog::Players(page) => {
                let Some(household) = &mut session.household else { return false };
                sheet(ctx, "Players", 340.0, |ui| page.show(ui, household, &session.settings, commands))
            }
            Dialog::FileGames => {
                let open = session.study.place_in_list();
                let Some(list) = session.study.list_mut() else { return false };
                let name = list.name().to_owned();
                sheet(ctx, &name, WIDE, |ui| games::in_file(ui, list, open, commands))
            }
            Dialog::Details => page_sheet(ctx, "Game details", 400.0, |ui| details::show(ui, &mut session.study.game)),
            Dialog::PlayOn(choices) => {
                sheet(ctx, "Play on from here", 340.0, |ui| choices.show(ui, session.play.career_in(game), commands))
            }
        }
    }
}

impl App {
    pub(super) fn sheets(&mut self, ctx: &Context, commands: &mut Commands) {
        if self.dialog.take_if(|dialog| !dialog.show(ctx, &mut self.session, commands)).is_some() {
            ctx.request_repaint();
        }
        self.show_chooser(ctx);
        self.ask_question(ctx);
    }

    /// The question that the waiting command is held up by.
    pub(super) fn question(&self) -> Option<Question> {
        let command = self.waiting.as_ref().filter(|command| !when::must_wait(command, &self.session))?;
        when::question_before(command, &self.session).filter(|_| self.chooser.is_none())
    }

    pub(super) fn choose_file(&mut self, ctx: &Context, purpose: Purpose) {
        let name = |stem: &str, records: &[Record]| {
            let extension =
                records.iter().map(Record::extension).reduce(|one, other| if one == other { one } else { "pdn" });
            Some(format!("{stem}.{}", extension.unwrap_or("pdn")))
        };
        let Session { study, settings, .. } = &self.session;
        let name = match &purpose {
            Purpose::Open => None,
            Purpose::SaveStudy => name("game", std::slice::from_ref(study.game.record())),
            Purpose::Export(records) => name(if records.len() == 1 { "game" } else { "my-games" }, records),
            Purpose::Rescue => name("unsaved", &[]),
        };
        self.chooser = Some((Chooser::new(ctx, name, study.last_folder(), settings.own_file_chooser), purpose));
    }

    /// Saves the game in Study to its file, or asks for one.
    pub(super) fn save_study(&mut self, ctx: &Context) {
        if self.session.study.has_file() {
            self.session.study.save()
        } else {
            self.choose_file(ctx, Purpose::SaveStudy)
        }
    }

    fn show_chooser(&mut self, ctx: &Context) {
        let Some(choice) = self.chooser.as_mut().and_then(|(chooser, _)| chooser.show(ctx)) else { return };
        if let (Choice::File(path), Some((_, purpose))) = (choice, self.chooser.take()) {
            match purpose {
                Purpose::Open => self.session.study.read_file(path),
                Purpose::SaveStudy => self.session.study.save_as(path),
                Purpose::Export(records) => self.session.study.export(path, records),
                Purpose::Rescue => self.session.keeping.rescue(path),
            }
        }
        ctx.request_repaint();
    }

    /// After a save the command keeps waiting: it goes on if the save has left nothing to ask, and else is asked again.
    fn ask_question(&mut self, ctx: &Context) {
        let Some(question) = self.question() else { return };
        let Session { study, keeping, .. } = &self.session;
        let warning = |trouble: &str| RichText::new(trouble).color(ctx.global_style().visuals.warn_fg_color);
        let detail = match question {
            Question::SaveChanges => Some(bold(title(study.game.record()))),
            Question::RemovePlayer if let Some(Command::RemovePlayer(profile)) = &self.waiting => {
                Some(bold(profile.title()))
            }
            Question::SaveElsewhere => study.save_trouble().map(warning),
            Question::QuitUnsaved => keeping.rescue_trouble().map(warning),
            _ => None,
        };
        let Some(answer) = question.ask(ctx, detail) else { return };
        match (answer, question) {
            (Answer::No, _) => self.waiting = None,
            (Answer::SaveFirst, Question::QuitUnsaved) => self.choose_file(ctx, Purpose::Rescue),
            (Answer::SaveFirst, Question::SaveElsewhere) => self.choose_file(ctx, Purpose::SaveStudy),
            (Answer::SaveFirst, _) => self.save_study(ctx),
            // The game under the set-up may have changes to ask about too.
            (Answer::Yes, Question::DropSetup) => self.session.study.setting_up = None,
            (Answer::Yes, _) => self.waiting.take().into_iter().for_each(|command| self.perform(ctx, command)),
        }
        ctx.request_repaint();
    }
}
