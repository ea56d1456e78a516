use serde::Serialize;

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
    pub low: f64,
    pub high: f64,
}

impl Interval {
    /// Reorders `draws`.
    pub fn of(draws: &mut [f64]) -> Self {
        Self { low: quantile(draws, 0.025), high: quantile(draws, 0.975) }
    }

    pub fn width(self) -> f64 {
        self.high - self.low
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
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
    values.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |found| found.0)
}
