//! The regulators' shocks to the curve.

use super::calibrations::{BASEL_SIZES, DOWN_2015, DOWN_2027, UFR_SHOCK_2027, UP_2015, UP_2027, floor_2027};
use crate::curve::{BP, Currency, Tenor};
use crate::math::interpolate;
use crate::portfolio::{DiscountCurve, Market};
use std::sync::LazyLock;

static YEARS_2015: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=20).chain([90]).map(f64::from).collect());
static YEARS_2027: LazyLock<Vec<f64>> = LazyLock::new(|| (1..=50).chain([60, 90]).map(f64::from).collect());

#[derive(Clone, Copy)]
pub struct Shock {
    /// Its name in JSON.
    pub key: &'static str,
    pub label: &'static str,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    /// In basis points: a parallel part, one that fades with maturity, and one that grows with it.
    Basel([f64; 3]),
    Up2015,
    Down2015,
    Up2027,
    Down2027,
}

/// The Solvency II standard formula, up and down, as the UK keeps it.
pub const SOLVENCY_2015: [Shock; 2] = [
    Shock { key: "solvency_up", label: "Solvency II up, 2015", rule: Rule::Up2015 },
    Shock { key: "solvency_down", label: "Solvency II down, 2015", rule: Rule::Down2015 },
];

/// The same in the EU from 30 January 2027.
pub const SOLVENCY_2027: [Shock; 2] = [
    Shock { key: "solvency_2027_up", label: "Solvency II up, 2027", rule: Rule::Up2027 },
    Shock { key: "solvency_2027_down", label: "Solvency II down, 2027", rule: Rule::Down2027 },
];

/// The six shocks of the Basel standard on interest rate risk in the banking book, at the sizes in force from 2026.
pub fn basel(currency: Currency) -> [Shock; 6] {
    let (_, sizes) = Currency::all().zip(BASEL_SIZES).find(|&(own, _)| own == currency).expect("each has its sizes");
    let mix = |key, label, weights: [f64; 3]| Shock {
        key,
        label,
        rule: Rule::Basel(std::array::from_fn(|part| weights[part] * f64::from(sizes[part]))),
    };
    [
        mix("basel_parallel_up", "Basel parallel up", [1.0, 0.0, 0.0]),
        mix("basel_parallel_down", "Basel parallel down", [-1.0, 0.0, 0.0]),
        mix("basel_steepener", "Basel steepener", [0.0, -0.65, 0.9]),
        mix("basel_flattener", "Basel flattener", [0.0, 0.8, -0.6]),
        mix("basel_short_up", "Basel short rates up", [0.0, 1.0, 0.0]),
        mix("basel_short_down", "Basel short rates down", [0.0, -1.0, 0.0]),
    ]
}

impl Shock {
    /// In percentage points, for a rate in percent. No floor is applied.
    fn change(self, years: f64, rate: f64) -> f64 {
        let of_2015 = |table: [u8; 21]| rate * interpolate(years, &YEARS_2015, &table.map(f64::from)) / 100.0;
        let at = |table: &[f64]| interpolate(years, &YEARS_2027, table);
        match self.rule {
            Rule::Basel([parallel, short, long]) => {
                let decay = libm::exp(-years / 4.0);
                (parallel + short * decay + long * (1.0 - decay)) / BP
            }
            Rule::Up2015 => of_2015(UP_2015).max(1.0),
            Rule::Down2015 => -of_2015(DOWN_2015).max(0.0),
            Rule::Up2027 => rate * at(&UP_2027.relative) / 100.0 + at(&UP_2027.added),
            Rule::Down2027 => -rate * at(&DOWN_2027.relative) / 100.0 - at(&DOWN_2027.added),
        }
    }

    /// In percentage points, for yields in percent. It takes them for the rates that its regulation means.
    pub fn shifts(self, tenors: &[Tenor], yields: &[f64]) -> Vec<f64> {
        let shift = |(tenor, &rate): (&Tenor, &f64)| {
            let change = self.change(tenor.years(), rate);
            if let Rule::Down2027 = self.rule { change.max(floor_2027(tenor.years()) - rate) } else { change }
        };
        tenors.iter().zip(yields).map(shift).collect()
    }

    /// The same yields after the shock.
    pub fn on_yields(self, tenors: &[Tenor], yields: &[f64]) -> Vec<f64> {
        self.shifts(tenors, yields).iter().zip(yields).map(|(shift, rate)| rate + shift).collect()
    }

    /// Basel's shocks are added to continuous zero rates, and Solvency's act on annual ones.
    pub(crate) fn on_market(self, market: &Market) -> DiscountCurve {
        let change = |years: f64, rate: f64| self.change(years, 100.0 * rate) / 100.0;
        let annual = |years: f64, rate: f64| rate + change(years, rate);
        match self.rule {
            Rule::Basel(_) => market.curve().shocked(|years, rate| (1.0 + rate) * libm::exp(change(years, rate)) - 1.0),
            Rule::Up2015 | Rule::Down2015 => market.curve().shocked(annual),
            Rule::Up2027 => market.shocked_before_extrapolation(annual, UFR_SHOCK_2027 / 100.0),
            Rule::Down2027 => market
                .shocked_before_extrapolation(annual, -UFR_SHOCK_2027 / 100.0)
                .shocked(|years, rate| rate.max(floor_2027(years) / 100.0)),
        }
    }
}
