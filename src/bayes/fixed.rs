//! The fit that takes the classical axes as known, so that each variance has a posterior of its own.

use super::Sample;
use crate::math::{Summary, interpolate};

const GRID_POINTS: usize = 600;

/// The posterior of one factor's variance, by quadrature over its logarithm.
#[derive(Clone, Debug)]
pub struct FixedAxes {
    pub variance: Summary,
    log_variances: Vec<f64>,
    log_variance_density: Vec<f64>,
}

impl FixedAxes {
    /// One for each factor.
    pub fn fit(sample: &Sample, factors: usize) -> Vec<Self> {
        let scatter = sample.scatter();
        let spectrum = scatter.spectrum();
        let unit = scatter.scale * scatter.scale;
        let one = |observed: &f64| Self::new(observed * unit, scatter.rows, spectrum.len() as f64 * unit);
        spectrum.iter().take(factors).map(one).collect()
    }

    /// The deviation has a half-normal prior, whose square has the mean `prior_variance`.
    fn new(observed: f64, rows: f64, prior_variance: f64) -> Self {
        // The logarithm's deviation is about sqrt(2 / rows), and its right tail is the long one.
        let step = 30.0 * (2.0 / rows).sqrt() / GRID_POINTS as f64;
        let offsets = (0..GRID_POINTS).map(|point| step * (point as f64 - 0.25 * GRID_POINTS as f64));
        let log_variances: Vec<f64> = offsets.clone().map(|offset| libm::log(observed) + offset).collect();
        let variances: Vec<f64> = log_variances.iter().map(|&log| libm::exp(log)).collect();
        let mass = |(offset, variance): (f64, &f64)| {
            libm::exp((offset - rows * (offset + observed / variance - 1.0) - variance / prior_variance) / 2.0)
        };
        let mut masses: Vec<f64> = offsets.zip(&variances).map(mass).collect();
        let total: f64 = masses.iter().sum();
        masses.iter_mut().for_each(|mass| *mass /= total);
        let expected =
            |f: &dyn Fn(f64) -> f64| masses.iter().zip(&variances).map(|(mass, &v)| mass * f(v)).sum::<f64>();
        let mean = expected(&|variance| variance);
        let mut sum = 0.0;
        let below = masses.iter().map(|mass| {
            sum += mass;
            sum - mass / 2.0
        });
        let below: Vec<f64> = below.collect();
        let [low, median, high] = [0.025, 0.5, 0.975].map(|share| interpolate(share, &below, &variances));
        let variance = Summary { mean, sd: expected(&|variance| (variance - mean).powi(2)).sqrt(), low, median, high };
        Self { variance, log_variances, log_variance_density: masses.iter().map(|mass| mass / step).collect() }
    }

    /// The posterior density of the factor's deviation.
    pub(super) fn density(&self, deviation: f64) -> f64 {
        let log_variance = 2.0 * libm::log(deviation);
        2.0 / deviation * interpolate(log_variance, &self.log_variances, &self.log_variance_density)
    }
}
