//! An empty board at a size to play on, with the rules. Lengths are in millimetres, and fit both A4 and Letter paper.

use std::ops::Range;

use html_escape::encode_text;
use rules::{Cell, Position, Rules, Side};

use super::html::{Page, title_of};

/// The room that a sheet has for a board, across and down. With the rules beneath, it is a square.
const ROOM: [u16; 2] = [176, 230];
/// A cell takes a coin, a bottle top or a pebble.
const SMALLEST_CELL: u16 = 17;
const LARGEST_CELL: u16 = 30;

/// The side of a cell, and the parts across and down. A board that is too large for one sheet is printed in parts.
fn layout(rules: Rules) -> (u16, [u8; 2]) {
    let cells = [rules.size().width(), rules.size().height()];
    let room = if has_rules_beneath(rules) { [ROOM[0]; 2] } else { ROOM };
    let parts = [0, 1].map(|way| cells[way].div_ceil((room[way] / SMALLEST_CELL) as u8));
    let [across, down] = [0, 1].map(|way| room[way] / u16::from(cells[way].div_ceil(parts[way])));
    (across.min(down).min(LARGEST_CELL), parts)
}

fn has_rules_beneath(rules: Rules) -> bool {
    SMALLEST_CELL * u16::from(rules.size().width().max(rules.size().height())) <= ROOM[0]
}

/// How the board will come out, in a sentence.
pub fn describe(rules: Rules) -> String {
    let (cell, [across, down]) = layout(rules);
    let sheets = match across * down {
        _ if has_rules_beneath(rules) => "The board and the rules fit one sheet".to_owned(),
        1 => "The board takes one sheet, and the rules another".to_owned(),
        parts => format!("The board takes {parts} sheets to tape together, and the rules one more"),
    };
    format!("{sheets}. Each piece has {cell} mm of room.")
}

/// `steps` are the rules, each a title and its text.
pub fn write(rules: Rules, steps: &[(&str, &str)]) -> String {
    let (size, (cell, [across, down])) = (rules.size(), layout(rules));
    let share = |cells: u8, parts: u8, part: u8| cells * part / parts..cells * (part + 1) / parts;
    let mut body = String::new();
    for (row, column) in (0..down).flat_map(|row| (0..across).map(move |column| (row, column))) {
        let board = part(rules, cell, share(size.width(), across, column), share(size.height(), down, down - 1 - row));
        let name = |parts: u8, part: u8, names: [&'static str; 2]| (parts > 1).then(|| names[usize::from(part)]);
        let place = [name(down, row, ["top", "bottom"]), name(across, column, ["left", "right"])];
        let place = place.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let joining = format!("<p class=\"facts\">The {place} part. Cut along the edge, and tape it to the rest.</p>");
        let class = if has_rules_beneath(rules) { "paper" } else { "paper alone" };
        body += &format!("<div class=\"{class}\">{board}{}</div>\n", if place.is_empty() { "" } else { &joining });
    }
    let start = Position::start(rules);
    let [dark, pale] = Side::BOTH.map(|side| start.count(side));
    let setting_up = if rules.game().features().is_chequered {
        let [dark_home, pale_home] = Side::BOTH.map(|side| home(&start, side));
        format!(
            "Put {dark} dark pieces on squares {dark_home}, and {pale} pale ones on {pale_home}. Stack two for a king."
        )
    } else {
        format!("Put {dark} black stones on the shaded hollows, and {pale} white ones on the others.")
    };
    let paragraph =
        |(title, text): &(&str, &str)| format!("<p><b>{}.</b> {}</p>\n", encode_text(title), encode_text(text));
    let steps: String = [("Set up", setting_up.as_str())].iter().chain(steps).map(paragraph).collect();
    let title = title_of(rules);
    Page::default().finish(&title, &format!("{body}<section class=\"rules\"><h2>{title}</h2>\n{steps}</section>\n"))
}

/// The squares on which a side starts, as `1 to 12` or `a1 to g3`.
fn home(start: &Position, side: Side) -> String {
    let game = start.game();
    let mut names =
        Vec::from_iter(start.pieces().filter(|(_, piece)| piece.side == side).map(|(cell, _)| game.cell_name(cell)));
    // Names with letters stay as they come, rank by rank.
    names.sort_by_key(|name| name.parse::<u8>().ok());
    Vec::from_iter([names.first(), names.last()].into_iter().flatten().map(String::as_str)).join(" to ")
}

fn part(rules: Rules, side: u16, files: Range<u8>, ranks: Range<u8>) -> String {
    let (start, has_squares) = (Position::start(rules), rules.game().features().is_chequered);
    let (across, down) = (files.len() as u16, ranks.len() as u16);
    let draw = |cell: Cell| {
        let (x, y) = (10 * u16::from(cell.file - files.start), 10 * u16::from(ranks.end - 1 - cell.rank));
        if has_squares {
            let number = rules.game().cell_name(cell);
            return format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"10\" height=\"10\" fill=\"#ccc\"/>\
                 <text x=\"{x}.6\" y=\"{}.9\" font-size=\"1.6\">{number}</text>",
                y + 1
            );
        }
        let fill = if start.piece_at(cell).is_some_and(|stone| stone.side == Side::Dark) { "#ccc" } else { "#fff" };
        format!("<circle cx=\"{}\" cy=\"{}\" r=\"3.4\" fill=\"{fill}\" stroke=\"#555\"/>", x + 5, y + 5)
    };
    let is_drawn = |cell: &Cell| files.contains(&cell.file) && ranks.contains(&cell.rank) && rules.is_playable(*cell);
    let cells: String = rules.size().cells().filter(is_drawn).map(draw).collect();
    format!(
        "<svg role=\"img\" aria-label=\"An empty board\" width=\"{}mm\" height=\"{}mm\" viewBox=\"0 0 {across}0 {down}0\" \
         stroke-width=\".15\">{cells}<rect width=\"{across}0\" height=\"{down}0\" fill=\"none\" stroke=\"#000\" \
         stroke-width=\".4\"/></svg>",
        across * side,
        down * side,
    )
}
