//! The identified draws of the latent model.

use super::diagnostics::Diagnosed;
use super::mixture::Mixture;
use super::random::Random;
use super::{Convergence, Diagnosis, Model};
use crate::math::{Summary, add_multiple};

/// The draws of a variance, of sigma or of a loading.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    pub(crate) name: String,
    pub(crate) draws: Vec<f64>,
    pub(crate) summary: Summary,
    pub(crate) diagnosis: Diagnosis,
}

impl Quantity {
    /// Like `variance_1`, `sigma` or `loading_1_10Y`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Chain after chain.
    pub fn draws(&self) -> &[f64] {
        &self.draws
    }

    /// Their mean, deviation, median and central 95%.
    pub fn summary(&self) -> Summary {
        self.summary
    }
}

/// Draws of the latent model's factors and noise, given the data.
#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    pub(crate) factors: usize,
    pub(crate) chains: usize,
    /// Kept from each chain.
    pub(crate) draws: usize,
    /// The variances, then sigma, then each factor's loadings.
    pub(crate) quantities: Vec<Quantity>,
    pub(crate) convergence: Convergence,
    pub(crate) change_99_5: Vec<f64>,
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
        diagnosed: impl Iterator<Item = Diagnosed>,
        convergence: Convergence,
    ) -> Self {
        let draws = columns[0].len() / chains;
        let quantities = (columns.into_iter().zip(diagnosed).enumerate())
            .map(|(index, (draws, Diagnosed { summary, diagnosis }))| Quantity {
                name: model.name_of(index),
                draws,
                summary,
                diagnosis,
            })
            .collect();
        let posterior =
            Self { factors: model.factors, chains, draws, quantities, convergence, change_99_5: Vec::new() };
        let point = |tenor| Mixture::fine(&posterior.variances_at(tenor)).point(0.005);
        let change_99_5 = (0..model.tenors()).map(point).collect();
        Self { change_99_5, ..posterior }
    }

    /// Whether the draws can be relied on.
    pub fn convergence(&self) -> &Convergence {
        &self.convergence
    }

    /// Each tenor's 1-in-200 change at constant volatility, in the transform's units.
    pub fn change_99_5(&self) -> &[f64] {
        &self.change_99_5
    }

    /// Each factor's variance, without sigma², largest first.
    pub fn variances(&self) -> &[Quantity] {
        &self.quantities[..self.factors]
    }

    /// The deviation of the noise at each tenor.
    pub fn sigma(&self) -> &Quantity {
        &self.quantities[self.factors]
    }

    /// For each factor, its loading at each tenor.
    pub fn loadings(&self) -> impl ExactSizeIterator<Item = &[Quantity]> {
        (0..self.factors).map(|factor| self.loadings_of(factor))
    }

    pub(crate) fn loadings_of(&self, factor: usize) -> &[Quantity] {
        let all = &self.quantities[self.factors + 1..];
        let tenors = all.len() / self.factors;
        &all[factor * tenors..][..tenors]
    }

    /// The weights that pick out one tenor.
    pub(super) fn alone(&self, tenor: usize) -> Vec<f64> {
        (0..self.loadings_of(0).len()).map(|other| f64::from(other == tenor)).collect()
    }

    pub(super) fn variances_at(&self, tenor: usize) -> Vec<f64> {
        self.variances_of(&self.alone(tenor))
    }

    /// Each draw's variance of a weighted sum of the tenors.
    pub(super) fn variances_of(&self, weights: &[f64]) -> Vec<f64> {
        let length: f64 = weights.iter().map(|weight| weight * weight).sum();
        let mut totals: Vec<f64> = self.sigma().draws.iter().map(|sigma| sigma * sigma * length).collect();
        for (factor, variance) in self.variances().iter().enumerate() {
            let mut exposures = vec![0.0; totals.len()];
            for (loading, &weight) in self.loadings_of(factor).iter().zip(weights).filter(|(_, weight)| **weight != 0.0)
            {
                add_multiple(&mut exposures, weight, &loading.draws);
            }
            for ((total, variance), exposure) in totals.iter_mut().zip(&variance.draws).zip(exposures) {
                *total += variance * exposure * exposure;
            }
        }
        totals
    }

    /// Adds to `curve`, which is at `tenors`, a random change under one draw of the model, times `scale`.
    pub(super) fn add_change(&self, draw: usize, tenors: &[usize], scale: f64, curve: &mut [f64], random: &mut Random) {
        let noise = scale * self.sigma().draws[draw];
        curve.iter_mut().for_each(|value| *value += noise * random.normal());
        for (factor, variance) in self.variances().iter().enumerate() {
            let score = scale * variance.draws[draw].sqrt() * random.normal();
            let loadings = self.loadings_of(factor);
            curve.iter_mut().zip(tenors).for_each(|(value, &tenor)| *value += score * loadings[tenor].draws[draw]);
        }
    }
}
