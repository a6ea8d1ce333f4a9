use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rules::Side;
use rules::checkers::{Checkers, Position};
use rules::game::Game;
use rules::position::Convertible;

use super::check::random_position;
use super::compressed::Compressed;
use super::index::{Address, Army, Material, seen_by};
use super::set::{BuildOptions, Table};
use super::*;

mod storing;

fn built_in() -> Arc<DistanceTables> {
    Tables::in_memory().built_in(&Stop::new()).unwrap()
}

fn material([mover_kings, mover_men, kings, men]: [u8; 4]) -> Material {
    Material { mover: Army { kings: mover_kings, men: mover_men }, enemy: Army { kings, men } }
}

fn position(fen: &str) -> Position {
    Checkers.adopt(&testing::checkers(fen)).unwrap()
}

fn on_disk(path: impl AsRef<Path>) -> Folder {
    Folder { files: Arc::new(Disk::default()), path: path.as_ref().to_owned() }
}

fn options<'a>(folder: Option<&'a Folder>, stop: &'a Stop) -> BuildOptions<'a> {
    BuildOptions { folder, must_save: true, threads: 2, stop }
}

fn for_each_position(material: Material, turn: Side, mut visit: impl FnMut(&Position)) {
    let [movers, enemies] = [(material.mover, turn), (material.enemy, !turn)].map(|(army, side)| {
        let (men, kings) = (army.men_placements(), army.king_placements());
        let pairs = men.iter().flat_map(|&men| kings.iter().map(move |&kings| (men, kings)));
        let apart = pairs.filter(|(men, kings)| men & kings == 0);
        apart.map(|(men, kings)| (seen_by(side, men | kings), seen_by(side, kings))).collect::<Vec<_>>()
    });
    for &(mover, mover_kings) in &movers {
        for &(enemy, kings) in enemies.iter().filter(|(enemy, _)| enemy & mover == 0) {
            visit(&Position { mover, enemy, kings: kings | mover_kings, turn });
        }
    }
}

/// So many random positions of each material with each side to move.
fn sample(materials: &[Material], each: usize) -> impl Iterator<Item = Position> {
    let mut random = StdRng::seed_from_u64(1);
    let turns = materials.iter().flat_map(|material| material.turns());
    turns.flat_map(move |turn| std::iter::repeat_n(turn, each)).map(move |turn| random_position(turn, &mut random))
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    Checkers.moves(position).into_iter().map(|legal| position.play(legal))
}

fn result_of(distance: Distance) -> Wdl {
    match distance {
        Distance::Win(_) => Wdl::Win,
        Distance::Loss(_) => Wdl::Loss,
        Distance::Draw => Wdl::Draw,
    }
}

/// The result that follows from the positions one move on.
fn look_ahead(position: &Position, results: &ResultTables, distances: &DistanceTables) -> Wdl {
    let stored = |next: &Position| results.probe(next).or_else(|| distances.probe(next).map(result_of));
    let reply = |next: Position| {
        stored(&next).unwrap_or_else(|| {
            assert!(next.mover == 0 || next.jumpers() != 0, "no table has {next:?}");
            look_ahead(&next, results, distances)
        })
    };
    match successors(position).map(reply).min() {
        Some(Wdl::Loss) => Wdl::Win,
        Some(Wdl::Draw) => Wdl::Draw,
        Some(Wdl::Win) | None => Wdl::Loss,
    }
}

/// Gives the number of positions that the tables hold.
fn check_results(results: &ResultTables, positions: impl Iterator<Item = Position>) -> usize {
    let (distances, mut checked) = (built_in(), 0);
    for position in positions {
        let expected = (position.jumpers() == 0).then(|| look_ahead(&position, results, &distances));
        assert_eq!(results.probe(&position), expected, "{position:?}");
        checked += usize::from(expected.is_some());
    }
    checked
}

fn check_against_distances(results: &ResultTables, material: Material) {
    let distances = built_in();
    for turn in material.turns() {
        for_each_position(turn, Side::Pale, |position| {
            let expected = distances.probe(position).map(result_of).filter(|_| position.jumpers() == 0);
            assert_eq!(results.probe(position), expected, "{position:?}");
        });
    }
}

