//! The sequential probability ratio test (SPRT), which ends a match as soon as its games tell two strengths apart.

use std::fmt;
use std::str::FromStr;

/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// The squared deviation of one imagined pair of games, so that a run of equal pairs does not give a variance of zero.
const PRIOR_SQUARE: f64 = 0.25;

/// Two hypotheses for the first player's lead, in Elo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Sprt, &'static str> {
        let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1_000.0);
        let sprt = text.split_once(',').and_then(|(low, high)| Some(Sprt { low: elo(low)?, high: elo(high)? }));
        sprt.filter(|sprt| sprt.low < sprt.high)
            .ok_or("give two leads in Elo up to 1000, the lower first, such as 0,10")
    }
}

/// What the games so far say.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    sprt: Sprt,
    /// Positive where the higher lead is the likelier.
    log_likelihood_ratio: f64,
}

impl Sprt {
    /// Weighs the first player's share of the points in each pair of games, by the normal approximation.
    pub fn weigh(self, pairs: &[f64]) -> Evidence {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        let count = pairs.len().max(1) as f64;
        let mean = pairs.iter().sum::<f64>() / count;
        let variance = (PRIOR_SQUARE + pairs.iter().map(|pair| (pair - mean).powi(2)).sum::<f64>()) / count;
        let per_pair = (high - low) * (2.0 * mean - low - high) / (2.0 * variance);
        Evidence { sprt: self, log_likelihood_ratio: pairs.len() as f64 * per_pair }
    }
}

impl Evidence {
    fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// Whether the lead is the higher one, once that is settled.
    pub fn verdict(self) -> Option<bool> {
        (self.log_likelihood_ratio.abs() >= Evidence::bound()).then_some(self.log_likelihood_ratio > 0.0)
    }
}

/// Writes `SPRT passed: LLR 2.97 of ±2.94, for 10 Elo against 0`.
impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = self.verdict().map_or("undecided", |is_higher| if is_higher { "passed" } else { "failed" });
        let (ratio, bound, Sprt { low, high }) = (self.log_likelihood_ratio, Evidence::bound(), self.sprt);
        write!(f, "SPRT {verdict}: LLR {ratio:.2} of ±{bound:.2}, for {high} Elo against {low}")
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn each_wrong_verdict_comes_about_once_in_twenty() {
        let (sprt, mut rng) = ("0,70.4".parse::<Sprt>().unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
        let mut passes = |share: f64| {
            let mut pairs = Vec::new();
            loop {
                pairs.push(f64::from(u8::from(rng.random_bool(share)) + u8::from(rng.random_bool(share))) / 2.0);
                if let Some(verdict) = sprt.weigh(&pairs).verdict() {
                    return verdict;
                }
            }
        };
        let [level, ahead] = [0.5, 0.6].map(|share| (0..400).filter(|_| passes(share)).count());
        assert!((5..=32).contains(&level) && (368..=395).contains(&ahead), "{level} and {ahead} of 400");
    }

    #[test]
    fn equal_pairs_fail_the_test_but_not_at_once() {
        let verdict = |pairs| "0,10".parse::<Sprt>().unwrap().weigh(&vec![0.5; pairs]).verdict();
        assert_eq!([0, 10, 100].map(verdict), [None, None, Some(false)]);
    }

    #[test]
    fn bounds_must_be_two_rising_numbers() {
        assert_eq!("-5, 5".parse(), Ok(Sprt { low: -5.0, high: 5.0 }));
        assert!(["", "5", "5,5", "10,0", "a,b", "0,inf", "NaN,1"].iter().all(|text| text.parse::<Sprt>().is_err()));
    }
}
