//! Each game's rules in words and positions. Those of a kind of checkers are written from its laws.

use rules::draughts::{EndingLimit, FarRow, Precedence};
use rules::{Cell, Laws, Move, Piece, Position, Rules, Setup, Side};

/// One rule, and a position whose moves show it.
pub struct Step {
    pub title: &'static str,
    pub text: String,
    pub position: Option<Position>,
    arrows: Arrows,
}

/// Which of the legal moves a diagram shows.
#[derive(Clone, Copy, PartialEq)]
enum Arrows {
    None,
    /// The jumps alone if there are any, even where they may be passed up.
    JumpsFirst,
    All,
}

impl Step {
    fn new(title: &'static str, sentences: &[&str], position: Option<Position>) -> Step {
        let text = Vec::from_iter(sentences.iter().copied().filter(|sentence| !sentence.is_empty())).join(" ");
        Step { title, text, position, arrows: Arrows::JumpsFirst }
    }

    /// The moves to draw as arrows.
    pub fn moves(&self) -> Vec<Move> {
        let position = self.position.filter(|_| self.arrows != Arrows::None);
        let mut moves = position.map(|position| position.legal_moves()).unwrap_or_default();
        if self.arrows == Arrows::JumpsFirst && moves.iter().any(Move::is_capture) {
            moves.retain(Move::is_capture);
        }
        moves
    }
}

/// Each step's title, text and position.
const KONANE: [(&str, &str, &str); 4] = [
    (
        "Make room",
        "Kōnane comes from Hawaiʻi. Its board, the papamū, starts full of ʻiliʻili: black and white pebbles in a \
               checkerboard. Black lifts off a black stone from the centre. White then lifts off a white stone beside \
               the gap.",
        "bwbwb/wbwbw/bw.wb/wbwbw/bwbwb w",
    ),
    (
        "Every move is a jump",
        "Black jumps first. A stone jumps over an enemy stone next to it, into the gap beyond, and takes it. It \
               jumps along a row or a column, never diagonally.",
        "...../..w../..bw./...../..... b",
    ),
    (
        "Go on, or stop",
        "After a jump the stone may jump again, in the same direction only. You may stop after any jump, and \
               stopping early often saves a move for later.",
        "...../...../bw.w./...../..... b",
    ),
    (
        "Make the last jump",
        "The first player with no jump loses. It does not matter who has taken more stones, and there are no draws.",
        "b...b/...../.w.../....w/..b.. w",
    ),
];

pub fn steps_of(rules: Rules) -> Vec<Step> {
    let Some(laws) = rules.laws() else {
        return KONANE.map(|(title, text, shown)| Step::new(title, &[text], Position::parse(rules, shown).ok())).into();
    };
    let writer = Writer { rules, laws };
    let moving = [writer.stepping(), writer.jumping(), writer.chains()];
    let kings = [writer.crowning()].into_iter().chain(writer.flying());
    moving.into_iter().chain(writer.precedence()).chain(kings).chain(writer.ends()).collect()
}

/// A position for any kind of checkers. The pieces are written as on the American board, such as `c3 Kd4`, and are
/// mirrored where `a1` is unused. A larger board has them `shift` cells further up and to the right.
pub fn diagram(rules: Rules, turn: Side, pale: &str, dark: &str, shift: u8) -> Option<Position> {
    let laws = rules.laws()?;
    let shift = shift.min(laws.side - 8);
    let placed = |side: Side, name: &str| {
        let [.., file, rank] = *name.as_bytes() else { return None };
        let (file, rank) = (file - b'a' + shift, rank - b'1' + shift);
        let cell = Cell::new(if laws.plays_on_a1 { file } else { laws.side - 1 - file }, rank);
        Some((cell, Piece { side, king: name.starts_with('K') }))
    };
    let lists = [(Side::Pale, pale), (Side::Dark, dark)].into_iter();
    let pieces = lists.flat_map(|(side, names)| names.split(' ').filter_map(move |name| placed(side, name)));
    Setup { rules, turn, pieces: pieces.collect() }.check().ok()
}