fn solve_results(materials: &[Material], options: &BuildOptions) -> (ResultTables, Result<(), BuildError>) {
    let mut results = ResultTables { pieces: Tables::MOST_PIECES, ..ResultTables::default() };
    let outcome = results.load_or_solve(materials, &built_in(), options, &mut |_| {});
    (results, outcome)
}

#[test]
fn the_built_in_tables_match_the_census() {
    let distances = built_in();
    let rows: Vec<&str> = include_str!("census.tsv").lines().filter(|row| !row.starts_with('#')).collect();
    assert_eq!(rows.len(), (2..=4).flat_map(Material::all_of).flat_map(Material::turns).count());
    for (row, turn) in rows.into_iter().zip(Side::BOTH.into_iter().cycle()) {
        let figures: Vec<u32> = row.split('\t').map(|figure| figure.parse().unwrap()).collect();
        let [mut wins, mut draws, mut losses, mut longest] = [0; 4];
        for_each_position(material(std::array::from_fn(|at| figures[at] as u8)), turn, |position| {
            match distances.probe(position).unwrap() {
                Distance::Win(plies) => (wins, longest) = (wins + 1, longest.max(plies.into())),
                Distance::Draw => draws += 1,
                Distance::Loss(_) => losses += 1,
            }
        });
        assert_eq!([wins, draws, losses, longest], figures[4..], "{row}");
    }
}

#[test]
fn a_distance_follows_from_the_successors() {
    let distances = built_in();
    let worth = |distance: Distance| match distance {
        Distance::Win(plies) => 1000 - i32::from(plies),
        Distance::Draw => 0,
        Distance::Loss(plies) => i32::from(plies) - 1000,
    };
    for position in sample(&DistanceTables::materials(), 3000) {
        let moves = successors(&position).map(|next| match distances.probe(&next).unwrap() {
            Distance::Win(plies) => Distance::Loss(plies + 1),
            Distance::Draw => Distance::Draw,
            Distance::Loss(plies) => Distance::Win(plies + 1),
        });
        let best = moves.max_by_key(|&distance| worth(distance)).unwrap_or(Distance::Loss(0));
        assert_eq!(distances.probe(&position), Some(best), "{position:?}");
    }
}

#[test]
fn classic_endings_have_their_published_results() {
    for (fen, result) in [
        ("W:WK19,K23:B12,K28", Wdl::Win),
        ("B:WK19,K23:B12,K28", Wdl::Draw),
        ("B:WK26,K27:B21,K25", Wdl::Loss),
        ("W:WK18:BK29,K30", Wdl::Draw),
        ("W:WK10,K15,K19:BK9,K27", Wdl::Win),
    ] {
        assert_eq!(built_in().probe(&position(fen)).map(result_of), Some(result), "{fen}");
    }
}

#[test]
fn positions_at_the_edge_of_the_tables() {
    let probe = |fen: &str| built_in().probe(&position(fen));
    assert_eq!(probe("B:WK1,K2:B"), Some(Distance::Loss(0)));
    assert_eq!(probe("W:WK1,K2:B"), Some(Distance::Win(1)));
    assert_eq!(probe("W:WK1,K2,K3,K4:BK30"), None);
    assert_eq!(probe("W:WK1,K2,20:BK30,K31"), None);
    assert_eq!(built_in().probe(&Position::START), None);
    assert_eq!(ResultTables::default().probe(&position("W:WK1,K2,20:BK30,K31")), None);
}

#[test]
fn each_position_has_an_index_of_its_own_whatever_its_colour() {
    for material in Material::all_of(3).into_iter().flat_map(Material::turns) {
        let [dark, pale] = Side::BOTH.map(|turn| {
            let mut indices = Vec::new();
            for_each_position(material, turn, |position| {
                let address = Address::of(position);
                assert_eq!(address.key, material.key());
                indices.push(address.index(&material.strides()));
            });
            indices
        });
        assert_eq!(dark, pale);
        let distinct: std::collections::BTreeSet<usize> = dark.iter().copied().collect();
        assert_eq!(distinct.len(), dark.len());
        assert!(distinct.last() < Some(&material.entries()));
    }
}

