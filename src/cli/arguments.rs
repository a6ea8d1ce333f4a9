//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use engine::{Rung, Tables};
use platform::Folders;
use record::{Collection, Game, GameResult, ReadError, game_of_fen, read_file, read_stream};
use rules::{BoardSize, Cell, GameKind, HouseRule, Position, Removal, Rules, Setup, Stop};

use super::failure::{Failure, tell};

/// A game, whatever its board.
#[derive(Args)]
pub(super) struct KindArguments {
    /// The game: checkers or konane
    #[arg(long, value_name = "G")]
    game: GameKind,
    #[command(flatten)]
    checkers: RulesArguments,
}

#[derive(Args)]
pub(super) struct GameArguments {
    #[command(flatten)]
    kind: KindArguments,
    /// Kōnane's board, from 4x4 to 20x20 [default: 8x8]
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// The stones that Black may lift to open Kōnane: centre, centre-or-corner or any [default: centre]
    #[arg(long, value_name = "RULE")]
    removal: Option<Removal>,
}

/// Which kind of checkers.
#[derive(Args)]
pub(super) struct RulesArguments {
    /// The rules of checkers: american, pool, russian, brazilian, czech, italian, spanish or international. For a file, those of games with no GameType [default: american, or those that a file fits]
    #[arg(long, value_name = "NAME", value_parser = Rules::named)]
    rules: Option<Rules>,
    /// A house rule: a jump may be passed up
    #[arg(long)]
    optional_captures: bool,
    /// A house rule: men jump backwards too
    #[arg(long)]
    backward_captures: bool,
    /// A house rule: kings move and jump any distance
    #[arg(long)]
    flying_kings: bool,
    /// A house rule: whoever runs out of moves wins
    #[arg(long)]
    giveaway: bool,
}

impl RulesArguments {
    /// `None` if none was asked for.
    pub fn rules(&self) -> Result<Option<Rules>, Failure> {
        let asked = [self.optional_captures, self.backward_captures, self.flying_kings, self.giveaway];
        let house =
            Vec::from_iter(HouseRule::ALL.into_iter().zip(asked).filter_map(|(rule, holds)| holds.then_some(rule)));
        match self.rules {
            rules if house.is_empty() => Ok(rules),
            None | Some(Rules::Checkers) => Ok(Some(Rules::House(house.into()))),
            Some(_) => Err(Failure::Call("house rules go with American checkers, and not with --rules".into())),
        }
    }
}

impl KindArguments {
    pub fn rules(&self) -> Result<Rules, Failure> {
        match (self.game, self.checkers.rules()?) {
            (GameKind::Konane, Some(_)) => Err(Failure::Call("--rules and house rules go with --game checkers".into())),
            (game, asked) => Ok(asked.unwrap_or(game.standard_rules())),
        }
    }
}

impl GameArguments {
    pub fn rules(&self) -> Result<Rules, Failure> {
        match (self.kind.rules()?, self.size, self.removal) {
            (Rules::Konane { .. }, size, removal) => {
                Ok(Rules::Konane { size: size.unwrap_or_default(), removal: removal.unwrap_or_default() })
            }
            (rules, None, None) => Ok(rules),
            _ => Err(Failure::Call("--size and --removal go with --game konane".into())),
        }
    }

    pub fn kind(&self) -> Result<GameKind, Failure> {
        self.rules().map(Rules::game)
    }

    pub fn rung(&self, number: u8) -> Result<Rung, Failure> {
        Rung::try_from((self.kind()?, number)).map_err(|fault| Failure::Call(fault.to_string()))
    }
}

#[derive(Args)]
pub(super) struct PositionArguments {
    #[command(flatten)]
    game: GameArguments,
    /// The position, such as "W:W18,K22:B5,K9" or "bwbw/w..b/bwbw/wbwb b" [default: the start]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
}