/// The sentence, if it is true under these laws.
fn when(holds: bool, sentence: &str) -> &str {
    if holds { sentence } else { "" }
}

struct Writer {
    rules: Rules,
    laws: Laws,
}

impl Writer {
    fn in_the_middle(&self, pale: &str, dark: &str) -> Option<Position> {
        diagram(self.rules, Side::Pale, pale, dark, 1)
    }

    fn stepping(&self) -> Step {
        let (laws, first) = (self.laws, self.rules.game().side_name(self.laws.first));
        let men = if laws.side == 8 { "twelve" } else { "twenty" };
        let sentences: [&str; _] = [
            &format!("Each side has {men} men on the dark squares, and {first} moves first."),
            when(!laws.plays_on_a1, "Each player has a dark corner at their right hand."),
            "A man steps one square diagonally forward, into an empty square.",
        ];
        Step::new("Step forward", &sentences, self.in_the_middle("c3", "c7 h6"))
    }

    fn jumping(&self) -> Step {
        let laws = self.laws;
        let (place, position) = match laws.men_capture_backwards {
            true => ("next to", self.in_the_middle("d4", "c3 e5 h8")),
            false => ("in front of", self.in_the_middle("c3 h2", "d4 h8")),
        };
        let sentences: [&str; _] = [
            &format!(
                "If an enemy piece is diagonally {place} your man and the square behind it is empty, jump it and take it."
            ),
            when(laws.men_capture_backwards, "A man jumps backwards as well as forwards."),
            when(!laws.men_capture_kings, "A man cannot jump a king."),
            if laws.must_capture { "You must jump if you can." } else { "You may make another move instead." },
            when(laws.precedence == Precedence::Any, "With more than one jump on offer, the choice is yours."),
        ];
        let title = if laws.must_capture { "Jump when you can" } else { "Jump if you like" };
        Step { arrows: Arrows::All, ..Step::new(title, &sentences, position) }
    }

    fn chains(&self) -> Step {
        let sentences = [
            "If the same piece can jump again from where it lands, it must, until the chain is finished.",
            when(
                self.laws.kings_fly,
                "The captured pieces stay until then. They block the way, and none is jumped twice.",
            ),
        ];
        Step::new("Keep jumping", &sentences, self.in_the_middle("c1", "d2 d4 d6 h8"))
    }

    fn precedence(&self) -> Option<Step> {
        let between_equals = match self.laws.precedence {
            Precedence::Any => return None,
            Precedence::KingsFirst => {
                let text = "If both a king and a man can jump, the king must. It need not take the most pieces.";
                return Some(Step::new("A king jumps first", &[text], self.in_the_middle("a3 Kg3 d6", "b4 f4")));
            }
            Precedence::MostPieces => "A king counts the same as a man. Between equal chains, the choice is yours.",
            Precedence::MostPiecesThenKings => "Between equal chains, take the one with the most kings.",
            Precedence::Italian => {
                "Between equal chains, jump with a king if you can. Then take the most kings, and then a king soonest."
            }
        };
        let sentences = ["With more than one jump on offer, you must take the most pieces.", between_equals];
        Some(Step::new("Take the most", &sentences, self.in_the_middle("a3 g3", "b4 f4 f6")))
    }

    fn crowning(&self) -> Step {
        let (text, pale, dark) = match self.laws.far_row {
            FarRow::StopsCrowned => {
                ("A man that reaches the far row stops there and becomes a king, marked with a crown.", "c7", "h6")
            }
            FarRow::GoesOnAsMan => (
                "A man that ends its move on the far row becomes a king, marked with a crown. If it can jump on from there, it must, and it stays a man.",
                "b6",
                "c7 e7",
            ),
            FarRow::GoesOnAsKing => (
                "A man that reaches the far row becomes a king at once, marked with a crown. If it got there by a jump, it jumps on as a king.",
                "b6",
                "c7 f6",
            ),
        };
        let (king, position) = match self.laws.kings_fly {
            true => ("", diagram(self.rules, Side::Pale, pale, dark, 2)),
            false => (
                "A king steps and jumps backwards as well as forwards, one square at a time.",
                self.in_the_middle("Kd4", "a7 h8"),
            ),
        };
        Step::new("Crown a king", &[text, king], position)
    }

