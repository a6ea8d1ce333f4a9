//! What the engine calls proved must hold in the game as it stands, with its repetitions and its 40-move count.

use std::sync::Arc;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rules::checkers::{self, Checkers};
use rules::game::Game;
use rules::position::Convertible;
use rules::{History, Piece, Position, Rules, Setup, Side, Stop};
use testing::{game, position};

use crate::network::NetworkInputs;
use crate::search::{Breadth, Budget, Root, SearchOptions, Searchable, Searcher, TranspositionTable};
use crate::{Engine, Level, Limits, Line, Opponent, Verdict};

const FULL_STRENGTH: Opponent = Opponent::FullStrength { think: Duration::MAX };
/// The longest claim that plain search is asked to check.
const MOST_PLIES: u16 = 7;

/// Plain search, with no table of any kind. `run` has the positions since the last move that cannot be taken back.
fn can_force_a_win(winner: Side, run: &[checkers::Position], plies: u16) -> bool {
    let now = run[run.len() - 1];
    if !Checkers.has_move(&now) {
        return now.turn != winner;
    }
    if plies == 0
        || run.len() > rules::Laws::AMERICAN.draws.quiet_plies()
        || run.iter().filter(|earlier| **earlier == now).count() >= 3
    {
        return false;
    }
    let mut outcomes = Checkers.moves(&now).into_iter().map(|step| {
        let kept = if Checkers.is_reversible(&now, step) { run } else { &[] };
        can_force_a_win(winner, &[kept, &[now.play(step)]].concat(), plies - 1)
    });
    if now.turn == winner { outcomes.any(|wins| wins) } else { outcomes.all(|wins| wins) }
}

fn is_won(game: &History, winner: Side, plies: u16) -> bool {
    let run = game.repeatable().iter().chain([game.position()]).map(|position| Checkers.adopt(position).unwrap());
    can_force_a_win(winner, &run.collect::<Vec<_>>(), plies)
}

/// Whether the line's verdict holds, as far as plain search can tell.
fn holds(game: &History, line: &Line) -> bool {
    let (mover, mut after) = (game.position().turn(), game.clone());
    after.play(line.moves[0]).unwrap();
    match line.score.verdict() {
        Verdict::Win { plies: Some(plies @ ..=MOST_PLIES) } => is_won(&after, mover, plies - 1),
        Verdict::Loss { plies: Some(plies @ ..=MOST_PLIES) } => is_won(&after, !mover, plies - 1),
        Verdict::Draw => Side::BOTH.iter().all(|side| !is_won(&after, *side, 3)),
        _ => true,
    }
}

/// Two kings against one, or one against one, near to a win that no capture starts.
fn short_win(engine: &mut Engine, rng: &mut impl RngExt) -> Position {
    loop {
        let cells = (1..=32).filter_map(checkers::cell_of).sample(rng, 3);
        let pieces = cells.into_iter().zip([Side::Dark, Side::Pale, Side::Dark].map(Piece::king));
        let (pieces, turn) = (pieces.take(rng.random_range(2..=3)).collect(), *Side::BOTH.choose(rng).unwrap());
        let position = Setup { rules: Rules::Checkers, turn, pieces }.check().unwrap();
        let verdict =
            engine.search(&History::new(position), Limits::NONE.depth(1), &Stop::new(), |_| {}).lines[0].score;
        if let Verdict::Win { plies: Some(4..=MOST_PLIES) } | Verdict::Loss { plies: Some(4..=MOST_PLIES) } =
            verdict.verdict()
        {
            return position;
        }
    }
}

/// A game of so many kings' steps that ends here, undrawn. It is made backwards, and is fond of repeating itself.
fn shuffle_to(end: Position, plies: usize, rng: &mut impl RngExt) -> Option<History> {
    let mut run = vec![Checkers.adopt(&end)?];
    while run.len() <= plies {
        let back = run.last()?.passed();
        let visits = |earlier: &checkers::Position| run.iter().filter(|later| *later == earlier).count();
        let steps = Checkers.moves(&back).into_iter().filter(|step| Checkers.is_reversible(&back, *step));
        let earlier = steps.map(|step| back.play(step).passed()).filter(|p| p.jumpers() == 0 && visits(p) < 2);
        let retraces = |earlier: &checkers::Position| run.iter().any(|later| later.mover == earlier.mover);
        let chosen = *earlier.collect::<Vec<_>>().choose_weighted(rng, |p| 1 + 20 * u32::from(retraces(p))).ok()?;
        run.push(chosen);
    }
    let mut game = History::new(Checkers.publish(&run.pop()?));
    for next in run.iter().rev().map(|next| Checkers.publish(next)) {
        let now = *game.position();
        game.play(now.legal_moves().into_iter().find(|step| now.play(step) == Some(next))?).ok()?;
    }
    Some(game)
}

