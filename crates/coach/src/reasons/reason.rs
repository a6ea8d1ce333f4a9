//! Why a move is good or bad: a value from which come words, a line that the board can play out, and a picture.

use engine::Score;
use rules::{Cell, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::claim::{Angle, Cause, Claim, Role};
use super::contrast::{Contrast, Measure};
use super::motif::Motif;
use super::playout::Playout;
use super::sentences::{self, EVEN_THE_BEST, THIS};
use super::standing::Standing;
use super::wording::{self, Voice, counted, fill, number, paragraph};
use crate::causes::aim_of;

/// The length of a line that is shown with no claim.
pub(crate) const PLIES_SHOWN: usize = 6;
/// A quiet move is shown with the reply, and the move after that.
const FOLLOW_UP: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub start: Position,
    /// The play from `start`, as far as the sentences need.
    pub line: Vec<Move>,
    pub angle: Angle,
    /// Of the line, for the side that starts it.
    pub(super) score: Score,
    /// The move that is explained. The line starts with it, unless it is a better move's.
    played: Option<Move>,
    /// `None` where nothing simple holds.
    pub claim: Option<Claim>,
    /// What the line comes to, which gets a sentence of its own.
    pub(super) outcome: Option<Claim>,
    /// What is wrong with another move that a player might choose here.
    rival: Option<Box<Reason>>,
    /// What the better move does, where this is the fault of a poor one.
    merit: Option<Box<Reason>>,
    /// How much the choice matters.
    standing: Option<Standing>,
}

impl Reason {
    pub fn new(line: &Playout, score: Score, angle: Angle, claim: Option<Claim>, outcome: Option<Claim>) -> Reason {
        let needed = |claim: &Claim| claim.plies_shown(line.moves());
        let adds_to = |outcome: &Claim, claim: &Claim| {
            let is_cut_short = outcome.is_count() && outcome.plies < needed(claim);
            claim.motif != outcome.motif && !claim.is_count() && !is_cut_short
        };
        let outcome = outcome.filter(|outcome| claim.as_ref().is_some_and(|claim| adds_to(outcome, claim)));
        let claims = || claim.iter().chain(&outcome);
        let moves: Vec<Move> = match claims().find(|claim| claim.is_count()) {
            Some(count) => line.moves().iter().take(count.plies).chain(&count.countdown).copied().collect(),
            None => {
                let is_quiet = |claim: &Claim| claim.motif.cause().is_some() && !claim.motif.wins_pieces();
                let least = if angle != Angle::Allows && claim.as_ref().is_some_and(is_quiet) { FOLLOW_UP } else { 1 };
                let plies = line.pause_near(claims().map(needed).max().unwrap_or(PLIES_SHOWN).max(least));
                line.moves().iter().take(plies).copied().collect()
            }
        };
        let played = moves.first().copied();
        Reason {
            start: *line.after(0),
            line: moves,
            angle,
            score,
            played,
            claim,
            outcome,
            rival: None,
            merit: None,
            standing: None,
        }
    }

    /// This reason, with a word on what another move would allow.
    pub(crate) fn beside(self, rival: Option<Reason>) -> Reason {
        Reason { rival: rival.map(Box::new), ..self }
    }

    /// This fault, with what the better move does.
    pub(crate) fn unlike(self, merit: Option<Reason>) -> Reason {
        Reason { merit: merit.map(Box::new), ..self }
    }

    /// This reason, after a word on how much the choice matters. The result is not told twice.
    pub(crate) fn prefaced(self, standing: Option<Standing>) -> Reason {
        let is_told = |outcome: &Claim| {
            matches!(outcome.motif, Motif::ProvedWin | Motif::ProvedLoss) && standing.is_some_and(Standing::is_proved)
        };
        Reason { standing, outcome: self.outcome.filter(|outcome| !is_told(outcome)), ..self }
    }

    /// Whether the words are about the move played, while the line is the better move's.
    pub(crate) fn is_oversight(&self) -> bool {
        self.claim.as_ref().is_some_and(|claim| sentences::is_oversight(claim.motif, self.angle))
    }

