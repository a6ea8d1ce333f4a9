//! What each command prints, and how it exits. Where the engine's opinion may change, only the form is held.

use leapstone::engine::{GameKind, History, Position};
use tempfile::TempDir;

use crate::console::{has_form, output, run, words};

const GAMES: &str = "[Black \"Ann\"]\n[FEN \"B:W18,K32:B1,15\"]\n1. 15x22 32-27 1-0\n\n\
    [Variant \"Konane\"]\n[FEN \".....b/....../w...../....../w...../bwb... b\"]\n1. a1-a5 b1-d1 0-1\n";

/// A path in the folder, with no file there yet.
fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().to_owned()
}

fn file_of(text: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, "games.pdn");
    std::fs::write(&path, text).unwrap();
    (folder, path)
}

fn columns<const N: usize>(line: &str) -> [&str; N] {
    line.split('\t').collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn moves_and_counts_are_printed() {
    assert_eq!(output(&["moves", "--game", "checkers", "--fen", "B:W26,27:B22"]), "22x31\n");
    assert_eq!(output(&["moves", "--game", "checkers", "--fen", "B:W32:B28"]), "");
    assert_eq!(output(&["moves", "--game", "konane", "--size", "5x5"]), "c3\n");
    assert_eq!(output(&["perft", "--game", "konane", "--size", "5x5", "--removal", "any", "--depth", "1"]), "13\n");
    assert_eq!(output(&["perft", "--game", "checkers", "--depth", "5"]), "7361\n");
}

#[test]
fn a_fault_exits_with_1_and_a_wrong_call_with_2() {
    let cases: [(&[&str], i32, &str); 5] = [
        (&["moves", "--game", "checkers", "--fen", "W:W40:B1"], 1, "no square 40"),
        (&["moves", "--game", "konane", "--size", "3x3"], 2, "no 3x3 board"),
        (&["moves", "--game", "checkers", "--size", "8x8"], 2, "go with --game konane"),
        (&["moves", "--game", "chess"], 2, "\"chess\" is not a game"),
        (&["match", "--game", "konane", "random", "no-such-program"], 1, "\"no-such-program\" cannot play"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, output, errors) = run(arguments, "");
        assert!(status == Some(expected) && output.is_empty() && errors.contains(cause), "{arguments:?}: {errors}");
    }
}

#[test]
fn solve_gives_the_result_a_move_and_the_plies() {
    assert_eq!(output(&["solve", "--game", "checkers", "--time", "600", "--fen", "B:WK18:B15"]), "win 15x22 1\n");
    assert_eq!(output(&["solve", "--game", "checkers", "--fen", "B:W32:B28"]), "loss - 0\n");
    assert!(output(&["solve", "--game", "konane", "--size", "5x5", "--time", "600"]).starts_with("win c3 "));
    assert_eq!(output(&["solve", "--game", "konane", "--size", "12x12", "--time", "0.05"]), "unknown - -\n");
}

#[test]
fn solve_builds_the_tables_that_it_needs_and_waits_for_those_that_were_built() {
    // Two kings hold off two kings and a man, which no search can prove.
    let solve = || output(&["solve", "--game", "checkers", "--time", "0.001", "--fen", "B:WK22,K23:B13,K14,K15"]);
    assert!(solve().starts_with("draw "));
    output(&["tables", "build", "--pieces", "5"]);
    assert!(solve().starts_with("draw "));
}

#[test]
fn the_bench_counts_the_same_nodes_each_time() {
    let nodes =
        || output(&["bench", "--game", "konane", "--depth", "3"]).split(' ').next().unwrap().parse::<u64>().unwrap();
    assert_eq!(nodes(), nodes());
}

#[test]
fn the_benches_keep_their_forms() {
    let searched = output(&words("bench --game checkers --depth 1"));
    assert!(has_form(&searched, "# nodes in ? # M nodes/s"), "{searched}");
    let solved = output(&words("bench --game konane --size 4x4 --solve-at 6"));
    assert!(has_form(&solved, "# of # solved, median ?"), "{solved}");
}

#[test]
fn games_are_listed_in_four_columns_and_converted_to_pdn() {
    let (_folder, file) = file_of(GAMES);
    let listed = "1\t2\t1-0\tB:WK27:B1,22\n2\t2\t0-1\t.....b/b...../....../....../....../...w.. b\n";
    assert_eq!(output(&["games", &file]), listed);
    let converted = output(&["convert", &file]);
    for line in ["[Black \"Ann\"]", "[GameType \"21\"]", "[Result \"1-0\"]", "1. 15x22 32-27 *", "[Variant \"Konane\"]"]
    {
        assert!(converted.lines().any(|written| written == line), "{line}: {converted}");
    }
}

#[test]
fn a_review_has_five_columns_and_five_grades() {
    let (_folder, file) = file_of(GAMES);
    let printed = output(&["review", &file, "--index", "2"]);
    let [[ply, played, grade, better, text], forced] = printed.lines().map(columns).collect::<Vec<_>>()[..] else {
        panic!("{printed}")
    };
    assert_eq!([ply, played, better], ["1", "a1-a5", "a1-a3"]);
    assert!(["inaccuracy", "mistake", "blunder"].contains(&grade) && !text.is_empty(), "{printed}");
    assert!(matches!(forced, ["2", "b1-d1", "best" | "good", "-", _]), "{printed}");
}

#[test]
fn a_faulty_or_missing_file_exits_with_1() {
    let (folder, faulty) = file_of(&GAMES.replace("15x22", "15-19"));
    for command in ["games", "convert", "review"] {
        for file in [&faulty, &path_in(&folder, "missing.pdn")] {
            let (status, _, said) = run(&[command, file], "");
            assert!(status == Some(1) && said.contains("error: "), "{command} {file}: {said}");
        }
    }
}

#[test]
fn a_puzzle_is_a_position_a_solution_and_a_difficulty() {
    for game in GameKind::MAIN {
        let listed = output(&["puzzles", "--game", &game.to_string()]);
        let mined = output(&words(&format!("mine-puzzles --game {game} --each 1 --games 0 --nodes 1000 --seed 1")));
        assert!(!listed.is_empty() && mined.is_empty());
        for [position, solution, difficulty] in listed.lines().map(columns) {
            let mut played = History::new(Position::parse(game.standard_rules(), position).unwrap());
            assert_eq!(solution.split(' ').try_for_each(|text| played.play_text(text)), Ok(()));
            assert!(matches!(difficulty.parse(), Ok(1..=5)), "{difficulty}");
        }
    }
}

#[test]
fn self_play_and_train_print_nothing_and_read_each_others_files() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["1.games", "1.net"].map(|name| path_in(&folder, name));
    let self_play = words("self-play --game konane --size 4x4 --removal any --games 5 --nodes 20 --seed 1 --out");
    assert_eq!(output(&[&self_play[..], &[&games]].concat()), "");
    assert_eq!(output(&["train", &games, "--epochs", "1", "--rate", "0.001", "--seed", "1", "--out", &network]), "");
    assert_eq!(output(&[&self_play[..], &[&games, "--weights", &network]].concat()), "");
    assert_eq!(run(&["train", &network, "--out", &games], "").0, Some(1));
}

