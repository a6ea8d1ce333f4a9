//! The repertoire, from preparing a ballot to drilling it.

use std::path::PathBuf;

use jiff::SignedDuration;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use record::Record;
use rules::mirror::Mirror;
use rules::{Move, moves};

use super::*;
use crate::Mode;
use crate::common::Phase;
use crate::study::{FileAction, Opening, Panel, Step};

const BALLOTS: [&str; 3] = ["11-15 23-19 8-11", "9-14 22-18 5-9", "10-14 24-19 6-10"];
/// Lines of play, and how many games have each.
const PLAYED: [(&str, usize); 5] = [
    ("11-15 23-19 8-11 22-17 4-8 17-13 15-18 24-20", 9),
    ("11-15 23-19 8-11 22-17 4-8 25-22 9-13 27-23", 3),
    ("11-15 23-19 8-11 27-23 4-8 22-17 9-13 25-22", 2),
    ("9-14 22-18 5-9 24-19 11-15 18x11 8x24 28x19", 1),
    ("10-14 24-19 6-10 22-17 9-13 28-24 13x22 25x9", 1),
];

fn line(moves: &str) -> History {
    History::from_line(Position::start(Rules::Checkers), moves).unwrap()
}

fn opening(moves: &str) -> Opening {
    Opening { side: Side::Dark, stem: line(moves) }
}

fn file_of(text: &str) -> PathBuf {
    let path = new_folder().join("games.pdn");
    write(&path, text);
    path
}

fn played_games() -> PathBuf {
    file_of(&String::from_iter(
        PLAYED.map(|(moves, games)| format!("[Event \"Club\"] {moves} 1/2-1/2\n\n").repeat(games)),
    ))
}

pub fn studying(home: Option<&Path>) -> Session {
    let mut session = open(home);
    session.set_mode(Mode::Study);
    session.catch_up();
    session
}

impl Session {
    pub(super) fn catch_up(&mut self) {
        self.tick(Duration::ZERO);
        wait(|| {
            self.tick(Duration::ZERO);
            let study = &self.study;
            !(study.repertoire.is_loading()
                || study.library.is_reading()
                || study.is_importing()
                || self.services.saves.is_busy())
        });
    }

    fn import(&mut self, text: &str) {
        self.study.import_lines(file_of(text), Side::Dark);
        self.catch_up();
    }

    /// Makes the moves on the board, as the window would.
    fn enter(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.try_move(text);
            self.tick(Duration::ZERO);
        }
    }

    fn lines_of(&self, stem: &str) -> String {
        let text = self.study.repertoire.to_record(&opening(stem)).to_string();
        Vec::from_iter(text.split_once("\n\n").unwrap().1.split_whitespace()).join(" ")
    }

    fn drilled_move(&self) -> Move {
        self.study.repertoire.moves(Side::Dark, self.game_on_board().position())[0].step
    }

    fn attempt(&mut self, chosen: Move) {
        self.study.drill_mut().unwrap().attempt(chosen);
        self.until(|session| {
            !matches!(session.drill().unwrap().phase(), Phase::Judging | Phase::Ruled(coach::exercise::Ruling::GoOn(_)))
        });
    }

    /// Plays the line on the board to its end, without a fault.
    fn finish_line(&mut self) {
        while !self.drill().unwrap().is_done() {
            self.attempt(self.drilled_move());
        }
    }

    fn due(&self) -> usize {
        self.study.repertoire.due(Rules::Checkers, Side::Dark)
    }
}

