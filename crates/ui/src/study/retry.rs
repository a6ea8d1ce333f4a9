//! Another try at a mistake that the review found.

use app::study::{Reviewing, Stop, StudiedGame};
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
        Some(Exit::GoOn) if reviewing.stop(game) == Stop::Moment => reviewing.walk_on(game),
        Some(Exit::GoOn | Exit::Leave) => reviewing.retry(game, None),
        None => {}
    }
}

fn wording(reviewing: &Reviewing, game: &StudiedGame) -> Option<Wording> {
    let (node, mistake) = reviewing.retried()?;
    let name = game.name_of(mistake.mover());
    let is_repeated = reviewing.drill()?.game().moves().first() == Some(&mistake.played);
    let next = match reviewing.stop(game) {
        Stop::Moment if reviewing.next_moment(game).is_some() => "Next moment",
        Stop::Moment => "Finish",
        _ => "Back to the review",
    };
    Some(Wording {
        title: "Another try".into(),
        subtitle: format!("Move {} of the game", game.record().move_number(node)),
        task: format!("{name} played {}. Find a better move.", mistake.played),
        nudge: if is_repeated { "That is the move from the game." } else { "There is a better move than that." },
        praise: "That is a good move.",
        next,
        skip: "Skip",
        leave: "Stop trying",
        ..Wording::default()
    })
}
