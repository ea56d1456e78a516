//! The 1-in-200 moves on the latest curve.

use super::{Floor, Forecast, ONE_IN_200, Sample};
use crate::math::Vector;

pub const MAX_SIMULATED: usize = 100_000;

/// A change at each tenor, and the latest curve with it added and taken away.
#[derive(Clone, Debug)]
pub struct Stress {
    /// In the transform's units.
    pub change: Vec<f64>,
    /// In percent, after the floor.
    pub up: Vec<f64>,
    pub down: Vec<f64>,
}

impl Stress {
    fn new(sample: &Sample, floor: Floor, change: Vec<f64>) -> Self {
        let [up, down] = [1.0, -1.0].map(|sign| sample.shifted(change.iter().map(|change| sign * change), floor));
        Self { change, up, down }
    }
}

/// One fit's stresses.
#[derive(Clone, Debug)]
pub struct Stresses {
    /// Each tenor's own 1-in-200 move. They do not all happen together, so this is not a scenario.
    pub envelope: Stress,
    /// The scenario of each factor's 1-in-200 shock.
    pub factors: Vec<Stress>,
}

impl Stresses {
    pub fn classical(sample: &Sample, factors: usize, floor: Floor) -> Self {
        let pca = &sample.classical;
        let shock = |k| pca.axes.column(k) * (ONE_IN_200 * pca.variances[k].sqrt());
        Self::new(sample, floor, sample.classical_change_99_5(), (0..factors).map(shock))
    }

    pub fn bayesian(forecast: Forecast) -> Self {
        let shocks = (0..forecast.posterior.factors).map(|factor| forecast.factor_shock(factor));
        Self::new(forecast.sample, forecast.floor, forecast.change_99_5(), shocks)
    }

    fn new(sample: &Sample, floor: Floor, envelope: Vec<f64>, shocks: impl Iterator<Item = Vector>) -> Self {
        let factors = shocks.map(|shock| Stress::new(sample, floor, shock.data.into())).collect();
        Self { envelope: Stress::new(sample, floor, envelope), factors }
    }
}
