//! Value at risk at today's volatility (Hull and White, 1998), and how it fared beside the plain kind.

use crate::math::{mean, quantile};

const CONFIDENCE: f64 = 0.99;
/// The weight of yesterday's variance in today's, as in RiskMetrics.
const DECAY: f64 = 0.94;
/// The variance starts at the mean square of this many losses.
const FIRST_LOSSES: usize = 20;

/// The deviation known before each loss, and last the one known now.
fn deviations(losses: &[f64]) -> Vec<f64> {
    let mut variance = mean(&losses.iter().take(FIRST_LOSSES).map(|loss| loss * loss).collect::<Vec<_>>());
    let mut deviations = vec![variance.sqrt()];
    for loss in losses {
        variance = DECAY * variance + (1.0 - DECAY) * loss * loss;
        deviations.push(variance.sqrt());
    }
    deviations
}

/// Each loss in its own day's deviations. Until something has moved there is no scale, and no score.
fn scores(losses: &[f64], deviations: &[f64]) -> Vec<f64> {
    losses
        .iter()
        .zip(deviations)
        .map(|(loss, &deviation)| if deviation > 0.0 { loss / deviation } else { 0.0 })
        .collect()
}

fn losses_of(pnl: &[f64]) -> Vec<f64> {
    pnl.iter().map(|gain| -gain).collect()
}

/// The 99% VaR of the next row: past losses, each rescaled from its own day's volatility to today's.
pub fn var_today(pnl: &[f64]) -> f64 {
    let losses = losses_of(pnl);
    let deviations = deviations(&losses);
    quantile(&mut scores(&losses, &deviations), CONFIDENCE) * deviations[losses.len()]
}

/// Both kinds of VaR walked forward: on each row from `start`, from the rows before it.
#[derive(Clone, Debug)]
pub struct VarRecord {
    pub start: usize,
    pub losses: Vec<f64>,
    pub today: Vec<f64>,
    pub plain: Vec<f64>,
}

impl VarRecord {
    /// `start` is at least 1.
    pub fn new(pnl: &[f64], start: usize) -> Self {
        let mut losses = losses_of(pnl);
        let deviations = deviations(&losses);
        let multiples = running_quantiles(&scores(&losses, &deviations), start);
        Self {
            start,
            today: multiples
                .iter()
                .zip(&deviations[start..])
                .map(|(multiple, deviation)| multiple * deviation)
                .collect(),
            plain: running_quantiles(&losses, start),
            losses: losses.split_off(start),
        }
    }

    /// The rows, counted from `start`, whose loss was above this one of the two VaRs.
    pub fn breaches(&self, var: &[f64]) -> Vec<usize> {
        (0..self.losses.len()).filter(|&row| self.losses[row] > var[row]).collect()
    }
}

/// For each row from `start`, the 99th percentile of the values before it. Only the largest few need be kept in order.
fn running_quantiles(values: &[f64], start: usize) -> Vec<f64> {
    let kept = ((1.0 - CONFIDENCE) * values.len() as f64) as usize + 3;
    let mut largest: Vec<f64> = Vec::with_capacity(kept + 1);
    let mut quantiles = Vec::with_capacity(values.len() - start);
    for (count, &value) in values.iter().enumerate() {
        if count >= start {
            let from_top = (1.0 - CONFIDENCE) * (count - 1) as f64;
            let above = largest[from_top as usize];
            quantiles.push(above + (largest[from_top.ceil() as usize] - above) * from_top.fract());
        }
        if largest.len() < kept || value > largest[kept - 1] {
            largest.insert(largest.partition_point(|&other| other > value), value);
            largest.truncate(kept);
        }
    }
    quantiles
}
