//! The 1-in-200 loss of a portfolio, revalued in full on simulated curves.

use super::Forecast;
use crate::curve::BP;
use crate::math::{Interval, Matrix, Vector, column, quantile};
use crate::risk::Exposure;

/// The biting shift is the mean of the curves whose losses rank within this share of all from the 1-in-200 one.
const NEAR: f64 = 0.001;

/// Amounts are in thousands.
pub struct Capital {
    pub loss_99_5: f64,
    /// Where the true loss may lie, given the doubt about the long-run variances.
    pub interval: Interval,
    /// In basis points.
    pub biting_shift: Vector,
    /// On each curve.
    pub losses: Vec<f64>,
    /// How many curves were so wild that a discount factor had to be floored.
    pub floored: usize,
}

impl Capital {
    /// `shifts` are `forecast`'s simulated ones.
    pub fn new(forecast: Forecast, shifts: &Matrix, exposure: &Exposure) -> Self {
        let gains = exposure.gains(shifts);
        let losses: Vec<f64> = gains.amounts.iter().map(|gain| 0.0 - gain).collect();
        let mut ranked = losses.clone();
        let [low, loss_99_5, high] = [-NEAR, 0.0, NEAR].map(|offset| quantile(&mut ranked, 0.995 + offset));
        let near: Vec<usize> = (0..losses.len()).filter(|&curve| (low..=high).contains(&losses[curve])).collect();
        let mean_shift = |tenor: usize, _| {
            BP * near.iter().map(|&curve| column(shifts, tenor)[curve]).sum::<f64>() / near.len().max(1) as f64
        };
        let biting_shift = Vector::from_fn(shifts.ncols(), mean_shift);

        // To first order, a yield moves by its height above a logarithm's floor times the change in its logarithm.
        let sample = forecast.sample;
        let height = |latest: f64| sample.horizon.floor().map_or(1.0, |floor| latest - floor);
        let weights = exposure.dv01.iter().zip(&sample.latest.yields).map(|(dv01, &latest)| dv01 * height(latest));
        let doubt = forecast.doubt_along(&weights.collect::<Vec<_>>());
        let floors = sample.floors(forecast.floor);
        let scaled_loss = |scale: f64| {
            let lowest = |tenor: usize| BP * (floors[tenor] - sample.latest.yields[tenor]);
            -exposure.gain(&Vector::from_fn(floors.len(), |tenor, _| (scale * biting_shift[tenor]).max(lowest(tenor))))
        };
        let [low, high] = [doubt.low, doubt.high].map(scaled_loss);
        let interval = Interval { low: low.min(high), high: low.max(high) };
        Self { loss_99_5, interval, biting_shift, losses, floored: gains.floored }
    }

    /// The mean of curves that lose in opposite ways loses less itself. If by over a tenth, neither it nor the interval
    /// that comes from it stands for them.
    pub fn has_one_cause(&self, exposure: &Exposure) -> bool {
        (-exposure.gain(&self.biting_shift) / self.loss_99_5 - 1.0).abs() < 0.1 && self.interval.holds(self.loss_99_5)
    }
}
