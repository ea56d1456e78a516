//! The 1-in-200 loss of a portfolio, revalued in full on simulated curves.

use super::Forecast;
use crate::curve::BP;
use crate::math::{Interval, Matrix, Vector, quantile};
use crate::risk::Exposure;

/// The biting shift is the mean of the curves whose losses rank within this share of all from the 1-in-200 one.
const NEAR: f64 = 0.001;

/// Amounts are in thousands.
pub struct Capital {
    pub loss_99_5: f64,
    /// Where the true loss may lie, given the doubt about the long-run variances. `None` if the losses have so many
    /// causes that the biting shift does not stand for them.
    pub interval: Option<Interval>,
    /// In basis points.
    pub biting_shift: Vector,
    /// Of the curves that lose about as much, those that move the other way.
    pub share_opposed: f64,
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
        let mut near: Vec<Vector> = (0..losses.len())
            .filter(|&curve| (low..=high).contains(&losses[curve]))
            .map(|curve| BP * shifts.row(curve).transpose())
            .collect();
        let mean = |shifts: &[Vector]| shifts.iter().sum::<Vector>() / shifts.len() as f64;
        // A portfolio can lose on rises and on falls alike. Their mean would lose little, so the commoner side is
        // taken.
        let overall = mean(&near);
        let count = near.len();
        near.retain(|shift| shift.dot(&overall) >= 0.0);
        let biting_shift = mean(&near);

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
        // In proportion, since the biting shift does not lose exactly the 1-in-200 amount.
        let biting_loss = scaled_loss(1.0);
        let [low, high] = [doubt.low, doubt.high].map(|scale| loss_99_5 * scaled_loss(scale) / biting_loss);
        let interval = Interval { low: low.min(high).min(loss_99_5), high: low.max(high).max(loss_99_5) };
        Self {
            loss_99_5,
            interval: (loss_99_5 > 0.0 && biting_loss > loss_99_5 / 2.0).then_some(interval),
            biting_shift,
            share_opposed: 1.0 - near.len() as f64 / count as f64,
            losses,
            floored: gains.floored,
        }
    }
}
