//! Rank-normalised split R-hat and bulk effective sample size (Vehtari et al. 2021).

use super::autocovariance::Autocovariance;
use super::ranks::{Placed, Scores, folded, sorted};
use crate::math::dot;
use crate::math::{Summary, deviation, largest, mean};
use serde::{Deserialize, Serialize};

pub const MAX_RHAT: f64 = 1.01;
pub const MIN_ESS: f64 = 400.0;
/// Each half of a chain needs two draws to have a variance.
pub const MIN_DRAWS: usize = 4;
/// Stands for the infinite R-hat of chains that never move.
const STUCK: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub rhat: f64,
    pub ess: f64,
}

/// One quantity's draws, summarised and checked.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Diagnosed {
    pub summary: Summary,
    pub diagnosis: Diagnosis,
}

/// How well the chains agree, at the worst of a run's quantities.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Convergence {
    /// The largest rank-normalised split R-hat, which is 1 where the chains agree.
    pub max_rhat: f64,
    /// The smallest bulk effective sample size.
    pub min_ess: f64,
    /// The quantity with the largest R-hat if that is too large, or else with the smallest effective size.
    pub worst: String,
    /// Whether R-hat is at most 1.01 and the effective size at least 400.
    pub converged: bool,
    /// More than 1 if a first attempt did not converge.
    pub sweeps_a_draw: usize,
}

impl Convergence {
    pub(super) fn of(diagnoses: &[Diagnosis], name: impl Fn(usize) -> String, sweeps_a_draw: usize) -> Self {
        let by_rhat = largest(diagnoses.iter().map(|found| found.rhat));
        let by_ess = largest(diagnoses.iter().map(|found| -found.ess));
        let max_rhat = diagnoses[by_rhat].rhat;
        let min_ess = diagnoses[by_ess].ess;
        let worst = name(if max_rhat > MAX_RHAT { by_rhat } else { by_ess });
        Self { max_rhat, min_ess, worst, converged: max_rhat <= MAX_RHAT && min_ess >= MIN_ESS, sweeps_a_draw }
    }
}

impl Diagnosis {
    /// `draws` holds chain after chain, each of at least `MIN_DRAWS`. A single chain's halves are compared.
    #[cfg(test)]
    pub fn of(draws: &[f64], chains: usize) -> Self {
        diagnose(draws, chains, draws.len() / chains)[0].diagnosis
    }

    fn of_halves(sorted: &[Placed], length: usize, scores: &Scores) -> Self {
        let tail_rhat = Halves::new(scores.of(&folded(sorted)), length).rhat();
        let bulk = Halves::new(scores.of(sorted), length);
        if bulk.within < 1e-20 {
            return Self { rhat: STUCK, ess: 1.0 };
        }
        Self { rhat: bulk.rhat().max(tail_rhat).min(STUCK), ess: bulk.ess() }
    }
}

/// Summarises and diagnoses one column after another.
pub(super) fn diagnose(columns: &[f64], chains: usize, draws: usize) -> Vec<Diagnosed> {
    let length = draws / 2;
    let scores = Scores::new(2 * chains * length);
    let one = |column: &[f64]| {
        // A chain of odd length loses its middle draw.
        let halves: Vec<&[f64]> =
            column.chunks(draws).flat_map(|chain| [&chain[..length], &chain[draws - length..]]).collect();
        let sorted = sorted(&halves.concat());
        let diagnosis = Diagnosis::of_halves(&sorted, length, &scores);
        Diagnosed { summary: Summary::of(&mut column.to_vec()), diagnosis }
    };
    columns.chunks_exact(chains * draws).map(one).collect()
}

/// Half chains, each less its own mean.
struct Halves {
    centred: Vec<f64>,
    length: usize,
    /// W in the paper: the mean variance within a half chain.
    within: f64,
    /// Var⁺ in the paper: the variance within and between them.
    pooled: f64,
}

impl Halves {
    fn new(mut values: Vec<f64>, length: usize) -> Self {
        let centre = |half: &mut [f64]| {
            let mean = mean(half);
            half.iter_mut().for_each(|value| *value -= mean);
            mean
        };
        let means: Vec<f64> = values.chunks_exact_mut(length).map(centre).collect();
        let squares = dot(&values, &values);
        let within = squares / (values.len() - means.len()) as f64;
        Self { length, within, pooled: squares / values.len() as f64 + deviation(&means).powi(2), centred: values }
    }

    fn rhat(&self) -> f64 {
        (self.pooled / self.within).sqrt()
    }

    /// Sums the autocorrelations in pairs, while the pairs are positive and as if they never rose (Geyer 1992).
    fn ess(&self) -> f64 {
        let mut autocovariance = Autocovariance::new(&self.centred, self.length);
        let mut correlation = |lag| 1.0 - (self.within - autocovariance.at(lag)) / self.pooled;
        let mut even = 1.0;
        let mut pair = 1.0 + correlation(1);
        let mut sum = 0.0;
        let mut lowest = f64::INFINITY;
        let mut lag = 2;
        while pair > 0.0 && lag + 2 < self.length {
            lowest = lowest.min(pair);
            sum += lowest;
            even = correlation(lag);
            pair = even + correlation(lag + 1);
            lag += 2;
        }
        let time = 2.0 * sum - 1.0 + if pair >= 0.0 { even } else { even.max(0.0) };
        let draws = self.centred.len() as f64;
        draws / time.max(1.0 / libm::log10(draws))
    }
}
