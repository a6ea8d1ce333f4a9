//! The request for a page of games to print.

use export::Format;
use rules::Stop;
use serde::{Deserialize, Serialize};

use super::Exported;
use crate::common::sentence;
use crate::jobs::{Request, Resources};

/// It answers with the page, or with why there is none.
#[derive(Serialize, Deserialize)]
pub struct PrintGames {
    pub title: String,
    pub format: Format,
    pub games: Exported,
}

impl Request for PrintGames {
    type Answer = Result<String, String>;
    type Progress = ();

    fn run(self, resources: &mut Resources, stop: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let records: Box<dyn Iterator<Item = record::Record>> = match self.games {
            Exported::One(record) => Box::new(std::iter::once(record)),
            Exported::Some(games, indices) => {
                Box::new(indices.into_iter().filter_map(move |index| games.record(index)))
            }
        };
        let page = self.format.write(&self.title, records, resources.engine(), stop).map_err(sentence)?;
        String::from_utf8(page).map_err(sentence)
    }
}
