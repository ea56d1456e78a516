//! Positions at a few legs that offset a ladder.

use crate::curve::{Changes, Tenor};
use crate::math::{Interval, Matrix, Vector, condition, covariance, packed_index};
use crate::pca::{Pca, Refits};
use crate::{Notice, Result, words};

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
    pub method: Method,
    /// How many leading factors the factor method removes.
    pub neutral: usize,
}

#[derive(Clone, Debug)]
pub struct Hedge {
    /// DV01s added at the legs.
    pub positions: Vector,
    /// The ladder with the positions added.
    pub hedged: Vector,
    pub condition: f64,
}

impl Hedger {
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

    /// Past this, legs move so alike that the positions are unstable. A covariance's number is a square.
    pub fn large_condition(&self) -> f64 {
        if self.minimises_variance() { 1e4 } else { 1e2 }
    }

    /// Turns changes into the only series that a hedge's variance depends on: each leg, then the whole ladder.
    pub fn projection(&self) -> Matrix {
        Matrix::from_fn(self.dv01.len(), self.legs.len() + 1, |tenor, series| match self.legs.get(series) {
            Some(&leg) => f64::from(leg == tenor),
            None => self.dv01[tenor],
        })
    }

    pub fn with_positions(&self, positions: &[f64]) -> Vector {
        let mut hedged = self.dv01.clone();
        self.legs.iter().zip(positions).for_each(|(&leg, position)| hedged[leg] += position);
        hedged
    }

    pub fn hedge(&self, changes: &Changes, fit: &Pca) -> Result<Hedge> {
        let (moves, series) = (fit.moves(self.neutral), covariance(&(&changes.values * self.projection())));
        let system = self.system(|factor, tenor| moves[(factor, tenor)], |i, j| series[(i, j)]);
        let condition = system.condition();
        match system.solve() {
            Some(positions) if condition <= SINGULAR => {
                Ok(Hedge { hedged: self.with_positions(positions.as_slice()), positions, condition })
            }
            _ => Err(self.singular(&changes.tenors)),
        }
    }

    fn singular(&self, tenors: &[Tenor]) -> Notice {
        let legs: Vec<Tenor> = self.legs.iter().map(|&leg| tenors[leg]).collect();
        let text = format!(
            "The hedge at {} is singular: these legs do not move independently, so no one set of positions solves it. \
             Use fewer legs, or legs further apart.",
            words::list(&legs)
        );
        Notice::about("hedge", text).fix(
            format!("Hedge at {} alone", legs[legs.len() / 2]),
            "hedge",
            legs[legs.len() / 2],
        )
    }

    /// Each position's interval over the resamples; `None` if every one was singular. Where variance is minimised,
    /// `covariances` holds each resample's packed covariance of some series, and the projection of those to this hedge's.
    pub fn intervals(&self, draws: &Refits, covariances: Option<(&Matrix, &Matrix)>) -> Option<Vec<Interval>> {
        let terms = |series| -> Vec<(usize, f64)> {
            let weights = covariances.iter().flat_map(|(_, projection)| projection.column(series).data.into_slice());
            weights.copied().enumerate().filter(|term| term.1 != 0.0).collect()
        };
        let terms: Vec<Vec<(usize, f64)>> = (0..=self.legs.len()).map(terms).collect();
        let mut positions = vec![Vec::with_capacity(draws.count()); self.legs.len()];
        for draw in 0..draws.count() {
            let covariance = |i: usize, j: usize| {
                let Some((packed, _)) = covariances else { return 0.0 };
                let products = terms[i].iter().flat_map(|a| terms[j].iter().map(move |b| (a, b)));
                products.map(|(a, b)| a.1 * b.1 * packed[(packed_index(a.0, b.0), draw)]).sum()
            };
            if let Some(solved) = self.system(|factor, tenor| draws.move_at(draw, factor, tenor), covariance).solve() {
                positions.iter_mut().zip(&solved).for_each(|(column, &position)| column.push(position));
            }
        }
        positions.iter_mut().map(|column| (!column.is_empty()).then(|| Interval::of(column))).collect()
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
        let matrix = Matrix::from_fn(size, size, |row, column| {
            match (row.checked_sub(variance_rows), column.checked_sub(legs)) {
                (None, None) => covariance(row, column),
                (None, Some(factor)) => moves(factor, self.legs[row]),
                (Some(factor), None) => moves(factor, self.legs[column]),
                (Some(_), Some(_)) => 0.0,
            }
        });
        let target = Vector::from_fn(size, |row, _| match row.checked_sub(variance_rows) {
            None => -covariance(row, legs),
            Some(factor) => -self.dv01.iter().enumerate().map(|(tenor, dv01)| moves(factor, tenor) * dv01).sum::<f64>(),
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
        let parts =
            [0..self.variance_rows, self.variance_rows..self.target.len()].into_iter().filter(|rows| !rows.is_empty());
        parts.map(|rows| condition(self.matrix.view_range(rows, ..self.legs).into_owned())).fold(1.0, f64::max)
    }

    pub fn solve(mut self) -> Option<Vector> {
        let solved = self.matrix.lu().solve_mut(&mut self.target) && self.target.iter().all(|value| value.is_finite());
        let mut positions: Vec<f64> = self.target.data.into();
        positions.truncate(self.legs);
        solved.then(|| positions.into())
    }
}
