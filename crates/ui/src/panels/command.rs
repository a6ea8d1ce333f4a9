//! Everything that a menu, a button or a shortcut can ask for: its name and its keys.

use std::path::PathBuf;

use app::study::{Direction, Opened, Panel, Selection};
use app::{Mode, Shared};
use coach::Cause;
use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Rect, Role, Ui, WidgetInfo, vec2};
use export::Format;
use export::diagram::{Diagram, ImageFormat};
use record::link::Token;
use rules::{GameKind, Rules, Side};
use store::progress::Experience;
use store::settings::{Matchup, Rival};
use store::{Kept, Players, Profile, RosterChange, Seats, Shelf};

use super::preparation::Preparation;
use crate::host::Host;
use crate::kit::screen::Screen;
use crate::kit::widgets::{button_in, equal_parts, tick};

#[derive(Clone, Debug)]
pub enum Command {
    Show(Mode),
    SetGame(GameKind),
    AskRules,
    /// Turns to a kind of checkers.
    SetRules(Rules),
    NewGame,
    Start(Matchup),
    /// A new game as the settings say, but against this rival.
    SetRival(Rival),
    Rematch,
    AskSeats,
    Seat(Seats),
    /// The links to what is on the board.
    Share,
    ShowLinks(Vec<Shared>),
    ShowLinkGame(Token),
    /// The game in play, for one of its two people.
    ReviewFor(Side),
    /// A newcomer says how well they know the game.
    Place(Experience),
    /// The lesson on a cause, and its puzzles.
    LearnAbout(Cause),
    Practise(Cause),
    PlayOn(Players),
    Undo,
    Redo,
    Hint,
    Review,
    OfferDraw,
    Resign,
    StudyPlay,
    SetUp,
    StudySetup,
    AskPlayOn,
    Details,
    Analyse,
    Explore,
    ShowPanel(Panel),
    PlayBothSides,
    Prepare(Preparation),
    /// A new game in Study, with the file that saving is to add it to.
    BlankGame(Option<PathBuf>),
    NewCollection,
    AddToFile,
    AddToList,
    AddKept(Box<Kept>),
    /// The game at this index of the open collection.
    DeleteListed(usize),
    RestoreListed,
    Neighbour(Direction),
    SolveProblems,
    Pose(usize),
    ReviewFile,
    AskExport(Selection),
    ExportAs(Format, Selection),
    AskDiagram,
    CopyDiagram(Box<Diagram>, ImageFormat),
    SaveDiagram(Box<Diagram>, ImageFormat),
    BlackAndWhite,
    Open,
    OpenFile(PathBuf),
    OpenText(String),
    ListFile,
    StudyOpened(Box<Opened>),
    Save,
    SaveAs,
    CopyGame,
    CopyPosition,
    Paste,
    MyGames,
    StudyKept(Box<Kept>),
    ReviewKept(Box<Kept>),
    Resume(Box<Kept>),
    Export(Vec<Kept>),
    /// Deletes a game from My games, or brings it back.
    MoveKept(Shelf, Box<Kept>),
    BackUp,
    Restore,
    Players,
    PlayAs(Box<Profile>),
    ChangePlayer(Box<Profile>, RosterChange),
    Club,
    ExportClass,
    /// A game of the tournament with this id.
    PlayPairing(club::Id, club::tournament::Pair),
    DoHomework(club::Id),
    SendResult(club::Id),
    /// A web page.
    Print(String),
    PrintGames(Format, Selection),
    MoveList,
    Flip,
    HighContrast,
    Sounds,
    ZoomIn,
    ZoomOut,
    ActualSize,
    FullScreen,
    Settings,
    HowToPlay,
    Shortcuts,
    CopyReport,
    About,
    Quit,
    /// The end of quitting, once everything has had its last chance to be saved.
    Close,
}