    /// This reason, with a closing remark if it has none.
    pub(crate) fn adding(self, remark: Option<Motif>) -> Reason {
        let remark = remark.filter(|_| self.claim.is_some()).map(|motif| Claim::new(motif, 1));
        Reason { outcome: self.outcome.or(remark), ..self }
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
        let claim = self.count().or(self.claim.as_ref())?;
        sentences::footnote(claim.motif, claim.contrast)
    }

    /// The side that is said to win pieces after the move.
    pub fn gains(&self) -> Option<Side> {
        self.claim.as_ref().filter(|claim| claim.gains && self.angle != Angle::Misses).map(|_| self.winner())
    }

    /// The cells that the words speak of, after so many plies of the line.
    pub fn picture(&self, plies: usize) -> Vec<(Cell, Role)> {
        let line = Playout::new(&self.start, &self.line);
        // Where a caption counts, the stones to count are marked.
        let pieces = |measure: Measure, side: Side| {
            let role = if side == self.winner() { Role::Attacker } else { Role::Victim };
            measure.cells(line.after(plies), side).into_iter().map(move |cell| (cell, role))
        };
        let counted: Vec<(Cell, Role)> = match self.own_contrast().filter(|contrast| contrast.plies == plies) {
            Some(contrast) => pieces(contrast.measure, contrast.side).collect(),
            None if self.count().is_some_and(|count| plies >= count.plies) => {
                Side::BOTH.into_iter().flat_map(|side| pieces(Measure::Jumpers, side)).collect()
            }
            None => Vec::new(),
        };
        if !counted.is_empty() {
            return counted;
        }
        let is_reached = |outcome: &&Claim| !outcome.marks.is_empty() && plies >= outcome.plies.max(self.line.len());
        picture(self.outcome.as_ref().filter(is_reached).or(self.claim.as_ref()), &line, plies)
    }

    /// The cells to point at, once the move that is explained has been played.
    pub fn picture_as_played(&self) -> Vec<(Cell, Role)> {
        picture(self.claim.as_ref(), &Playout::new(&self.start, self.played.as_slice()), 1)
    }

    /// A few sentences, of which the first has no notation. Those against a move do not name a better one.
    pub fn words(&self, voice: impl Into<Voice>) -> String {
        let voice = voice.into();
        let standing = self.standing.map_or("", Standing::words).to_owned();
        let subject = if self.standing.is_some() && self.angle == Angle::Allows { EVEN_THE_BEST } else { THIS };
        let [headline, detail] =
            self.sentences(subject, voice).unwrap_or_else(|| [self.matter_of_position(voice), String::new()]);
        // The outcome would be taken for that of the move played.
        let outcome = self.outcome.as_ref().filter(|_| !self.is_oversight()).and_then(|outcome| {
            Some(fill(sentences::outcome(outcome.motif)?, |slot| self.slot(slot, Some(outcome), voice)))
        });
        let contrast = (self.angle == Angle::Achieves).then(|| self.contrast_words(voice));
        let rival = self.rival.as_ref().and_then(|rival| {
            let [fault, why] = rival.sentences(&format!("Playing {} instead", rival.played?), voice)?;
            Some(paragraph([fault, if why.is_empty() { rival.contrast_words(voice) } else { why }]))
        });
        // The other move comes last, so that "it" is always the move that is explained.
        paragraph([Some(standing), Some(headline), Some(detail), contrast, outcome, rival].into_iter().flatten())
    }

    /// What the better move does, as a sentence to follow one that names it. It may be empty.
    pub(crate) fn merit_words(&self, voice: Voice) -> String {
        let words = |merit: &Reason| {
            let claim = merit.claim.as_ref()?;
            Some(fill(sentences::merit(claim.motif)?, |slot| merit.slot(slot, Some(claim), voice)))
        };
        self.merit.as_deref().and_then(words).unwrap_or_default()
    }

