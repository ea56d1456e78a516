//! Tells percent, decimals and basis points apart.

use crate::{Error, words};
use Unit::{Bp, Decimal, Percent};
use serde::{Deserialize, Serialize};

/// A few typos must not decide the unit.
const OUTLIERS: f64 = 0.02;
/// Governments in a crisis have paid well over 100%, but a market that pays this much has stopped quoting a curve.
const HIGHEST_PERCENT: f64 = 250.0;

/// How a file writes a yield of 4.25%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    /// As 4.25.
    Percent,
    /// As 0.0425.
    Decimal,
    /// As 425.
    Bp,
}

impl Unit {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Percent => "percent",
            Decimal => "decimals",
            Bp => "basis points",
        }
    }

    /// A yield as a file in this unit writes it.
    pub(crate) fn as_written(self, percent: f64) -> f64 {
        match self {
            Percent => percent,
            Decimal => percent / 100.0,
            Bp => percent * 100.0,
        }
    }

    pub(crate) fn in_percent(self, value: f64) -> f64 {
        match self {
            Percent => value,
            Decimal => times_a_hundred(value),
            Bp => (value * 1e10).round() / 1e12,
        }
    }
}

/// Rounded to twelve places, so that 0.07 gives 7 and not 7.000000000000001.
pub fn times_a_hundred(value: f64) -> f64 {
    (value * 1e14).round() / 1e12
}

/// What is known of yields whose unit is in question.
pub struct Evidence<'a> {
    /// NaN where there is no value.
    series: Vec<&'a [f64]>,
    count: usize,
    longest_years: f64,
    /// Every series has a publisher's code.
    is_coded: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(series: Vec<&'a [f64]>, longest_years: f64, is_coded: bool) -> Self {
        let count = series.iter().map(|values| values.iter().filter(|value| !value.is_nan()).count()).sum();
        Self { series, count, longest_years, is_coded }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|values| values.iter().copied()).filter(|value| !value.is_nan())
    }

    /// Whether more than a few values pass the test.
    fn some(&self, test: impl Fn(f64) -> bool) -> bool {
        let few = (OUTLIERS * self.count as f64) as usize;
        let passed = |values: &&[f64]| values.iter().filter(|value| !value.is_nan() & test(**value)).count();
        self.series.iter().map(passed).sum::<usize>() > few
    }

    fn has_more_places_than(&self, places: i32) -> bool {
        let scale = 10f64.powi(places);
        self.some(|value| (value * scale - (value * scale).round()).abs() > 1e-4)
    }

    pub fn could_be_decimals(&self) -> bool {
        !self.some(|value| !(-0.02..0.25).contains(&value))
    }

    /// The unit, if only one makes these numbers the yields of a real market.
    pub fn unit(&self) -> Option<Unit> {
        if self.some(|value| value.abs() >= 1.0) {
            // Between these lie the yields of high inflation in percent, and of low rates in basis points.
            return match self.some(|value| !(-3.0..=30.0).contains(&value)) {
                false => Some(Percent),
                true => self.some(|value| value > HIGHEST_PERCENT).then_some(Bp),
            };
        }
        if self.could_be_decimals() {
            // In percent, only bills and Japan's bonds stay this low, and they are quoted to three places at most.
            let is_curve = self.series.len() > 1 && self.longest_years >= 5.0;
            return match self.has_more_places_than(3) {
                true => is_curve.then_some(Decimal),
                false => (self.is_coded && !self.has_more_places_than(2)).then_some(Percent),
            };
        }
        // As decimals these would pass 25%, and a market that pays so much does not also pay under 2%.
        (self.some(|value| value < 0.02) || !self.has_more_places_than(3)).then_some(Percent)
    }

    /// The value that a question about the unit quotes.
    pub fn example(&self) -> f64 {
        self.values().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default()
    }

    pub fn ask(&self) -> Error {
        let example = self.example();
        let text = format!(
            "The unit of the yields cannot be told from the file: the largest is {}. Choose percent, decimals or basis \
             points.",
            words::amount(example)
        );
        Error::UnitInDoubt { question: text, example }
    }
}
