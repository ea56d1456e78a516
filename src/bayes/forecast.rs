//! What the two models say together of the coming months.

use super::random::{Random, Stream};
use super::{Floor, ONE_IN_200, PlacedView, Posterior, Sample, Volatility};
use crate::math::{Interval, Matrix, Summary, Vector};

/// A change from the latent model, times the root of a ratio from the volatility model.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    /// The changes, and the latest curve.
    pub sample: &'a Sample,
    /// The factors, at the sample's average volatility.
    pub posterior: &'a Posterior,
    /// How far from that average the coming months may be.
    pub volatility: &'a Volatility,
    /// For stressed and simulated yields.
    pub floor: Floor,
}

impl<'a> Forecast<'a> {
    /// Each tenor's 1-in-200 change, in the transform's units. It is not floored.
    pub fn change_99_5(self) -> Vec<f64> {
        let point = |tenor| self.volatility.predictive(&self.posterior.variances_at(tenor)).point(0.005);
        (0..self.sample.tenors.len()).map(point).collect()
    }

    /// The 99.5% point of a factor's score, along the direction of its mean loadings.
    pub(super) fn factor_shock(self, factor: usize) -> Vector {
        let loadings = self.posterior.loadings_of(factor).iter().map(|loading| loading.summary.mean);
        let size = self.volatility.predictive(&self.posterior.variances()[factor].draws).point(0.005);
        Vector::from_vec(loadings.collect()).normalize() * size
    }

    /// Each factor's variance in the long run, which the sample's average may miss.
    pub fn long_run_variances(self) -> Vec<Summary> {
        let long_run = |draws: &[f64]| {
            let mut draws = draws.to_vec();
            self.volatility.to_long_run(&mut draws);
            Summary::of(&mut draws)
        };
        self.posterior.variances().iter().map(|variance| long_run(&variance.draws)).collect()
    }

    /// The 95% interval of the long-run deviation of a weighted sum of the changes, over its median.
    pub(crate) fn doubt_along(self, weights: &[f64]) -> Interval {
        let mut variances = self.posterior.variances_of(weights);
        self.volatility.to_long_run(&mut variances);
        let Summary { low, median, high, .. } = Summary::of(&mut variances);
        let [low, high] = [low, high].map(|end| if median > 0.0 { (end / median).sqrt() } else { 1.0 });
        Interval { low, high }
    }

    /// The same at one tenor.
    pub(crate) fn doubt_at(self, tenor: usize) -> Interval {
        self.doubt_along(&self.posterior.alone(tenor))
    }

    /// The 1-in-200 move of a view's subject under each draw, whether or not this run included the view.
    pub(crate) fn move_of(self, view: &PlacedView) -> Summary {
        let multiple = ONE_IN_200 * self.volatility.tail_multiple();
        let variances = self.posterior.variances_of(view.weights.as_slice());
        Summary::of(&mut variances.iter().map(|variance| multiple * variance.sqrt()).collect::<Vec<_>>())
    }

    /// Random changes without end, in the transform's units, each from a draw picked at random.
    pub(crate) fn simulated_changes(self, seed: u64) -> impl Iterator<Item = Vec<f64>> + use<'a> {
        let mut random = Random::new(seed, Stream::Curves);
        let mut picks = Random::new(seed, Stream::Volatility);
        let tenors: Vec<usize> = (0..self.sample.tenors.len()).collect();
        let ratios = &self.volatility.ratios;
        std::iter::repeat_with(move || {
            let mut change = vec![0.0; tenors.len()];
            let draw = random.below(self.posterior.chains * self.posterior.draws);
            let scale = ratios[picks.below(ratios.len())].sqrt();
            self.posterior.add_change(draw, &tenors, scale, &mut change, &mut random);
            change
        })
    }

    /// A row for each simulated curve: how far it is from the latest, in percentage points, after the floor.
    pub(crate) fn simulated_shifts(self, count: usize, seed: u64) -> Matrix {
        let latest = &self.sample.latest.yields;
        let floors = self.sample.floors(self.floor);
        let mut shifts = Matrix::zeros(count, latest.len());
        for (row, change) in self.simulated_changes(seed).take(count).enumerate() {
            for (tenor, &change) in change.iter().enumerate() {
                shifts[(row, tenor)] =
                    self.sample.horizon.apply(latest[tenor], change).max(floors[tenor]) - latest[tenor];
            }
        }
        shifts
    }
}
