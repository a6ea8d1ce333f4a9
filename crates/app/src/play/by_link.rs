//! Games with a friend elsewhere: the link to send, and what a link that comes back may change.

use std::time::Duration;

use jiff::Timestamp;
use rand::RngExt;
use record::link::{Exchange, GameLink, Token};
use record::{GameResult, Record};
use rules::Side;
use store::{Ending, Kept, Listing, Players, Post, SavedGame, Seat};

use super::{GameInPlay, Play};
use crate::common::{Status, Tick};

/// The board stands as it was for this long, before the friend's move is made on it.
const BEFORE_THEIR_MOVE: Duration = Duration::from_millis(700);

/// Why a link changes nothing. It displays as whole sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That is your own link. Send it to your friend, and open the one that comes back.")]
    Own,
    #[error("That link is older than the game here, so nothing has changed.")]
    Older,
    #[error("You have opened that link already, so nothing has changed.")]
    Seen,
    #[error("That link rewrites earlier moves, so nothing has changed. Ask your friend to answer your last link.")]
    Rewrites,
    #[error(
        "That link has moves for your side that were not made here, so nothing has changed. If you made them on \
         another device, delete the game from My games here, and open the link again."
    )]
    MovesForYou,
    #[error("That link is illegal: it claims a result that nobody agreed to. Nothing has changed.")]
    FalseResult,
    #[error("That game is over, so the link changes nothing.")]
    Over,
}

/// The game as the link leaves it. `known` is the same game as it stands here, if it is known.
fn received(known: Option<&SavedGame>, link: &GameLink, said: Exchange, now: Timestamp) -> Result<SavedGame, Refusal> {
    let players = Players::Friend { side: !said.sender, token: said.token };
    let ending = match (link.game.outcome(), link.result) {
        (Some(outcome), _) => Some(outcome.into()),
        (None, GameResult::Unknown) => None,
        (None, GameResult::Win(winner)) if winner != said.sender => Some(Ending::Resignation { winner }),
        (None, GameResult::Draw) if link.game.position().game().features().has_draws => Some(Ending::DrawAgreed),
        _ => return Err(Refusal::FalseResult),
    };
    let mut game = match known {
        Some(known) if known.players != players => return Err(Refusal::Own),
        Some(known) => check(known, link, said, ending).map(|()| known.clone())?,
        None => {
            let mut game = SavedGame::new(Record::from(&link.game), players, said.token.0.into(), now);
            game.seats[!said.sender] = Seat::called(&link.names[!said.sender as usize]);
            game
        }
    };
    game.record = Record::from(&link.game);
    (game.at, game.ending, game.last_played) = (game.record.end(), ending, now.as_microsecond());
    game.seats[said.sender] = Seat::called(&link.names[said.sender as usize]);
    let offer = (said.offers_draw && ending.is_none()).then_some(said.sender);
    game.post = Post { plies: link.game.moves().len(), offer, is_due: false };
    Ok(game)
}

/// A link may add the sender's one move, an offer, or an end that is theirs to make.
fn check(known: &SavedGame, link: &GameLink, said: Exchange, ending: Option<Ending>) -> Result<(), Refusal> {
    let here = known.record.history(known.at);
    let (ours, theirs) = (here.moves(), link.game.moves());
    if here.start() != link.game.start() || ours.iter().zip(theirs).any(|(our, their)| our != their) {
        return Err(Refusal::Rewrites);
    }
    let is_our_turn = here.position().turn() != said.sender;
    // They may resign or accept while our move is on its way to them.
    let has_crossed = ending.is_some() && !is_our_turn && theirs.len() + 1 == ours.len();
    let is_new_offer = said.offers_draw && known.post.offer != Some(said.sender);
    match () {
        () if theirs.len() < ours.len() && !has_crossed => Err(Refusal::Older),
        () if theirs.len() == ours.len() && ending == known.ending && !is_new_offer => Err(Refusal::Seen),
        () if known.ending.is_some() => Err(Refusal::Over),
        () if theirs.len() > ours.len() + usize::from(!is_our_turn) => Err(Refusal::MovesForYou),
        () if ending == Some(Ending::DrawAgreed) && known.post.offer != Some(!said.sender) => Err(Refusal::FalseResult),
        () => Ok(()),
    }
}

/// Showing the friend's move being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Replay {
    Wanted,
    Until(Duration),
}

impl Play {
    /// The games by link that are on, but for the one on the board.
    pub fn other_games_by_link(&self) -> impl Iterator<Item = (Token, String)> {
        let others = self.by_link.iter().filter(|(token, _)| self.game.token() != Some(**token));
        others.map(|(token, game)| {
            let state = match () {
                () if game.saved().post.is_due => "to send",
                () if game.awaits_person() => "your move",
                () => "their move",
            };
            let number = game.record().move_number(game.at());
            (*token, format!("{}: {state} · {}, move {number}", game.partner_name(), game.kind().title()))
        })
    }

    /// Whether the record is a copy of a game by link that is still on.
    pub(crate) fn is_playing_by_link(&self, record: &Record) -> bool {
        Token::of(record).is_some_and(|token| self.by_link.contains_key(&token))
    }

    pub(crate) fn turn_to_link_game(&mut self, token: Token) {
        self.by_link.get(&token).cloned().into_iter().for_each(|game| self.replace_game(game));
    }

    /// The link for the friend. From now on, the moves in it stand.
    pub(crate) fn send_link(&mut self) -> Option<GameLink> {
        let (token, you) = self.game.token().zip(self.game.player())?;
        self.game.note_sent();
        self.save_game();
        let SavedGame { seats, post, owner, .. } = self.game.saved();
        let name = |side: Side| owner.as_ref().filter(|_| side == you).map(|name| name.as_str()).or(seats[side].name());
        Some(GameLink {
            game: self.game.history().clone(),
            names: Side::BOTH.map(|side| name(side).unwrap_or_default().to_owned()),
            result: self.game.saved().summary().result(),
            exchange: Some(Exchange { token, sender: you, offers_draw: post.offer == Some(you) }),
        })
    }

