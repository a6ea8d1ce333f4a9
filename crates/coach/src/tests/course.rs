//! The course. Each step lists the facts that its words claim, and each is held to the rules, the solver or the coach
//! on every path that the step accepts.

use std::collections::BTreeSet;

use engine::Tables;
use engine::book::book_moves;
use engine::konane::counted_parts;
use rules::{Move, Side};
use serde::Deserialize;

use super::*;
use crate::causes::{holder_of_opposition, looks_safe};
use crate::exercise::{EXPLAINING, Exercise, Goal, Ruling, fault_within, point_of, verdict};
use crate::lessons::{Course, Lesson, Step};
use crate::reasons::playout::{Playout, jumps};
use crate::{Assessment, Cause, Grade, Theme};

/// "Own" is the side that starts the step.
#[derive(Debug, Deserialize)]
pub enum Fact {
    // Of the start.
    /// How many legal moves there are.
    Choices(usize),
    /// The jumps that each side has, own first.
    Jumps(usize, usize),
    /// The safe moves that each side has, own first.
    Safe(usize, usize),
    /// The spare moves in each part of the board, in rising order. The other side's are below zero.
    Parts(Vec<i32>),
    /// The solver's result.
    Result(Ended),
    /// The coach faults this move.
    Fails(String),
    /// The first moves that are accepted.
    First(String),
    /// Those are the moves that lose no piece to the jumps that follow.
    OthersHang,
    /// Every other move leaves the other side at least so many.
    Fewest(usize),
    /// A jump is there to be made, and another comes before it.
    Outranks,
    /// That is the book's first choice.
    Book,
    // Of every accepted path.
    /// At each own turn, the coach faults every move that is refused, and finds no accepted one a mistake.
    Only,
    /// At each own turn, the accepted moves keep this result in the tables. Beyond their reach it is [`Fact::Sound`].
    Known(Ended),
    /// As [`Fact::Known`], and no other move keeps the result. Beyond the tables' reach it is [`Fact::Only`].
    Tables(Ended),
    /// The coach faults no own move.
    Sound,
    /// The pieces that each side takes, own first.
    Takes(usize, usize),
    /// Those that are taken once the jumps that are forced at the end have been made.
    Settles(usize, usize),
    Crowns,
    /// The kings that the own side ends with.
    Kings(u8),
    TakesKings(u8),
    /// The other side ends with no move.
    Wins,
    /// The coach's detectors find this theme.
    Shows(Theme),
    /// The own side ends with the opposition.
    Opposition,
    /// The other side's moves after the first.
    Leaves(usize),
    /// [`Fact::Parts`], after the first move.
    LeavesParts(Vec<i32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Ended {
    Won,
    Drawn,
    Lost,
}

const ASSESSING: Effort = Effort(150_000);

struct Examination<'a> {
    engine: &'a mut Engine,
    tables: &'a Tables,
    exercise: Exercise,
    paths: Vec<History>,
}

fn ended(verdict: Option<Verdict>) -> Option<Ended> {
    match verdict? {
        Verdict::Win { .. } | Verdict::TableWin => Some(Ended::Won),
        Verdict::Draw => Some(Ended::Drawn),
        Verdict::Loss { .. } | Verdict::TableLoss => Some(Ended::Lost),
        Verdict::Estimate(_) => None,
    }
}

fn names(moves: impl IntoIterator<Item = Move>) -> BTreeSet<String> {
    moves.into_iter().map(|step| step.to_string()).collect()
}

impl<'a> Examination<'a> {
    fn new(engine: &'a mut Engine, tables: &'a Tables, game: GameKind, step: &Step) -> Examination<'a> {
        let exercise = step.exercise(game).unwrap_or_else(|fault| panic!("{}: {fault}", step.say));
        let mut examination = Examination { engine, tables, exercise, paths: Vec::new() };
        examination.explore(History::new(examination.exercise.start));
        examination
    }

    fn accepted(&mut self, game: &History) -> Vec<(Move, Ruling)> {
        let ruled = |step| (step, self.exercise.rule(self.engine, game, step, None, &Stop::new()).ruling);
        game.position().legal_moves().into_iter().map(ruled).filter(|(_, ruling)| *ruling != Ruling::Wrong).collect()
    }

    /// Kings can go round in circles, so a checkers ending has only the path of its hints, and only [`Fact::Result`]
    /// and [`Fact::First`] are claimed of it.
    fn is_endless(&self) -> bool {
        self.exercise.start.game().features().has_draws
            && matches!(self.exercise.goal, Goal::Win { .. } | Goal::Hold { .. })
    }

