use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::names::{read, shortened};

#[test]
fn a_class_is_read_however_it_is_pasted() {
    let whole = [
        "Ana Lee\r\nBo Kim\r\n\r\n  Cy   Roe \r\n",
        "Room 12:\n1. Ana Lee\n2) Bo Kim\n(3) Cy Roe",
        "1 Ana Lee\n2 Bo Kim\n#3 - Cy Roe",
        "• Ana Lee\n- Bo Kim\n* Cy Roe",
        "1.Ana Lee,\n2.Bo Kim,\n3.Cy Roe",
        "1. Ana Lee 2. Bo Kim 3. Cy Roe",
        "Ana Lee, Bo Kim, and Cy Roe.",
        "Ana Lee, Bo Kim,\nCy Roe",
        "Ana Lee;Bo Kim;Cy Roe",
        "Ana Lee\tBo Kim\tCy Roe",
        "Lee, Ana\nKim, Bo\nRoe, Cy",
        "Lee, Ana\nBo Kim\nCy Roe",
        "Ana Lee, Bo Kim\nCy Roe",
        "Name\n1. Lee, Ana\n2. Kim, Bo\n3. Roe, Cy",
        "\"Lee, Ana\"\n\"Kim, Bo\"\n\"Roe, Cy\"",
        "Ana,Lee\nBo,Kim\nCy,Roe",
        "Ana Lee,5B\nBo Kim,5B\nCy Roe,4A",
        "1\tAna\tLee\t5B\n2\tBo\tKim\t5B\n3\tCy\tRoe\t4A",
        "Ana Lee\tgirl\t2017-03-01\nBo Kim\tboy\t2017-04-01\nCy Roe\tboy\t2016-12-24",
        "\u{feff}Class list\nNo.\tSurname\tFirst name\tTeacher\n1\tLee\tAna\tMs Ito\n2\tKim\tBo\t\n3\tRoe\tCy\tMs Ito",
        "id,Student Name,email\n7,\"Lee, Ana\",a@example.org\n8,\"Kim, Bo\",\n9,\"Roe, Cy\",c@example.org",
        "Ana Lee <a@example.org>; Kim, Bo <b@example.org>; \"Cy Roe\" <c@example.org>",
    ];
    for text in whole {
        assert_eq!(read(text), ["Ana Lee", "Bo Kim", "Cy Roe"], "{text:?}");
    }
    assert_eq!(
        read("ʻIolani\nKai K.\nO'Neil\n明\nKai 2\n=1+cmd"),
        ["ʻIolani", "Kai K.", "O'Neil", "明", "Kai 2", "=1+cmd"]
    );
    assert_eq!(read("Ana, Bo, Cy\nDi, Ana"), ["Ana", "Bo", "Cy", "Di", "Ana"]);
    assert!(read(" \n12\n,,,\nName").is_empty());
}

#[test]
fn a_long_name_keeps_its_first_word() {
    assert_eq!(shortened("Kealohilani Kamakawiwoʻole", 24), "Kealohilani K.");
    assert_eq!(shortened("Ana Lee", 24), "Ana Lee");
    assert_eq!(shortened(&"ā".repeat(30), 24), "ā".repeat(24));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_names_with_a_letter_and_on_one_line(text in "(name|[aō1.,;\"@•) \t\n-]){0,40}") {
        for name in read(&text) {
            prop_assert!(name.contains(char::is_alphabetic) && !name.contains(['\n', '\t']));
        }
    }
}
