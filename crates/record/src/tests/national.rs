//! The national games and house rules: how they are written, and how a file shows which it holds.

use rand::SeedableRng;
use rules::{National, Position, Rules, Side, Stop};

use super::sites::{random_game, written};
use super::*;
use crate::link::{Code, GameLink};
use crate::{GameResult, Pasted, PositionIndex, ReadError, Removed, Sought};

const RUSSIAN: Rules = Rules::National(National::Russian);
const BRAZILIAN: Rules = Rules::National(National::Brazilian);
const INTERNATIONAL: Rules = Rules::National(National::International);
const WHITE_WON: GameResult = GameResult::Win(Side::Pale);
/// Its last move is a man's capture backwards.
const RUSSIAN_OR_BRAZILIAN: &str = "[Event \"a\"]\n1. c3-d4 b6-a5 2. d4-c5 d6:b4 3. a3:c5 f6-g5 4. b2-a3 c7-d6 \
    5. g3-h4 d6:b4 6. h4:f6 e7:g5 7. a3:c5 g5-h4 8. c5-b6 a5:c7 *\n";

fn played_out(rules: Rules, seed: u64) -> Record {
    random_game(Position::start(rules), 200, &mut StdRng::seed_from_u64(seed))
}

/// The moves alone, a game a line.
fn untagged(rules: Rules, count: u64) -> String {
    let moves = |seed| written(&played_out(rules, seed), |cell| rules.game().cell_name(cell), false, " ");
    (0..count).map(|seed| format!("[Event \"{seed}\"]\n{}*\n", moves(seed))).collect()
}

fn read_by(text: &str, rules: Rules) -> Collection {
    Collection::read_by(text.into(), Some(rules), &Stop::new(), |_| {}, |_, _| {}).unwrap()
}

#[test]
fn games_under_all_rules_read_back_from_pdn_and_from_links() {
    for (rules, seed) in Rules::all_draughts().zip(0..) {
        let played = played_out(rules, seed);
        let for_checkerboard = record(&played.for_checkerboard());
        assert_eq!([&record(&played.to_string()), &for_checkerboard], [&played; 2], "{played}");
        let code = Code::alone_in(&GameLink::of(&played).seal().link(None)).unwrap().unwrap();
        assert_eq!(GameLink::open(&code).unwrap().to_record(), played);
        let middle = GameLink::of_position(*played.position(played.main_line().nth(9).unwrap()));
        assert_eq!(GameLink::open(&middle.seal()), Ok(middle));
    }
}

#[test]
fn a_capture_by_its_other_route_is_the_same_move_in_a_record_and_a_link() {
    let start = Position::parse(INTERNATIONAL, "W:W38,50:B22,23,32,33,1").unwrap();
    let ([usual], routes) = (&start.legal_moves()[..], start.routes()) else { panic!() };
    let mut game = Record::new(start);
    let ends = Vec::from_iter(routes.iter().map(|route| game.add(NodeId::ROOT, *route).unwrap()));
    assert_eq!((&ends[..], game.played(ends[0])), (&[ends[0]; 2][..], Some(*usual)));
}

#[test]
fn white_moves_first_and_its_points_come_first() {
    let read = record("[GameType \"20,W,10,10,N2,0\"][White \"A\"][Black \"B\"] 32-28 19-23 (18-23) 28x19 1-0");
    assert_eq!((read.result(), read.title_parts(), read.move_number(read.end())), (WHITE_WON, vec!["A", "B"], 2));
    assert!(read.to_string().contains("[Result \"2-0\"]\n[GameType \"20\"]\n"), "{read}");
    assert_eq!(body(&read), "1. 32-28 19-23 (1... 18-23) 2. 28x19 *");
    assert_eq!(record("[GameType \"20\"] 32-28 1/2-1/2").result_text(), "1-1");

    let read = record("[Variant \"Russian\"][P2 \"B\"][FEN \"B:Wc3,a1:Bd4,h8\"] d4xb2 a1xc3 Black wins");
    assert_eq!((read.result_text().as_str(), read.player(Side::Dark)), ("0-1", Some("B")));
    assert_eq!(body(&read), "1... d4:b2 2. a1:c3 {Black wins} *");
}

#[test]
fn tags_may_be_in_italian() {
    let read = record("[Bianco \"A\"][Nero \"B\"][Risultato \"1-0\"] 1. 21-17 12-15 2. 23-19 11-14 3. 19x12 8x15");
    assert_eq!((read.rules(), read.result()), (Rules::National(National::Italian), WHITE_WON));
    assert_eq!(read.tags().collect::<Vec<_>>(), [("White", "A"), ("Black", "B")]);
}

#[test]
fn pool_with_white_first_is_turned_round() {
    let read = record("[GameType \"23,W,8,8,A0,0\"][White \"A\"][Black \"B\"] 1. c3-d4 f6-e5 1-0");
    assert_eq!((read.rules(), line(&read).as_str()), (Rules::National(National::Pool), "11-15 22-18"));
    assert_eq!((read.player(Side::Dark), read.result()), (Some("A"), GameResult::Win(Side::Dark)));
}

