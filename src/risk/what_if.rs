//! How the rest of the curve follows a move at some tenors, and the likeliest move that loses a given amount.

use super::Exposure;
use super::system::SINGULAR;
use crate::curve::{BP, Changes, Frequency};
use crate::math::{Interval, Matrix, Vector, column, condition, running_totals};
use crate::{Error, Result};

/// A move belongs to the shortest span over which at least this share of past moves were as large.
const PLAUSIBLE: f64 = 0.01;
/// A reverse stress looks no further than this many basis points, and first in this many steps.
pub const FARTHEST_BP: f64 = 1000.0;
const STEPS: usize = 200;

/// What history says of moves at some pinned tenors.
pub struct WhatIf {
    /// From their moves to the whole curve's.
    followers: Matrix,
    /// The length of this times their moves is their Mahalanobis length.
    whitener: Matrix,
    pub spans: Vec<Span>,
}

/// The past moves over a day, a week or a month.
pub struct Span {
    pub frequency: Frequency,
    /// Of those at the pinned tenors, ascending.
    lengths: Vec<f64>,
    /// In basis points: how far each tenor strayed from what the pinned ones predicted.
    pub strays: Vec<Interval>,
}

impl WhatIf {
    /// `covariance` is that of the changes, and `pins` are places among their tenors.
    pub fn new(changes: &Changes, covariance: &Matrix, pins: &[usize]) -> Result<Self> {
        let with_pins = covariance.select_columns(pins);
        let of_pins = with_pins.select_rows(pins);
        let root = of_pins.clone().cholesky().filter(|_| condition(of_pins) <= SINGULAR).ok_or(Error::PinsMoveAlike)?;
        let mut whitener = Matrix::identity(pins.len(), pins.len());
        root.l().solve_lower_triangular_mut(&mut whitener);
        let mut what_if =
            Self { followers: root.solve(&with_pins.transpose()).transpose(), whitener, spans: Vec::new() };
        let own = changes.frequency();
        let rows_in = [(Frequency::Daily, [1, 0, 0]), (Frequency::Weekly, [5, 1, 0]), (Frequency::Monthly, [21, 4, 1])];
        for (frequency, rows) in rows_in.map(|(frequency, rows)| (frequency, own.pick(rows))) {
            if (1..changes.count() / 2).contains(&rows) {
                what_if.spans.push(what_if.span(frequency, sums(&changes.values, rows) * BP, pins));
            }
        }
        Ok(what_if)
    }

    fn span(&self, frequency: Frequency, mut moves: Matrix, pins: &[usize]) -> Span {
        let pinned = moves.select_columns(pins);
        let mut lengths: Vec<f64> = (&pinned * self.whitener.transpose()).row_iter().map(|row| row.norm()).collect();
        lengths.sort_by(f64::total_cmp);
        moves.gemm(-1.0, &pinned, &self.followers.transpose(), 1.0);
        Span { frequency, strays: moves.as_mut_slice().chunks_mut(lengths.len()).map(Interval::of).collect(), lengths }
    }

    pub fn shift_bp(&self, pinned_bp: &Vector) -> Vector {
        &self.followers * pinned_bp
    }

    /// For each span, the share of past moves at the pinned tenors that were at least as large.
    pub fn rarities(&self, pinned_bp: &Vector) -> Vec<f64> {
        // Yields are quoted in whole basis points, so ties are common, and rounding must not break them.
        let length = (&self.whitener * pinned_bp).norm() * (1.0 - 1e-9);
        let share = |Span { lengths, .. }: &Span| {
            1.0 - lengths.partition_point(|&past| past < length) as f64 / lengths.len() as f64
        };
        self.spans.iter().map(share).collect()
    }

    /// The shortest span over which such a move is plausible, or else the longest.
    pub fn span_for(&self, pinned_bp: &Vector) -> &Span {
        let plausible = self.rarities(pinned_bp).iter().position(|&share| share >= PLAUSIBLE);
        &self.spans[plausible.unwrap_or(self.spans.len() - 1)]
    }
}

/// Of every run of this many rows.
fn sums(values: &Matrix, rows: usize) -> Matrix {
    let totals: Vec<Vec<f64>> = (0..values.ncols()).map(|tenor| running_totals(column(values, tenor))).collect();
    Matrix::from_fn(values.nrows() + 1 - rows, values.ncols(), |first, tenor| {
        totals[tenor][first + rows - 1] - totals[tenor][first] + values[(first, tenor)]
    })
}

/// In basis points: the smallest move along Cov x ladder that loses `loss` thousand, if there is one within reach.
pub fn reverse_stress(covariance: &Matrix, exposure: &Exposure, loss: f64) -> Option<Vector> {
    let direction = covariance * &exposure.dv01;
    let mut step = Some(direction.amax()).filter(|&size| size > 0.0).map(|size| direction * (FARTHEST_BP / size))?;
    let mut short_of_it = Vector::zeros(step.len());
    // Each round finds the step in which the loss is first reached, and the next divides that step.
    for round in 0..6 {
        step /= STEPS as f64;
        let shifts =
            Matrix::from_fn(STEPS, step.len(), |row, tenor| (short_of_it[tenor] + (row + 1) as f64 * step[tenor]) / BP);
        let reached = exposure.gains(&shifts).amounts.iter().position(|&gain| gain <= -loss);
        short_of_it += &step * reached.or((round > 0).then_some(STEPS - 1))? as f64;
    }
    Some(short_of_it + step)
}