    /// The count that tells the move from another, as a sentence that names the other. It may be empty.
    pub(crate) fn contrast_words(&self, voice: Voice) -> String {
        let Some(contrast) = self.contrast() else { return String::new() };
        let [(own, count), (other, against)] = contrast.counts;
        fill(sentences::contrast(&contrast), |slot| match slot {
            "side" => voice.name(self.start.game(), contrast.side),
            "against" => number(against),
            "other" => other.to_string(),
            "own" => own.to_string(),
            _ => contrast.measure.words(count),
        })
    }

    /// The claim's contrast, unless the line goes on to the count of spare moves. Two counts would be one too many.
    pub(super) fn own_contrast(&self) -> Option<Contrast> {
        self.claim.as_ref()?.contrast.filter(|_| self.count().is_none())
    }

    /// That contrast, with the move that is explained first.
    fn contrast(&self) -> Option<Contrast> {
        self.own_contrast().map(|contrast| if self.angle == Angle::Misses { contrast.reversed() } else { contrast })
    }

    pub(crate) fn outcome(&self) -> Option<&Claim> {
        self.outcome.as_ref()
    }

    /// The count of spare moves that the line plays out.
    pub(super) fn count(&self) -> Option<&Claim> {
        self.claim.iter().chain(&self.outcome).find(|claim| claim.is_count())
    }

    /// The side whose achievement the claim is.
    pub(super) fn winner(&self) -> Side {
        if self.angle == Angle::Allows { !self.start.turn() } else { self.start.turn() }
    }

    fn sentences(&self, subject: &str, voice: Voice) -> Option<[String; 2]> {
        let claim = self.claim.as_ref()?;
        let templates = sentences::sentences(claim.motif, self.angle, subject)?;
        Some(templates.map(|template| fill(&template, |slot| self.slot(slot, Some(claim), voice))))
    }

    fn matter_of_position(&self, voice: Voice) -> String {
        let (line, sides) = (Playout::new(&self.start, &self.line), [self.winner(), !self.winner()]);
        let has_aims = self.start.game().features().material_counts;
        let [aim, rival_aim] = sides.map(|side| sentences::aim(has_aims.then(|| aim_of(&line, side)).flatten()));
        let template = match has_aims {
            false if self.start.game().features().has_kings => sentences::GIVING_AS_AIM,
            false => sentences::JUMPS_AS_AIM,
            true if aim == rival_aim => sentences::SAME_AIM,
            true => sentences::AIMS,
        };
        let aims = fill(template, |slot| match slot {
            "aim" => aim.to_owned(),
            "rival aim" => rival_aim.to_owned(),
            _ => self.slot(slot, None, voice),
        });
        paragraph([sentences::position(self.angle).to_owned(), aims])
    }

    /// What goes in one of the slots that `sentences` lists.
    fn slot(&self, slot: &str, claim: Option<&Claim>, voice: Voice) -> String {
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
            "winner" => Some(voice.name(game, winner)),
            "loser" => Some(voice.name(game, !winner)),
            "winner's" => Some(voice.possessive(game, winner)),
            "loser's" => Some(voice.possessive(game, !winner)),
            "move" => self.line.first().map(Move::to_string),
            "reply" => self.line.get(1).map(Move::to_string),
            "ending" => match claim.map(|claim| claim.motif) {
                Some(Motif::Ending(ending)) => Some(sentences::ending(ending).to_owned()),
                _ => None,
            },
            "key" => claim.and_then(|claim| claim.key).map(|key| key.to_string()),
            "second" => claim.and_then(|claim| claim.second).map(|second| second.to_string()),
            "victim" => name(piece(Role::Victim)),
            "attacker" => name(piece(Role::Attacker)),
            "piece" => noun(Role::Victim),
            "gap" => name(marked(Role::Gap)),
            "square" => name(marked(Role::Key)),
            "count" => claim.map(|claim| number(claim.counts[0])),
            "against" => claim.map(|claim| number(claim.counts[1])),
            "tally" => claim.map(|claim| {
                let ([own, other], [winner, loser]) =
                    (claim.counts, [winner, !winner].map(|side| voice.name(game, side)));
                match counted(own, "spare move") {
                    moves if own == other => format!("{moves} each with {loser} to move"),
                    moves => format!("{moves} for {winner} and {} for {loser}", number(other)),
                }
            }),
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
