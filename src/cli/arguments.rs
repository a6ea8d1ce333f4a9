//! Arguments that several commands share.

use std::path::Path;

use clap::Args;
use engine::{Rung, Tables};
use platform::Folders;
use record::{Collection, Game, GameResult, game_of_fen, read_file, read_stream};
use rules::{BoardSize, GameKind, HouseRule, Position, Removal, Rules, Setup, Stop};

use super::failure::{Failure, tell};

#[derive(Args)]
pub(super) struct GameArguments {
    /// The game: checkers or konane
    #[arg(long, value_name = "G")]
    game: GameKind,
    /// Kōnane's board, from 4x4 to 20x20 [default: 8x8]
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// The stones that Black may lift to open Kōnane: centre, centre-or-corner or any [default: centre]
    #[arg(long, value_name = "RULE")]
    removal: Option<Removal>,
    #[command(flatten)]
    checkers: RulesArguments,
}

/// Which kind of checkers.
#[derive(Args)]
pub(super) struct RulesArguments {
    /// The rules of checkers: american, pool, russian, brazilian, czech, italian, spanish or international [default: american]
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

impl GameArguments {
    pub fn rules(&self) -> Result<Rules, Failure> {
        match (self.game.standard_rules(), self.size, self.removal, self.checkers.rules()?) {
            (Rules::Konane { .. }, size, removal, None) => {
                Ok(Rules::Konane { size: size.unwrap_or_default(), removal: removal.unwrap_or_default() })
            }
            (Rules::Konane { .. }, ..) => Err(Failure::Call("--rules and house rules go with --game checkers".into())),
            (usual, None, None, asked) => Ok(asked.unwrap_or(usual)),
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
    let read = Setup::parse(rules, fen).and_then(|mut setup| Ok((setup.crown_stranded_men(), setup.check()?)));
    let (crowned, position) = read.map_err(|fault| format!("bad position \"{fen}\": {fault}"))?;
    for cell in crowned {
        tell(format_args!("warning: the man on {} is on the far row, so it is a king", rules.game().cell_name(cell)));
    }
    Ok(position)
}

/// Reads a position of whichever game its notation shows.
pub(super) fn read_either_position(fen: &str) -> Result<Position, Failure> {
    read_position(game_of_fen(fen).standard_rules(), fen).map_err(Failure::Input)
}

/// The games of a `FILE` argument, where `-` is standard input. Each is shown to `visit` as it is read.
pub(super) fn read_games(file: &Path, visit: impl FnMut(&Game, GameResult)) -> Result<Collection, Failure> {
    let bytes = if is_standard_input(file) { read_stream(std::io::stdin().lock()) } else { read_file(file) };
    let games = bytes.and_then(|bytes| Collection::visiting(bytes, &Stop::new(), |_| {}, visit));
    games.map_err(|fault| Failure::Input(format!("cannot read {}: {fault}", file_name(file))))
}

/// What messages call a `FILE` argument.
pub(super) fn file_name(file: &Path) -> String {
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
