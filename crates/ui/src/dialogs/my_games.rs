//! My games: the rating over time, the record against each opponent, every game, and the bin.

use app::career::{Career, Change, finish_of, rated_against};
use app::common::{game_name, result_text};
use app::play::Play;
use coach::rating::Finish;
use egui::{Button, RichText, ScrollArea, Sides, Ui};
use rules::{GameKind, Side};
use store::{Aid, Kept, Listing, Players, Shelf};

use crate::kit::sheet::{default_button, list_height};
use crate::kit::table::{cells, table};
use crate::kit::theme::bold;
use crate::kit::widgets::{button_in, equal_parts, link, list_button, note, parts, row, segmented, stacked_row, well};
use crate::kit::{popup, scroll};
use crate::panels::command::{Command, Commands};
use crate::panels::rating_graph;

const COLUMNS: [(f32, &str); 6] =
    [(0.18, "Date"), (0.22, "Game"), (0.2, "Opponent"), (0.17, "Result"), (0.1, "Moves"), (0.13, "Rating")];

pub struct MyGamesPage {
    kind: GameKind,
    /// The kind that it opened on.
    first_kind: GameKind,
    shelf: Shelf,
    selected: usize,
}

impl MyGamesPage {
    pub fn new(kind: GameKind) -> MyGamesPage {
        MyGamesPage { kind, first_kind: kind, shelf: Shelf::Listed, selected: 0 }
    }

    /// `listing` is `None` while the games are being read.
    pub fn show(&mut self, ui: &mut Ui, listing: Option<&Listing>, play: &Play, commands: &mut Commands) {
        let Some(listing) = listing else {
            ui.weak("Reading…");
            return;
        };
        if listing.ever_played().next().is_none() {
            ui.label("Nothing here yet. Each game that you finish, or leave for a new one, is kept here.");
            return;
        }
        let top = ui.cursor().top();
        self.career(ui, play.career_in(self.kind), listing);
        let career = play.career_in(self.kind);
        let [listed, deleted] = [&listing.games, &listing.deleted]
            .map(|games| Vec::from_iter(games.iter().filter(|kept| kept.summary().rules.game() == self.kind)));
        self.bin_link(ui, deleted.len());
        let games = if self.shelf == Shelf::Bin { deleted } else { listed };
        if games.is_empty() {
            ui.label(format!("No games of {} here.", game_name(self.kind)));
            return;
        }
        let selected = &mut self.selected;
        *selected = (*selected).min(games.len() - 1);
        let mut asked = None;
        table(ui, &COLUMNS, games.len(), list_height(ui, 84.0 + ui.cursor().top() - top).min(260.0), |ui, index| {
            let texts = describe(games[index], career);
            let response = if scroll::is_on_page(ui) {
                let [date, game, opponent, result, moves, rating] = &texts;
                let moves = format!("{moves} {}", if moves == "1" { "move" } else { "moves" });
                let details = [date, game, &moves, rating].map(String::as_str);
                stacked_row(ui, index == *selected, [opponent.into(), result.into()], &details, 0.0)
            } else {
                row(ui, index == *selected, &cells(COLUMNS, texts.map(RichText::new)))
            };
            if response.clicked() {
                asked = (response.double_clicked() && index == *selected)
                    .then(|| Command::StudyKept(Box::new(games[index].clone())));
                *selected = index;
            }
        });
        commands.extend(asked);
        scroll::pinned(ui, |ui| self.buttons(ui, &games, commands));
    }

    fn buttons(&self, ui: &mut Ui, games: &[&Kept], commands: &mut Commands) {
        let kept: Box<Kept> = Box::new(games[self.selected].clone());
        if self.shelf == Shelf::Bin {
            let [_, back] = parts(ui, [if scroll::is_on_page(ui) { 0.0 } else { 5.0 }, 1.0]);
            return commands.button(ui, back, Command::MoveKept(Shelf::Listed, kept), true);
        }
        let [study, resume, add, export, export_all, delete] = equal_parts(ui);
        if button_in(ui, export_all, true, Button::new("Export all…")) {
            commands.ask(Command::Export(games.iter().copied().cloned().collect()));
        }
        if default_button(ui, study, "Open") {
            commands.ask(Command::StudyKept(kept.clone()));
        }
        commands.button(ui, resume, Command::Resume(kept.clone()), kept.summary().ending.is_none());
        commands.button(ui, add, Command::AddKept(kept.clone()), true);
        commands.button(ui, export, Command::Export(vec![(*kept).clone()]), true);
        commands.button(ui, delete, Command::MoveKept(Shelf::Bin, kept), true);
    }

