use std::fs;

use coach::{Effort, notes};
use record::Collection;
use rules::{Position, Rules, SideNames};

use super::diagram::{Diagram, Finish, ImageFormat, Style};
use super::reviewed_copy::{ReviewProgress, review_into};
use super::*;

const QUICK: coach::Effort = coach::Effort(20_000);

const HOSTILE: &str = "</title></p><script>alert(1)</script><img src=x onerror=y> &amp;";

fn written(format: Format, title: &str, pdn: &str) -> Result<String, NoProblems> {
    let games: Collection = pdn.parse().unwrap();
    let records = (0..games.count()).filter_map(|index| games.record(index));
    format.write(title, records, &mut Engine::new(), &Stop::new()).map(|bytes| String::from_utf8(bytes).unwrap())
}

/// What a reader sees below the diagrams' boards, less the diagrams.
fn words(page: &str) -> String {
    let prose: String = page.split("<svg").filter_map(|part| Some(part.split_once("</svg>")?.1)).collect();
    let text: String = prose.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    html_escape::decode_html_entities(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into()
}

#[test]
fn names_and_comments_stay_text() {
    let tags: String =
        ["Event", "Black", "White", "Site", "Date", "Round"].map(|tag| format!("[{tag} \"{HOSTILE}\"]")).concat();
    let pdn = format!(
        "{tags}[FEN \"W:W22,30:B10,12\"] {{{HOSTILE}}} 22-18 {{{HOSTILE}}} ({{{HOSTILE}}} 22-17 {{{HOSTILE}}}) *\n"
    );
    for format in [Format::Html, Format::Worksheet] {
        let page = written(format, HOSTILE, &pdn.repeat(2)).unwrap();
        assert!(
            !page.contains("<script") && !page.contains("<img") && page.matches("</title></p>").count() == 0,
            "{page}"
        );
        assert!(words(&page).matches(HOSTILE).count() >= 12, "{page}");
        assert!(!page.replace("http://www.w3.org/2000/svg", "").contains("://"), "it needs nothing from outside");
    }
}

#[test]
fn a_page_sets_out_the_moves_with_their_notes_and_variations() {
    let pdn = "[Black \"Ana\"][White \"Bo\"][Date \"2001.??.??\"] 11-15! {the\nusual} 22-18 (23-19 9-14 (8-11) 27-23) 15x22 1-0";
    assert_eq!(
        words(&written(Format::Html, "Club", pdn).unwrap()),
        "Ana – Bo2001 · Single Corner (ballot 120) 1. 11-15! the usual 1… 22-18 1… 23-19 2. 9-14 (2. 8-11) 2… 27-23 \
         2. 15x22 After 2. 15x22 Black wins."
    );
}

#[test]
fn a_worksheet_keeps_its_answers_for_last() {
    let pdn = "11-15 * [Event \"The shot\"][FEN \"W:W31,27,19:B17,12,5\"] 0-1 [FEN \"B:W18:B14\"] 14x23 {done} 1-0";
    let text = words(&written(Format::Worksheet, "Sheet", pdn).unwrap());
    let (problems, answers) = text.split_once("Answers").unwrap();
    assert_eq!(problems, "Sheet Name 1. White to play and win 2. Black to play and win ");
    assert!(
        answers.starts_with(" 1. The shot Leapstone plays 1… 19-16") && answers.ends_with("2. 1. 14x23 done"),
        "{answers}"
    );
    assert_eq!(written(Format::Worksheet, "Sheet", "11-15 *"), Err(NoProblems));
}

#[test]
fn a_worksheet_prints_no_solution_that_is_proved_wrong() {
    let moves = "14-18 27-24 18-22 24-19 22-18 19-16 18-15 21-17 25-30";
    let record = format!("[FEN \"B:W28,27,21:B25,K14\"] {moves} 1/2-1/2").parse().unwrap();
    let page = Format::Worksheet.write("Sheet", std::iter::once(record), &mut Engine::new(), &Stop::new());
    let text = words(&String::from_utf8(page.unwrap()).unwrap());
    assert!(text.contains("Leapstone plays 1. ") && !text.contains("18-15 21-17 5. 25-30"), "{text}");
    assert!(text.ends_with("and it is a draw. The file's solution fails at 25-30."), "{text}");
}

#[test]
fn a_png_has_each_piece_on_its_square_whichever_way_up() {
    let position = Position::parse(Rules::Checkers, "W:W29:B4").unwrap();
    for is_turned in [false, true] {
        let finish = Finish { style: Style::Plain, is_numbered: false, is_turned };
        let bytes = Diagram { position, arrows: Vec::new(), finish }.to_bytes(ImageFormat::Png).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let side = reader.next_frame(&mut rgb).unwrap().width as usize;
        let red =
            |column: usize, row: usize| rgb[3 * ((2 * row + 1) * side / 16 * side + (2 * column + 1) * side / 16)];
        assert_eq!([red(0, 7), red(7, 0), red(2, 7)], if is_turned { [0, 255, 0xd6] } else { [255, 0, 0xd6] });
    }
}

#[test]
fn an_svg_has_the_numbers_and_arrows_that_are_asked_for() {
    let position = Position::start(Rules::Checkers);
    let count = |is_numbered, arrows: &[&str], element: &str| {
        let arrows = arrows.iter().map(|text| position.parse_move(text).unwrap()).collect();
        Diagram { position, arrows, finish: Finish { is_numbered, ..Finish::default() } }
            .to_svg()
            .matches(element)
            .count()
    };
    assert_eq!([count(false, &[], "<circle"), count(false, &[], "<text"), count(true, &[], "<text")], [24, 0, 32]);
    assert_eq!([count(false, &[], "<polygon"), count(false, &["11-15", "9-14"], "<polygon")], [0, 2]);
}

#[test]
fn a_review_of_a_file_carries_on_where_it_stopped_and_replaces_nothing_else() {
    let pdn = "[Annotator \"Bo\"] 11-15 23-19 15-18 * [FEN \"B:W5:B5\"] * 9-13 21-17 5-9 17-14 * 10-14 24-19 14-18 *";
    let (games, folder): (Collection, _) = (pdn.parse().unwrap(), tempfile::tempdir().unwrap());
    let review = |name: &str, stop_at: usize| {
        let (stop, mut first) = (Stop::new(), None);
        let progress =
            review_into(&disk(), &folder.path().join(name), &games, &mut Engine::new(), QUICK, &stop, |progress| {
                first = first.or(Some(progress.done));
                if progress.done == stop_at {
                    stop.raise();
                }
            });
        progress.map(|ReviewProgress { done, .. }| (first.unwrap(), done))
    };
    assert_eq!([review("parts", 1), review("parts", 3), review("parts", 9)], [Ok((0, 1)), Ok((2, 3)), Ok((3, 4))]);
    assert_eq!([review("whole", 9), review("whole", 9)], [Ok((0, 4)), Ok((4, 4))]);
    let [parts, whole] = ["parts", "whole"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert!(parts == whole && whole.contains("[Annotator \"Bo, Leapstone\"]") && whole.contains("17-14?"), "{whole}");
    assert!(!whole.contains("Pale") && !whole.contains("Dark"));

    fs::write(folder.path().join("original"), games.to_bytes()).unwrap();
    assert!(review("original", 9).is_err());
    assert_eq!(fs::read(folder.path().join("original")).unwrap(), games.to_bytes());
}

/// Its fourth move gives a man away.
const SLIP: &str = "[Event \"Club\"] 9-13 21-17 5-9 17-14 {Mine.} 10x17 1-0\n";
const DEEPER: Effort = Effort(2 * QUICK.0);

/// Reviews the games into `copy.pdn`. Gives how many were up to date at the start, and the copy's text.
fn disk() -> platform::Files {
    std::sync::Arc::new(platform::Disk::default())
}

fn review_copy(folder: &tempfile::TempDir, pdn: &str, effort: Effort) -> Result<(usize, String), store::Trouble> {
    let (copy, mut first) = (folder.path().join("copy.pdn"), None);
    let note = |progress: &ReviewProgress| first = first.or(Some(progress.done));
    review_into(&disk(), &copy, &pdn.parse().unwrap(), &mut Engine::new(), effort, &Stop::new(), note)?;
    Ok((first.unwrap(), fs::read_to_string(copy).unwrap()))
}

fn fresh_copy(pdn: &str, effort: Effort) -> String {
    review_copy(&tempfile::tempdir().unwrap(), pdn, effort).unwrap().1
}

#[test]
fn a_copy_is_brought_up_to_date_with_any_change_and_with_a_deeper_look() {
    let (folder, other) = (tempfile::tempdir().unwrap(), "10-14 24-19 14-18 *\n");
    review_copy(&folder, &[SLIP, other].concat(), QUICK).unwrap();
    let changes = [
        ([&SLIP.replace("Mine", "My own"), other].concat(), QUICK, 1),
        ([&SLIP.replace("1-0", "1/2-1/2"), other].concat(), QUICK, 1),
        ([&SLIP.replace("1-0", "23-18 *"), other].concat(), QUICK, 1),
        ([other, &SLIP.replace("1-0", "23-18 *")].concat(), QUICK, 2),
        ([other, &SLIP.replace("1-0", "23-18 *"), "12-16 *"].concat(), DEEPER, 0),
    ];
    for (pdn, effort, up_to_date) in changes {
        let (found, copy) = review_copy(&folder, &pdn, effort).unwrap();
        let in_any_order = |text: &str| std::collections::BTreeSet::from_iter(text.lines().map(str::to_owned));
        assert_eq!((found, in_any_order(&copy)), (up_to_date, in_any_order(&fresh_copy(&pdn, effort))), "{pdn}");
        assert_eq!(copy.find("10-14") < copy.find("9-13"), pdn.starts_with(other));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(review_copy(&folder, "11-16 *", QUICK).is_err(), "it is a copy of other games");
}

#[test]
fn what_a_person_writes_in_a_copy_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let edited = review_copy(&folder, SLIP, QUICK).unwrap().1.replace("1. 9-13", "1. 9-13 {Only here.}");
    fs::write(folder.path().join("copy.pdn"), &edited).unwrap();
    assert_eq!(review_copy(&folder, SLIP, QUICK), Ok((1, edited)));
    let deeper = review_copy(&folder, SLIP, DEEPER).unwrap().1;
    assert!(deeper.contains("Only here."));

    let changed = SLIP.replace("Mine", "My own");
    assert_eq!(review_copy(&folder, &changed, DEEPER).unwrap().1, fresh_copy(&changed, DEEPER));
    assert_eq!(fs::read_to_string(folder.path().join("copy-earlier.pdn")).unwrap(), deeper);
}

#[test]
fn a_review_takes_the_place_of_one_by_the_first_release() {
    let released = "[Annotator \"Leapstone\"] 9-13 {The game might go on well.} 21-17 5-9 17-14?! {Mine. This lets Black \
        win a piece in the end, starting with 9x18. A better move was 24-20. Mine too.} (24-20 11-15) (25-21 {Mine.}) *";
    let own = "9-13 {The game might go on well.} 21-17 5-9 17-14 {Mine. Mine too.} (25-21 {Mine.}) *";
    let moves = |text: String| text.split_once("\n\n").unwrap().1.replace(['\n', ' '], "");
    let [again, first] = [released, own].map(|pdn| moves(fresh_copy(pdn, QUICK)));
    assert_eq!(again, first);
    assert!(!written(Format::Checkerboard, "", &fresh_copy(own, QUICK)).unwrap().contains(notes::TAG));
    assert!(again.contains("{Mine.Minetoo.This") && again.contains("goonwell"), "{again}");
}

#[test]
fn reviews_come_off_any_game_and_leave_a_persons_notes_as_they_were() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use record::{Mark, NodeId};

    let (mut dice, mut verdicts) = (rand::rngs::StdRng::seed_from_u64(3), 0);
    let comments = ["", "", "Mine.", "A better move was 9-14.", "This wins at once.", "Dark plays on, ō"];
    for kind in rules::GameKind::MAIN.iter().cycle().take(6) {
        let (mut record, mut at) = (Record::blank(kind.standard_rules()), NodeId::ROOT);
        for _ in 0..30 {
            let moves = record.position(at).legal_moves();
            let Some((played, other)) = moves.choose(&mut dice).zip(moves.choose(&mut dice)) else { break };
            let next = record.add(at, *played).unwrap();
            let comment = comments.choose(&mut dice).unwrap();
            if dice.random_ratio(1, 3) && *comment != comments[4] {
                record.add(at, *other).unwrap();
            }
            record.set_comment(next, comment);
            record.set_marks(next, [&[][..], &[], &[Mark::MISTAKE], &[Mark::GOOD]].choose(&mut dice).unwrap());
            at = next;
        }
        let mut reviewed = record.clone();
        for effort in [Effort(1_000), Effort(5_000)] {
            let review = coach::Review::of(&mut Engine::new(), &record, effort, &Stop::new(), |_, _| {}).unwrap();
            let mut once = record.clone();
            review.save_into(&mut once);
            review.save_into(&mut reviewed);
            assert_eq!(reviewed.to_string(), once.to_string());
            verdicts += review.moves.iter().filter(|step| step.judged.better().is_some()).count();
        }
        let mut read: Record = reviewed.to_string().parse().unwrap();
        notes::remove(&mut read);
        assert_eq!(read.to_string(), record.to_string());
    }
    assert!(verdicts > 50, "{verdicts}");
}

#[test]
fn a_page_has_one_name_for_each_side_but_in_a_persons_own_words() {
    let verdict = "This lets Pale run Dark out of safe moves, starting with 22-18, until a piece has to be given up. \
                   A better move was 9-14.";
    let pdn =
        format!("[FEN \"B:W22,30:B9,10\"] 10-15 {{Said Mr Pale. {verdict}}} (9-14 {{Dark: +0.10 at depth 9}}) 0-1");
    let page = words(&written(Format::Html, "Club", &pdn).unwrap());
    assert!(page.contains("Said Mr Pale. This lets White run Black") && page.contains("Black: +0.10"), "{page}");
    assert_eq!((page.matches("Pale").count(), page.matches("Dark").count()), (1, 0));
    assert_eq!(notes::in_names(&notes::in_names(verdict, SideNames::BlackAndWhite), SideNames::DarkAndPale), verdict);
}

#[test]
fn a_png_prints_at_ten_centimetres() {
    let diagram = Diagram { position: Position::start(Rules::Checkers), arrows: Vec::new(), finish: Finish::default() };
    let reader =
        png::Decoder::new(std::io::Cursor::new(diagram.to_bytes(ImageFormat::Png).unwrap())).read_info().unwrap();
    let (width, density) = (reader.info().width, reader.info().pixel_dims.unwrap());
    assert_eq!((density.unit, density.xppu, density.yppu), (png::Unit::Meter, 10 * width, 10 * width));
}

#[test]
fn a_paper_board_of_any_size_has_every_cell_once_at_a_size_to_play_on() {
    use rules::{BoardSize, Removal, Rules};
    for (width, height) in BoardSize::SIDES.flat_map(|width| BoardSize::SIDES.map(move |height| (width, height))) {
        let size = BoardSize::new(width.into(), height.into()).unwrap();
        let page = paper_board::write(Rules::Konane { size, removal: Removal::Centre }, &[("Jump", "<over>")]);
        assert_eq!((page.matches("<circle").count(), page.contains("&lt;over&gt;")), (size.area(), true));
        assert_eq!(page.contains("paper alone"), width.max(height) > 10);
        for part in page.split("An empty board").skip(1) {
            let figures = part.split(|sign: char| !sign.is_ascii_digit()).filter_map(|figure| figure.parse().ok());
            let [across, down, _, _, tenths, ..] = figures.take(5).collect::<Vec<u32>>()[..] else { panic!() };
            // What A4 and Letter both have inside the margins.
            assert!(across <= 180 && down <= 235 && 10 * across / tenths >= 17, "{width}x{height}");
        }
    }
}

#[test]
fn every_lesson_makes_a_worksheet() {
    for game in rules::GameKind::MAIN.iter().copied() {
        for lesson in coach::lessons::Course::of(game).lessons() {
            assert!(homework_sheet("Week 1", "", game, &[lesson], &[]).is_ok(), "{}", lesson.id);
        }
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let cells = ["ʻIo Kai", "=1+1", "-2", "@x", "007", "1/2", "True", "Lee, \"Al\"", "+a,b"].map(spreadsheet::text);
    assert_eq!(cells, ["ʻIo Kai", "'=1+1", "'-2", "'@x", "'007", "'1/2", "'True", "\"Lee, \"\"Al\"\"\"", "\"'+a,b\""]);
}

#[test]
fn a_page_of_a_national_game_names_its_rules_and_numbers_whites_moves() {
    let page = written(Format::Html, "", "[White \"A\"][Black \"B\"][GameType \"25\"] c3-d4 f6-e5 d4:f6 1-0").unwrap();
    let said = words(&page);
    assert!(["A – B", "Russian rules", "1. c3-d4 f6-e5 2. d4:f6", "White wins"].iter().all(|part| said.contains(part)));
    assert_eq!((page.matches("<rect").count(), page.matches("<text").count()), (34, 32));
}

#[test]
fn a_paper_board_says_where_each_games_pieces_start() {
    for (name, squares, homes) in [
        ("american", 32, "1 to 12, and 12 pale ones on 21 to 32"),
        ("spanish", 32, "21 to 32, and 12 pale ones on 1 to 12"),
        ("russian", 32, "b6 to h8, and 12 pale ones on a1 to g3"),
        ("international", 50, "1 to 20, and 20 pale ones on 31 to 50"),
    ] {
        let page = paper_board::write(Rules::named(name).unwrap(), &[]);
        assert!(page.contains(homes) && page.matches("<text").count() == squares, "{name}");
    }
}
