//! Whether the posterior is the right one, on data whose truth is known.

use super::support::*;
use crate::bayes::*;
use crate::math::Matrix;
use crate::math::{Interval, eigen, mean};
use rand::SeedableRng;
use rand_pcg::Pcg64;

/// One row a draw: the variances, sigma, then each factor's loadings.
fn draws(model: &Model, seed: u64, count: usize, sweeps: usize) -> Vec<Vec<f64>> {
    let mut chain = Chain::start(model, seed, 0);
    (0..WARM_UP).for_each(|_| chain.sweep(model));
    let draw = |_| {
        let mut draw = Vec::new();
        (0..sweeps).for_each(|_| chain.sweep(model));
        chain.record(model, &mut draw);
        draw
    };
    (0..count).map(draw).collect()
}

/// Simulation-based calibration (Talts et al. 2018): a truth drawn from the prior has a uniform rank among the draws.
/// Returns each quantity's chi-square statistic over ten bins of rank.
fn rank_statistics(drawn_from: Prior, fitted_with: Prior) -> Vec<f64> {
    const RUNS: usize = 1000;
    let rows = 8;
    let tenors = 5;
    let factors = 2;
    let mut rng = Pcg64::seed_from_u64(1);
    let mut counts = [[0.0_f64; 10]; 7];
    for run in 0..RUNS {
        let sigma = normals(&mut rng, 1, 1)[0].abs();
        let mut variances: Vec<f64> = match drawn_from {
            Prior::Scale => normals(&mut rng, factors, 1).iter().map(|z| z * z * tenors as f64).collect(),
            Prior::Normal => normals(&mut rng, tenors, factors).singular_values().iter().map(|s| s * s).collect(),
        };
        variances.sort_by(|a, b| b.total_cmp(a));
        let (y, axes) = latent_rows_and_axes(&mut rng, rows, tenors, &variances, sigma);
        // No sign is identified, so the axes enter through squares. The last two depend on the data as well, which
        // shows up a sampler that ignores them.
        let watched = |draw: &[f64]| {
            let u = Matrix::from_column_slice(tenors, factors, &draw[factors + 1..]);
            let captured = |k| (&y * u.column(k)).norm_squared();
            [draw[0], draw[1], draw[2], u[(0, 0)].powi(2), u[(1, 1)] * u[(2, 1)], captured(0), captured(1)]
        };
        let truth = watched(&[&variances[..], &[sigma], axes.as_slice()].concat());
        let (variances, axes) = eigen(y.tr_mul(&y) / rows as f64);
        let model = Model::of(&Scatter { axes, variances, rows: rows as f64, scale: 1.0 }, factors, fitted_with);
        let found: Vec<_> = draws(&model.unwrap(), run as u64, 19, 10).iter().map(|draw| watched(draw)).collect();
        for (quantity, bins) in counts.iter_mut().enumerate() {
            bins[found.iter().filter(|draw| draw[quantity] < truth[quantity]).count() / 2] += 1.0;
        }
    }
    let expected = RUNS as f64 / 10.0;
    counts.iter().map(|bins| bins.iter().map(|count| (count - expected).powi(2) / expected).sum()).collect()
}

/// The 99.9% point of chi-square with nine degrees of freedom.
const UNIFORM_RANKS: f64 = 27.88;

#[test]
fn ranks_are_uniform_under_both_priors() {
    for prior in [Prior::Scale, Prior::Normal] {
        let statistics = rank_statistics(prior, prior);
        println!("{prior:?}: {statistics:.1?}");
        assert!(statistics.iter().all(|&statistic| statistic < UNIFORM_RANKS));
    }
}

#[test]
fn ranks_expose_the_wrong_prior() {
    assert!(rank_statistics(Prior::Scale, Prior::Normal).iter().any(|&statistic| statistic > 3.0 * UNIFORM_RANKS));
}

