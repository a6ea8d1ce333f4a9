//! Games with a friend elsewhere, and other links.

use std::path::PathBuf;

use coach::puzzles::Puzzle;
use record::GameResult;
use record::link::GameLink;
use rules::GameKind::Konane;
use store::Ending;
use store::settings::Rival;

use super::*;
use crate::Mode;
use crate::learn::Activity;
use crate::play::Refusal;
use crate::study::{Loaded, Panel};

impl Session {
    fn link(&mut self) -> String {
        self.share()[0].code.link(Some("https://example.org/"))
    }

    fn follow(&mut self, link: &str) {
        self.open_text(link.to_owned());
        self.until(|session| session.persistence.my_games().is_some());
        self.flush();
    }

    fn invite(&mut self, moves: &str) -> String {
        self.start(self.matchup().against(Rival::Friend));
        self.play_texts(moves);
        self.link()
    }

    fn reply(&mut self, link: &str, chosen: &str) -> String {
        self.follow(link);
        self.play_texts(chosen);
        self.link()
    }

    #[track_caller]
    fn refuses(&mut self, link: &str, why: &str) {
        let before = (self.moves(), self.play.game().ending(), self.play.game().saved().post);
        self.follow(link);
        assert!(self.last_notice().contains(why), "{}", self.last_notice());
        assert_eq!((self.moves(), self.play.game().ending(), self.play.game().saved().post), before);
    }
}

fn two_devices() -> ([Session; 2], [PathBuf; 2]) {
    let homes = [new_folder(), new_folder()];
    (homes.each_ref().map(|home| open(Some(home))), homes)
}

fn forged(link: &str, change: impl FnOnce(&mut GameLink)) -> String {
    let mut link = GameLink::open(&record::link::Code::alone_in(link).unwrap().unwrap()).unwrap();
    change(&mut link);
    link.seal().to_string()
}

#[test]
fn a_whole_game_goes_by_link_though_links_open_in_new_windows() {
    let (mut windows, homes) = two_devices();
    let matchup = Matchup { rules: testing::konane_rules(6, 6), ..windows[0].matchup() };
    windows[0].start(matchup.against(Rival::Friend));
    windows[0].play.sign("Kai");
    // The old windows stay open, as a phone's tabs do.
    let (mut left_open, mut turn) = (Vec::new(), 0);
    while windows[turn].play.game().ending().is_none() {
        let mover = &mut windows[turn];
        assert!(mover.is_engine_off() && !mover.play.can_hint());
        mover.play.make_move(mover.play.game().history().position().legal_moves()[0]);
        let (link, plies) = (mover.link(), mover.moves().len());
        assert!(link.len() <= 300 && mover.flush());
        turn = 1 - turn;
        if [4, 7].contains(&plies) {
            left_open.push(std::mem::replace(&mut windows[turn], open(Some(&homes[turn]))));
        }
        windows[turn].follow(&link);
        assert_eq!(windows[0].moves(), windows[1].moves());
    }
    left_open.iter_mut().for_each(Session::close);
    assert_eq!((left_open.len(), windows[1].play.game().partner_name().as_str()), (2, "Kai"));
    for (window, side) in windows.iter_mut().zip(Side::BOTH) {
        let [kept] = &window.listed_games()[..] else { panic!("the game is there once") };
        assert_eq!((kept.summary().you, kept.summary().ending), (Some(side), window.play.game().ending()));
        assert!(!window.is_engine_off());
    }
}

#[test]
fn several_games_wait_and_each_link_finds_its_own() {
    let ([mut kai, mut noa], homes) = two_devices();
    let [first, second] = ["11-15", "9-13"].map(|chosen| kai.invite(chosen));
    let replies = [noa.reply(&first, "23-19"), noa.reply(&second, "22-18")];
    kai.start(kai.matchup().against(Rival::YourMatch));
    kai.close();

    let mut kai = open(Some(&homes[0]));
    kai.exchange();
    let against_computer = kai.moves().len();
    assert_eq!(kai.play.other_games_by_link().count(), 2);
    kai.follow(&replies[0]);
    assert_eq!(kai.moves(), ["11-15", "23-19"]);
    kai.follow(&replies[1]);
    assert_eq!(kai.moves(), ["9-13", "22-18"]);
    let (token, words) = kai.play.other_games_by_link().next().unwrap();
    assert!(words.starts_with("Your friend: your move"), "{words}");
    kai.turn_to_link_game(token);
    assert_eq!(kai.moves(), ["11-15", "23-19"]);
    let mut plies =
        Vec::from_iter(kai.listed_games().iter().map(|kept| kept.game().unwrap().record.main_line().count()));
    plies.sort();
    assert_eq!(plies, [2, 2, against_computer]);
}

