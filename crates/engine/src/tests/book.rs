use std::collections::HashSet;
use std::time::Duration;

use rules::mirror::Mirror;
use rules::{Ballot, GameKind, History, Position, Rules, Stop};

use crate::book::{Book, book_moves, book_score};
use crate::konane::{has_proved_move, proved_score, proved_wins};
use crate::{Engine, Level, Limits, Opponent, Score, Verdict};
use testing::{game, konane_rules, position};

/// The positions that book moves lead through, with mirror images counted once.
fn reached(mut waiting: Vec<Position>) -> usize {
    let mut seen = HashSet::new();
    while let Some(position) = waiting.pop() {
        let moves = book_moves(&position);
        if !moves.is_empty() && seen.insert(Book::image(&position)) {
            assert!(moves.is_sorted_by(|better, worse| better.value >= worse.value), "{position}");
            waiting.extend(moves.iter().map(|found| position.play(&found.step).unwrap()));
        }
    }
    seen.len()
}

fn main_line(start: Position) -> impl Iterator<Item = Position> {
    std::iter::successors(Some(start), |position| position.play(&book_moves(position).first()?.step)).skip(1)
}

#[test]
fn the_books_are_large_enough_and_small_on_disk() {
    let ballots = Ballot::all().into_iter().map(|ballot| *ballot.history().position());
    assert!(reached(ballots.chain([Position::start(Rules::Checkers)]).collect()) >= 20_000);
    assert!(reached(vec![Position::start(konane_rules(8, 8))]) >= 2_000);
    assert!(GameKind::ALL.iter().map(|game| Book::shipped(*game).to_bytes().len()).sum::<usize>() < 4_000_000);
}

#[test]
fn every_ballot_is_covered_for_eight_plies() {
    for ballot in Ballot::all() {
        assert_eq!(main_line(*ballot.history().position()).take(8).count(), 8, "{ballot}");
    }
}

#[test]
fn mirror_images_have_the_same_book() {
    let values = |moves| {
        let mut played = History::new(Position::start(konane_rules(8, 8)));
        str::split(moves, ' ').for_each(|text| played.play_text(text).unwrap());
        book_moves(played.position()).iter().map(|found| found.value).collect::<Vec<_>>()
    };
    assert!(!values("d5 d4").is_empty());
    for image in ["d5 e5", "e4 d4", "e4 e5"] {
        assert_eq!(values(image), values("d5 d4"), "{image}");
    }
}

#[test]
fn other_boards_and_endings_are_out_of_book() {
    assert_eq!(book_moves(&Position::start(konane_rules(6, 6))), []);
    assert_eq!(book_moves(game("B:WK32:BK1,K2", "").position()), []);
}

#[test]
fn only_full_strength_plays_from_the_book_and_it_varies() {
    let (mut engine, start) = (Engine::new(), History::new(Position::start(Rules::Checkers)));
    let full_strength = Opponent::FullStrength { think: Duration::from_secs(60) };
    let mut think = |uses_book, opponent, seed| {
        engine.set_uses_book(uses_book);
        engine.choose_within(&start, opponent, seed, Limits::NONE.nodes(500), &Stop::new(), |_| {})
    };
    assert!(think(false, full_strength, 0).nodes > 0);
    assert!(think(true, Opponent::Level(Level::Sharp), 0).nodes > 0);
    let mut chosen = HashSet::new();
    for report in (0..20).map(|seed| think(true, full_strength, seed)) {
        let step = report.lines[0].moves[0];
        assert!(report.nodes == 0 && book_moves(start.position()).iter().any(|found| found.step == step));
        chosen.insert(step);
    }
    assert!(chosen.len() > 1);
}

#[test]
fn a_book_reads_back_and_a_cut_one_is_refused() {
    let book = Book::shipped(GameKind::Konane);
    let bytes = book.to_bytes();
    assert_eq!(Book::read(&bytes).as_ref(), Some(book));
    assert_eq!(Book::read(&bytes[..bytes.len() - 1]), None);
    assert_eq!(Book::read(&bytes[1..]), None);
}

#[test]
fn the_91_eleven_man_ballots_that_lose_a_piece_at_once_are_not_played() {
    use rules::eleven_man_ballots;

    use crate::checkers::playable_eleven_man_ballots;
    let playable = playable_eleven_man_ballots();
    assert_eq!(playable.len(), 2_500 - 91);
    // 9-14 21-17 leaves 14x21 with no recapture.
    let gives_a_man = |ballot: &History| ballot.position().parse_move("14x21").is_ok();
    assert!(eleven_man_ballots().iter().any(gives_a_man) && !playable.iter().any(gives_a_man));
}

#[test]
fn a_proved_opening_is_played_and_shown_in_every_mirror() {
    let (mut engine, stop, limits) = (Engine::new(), Stop::new(), Limits::NONE.nodes(2_000));
    let (win, loss) = (Verdict::Win { plies: None }, Verdict::Loss { plies: None });
    let proved = position(testing::PROVED_LOST);
    assert_eq!(engine.solve(&proved, limits, &stop).map(|solution| solution.score.verdict()), Some(loss));
    engine.set_uses_book(true);
    for lost in Mirror::all_for(proved.rules()).map(|mirror| mirror.position(&proved)) {
        let lines = engine.analyse(&History::new(lost), limits, &stop, |_| {}).lines;
        assert!(lines.len() == lost.legal_moves().len() && lines.iter().all(|line| line.score.verdict() == loss));
        for crate::Line { moves, .. } in lines {
            assert_eq!(book_score(&lost, moves[0]).map(Score::verdict), Some(loss));
            let won = History::new(lost.play(&moves[0]).unwrap());
            let solved = engine.solve(won.position(), limits, &stop).unwrap().best.unwrap();
            assert!([moves[1], solved].iter().all(|reply| proved_wins(won.position()).contains(reply)));
            let played = engine.choose(&won, Opponent::USUAL_FULL_STRENGTH, 1, &stop).unwrap();
            let best = engine.search(&won, limits, &stop, |_| {}).lines.remove(0);
            for line in [played, best] {
                assert!(line.score.verdict() == win && proved_wins(won.position()).contains(&line.moves[0]));
            }
        }
    }
}

#[test]
fn the_quick_test_for_a_proved_move_agrees_with_the_moves() {
    let children = |at: &Position| Vec::from_iter(at.legal_moves().iter().map(|step| at.play(step).unwrap()));
    let (mut level, mut answers) = (vec![Position::start(konane_rules(8, 8))], [0; 2]);
    for _ in 0..8 {
        for position in &level {
            let has_one = position.legal_moves().into_iter().any(|step| proved_score(position, step).is_some());
            assert_eq!(has_proved_move(position), has_one, "{position}");
            answers[usize::from(has_one)] += 1;
        }
        level = level.iter().flat_map(children).collect();
    }
    assert!(answers[0] > 100 && answers[1] > 0, "{answers:?}");
}
