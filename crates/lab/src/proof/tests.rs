use std::num::NonZeroUsize;

use engine::Limits;
use rules::{Position, Removal, Rules, Side};

use super::checker::Flaw;
use super::checkpoint::CheckpointError;
use super::{Proof, Prover, check};
use crate::matches::Openings;

fn rules(size: &str) -> Rules {
    Rules::Konane { size: size.parse().unwrap(), removal: Removal::CentreOrCorner }
}

fn prover(position: &Position) -> Prover {
    Prover::new(position, 1, NonZeroUsize::MIN).unwrap()
}

fn proof(position: &Position) -> Proof {
    let mut prover = prover(position);
    let winner = prover.work(Limits::NONE).unwrap();
    prover.proof(winner).unwrap()
}

#[test]
fn a_proof_holds_for_its_winner_and_for_no_one_else() {
    let mut winners = Vec::new();
    for (size, plies) in [("4x4", 0), ("5x4", 0), ("5x5", 0), ("5x5", 3), ("6x5", 6), ("6x6", 13), ("8x8", 34)] {
        for position in Openings::Random(plies).deal(rules(size), 1).take(4) {
            let proof = proof(&position);
            assert_eq!(check(&proof), Ok(()), "{position}");
            assert!(check(&Proof { winner: !proof.winner, ..proof.clone() }).is_err(), "{position}");
            assert_eq!(prover(&position).proof(!proof.winner), None, "{position}");
            winners.push((proof.winner, proof.winner == position.turn()));
        }
    }
    assert!(Side::BOTH.iter().all(|side| winners.contains(&(*side, true)) && winners.contains(&(*side, false))));
}

#[test]
fn a_proof_with_positions_missing_or_added_is_refused() {
    let proof = proof(&Position::start(rules("5x5")));
    let with = |lost: Vec<u64>| check(&Proof { lost, ..proof.clone() });
    assert!(matches!(with(proof.lost.iter().copied().step_by(2).collect()), Err(Flaw::Unanswered(_))));
    // In one of these, the side to move takes the only other stone.
    let pair = [0b011, 0b110].map(|stones| with([&proof.lost[..], &[stones]].concat()));
    assert!(pair.iter().any(|checked| matches!(checked, Err(Flaw::Unanswered(_)))));
    assert_eq!(with([&proof.lost[..], &[1 << 25]].concat()), Err(Flaw::OffTheBoard));
    for rules in [Rules::Checkers, rules("9x8")] {
        assert_eq!(check(&Proof { position: Position::start(rules), ..proof.clone() }), Err(Flaw::OtherGame));
    }
}

#[test]
fn a_proof_reads_back_from_its_file() {
    let (proof, mut file) = (proof(&Position::start(rules("5x5"))), Vec::new());
    proof.write(&mut file).unwrap();
    assert_eq!(Proof::read(&file), Some(proof));
    assert_eq!(Proof::read(&file[..file.len() - 1]), None);
}

#[test]
fn a_solve_goes_on_from_its_checkpoint_and_from_no_other() {
    let start = Position::start(Rules::Konane { size: "6x6".parse().unwrap(), removal: Removal::Centre });
    let (mut file, mut runs) = (Vec::new(), 0);
    let winner = loop {
        let mut prover = prover(&start);
        if runs > 0 {
            prover.resume(&file).unwrap();
        }
        runs += 1;
        assert!(runs < 40);
        if let Some(winner) = prover.work(Limits::NONE.nodes(200_000)) {
            break winner;
        }
        assert!(prover.progress().iter().all(|progress| progress.refuted < progress.moves));
        file.clear();
        prover.write_checkpoint(&mut file).unwrap();
    };
    assert!(winner == Side::Pale && runs > 1, "{runs}");
    let other = prover(&Position::start(rules("6x6"))).resume(&file);
    assert!(matches!(other, Err(CheckpointError::OtherPosition { .. })));
    *file.last_mut().unwrap() ^= 1;
    assert_eq!(prover(&start).resume(&file), Err(CheckpointError::Damaged));
}
