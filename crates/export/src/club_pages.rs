//! What a club prints of a tournament: a round's pairings, and the standings.

use club::standings::TieBreak;
use club::tournament::Tournament;

use super::html::{NAMES, Page, text, title_of};

/// The round at this index, with room to write in the results that are missing.
pub fn pairings(tournament: &Tournament, index: usize) -> Option<String> {
    let (round, game) = (tournament.rounds.get(index)?, tournament.plan.rules.game());
    let sides = [game.first_mover(), !game.first_mover()];
    let games = round.games.iter().map(|played| {
        let [left, right] = sides.map(|side| text(tournament.name_of(played.players[side as usize])));
        let score = played.outcome.map_or("", |outcome| outcome.score_from(sides[0]));
        vec![played.board.to_string(), left, right, score.to_owned()]
    });
    let [first, second] = sides.map(|side| NAMES.of(game, side));
    let mut body = table("pairings", &["Board", first, second, "Result"], games);
    if !round.byes.is_empty() {
        let names: Vec<String> = round.byes.iter().map(|player| text(tournament.name_of(*player))).collect();
        body += &format!("<p>Bye: {}</p>\n", names.join(", "));
    }
    let ballot = round.ballot.map(|ballot| format!(" Both games begin {ballot}.")).unwrap_or_default();

    Some(page(tournament, &format!("Round {}", index + 1), &format!(" {first} moves first.{ballot}"), &body))
}

pub fn standings(tournament: &Tournament) -> String {
    let system = tournament.plan.system;
    let mut heads = vec!["Place", "Name", "Played", "Points"];
    heads.extend(TieBreak::of(system).iter().map(|tie_break| tie_break.title()));
    let rows = tournament.standings().into_iter().map(|standing| {
        let entrant = &tournament.entrants[standing.player];
        let name = text(&entrant.name) + if entrant.is_withdrawn { " (withdrawn)" } else { "" };
        let cells =
            [standing.place.to_string(), name, standing.played.to_string(), format!("<b>{}</b>", standing.points)];
        cells.into_iter().chain(standing.tie_breaks.iter().map(ToString::to_string)).collect()
    });
    let body = format!("{}<p class=\"facts\">{}</p>\n", table("standings", &heads, rows), TieBreak::explain(system));
    let heading = match tournament.rounds.len() {
        _ if tournament.is_finished() => "Final standings".to_owned(),
        0 => "The players".to_owned(),
        round if tournament.results_missing() > 0 => format!("Standings during round {round}"),
        round => format!("Standings after round {round}"),
    };
    page(tournament, &heading, "", &body)
}

fn page(tournament: &Tournament, heading: &str, facts: &str, body: &str) -> String {
    let (plan, title) = (&tournament.plan, format!("{}: {heading}", tournament.plan.title));
    let facts = format!("{}, {}.{facts}", title_of(plan.rules), plan.system.title());
    let head = format!("<h1>{}: {heading}</h1>\n<p class=\"facts\">{facts}</p>\n", text(&plan.title));
    Page::default().finish(&title, &(head + body))
}

/// The cells are markup.
fn table(class: &str, heads: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: String = rows.map(|cells| format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"))).collect();
    format!("<table class=\"{class}\">\n<thead><tr><th>{}</th></tr></thead>\n{rows}</table>\n", heads.join("</th><th>"))
}
