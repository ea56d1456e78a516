//! Valuation, against published curves and on random portfolios.

use crate::curve::{Date, Quotes, Tenor, Weights};
use crate::math::Matrix;
use crate::portfolio::{
    DiscountCurve, Extrapolation, Instrument, Ledger, Line, LineRisks, Market, Portfolio, Valuation, When,
};
use crate::risk::SOLVENCY_2027;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const TODAY: Date = Date::constant(2024, 9, 24);
const QUOTES: [Quotes; 5] =
    [Quotes::ParSemiannual, Quotes::ParAnnual, Quotes::ZeroContinuous, Quotes::ZeroAnnual, Quotes::ZeroSemiannual];

fn market(yields: &str, quotes: Quotes) -> Market {
    let yields: Weights = yields.parse().unwrap();
    Market::new(TODAY, &yields, quotes, &yields.tenors()).unwrap()
}

fn random_market(rng: &mut Pcg64) -> Market {
    let level = rng.random_range(-0.5..9.0);
    let points = ["3M", "1Y", "2Y", "5Y", "10Y", "20Y", "30Y"]
        .map(|tenor| format!("{tenor}:{}", level + rng.random_range(0.1..0.6)));
    let market = market(&points.join(","), *QUOTES.choose(rng).unwrap());
    let extrapolation =
        Extrapolation { ufr: 3.3, liquid: "20Y".parse().unwrap(), llfr: "20Y:0.5,30Y:0.5".parse().unwrap() };
    if rng.random_bool(0.3) { market.extrapolated(extrapolation).unwrap() } else { market }
}

fn random_portfolio(rng: &mut Pcg64, count: usize) -> Portfolio {
    let mut line = || {
        let kind = *[Instrument::Bond, Instrument::Swap, Instrument::Cash].choose(rng).unwrap();
        let days = rng.random_range(400..36_000);
        let maturity = if rng.random() {
            When::Years(f64::from(days) / 365.0)
        } else {
            When::Date(TODAY + jiff::Span::new().days(days))
        };
        let mut line = Line::new(kind, maturity, rng.random_range(0.0..8.0), rng.random_range(-1e7..2e7));
        line.frequency = [None, Some(1), Some(2), Some(4), Some(12)].choose(rng).copied().unwrap();
        line.price = (kind == Instrument::Bond && rng.random()).then(|| rng.random_range(80.0..120.0));
        line.start = (kind == Instrument::Swap && rng.random()).then(|| When::Years(rng.random_range(0.0..1.0)));
        line
    };
    Portfolio::new("", (0..count).map(|_| line()).collect())
}

fn risks(portfolio: &Portfolio, market: &Market) -> LineRisks {
    LineRisks::new(portfolio, &Ledger::new(portfolio, market).unwrap(), market)
}

/// Gürkaynak, Sack and Wright's curve, as the Federal Reserve publishes it in both forms.
#[test]
fn the_feds_par_yields_give_its_zero_rates() {
    let curve =
        market("1Y:3.0025,2Y:3.3973,3Y:3.5724,4Y:3.6627,5Y:3.7169,6Y:3.7530,7Y:3.7787", Quotes::ParSemiannual).curve();
    for (years, zero) in (1..).zip([2.9825, 3.3771, 3.5530, 3.6439, 3.6987, 3.7351, 3.7612]) {
        assert!((100.0 * curve.forward(0.0, f64::from(years)) - zero).abs() < 0.003, "{years}Y");
    }
}

#[test]
fn eiopas_example_of_the_2027_shocks_holds() {
    let zeros = "1Y:2.076,10Y:2.827,15Y:3.043,20Y:3.133,25Y:3.150,30Y:3.1431,40Y:3.106,50Y:3.031";
    let llfr = "20Y:0.33,25Y:0.12,30Y:0.48,40Y:0.04,50Y:0.03".parse().unwrap();
    let market = market(zeros, Quotes::ZeroAnnual)
        .extrapolated(Extrapolation { ufr: 3.3, liquid: "20Y".parse().unwrap(), llfr })
        .unwrap();
    let published = [[5.482, 4.725, 4.476, 3.993, 3.667], [-0.288, 1.086, 1.325, 2.129, 2.739]];
    for (shock, rates) in SOLVENCY_2027.into_iter().zip(published) {
        let curve = shock.on_market(&market);
        for (years, rate) in [1.0, 10.0, 30.0, 60.0, 150.0].into_iter().zip(rates) {
            let found = 100.0 * curve.forward(0.0, years).exp_m1();
            assert!((found - rate).abs() < 0.001, "{} at {years}Y: {found}", shock.key);
        }
    }
}

