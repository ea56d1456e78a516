//! Positions at a few legs that offset a ladder.

use super::ladder::on_curve;
use super::leg_variance::LegVariance;
use super::system::SINGULAR;
use super::{Hedger, Method};
use crate::curve::{Tenor, Weights};
use crate::math::{Interval, Matrix, Vector, column, packed_index};
use crate::pca::{Pca, Refits};
use crate::{Error, Result};

/// DV01s added at a few legs, which offset a ladder.
///
/// A DV01 between two of the fit's tenors is shared linearly between them, and one beyond them is an error.
#[derive(Clone, Debug)]
pub struct Hedge {
    tenors: Vec<Tenor>,
    pub(crate) positions: Vector,
    /// The ladder with the positions added, at every tenor.
    pub(crate) after: Vector,
    condition: f64,
}

impl Hedge {
    /// Leaves no exposure to any of the fit's factors. With more legs than factors it is the way to do that which
    /// leaves the least variance. With fewer it cannot be done, and the positions leave the least variance instead.
    pub fn neutralise(fit: &Pca, dv01: &Weights, legs: &[Tenor]) -> Result<Self> {
        Self::by(Method::Factor, fit, dv01, legs)
    }

    /// Leaves the least variance that the legs can.
    pub fn minimise_variance(fit: &Pca, dv01: &Weights, legs: &[Tenor]) -> Result<Self> {
        Self::by(Method::MinVariance, fit, dv01, legs)
    }

    fn by(method: Method, fit: &Pca, dv01: &Weights, legs: &[Tenor]) -> Result<Self> {
        if legs.is_empty() {
            return Err(Error::Inconsistent("A hedge needs at least one leg."));
        }
        let absent = |tenor| Error::NoSuchTenor { tenor, available: fit.tenors().to_vec() };
        let legs = legs.iter().map(|&leg| fit.tenors().binary_search(&leg).map_err(|_| absent(leg)));
        let legs = legs.collect::<Result<_>>()?;
        Hedger { dv01: on_curve(dv01, fit.tenors())?, legs, leg_ladders: None, method, neutral: fit.factors().len() }
            .hedge(fit)
    }

    /// The DV01 added at each leg, in the order that the legs were given.
    pub fn positions(&self) -> &[f64] {
        self.positions.as_slice()
    }

    /// The ladder with the positions added.
    pub fn hedged(&self) -> Weights {
        Weights::along(&self.tenors, &self.after)
    }

    /// How much the legs move alike: the factor by which an error in the fit can grow in the positions.
    pub fn condition(&self) -> f64 {
        self.condition
    }
}

/// Each resample's covariance of some series, which a hedge needs if it minimises variance.
pub struct Resampled<'a> {
    /// One packed covariance a column.
    pub covariances: &'a Matrix,
    /// From those series to the hedge's own.
    pub projection: Matrix,
}

impl Resampled<'_> {
    /// For each of the hedge's series, the resampled series that are in it, and their weights.
    fn terms(&self) -> Vec<Vec<(usize, f64)>> {
        let weights = |series| column(&self.projection, series).iter().copied().enumerate();
        (0..self.projection.ncols())
            .map(|series| weights(series).filter(|&(_, weight)| weight != 0.0).collect())
            .collect()
    }

    fn covariance(&self, draw: usize, left: &[(usize, f64)], right: &[(usize, f64)]) -> f64 {
        let mut sum = 0.0;
        for &(i, left_weight) in left {
            for &(j, right_weight) in right {
                sum += left_weight * right_weight * self.covariances[(packed_index(i, j), draw)];
            }
        }
        sum
    }
}

impl Hedger {
    pub fn hedge(&self, fit: &Pca) -> Result<Hedge> {
        let projection = self.projection();
        let series = projection.tr_mul(&(&fit.covariance * &projection));
        let variance = LegVariance::new(self.legs.len(), |i, j| series[(i, j)]);
        let system = self.system(|factor, tenor| fit.factors()[factor].moves_bp[tenor], Some(&variance));
        let condition = system.condition();
        let Some(positions) = system.solve().filter(|_| condition <= SINGULAR) else {
            return Err(Error::SingularHedge { legs: self.leg_tenors(fit.tenors()) });
        };
        let after = self.with_positions(&positions);
        Ok(Hedge { tenors: fit.tenors().to_vec(), positions, after, condition })
    }

    pub fn leg_tenors(&self, tenors: &[Tenor]) -> Vec<Tenor> {
        self.legs.iter().map(|&leg| tenors[leg]).collect()
    }

    /// Each position's interval over the resamples.
    pub fn intervals(&self, draws: &Refits, resampled: Option<Resampled>) -> Result<Vec<Interval>> {
        let terms = resampled.as_ref().map_or_default(Resampled::terms);
        let mut positions = vec![Vec::with_capacity(draws.count()); self.legs.len()];
        for draw in 0..draws.count() {
            let variance = resampled
                .as_ref()
                .map(|all| LegVariance::new(self.legs.len(), |i, j| all.covariance(draw, &terms[i], &terms[j])));
            if let Some(solved) =
                self.system(|factor, tenor| draws.move_at(draw, factor, tenor), variance.as_ref()).solve()
            {
                positions.iter_mut().zip(&solved).for_each(|(column, &position)| column.push(position));
            }
        }
        if positions[0].is_empty() {
            return Err(Error::SingularInEveryResample);
        }
        Ok(positions.iter_mut().map(|column| Interval::of(column)).collect())
    }
}