#[test]
fn three_ballots_are_prepared_drilled_checked_and_there_after_a_restart() {
    let home = new_folder();
    let mut session = studying(Some(&home));
    assert_eq!(session.study.prepared_side(), None);
    session.study.add_to_library(played_games(), false);
    session.show_panel(Panel::Explorer);
    session.catch_up();
    for ballot in BALLOTS {
        session.study.open_lines(opening(ballot), None);
        for _ in 0..4 {
            session.catch_up();
            let commonest = session.study.explorer.exploration().unwrap().moves[0].step;
            session.study.prepare(Side::Dark, &[commonest]);
            session.study.game.look_at(&[commonest]);
        }
        session.study.game.edit(|record, at| record.set_comment(at, "as played"));
    }
    assert!(!session.study.has_unsaved_work());
    session.study.open_lines(opening(BALLOTS[0]), None);
    session.enter("22-18 15x22 25x18 10-15");
    session.study.game.remove(Record::delete_variation);
    session.enter("22-17 12-16");
    assert_eq!(
        session.lines_of(BALLOTS[0]),
        "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 (3. 12-16) 3... 17-13 4. 15-18 {as played} *"
    );
    let gap = session.study.repertoire.gap(&opening(BALLOTS[0])).unwrap();
    assert_eq!((gap.line, gap.games), (line(PLAYED[0].0), 9));

    session.study.rehearse(session.study.repertoire.openings(Rules::Checkers, Side::Dark));
    assert_eq!(session.due(), 5, "one of the six moves is forced");
    let wrong = *session.game_on_board().position().legal_moves().last().unwrap();
    session.attempt(wrong);
    assert_eq!(session.drill().unwrap().answer().unwrap().remark, "That is not in your lines.");
    session.study.drill_mut().unwrap().try_again();
    for _ in BALLOTS {
        session.finish_line();
        session.study.rehearse_next_line();
    }
    assert_eq!((session.due(), session.study.rehearsal.as_ref().unwrap().missed), (0, 1));

    session.until(|session| session.study.repertoire.standing(&opening(BALLOTS[0])).losing > 0);
    session.until(|session| session.study.repertoire.unchecked() == 0);
    let before = BALLOTS.map(|ballot| session.lines_of(ballot));
    session.close();

    pass_time(SignedDuration::from_hours(1));
    let mut session = studying(Some(&home));
    assert_eq!(BALLOTS.map(|ballot| session.lines_of(ballot)), before);
    assert_eq!(BALLOTS.map(|ballot| session.study.repertoire.standing(&opening(ballot)).losing), [1, 0, 0]);
    assert_eq!((session.due(), session.study.library.catalogue.found().len()), (1, 16));
    session.study.open_lines(opening(BALLOTS[0]), None);
    assert!(session.study.scene().status.detail.starts_with("The engine finds that 12-16 loses."));
    session.close();
    pass_time(SignedDuration::from_hours(24));
    let mut session = studying(Some(&home));
    assert_eq!(session.due(), 5);
    session.study.rehearse(vec![opening(BALLOTS[0])]);
    session.attempt(session.game_on_board().position().parse_move("12-16").unwrap());
    assert_eq!(session.study.scene().status.headline, "Your prepared move loses");
}

#[test]
fn replies_come_as_often_as_they_are_played() {
    let mut session = studying(None);
    session.study.add_to_library(played_games(), false);
    session.import("11-15 23-19 8-11 22-17 (27-23 4-8) 4-8 *");
    session.study.rehearse(vec![opening(BALLOTS[0])]);
    let mut rare = 0;
    for _ in 0..700 {
        rare += usize::from(session.game_on_board().moves()[3].to_string() == "27-23");
        session.study.rehearse_next_line();
    }
    assert!((70..130).contains(&rare), "{rare} of 700, where 2 of 14 games have it");

    session.finish_line();
    let learnt = session.game_on_board().moves()[3];
    for _ in 0..20 {
        session.study.rehearse_next_line();
        assert_ne!(session.game_on_board().moves()[3], learnt, "what is due comes first");
    }
}

#[test]
fn transpositions_join_and_a_removed_move_brings_its_lines_back() {
    let mut session = studying(None);
    session.import("11-15 23-19 9-14 27-23 {solid} 8-11 22-18 *");
    session.study.open_lines(opening("9-14 23-19 11-15"), None);
    assert_eq!(session.lines_of("9-14 23-19 11-15"), "1. 9-14 23-19 2. 11-15 27-23 {solid} 3. 8-11 22-18 *");

    session.study.open_lines(opening("11-15 23-19 8-11"), None);
    session.enter("27-23 9-14");
    session.study.step(Step::Forward);
    assert_eq!(session.study.game.history(), &line("11-15 23-19 8-11 27-23 9-14 22-18"));

    session.study.open_lines(opening("11-15 23-19 9-14"), None);
    let (reply, whole) = (line("11-15 23-19 9-14 27-23").moves()[3], session.lines_of("11-15 23-19 9-14"));
    session.study.unprepare(Side::Dark, reply);
    session.catch_up();
    assert_eq!(session.lines_of("11-15 23-19 9-14"), "1. 11-15 23-19 2. 9-14 *");
    session.enter("27-23");
    assert_eq!(session.lines_of("11-15 23-19 9-14"), whole);
    assert_eq!(session.study.game.record(), &session.study.repertoire.to_record(&opening("11-15 23-19 9-14")));

    session.study.game.go_to(session.study.game.record().next(record::NodeId::ROOT).unwrap());
    session.study.game.remove(Record::delete);
    session.catch_up();
    assert_eq!(session.lines_of("11-15 23-19 9-14"), "1. 11-15 23-19 2. 9-14 *");
    assert!(session.lines_of("11-15 23-19 8-11").contains("27-23"), "another ballot shares that move");
}

