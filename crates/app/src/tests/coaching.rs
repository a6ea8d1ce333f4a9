//! Hints, the safety net and the review.

use coach::Role;
use coach::exercise::Ruling;
use engine::{Level, Opponent};
use record::{Mark, Record};
use rules::{GameKind, History, Move, Side};
use testing::stop_early;

use super::{against, open, open_on_threads};
use crate::common::{Drill, HintShown, Phase};
use crate::study::{Reviewing, Step, Stop, StudiedGame};
use crate::{Mode, Session};

/// Starts a game that a1-a3 wins and a1-a5 loses.
fn play_stop_early(session: &mut Session) {
    session.play_from(&History::new(stop_early()), against(Opponent::Level(Level::Steady), Side::Dark));
}

fn step(text: &str) -> Move {
    stop_early().parse_move(text).unwrap()
}

pub(super) fn lose(session: &mut Session) {
    play_stop_early(session);
    session.play.make_move(step("a1-a5"));
    session.until(|session| session.play.game().ending().is_some());
    session.until(|_| true);
}

pub(super) fn drill(session: &mut Session) -> &mut Drill {
    if session.mode() == Mode::Learn { session.learn.drill_mut() } else { session.study.drill_mut() }.unwrap()
}

/// Makes a move in the exercise, and waits for the ruling.
pub(super) fn attempt(session: &mut Session, chosen: Move) -> Phase {
    drill(session).attempt(chosen);
    session.until(|session| matches!(session.drill().unwrap().phase(), Phase::Ruled(_)));
    let ruled = session.drill().unwrap().phase();
    session.until(|session| !matches!(session.drill().unwrap().phase(), Phase::Ruled(Ruling::GoOn(_))));
    ruled
}

impl Session {
    fn in_review(&mut self, action: impl FnOnce(&mut Reviewing, &mut StudiedGame)) {
        let (reviewing, game, _) = self.study.reviewing_mut().unwrap();
        action(reviewing, game);
    }
}

#[test]
fn a_hint_shows_the_piece_then_the_move_and_goes_with_the_position() {
    let session = &mut open(None);
    play_stop_early(session);
    session.ask_hint();
    session.until(|session| session.play.hint() != Some(HintShown::Thinking));
    assert_eq!(session.play.hint(), Some(HintShown::Piece(step("a1-a3"))));
    session.ask_hint();
    let Some(HintShown::Move(_, Some(reason))) = session.play.hint() else { panic!() };
    let reason = reason.clone();
    session.play.demos.start(reason.clone());
    (0..5).for_each(|_| session.until(|_| true));
    assert!(session.play.demos.shown().unwrap().game.moves().is_empty(), "the line waits for the learner");
    (0..reason.line.len() + 1).for_each(|_| session.play.demos.step_forward());
    session.play.demos.step_back();
    assert_eq!(session.play.scene().arrows[0].along, *reason.line.last().unwrap());
    session.play.demos.step_forward();
    assert_eq!(session.play.demos.shown().unwrap().game.moves(), reason.line);
    assert!(session.play.game().history().moves().is_empty(), "the game itself is untouched");
    session.play.make_move(step("a1-a3"));
    assert!(session.play.hint().is_none() && session.play.demos.shown().is_none());
}

#[test]
fn the_safety_net_is_off_until_asked_for_and_then_holds_the_computer() {
    let session = &mut open(None);
    lose(session);
    session.settings.safety_net = true;
    play_stop_early(session);
    for takes_back in [true, false] {
        session.play.make_move(step("a1-a5"));
        session.until(|session| session.play.caught_blunder().is_some());
        (0..20).for_each(|_| session.until(|_| true));
        assert_eq!(session.play.game().history().moves().len(), 1);
        if takes_back {
            session.play.undo()
        } else {
            session.play.stand_by_move()
        }
        session.until(|session| session.play.caught_blunder().is_none());
    }
    session.until(|session| session.play.game().ending().is_some());
}

