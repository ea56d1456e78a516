//! Seeded properties of the fit and its bootstrap.

use super::support::{changes_of, numbers, panel_csv, random_panel, report, snapshot, study_of};
use crate::curve::{Changes, Panel};
use crate::math::{Matrix, covariance, packed_index};
use crate::pca::{Components, Decomposition, History, Pca, Resampler, Resampling, Scaling, Starts, Windows};
use crate::report::{Report, Study, Threads};
use crate::settings::Query;
use crate::{job, read};
use futures::executor::block_on;
use pathfinding::kuhn_munkres::kuhn_munkres;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// From clean shapes to noise that swamps them, so that both the quick and the full solution are used.
fn random_case(seed: u64) -> (Changes, Scaling, usize) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let years: Vec<f64> = (1..=rng.random_range(3..14)).map(|i| f64::from(i * i) / 4.0).collect();
    let rows = rng.random_range(30..400);
    let noise = 10f64.powf(rng.random_range(-3.5..-0.5));
    let scaling = [Scaling::Correlation, Scaling::Covariance][seed as usize % 2];
    (changes_of(&random_panel(&mut rng, rows, &years, noise)), scaling, rng.random_range(1..years.len().min(6)))
}

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn loadings_are_orthonormal_and_shares_sum_to_one() {
    for (changes, scaling, _) in (0..100).map(random_case) {
        let fit = Pca::fit(&changes, scaling).unwrap().with_factors(2).unwrap();
        let all = &fit.components;
        let size = changes.tenors.len();
        assert!((all.axes.transpose() * &all.axes - Matrix::identity(size, size)).amax() < 1e-12);
        assert!((all.shares().sum() - 1.0).abs() < 1e-12 && all.shares().iter().rev().is_sorted());
        assert!(all.residuals(&changes.values, size).amax() < 1e-12);
        let rebuilt = Decomposition::new(&changes, &fit).rebuilt;
        assert!((rebuilt + all.residuals(&changes.values, 2) - &*changes.values).amax() < 1e-12);
        assert!(all.loadings(0).iter().sum::<f64>() >= 0.0 && all.loadings(1)[size - 1] >= all.loadings(1)[0]);
    }
}

/// The rows of the next resample, copied out block by block.
fn naive_resample(rows: &Matrix, block: usize, starts: &mut Starts) -> Matrix {
    let count = rows.nrows();
    let blocks = starts.take(count.div_ceil(block));
    let picked = blocks.iter().flat_map(|&start| (0..block).map(move |offset| (start as usize + offset) % count));
    rows.select_rows(&picked.take(count).collect::<Vec<_>>())
}

#[test]
fn every_resample_equals_a_full_fit_of_its_rows_matched_by_assignment() {
    for seed in 0..60 {
        let (changes, scaling, factors) = random_case(seed);
        let fit = Pca::fit(&changes, scaling).unwrap().with_factors(factors).unwrap();
        let known = &fit.components;
        let size = changes.tenors.len();
        let resampling = Resampling { resamples: 21, block: [1, 2, 3, 7][seed as usize / 2 % 4], seed };
        let draws = job::finish(Resampler::of_factors(&changes.values, &fit, resampling)).refits();
        let covariances = job::finish(Resampler::of_covariances(&changes.values, resampling)).covariances();
        let mut starts = Starts::new(seed, changes.count());
        for (draw, packed) in covariances.column_iter().enumerate() {
            let rows = naive_resample(&changes.values, resampling.block, &mut starts);
            let unpacked = Matrix::from_fn(size, size, |i, j| packed[packed_index(i, j)]);
            assert!((unpacked - covariance(&rows)).amax() < 1e-14, "seed {seed}, draw {draw}");

            let full = Components::fit(&rows, scaling);
            let weight = |(k, found)| (1e15 * cosine(known.loadings(k), full.loadings(found)).abs()) as i64;
            let (_, order) = kuhn_munkres(&pathfinding::matrix::Matrix::from_fn(size, size, weight));
            for (k, &found) in order.iter().enumerate().take(factors) {
                let sign = cosine(known.loadings(k), full.loadings(found)).signum();
                let gaps = draws.loadings(draw, k).iter().zip(full.loadings(found)).map(|(a, b)| (a - sign * b).abs());
                assert!(gaps.fold(0.0, f64::max) < 1e-8, "seed {seed}, draw {draw}, factor {k}");
                assert!((draws.share(draw, k) - full.shares()[found]).abs() < 1e-12);
            }
        }
    }
}