const SHIFT_COMMAND: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Command {
    /// The commands that have shortcuts. Those with Shift come first, because egui matches a shortcut with or without
    /// it.
    pub const WITH_SHORTCUTS: [Command; 30] = [
        Command::Redo,
        Command::SaveAs,
        Command::CopyPosition,
        Command::Undo,
        Command::Save,
        Command::CopyGame,
        Command::Paste,
        Command::Share,
        Command::NewGame,
        Command::Hint,
        Command::Open,
        Command::MyGames,
        Command::ListFile,
        Command::Show(Mode::Play),
        Command::Show(Mode::Learn),
        Command::Show(Mode::Study),
        Command::Analyse,
        Command::Explore,
        Command::Neighbour(Direction::Previous),
        Command::Neighbour(Direction::Next),
        Command::MoveList,
        Command::Flip,
        Command::ZoomIn,
        Command::ZoomOut,
        Command::ActualSize,
        Command::FullScreen,
        Command::Settings,
        Command::HowToPlay,
        Command::Shortcuts,
        Command::Quit,
    ];

    pub fn name(&self) -> &'static str {
        match self {
            Command::Show(Mode::Play) => "Play",
            Command::Show(Mode::Learn) => "Learn",
            Command::Show(Mode::Study) => "Study",
            Command::SetGame(game) => game.title(),
            Command::AskRules | Command::SetRules(_) => "Rules",
            Command::NewGame | Command::Start(_) | Command::SetRival(_) => "New game",
            Command::Rematch => "Rematch",
            Command::AskSeats | Command::Seat(_) => "Names and fair play…",
            Command::Share | Command::ShowLinks(_) => "Share…",
            Command::Place(_) => "Say where you start",
            Command::LearnAbout(_) => "Lesson",
            Command::Practise(_) => "Puzzles",
            Command::ReviewKept(_) => "Review the game",
            Command::PlayOn(_) => "Start",
            Command::Undo | Command::RestoreListed => "Undo",
            Command::Redo => "Redo",
            Command::Hint => "Hint",
            Command::Review | Command::ReviewFor(_) => "Review this game",
            Command::OfferDraw => "Offer draw",
            Command::Resign => "Resign",
            Command::StudyPlay => "Study this game",
            Command::SetUp => "Set up a position",
            Command::StudySetup => "Done",
            Command::AskPlayOn => "Play on from here…",
            Command::Details => "Game details…",
            Command::Analyse => "Analysis",
            Command::Explore => "Explorer",
            Command::ShowPanel(Panel::Notes) => "Notes",
            Command::ShowPanel(Panel::Analysis) => "Analyse",
            Command::ShowPanel(Panel::Explorer) => "Explore",
            Command::PlayBothSides => "Engine plays both sides",
            Command::Prepare(preparation) => preparation.name(),
            Command::BlankGame(_) => "Blank game",
            Command::NewCollection => "New collection…",
            Command::AddToFile => "Add to a file…",
            Command::AddKept(_) => "Add to file…",
            Command::AddToList => "Add to the open file",
            Command::Neighbour(Direction::Previous) => "Previous game",
            Command::Neighbour(Direction::Next) => "Next game",
            Command::SolveProblems | Command::Pose(_) => "Solve the file's problems",
            Command::ReviewFile => "Review the whole file…",
            Command::AskDiagram | Command::CopyDiagram(..) | Command::SaveDiagram(..) => "Diagram…",
            Command::BlackAndWhite => "Say Black and White",
            Command::Open => "Open…",
            Command::OpenFile(_) | Command::OpenText(_) | Command::StudyOpened(_) | Command::StudyKept(_) => "Open",
            Command::ListFile => "Games in the file…",
            Command::Save => "Save",
            Command::SaveAs => "Save as…",
            Command::CopyGame => "Copy game",
            Command::CopyPosition => "Copy position",
            Command::Paste => "Paste game, position or link",
            Command::MyGames => "My games…",
            Command::Resume(_) | Command::ShowLinkGame(_) => "Resume",
            Command::Export(_) | Command::AskExport(_) | Command::ExportAs(..) => "Export…",
            Command::MoveKept(Shelf::Bin, _) | Command::DeleteListed(_) => "Delete",
            Command::MoveKept(Shelf::Listed, _) | Command::ChangePlayer(_, RosterChange::Restore) => "Bring back",
            Command::ChangePlayer(_, RosterChange::Remove) => "Remove",
            Command::ChangePlayer(_, RosterChange::Erase) => "Erase for good…",
            Command::Players | Command::PlayAs(_) | Command::ChangePlayer(..) => "Players…",
            Command::Club => "Club…",
            Command::ExportClass => "Export CSV…",
            Command::PlayPairing(..) => "Play here",
            Command::DoHomework(_) => "Homework",
            Command::SendResult(_) => "Send my result…",
            Command::Print(_) | Command::PrintGames(..) => "Print",
            Command::BackUp => "Back up…",
            Command::Restore => "Restore…",
            Command::MoveList => "Move list",
            Command::Flip => "Flip board",
            Command::HighContrast => "High-contrast board",
            Command::Sounds => "Sounds",
            Command::ZoomIn => "Zoom in",
            Command::ZoomOut => "Zoom out",
            Command::ActualSize => "Actual size",
            Command::FullScreen => "Full screen",
            Command::Settings => "Settings",
            Command::HowToPlay => "How to play",
            Command::Shortcuts => "Keyboard shortcuts",
            Command::CopyReport => "Copy a problem report",
            Command::About => "About Leapstone",
            Command::Quit | Command::Close => "Quit",
        }
    }

    pub fn shortcut(&self) -> Option<KeyboardShortcut> {
        let (modifiers, key) = match self {
            Command::Show(Mode::Play) => (Modifiers::COMMAND, Key::Num1),
            Command::Show(Mode::Learn) => (Modifiers::COMMAND, Key::Num2),
            Command::Show(Mode::Study) => (Modifiers::COMMAND, Key::Num3),
            Command::NewGame => (Modifiers::COMMAND, Key::N),
            Command::Undo => (Modifiers::COMMAND, Key::Z),
            Command::Redo => (SHIFT_COMMAND, Key::Z),
            Command::Hint => (Modifiers::COMMAND, Key::T),
            Command::Analyse => (Modifiers::COMMAND, Key::E),
            Command::Explore => (Modifiers::COMMAND, Key::D),
            Command::Neighbour(Direction::Previous) => (Modifiers::NONE, Key::PageUp),
            Command::Neighbour(Direction::Next) => (Modifiers::NONE, Key::PageDown),
            Command::Open => (Modifiers::COMMAND, Key::O),
            Command::ListFile => (Modifiers::COMMAND, Key::L),
            Command::Save => (Modifiers::COMMAND, Key::S),
            Command::SaveAs => (SHIFT_COMMAND, Key::S),
            Command::CopyGame => (Modifiers::COMMAND, Key::C),
            Command::CopyPosition => (SHIFT_COMMAND, Key::C),
            Command::Paste => (Modifiers::COMMAND, Key::V),
            Command::Share => (Modifiers::COMMAND, Key::K),
            Command::MyGames => (Modifiers::COMMAND, Key::G),
            Command::MoveList => (Modifiers::COMMAND, Key::B),
            Command::Flip => (Modifiers::COMMAND, Key::R),
            Command::ZoomIn => (Modifiers::COMMAND, Key::Plus),
            Command::ZoomOut => (Modifiers::COMMAND, Key::Minus),
            Command::ActualSize => (Modifiers::COMMAND, Key::Num0),
            Command::FullScreen if cfg!(target_os = "macos") => (Modifiers::MAC_CMD.plus(Modifiers::CTRL), Key::F),
            Command::FullScreen => (Modifiers::NONE, Key::F11),
            Command::Settings => (Modifiers::COMMAND, Key::Comma),
            Command::HowToPlay => (Modifiers::NONE, Key::F1),
            Command::Shortcuts => (Modifiers::COMMAND, Key::Slash),
            Command::Quit => (Modifiers::COMMAND, Key::Q),
            _ => return None,
        };
        Some(KeyboardShortcut::new(modifiers, key))
    }

    /// A browser keeps most of Ctrl's keys for itself, so a page has Alt for those, and leaves it the rest.
    fn on_host(keys: KeyboardShortcut, ctx: &Context) -> Option<KeyboardShortcut> {
        use Key::*;
        match keys.logical_key {
            _ if !Host::of(ctx).is_page => Some(keys),
            Plus | Equals | Minus | Num0 | F11 | Q => None,
            C if keys.modifiers.shift => Some(KeyboardShortcut::new(Modifiers::ALT, C)),
            key @ (Num1 | Num2 | Num3 | B | D | E | G | K | L | N | R | T) => {
                Some(KeyboardShortcut::new(Modifiers::ALT, key))
            }
            _ => Some(keys),
        }
    }

    /// Whether the host can carry it out. If not, it is offered nowhere.
    pub fn is_offered(&self, ctx: &Context) -> bool {
        let host = Host::of(ctx);
        match self {
            Command::Quit => !host.is_page,
            Command::FullScreen => !host.lacks_full_screen,
            Command::CopyGame | Command::CopyPosition | Command::CopyReport | Command::Paste => !host.lacks_clipboard,
            _ => true,
        }
    }

    /// The shortcut as a keyboard prints it, or nothing. egui alone would say "Ctrl+Slash" and "PageUp".
    pub fn keys(&self, ctx: &Context) -> String {
        let Some(keys) = self.shortcut().and_then(|keys| Command::on_host(keys, ctx)) else { return String::new() };
        let printed = match keys.logical_key {
            Key::PageUp => "Page Up",
            Key::PageDown => "Page Down",
            key @ (Key::Comma | Key::Slash) => key.symbol_or_name(),
            key => key.name(),
        };
        ctx.format_shortcut(&keys).replace(keys.logical_key.name(), printed)
    }

    /// The commands whose keys were pressed. While `typing`, the text field keeps its own undo, redo and paging.
    pub fn pressed(ctx: &Context, typing: bool) -> Vec<Command> {
        let listed = Command::WITH_SHORTCUTS.into_iter().filter_map(|command| Some((command.shortcut()?, command)));
        let others = [(Key::Y, Command::Redo), (Key::Equals, Command::ZoomIn)];
        listed
            .chain(others.map(|(key, command)| (KeyboardShortcut::new(Modifiers::COMMAND, key), command)))
            .filter(|(_, command)| {
                !(typing && matches!(command, Command::Undo | Command::Redo | Command::Neighbour(_)))
            })
            .filter_map(|(keys, command)| Some((Command::on_host(keys, ctx)?, command)))
            // On a Mac, Alt and a letter type an accent.
            .filter(|(keys, _)| !(typing && keys.modifiers.alt) && ctx.input_mut(|input| input.consume_shortcut(keys)))
            .map(|(_, command)| command)
            .collect()
    }
}

