//! Full revaluation at a cost that does not depend on the number of lines.
//!
//! Between two nodes, a scenario changes the log discount factor by m + u e, where u runs from -1/2 to 1/2. So flows
//! whose present values are p become exp(m) Σ p exp(u e) = exp(m) Σₖ eᵏ (Σ p uᵏ / k!). The inner sums are worked out
//! once, and a scenario costs a short polynomial for each node.

use super::{DiscountCurve, Market};
use crate::math::{LANES, Lanes, Matrix, Place, column};
use multiversion::multiversion;

/// Enough for neighbouring tenors 150 years out to move 1,000 bp in opposite directions.
const MOMENTS: usize = 64;

/// The flows between two nodes.
#[derive(Clone)]
struct Span {
    ends: [Place; 2],
    /// Today's log discount factors at the ends.
    logs: [f64; 2],
    moments: [f64; MOMENTS],
}

#[derive(Clone)]
pub struct Revaluer {
    spans: Vec<Span>,
}

/// What some scenarios gain.
pub struct Gains {
    pub amounts: Vec<f64>,
    /// How many of them had a discount factor floored.
    pub floored: usize,
}

impl Revaluer {
    /// `flows` are times and amounts, in order of time.
    pub fn new(mut flows: &[(f64, f64)], curve: &DiscountCurve) -> Self {
        // No span is longer than a year, which keeps e small.
        let nodes = curve.nodes_and_years(flows.last().map_or(0.0, |&(time, _)| time));
        let mut spans = Vec::new();
        for &[from, to] in nodes.array_windows() {
            let within = flows.split_off(..flows.partition_point(|&(time, _)| time <= to)).unwrap_or_default();
            let mut moments = [0.0; MOMENTS];
            for &(time, amount) in within {
                let place = (time - from) / (to - from) - 0.5;
                let mut term = amount * curve.discount(time);
                for moment in &mut moments {
                    *moment += term;
                    term *= place;
                }
            }
            let mut factorial = 1.0;
            for (power, moment) in moments.iter_mut().enumerate().skip(1) {
                factorial *= power as f64;
                *moment /= factorial;
            }
            let ends = [from, to].map(|time| curve.place(time));
            spans.extend((!within.is_empty()).then(|| Span {
                ends,
                logs: ends.map(|end| end.of(&curve.logs)),
                moments,
            }));
        }
        Self { spans }
    }

    pub fn value(&self) -> f64 {
        self.spans.iter().map(|span| span.moments[0]).sum()
    }

    /// `shifts` has a row for each scenario, in percentage points.
    pub fn gains(&self, market: &Market, shifts: &Matrix) -> Gains {
        gains(&self.spans, market, shifts)
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn gains(spans: &[Span], market: &Market, shifts: &Matrix) -> Gains {
    let (scenarios, tenors) = shifts.shape();
    let mut gains = Gains { amounts: Vec::with_capacity(scenarios), floored: 0 };
    let mut batch = vec![Lanes::ZERO; tenors];
    for first in (0..scenarios).step_by(LANES) {
        let count = LANES.min(scenarios - first);
        for (tenor, lanes) in batch.iter_mut().enumerate() {
            lanes.values[..count].copy_from_slice(&column(shifts, tenor)[first..first + count]);
        }
        let (curves, is_floored) = market.curves(&batch);
        let mut gain = Lanes::ZERO;
        for Span { ends, logs, moments } in spans {
            let from = ends[0].of(&curves.logs) - Lanes::splat(logs[0]);
            let to = ends[1].of(&curves.logs) - Lanes::splat(logs[1]);
            let tilt = to - from;
            let value = ((from + to) * 0.5).exp() * tilt.polynomial(&moments[..terms_needed(tilt)]);
            gain = gain + (value - Lanes::splat(moments[0]));
        }
        gains.amounts.extend(&gain.values[..count]);
        gains.floored += is_floored[..count].iter().filter(|&&is_floored| is_floored).count();
    }
    gains
}

/// For the first term that is left out, (e/2)ᵏ / k!, to be under 1e-14.
#[inline(always)]
fn terms_needed(tilt: Lanes) -> usize {
    match tilt.values.iter().map(|tilt| tilt.abs()).fold(0.0, |most, tilt| if tilt > most { tilt } else { most }) {
        ..0.02 => 6,
        ..0.1 => 8,
        ..0.5 => 11,
        ..2.0 => 17,
        _ => MOMENTS,
    }
}
