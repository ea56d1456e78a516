//! What a portfolio is worth, and would be worth on another curve.

use super::revalue::{Gains, Revaluer};
use super::{DiscountCurve, Instrument, Ledger, Line, Market, Portfolio, When};
use crate::curve::{BP, Tenor, Weights};
use crate::math::{Matrix, Vector};
use crate::{Error, Result};

/// A portfolio's cash flows on one market.
#[derive(Clone)]
pub struct Valuation {
    pub(crate) market: Market,
    /// Times in years, ascending, and amounts.
    flows: Vec<(f64, f64)>,
    revaluer: Revaluer,
}

impl Portfolio {
    /// A bond that is worth its face of one, or a bill if the tenor is shorter than a coupon period.
    pub(crate) fn par_bond(tenor: Tenor, market: &Market) -> Self {
        let coupon = market.curve().par_coupon(tenor.years(), market.quotes.frequency());
        // A swap's fixed leg has the short first coupon that a new bond has.
        let swap = Line::new(Instrument::Swap, When::Years(tenor.years()), coupon, 1.0);
        let floating_leg = Line::new(Instrument::Cash, When::Years(0.0), 0.0, 1.0);
        Self::new("", vec![swap, floating_leg])
    }
}

impl Valuation {
    /// Lines that have matured or are switched off are left out.
    pub fn new(portfolio: &Portfolio, market: &Market) -> Result<Self> {
        Ok(Self::of_flows(Ledger::new(portfolio, market)?.flows, market))
    }

    pub(crate) fn of_flows(flows: Vec<(f64, f64)>, market: &Market) -> Self {
        Self { revaluer: Revaluer::new(&flows, &market.curve()), flows, market: market.clone() }
    }

    /// With some multiples of others on the same market.
    pub(crate) fn plus<'a>(&self, others: impl Iterator<Item = (&'a Self, f64)>) -> Self {
        let mut flows = self.flows.clone();
        for (other, multiple) in others {
            flows.extend(other.flows.iter().map(|&(time, amount)| (time, multiple * amount)));
        }
        flows.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        Self::of_flows(flows, &self.market)
    }

    /// Accrued interest is included.
    pub fn value(&self) -> f64 {
        self.revaluer.value()
    }

    /// What is gained at once by a shift in basis points at each of the market's shifted tenors.
    pub fn gain(&self, shift_bp: &[f64]) -> Result<f64> {
        if shift_bp.len() != self.market.shifted.len() {
            return Err(Error::Inconsistent("A shift needs one amount for each of the market's shifted tenors."));
        }
        Ok(self.gains(&(Matrix::from_row_slice(1, shift_bp.len(), shift_bp) / BP)).amounts[0])
    }

    /// In thousands per basis point: what is lost when each of those tenors rises on its own.
    pub fn ladder(&self) -> Weights {
        Weights::along(&self.market.shifted, &self.dv01s())
    }

    /// By central differences.
    pub(crate) fn dv01s(&self) -> Vector {
        let count = self.market.shifted.len();
        let gains = |side: f64| Vector::from(self.gains(&(Matrix::identity(count, count) * (side / BP))).amounts);
        (gains(-1.0) - gains(1.0)) / 2000.0
    }

    /// `shifts` has a row for each scenario, in percentage points.
    pub(crate) fn gains(&self, shifts: &Matrix) -> Gains {
        self.revaluer.gains(&self.market, shifts)
    }

    /// Flow by flow, on any curve.
    pub(crate) fn gain_on(&self, curve: &DiscountCurve) -> f64 {
        self.flows.iter().map(|&(time, amount)| amount * curve.discount(time)).sum::<f64>() - self.value()
    }
}
