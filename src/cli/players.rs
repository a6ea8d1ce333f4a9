//! `players`, `my-games`, `backup` and `restore`: what the window has kept for each named player.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use app::club::{Class, Member};
use clap::Args;
use platform::Folders;
use rules::{GameKind, Rules};
use serde::Serialize;
use store::{Backup, ClubFile, Kept, Profile, Roster, Trouble};

use super::arguments::{KindArguments, disk};
use super::failure::{Failure, tell};

#[derive(Args)]
pub(super) struct Players {
    /// Print an object a player
    #[arg(long)]
    json: bool,
    /// Print the class table, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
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
        let roster = Roster::read(&disk(), &home()?, &mut troubles);
        let class = Class::survey(&disk(), &roster, &mut troubles);
        if self.csv {
            let club = ClubFile::of(&disk(), &roster.first).read(&mut troubles).club();
            out.write_all(class.to_csv(&club).as_bytes())?;
            return report(troubles);
        }
        for row in class.members.iter().map(Row::of) {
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
    fn of(member: &Member) -> Row<'_> {
        let figures = |(kind, all): (&GameKind, &app::club::Figures)| {
            let app::club::Figures { rating, games, lessons, puzzles, .. } = *all;
            (kind.to_string(), Figures { rating, games, lessons, puzzles })
        };
        let is_shown = |(kind, all): &(&GameKind, &app::club::Figures)| {
            GameKind::MAIN.contains(kind) || matches!(kind, GameKind::National(_)) && all.games + all.puzzles > 0
        };
        Row { name: &member.name, games: member.figures.iter().filter(is_shown).map(figures).collect() }
    }
}

#[derive(Args)]
pub(super) struct MyGames {
    #[command(flatten)]
    game: KindArguments,
    /// Whose games, where the computer has named players [default: the first player]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl MyGames {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let rules = self.game.rules()?;
        let (listing, troubles) = store::MyGames::of(&disk(), &folders_of(self.player)?).list();
        let games = played_by(&listing.games, rules).filter_map(Kept::game);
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
        let club = ClubFile::of(&disk(), &Roster::read(&disk(), &home()?, &mut Vec::new()).first);
        let player = folders_of(self.player)?;
        let done =
            Backup::of(&disk(), &player).with_club(&club, &player).save(&disk(), &self.file).map_err(Failure::input)?;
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

/// Kōnane's games are listed together, whatever their board.
fn played_by(games: &[Kept], rules: Rules) -> impl Iterator<Item = &Kept> {
    let is_wanted = move |own: Rules| own.game() == rules.game() && own.house_rules() == rules.house_rules();
    games.iter().filter(move |kept| is_wanted(kept.summary().rules))
}

fn report(mut troubles: Vec<Trouble>) -> Result<(), Failure> {
    troubles.dedup();
    troubles.iter().for_each(|trouble| tell(format_args!("error: {trouble}")));
    if troubles.is_empty() { Ok(()) } else { Err(Failure::input("some of what is stored could not be read")) }
}
