//! Elo, its interval and the sequential test, all from the results of pairs of games.
//!
//! The two games of a pair share an opening, so they are not independent. Pairs are.

use std::array;
use std::f64::consts::{LN_10, SQRT_2};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, quoted};

/// Standard deviations that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// Normalised Elo for a lead of one standard deviation a pair.
const NORMALISED_SCALE: f64 = 800.0 / LN_10 / SQRT_2;
/// A pair's score less one half, for each of its results.
const LEADS: [f64; 5] = [-0.5, -0.25, 0.0, 0.25, 0.5];
/// Five coin tosses all fall the same way more often than 5% of the time.
pub const FEWEST_UNEVEN_PAIRS: u64 = 6;

/// How many pairs a player finished with 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// A rating difference and its 95% interval. Any of them may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The estimate.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

impl Rating {
    /// Half the width of the interval, if that is finite.
    pub fn error(self) -> Option<f64> {
        Some((self.high - self.low) / 2.0).filter(|error| error.is_finite())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.error() {
            _ if self.value.is_infinite() => f.write_str(if self.value > 0.0 { "+∞" } else { "-∞" }),
            Some(error) => write!(f, "{:+.1} ± {error:.1}", self.value),
            None if self.low.is_finite() => write!(f, "{:+.1} (above {:+.0})", self.value, self.low),
            None if self.high.is_finite() => write!(f, "{:+.1} (below {:+.0})", self.value, self.high),
            None => write!(f, "{:+.1} ± ∞", self.value),
        }
    }
}

impl Pairs {
    /// The number of pairs.
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The mean over the pairs of a power of the lead, which is a pair's score less one half.
    fn moment(self, power: i32) -> f64 {
        let terms = self.0.iter().zip(LEADS).map(|(&pairs, lead)| pairs as f64 * lead.powi(power));
        terms.sum::<f64>() / self.count().max(1) as f64
    }

    fn lead(self) -> f64 {
        self.moment(1)
    }

    /// The standard deviation of a pair's score.
    fn deviation(self) -> f64 {
        (self.moment(2) - self.lead().powi(2)).max(0.0).sqrt()
    }

    /// The lead in units of its root mean square, from -1 to 1. It is defined even if every pair ended alike.
    fn consistency(self) -> f64 {
        let mean_square = self.moment(2);
        if mean_square > 0.0 { self.lead() / mean_square.sqrt() } else { 0.0 }
    }

    /// The logistic Elo difference, once there is a pair.
    pub fn elo(self) -> Option<Rating> {
        let elo = |lead: f64| 400.0 * ((0.5 + lead).max(0.0) / (0.5 - lead).max(0.0)).log10();
        let lead = self.lead();
        let deviation = self.deviation();
        // However alike the pairs, one in every n/3 could still go another way, and by a whole point.
        let margin = (Z_95 * deviation / (self.count() as f64).sqrt()).max(1.5 / self.count() as f64);
        (self.count() > 0).then(|| Rating { value: elo(lead), low: elo(lead - margin), high: elo(lead + margin) })
    }

    /// The lead measured against the spread of the results, if they have any.
    pub fn normalised_elo(self) -> Option<Rating> {
        let lead = self.lead();
        let deviation = self.deviation();
        let value = NORMALISED_SCALE * lead / deviation;
        let margin = NORMALISED_SCALE * Z_95 / (self.count() as f64).sqrt();
        (deviation > 0.0).then_some(Rating { value, low: value - margin, high: value + margin })
    }

    /// Whether equal players would rarely (5%) be this far apart, if only a share of the pairs are independent.
    ///
    /// The interval is too narrow in a very short match, so this takes the spread as equal players would have it.
    pub fn is_significant(self, independent: f64) -> bool {
        let uneven_pairs = (self.count() - self.0[2]) as f64 * independent;
        let z_score = self.consistency().abs() * (self.count() as f64 * independent).sqrt();
        uneven_pairs >= FEWEST_UNEVEN_PAIRS as f64 && z_score > Z_95
    }
}

/// A sequential test of whether a lead is `elo0` or `elo1`, in normalised Elo. Both error rates are 5%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// What a sequential test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lead is the lower figure, or less.
    H0,
    /// The lead is the higher figure, or more.
    H1,
}