#[test]
fn results_agree_with_distances() {
    let materials = [[1, 1, 0, 1], [1, 1, 1, 1], [0, 2, 0, 2], [2, 0, 2, 0], [2, 1, 1, 0]].map(material);
    let (results, outcome) = solve_results(&materials, &options(None, &Stop::new()));
    outcome.unwrap();
    materials.into_iter().for_each(|material| check_against_distances(&results, material));
}

#[test]
fn a_material_looks_up_only_tables_that_are_solved_before_it() {
    let order: Vec<Material> = Material::optional().collect();
    assert_eq!(Material::all_of(7).len(), 5 * 4);
    for (place, &material) in order.iter().enumerate() {
        assert!(!order[place..].iter().flat_map(|later| later.turns()).any(|turn| material.looks_up(turn)));
        for before in sample(&[material], 200) {
            for after in successors(&before).filter(|after| after.mover != 0 && after.jumpers() == 0) {
                let next = Material::of(&after);
                assert!(material.turns().any(|turn| turn == next) || material.looks_up(next), "{before:?}");
            }
        }
    }
}

#[test]
fn a_five_piece_result_follows_from_the_successors() {
    let materials = [[3, 0, 2, 0], [3, 0, 1, 1]].map(material);
    let (results, outcome) = solve_results(&materials, &options(None, &Stop::new()));
    outcome.unwrap();
    assert!(check_results(&results, sample(&materials, 20_000)) > 40_000);
}

#[test]
fn a_stopped_build_carries_on_from_its_files() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let materials = Material::all_of(3);
    let (first, second) = (materials[0], materials[1]);
    let mut done = 0;
    let outcome = ResultTables::default().load_or_solve(
        &materials,
        &built_in(),
        &options(Some(&on_disk(&folder)), &stop),
        &mut |entries| {
            done += entries as usize;
            if done > first.entries() {
                stop.raise();
            }
        },
    );
    assert!(matches!(outcome, Err(BuildError::Stopped)));
    assert!(Compressed::has_files(&on_disk(&folder), first) && !Compressed::has_files(&on_disk(&folder), second));

    let (mut results, mut batches) = (ResultTables { pieces: 3, ..ResultTables::default() }, Vec::new());
    let on_entries = &mut |entries| batches.push(entries as usize);
    results
        .load_or_solve(&materials, &built_in(), &options(Some(&on_disk(&folder)), &Stop::new()), on_entries)
        .unwrap();
    assert_eq!(batches[0], first.entries());
    assert_eq!(batches.iter().sum::<usize>(), materials.iter().map(|material| material.entries()).sum::<usize>());
    materials.into_iter().for_each(|material| check_against_distances(&results, material));
}

#[test]
fn a_damaged_file_is_rebuilt() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let materials = Material::all_of(2);
    let build = || DistanceTables::load_or_solve(&materials, &options(Some(&on_disk(&folder)), &stop)).unwrap();
    build();
    let path = |counts| folder.path().join(Vec::<u8>::file_name(material(counts)));
    let (victim, twin) = (path([0, 1, 1, 0]), path([1, 0, 0, 1]));
    let sound = fs::read(&victim).unwrap();
    let flipped = [0, 16, 20, 24, sound.len() - 1].map(|at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 1;
        bytes
    });
    let misshapen = [vec![], sound[..100].to_vec(), [&sound[..], &[0]].concat(), fs::read(twin).unwrap()];
    for damaged in flipped.into_iter().chain(misshapen) {
        fs::write(&victim, damaged).unwrap();
        build();
        assert_eq!(fs::read(&victim).unwrap(), sound);
    }
}

