//! One short course serves the national games and the house rules: each gets the steps on the rules that it has.

use rules::draughts::{FarRow, Precedence};
use rules::{Cell, GameKind, HouseRule, HouseRules, Laws, Rules};
use serde::Deserialize;

/// A way in which a game differs from American checkers.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Law {
    OptionalCaptures,
    BackwardCaptures,
    FlyingKings,
    Giveaway,
    MenSpareKings,
    GoesOnAsMan,
    GoesOnAsKing,
    MostPieces,
    MostKings,
    KingFirst,
    KingFirstOfEquals,
}

impl Law {
    /// The game's rules, if they have this law. House rules come in any mix, so each is shown alone.
    pub fn rules_in(self, game: GameKind) -> Option<Rules> {
        let alone = |rule: HouseRule| Rules::with_house_rules(HouseRules::NONE.with(rule, true));
        let house = HouseRule::ALL.map(alone).into_iter().filter(|rules| rules.game() == game);
        house.chain([game.standard_rules()]).find(|rules| rules.laws().is_some_and(|laws| self.is_in(&laws)))
    }

    fn is_in(self, laws: &Laws) -> bool {
        use Precedence::{Italian, KingsFirst, MostPieces, MostPiecesThenKings};
        match self {
            Law::OptionalCaptures => !laws.must_capture,
            Law::BackwardCaptures => laws.men_capture_backwards,
            Law::FlyingKings => laws.kings_fly,
            Law::Giveaway => laws.is_giveaway,
            Law::MenSpareKings => !laws.men_capture_kings,
            Law::GoesOnAsMan => laws.far_row == FarRow::GoesOnAsMan,
            Law::GoesOnAsKing => laws.far_row == FarRow::GoesOnAsKing,
            Law::MostPieces => matches!(laws.precedence, MostPieces | MostPiecesThenKings | Italian),
            Law::MostKings => matches!(laws.precedence, MostPiecesThenKings | Italian),
            Law::KingFirst => laws.precedence == KingsFirst,
            Law::KingFirstOfEquals => laws.precedence == Italian,
        }
    }
}

/// A text that names the squares `a1` to `h8`, as they lie on the game's board: up against the far row of a larger one,
/// and mirrored where `a1` is not in play.
pub(crate) fn on_board(text: &str, game: GameKind) -> String {
    let (laws, mut placed) = (game.laws().unwrap_or(&Laws::AMERICAN), String::new());
    let mut signs = text.chars().peekable();
    while let Some(sign) = signs.next() {
        match signs.next_if(|rank| matches!((sign, *rank), ('a'..='h', '1'..='8'))) {
            Some(rank) => {
                let (file, rank) = (sign as u8 - b'a', rank as u8 - b'1' + laws.side - Laws::AMERICAN.side);
                placed += &Cell::new(if laws.plays_on_a1 { file } else { laws.side - 1 - file }, rank).to_string();
            }
            None => placed.push(sign),
        }
    }
    placed
}