#[test]
fn a_bad_link_is_named_and_changes_nothing() {
    let ([mut kai, mut noa], _) = two_devices();
    let first = kai.invite("11-15");
    kai.refuses(&first, &Refusal::Own.to_string());
    let second = noa.reply(&first, "23-19");
    noa.refuses(&first, "older");
    let third = kai.reply(&second, "8-11");
    let fourth = noa.reply(&third, "22-17");
    let line = |moves: &'static str| move |link: &mut GameLink| link.game = testing::played(*link.game.start(), moves);
    kai.refuses(&fourth[..fourth.len() - 3], "cut short");
    kai.refuses(&forged(&fourth, line("11-15 24-20 8-11 22-17")), "rewrites");
    kai.refuses(&forged(&fourth, line("11-15 23-19 8-11 22-17 4-8 17-13")), "moves for your side");
    kai.refuses(&forged(&fourth, |link| link.result = GameResult::Win(Side::Pale)), "illegal");
    kai.refuses(&forged(&fourth, |link| link.result = GameResult::Draw), "illegal");
    kai.follow(&fourth);
    assert!(kai.notices.all().is_empty(), "a good link takes the complaint away");
    kai.refuses(&fourth, "already");
}

#[test]
fn a_move_can_be_taken_back_only_until_it_is_shared() {
    let ([mut kai, _], _) = two_devices();
    kai.start(kai.matchup().against(Rival::Friend));
    kai.play_texts("11-15");
    kai.play.undo();
    assert!(kai.moves().is_empty() && !kai.play.game().saved().post.is_due);
    kai.play_texts("9-14");
    kai.link();
    assert!(!kai.play.game().can_undo() && !kai.play.game().awaits_person());

    kai.start(kai.matchup().against(Rival::YourMatch));
    let waiting = kai.listed_games().pop().unwrap();
    kai.study_kept(&waiting);
    kai.show_panel(Panel::Analysis);
    kai.flush();
    assert!(kai.is_engine_off() && kai.analysis().is_none_or(|analysis| !analysis.is_on));
}

#[test]
fn a_draw_is_offered_declined_and_agreed_and_a_resignation_may_cross_a_move() {
    let ([mut kai, mut noa], homes) = two_devices();
    kai.invite("11-15");
    kai.play.offer_draw();
    noa.follow(&kai.link());
    assert!(noa.play.has_offer_to_answer() && !kai.play.has_offer_to_answer());
    noa.play_texts("23-19");
    noa.play.offer_draw();
    kai.follow(&noa.link());
    kai.close();
    let mut kai = open(Some(&homes[0]));
    kai.play.answer_offer(true);
    assert!(kai.play.game().saved().post.is_due && !kai.play.game().can_undo());
    noa.follow(&kai.link());
    assert_eq!(noa.play.game().ending(), Some(Ending::DrawAgreed));

    kai.rematch();
    assert_eq!(kai.play.game().player(), Some(Side::Pale));
    let invitation = kai.link();
    let reply = noa.reply(&invitation, "11-15");
    noa.play.resign();
    kai.reply(&reply, "22-18");
    kai.follow(&noa.link());
    assert_eq!((kai.moves().len(), kai.play.status().headline.as_str()), (1, "You win!"));
}

#[test]
fn a_game_a_position_and_a_puzzle_are_shared() {
    let ([mut kai, mut noa], _) = two_devices();
    kai.exchange();
    let shared = kai.share();
    for (link, plies) in shared.iter().zip([3, 0]) {
        noa.follow(&link.code.to_string());
        noa.until(|session| session.study.file.loading().is_none());
        let Some(Loaded::Game(opened)) = noa.study.file.take_loaded() else { panic!("it is one game") };
        let record = opened.record.unwrap();
        assert_eq!((record.ply(record.end()), record.position(record.end())), (plies, kai.shown_history().position()));
    }
    let puzzle = &Puzzle::all(Konane)[7];
    kai.set_game(Konane);
    kai.set_mode(Mode::Learn);
    kai.learn.start(Activity::Puzzle(puzzle));
    noa.follow(&kai.link());
    assert_eq!((noa.mode(), *noa.game_on_board().position()), (Mode::Learn, puzzle.start));
}