#[test]
fn an_unwritable_folder_fails_only_a_build_that_was_asked_for() {
    let (file, stop) = (tempfile::NamedTempFile::new().unwrap(), Stop::new());
    let folder = on_disk(file.path().join("tables"));
    let (materials, asked_for) = (Material::all_of(2), options(Some(&folder), &stop));
    let fault = DistanceTables::load_or_solve(&materials, &asked_for).err().unwrap();
    assert!(fault.to_string().starts_with(&format!("cannot save the endgame tables in {}: ", folder.path.display())));
    let distances = DistanceTables::load_or_solve(&materials, &BuildOptions { must_save: false, ..asked_for }).unwrap();
    assert_eq!(distances.probe(&position("B:WK14:BK9")), Some(Distance::Win(1)));
}

#[test]
fn a_handle_loads_its_folder_and_puts_back_what_is_missing() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let (tables, materials) = (Tables::in_folder(folder.path()), DistanceTables::materials());
    assert!(tables.built_in_if_ready().is_none());
    assert_eq!((tables.pieces_built(), fs::read_dir(folder.path()).unwrap().count()), (4, 0));

    materials[1..].iter().for_each(|&material| built_in().set.save(&on_disk(&folder), material).unwrap());
    tables.prepare();
    let loaded = tables.built_in(&stop).unwrap();
    assert!(sample(&materials, 100).all(|position| loaded.probe(&position) == built_in().probe(&position)));
    assert!(Vec::<u8>::has_files(&on_disk(&folder), materials[0]));
    assert_eq!(tables.optional_when_loaded(&stop).pieces(), 0);

    fs::remove_dir_all(folder.path()).unwrap();
    let mut last = None;
    tables.build(4, &stop, |progress| last = Some(progress.fraction())).unwrap();
    assert_eq!(last, Some(1.0));
    assert!(materials.iter().all(|&material| Vec::<u8>::has_files(&on_disk(&folder), material)));
}

#[test]
fn damaged_optional_tables_are_not_used_and_are_solved_again() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let materials = Material::all_of(5);
    for material in DistanceTables::materials() {
        built_in().set.save(&on_disk(&folder), material).unwrap();
    }
    for turn in materials.iter().flat_map(|material| material.turns()) {
        fs::write(folder.path().join(Compressed::file_name(turn)), "damaged").unwrap();
    }
    let tables = Tables::in_folder(folder.path());
    assert_eq!(tables.pieces_built(), 5);
    assert_eq!((tables.optional_when_loaded(&stop).pieces(), tables.pieces_built()), (0, 4));

    let mut repaired = ResultTables { pieces: 5, ..ResultTables::default() };
    let is_repaired = (0..10_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        repaired.set.load(Some(&on_disk(&folder)), materials[0])
    });
    drop(tables);
    assert!(is_repaired);
    assert!(check_results(&repaired, sample(&materials[..1], 1000)) > 1000);
}

