//! The identified draws of the latent model.

use super::normal::{ONE_IN_200, mixture_99_5};
use super::random::Random;
use super::{Convergence, Diagnosis, Model};
use crate::math::add_multiple;
use crate::math::{Interval, deviation, mean, median};
use serde::{Deserialize, Serialize};

/// `low` and `high` bound the central 95%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub mean: f64,
    pub sd: f64,
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Summary {
    /// Reorders `draws`.
    pub fn of(draws: &mut [f64]) -> Self {
        let (mean, sd, Interval { low, high }) = (mean(draws), deviation(draws), Interval::of(draws));
        Self { mean, sd, low, median: median(draws), high }
    }
}

/// A variance, sigma or a loading.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    /// `variance_1`, `sigma` or `loading_1_10Y`.
    pub name: String,
    /// Chain after chain.
    pub draws: Vec<f64>,
    pub summary: Summary,
    pub diagnosis: Diagnosis,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    pub factors: usize,
    pub chains: usize,
    /// Kept from each chain.
    pub draws: usize,
    /// The variances, then sigma, then each factor's loadings.
    pub quantities: Vec<Quantity>,
    pub convergence: Convergence,
    /// Each tenor's 99.5% point of the posterior predictive change, in the transform's units.
    pub change_99_5: Vec<f64>,
}

impl Model {
    pub(super) fn name_of(&self, quantity: usize) -> String {
        match quantity.checked_sub(self.factors + 1) {
            Some(cell) => format!("loading_{}_{}", cell / self.tenors() + 1, self.labels[cell % self.tenors()]),
            None if quantity == self.factors => "sigma".into(),
            None => format!("variance_{}", quantity + 1),
        }
    }
}

impl Posterior {
    pub(super) fn new(
        model: &Model,
        chains: usize,
        columns: Vec<Vec<f64>>,
        diagnosed: impl Iterator<Item = (Summary, Diagnosis)>,
        convergence: Convergence,
    ) -> Self {
        let draws = columns[0].len() / chains;
        let quantities = (columns.into_iter().zip(diagnosed).enumerate())
            .map(|(index, (draws, (summary, diagnosis)))| Quantity {
                name: model.name_of(index),
                draws,
                summary,
                diagnosis,
            })
            .collect();
        let posterior =
            Self { factors: model.factors, chains, draws, quantities, convergence, change_99_5: Vec::new() };
        let alone = |tenor| (0..model.tenors()).map(|other| f64::from(other == tenor)).collect::<Vec<_>>();
        let change_99_5 = (0..model.tenors()).map(|tenor| posterior.move_99_5(&alone(tenor))).collect();
        Self { change_99_5, ..posterior }
    }

    /// Each factor's variance, without sigma², largest first.
    pub fn variances(&self) -> &[Quantity] {
        &self.quantities[..self.factors]
    }

    pub fn sigma(&self) -> &Quantity {
        &self.quantities[self.factors]
    }

    /// A factor's loading at each tenor. Their summaries are its credible band.
    pub fn loadings(&self, factor: usize) -> &[Quantity] {
        let all = &self.quantities[self.factors + 1..];
        let tenors = all.len() / self.factors;
        &all[factor * tenors..][..tenors]
    }

    /// The 99.5% point of the posterior predictive change in a weighted sum of the tenors.
    pub fn move_99_5(&self, weights: &[f64]) -> f64 {
        mixture_99_5(&self.variances_of(weights))
    }

    /// The posterior of the 1-in-200 move of a weighted sum of the tenors: what it would be under each draw.
    pub fn move_summary(&self, weights: &[f64]) -> Summary {
        let variances = self.variances_of(weights);
        Summary::of(&mut variances.iter().map(|variance| ONE_IN_200 * variance.sqrt()).collect::<Vec<_>>())
    }

    /// Each draw's variance of a weighted sum of the tenors.
    pub(super) fn variances_of(&self, weights: &[f64]) -> Vec<f64> {
        let length: f64 = weights.iter().map(|weight| weight * weight).sum();
        let mut totals: Vec<f64> = self.sigma().draws.iter().map(|sigma| sigma * sigma * length).collect();
        for (factor, variance) in self.variances().iter().enumerate() {
            let mut exposures = vec![0.0; totals.len()];
            for (loading, &weight) in self.loadings(factor).iter().zip(weights).filter(|(_, weight)| **weight != 0.0) {
                add_multiple(&mut exposures, weight, &loading.draws);
            }
            for ((total, variance), exposure) in totals.iter_mut().zip(&variance.draws).zip(exposures) {
                *total += variance * exposure * exposure;
            }
        }
        totals
    }

    /// One draw of the model, at some of the tenors.
    pub(super) fn generator(&self, draw: usize, tenors: &[usize]) -> Generator {
        let shock = |(factor, variance): (usize, &Quantity)| {
            let (deviation, loadings) = (variance.draws[draw].sqrt(), self.loadings(factor));
            tenors.iter().map(|&tenor| deviation * loadings[tenor].draws[draw]).collect()
        };
        Generator { shocks: self.variances().iter().enumerate().map(shock).collect(), sigma: self.sigma().draws[draw] }
    }
}

/// The columns of U sqrt(L), and sigma.
pub(super) struct Generator {
    shocks: Vec<Vec<f64>>,
    sigma: f64,
}

impl Generator {
    /// Adds a random change over the horizon.
    pub fn add_change(&self, curve: &mut [f64], random: &mut Random) {
        curve.iter_mut().for_each(|value| *value += self.sigma * random.normal());
        self.shocks.iter().for_each(|shock| add_multiple(curve, random.normal(), shock));
    }
}
