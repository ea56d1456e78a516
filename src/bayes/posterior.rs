//! The identified draws of the latent model.

use super::diagnostics::Diagnosed;
use super::normal::{ONE_IN_200, mixture_99_5};
use super::random::Random;
use super::{Convergence, Diagnosis, Model, PlacedView};
use crate::math::Summary;
use crate::math::add_multiple;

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
        let point = |tenor| mixture_99_5(&posterior.variances_of(&posterior.alone(tenor)));
        let change_99_5 = (0..model.tenors()).map(point).collect();
        Self { change_99_5, ..posterior }
    }

    /// Whether the draws can be relied on.
    pub fn convergence(&self) -> &Convergence {
        &self.convergence
    }

    /// Each tenor's 1-in-200 change, in the transform's units: the 99.5% point of its predictive distribution.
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

    /// The posterior of one tenor's 1-in-200 move: what it would be under each draw.
    pub(crate) fn move_at(&self, tenor: usize) -> Summary {
        self.move_along(&self.alone(tenor))
    }

    /// The same for a view's subject, whether or not this run included the view.
    pub(crate) fn move_of(&self, view: &PlacedView) -> Summary {
        self.move_along(view.weights.as_slice())
    }

    fn move_along(&self, weights: &[f64]) -> Summary {
        let variances = self.variances_of(weights);
        Summary::of(&mut variances.iter().map(|variance| ONE_IN_200 * variance.sqrt()).collect::<Vec<_>>())
    }

    /// The weights that pick out one tenor.
    fn alone(&self, tenor: usize) -> Vec<f64> {
        (0..self.loadings_of(0).len()).map(|other| f64::from(other == tenor)).collect()
    }

    /// Each draw's variance of a weighted sum of the tenors.
    fn variances_of(&self, weights: &[f64]) -> Vec<f64> {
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

    /// One draw of the model, at some of the tenors.
    pub(super) fn generator(&self, draw: usize, tenors: &[usize]) -> Generator {
        let shock = |(factor, variance): (usize, &Quantity)| {
            let deviation = variance.draws[draw].sqrt();
            let loadings = self.loadings_of(factor);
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
