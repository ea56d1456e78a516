//! What is derived from a posterior.

use super::support::*;
use crate::bayes::*;
use crate::curve::*;
use crate::math::Matrix;
use rand::SeedableRng;
use rand_pcg::Pcg64;

fn steps(seed: u64, months: usize, tenors: usize) -> Matrix {
    latent_rows(&mut Pcg64::seed_from_u64(seed), months, tenors, &[0.5, 0.1], 0.02)
}

#[test]
fn one_simulated_change_in_200_passes_the_envelope_each_way() {
    // With so few rows, a quantile that left out parameter uncertainty would be passed far more often.
    let sample = sample_of(&walk(steps(1, 10, 4)), MONTH);
    let posterior = fit(&sample, 2, "", 1000);
    let envelope = Stresses::bayesian(plain(&sample, &posterior)).envelope;
    let curves: Vec<Vec<f64>> =
        plain(&sample, &posterior).simulated_changes(1).take(100_000).map(|c| sample.shifted(c, Floor::None)).collect();
    for tenor in 0..4 {
        let above = curves.iter().filter(|curve| curve[tenor] > envelope.up[tenor]).count();
        let below = curves.iter().filter(|curve| curve[tenor] < envelope.down[tenor]).count();
        assert!(above.abs_diff(500) < 90 && below.abs_diff(500) < 90, "{above}, {below}");
        assert!(envelope.change[tenor] > 1.05 * sample.classical_change_99_5()[tenor]);
    }
    assert_eq!(
        plain(&sample, &posterior)
            .simulated_changes(1)
            .next()
            .map(|change| sample.shifted(change, Floor::None))
            .unwrap(),
        curves[0]
    );
}

#[test]
fn the_three_fits_agree_on_a_long_history() {
    let sample = sample_of(&walk(steps(2, 5000, 5)), MONTH);
    let posterior = fit(&sample, 2, "", 500);
    let classical = Stresses::classical(&sample, 2, Floor::None);
    let bayesian = Stresses::bayesian(plain(&sample, &posterior));
    for (k, fixed) in FixedAxes::fit(&sample, 2).iter().enumerate() {
        let variance = sample.classical.variances[k];
        let latent = posterior.variances()[k].summary;
        assert!((fixed.variance.mean / variance - 1.0).abs() < 0.002 && (latent.mean / variance - 1.0).abs() < 0.01);
        assert!((fixed.variance.sd / variance / (2.0 / 5000_f64).sqrt() - 1.0).abs() < 0.01);
        let shocks = classical.factors[k].change.iter().zip(&bayesian.factors[k].change);
        assert!(shocks.into_iter().all(|(a, b)| (a - b).abs() < 0.02 * variance.sqrt()));
    }
}

#[test]
fn densities_have_the_mass_and_mean_of_their_distributions() {
    let sample = sample_of(&walk(steps(3, 40, 5)), MONTH);
    for prior in [Prior::Scale, Prior::Normal] {
        let model = Model::new(&sample, 2, prior, &[]).unwrap();
        let posterior = model.sample(Sampling { chains: 4, draws: 1000, seed: 1 }).unwrap();
        let all = Densities::all(&sample, &model, &posterior);
        let fixed = FixedAxes::fit(&sample, 2);
        let mut rng = Pcg64::seed_from_u64(1);
        let scale = sample.scatter().scale;
        let mut prior_draw = || {
            let mut deviations: Vec<f64> = match prior {
                Prior::Scale => normals(&mut rng, 2, 1).iter().map(|z| z.abs() * 5_f64.sqrt()).collect(),
                Prior::Normal => normals(&mut rng, 5, 2).singular_values().data.into(),
            };
            deviations.sort_by(|a, b| b.total_cmp(a));
            deviations.push(normals(&mut rng, 1, 1)[0].abs());
            deviations
        };
        let prior_draws: Vec<Vec<f64>> = (0..4000).map(|_| prior_draw()).collect();
        for (k, Densities { grid, prior, latent, fixed: fixed_density, .. }) in all.iter().enumerate() {
            let moment = |density: &[f64], power| {
                grid.iter().zip(density).map(|(x, y)| x.powi(power) * y).sum::<f64>() * (grid[1] - grid[0])
            };
            let on_grid =
                prior_draws.iter().filter(|draw| (grid[0]..grid[grid.len() - 1]).contains(&(draw[k] * scale)));
            assert!((moment(prior, 0) - on_grid.count() as f64 / 4000.0).abs() < 0.06, "prior {k}");
            assert!((moment(latent, 0) - 1.0).abs() < 0.01);
            let power = if k < 2 { 2 } else { 1 };
            assert!((moment(latent, power) / posterior.quantities[k].summary.mean - 1.0).abs() < 0.02);
            if let Some(density) = fixed_density {
                assert!((moment(density, 2) / fixed[k].variance.mean - 1.0).abs() < 0.01);
            }
        }
    }
}

