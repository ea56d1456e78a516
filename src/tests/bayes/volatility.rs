//! Whether the envelope and the intervals hold on histories whose volatility is known.

use super::support::*;
use crate::bayes::*;
use crate::curve::Gaps;
use crate::math::Matrix;
use crate::report::Report;
use crate::tests::support::{all_curves, figure, numbers, offers, report, snapshot, study_of};
use rand::SeedableRng;
use rand_pcg::Pcg64;

const VARIANCES: [f64; 3] = [8.0, 0.9, 0.12];
const HISTORIES: usize = 500;
const MONTHS: usize = 300;
/// The years after each history that its envelope is held against.
const LATER_YEARS: usize = 25;

/// Monthly steps whose log variance has this spread and a half-life of 13.5 months.
fn clustered_steps(rng: &mut Pcg64, months: usize, spread: f64) -> Matrix {
    let persistence = 0.5_f64.powf(1.0 / 13.5);
    let mut steps = latent_rows(rng, months, 8, &VARIANCES, 0.07) / 12_f64.sqrt();
    let mut state = normals(rng, 1, 1)[0];
    for (mut row, shock) in steps.row_iter_mut().zip(&normals(rng, months, 1)) {
        state = persistence * state + (1.0 - persistence * persistence).sqrt() * shock;
        row *= ((spread * state - spread * spread / 2.0) / 2.0).exp();
    }
    steps
}

/// The share of each factor's intervals that hold the truth, and of later changes that leave the envelope.
fn record(spread: f64, outlook: Outlook, histories: usize) -> ([f64; 3], f64) {
    let mut rng = Pcg64::seed_from_u64(7);
    let mut held = [0.0; 3];
    let mut outside = 0.0;
    for history in 0..histories {
        let yields = walk(clustered_steps(&mut rng, MONTHS + 12 * LATER_YEARS, spread));
        let curves = all_curves(&monthly(&yields.rows(0, MONTHS).into_owned()), Gaps::Skip);
        let sample = Sample::new(&curves, YEAR).unwrap();
        let volatility = match outlook {
            Outlook::Constant => Volatility::constant(),
            _ => Clustering::filter(&curves, YEAR).unwrap().volatility(outlook, 12),
        };
        let sampling = Sampling { chains: 1, draws: 1000, seed: history as u64 };
        let posterior = Model::new(&sample, 3, Prior::Scale, &[]).unwrap().sample(sampling).unwrap();
        let forecast = Forecast { volatility: &volatility, ..plain(&sample, &posterior) };
        for ((held, found), truth) in held.iter_mut().zip(forecast.long_run_variances()).zip(VARIANCES) {
            *held += f64::from(found.interval().holds(truth));
        }
        for (tenor, envelope) in forecast.change_99_5().into_iter().enumerate() {
            let change = |end: usize| yields[(end, tenor)] - yields[(end - 12, tenor)];
            outside +=
                (MONTHS + 11..yields.nrows()).step_by(12).filter(|&end| change(end).abs() > envelope).count() as f64;
        }
    }
    let found = (held.map(|held| held / histories as f64), outside / (histories * 8 * LATER_YEARS) as f64);
    println!("spread {spread}, {outlook:?}: {found:.4?}");
    found
}

#[test]
fn intervals_and_the_envelope_hold_when_volatility_clusters() {
    let (held, outside) = record(0.8, Outlook::Cycle, HISTORIES);
    assert!(held.iter().all(|&share| share >= 0.9) && outside <= 0.017);
}

#[test]
fn constant_volatility_fails_the_same_test() {
    let (held, outside) = record(0.8, Outlook::Constant, HISTORIES);
    assert!(held.iter().all(|&share| share < 0.9) && outside > 0.017);
}

#[test]
fn intervals_are_not_too_wide_on_gaussian_histories() {
    let (held, outside) = record(0.0, Outlook::Cycle, HISTORIES);
    assert!(held.iter().all(|share| (0.93..=0.98).contains(share)) && outside <= 0.012);
}

#[test]
fn simulated_curves_follow_the_volatility() {
    let curves = all_curves(&monthly(&walk(clustered_steps(&mut Pcg64::seed_from_u64(1), MONTHS, 1.2))), Gaps::Skip);
    let sample = Sample::new(&curves, YEAR).unwrap();
    let posterior = fit(&sample, 3, "", 500);
    let volatility = Clustering::filter(&curves, YEAR).unwrap().volatility(Outlook::Cycle, 12);
    let forecast = Forecast { volatility: &volatility, ..plain(&sample, &posterior) };
    let envelope = forecast.change_99_5()[0];
    assert!(envelope > 1.15 * posterior.change_99_5[0]);
    let beyond = forecast.simulated_changes(1).take(100_000).filter(|change| change[0].abs() > envelope).count();
    assert!(beyond.abs_diff(1000) < 120, "{beyond}");
}

#[test]
fn the_floor_stops_a_fall_but_never_lifts_a_yield() {
    let study = snapshot();
    let envelope = |floor: &str| {
        let found = report(&study, Report::Bayes, &format!("to=2020-12-31&{floor}")).unwrap();
        ["latest", "down", "change_99_5"].map(|key| numbers(&found["envelope"][key]))
    };
    let [latest, down, change] = envelope("");
    assert_eq!((latest[0], down[0], down[7]), (0.1, -1.25, down[7].max(-0.893)));
    let [_, unfloored, same_change] = envelope("floor=none");
    assert!(unfloored[0] < -3.0 && same_change == change);
    assert_eq!(envelope("floor=1")[1][..2], latest[..2]);
    assert!(figure(&study, "stresses", "to=2020-12-31").text.warnings.iter().any(|own| own.text.contains("floor")));
}

#[test]
fn quarterly_rows_take_volatility_as_constant_and_say_so() {
    let all = monthly(&walk(clustered_steps(&mut Pcg64::seed_from_u64(1), 600, 0.0)));
    let study = study_of(all_curves(&all, Gaps::Skip).at_rows(&(2..600).step_by(3).collect::<Vec<_>>()).panel);
    let found = report(&study, Report::Validate, "floor=none&suspects=keep").unwrap();
    assert!(found["notes"].to_string().contains("taken as constant"));
    assert_eq!(found["envelope"]["change_99_5"], found["latent"]["change_99_5"]);
    assert!(
        found["walk_forward"]["records"]["constant"].is_object() && found["walk_forward"]["records"]["cycle"].is_null()
    );
    assert_eq!(
        offers(&report(&study, Report::Bayes, "volatility=today&suspects=keep").unwrap_err()),
        ["volatility=constant"]
    );
}
