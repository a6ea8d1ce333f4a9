//! When a command applies, when it must wait, and what to ask before it gives something up.

use app::common::Drill;
use app::study::{Panel, Step};
use app::{Mode, Session};
use rules::{GameKind, SideNames};
use store::progress::Experience;
use store::{Aid, RosterChange};

use crate::dialogs::question::Question;
use crate::panels::command::Command;
use crate::panels::preparation::Preparation;

pub fn is_enabled(command: &Command, session: &Session) -> bool {
    let Session { play, study, .. } = session;
    let playing = session.mode() == Mode::Play;
    let studying = session.mode() == Mode::Study && study.shows_game();
    let has_position = session.mode() == Mode::Study && study.setting_up.is_none();
    match command {
        _ if needs_barred_engine(command, session) => false,
        Command::Share => playing || has_position || session.drill().is_some(),
        Command::Undo => {
            playing && play.game().can_undo()
                || studying
                    && (study.game.can_undo() || study.what_if().is_some() || study.file.has_just_deleted(&study.game))
        }
        Command::Redo => {
            playing && play.game().can_redo()
                || studying && study.what_if().is_none() && (study.game.can_redo() || study.can_step(Step::Forward))
        }
        Command::Hint => playing && play.can_hint() || session.drill().is_some_and(Drill::can_hint),
        Command::Review => playing && play.can_review() || studying && study.can_review(),
        Command::OfferDraw => playing && play.can_offer_draw(),
        Command::Resign => playing && play.game().is_under_way(),
        Command::AskPlayOn => studying && study.can_play_on(),
        Command::Details => studying && study.open_opening().is_none(),
        Command::AddToFile => studying,
        Command::Prepare(Preparation::Drill(_)) => has_position,
        Command::Explore => studying && study.reviewing().is_none(),
        Command::PlayBothSides => studying && study.can_play_out(),
        Command::AddToList => study.can_add_to_list(),
        Command::Neighbour(direction) => has_position && study.neighbour(*direction).is_some(),
        Command::SolveProblems => study.can_solve(),
        Command::ReviewFile => study.file.can_review(),
        Command::AskExport(_) => study.file.export.is_none(),
        Command::AskDiagram => has_position,
        Command::CopyPosition => playing || has_position,
        Command::Resume(kept) => kept.summary().ending.is_none(),
        Command::StudySetup => study.can_accept_setup(),
        Command::Analyse | Command::Save | Command::SaveAs | Command::CopyGame => playing || studying,
        Command::MoveList => playing,
        Command::Players | Command::BackUp | Command::Restore => session.player_list.is_some(),
        Command::ListFile => study.file.list().is_some(),
        _ => true,
    }
}

/// Whether the command would have the engine look at a game that is to be played without it.
pub fn needs_barred_engine(command: &Command, session: &Session) -> bool {
    (uses_engine(command) || matches!(command, Command::AskPlayOn)) && session.is_engine_off()
}

fn uses_engine(command: &Command) -> bool {
    use Command::*;
    matches!(command, Analyse | Review | Explore | PlayBothSides | ShowPanel(Panel::Analysis | Panel::Explorer))
}

/// Whether it is on, for a command that switches something.
pub fn is_on(command: &Command, session: &Session) -> Option<bool> {
    match command {
        Command::Analyse => Some(session.analysis().is_some_and(|analysis| analysis.is_on)),
        Command::Explore => Some(session.study.explorer.is_on()),
        Command::BlackAndWhite => Some(session.settings.side_names == SideNames::BlackAndWhite),
        Command::HighContrast => Some(session.settings.look.high_contrast),
        Command::MoveList => Some(!session.settings.moves_folded),
        Command::Sounds => Some(!session.settings.muted),
        _ => None,
    }
}

/// Whether the command needs the course, the puzzles or a book, and a page is still fetching them.
pub fn awaits_assets(command: &Command) -> bool {
    use Command::*;
    let needs_them = matches!(
        command,
        Show(Mode::Learn) | Place(Experience::New) | LearnAbout(_) | Practise(_) | Club | Explore | ShowPanel(_)
    );
    needs_them && !platform::assets::have_arrived()
}

