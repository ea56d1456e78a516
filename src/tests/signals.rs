//! Scores and butterfly trades use nothing from the future.

use super::support::{all_curves, analysed, figure, numbers, offers, random_panel, report, snapshot, study_of};
use crate::curve::{Frequency, Gaps, Panel};
use crate::math::{deviation, mean};
use crate::report::Report;
use crate::risk::{Fading, RichCheap};
use futures::executor::block_on;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const YEARS: [f64; 6] = [1.0, 2.0, 3.0, 5.0, 10.0, 30.0];

fn first_rows(panel: &Panel, count: usize) -> Panel {
    Panel::new(
        panel.dates()[..count].into(),
        panel.tenors().into(),
        panel.rows().take(count).flatten().copied().collect(),
    )
    .unwrap()
}

fn fading(panel: &Panel, legs: [usize; 3]) -> Fading {
    block_on(Fading::walk(panel, Frequency::Daily, legs, async |_| ()))
}

#[test]
fn appending_rows_changes_no_earlier_score() {
    let options = [
        "",
        "history=window",
        "matrix=covariance",
        "step=1",
        "factors=4",
        "gaps=interpolate",
        "freq=weekly&window=30",
        "freq=monthly&window=12",
    ];
    for seed in 0..40 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let whole = random_panel(&mut rng, 1100, &YEARS, 0.01);
        let gappy = whole.rows().flatten().map(|&value| if rng.random_bool(0.002) { f64::NAN } else { value });
        let whole = Panel::new(whole.dates().into(), whole.tenors().into(), gappy.collect()).unwrap();
        let settings = options.sample(&mut rng, 2).copied().collect::<Vec<_>>().join("&");
        let scores = |panel: Panel| {
            analysed(&study_of(panel), &settings, async |analysis| analysis.scores_report().await).unwrap()
        };
        let short = scores(first_rows(&whole, rng.random_range(600..1050)));
        let long = scores(whole);
        assert!(long.dates.len() > short.dates.len() && long.dates.starts_with(&short.dates), "{seed}");
        assert!(
            long.fitted_to.starts_with(&short.fitted_to)
                && long.fitted_to.iter().zip(&long.dates).all(|(fit, date)| fit < date)
        );
        for (long, short) in
            long.scores.iter().chain(&long.residuals_bp).zip(short.scores.iter().chain(&short.residuals_bp))
        {
            assert!(long.starts_with(short), "{seed} {settings}");
        }
    }
}

#[test]
fn a_residual_is_what_a_fit_to_the_past_leaves() {
    let study = snapshot();
    let found = study.scores("from=2020-01-01&step=1&matrix=covariance").unwrap();
    let changes = analysed(&study, "from=2020-01-01", async |analysis| analysis.changes()).unwrap();
    let last = changes.count() - 1;
    let past = changes.values.rows(0, last).into_owned();
    let axes = crate::pca::Components::fit(&past, crate::pca::Scaling::Covariance).axes.columns(0, 3).into_owned();
    let change = (changes.values.row(last) - past.row_mean()).transpose();
    let expected = 100.0 * (&change - &axes * axes.tr_mul(&change));
    assert!(
        found
            .residuals_bp
            .iter()
            .zip(&expected)
            .all(|(found, expected)| (found.last().unwrap() - expected).abs() < 1e-8)
    );
}

#[test]
fn a_short_sample_is_asked_for_a_window() {
    let study = snapshot();
    assert_eq!(offers(&report(&study, Report::Scores, "from=2024-01-01").unwrap_err()), ["window=91"]);
    assert_eq!(numbers(&report(&study, Report::Scores, "from=2024-01-01&window=91").unwrap()["scores"]).len(), 3 * 91);
    assert_eq!(figure(&study, "scores", "from=2024-01-01").text.warnings.len(), 1);
}

#[test]
fn a_bad_print_that_later_rows_expose_is_reported() {
    let clean = random_panel(&mut Pcg64::seed_from_u64(1), 700, &YEARS, 0.01);
    let mut yields: Vec<f64> = clean.rows().flatten().copied().collect();
    yields[600 * YEARS.len() + 3] *= 10.0;
    let found = study_of(Panel::new(clean.dates().into(), clean.tenors().into(), yields).unwrap()).scores("").unwrap();
    assert!(found.header.notes.iter().any(|note| note.starts_with("Later rows showed 1 yield")));
    assert!(found.scores.iter().flatten().all(|score| score.abs() < 5.0));
}

