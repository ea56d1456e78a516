//! The par bonds that hedge a portfolio.

use super::Exposure;
use super::exposure::THOUSAND;
use crate::Result;
use crate::curve::Tenor;
use crate::math::Matrix;
use crate::portfolio::{Ledger, LineRisks, Market, Portfolio, Valuation};

pub struct ParBonds {
    /// Each for a face of one.
    bonds: Vec<Valuation>,
    /// The face that has a DV01 of one thousand.
    faces: Vec<f64>,
    /// A column a bond: how that DV01 lies over the tenors. On a zero curve, its coupons put some at shorter ones.
    pub ladders: Matrix,
}

impl ParBonds {
    pub fn new(legs: &[Tenor], market: &Market) -> Result<Self> {
        let bonds: Vec<Valuation> =
            legs.iter().map(|&leg| Valuation::new(&Portfolio::par_bond(leg, market), market)).collect::<Result<_>>()?;
        let mut ladders = Matrix::from_columns(&bonds.iter().map(Valuation::dv01s).collect::<Vec<_>>());
        let faces: Vec<f64> = ladders.column_iter().map(|ladder| 1.0 / ladder.sum()).collect();
        ladders.column_iter_mut().zip(&faces).for_each(|(mut ladder, &face)| ladder *= face);
        Ok(Self { bonds, faces, ladders })
    }

    pub fn face_millions(&self, leg: usize, dv01: f64) -> f64 {
        dv01 * self.faces[leg] / (THOUSAND * THOUSAND)
    }

    /// `positions` are the DV01s of the legs.
    pub fn added_to(&self, portfolio: &Valuation, positions: &[f64]) -> Exposure {
        let faces = positions.iter().zip(&self.faces).map(|(position, face)| position * face);
        Exposure::of_portfolio(portfolio.plus(self.bonds.iter().zip(faces)))
    }
}

/// Three months' carry and roll of a par bond at each tenor, in basis points of its own DV01.
pub fn par_carries(tenors: &[Tenor], market: &Market) -> Result<Vec<f64>> {
    let market = market.shifted_at(&tenors[..1]);
    let carry = |&tenor: &Tenor| {
        let bond = Portfolio::par_bond(tenor, &market);
        let total = LineRisks::new(&bond, &Ledger::new(&bond, &market)?, &market).total;
        Ok(total.carry / total.dv01)
    };
    tenors.iter().map(carry).collect()
}
