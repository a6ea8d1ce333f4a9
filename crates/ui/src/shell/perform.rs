//! Carrying out commands.

use app::Mode;
use app::study::{FileAction, Panel, Step};
use egui::{Context, ViewportCommand};
use export::diagram::{Diagram, ImageFormat};
use rules::SideNames;
use store::Kept;
use store::settings::{Rival, Zoom};

use super::app::App;
use super::files::Purpose;
use super::sheets::Dialog;
use super::{appearance, report, when};
use crate::dialogs::club::ClubPage;
use crate::dialogs::club::result::ResultPage;
use crate::dialogs::diagram::{self, DiagramPage};
use crate::dialogs::export::ExportPage;
use crate::dialogs::my_games::MyGamesPage;
use crate::dialogs::play_on::PlayOn;
use crate::dialogs::seats::SeatsPage;
use crate::dialogs::share::SharePage;
use crate::panels::command::Command;
use crate::panels::rules::RulesPage;

const LOADING: &str = "That will open as soon as it has loaded.";

impl App {
    /// Carries out the command if it applies, unless it must first wait for a save or for the player's word.
    pub(super) fn request(&mut self, ctx: &Context, command: Command) {
        if when::needs_barred_engine(&command, &self.session) {
            self.session.notices.tell("The engine is off until this game ends.");
        } else if !when::is_enabled(&command, &self.session) {
        } else if self.is_held_up(&command) {
            if matches!(command, Command::Quit) && self.session.study.file.export.is_some() {
                self.session.notices.tell("Leapstone will quit once the export is done or stopped.");
            } else if when::awaits_assets(&command) {
                self.session.notices.tell(LOADING);
            }
            self.waiting = Some(command);
        } else {
            self.perform(ctx, command);
        }
    }

    /// Carries out the waiting command once nothing holds it up.
    pub(super) fn release_waiting(&mut self, ctx: &Context) {
        let is_free = self.chooser.is_none() && self.waiting.as_ref().is_some_and(|command| !self.is_held_up(command));
        if let Some(command) = self.waiting.take_if(|_| is_free) {
            self.notices.withdraw(LOADING);
            self.request(ctx, command);
            ctx.request_repaint();
        }
    }

    fn is_held_up(&self, command: &Command) -> bool {
        when::must_wait(command, &self.session) || when::question_before(command, &self.session).is_some()
    }

