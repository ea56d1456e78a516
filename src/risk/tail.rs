//! The size of a P&L.

use super::ladder::{on_curve, pnl};
use super::var::var_today;
use crate::Result;
use crate::curve::{Changes, Weights};
use crate::math::{Vector, deviation, mean, quantile};
use crate::pca::Pca;
use serde::Serialize;

/// The historical risk of a ladder over one change, in thousands. Losses are positive.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tail {
    /// The standard deviation of the P&L.
    pub volatility: f64,
    /// The 99th percentile of the losses.
    pub var_99: f64,
    /// The same, with each loss first rescaled from its own day's volatility to today's.
    #[serde(skip)]
    pub var_99_today: f64,
    /// The mean of the worst 2.5% of the losses, their count rounded up.
    pub es_97_5: f64,
}

impl Tail {
    /// A DV01 between two tenors is shared linearly between them, and one beyond them is an error.
    pub fn of_ladder(changes: &Changes, dv01: &Weights) -> Result<Self> {
        Ok(Self::of(pnl(&changes.values, &on_curve(dv01, &changes.tenors)?).as_slice()))
    }

    pub(crate) fn of(pnl: &[f64]) -> Self {
        let mut losses: Vec<f64> = pnl.iter().map(|gain| -gain).collect();
        let first_of_worst = losses.len() * 39 / 40;
        losses.select_nth_unstable_by(first_of_worst, f64::total_cmp);
        Self {
            es_97_5: mean(&losses[first_of_worst..]),
            volatility: deviation(pnl),
            var_99: quantile(&mut losses, 0.99),
            var_99_today: var_today(pnl),
        }
    }
}

/// A ladder's P&L variance from each kept factor, then from all the others. Scores are uncorrelated, so these add up.
pub fn variance_split(fit: &Pca, dv01: &Vector) -> Vec<f64> {
    let exposures = fit.components.moves(dv01.len()) * dv01;
    let variances = exposures.iter().zip(&fit.components.variances);
    let mut parts: Vec<f64> = variances.map(|(exposure, variance)| exposure * exposure * variance).collect();
    let residual = parts.split_off(fit.factors().len()).iter().sum();
    parts.push(residual);
    parts
}
