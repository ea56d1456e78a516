//! Hedges, periods and what-ifs on a portfolio.

use crate::curve::{Date, Panel};
use crate::portfolio::{Instrument, Line, Portfolio, When};
use crate::read::{self, Choices, File};
use crate::report::{Report, Study};
use crate::tests::support::{blamed, figure, numbers, report, snapshot, study_of};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn holding(lines: &[(Instrument, f64, f64)]) -> Study {
    let lines = lines.iter().map(|&(kind, years, face)| Line::new(kind, When::Years(years), 4.0, face));
    snapshot().with_portfolio(Portfolio::new("test", lines.collect()))
}

#[test]
fn a_periods_parts_sum_to_its_total() {
    let study = snapshot();
    let mut rng = Pcg64::seed_from_u64(4);
    for _ in 0..10 {
        let from = rng.random_range(2006..2023);
        let settings = format!(
            "portfolio=annuities&factors={}&period={from}-06-30..{}-03-31",
            rng.random_range(1..6),
            rng.random_range(from + 1..2025)
        );
        let period = study.value(&settings).unwrap().period;
        let sum = period.factors.iter().sum::<f64>() + period.residual + period.convexity;
        assert!((sum - period.total).abs() < 1e-9 * period.factors[0].abs(), "{settings}");
    }
}

#[test]
fn the_portfolios_ladder_gives_the_hedge_that_typing_it_would() {
    let study = snapshot();
    let value = study.value("portfolio=desk").unwrap();
    let points: Vec<String> =
        value.header.maturities.iter().zip(&value.ladder).map(|(years, dv01)| format!("{years}Y:{dv01}")).collect();
    let typed = study.risk(&format!("dv01={}", points.join(","))).unwrap();
    let revalued = study.risk("portfolio=desk").unwrap();
    assert!(typed.positions.iter().zip(&revalued.positions).all(|(a, b)| (a - b).abs() < 1e-4));
    let [up, down] = ["basel_parallel_up", "basel_parallel_down"];
    assert_eq!(typed.scenarios[up].before, -typed.scenarios[down].before);
    assert!(revalued.scenarios[down].before > -1.3 * revalued.scenarios[up].before);
    assert_eq!(1000.0 * revalued.scenarios[up].before, value.scenarios[up]);
}

#[test]
fn a_par_bond_at_a_leg_is_hedged_by_selling_it_on_any_kind_of_curve() {
    let coupon = |quotes: &str| {
        let value = |study: Study| study.value(quotes).unwrap().value;
        let principal = value(holding(&[(Instrument::Cash, 10.0, 1e7)]));
        4.0 * (1e7 - principal) / (value(holding(&[(Instrument::Bond, 10.0, 1e7)])) - principal)
    };
    for quotes in ["quotes=par-semiannual", "quotes=zero-continuous"] {
        let bond = Line::new(Instrument::Bond, When::Years(10.0), coupon(quotes), 1e7);
        let risk = snapshot().with_portfolio(Portfolio::new("", vec![bond])).risk(quotes).unwrap();
        assert!(risk.notionals_millions.iter().zip([0.0, -10.0, 0.0]).all(|(found, face)| (found - face).abs() < 1e-6));
        assert!(risk.after.volatility < 1e-6 * risk.before.volatility);
    }
}

#[test]
fn contracts_are_whole_and_their_rounding_leaves_risk() {
    let risk = snapshot().risk("dv01=10Y:1&contracts=10Y:65").unwrap();
    let rounded = risk.rounded.unwrap();
    assert_eq!(rounded.contracts, [("10Y".parse().unwrap(), -15.0)].into());
    // 15 contracts offset 975 of the 1,000.
    assert!((rounded.after.volatility / risk.before.volatility - 0.025).abs() < 1e-9);
    assert_eq!(blamed(&snapshot().risk("contracts=5Y:40").unwrap_err()), "hedge");
}

#[test]
fn a_reverse_stress_loses_the_amount_given_or_says_that_it_cannot() {
    let study = snapshot();
    let reverse = study.value("portfolio=desk&loss=25m").unwrap().reverse_stress.unwrap();
    assert!((reverse.total + 25e6).abs() < 0.01);
    assert!(study.value("portfolio=desk&loss=1bn").unwrap().reverse_stress.is_none());
    assert!(figure(&study, "what-if", "portfolio=desk&loss=1bn").text.warnings[0].text.contains("no move"));
    assert!(figure(&study, "what-if", "loss=100k").text.caption.contains("first order"));
}

#[test]
fn a_moves_rarity_counts_the_past_moves_that_were_as_large() {
    let study = snapshot();
    let data = report(&study, Report::Data, "").unwrap();
    let column = numbers(&data["maturities"]).iter().position(|&years| years == 10.0).unwrap();
    let recent = data["dates"].as_array().unwrap().iter().position(|date| date.as_str() >= Some("2015")).unwrap();
    let yields: Vec<f64> =
        data["yields"].as_array().unwrap()[recent..].iter().filter_map(|row| row[column].as_f64()).collect();
    let large = yields.array_windows().filter(|[a, b]| (b - a).abs() > 0.145).count();
    let changes = study.pca("from=2015-01-01").unwrap().sample.changes;
    let stat = &figure(&study, "what-if", "from=2015-01-01&pin=10Y:-15").text.stats[0];
    assert_eq!(stat.value, format!("1 time in {:.0}", changes as f64 / large as f64));
}