#[test]
fn an_ending_needs_only_the_materials_that_it_can_reach() {
    let reached = |fen: &str| {
        let materials = ending::materials_reached_from(&position(fen));
        materials.iter().map(Material::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(reached("W:WK1,K2,K3:BK30,K31,K32"), "3k0m-2k0m 3k0m-3k0m");
    assert_eq!(reached("B:WK1,K2,20:BK31,K32"), "3k0m-2k0m 2k1m-2k0m");
    assert_eq!(reached("B:WK1,K2,18:BK14,K32"), "", "the man must be taken");
    assert!(Tables::can_hold(&position("B:WK1,K2,K3,18:BK14,K31,K32")));
    assert!(!Tables::can_hold(&position("B:WK1,K2,K3,20:BK14,K31,K32")));

    let all = [Material::all_of(5), Material::all_of(6)].concat();
    for before in sample(&all, 20).filter(|position| position.jumpers() == 0) {
        let needed = ending::materials_reached_from(&before);
        assert!(needed.iter().flat_map(|material| material.turns()).any(|turn| turn == Material::of(&before)));
        for after in successors(&before) {
            assert!(ending::materials_reached_from(&after).iter().all(|material| needed.contains(material)));
        }
    }
}

#[test]
fn an_endings_tables_are_built_with_progress_and_outlast_a_stop() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    DistanceTables::materials()
        .into_iter()
        .for_each(|material| built_in().set.save(&on_disk(&folder), material).unwrap());
    let (ending, [kings, with_man]) = (position("W:WK1,K2,K3:BK32,20"), [[3, 0, 2, 0], [3, 0, 1, 1]].map(material));
    let build = |stop_beyond: f32| {
        let (news, stop) = (Arc::new(std::sync::Mutex::new(Vec::new())), Stop::new());
        let (heard, stopper) = (news.clone(), stop.clone());
        let mut tables = Tables::in_folder(folder.path()).reporting_to(move |progress| {
            heard.lock().unwrap().push(progress.map(BuildProgress::fraction));
            progress.filter(|progress| progress.fraction() > stop_beyond).inspect(|_| stopper.raise());
        });
        (tables.load_ending(&ending, &stop).map(|()| tables), news.lock().unwrap().clone())
    };
    let saved = || [kings, with_man].map(|material| Compressed::has_files(&on_disk(&folder), material));

    let (stopped, news) = build(0.4);
    assert!(matches!(stopped, Err(BuildError::Stopped)));
    assert_eq!((saved(), news.first(), news.last()), ([true, false], Some(&Some(0.0)), Some(&None)));
    let (_, news) = build(1.0);
    assert!(saved() == [true, true] && news.ends_with(&[Some(1.0), None]));
    let (tables, news) = build(1.0);
    let tables = tables.unwrap();
    assert_eq!((news, tables.pieces_built()), (vec![], 4));
    assert_eq!(tables.verdict(&ending, &stop), Some(crate::Verdict::Win { plies: None }));
    assert!(check_results(&tables.optional(), sample(&[with_man], 2000)) > 2000);

    // The winner can always come nearer to a conversion, and the loser can never get further from one.
    let conversions = Conversions::around(&ending, &tables, &stop).unwrap();
    let materials = [with_man];
    let in_slice = sample(&materials, 30_000).filter_map(|position| Some((position, conversions.value(&position)?)));
    let mut checked = 0;
    for (position, value) in in_slice {
        let sign =
            |position: &Position| results::value_of(&tables.optional().set, &built_in(), position).unwrap().signum();
        let after = |next: Position| conversions.value(&next).unwrap_or(sign(&next) * distance::WIN_IN_ZERO);
        let best = successors(&position).map(after).min().unwrap_or(metric::NO_POSITION);
        assert_eq!(
            (value, value.signum()),
            (<Distance as metric::Metric>::back(best), sign(&position)),
            "{position:?}"
        );
        checked += 1;
    }
    assert!(checked > 500);
}

#[test]
fn a_build_heeds_its_stop_and_its_limits() {
    let (tables, stop) = (Tables::in_memory(), Stop::new());
    assert!(matches!(tables.build(5, &stop, |_| stop.raise()), Err(BuildError::Stopped)));
    assert_eq!((tables.pieces_built(), tables.optional().pieces()), (4, 0));
    let fault = tables.build(8, &stop, |_| {}).unwrap_err();
    assert_eq!(fault.to_string(), "the endgame tables have 2 to 7 pieces, not 8");
}

#[test]
#[ignore = "needs `tables build --pieces 6` in LEAPSTONE_HOME"]
fn the_six_piece_tables_are_consistent() {
    let home = std::env::var_os("LEAPSTONE_HOME").expect("LEAPSTONE_HOME is set");
    let results = Tables::in_folder(platform::Folders::under(home).tables()).optional_when_loaded(&Stop::new());
    assert!(results.complete >= 6);
    check_against_distances(&results, material([3, 0, 2, 0]));
    let materials = [Material::all_of(5), Material::all_of(6)].concat();
    println!("{} positions follow from their successors", check_results(&results, sample(&materials, 200_000)));
    for (fen, result) in [
        ("W:WK2,14,29:B1,5,8", Wdl::Win),
        ("B:WK23,K24,K26:B21,K25,K32", Wdl::Draw),
        ("W:WK12,K15,21:B13,14,K31", Wdl::Win),
    ] {
        assert_eq!(look_ahead(&position(fen), &results, &built_in()), result, "{fen}");
    }
}
