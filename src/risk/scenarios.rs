//! Shocks to the curve: the regulators', and the sample's own worst.

use super::pnl;
use crate::curve::{BP, Changes, Currency, Date, Frequency, Tenor};
use crate::math::{Vector, interpolate};

/// In basis points, for each currency in the order of their codes: the parallel, short and long shocks of BCBS d578.
const BASEL_SIZES: [[u16; 3]; 21] = [
    [400, 500, 300], // ARS
    [350, 425, 300], // AUD
    [400, 500, 300], // BRL
    [200, 275, 175], // CAD
    [175, 250, 200], // CHF
    [225, 300, 150], // CNY
    [225, 350, 200], // EUR
    [275, 425, 250], // GBP
    [225, 375, 200], // HKD
    [400, 500, 300], // IDR
    [325, 475, 225], // INR
    [100, 100, 100], // JPY
    [225, 350, 225], // KRW
    [400, 500, 200], // MXN
    [400, 500, 300], // RUB
    [275, 375, 250], // SAR
    [275, 425, 200], // SEK
    [175, 250, 225], // SGD
    [400, 500, 300], // TRY
    [200, 300, 225], // USD
    [325, 500, 300], // ZAR
];

pub struct Scenario {
    /// Its name in JSON.
    pub key: &'static str,
    pub label: &'static str,
    pub shift_bp: Vector,
}

impl Scenario {
    pub fn unnamed(shift_bp: Vector) -> Self {
        Self { key: "", label: "", shift_bp }
    }

    /// A curve in percent after the shift.
    pub fn applied_to(&self, curve: &[f64]) -> Vec<f64> {
        curve.iter().zip(&self.shift_bp).map(|(level, shift)| level + shift / BP).collect()
    }

    /// To first order.
    pub fn pnl(&self, dv01: &Vector) -> f64 {
        -self.shift_bp.dot(dv01)
    }
}

/// The six shocks of the Basel standard on interest rate risk in the banking book, at the sizes in force from 2026.
pub fn basel(tenors: &[Tenor], currency: Currency) -> Vec<Scenario> {
    let (_, sizes) = Currency::all().zip(BASEL_SIZES).find(|&(own, _)| own == currency).expect("each has its sizes");
    let [parallel, short, long] = sizes.map(f64::from);
    let mix = |key, label, [of_parallel, of_short, of_long]: [f64; 3]| {
        let shift = |tenor: &Tenor| {
            let decay = libm::exp(-tenor.years() / 4.0);
            of_parallel * parallel + of_short * short * decay + of_long * long * (1.0 - decay)
        };
        Scenario { key, label, shift_bp: Vector::from_iterator(tenors.len(), tenors.iter().map(shift)) }
    };
    vec![
        mix("basel_parallel_up", "Basel parallel up", [1.0, 0.0, 0.0]),
        mix("basel_parallel_down", "Basel parallel down", [-1.0, 0.0, 0.0]),
        mix("basel_steepener", "Basel steepener", [0.0, -0.65, 0.9]),
        mix("basel_flattener", "Basel flattener", [0.0, 0.8, -0.6]),
        mix("basel_short_up", "Basel short rates up", [0.0, 1.0, 0.0]),
        mix("basel_short_down", "Basel short rates down", [0.0, -1.0, 0.0]),
    ]
}

/// The Solvency II standard formula: Delegated Regulation 2015/35 as adopted, Articles 166 (up) and 167 (down).
pub fn solvency(tenors: &[Tenor], curve: &[f64]) -> [Scenario; 2] {
    // In percent of the yield, at 1 to 20 years and then at 90.
    const UP: [u8; 21] = [70, 70, 64, 59, 55, 52, 49, 47, 44, 42, 39, 37, 35, 34, 33, 31, 30, 29, 27, 26, 20];
    const DOWN: [u8; 21] = [75, 65, 56, 50, 46, 42, 39, 36, 33, 31, 30, 29, 28, 28, 27, 28, 28, 28, 29, 29, 20];
    let years: Vec<f64> = (1..=20).chain([90]).map(f64::from).collect();
    let relative = |table: [u8; 21]| {
        Vector::from_fn(tenors.len(), |i, _| curve[i] * interpolate(tenors[i].years(), &years, &table.map(f64::from)))
    };
    [
        Scenario { key: "solvency_up", label: "Solvency II up", shift_bp: relative(UP).map(|rise| rise.max(BP)) },
        Scenario {
            key: "solvency_down",
            label: "Solvency II down",
            shift_bp: relative(DOWN).map(|fall| -fall.max(0.0)),
        },
    ]
}

/// The P&L of one period, before and after the hedge.
#[derive(Clone, Copy, Debug)]
pub struct Loss {
    pub ending: Date,
    pub before: f64,
    pub after: f64,
}

/// The `count` periods in which the unhedged ladder lost most, worst first.
pub fn worst_periods(changes: &Changes, period: Frequency, before: &Vector, after: &Vector, count: usize) -> Vec<Loss> {
    let before = pnl(&changes.values, before);
    let after = pnl(&changes.values, after);
    let mut losses = Vec::new();
    let mut row = 0;
    for dates in changes.dates.chunk_by(|&a, &b| period.period(a) == period.period(b)) {
        let total = |pnl: &Vector| pnl.rows(row, dates.len()).sum();
        losses.push(Loss { ending: dates[dates.len() - 1], before: total(&before), after: total(&after) });
        row += dates.len();
    }
    let by_loss = |a: &Loss, b: &Loss| a.before.total_cmp(&b.before).then(a.ending.cmp(&b.ending));
    if losses.len() > count {
        losses.select_nth_unstable_by(count, by_loss);
        losses.truncate(count);
    }
    losses.sort_by(by_loss);
    losses
}