/// Whether the command depends on work that is still under way. The window goes on meanwhile.
pub fn must_wait(command: &Command, session: &Session) -> bool {
    let is_saving = session.study.file.saving_to().is_some();
    match command {
        _ if awaits_assets(command) => true,
        Command::Quit | Command::PlayAs(_) if session.is_backing_up_or_restoring() => true,
        Command::Close => session.persistence.has_unsaved().is_none(),
        Command::Save | Command::SaveAs | Command::AddToFile | Command::AddToList => session.study.file.is_busy(),
        Command::Quit | Command::PlayAs(_) if session.study.file.export.is_some() => true,
        Command::AddKept(_) | Command::SaveDiagram(..) => is_saving,
        Command::Export(_) | Command::Show(Mode::Study) | Command::SetUp | Command::PlayAs(_) => is_saving,
        _ => is_saving && replaces_study(command, session),
    }
}

pub fn question_before(command: &Command, session: &Session) -> Option<Question> {
    let cuts_short = |kind: GameKind| session.play.game_of(kind).is_some_and(|game| !game.is_safe_to_leave());
    let study = &session.study;
    let save = if study.file.save_trouble().is_some() { Question::SaveElsewhere } else { Question::SaveChanges };
    match command {
        Command::NewGame | Command::Start(_) | Command::SetRival(_) | Command::Rematch => {
            cuts_short(session.play.game().kind()).then_some(Question::NewGame)
        }
        Command::Seat(seats) if !session.play.can_reseat(seats) => {
            cuts_short(session.play.game().kind()).then_some(Question::NewGame)
        }
        Command::SetRules(rules)
            if session.would_end_game(*rules) && !(replaces_study(command, session) && study.game.is_edited()) =>
        {
            Some(Question::NewGame)
        }
        Command::PlayOn(_) => cuts_short(study.game.record().game()).then_some(Question::NewGame),
        Command::PlayPairing(id, pair) => {
            let game = session.player_list.as_ref()?.club.club().tournament(*id)?.plan.rules.game();
            (cuts_short(game) && !session.is_playing_pairing(*id, pair)).then_some(Question::NewGame)
        }
        Command::DeleteListed(_) => Some(Question::DeleteListed),
        Command::Resign => Some(Question::Resign),
        Command::ChangePlayer(_, RosterChange::Erase) => Some(Question::ErasePlayer),
        _ if let Some(aid) = aid_from(command, session).filter(|_| session.play.is_rated()) => Some(Question::Aid(aid)),
        Command::Close => (session.persistence.has_unsaved() == Some(true)).then_some(Question::QuitUnsaved),
        _ if !replaces_study(command, session) => None,
        Command::StudySetup => (study.game.is_edited() && !study.is_blank()).then_some(save),
        _ if study.has_unfinished_setup() => Some(Question::DropSetup),
        _ => study.game.is_edited().then_some(save),
    }
}

/// The engine's help that the command gives with the game in play.
fn aid_from(command: &Command, session: &Session) -> Option<Aid> {
    let playing = session.mode() == Mode::Play;
    match command {
        Command::Hint => playing.then_some(Aid::Hint),
        Command::Analyse if session.play.analysis.is_on && playing => None,
        _ if uses_engine(command) => (playing || session.is_studying_game_in_play()).then_some(Aid::Analysis),
        _ => None,
    }
}

/// Whether whatever Study has would be gone after the command.
fn replaces_study(command: &Command, session: &Session) -> bool {
    match command {
        Command::SetGame(_) => session.mode() == Mode::Study,
        Command::SetRules(rules) => session.mode() == Mode::Study && session.study.game.record().rules() != *rules,
        Command::Review => session.mode() == Mode::Play,
        Command::Neighbour(_) => session.study.problems.solving.is_none(),
        Command::StudyPlay
        | Command::BlankGame(_)
        | Command::NewCollection
        | Command::Prepare(Preparation::OpenLines(_))
        | Command::StudySetup
        | Command::StudyOpened(_)
        | Command::StudyKept(_)
        | Command::ReviewKept(_)
        | Command::ReviewFor(_)
        | Command::Quit => true,
        _ => false,
    }
}
