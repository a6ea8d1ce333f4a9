//! The settings panel. It takes the side panel's place, so that each change shows on the board at once.

use std::num::{NonZeroU16, NonZeroUsize};

use app::{Session, TableBuilder};
use egui::{Button, ProgressBar, ScrollArea, Sides, Ui};
use engine::Tables;
use engine::search::HashSize;
use rules::{Cell, GameKind};
use store::settings::{Labels, Settings, Speed, Theme};

use crate::dialogs::rules::summary;
use crate::host::Host;
use crate::kit::icon::Icon;
use crate::kit::scroll;
use crate::kit::theme::{Palette, bold};
use crate::kit::widgets::{caption, choice, drop_down, list_button, note, slider, wide};
use crate::panels::command::{Command, Commands};
use crate::panels::{coach, matchup};

pub fn show(ui: &mut Ui, session: &mut Session, commands: &mut Commands) {
    if Sides::new().show(ui, |ui| ui.heading("Settings"), |ui| Icon::Close.button(ui, "Close settings")).1 {
        commands.ask(Command::Settings);
    }

    scroll::page(ui, ScrollArea::vertical().auto_shrink(false), |ui| {
        let mut wanted = session.matchup();
        ui.label(bold(wanted.rules.game().title()));
        if wanted.rules.game().features().is_chequered {
            let line = list_button(
                ui,
                Command::AskRules.name(),
                &format!("Rules: {}", summary(wanted.rules)),
                ui.available_width(),
                0.0,
            );
            commands.extend(line.clicked().then_some(Command::AskRules));
        }
        matchup::all(ui, &mut wanted, session.play.career());
        if wanted != session.matchup() {
            commands.ask(Command::Start(wanted));
        }
        coach::safety_net_switch(ui, &mut session.settings.safety_net);
        section(ui, "Look and sound");
        let game = session.shown_history().position().game();
        ui.scope(|ui| appearance(ui, game, &mut session.settings));
        if Host::of(ui).is_page {
            return;
        }
        section(ui, "Full strength and analysis");
        threads(ui, &mut session.settings.threads);
        hash_size(ui, &mut session.settings.hash_size);
        tables(ui, &mut session.tables);
        section(ui, "Files");
        ui.checkbox(&mut session.settings.own_file_chooser, "Use the built-in file chooser");
    });
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.separator();
    ui.label(bold(title));
}

fn appearance(ui: &mut Ui, game: GameKind, Settings { look, theme, muted, .. }: &mut Settings) {
    choice(ui, "Theme", theme, &[(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]);
    if let Some(laws) = game.laws().filter(|_| game.features().has_numbered_squares) {
        let (numbers, letters) =
            (format!("1–{}", laws.square_count()), format!("a1–{}", Cell::new(laws.side - 1, laws.side - 1)));
        let labels = [(Labels::Numbers, &*numbers), (Labels::Coordinates, &*letters), (Labels::None, "None")];
        choice(ui, "Square numbers or coordinates", &mut look.labels, &labels);
    } else {
        // Either kind of label shows coordinates here, and the choice for checkers is left as it is.
        let shown = if look.labels == Labels::None { Labels::default() } else { look.labels };
        choice(ui, "Coordinates", &mut look.labels, &[(shown, "Shown"), (Labels::None, "Hidden")]);
    }
    let speeds = [
        (Speed::Slow, "Slow"),
        (Speed::Normal, if Host::of(ui).reduces_motion { "System" } else { "Normal" }),
        (Speed::Fast, "Fast"),
        (Speed::Off, "Off"),
    ];
    choice(ui, "Animation", &mut look.speed, &speeds);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.checkbox(&mut look.flipped, Command::Flip.name());
    ui.checkbox(&mut look.high_contrast, Command::HighContrast.name());
    let mut sounds = !*muted;
    ui.checkbox(&mut sounds, Command::Sounds.name());
    *muted = !sounds;
}

fn threads(ui: &mut Ui, threads: &mut NonZeroUsize) {
    // Asking reads files on Linux.
    static CORES: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let [mut count, cores] = [threads.get(), *CORES].map(|count| u8::try_from(count).unwrap_or(u8::MAX));
    if slider(ui, "Threads", &format!("Threads: {count} of {cores}"), &mut count, 1..=cores) {
        *threads = NonZeroUsize::new(count.into()).unwrap_or(*threads);
    }
}

fn hash_size(ui: &mut Ui, size: &mut HashSize) {
    const TITLE: &str = "Memory for the search";
    const MEGABYTES: [u16; 5] = [16, 64, 256, 1024, 4096];
    let name = |size: HashSize| match size {
        HashSize::Automatic => "Automatic".to_owned(),
        HashSize::Megabytes(megabytes) => format!("{megabytes} MB"),
    };
    caption(ui, TITLE);
    drop_down(ui, TITLE, &name(*size), |ui| {
        let fixed = MEGABYTES.into_iter().filter_map(NonZeroU16::new).map(HashSize::Megabytes);
        for offered in std::iter::once(HashSize::Automatic).chain(fixed) {
            ui.selectable_value(size, offered, name(offered));
        }
    });
    note(ui, "Full strength and analysis each take this much. More helps a long think.");
    ui.add_space(4.0);
}

fn tables(ui: &mut Ui, builder: &mut TableBuilder) {
    let built = builder.pieces_built();
    caption(ui, "Checkers endgame tables");
    ui.label(format!("Up to {built} pieces are built."));
    if let Some((pieces, done)) = builder.unfinished() {
        let state = if builder.is_building() { "Building" } else { "Stopped at" };
        note(ui, format!("{state} {pieces} pieces: {:.0}%", (100.0 * done).floor()));
        ui.add(ProgressBar::new(done).desired_height(6.0).fill(Palette::of(ui).accent));
    }
    if builder.is_building() {
        if wide(ui, Button::new("Cancel the build")) {
            builder.cancel();
        }
        return;
    }
    for pieces in built + 1..=Tables::MOST_PIECES {
        let resumes = builder.unfinished().is_some_and(|(stopped, _)| stopped == pieces);
        if wide(ui, Button::new(format!("{} {pieces} pieces", if resumes { "Resume" } else { "Build" }))) {
            builder.build(pieces);
        }
    }
    if built < Tables::MOST_PIECES {
        note(
            ui,
            "Six pieces take minutes. Seven, four against three, take up to an hour, 4 GB of memory and 1 GB of disk.",
        );
        note(ui, "You can play meanwhile, and a build that is stopped carries on where it was.");
    }
}