#[test]
fn a_lost_game_is_reviewed_retried_and_noted() {
    let session = &mut open(None);
    lose(session);
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    assert_eq!((session.mode(), session.study.game.you), (Mode::Study, Some(Side::Dark)));
    assert_eq!(stop(session), Stop::Summary);
    session.in_review(Reviewing::walk_on);
    assert_eq!(session.study.game.history().moves(), [step("a1-a5")], "the walk goes to the mistake");
    session.in_review(|reviewing, game| reviewing.retry(game, Some(game.at())));
    assert_eq!(attempt(session, step("a1-a5")), Phase::Ruled(Ruling::Wrong));
    drill(session).try_again();
    assert_eq!(attempt(session, step("a1-a3")), Phase::Ruled(Ruling::Done));
    session.in_review(Reviewing::walk_on);
    assert!(session.drill().is_none() && !session.study.game.is_edited() && stop(session) == Stop::Takeaway);
    session.in_review(|reviewing, game| reviewing.add_to_notes(game));
    assert_eq!(session.study.game.record().marks(session.study.game.at()), [Mark::BLUNDER]);
}

/// Reviews a game in which 14-18 puts a man where it is taken for nothing, and goes to that move.
fn review_hanging_man(session: &mut Session) {
    session.study_text("[FEN \"B:W23,27,30,31:B3,4,8,14\"] 1. 14-18 23x14 *");
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    session.in_review(|reviewing, game| reviewing.turn_to(game, Side::Dark));
    session.in_review(Reviewing::walk_on);
}

fn stop(session: &Session) -> Stop {
    session.study.reviewing().unwrap().stop(&session.study.game)
}

#[test]
fn the_walk_goes_through_a_few_moments_in_order_and_back() {
    let session = &mut open(None);
    session.study_text(
        "1. 10-14 22-18 2. 6-10 18-15 3. 11x18 21-17 4. 14x21 23x14 5. 10x17 26-22 6. 17x26 31x22 7. 9-14 24-20 8. \
         14-18 22x15 9. 12-16 20x11 10. 7x16 30-26 11. 21x30 15-11 12. 8x15 29-25 13. 30x23 27x18x11 14. 16-19 \
         25-22 15. 5-9 11-8 16. 4x11 32-27 17. 9-14 28-24 18. 19x28 22-18 19. 14x23x32 *",
    );
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    session.in_review(|reviewing, game| reviewing.turn_to(game, Side::Pale));
    let reviewing = session.study.reviewing().unwrap();
    let moments = Vec::from_iter(reviewing.moments().into_iter().map(|moment| moment.node));
    let losing = reviewing.review().moves[reviewing.story().unwrap().losing_move.unwrap()].node;
    assert!((2..=5).contains(&moments.len()) && moments.contains(&losing), "{moments:?}");
    assert!(moments.is_sorted_by_key(|node| session.study.game.record().ply(*node)));
    for moment in &moments {
        session.in_review(Reviewing::walk_on);
        assert_eq!((stop(session), session.study.game.at()), (Stop::Moment, *moment));
    }
    session.in_review(Reviewing::walk_on);
    assert_eq!(stop(session), Stop::Takeaway);
    for moment in moments.iter().rev() {
        session.in_review(Reviewing::walk_back);
        assert_eq!((stop(session), session.study.game.at()), (Stop::Moment, *moment));
    }
    session.in_review(Reviewing::walk_back);
    assert_eq!(stop(session), Stop::Summary);
    session.study.step(crate::study::Step::Forward);
    assert_eq!(stop(session), Stop::AnyMove);
}

#[test]
fn what_a_sentence_speaks_of_is_lit_up_and_followed_through_its_line() {
    let session = &mut open(None);
    review_hanging_man(session);
    let victims = |session: &Session| -> Vec<String> {
        let lit = session.study.scene().picture.into_iter().filter(|(_, role)| *role == Role::Victim);
        lit.map(|(cell, _)| GameKind::Checkers.cell_name(cell)).collect()
    };
    assert_eq!(victims(session), ["18"]);
    session.until(|_| true);
    let reason = session.study.reviewing().unwrap().move_to(session.study.game.at()).unwrap().reason.clone();
    session.study.demos.start(reason);
    session.study.demos.step_back();
    assert_eq!(victims(session), ["14"]);
}

