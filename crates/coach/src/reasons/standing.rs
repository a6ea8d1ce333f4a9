//! How much the choice of move matters, which a hint says before anything else.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Close,
    SomeGoWrong,
    SomeLosePiece,
    SeveralWin,
    AllWin,
    SomeLoseSooner,
    AllLose,
}

impl Standing {
    pub(super) fn words(self) -> &'static str {
        match self {
            Standing::Close => "There is little to choose between the best moves here.",
            Standing::SomeGoWrong => "More than one move will do here, but not every move.",
            Standing::SomeLosePiece => "More than one move will do here, and what matters is not to lose a piece.",
            Standing::SeveralWin => "More than one move wins here.",
            Standing::AllWin => "Every move wins here.",
            Standing::SomeLoseSooner => "Against best play every move loses here, but some lose sooner.",
            Standing::AllLose => "Against best play every move loses here.",
        }
    }

    /// Whether it tells the result of the game.
    pub(super) fn is_proved(self) -> bool {
        !matches!(self, Standing::Close | Standing::SomeGoWrong | Standing::SomeLosePiece)
    }
}
