//! Another try at a mistake that the review found.

use app::study::{Reviewing, StudiedGame};
use egui::Ui;

use crate::panels::exercise::{self, Exit, Wording};

pub fn side(ui: &mut Ui, reviewing: &mut Reviewing, game: &mut StudiedGame) {
    let exit = wording(reviewing, game)
        .zip(reviewing.drill_mut())
        .and_then(|(wording, drill)| exercise::side(ui, drill, &wording, |_| {}));
    take_exit(reviewing, game, exit);
}

pub fn take_exit(reviewing: &mut Reviewing, game: &mut StudiedGame, exit: Option<Exit>) {
    match exit {
        Some(Exit::GoOn) => reviewing.retry(game, reviewing.next_retry()),
        Some(Exit::Leave) => reviewing.retry(game, None),
        None => {}
    }
}

fn wording(reviewing: &Reviewing, game: &StudiedGame) -> Option<Wording> {
    let (node, mistake) = reviewing.retried()?;
    let name = game.name_of(mistake.mover());
    let is_repeated = reviewing.drill()?.game().moves().first() == Some(&mistake.played);
    let (place, count) = (reviewing.retries().position(|other| other == node), reviewing.retries().count());
    let counter = place.filter(|_| count > 1).map(|place| format!(" · {} of {count}", place + 1));
    Some(Wording {
        title: "Another try".into(),
        subtitle: format!("Move {} of the game{}", game.record().move_number(node), counter.unwrap_or_default()),
        task: format!("{name} played {}. Find a better move.", mistake.played),
        nudge: if is_repeated { "That is the move from the game." } else { "There is a better move than that." },
        praise: "That is a good move.",
        next: if reviewing.next_retry().is_some() { "Next mistake" } else { "Back to the review" },
        skip: "Skip",
        leave: "Stop trying",
        ..Wording::default()
    })
}