#[test]
fn what_if_judges_any_other_move_and_changes_nothing() {
    let session = &mut open(None);
    review_hanging_man(session);
    let mistake = session.study.game.at();
    session.in_review(|reviewing, game| reviewing.ask_what_if(game));
    for (text, is_sound) in [("3-7", true), ("14-18", false)] {
        session.study.try_move(session.shown_history().position().parse_move(text).unwrap());
        session.until(|session| session.study.what_if().unwrap().judged().is_some());
        assert_eq!(session.study.what_if().unwrap().judged().unwrap().grade.is_sound(), is_sound);
        assert!(session.study.scene().status.headline.starts_with(&format!("What if {text}")));
        session.study.step(Step::Back);
    }
    session.study.step(Step::Back);
    assert!(session.study.what_if().is_none() && session.study.game.at() == mistake && !session.study.game.is_edited());

    session.study.try_move(session.shown_history().position().parse_move("23x14").unwrap());
    assert!(session.study.what_if().is_none() && session.study.game.at() == session.study.game.record().end());
}

#[test]
fn a_review_fills_in_as_it_goes_and_no_hint_waits_for_it() {
    let session = &mut open_on_threads();
    session.set_game(GameKind::Konane);
    (0..10).for_each(|_| session.exchange());
    session.review();
    session.until(|session| !session.study.reviewing().unwrap().review().moves.is_empty());
    assert!(session.study.reviewing().unwrap().review().unjudged > 0);
    session.in_review(|reviewing, game| reviewing.look_deeper(game));
    session.set_mode(Mode::Play);
    session.ask_hint();
    session.until(|session| session.play.hint() != Some(HintShown::Thinking));
    assert!(session.play.hint().is_some() && session.study.reviewing().unwrap().progress().is_some());
}

#[test]
fn a_deeper_look_keeps_the_review_on_show_and_the_players_place() {
    let session = &mut open(None);
    lose(session);
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    session.study.step(Step::Start);
    session.in_review(|reviewing, game| reviewing.look_deeper(game));
    session.until(|session| {
        let reviewing = session.study.reviewing().unwrap();
        assert!(reviewing.review().moves.len() == 2 && reviewing.story().is_some());
        reviewing.progress().is_none()
    });
    assert!(session.study.reviewing().unwrap().is_deep() && session.study.game.history().moves().is_empty());
}

#[test]
fn a_review_goes_when_study_turns_to_another_game() {
    let session = &mut open(None);
    lose(session);
    session.review();
    session.set_game(GameKind::Checkers);
    session.study_game_in_play();
    session.until(|_| true);
    assert!(session.study.reviewing().is_none());
}

#[test]
fn a_review_of_a_game_in_progress_lasts_until_that_game_goes_on() {
    let session = &mut open(None);
    session.exchange();
    session.review();
    for plays_on in [false, true] {
        session.set_mode(Mode::Play);
        if plays_on {
            session.exchange();
        }
        session.set_mode(Mode::Study);
        assert_eq!((session.study.reviewing().is_none(), session.study.can_review()), (plays_on, plays_on));
    }
    assert_eq!(session.study.game.history(), session.play.game().history());
}

#[test]
fn a_review_outlasts_a_note_but_not_a_change_to_the_main_line() {
    let session = &mut open(None);
    session.study_text("1. 11-15 23-19");
    session.review();
    session.study.game.edit(|record, at| record.set_comment(at, "a note"));
    assert!(session.study.reviewing().is_some());
    session.study.game.step(Step::End);
    session.study.game.remove(Record::delete);
    assert!(session.study.reviewing().is_none());
}

#[test]
fn a_review_that_ends_behind_a_set_up_has_its_story() {
    let session = &mut open(None);
    session.study_text("1. 11-15 23-19");
    session.review();
    session.set_up();
    session.until(|session| session.services.processor.is_idle());
    session.until(|_| true);
    session.study.setting_up = None;
    assert!(session.study.reviewing().unwrap().story().is_some());
}

#[test]
fn you_are_the_side_that_you_played_and_never_a_name_in_a_file() {
    let session = &mut open(None);
    lose(session);
    let text = session.play.game().to_record().to_string();
    assert!(text.contains("[Black \"Player\"]"));
    session.study_text(&text);
    session.review();
    session.until(|session| session.study.reviewing().unwrap().story().is_some());
    let story = session.study.reviewing().unwrap().story().unwrap();
    assert!(session.study.game.you.is_none() && story.summary.starts_with("Black"), "{}", story.summary);
}
