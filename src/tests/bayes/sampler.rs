//! Whole runs: that they converge, repeat, and survive awkward data.

use super::support::*;
use crate::bayes::*;
use crate::curve::*;
use crate::job::{self, Job, Slice};
use crate::math::interpolate;
use crate::read;
use crate::settings::Notice;
use crate::tests::support::all_curves;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn snapshot(tenors: &str) -> Curves {
    let tenors = TenorChoice::List(tenors.split(',').map(|tenor| tenor.parse().unwrap()).collect());
    let dates = DateRange { from: Some(Date::constant(2000, 1, 1)), to: None };
    let dataset = read::bundled();
    dataset.panel.select_unscreened(dates, &tenors, Gaps::Skip).unwrap()
}

fn assert_converges(sample: &Sample, factors: usize, views: &str) -> Posterior {
    let posterior = fit(sample, factors, views, 1000);
    assert!(posterior.convergence.converged, "{factors} factors, {views}: {:?}", posterior.convergence);
    posterior
}

#[test]
fn a_tight_view_far_from_the_data_converges_and_conflicts() {
    let sample = Sample::new(&snapshot("1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y"), YEAR).unwrap();
    let [far, near] = ["10Y:1@6..6.3", "10Y:1@2..3"].map(|view| views(view)[0].on(&sample).unwrap());
    for factors in [1, 3] {
        let with = plain(&sample, &assert_converges(&sample, factors, "10Y:1@6..6.3")).move_of(&far);
        assert!((6.0..6.3).contains(&with.median));
        let without = plain(&sample, &assert_converges(&sample, factors, "")).move_of(&far);
        assert!(far.conflicts_with(&without) && !near.conflicts_with(&without));
    }
}

#[test]
fn ten_factors_converge() {
    let sample = Sample::new(&snapshot("1M,3M,6M,1Y,2Y,3Y,5Y,7Y,10Y,20Y,30Y"), YEAR).unwrap();
    assert_converges(&sample, 10, "");
    assert_converges(&sample, 10, "10Y:1@6..6.3");
}

#[test]
fn eight_tenors_interpolated_from_three_converge() {
    let knots = snapshot("1Y,10Y,30Y").panel;
    let years = [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 20.0, 30.0];
    let rows = knots.complete_rows();
    let curve = |row| years.map(|years| interpolate(years, &[1.0, 10.0, 30.0], knots.row(row)));
    let panel = Panel::new(
        rows.iter().map(|&row| knots.dates()[row]).collect(),
        years.iter().filter_map(|&years| Tenor::from_years(years)).collect(),
        rows.iter().copied().flat_map(curve).collect(),
    );
    let sample = Sample::new(&all_curves(&panel.unwrap(), Gaps::Skip), YEAR).unwrap();
    for (factors, views) in [(3, ""), (5, ""), (3, "10Y:1@6..6.3")] {
        assert!(assert_converges(&sample, factors, views).sigma().summary.high < 1e-5);
    }
}

#[test]
fn a_run_that_falls_short_is_tried_again_if_that_could_help_and_then_marked() {
    let sample = Sample::new(&snapshot("2Y,10Y,30Y"), YEAR).unwrap();
    let hopeless = fit(&sample, 2, "", 20).convergence;
    assert!(!hopeless.converged && hopeless.sweeps_a_draw == 1);
    let posterior = fit(&sample, 2, "", 100);
    let convergence = &posterior.convergence;
    assert!(!convergence.converged && convergence.sweeps_a_draw == 16);
    let names: Vec<&str> = posterior.quantities.iter().map(|quantity| quantity.name.as_str()).collect();
    assert_eq!(names[..5], ["variance_1", "variance_2", "sigma", "loading_1_2Y", "loading_1_10Y"]);
    assert!(names.contains(&convergence.worst.as_str()));
}

