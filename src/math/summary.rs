//! Summaries of a list of numbers.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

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
    // The second neighbour is looked for among the fewer values.
    let (below, above) = if probability < 0.5 {
        let (lower, &mut above, _) = values.select_nth_unstable_by(rank.ceil() as usize, f64::total_cmp);
        (lower.iter().copied().max_by(f64::total_cmp).filter(|_| rank.fract() > 0.0).unwrap_or(above), above)
    } else {
        let (_, &mut below, higher) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
        (below, higher.iter().copied().min_by(f64::total_cmp).unwrap_or(below))
    };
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

/// Where a point lies between two knots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub left: usize,
    pub right: usize,
    /// That of the right one.
    pub weight: f64,
}

impl Place {
    /// Beyond the knots, which ascend, it is at the nearest.
    pub fn among(x: f64, knots: &[f64]) -> Self {
        match knots.partition_point(|&knot| knot <= x) {
            0 => Self { left: 0, right: 0, weight: 0.0 },
            i if i == knots.len() => Self { left: i - 1, right: i - 1, weight: 0.0 },
            i => Self { left: i - 1, right: i, weight: (x - knots[i - 1]) / (knots[i] - knots[i - 1]) },
        }
    }

    /// The value there, on a straight line between the knots' values.
    #[inline(always)]
    pub fn of<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>>(self, values: &[T]) -> T {
        values[self.left] + (values[self.right] - values[self.left]) * self.weight
    }
}

/// Piecewise linear through `(xs, ys)` and flat beyond the ends. `xs` ascends.
pub fn interpolate(x: f64, xs: &[f64], ys: &[f64]) -> f64 {
    Place::among(x, xs).of(ys)
}

/// The place of the largest value.
pub fn largest(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(place, _)| place)
}

/// The middle of each of `bins` equal parts of a range, and how many values lie in it. The rest are left out.
pub fn binned(values: &[f64], [low, high]: [f64; 2], bins: usize) -> (Vec<f64>, Vec<f64>) {
    let width = (high - low).max(1e-6) / bins as f64;
    let mut counts = vec![0.0; bins];
    for value in values.iter().filter(|value| (low..=high).contains(value)) {
        counts[(((value - low) / width) as usize).min(bins - 1)] += 1.0;
    }
    ((0..bins).map(|bin| low + (bin as f64 + 0.5) * width).collect(), counts)
}
