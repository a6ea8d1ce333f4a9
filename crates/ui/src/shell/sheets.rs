//! Which dialog is open, and what comes of it.

use app::{Mode, Session};
use egui::{Context, RichText, ScrollArea};
use rules::Rules;

use super::app::App;
use super::files::Purpose;
use super::when;
use crate::dialogs::about::{self, Licence};
use crate::dialogs::club::ClubPage;
use crate::dialogs::club::result::ResultPage;
use crate::dialogs::diagram::DiagramPage;
use crate::dialogs::export::ExportPage;
use crate::dialogs::library::LibraryPage;
use crate::dialogs::my_games::MyGamesPage;
use crate::dialogs::play_on::PlayOn;
use crate::dialogs::players::PlayersPage;
use crate::dialogs::question::{Answer, Question};
use crate::dialogs::repertoire::RepertoirePage;
use crate::dialogs::rules::RulesChooser;
use crate::dialogs::seats::SeatsPage;
use crate::dialogs::share::SharePage;
use crate::dialogs::{details, games, shortcuts, which_rules};
use crate::kit::scroll;
use crate::kit::sheet::{list_height, page_sheet, sheet};
use crate::kit::theme::bold;
use crate::panels::command::{Command, Commands};
use crate::panels::rules::RulesPage;
use crate::study::title;

const WIDE: f32 = 760.0;
const WIDEST: f32 = 900.0;

pub enum Dialog {
    Rules(RulesPage),
    ChooseRules(RulesChooser),
    Shortcuts,
    About(Licence),
    MyGames(MyGamesPage),
    Players(Box<PlayersPage>),
    Club(Box<ClubPage>),
    HomeworkResult(ResultPage),
    FileGames,
    Repertoire(RepertoirePage),
    Library(LibraryPage),
    Details,
    PlayOn(PlayOn),
    Seats(SeatsPage),
    Share(SharePage),
    Export(ExportPage),
    Diagram(Box<DiagramPage>),
}

impl Dialog {
    /// Returns whether it is to stay open.
    fn show(&mut self, ctx: &Context, session: &mut Session, commands: &mut Commands) -> bool {
        let (board, names) = (*session.shown_history().position(), session.settings.side_names);
        let game = board.game();
        match self {
            Dialog::Rules(page) => page_sheet(ctx, &RulesPage::title(game), 600.0, |ui| {
                let height = list_height(ui, 0.0);
                let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                scroll::part(ui, area, |ui| page.show(ui, board.rules(), session.settings.look));
            }),
            Dialog::ChooseRules(chooser) => sheet(ctx, "Choose the rules", WIDE, |ui| chooser.show(ui, commands)),
            Dialog::Shortcuts => page_sheet(ctx, Command::Shortcuts.name(), 500.0, shortcuts::show),
            Dialog::About(licence) => page_sheet(ctx, "About", 560.0, |ui| about::show(ui, licence)),
            Dialog::MyGames(page) => sheet(ctx, "My games", WIDE, |ui| {
                page.show(ui, session.persistence.my_games(), &session.play, commands)
            }),
            Dialog::Players(page) => {
                let Some(player_list) = &mut session.player_list else { return false };
                sheet(ctx, "Players", 340.0, |ui| page.show(ui, player_list, &session.settings, commands))
            }
            Dialog::Club(page) => {
                let Some(player_list) = &mut session.player_list else { return false };
                sheet(ctx, "Club", WIDE, |ui| page.show(ui, player_list, &session.settings, commands))
            }
            Dialog::HomeworkResult(page) => sheet(ctx, "Your result", 340.0, |ui| page.show(ui, &session.learn)),
            Dialog::FileGames => {
                let Some(name) = session.study.file.list().map(|list| list.name().to_owned()) else { return false };
                let is_studying = session.mode() == Mode::Study;
                sheet(ctx, &name, WIDEST, |ui| games::show(ui, &mut session.study, &board, is_studying, commands))
            }
            Dialog::Repertoire(page) => {
                sheet(ctx, "Repertoire", WIDEST, |ui| page.show(ui, &mut session.study, commands))
            }
            Dialog::Library(page) => {
                sheet(ctx, "Library", WIDEST, |ui| page.show(ui, &mut session.study, &board, commands))
            }
            Dialog::Export(page) => sheet(ctx, "Export", 400.0, |ui| page.show(ui, &session.study, commands)),
            Dialog::Diagram(page) => sheet(ctx, "Diagram", 510.0, |ui| page.show(ui, commands)),
            Dialog::Details => {
                page_sheet(ctx, "Game details", 400.0, |ui| details::show(ui, &mut session.study.game, names))
            }
            Dialog::Seats(page) => sheet(ctx, "Two people", 440.0, |ui| {
                page.show(ui, &session.play, session.player_list.as_mut(), &session.settings, commands)
            }),
            Dialog::Share(page) => sheet(ctx, "Share", 340.0, |ui| {
                if let Some(name) = page.show(ui) {
                    session.play.sign(&name);
                    page.replace(session.share());
                }
            }),
            Dialog::PlayOn(choices) => sheet(ctx, "Play on from here", 340.0, |ui| {
                choices.show(ui, session.play.career_in(game), names, commands)
            }),
        }
    }
}

impl App {
    /// Opens the sheet of rules, with these picked.
    pub fn ask_for_rules(&mut self, picked: Rules) {
        self.dialog = Some(Dialog::ChooseRules(RulesChooser::new(picked)));
    }

    pub(super) fn sheets(&mut self, ctx: &Context, commands: &mut Commands) {
        if self.dialog.take_if(|dialog| !dialog.show(ctx, &mut self.session, commands)).is_some() {
            ctx.request_repaint();
        }
        self.show_chooser(ctx);
        which_rules::ask(ctx, &mut self.session.study.file);
        self.ask_question(ctx);
    }

    /// The question that the waiting command is held up by.
    pub(super) fn question(&self) -> Option<Question> {
        let command = self.waiting.as_ref().filter(|command| !when::must_wait(command, &self.session))?;
        when::question_before(command, &self.session).filter(|_| self.chooser.is_none())
    }

    /// After a save the command keeps waiting: it goes on if the save has left nothing to ask, and else is asked again.
    fn ask_question(&mut self, ctx: &Context) {
        let Some(question) = self.question() else { return };
        let Session { play, study, persistence, .. } = &self.session;
        let warning = |trouble: &str| RichText::new(trouble).color(ctx.global_style().visuals.warn_fg_color);
        let detail = match question {
            Question::SaveChanges => Some(bold(title(study.game.record()))),
            Question::ErasePlayer if let Some(Command::ChangePlayer(profile, _)) = &self.waiting => {
                Some(bold(profile.title()))
            }
            Question::DeleteListed if let Some(Command::DeleteListed(index)) = &self.waiting => {
                let record = study.file.list().and_then(|list| list.games().record(*index));
                Some(bold(format!("Game {}: {}", index + 1, record.as_ref().map(title).unwrap_or_default())))
            }
            Question::Resign if play.game().player().is_none() => {
                let game = play.game();
                Some(bold(format!("{} resigns, and {} wins.", game.name_of(game.turn()), game.partner_name())))
            }
            Question::SaveElsewhere => study.file.save_trouble().map(warning),
            Question::QuitUnsaved => persistence.rescue_trouble().map(warning),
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
            (Answer::Yes, Question::Aid(aid)) => self.session.play.note_aid(aid),
            (Answer::Yes, _) => self.waiting.take().into_iter().for_each(|command| self.perform(ctx, command)),
        }
        ctx.request_repaint();
    }
}
