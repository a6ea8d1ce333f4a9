//! What the web pages share: the frame, the diagrams' boards, and moves and users' text as markup.

use html_escape::encode_text;
use record::Mark;
use rules::{Move, Position, Rules, Side, SideNames};

use super::diagram::{Diagram, Finish, Style};

pub const NAMES: SideNames = SideNames::BlackAndWhite;
/// A board of more cells than this gets a larger diagram.
const SMALL_BOARD: usize = 120;
const LONGEST_NAMED_MOVE: usize = 10;

/// A page under way. Each empty board is written once, however many diagrams stand on it.
#[derive(Default)]
pub struct Page {
    boards: Vec<(Rules, String)>,
}

impl Page {
    /// `caption` is markup.
    pub fn figure(&mut self, position: &Position, caption: &str) -> String {
        let (rules, finish) = (position.rules(), Finish { style: Style::Plain, is_numbered: true, is_turned: false });
        let diagram = Diagram { position: *position, arrows: Vec::new(), finish };
        let known = self.boards.iter().position(|(other, _)| *other == rules);
        let id = format!("board-{}", known.unwrap_or(self.boards.len()));
        if known.is_none() {
            self.boards.push((rules, diagram.board_svg(&id)));
        }
        let class = if rules.size().area() > SMALL_BOARD { " class=\"large\"" } else { "" };
        format!("<figure{class}>{}<figcaption>{caption}</figcaption></figure>\n", diagram.svg_on(&id))
    }

    /// `title` is text, and `body` is markup.
    pub fn finish(self, title: &str, body: &str) -> String {
        let boards: String = self.boards.into_iter().map(|(_, board)| board).collect();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n\
             <svg class=\"boards\" aria-hidden=\"true\"><defs>{boards}</defs></svg>\n{body}</body>\n</html>\n",
            encode_text(title),
            include_str!("page.css"),
        )
    }
}

/// One of these pages, which now opens the print dialog as soon as a browser shows it. No other script can run in it.
pub fn asking_to_print(page: &str) -> String {
    const ALLOWED: &str = "script-src 'sha256-Ul1RMxNBbPGH9E+ofhdT7m0RVSwiCXU33cMrTtNPpo8='; style-src";
    page.replacen("style-src", ALLOWED, 1).replacen("</body>", "<script>print()</script>\n</body>", 1)
}

/// Users' text. A name that is written from right to left does not draw its neighbours in.
pub fn text(text: &str) -> String {
    format!("<bdi>{}</bdi>", encode_text(text))
}

/// A comment, with the line breaks that only wrapped it in its file taken out.
pub fn note(comment: &str) -> String {
    // A move that the comment names is not to be broken at its dash.
    let word = |word: &str| {
        let is_move =
            word.len() <= LONGEST_NAMED_MOVE && word.contains('-') && word.contains(|sign: char| sign.is_ascii_digit());
        if is_move { format!("<span class=\"named\">{}</span>", encode_text(word)) } else { encode_text(word).into() }
    };
    let comment = coach::notes::in_names(comment, NAMES);
    let paragraphs =
        comment.split("\n\n").map(|lines| lines.split_whitespace().map(word).collect::<Vec<_>>().join(" "));
    let paragraphs: Vec<String> = paragraphs.filter(|paragraph| !paragraph.is_empty()).collect();
    format!("<span class=\"note\">{}</span>", paragraphs.join("\n"))
}

/// A move with its marks. Dark's has its number, and so has Pale's if it `resumes` a line.
pub fn numbered(played: Move, marks: &[Mark], mover: Side, number: usize, resumes: bool) -> String {
    let number = match mover {
        Side::Dark => format!("{number}. "),
        Side::Pale if resumes => format!("{number}… "),
        Side::Pale => String::new(),
    };
    let marks: String = marks.iter().filter(|mark| Mark::SYMBOLIC.contains(mark)).map(Mark::to_string).collect();
    format!("<span class=\"move\">{number}{played}{marks}</span>")
}
