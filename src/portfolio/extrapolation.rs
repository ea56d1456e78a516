//! The EU's extrapolation of a curve past its last liquid point (Regulation 2026/269).

use super::discount::{DiscountCurve, Number};
use super::line::LONGEST_YEARS;
use crate::curve::{Tenor, Weights};

/// How fast forward rates converge.
const ALPHA: f64 = 0.11;

/// Past the last liquid point, forward rates run from the last liquid forward rate to the ultimate one.
#[derive(Clone, Debug, PartialEq)]
pub struct Extrapolation {
    /// The ultimate forward rate, in percent, compounded annually.
    pub ufr: f64,
    /// The last liquid point.
    pub liquid: Tenor,
    /// The weights that make the last liquid forward rate. They lie at or past `liquid`, and add up to one.
    pub llfr: Weights,
}

/// An extrapolation, made ready for one set of quotes.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Extrapolator {
    pub settings: Extrapolation,
    /// The last maturity quoted before the liquid point, or zero.
    before: f64,
    /// For each whole year past that point, how many years of the starting gap in forward rates have built up.
    convergence: Vec<f64>,
}

impl Extrapolator {
    pub fn new(settings: Extrapolation, quoted: &[f64]) -> Self {
        let liquid = settings.liquid.years();
        let before = quoted.iter().copied().rfind(|&years| years < liquid).unwrap_or(0.0);
        let years_past = (1..).map(f64::from).take_while(|years| liquid + years < LONGEST_YEARS + 1.0);
        let convergence = years_past.map(|years| -libm::expm1(-ALPHA * years) / ALPHA).collect();
        Self { settings, before, convergence }
    }

    /// `ufr_shift` is a fraction.
    #[inline(always)]
    pub fn apply<T: Number>(&self, curve: &DiscountCurve<T>, ufr_shift: f64) -> DiscountCurve<T> {
        let liquid = self.settings.liquid.years();
        let ultimate = libm::log1p(self.settings.ufr / 100.0 + ufr_shift);
        let mut gap = T::from(-ultimate);
        for &(tenor, weight) in self.settings.llfr.points() {
            let (from, to) =
                if tenor == self.settings.liquid { (self.before, liquid) } else { (liquid, tenor.years()) };
            gap = gap + curve.forward(from, to) * weight;
        }
        let mut extrapolated = DiscountCurve::with_capacity(curve.times.len() + self.convergence.len());
        for (&time, &log) in curve.times.iter().zip(&curve.logs).skip(1).take_while(|(time, _)| **time < liquid) {
            extrapolated.push(time, log);
        }
        let at_liquid = curve.log_at(liquid);
        extrapolated.push(liquid, at_liquid);
        for (years, &built_up) in (1..).map(f64::from).zip(&self.convergence) {
            extrapolated.push(liquid + years, at_liquid - T::from(ultimate * years) - gap * built_up);
        }
        extrapolated
    }
}
