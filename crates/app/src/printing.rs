//! Pages on their way to the printer, which the window reaches.

use export::Format;

use super::Session;
use super::common::{Notice, Notices};
use super::jobs::Job;
use super::jobs::requests::{Exported, PrintGames};
use super::study::Selection;

const PREPARING: &str = "Preparing the page to print…";

#[derive(Default)]
pub struct Printing {
    making: Option<Job<PrintGames>>,
    ready: Option<String>,
}

impl Printing {
    /// A browser takes minutes to lay out many more.
    pub const MOST_GAMES: usize = 500;

    /// A web page that is to be printed now.
    pub fn take_page(&mut self) -> Option<String> {
        self.ready.take()
    }

    pub(super) fn collect(&mut self, notices: &Notices) {
        let Some(outcome) = Job::finish(&mut self.making) else { return };
        notices.dismiss(&Notice::news(PREPARING));
        match outcome {
            Ok(Ok(page)) => self.ready = Some(page),
            Ok(Err(reason)) => notices.warn(reason),
            Err(failure) => notices.warn(format!("The page could not be made: {failure}.")),
        }
    }
}

impl Session {
    /// Prints Study's games as a page or a worksheet.
    pub fn print_games(&mut self, format: Format, selection: Selection) {
        let (title, games) = match self.study.file.list().filter(|_| selection == Selection::Found) {
            Some(list) if list.found().len() > Printing::MOST_GAMES => {
                let most = Printing::MOST_GAMES;
                return self
                    .notices
                    .warn(format!("At most {most} games print at once. Search for fewer, or save the page."));
            }
            Some(list) => (list.title(), Exported::Some(list.games().clone(), list.found().to_vec())),
            None => {
                let record = self.study.game.record();
                (record.game().title().to_owned(), Exported::One(record.clone()))
            }
        };
        self.notices.tell(PREPARING);
        self.printing.making = Some(self.new_worker().start(PrintGames { title, format, games }));
    }
}
