//! A record as PDN 3.0.

use std::fmt;

use rules::{Cell, GameKind, Move, Position, Rules, Side};

use super::escape::{write_comment, write_setup, write_value};
use super::margins::write_margin;
use super::{Mark, NodeId, Record};

const LINE_WIDTH: usize = 79;

/// How squares are written.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Usual,
    /// By their numbers, even in a game that has letters.
    Numbers,
}

impl Spelling {
    fn changes(self, game: GameKind) -> bool {
        matches!(self, Spelling::Numbers) && game.features().is_chequered && !game.features().has_numbered_squares
    }

    fn of_move(self, played: Move, game: GameKind) -> String {
        if !self.changes(game) {
            return played.to_string();
        }
        let squares = Vec::from_iter(played.path().iter().map(|cell| number_of(*cell, game)));
        squares.join(if played.is_capture() { "x" } else { "-" })
    }

    fn of_position(self, position: &Position) -> String {
        if !self.changes(position.game()) {
            return position.to_string();
        }
        let [dark, pale] = Side::BOTH.map(|side| {
            let own = position.pieces().filter(|(_, piece)| piece.side == side);
            let named = own
                .map(|(cell, piece)| if piece.king { "K" } else { "" }.to_owned() + &number_of(cell, position.game()));
            Vec::from_iter(named).join(",")
        });
        format!("{}:W{pale}:B{dark}", if position.turn() == Side::Dark { 'B' } else { 'W' })
    }
}

fn number_of(cell: Cell, game: GameKind) -> String {
    game.laws().and_then(|laws| laws.number_of(cell)).unwrap_or_default().to_string()
}

impl Record {
    /// The extension of the files that hold this game's records, with no dot.
    pub fn extension(&self) -> &'static str {
        match self.game() {
            GameKind::Konane => "konane",
            _ => "pdn",
        }
    }

    /// The tags that follow from the result, the rules and the start.
    fn derived_tags(&self, spelling: Spelling) -> Vec<(&'static str, String)> {
        let mut tags = vec![("Result", self.result_text())];
        tags.extend(self.game().laws().map(|laws| ("GameType", laws.game_type.to_string())));
        match self.rules() {
            Rules::Checkers | Rules::National(_) => {}
            Rules::House(house) => tags.push(("HouseRules", house.to_string())),
            Rules::Konane { size, removal } => {
                tags.extend([("Variant", "Konane".into()), ("Board", size.to_string())]);
                tags.push(("Removal", removal.to_string()));
            }
        }
        // With no FEN tag, a position set up before the first move would be read as the start.
        let opens_with_setup = self.next(NodeId::ROOT).is_some_and(|first| self.played(first).is_none());
        if opens_with_setup || *self.start() != Position::start(self.rules()) {
            tags.push(("FEN", spelling.of_position(self.start())));
        }
        tags
    }

    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, spelling: Spelling) -> fmt::Result {
        write_margin(f, self.text_above())?;
        let derived = self.derived_tags(spelling);
        for (name, value) in self.tags().chain(derived.iter().map(|(name, value)| (*name, value.as_str()))) {
            writeln!(f, "[{name} {}]", write_value(value))?;
        }
        let mut body = Body { record: self, spelling, text: String::new(), column: 0, needs_number: true };
        body.comment(self.comment(NodeId::ROOT));
        body.line_after(NodeId::ROOT);
        // PDN 3.0 ends every game with a star, and leaves the result to its tag.
        body.word("*");
        writeln!(f, "\n{}", body.text)?;
        write_margin(f, self.text_below())
    }
}

/// Writes the game and a closing line end. Records written one after another make a file of many games.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Spelling::Usual)
    }
}

/// The variation that starts at this node, in its parentheses.
pub(super) fn variation_text(record: &Record, start: NodeId, spelling: Spelling) -> String {
    let mut body = Body { record, spelling, text: String::new(), column: 0, needs_number: true };
    body.variation(start);
    body.text
}

/// The moves and comments, wrapped into lines.
struct Body<'a> {
    record: &'a Record,
    spelling: Spelling,
    text: String,
    column: usize,
    /// Whether something has come between the last move and the next, so that a reply needs a number too.
    needs_number: bool,
}

impl Body<'_> {
    /// Recurses once for each level of variation, and a record limits those.
    fn line_after(&mut self, mut at: NodeId) {
        let record = self.record;
        while let Some(next) = record.next(at) {
            self.step(next);
            for variation in record.children(at).skip(1) {
                self.variation(variation);
            }
            at = next;
        }
    }

    fn variation(&mut self, start: NodeId) {
        self.word("(");
        self.needs_number = true;
        self.comment(self.record.preface(start));
        self.step(start);
        self.line_after(start);
        self.text.push(')');
        self.column += 1;
        self.needs_number = true;
        self.comment(self.record.afterword(start));
    }

    fn step(&mut self, at: NodeId) {
        let record = self.record;
        if let Some(played) = record.played(at) {
            let number = match (record.is_reply(at), self.needs_number) {
                (false, _) => format!("{}. ", record.move_number(at)),
                (true, true) => format!("{}... ", record.move_number(at)),
                (true, false) => String::new(),
            };
            // A move takes one symbol. A star would end the game for a strict reader, so it goes by its number.
            let marks = record.marks(at);
            let symbol = marks.first().filter(|mark| **mark != Mark::ONLY_MOVE).and_then(|mark| mark.symbol());
            let played = self.spelling.of_move(played, record.game());
            self.word(&format!("{number}{played}{}", symbol.unwrap_or_default()));
            marks.iter().skip(symbol.iter().len()).for_each(|mark| self.word(&format!("${}", mark.0)));
        } else {
            self.word(&write_setup(&self.spelling.of_position(record.position(at))));
        }
        self.needs_number = record.played(at).is_none();
        self.comment(record.comment(at));
    }

    fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.word(&write_comment(comment));
            self.needs_number = true;
        }
    }

    /// Adds something that must not be broken.
    fn word(&mut self, word: &str) {
        if self.column > 0 && !self.text.ends_with('(') {
            let fits = self.column + 1 + word.len() <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(word);
        self.column = word.rfind('\n').map_or(self.column + word.len(), |end| word.len() - end - 1);
    }
}
