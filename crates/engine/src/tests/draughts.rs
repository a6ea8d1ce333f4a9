//! The national games and house rules.

use rules::{GameKind, History, HouseRules, National, Position, Rules, Side, Stop};

use crate::{Engine, Level, Limits, Opponent, Rung, Verdict};
use testing::random_game;

fn house(names: &str) -> Rules {
    Rules::House(names.parse::<HouseRules>().unwrap())
}

/// Whether the side to move can end the game in its own favour within so many plies, or else must lose it.
fn result(position: &Position, plies: u8) -> Option<bool> {
    let moves = position.legal_moves();
    if moves.is_empty() {
        return Some(position.rules().laws().unwrap().is_giveaway);
    }
    let after = Vec::from_iter(moves.iter().map(|step| result(&position.play(step).unwrap(), plies.checked_sub(1)?)));
    if after.contains(&Some(false)) { Some(true) } else { after.iter().all(Option::is_some).then_some(false) }
}

#[test]
fn what_every_line_proves_the_search_finds_under_any_rules() {
    let (mut engine, mut proved) = (Engine::new(), 0);
    for rules in Rules::all_draughts() {
        for position in random_game(rules, 28).iter().rev().take(4) {
            let Some(wins) = result(position, 3) else { continue };
            let verdict = engine.solve(position, Limits::NONE.nodes(50_000), &Stop::new()).unwrap().score.verdict();
            assert_eq!(matches!(verdict, Verdict::Win { .. }), wins, "{rules:?} {position}");
            proved += 1;
        }
    }
    assert!(proved > 30, "{proved}");
}

#[test]
fn an_optional_capture_is_seen_past_the_horizon() {
    // 15-19 walks into a jump that White need not make, and would.
    let game = History::new(Position::parse(house("optional-captures"), "B:W24,28,32:B1,2,15").unwrap());
    let lines = Engine::new().analyse(&game, Limits::NONE.depth(1), &Stop::new(), |_| {}).lines;
    let worst = lines.last().unwrap();
    assert!(worst.moves[0].to_string() == "15-19" && worst.score.value() < lines[0].score.value() - 50, "{lines:?}");
}

#[test]
fn a_high_rung_beats_a_low_one_under_any_rules() {
    let mut engine = Engine::new();
    // In giveaway with optional captures, nobody has to take what is given.
    let can_be_won = |rules: &Rules| rules.laws().is_some_and(|laws| laws.must_capture || !laws.is_giveaway);
    for rules in Rules::all_draughts().filter(can_be_won) {
        let (mut game, strong) = (History::new(Position::start(rules)), Rung::highest(rules.game()).opponent());
        while game.outcome().is_none() {
            let opponent =
                if game.position().turn() == Side::Dark { strong } else { Opponent::Level(Level::EasyGoing) };
            let report = engine.choose_within(&game, opponent, 1, Limits::NONE.nodes(3_000), &Stop::new(), |_| {});
            game.play(report.lines[0].moves[0]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(Side::Dark), "{rules:?}");
    }
}

#[test]
fn every_national_ladder_was_measured_and_rises() {
    for game in National::ALL.map(GameKind::National) {
        assert_eq!(crate::ladder::measurements(game).count(), Rung::all(game).count() - 1);
        assert!(Rung::all(game).is_sorted_by(|lower, higher| lower.rating() < higher.rating()), "{game}");
    }
}
