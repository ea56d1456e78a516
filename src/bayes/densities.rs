//! Prior and posterior densities of each factor's deviation and of sigma, on a grid for drawing.

use super::normal::{density, tail};
use super::random::{Random, Stream};
use super::{FixedAxes, Model, Posterior, Prior, Sample};
use crate::math::{Matrix, eigen, mean, quantile};

const GRID_POINTS: usize = 101;
/// More draws than this would not change the picture.
const MOST_DRAWS: usize = 8000;
const PRIOR_DRAWS: usize = 500;

#[derive(Clone, Debug)]
pub struct Densities {
    /// Deviations, in the transform's units, evenly spaced over where the fits put their weight.
    pub grid: Vec<f64>,
    /// The latent model's prior for the factor of this rank, before any views.
    pub prior: Vec<f64>,
    pub latent: Vec<f64>,
    /// The fixed-axes fit has no sigma.
    pub fixed: Option<Vec<f64>>,
    /// The classical estimate. For sigma, it is the root of the mean variance of the components left out.
    pub classical: f64,
}

impl Densities {
    /// One for each factor's deviation, then one for sigma.
    pub fn all(sample: &Sample, model: &Model, posterior: &Posterior) -> Vec<Self> {
        let (kept, rest) = sample.classical.variances.as_slice().split_at(model.factors);
        let mut simulated = (model.prior == Prior::Normal).then(|| singular_values(model));
        let mut all = Vec::new();
        for (k, fixed) in FixedAxes::fit(sample, model.factors).iter().enumerate() {
            let mut draws: Vec<f64> = thinned(&posterior.variances()[k].draws).map(f64::sqrt).collect();
            let latent = posterior.variances()[k].summary;
            let grid = grid(latent.low.min(fixed.variance.low).sqrt(), latent.high.max(fixed.variance.high).sqrt());
            let spread = model.scale * (model.tenors() as f64).sqrt();
            let prior = match &mut simulated {
                Some(deviations) => smoothed(&mut deviations[k], &grid),
                None => grid.iter().map(|&x| ranked_half_normal(x, spread, k, model.factors)).collect(),
            };
            let fixed = Some(grid.iter().map(|&x| fixed.density(x)).collect());
            all.push(Self { prior, latent: smoothed(&mut draws, &grid), fixed, classical: kept[k].sqrt(), grid });
        }
        let sigma = posterior.sigma();
        let grid = grid(sigma.summary.low, sigma.summary.high);
        all.push(Self {
            prior: grid.iter().map(|&x| ranked_half_normal(x, model.scale, 0, 1)).collect(),
            latent: smoothed(&mut thinned(&sigma.draws).collect::<Vec<_>>(), &grid),
            fixed: None,
            classical: mean(rest).sqrt(),
            grid,
        });
        all
    }
}

fn thinned(draws: &[f64]) -> impl Iterator<Item = f64> {
    draws.iter().copied().step_by(draws.len().div_ceil(MOST_DRAWS))
}

/// Reaches past a 95% interval at both ends, and stays above zero.
fn grid(low: f64, high: f64) -> Vec<f64> {
    let width = (high - low).max(1e-6 * high);
    let start = (low - 0.35 * width).max(1e-3 * width);
    let end = high + 0.5 * width;
    (0..GRID_POINTS).map(|point| start + (end - start) * point as f64 / (GRID_POINTS - 1) as f64).collect()
}

/// The density of the one of `count` half-normals that has `above` of them above it.
fn ranked_half_normal(x: f64, scale: f64, above: usize, count: usize) -> f64 {
    let beyond = 2.0 * tail(x / scale);
    let orders = (0..above).map(|i| (count - 1 - i) as f64 / (i + 1) as f64).product::<f64>() * count as f64;
    let chance = libm::pow(beyond, above as f64) * libm::pow(1.0 - beyond, (count - 1 - above) as f64);
    orders * chance * 2.0 * density(x / scale) / scale
}

/// Draws of each singular value of W under the normal prior. It has those of a bidiagonal matrix of chi variables
/// (Dumitriu and Edelman 2002), which is far smaller.
fn singular_values(model: &Model) -> Vec<Vec<f64>> {
    let k = model.factors;
    let mut random = Random::new(0, Stream::Prior);
    let mut chi = |degrees: usize| (0..degrees).map(|_| random.normal().powi(2)).sum::<f64>().sqrt();
    let mut deviations = vec![Vec::new(); k];
    for _ in 0..PRIOR_DRAWS {
        let root = Matrix::from_fn(k, k, |i, j| match j.checked_sub(i) {
            Some(0) => chi(model.tenors() - i),
            Some(1) => chi(k - j),
            _ => 0.0,
        });
        let (variances, _) = eigen(root.tr_mul(&root));
        deviations.iter_mut().zip(&variances).for_each(|(draws, variance)| draws.push(model.scale * variance.sqrt()));
    }
    deviations
}

/// A biweight kernel estimate, reflected at zero, with the normal reference bandwidth. Reorders `draws`.
fn smoothed(draws: &mut [f64], grid: &[f64]) -> Vec<f64> {
    let step = grid[1] - grid[0];
    let count = draws.len() as f64;
    let spread = (quantile(draws, 0.75) - quantile(draws, 0.25)) / 1.349;
    let reach = (2.78 * spread * libm::pow(count, -0.2)).max(2.0 * step);
    let mut heights = vec![0.0; grid.len()];
    for centre in draws.iter().flat_map(|&draw| [draw, -draw]) {
        let first = ((centre - reach - grid[0]) / step).ceil() as usize;
        for (height, x) in heights.iter_mut().zip(grid).skip(first).take_while(|(_, x)| **x < centre + reach) {
            *height += (1.0 - ((x - centre) / reach).powi(2)).powi(2);
        }
    }
    heights.iter().map(|height| height * 15.0 / 16.0 / (reach * count)).collect()
}
