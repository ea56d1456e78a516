//! Stochastic volatility (Taylor, 1986), filtered on a grid.
//!
//! A month's mean squared change, over its mean in the sample, is exp(h) times a chi-square with one degree of freedom.
//! Here h = level - spread² / 2 + spread x state, and the state is a stationary AR(1) of unit variance.

use crate::math::{LANES, Lanes, mean};
use multiversion::multiversion;

/// In months. The prior is log-uniform between these.
const HALF_LIFE_RANGE: [f64; 2] = [2.0, 48.0];
const HALF_LIVES: usize = 3;
/// The prior of the spread is a standard half-normal, up to this.
const WIDEST_SPREAD: f64 = 3.0;
const SPREADS: usize = 2 * LANES;
/// The prior of the level is a normal of this deviation. The grid reaches four of them either way.
const LEVEL_PRIOR: f64 = 0.5;
const LEVEL_STEP: f64 = 2.0 / 7.0;
const LEVELS_EITHER_WAY: i32 = 7;
const STATES: usize = 31;
const STATE_STEP: f64 = 0.3;
/// Steps of the state that are less likely than this are left out, which halves the work.
const NEGLIGIBLE_STEP: f64 = 1e-6;
/// Every cell keeps this much, so that a wild month can revive it and no arithmetic is subnormal.
const LEAST_MASS: f64 = 1e-200;

/// One cell of the grid: how volatility behaves, and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Regime {
    pub persistence: f64,
    pub spread: f64,
    /// The logarithm of the long-run variance over the sample's.
    pub level: f64,
    pub state: f64,
}

/// The mean and the deviation of h in one month, given the months up to it.
#[derive(Clone, Copy, Debug)]
pub struct LogVariance {
    pub mean: f64,
    pub sd: f64,
}

/// The posterior of the regime, one month at a time.
pub(super) struct Filter {
    levels: Vec<f64>,
    /// For each half-life and each state, the states that lead to it and their chances.
    steps: Vec<Vec<(usize, f64)>>,
    /// By state, level and spread, like the next.
    log_variances: Vec<Lanes>,
    precisions: Vec<Lanes>,
    /// By half-life, and then the same.
    mass: Vec<Lanes>,
    next_mass: Vec<Lanes>,
}

fn persistence(index: usize) -> f64 {
    let [shortest, longest] = HALF_LIFE_RANGE;
    let half_life = shortest * libm::pow(longest / shortest, (index as f64 + 0.5) / HALF_LIVES as f64);
    libm::pow(0.5, 1.0 / half_life)
}

fn spread(index: usize) -> f64 {
    WIDEST_SPREAD * (index as f64 + 0.5) / SPREADS as f64
}

fn state(index: usize) -> f64 {
    (index as f64 - (STATES / 2) as f64) * STATE_STEP
}

fn steps_into_each_state(persistence: f64) -> impl Iterator<Item = Vec<(usize, f64)>> {
    let density = move |from: usize, to: usize| {
        libm::exp(-(state(to) - persistence * state(from)).powi(2) / (2.0 * (1.0 - persistence * persistence)))
    };
    let totals: Vec<f64> = (0..STATES).map(|from| (0..STATES).map(|to| density(from, to)).sum()).collect();
    (0..STATES).map(move |to| {
        let chances = (0..STATES).map(|from| (from, density(from, to) / totals[from]));
        chances.filter(|&(_, chance)| chance > NEGLIGIBLE_STEP).collect()
    })
}

/// The logarithm of the mean of the squares that are known.
pub(super) fn log_mean(squares: &[f64]) -> f64 {
    let known: Vec<f64> = squares.iter().copied().filter(|square| !square.is_nan()).collect();
    libm::log(mean(&known))
}