    fn explore(&mut self, mut game: History) {
        assert!(game.moves().len() < 100, "{}", self.exercise.start);
        if let Goal::Watch(line) = &self.exercise.goal {
            line.iter().for_each(|step| game.play(*step).unwrap());
            return self.paths.push(game);
        }
        let hint = self.exercise.hint(self.engine, &game, &Stop::new()).unwrap();
        let hinted = self.exercise.rule(self.engine, &game, hint, None, &Stop::new()).ruling;
        assert_ne!(hinted, Ruling::Wrong, "{}", game.position());
        for (step, ruling) in if self.is_endless() { vec![(hint, hinted)] } else { self.accepted(&game) } {
            let mut game = game.clone();
            game.play(step).unwrap();
            if let Ruling::GoOn(reply) = ruling {
                game.play(reply).unwrap();
                self.explore(game);
            } else {
                self.paths.push(game);
            }
        }
    }

    fn first_moves(&mut self) -> BTreeSet<String> {
        names(self.accepted(&History::new(self.exercise.start)).into_iter().map(|(step, _)| step))
    }

    /// Each position in which the own side has a choice, with the moves that are accepted there.
    fn turns(&self) -> Vec<(Position, BTreeSet<String>)> {
        let mut turns: Vec<(Position, BTreeSet<String>)> = Vec::new();
        for path in &self.paths {
            let line = Playout::new(path.start(), path.moves());
            for (ply, step) in line.moves_of(path.start().turn(), usize::MAX) {
                match turns.iter_mut().find(|(position, _)| position == line.after(ply)) {
                    Some((_, moves)) => _ = moves.insert(step.to_string()),
                    None => turns.push((*line.after(ply), names([step]))),
                }
            }
        }
        turns.retain(|(position, _)| position.legal_moves().len() > 1);
        turns
    }

    fn graded(&mut self, position: &Position, wanted: fn(Grade) -> bool) -> BTreeSet<String> {
        self.engine.forget();
        let found = Assessment::of(self.engine, &History::new(*position), ASSESSING, &Stop::new()).unwrap();
        let is_wanted = |step: &Move| wanted(Grade::of(found.best().score, found.line_of(*step).score, position));
        names(position.legal_moves().into_iter().filter(is_wanted))
    }

    /// The moves that the tables give this result for, if that is the best there is.
    fn keeping(&self, position: &Position, result: Ended) -> BTreeSet<String> {
        let engine = &mut Engine::with_tables(self.tables.clone());
        let found = Assessment::of(engine, &History::new(*position), Effort(2_000), &Stop::new()).unwrap();
        let keeps = |step: &Move| {
            let score = found.line_of(*step).score;
            ended(Some(score.verdict())) == Some(result)
        };
        names(position.legal_moves().into_iter().filter(|step| keeps(&found.best_move()) && keeps(step)))
    }

    fn holds_at(&mut self, fact: &Fact, at: &Position, accepted: &BTreeSet<String>) -> bool {
        let is_in_tables = at.pieces().count() <= self.tables.pieces_built().into();
        match fact {
            Fact::Tables(result) if is_in_tables => self.keeping(at, *result) == *accepted,
            Fact::Known(result) if is_in_tables => self.keeping(at, *result).is_superset(accepted),
            Fact::Known(_) | Fact::Sound => self.graded(at, |grade| !grade.is_error()).is_superset(accepted),
            _ => self.graded(at, Grade::is_sound).is_subset(accepted) && self.holds_at(&Fact::Sound, at, accepted),
        }
    }

    fn holds(&mut self, fact: &Fact) -> bool {
        let (start, stop) = (self.exercise.start, Stop::new());
        let (own, moves) = (start.turn(), start.legal_moves());
        match fact {
            Fact::Choices(count) => moves.len() == *count,
            Fact::Jumps(ours, theirs) => [own, !own].map(|side| jumps(&start, side).len()) == [*ours, *theirs],
            Fact::Safe(ours, theirs) => [own, !own].map(|side| start.safe_moves(side)) == [Some(*ours), Some(*theirs)],
            Fact::Parts(counts) => parts(&start, &start).as_ref() == Some(counts),
            Fact::Result(result) => ended(verdict(self.engine, &start, &stop)) == Some(*result),
            Fact::Fails(text) => {
                !self.graded(&start, Grade::is_sound).contains(&start.parse_move(text).unwrap().to_string())
            }
            Fact::First(texts) => self.first_moves() == texts.split(' ').map(str::to_owned).collect(),
            Fact::OthersHang => self.first_moves() == names(moves.into_iter().filter(|step| looks_safe(&start, *step))),
            Fact::Outranks => start.why_outranked(|route| !moves.contains(route)).is_some(),
            Fact::Book => self.first_moves() == names(book_moves(&start).first().map(|found| found.step)),
            Fact::Fewest(least) => {
                let accepted = self.first_moves();
                let mut others = moves.iter().filter(|step| !accepted.contains(&step.to_string()));
                others.all(|step| start.play(step).unwrap().legal_moves().len() >= *least)
            }
            _ if self.is_endless() => false,
            Fact::Only | Fact::Sound | Fact::Known(_) | Fact::Tables(_) => {
                self.turns().iter().all(|(at, accepted)| self.holds_at(fact, at, accepted))
            }
            _ => self.paths.clone().iter().all(|path| self.holds_on(fact, path)),
        }
    }