impl Sprt {
    /// The log-likelihood ratio that ends the test: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979_166_440_3;
    const LARGEST_ELO: f64 = 200.0;

    /// The generalised log-likelihood ratio: under each hypothesis, the chances of the five results are fitted.
    pub fn llr(self, pairs: Pairs) -> f64 {
        /// A result that has not occurred counts as this much of a pair, as in fastchess and Fishtest.
        const UNSEEN: f64 = 1e-3;
        if pairs.count() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| UNSEEN.max(count as f64));
        let [low, high] = [self.elo0, self.elo1].map(|elo| fitted_chances(counts, elo / NORMALISED_SCALE));
        (0..5).map(|result| counts[result] * (high[result] / low[result]).ln()).sum()
    }

    /// The hypothesis that these pairs settle on, if any.
    pub fn accepts(self, pairs: Pairs) -> Option<Hypothesis> {
        let llr = self.llr(pairs);
        if llr >= Self::BOUND {
            Some(Hypothesis::H1)
        } else if llr <= -Self::BOUND {
            Some(Hypothesis::H0)
        } else {
            None
        }
    }
}

/// The likeliest chances of each result among those whose mean lead is `t` standard deviations.
///
/// This is Michel Van den Bergh's method: the constraint is made linear at the last fit, until that stands still.
fn fitted_chances(counts: [f64; 5], t: f64) -> [f64; 5] {
    let total: f64 = counts.iter().sum();
    let shares = counts.map(|count| count / total);
    let mut chances = [0.2; 5];
    let mut multiplier = 0.0;
    for _ in 0..10 {
        let moment = |power| (0..5).map(|result| chances[result] * LEADS[result].powi(power)).sum::<f64>();
        let mean = moment(1);
        let deviation = (moment(2) - moment(1).powi(2)).sqrt();
        let slopes = LEADS.map(|lead| lead - t * (deviation + (lead - mean).powi(2) / deviation) / 2.0);
        let Some(found) = lagrange_multiplier(shares, slopes, multiplier) else { break };
        let last =
            std::mem::replace(&mut chances, array::from_fn(|result| shares[result] / (1.0 + found * slopes[result])));
        multiplier = found;
        if (0..5).all(|result| (chances[result] - last[result]).abs() < 1e-9) {
            break;
        }
    }
    chances
}

/// The x at which `share * slope / (1 + x * slope)` sums to 0, by Newton's method within a shrinking bracket.
fn lagrange_multiplier(shares: [f64; 5], slopes: [f64; 5], guess: f64) -> Option<f64> {
    // No chance may pass 1, which bounds x on both sides.
    let bounds = (0..5).map(|result| (slopes[result], (shares[result] - 1.0) / slopes[result]));
    let mut low = bounds.clone().filter(|&(slope, _)| slope > 0.0).map(|(_, bound)| bound).reduce(f64::max)?;
    let mut high = bounds.filter(|&(slope, _)| slope < 0.0).map(|(_, bound)| bound).reduce(f64::min)?;
    let mut x = guess.clamp(low, high);
    for _ in 0..200 {
        let terms = slopes.map(|slope| slope / (1.0 + x * slope));
        let sum = |power| (0..5).map(|result| shares[result] * terms[result].powi(power)).sum::<f64>();
        let excess = sum(1);
        let step = sum(1) / sum(2);
        if excess.abs() < 1e-10 || x + step == x {
            return Some(x + step);
        }
        if excess > 0.0 {
            low = x;
        } else {
            high = x;
        }
        x = if (low..=high).contains(&(x + step)) { x + step } else { low.midpoint(high) };
    }
    Some(x)
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let elo = |word: &str| word.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= Self::LARGEST_ELO);
        match text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high))) {
            Some((elo0, elo1)) if elo0 < elo1 => Ok(Self { elo0, elo1 }),
            _ => Err(Error::new(format!(
                "an SPRT takes two Elo figures within ±{}, the lower first, such as 0,10; not {}",
                Self::LARGEST_ELO,
                quoted(text)
            ))),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.elo0, self.elo1)
    }
}

impl TryFrom<String> for Sprt {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Sprt> for String {
    fn from(test: Sprt) -> Self {
        test.to_string()
    }
}
