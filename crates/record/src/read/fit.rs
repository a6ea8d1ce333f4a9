//! Which rules a file's games are played by, where no tag says. American checkers stands unless others fit better.

use std::borrow::Borrow;

use rules::{National, Rules};

use super::{Evidence, FIRST_MOVES, Games, Reading, frame, kind};
use crate::ReadError;

/// How many games are tried under each set of rules, and how many more if those leave several.
const SAMPLE: usize = 64;
const LARGE_SAMPLE: usize = 1000;

/// Every game of the text, in order. Those that name no rules are read by the `chosen` ones, or else by those that fit.
pub(crate) fn games(text: &str, chosen: Option<Rules>) -> impl Iterator<Item = Result<Reading<'_>, ReadError>> {
    let (mut games, mut is_settled) = (Games::of(text).assuming(chosen), chosen.is_some());
    // An American file's sample is kept, so that no game of it is read twice.
    let mut ahead = Vec::new().into_iter();
    std::iter::from_fn(move || {
        let from_here = games.clone();
        let next = ahead.next().or_else(|| games.next())?;
        if is_settled || !is_untagged(text, &next) {
            return Some(Ok(next));
        }
        is_settled = true;
        let sample = Vec::from_iter(std::iter::once(next).chain(games.by_ref().take(SAMPLE - 1)));
        match &better_rules(&sample, &from_here)[..] {
            [] => ahead = sample.into_iter(),
            [only] => games = from_here.assuming(Some(*only)),
            several => return Some(Err(ReadError::RulesUnclear(several.to_vec()))),
        }
        ahead.next().or_else(|| games.next()).map(Ok)
    })
}

fn is_untagged(text: &str, reading: &Reading) -> bool {
    matches!(kind::own_rules(text, &reading.draft), Ok(None))
}

/// How well some games go under one set of rules.
#[derive(Clone, Copy, Default)]
struct Fit {
    games: usize,
    faulty: usize,
    plies: usize,
}

impl Fit {
    /// `None` as soon as more games than this are faulty.
    fn of<'a>(text: &str, games: impl Iterator<Item: Borrow<Reading<'a>>>, most_faulty: usize) -> Option<Fit> {
        games.filter(|reading| is_untagged(text, reading.borrow())).try_fold(Fit::default(), |fit, reading| {
            let reading: &Reading = reading.borrow();
            let faulty = fit.faulty + usize::from(reading.game.is_faulty());
            (faulty <= most_faulty).then(|| Fit { games: fit.games + 1, faulty, plies: fit.plies + reading.plies() })
        })
    }

    /// Real files have slips, so a few faults are allowed, or many if play goes much further before them.
    fn improves_on(self, american: Fit, looks_foreign: bool) -> bool {
        // In a few moves from a set-up position, a slip may well be legal somewhere.
        let is_telling = looks_foreign || self.plies >= FIRST_MOVES;
        is_telling && self.faulty < american.faulty && 4 * self.faulty <= self.games
            || self.plies > american.plies + FIRST_MOVES * self.games
    }
}

/// The national games that fit best, of those that fit better than the `american` readings of the same games.
fn better_rules(american: &[Reading], games: &Games) -> Vec<Rules> {
    let text = games.text;
    let Some(usual) = Fit::of(text, american.iter(), usize::MAX).filter(|fit| fit.faulty > 0) else {
        return Vec::new();
    };
    let fit = |rules: Rules, count: usize, most_faulty: usize| {
        Some((rules, Fit::of(text, games.assuming(Some(rules)).take(count), most_faulty)?))
    };
    let is_foreign = american.iter().any(|reading| is_untagged(text, reading) && looks_foreign(text, reading));
    let rivals = National::ALL.into_iter().filter_map(|game| fit(Rules::National(game), SAMPLE, usual.faulty));
    let best = best_of(rivals.filter(|(_, rival)| rival.improves_on(usual, is_foreign)).collect());
    if best.len() < 2 || american.len() < SAMPLE {
        return best;
    }
    best_of(best.into_iter().filter_map(|rules| fit(rules, LARGE_SAMPLE, usize::MAX)).collect())
}

/// Those with the fewest faulty games. A few more plies before a fault may be chance.
fn best_of(mut fits: Vec<(Rules, Fit)>) -> Vec<Rules> {
    let fewest = fits.iter().map(|(_, fit)| fit.faulty).min();
    fits.retain(|(_, fit)| Some(fit.faulty) == fewest);
    let longest = fits.iter().map(|(_, fit)| fit.plies).max().unwrap_or(0);
    fits.into_iter().filter(|(_, fit)| fit.plies + FIRST_MOVES >= longest).map(|(rules, _)| rules).collect()
}

/// Whether a game's fault in American checkers is unlike a slip: it has a larger board or letters, or cannot begin.
fn looks_foreign(text: &str, reading: &Reading) -> bool {
    let has_letters = reading.draft.first_move(text).is_some_and(|(_, first)| frame::names_squares_by_letter(first));
    let cannot_begin = reading.game.record.as_ref().is_some_and(|record| record.is_empty() && !record.is_set_up());
    reading.game.is_faulty() && (has_letters || cannot_begin || matches!(reading.evidence, Evidence::OtherKind(_)))
}
