//! What gains or loses when the curve moves: a ladder, to first order, or a portfolio, revalued in full.

use super::{Shock, pnl};
use crate::curve::{BP, Curve, Tenor};
use crate::math::{Matrix, Vector};
use crate::portfolio::{Gains, Valuation};

/// Risk is counted in thousands of a portfolio's own units.
pub const THOUSAND: f64 = 1000.0;

pub struct Exposure {
    /// At every tenor.
    pub dv01: Vector,
    pub valuation: Option<Valuation>,
}

impl Exposure {
    pub fn of_ladder(dv01: Vector) -> Self {
        Self { dv01, valuation: None }
    }

    pub fn of_portfolio(valuation: Valuation) -> Self {
        Self { dv01: valuation.dv01s(), valuation: Some(valuation) }
    }

    /// In thousands. `shifts` has a row for each scenario, in percentage points.
    pub fn gains(&self, shifts: &Matrix) -> Gains {
        let Some(valuation) = &self.valuation else {
            return Gains { amounts: pnl(shifts, &self.dv01).data.into(), floored: 0 };
        };
        let mut gains = valuation.gains(shifts);
        gains.amounts.iter_mut().for_each(|amount| *amount /= THOUSAND);
        gains
    }

    pub fn gain(&self, shift_bp: &Vector) -> f64 {
        self.gains(&(Matrix::from_row_slice(1, shift_bp.len(), shift_bp.as_slice()) / BP)).amounts[0]
    }

    /// A ladder is shocked on the `latest` yields, and a portfolio on its own curve.
    pub fn gain_under(&self, shock: Shock, tenors: &[Tenor], latest: &Curve) -> f64 {
        match &self.valuation {
            Some(valuation) => valuation.gain_on(&shock.on_market(&valuation.market)) / THOUSAND,
            None => -BP * Vector::from(shock.shifts(tenors, &latest.yields)).dot(&self.dv01),
        }
    }
}
