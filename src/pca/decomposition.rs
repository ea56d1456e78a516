//! The changes as the kept factors see them.

use super::Pca;
use crate::curve::{BP, Changes};
use crate::math::{Matrix, mean};

/// Two years of daily changes, as the book shows.
const RECENT: usize = 504;
/// A quarter, in daily, weekly and monthly rows.
const SHOCK_SPANS: [usize; 3] = [63, 13, 3];

pub struct Decomposition {
    /// How many changes each shock is the mean of.
    pub span: usize,
    /// For each factor, its score in standard deviations, averaged over each run of `span` changes.
    pub shocks: Vec<Vec<f64>>,
    /// How far each factor moved each tenor over the last `span` changes, in bp: a row a factor.
    pub recent_moves: Matrix,
    /// The latest changes, rebuilt from the factors.
    pub rebuilt: Matrix,
    /// Each tenor's rebuilding error over its deviation.
    pub rmse_ratios: Vec<f64>,
}

impl Decomposition {
    pub fn new(changes: &Changes, fit: &Pca) -> Self {
        let factors = fit.factors().len();
        let fit = &fit.components;
        let span = changes.frequency().pick(SHOCK_SPANS).min(changes.count());
        let scores = fit.scores(&changes.values, factors);
        let rolling_shock = |(scores, variance): (&[f64], &f64)| {
            let mut sum: f64 = scores[..span - 1].iter().sum();
            let means = scores[span - 1..].iter().zip(scores).map(|(entering, leaving)| {
                let total = sum + entering;
                sum = total - leaving;
                total / span as f64 / variance.sqrt()
            });
            means.collect()
        };
        // A tenor's variance is the sum over components of variance times loading squared.
        let variance_from = |first: usize, tenor: usize| -> f64 {
            (first..fit.variances.len()).map(|k| fit.variances[k] * fit.axes[(tenor, k)].powi(2)).sum()
        };
        let recent = changes.count().min(RECENT);
        let mut rebuilt = scores.rows(changes.count() - recent, recent) * fit.moves(factors) / BP;
        for (mut column, actual) in rebuilt.column_iter_mut().zip(changes.values.as_slice().chunks(changes.count())) {
            column.add_scalar_mut(mean(actual));
        }
        let total = changes.values.rows(changes.count() - span, span).row_sum_tr().component_div(&fit.scale);
        let total_scores = fit.axes.columns(0, factors).tr_mul(&total);
        Self {
            span,
            recent_moves: Matrix::from_diagonal(&total_scores) * fit.moves(factors),
            shocks: scores.as_slice().chunks(changes.count()).zip(&fit.variances).map(rolling_shock).collect(),
            rmse_ratios: (0..changes.tenors.len())
                .map(|tenor| (variance_from(factors, tenor) / variance_from(0, tenor)).sqrt())
                .collect(),
            rebuilt,
        }
    }
}