    fn holds_on(&mut self, fact: &Fact, path: &History) -> bool {
        let (start, line) = (path.start(), Playout::new(path.start(), path.moves()));
        let (own, end) = (start.turn(), path.position());
        let lost = |end: &Position| [!own, own].map(|side| start.count(side) - end.count(side));
        let kings = |position: &Position, side: Side| position.material().forces[side as usize].kings;
        let mut played = line.moves_of(own, usize::MAX).map(|(_, step)| step);
        match fact {
            Fact::Takes(taken, given) => lost(end) == [*taken, *given],
            Fact::Settles(taken, given) => settled(end).iter().all(|end| lost(end) == [*taken, *given]),
            Fact::Crowns => played.any(|step| step.crowns()),
            Fact::Kings(count) => kings(end, own) == *count,
            Fact::TakesKings(count) => kings(start, !own) - kings(end, !own) == *count,
            Fact::Wins => end.turn() != own && end.legal_moves().is_empty(),
            Fact::Opposition => settled(end).iter().all(|end| holder_of_opposition(end) == Some(own)),
            Fact::Leaves(count) => line.after(1).legal_moves().len() == *count,
            Fact::LeavesParts(counts) => parts(start, line.after(1)).as_ref() == Some(counts),
            Fact::Shows(Theme::Shot(shot)) => shot.is_in(start, path.moves()),
            Fact::Shows(theme) => {
                let mut before = path.clone();
                let last = before.undo().unwrap();
                point_of(self.engine, &before, last, &Stop::new()).and_then(|point| point.cause()).map(Theme::Cause)
                    == Some(*theme)
            }
            _ => unreachable!(),
        }
    }
}

fn parts(start: &Position, position: &Position) -> Option<Vec<i32>> {
    let sign = |owner| if owner == start.turn() { 1 } else { -1 };
    let mut counts =
        Vec::from_iter(counted_parts(position)?.iter().map(|part| sign(part.owner) * part.spare_moves as i32));
    counts.sort_unstable();
    Some(counts)
}

/// Every position in which the forced jumps can end.
fn settled(position: &Position) -> Vec<Position> {
    let forced = jumps(position, position.turn());
    let next = forced.iter().flat_map(|jump| settled(&position.play(jump).unwrap()));
    if forced.is_empty() { vec![*position] } else { next.collect() }
}

fn steps(game: GameKind) -> impl Iterator<Item = (&'static Lesson, usize, &'static Step)> {
    Course::of(game)
        .lessons()
        .flat_map(|lesson| (1..).zip(&lesson.steps).map(move |(number, step)| (lesson, number, step)))
}