impl PositionArguments {
    pub fn position(&self) -> Result<Position, Failure> {
        let rules = self.game.rules()?;
        self.fen.as_ref().map_or(Ok(Position::start(rules)), |fen| read_position(rules, fen).map_err(Failure::Input))
    }
}

/// Reads a position as a record's is read: a man on its crowning row is crowned, with a warning.
pub(super) fn read_position(rules: Rules, fen: &str) -> Result<Position, String> {
    let (crowned, position) = crown_and_check(rules, fen)?;
    for cell in crowned {
        tell(format_args!("warning: the man on {} is on the far row, so it is a king", rules.game().cell_name(cell)));
    }
    Ok(position)
}

fn crown_and_check(rules: Rules, fen: &str) -> Result<(Vec<Cell>, Position), String> {
    let read = Setup::parse(rules, fen).and_then(|mut setup| Ok((setup.crown_stranded_men(), setup.check()?)));
    read.map_err(|fault| format!("bad position \"{fen}\": {fault}"))
}

/// Refuses what is a position under no rules at all, so that nobody waits for a file to be read first.
pub(super) fn check_position(fen: &str) -> Result<(), Failure> {
    match crown_and_check(game_of_fen(fen).standard_rules(), fen) {
        Err(fault) if Rules::all_draughts().all(|rules| crown_and_check(rules, fen).is_err()) => {
            Err(Failure::Input(fault))
        }
        _ => Ok(()),
    }
}

/// Reads a position to look for among games of these rules. One in the other game's notation is of that game.
pub(super) fn read_position_among(rules: Rules, fen: &str) -> Result<Position, String> {
    let game = game_of_fen(fen);
    read_position(if rules.game().family() == game { rules } else { game.standard_rules() }, fen)
}

#[derive(Args)]
pub(super) struct FileArguments {
    /// A PDN or Kōnane file, or - for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub untagged: RulesArguments,
}

impl FileArguments {
    pub fn read(&self, visit: impl FnMut(&Game, GameResult)) -> Result<Collection, Failure> {
        read_games(&self.path, self.untagged.rules()?, visit)
    }

    pub fn name(&self) -> String {
        file_name(&self.path)
    }
}

/// The games of a `FILE` argument, where `-` is standard input. Each is shown to `visit` as it is read.
pub(super) fn read_games(
    file: &Path,
    untagged: Option<Rules>,
    visit: impl FnMut(&Game, GameResult),
) -> Result<Collection, Failure> {
    let bytes = if is_standard_input(file) { read_stream(std::io::stdin().lock()) } else { read_file(file) };
    let games = bytes.and_then(|bytes| Collection::read_by(bytes, untagged, &Stop::new(), |_| {}, visit));
    let games = games.map_err(|fault| {
        let way_out = match &fault {
            ReadError::RulesUnclear(fitting) => {
                let flags = Vec::from_iter(fitting.iter().map(|rules| format!("--rules {}", rules.game())));
                format!(": pass {}", flags.join(" or "))
            }
            _ => String::new(),
        };
        Failure::Input(format!("cannot read {}: {fault}{way_out}", file_name(file)))
    })?;
    if untagged.is_none() && games.untagged_rules() != Rules::Checkers {
        let title = games.untagged_rules().game().title();
        tell(format_args!("warning: games with no GameType are read by the {title} rules, which they fit best"));
    }
    Ok(games)
}

/// What messages call a `FILE` argument.
fn file_name(file: &Path) -> String {
    if is_standard_input(file) { "standard input".into() } else { file.display().to_string() }
}

fn is_standard_input(file: &Path) -> bool {
    file.as_os_str() == "-"
}

/// The endgame tables in the user's data folder, or in memory for a user who has none.
pub(super) fn user_tables() -> Tables {
    Folders::of_user().map_or_else(Tables::in_memory, |folders| Tables::in_folder(folders.tables()))
}

pub(super) fn disk() -> platform::Files {
    std::sync::Arc::new(platform::Disk::default())
}
