//! The move between two dates, split into factors, and what each part would make on today's positions.

use super::Exposure;
use crate::curve::{BP, Curve};
use crate::math::Vector;
use crate::pca::Components;

pub struct Move {
    pub start: Curve,
    pub end: Curve,
}

/// A shift of the curve as the sum of its parts. All are in basis points.
pub struct Split {
    pub shift: Vector,
    /// Its projection on each factor.
    pub factors: Vec<Vector>,
    pub residual: Vector,
}

/// In thousands. The first three add up to the total.
pub struct Attribution {
    /// Through the ladder.
    pub factors: Vec<f64>,
    pub residual: f64,
    /// The rest of the full revaluation.
    pub convexity: f64,
    pub total: f64,
}

impl Move {
    pub fn shift_bp(&self) -> Vector {
        (Vector::from_column_slice(&self.end.yields) - Vector::from_column_slice(&self.start.yields)) * BP
    }
}

impl Split {
    pub fn new(shift: Vector, components: &Components, count: usize) -> Self {
        let standardised = shift.component_div(&components.scale);
        let part = |factor: usize| {
            let axis = components.axes.column(factor);
            axis.component_mul(&components.scale) * axis.dot(&standardised)
        };
        let factors: Vec<Vector> = (0..count).map(part).collect();
        Self { residual: &shift - factors.iter().sum::<Vector>(), factors, shift }
    }

    pub fn on(&self, exposure: &Exposure) -> Attribution {
        let first_order = |shift: &Vector| -shift.dot(&exposure.dv01);
        let total = exposure.gain(&self.shift);
        Attribution {
            factors: self.factors.iter().map(first_order).collect(),
            residual: first_order(&self.residual),
            convexity: if exposure.valuation.is_some() { total - first_order(&self.shift) } else { 0.0 },
            total,
        }
    }
}