#[test]
fn whatever_is_edited_or_undone_the_stored_lines_are_those_on_the_board() {
    // What follows a transposition may be written at either place, so it is the moves that are compared and not the trees.
    let moves_of = |record: &Record| {
        let step = |at| Some((record.position(record.parent(at)?).likeness(), record.position(at).likeness()));
        std::collections::BTreeSet::from_iter(record.nodes().filter_map(step))
    };
    for seed in 0..6 {
        let (home, mut random) = (new_folder(), StdRng::seed_from_u64(seed));
        let mut session = studying(Some(&home));
        session.study.open_lines(opening(BALLOTS[0]), None);
        session.enter("22-17");
        for turn in 0..60 {
            let game = &mut session.study.game;
            let nodes = Vec::from_iter(game.record().nodes().filter(|at| game.record().ply(*at) >= 3));
            game.go_to(*nodes.choose(&mut random).unwrap());
            let step = *game.history().position().legal_moves().choose(&mut random).unwrap();
            match random.random_range(0..10) {
                0 => game.edit(|record, at| record.set_comment(at, &turn.to_string())),
                1 => game.rearrange(Record::make_main_line),
                2 => game.remove(Record::delete_variation),
                3 => game.undo(),
                _ => session.study.try_move(step),
            }
            session.tick(Duration::ZERO);
        }
        let shown = session.study.game.record().clone();
        session.close();
        let stored = studying(Some(&home)).study.repertoire.to_record(&opening(BALLOTS[0]));
        assert_eq!(moves_of(&stored), moves_of(&shown), "seed {seed}");
        assert_eq!(stored.history(stored.end()), shown.history(shown.end()), "seed {seed}");
    }
}

#[test]
fn it_is_exported_and_imported_as_pdn_and_an_import_is_undone() {
    let mut session = studying(None);
    session.import("{Mine} 11-15 23-19 (22-18 {the trade} 15x22) 8-11! {first} 22-17 4-8 * 9-13 *");
    let (path, records) =
        (new_folder().join("mine.pdn"), session.study.repertoire.to_records(GameKind::Checkers, Side::Dark));
    session.study.write(FileAction::Export(path.clone(), records.clone()));
    session.study.wait_for_save();
    assert!(read(&path).contains("{Mine} 1. 11-15 23-19 2. 8-11! {first} 2... 22-17 3. 4-8 *") && records.len() == 3);

    let mut other = studying(None);
    for told in ["Added 8 moves to your repertoire.", "Those moves are already in your repertoire."] {
        other.study.import_lines(path.clone(), Side::Pale);
        other.catch_up();
        assert_eq!(other.notices.all().pop().unwrap().text, told);
        assert_eq!(other.study.repertoire.to_records(GameKind::Checkers, Side::Dark), records);
    }
    other.import("11-15 23-19 8-11 {second} 27-23 *");
    assert!(other.lines_of(BALLOTS[0]).contains("{first second}"));
    other.study.undo_import();
    assert_eq!(other.study.repertoire.to_records(GameKind::Checkers, Side::Dark), records);

    other.import(&format!("{} *\n\n", PLAYED[0].0).repeat(12_000));
    assert!(other.notices.all().pop().unwrap().text.contains("over 100,000 moves"));
}

