//! One tournament: its pairings, its standings, and who is in it.

use app::club::Clubroom;
use club::standings::TieBreak;
use club::tournament::{FIELD, Step, Tournament};
use club::{Event, Id};
use egui::{RichText, Ui};
use export::club_pages;
use rules::SideNames;

use super::parts::{body, everyone, foot, tick_names};
use super::{Place, pairings};
use crate::kit::screen::Screen;
use crate::kit::theme::bold;
use crate::kit::widgets::{note, row, segmented, stacked_row, table_head, well};
use crate::panels::command::{Command, Commands};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tab {
    Pairings,
    Standings,
    Players,
}

#[derive(Default)]
pub struct TournamentView {
    /// `None` until it is first shown.
    tab: Option<Tab>,
    /// The index of the round on show, or `None` for the latest.
    round: Option<usize>,
}

impl TournamentView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: Id,
        room: &mut Clubroom,
        names: SideNames,
        commands: &mut Commands,
    ) -> Option<Place> {
        let tournament = room.club().tournament(id)?;
        let tab = self.tab.get_or_insert(if tournament.is_finished() { Tab::Standings } else { Tab::Pairings });
        let tabs = [(Tab::Pairings, "Pairings"), (Tab::Standings, "Standings"), (Tab::Players, "Players")];
        *tab = segmented(ui, ui.available_width(), *tab, &tabs).unwrap_or(*tab);
        let (tab, count) = (*tab, tournament.rounds.len());
        let (mut round, mut step) = (self.round.unwrap_or(count).min(count.saturating_sub(1)), None);
        if tab == Tab::Pairings && count > 0 && pairings::choose_round(ui, tournament, &mut round) {
            self.round = Some(round);
        }
        ui.push_id((tab, round), |ui| {
            body(ui, 1, |ui| match tab {
                Tab::Pairings => step = pairings::show(ui, tournament, round, names, commands),
                Tab::Standings => standings(ui, tournament),
                Tab::Players => step = entries(ui, tournament, room),
            });
        });

        let (is_removed, is_finished) = (tournament.is_removed, tournament.is_finished());
        let next = match tournament.results_missing() {
            _ if is_removed => "Bring back".to_owned(),
            _ if tournament.can_pair() => format!("Pair round {}", count + 1),
            0 if tab == Tab::Standings => "Done".to_owned(),
            0 => "Final standings".to_owned(),
            1 => "1 result to go".to_owned(),
            missing => format!("{missing} results to go"),
        };
        let can_go_on = is_removed || tournament.can_pair() || is_finished;
        let other = match tab {
            Tab::Players => ("Remove tournament", !is_removed),
            Tab::Pairings => ("Print pairings", count > 0),
            Tab::Standings => ("Print standings", true),
        };
        // A round robin can go on with games missing, but is not urged to.
        let main = (is_removed || tournament.results_missing() == 0).then_some(1);
        match (foot(ui, [other, (&next, can_go_on)], main), tab) {
            (Some(0), Tab::Pairings) => commands.extend(club_pages::pairings(tournament, round).map(Command::Print)),
            (Some(0), Tab::Standings) => commands.ask(Command::Print(club_pages::standings(tournament))),
            (Some(0), Tab::Players) => {
                room.add(Event::Removed(id, true));
                return Some(Place::Tournaments);
            }
            (Some(_), _) if is_removed => room.add(Event::Removed(id, false)),
            (Some(_), Tab::Standings) if is_finished => return Some(Place::Tournaments),
            (Some(_), _) if is_finished => self.tab = Some(Tab::Standings),
            (Some(_), _) => {
                room.pair_round(id);
                *self = TournamentView::default();
            }
            (None, _) => step.into_iter().for_each(|step| room.take(id, step)),
        }
        None
    }
}

fn standings(ui: &mut Ui, tournament: &Tournament) {
    let (system, is_stacked) = (tournament.plan.system, Screen::of(ui).is_compact());
    let tie_breaks = TieBreak::of(system);
    let mut columns =
        vec![(0.07, "Place"), (0.73 - 0.1 * tie_breaks.len() as f32, "Name"), (0.1, "Played"), (0.1, "Points")];
    columns.extend(tie_breaks.iter().map(|tie_break| (0.1, tie_break.title())));
    let first = tournament.standings().into_iter().filter(|standing| standing.place == 1);
    match &Vec::from_iter(first.map(|standing| tournament.name_of(standing.player)))[..] {
        _ if !tournament.is_finished() => {}
        [winner] => _ = ui.label(bold(format!("{winner} wins."))),
        winners => _ = ui.label(bold(format!("{} share first place.", winners.join(" and ")))),
    }
    well(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if !is_stacked {
            table_head(ui, &columns);
        }
        for standing in tournament.standings() {
            let (entrant, points) = (&tournament.entrants[standing.player], bold(standing.points.to_string()));
            let name = format!("{}{}", entrant.name, if entrant.is_withdrawn { " (withdrawn)" } else { "" });
            if is_stacked {
                let named = |(tie_break, points): (&TieBreak, _)| format!("{} {points}", tie_break.title());
                let details = Vec::from_iter(tie_breaks.iter().zip(&standing.tie_breaks).map(named)).join(" · ");
                stacked_row(ui, false, [format!("{}.  {name}", standing.place).into(), points], &[&details], 0.0);
            } else {
                let texts =
                    [standing.place.to_string().into(), name.into(), standing.played.to_string().into(), points];
                let quiet = standing.tie_breaks.iter().map(|points| RichText::new(points.to_string()).weak());
                let cells = columns.iter().map(|(share, _)| *share).zip(texts.into_iter().chain(quiet));
                row(ui, false, &cells.collect::<Vec<_>>());
            }
        }
    });
    note(ui, TieBreak::explain(system));
}

fn entries(ui: &mut Ui, tournament: &Tournament, room: &Clubroom) -> Option<Step> {
    ui.label("Tick someone who comes late, and untick someone who leaves or is away. It holds from the next round.");
    if tournament.entrants.len() == *FIELD.end() {
        note(ui, format!("It is full: a tournament has at most {} players.", FIELD.end()));
    }
    let names = everyone(room.class(), tournament.entrants.iter().map(|entrant| &entrant.name));
    let is_in = |name: &str| tournament.seed_of(name).is_some_and(|seed| !tournament.entrants[seed].is_withdrawn);
    let (mut names, is_entered) = tick_names(ui, &names, false, is_in)?;
    names.pop().map(if is_entered { Step::Entered } else { Step::Withdrew })
}