#[test]
fn slices_may_travel_and_come_back_in_any_order() {
    let steps = latent_rows(&mut Pcg64::seed_from_u64(1), 200, 60, &[9.0, 5.0, 3.0, 2.0, 1.0], 0.1);
    let model = Model::new(&sample_of(&walk(steps), MONTH), 5, Prior::Normal, &[]).unwrap();
    let start = |seed| Sampler::new(&model, Sampling { chains: 2, draws: 601, seed }).unwrap();
    let mut sampler = start(7);
    let mut rounds = 0;
    while sampler.progress() < 1.0 {
        let sent: Vec<_> = std::iter::from_fn(|| sampler.next_slice()).map(|s| postcard::to_vec(&s).unwrap()).collect();
        for bytes in sent.iter().rev() {
            let done = postcard::to_vec(&postcard::from_bytes::<SamplerSlice>(bytes).unwrap().run()).unwrap();
            sampler.absorb(postcard::from_bytes(&done).unwrap());
        }
        rounds += 1;
    }
    assert!(rounds > 2, "each chain must take several slices");
    let travelled = sampler.posterior();
    assert!(travelled == job::finish(start(7)).posterior());
    assert!(travelled != job::finish(start(8)).posterior());
    for k in 0..5 {
        let length: f64 = travelled.loadings_of(k).iter().map(|loading| loading.draws[1201].powi(2)).sum();
        assert!((length - 1.0).abs() < 1e-12);
    }
}

#[test]
fn awkward_data_give_finite_answers_or_a_message() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut answered = 0;
    for case in 0..120 {
        let months = rng.random_range(5..60);
        let tenors = if case == 7 { 120 } else { rng.random_range(2..14) };
        let size = [1e-7, 0.02, 0.3, 3.0][rng.random_range(0..4)];
        let rank = rng.random_range(1..=tenors);
        let mut yields = walk(latent_rows(&mut rng, months, tenors, &vec![1.0; rank], (case % 2) as f64 / 10.0) * size);
        match case % 5 {
            0 => yields.column_mut(0).fill(0.0),
            1 => yields.set_column(1, &yields.column(0).clone_owned()),
            2 => yields.view_mut((2, 1), (2, 1)).fill(f64::NAN),
            _ => {}
        }
        let transform = [Transform::Absolute, Transform::Log, Transform::ShiftedLog][rng.random_range(0..3)];
        let overlap = if rng.random() { Overlap::Adjust } else { Overlap::Ignore };
        let horizon = Horizon { months: rng.random_range(1..6), transform, overlap, shift: 2.0 };
        let curves = all_curves(&monthly(&yields), if rng.random() { Gaps::Skip } else { Gaps::Interpolate });
        let factors = rng.random_range(1..tenors.min(11));
        let prior = if rng.random() { Prior::Scale } else { Prior::Normal };
        let fitted = Sample::new(&curves, horizon).and_then(|sample| {
            let mut views = views("2Y:1@1..2;1Y:1,2Y:-1@1..1.000000001;1.5Y:1e12@1e-9..1e9");
            views.truncate(rng.random_range(0..8_usize).saturating_sub(4));
            for view in &mut views {
                let centre =
                    sample.classical_move(&view.weights.on(&sample.tenors)) * 50_f64.powf(rng.random_range(-1.0..1.0));
                (view.low, view.high) = (view.low * centre, view.high * centre);
            }
            Ok((Model::new(&sample, factors, prior, &views)?, sample))
        });
        let (model, sample) = match fitted {
            Ok(fitted) => fitted,
            Err(error) => {
                let notice = Notice::from(error);
                assert!(notice.key.is_some(), "case {case}: {notice}");
                continue;
            }
        };
        let posterior = model.sample(Sampling { chains: 1, draws: rng.random_range(10..18), seed: case }).unwrap();
        let everything = (
            Stresses::classical(&sample, factors, Floor::None),
            Stresses::bayesian(plain(&sample, &posterior)),
            Densities::all(&sample, &model, &posterior),
            Checks::new(plain(&sample, &posterior), 1),
            Record::new(&sample, &posterior.change_99_5),
            plain(&sample, &posterior).simulated_changes(1).map(|change| sample.shifted(change, Floor::None)).next(),
            &posterior,
        );
        let printed = format!("{everything:?}");
        assert!(!printed.contains("NaN") && !printed.contains("inf"), "case {case}");
        answered += 1;
    }
    assert!(answered > 60, "{answered}");
}