#[test]
fn konane_lines_hold_in_every_mirror_image() {
    let (mut session, rules) = (studying(None), GameKind::Konane.standard_rules());
    let mut game = History::new(Position::start(rules));
    (0..5).for_each(|_| game.play(game.position().legal_moves()[0]).unwrap());
    session.import(&Record::from(&game).to_string());
    for mirror in Mirror::all_for(rules) {
        let image = Vec::from_iter(game.moves().iter().map(|step| mirror.step(*step, game.start())));
        let mut turned = History::from_line(*game.start(), &moves::join(&image)).unwrap();
        session.import(&Record::from(&turned).to_string());
        let last = turned.undo().unwrap();
        let prepared = session.study.repertoire.moves(Side::Dark, turned.position());
        assert!(matches!(prepared[..], [only] if turned.position().is_same_move(only.step, last)), "{prepared:?}");
    }
    let openings = session.study.repertoire.openings(rules, Side::Dark);
    assert_eq!(Vec::from_iter(openings.iter().map(|opening| opening.stem.moves().len())), [0, 3]);
    session.study.rehearse(openings);
    session.finish_line();
    assert_eq!(session.game_on_board().position().likeness(), game.position().likeness());
    assert_eq!(session.study.repertoire.due(rules, Side::Dark), 0);
}

#[test]
fn two_windows_keep_each_others_lines_and_a_backup_brings_all_back() {
    let (home, games) = (new_folder(), played_games());
    let [mut one, mut other] = [(); 2].map(|()| studying(Some(&home)));
    one.study.add_to_library(games, false);
    for (session, moves) in [(&mut one, "22-17 4-8"), (&mut other, "27-23 4-8")] {
        session.study.open_lines(opening(BALLOTS[0]), None);
        session.enter(moves);
        session.catch_up();
    }
    one.study.game.edit(|record, at| record.set_comment(at, "mine"));
    one.study.rehearse(vec![opening(BALLOTS[0])]);
    one.finish_line();
    other.study.refresh_preparation();
    other.catch_up();
    let both = "1. 11-15 23-19 2. 8-11 22-17 (2... 27-23 3. 4-8) 3. 4-8 {mine} *";
    assert_eq!(other.lines_of(BALLOTS[0]), both);

    let backup = new_folder().join("all.leapstone");
    one.back_up(backup.clone());
    one.until(|session| !session.is_backing_up_or_restoring());
    let mut elsewhere = studying(Some(&new_folder()));
    for told in ["Restored your preparation.", "There was nothing new in that backup."] {
        elsewhere.restore(backup.clone());
        elsewhere.until(|session| !session.is_backing_up_or_restoring());
        elsewhere.catch_up();
        assert_eq!(elsewhere.notices.all().pop().unwrap().text, told);
        assert_eq!((elsewhere.lines_of(BALLOTS[0]), elsewhere.due()), (both.to_owned(), 1));
        assert_eq!(elsewhere.study.library.catalogue.found().len(), 16);
    }
}

#[test]
fn a_finished_game_says_where_it_left_the_preparation() {
    let mut session = studying(None);
    let told = |session: &Session, moves| {
        Some(session.study.repertoire.departure(&Record::from(&line(moves)), Side::Dark)?.text)
    };
    assert_eq!(told(&session, PLAYED[0].0), None);
    session.import("11-15 23-19 8-11 22-17 4-8 17-13 15-18 *");
    for (moves, text) in [
        ("11-15 23-19 8-11 22-17 9-13", "The game left your preparation at move 3, with 9-13. You had prepared 4-8."),
        (PLAYED[1].0, "The game left your preparation at move 3, with the reply 25-22."),
        ("11-15 22-17 8-11 23-19 4-8 17-13 15-18 24-20", "Your preparation ended at move 4, before 24-20."),
        (PLAYED[3].0, "You have no lines for this opening."),
    ] {
        assert_eq!(told(&session, moves).unwrap(), text);
    }
    session.play_from(&line("11-15 23-19 8-11 27-23"), against(EASY, Side::Dark));
    session.exchange();
    assert_eq!(session.play.departure, None);
    session.play.resign();
    session.catch_up();
    assert_eq!(session.play.departure.unwrap(), "The game left your preparation at move 2, with the reply 27-23.");
}

#[test]
fn the_first_format_of_the_preparation_is_read() {
    let home = new_folder();
    write(home.join("preparation/1.ron"), include_str!("preparation-1.ron"));
    let session = studying(Some(&home));
    assert_eq!(session.lines_of(BALLOTS[0]), "{Mine} 1. 11-15 23-19 2. 8-11 22-17 3. 12-16 (3. 4-8! {best}) *");
    let standing = session.study.repertoire.standing(&opening(BALLOTS[0]));
    assert_eq!((standing.losing, standing.due, session.study.library.files().len()), (1, 0, 1));
}
