//! What is on the board, as one value. The mode on show makes it, and the window draws it and asks nothing more.

use coach::{Reason, Role};
use engine::Opponent;
use engine::ladder::Rating;
use rules::{Cell, History, Move, Piece, Position, Rules, Setup, Side, SideNames};

use super::Status;
use super::status::spoken_move;

pub struct Scene {
    pub rules: Rules,
    pub pieces: Vec<(Cell, Piece)>,
    /// `None` while pieces are being set up.
    pub position: Option<Position>,
    /// The last move, which is animated if the board showed the position before it.
    pub last: Option<Played>,
    pub input: Input,
    /// The side at the bottom, in a game whose board has ends.
    pub facing: Side,
    /// Whether the game has ended, which has a sound.
    pub is_over: bool,
    /// Cells to point out.
    pub marks: Vec<(Cell, Tone)>,
    pub arrows: Vec<Arrow>,
    /// The words above the board.
    pub status: Status,
    /// The last move, for screen readers.
    pub spoken: String,
    pub bar: Option<EvaluationBar>,
    /// The pieces and cells that the coach is speaking of.
    pub picture: Vec<(Cell, Role)>,
    /// Set while it shows a line that is being stepped through, in place of the real game.
    pub demo: Option<DemoSteps>,
    /// Who is playing, by [`Side`].
    pub plates: Option<[NamePlate; 2]>,
    pub names: SideNames,
}

/// One of the two players, as shown at their edge of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct NamePlate {
    pub name: String,
    /// `None` for a person.
    pub opponent: Option<Opponent>,
    pub rating: Option<Rating>,
    /// Whether it is settled who has which colour.
    pub is_seated: bool,
    pub has_turn: bool,
    /// Whether it is a named player, whose place another can take.
    pub can_change: bool,
    /// Whether whoever has the far edge sits there. With `None`, they do at a touch screen.
    pub is_opposite: Option<bool>,
    /// The enemy pieces that they have taken.
    pub taken: usize,
}

/// Which ways a line can be stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DemoSteps {
    pub has_earlier: bool,
    pub has_later: bool,
}

/// What a board takes from the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Nothing, and screen readers pass over its cells.
    Diagram,
    /// Clicks on cells, which it reports.
    Cells,
    /// Moves for the side whose turn it is.
    Moves,
    /// Moves for the player, which may be typed ahead while the computer is still to move.
    MovesSoon,
}

/// A move, and the position in which it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub before: Position,
    pub chosen: Move,
}

/// What a mark or an arrow means. Each has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Something that can or should be played.
    Go,
    /// Something to notice: the last move, or a second choice.
    Note,
    /// A loss or a mistake.
    Warn,
}

/// A move drawn along its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub along: Move,
    pub tone: Tone,
    /// How bold it is, up to 1.
    pub weight: f32,
}

/// The bar beside a board that is being analysed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EvaluationBar {
    /// Dark's winning chances, once they are known.
    pub dark_chances: Option<f32>,
}

/// As much of a hint as has been asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HintShown<'a> {
    Thinking,
    /// Only where this move starts is to be shown.
    Piece(Move),
    Move(Move, Option<&'a Reason>),
}

impl Arrow {
    pub fn bold(along: Move, tone: Tone) -> Arrow {
        Arrow { along, tone, weight: 1.0 }
    }
}

impl Scene {
    /// Pieces that need not make a legal position.
    pub fn of_setup(setup: &Setup) -> Scene {
        Scene::new(setup.rules, setup.pieces.iter().map(|(cell, piece)| (*cell, *piece)).collect())
    }

    pub fn of_position(position: &Position) -> Scene {
        Scene { position: Some(*position), ..Scene::new(position.rules(), position.pieces().collect()) }
    }

    /// The present position, with the last move shown.
    pub(crate) fn of_game(game: &History, facing: Side, status: Status) -> Scene {
        let last = game.last().map(|(before, chosen)| Played { before: *before, chosen: *chosen });
        let spoken = spoken_move(game).unwrap_or_default();
        Scene { last, facing, status, spoken, ..Scene::of_position(game.position()) }
    }

    fn new(rules: Rules, pieces: Vec<(Cell, Piece)>) -> Scene {
        Scene {
            rules,
            pieces,
            position: None,
            last: None,
            input: Input::Cells,
            facing: Side::Pale,
            is_over: false,
            marks: Vec::new(),
            arrows: Vec::new(),
            status: Status::default(),
            spoken: String::new(),
            bar: None,
            picture: Vec::new(),
            demo: None,
            plates: None,
            names: SideNames::default(),
        }
    }

    /// Calls the sides by these names, in all of the scene's words.
    pub(crate) fn with_names(mut self, names: SideNames) -> Scene {
        for words in [&mut self.status.headline, &mut self.status.detail, &mut self.spoken] {
            *words = names.reword(words);
        }
        Scene { names, ..self }
    }

    /// The position, if a move may be entered in it.
    pub fn playable(&self) -> Option<&Position> {
        self.position.as_ref().filter(|_| self.input == Input::Moves)
    }

    pub(crate) fn show_hint(&mut self, hint: Option<HintShown>) {
        match hint {
            Some(HintShown::Piece(best)) => self.marks.push((best.from(), Tone::Note)),
            Some(HintShown::Move(best, reason)) => {
                self.arrows.push(Arrow::bold(best, Tone::Note));
                self.picture.extend(reason.into_iter().flat_map(|reason| reason.picture(0)));
            }
            Some(HintShown::Thinking) | None => {}
        }
    }
}
