//! Summaries of a list of numbers.

use serde::{Deserialize, Serialize};

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The standard deviation, with divisor n - 1.
pub fn deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt()
}

pub fn running_totals(values: &[f64]) -> Vec<f64> {
    let mut totals = values.to_vec();
    (1..totals.len()).for_each(|i| totals[i] += totals[i - 1]);
    totals
}

/// The linearly interpolated quantile, as NumPy's default. Reorders `values`, which must not be empty.
pub fn quantile(values: &mut [f64], probability: f64) -> f64 {
    let rank = probability * (values.len() - 1) as f64;
    let (_, &mut below, rest) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = rest.iter().copied().min_by(f64::total_cmp).unwrap_or(below);
    if rank.fract() == 0.0 || above == below { below } else { below + (above - below) * rank.fract() }
}

pub fn median(values: &mut [f64]) -> f64 {
    quantile(values, 0.5)
}

/// The central 95% of some draws.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The 2.5th percentile.
    pub low: f64,
    /// The 97.5th percentile.
    pub high: f64,
}

impl Interval {
    /// Reorders `draws`.
    pub(crate) fn of(draws: &mut [f64]) -> Self {
        Self { low: quantile(draws, 0.025), high: quantile(draws, 0.975) }
    }

    pub(crate) fn width(self) -> f64 {
        self.high - self.low
    }

    pub(crate) fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// The distribution of some draws, in five numbers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Their average.
    pub mean: f64,
    /// Their standard deviation.
    pub sd: f64,
    /// The 2.5th percentile.
    pub low: f64,
    /// The 50th percentile.
    pub median: f64,
    /// The 97.5th percentile.
    pub high: f64,
}

impl Summary {
    /// Reorders `draws`.
    pub(crate) fn of(draws: &mut [f64]) -> Self {
        let mean = mean(draws);
        let sd = deviation(draws);
        let Interval { low, high } = Interval::of(draws);
        Self { mean, sd, low, median: median(draws), high }
    }

    pub(crate) fn interval(self) -> Interval {
        Interval { low: self.low, high: self.high }
    }
}

/// Piecewise linear through `(xs, ys)` and flat beyond the ends. `xs` ascends.
pub fn interpolate(x: f64, xs: &[f64], ys: &[f64]) -> f64 {
    match xs.partition_point(|&knot| knot <= x) {
        0 => ys[0],
        i if i == xs.len() => ys[i - 1],
        i => ys[i - 1] + (ys[i] - ys[i - 1]) * (x - xs[i - 1]) / (xs[i] - xs[i - 1]),
    }
}

/// The place of the largest value.
pub fn largest(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(place, _)| place)
}
