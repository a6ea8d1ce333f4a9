//! A tournament's games that are played in the app.

use club::Id;
use club::names::is_same;
use club::tournament::{Outcome, Pair, Step};
use rules::Side;
use store::{Players, Seat, Seats};

use crate::Session;

impl Session {
    /// Whether the game that is in play for the pair's kind of game is theirs, and is not over.
    pub fn is_playing_pairing(&self, id: Id, pair: &Pair) -> bool {
        let tournament = self.player_list.as_ref().and_then(|players| players.club.club().tournament(id));
        tournament.is_some_and(|tournament| {
            let in_play = self.play.game_of(tournament.plan.rules.game()).map(|game| game.saved());
            let began = in_play.filter(|game| game.ending.is_none()).map(|game| game.id.began());
            tournament.find(pair).zip(began).is_some_and(|((_, game), began)| game.begun.contains(&began))
        })
    }

    /// Seats the pair, with no hints or take-backs, or goes back to their game if it is on the board.
    pub fn play_pairing(&mut self, id: Id, pair: Pair) {
        let Some(players) = &self.player_list else { return };
        let Some(tournament) = players.club.club().tournament(id) else { return };
        let Some((round, _)) = tournament.find(&pair) else { return };
        if self.is_playing_pairing(id, &pair) {
            self.set_game(tournament.plan.rules.game());
            return self.show_play();
        }
        let [dark, pale] = pair.each_ref().map(|name| {
            let mut seat = players.find(name).map_or_else(|| Seat::called(name), Seat::of);
            seat.has_help = false;
            seat
        });
        let (start, title) = (tournament.start_of(&tournament.rounds[round]), tournament.plan.title.clone());
        let tags = [("Event", title.as_str()), ("Round", &(round + 1).to_string())];
        let game = self.start_between(Seats::new(dark, pale), &start, &tags);
        self.clubroom().into_iter().for_each(|room| room.take(id, Step::Began(pair.clone(), game.began())));
    }

    /// Enters the result of the game that has just ended, if it is a pairing's. One that is there already stands.
    pub(crate) fn score_pairing(&mut self) {
        let saved = self.play.game().saved();
        let (Some(players), Some(ending), Players::TwoPeople) = (&mut self.player_list, saved.ending, saved.players)
        else {
            return;
        };
        let began = saved.id.began();
        let found = players.club.club().tournaments.iter().find_map(|tournament| {
            let game = tournament.games().find(|game| game.outcome.is_none() && game.begun.contains(&began))?;
            Some((tournament.id, tournament.plan.title.clone(), tournament.pair_of(game)))
        });
        let Some((id, title, pair)) = found else { return };
        let is_seated = |side: Side| saved.seats[side].name().is_some_and(|name| is_same(name, &pair[side as usize]));
        if Side::BOTH.into_iter().all(is_seated) {
            players.club.take(id, Step::Scored(pair, Some(ending.winner().map_or(Outcome::Drawn, Outcome::Won))));
            self.notices.tell(format!("The result is entered in {title}."));
        } else {
            self.notices.warn(format!("The seats were changed, so the result is not entered in {title}."));
        }
    }
}
