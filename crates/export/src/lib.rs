//! What leaves the program: diagrams, web pages, worksheets, a club's papers, PDN for other programs, and reviewed
//! copies of files. It must never need a session or a window, since the console program uses it too.

pub mod club_pages;
pub mod diagram;
mod game_page;
mod html;
pub mod paper_board;
pub mod reviewed_copy;
pub mod spreadsheet;
#[cfg(test)]
mod tests;
mod worksheet;

use engine::Engine;
use record::link::{GameLink, SITE};
use record::{Encoding, Record};
use rules::Stop;
use serde::{Deserialize, Serialize};

pub use self::html::asking_to_print;
pub use self::worksheet::homework_sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Format {
    /// PDN 3.0, in UTF-8
    Pdn,
    /// PDN for the program CheckerBoard: variations as comments, in Windows-1252
    Checkerboard,
    /// One self-contained web page, with diagrams
    Html,
    /// A web page of the set-up positions, as problems with the answers last
    Worksheet,
    /// A link for each game, with its main line, players and result
    Link,
}

/// A worksheet was asked for, of games that give it nothing to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no game there starts from a set-up position with a move to make, so there is nothing for a worksheet")]
pub struct NoProblems;

impl Format {
    pub fn is_page(self) -> bool {
        matches!(self, Format::Html | Format::Worksheet)
    }

    /// The bytes of a file of these games. A page is headed by `title`, and a worksheet's answers may need the engine.
    pub fn write(
        self,
        title: &str,
        records: impl Iterator<Item = Record>,
        engine: &mut Engine,
        stop: &Stop,
    ) -> Result<Vec<u8>, NoProblems> {
        let records = records.take_while(|_| !stop.is_raised());
        let joined =
            |texts: &mut dyn Iterator<Item = String>| texts.reduce(|all, next| all + "\n" + &next).unwrap_or_default();
        Ok(match self {
            Format::Pdn => joined(&mut records.map(|record| record.to_string())).into(),
            Format::Checkerboard => Encoding::WINDOWS_1252
                .encode(&joined(&mut records.map(|record| without_coachs_tag(record).for_checkerboard())))
                .into(),
            Format::Link => {
                records.map(|record| GameLink::of(&record).seal().link(SITE) + "\n").collect::<String>().into()
            }
            Format::Html => game_page::write(title, records).into(),
            Format::Worksheet => worksheet::write(title, records, engine, stop)?.into(),
        })
    }
}

/// It can be longer than other programs allow a tag to be, and lists marks and lines that become comments here.
fn without_coachs_tag(mut record: Record) -> Record {
    let _ = record.set_tag(coach::notes::TAG, "");
    record
}
