//! All that happens in Play, Learn and Study. It must never know of the window, nor reach the system but through a
//! [`Platform`], so that tests can drive it with neither.
//!
//! Each mode owns its state and its jobs, in a folder of its own. A [`Session`] holds the three and passes things
//! between them.

mod backups;
pub mod career;
pub mod club;
pub mod common;
pub mod jobs;
pub mod learn;
mod links;
mod matchups;
mod modes;
mod persistence;
pub mod play;
mod players;
mod printing;
pub mod study;
mod tables;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use rules::GameKind;
use store::settings::Settings;
use store::{Aid, Kept, Listing};

use self::backups::Backups;
pub use self::common::Platform;
use self::common::{Notices, Services, Tick};
use self::jobs::requests::{OpenPlayer, OpenedPlayer};
use self::jobs::{Processor, Worker};
use self::learn::Learn;
use self::links::Arrival;
use self::play::Play;
use self::study::{Panel, Study};

pub use self::links::Shared;
pub use self::modes::Mode;
pub use self::persistence::Persistence;
pub use self::players::{Intake, PlayerList};
pub use self::printing::Printing;
pub use self::tables::TableBuilder;

pub struct Session {
    pub play: Play,
    pub learn: Learn,
    pub study: Study,
    /// Changes are saved shortly after they are made. The game and the matchups change through the session's methods.
    pub settings: Settings,
    pub tables: TableBuilder,
    pub persistence: Persistence,
    pub notices: Notices,
    /// `None` where there is no home folder.
    pub player_list: Option<PlayerList>,
    pub printing: Printing,
    backups: Backups,
    arrival: Arrival,
    mode: Mode,
    /// The seed for the next player's session.
    next_seed: u64,
    services: Services,
}

impl Session {
    /// Carries on from what the platform's folders hold, for whoever played last.
    pub fn open(platform: Platform, seed: u64) -> Session {
        let worker = platform.new_worker(&Processor::default());
        let opening = platform.home.clone().map(|home| worker.start_quietly(OpenPlayer { home, chosen: None }).wait());
        let (player, warning) = match opening {
            Some(Ok(Ok(player))) => (Some(player), None),
            Some(Ok(Err(trouble))) => (None, Some(trouble.to_string())),
            Some(Err(failure)) => {
                (None, Some(format!("Your folders could not be opened, so nothing will be saved: {failure}.")))
            }
            None => {
                (None, Some("There is no home folder, so nothing will be saved. Set LEAPSTONE_HOME to one.".into()))
            }
        };
        let session = Session::of(player, Services::new(platform, worker), seed);
        warning.into_iter().for_each(|warning| session.notices.warn(warning));
        session
    }

    fn of(player: Option<OpenedPlayer>, services: Services, seed: u64) -> Session {
        let (found, named) = player.map(|OpenedPlayer { roster, profile, found }| (found, (roster, profile))).unzip();
        let found = found.unwrap_or_default();
        services.saves.tell(found.troubles);
        let mut play = Play::new(found.games, &found.settings, seed, &services);
        let mut study = Study::new(play.game().record().rules(), &found.progress, &services);
        if named.is_none() {
            play.take_in(&Listing::default(), &found.progress);
            study.explorer.take_in_my_games(&[]);
        }
        study.file.use_bin(found.bin, found.deleted);
        found.draft.into_iter().for_each(|draft| study.restore(draft));
        let mut persistence = Persistence::new(&found.settings, &study, &services);
        persistence.list_my_games();
        Session {
            player_list: named.map(|(roster, profile)| PlayerList::new(roster, profile.folders, &services)),
            learn: Learn::new(play.game().record().rules(), found.progress, seed, &services),
            tables: TableBuilder::new(&services),
            settings: found.settings,
            notices: services.notices.clone(),
            printing: Printing::default(),
            backups: Backups::default(),
            arrival: Arrival::default(),
            mode: Mode::Play,
            play,
            study,
            persistence,
            next_seed: seed.wrapping_add(1),
            services,
        }
    }

