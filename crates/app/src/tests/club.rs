//! The club across windows, backups, new names and links.

use ::club::homework::Mark;
use ::club::tournament::{Outcome, Plan, Step, System, Tournament};

use super::*;
use crate::club::{Difficulty, PuzzleChoice};

/// As the first release with a club wrote them.
const FILE: &str = include_str!("club-1.ron");
const HOMEWORK_LINK: &str =
    "leapstone1-aa2qf4flywe6lrnsa3b23357a4dfozlfnmqdcaab2ypqcfqcaeehg5dfobygs3thabrjoyiz2hwqmacgpwmjy";
const RESULT_LINK: &str = "leapstone1-aapah4flywe6lrnsa3b23357a4dexretnbqxkaqcagqkcx6f";

impl Session {
    fn await_club(&mut self) {
        self.until(|session| session.player_list.as_ref().is_some_and(|all| !all.is_busy() && !all.club.is_busy()));
    }

    fn club(&mut self) -> ::club::Club {
        self.clubroom().unwrap().survey();
        self.await_club();
        self.clubroom().unwrap().club().clone()
    }

    fn tournament(&mut self) -> Tournament {
        self.club().tournaments.remove(0)
    }

    fn score(&mut self, tournament: &Tournament, game: usize, outcome: Outcome) {
        let pair = tournament.pair_of(&tournament.rounds[0].games[game]);
        self.clubroom().unwrap().take(tournament.id, Step::Scored(pair, Some(outcome)));
    }

    fn open_code(&mut self, code: &str) {
        self.open_text(code.to_owned());
        self.await_club();
        self.await_club();
    }
}

fn with_tournament(home: &Path) -> Session {
    let (mut session, names) = (open(Some(home)), ["Ana", "Bo", "Cy", "Di"]);
    let settings = session.settings.clone();
    session.change_players(|players| players.add_all(players.intake(&names.join(", ")).new, &settings));
    let plan = Plan { title: "Spring".into(), rules: Rules::Checkers, system: System::RoundRobin, has_ballots: true };
    let room = session.clubroom().unwrap();
    let id = room.open_tournament(plan, names.map(String::from).to_vec());
    room.pair_round(id);
    session.await_club();
    session
}

#[test]
fn someone_who_plays_alone_gets_no_club_file() {
    let home = new_folder();
    let mut session = open(Some(&home));
    session.change_players(|players| _ = players.rename(&players.present().unwrap().clone(), "Solo"));
    assert!(session.flush() && !files().exists(&home.join("club.ron")));
}

#[test]
fn two_windows_enter_results_and_a_new_name_and_lose_none() {
    let home = new_folder();
    let (mut one, mut other) = (with_tournament(&home), open(Some(&home)));
    other.play_as("Bo");
    let seen = other.tournament();
    one.score(&seen, 0, Outcome::Drawn);
    other.score(&seen, 2, Outcome::Won(Side::Dark));
    one.change_players(|players| {
        let ana = players.all().find(|player| player.title() == "Ana").unwrap().clone();
        players.rename(&ana, "Anela").unwrap();
    });
    let tournament = open(Some(&home)).tournament();
    assert_eq!((tournament.results_missing(), tournament.seed_of("Anela")), (2, seen.seed_of("Ana")));
    assert!(one.tournament() == tournament && other.tournament() == tournament);
}

#[test]
fn a_ballot_is_played_here_across_a_restart_and_a_resume() {
    let home = new_folder();
    let mut session = with_tournament(&home);
    let tournament = session.tournament();
    let pair = tournament.pair_of(&tournament.rounds[0].games[1]);
    session.play_pairing(tournament.id, pair.clone());
    assert_eq!(session.moves().join(" "), tournament.rounds[0].ballot.unwrap().to_string());
    session.play.make_move(session.play.game().history().position().legal_moves()[0]);
    session.play_pairing(tournament.id, pair.clone());
    assert_eq!(session.moves().len(), 4);
    session.start(session.matchup().against(store::settings::Rival::YourMatch));
    session.close();

    let mut session = open(Some(&home));
    session.await_club();
    let left = session.listed_games().remove(0);
    session.resume(&left);
    session.play.resign();
    session.await_club();
    assert_eq!(session.tournament().find(&pair).unwrap().1.outcome, Some(Outcome::Won(Side::Pale)));
    assert!(!session.play.game().can_undo(), "the result stands");
    assert!(session.play.game().round().is_some_and(|round| round.ends_with(", round 1")));
}

#[test]
fn only_the_first_players_backup_carries_the_club_and_restoring_it_undoes_nothing() {
    let (mut session, path) = (with_tournament(&new_folder()), new_folder().join("club.leapstone"));
    let mut pupil = with_tournament(&new_folder());
    pupil.play_as("Cy");
    pupil.back_up(path.clone());
    pupil.until(|pupil| !pupil.is_backing_up_or_restoring());
    assert_eq!(pupil.last_notice(), "Backed up the settings.");
    session.back_up(path.clone());
    session.until(|session| !session.is_backing_up_or_restoring());
    assert_eq!(session.last_notice(), "Backed up the club and the settings.");
    let before = session.tournament();
    session.score(&before, 0, Outcome::Drawn);
    let after = session.tournament();
    for (mut session, expected) in [(session, after), (open(Some(&new_folder())), before)] {
        session.restore(path.clone());
        session.until(|session| !session.is_backing_up_or_restoring());
        assert_eq!(session.tournament(), expected);
    }
}

#[test]
fn an_ordinary_homework_link_is_short_and_new_homework_has_new_puzzles() {
    let mut session = open(Some(&new_folder()));
    let room = session.clubroom().unwrap();
    let choice = PuzzleChoice { game: GameKind::Konane, theme: None, difficulty: Difficulty::Hard };
    let tasks = choice.pick(12, room.club());
    let id = room.set_homework("Homework 12".into(), choice.game, Some(room.today()), tasks.clone());
    let link = room.link_to(id).unwrap().code.link(Some("https://example.org/games/leapstone/"));
    assert!(link.len() <= 300, "{}", link.len());
    assert!(choice.pick(12, room.club()).iter().all(|task| !tasks.contains(task)));
}

#[test]
fn the_first_releases_file_and_links_open() {
    let home = new_folder();
    write(home.join("club.ron"), FILE);
    let mut teacher = open(Some(&home));
    let tournament = teacher.tournament();
    assert_eq!((tournament.name_of(tournament.standings()[0].player), tournament.results_missing()), ("Anela", 3));

    let mut child = open(Some(&new_folder()));
    child.open_code(RESULT_LINK);
    assert!(child.last_notice().starts_with("Kēhau's result is for homework that was not set here."));
    child.open_code(HOMEWORK_LINK);
    child.open_code(HOMEWORK_LINK);
    let given: Vec<_> = child.learn.homework().collect();
    assert_eq!((given.len(), &given[0].assignment.homework), (1, &teacher.club().assignments[0].homework));
    assert_eq!(crate::club::summary(&given[0].assignment.homework), "1 lesson and 1 puzzle, due 22 Jan");

    teacher.open_code(RESULT_LINK);
    let assignment = teacher.club().assignments.remove(0);
    assert_eq!(assignment.marks("Kēhau", &Default::default()), [Mark::Right, Mark::Missed]);

    teacher.change_players(|players| players.add_all(players.intake("Kehau Lee").new, &Default::default()));
    teacher.open_code(RESULT_LINK);
    assert!(teacher.club().assignments[0].has_report_from("Kehau Lee"), "accents and a family name may be left out");
}
