use engine::book::Book;
use engine::network::{Evaluator, Network, NetworkInputs};
use engine::score::expected_points;
use engine::{Tables, network_shape};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rules::game::Game;
use rules::{GameKind, Position, Rules, with_searchable};

use super::book::{self, BookBuilder};
use super::games_file::{GamesFile, Starts};
use super::samples::{SampleError, Samples};
use super::self_play::{self, SelfPlayOptions};
use super::trainer::{self, Schedule, Weights};

fn games(rules: Rules, games: usize, seed: u64) -> GamesFile {
    self_play::play(
        &SelfPlayOptions { rules, starts: Starts::Usual, games, nodes_per_move: 60, seed, network: None },
        &Tables::in_memory(),
        || {},
    )
}

fn add(samples: &mut Samples, file: &GamesFile) -> Result<(), SampleError> {
    samples.add(file, &mut Xoshiro256PlusPlus::seed_from_u64(0))
}

fn bytes(file: &GamesFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.write(&mut bytes).unwrap();
    bytes
}

#[test]
fn self_play_follows_its_seed_and_its_file_reads_back() {
    for rules in GameKind::MAIN.iter().map(|game| game.standard_rules()) {
        let written = bytes(&games(rules, 5, 1));
        assert_eq!(written, bytes(&games(rules, 5, 1)));
        assert_ne!(written, bytes(&games(rules, 5, 2)));
        assert_eq!(bytes(&GamesFile::read(&written).unwrap()), written);
        assert!(GamesFile::read(&written[..written.len() - 2]).is_none());
    }
}

#[test]
fn games_that_do_not_fit_are_refused() {
    let (mut samples, mut file) = (Samples::new(network_shape(Rules::Checkers)), games(Rules::Checkers, 1, 0));
    assert_eq!(add(&mut samples, &file), Ok(()));
    assert_eq!(add(&mut samples, &games(GameKind::Konane.standard_rules(), 1, 0)), Err(SampleError::OtherGame));
    file.games[0][0].played = Some(7);
    assert_eq!(add(&mut samples, &file), Err(SampleError::IllegalMove));
}

#[test]
fn training_lowers_the_error_and_the_engine_computes_the_same_network() {
    let mut samples = Samples::new(network_shape(Rules::Checkers));
    add(&mut samples, &games(Rules::Checkers, 40, 3)).unwrap();
    let (mut weights, mut errors) = (Weights::random(samples.shape, 0), Vec::new());
    trainer::train(&mut weights, &samples, &Schedule { epochs: 16, rate: 0.1, seed: 0 }, |epoch| {
        errors.push(epoch.training_error)
    });
    assert!(errors[15] < 0.75 * errors[0], "{errors:?}");

    let bytes = weights.into_file(samples.shape);
    let weights = Weights::from_file(samples.shape, &bytes).unwrap();
    fn compare<G: NetworkInputs>(game: &G, start: &G::Position, bytes: &[u8], weights: &Weights) {
        let mut samples = Samples::new(network_shape(Rules::Checkers));
        let ply = super::games_file::Ply { label: super::games_file::Label::Settled(0.5), played: Some(0) };
        add(&mut samples, &GamesFile { rules: game.rules(), starts: Starts::Usual, games: vec![vec![ply; 2]] })
            .unwrap();
        let mut evaluator = Evaluator::new(game, Network::from_file(G::SHAPE, bytes).unwrap());
        for (sample, position) in samples.samples.iter().zip([*start, game.play(start, Game::moves(game, start)[0])]) {
            let (in_floats, in_integers) =
                (weights.predict(&samples, sample), expected_points(evaluator.evaluate(game, &position)));
            assert!((in_floats - in_integers).abs() < 0.02, "{in_floats} and {in_integers}");
        }
    }
    with_searchable!(Position::start(Rules::Checkers), |game, start| compare(&game, &start, &bytes, &weights));
}

/// A small Kōnane book, taken on for at most so many rounds.
fn grown(book: Book, threads: usize, rounds: usize) -> Book {
    let (rules, threads) = (GameKind::Konane.standard_rules(), threads.try_into().unwrap());
    let played = Default::default();
    let mut builder = BookBuilder::new(book, book::BookOptions { rules, positions: 70, effort: 8, threads, played });
    _ = (0..rounds).all(|_| builder.grow());
    builder.book
}

#[test]
fn a_book_that_is_stopped_and_taken_up_again_is_the_same_book() {
    let (whole, begun) = (grown(Book::default(), 1, usize::MAX), grown(Book::default(), 2, 20));
    assert!(whole.entries.len() >= 70 && begun.entries.len() < whole.entries.len());
    assert_eq!(grown(Book::read(&begun.to_bytes()).unwrap(), 2, usize::MAX), whole);

    let mut position = Position::start(GameKind::Konane.standard_rules());
    let mut value = whole.moves(&position)[0].value;
    for _ in 0..book::SURE_PLIES {
        let best = whole.moves(&position)[0];
        assert_eq!(best.value, value, "values are backed up along the main line");
        (position, value) = (position.play(&best.step).unwrap(), -value);
    }
}

#[test]
fn a_book_grows_along_real_games_even_where_it_would_not_play_their_moves() {
    // 12-16 gives a man away.
    let game =
        rules::History::from_line(Position::start(Rules::Checkers), "11-15 23-19 8-11 22-17 12-16 19x12 4-8").unwrap();
    let mut played = book::PlayedMoves::default();
    played.add(&game);
    let known = |book: &Book| book::plies_in_book(book, &game);
    let options =
        book::BookOptions { rules: Rules::Checkers, positions: 700, effort: 4, threads: 1.try_into().unwrap(), played };
    let mut builder = BookBuilder::new(Book::default(), options);
    while known(&builder.book).is_some() && builder.grow() {}
    assert_eq!(known(&builder.book), None);
}
