//! The class table: what each player's folders add up to. None of it is stored.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use club::Club;
use club::homework::{Assignment, Mark, Tally, Work};
use club::names::is_same;
use coach::Cause;
use coach::lessons::Course;
use export::spreadsheet;
use jiff::Timestamp;
use jiff::civil::Date;
use platform::Files;
use rules::GameKind;
use serde::{Deserialize, Serialize};
use store::progress::Progress;
use store::reviews::{Findings, Reviews};
use store::{MyGames, Profile, Roster, Trouble};

use super::work_of;
use crate::career::{Achievements, Career};
use crate::learn::habits::RECENT;

/// Every player, as the roster lists them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Class {
    pub members: Vec<Member>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Member {
    pub name: String,
    pub has_name: bool,
    /// For every game.
    pub figures: BTreeMap<GameKind, Figures>,
    /// In microseconds since 1970.
    last_visit: Option<i64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Figures {
    pub rating: Option<i32>,
    pub games: usize,
    pub lessons: usize,
    pub puzzles: usize,
    /// The word of the commonest cause in their latest games.
    mistake: Option<String>,
    work: Work,
}

impl Class {
    pub fn survey(files: &Files, roster: &Roster, troubles: &mut Vec<Trouble>) -> Class {
        Class { members: roster.all().map(|profile| Member::of(files, profile, troubles)).collect() }
    }

    /// The name need not be that of a player here.
    pub fn marks(&self, assignment: &Assignment, name: &str) -> Vec<Mark> {
        let member = self.members.iter().find(|member| is_same(&member.name, name));
        assignment
            .marks(name, member.map_or(&Work::default(), |member| &member.figures[&assignment.homework.game].work))
    }

    /// A line of heads, and one for each player.
    pub fn to_csv(&self, club: &Club) -> String {
        const COLUMNS: [&str; 7] =
            ["rating", "games", "lessons", "puzzles", "commonest_mistake", "homework_done", "homework_set"];
        let heads = GameKind::MAIN.iter().flat_map(|game| COLUMNS.map(|column| format!("{game}_{column},")));
        let mut csv = format!("name,{}last_visit\n", heads.collect::<String>());
        for member in &self.members {
            csv += &spreadsheet::text(&member.name);
            for game in GameKind::MAIN {
                let figures @ Figures { rating, games, lessons, puzzles, .. } = &member.figures[game];
                let rating = rating.map(|rating| rating.to_string()).unwrap_or_default();
                let mistake = spreadsheet::text(figures.mistake().map_or("", Cause::title));
                let Tally { done, set, .. } = member.homework(club, *game);
                csv += &format!(",{rating},{games},{lessons},{puzzles},{mistake},{done},{set}");
            }
            csv += &format!(",{}\n", member.last_visit().map(|date| date.to_string()).unwrap_or_default());
        }
        csv
    }
}

impl Member {
    fn of(files: &Files, profile: &Profile, troubles: &mut Vec<Trouble>) -> Member {
        let (listing, more) = MyGames::of(files, &profile.folders).list();
        troubles.extend(more);
        let progress = Progress::read(files, &profile.folders, troubles);
        let mut reviews = Reviews::of(files, &profile.folders).list(troubles);
        reviews.sort_by_key(|findings| Reverse(findings.game));
        let figures = |kind: GameKind| {
            let (learnt, career) =
                (Achievements::of(kind, progress.of(kind)), Career::of(kind, progress.of(kind), listing.ever_played()));
            Figures {
                rating: career.strength.rating().map(|rating| rating.0),
                games: listing.games.iter().filter(|kept| kept.summary().rules.game() == kind).count(),
                lessons: Course::of(kind).lessons().filter(|lesson| learnt.lessons.contains(&lesson.id)).count(),
                puzzles: learnt.solver.solved.len(),
                mistake: commonest(reviews.iter().filter(|findings| findings.rules.game() == kind).take(RECENT)),
                work: work_of(progress.of(kind)),
            }
        };
        let learnt = GameKind::ALL.iter().filter_map(|kind| Some(progress.of(*kind).events().next_back()?.0));
        let visits = learnt.chain(profile.last_chosen()).map(Timestamp::as_microsecond);
        Member {
            name: profile.title().to_owned(),
            has_name: profile.name().is_some(),
            figures: GameKind::ALL.iter().map(|kind| (*kind, figures(*kind))).collect(),
            last_visit: visits.chain(listing.ever_played().map(|game| game.last_played)).max(),
        }
    }

    /// The last day on which they were given the window, finished a game or learnt something.
    pub fn last_visit(&self) -> Option<Date> {
        Timestamp::from_microsecond(self.last_visit?).ok().map(platform::local_date)
    }

    /// All the tasks that they have been set in this game.
    pub fn homework(&self, club: &Club, game: GameKind) -> Tally {
        let given = club.assignments_of(&self.name).filter(|assignment| assignment.homework.game == game);
        Tally::of(&Vec::from_iter(given.flat_map(|assignment| assignment.marks(&self.name, &self.figures[&game].work))))
    }
}

impl Figures {
    pub fn mistake(&self) -> Option<Cause> {
        Cause::named(self.mistake.as_ref()?)
    }
}

/// Of two causes that are as common, it is the costlier.
fn commonest<'a>(games: impl Iterator<Item = &'a Findings>) -> Option<String> {
    let mut totals: BTreeMap<&String, (usize, usize)> = BTreeMap::new();
    for mistake in games.flat_map(|game| &game.mistakes) {
        if let Some(cause) = &mistake.cause {
            let (count, cost) = totals.entry(cause).or_default();
            (*count, *cost) = (*count + 1, *cost + usize::from(mistake.cost));
        }
    }
    totals.into_iter().max_by_key(|(_, total)| *total).map(|(cause, _)| cause.clone())
}
