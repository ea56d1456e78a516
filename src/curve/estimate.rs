//! Completes changes that lack some tenors, from the tenors beside them (after Page, 2013).

use crate::math::{Matrix, dot};
use std::collections::BTreeMap;

/// With fewer complete changes, the regressions are too loose to use.
pub const FEWEST_TO_ESTIMATE: usize = 24;
/// Two tenors whose squared correlation is this close to 1 are one series, up to rounding.
const COLLINEAR: f64 = 1e-13;

/// Which changes to keep, given how many tenors each observes: the complete ones, and those that can be completed.
pub fn usable(observed: &[usize], tenors: usize, may_estimate: bool) -> Vec<bool> {
    let complete = observed.iter().filter(|&&count| count == tenors).count();
    let fewest = if may_estimate && complete >= FEWEST_TO_ESTIMATE { tenors.min(2) } else { tenors };
    observed.iter().map(|&count| count >= fewest).collect()
}

/// The cells of a table of changes that were estimated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimates {
    /// The rows that have any, in order.
    pub rows: Vec<usize>,
    /// How many each tenor has.
    pub by_tenor: Vec<usize>,
}

impl Estimates {
    /// `is_estimated` takes a row and a tenor.
    pub(super) fn of_cells(rows: usize, tenors: usize, is_estimated: impl Fn(usize, usize) -> bool) -> Self {
        let mut has_any = vec![false; rows];
        let mut by_tenor = vec![0; tenors];
        for (tenor, count) in by_tenor.iter_mut().enumerate() {
            for row in (0..rows).filter(|&row| is_estimated(row, tenor)) {
                has_any[row] = true;
                *count += 1;
            }
        }
        Self { rows: (0..rows).filter(|&row| has_any[row]).collect(), by_tenor }
    }
}

/// Replaces each NaN with a regression on the nearest observed tenor on each side, plus the residual of a complete
/// row. Without the residual, a spread against those tenors would look riskless. The rows must be `usable`.
pub fn complete(changes: &mut Matrix) -> Estimates {
    let tenors = changes.ncols();
    let estimates = Estimates::of_cells(changes.nrows(), tenors, |row, tenor| changes[(row, tenor)].is_nan());
    if estimates.rows.is_empty() {
        return estimates;
    }
    let known: Vec<usize> = (0..changes.nrows()).filter(|row| estimates.rows.binary_search(row).is_err()).collect();
    let mut regression = Regression { known: &known, products: BTreeMap::new() };
    for (&row, &donor) in estimates.rows.iter().zip(known.iter().cycle()) {
        let (missing, observed): (Vec<usize>, Vec<usize>) =
            (0..tenors).partition(|&tenor| changes[(row, tenor)].is_nan());
        for tenor in missing {
            let next = observed.partition_point(|&other| other < tenor);
            let anchors = &observed[next.saturating_sub(1)..observed.len().min(next + 1)];
            let slopes = regression.slopes(changes, tenor, anchors);
            let excess = |anchor: usize| changes[(row, anchor)] - changes[(donor, anchor)];
            let fitted: f64 = anchors.iter().zip(slopes).map(|(&anchor, slope)| slope * excess(anchor)).sum();
            changes[(row, tenor)] = changes[(donor, tenor)] + fitted;
        }
    }
    estimates
}

/// Least squares with no intercept, on the complete rows.
struct Regression<'a> {
    known: &'a [usize],
    /// The sums of products of two tenors that were needed so far.
    products: BTreeMap<[usize; 2], f64>,
}

impl Regression<'_> {
    fn product(&mut self, changes: &Matrix, a: usize, b: usize) -> f64 {
        let known = |tenor: usize| -> Vec<f64> { self.known.iter().map(|&row| changes[(row, tenor)]).collect() };
        *self.products.entry([a.min(b), a.max(b)]).or_insert_with(|| dot(&known(a), &known(b)))
    }

    /// Of `tenor` on one or two anchors. Where those are one series, they are the smallest slopes that fit.
    fn slopes(&mut self, changes: &Matrix, tenor: usize, anchors: &[usize]) -> [f64; 2] {
        let shorter = anchors[0];
        let short_square = self.product(changes, shorter, shorter);
        let short_cross = self.product(changes, shorter, tenor);
        let Some(&longer) = anchors.get(1) else { return [short_cross / short_square.max(f64::MIN_POSITIVE), 0.0] };
        let long_square = self.product(changes, longer, longer);
        let long_cross = self.product(changes, longer, tenor);
        let between = self.product(changes, shorter, longer);
        let determinant = short_square * long_square - between * between;
        if determinant <= COLLINEAR * short_square * long_square {
            return [short_cross, long_cross].map(|cross| cross / (short_square + long_square).max(f64::MIN_POSITIVE));
        }
        [long_square * short_cross - between * long_cross, short_square * long_cross - between * short_cross]
            .map(|numerator| numerator / determinant)
    }
}
