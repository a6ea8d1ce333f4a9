//! Why a move is good or bad: a sentence, a line that the board can play out, and a picture.

use rules::moves::join;
use rules::{Cell, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::claim::{Angle, Cause, Claim, Motif, Role};
use super::playout::Playout;
use super::wording::{self, fill, number};

/// The length of a line that is shown with no claim.
pub(crate) const PLIES_SHOWN: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub start: Position,
    /// The play from `start`, as far as the sentences need.
    pub line: Vec<Move>,
    pub angle: Angle,
    /// The move that is explained. The line starts with it, unless it is a better move's.
    played: Option<Move>,
    /// `None` where nothing simple holds.
    pub claim: Option<Claim>,
    /// The ending or the count that the line comes to, which gets a second sentence.
    outcome: Option<Claim>,
}

impl Reason {
    pub fn new(line: &Playout, angle: Angle, claim: Option<Claim>, outcome: Option<Claim>) -> Reason {
        let outcome =
            outcome.filter(|outcome| claim.as_ref().is_some_and(|claim| claim.motif.cause() != outcome.motif.cause()));
        let needed = claim.iter().chain(&outcome).map(|claim| claim.plies_shown(line.moves())).max();
        let moves: Vec<Move> =
            line.moves().iter().take(line.pause_near(needed.unwrap_or(PLIES_SHOWN))).copied().collect();
        Reason { start: *line.after(0), played: moves.first().copied(), line: moves, angle, claim, outcome }
    }

    /// This reason, turned against another move than the line's first.
    pub fn against(self, played: Option<Move>) -> Reason {
        Reason { played, ..self }
    }

    /// `None` where the words give only a line or a verdict.
    pub fn cause(&self) -> Option<Cause> {
        self.claim.as_ref()?.motif.cause()
    }

    /// Whether it says what the opponent can now do, which gives no better move away.
    pub fn is_refutation(&self) -> bool {
        self.angle == Angle::Allows && self.claim.is_some()
    }

    /// Whether its words say more than the moves of its line.
    pub fn has_claim(&self) -> bool {
        self.claim.is_some()
    }

    /// How many plies a player had to look ahead to see the cause.
    pub fn sight(&self) -> Option<usize> {
        self.cause().and(self.claim.as_ref()).map(|claim| claim.plies)
    }

    /// [`Reason::sight`] as a sentence.
    pub fn sight_words(&self) -> Option<String> {
        let moves = self.sight()?.div_ceil(2);
        Some(fill(wording::sight(moves), |_| number(moves)))
    }

    /// The meaning of a term in the words that a learner may not know.
    pub fn footnote(&self) -> Option<&'static str> {
        self.claim.iter().chain(&self.outcome).find_map(|claim| wording::footnote(claim.motif))
    }

    /// The side that is said to win pieces after the move.
    pub fn gains(&self) -> Option<Side> {
        self.claim.as_ref().filter(|claim| claim.gains && self.angle != Angle::Misses).map(|_| self.winner())
    }

    /// The cells that the words speak of, after so many plies of the line.
    pub fn picture(&self, plies: usize) -> Vec<(Cell, Role)> {
        let outcome = self.outcome.as_ref().filter(|outcome| plies >= outcome.plies && plies >= self.line.len());
        picture(outcome.or(self.claim.as_ref()), &Playout::new(&self.start, &self.line), plies)
    }

    /// The cells to point at, once the move that is explained has been played.
    pub fn picture_as_played(&self) -> Vec<(Cell, Role)> {
        picture(self.claim.as_ref(), &Playout::new(&self.start, self.played.as_slice()), 1)
    }

    /// A sentence or two for the player of `you`, or for an onlooker.
    pub fn words(&self, you: Option<Side>) -> String {
        let Some(claim) = &self.claim else {
            let template = if self.line.len() > 1 { wording::line_alone(self.angle) } else { "" };
            return fill(template, |slot| self.slot(slot, None, you));
        };
        let first = fill(wording::sentence(claim.motif, self.angle), |slot| self.slot(slot, Some(claim), you));
        let second =
            |outcome: &Claim| fill(wording::outcome(outcome.motif), |slot| self.slot(slot, Some(outcome), you));
        std::iter::once(first).chain(self.outcome.as_ref().map(second)).collect::<Vec<_>>().join(" ")
    }

    /// The side whose achievement the claim is.
    fn winner(&self) -> Side {
        if self.angle == Angle::Allows { !self.start.turn() } else { self.start.turn() }
    }

    /// What goes in one of the slots that `wording` lists.
    fn slot(&self, slot: &str, claim: Option<&Claim>, you: Option<Side>) -> String {
        let (game, winner) = (self.start.game(), self.winner());
        // A piece is named where it stands for the reader: after the move played, or before one that was missed.
        let shown =
            Playout::new(&self.start, &self.line[..self.line.len().min(usize::from(self.angle != Angle::Misses))]);
        let marked = |role: Role| claim?.marks.iter().find(|mark| mark.1 == role).map(|mark| mark.0);
        let piece = |role: Role| marked(role).map(|cell| shown.follow(cell, 1).unwrap_or(cell));
        let noun = |role: Role| {
            let cell = piece(role)?;
            let piece = shown.after(1).piece_at(cell).or(self.start.piece_at(cell))?;
            Some(game.piece_name(piece).to_owned())
        };
        let name = |cell: Option<Cell>| cell.map(|cell| game.cell_name(cell));
        let text = match slot {
            "winner" => Some(wording::name(game, winner, you)),
            "loser" => Some(wording::name(game, !winner, you)),
            "winner's" => Some(wording::possessive(game, winner, you)),
            "loser's" => Some(wording::possessive(game, !winner, you)),
            "move" => self.line.first().map(Move::to_string),
            "reply" => self.line.get(1).map(Move::to_string),
            "rest" => self.line.get(1..claim.map_or(self.line.len(), |claim| claim.plies)).map(join),
            "line" => self.line.get(..claim.map_or(0, |claim| claim.plies)).map(join),
            "ending" => match claim.map(|claim| claim.motif) {
                Some(Motif::Ending(ending)) => Some(wording::ending(ending).to_owned()),
                _ => None,
            },
            "key" => claim.and_then(|claim| claim.key).map(|key| key.to_string()),
            "victim" => name(piece(Role::Victim)),
            "attacker" => name(piece(Role::Attacker)),
            "piece" => noun(Role::Victim),
            "gap" => name(marked(Role::Gap)),
            "square" => name(marked(Role::Key)),
            "count" => claim.map(|claim| wording::sum(&claim.counts[0])),
            "against" => claim.map(|claim| wording::sum(&claim.counts[1])),
            _ => None,
        };
        text.unwrap_or_else(|| format!("{{{slot}}}"))
    }
}

fn picture(claim: Option<&Claim>, line: &Playout, plies: usize) -> Vec<(Cell, Role)> {
    let place = |&(cell, role): &(Cell, Role)| match role {
        Role::Victim | Role::Attacker => Some((line.follow(cell, plies)?, role)),
        Role::Gap | Role::Key => Some((cell, role)),
    };
    let mut cells: Vec<(Cell, Role)> = Vec::new();
    let mut marks: Vec<(Cell, Role)> = claim.iter().flat_map(|claim| &claim.marks).filter_map(place).collect();
    // A piece hides the square that it stands on.
    marks.sort_by_key(|(_, role)| matches!(role, Role::Gap | Role::Key));
    for (cell, role) in marks {
        if cells.iter().all(|(other, _)| *other != cell) {
            cells.push((cell, role));
        }
    }
    cells
}
