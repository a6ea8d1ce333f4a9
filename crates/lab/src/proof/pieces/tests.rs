use std::num::NonZeroUsize;

use engine::network::{Network, NetworkInputs};
use engine::{Engine, Limits, Verdict};
use platform::asset;
use rules::{Position, Removal, Rules, Side, Stop};

use super::{GuideTrainer, PieceProver, Standing};
use crate::matches::Openings;
use crate::proof::{Flaw, Proof, SmallKonane, check, check_so_far};
use crate::trainer::Weights;

fn rules(size: &str) -> Rules {
    Rules::Konane { size: size.parse().unwrap(), removal: Removal::Centre }
}

fn claim(position: Position, winner: Side) -> Proof {
    Proof { position, winner, lost: Vec::new(), pieces: Vec::new() }
}

/// With the least memory, and pieces small enough for a small board to have some.
fn prover(proof: Proof, guide: &[u8], threads: usize) -> PieceProver {
    let guide = Network::from_file(SmallKonane::SHAPE, guide).unwrap();
    let mut prover = PieceProver::new(proof, guide, 0, NonZeroUsize::new(threads).unwrap()).unwrap();
    prover.shared.largest_piece = 7.0;
    prover
}

fn finish(prover: &mut PieceProver) -> Standing {
    let mut standings = (0..500).map(|_| prover.work(Limits::NONE).unwrap());
    standings.find(|standing| !matches!(standing, Standing::Open(_))).unwrap()
}

/// By the engine's own solver.
fn winner(engine: &mut Engine, position: &Position) -> Side {
    let verdict = engine.solve(position, Limits::NONE, &Stop::new()).unwrap().score.verdict();
    if matches!(verdict, Verdict::Win { .. }) { position.turn() } else { !position.turn() }
}

#[test]
fn a_true_claim_is_proved_and_a_false_one_is_not() {
    let (mut engine, guide) = (Engine::new(), asset!("konane.guide"));
    for (size, plies) in [("4x4", 0), ("5x4", 1), ("5x5", 0), ("5x5", 3), ("6x6", 15), ("8x8", 36), ("8x8", 37)] {
        for (position, threads) in Openings::Random(plies).deal(rules(size), 1).zip([1, 2]) {
            let winner = winner(&mut engine, &position);
            let [mut right, mut wrong] = [winner, !winner].map(|side| prover(claim(position, side), &guide, threads));
            assert_eq!([finish(&mut right), finish(&mut wrong)], [Standing::Proved, Standing::False], "{position}");
            assert_eq!(check(&right.proof), Ok(()), "{position}");
            assert_eq!(check_so_far(&wrong.proof), Ok(()), "{position}");
            assert!(matches!(check(&wrong.proof), Err(Flaw::Unanswered(_))), "{position}");
        }
    }
}

#[test]
fn a_proof_goes_on_from_its_file_and_all_its_pieces_are_lost() {
    let (mut proof, guide, mut runs) = (claim(Position::start(rules("6x6")), Side::Pale), asset!("konane.guide"), 0);
    while check(&proof).is_err() {
        let (mut prover, mut file) = (prover(proof, &guide, 1), Vec::new());
        prover.work(Limits::NONE.nodes(3_000 << runs)).unwrap();
        prover.proof.write_by_pieces(&mut file).unwrap();
        proof = Proof::read_by_pieces(&file).unwrap();
        assert_eq!(proof, prover.proof);
        assert_eq!(Proof::read(&file), None);
        *file.last_mut().unwrap() ^= 1;
        assert_eq!(Proof::read_by_pieces(&file), None);
        runs += 1;
    }
    assert!(runs > 1 && proof.pieces.len() > 100, "{runs} runs, {} pieces", proof.pieces.len());
    let mut engine = Engine::new();
    for piece in proof.positions(&proof.pieces).iter().step_by(20) {
        assert_eq!(winner(&mut engine, piece), Side::Pale, "{piece}");
    }
    let pieces = proof.pieces.iter().copied().step_by(2).collect();
    assert!(matches!(check_so_far(&Proof { pieces, ..proof }), Err(Flaw::Unanswered(_))));
}

#[test]
fn a_proof_larger_than_the_memory_is_finished() {
    let position = testing::position("bwb..w.w/wbw..bwb/bwb....w/wb.bw..b/b.b..wbw/wbwb.bwb/bw.w.wbw/wbwbwbwb b");
    let mut prover = prover(claim(position, Side::Pale), &asset!("konane.guide"), 2);
    assert_eq!(finish(&mut prover), Standing::Proved);
    assert!(prover.proved > prover.shared.lost.capacity(), "{}", prover.proved);
    assert_eq!(check(&prover.proof), Ok(()));
}

#[test]
fn training_brings_the_guide_nearer_to_its_own_sizes() {
    let weights = Weights::from_file(SmallKonane::SHAPE, &asset!("konane-small.net")).unwrap();
    let mut trainer = GuideTrainer::new(&Position::start(rules("5x5")), weights, 1).unwrap();
    let errors: Vec<f32> = (0..4).map(|_| trainer.round(8_000, 0.1).unwrap()).collect();
    assert!(errors[3] < errors[0] * 0.8, "{errors:?}");
}

/// The engine reads this file with no header, and takes it for this claim.
#[test]
fn the_top_of_the_shipped_proof_holds() {
    let proof = Proof::read_by_pieces(&asset!("konane.pieces")).unwrap();
    assert_eq!((proof.position, proof.winner), (Position::start(rules("8x8")), Side::Pale));
    assert!(check_so_far(&proof).is_ok() && !proof.lost.is_empty());
    for position in proof.positions(&proof.lost).iter().step_by(50) {
        for step in position.legal_moves() {
            let score = engine::konane::proved_score(position, step).unwrap();
            assert_eq!(score.verdict(), Verdict::Loss { plies: None });
        }
    }
}