#[test]
fn a_proof_is_written_after_a_checkpoint_and_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let [checkpoint, proof] = ["checkpoint", "proof"].map(|name| folder.path().join(name).display().to_string());
    let call = [&words("prove --game konane --size 6x6 --hash 16")[..], &["--checkpoint", &checkpoint]].concat();
    assert!(output(&[&call[..], &["--time", "0"]].concat()).starts_with("unknown\n"));
    assert_eq!(output(&[&call[..], &["--out", &proof]].concat()), "loss\n");
    assert!(output(&["check-proof", &proof]).starts_with("loss\tbwbwbw/"));
    let (status, _, said) = run(&["check-proof", &checkpoint], "");
    assert!(status == Some(1) && said.contains("it is not a whole proof"), "{said}");
}

#[test]
fn a_proof_by_pieces_goes_on_only_with_its_own_claim() {
    let folder = tempfile::tempdir().unwrap();
    let [file, guide] = ["pieces", "guide"].map(|name| folder.path().join(name).display().to_string());
    let shipped = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/konane.guide");
    let train = words("train-guide --game konane --size 6x6 --rounds 1 --positions 500 --weights");
    assert_eq!(output(&[&train[..], &[shipped, "--out", &guide]].concat()), "");
    let call = [&words("prove-pieces --game konane --size 6x6 --hash 16")[..], &[&file, "--guide", &guide]].concat();
    assert_eq!(output(&[&call[..], &["--time", "0"]].concat()), "unknown\n");
    assert!(output(&["check-proof", &file]).starts_with("unknown\tbwbwbw/"));
    let (status, _, said) = run(&[&call[..], &["--claim", "win"]].concat(), "");
    assert!(status == Some(1) && said.contains("it is for a loss at"), "{said}");
    assert_eq!(output(&call), "loss\n");
    let checked = output(&["check-proof", &file, "--pieces"]);
    let (summary, pieces) = checked.split_once('\n').unwrap();
    assert!(summary.starts_with("loss\tbwbwbw/") && summary.ends_with(&format!("\t{}", pieces.lines().count())));
    let piece = pieces.lines().next().unwrap();
    assert_eq!(output(&[&words("prove --game konane --size 6x6 --hash 16 --fen")[..], &[piece]].concat()), "loss\n");
}
