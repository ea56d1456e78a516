//! The latent model of Tipping and Bishop (1999): each row is Normal(0, U L U' + sigma² I).
//!
//! It is held in the basis of the classical axes, where the scatter matrix is diagonal, and in units of the priors'
//! scale.

use super::{ExpertView, ONE_IN_200, PlacedView, Sample, Scatter, Volatility};
use crate::error::in_range;
use crate::math::Matrix;
use crate::pca::MAX_FACTORS;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

const MAX_VIEWS: usize = 20;
/// The width of a normal's central 90%, in deviations.
const CENTRAL_90: f64 = 3.289_707_253_902_944;

/// One number a factor, then zeros.
pub(super) type PerFactor = [f64; MAX_FACTORS];

/// What is believed of the factors before the data are seen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Prior {
    /// Uniform axes, and a half-normal on each factor's deviation.
    Scale,
    /// A normal on each entry of W.
    Normal,
}

/// The latent model of a sample: each change is normal, with a few factors and independent noise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub(super) factors: usize,
    pub(super) prior: Prior,
    pub(super) rows: f64,
    pub(super) scale: f64,
    pub(super) basis: Matrix,
    pub(super) spectrum: Vec<f64>,
    pub(super) beliefs: Vec<Belief>,
    /// What the draws' columns call each tenor.
    pub(super) labels: Vec<String>,
}

/// A view, as a normal density on the logarithm of the variance along a unit vector.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Belief {
    pub direction: Vec<f64>,
    mean: f64,
    deviation: f64,
}

/// L and sigma², each beside its logarithm.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Sizes {
    pub variances: PerFactor,
    pub log_variances: PerFactor,
    pub noise: f64,
    pub log_noise: f64,
}

impl Sizes {
    pub fn with_log_variance(mut self, factor: usize, log: f64) -> Self {
        self.log_variances[factor] = log;
        self.variances[factor] = libm::exp(log);
        self
    }

    pub fn with_log_noise(self, log: f64) -> Self {
        Self { log_noise: log, noise: libm::exp(log), ..self }
    }

    /// a' U L U' a, from a view's exposure U' a.
    pub fn along(&self, exposure: &PerFactor) -> f64 {
        self.variances.iter().zip(exposure).map(|(variance, exposure)| variance * exposure * exposure).sum()
    }

    /// All of L times the one number that makes `along(exposure)` equal `target`.
    pub fn holding(mut self, exposure: &PerFactor, target: f64) -> Self {
        let ratio = target / self.along(exposure);
        let log_ratio = libm::log(ratio);
        self.variances = self.variances.map(|variance| variance * ratio);
        self.log_variances = self.log_variances.map(|log| log + log_ratio);
        self
    }
}

/// All that the density needs of U.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Projection {
    /// The data's variance along each axis.
    pub captured: PerFactor,
    /// The data's variance outside them all.
    pub residual: f64,
    /// U' a, for each view.
    pub exposures: Vec<PerFactor>,
}

impl Model {
    /// There may be from one factor to ten, but fewer than the tenors, and up to 20 views.
    pub fn new(sample: &Sample, factors: usize, prior: Prior, views: &[ExpertView]) -> Result<Self> {
        let mut model = Self::of(&sample.scatter(), factors, prior)?;
        if views.len() > MAX_VIEWS {
            return Err(Error::TooManyViews { limit: MAX_VIEWS });
        }
        for view in views {
            let PlacedView { weights, low, high, .. } = view.on(sample)?;
            let unit = ONE_IN_200 * weights.norm() * model.scale;
            model.beliefs.push(Belief {
                direction: model.basis.tr_mul(&weights.normalize()).data.into(),
                mean: libm::log(low / unit) + libm::log(high / unit),
                deviation: 2.0 * libm::log(high / low) / CENTRAL_90,
            });
        }
        Ok(Self { labels: sample.tenors.iter().map(ToString::to_string).collect(), ..model })
    }

    /// A view is about the whole 1-in-200 move. Under this volatility, it asks for less variance to reach that move.
    pub fn under(mut self, volatility: &Volatility) -> Self {
        let log_multiple = libm::log(volatility.tail_multiple());
        self.beliefs.iter_mut().for_each(|belief| belief.mean -= 2.0 * log_multiple);
        self
    }

    /// The model of any rows, yields or not. It has no views, and its columns are numbered.
    pub(crate) fn of(scatter: &Scatter, factors: usize, prior: Prior) -> Result<Self> {
        let tenors = scatter.variances.len();
        in_range("The number of factors", factors, 1, MAX_FACTORS.min(tenors.saturating_sub(1)))?;
        Ok(Self {
            factors,
            prior,
            rows: scatter.rows,
            scale: scatter.scale,
            basis: scatter.axes.clone(),
            spectrum: scatter.spectrum(),
            beliefs: Vec::new(),
            labels: (1..=tenors).map(|number| number.to_string()).collect(),
        })
    }

    pub(super) fn tenors(&self) -> usize {
        self.spectrum.len()
    }

    /// The numbers in one draw: the variances, sigma and the loadings.
    pub(super) fn quantities(&self) -> usize {
        self.factors * (self.tenors() + 1) + 1
    }

    /// The log posterior over U, log L and log sigma², up to a constant.
    pub(super) fn log_density(&self, sizes: &Sizes, projection: &Projection) -> f64 {
        let variances = &sizes.variances[..self.factors];
        let spare = (self.tenors() - self.factors) as f64;
        let totals = variances.iter().map(|variance| variance + sizes.noise);
        let misfit: f64 = totals.clone().zip(&projection.captured).map(|(total, captured)| captured / total).sum();
        let deviance = log_product(totals) + spare * sizes.log_noise + misfit + projection.residual / sizes.noise;
        let sum = variances.iter().sum::<f64>();
        let log_sum = sizes.log_variances[..self.factors].iter().sum::<f64>();
        let prior = match self.prior {
            Prior::Scale => (log_sum - sum / self.tenors() as f64) / 2.0,
            // The eigenvalues of the Wishart matrix W'W.
            Prior::Normal => {
                let gaps = (1..self.factors).map(|i| variances[..i].iter().map(|v| v - variances[i]).product::<f64>());
                ((spare + 1.0) * log_sum - sum) / 2.0 + log_product(gaps.map(f64::abs))
            }
        };
        prior + (sizes.log_noise - sizes.noise - self.rows * deviance) / 2.0 + self.log_views(sizes, projection)
    }

    fn log_views(&self, sizes: &Sizes, projection: &Projection) -> f64 {
        let term = |(belief, exposure): (&Belief, &PerFactor)| {
            let score = (libm::log(sizes.along(exposure) + sizes.noise) - belief.mean) / belief.deviation;
            -score * score / 2.0
        };
        self.beliefs.iter().zip(&projection.exposures).map(term).sum()
    }
}

/// Takes one logarithm, and more only where the product would leave the range of floating point.
fn log_product(terms: impl Iterator<Item = f64>) -> f64 {
    let mut log = 0.0;
    let mut product = 1.0;
    for term in terms {
        if !(1e-100..1e100).contains(&product) {
            log += libm::log(product);
            product = 1.0;
        }
        product *= term;
    }
    log + libm::log(product)
}