#[test]
fn appending_rows_changes_no_earlier_trade() {
    for seed in 0..20 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let whole = random_panel(&mut rng, 1200, &YEARS, 0.01);
        let short = fading(&first_rows(&whole, rng.random_range(500..1100)), [1, 3, 4]);
        let long = fading(&whole, [1, 3, 4]);
        assert!(!long.trades.is_empty() && long.after(1.0).starts_with(&short.after(1.0)), "{seed}");
    }
}

#[test]
fn a_trade_opens_and_closes_as_that_day_s_own_figure_says() {
    let curves = analysed(&snapshot(), "from=2015-01-01", async |analysis| analysis.curves().cloned()).unwrap();
    let panel = &curves.panel;
    let legs = [1, 3, 5];
    let walked = fading(panel, legs);
    let fly_on = |day: usize| {
        RichCheap::new(&first_rows(panel, 252 + day), Frequency::Daily, 3).unwrap().butterfly(legs).unwrap()
    };
    assert!(walked.trades.len() > 10 && (0..walked.trades[0].opened).all(|day| fly_on(day).standing.z.abs() < 2.0));
    for trade in walked.trades.iter().filter(|trade| trade.closed.is_some()) {
        let fly = fly_on(trade.opened);
        let spread = |day: usize| {
            legs.iter().zip(fly.weights).map(|(&leg, weight)| 100.0 * weight * panel.row(251 + day)[leg]).sum::<f64>()
        };
        let closed = trade.closed.unwrap();
        let gain = fly.standing.bp.signum() * (spread(trade.opened) - spread(closed));
        assert!(fly.standing.z.abs() >= 2.0 && (gain - trade.gain).abs() < 1e-4, "{trade:?}");
        assert!(gain >= fly.standing.bp.abs() - 1e-4 || (58..=66).contains(&(closed - trade.opened)), "{trade:?}");
    }
}

#[test]
fn fading_a_random_walk_earns_nothing_and_the_figure_says_so() {
    let panels = (0..30).map(|seed| random_panel(&mut Pcg64::seed_from_u64(seed), 2000, &YEARS, 0.01));
    let gains: Vec<f64> = panels.flat_map(|panel| fading(&panel, [1, 3, 4]).trades).map(|trade| trade.gain).collect();
    assert!(mean(&gains).abs() < 3.0 * deviation(&gains) / (gains.len() as f64).sqrt());
    let study = study_of(random_panel(&mut Pcg64::seed_from_u64(0), 2000, &YEARS, 0.01));
    assert!(figure(&study, "rich-cheap", "cost=0").text.stats.iter().any(|stat| stat.value == "Next to nothing"));
    assert!(figure(&study, "rich-cheap", "cost=100").text.stats.iter().any(|stat| stat.value == "It lost money"));
}

#[test]
fn half_life_and_carry_are_those_of_known_curves() {
    // Two factors move the wings, and the belly also has a gap of its own that halves every five rows.
    let base = random_panel(&mut Pcg64::seed_from_u64(1), 252, &YEARS, 0.0);
    let gap = |row: usize| 0.02 * 0.5_f64.powf(row as f64 / 5.0);
    let cell = |row: usize, tenor: usize| {
        base.row(row)[0] + base.row(row)[5] * tenor as f64 / 5.0 + if tenor == 3 { gap(row) } else { 0.0 }
    };
    let yields = (0..252).flat_map(|row| (0..6).map(move |tenor| cell(row, tenor))).collect();
    let panel = all_curves(&Panel::new(base.dates().into(), base.tenors().into(), yields).unwrap(), Gaps::Skip).panel;
    let half_life =
        RichCheap::new(&panel, Frequency::Daily, 2).unwrap().butterfly([1, 3, 4]).unwrap().half_life().unwrap();
    assert!((half_life - 5.0).abs() < 1.0, "{half_life}");

    // On a straight zero curve, a bill rolls down a quarter's slope, and earns its excess over the three-month rate.
    let tenors = crate::curve::Tenor::list("3M,6M").unwrap();
    let quotes = "3M:4,6M:4.4".parse().unwrap();
    let market =
        crate::portfolio::Market::new(base.dates()[0], &quotes, crate::curve::Quotes::ZeroContinuous, &tenors).unwrap();
    let carry = crate::risk::par_carries(&tenors, &market).unwrap()[1];
    assert!((carry - (40.0 * 0.25 + 40.0 * 0.25) / 0.5).abs() < 0.6, "{carry}");
}