#[test]
fn checks_pass_the_model_s_own_data_and_catch_what_it_lacks() {
    let missed = |steps: Matrix| -> Vec<Statistic> {
        let sample = sample_of(&walk(steps), YEAR);
        let checks = Checks::new(plain(&sample, &fit(&sample, 2, "", 300)), 1).checks;
        checks.iter().filter(|check| check.missed).map(|check| check.statistic).collect()
    };
    // Four checks on each of 25 histories, each missed one time in 20.
    let false_alarms: usize = (0..25).map(|seed| missed(steps(seed, 200, 6)).len()).sum();
    assert!(false_alarms <= 12, "{false_alarms}");

    let mut jump = steps(1, 400, 6);
    jump.row_mut(200).add_scalar_mut(9.0);
    let found = missed(jump);
    assert!(found.contains(&Statistic::LargestRise) && found.contains(&Statistic::Kurtosis), "{found:?}");

    let mut rng = Pcg64::seed_from_u64(1);
    let smooth =
        normals(&mut rng, 400, 6) * Matrix::from_fn(6, 30, |k, j| (k as f64 * j as f64 / 10.0).cos() / (1 + k) as f64);
    assert!(missed(smooth).contains(&Statistic::ResidualCorrelation));
}

/// Small wiggles, then jumps that stay: both tenors up 1 in month 40, 2Y down 2 in month 90, and 1Y up 3 in month 125.
fn eventful() -> Panel {
    let mut steps = normals(&mut Pcg64::seed_from_u64(1), 130, 2) / 10_000.0;
    (steps[(40, 0)], steps[(40, 1)], steps[(90, 1)], steps[(125, 0)]) = (1.0, 1.0, -2.0, 3.0);
    monthly(&walk(steps))
}

fn sample_to(panel: &Panel, to: Date) -> Sample {
    let tenors = TenorChoice::List(panel.tenors().to_vec());
    Sample::new(&panel.select_unscreened(DateRange { from: None, to: Some(to) }, &tenors, Gaps::Skip).unwrap(), YEAR)
        .unwrap()
}

#[test]
fn one_jump_is_twelve_breaches_and_one_episode() {
    // The mean 1Y change is 0.11, so taking it out would hide the first jump from this envelope.
    let record = Record::new(&sample_to(&eventful(), month(119)), &[0.95, 1.5]);
    assert_eq!((record.breaches_up, record.breaches_down), (vec![12, 0], vec![0, 12]));
    assert_eq!((record.changes, record.breach_dates.len()), (108, 24));
    assert_eq!(record.episodes, 2);
    let worst = record.worst_down[1];
    assert!((worst.bp + 200.0).abs() < 1.0 && (month(90)..=month(101)).contains(&worst.date));
}

#[test]
fn what_followed_comes_from_the_dates_left_out() {
    let panel = eventful();
    let followed = |to| Followed::new(&sample_to(&panel, to), &panel, to, &[0.95, 1.5]);
    let Followed { curve, record, unmeasured } = followed(month(110)).unwrap();
    assert_eq!((curve, unmeasured), (Some(Curve { date: month(122), yields: panel.row(122).to_vec() }), 0));
    let record = record.unwrap();
    assert_eq!((record.changes, record.episodes), (19, 1));
    assert_eq!(followed(month(126)).unwrap().curve.unwrap().date, month(129));
    assert_eq!(followed(month(129)), None);
}

#[test]
fn changes_that_touch_a_negative_yield_are_counted_or_named() {
    let mut yields = walk(normals(&mut Pcg64::seed_from_u64(1), 130, 2) / 100.0);
    yields.view_mut((110, 0), (20, 1)).iter_mut().enumerate().for_each(|(i, value)| *value = -0.5 - i as f64 / 100.0);
    let study = crate::tests::support::study_of(monthly(&yields));
    let stresses =
        |settings: &str| crate::tests::support::figure(&study, "stresses", &format!("transform=log&{settings}")).text;

    let before = stresses(&format!("to={}", month(100)));
    assert!(
        before.warnings.iter().any(|warning| warning.text.ends_with("too low for the logarithm: 8 later changes."))
    );
    let later_fall = before.stats.iter().find(|stat| stat.label == "Later fall").unwrap();
    assert!(later_fall.value.starts_with("−5"), "{later_fall:?}");

    yields.view_mut((115, 0), (15, 1)).iter_mut().enumerate().for_each(|(i, value)| *value = 1.0 + i as f64 / 100.0);
    let study = crate::tests::support::study_of(monthly(&yields));
    let found = crate::tests::support::report(
        &study,
        crate::report::Report::Bayes,
        "transform=log&gaps=interpolate&suspects=keep",
    );
    assert!(found.unwrap()["notes"].to_string().contains("The logarithm cannot take 5 yields"));
}