    /// What a player with no name here calls themselves in links. `None` if they need no such name.
    pub fn signature(&self) -> Option<&str> {
        let you = self.game.player().filter(|_| self.game.token().is_some() && self.game.saved().owner.is_none())?;
        Some(self.game.saved().seats[you].name().unwrap_or_default())
    }

    pub fn sign(&mut self, name: &str) {
        if let Some(you) = self.game.player() {
            let mut seats = self.game.saved().seats.clone();
            seats[you] = Seat::called(name);
            self.game.reseat(seats);
        }
    }

    /// Puts the link's game on the board. One that is refused stays as it was, and is shown if it is still on.
    pub(crate) fn receive(&mut self, link: &GameLink, said: Exchange, listing: &Listing) -> Result<(), Refusal> {
        let is_it = |kept: &&Kept| kept.summary().players.token() == Some(said.token);
        let stored = listing.games.iter().find(is_it).and_then(Kept::game);
        let is_deleted = stored.is_none() && listing.deleted.iter().any(|kept| is_it(&kept));
        let on_boards = self.parked.values().chain([&self.game]).filter(|game| game.token() == Some(said.token));
        let copies = on_boards.map(GameInPlay::saved).filter(|_| !is_deleted).chain(&stored);
        let known = copies.max_by_key(|game| game.progress_by_link()).cloned();
        let outcome = received(known.as_ref(), link, said, self.services.clock().now());
        let Ok(game) = outcome else {
            // Putting it on the board would set aside another game, which a bad link must not do.
            let is_free = |game: &SavedGame| self.game_of(game.record.game()).is_none_or(|own| own.is_safe_to_leave());
            known.filter(is_free).into_iter().for_each(|game| self.replace_game(game.into()));
            return outcome.map(drop);
        };
        if self.game_of(game.record.game()).is_some_and(|own| !own.is_safe_to_leave()) {
            self.services.notices.tell("The game that you were playing is kept in My games, where you can resume it.");
        }
        if let Some(name) = self.player_name.as_ref().filter(|_| known.is_none() && link.game.moves().len() > 1) {
            self.services.notices.warn(format!(
                "This game is new to {name}. If someone else here began it, change to their name and open the link again."
            ));
        }
        let has_moved = known.is_none_or(|known| known.record.ply(known.at) < link.game.moves().len());
        self.replace_game(game.into());
        let was_theirs = self.game.history().last().is_some_and(|(before, _)| before.turn() == said.sender);
        self.replay = (has_moved && was_theirs).then_some(Replay::Wanted);
        if self.game.ending().is_some() {
            self.note_game_end();
        }
        Ok(())
    }

    /// My games has each game by link as far as any window has taken it.
    pub(super) fn take_in_games_by_link(&mut self, listing: &Listing) {
        let is_gone = |token: &Token| {
            let is_among = |games: &[Kept]| games.iter().any(|kept| kept.summary().players.token() == Some(*token));
            is_among(&listing.deleted) && !is_among(&listing.games)
        };
        self.by_link.retain(|token, _| !is_gone(token));
        for kept in &listing.games {
            let Some(token) = kept.summary().players.token() else { continue };
            let is_open = kept.summary().ending.is_none() || self.by_link.contains_key(&token);
            let Some(stored) = is_open.then(|| kept.game()).flatten() else { continue };
            let is_behind = |own: &GameInPlay| own.saved().progress_by_link() < stored.progress_by_link();
            let boards = self.parked.values_mut().chain([&mut self.game]).filter(|own| own.token() == Some(token));
            let latest = boards.fold(None, |_, own| {
                if is_behind(own) {
                    *own = stored.clone().into();
                }
                Some(own.clone())
            });
            let listed = self.by_link.get(&token).filter(|own| !is_behind(own)).cloned();
            self.note_game_by_link(&latest.or(listed).unwrap_or_else(|| stored.into()));
        }
    }

    pub(super) fn note_game_by_link(&mut self, game: &GameInPlay) {
        match game.token() {
            Some(token) if game.ending().is_none() && game.has_begun() => _ = self.by_link.insert(token, game.clone()),
            Some(token) => _ = self.by_link.remove(&token),
            None => {}
        }
    }

    /// A new game's players.
    pub(super) fn new_friend(&mut self, side: Side) -> Players {
        Players::Friend { side, token: Token(self.random.random()) }
    }

    /// Returns the time until the friend's move is made.
    pub(super) fn tick_replay(&mut self, tick: Tick) -> Option<Duration> {
        let end = match self.replay? {
            Replay::Wanted => tick.now + BEFORE_THEIR_MOVE,
            Replay::Until(end) => end,
        };
        self.replay = (tick.now < end).then_some(Replay::Until(end));
        Some(end.saturating_sub(tick.now))
    }

    pub(super) fn status_by_link(&self, mut status: Status) -> Status {
        let (game, friend) = (&self.game, self.game.partner_name());
        let post = game.saved().post;
        status.headline = if game.awaits_person() { "Your move".into() } else { format!("{friend}'s move") };
        match post.offer {
            Some(side) if Some(side) != game.player() => status.detail = format!("{friend} offers a draw."),
            _ if post.is_due => status.detail = "Share the link, to send it.".into(),
            Some(_) => status.detail = "You have offered a draw.".into(),
            None if !game.awaits_person() => status.detail = "Open their link when it comes.".into(),
            None => {}
        }
        status
    }
}