#[test]
fn every_window_equals_a_full_fit_signed_as_the_whole_sample() {
    for seed in 100..160 {
        let (changes, scaling, factors) = random_case(seed);
        let windows = Windows { length: 20, step: 3, history: [History::All, History::Window][seed as usize / 2 % 2] };
        let whole = Pca::fit(&changes, scaling).unwrap().with_factors(factors).unwrap();
        let fits = block_on(windows.fits(&changes.values, &whole, async |_| {}));
        for (window, end) in windows.ends(changes.count()).enumerate() {
            let start = if windows.history == History::All { 0 } else { end - windows.length };
            let full = Components::fit(&changes.values.rows_range(start..end).into_owned(), scaling);
            for k in 0..factors {
                assert!(cosine(fits.loadings(window, k), full.loadings(k)).abs() > 1.0 - 1e-12, "seed {seed}");
                assert!((fits.share(window, k) - full.shares()[k]).abs() < 1e-10);
                assert!(cosine(fits.loadings(window, k), whole.components.loadings(k)) >= 0.0);
            }
        }
    }
}

#[test]
fn any_number_of_workers_gives_the_same_result() {
    let run = |report, helpers| {
        let study = snapshot();
        let threads = Threads::new(helpers);
        block_on(study.analyse(&Query::parse("resamples=10000&hedge=2Y,5Y,10Y,30Y"), &threads).unwrap().json(report))
            .unwrap()
    };
    for report in [Report::Pca, Report::Bayes] {
        let alone = run(report, 0);
        assert!([1, 2, 7].into_iter().all(|helpers| run(report, helpers) == alone));
    }
}

#[test]
fn the_order_of_columns_changes_nothing() {
    let mut rng = Pcg64::seed_from_u64(3);
    let panel = random_panel(&mut rng, 200, &[1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 20.0, 30.0], 0.01);
    let csv = panel_csv(&panel);
    let expected = report(&study_of(panel), Report::Pca, "").unwrap();
    let mut order: Vec<usize> = (0..9).collect();
    for _ in 0..10 {
        order.shuffle(&mut rng);
        let shuffled = |line: &str| {
            order.iter().map(|&column| line.split(',').nth(column).unwrap()).collect::<Vec<_>>().join(",") + "\n"
        };
        let file =
            read::File { name: "shuffled.csv".into(), bytes: csv.lines().map(shuffled).collect::<String>().into() };
        let study = Study::new(read::dataset(&[file], &read::Choices::default()).unwrap()).unwrap();
        assert_eq!(numbers(&report(&study, Report::Pca, "").unwrap()), numbers(&expected));
    }
}

#[test]
fn a_tenor_that_some_resamples_never_move_leaves_finite_bands() {
    let panel = random_panel(&mut Pcg64::seed_from_u64(4), 55, &[1.0, 2.0, 10.0, 30.0], 0.01);
    let pegged =
        (0..55).flat_map(|row| [&[if row < 30 { 0.1 } else { 0.35 }], &panel.row(row)[1..]].concat()).collect();
    let study = study_of(Panel::new(panel.dates().to_vec(), panel.tenors().to_vec(), pegged).unwrap());
    let found = report(&study, Report::Pca, "factors=2").unwrap();
    assert!(numbers(&found).iter().all(|value| value.is_finite()));
    assert!(numbers(&found["bootstrap"]["loading_high"]).iter().all(|loading| loading.abs() <= 1.0 + 1e-12));
}

#[test]
fn the_bundled_snapshot_is_the_one_that_the_captions_describe() {
    assert!(snapshot().is_of_the_bundled_treasuries());
}
