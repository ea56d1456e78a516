//! The circular block bootstrap (Politis and Romano, 1992).

use super::{Pca, Refits, Resampler, Resampling};
use crate::curve::Changes;
use crate::error::in_range;
use crate::math::{Interval, LANES, median};
use crate::{Error, Result, job};

pub const MAX_RESAMPLES: usize = 100_000;
/// The most that a run may hold, which is about 100 MB: its resamples, draws or windows, times factors, times tenors.
pub const MAX_LOADINGS: usize = 12_000_000;

/// Blocks longer than a tenth of the changes give false certainty.
pub fn longest_block(changes: usize) -> usize {
    (changes / 10).max(1)
}

/// Refits a PCA on histories that are reshuffled in blocks, which keep calm and stormy days together.
#[derive(Clone, Copy, Debug)]
pub struct Bootstrap<'a> {
    changes: &'a Changes,
    fit: &'a Pca,
    block: usize,
}

/// How far one factor varies over the resamples.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Band {
    /// Of its fraction of the variance.
    pub share: Interval,
    /// Of its loading at each tenor.
    pub loadings: Vec<Interval>,
    /// How closely a resample's factor points the way of the whole sample's: 1 is exactly.
    pub median_cosine: f64,
}

impl<'a> Bootstrap<'a> {
    /// `fit` is of `changes`. A `block` holds from one change to a tenth of them.
    pub fn new(changes: &'a Changes, fit: &'a Pca, block: usize) -> Result<Self> {
        if changes.tenors() != fit.tenors() {
            return Err(Error::Inconsistent("The fit is of other tenors than these changes."));
        }
        Ok(Self { changes, fit, block: in_range("The block length", block, 1, longest_block(changes.count()))? })
    }

    /// One band for each of the fit's factors. A seed picks the blocks that NumPy's `default_rng` picks with it.
    pub fn run(self, resamples: usize, seed: u64) -> Result<Vec<Band>> {
        Ok(job::finish(self.job(resamples, seed)?).refits().bands())
    }

    pub(crate) fn job(self, resamples: usize, seed: u64) -> Result<Resampler> {
        let resamples = in_range("The number of resamples", resamples, 1, self.fit.most_refits().min(MAX_RESAMPLES))?;
        Ok(Resampler::of_factors(&self.changes.values, self.fit, Resampling { resamples, block: self.block, seed }))
    }
}

impl Pca {
    pub(crate) fn loading_count(&self) -> usize {
        self.factors().len() * self.tenors().len()
    }

    /// How many resamples or windows of this fit may be held.
    pub(crate) fn most_refits(&self) -> usize {
        MAX_LOADINGS / self.loading_count()
    }
}

impl Refits {
    pub fn bands(&self) -> Vec<Band> {
        let across = |value: &dyn Fn(usize) -> f64| -> Vec<f64> { (0..self.count()).map(value).collect() };
        let band = |factor| Band {
            share: Interval::of(&mut across(&|fit| self.share(fit, factor))),
            loadings: self.loading_intervals(factor),
            median_cosine: median(&mut across(&|fit| self.cosine(fit, factor))),
        };
        (0..self.factors).map(band).collect()
    }

    fn loading_intervals(&self, factor: usize) -> Vec<Interval> {
        // Eight tenors share a cache line, so they are gathered in one pass.
        let mut columns = vec![vec![0.0; self.count()]; LANES];
        let mut intervals = Vec::new();
        for first in (0..self.tenors).step_by(LANES) {
            for fit in 0..self.count() {
                let loadings = &self.loadings(fit, factor)[first..];
                columns.iter_mut().zip(loadings).for_each(|(column, &loading)| column[fit] = loading);
            }
            intervals.extend(columns.iter_mut().take(self.tenors - first).map(|column| Interval::of(column)));
        }
        intervals
    }
}
