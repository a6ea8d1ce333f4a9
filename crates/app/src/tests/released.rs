//! What the releases stored opens whole.

use rules::GameKind::{Checkers, Konane};
use store::Ending;
use testing::released_home;

use super::*;

const KEEN: Opponent = Opponent::Level(Level::Keen);

#[test]
fn the_first_releases_folder_opens_whole_and_again_after_this_one_has_written_to_it() {
    let home = copy_of(&released_home("b27cb01"));
    for _ in 0..2 {
        let mut session = open(Some(&home));
        let notices: Vec<String> = session.notices.all().into_iter().map(|notice| notice.text).collect();
        assert_eq!(notices, ["Your unsaved changes are back in Study."]);

        let settings = &session.settings;
        assert_eq!((settings.game, settings.window), (Checkers, Some([1000.0, 720.0])));
        let chosen = [Checkers, Konane].map(|kind| (settings.matchup(kind).opponent, settings.matchup(kind).side));
        assert_eq!(chosen, [(Some(KEEN), Some(Side::Pale)), (Some(EASY), Some(Side::Dark))]);

        let [checkers, konane] = [Checkers, Konane].map(|kind| session.play.game_of(kind).unwrap());
        assert_eq!((checkers.history().moves().len(), checkers.opponent()), (91, Some(KEEN)));
        assert_eq!(checkers.ending(), Some(Ending::AllCaptured { winner: Side::Dark }));
        assert_eq!(konane.history().moves().last().unwrap().to_string(), "c5-e5");
        assert!(konane.history().moves().len() == 10 && konane.awaits_person());

        let kept = session.listed_games();
        let kept: Vec<_> = kept
            .iter()
            .map(|kept| kept.game().unwrap())
            .map(|game| (game.record.game(), game.record.ply(game.at)))
            .collect();
        assert_eq!(kept, [(Konane, 41), (Checkers, 91)]);

        let career = session.play.career();
        assert_eq!(
            (career.standings[0].opponent, career.standings[0].losses, career.strength.rating()),
            (KEEN, 1, None)
        );

        let draft = &mut session.study.game;
        assert_eq!((draft.record().tag("Event"), draft.history().moves().len()), (Some("Club night"), 4));
        assert!(draft.is_edited() && draft.record().to_string().contains("23-19 {a note}"));

        let learnt = session.learn.achievements();
        assert_eq!(learnt.lessons.first().unwrap(), "stepping");
        assert!(learnt.solver.solved.len() == 1 && learnt.solver.strength.games() == 1);

        // Each of these has its file written anew.
        draft.edit(|_, _| {});
        session.learn.start(crate::learn::Activity::Puzzles(None));
        session.learn.go_on();
        session.settings.muted ^= true;
        session.close();
    }
}

#[test]
fn the_folder_of_63736a5_opens_whole_for_both_its_players() {
    let home = copy_of(&released_home("63736a5"));
    let mut session = open(Some(&home));
    let figures = |session: &mut Session, kind: GameKind| {
        session.set_game(kind);
        session.listed_games();
        session.until(|session| session.learn.background_reviews.waiting(kind) == 0);
        let (learnt, rated) = (session.learn.achievements(), session.play.career().strength.games());
        [rated, learnt.lessons.len(), learnt.solver.strength.games(), session.learn.cards().count()]
    };
    assert_eq!(session.player_list.as_ref().unwrap().title(), Some("Tobias"));
    assert_eq!(session.moves().join(" "), "d5 e5 b5-d5 e7-e5 e4-e6 c3-c5 c6-c4 e3-c3");
    assert_eq!([Konane, Checkers].map(|kind| figures(&mut session, kind)), [[1, 1, 0, 0], [1, 0, 0, 6]]);

    session.play_as("Maren");
    assert_eq!(session.moves().join(" "), "11-16 21-17 7-11 17-14 10x17 22x13 16-20");
    assert!(session.study.game.is_edited() && session.study.game.record().to_string().contains("{keep this note}"));
    assert_eq!([Konane, Checkers].map(|kind| figures(&mut session, kind)), [[2, 0, 0, 4], [2, 1, 2, 3]]);
    assert!(session.notices.all().iter().all(|notice| !notice.is_warning));
}
