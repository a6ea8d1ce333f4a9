//! Whatever is written reads back the same.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rules::{BoardSize, Position, Removal, Rules, Side};

use super::*;
use crate::{GameResult, Mark};

/// Text that is thick with what PDN gives a meaning to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "\"",
        "\\",
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        "\n",
        "\r",
        "\t",
        " ",
        "%",
        "&#125;",
        "&#",
        ";",
        "“",
        "”",
        "'",
        "*",
        "\n[Event \"x\"]",
        "\"]",
        "1-0",
        "11-15",
        "ō",
        "\0",
        "\u{feff}",
        "\u{2028}",
        "\u{85}",
        "a",
    ];
    let awkward = proptest::collection::vec(proptest::sample::select(pieces), 0..8).prop_map(|pieces| pieces.concat());
    prop_oneof![4 => awkward, 1 => any::<String>()]
}

/// A record made by random edits, with these texts in its tags and comments.
pub(super) fn random_record(seed: u64, texts: &[String]) -> Record {
    let random = &mut StdRng::seed_from_u64(seed);
    let size = BoardSize::new(random.random_range(4..=20), random.random_range(4..=9)).unwrap();
    let konane = Rules::Konane { size, removal: *Removal::ALL.choose(random).unwrap() };
    let other = *Vec::from_iter(Rules::all_draughts()).choose(random).unwrap();
    let mut lead_up = Record::new(Position::start(*[Rules::Checkers, konane, other].choose(random).unwrap()));
    for _ in 0..random.random_range(0..2) * random.random_range(0..60) {
        let end = lead_up.end();
        add_random_move(&mut lead_up, end, random);
    }
    let mut record = Record::new(*lead_up.position(lead_up.end()));
    let results = [GameResult::Unknown, GameResult::Draw, GameResult::Win(Side::Dark), GameResult::Win(Side::Pale)];
    record.set_result(*results.choose(random).unwrap());
    let mut at = NodeId::ROOT;
    for _ in 0..random.random_range(0..120) {
        let text = texts.choose(random).unwrap();
        match random.random_range(0..30) {
            0..4 => at = *record.nodes().collect::<Vec<_>>().choose(random).unwrap(),
            4 | 5 => record.set_comment(at, text),
            6 => record.set_preface(record.variation_start(at).unwrap_or(at), text),
            12 => record.set_afterword(record.variation_start(at).unwrap_or(at), text),
            7 => record.set_marks(at, &[Mark(random.random_range(0..9)), Mark(random.random())]),
            8 => record.promote(at).unwrap(),
            9 => at = record.delete(at),
            10 | 11 => record.set_tag(["Event", "white", "Date", "my_note"].choose(random).unwrap(), text).unwrap(),
            _ => at = add_random_move(&mut record, at, random).unwrap_or(NodeId::ROOT),
        }
    }
    // A result that the last position contradicts is put right in reading.
    let last = *record.position(record.end());
    if last.legal_moves().is_empty() && record.result() != GameResult::Unknown {
        record.set_result(GameResult::won_by(rules::History::new(last).outcome().unwrap().winner()));
    }
    record
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn records_read_back_the_same(seeds: [u64; 3], texts in proptest::collection::vec(awkward_text(), 1..6)) {
        let records = seeds.map(|seed| random_record(seed, &texts));
        let file: String = records.iter().map(Record::to_string).collect();
        let expected = records.map(|record| Game { record: Some(record), problems: Vec::new() });
        prop_assert!(games(&file) == expected, "{}", file);
    }
}

#[test]
fn checkerboard_is_given_no_variation_and_no_quote_in_a_tag() {
    let read =
        record("[Event \"“A” \\\"B\\\" [C] &#38;#10;\"] 11-15! {main} (9-14 {a) b} (10-14)) 23-19 (22-18 15x22)");
    let written = read.for_checkerboard();
    assert!(written.starts_with("[Event \"&#8220;A&#8221; &#34;B&#34; &#91;C&#93; &#38;#10;\"]\n"), "{written}");
    let back = record(&written);
    assert_eq!((back.tag("Event"), back.nodes().count()), (read.tag("Event"), 3));
    assert_eq!(back.comment(back.main_line().next().unwrap()), "! main (1. 9-14 <a) b>) (1. 10-14)");
}

#[test]
fn checkerboard_is_given_no_bracket_and_no_set_up_among_the_moves() {
    let written = record("{first} 11-15 {see [\"A\"]} /FEN \"W:W22:B18\"/ 22x15 0-1").for_checkerboard();
    let [before, after] = games(&written).try_into().unwrap();
    assert_eq!(body(&before.record.unwrap()), "1. 11-15 {first see (\"A\")} *");
    assert_eq!(after.record.unwrap(), record("[FEN \"W:W22:B18\"] 22x15 0-1"));
}

#[test]
fn the_written_form_is_fixed() {
    let checkers = "[Event \"A \\\"B\\\" C:\\d&#10;e\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n[FEN \"W:W18,K22:B5,K9\"]\n\n\
        {Start {here&#125;} 1... 18-15! ({Not} 1... 18-14? 2. 9x18x25) 2. 9-14 *\n";
    let konane = "[Result \"*\"]\n[Variant \"Konane\"]\n[Board \"8x8\"]\n[Removal \"centre\"]\n\n1. d5 d4 2. b5-d5 *\n";
    for text in [checkers, konane] {
        assert_eq!(record(text).to_string(), text);
    }
    assert_eq!(record(checkers).tag("Event"), Some("A \"B\" C:\\d\ne"));
}
