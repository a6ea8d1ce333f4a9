//! What the web pages share: the frame, the diagrams' boards, and moves and users' text as markup.

use html_escape::encode_text;
use record::{Mark, NodeId, Record};
use rules::{Position, Rules, SideNames};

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

/// The node's move with its marks and its number, which a reply has only if it `resumes` a line.
pub fn numbered(record: &Record, at: NodeId, resumes: bool) -> Option<String> {
    let number = match (record.is_reply(at), resumes) {
        (false, _) => format!("{}. ", record.move_number(at)),
        (true, true) => format!("{}… ", record.move_number(at)),
        (true, false) => String::new(),
    };
    let symbolic = record.marks(at).iter().filter(|mark| Mark::SYMBOLIC.contains(mark));
    let marks: String = symbolic.map(Mark::to_string).collect();
    Some(format!("<span class=\"move\">{number}{}{marks}</span>", record.played(at)?))
}

/// What a page must say of the rules, because its board does not show them.
pub fn unusual_rules(rules: Rules) -> Option<String> {
    match rules {
        Rules::Checkers | Rules::Konane { .. } => None,
        Rules::National(game) => Some(format!("{} rules", game.laws().title)),
        Rules::House(house) => Some(format!("House rules: {}", house.to_string().replace('-', " "))),
    }
}

pub fn title_of(rules: Rules) -> String {
    unusual_rules(rules).unwrap_or_else(|| rules.game().title().to_owned())
}
