//! Hedges, notionals and the walk-forward test.

use super::support::{analysed, changes_of, figure, numbers, random_panel, report, shared_study, snapshot, study_of};
use crate::curve::{Changes, Frequency, Panel, Tenor};
use crate::math::{Matrix, Vector, deviation, dot, mean, quantile};
use crate::pca::{Components, History, Pca, Scaling, Windows};
use crate::report::{Report, Threads};
use crate::risk::{
    Backtest, Hedger, Method, RichCheap, Rule, VarRecord, face_millions, fitted_legs, pnl, var_today, variance_split,
};
use crate::settings::Query;
use crate::words::commas;
use futures::executor::block_on;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::sync::Arc;

const YEARS: [f64; 8] = [1.0, 2.0, 3.0, 5.0, 7.0, 10.0, 20.0, 30.0];

fn random_hedger(rng: &mut Pcg64, legs: usize) -> Hedger {
    let dv01 = Vector::from_fn(YEARS.len(), |_, _| rng.random_range(-5.0..5.0));
    Hedger {
        dv01,
        legs: [1, 7, 4, 0, 5][..legs].to_vec(),
        leg_ladders: None,
        method: Method::Factor,
        neutral: legs.min(3),
    }
}

fn walk(changes: &Changes, history: History, hedger: &Hedger) -> Backtest {
    let windows = Windows { length: 40, step: 3, history };
    let whole = Pca::fit(changes, Scaling::Correlation).unwrap();
    let fits = block_on(windows.fits(&changes.values, &whole, async |_| {}));
    block_on(Backtest::run(&changes.values, windows, &fits, hedger, async |_| {}))
}

#[test]
fn the_factor_hedge_leaves_no_exposure_and_minimum_variance_leaves_least_risk() {
    let mut rng = Pcg64::seed_from_u64(1);
    for case in 0..100 {
        let changes = changes_of(&random_panel(&mut rng, 120, &YEARS, 0.005));
        let fit = Pca::fit(&changes, Scaling::Correlation).unwrap();
        let hedger = random_hedger(&mut rng, 1 + case % 5);
        let [factor, least] =
            [Method::Factor, Method::MinVariance].map(|method| hedger.by(method).hedge(&fit).unwrap());
        let moves = fit.components.moves(hedger.neutral);
        assert!((&moves * &factor.after).amax() < 1e-10 * (&moves * &hedger.dv01).amax());
        let volatility = |dv01: &Vector| deviation(pnl(&changes.values, dv01).as_slice());
        assert!(volatility(&least.after) <= volatility(&factor.after) * (1.0 + 1e-12));
        let parts: f64 = variance_split(&fit, &hedger.dv01).iter().sum();
        assert!((parts.sqrt() / volatility(&hedger.dv01) - 1.0).abs() < 1e-10);
    }
}

#[test]
fn changing_later_rows_changes_no_earlier_position() {
    let mut rng = Pcg64::seed_from_u64(2);
    for case in 0..20 {
        let changes = changes_of(&random_panel(&mut rng, 300, &YEARS, 0.005));
        let cut = rng.random_range(60..250);
        let hedger = random_hedger(&mut rng, 3 + case % 2);
        let mut altered = changes.clone();
        Arc::make_mut(&mut altered.values).rows_range_mut(cut..).apply(|value| *value = rng.random_range(-1.0..3.0));
        let [original, other] =
            [&changes, &altered].map(|rows| walk(rows, [History::All, History::Window][case / 2 % 2], &hedger));
        let unaffected = original.windows.ends(changes.count()).filter(|&end| end <= cut).count();
        for method in [Method::Factor, Method::MinVariance] {
            let [a, b] = [&original, &other].map(|test| &test.track(Rule::Fitted(method)).positions);
            assert_eq!(a.columns(0, unaffected), b.columns(0, unaffected));
            assert_ne!(a.column(unaffected), b.column(unaffected));
        }
    }
}

#[test]
fn a_singular_window_keeps_the_positions_before_and_is_counted() {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut changes = changes_of(&random_panel(&mut rng, 300, &YEARS, 0.005));
    // Two legs move as one for 100 rows, which hold 21 whole windows.
    let values = Arc::make_mut(&mut changes.values);
    (99..199).for_each(|row| values[(row, 4)] = values[(row, 1)]);
    let test = walk(&changes, History::Window, &random_hedger(&mut rng, 3));
    for track in [Method::Factor, Method::MinVariance].map(|method| test.track(Rule::Fitted(method))) {
        assert_eq!(track.singular, 21);
        assert!((33..54).all(|window| track.positions.column(window) == track.positions.column(32)));
        assert!(track.volatility().is_finite());
    }
}

#[test]
fn notionals_agree_with_bumping_and_repricing_a_par_bond() {
    for (years, coupon) in [(0.5, 5.0), (2.0, 3.49), (10.0, -0.6), (10.0, 0.0), (10.0, 1e-13), (30.0, 14.0)] {
        let price = |rate: f64| {
            let discount = |period: i32| (1.0 + rate / 200.0).powi(-period);
            (1..=(2.0 * years) as i32).map(|period| coupon / 200.0 * discount(period)).sum::<f64>()
                + discount((2.0 * years) as i32)
        };
        let face = face_millions(-4.7, Tenor::from_years(years).unwrap(), coupon);
        let thousands_a_bp = 1000.0 * face * (price(coupon - 0.001) - price(coupon + 0.001)) / 0.2;
        assert!((thousands_a_bp + 4.7).abs() < 1e-6, "{years} at {coupon}: {thousands_a_bp}");
    }
}