    pub(super) fn perform(&mut self, ctx: &Context, command: Command) {
        let session = &mut self.session;
        let studying = session.mode() == Mode::Study;
        // What is chosen in a dialog closes it, but for housekeeping in its list.
        let is_housekeeping = matches!(
            command,
            Command::MoveKept(..)
                | Command::Export(_)
                | Command::AddKept(_)
                | Command::ChangePlayer(..)
                | Command::DeleteListed(_)
                | Command::AddToList
                | Command::RestoreListed
                | Command::ExportClass
                | Command::Print(_)
        ) || matches!(&command, Command::Prepare(preparation) if preparation.is_housekeeping());
        // Results are pasted one after another.
        let is_for_club =
            matches!((&command, &self.dialog), (Command::Paste | Command::OpenText(_), Some(Dialog::Club(_))));
        if !is_housekeeping && !is_for_club {
            self.dialog = None;
        }
        match command {
            Command::Show(mode) => {
                session.set_mode(mode);
                self.settings_open = false;
            }
            Command::SetGame(game) => {
                session.set_game(game);
                if studying {
                    session.study.turn_to(session.play.game().saved());
                }
            }
            Command::AskRules => self.ask_for_rules(self.session.checkers()),
            Command::SetRules(rules) => {
                session.set_rules(rules);
                (session.settings.knows_of_other_rules, self.settings_open) = (true, false);
                if studying && session.study.game.record().rules() != rules {
                    session.study.turn_to(session.play.game().saved());
                }
            }
            Command::NewGame => {
                session.start(session.matchup());
                session.set_mode(Mode::Play);
            }
            Command::Start(matchup) => session.start(matchup),
            Command::SetRival(rival) => {
                session.start(session.matchup().against(rival));
                if rival == Rival::Person && session.player_list.as_ref().is_some_and(|list| list.all().count() > 1) {
                    self.perform(ctx, Command::AskSeats);
                }
            }
            Command::AskSeats => self.dialog = Some(Dialog::Seats(SeatsPage::new(&session.play))),
            Command::Seat(seats) => session.seat(seats),
            Command::Share => {
                let signature = session.play.signature().filter(|_| session.mode() == Mode::Play).map(str::to_owned);
                self.dialog = Some(Dialog::Share(SharePage::new(session.share(), signature)));
            }
            Command::ShowLinks(links) => self.dialog = Some(Dialog::Share(SharePage::new(links, None))),
            Command::ShowLinkGame(token) => session.turn_to_link_game(token),
            Command::ReviewFor(side) => session.review_for(side),
            Command::Rematch => session.rematch(),
            Command::Place(experience) => session.place(experience),
            Command::LearnAbout(cause) => session.learn_about(cause),
            Command::Practise(cause) => session.practise(cause),
            Command::PlayOn(players) => session.play_from(&session.study.shown_history().clone(), players),
            Command::Undo if studying && session.study.what_if().is_some() => session.study.step(Step::Back),
            Command::Undo if studying && session.study.file.has_just_deleted(&session.study.game) => {
                session.study.write(FileAction::Restore)
            }
            Command::Undo if studying => session.study.game.undo(),
            Command::Redo if studying => session.study.game.redo(),
            Command::Undo => session.play.undo(),
            Command::Redo => session.play.redo(),
            Command::Hint => session.ask_hint(),
            Command::Review => session.review(),
            Command::OfferDraw => session.play.offer_draw(),
            Command::Resign => session.play.resign(),
            Command::StudyPlay => session.study_game_in_play(),
            Command::SetUp => {
                session.set_up();
                self.settings_open = false;
            }
            Command::StudySetup => session.study.accept_setup(),
            Command::AskPlayOn => {
                let position = session.study.shown_history().position();
                let usual = session.settings.matchup(position.game()).rival();
                self.dialog = Some(Dialog::PlayOn(PlayOn::new(usual, position.turn())));
            }
            Command::Details => self.dialog = Some(Dialog::Details),
            Command::Analyse if studying => session.toggle_panel(Panel::Analysis),
            Command::Analyse => session.play.analysis.is_on ^= true,
            Command::Explore => session.toggle_panel(Panel::Explorer),
            Command::ShowPanel(panel) => session.show_panel(panel),
            Command::PlayBothSides => session.study.toggle_playout(),
            Command::Prepare(preparation) => self.prepare(ctx, preparation),
            Command::BlankGame(meant_for) => {
                session.set_mode(Mode::Study);
                session.study.start_blank_game(meant_for);
            }
            Command::NewCollection => self.choose_file(ctx, Purpose::NewCollection),
            Command::AddToFile => self.choose_file(ctx, Purpose::Addition(None)),
            Command::AddToList => {
                let path = session.study.file.path_to_join().map(ToOwned::to_owned);
                path.into_iter().for_each(|path| session.study.write(FileAction::AddTo(path)));
            }
            Command::AddKept(kept) => {
                let record = kept.game().map(|game| Box::new(game.to_record()));
                record.into_iter().for_each(|record| self.choose_file(ctx, Purpose::Addition(Some(record))));
            }
            Command::DeleteListed(index) => session.study.write(FileAction::Delete(index)),
            Command::RestoreListed => session.study.write(FileAction::Restore),
            Command::Neighbour(direction) => session.study_neighbour(direction),
            Command::SolveProblems => {
                session.set_mode(Mode::Study);
                session.study.problems.start(&session.study.file);
            }
            Command::Pose(index) => {
                session.set_mode(Mode::Study);
                session.study.problems.pose(&session.study.file, index);
            }
            Command::ReviewFile => self.choose_file(ctx, Purpose::ReviewedCopy),
            Command::AskExport(selection) => self.dialog = Some(Dialog::Export(ExportPage::new(selection))),
            Command::ExportAs(format, selection) => self.choose_file(ctx, Purpose::ExportAs(format, selection)),
            Command::AskDiagram => {
                let page = DiagramPage::of(&session.study.scene(), &session.settings.look, session.study.next_move());
                self.dialog = page.map(|page| Dialog::Diagram(Box::new(page)));
            }
            Command::CopyDiagram(shown, format) => {
                match format {
                    ImageFormat::Png => ctx.copy_image(diagram::image_of(&shown, Diagram::FULL_SIZE)),
                    ImageFormat::Svg => ctx.copy_text(shown.to_svg()),
                }
                session.notices.tell("The diagram is copied.");
            }
            Command::SaveDiagram(shown, format) => self.choose_file(ctx, Purpose::Diagram(shown, format)),
            Command::BlackAndWhite => {
                let is_on = session.settings.side_names == SideNames::BlackAndWhite;
                session.settings.side_names = if is_on { SideNames::DarkAndPale } else { SideNames::BlackAndWhite };
            }
            Command::Open => self.choose_file(ctx, Purpose::Open),
            Command::OpenFile(path) => session.open_file(path),
            Command::OpenText(text) => session.open_text(text),
            Command::ListFile => self.dialog = Some(Dialog::FileGames),
            Command::StudyOpened(opened) => session.study_opened(*opened),
            Command::Save if studying => self.save_study(ctx),
            Command::Save | Command::SaveAs => {
                let purpose = if studying { Purpose::SaveStudy } else { Purpose::Export(vec![session.shown_record()]) };
                self.choose_file(ctx, purpose);
            }
            Command::CopyGame => {
                ctx.copy_text(session.shown_record().to_string());
                session.notices.tell("The game is copied.");
            }
            Command::CopyPosition => {
                ctx.copy_text(session.shown_history().position().to_string());
                session.notices.tell("The position is copied.");
            }
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::MyGames => {
                session.persistence.list_my_games();
                self.dialog = Some(Dialog::MyGames(MyGamesPage::new(session.shown_history().position().game())));
            }
            Command::StudyKept(kept) => session.study_kept(&kept),
            Command::ReviewKept(kept) => {
                session.study_kept(&kept);
                session.review();
            }
            Command::Resume(kept) => session.resume(&kept),
            Command::Export(games) => {
                self.choose_file(
                    ctx,
                    Purpose::Export(games.iter().filter_map(Kept::game).map(|game| game.to_record()).collect()),
                );
            }
            Command::MoveKept(shelf, kept) => session.persistence.move_to(shelf, &kept),
            Command::Players => {
                session.player_list.iter_mut().for_each(|player_list| player_list.refresh());
                self.dialog = Some(Dialog::Players(Box::default()));
            }
            Command::Club => {
                session.clubroom().into_iter().for_each(|room| room.survey());
                self.dialog = Some(Dialog::Club(Box::new(ClubPage::new(ctx, session.matchup().rules))));
            }
            Command::ExportClass => self.choose_file(ctx, Purpose::ClassTable),
            Command::PlayPairing(tournament, pair) => session.play_pairing(tournament, pair),
            Command::DoHomework(id) => session.do_homework(id),
            Command::SendResult(id) => {
                let name = session.player_list.as_ref().and_then(|players| players.present()?.name());
                self.dialog = Some(Dialog::HomeworkResult(ResultPage::new(id, name)));
            }
            Command::Print(page) => self.print(ctx, page),
            Command::PrintGames(format, selection) => session.print_games(format, selection),
            Command::BackUp => self.choose_file(ctx, Purpose::Backup),
            Command::Restore => self.choose_file(ctx, Purpose::Restore),
            Command::PlayAs(profile) => session.switch_to(*profile),
            Command::ChangePlayer(profile, change) => {
                _ = session.player_list.as_mut().map(|all| all.change(*profile, change))
            }
            Command::MoveList => session.settings.moves_folded ^= true,
            Command::Flip => session.settings.look.flipped ^= true,
            Command::HighContrast => session.settings.look.high_contrast ^= true,
            Command::Sounds => session.settings.muted ^= true,
            Command::ZoomIn => match appearance::zoom_shown(ctx, &session.settings).larger() {
                Some(zoom) if appearance::has_room_for(ctx, zoom) => session.settings.zoom = zoom,
                Some(_) => session.notices.tell("Make the window larger to zoom in further."),
                None => {}
            },
            Command::ZoomOut => {
                let shown = appearance::zoom_shown(ctx, &session.settings);
                session.settings.zoom = shown.smaller().unwrap_or(shown);
            }
            Command::ActualSize => session.settings.zoom = Zoom::ACTUAL_SIZE,
            Command::FullScreen => {
                let is_full = ctx.input(|input| input.viewport().fullscreen == Some(true));
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
            }
            Command::Settings => self.settings_open ^= true,
            Command::HowToPlay => self.dialog = Some(Dialog::Rules(RulesPage::new("Help"))),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::CopyReport => {
                ctx.copy_text(report::problem_report(ctx, session));
                session.notices.tell("The report is copied. Nothing has been sent.");
            }
            Command::About => self.dialog = Some(Dialog::About(Default::default())),
            Command::Quit => {
                session.study.game.give_up_edits();
                session.persistence.save_everything(&session.settings, &session.study);
                self.waiting = Some(Command::Close);
            }
            Command::Close => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }
}