fn assert_words_are_true(game: GameKind, tables: &Tables) {
    let (engine, mut faults) = (&mut Engine::new(), Vec::new());
    for (lesson, number, step) in steps(game) {
        let mut examination = Examination::new(engine, tables, game, step);
        let Exercise { start, foil, goal, topics, .. } = examination.exercise.clone();
        let mut check = |holds: bool, claim: &str| {
            faults.extend((!holds).then(|| format!("{game} {} {number}: {claim}", lesson.id)))
        };
        check(!step.facts.is_empty(), "it lists its facts");
        step.facts.iter().for_each(|fact| check(examination.holds(fact), &format!("{fact:?}")));
        if step.done.ends_with("you win.") {
            check(examination.paths.iter().all(|path| path.position().legal_moves().is_empty()), "you win");
        }
        if let Some(foil) = foil {
            let fault = fault_within(examination.engine, &start, foil, &topics, EXPLAINING, &Stop::new());
            let cause = fault.and_then(|fault| fault.cause());
            check(cause.is_some_and(|cause| lesson.themes.contains(&Theme::Cause(cause))), "the foil shows the theme");
            check(!examination.first_moves().contains(&foil.to_string()), "the foil is refused");
        }
        if !matches!(goal, Goal::Watch(_)) && !step.nudge.is_empty() {
            let has_choice =
                |path: &History| path.moves().len() > 1 || start.legal_moves().len() > examination.paths.len();
            check(examination.paths.iter().any(has_choice), "the nudge can be said");
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_checkers_lessons_words_are_true_on_every_path() {
    let tables = Tables::in_memory();
    tables.build(5, &Stop::new(), |_| {}).unwrap();
    assert_words_are_true(GameKind::Checkers, &tables);
}

#[test]
fn the_konane_lessons_words_are_true_on_every_path() {
    assert_words_are_true(GameKind::Konane, &Tables::in_memory());
}

#[test]
fn every_other_game_has_a_few_steps_whose_words_are_true_under_its_rules() {
    for game in GameKind::ALL.iter().copied().filter(|game| !game.features().is_taught) {
        Course::read(game).unwrap();
        assert!((3..=5).contains(&steps(game).count()), "{game}");
        assert!(steps(game).all(|(.., step)| step.exercise(game).unwrap().start.game() == game), "{game}");
        assert_words_are_true(game, &Tables::in_memory());
    }
}

#[test]
#[ignore = "needs LEAPSTONE_HOME to hold the 6-piece tables"]
fn the_standard_endings_agree_with_the_six_piece_tables() {
    let tables = Tables::in_folder(std::path::Path::new(&std::env::var("LEAPSTONE_HOME").unwrap()).join("tables"));
    tables.build(6, &Stop::new(), |_| {}).unwrap();
    assert_words_are_true(GameKind::Checkers, &tables);
}

#[test]
fn each_lesson_shows_its_idea_and_then_sets_three_positions() {
    let released = [
        "stepping forced-jump chains crowning blocking two-for-one two-kings-v-one three-kings-v-two first-position",
        "removals jumping straight-chains stopping-early safe-moves",
    ];
    for ((game, least), released) in GameKind::MAIN.iter().zip([32, 16]).zip(released) {
        let course = Course::read(*game).unwrap();
        let ids: BTreeSet<&str> = course.lessons().map(|lesson| lesson.id.as_str()).collect();
        assert!(ids.len() >= least && ids.len() == course.lessons().count());
        assert!(released.split(' ').all(|id| ids.contains(id)));
        for lesson in course.lessons() {
            let is_shown = |step: &&Step| matches!(step.exercise(*game).unwrap().goal, Goal::Watch(_));
            let shown = lesson.steps.iter().take_while(is_shown).count();
            assert!(shown >= 1 && lesson.steps.iter().filter(|step| !is_shown(step)).count() >= 3, "{}", lesson.id);
            assert!(lesson.steps.last().is_some_and(|last| !is_shown(&last)), "{}", lesson.id);
        }
    }
}

#[test]
fn every_cause_and_theme_has_a_lesson() {
    for theme in Theme::all() {
        let taught = GameKind::MAIN.iter().filter(|game| Course::of(**game).lesson_on(theme).is_some()).count();
        assert_eq!(taught, if theme == Theme::Defence { 2 } else { 1 }, "{theme}");
    }
    assert!(Cause::ALL.iter().enumerate().all(|(place, cause)| *cause as usize == place));
}

#[test]
fn a_wrong_move_in_a_lesson_is_answered_on_the_board() {
    let (engine, mut answered) = (&mut Engine::new(), 0);
    for game in GameKind::MAIN.iter().copied() {
        for (lesson, _, step) in steps(game).filter(|(_, number, _)| *number == 3) {
            let exercise = step.exercise(game).unwrap();
            let (start, stop) = (History::new(exercise.start), Stop::new());
            let is_wrong = |step: &Move| exercise.rule(engine, &start, *step, None, &stop).ruling == Ruling::Wrong;
            let Some(wrong) = exercise.start.legal_moves().into_iter().find(is_wrong) else { continue };
            let reason = exercise.judge(engine, &start, wrong, QUICK, &stop).reason.unwrap();
            let has_reply = !exercise.start.play(&wrong).unwrap().legal_moves().is_empty();
            assert!(
                reason.line[0] == wrong && (reason.line.len() > 1 || reason.has_claim() || !has_reply),
                "{}",
                lesson.id
            );
            answered += 1;
        }
    }
    assert!(answered >= 40);
}