#[test]
fn position_intervals_do_not_depend_on_which_covariances_were_kept() {
    // At 110 tenors, 980 resamples keep every covariance, and 990 only the legs'.
    let years: Vec<f64> = (1..=110).map(|i| f64::from(i) / 2.0).collect();
    let study = study_of(random_panel(&mut Pcg64::seed_from_u64(4), 150, &years, 0.002));
    let interval = |resamples: usize| {
        let found =
            report(&study, Report::Pca, &format!("tenors=6M..55Y&method=min-variance&resamples={resamples}")).unwrap();
        [numbers(&found["hedge"]["position_low"]), numbers(&found["hedge"]["position_high"])]
    };
    let [low, high] = interval(980);
    let [other_low, other_high] = interval(990);
    assert!((0..3).all(|leg| (low[leg] - other_low[leg]).abs().max((high[leg] - other_high[leg]).abs())
        < 0.02 * (high[leg] - low[leg])));
}

#[test]
fn the_butterfly_has_no_exposure_to_the_first_two_factors_of_levels() {
    let panel: Panel = random_panel(&mut Pcg64::seed_from_u64(5), 200, &YEARS, 0.005);
    let fly = RichCheap::new(&panel, Frequency::Daily, 3).unwrap().butterfly([1, 3, 5]).unwrap();
    let fit = Components::fit(&Matrix::from_fn(200, 8, |row, tenor| panel.row(row)[tenor]), Scaling::Covariance);
    let exposure = |k: usize| {
        [1, 3, 5].iter().zip(fly.weights).map(|(&tenor, weight)| weight * fit.loadings(k)[tenor]).sum::<f64>()
    };
    assert!(
        fly.weights[1] == 1.0 && exposure(0).abs() < 1e-12 && exposure(1).abs() < 1e-12 && exposure(2).abs() > 1e-3
    );
}

#[test]
fn default_legs_spread_out_on_a_short_curve() {
    let tenors = |text: &str| text.split(',').map(|tenor| tenor.parse().unwrap()).collect::<Vec<Tenor>>();
    for (grid, legs) in
        [("1,2,5,10,20", "2Y,10Y,20Y"), ("1,2,3,5,7,9,10", "2Y,5Y,10Y"), ("3M,6M,1", "3M,6M,1Y"), ("5,7", "5Y,7Y")]
    {
        assert_eq!(commas(fitted_legs(&tenors("2,10,30"), &tenors(grid))), legs);
    }
}

#[test]
fn a_butterfly_is_rich_or_cheap_by_its_own_spread() {
    let study = snapshot();
    let threads = Threads::new(0);
    for (settings, curves, days) in
        [("", 252, 360..370), ("freq=weekly", 52, 350..362), ("freq=monthly", 36, 1050..1070)]
    {
        let analysis = study.analyse(&Query::parse(settings), &threads).unwrap();
        let model = analysis.rich_cheap().unwrap();
        assert_eq!(model.dates.len(), curves);
        assert!(days.contains(&(model.dates[curves - 1].duration_since(model.dates[0]).as_hours() / 24)));
        let fly = model.butterfly([5, 6, 7]).unwrap();
        let panel = &analysis.curves().unwrap().panel;
        let spread = |date| dot(&panel.row(panel.dates().binary_search(date).unwrap())[5..], &fly.weights) * 100.0;
        let spreads: Vec<f64> = model.dates.iter().map(spread).collect();
        assert!((fly.standing.bp - (spreads[curves - 1] - mean(&spreads))).abs() < 1e-9);
        if settings.is_empty() {
            assert_eq!(format!("{:.1}", fly.standing.bp), "-1.8");
        }
    }
}

#[test]
fn var_walked_forward_is_var_on_the_rows_before() {
    let mut rng = Pcg64::seed_from_u64(6);
    let pnl: Vec<f64> =
        (0..700).map(|row| rng.random_range(-1.0..1.0) * (1.5 + (f64::from(row) / 40.0).sin())).collect();
    let record = VarRecord::new(&pnl, 30);
    for row in 30..pnl.len() {
        assert!((record.today[row - 30] - var_today(&pnl[..row])).abs() < 1e-12);
        assert!((record.plain[row - 30] - -quantile(&mut pnl[..row].to_vec(), 0.01)).abs() < 1e-12);
    }
    assert_eq!(var_today(&[0.0; 50]), 0.0);
    // A yield that was pegged at first gives no scale to its first move.
    assert!(var_today(&[vec![0.0; 25], pnl[..30].to_vec()].concat()) < 10.0);
}

#[test]
fn rolling_factors_keep_the_whole_sample_s_sign() {
    let Some(study) = shared_study(&["files/h15_monthly.csv"]) else { return };
    let fits = analysed(&study, "", async |analysis| analysis.window_fits(History::Window).await).unwrap();
    let whole = analysed(&study, "", async |analysis| analysis.fit()).unwrap();
    for factor in 0..3 {
        assert!(dot(fits.loadings(fits.count() - 1, factor), whole.components.loadings(factor)) > 0.5);
    }
}

#[test]
fn a_position_that_prints_as_zero_is_flat() {
    let ticket = figure(&snapshot(), "ticket", "dv01=2Y:0.0001,10Y:1,30Y:-0.5");
    let rows = ticket.shown[0].printed().rows;
    assert_eq!(rows.iter().map(|row| row[1].as_str()).collect::<Vec<_>>(), ["flat", "short", "long"]);
}