/// Half have a short past full of repetitions, and half are within a few plies of the 40-move rule.
fn shuffled_games(count: usize) -> Vec<History> {
    let (mut engine, mut rng) = (Engine::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut games = Vec::new();
    while games.len() < count {
        let plies = if games.len() % 2 == 0 { rng.random_range(6..12) } else { rng.random_range(73..80) };
        let end = short_win(&mut engine, &mut rng);
        games.extend((0..20).find_map(|_| shuffle_to(end, plies, &mut rng)));
    }
    games
}

/// Has `lines_of` think about each game's last position, first with no past and then with its own.
fn check_with_and_without_a_past(mut lines_of: impl FnMut(&History) -> Vec<Line>) {
    let (mut spoilt, mut proved) = ([0, 0], 0);
    for (game, kind) in shuffled_games(300).iter().zip([0, 1].into_iter().cycle()) {
        spoilt[kind] += usize::from(lines_of(&History::new(*game.position())).iter().any(|line| !holds(game, line)));
        for line in lines_of(game) {
            assert!(holds(game, &line), "{line:?} after {:?} from {}", game.moves(), game.start());
            proved += usize::from(matches!(line.score.verdict(), Verdict::Win { .. } | Verdict::Loss { .. }));
        }
    }
    assert!(spoilt.iter().all(|games| *games >= 10) && proved >= 100, "{spoilt:?} spoilt, {proved} proved");
}

#[test]
fn a_proof_from_the_endgame_tables_holds_in_the_game() {
    let (mut engine, limits, stop) = (Engine::new(), Limits::NONE.depth(6), Stop::new());
    check_with_and_without_a_past(|game| {
        let mut lines = engine.analyse(game, limits, &stop, |_| {}).lines;
        lines.extend(engine.search(game, limits, &stop, |_| {}).lines);
        lines.extend(engine.choose_within(game, FULL_STRENGTH, 0, limits, &stop, |_| {}).lines);
        lines
    });
}

#[test]
fn a_proof_from_the_transposition_table_holds_in_the_game() {
    let mut searcher = Searcher::new(Checkers, Checkers.network(), Arc::new(TranspositionTable::with_kilobytes(256)));
    searcher.options = SearchOptions { uses_transpositions: true, ..SearchOptions::PLAIN };
    check_with_and_without_a_past(|game| {
        let (root, budget) = (Root::at_end_of(&Checkers, game).unwrap(), &mut Budget::new(Limits::NONE, &Stop::new()));
        searcher.search(&root, Breadth::All, Some(7), budget, &mut |_| {}).report(&Checkers, &root.position).lines
    });
}

#[test]
fn a_win_that_repetitions_leave_open_is_still_played_out() {
    let (mut engine, mut played) = (Engine::new(), 0);
    for mut game in shuffled_games(200).into_iter().step_by(2) {
        let Some(winner) = Side::BOTH.into_iter().find(|side| is_won(&game, *side, MOST_PLIES)) else { continue };
        while game.outcome().is_none() {
            let report = engine.choose_within(&game, FULL_STRENGTH, 0, Limits::NONE.depth(14), &Stop::new(), |_| {});
            game.play(report.lines[0].moves[0]).unwrap();
        }
        assert_eq!(game.outcome().unwrap().winner(), Some(winner), "{:?} from {}", game.moves(), game.start());
        played += 1;
    }
    assert!(played >= 50, "{played}");
}

#[test]
fn a_move_that_allows_a_third_repetition_is_no_win() {
    let (mut engine, stop) = (Engine::new(), Stop::new());
    let game = game("B:WK3:BK15", "15-19 3-7 19-15 7-3 15-19 3-7");
    assert!(!engine.is_dead_draw(&History::new(*game.position()), &stop));
    let lines = engine.analyse(&game, Limits::NONE.depth(12), &stop, |_| {}).lines;
    let repeats = lines.iter().find(|line| line.moves[0].to_string() == "19-15").unwrap();
    assert_eq!(
        (repeats.score.verdict(), format!("{:?}", repeats.moves)),
        (Verdict::Estimate(0), "[19-15, 7-3]".into())
    );
    let sharp = engine.choose(&game, Opponent::Level(Level::Sharp), 0, &stop).unwrap();
    assert!(holds(&game, &sharp) && !matches!(sharp.score.verdict(), Verdict::Win { .. }), "{sharp:?}");
    assert!(engine.is_dead_draw(&game, &stop));
}

#[test]
fn a_table_win_that_may_come_too_late_is_told_from_an_estimate() {
    let (mut engine, mut rng) = (Engine::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut score = |game: &History| engine.search(game, Limits::NONE.depth(2), &Stop::new(), |_| {}).lines[0].score;
    let far_off = position("W:WK29,K30:BK1");
    let late = score(&(0..1_000).find_map(|_| shuffle_to(far_off, 70, &mut rng)).unwrap());
    assert!(!late.is_proved() && late.is_decided());
    assert_eq!(late.verdict(), Verdict::TableWin);
    assert_eq!((-late).verdict(), Verdict::TableLoss);
    assert!(score(&History::new(far_off)).is_proved());
    let far_ahead = score(&game("B:W21,22,23:B1,2,3,4,5,6,7,8,9,10,11,12", ""));
    assert!(matches!(far_ahead.verdict(), Verdict::Estimate(_)));
}