    /// Other kinds of checkers are offered only to someone who has met them.
    fn choose_kind(&mut self, ui: &mut Ui, listing: &Listing) {
        const WIDTH: f32 = 180.0;
        let is_offered = |kind: &&GameKind| {
            GameKind::MAIN.contains(kind)
                || **kind == self.first_kind
                || listing.ever_played().any(|game| game.rules.game() == **kind)
        };
        let kinds = Vec::from_iter(GameKind::ALL.iter().filter(is_offered).map(|kind| (*kind, kind.title())));
        if kinds.len() == GameKind::MAIN.len() {
            self.kind = segmented(ui, WIDTH, self.kind, &kinds).unwrap_or(self.kind);
            return;
        }
        popup::menu(&list_button(ui, "Kind of game", self.kind.title(), WIDTH, 0.0), "Kind of game", |ui| {
            kinds.into_iter().for_each(|(kind, title)| _ = ui.selectable_value(&mut self.kind, kind, title));
        });
    }

    /// The way to the bin and back, while it holds any games.
    fn bin_link(&mut self, ui: &mut Ui, deleted: usize) {
        if deleted == 0 {
            self.shelf = Shelf::Listed;
            return;
        }
        let (remark, name, other) = match self.shelf {
            Shelf::Listed => ("", format!("Deleted games ({deleted})"), Shelf::Bin),
            Shelf::Bin => ("These are deleted. Their results still count.", "Back to My games".into(), Shelf::Listed),
        };
        if Sides::new().shrink_left().wrap().show(ui, |ui| ui.label(remark), |ui| link(ui, &name, &name)).1 {
            (self.shelf, self.selected) = (other, 0);
        }
    }

    fn career(&mut self, ui: &mut Ui, career: &Career, listing: &Listing) {
        let title = match career.strength.rating() {
            None if !career.kind.features().is_rated => "Not rated".to_owned(),
            None => "No rating yet".to_owned(),
            Some(rating) => format!("Your rating: {rating}"),
        };
        Sides::new().show(ui, |ui| ui.label(bold(title)), |ui| self.choose_kind(ui, listing));
        if !career.kind.features().is_rated {
            note(ui, "Games under house rules give no rating.");
        } else if career.rating_history.is_empty() {
            let so_far = career.strength.games();
            let needs = "It takes about 10 games against Your match, or up to 20 against other opponents";
            note(ui, format!("{needs}, with no hints or take-backs. You have played {so_far}."));
        } else {
            let (history, height) = (&career.rating_history, (0.17 * ui.content_rect().height()).clamp(80.0, 140.0));
            well(ui).show(ui, |ui| rating_graph::show(ui, "Your rating", history, Some(career.kind), height - 10.0));
        }
        let people = listing.scores(career.kind).into_iter().map(|it| (it.name, [it.wins, it.draws, it.losses]));
        let rungs = career.standings.iter().map(|it| (it.opponent.to_string(), [it.wins, it.draws, it.losses]));
        let words = |(name, [wins, draws, losses]): (String, [u32; 3])| {
            format!("{name}: {wins}–{draws}–{losses}").replace(' ', "\u{a0}")
        };
        let scores = Vec::from_iter(people.chain(rungs).map(words));
        if !scores.is_empty() {
            let record = format!("Won–drawn–lost:  {}", scores.join("  ·  "));
            let area = ScrollArea::vertical().id_salt("record").max_height(34.0).min_scrolled_height(0.0);
            scroll::part(ui, area, |ui| note(ui, record));
        }
    }
}

fn describe(kept: &Kept, career: &Career) -> [String; 6] {
    let (game, kind) = (kept.summary(), kept.summary().rules.game());
    let title = match kind.features().has_choice_of_board {
        true => format!("{} {}", kind.title(), game.rules.size()),
        false => kind.title().to_owned(),
    };
    let opponent = match (game.players, Side::BOTH.map(|side| kept.name_at(side))) {
        (Players::Computer { opponent, .. }, _) => opponent.to_string(),
        (Players::Friend { .. }, _) => format!("{}, by link", kept.partner().unwrap_or("A friend")),
        _ if game.you.is_some() => kept.partner().unwrap_or("Guest").to_owned(),
        (_, [None, None]) => "Two people".to_owned(),
        (_, names) => names.map(|name| name.unwrap_or("Guest")).join(" – "),
    };
    let result = match finish_of(game) {
        _ if game.ending.is_none() => "Unfinished".to_owned(),
        Some(Finish::Won) => "Won".to_owned(),
        Some(Finish::Lost) => "Lost".to_owned(),
        _ => result_text(kind, game.result()),
    };
    let is_practice = rated_against(game).is_some_and(|rung| rung.is_err()) && game.aid != Aid::Unknown;
    let unrated = if is_practice { "Practice" } else { "" };
    let rated = |change: Change| change.after.map_or("Counted".to_owned(), |rating| rating.to_string());
    let rating = career.change_by(game).map_or(unrated.to_owned(), rated);
    [game.id.date().to_string(), title, opponent, result, game.moves.to_string(), rating]
}
