//! `my-games`: the games that the window has kept.

use std::io::Write;

use clap::Args;

use super::failure::{Failure, tell};
use crate::engine::GameKind;
use crate::folders::Folders;
use crate::store;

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
        let folders =
            Folders::of_user().ok_or_else(|| Failure::input("there is no home folder: set LEAPSTONE_HOME"))?;
        let folders = match self.player {
            None => folders,
            Some(name) => {
                let roster = store::Roster::read(&folders, &mut Vec::new());
                let names = roster.all().map(store::Profile::title).collect::<Vec<_>>().join(", ");
                let unknown = || Failure::Input(format!("no player is called \"{name}\": the players are {names}"));
                roster.find(&name).ok_or_else(unknown)?.folders.clone()
            }
        };
        let (games, troubles) = store::MyGames::of(&folders).list();
        let wanted = games.iter().filter(|kept| kept.summary().rules.game() == self.game).filter_map(store::Kept::game);
        let texts: Vec<String> = wanted.map(|game| game.to_record().to_string()).collect();
        out.write_all(texts.join("\n").as_bytes())?;
        troubles.iter().for_each(|trouble| tell(format_args!("error: {trouble}")));
        if troubles.is_empty() { Ok(()) } else { Err(Failure::input("some of My games could not be read")) }
    }
}