/// The commands that a frame has asked for. The shell carries them out once the frame is laid out.
#[derive(Default)]
pub struct Commands(Vec<Command>);

impl Commands {
    pub fn ask(&mut self, command: Command) {
        self.0.push(command);
    }

    /// A row of buttons, each with whether it is enabled.
    pub fn buttons<const N: usize>(&mut self, ui: &mut Ui, commands: [(Command, bool); N]) {
        for (space, (command, is_enabled)) in equal_parts::<N>(ui).into_iter().zip(commands) {
            self.button(ui, space, command, is_enabled);
        }
    }

    /// A button that fills the space.
    pub fn button(&mut self, ui: &mut Ui, space: Rect, command: Command, is_enabled: bool) {
        if button_in(ui, space, is_enabled, Button::new(command.name())) {
            self.ask(command);
        }
    }

    /// `is_on` is for a command that switches something.
    pub fn menu_item(&mut self, ui: &mut Ui, command: Command, is_enabled: bool, is_on: Option<bool>) {
        let for_fingers = Screen::of(ui).suits_fingers();
        let button = Button::new(command.name());
        let item =
            ui.add_enabled(is_enabled, if for_fingers { button } else { button.shortcut_text(command.keys(ui)) });
        if let Some(is_on) = is_on {
            item.widget_info(|| WidgetInfo::selected(Role::CheckBox, is_enabled, is_on, command.name()));
            if is_on {
                let (end, inset) =
                    if for_fingers { (item.rect.right_center(), 16.0) } else { (item.rect.left_center(), 7.0) };
                tick(ui, end - vec2(inset, 0.0));
            }
        }
        if item.clicked() {
            self.ask(command);
        }
    }
}

impl Extend<Command> for Commands {
    fn extend<T: IntoIterator<Item = Command>>(&mut self, commands: T) {
        self.0.extend(commands);
    }
}

impl IntoIterator for Commands {
    type Item = Command;
    type IntoIter = std::vec::IntoIter<Command>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