    fn flying(&self) -> Option<Step> {
        let sentences = [
            "A king moves any distance along a diagonal, backwards or forwards.",
            "It jumps a piece from any distance, and lands on any empty square beyond.",
            "If it can jump again from one of those, it must land there.",
        ];
        self.laws.kings_fly.then(|| Step::new("Kings fly", &sentences, self.in_the_middle("Ka1", "d4 a7")))
    }

    /// How the game is won and drawn. Draws have a step of their own where some endings have limits.
    fn ends(&self) -> Vec<Step> {
        let draws = self.laws.draws;
        let (title, win) = match self.laws.is_giveaway {
            true => ("Run out of moves", "You win when you cannot move, with your pieces all taken or all blocked."),
            false => (
                "Leave your opponent no move",
                "You win when the other side cannot move, with its pieces all taken or all blocked.",
            ),
        };
        let drawn = format!(
            "It is a draw when the same position comes up {} times, after {} moves each with no capture and no man moved, or by agreement.",
            if draws.repetitions == 3 { "three" } else { "four" },
            draws.quiet_moves
        );
        let blocked = diagram(self.rules, Side::Dark, "b2 c1", "a3", 0);
        if draws.endings.is_empty() {
            return vec![Step::new(title, &[win, &drawn], blocked)];
        }
        let limits = String::from_iter(draws.endings.iter().map(|limit| format!("\n•  {}", limit_words(limit))));
        let endings = format!("Once both sides have a king, these endings must be won in time:{limits}");
        let lone_king = self.in_the_middle("Kc1 Ke1 Kg1", "Kh8");
        vec![
            Step::new(title, &[win], blocked),
            Step { arrows: Arrows::None, ..Step::new("Draws", &[&drawn, &endings], lone_king) },
        ]
    }
}

fn limit_words(limit: &EndingLimit) -> String {
    let ending = match limit {
        EndingLimit::KingsAgainstOne { kings, .. } => {
            format!("{}{} kings against a lone king", kings.start(), when(kings.end() > kings.start(), " or more"))
        }
        EndingLimit::AgainstOneKing { most, .. } => format!("Up to {most} pieces against a lone king"),
        EndingLimit::SameMaterial { pieces, .. } => {
            format!("{} or {} pieces in all, with no capture or crowning", pieces.start(), pieces.end())
        }
    };
    format!("{ending}: {} moves.", limit.moves())
}

#[cfg(test)]
mod tests {
    use rules::{GameKind, National};

    use super::*;

    fn arrows(rules: Rules) -> Vec<usize> {
        steps_of(rules).iter().map(|step| step.moves().len()).collect()
    }

    #[test]
    fn each_diagram_shows_its_rule() {
        assert_eq!(arrows(Rules::Checkers), [2, 1, 1, 4, 0]);
        assert_eq!(arrows(GameKind::Konane.standard_rules()), [4, 2, 2, 0]);
        assert_eq!(arrows(GameKind::House.standard_rules()), [2, 3, 1, 4, 0]);
        assert_eq!(arrows(Rules::National(National::Russian)), [2, 2, 1, 2, 4, 0, 0]);
        assert_eq!(arrows(Rules::National(National::Czech)), [2, 1, 1, 1, 2, 4, 0]);
        assert_eq!(arrows(Rules::National(National::Italian)), [2, 1, 1, 1, 4, 0]);
        assert_eq!(arrows(Rules::National(National::International)), [2, 2, 1, 1, 1, 5, 0, 0]);
        assert!(Rules::all_draughts().flat_map(steps_of).all(|step| step.position.is_some()));
    }
}