#[test]
fn house_rules_have_their_tag_and_in_giveaway_the_side_with_no_move_wins() {
    let read = record("[HouseRules \"Giveaway; flying kings\"][FEN \"B:W18:BK4\"] 4x25");
    assert!(
        read.to_string().starts_with("[Result \"0-1\"]\n[GameType \"21\"]\n[HouseRules \"flying-kings, giveaway\"]")
    );
}

#[test]
fn a_file_with_no_game_type_is_read_by_the_rules_that_it_fits() {
    for rules in National::ALL.map(Rules::National).into_iter().chain([Rules::Checkers]) {
        // A slip in one game, and a game that names other rules, do not hide them.
        let text = format!("[GameType \"21\"] 11-15 *\n{}", untagged(rules, 8).replacen(" *", " 1-32 *", 1));
        let all = games(&text);
        assert_eq!(all[0].record.as_ref().map(Record::rules), Some(Rules::Checkers));
        assert!(all[1].is_faulty() && all[2].record.as_ref().is_some_and(|read| read.rules() == rules), "{rules:?}");
        assert_eq!(line(all[8].record.as_ref().unwrap()), line(&played_out(rules, 7)));
    }
    assert_eq!(record("32-28 19-23").rules(), INTERNATIONAL);
    assert_eq!(record("[Variant \"Standard\"][FEN \"W:W41,18:B5,K47\"]").rules(), INTERNATIONAL);
}

#[test]
fn american_is_preferred_and_a_slip_in_it_is_not_another_game() {
    assert_eq!(record("1. c3-d4 f6-e5 2. d4:f6 g7:e5").rules(), Rules::Checkers);
    for slip in ["[FEN \"B:WK32:BK1\"] 1-10", "[FEN \"W:W18:B5\"] 18-13", "[FEN \"B:W45:B5\"]"] {
        assert!(game(slip).is_faulty(), "{slip}");
    }
}

#[test]
fn where_several_rules_fit_the_choice_is_asked_for_and_then_kept() {
    let text = RUSSIAN_OR_BRAZILIAN.repeat(2);
    let asked = text.parse::<Collection>();
    assert!(matches!(&asked, Err(ReadError::RulesUnclear(rules)) if *rules == [RUSSIAN, BRAZILIAN]), "{asked:?}");
    let games = read_by(&text, BRAZILIAN);
    let saved = games.with_game(0, &games.record(0).unwrap()).unwrap();
    assert_eq!((saved.record(1).unwrap().rules(), saved.summary(1).unwrap().plies), (BRAZILIAN, 16));
    let (restored, _) = Removed::of(&games, 0).unwrap().put_back(Some(&games.without(0).unwrap())).unwrap();
    assert_eq!((restored.to_bytes(), restored.untagged_rules()), (text.into_bytes(), BRAZILIAN));
}

#[test]
fn the_game_that_shows_a_files_rules_can_be_deleted_and_put_back() {
    let text = format!("[Event \"short\"] 1. c3-d4 1-0\n{}", untagged(Rules::National(National::Czech), 1));
    let games: Collection = text.parse().unwrap();
    let rest = Collection::read_without_asking(&games.without(1).unwrap().to_bytes(), None).unwrap();
    assert_eq!(rest.untagged_rules(), Rules::Checkers);
    assert_eq!(all_games(&Removed::of(&games, 1).unwrap().put_back(Some(&rest)).unwrap().0), all_games(&games));
}

#[test]
fn a_pasted_position_takes_the_rules_in_play_or_the_board_that_it_needs() {
    for (text, playing, rules) in [("W:Wc3,Ke1:Bb8", RUSSIAN, RUSSIAN), ("W:W31-50:B1-20", RUSSIAN, INTERNATIONAL)] {
        assert!(
            matches!(Pasted::read(text, playing), Ok(Pasted::Position { position, .. }) if position.rules() == rules)
        );
    }
}

#[test]
fn the_index_keeps_games_under_different_rules_apart() {
    let games: Collection = "[GameType \"25\"] c3-d4 1-0 [GameType \"26\"] c3-b4 *".parse().unwrap();
    let (index, start) = (PositionIndex::of_collection(&games, &Stop::new()).unwrap(), Position::start(RUSSIAN));
    let [(played, tally)] = index.continuations(&start)[..] else { panic!() };
    assert_eq!((played.to_string().as_str(), tally.results()), ("c3-d4", [0, 0, 1]));
    assert_eq!(index.games_with(Sought::position(Position::start(BRAZILIAN))), [1]);
}

#[test]
fn checkerboard_gets_numbers_for_letters() {
    let written = record("[GameType \"25\"][FEN \"W:WKa1:Bd4,b8\"] a1:h8").for_checkerboard();
    assert!(written.ends_with("[FEN \"W:WK29:B18,1\"]\n\n1. 29x4 *\n"), "{written}");
}
