use rules::{BoardSize, GameKind, History, Outcome, Position, Rules, Side, Stop};

use crate::ladder::measurements;
use crate::{Engine, Level, Limits, Opponent, Rung, nodes_on_board};
use testing::{game, konane_rules, position};

#[test]
fn every_step_was_measured_and_is_neither_a_wall_nor_flat() {
    for game in GameKind::MAIN.iter().copied() {
        let rungs: Vec<Rung> = Rung::all(game).collect();
        assert!(rungs.len() >= 14 && measurements(game).count() == rungs.len() - 1);
        for [wins, draws, losses] in measurements(game) {
            let games = wins + draws + losses;
            assert!(games >= 400 && (116 * games..=156 * games).contains(&(100 * (2 * wins + draws))), "{game}");
        }
        assert!(rungs.is_sorted_by(|lower, higher| lower.rating() < higher.rating()));
        let landmarks = Level::ALL.map(|level| Rung::of(game, Opponent::Level(level)).unwrap());
        assert!(landmarks.is_sorted() && landmarks[0].below().is_some() && landmarks[3].above().is_some());
    }
}

#[test]
fn every_rung_has_a_name_of_its_own() {
    for game in GameKind::MAIN.iter().copied() {
        let names: Vec<String> = Rung::all(game).map(|rung| rung.to_string()).collect();
        assert!(
            names
                .iter()
                .all(|name| !name.starts_with("Rung") && names.iter().filter(|other| *other == name).count() == 1)
        );
        assert_eq!([&names[0], &names[2], &names[names.len() - 1]], ["Playful", "Easy-going", "Masterly"]);
    }
}

/// If this fails, a rung plays differently on this machine, or has changed and must be measured again.
#[test]
fn a_seed_gives_the_games_that_it_gave_when_the_ladder_was_measured() {
    let mut engine = Engine::new();
    let prints = [Rules::Checkers, konane_rules(8, 8)].map(|rules| {
        let mut print = crc32fast::Hasher::new();
        for rung in Rung::all(rules.game()) {
            let mut game = History::new(Position::start(rules));
            for _ in 0..20 {
                let report =
                    engine.choose_within(&game, rung.opponent(), 5, Limits::NONE.nodes(5_000), &Stop::new(), |_| {});
                game.play(report.lines[0].moves[0]).unwrap();
            }
            print.update(game.position().to_string().as_bytes());
        }
        print.finalize()
    });
    assert_eq!(prints, [1_253_056_452, 16_133_184]);
}

#[test]
fn a_budget_stands_up_to_8x8_and_keeps_the_rungs_in_order_on_every_board() {
    for size in BoardSize::SIDES.map(|side| konane_rules(side.into(), side.into()).size()) {
        let budgets = [1_000, 1_750, 200_000].map(|nodes| nodes_on_board(nodes, size));
        assert!(budgets.is_sorted_by(|less, more| less < more) && budgets[0] >= 1_000, "{size}");
        assert_eq!(budgets == [1_000, 1_750, 200_000], size.width() <= 8, "{size}");
        assert_eq!(budgets[2] < 200_000, size.width() > 10, "{size}");
    }
}

#[test]
fn a_plain_jump_is_learnt_before_a_shot() {
    // 14-18 steps into a jump. 9-14 lets Pale give a man, by 21-17, and take two.
    let traps = [(game("B:W23,K32:B4,14", ""), "14-18"), (game("B:W21,25,30:B9,15,4", ""), "9-14")];
    let mut engine = Engine::new();
    let last_to_fall = traps.map(|(game, blunder)| {
        Rung::all(GameKind::Checkers)
            .take_while(|rung| rung.opponent() != Opponent::Level(Level::Keen))
            .filter(|rung| {
                (0..40).any(|seed| {
                    engine.choose(&game, rung.opponent(), seed, &Stop::new()).unwrap().moves[0].to_string() == blunder
                })
            })
            .last()
    });
    assert!(last_to_fall[0] > Rung::of(GameKind::Checkers, Opponent::Level(Level::EasyGoing)), "{last_to_fall:?}");
    assert!(last_to_fall[0] < last_to_fall[1], "{last_to_fall:?}");
}

#[test]
fn every_rung_finishes_when_it_is_three_pieces_up() {
    let mut engine = Engine::new();
    let fens = ["W:WK29,K30,K31,K32:BK1", "W:WK21,K29,K30,31,32:BK1,K5", "W:WK21,K22,K29,K30,K31,32:BK1,K5,K2"];
    for (rung, fen) in Rung::all(GameKind::Checkers).zip(fens.into_iter().cycle()) {
        let mut game = History::new(position(fen));
        while game.outcome().is_none() && game.moves().len() < 100 {
            let mover =
                if game.position().turn() == Side::Pale { rung.opponent() } else { Opponent::Level(Level::Keen) };
            game.play(engine.choose(&game, mover, 1, &Stop::new()).unwrap().moves[0]).unwrap();
        }
        assert_eq!(game.outcome().and_then(Outcome::winner), Some(Side::Pale), "{rung} in {fen}");
    }
}