/// How often each factor variance's 95% interval holds the truth, over random walks of 300 months.
fn coverage(tenors: usize, overlap: Overlap, walks: usize) -> [f64; 3] {
    let variances = [8.0, 0.9, 0.12];
    let sigma = 0.07;
    let mut rng = Pcg64::seed_from_u64(tenors as u64);
    let mut held = [0.0; 3];
    for run in 0..walks {
        let steps = latent_rows(&mut rng, 300, tenors, &variances, sigma) / 12_f64.sqrt();
        let model = Model::new(&sample_of(&walk(steps), Horizon { overlap, ..YEAR }), 3, Prior::Scale, &[]).unwrap();
        let draws = draws(&model, run as u64, 300, 1);
        for (k, held) in held.iter_mut().enumerate() {
            *held +=
                f64::from(Interval::of(&mut draws.iter().map(|draw| draw[k]).collect::<Vec<_>>()).holds(variances[k]));
        }
    }
    let rates = held.map(|held| held / walks as f64);
    println!("{tenors} tenors, {overlap:?}: {rates:?}");
    rates
}

#[test]
fn intervals_hold_the_truth_at_8_tenors() {
    assert!(coverage(8, Overlap::Adjust, 500).iter().all(|rate| (0.90..=0.98).contains(rate)));
}

#[test]
fn intervals_hold_the_truth_at_39_tenors() {
    assert!(coverage(39, Overlap::Adjust, 500).iter().all(|rate| (0.90..=0.98).contains(rate)));
}

#[test]
fn intervals_that_ignore_the_overlap_are_too_narrow() {
    assert!(coverage(8, Overlap::Ignore, 200).iter().all(|&rate| rate < 0.65));
}

/// Views change every update of the chain. Weighting draws without views by the views' density is another route to
/// the same posterior.
#[test]
fn views_agree_with_importance_weighting() {
    let steps = latent_rows(&mut Pcg64::seed_from_u64(3), 11, 4, &[1.0, 0.3], 0.3);
    let sample = sample_of(&walk(steps), MONTH);
    let view = |weights: &str, times: f64| {
        let weights: crate::curve::Weights = weights.parse().unwrap();
        let centre = times * sample.classical_move(&weights.on(&sample.tenors));
        ExpertView { weights, low: centre / 1.15, high: centre * 1.15, in_bp: false, months: None }
    };
    let views = [view("2Y:1", 1.4), view("1Y:-2,3.5Y:2", 0.9)];
    for (factors, prior) in [(1, Prior::Scale), (2, Prior::Scale), (2, Prior::Normal)] {
        let loadings = |draw: &[f64]| Matrix::from_column_slice(4, factors, &draw[factors + 1..]);
        let weight = |draw: &Vec<f64>| {
            let log_density = |view: &ExpertView| {
                let a = view.weights.on(&sample.tenors);
                let along: f64 = loadings(draw).tr_mul(&a).iter().zip(draw).map(|(e, variance)| variance * e * e).sum();
                let size = ONE_IN_200 * (along + draw[factors].powi(2) * a.norm_squared()).sqrt();
                -((size / (view.low * view.high).sqrt()).ln() * 3.2897 / (view.high / view.low).ln()).powi(2) / 2.0
            };
            views.iter().map(log_density).sum::<f64>().exp()
        };
        let plain = draws(&Model::new(&sample, factors, prior, &[]).unwrap(), 1, 100_000, 1);
        let viewed = draws(&Model::new(&sample, factors, prior, &views).unwrap(), 2, 15_000, 1);
        let weights: Vec<f64> = plain.iter().map(weight).collect();
        let mut largest_pull = 0.0_f64;
        for quantity in 0..plain[0].len() {
            let column = |draws: &[Vec<f64>]| draws.iter().map(|draw| draw[quantity]).collect::<Vec<_>>();
            let plain = column(&plain);
            let viewed = column(&viewed);
            let weighted = plain.iter().zip(&weights).map(|(x, w)| x * w).sum::<f64>() / weights.iter().sum::<f64>();
            let spread = crate::math::deviation(&viewed);
            // About four standard errors, at some 5,000 effective draws each.
            assert!((mean(&viewed) - weighted).abs() < 0.08 * spread, "{factors} {prior:?}: quantity {quantity}");
            largest_pull = largest_pull.max((mean(&plain) - weighted).abs() / spread);
        }
        assert!(largest_pull > 0.4, "the views must matter");
    }
}
