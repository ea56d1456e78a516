//! The 1-in-200 moves on the latest curve, and simulated ones.

use super::normal::mixture_99_5;
use super::random::{Random, Stream};
use super::{ONE_IN_200, Posterior, Sample};
use crate::math::Vector;

pub const MAX_SIMULATED: usize = 100_000;

/// A change at each tenor, and the latest curve with it added and taken away.
#[derive(Clone, Debug)]
pub struct Stress {
    /// In the transform's units.
    pub change: Vec<f64>,
    /// In percent.
    pub up: Vec<f64>,
    pub down: Vec<f64>,
}

impl Stress {
    fn new(sample: &Sample, change: Vec<f64>) -> Self {
        let [up, down] = [1.0, -1.0].map(|sign| sample.shifted(change.iter().map(|change| sign * change)));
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
    pub fn classical(sample: &Sample, factors: usize) -> Self {
        let pca = &sample.classical;
        let shock = |k| pca.axes.column(k) * (ONE_IN_200 * pca.variances[k].sqrt());
        Self::new(sample, sample.classical_change_99_5(), (0..factors).map(shock))
    }

    /// A factor's shock is the 99.5% point of its predictive score, along the direction of its mean loadings.
    pub fn bayesian(sample: &Sample, posterior: &Posterior) -> Self {
        let shock = |k: usize| {
            let direction =
                Vector::from_vec(posterior.loadings_of(k).iter().map(|loading| loading.summary.mean).collect());
            direction.normalize() * mixture_99_5(&posterior.variances()[k].draws)
        };
        Self::new(sample, posterior.change_99_5.clone(), (0..posterior.factors).map(shock))
    }

    fn new(sample: &Sample, envelope: Vec<f64>, shocks: impl Iterator<Item = Vector>) -> Self {
        let factors = shocks.map(|shock| Stress::new(sample, shock.data.into())).collect();
        Self { envelope: Stress::new(sample, envelope), factors }
    }
}

/// Posterior predictive changes without end, each from a draw picked at random. `Sample::shifted` makes one a curve.
pub fn simulated_changes(posterior: &Posterior, seed: u64) -> impl Iterator<Item = Vec<f64>> {
    let mut random = Random::new(seed, Stream::Curves);
    let tenors: Vec<usize> = (0..posterior.change_99_5.len()).collect();
    std::iter::repeat_with(move || {
        let mut change = vec![0.0; tenors.len()];
        let draw = random.below(posterior.chains * posterior.draws);
        posterior.generator(draw, &tenors).add_change(&mut change, &mut random);
        change
    })
}
