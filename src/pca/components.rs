//! The principal components of any rows, with the signs that suit a yield curve.

use crate::curve::BP;
use crate::math::{Matrix, Vector, centred, column, covariance, eigen, mean};
use serde::{Deserialize, Serialize};

pub const MAX_FACTORS: usize = 10;
/// A variance this far below the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-14;

/// Which matrix the factors are the eigenvectors of.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scaling {
    /// Each tenor is standardised first, so that the most volatile does not decide the shapes.
    Correlation,
    /// The changes are taken as they are.
    Covariance,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Components {
    pub scaling: Scaling,
    /// What each tenor's changes were divided by.
    pub scale: Vector,
    /// One column of loadings a component, largest first.
    pub axes: Matrix,
    pub variances: Vector,
}

impl Components {
    pub fn fit(rows: &Matrix, scaling: Scaling) -> Self {
        Self::from_covariance(covariance(rows), rows.nrows(), scaling)
    }

    /// `covariance` is of `rows` rows, with divisor n - 1.
    pub fn from_covariance(covariance: Matrix, rows: usize, scaling: Scaling) -> Self {
        let scale = covariance.diagonal().map(|variance| scaling.divisor(variance, rows));
        let (variances, mut axes) = eigen(covariance.component_div(&(&scale * scale.transpose())));
        let tenors = axes.nrows();
        for (factor, loadings) in axes.as_mut_slice().chunks_mut(tenors).enumerate() {
            if orientation(factor, loadings) < 0.0 {
                loadings.iter_mut().for_each(|loading| *loading = -*loading);
            }
        }
        Self { scaling, scale, axes, variances }
    }

    pub fn loadings(&self, factor: usize) -> &[f64] {
        column(&self.axes, factor)
    }

    pub fn shares(&self) -> Vector {
        &self.variances / self.variances.sum()
    }

    /// How many components move by more than rounding error.
    pub fn rank(&self) -> usize {
        self.variances.iter().filter(|&&variance| variance > NEGLIGIBLE * self.variances[0]).count()
    }

    /// A factor carries its name only if its shape earns it: no change of sign, one, or two.
    pub fn name(&self, factor: usize) -> String {
        let crossings = self.loadings(factor).array_windows().filter(|[a, b]| (*a < 0.0) != (*b < 0.0)).count();
        match ["Level", "Slope", "Curvature"].get(factor) {
            Some(name) if crossings == factor => name.to_string(),
            _ => format!("PC{}", factor + 1),
        }
    }

    /// Basis points per unit of score: a row a factor, a column a tenor.
    pub fn moves(&self, factors: usize) -> Matrix {
        Matrix::from_fn(factors, self.scale.len(), |factor, tenor| self.axes[(tenor, factor)] * self.scale[tenor] * BP)
    }

    /// A row a change, a column a factor.
    pub fn scores(&self, rows: &Matrix, factors: usize) -> Matrix {
        centred(
            &(rows * Matrix::from_fn(self.scale.len(), factors, |i, factor| self.axes[(i, factor)] / self.scale[i])),
        )
    }

    /// What `factors` factors leave unexplained of each row, in the rows' own units.
    pub fn residuals(&self, rows: &Matrix, factors: usize) -> Matrix {
        let mut residuals = centred(rows);
        residuals.gemm(-1.0 / BP, &self.scores(rows, factors), &self.moves(factors), 1.0);
        residuals
    }
}

impl Scaling {
    /// The deviation with divisor n, as the book standardises. A tenor that does not move is left as it is.
    #[inline]
    pub(super) fn divisor(self, variance: f64, rows: usize) -> f64 {
        match self {
            Self::Correlation if variance > 0.0 => (variance * (rows - 1) as f64 / rows as f64).sqrt(),
            _ => 1.0,
        }
    }
}

/// Positive when the loadings follow the convention: yields up, a steepening, the belly above the wings.
pub(super) fn orientation(factor: usize, loadings: &[f64]) -> f64 {
    let n = loadings.len();
    let (short, rest) = loadings.split_at(n.div_ceil(8));
    let (belly, long) = rest.split_at(rest.len().saturating_sub(n.div_ceil(4)));
    match factor {
        0 => mean(loadings),
        1 => loadings[n - 1] - loadings[0],
        2 => mean(belly) - mean(&[short, long].concat()),
        _ => loadings.iter().copied().fold(0.0, |largest: f64, x| if x.abs() > largest.abs() { x } else { largest }),
    }
}