    /// Collects answers, starts whatever work is due, and saves. `now` counts from any fixed moment.
    ///
    /// Call it after every command, whenever the waker is called, and after the time that it returns.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.services.saves.collect();
        self.collect_backups();
        if let Some((player, store_worker)) = self.player_list.as_mut().and_then(PlayerList::collect) {
            self.hand_over(player, store_worker);
        }
        self.collect_club();
        self.printing.collect(&self.notices);
        let player_list = self.player_list.as_ref();
        let all = Vec::from_iter(player_list.into_iter().flat_map(PlayerList::all));
        self.play.name_players(
            player_list.and_then(PlayerList::title),
            player_list.and_then(PlayerList::present),
            &all,
        );
        if self.play.take_new_result() {
            self.study.repertoire.refresh();
            self.score_pairing();
            self.learn.background_reviews.add(&Kept::on_its_way(self.play.game().saved()));
            // A list that was begun before the last result would take that result away. Only the store knows
            // whether a game of two people is this player's.
            if self.persistence.my_games().is_none() || self.play.game().player().is_none() {
                self.persistence.list_my_games();
            }
        }
        if let Some(listing) = self.persistence.collect_my_games() {
            self.play.take_in(listing, self.learn.progress());
            self.learn.background_reviews.take_in(&listing.games);
            self.study.explorer.take_in_my_games(&listing.games);
        }
        self.follow_link();
        if self.mode == Mode::Study && self.is_engine_off() {
            self.study.show_panel(Panel::Notes);
        }
        let is_helped =
            self.study.panel() != Panel::Notes || self.study.reviewing().is_some() || self.study.is_playing_out();
        if is_helped && self.is_studying_game_in_play() {
            self.play.note_aid(Aid::Analysis);
        }
        self.study.file.take_used_file().into_iter().for_each(|path| self.settings.remember_file(path));
        let tick = |mode: Mode| Tick { now, settings: &self.settings, is_shown: mode == self.mode };
        let is_reviewing = GameKind::ALL.iter().any(|kind| self.learn.background_reviews.waiting(*kind) > 0);
        let waits = [
            self.play.tick(tick(Mode::Play)),
            self.study.tick(tick(Mode::Study)),
            self.learn.background_reviews.tick(now, self.tables.is_building()),
            self.study.repertoire.check_moves(now, is_reviewing || self.tables.is_building()),
            self.learn.tick(tick(Mode::Learn)),
            self.persistence.tick(now, &self.settings, &self.study),
        ];
        self.play
            .take_review()
            .into_iter()
            .for_each(|(game, review)| self.learn.background_reviews.take_in_review(game, &review));
        self.play.departure = self.departure_in_play();
        self.tables.collect();
        waits.into_iter().flatten().min()
    }

    /// Stops all work and saves what is still waiting, for the window to close.
    pub fn close(&mut self) {
        self.play.interrupt();
        self.tables.cancel();
        self.study.wait_for_save();
        self.persistence.close(&self.settings, &self.study);
    }

    /// Saves what is waiting for a pause, since the window may be about to go with no notice.
    pub fn save_now(&mut self) {
        self.persistence.save(&self.settings, &self.study);
    }

    pub fn platform(&self) -> &Platform {
        &self.services.platform
    }

    /// A worker for what the window itself asks for.
    pub fn new_worker(&self) -> Worker {
        self.services.new_worker()
    }

    /// Hands the window to another player. It keeps its size, and a build of tables goes on.
    fn hand_over(&mut self, player: OpenedPlayer, store_worker: Worker) {
        self.study.wait_for_save();
        self.persistence.close(&self.settings, &self.study);
        let next = Session::of(Some(player), Services::new(self.platform().clone(), store_worker), self.next_seed);
        let left = std::mem::replace(self, next);
        self.settings.window = left.settings.window;
        self.tables.take_over(left.tables);
    }

    /// Where the game in play left the player's preparation, once it is over.
    fn departure_in_play(&self) -> Option<String> {
        let game = self.play.game();
        Some(self.study.repertoire.departure(game.record(), game.player().filter(|_| game.ending().is_some())?)?.text)
    }
}
