//! The linear system whose solution is a hedge.

use super::leg_variance::LegVariance;
use crate::math::{Matrix, Vector, column, condition};

/// Past this condition number the positions are rounding error.
pub(super) const SINGULAR: f64 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Factor,
    MinVariance,
}

impl Method {
    pub fn name(self) -> &'static str {
        if self == Self::Factor { "factor" } else { "minimum variance" }
    }

    pub fn other(self) -> Self {
        if self == Self::Factor { Self::MinVariance } else { Self::Factor }
    }
}

/// What to hedge, with what, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Hedger {
    /// At every tenor.
    pub dv01: Vector,
    /// Indices of tenors, in the user's order.
    pub legs: Vec<usize>,
    /// A column a leg: how its DV01 lies over the tenors. `None` puts all of it at the leg's own.
    pub leg_ladders: Option<Matrix>,
    pub method: Method,
    /// How many leading factors the factor method removes.
    pub neutral: usize,
}

impl Hedger {
    /// The positions that offset the net DV01 at the middle leg by maturity.
    pub fn duration_hedge(&self) -> Vector {
        let mut by_maturity = self.legs.clone();
        by_maturity.sort_unstable();
        let middle = by_maturity[by_maturity.len() / 2];
        Vector::from_fn(self.legs.len(), |leg, _| if self.legs[leg] == middle { -self.dv01.sum() } else { 0.0 })
    }

    pub fn by(&self, method: Method) -> Self {
        Self { method, ..self.clone() }
    }

    /// How many exposures are held at zero: none, when there are too few legs to do it.
    pub fn constraints(&self) -> usize {
        if self.method == Method::Factor && self.legs.len() >= self.neutral { self.neutral } else { 0 }
    }

    /// Whether the constraints leave freedom, which is then spent on lowering the variance.
    pub fn minimises_variance(&self) -> bool {
        self.legs.len() > self.constraints()
    }

    /// Turns changes into the only series that a hedge's variance depends on: each leg, then the whole ladder.
    pub fn projection(&self) -> Matrix {
        Matrix::from_fn(self.dv01.len(), self.legs.len() + 1, |tenor, series| match self.legs.get(series) {
            Some(&leg) => self.leg_ladders.as_ref().map_or(f64::from(leg == tenor), |all| all[(tenor, series)]),
            None => self.dv01[tenor],
        })
    }

    /// The ladder with these DV01s added at the legs.
    pub fn with_positions(&self, positions: &Vector) -> Vector {
        &self.dv01 + self.projection().columns(0, self.legs.len()) * positions
    }

    /// `moves` takes a factor and a tenor. `variance` is needed where the hedge minimises it.
    pub(super) fn system<'a>(
        &self,
        moves: impl Fn(usize, usize) -> f64,
        variance: Option<&'a LegVariance>,
    ) -> System<'a> {
        let exposure = |factor: usize, ladder: &[f64]| -> f64 {
            ladder.iter().enumerate().map(|(tenor, dv01)| moves(factor, tenor) * dv01).sum()
        };
        let of_leg = |factor: usize, leg: usize| match &self.leg_ladders {
            Some(ladders) => exposure(factor, column(ladders, leg)),
            None => moves(factor, self.legs[leg]),
        };
        System {
            exposures: Matrix::from_fn(self.constraints(), self.legs.len(), of_leg),
            target: Vector::from_fn(self.constraints(), |factor, _| -exposure(factor, self.dv01.as_slice())),
            variance: variance.filter(|_| self.minimises_variance()),
        }
    }
}

/// The positions that give `exposures x positions = target`, and among those the least variance.
pub(super) struct System<'a> {
    /// A row a factor, a column a leg.
    exposures: Matrix,
    target: Vector,
    /// `None` where the exposures leave no freedom.
    variance: Option<&'a LegVariance>,
}

impl System<'_> {
    /// The worse of the legs' covariance and the moves at the legs.
    pub fn condition(&self) -> f64 {
        let of_moves = if self.exposures.is_empty() { 1.0 } else { condition(self.exposures.clone()) };
        of_moves.max(self.variance.map_or(1.0, LegVariance::condition))
    }

    pub fn solve(self) -> Option<Vector> {
        let solved = |matrix: Matrix, mut target: Vector| matrix.lu().solve_mut(&mut target).then_some(target);
        let positions = match self.variance {
            None => solved(self.exposures, self.target)?,
            Some(variance) if self.exposures.is_empty() => variance.least()?.clone(),
            // From the least variance, take the cheapest step that meets the target (Lagrange's multipliers).
            Some(variance) => {
                let least = variance.least()?;
                let steps = variance.solved(self.exposures.transpose())?;
                least + &steps * solved(&self.exposures * &steps, self.target - &self.exposures * least)?
            }
        };
        positions.iter().all(|value| value.is_finite()).then_some(positions)
    }
}