impl Filter {
    /// Before any month. Its grid is wide enough for the level's prior to be centred on any of `centres`.
    pub fn new(centres: &[f64]) -> Self {
        let places = || centres.iter().map(|centre| (centre / LEVEL_STEP).round() as i32);
        let lowest = places().min().unwrap_or(0) - LEVELS_EITHER_WAY;
        let highest = places().max().unwrap_or(0) + LEVELS_EITHER_WAY;
        let levels: Vec<f64> = (lowest..=highest).map(|place| f64::from(place) * LEVEL_STEP).collect();
        let mut log_variances = Vec::new();
        let mut prior = Vec::new();
        for state in (0..STATES).map(state) {
            for &level in &levels {
                for first in (0..SPREADS).step_by(LANES) {
                    let spreads = Lanes { values: std::array::from_fn(|lane| spread(first + lane)) };
                    log_variances.push(spreads.map(|spread| level - spread * spread / 2.0 + spread * state));
                    let squared_scores =
                        spreads * spreads + Lanes::splat((level / LEVEL_PRIOR).powi(2) + state * state);
                    prior.push((squared_scores * -0.5).exp());
                }
            }
        }
        Self {
            steps: (0..HALF_LIVES).map(persistence).flat_map(steps_into_each_state).collect(),
            precisions: log_variances.iter().map(|&log| (log * -1.0).exp()).collect(),
            mass: prior.repeat(HALF_LIVES),
            next_mass: prior.repeat(HALF_LIVES),
            log_variances,
            levels,
        }
    }

    /// Moves on a month, whose square is NaN if it is not known.
    pub fn update(&mut self, square: f64) {
        update(self, square);
    }

    pub fn log_variance(&self) -> LogVariance {
        let mut sums = [Lanes::ZERO; 3];
        for masses in self.mass.chunks_exact(self.log_variances.len()) {
            for (&mass, &log) in masses.iter().zip(&self.log_variances) {
                sums = [sums[0] + mass, sums[1] + mass * log, sums[2] + mass * log * log];
            }
        }
        let [total, first, second] = sums.map(|sum| sum.values.iter().sum::<f64>());
        let mean = first / total;
        LogVariance { mean, sd: (second / total - mean * mean).max(0.0).sqrt() }
    }

    /// Equally likely regimes, evenly spaced through the posterior. `centre` is the `log_mean` of the months so far:
    /// the level's prior moves there and levels count from there, as if those months were the whole sample.
    pub fn regimes(&self, centre: f64, count: usize) -> Vec<Regime> {
        let moved_prior = |level: &f64| libm::exp((level * centre - centre * centre / 2.0) / LEVEL_PRIOR.powi(2));
        let weights: Vec<f64> = self.levels.iter().map(moved_prior).collect();
        let weighted = || {
            let by_level = self.mass.as_chunks::<{ SPREADS / LANES }>().0.iter().zip(weights.iter().cycle());
            by_level.flat_map(|(spreads, &weight)| spreads.iter().flat_map(move |&mass| (mass * weight).values))
        };
        let spacing = weighted().sum::<f64>() / count as f64;
        let persistences: [f64; HALF_LIVES] = std::array::from_fn(persistence);
        let mut regimes = Vec::with_capacity(count);
        let mut total = 0.0;
        weighted().enumerate().for_each(|(cell, mass)| {
            total += mass;
            while (regimes.len() as f64 + 0.5) * spacing < total {
                let row = cell / SPREADS / self.levels.len();
                regimes.push(Regime {
                    persistence: persistences[row / STATES],
                    state: state(row % STATES),
                    level: self.levels[cell / SPREADS % self.levels.len()] - centre,
                    spread: spread(cell % SPREADS),
                });
            }
        });
        regimes
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn update(filter: &mut Filter, square: f64) {
    let Filter { steps, log_variances, precisions, mass, next_mass, .. } = filter;
    let cells = log_variances.len();
    let width = cells / STATES;
    let mut total = Lanes::ZERO;
    for &mass in mass.iter() {
        total = total + mass;
    }
    let rescale = 1.0 / total.values.iter().sum::<f64>();
    let mut likelihoods = vec![Lanes::splat(rescale); width];
    for to in 0..STATES {
        if !square.is_nan() {
            for (place, likelihood) in likelihoods.iter_mut().enumerate() {
                let deviance = log_variances[to * width + place] + precisions[to * width + place] * square;
                *likelihood = (deviance * -0.5).at_least(-100.0).exp() * rescale;
            }
        }
        for half_life in 0..HALF_LIVES {
            let before = &mass[half_life * cells..][..cells];
            let after = &mut next_mass[half_life * cells + to * width..][..width];
            for (place, (after, &likelihood)) in after.iter_mut().zip(&likelihoods).enumerate() {
                let mut arriving = Lanes::ZERO;
                for &(from, chance) in &steps[half_life * STATES + to] {
                    arriving = arriving + before[from * width + place] * chance;
                }
                *after = arriving * likelihood + Lanes::splat(LEAST_MASS);
            }
        }
    }
    std::mem::swap(mass, next_mass);
}
