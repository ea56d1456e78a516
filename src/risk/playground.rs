//! A move of the curve that is made by hand from the first four components.

use crate::curve::Changes;
use crate::math::Vector;
use crate::pca::Pca;

/// For daily, weekly and monthly rows. A day's move would hardly show on a chart of the curve.
const ROWS_A_MONTH: [f64; 3] = [21.0, 52.0 / 12.0, 1.0];

pub struct Playground {
    /// For each factor, the move in bp of one standard deviation over a month, or over a row if that is longer.
    pub unit_moves: Vec<Vector>,
    /// Each of those times its score.
    pub parts: Vec<Vector>,
    pub total: Vector,
}

impl Playground {
    /// `scores` are in standard deviations. A curve of two tenors has only two factors to move.
    pub fn new(changes: &Changes, fit: &Pca, scores: [f64; 4]) -> Self {
        let count = changes.tenors.len().min(scores.len());
        let rows = changes.frequency().pick(ROWS_A_MONTH);
        let moves = fit.components.moves(count);
        let unit_move =
            |factor: usize| moves.row(factor).transpose() * (fit.components.variances[factor] * rows).sqrt();
        let parts: Vec<Vector> = (0..count).map(|factor| unit_move(factor) * scores[factor]).collect();
        Self { unit_moves: (0..count).map(unit_move).collect(), total: parts.iter().sum(), parts }
    }
}
