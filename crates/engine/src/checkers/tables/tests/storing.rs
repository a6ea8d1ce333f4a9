//! The compressed tables, their files and their cache.

use platform::Memory;
use rand::RngExt;

use super::super::cache::Cache;
use super::super::codes::{ANY, BLOCK, Blocks, Code, Codes};
use super::super::page::{self, PAGE};
use super::*;

const NAME: &str = "test.results";
const THREE_PAGES: usize = 3 * PAGE * BLOCK;

/// Stretches of one code, each with its own share of others.
fn random_codes(length: usize, seed: u64) -> Vec<Code> {
    let (mut random, mut codes) = (StdRng::seed_from_u64(seed), Vec::new());
    while codes.len() < length {
        let (usual, noise) = (random.random_range(0..4), [0, 0, 1, 10, 100][random.random_range(0..5)]);
        for _ in 0..1 << random.random_range(0..16) {
            codes.push(if random.random_ratio(noise, 100) { random.random_range(0..4) } else { usual });
        }
    }
    codes.truncate(length);
    codes
}

fn compress(codes: &[Code]) -> Compressed {
    let mut table = Codes::with_length(codes.len()).unwrap();
    codes.chunks(700).enumerate().rev().for_each(|(run, codes)| table.put(700 * run, codes, |code| code));
    Compressed::of(NAME.into(), codes.len(), &table, &Stop::new()).unwrap()
}

/// How many of the codes that matter cannot be read. None may be wrong.
fn unreadable(table: &impl Blocks, codes: &[Code]) -> usize {
    let read = codes
        .iter()
        .enumerate()
        .filter(|&(_, &code)| code != ANY)
        .map(|(index, &code)| table.code(index).inspect(|&found| assert_eq!(found, code, "at {index}")));
    read.filter(Option::is_none).count()
}

#[test]
fn codes_read_back_from_any_storage() {
    let home = tempfile::tempdir().unwrap();
    let folders = [on_disk(&home), Folder { files: Arc::new(Memory::default()), path: "/tables".into() }];
    let lengths = [1, 15, 1023, 1024, 1025, PAGE * BLOCK, THREE_PAGES + 1];
    let with_empty_pages = [vec![2; THREE_PAGES], random_codes(5000, 9), vec![0; THREE_PAGES]].concat();
    for codes in lengths.into_iter().map(|length| random_codes(length, length as u64)).chain([with_empty_pages]) {
        let table = compress(&codes);
        assert_eq!((unreadable(&table, &codes), unreadable(&table.expand().unwrap(), &codes)), (0, 0));
        for folder in &folders {
            table.save(folder, NAME).unwrap();
            let opened = Compressed::open(folder, NAME, codes.len()).unwrap();
            assert!(opened.is_sound() && unreadable(&opened, &codes) == 0);
        }
    }
}

#[test]
fn a_damaged_table_gives_no_wrong_code_and_is_found_out() {
    let (home, codes) = (tempfile::tempdir().unwrap(), random_codes(THREE_PAGES, 3));
    let (folder, path) = (on_disk(&home), home.path().join(NAME));
    let open = || Compressed::open(&folder, NAME, codes.len());
    compress(&codes).save(&folder, NAME).unwrap();
    let (sound, mut opened) = (fs::read(&path).unwrap(), 0);
    for at in (0..32).chain((1..=30).map(|part| (sound.len() - 1) * part / 30)) {
        let mut bytes = sound.clone();
        bytes[at] ^= 1 << (at % 8);
        fs::write(&path, bytes).unwrap();
        let Some(table) = open() else { continue };
        assert!(unreadable(&table, &codes) > 0 && table.has_failed() && table.expand().is_err());
        assert!(open().is_none(), "the next launch must see it");
        opened += 1;
    }
    assert!(opened > 10);
    for misshapen in [&sound[..sound.len() - 1], &[&sound[..], &[0]].concat()] {
        fs::write(&path, misshapen).unwrap();
        assert!(open().is_none());
    }
    fs::write(&path, &sound).unwrap();
    let table = open().unwrap();
    fs::rename(&path, home.path().join("other.results")).unwrap();
    assert!(unreadable(&table, &codes) > 0 && !path.exists());
    assert!(Compressed::open(&folder, "other.results", codes.len()).is_none());
}

#[test]
fn no_bytes_make_a_page_panic() {
    let (mut random, mut refused) = (StdRng::seed_from_u64(4), 0);
    for _ in 0..2000 {
        let bytes: Vec<u8> =
            (0..random.random_range(0..600)).map(|_| random.random::<u8>() & random.random::<u8>()).collect();
        let number = random.random_range(0..PAGE);
        let (block, mut blocks) = (page::block(&bytes, number, &[7; 100]), vec![0; PAGE]);
        match page::expand(&bytes, &[7; 100], &mut blocks) {
            Some(()) => assert_eq!(block, Some(blocks[number])),
            None => refused += 1,
        }
    }
    assert!(refused > 1000);
}

#[test]
fn the_cache_keeps_within_its_bytes_and_mixes_nothing_up() {
    let (cache, mut random, mut reads) = (Cache::holding(1000), StdRng::seed_from_u64(5), 0);
    let first = cache.number_pages(1 << 30);
    for _ in 0..2000 {
        // Many of these share a slot.
        let number: u8 = random.random_range(0..20);
        let serial = first + (u64::from(number / 2) << 24) + u64::from(number % 2);
        let read = || {
            reads += 1;
            Some(vec![number; 50 * usize::from(number + 1)])
        };
        assert_eq!(cache.in_page(serial, read, |page| page.last().copied()), Some(number));
        assert_eq!(cache.block(serial, || Some(number.into())), Some(number.into()));
        assert!(cache.bytes() <= 1000);
    }
    assert!(reads < 2000);
}

#[test]
fn a_check_names_each_fault_and_an_ending_replaces_a_damaged_or_older_file() {
    let (home, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let (folder, kings) = (on_disk(&home), material([3, 0, 2, 0]));
    DistanceTables::materials().into_iter().for_each(|material| built_in().set.save(&folder, material).unwrap());
    let build = || Tables::in_folder(home.path()).load_ending(&position("W:WK1,K2,K3:BK31,K32"), &stop).unwrap();
    let name = Compressed::file_name(kings);
    let fault =
        |name: &str| Tables::in_folder(home.path()).check(5, 2000, 1).find(|check| check.name == name).unwrap().fault;
    assert_eq!(fault(&name), Some(TableFault::Missing));
    build();
    assert_eq!(fault(&name), None);

    let path = home.path().join(&name);
    let sound = fs::read(&path).unwrap();
    let older = [file::header(&name, 1, &[0; 64]), vec![0; 64]].concat();
    let flipped = [&sound[..sound.len() - 1], &[!sound[sound.len() - 1]]].concat();
    for damaged in [older, flipped] {
        fs::write(&path, damaged).unwrap();
        assert_eq!(
            (fault(&name), fault("2k0m-3k0m.results")),
            (Some(TableFault::Damaged), Some(TableFault::NoSuccessors))
        );
        build();
        assert_eq!(fs::read(&path).unwrap(), sound);
    }

    let draws = Codes(vec![codes::all(1); kings.entries().div_ceil(BLOCK)]);
    Compressed::of(name.clone(), kings.entries(), &draws, &stop).unwrap().save(&folder, &name).unwrap();
    assert!(matches!(fault(&name), Some(TableFault::Wrong(1000..))));
}