#[test]
fn a_par_bond_is_worth_par_and_a_par_swap_nothing() {
    let yields = "6M:4.4,1Y:3.9,2Y:3.5,5Y:3.6,10Y:3.9,30Y:4.3";
    for quotes in [Quotes::ParSemiannual, Quotes::ParAnnual] {
        for &(tenor, coupon) in &yields.parse::<Weights>().unwrap().points()[1..] {
            let lines = [Instrument::Bond, Instrument::Swap]
                .map(|kind| Line::new(kind, When::Years(tenor.years()), coupon, 100.0));
            let risks = risks(&Portfolio::new("", lines.into()), &market(yields, quotes));
            assert!((risks.lines[0].value - 100.0).abs() < 1e-11 && risks.lines[1].value.abs() < 1e-11, "{tenor}");
        }
    }
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..30 {
        let tenor = Tenor::from_years(f64::from(rng.random_range(1..500)) / 12.0).unwrap();
        let market = random_market(&mut rng);
        assert!((Valuation::new(&Portfolio::par_bond(tenor, &market), &market).unwrap().value() - 1.0).abs() < 1e-12);
    }
}

#[test]
fn lines_add_up_and_the_ladder_sums_to_the_parallel_dv01() {
    let mut rng = Pcg64::seed_from_u64(2);
    for _ in 0..25 {
        let market = random_market(&mut rng);
        let portfolio = random_portfolio(&mut rng, 12);
        let whole = Valuation::new(&portfolio, &market).unwrap();
        let risks = risks(&portfolio, &market);
        let alone = |line: &Line| Valuation::new(&Portfolio::new("", vec![line.clone()]), &market).unwrap().value();
        for value in [risks.total.value, portfolio.lines.iter().map(alone).sum()] {
            assert!((value - whole.value()).abs() < 1e-11 * risks.total.gross_value);
        }
        // Central differences at single tenors and in parallel differ at the third order.
        let gross: f64 = risks.key_rates.iter().map(|dv01| dv01.abs()).sum();
        assert!((1000.0 * whole.dv01s().sum() - risks.total.dv01).abs() < 1e-3 * gross);
        assert!((1000.0 * whole.dv01s().sum() - risks.key_rates.iter().sum::<f64>()).abs() < 1e-9 * gross);
    }
}

#[test]
fn the_fast_revaluation_equals_the_plain_one() {
    let mut rng = Pcg64::seed_from_u64(3);
    for _ in 0..40 {
        let market = random_market(&mut rng);
        let ledger = Ledger::new(&random_portfolio(&mut rng, 20), &market).unwrap();
        let valuation = Valuation::of_flows(ledger.flows.clone(), &market);
        let size = *[0.01, 1.0, 10.0].choose(&mut rng).unwrap();
        let shifts = Matrix::from_fn(11, market.shifted.len(), |_, _| rng.random_range(-size..=size));
        for (shift, fast) in shifts.row_iter().zip(valuation.gains(&shifts).amounts) {
            let curve = market.curve_after(|tenor| 100.0 * shift[tenor]);
            let gross = |curve: &DiscountCurve| -> f64 {
                ledger.flows.iter().map(|&(time, amount)| amount.abs() * curve.discount(time)).sum()
            };
            assert!((fast - valuation.gain_on(&curve)).abs() <= 1e-10 * gross(&curve).max(gross(&market.curve())));
        }
    }
}

#[test]
fn a_flat_curve_carries_nothing_and_a_steep_one_rolls_down() {
    let zero = Portfolio::new("", vec![Line::new(Instrument::Cash, When::Years(10.0), 0.0, 100.0)]);
    let flat = risks(&zero, &market("3M:4,30Y:4", Quotes::ZeroContinuous)).total;
    assert!(flat.carry.abs() < 1e-12);
    assert!((flat.duration().unwrap() - 10.0).abs() < 1e-4 && (flat.convexity().unwrap() - 100.0).abs() < 1e-3);
    let steep = risks(&zero, &market("3M:1,9.75Y:3.9,10Y:4", Quotes::ZeroContinuous)).total;
    assert!((steep.carry - 100.0 * ((-0.039_f64 * 9.75).exp() - (-0.4_f64 + 0.0025).exp())).abs() < 1e-10);
}

#[test]
fn a_curve_at_the_end_of_the_calendar_is_refused() {
    let yields: Weights = "1Y:3,10Y:4".parse().unwrap();
    let on = |date| Market::new(date, &yields, Quotes::ZeroAnnual, &Tenor::list("1Y,10Y").unwrap());
    assert!(on(Date::MAX).is_err() && on(Date::MIN).is_err() && on(Date::constant(2299, 12, 31)).is_ok());
}
