//! The linear system whose solution is a hedge.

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

    /// `moves` takes a factor and a tenor; `covariance` takes two of the projected series.
    pub(super) fn system(
        &self,
        moves: impl Fn(usize, usize) -> f64,
        covariance: impl Fn(usize, usize) -> f64,
    ) -> System {
        let legs = self.legs.len();
        let variance_rows = if self.minimises_variance() { legs } else { 0 };
        let size = variance_rows + self.constraints();
        let exposure = |factor: usize, ladder: &[f64]| -> f64 {
            ladder.iter().enumerate().map(|(tenor, dv01)| moves(factor, tenor) * dv01).sum()
        };
        let of_leg = |factor: usize, leg: usize| match &self.leg_ladders {
            Some(ladders) => exposure(factor, column(ladders, leg)),
            None => moves(factor, self.legs[leg]),
        };
        let matrix = Matrix::from_fn(size, size, |row, column| {
            match (row.checked_sub(variance_rows), column.checked_sub(legs)) {
                (None, None) => covariance(row, column),
                (None, Some(factor)) => of_leg(factor, row),
                (Some(factor), None) => of_leg(factor, column),
                (Some(_), Some(_)) => 0.0,
            }
        });
        let target = Vector::from_fn(size, |row, _| match row.checked_sub(variance_rows) {
            None => -covariance(row, legs),
            Some(factor) => -exposure(factor, self.dv01.as_slice()),
        });
        System { matrix, target, legs, variance_rows }
    }
}

/// The rows that minimise variance, if any, above those that zero an exposure, with a Lagrange multiplier for each.
pub(super) struct System {
    matrix: Matrix,
    target: Vector,
    legs: usize,
    variance_rows: usize,
}

impl System {
    /// The worse of the legs' covariance and the moves at the legs.
    pub fn condition(&self) -> f64 {
        let blocks = [0..self.variance_rows, self.variance_rows..self.target.len()];
        let parts = blocks.into_iter().filter(|rows| !rows.is_empty());
        parts.map(|rows| condition(self.matrix.view_range(rows, ..self.legs).into_owned())).fold(1.0, f64::max)
    }

    pub fn solve(mut self) -> Option<Vector> {
        let solved = self.matrix.lu().solve_mut(&mut self.target) && self.target.iter().all(|value| value.is_finite());
        let mut positions: Vec<f64> = self.target.data.into();
        positions.truncate(self.legs);
        solved.then(|| positions.into())
    }
}
