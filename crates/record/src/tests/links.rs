//! Games in links.

use rand::{RngExt, SeedableRng};
use rules::{BoardSize, Removal, Rules, Side};

use super::*;
use crate::link::{Code, Exchange, GameLink, Kind, LinkError, Token};
use crate::{GameResult, Pasted, ReadError};

const SITE: Option<&str> = Some("https://example.org/leapstone/");

fn open(text: &str) -> Result<GameLink, LinkError> {
    Code::alone_in(text).expect("a link").and_then(|code| GameLink::open(&code))
}

fn sample() -> GameLink {
    let exchange = Some(Exchange { token: Token(0xfeed_beef), sender: Side::Dark, offers_draw: true });
    GameLink {
        exchange, ..GameLink::of(&record("[Black \"Kaʻiu\"]\n[White \"Zoë\"]\n11-15 22-18 15x22 25x18 8-11 *"))
    }
}

#[test]
fn the_first_versions_links_open_for_good() {
    let set_up = GameLink::of(&record("[FEN \"bwbw/w..b/bwbw/wbwb b\"]\n[Removal \"any\"]\nb1-b3 0-1"));
    for (link, code) in [
        (sample(), "leapstone1-aaqqaaagjnq4vo3joucfu36dvmbad375w33q6aabaubcqbnsfsbym"),
        (set_up, "leapstone1-aamaaaidgr4diaqaaaaacaabatoxkt656s77d4y"),
    ] {
        assert_eq!(link.seal().to_string(), code);
        assert_eq!(open(code), Ok(link));
    }
}

#[test]
fn any_game_comes_back_from_its_link_and_an_ordinary_one_is_short() {
    let mut random = StdRng::seed_from_u64(26);
    let konane = |side, removal| Rules::Konane { size: BoardSize::new(side, side).unwrap(), removal };
    let all =
        [Rules::Checkers, konane(8, Removal::Centre), konane(10, Removal::Any), konane(5, Removal::CentreOrCorner)];
    for rules in all.into_iter().cycle().take(80) {
        let mut game = Record::blank(rules);
        for plies in [random.random_range(0..2) * 15, 150] {
            game = Record::new(*game.position(game.end()));
            (0..plies).try_fold(NodeId::ROOT, |at, _| add_random_move(&mut game, at, &mut random));
        }
        Side::BOTH.into_iter().for_each(|side| game.set_player(side, "Kamakanaalohamaikalani K"));
        game.set_result(GameResult::won_by(game.history(game.end()).outcome().and_then(|end| end.winner())));
        let link = GameLink::of(&game).seal().link(SITE);
        assert!(link.len() <= 300, "{} characters for {game}", link.len());
        assert_eq!(record(&link), game);
    }
}

#[test]
fn a_link_is_found_however_a_message_has_treated_it() {
    let link = sample().seal().link(SITE);
    let (head, tail) = link.split_at(70);
    for text in [
        format!("Your move! {link}. See you at 11-15"),
        format!("[12:30] Kai: <{link}>\n{link}"),
        format!("> {head}\r\n> {tail}\r\n> bye"),
        format!("\u{feff}\"{}\"", link.to_uppercase()),
        link.replace('#', "%23"),
    ] {
        assert_eq!(open(&text), Ok(sample()), "{text}");
        assert_eq!(lines(&text)[0], "11-15 22-18 15x22 25x18 8-11", "{text}");
    }
}

#[test]
fn every_cut_and_every_slip_is_named() {
    let link = sample().seal().to_string();
    let body = link.find('-').unwrap() + 1;
    for at in body..link.len() {
        assert_eq!(open(&link[..at]), Err(LinkError::CutShort));
        assert_eq!(
            open(&format!("{}… and that is all there is to say about it", &link[..at])),
            Err(LinkError::CutShort)
        );
        let other = if &link[at..=at] == "q" { "a" } else { "q" };
        let slipped = open(&format!("{}{other}{}", &link[..at], &link[at + 1..]));
        assert!(matches!(slipped, Err(LinkError::Damaged | LinkError::CutShort)), "{at}: {slipped:?}");
    }
    assert_eq!(open(&link.replace("leapstone1", "leapstone2")), Err(LinkError::Newer));
    let fault = format!("{link}\n\n{}", &link[..30]).parse::<Collection>().unwrap_err();
    assert!(matches!(fault, ReadError::Link { line: 3, fault: LinkError::CutShort }), "{fault}");
}

#[test]
fn a_whole_link_of_nonsense_is_refused_or_is_a_legal_game() {
    let (mut random, mut illegal) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..500 {
        let bits: Vec<u8> = (0..40).map(|_| random.random()).collect();
        let written =
            (Rules::Checkers, ["", ""], GameResult::Unknown, None::<Exchange>, random.random_range(0..60u32), bits);
        illegal += usize::from(matches!(GameLink::open(&Code::seal(Kind::Game, &written)), Err(LinkError::Illegal(_))));
    }
    assert!(illegal > 400, "{illegal}");
}

#[test]
fn names_stay_text() {
    let name = "\"]\n[FEN \"W:W1\"] {<b>=1+1";
    let link = GameLink { names: [name.into(), "x".repeat(500)], exchange: None, ..sample() };
    let read = record(&link.seal().to_string());
    assert_eq!((read.player(Side::Dark), read.is_set_up()), (Some(name.replace('\n', " ").as_str()), false));
    assert_eq!(read.player(Side::Pale).unwrap().len(), 40);
}

#[test]
fn a_link_that_a_game_mentions_is_no_game_and_one_beside_it_is() {
    let link = sample().seal().link(SITE);
    let file = format!("[Site \"{link}\"]\n9-14 {{compare\n{link} }} 22-18 *\n");
    assert_eq!((lines(&file), Code::alone_in(&file)), (vec!["9-14 22-18".to_owned()], None));
    assert_eq!(lines(&format!("{file}\n{link}\n\n[Event \"?\"]\n10-14 *")).len(), 3);
    let other = GameLink::of(&record("9-13 *")).seal();
    assert!(
        matches!(Pasted::read(&format!("1. {link}\n2. {other}"), Rules::Checkers), Ok(Pasted::Games(two)) if two.count() == 2)
    );
}