#[test]
fn default_tenors_grow_to_hold_the_cash_flows() {
    let tenors = |study: Study, settings: &str| study.value(settings).unwrap().header.maturities;
    assert_eq!(tenors(holding(&[(Instrument::Cash, 0.3, 1e6)]), "")[..4], [1.0 / 12.0, 0.25, 0.5, 1.0]);
    assert_eq!(tenors(holding(&[(Instrument::Cash, 0.3, 1e6)]), "tenors=1Y..30Y")[0], 1.0);
    // From 1990 the 30Y has too long a gap to be a default.
    let all_history = || study_of(read::bundled().panel);
    let flow = |years: f64| Portfolio::new("", vec![Line::new(Instrument::Cash, When::Years(years), 0.0, 1e6)]);
    assert_eq!(tenors(all_history().with_portfolio(flow(15.0)), "").last(), Some(&20.0));
    assert_eq!(tenors(all_history().with_portfolio(flow(25.0)), "").last(), Some(&30.0));
}

#[test]
fn a_sample_keeps_its_date_when_the_data_run_on() {
    let panel = read::bundled().panel;
    let dates = [panel.dates(), &[Date::constant(2024, 9, 25)]].concat();
    let later = panel.rows().last().unwrap().iter().map(|percent| percent + 0.1);
    let longer =
        Panel::new(dates, panel.tenors().to_vec(), panel.rows().flatten().copied().chain(later).collect()).unwrap();
    let value = study_of(longer).value("portfolio=desk").unwrap();
    assert_eq!(value.date, Date::constant(2024, 9, 24));
    assert!((value.value - snapshot().value("portfolio=desk").unwrap().value).abs() < 1e-3);
}

#[test]
fn a_base_curve_gives_the_date_and_the_value_and_history_gives_the_shifts() {
    let table = "date,1Y,50Y,150Y\n2026-12-31,3,3,3\n";
    let base = read::dataset(&[File { name: "base.csv".into(), bytes: table.into() }], &Choices::default()).unwrap();
    let value =
        holding(&[(Instrument::Cash, 100.0, 1e6)]).with_base(base).value("quotes=zero-annual&pin=30Y:10").unwrap();
    assert_eq!(value.date, Date::constant(2026, 12, 31));
    assert!((value.value - 1e6 / 1.03_f64.powi(100)).abs() < 1e-6);
    assert!((value.value + value.what_if.total - 1e6 / 1.031_f64.powi(100)).abs() < 1e-6);
}

#[test]
fn every_line_that_is_left_out_is_named() {
    let table = "Name,Maturity,Coupon,Face\nOld,2020-01-15,2,100\nFRN,3Y,5,100\nNew,5Y,4,100\n";
    let portfolio = Portfolio::read(&[File { name: "p.csv".into(), bytes: table.into() }]).unwrap();
    let notes = snapshot().with_portfolio(portfolio).risk("").unwrap().header.notes.join(" ");
    assert!(notes.contains("matured by 24 Sep 2024: Old") && notes.contains("FRN (row 3) is floating-rate"), "{notes}");
}

fn on_a_base_in(currency: &str) -> Study {
    let table = format!("EIOPA {currency} spot rates\ndate,1Y,10Y,50Y\n2026-12-31,3,3,3\n");
    let base = read::dataset(&[File { name: "base.csv".into(), bytes: table.into() }], &Choices::default());
    snapshot().with_base(base.unwrap())
}

#[test]
fn a_base_curve_in_another_currency_than_the_history_is_noted() {
    let notes = |currency| on_a_base_in(currency).value("portfolio=annuities").unwrap().header.notes.join(" ");
    assert!(notes("EUR").contains("The base curve is in EUR, but") && !notes("USD").contains("The base curve is in"));
}

#[test]
fn a_base_curve_gives_its_currency_to_the_amounts_and_the_basel_shocks() {
    let study = on_a_base_in("EUR");
    assert!(figure(&study, "portfolio", "portfolio=annuities").text.title.contains('€'));
    let scenarios = |settings: &str| report(&study, Report::Value, settings).unwrap()["scenarios"].clone();
    let usual = scenarios("portfolio=annuities");
    assert_eq!(usual, scenarios("portfolio=annuities&currency=EUR"));
    assert_ne!(usual, scenarios("portfolio=annuities&currency=USD"));
    assert_eq!(usual, scenarios(&study.value("portfolio=annuities").unwrap().header.settings));
}

#[test]
fn a_portfolios_amounts_keep_its_own_currency_on_another_curve() {
    let table = "Name,Maturity,Coupon,Notional,Currency\nGilt,2034-01-31,4,1000000,GBP\n";
    let portfolio = Portfolio::read(&[File { name: "p.csv".into(), bytes: table.into() }]).unwrap();
    let title = figure(&snapshot().with_portfolio(portfolio), "portfolio", "").text.title;
    assert!(title.contains('£') && !title.contains('$'), "{title}");
}
