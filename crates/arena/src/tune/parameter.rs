//! A number that can be tuned, and its scale.

use inarow_core::error::{Error, Result};
use serde::{Deserialize, Serialize};

/// A range of positive numbers whose ends are this many times apart is searched by ratios, and not by differences.
const WIDE_RATIO: f64 = 20.0;
/// Beyond this, not every whole number is an `f64`.
const LARGEST: f64 = 1e15;
/// Games cannot tell finer differences.
const DIGITS_KEPT: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// Its file and line, if it has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    pub start: f64,
    pub low: f64,
    pub high: f64,
    pub is_whole: bool,
}

impl Parameter {
    pub(crate) fn check(&self) -> Result<()> {
        let Self { name, start, low, high, .. } = self;
        let name = if name.is_empty() { "the number" } else { name };
        if !(-LARGEST <= *low && low < high && *high <= LARGEST) {
            let rule = format!("from a lower number to a higher, within ±{LARGEST:e}");
            return Err(Error::new(format!("the range of {name} must go {rule}, not from {low} to {high}")));
        }
        if !(low..=high).contains(&start) {
            return Err(Error::new(format!("{name} starts at {start}, which is outside {low} to {high}")));
        }
        Ok(())
    }

    fn is_logarithmic(&self) -> bool {
        self.low > 0.0 && self.high / self.low >= WIDE_RATIO
    }

    /// Where a value is in the range, from 0 to 1.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        if self.is_logarithmic() {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            (value - self.low) / (self.high - self.low)
        }
    }

    /// The value at a share of the range, as short as it will be printed.
    pub(super) fn value_at(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        let width = self.high - self.low;
        let value = if self.is_logarithmic() {
            self.low * (self.high / self.low).powf(share)
        } else {
            self.low + share * width
        };
        let scale = if self.is_logarithmic() { value } else { width };
        let decimals = if self.is_whole { 0.0 } else { (DIGITS_KEPT as f64 - scale.log10().ceil()).max(0.0) };
        let rounded: f64 = format!("{value:.0$}", decimals as usize).parse().expect("a number reads back");
        // Adding 0 turns -0 into 0.
        rounded.clamp(self.low, self.high) + 0.0
    }

    /// The least nudge either way that gives two different values.
    pub(super) fn least_nudge(&self, share: f64) -> f64 {
        if !self.is_whole {
            return 0.0;
        }
        let value = self.value_at(share);
        self.share_of(value + 0.6) - self.share_of(value)
    }
}
