//! Games as a web page, set as a book would set them.

use record::{GameResult, NodeId, Record};

use super::html::{NAMES, Page, note, numbered, text, unusual_rules};

/// A move with a comment gets a diagram, unless there has been one within this many plies.
const PLIES_BETWEEN_DIAGRAMS: usize = 10;

pub(super) fn write(title: &str, records: impl Iterator<Item = Record>) -> String {
    let (mut page, mut contents, mut games, mut count) = (Page::default(), String::new(), String::new(), 0);
    for record in records.map(Record::with_margins_as_comments) {
        count += 1;
        let name = name_of(&record).unwrap_or_else(|| format!("Game {count}"));
        contents += &format!("<li><a href=\"#game-{count}\">{name}</a></li>\n");
        let header = format!("<header><h2>{name}</h2><p class=\"facts\">{}</p></header>", facts(&record, &name));
        games += &format!("<article id=\"game-{count}\">{header}\n{}</article>\n", moves(&record, &mut page));
    }
    let nav = format!("<nav><details><summary>{count} games</summary><ol>\n{contents}</ol></details></nav>\n");
    let front = if count > 1 { format!("<h1>{}</h1>\n{nav}", text(title)) } else { String::new() };
    page.finish(title, &format!("{front}<main>\n{games}</main>\n"))
}

/// The players, or else the event.
pub(super) fn name_of(record: &Record) -> Option<String> {
    record.title_parts().into_iter().map(text).reduce(|one, other| format!("{one} – {other}"))
}

fn facts(record: &Record, name: &str) -> String {
    let tag = |tag: &str| record.known_tag(tag).map(text).filter(|value| value != name);
    let opening = Some(record.opening().to_string()).filter(|opening| !opening.is_empty());
    let round = tag("Round").map(|round| format!("Round {round}"));
    let facts =
        [tag("Event"), round, tag("Site"), tag("Date"), opening.as_deref().map(text), unusual_rules(record.rules())];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The main line in bold, broken by its comments, variations and diagrams.
fn moves(record: &Record, page: &mut Page) -> String {
    let to_move = |at: NodeId| format!("{} to play", NAMES.of(record.game(), record.position(at).turn()));
    let paragraph = |comment: &str| match comment.trim() {
        "" => String::new(),
        comment => format!("<p>{}</p>\n", note(comment)),
    };
    let mut out = String::new();
    if record.is_set_up() || record.is_empty() {
        out += &page.figure(record.start(), &to_move(NodeId::ROOT));
    }
    out += &paragraph(record.comment(NodeId::ROOT));
    let (mut run, mut last_diagram, end) = (Vec::new(), 0, record.end());
    for at in record.main_line() {
        run.extend(numbered(record, at, run.is_empty()));
        let mut aside = paragraph(record.comment(at));
        let is_due = !aside.is_empty() && record.ply(at) >= last_diagram + PLIES_BETWEEN_DIAGRAMS;
        if is_due || record.played(at).is_none() || at == end {
            let caption = numbered(record, at, true).map_or_else(|| to_move(at), |played| format!("After {played}"));
            aside.insert_str(0, &page.figure(record.position(at), &caption));
            last_diagram = record.ply(at);
        }
        for start in variations(record, at) {
            aside += &format!("<p class=\"variation\">{}</p>\n", variation(record, start));
            aside += &paragraph(record.afterword(start));
        }
        if !aside.is_empty() {
            out += &format!("<p class=\"main\">{}</p>\n{aside}", std::mem::take(&mut run).join(" "));
        }
    }
    let result = match record.result() {
        GameResult::Win(side) => format!("{} wins", NAMES.of(record.game(), side)),
        GameResult::Draw => "Drawn".to_owned(),
        _ if record.is_double_forfeit() => "Both sides forfeited".to_owned(),
        _ => return out,
    };
    let is_said = record.comment(end).trim().trim_end_matches('.').eq_ignore_ascii_case(&result);
    if is_said { out } else { out + &format!("<p class=\"main\">{result}.</p>\n") }
}

/// A line from this node on, with the variations inside it in brackets. The record bounds the depth of the recursion.
pub(super) fn variation(record: &Record, start: NodeId) -> String {
    let (mut words, mut resumes) = (Vec::new(), true);
    let said = |comment: &str| (!comment.trim().is_empty()).then(|| note(comment));
    words.extend(said(record.preface(start)));
    for at in std::iter::once(start).chain(record.line_after(start)) {
        words.push(numbered(record, at, resumes).unwrap_or_else(|| format!("New position: {}", record.position(at))));
        let length = words.len();
        words.extend(said(record.comment(at)));
        for inner in variations(record, at) {
            words.push(format!("({})", variation(record, inner)));
            words.extend(said(record.afterword(inner)));
        }
        resumes = words.len() > length;
    }
    words.join(" ")
}

/// The other moves that were tried in place of this one, if it carries on its line.
fn variations(record: &Record, at: NodeId) -> impl Iterator<Item = NodeId> {
    let parent = record.parent(at).filter(|parent| record.next(*parent) == Some(at));
    parent.into_iter().flat_map(|parent| record.children(parent).skip(1))
}
