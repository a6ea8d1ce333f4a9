//! `players`, `my-games`, `backup` and `restore`: what the window has kept for each named player.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use app::career::{Achievements, Career};
use clap::Args;
use coach::lessons::Course;
use platform::Folders;
use rules::GameKind;
use serde::Serialize;
use store::progress::Progress;
use store::{Backup, Kept, Profile, Roster, Trouble};

use super::arguments::disk;
use super::failure::{Failure, tell};

#[derive(Args)]
pub(super) struct Players {
    /// Print an object a player
    #[arg(long)]
    json: bool,
}

/// A player, as `--json` prints them.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    /// By the game's name.
    #[serde(flatten)]
    games: BTreeMap<String, Figures>,
}

#[derive(Serialize)]
struct Figures {
    rating: Option<i32>,
    games: usize,
    lessons: usize,
    puzzles: usize,
}

impl Players {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut troubles = Vec::new();
        for profile in Roster::read(&disk(), &home()?, &mut troubles).all() {
            let row = Row::of(profile, &mut troubles);
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&row).map_err(io::Error::from)?)?;
                continue;
            }
            for (game, Figures { rating, games, lessons, puzzles }) in row.games {
                let rating = rating.map_or("-".to_owned(), |rating| rating.to_string());
                writeln!(out, "{}\t{game}\t{rating}\t{games}\t{lessons}\t{puzzles}", row.name)?;
            }
        }
        report(troubles)
    }
}

impl Row<'_> {
    fn of<'a>(profile: &'a Profile, troubles: &mut Vec<Trouble>) -> Row<'a> {
        let (listing, more) = store::MyGames::of(&disk(), &profile.folders).list();
        troubles.extend(more);
        let progress = Progress::read(&disk(), &profile.folders, troubles);
        let figures = |kind: GameKind| {
            let learnt = Achievements::of(kind, progress.of(kind));
            Figures {
                rating: Career::of(kind, listing.ever_played()).strength.rating().map(|rating| rating.0),
                games: of_kind(&listing.games, kind).count(),
                lessons: Course::of(kind).lessons().filter(|lesson| learnt.lessons.contains(&lesson.id)).count(),
                puzzles: learnt.solver.solved.len(),
            }
        };
        Row {
            name: profile.title(),
            games: GameKind::ALL.iter().map(|kind| (kind.to_string(), figures(*kind))).collect(),
        }
    }
}

#[derive(Args)]
pub(super) struct MyGames {
    /// The game: checkers or konane
    #[arg(long, value_name = "G")]
    game: GameKind,
    /// Whose games, where the computer has named players [default: the first player]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl MyGames {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (listing, troubles) = store::MyGames::of(&disk(), &folders_of(self.player)?).list();
        let games = of_kind(&listing.games, self.game).filter_map(Kept::game);
        out.write_all(games.map(|game| game.to_record().to_string()).collect::<Vec<_>>().join("\n").as_bytes())?;
        report(troubles)
    }
}

#[derive(Args)]
pub(super) struct BackUp {
    /// The file to write. Only another backup is replaced
    file: PathBuf,
    /// Whom to back up, where the computer has named players [default: the first player]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl BackUp {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let done = Backup::of(&disk(), &folders_of(self.player)?).save(&disk(), &self.file).map_err(Failure::input)?;
        writeln!(out, "{done}")?;
        report(done.troubles)
    }
}

#[derive(Args)]
pub(super) struct Restore {
    /// The backup to read
    file: PathBuf,
    /// The player to merge it into, whatever name it has [default: the one whose it is]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl Restore {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let backup = Backup::read(&disk(), &self.file).map_err(Failure::input)?;
        let restored = match self.player {
            Some(name) => backup.restore_for(&disk(), &player_called(&name)?),
            None => backup.restore(&disk(), &home()?, None),
        };
        let restored = restored.map_err(Failure::input)?;
        if restored.stopped_by.is_some() {
            return Err(Failure::input(restored));
        }
        writeln!(out, "{restored}")?;
        report(restored.troubles)
    }
}

fn folders_of(player: Option<String>) -> Result<Folders, Failure> {
    player.map_or_else(home, |name| Ok(player_called(&name)?.folders))
}

fn player_called(name: &str) -> Result<Profile, Failure> {
    let roster = Roster::read(&disk(), &home()?, &mut Vec::new());
    let names = roster.all().map(Profile::title).collect::<Vec<_>>().join(", ");
    let unknown = || Failure::Input(format!("no player is called \"{name}\": the players are {names}"));
    roster.find(name).cloned().ok_or_else(unknown)
}

fn home() -> Result<Folders, Failure> {
    Folders::of_user().ok_or_else(|| Failure::input("there is no home folder: set LEAPSTONE_HOME"))
}

fn of_kind(games: &[Kept], kind: GameKind) -> impl Iterator<Item = &Kept> {
    games.iter().filter(move |kept| kept.summary().rules.game() == kind)
}

fn report(mut troubles: Vec<Trouble>) -> Result<(), Failure> {
    troubles.dedup();
    troubles.iter().for_each(|trouble| tell(format_args!("error: {trouble}")));
    if troubles.is_empty() { Ok(()) } else { Err(Failure::input("some of what is stored could not be read")) }
}
