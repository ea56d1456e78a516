//! Seeded properties of the fit and its bootstrap.

use crate::support::{numbers, random_panel, report, snapshot, study_of};
use eigencurve::cli::Threads;
use eigencurve::curve::{Changes, DateRange, Frequency, Gaps, Panel, TenorChoice};
use eigencurve::math::{Matrix, packed_index};
use eigencurve::pca::{Bootstrap, Decomposition, History, Pca, Refits, Resampling, Scaling, Windows};
use eigencurve::report::{Report, Study, TREASURY_SNAPSHOT};
use eigencurve::settings::Query;
use eigencurve::{export, job, read};
use futures::executor::block_on;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

pub fn changes_of(panel: &Panel) -> Changes {
    let all = TenorChoice::List(panel.tenors().to_vec());
    panel.select(DateRange::default(), &all, Gaps::Skip).unwrap().changes(Frequency::Daily).unwrap()
}

/// From clean shapes to noise that swamps them, so that both the quick and the full solution are used.
fn random_case(seed: u64) -> (Changes, Scaling, usize) {
    let mut rng = Pcg64::seed_from_u64(seed);
    let years: Vec<f64> = (1..=rng.random_range(3..14)).map(|i| f64::from(i * i) / 4.0).collect();
    let (rows, noise) = (rng.random_range(30..400), 10f64.powf(rng.random_range(-3.5..-0.5)));
    let scaling = [Scaling::Correlation, Scaling::Covariance][seed as usize % 2];
    (changes_of(&random_panel(&mut rng, rows, &years, noise)), scaling, rng.random_range(1..years.len().min(6)))
}

fn cosine(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn loadings_are_orthonormal_and_shares_sum_to_one() {
    for (changes, scaling, _) in (0..100).map(random_case) {
        let (fit, size) = (Pca::fit(&changes.values, scaling), changes.tenors.len());
        assert!((fit.axes.transpose() * &fit.axes - Matrix::identity(size, size)).amax() < 1e-12);
        assert!((fit.shares().sum() - 1.0).abs() < 1e-12 && fit.shares().iter().rev().is_sorted());
        assert!(fit.residuals(&changes.values, size).amax() < 1e-12);
        let rebuilt = Decomposition::new(&changes, &fit, 2).rebuilt;
        assert!((rebuilt + fit.residuals(&changes.values, 2) - &changes.values).amax() < 1e-12);
        assert!(fit.loadings(0).iter().sum::<f64>() >= 0.0 && fit.loadings(1)[size - 1] >= fit.loadings(1)[0]);
    }
}

#[test]
fn every_resample_equals_a_full_fit_matched_by_assignment() {
    for seed in 0..60 {
        let (changes, scaling, factors) = random_case(seed);
        let (fit, size) = (Pca::fit(&changes.values, scaling), changes.tenors.len());
        let resampling = Resampling { resamples: 21, block: 1 + seed as usize % 3, seed };
        let draws = job::finish(Bootstrap::of_factors(&changes.values, &fit, factors, resampling)).refits();
        let covariances = job::finish(Bootstrap::of_covariances(&changes.values, resampling)).covariances();
        for (draw, packed) in covariances.column_iter().enumerate() {
            let full = Pca::from_covariance(
                Matrix::from_fn(size, size, |i, j| packed[packed_index(i, j)]),
                changes.count(),
                scaling,
            );
            let weight = |(known, found)| (1e15 * cosine(fit.loadings(known), full.loadings(found)).abs()) as i64;
            let order =
                pathfinding::kuhn_munkres::kuhn_munkres(&pathfinding::matrix::Matrix::from_fn(size, size, weight)).1;
            for (k, &found) in order.iter().enumerate().take(factors) {
                let sign = cosine(fit.loadings(k), full.loadings(found)).signum();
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
        let whole = Pca::fit(&changes.values, scaling);
        let fits = windows
            .fits(&changes.values, scaling, factors)
            .fold(None, |all, run| Some(Refits::join(all, run, &whole)))
            .unwrap();
        for (window, end) in windows.ends(changes.count()).enumerate() {
            let start = if windows.history == History::All { 0 } else { end - windows.length };
            let full = Pca::fit(&changes.values.rows_range(start..end).into_owned(), scaling);
            for k in 0..factors {
                assert!(cosine(fits.loadings(window, k), full.loadings(k)).abs() > 1.0 - 1e-12, "seed {seed}");
                assert!((fits.share(window, k) - full.shares()[k]).abs() < 1e-10);
                assert!(cosine(fits.loadings(window, k), whole.loadings(k)) >= 0.0);
            }
        }
    }
}

#[test]
fn any_number_of_workers_gives_the_same_result() {
    let run = |report, helpers| {
        let (study, threads) = (snapshot(), Threads::new(helpers));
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
    let (csv, expected) = (export::panel_csv(&panel), report(&study_of(panel), Report::Pca, "").unwrap());
    let mut order: Vec<usize> = (0..9).collect();
    for _ in 0..10 {
        order.shuffle(&mut rng);
        let shuffled = |line: &str| {
            order.iter().map(|&column| line.split(',').nth(column).unwrap()).collect::<Vec<_>>().join(",") + "\n"
        };
        let file =
            read::File { name: "shuffled.csv".into(), bytes: csv.lines().map(shuffled).collect::<String>().into() };
        let study = Study::new(read::files(&[file], &read::Choices::default()).unwrap()).unwrap();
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
    assert_eq!(snapshot().fingerprint, TREASURY_SNAPSHOT);
}
