use rules::{Position, Rules, Side};

use super::*;
use crate::{EditError, Mark, TagError};

fn node(record: &Record, played: &str) -> NodeId {
    record.nodes().find(|at| record.played(*at).is_some_and(|found| found.to_string() == played)).unwrap()
}

#[test]
fn a_different_move_starts_a_variation_and_a_known_one_is_followed() {
    let mut record = Record::new(Position::start(Rules::Checkers));
    let end = add_line(&mut record, NodeId::ROOT, "11-15 23-19 8-11");
    let side_line = add_line(&mut record, NodeId::ROOT, "11-15 22-18 15x22");
    assert_eq!(body(&record), "1. 11-15 23-19 (1... 22-18 2. 15x22) 2. 8-11 *");
    assert_eq!((record.end(), record.nesting(end), record.nesting(side_line)), (end, 0, 1));
    assert_eq!(rules::moves::join(record.history(side_line).moves()), "11-15 22-18 15x22");
    assert_eq!(body(&Record::from(&record.history(side_line))), "1. 11-15 22-18 2. 15x22 *");
    let first = record.played(node(&record, "11-15")).unwrap();
    assert_eq!(record.add(end, first), Err(EditError::Illegal(first)));
}

#[test]
fn a_move_after_an_undo_replaces_what_followed() {
    let mut record = record("11-15 23-19 (22-18) 8-11");
    let at = node(&record, "11-15");
    record.overwrite(at, record.position(at).parse_move("24-20").unwrap()).unwrap();
    assert_eq!(body(&record), "1. 11-15 24-20 *");
    record.truncate(NodeId::ROOT);
    assert!(record.is_empty());
}

#[test]
fn variations_are_promoted_and_deleted() {
    let study = record("11-15 23-19 ({Or} 22-18 {the trade} 15x22 25x18 (26x17)) (24-20) 8-11");
    let deepest = node(&study, "26x17");
    let mut record = study.clone();
    record.promote(deepest).unwrap();
    assert!(body(&record).contains("2. 15x22 26x17 (2... 25x18))"));
    record.promote(deepest).unwrap();
    let promoted = "1. 11-15 22-18 {Or the trade} (1... 23-19 2. 8-11) (1... 24-20) 2. 15x22 26x17 (2... 25x18) *";
    assert_eq!(body(&record), promoted);

    let mut record = study.clone();
    record.make_main_line(deepest).unwrap();
    assert_eq!(body(&record), promoted);

    let mut record = study.clone();
    assert_eq!(record.delete_variation(node(&study, "25x18")), node(&study, "11-15"));
    assert_eq!(record.delete_variation(record.end()), record.end());
    record.delete(node(&study, "23-19"));
    assert_eq!(body(&record), "1. 11-15 24-20 *");
}

#[test]
fn marks_and_tags_are_set() {
    let mut record = record("11-15");
    record.set_marks(record.end(), &[Mark::DUBIOUS, Mark::ONLY_MOVE, Mark::DUBIOUS, Mark(14)]);
    assert_eq!(body(&record), "1. 11-15?! $7 $14 *");
    record.set_tag("black", "Ann").unwrap();
    assert_eq!(record.player(Side::Dark), Some("Ann"));
    record.set_player(Side::Dark, "");
    assert_eq!(record.tags().count(), 0);
    assert_eq!(record.set_tag("fen", "x"), Err(TagError::Derived("fen".into())));
    assert_eq!(record.set_tag("My tag", "x"), Err(TagError::BadName("My tag".into())));
}
